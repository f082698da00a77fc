#include "runtime/formats/numbers/oeis.h"

#include <string.h>

#include "runtime/formats/numbers/numbers.h"
#include "runtime/text/ascii_fold.h"

enum { NAME_DIGITS = 6 };

static const char DIGITS[] = "0123456789", SPACES[] = " \t";

/* Of the spaces and the name, such as A002186, at the start of the text; 0 if it has none. */
static size_t name_length(const char *text) {
    size_t at = strspn(text, SPACES);
    size_t digits = text[at] == 'A' ? strspn(text + at + 1, DIGITS) : 0;
    return digits >= NAME_DIGITS ? at + 1 + digits : 0;
}

/* Finds the digits of the next term, and moves past its comma. Returns false if there is none. */
static bool next_term(const char *text, size_t *at, size_t *start, size_t *end) {
    *start = *at + strspn(text + *at, SPACES);
    size_t digits = *start + (text[*start] == '-');
    *end = digits + strspn(text + digits, DIGITS);
    size_t after = *end + strspn(text + *end, SPACES);
    bool is_term = *end > digits && (text[after] == ',' || text[after] == '\0');
    *at = is_term ? after + (text[after] == ',') : *start;
    return is_term;
}

/* Without the dots with which a list of terms often trails off. */
static char *plain_copy(Pool *pool, const Source *line) {
    char *text = fold_text(pool, line->text, line->length);
    for (size_t end = strlen(text); end > 0 && strchr(". \t", text[end - 1]) != NULL; end--) {
        text[end - 1] = '\0';
    }
    return text;
}

size_t oeis_count_bare_terms(Pool *pool, const Source *line) {
    char *text = plain_copy(pool, line);
    size_t count = 0;
    size_t at = 0;
    for (size_t start = 0, end = 0; next_term(text, &at, &start, &end);) {
        count++;
    }
    count = text[at] == '\0' ? count : 0;
    pool_release(pool, text);
    return count;
}

static void take_terms(OeisData *data, const LineReader *reader, const Source *line, size_t at) {
    Context *context = pool_context(reader->pool);
    if (data->terms.count > 0 && !data->goes_on) {
        fail(context,
             "keep one sequence in the file, with a comma after each line that goes on; "
             "a table's row gives each variable, and then the value",
             "the terms of a sequence ended on the line above");
    }
    for (size_t start = 0, end = 0; next_term(line->text, &at, &start, &end);) {
        Span term = {line, (uint32_t)start, (uint32_t)end};
        VEC_PUSH(reader->pool, &data->terms,
                 (OeisTerm){numbers_read(context, term, &(Layout){0}), reader->number});
    }
    if (at < line->length) {
        fail_at(context, (Span){line, (uint32_t)at, (uint32_t)(at + strcspn(line->text + at, ","))},
                "write whole numbers with commas between", "this is not a term of the sequence");
    }
    data->goes_on = line->length > 0 && line->text[line->length - 1] == ',';
}

/* A line of an entry in the internal format, such as `%S A002186 0,1,2,`. */
static void take_field(OeisData *data, const LineReader *reader, const Source *line) {
    const char *text = line->text;
    size_t at = 2 + name_length(text + 2);
    size_t start = 0;
    size_t end = 0;
    if (strchr("STU", text[1]) != NULL) {
        data->goes_on = text[1] != 'S';
        take_terms(data, reader, line, at);
    } else if (text[1] == 'O' && next_term(text, &at, &start, &end)) {
        data->has_offset = number_parse(text + start, end - start, &data->offset) == NUMBER_OK;
    }
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool oeis_take_line(OeisData *data, const LineReader *reader, bool is_bare) {
    const char *text = plain_copy(reader->pool, &reader->line);
    const Source *line = source_of_string(reader->pool, reader->line.name, text);
    size_t name = name_length(text);
    if (text[0] == '%' && text[1] != '\0' && text[2] == ' ') {
        take_field(data, reader, line);
    } else if (name > 0 && starts_with(text + name, " ,")) {
        data->goes_on = false;
        take_terms(data, reader, line, name + 2);
    } else if (is_bare || data->terms.count > 0) {
        take_terms(data, reader, line, 0);
    } else { /* an entry saved as text opens with these */
        return starts_with(text, "Search: ") || starts_with(text, "Showing ");
    }
    return true;
}
