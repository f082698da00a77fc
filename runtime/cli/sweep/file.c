/* The file of a sweep: JSON lines, each of which stands alone. A killed writer may leave the start
 * of a line, which readers pass over. Every version that was ever released must stay readable. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/cli/input/numbers.h"
#include "runtime/cli/sweep/sweep.h"
#include "runtime/report/json.h"

#define OPENING "{\"format\": \"grundy-sweep\""

enum { SWEEP_VERSION = 1 };

typedef VEC(SweepParam) Members;

/* Where the JSON value that starts here ends. */
static const char *skip_value(const char *at) {
    int64_t depth = 0;
    for (bool in_string = false; *at != '\0'; at++) {
        if (in_string && *at == '\\' && at[1] != '\0') {
            at++;
        } else if (*at == '"') {
            in_string = !in_string;
        } else if (!in_string && depth == 0 && strchr(",:}", *at) != NULL) {
            break;
        } else if (!in_string) {
            depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        }
    }
    return at;
}

static const char *cut_value(Pool *pool, const char **at) {
    const char *start = *at + 1 + strspn(*at + 1, " ");
    *at = skip_value(start);
    return pool_printf(pool, "%.*s", (int)(*at - start), start);
}

/* Returns no members unless the text is a whole object. */
static Members split_object(Pool *pool, const char *at) {
    Members members = {0};
    for (char expected = '{'; *at == expected; expected = ',') {
        const char *name = sweep_unquote(pool, cut_value(pool, &at));
        if (*at != ':') {
            return (Members){0};
        }
        VEC_PUSH(pool, &members, (SweepParam){name, cut_value(pool, &at)});
    }
    return *at == '}' ? members : (Members){0};
}

static const char *member(const Members *members, const char *name) {
    for (size_t i = 0; i < members->count; i++) {
        if (strcmp(members->items[i].name, name) == 0) {
            return members->items[i].json;
        }
    }
    return "";
}

static bool read_integer(const Members *members, const char *name, int64_t *value) {
    const char *json = member(members, name);
    return number_parse(json, strlen(json), value) == NUMBER_OK;
}

/* Returns false if something is amiss. */
static bool read_row(Pool *pool, const Members *members, SweepRow *row) {
    Members params = split_object(pool, member(members, "params"));
    const char *status = sweep_unquote(pool, member(members, "status"));
    const char *message = member(members, "message");
    *row = (SweepRow){.params = params.items, .param_count = params.count};
    row->is_all_zero = strcmp(member(members, "all_zero"), "true") == 0;
    row->message = *message != '\0' ? sweep_unquote(pool, message) : NULL;
    while (row->status < SWEEP_STATUS_COUNT &&
           strcmp(status, sweep_status_name(row->status)) != 0) {
        row->status++;
    }
    for (SweepFigure i = 0; sweep_has_period(row) && i < SWEEP_FIGURE_COUNT; i++) {
        if (!read_integer(members, sweep_figure_name(i), &row->figures[i])) {
            return false;
        }
    }
    return params.count > 0 && row->status < SWEEP_STATUS_COUNT &&
           read_integer(members, "row", &row->number);
}

static void add_row(App *app, const LineReader *reader, const Members *members,
                    SweepRecord *record) {
    const char *path = reader->line.name;
    int64_t version = 0;
    if (read_integer(members, "version", &version) && version > SWEEP_VERSION) {
        fail(&app->context, "use a later grundy", "%s is in version %" PRId64 " of the format",
             path, version);
    }
    SweepRow row;
    int64_t total = 0;
    bool is_sound = version == SWEEP_VERSION && read_row(app->pool, members, &row) &&
                    read_integer(members, "of", &total) && row.number >= 1 && row.number <= total &&
                    total <= SWEEP_MOST_ROWS;
    const char *identity = sweep_unquote(app->pool, member(members, "sweep"));
    if (is_sound && record->identity == NULL) {
        record->identity = identity;
        record->total = total;
    }
    if (is_sound && (strcmp(identity, record->identity) != 0 || total != record->total)) {
        fail(&app->context,
             "the game, params, query and --to must be the same; or use another file",
             "line %" PRId64 " of %s belongs to another sweep", reader->number, path);
    }
    if (!is_sound ||
        (record->rows.count > 0 && row.param_count != record->rows.items->param_count)) {
        fail(&app->context, "delete that line, and run the sweep again",
             "line %" PRId64 " of %s is damaged", reader->number, path);
    }
    VEC_PUSH(app->pool, &record->rows, row);
}

