#include "runtime/formats/numbers/cells.h"

#include <string.h>

#include "runtime/base/wording.h"
#include "runtime/formats/numbers/lines.h"
#include "runtime/text/ascii_fold.h"

enum { SAFE_DIGITS = 18, LONGEST_GROUP = 3 };

static bool is_digit(char sign) {
    return sign >= '0' && sign <= '9';
}

static uint32_t skip_spaces(const char *text, uint32_t at) {
    while (text[at] == ' ') {
        at++;
    }
    return at;
}

/* Returns where the number ends, or `start` if it needs the full reading. */
static uint32_t read_plain(const char *text, uint32_t start, int64_t *number) {
    uint32_t first = start + (text[start] == '-');
    uint32_t at = first;
    uint64_t size = 0;
    for (; is_digit(text[at]); at++) {
        size = 10 * size + (uint64_t)(text[at] - '0');
    }
    *number = (int64_t)(first > start ? 0 - size : size);
    bool is_padded = at - first > 1 && text[first] == '0';
    return at == first || at - first > SAFE_DIGITS || is_padded ? start : at;
}

/* One kind of separator must serve the whole line. A comma right before three digits is left to
 * the full reading, unless commas are known to part. */
bool cells_split_plain(Cells *cells, const Source *line) {
    const char *text = line->text;
    char separator = cells->separator;
    bool has_tight_comma = false;
    cells->entries.count = 0;
    cells->doubt = NO_SPAN;
    for (uint32_t start = skip_spaces(text, 0); cells->layout.decimal == '\0';) {
        int64_t number = 0;
        uint32_t end = read_plain(text, start, &number);
        bool is_tight = start > 0 && text[start - 1] == ',';
        if (end == start || (is_tight && end - start == LONGEST_GROUP && !cells->comma_parts)) {
            return false;
        }
        has_tight_comma |= is_tight;
        VEC_PUSH(cells->pool, &cells->entries, (Entry){{line, start, end}, number, true});
        start = skip_spaces(text, end);
        char mark = text[start];
        if (mark == ',' || mark == ';' || mark == '\t') {
            start = skip_spaces(text, start + 1);
        } else {
            mark = ' ';
        }
        bool is_last = start == line->length;
        if (!(is_last && mark == ' ') && (start == end || (separator && mark != separator))) {
            return false;
        }
        if (is_last) {
            cells->comma_parts |= has_tight_comma;
            return true;
        }
        separator = mark;
    }
    return false;
}

typedef struct {
    Cells *cells;
    const Source *line;
    uint32_t at;
    /* What parts cells on this line, other than a comma. */
    bool has_spaces, has_tabs_or_semicolons;
    bool has_commas;
} Splitter;

/* Past the end there is a comment. */
static inline Folded peek(const Source *line, uint32_t at) {
    if (at >= line->length) {
        return (Folded){.plain = "#"};
    }
    char byte = line->text[at];
    return byte >= ' ' && byte <= '~' ? (Folded){.code = (uint8_t)byte, .size = 1, .plain = {byte}}
                                      : fold_at(line->text + at, line->length - at);
}

static bool is_blank(Folded folded) {
    return folded.plain[0] == ' ' || folded.plain[0] == '\t' || folded.plain[0] == '\f' ||
           (folded.is_folded && folded.plain[0] == '\0');
}

static bool is_separator(const Cells *cells, Folded folded) {
    return folded_is(folded, ',') || folded_is(folded, ';') ||
           (cells->separator > ' ' && folded_is(folded, cells->separator));
}

static size_t digits_at(const Source *line, uint32_t at) {
    size_t count = 0;
    for (Folded folded = peek(line, at); is_digit(folded.plain[0]); folded = peek(line, at)) {
        at += folded.size;
        count++;
    }
    return count;
}

/* Whether --numbers makes this sign, which follows so many digits, a part of their number. */
static bool is_in_number(const Splitter *splitter, Folded folded, size_t digits) {
    const Layout *layout = &splitter->cells->layout;
    if (digits == 0 || layout->decimal == '\0' || is_digit(folded.plain[0])) {
        return false;
    }
    size_t after = digits_at(splitter->line, splitter->at + folded.size);
    return (folded_is(folded, layout->decimal) && after > 0) ||
           (layout->thousands != '\0' && folded_is(folded, layout->thousands) &&
            digits <= LONGEST_GROUP && after == LONGEST_GROUP);
}

