/* Cuts lines into words. It is also run on files that are in other formats, so nothing here is an
 * error but a second graph of listg's. */
#include <string.h>

#include "runtime/formats/graphs/parts.h"

typedef struct {
    GraphFile *file;
    Rows *rows;
    const char *text;
    size_t at, end; /* of the line */
    WordRow row;
} Cutter;

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/* The length of the sign between a vertex and its neighbours that stands here, or 0. */
static size_t sign_at(const Cutter *cutter, size_t at) {
    const char *text = cutter->text + at;
    if (text[0] == ':') {
        return cutter->row.count <= 1 || cutter->row.has_sign;
    }
    if (text[0] != '-') {
        return strncmp(text, "<->", 3) == 0 ? 3 : 0;
    }
    if (text[1] == '-' || text[1] == '>') {
        return 2 + (text[1] == '-' && text[2] == '>');
    }
    return at > 0 &&
           ((is_digit(text[-1]) && is_digit(text[1])) || (text[-1] == ' ' && text[1] == ' '));
}

/* Quotes and round brackets hold a word together, if they close on its line. */
static size_t end_of_word(const Cutter *cutter) {
    const char *text = cutter->text;
    size_t at = cutter->at;
    if (strchr("\"'(", text[at]) != NULL) {
        const char *close =
            memchr(text + at + 1, text[at] == '(' ? ')' : text[at], cutter->end - at - 1);
        context_spend(pool_context(cutter->file->pool),
                      close ? 1 : (int64_t)(cutter->end - at) / 64);
        at = close != NULL ? (size_t)(close - text) : at;
    }
    do {
        at++;
    } while (at < cutter->end && strchr(" \t,;{", text[at]) == NULL && sign_at(cutter, at) == 0 &&
             (text[at] != '#' || !is_digit(text[at - 1])));
    return at;
}

static void end_row(Cutter *cutter) {
    if (cutter->row.count > 0) {
        VEC_PUSH(cutter->file->pool, &cutter->rows->rows, cutter->row);
    }
}

/* The word before a sign heads a row. In a chain, `a -- b -- c`, it also ends the one before. */
static void take_sign(Cutter *cutter, size_t length) {
    WordRow *row = &cutter->row;
    const char *sign = cutter->text + cutter->at;
    if (row->has_sign && row->count > 1) {
        size_t head = row->first + row->count - 1;
        row->count -= row->count > 2 || sign[0] == ':';
        end_row(cutter);
        row->first = head;
        row->count = 1;
    }
    row->has_sign = true;
    cutter->rows->has_arrows |= sign[0] == '-' && sign[length - 1] == '>';
    cutter->at += length;
}

static bool is_comment(const Cutter *cutter) {
    const char *text = cutter->text + cutter->at;
    if (text[0] == '#') {
        return lines_error_cell(text, cutter->end - cutter->at) == 0;
    }
    return strncmp(text, "//", 2) == 0 ||
           (cutter->row.count == 0 && strchr("%!$", text[0]) != NULL);
}

/* In `New York,Boston` the space is a part of a name. */
static void join_names(Cutter *cutter) {
    Word *words = cutter->rows->words.items + cutter->row.first;
    bool has_cells = false;
    for (size_t i = 1; i < cutter->row.count; i++) {
        has_cells |=
            words[i - 1].end + strspn(cutter->text + words[i - 1].end, " ") < words[i].start;
    }
    size_t kept = 1;
    for (size_t i = 1; has_cells && i < cutter->row.count; i++) {
        Word *last = &words[kept - 1];
        if (last->sort == WORD_NAME &&
            last->end + strspn(cutter->text + last->end, " ") == words[i].start) {
            last->end = words[i].end;
        } else {
            words[kept++] = words[i];
        }
    }
    cutter->row.count = has_cells ? kept : cutter->row.count;
    cutter->rows->words.count = cutter->row.first + cutter->row.count;
}