/* Another writer may have gone on right after a torn line, so a line can hold several rows. The
 * opening cannot occur inside one, where quotes are escaped. */
void sweep_file_read(App *app, const char *path, SweepRecord *record) {
    LineReader *reader = lines_open(app->pool, path);
    while (lines_next(reader)) {
        const char *text = reader->line.text;
        const char *at = strstr(text, OPENING);
        size_t lead = at != NULL ? (size_t)(at - text) : strlen(text);
        if (strncmp(text, OPENING, lead) != 0) {
            fail(&app->context, "name a file that `grundy sweep --out` wrote, or a new one",
                 "line %" PRId64 " of %s is not a row of a sweep", reader->number, path);
        }
        for (; at != NULL; at = strstr(at + 1, OPENING)) {
            const char *next = strstr(at + 1, OPENING);
            Members members = split_object(
                app->pool, next ? pool_printf(app->pool, "%.*s", (int)(next - at), at) : at);
            if (members.count > 0) {
                add_row(app, reader, &members, record);
            }
        }
    }
}

/* Of two rows with one number, the one that says most comes first. */
static int compare_rows(const void *left, const void *right) {
    const SweepRow *a = left;
    const SweepRow *b = right;
    if (a->number != b->number) {
        return a->number < b->number ? -1 : 1;
    }
    static const int ranks[SWEEP_STATUS_COUNT] = {[SWEEP_PROVED] = 0,
                                                  [SWEEP_CONJECTURED] = 1,
                                                  [SWEEP_NONE] = 2,
                                                  [SWEEP_LIMIT] = 3,
                                                  [SWEEP_ERROR] = 4};
    return ranks[a->status] - ranks[b->status];
}

void sweep_rows_sort(SweepRows *rows) {
    if (rows->count == 0) {
        return;
    }
    qsort(rows->items, rows->count, sizeof *rows->items, compare_rows);
    size_t kept = 1;
    for (size_t i = 1; i < rows->count; i++) {
        if (rows->items[i].number != rows->items[kept - 1].number) {
            rows->items[kept++] = rows->items[i];
        }
    }
    rows->count = kept;
}

static void write_once(Context *context, int descriptor, const char *path, const char *bytes) {
    ssize_t written = write(descriptor, bytes, strlen(bytes));
    if (written != (ssize_t)strlen(bytes)) {
        fail(context, "the rows already there are safe", "cannot write to `%s`: %s", path,
             strerror(written < 0 ? errno : ENOSPC));
    }
}

int *sweep_file_open(App *app, const char *path, SweepRecord *record) {
    struct stat status;
    if (strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode))) {
        fail(&app->context, "for rows on standard output, use --json",
             "--out needs an ordinary file, not `%s`", path);
    }
    int *held = file_holder(app->pool);
    int descriptor = *held = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        fail(&app->context, NULL, "cannot write to `%s`: %s", path, strerror(errno));
    }
    sweep_file_read(app, path, record);
    off_t size = lseek(descriptor, 0, SEEK_END);
    char last = '\n';
    if (size > 0 && pread(descriptor, &last, 1, size - 1) == 1 && last != '\n') {
        write_once(&app->context, descriptor, path, "\n");
    }
    return held;
}

void sweep_file_append(Pool *pool, int descriptor, const char *path, const SweepPlan *plan,
                       const SweepRow *row) {
    Output line = {.text = text_new(pool)};
    output_add(&line, OPENING);
    json_integer_member(&line, "version", SWEEP_VERSION);
    json_string_member(&line, "sweep", plan->identity);
    json_integer_member(&line, "row", row->number);
    json_integer_member(&line, "of", plan->total);
    report_sweep_row_json(&line, row);
    json_truth_member(&line, "all_zero", row->is_all_zero);
    output_add(&line, "}\n");
    write_once(pool_context(pool), descriptor, path, text_string(&line.text));
    text_free(&line.text);
}
