#include "runtime/report/latex.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "runtime/base/integers.h"

/* Widths are in tenths of an em, and err on the wide side. The page is an article's, at any size of
 * type. */
enum {
    PAGE_WIDTH = 325,
    PAGE_LINES = 34,
    COLUMN_GAP = 8,
    NARROWEST_WRAP = 110, /* no number is broken */
    WIDEST_SYMBOL = 12,
    CODE_WIDTH = 68,
    LONGEST_REPEATED_HEADING = 4, /* lines */
};

/* ---- Characters ---- */

typedef struct {
    char tex[32];
    int width;
    bool is_code;
} Glyph;

/* Some are safe in themselves, but would join their neighbours, or be read as part of a \\. */
static const struct {
    uint32_t code;
    const char *tex;
} symbols[] = {
    {'#', "\\#"},
    {'%', "\\%"},
    {'&', "\\&"},
    {'_', "\\_"},
    {'{', "\\{"},
    {'}', "\\}"},
    {'$', "\\(\\$\\)"},
    {'\\', "\\textbackslash{}"},
    {'~', "\\textasciitilde{}"},
    {'^', "\\textasciicircum{}"},
    {'<', "\\textless{}"},
    {'>', "\\textgreater{}"},
    {'|', "\\textbar{}"},
    {'"', "\\texttt{\\char34}"},
    {'\'', "\\texttt{\\char13}"},
    {'`', "\\texttt{\\char18}"},
    {'-', "\\(-\\)"},
    {'*', "{*}"},
    {'[', "{[}"},
    {U'∞', "\\(\\infty\\)"},
    {U'→', "\\(\\to\\)"},
    {U'≤', "\\(\\le\\)"},
    {U'≥', "\\(\\ge\\)"},
    {U'×', "\\(\\times\\)"},
    {U'⊕', "\\(\\oplus\\)"},
    {U'…', "\\dots{}"},
    {U'ß', "\\ss{}"},
    {U'ø', "\\o{}"},
    {U'Ø', "\\O{}"},
};

/* For U+00C0 to U+00FF. */
static const char accents[] =
    "`'^~\"r c`'^\"`'^\" ~`'^~\"  `'^\"'  `'^~\"r c`'^\"`'^\" ~`'^~\"  `'^\"' \"";
static const char accented[] = "AAAAAA CEEEEIIII NOOOOO  UUUUY  aaaaaa ceeeeiiii nooooo  uuuuy y";

static const char *const greek[] = {
    "alpha", "beta",   "gamma",   "delta",  "varepsilon", "zeta",      "eta",  "theta", "iota",
    "kappa", "lambda", "mu",      "nu",     "xi",         "mathit{o}", "pi",   "rho",   "varsigma",
    "sigma", "tau",    "upsilon", "varphi", "chi",        "psi",       "omega"};

static int width_of(uint32_t code) {
    if (code >= '0' && code <= '9') {
        return 5;
    }
    if (code < 0x80 && strchr(" .,:;!()[]fijlrst", (int)code) != NULL) {
        return 4;
    }
    if (code < 0x80 && strchr("mw", (int)code) == NULL && (code >= 'a' || code == '"')) {
        return 6;
    }
    return code >= 0x80 || strchr("MW", (int)code) != NULL ? WIDEST_SYMBOL : 9;
}

#define SPELL(glyph, ...) snprintf((glyph).tex, sizeof(glyph).tex, __VA_ARGS__)

static Glyph glyph_of(uint32_t code) {
    Glyph glyph = {.width = width_of(code)};
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        if (symbols[i].code == code) {
            SPELL(glyph, "%s", symbols[i].tex);
            return glyph;
        }
    }
    if (code >= ' ' && code < 0x7F) {
        glyph.tex[0] = (char)code;
    } else if (code >= U'À' && code <= U'ÿ' && accents[code - U'À'] != ' ') {
        SPELL(glyph, "\\%c{%c}", accents[code - U'À'], accented[code - U'À']);
    } else if (code >= U'α' && code <= U'ω') {
        SPELL(glyph, "\\(\\%s\\)", greek[code - U'α']);
    } else {
        glyph = (Glyph){.width = CODE_WIDTH, .is_code = true};
        SPELL(glyph, "\\grundychar{%04X}", (unsigned)code);
    }
    return glyph;
}