/* The set of an ∞{0, 1} is a part of its cell. */
static Span take_bare(Splitter *splitter) {
    uint32_t start = splitter->at;
    bool is_in_set = false;
    for (size_t digits = 0;;) {
        Folded folded = peek(splitter->line, splitter->at);
        bool ends = is_separator(splitter->cells, folded) || (is_blank(folded) && folded.plain[0]);
        if (folded_is(folded, '#') ||
            (ends && !is_in_set && !is_in_number(splitter, folded, digits))) {
            return (Span){splitter->line, start, splitter->at};
        }
        is_in_set = folded_is(folded, '{') || (is_in_set && !folded_is(folded, '}'));
        digits = is_digit(folded.plain[0]) ? digits + 1 : 0;
        splitter->at += folded.size;
    }
}

static Span take_quoted(Splitter *splitter) {
    const Source *line = splitter->line;
    Context *context = pool_context(splitter->cells->pool);
    Span quote = {line, splitter->at, splitter->at + peek(line, splitter->at).size};
    Span inside = {line, quote.end, quote.end};
    for (splitter->at = quote.end; splitter->at < line->length;) {
        Folded folded = peek(line, splitter->at);
        splitter->at += folded.size;
        if (folded_is(folded, '"')) {
            Folded next = peek(line, splitter->at);
            if (is_blank(next) || is_separator(splitter->cells, next) || folded_is(next, '#')) {
                return inside;
            }
        }
        if (!is_blank(folded)) {
            inside.start = inside.start == inside.end ? splitter->at - folded.size : inside.start;
            inside.end = splitter->at;
        }
    }
    fail_at(context, quote, "end the cell with a quote, and then a separator",
            "this quote is not closed");
}

/* Moves to the next cell. Returns the first mark after an empty cell on the way, or NO_SPAN. */
static Span pass_gap(Splitter *splitter, bool is_first) {
    Span empty = NO_SPAN;
    size_t marks = is_first;
    size_t tabs = 0;
    Span second_tab = NO_SPAN;
    Folded folded = peek(splitter->line, splitter->at);
    for (; is_blank(folded) || is_separator(splitter->cells, folded);
         folded = peek(splitter->line, splitter->at)) {
        Span here = {splitter->line, splitter->at, splitter->at + folded.size};
        if (!is_blank(folded)) {
            empty = ++marks == 2 ? here : empty;
            splitter->has_commas |= folded_is(folded, ',');
            splitter->has_tabs_or_semicolons |= !folded_is(folded, ',');
        } else if (folded.code == '\t' && ++tabs == 2) {
            second_tab = here;
        }
        splitter->at = here.end;
    }
    if (marks == 0 && !folded_is(folded, '#')) {
        splitter->has_spaces |= tabs == 0;
        splitter->has_tabs_or_semicolons |= tabs > 0;
        return second_tab;
    }
    return empty;
}

static void refuse_error_cell(const Splitter *splitter) {
    const Source *line = splitter->line;
    uint32_t at = splitter->at;
    size_t length = at < line->length ? lines_error_cell(line->text + at, line->length - at) : 0;
    if (length > 0) {
        fail_at(pool_context(splitter->cells->pool), (Span){line, at, at + (uint32_t)length},
                "put a number in the cell; for a comment, put a space after the #",
                "this is a spreadsheet's error, not a number");
    }
}

