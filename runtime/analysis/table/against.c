#include "runtime/analysis/table/against.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "runtime/base/integers.h"
#include "runtime/base/wording.h"
#include "runtime/formats/numbers/oeis.h"
#include "runtime/session/params.h"
#include "runtime/text/ascii_fold.h"

enum { FEWEST_BARE_TERMS = 4 };

typedef VEC(const char *) ColumnNames;

typedef struct {
    Cell cell;
    int64_t line;
    bool is_matched;
} Expected;

typedef struct {
    Rows *rows;
    Sheet sheet;
    OeisData oeis;
    Comparison result;
    Interner keys; /* a row's keys as 64-bit numbers, which gives its index in `expected` */
    VEC(Expected) expected;
    size_t key_count; /* in the file */
    size_t width;     /* of the file's rows */
    size_t *columns;  /* where each key is in them, and then the value */
    int64_t *key;     /* the row being looked up */
} Against;

/* A spreadsheet saves a truth in capitals. */
static bool spells(Span word, const char *text) {
    return word.end - word.start == strlen(text) &&
           strncasecmp(word.source->text + word.start, text, strlen(text)) == 0;
}

/* Returns false unless the word is an outcome or a truth, as our own CSV writes them. */
static bool read_symbol(Span word, Cell *cell) {
    if (spells(word, "P") || spells(word, "N") || spells(word, "D")) {
        *cell = (Cell){.outcome = (char)toupper(word.source->text[word.start])};
        return true;
    }
    *cell = cell_of(value_truth(spells(word, "true")));
    return spells(word, "true") || spells(word, "false");
}

static Cell read_infinite(Study *study, Span word) {
    const char *text = word.source->text;
    Integers set = {0};
    uint32_t at = word.start + (uint32_t)strlen("∞");
    bool has_set = at < word.end && text[at] == '{' && text[word.end - 1] == '}';
    at += has_set ? 1 + (uint32_t)strspn(text + at + 1, " ") : 0;
    while (has_set && isdigit((unsigned char)text[at])) {
        Span number = {word.source, at, at + (uint32_t)strspn(text + at, "0123456789")};
        VEC_PUSH(study->pool, &set, numbers_read(study->context, number, &study->layout));
        at = number.end + (uint32_t)strspn(text + number.end, ",; ");
    }
    if (at + has_set != word.end) {
        fail_at(study->context, word, "write it like ∞{0, 2}, last in its row",
                "this is not an infinite value");
    }
    Value list = value_integer_list(&study->arena, set.items, (int64_t)set.count);
    return (Cell){.value = list, .is_infinite = true};
}

static Cell read_cell(const Against *against, size_t index) {
    size_t column = against->columns[index];
    const Entry *entry = &against->sheet.cells.entries.items[column];
    bool is_value = index == against->key_count;
    Cell cell;
    if (!entry->is_read && read_symbol(entry->span, &cell) && (is_value || cell.outcome == 0)) {
        return cell;
    }
    if (is_value && strncmp(entry->span.source->text + entry->span.start, "∞", strlen("∞")) == 0) {
        return read_infinite(against->rows->study, entry->span);
    }
    return cell_of(value_integer(cells_number(&against->sheet.cells, column)));
}

static uint32_t find_key(Against *against) {
    return interner_add(&against->keys, (const uint8_t *)against->key,
                        against->key_count * sizeof *against->key);
}

static bool same_set(const List *a, const List *b) {
    bool is_same = a->length == b->length;
    for (int64_t i = 0; is_same && i < a->length; i++) {
        is_same = list_item(a, i).integer == list_item(b, i).integer;
    }
    return is_same;
}

/* A truth agrees with 1 or 0, as in a b-file. */
static bool agree(Cell expected, Cell found) {
    if (expected.outcome != 0 || found.outcome != 0) {
        return expected.outcome == found.outcome;
    }
    if (expected.is_infinite || found.is_infinite) {
        return expected.is_infinite == found.is_infinite &&
               same_set(expected.value.list, found.value.list);
    }
    return found.value.type <= VALUE_TRUTH && found.value.integer == expected.value.integer;
}