/* Moves past it. The text's zero byte ends any character that is cut short. */
static Glyph next_glyph(const char **text) {
    uint32_t code = 0;
    *text += utf8_decode(*text, strnlen(*text, 4), &code);
    return glyph_of(code);
}

/* Where a line that starts here ends: after a space, if there is one in its second half. */
static const char *line_end(const char *text, int64_t room) {
    const char *gap = NULL;
    for (int64_t used = 0; *text != '\0';) {
        const char *here = text;
        used += next_glyph(&text).width;
        if (used > room) {
            return gap != NULL ? gap : here;
        }
        gap = *here == ' ' && used > room / 2 ? text : gap;
    }
    return text;
}

static void write_text(Output *output, const char *text, const char *end) {
    for (char before = ' '; text < end;) {
        output_add(output, *text == ' ' && before == ' ' ? "\\" : "");
        bool is_hyphen = *text == '-' && isalpha((unsigned char)before);
        before = *text;
        Glyph glyph = next_glyph(&text);
        output_add(output, is_hyphen ? "-" : glyph.tex);
    }
}

void latex_comment(Output *output, const char *text) {
    output_add(output, "% ");
    output_styled(output, STYLE_PLAIN, text);
    output_byte(output, '\n');
}

/* ---- Tables ---- */

typedef struct {
    const char *text;
    bool is_bold;
} LatexCell;

typedef struct {
    int64_t width;
    bool has_words;
} Column;

struct LatexTable {
    Pool *pool;
    size_t keys;
    VEC(Column) columns;
    VEC(LatexCell) cells;
    size_t row_count;
    bool has_codes;
};

LatexTable *latex_table_new(Pool *pool, size_t keys) {
    Pool *own = pool_new(pool);
    LatexTable *table = POOL_NEW(own, LatexTable);
    *table = (LatexTable){.pool = own, .keys = keys};
    return table;
}

void latex_add_cell(LatexTable *table, const char *text, bool is_bold) {
    if (table->row_count == 0) {
        VEC_PUSH(table->pool, &table->columns, (Column){0});
    }
    Column *column = &table->columns.items[table->cells.count % table->columns.count];
    int64_t width = 0;
    for (const char *at = text; *at != '\0';) {
        Glyph glyph = next_glyph(&at);
        width += glyph.width;
        table->has_codes |= glyph.is_code;
    }
    width += is_bold ? width / 5 : 0;
    column->width = larger(column->width, width);
    column->has_words |=
        table->row_count > 0 && width > WIDEST_SYMBOL && text[strspn(text, "-0123456789")] != '\0';
    const char *copy = *text != '\0' ? pool_copy(table->pool, text, strlen(text) + 1, 1) : "";
    VEC_PUSH(table->pool, &table->cells, (LatexCell){copy, is_bold});
}

void latex_end_row(LatexTable *table) {
    table->row_count++;
    while (table->cells.count < table->row_count * table->columns.count) {
        latex_add_cell(table, "", false);
    }
}

/* Of the first `count` columns, with none wider than `most`. */
static int64_t total_width(const LatexTable *table, size_t count, int64_t most) {
    int64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += smaller(table->columns.items[i].width, most) + COLUMN_GAP;
    }
    return total;
}

/* Narrows the widest columns, whose cells then take several lines. */
static void narrow_columns(LatexTable *table) {
    int64_t most = PAGE_WIDTH;
    while (most > NARROWEST_WRAP && total_width(table, table->columns.count, most) > PAGE_WIDTH) {
        most--;
    }
    for (size_t i = 0; i < table->columns.count; i++) {
        table->columns.items[i].width = smaller(table->columns.items[i].width, most);
    }
}

/* As many columns as fit side by side: the keys, and then those from `first` to before `end`. */
typedef struct {
    Output *output;
    const LatexTable *table;
    size_t keys, first, end;
    int64_t lines;      /* in the open tabular; 0 if none is open */
    bool omits_heading; /* because it is too tall to repeat */
} Strip;

static size_t next_column(const Strip *strip, size_t column) {
    return column + 1 == strip->keys ? strip->first : column + 1;
}

#define EACH_COLUMN(i, strip)                                                                      \
    for (size_t i = (strip)->keys > 0 ? 0 : (strip)->first; (i) < (strip)->end;                    \
         (i) = next_column(strip, i))

