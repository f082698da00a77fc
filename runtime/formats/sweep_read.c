/* Reads the file of a sweep: JSON objects, however a tool such as jq has spelt them. A killed
 * writer may leave the start of a line, which is passed over. Every version that was ever released
 * must stay readable. */
#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <string.h>

#include "runtime/base/wording.h"
#include "runtime/formats/numbers/lines.h"
#include "runtime/formats/sweep_file.h"

typedef struct {
    Pool *pool;
    SweepRecord *record;
    const char *path;
    Text text;
    int64_t line; /* on which the row starts */
} Reading;

/* Jansson has one allocator for the whole process, which is the host's to choose. So a tree is
 * outside the budget, and is only let grow to about what the budget has left. */
enum { TREE_BYTES_PER_BYTE = 16, LONGEST_CHARACTER = 4 };

static void release_tree(void *holder) {
    json_decref(*(json_t **)holder);
}

static _Noreturn void refuse_size(const Reading *reading) {
    fail_with(pool_context(reading->pool), GRUNDY_MEMORY_LIMIT,
              "allow more memory, or put each row on a line of its own, outside any array",
              "what starts on line %" PRId64 " of %s is too large for the memory limit",
              reading->line, reading->path);
}

/* The tree goes with `pool`, even if a failure unwinds. NULL if the text is not JSON. */
static json_t *parse(const Reading *reading, Pool *pool, const char *text, size_t length,
                     size_t flags, json_error_t *error) {
    json_t **holder = POOL_NEW(pool, json_t *);
    pool_on_release(holder, release_tree);
    size_t most = pool_available(pool) / TREE_BYTES_PER_BYTE;
    *holder = json_loadb(text, length < most ? length : most, flags, error);
    if (*holder == NULL && length > most && (size_t)error->position + LONGEST_CHARACTER > most) {
        refuse_size(reading);
    }
    return *holder;
}

/* Takes 12.0 and 1e2 too. Past 2^53 a double stands for several whole numbers, and only a round one
 * such as 1e17 can be told from its neighbours. */
static bool read_whole(const json_t *json, int64_t *whole) {
    const int64_t round = 10000; /* more than the gap between any two doubles below 2^63 */
    double real = json_real_value(json);
    if (!json_is_real(json) || fabs(real) >= 0x1p63) {
        *whole = json_integer_value(json);
        return json_is_integer(json);
    }
    *whole = fabs(real) < 0x1p53 ? (int64_t)real : llroundl((long double)real / round) * round;
    return (double)*whole == real;
}

/* A new reference, with numbers spelt as integers; NULL if it is nothing that a param can be. */
static json_t *plain_param(json_t *json) {
    int64_t whole = 0;
    if (json_is_number(json)) {
        return read_whole(json, &whole) ? json_integer(whole) : NULL;
    }
    for (size_t i = 0; i < json_array_size(json); i++) {
        if (json_array_set_new(json, i, plain_param(json_array_get(json, i))) != 0) {
            return NULL;
        }
    }
    return json_is_object(json) || json_is_null(json) ? NULL : json_incref(json);
}

static const char *keep_json(Pool *pool, const json_t *json) {
    size_t length = json_dumpb(json, NULL, 0, JSON_ENCODE_ANY);
    char *text = POOL_ARRAY(pool, char, length + 1);
    json_dumpb(json, text, length, JSON_ENCODE_ANY);
    return text;
}

static const char *keep_string(Pool *pool, const json_t *json) {
    return json_is_string(json) ? pool_printf(pool, "%s", json_string_value(json)) : NULL;
}

/* The order of an object's members means nothing, so later rows follow that of the first. */
static bool read_params(const Reading *reading, json_t *object, SweepRow *row) {
    Pool *pool = reading->pool;
    const SweepRows *rows = &reading->record->rows;
    size_t count = json_object_size(object);
    if (count == 0 || (rows->count > 0 && count != rows->items->param_count)) {
        return false;
    }
    SweepParam *params = POOL_ARRAY(pool, SweepParam, count);
    void *member = json_object_iter(object);
    for (size_t i = 0; i < count; i++, member = json_object_iter_next(object, member)) {
        const char *name = rows->count > 0 ? rows->items->params[i].name
                                           : pool_printf(pool, "%s", json_object_iter_key(member));
        json_t *value = plain_param(json_object_get(object, name));
        if (json_object_set_new(object, name, value) != 0) {
            return false;
        }
        params[i] = (SweepParam){name, keep_json(pool, value), keep_string(pool, value)};
    }
    row->params = params;
    row->param_count = count;
    return true;
}

static bool has_string(const json_t *object, const char *name, const char *string) {
    const json_t *member = json_object_get(object, name);
    return json_is_string(member) && strcmp(json_string_value(member), string) == 0;
}