/* The number of columns is known, which settles whether 1,234 is one cell or two. */
static void read_row(Against *against) {
    Study *study = against->rows->study;
    const LineReader *reader = against->sheet.reader;
    const Cells *cells = &against->sheet.cells;
    size_t count = cells->entries.count;
    if (count > against->width && cells->doubt.source != NULL) {
        cells_refuse_doubt(study->context, cells->doubt);
    }
    if (count != against->width) {
        fail(study->context, "a row gives each variable of the table, and then the value",
             "this row has %zu cell%s, but the table has %zu columns", count, count == 1 ? "" : "s",
             against->width);
    }
    for (size_t i = 0; i < against->key_count; i++) {
        against->key[i] = read_cell(against, i).value.integer;
    }
    Cell cell = read_cell(against, against->key_count);
    uint32_t index = find_key(against);
    if (index == against->expected.count) {
        VEC_PUSH(study->pool, &against->expected, (Expected){cell, reader->number, false});
    } else if (!agree(against->expected.items[index].cell, cell)) {
        fail(study->context, "remove one of the two rows", "this row contradicts line %" PRId64,
             against->expected.items[index].line);
    }
}

/* Where something else parts the names, one may have spaces in it. */
static ColumnNames header_names(Pool *pool, const Source *line) {
    ColumnNames names = {0};
    char *rest = NULL;
    char *text = fold_text(pool, line->text, line->length);
    const char *gaps = strpbrk(text, "\t,;|\"") != NULL ? "\t,;|\"" : " ";
    for (char *name = strtok_r(text, gaps, &rest); name != NULL;
         name = strtok_r(NULL, gaps, &rest)) {
        name += strspn(name, " ");
        for (size_t end = strlen(name); end > 0 && name[end - 1] == ' '; end--) {
            name[end - 1] = '\0';
        }
        if (name[0] != '\0') {
            VEC_PUSH(pool, &names, name);
        }
    }
    return names;
}

/* Returns the count of names unless exactly one is this. */
static size_t find_name(const ColumnNames *names, const char *name) {
    size_t found = 0;
    size_t matches = 0;
    for (size_t i = 0; i < names->count; i++) {
        found = strcmp(names->items[i], name) == 0 ? i : found;
        matches += strcmp(names->items[i], name) == 0;
    }
    return matches == 1 ? found : names->count;
}

static bool names_the_columns(void *data, const Source *line) {
    const Against *against = data;
    ColumnNames names = header_names(against->rows->study->pool, line);
    bool fits = names.count == against->key_count + 1;
    for (size_t i = 0; fits && i < against->key_count; i++) {
        fits = find_name(&names, against->rows->heading.variables[i]) < names.count;
    }
    return fits;
}

/* A header that names every variable says where each is. The value is in the one column left, or
 * in the one called `value`. */
static void follow_header(Against *against) {
    Pool *pool = against->rows->study->pool;
    ColumnNames names = header_names(pool, &against->sheet.heading.line);
    size_t keys = against->key_count;
    size_t *columns = POOL_ARRAY(pool, size_t, keys + 1);
    size_t left = keys * (keys + 1) / 2;
    for (size_t i = 0; i < keys; i++) {
        columns[i] = find_name(&names, against->rows->heading.variables[i]);
        left -= columns[i];
    }
    columns[keys] = names.count == keys + 1 ? left : find_name(&names, "value");
    bool fits = names.count == against->sheet.cells.entries.count;
    for (size_t i = 0; i <= keys; i++) {
        fits &= columns[i] < names.count && (i == keys || columns[i] != columns[keys]);
    }
    if (fits) {
        against->columns = columns;
        against->width = names.count;
    }
}

/* A line of numbers too long for a row is a sequence, unless a header names as many columns. */
static bool takes_terms(void *data, const LineReader *reader) {
    Against *against = data;
    const KeptLine *heading = &against->sheet.heading;
    size_t count = oeis_count_bare_terms(reader->pool, &reader->line);
    bool is_bare =
        count >= FEWEST_BARE_TERMS && count > against->width &&
        against->rows->study->layout.thousands != ',' &&
        against->rows->study->layout.decimal != ',' &&
        (heading->number == 0 || header_names(reader->pool, &heading->line).count != count);
    return oeis_take_line(&against->oeis, reader, is_bare);
}