static void open_tabular(const Strip *strip) {
    output_add(strip->output, "\\begin{center}\\setlength{\\tabcolsep}{0.38em}\n\\begin{tabular}{");
    EACH_COLUMN(i, strip) {
        output_add(strip->output, strip->table->columns.items[i].has_words ? "l" : "r");
        output_add(strip->output, i + 1 == strip->table->keys ? "|" : "");
    }
    output_add(strip->output, "}\n");
}

static void close_tabular(Strip *strip) {
    output_add(strip->output, strip->lines > 0 ? "\\end{tabular}\n\\end{center}\n" : "");
    strip->lines = 0;
}

/* Takes a line off each cell. Returns whether any has more. */
static bool write_line(Strip *strip, LatexCell *cells) {
    Output *output = strip->output;
    bool has_more = false;
    EACH_COLUMN(i, strip) {
        LatexCell *cell = &cells[i];
        const char *end = line_end(cell->text, strip->table->columns.items[i].width);
        output_add(output, cell->is_bold ? "\\textbf{" : "");
        write_text(output, cell->text, end);
        output_add(output, cell->is_bold ? "}" : "");
        output_add(output, next_column(strip, i) < strip->end ? " & " : " \\\\\n");
        cell->text = end;
        has_more |= *end != '\0';
    }
    strip->lines++;
    context_spend(pool_context(strip->table->pool), 10 * (int64_t)(strip->end - strip->first));
    output_spill(output);
    return has_more;
}

static void write_row(Strip *strip, size_t row) {
    const LatexTable *table = strip->table;
    size_t count = table->columns.count;
    LatexCell *cells =
        pool_copy(table->pool, table->cells.items + row * count, count, sizeof *cells);
    int64_t lines = 0;
    for (bool has_more = true; has_more; lines++) {
        if (strip->lines >= PAGE_LINES) {
            close_tabular(strip);
        }
        if (strip->lines == 0 && row > 0 && !strip->omits_heading) {
            write_row(strip, 0);
        } else if (strip->lines == 0) {
            open_tabular(strip);
        }
        has_more = write_line(strip, cells);
    }
    if (row == 0) {
        output_add(strip->output, "\\hline\n");
        strip->omits_heading = lines > LONGEST_REPEATED_HEADING;
    }
    pool_release(table->pool, cells);
}

/* A triangle's first rows have nothing in its later strips. */
static bool has_content(const Strip *strip, size_t row) {
    const LatexCell *cells = strip->table->cells.items + row * strip->table->columns.count;
    bool has_some = row == 0 || strip->first == strip->keys || strip->keys == 0;
    for (size_t i = strip->first; i < strip->end; i++) {
        has_some |= *cells[i].text != '\0';
    }
    return has_some;
}

void latex_write_table(Output *output, LatexTable *table) {
    if (table->has_codes) {
        latex_comment(output, "To see the characters under XeLaTeX or LuaLaTeX, first say");
        latex_comment(output, "\\newcommand{\\grundychar}[1]{\\symbol{\"#1}}");
        output_add(output, "\\providecommand{\\grundychar}[1]{{\\small[U+#1]}}%\n");
    }
    narrow_columns(table);
    size_t count = table->columns.count;
    size_t keys = table->keys < count ? table->keys : 0;
    if (total_width(table, keys, PAGE_WIDTH) > PAGE_WIDTH - NARROWEST_WRAP - COLUMN_GAP &&
        total_width(table, count, PAGE_WIDTH) > PAGE_WIDTH) {
        keys = 0; /* no room to repeat them */
    }
    for (size_t end = keys; end < count;) {
        size_t first = end;
        int64_t width = total_width(table, keys, PAGE_WIDTH);
        do {
            width += table->columns.items[end++].width + COLUMN_GAP;
        } while (end < count && width + table->columns.items[end].width + COLUMN_GAP <= PAGE_WIDTH);
        Strip strip = {output, table, keys, .first = first, .end = end};
        for (size_t row = 0; row < table->row_count; row++) {
            if (has_content(&strip, row)) {
                write_row(&strip, row);
            }
        }
        close_tabular(&strip);
    }
    pool_free(table->pool);
}