/* Returns false if something is amiss. */
static bool read_row(const Reading *reading, const json_t *object, SweepRow *row) {
    const json_t *symmetry = json_object_get(object, "symmetry");
    *row =
        (SweepRow){.is_all_zero = json_is_true(json_object_get(object, "all_zero")),
                   .symmetry = json_is_boolean(symmetry) ? sweep_symmetry_of(json_is_true(symmetry))
                                                         : SWEEP_SYMMETRY_UNKNOWN,
                   .message = keep_string(reading->pool, json_object_get(object, "message"))};
    while (row->status < SWEEP_STATUS_COUNT &&
           !has_string(object, "status", sweep_status_name(row->status))) {
        row->status++;
    }
    for (SweepFigure i = 0; sweep_has_period(row) && i < SWEEP_FIGURE_COUNT; i++) {
        if (!read_whole(json_object_get(object, sweep_figure_name(i)), &row->figures[i])) {
            return false;
        }
    }
    return row->status < SWEEP_STATUS_COUNT &&
           read_whole(json_object_get(object, "row"), &row->number) &&
           read_params(reading, json_object_get(object, "params"), row);
}

static _Noreturn void refuse_stranger(const Reading *reading) {
    Context *context = pool_context(reading->pool);
    fail(context,
         pool_printf(reading->pool, "name a file that a sweep wrote with %s, or a new one",
                     WORDING(context, "out", NULL)),
         "line %" PRId64 " of %s is not a row of a sweep", reading->line, reading->path);
}

static _Noreturn void refuse_damage(const Reading *reading) {
    fail(pool_context(reading->pool), "delete the row that starts there, and run the sweep again",
         "line %" PRId64 " of %s is damaged", reading->line, reading->path);
}

static void add_row(const Reading *reading, const json_t *object) {
    Context *context = pool_context(reading->pool);
    SweepRecord *record = reading->record;
    if (!has_string(object, "format", SWEEP_FORMAT)) {
        refuse_stranger(reading);
    }
    int64_t version = 0;
    bool is_sound = read_whole(json_object_get(object, "version"), &version);
    if (is_sound && version > SWEEP_VERSION) {
        fail(context, "use a later grundy", "%s is in version %" PRId64 " of the format",
             reading->path, version);
    }
    int64_t total = 0;
    const json_t *identity = json_object_get(object, "sweep");
    is_sound = is_sound && version == SWEEP_VERSION && json_is_string(identity) &&
               read_whole(json_object_get(object, "of"), &total) && total <= SWEEP_MOST_ROWS;
    if (is_sound && record->identity == NULL) {
        record->identity = keep_string(reading->pool, identity);
        record->total = total;
    }
    if (is_sound && (!has_string(object, "sweep", record->identity) || total != record->total)) {
        fail(context,
             pool_printf(reading->pool,
                         "the game, params, query and %s must be the same; or use another file",
                         WORDING(context, "to", NULL)),
             "line %" PRId64 " of %s belongs to another sweep", reading->line, reading->path);
    }
    SweepRow row;
    if (!is_sound || !read_row(reading, object, &row) || row.number < 1 || row.number > total) {
        refuse_damage(reading);
    }
    VEC_PUSH(reading->pool, &record->rows, row);
}

/* Another writer may have gone on right after a torn row, on the same line. The opening cannot
 * occur inside a row, where quotes are escaped. */
static size_t torn_length(const Reading *reading, Pool *pool, const char *text) {
    const size_t opening = strlen(SWEEP_OPENING);
    size_t length = 1;
    while (text[length] != '\n' && strncmp(text + length, SWEEP_OPENING, opening) != 0) {
        length++;
    }
    if (strncmp(text, SWEEP_OPENING, length < opening ? length : opening) != 0) {
        refuse_stranger(reading);
    }
    json_error_t error;
    if (text[length - 1] == '}' && parse(reading, pool, text, length, 0, &error) == NULL &&
        json_error_code(&error) != json_error_premature_end_of_input) {
        refuse_damage(reading);
    }
    return length;
}

/* Takes a row, an array of rows or a torn row. Returns its length. */
static size_t take_value(const Reading *reading, const char *text, size_t available) {
    Pool *pool = pool_new(reading->pool);
    json_error_t error;
    const json_t *value = parse(reading, pool, text, available, JSON_DISABLE_EOF_CHECK, &error);
    if (value != NULL && json_array_size(value) == 0) {
        add_row(reading, value);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        add_row(reading, json_array_get(value, i));
    }
    size_t length = value != NULL ? (size_t)error.position : torn_length(reading, pool, text);
    pool_free(pool);
    context_spend(pool_context(reading->pool), (int64_t)length / 4);
    return length;
}

/* In UTF-8, with a LF after each line. */
static Text whole_text(LineReader *reader) {
    Text text = text_new(reader->pool);
    for (int64_t number = 1; lines_next(reader);) {
        for (; number < reader->number; number++) {
            text_add(&text, "\n");
        }
        text_add(&text, reader->line.text);
    }
    text_add(&text, "\n");
    return text;
}

static void take_values(Reading *reading) {
    const char *text = text_string(&reading->text);
    size_t length = reading->text.bytes.count;
    for (size_t at = 0, end = 0; at < length; at++) {
        if (at >= end && strchr(" \t\n", text[at]) == NULL) {
            end = at + take_value(reading, text + at, length - at);
        }
        reading->line += text[at] == '\n';
    }
}

void sweep_file_read(Pool *pool, const char *path, SweepRecord *record) {
    Pool *scratch = pool_new(pool);
    LineReader *reader = lines_open(scratch, path);
    Text whole = whole_text(reader);
    Reading reading = {pool, record, reader->line.name, whole, .line = 1};
    take_values(&reading);
    pool_free(scratch);
}