/* Two columns for a table of two variables are a b-file. */
static void choose_columns(Against *against) {
    if (against->key_count == 2 && against->sheet.cells.entries.count == 2 &&
        against->rows->query != NULL) {
        against->result.is_flat = true;
        against->key_count = 1;
        against->width = 2;
    }
    if (against->sheet.heading.number > 0 && !against->result.is_flat) {
        follow_header(against);
    }
}

static void read_rows(void *data) {
    Against *against = data;
    while (sheet_next_row(&against->sheet)) {
        if (against->sheet.rows == 1) {
            choose_columns(against);
        }
        read_row(against);
    }
}

static void read_expected(Against *against, const char *path) {
    Study *study = against->rows->study;
    against->sheet = params_open_file(study, study->pool, path);
    against->sheet.uses_header = names_the_columns;
    against->sheet.takes_line = takes_terms;
    against->sheet.reader->may_be_bfile = true;
    against->sheet.header_data = against;
    against->result.file = against->sheet.reader->line.name;
    against->width = against->key_count + 1;
    against->columns = POOL_ARRAY(study->pool, size_t, against->width);
    for (size_t i = 0; i < against->width; i++) {
        against->columns[i] = i;
    }
    if (!context_try(study->context, read_rows, against)) {
        sheet_offer_skip(&against->sheet);
        context_rethrow(study->context);
    }
    study->reading = NULL;
    for (size_t i = 0; i < against->oeis.terms.count; i++) {
        OeisTerm term = against->oeis.terms.items[i];
        VEC_PUSH(study->pool, &against->expected,
                 (Expected){cell_of(value_integer(term.value)), term.line, false});
    }
}

/* Returns false at a difference. */
static bool compare_row(Against *against, Expected *expected, const Value *keys, Cell found) {
    Comparison *result = &against->result;
    if (agree(expected->cell, found)) {
        result->agreed += !expected->is_matched;
        expected->is_matched = true;
        return true;
    }
    Arena lasting = arena_new(against->rows->study->pool);
    result->differs = true;
    result->line = expected->line;
    result->keys = pool_copy(lasting.pool, keys, result->heading.variable_count, sizeof *keys);
    result->expected = expected->cell;
    result->found = found;
    result->found.value = value_keep(&lasting, found.value);
    return false;
}

static bool visit_table_row(void *data, const Value *keys, Cell found) {
    Against *against = data;
    for (size_t i = 0; i < against->key_count; i++) {
        if (keys[i].type > VALUE_TRUTH) {
            fail(against->rows->study->context, "give a query whose variables are numbers",
                 "%s matches rows by numbers, and `%s` is %s",
                 WORDING(against->rows->study->context, "against", NULL),
                 against->rows->heading.variables[i], value_type_name(keys[i]));
        }
        against->key[i] = keys[i].integer;
    }
    uint32_t index = find_key(against);
    if (index >= against->expected.count) {
        return true;
    }
    return compare_row(against, &against->expected.items[index], keys, found) &&
           against->result.agreed < (int64_t)against->expected.count;
}

static void solve_file_rows(Against *against) {
    Rows *rows = against->rows;
    Context *context = rows->study->context;
    Value fields[MAX_FIELDS];
    for (size_t row = 0; row < against->expected.count; row++) {
        context->progress = (Progress){"rows", (int64_t)row, (int64_t)against->expected.count};
        context_spend(context, 5);
        memcpy(against->key, interner_key(&against->keys, row),
               against->key_count * sizeof *against->key);
        for (size_t i = 0; i < against->key_count; i++) {
            int64_t key = against->key[i];
            bool is_truth = rows->kind->fields[i].type == FIELD_BOOL && (key == 0 || key == 1);
            fields[i] = is_truth ? value_truth(key) : value_integer(key);
        }
        Cell found;
        if (rows_cell_at(rows, fields, &found) &&
            !compare_row(against, &against->expected.items[row], fields, found)) {
            return;
        }
    }
}