/* Empty cells at the end of a row are only a spreadsheet's padding. */
static void take_cells(Splitter *splitter) {
    Cells *cells = splitter->cells;
    Span empty = NO_SPAN;
    for (bool is_first = true;; is_first = false) {
        Span gap = pass_gap(splitter, is_first);
        empty = empty.source != NULL ? empty : gap;
        Folded folded = peek(splitter->line, splitter->at);
        if (folded_is(folded, '#')) {
            refuse_error_cell(splitter);
            return;
        }
        Span cell = folded_is(folded, '"') ? take_quoted(splitter) : take_bare(splitter);
        if (cell.start == cell.end) {
            empty = empty.source != NULL ? empty : (Span){cell.source, cell.start, splitter->at};
        } else if (empty.source != NULL && !cells->layout.is_ragged) {
            fail_at(pool_context(cells->pool), empty,
                    SENTENCE(pool_context(cells->pool),
                             "fill it in, or give {ragged} to pass over empty cells"),
                    "there is an empty cell here");
        } else {
            VEC_PUSH(cells->pool, &cells->entries, (Entry){.span = cell});
        }
    }
}

/* How many digits a cell has, or 0 if it holds more than them and a sign. */
static size_t count_digits(Span cell) {
    Folded first = peek(cell.source, cell.start);
    size_t count = 0;
    for (uint32_t at = cell.start + (folded_is(first, '-') ? first.size : 0); at < cell.end;
         count++) {
        Folded folded = peek(cell.source, at);
        if (!is_digit(folded.plain[0])) {
            return 0;
        }
        at += folded.size;
    }
    return count;
}

_Noreturn void cells_refuse_doubt(Context *context, Span doubt) {
    fail_at(context, doubt,
            SENTENCE(context,
                     "give {numbers 1,234.5} if this is one number; if commas part numbers, give "
                     "{numbers 1234.5} or put a space after each"),
            "this comma may be a thousands separator");
}

static void judge_comma(const Splitter *splitter, Span both, bool is_grouped, bool is_padded) {
    Cells *cells = splitter->cells;
    bool is_mixed = splitter->has_spaces || splitter->has_tabs_or_semicolons;
    if (is_grouped && (is_mixed || is_padded)) {
        cells_refuse_doubt(pool_context(cells->pool), both);
    }
    if (is_mixed) {
        fail_at(pool_context(cells->pool), both,
                SENTENCE(pool_context(cells->pool), "give {numbers 1234,5} if this is one number, "
                                                    "or {numbers 1234.5} if commas part them"),
                "this may be a decimal comma, since something else parts the cells");
    }
    cells->comma_parts |= !is_grouped;
    cells->doubt = is_grouped && cells->doubt.source == NULL ? both : cells->doubt;
}

/* Two runs of digits with one character between them may be one number. */
static void judge_pair(const Splitter *splitter, Span before, Span after) {
    const Source *line = splitter->line;
    Folded gap = peek(line, before.end);
    size_t head = count_digits(before);
    size_t tail = digits_at(line, after.start);
    if (before.end + gap.size != after.start || head == 0 || tail == 0) {
        return;
    }
    Span both = {line, before.start, after.end};
    bool is_grouped = head <= LONGEST_GROUP && tail == LONGEST_GROUP;
    bool is_padded = folded_is(peek(line, after.start), '0');
    bool is_narrow =
        gap.code == 0xA0 || gap.code == 0x2007 || gap.code == 0x2009 || gap.code == 0x202F;
    if (folded_is(gap, ',')) {
        judge_comma(splitter, both, is_grouped, is_padded);
    } else if (folded_is(gap, ' ') && is_grouped &&
               (is_narrow || is_padded || splitter->has_commas ||
                splitter->has_tabs_or_semicolons)) {
        fail_at(pool_context(splitter->cells->pool), both,
                SENTENCE(
                    pool_context(splitter->cells->pool),
                    "give {numbers '1 234,5'} if this is one number, or {numbers 1234.5} if spaces "
                    "part them"),
                "this space may be a thousands separator");
    }
}

void cells_split(Cells *cells, const Source *line) {
    if (cells_split_plain(cells, line)) {
        return;
    }
    cells->entries.count = 0;
    Splitter splitter = {cells, line, .has_tabs_or_semicolons = cells->separator != '\0'};
    take_cells(&splitter);
    for (size_t i = 1; i < cells->entries.count && cells->layout.decimal == '\0'; i++) {
        judge_pair(&splitter, cells->entries.items[i - 1].span, cells->entries.items[i].span);
    }
    cells->doubt = cells->comma_parts ? NO_SPAN : cells->doubt;
}
