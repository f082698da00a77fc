#include "runtime/formats/numbers/sheet.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "runtime/base/wording.h"
#include "runtime/text/ascii_fold.h"

enum { MOST_HEADINGS = 20 };

Sheet sheet_new(LineReader *reader, Layout layout) {
    return (Sheet){.reader = reader,
                   .cells = {.pool = reader->pool, .layout = layout},
                   .is_told = layout.has_skip && layout.skip == 0};
}

static bool is_only_separators(const Source *line) {
    if (line->text[0] >= '0' && line->text[0] <= '9') {
        return false;
    }
    bool is_quoted = false;
    for (size_t at = 0; at < line->length;) {
        Folded folded = fold_at(line->text + at, line->length - at);
        if (folded_is(folded, '#')) {
            return !is_quoted && lines_error_cell(line->text + at, line->length - at) == 0;
        }
        if (folded.code == 0 || strchr(is_quoted ? "\" " : "\",; \t", folded.plain[0]) == NULL) {
            return false;
        }
        is_quoted ^= folded_is(folded, '"');
        at += folded.size;
    }
    /* A lone "" is the empty text. */
    return !is_quoted && (strpbrk(line->text, ",;") != NULL || strchr(line->text, '"') == NULL);
}

static bool take_separator(Sheet *sheet) {
    const char *text = sheet->reader->line.text;
    text += text[0] == '"';
    if (strncmp(text, "sep=", 4) != 0 || text[4] == '\0' || strchr(",;|\t :", text[4]) == NULL ||
        text[5 + strspn(text + 5, "\",; \t")] != '\0') {
        return false;
    }
    sheet->cells.comma_parts = text[4] == ',';
    sheet->cells.separator = (char)(text[4] == ',' || text[4] == ' ' ? '\0' : text[4]);
    return true;
}

static void keep_heading(Sheet *sheet) {
    pool_release(sheet->reader->pool, (char *)sheet->heading.line.text);
    sheet->heading = (KeptLine){0};
    sheet->heading = sheet_keep(sheet, lines_span(sheet->reader));
}

static void skip_line(Sheet *sheet) {
    const LineReader *reader = sheet->reader;
    char first = reader->line.text[strspn(reader->line.text, " \t\"-")];
    bool is_words = first < '0' || first > '9';
    if (is_words && !is_only_separators(&reader->line)) {
        keep_heading(sheet);
    } else if (!is_words && sheet->shares_skip) {
        sheet->shares_skip = false;
        sheet_warn(sheet, lines_span(reader), "if it is data, put a line with a # above it",
                   SENTENCE(pool_context(reader->pool),
                            "this line is passed over, since {skip} applies to every file"));
    }
    sheet->is_told = true;
}

/* A --skip that passed over nothing but comments has not said where the data starts. */
bool sheet_next_line(Sheet *sheet) {
    while (lines_next(sheet->reader)) {
        if (sheet->rows == 0 && take_separator(sheet)) {
            continue;
        }
        if (sheet->reader->number <= sheet->cells.layout.skip) {
            skip_line(sheet);
        } else if (!is_only_separators(&sheet->reader->line)) {
            sheet->rows++;
            return true;
        }
    }
    return false;
}

typedef struct {
    size_t names;   /* words that do not start with a digit */
    size_t prose;   /* those of them that are too long to be a slip of the finger */
    size_t numbers; /* words that are numbers */
    bool has_digits_first, starts_with_digits, ends_in_value;
} LineWords;

static bool is_one_of(const char *word, size_t length, const char *const *words) {
    while (*words != NULL && (strlen(*words) != length || strncasecmp(word, *words, length) != 0)) {
        words++;
    }
    return *words != NULL;
}

/* `l`, `O` and `l2` are more likely numbers, mistyped or scanned, than names. `NaN` is a cell that
 * lacks its number. */
static void weigh_word(LineWords *wording, const char *word, size_t length) {
    static const char *const truths[] = {"true", "false", NULL};
    static const char *const gaps[] = {"nan", "na",   "n/a",      "null",      "none",
                                       "inf", "-inf", "infinity", "-infinity", NULL};
    size_t letters = 0;
    for (size_t i = 0; i < length; i++) {
        letters += (uint8_t)word[i] >= 0x80 || ((word[i] | 0x20) >= 'a' && (word[i] | 0x20) <= 'z');
    }
    size_t signs = strspn(word, "+-.([{'");
    bool is_digits = signs < length && word[signs] >= '0' && word[signs] <= '9';
    if (is_digits || is_one_of(word, length, gaps) || strspn(word, "+-0123456789lIOo") >= length) {
        bool is_dash = !is_digits && letters == 0;
        wording->numbers += !is_dash && (!is_digits || strspn(word, "0123456789.") >= length ||
                                         (signs > 0 && letters == 0));
        wording->starts_with_digits |= !is_dash && wording->names == 0;
        wording->has_digits_first |= !is_dash;
    } else if (letters > 0) {
        wording->names++;
        wording->prose += letters >= 3;
    }
    wording->ends_in_value = is_one_of(word, length, truths) ||
                             (length == 1 && strchr("PND", word[0]) != NULL) ||
                             strncmp(word, "∞", 3) == 0;
}