/* Terms go with rows in order, unless an entry's own offset says which heap the first is for. */
static bool visit_for_term(void *data, const Value *keys, Cell found) {
    Against *against = data;
    Comparison *result = &against->result;
    int64_t index = result->agreed;
    if (!result->is_by_order &&
        (__builtin_sub_overflow(keys[0].integer, against->oeis.offset, &index) || index < 0)) {
        return true;
    }
    int64_t count = (int64_t)against->expected.count;
    return index < count && compare_row(against, &against->expected.items[index], keys, found) &&
           index + 1 < count;
}

static void compare_terms(Against *against) {
    Rows *rows = against->rows;
    Study *study = rows->study;
    const OeisData *oeis = &against->oeis;
    if (rows->query == NULL && (!kind_is_sequence(rows->kind) || rows->kind->fields[0].is_signed)) {
        fail(study->context, "give a query that lists the values in the order of the terms",
             "%s is a sequence, and the positions of this game are not", against->result.file);
    }
    against->result.is_by_order = rows->query != NULL || !oeis->has_offset;
    if (rows->query == NULL && rows->request.to < 0) {
        /* The usual bound leaves room for illegal heaps at the start. */
        int64_t count = (int64_t)oeis->terms.count;
        rows->bound = smaller(larger(rows->bound, oeis->offset), INT64_MAX - count) + count;
    }
    rows_run(rows, visit_for_term, against);
}

/* Where no bound was given, the file's length tells it: as for a square, or else for a triangle. */
static Terms hold_terms(Against *against, TermOrder order, HeldRows *held) {
    Rows *rows = against->rows;
    Study *study = rows->study;
    size_t count = against->expected.count;
    bool is_bounded = rows->query != NULL || rows->request.to >= 0;
    if (!is_bounded && order == ORDER_ROWS) {
        rows->bound = larger((int64_t)sqrt((double)count) - 1, 1);
        *held = rows_hold(rows);
        Terms terms = terms_of(study->pool, held, order);
        if (terms.is_rectangle && terms.count == count) {
            return terms;
        }
    }
    rows->bound = is_bounded ? rows->bound : (int64_t)sqrt(2 * (double)count) + 1;
    *held = rows_hold(rows);
    Terms terms = terms_of(study->pool, held, order);
    if (!is_bounded && order == ORDER_ROWS && terms.is_rectangle) {
        fail(study->context,
             pool_printf(study->pool, "give %s, or a query", WORDING(study->context, "to", "N")),
             "%s does not say how long the rows are", against->result.file);
    }
    return terms;
}

static void compare_flat(Against *against, TermOrder order) {
    Comparison *result = &against->result;
    HeldRows held;
    result->terms = hold_terms(against, order, &held);
    result->is_by_order = against->oeis.terms.count > 0;
    for (size_t i = 0; i < result->terms.count && !result->differs; i++) {
        context_spend(against->rows->study->context, 5);
        Value keys[2];
        Cell found = held_row(&held, result->terms.rows[i], keys);
        against->key[0] = result->terms.offset + (int64_t)i;
        size_t index = result->is_by_order ? i : find_key(against);
        if (index < against->expected.count) {
            compare_row(against, &against->expected.items[index], keys, found);
        }
    }
}

Comparison against_compare(Rows *rows, const char *path, TermOrder order) {
    Study *study = rows->study;
    size_t key_count = order != ORDER_UNSAID ? 1 : rows->heading.variable_count;
    Against against = {.rows = rows,
                       .result = {rows->heading, .is_flat = order != ORDER_UNSAID},
                       .keys = interner_new(study->pool),
                       .key_count = key_count,
                       .key = POOL_ARRAY(study->pool, int64_t, key_count)};
    read_expected(&against, path);
    if (against.result.is_flat) {
        compare_flat(&against, order);
    } else if (against.oeis.terms.count > 0) {
        compare_terms(&against);
    } else if (rows->query == NULL && rows->request.to < 0) {
        solve_file_rows(&against);
    } else {
        rows_run(rows, visit_table_row, &against);
    }
    Comparison result = against.result;
    if (result.agreed == 0 && !result.differs) {
        fail(study->context, "each row should give a position of the table, and then its value",
             "%s has no row in common with the table, so nothing was compared", result.file);
    }
    result.skipped = (int64_t)against.expected.count - result.agreed;
    result.grounds = rows->grounds;
    return result;
}
