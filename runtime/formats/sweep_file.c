/* Writes the file of a sweep: JSON lines, each of which stands alone. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/analysis/sweep/sweep.h"
#include "runtime/report/json.h"

/* Of two rows with one number, the one that says most comes first: an answer before a failure, and
 * then one that needs no symmetry to be true. */
static int rank_of(const SweepRow *row) {
    static const int ranks[SWEEP_STATUS_COUNT] = {[SWEEP_PROVED] = 0,
                                                  [SWEEP_CONJECTURED] = 2,
                                                  [SWEEP_NONE] = 4,
                                                  [SWEEP_LIMIT] = 20,
                                                  [SWEEP_ERROR] = 22};
    static const int doubts[] = {
        [SWEEP_SYMMETRY_UNUSED] = 0, [SWEEP_SYMMETRY_UNKNOWN] = 1, [SWEEP_SYMMETRY_USED] = 10};
    return ranks[row->status] + doubts[row->symmetry];
}

static int compare_rows(const void *left, const void *right) {
    const SweepRow *a = left;
    const SweepRow *b = right;
    if (a->number != b->number) {
        return a->number < b->number ? -1 : 1;
    }
    return rank_of(a) - rank_of(b);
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
    output_add(&line, SWEEP_OPENING);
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