static void cut_line(Cutter *cutter) {
    const char *text = cutter->text;
    while ((cutter->at += strspn(text + cutter->at, " \t,;")) < cutter->end &&
           !is_comment(cutter)) {
        size_t sign = sign_at(cutter, cutter->at);
        if (sign > 0 && (cutter->row.count == 1 || cutter->row.has_sign)) {
            take_sign(cutter, sign);
        } else if (text[cutter->at] == '{' && cutter->row.count > 1) {
            cutter->row.has_data = true;
            break;
        } else if (cutter->row.has_sign && strchr("[]{}", text[cutter->at]) != NULL) {
            cutter->at++;
        } else {
            size_t start = cutter->at;
            size_t end = cutter->at = end_of_word(cutter);
            while (cutter->row.has_sign && end > start + 1 && strchr("]}", text[end - 1]) != NULL) {
                end--;
            }
            VEC_PUSH(cutter->file->pool, &cutter->rows->words, word_at(cutter->file, start, end));
            cutter->row.count++;
        }
    }
    if (!cutter->row.has_sign && cutter->row.count > 1) {
        join_names(cutter);
    }
    end_row(cutter);
}

/* Takes listg's `Graph 1, order 5.`, or its `n=5 $=0 g` for dreadnaut. */
static bool take_heading(Cutter *cutter) {
    const char *line = cutter->text + cutter->at;
    bool is_plain = strncmp(line, "Graph ", 6) == 0 &&
                    strncmp(line + 6 + strspn(line + 6, "0123456789"), ", order ", 8) == 0;
    if (!is_plain && (strncmp(line, "n=", 2) != 0 || cutter->text[cutter->end - 1] != 'g')) {
        return false;
    }
    if (cutter->rows->is_listg) {
        refuse_several_graphs(cutter->file, cutter->row.span);
    }
    cutter->rows->rows.count = 0;
    return cutter->rows->is_listg = true;
}

/* listg indents the rest of a list that is too long for a line. */
static bool goes_on(const Cutter *cutter) {
    const Rows *rows = cutter->rows;
    if (rows->rows.count == 0 || cutter->text[cutter->at] != ' ') {
        return false;
    }
    WordRow last = rows->rows.items[rows->rows.count - 1];
    const char *line = cutter->text + cutter->at;
    return last.has_sign && cutter->text[cutter->at - 2] != ';' &&
           cutter->at + strspn(line, " 0123456789;") == cutter->end;
}

Rows rows_of_lines(GraphFile *file) {
    Rows rows = {0};
    VEC_RESERVE(file->pool, &rows.rows, 1);
    const char *text = file->source->text;
    for (size_t at = 0, end = 0; at < file->source->length; at = end + 1) {
        end = at + strcspn(text + at, "\n");
        Cutter cutter = {
            file, &rows, text,
            at,   end,   {rows.words.count, .span = {file->source, (uint32_t)at, (uint32_t)end}}};
        if (goes_on(&cutter)) {
            cutter.row = rows.rows.items[--rows.rows.count];
        }
        if (!take_heading(&cutter)) {
            cut_line(&cutter);
        }
    }
    return rows;
}

static bool is_numbers(const Rows *rows, WordRow row) {
    for (size_t i = 0; i < row.count; i++) {
        if (row_word(rows, row, i).sort != WORD_WHOLE) {
            return false;
        }
    }
    return !row.has_sign && !row.has_data;
}

/* A word that comes again is a vertex, and the rows that hold it are no titles. */
static bool repeats_a_name(const GraphFile *file, const Rows *rows, size_t count) {
    Interner seen = interner_new(file->pool);
    for (size_t i = 0; i < count; i++) {
        WordRow row = rows->rows.items[i];
        for (size_t j = 0; row.count == 2 && j < row.count; j++) {
            Word word = row_word(rows, row, j);
            size_t known = seen.ends.count;
            if (interner_add(&seen, (const uint8_t *)file->source->text + word.start,
                             word.end - word.start) < known) {
                return true;
            }
        }
    }
    return false;
}

int64_t rows_count_titles(const GraphFile *file, const Rows *rows) {
    size_t titles = rows->rows.count;
    while (titles > 0 && is_numbers(rows, rows->rows.items[titles - 1])) {
        titles--;
    }
    for (size_t i = 0; i < titles; i++) {
        WordRow row = rows->rows.items[i];
        if (row.count == 0 || row.has_data || row_word(rows, row, 0).sort != WORD_NAME) {
            return -1;
        }
    }
    bool are_titles =
        titles == 0 || (titles < rows->rows.count && !repeats_a_name(file, rows, titles));
    return are_titles ? (int64_t)titles : -1;
}
