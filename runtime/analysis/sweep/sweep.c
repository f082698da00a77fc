#include "runtime/analysis/sweep/sweep.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "runtime/analysis/sweep/plan.h"
#include "runtime/base/wording.h"
#include "runtime/formats/sweep_file.h"

SweepResult sweep_merge(Pool *pool, const char *const *paths, size_t count) {
    SweepRecord record = {0};
    for (size_t i = 0; i < count; i++) {
        sweep_file_read(pool, paths[i], &record);
    }
    if (record.rows.count == 0) {
        Context *context = pool_context(pool);
        fail(context,
             pool_printf(pool, "run the sweep with %s first", WORDING(context, "out", "FILE")),
             "there are no rows to merge");
    }
    sweep_rows_sort(&record.rows);
    return (SweepResult){.rows = record.rows, .total = record.total};
}

static bool declares_symmetry(const Table *table) {
    bool declares = false;
    for (size_t i = 0; i < table->kind_count; i++) {
        declares |= table->kinds[i].symmetry_count > 0;
    }
    return declares;
}

/* Gives the row the answer that a file has for it, unless a plain sweep must not trust that. The
 * params stay the plan's, since a tool may have sorted or rounded the file's. */
static bool take_answer(const Table *table, bool is_plain, SweepRow *row, SweepRow stored) {
    if (stored.symmetry == SWEEP_SYMMETRY_UNKNOWN && !declares_symmetry(table)) {
        stored.symmetry = SWEEP_SYMMETRY_UNUSED;
    }
    if (stored.number != row->number || stored.param_count != row->param_count ||
        (is_plain && stored.symmetry != SWEEP_SYMMETRY_UNUSED)) {
        return false;
    }
    stored.params = row->params;
    *row = stored;
    return true;
}

/* Shards take the rows in turn, because neighbouring games tend to cost alike. */
SweepResult sweep_run(Study *study, const SweepRequest *request) {
    SweepPlan plan = sweep_plan(study, request);
    SweepRecord record = {.identity = plan.identity, .total = plan.total};
    const char *path = request->path;
    if (!HAS_SWEEP_FILES && path != NULL) {
        fail(study->context, NULL, "a sweep cannot be kept in a file here");
    }
    int *held =
        path != NULL ? sweep_file_open(study->pool, path, &record) : file_holder(study->pool);
    if (*held >= 0) {
        sweep_file_claim(study->context, *held, path, plan.identity, request->shard,
                         request->shard_count);
    }
    sweep_rows_sort(&record.rows);
    SweepResult result = {.total = plan.total, .is_shard = request->shard_count > 1};
    SweepRows pending = {0};
    size_t known = 0;
    for (uint64_t number = (uint64_t)request->shard; number <= (uint64_t)plan.total;
         number += (uint64_t)request->shard_count) {
        context_spend(study->context, 10);
        SweepRow row = sweep_plan_row(study->pool, &plan, (int64_t)number);
        while (known < record.rows.count && record.rows.items[known].number < row.number) {
            known++;
        }
        if (known < record.rows.count &&
            take_answer(study->table, request->origin.plain, &row, record.rows.items[known])) {
            VEC_PUSH(study->pool, &result.rows, row);
        } else {
            VEC_PUSH(study->pool, &pending, row);
        }
    }
    int descriptor = *held;
    sweep_work(study, &plan, &pending, descriptor);
    *held = -1; /* closed here, where a failure can be reported */
    if (descriptor >= 0 && close(descriptor) != 0) {
        fail(study->context, NULL, "cannot write to `%s`: %s", path, strerror(errno));
    }
    for (size_t i = 0; i < pending.count; i++) {
        VEC_PUSH(study->pool, &result.rows, pending.items[i]);
    }
    sweep_rows_sort(&result.rows);
    return result;
}