/* A header has no number in it. A title may have, among more words. */
static bool is_words_above_data(const Sheet *sheet) {
    const Source *line = &sheet->reader->line;
    if (sheet->rows != 1 || sheet->is_told || strlen(line->text) < line->length ||
        sheet->headings == MOST_HEADINGS) {
        return false;
    }
    char *text = fold_text(sheet->reader->pool, line->text, line->length);
    LineWords wording = {0};
    for (const char *at = text + strspn(text, " \t,;\""); *at != '\0' && *at != '#';) {
        size_t length = strcspn(at, " \t,;\"#");
        weigh_word(&wording, at, length);
        at += length + strspn(at + length, " \t,;\"");
    }
    pool_release(sheet->reader->pool, text);
    if (wording.names == 0 || wording.starts_with_digits) {
        return false;
    }
    return wording.has_digits_first ? wording.prose > wording.numbers
                                    : !wording.ends_in_value || wording.prose > 2;
}

/* Such a header stands over a column of row numbers, which must not be taken for data. */
static bool starts_empty(const Source *line) {
    size_t at = strspn(line->text, " \"");
    Folded first = at < line->length ? fold_at(line->text + at, line->length - at) : (Folded){0};
    return folded_is(first, ',') || folded_is(first, ';');
}

bool sheet_is_heading(const Sheet *sheet) {
    return is_words_above_data(sheet) && !starts_empty(&sheet->reader->line);
}

static void refuse_row_numbers(const Sheet *sheet) {
    const LineReader *reader = sheet->reader;
    const char *hint = pool_printf(reader->pool, "%s",
                                   SENTENCE(pool_context(reader->pool),
                                            "save the file without row numbers; if that column is "
                                            "empty or is data, give {skip %" PRId64 "} {ragged}",
                                            reader->number));
    fail_at(pool_context(reader->pool), lines_span(reader), hint,
            "the first column has no name in this header, so it may hold row numbers");
}

void sheet_warn(const Sheet *sheet, Span span, const char *hint, const char *message) {
    if (sheet->warn != NULL) {
        sheet->warn(
            sheet->warn_data,
            &(Diagnostic){.is_warning = true, .span = span, .message = message, .hint = hint});
    }
}

void sheet_pass_heading(Sheet *sheet) {
    const LineReader *reader = sheet->reader;
    sheet->rows = 0;
    sheet->headings++;
    keep_heading(sheet);
    if (sheet->uses_header != NULL && sheet->uses_header(sheet->header_data, &reader->line)) {
        return;
    }
    const char *hint =
        pool_printf(reader->pool, "%s",
                    SENTENCE(pool_context(reader->pool),
                             "{skip %" PRId64 "} passes over it quietly", reader->number));
    sheet_warn(sheet, lines_span(reader), hint,
               "this line is taken for a title or a header, and passed over");
}

bool sheet_next_row(Sheet *sheet) {
    while (sheet_next_line(sheet)) {
        if (sheet->rows == 1 && sheet->takes_line != NULL &&
            sheet->takes_line(sheet->header_data, sheet->reader)) {
            sheet->rows = sheet->headings = 0;
            continue;
        }
        if (sheet->rows == 1 && is_words_above_data(sheet)) {
            if (starts_empty(&sheet->reader->line)) {
                refuse_row_numbers(sheet);
            }
            sheet_pass_heading(sheet);
            continue;
        }
        cells_split(&sheet->cells, &sheet->reader->line);
        if (sheet->cells.entries.count > 0) {
            return true;
        }
        sheet->rows--;
    }
    if (sheet->rows == 0 && sheet->headings > 0) {
        fail_at(pool_context(sheet->reader->pool), sheet_recall(sheet, &sheet->heading),
                "check that this is the file you meant",
                "there are words here, and no numbers below");
    }
    return false;
}

static bool names_layout(const Context *context, const char *hint) {
    return strstr(hint, WORDING(context, "numbers", NULL)) != NULL ||
           strstr(hint, WORDING(context, "ragged", NULL)) != NULL ||
           strstr(hint, WORDING(context, "skip", NULL)) != NULL;
}

void sheet_offer_skip(const Sheet *sheet) {
    const Context *context = pool_context(sheet->reader->pool);
    Error *error = &pool_context(sheet->reader->pool)->error;
    if (sheet->rows == 1 && !sheet->is_told && error->kind == ERROR_INPUT &&
        error->detail[0] == '\0' && !names_layout(context, error->hint)) {
        snprintf(error->detail, sizeof error->detail, "%s",
                 SENTENCE(context,
                          "if this line is a title, a header or a count, give {skip %" PRId64 "}",
                          sheet->reader->number));
    }
}

KeptLine sheet_keep(const Sheet *sheet, Span span) {
    const LineReader *reader = sheet->reader;
    Source line = reader->line;
    line.text = pool_copy(reader->pool, line.text, line.length + 1, 1);
    return (KeptLine){line, reader->number, span.start, span.end};
}

Span sheet_recall(Sheet *sheet, const KeptLine *kept) {
    sheet->reader->line = kept->line;
    sheet->reader->number = kept->number;
    return (Span){&sheet->reader->line, kept->start, kept->end};
}

const char *sheet_skip_hint(const Sheet *sheet, int64_t line) {
    return pool_printf(sheet->reader->pool, "%s",
                       SENTENCE(pool_context(sheet->reader->pool),
                                "give {skip %" PRId64 "} if it is a count, or {skip %" PRId64
                                "} if it is data",
                                line, sheet->headings > 0 ? line - 1 : 0));
}

void sheet_warn_of_count(Sheet *sheet, const KeptLine *kept) {
    sheet_warn(sheet, sheet_recall(sheet, kept), sheet_skip_hint(sheet, kept->number),
               "this line was read as data, but it may be a count of what follows");
}
