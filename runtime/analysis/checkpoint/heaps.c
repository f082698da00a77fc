/* A checkpoint of a sequence: the values of heaps 0, 1, 2, ... */
#include "runtime/analysis/checkpoint/file.h"
#include "runtime/base/integers.h"
#include "runtime/base/wording.h"
#include "runtime/system/replace.h"

static void pass_over_aided(Checkpoint *checkpoint, SequenceKeeper *keeper) {
    Study *study = checkpoint->study;
    CheckpointExtent saved = checkpoint->saved;
    keeper->saved.count = saved.unaided;
    Diagnostic warning = {.is_warning = true};
    warning.message = pool_printf(
        study->pool,
        "from heap %lld on, the values in %s may lean on a symmetry, so %s works "
        "them out again",
        (long long)saved.unaided, checkpoint->path, WORDING(study->context, "plain", NULL));
    warning.hint =
        pool_printf(study->pool,
                    "the file stays as it is until this run has %lld values; name another to save "
                    "sooner",
                    (long long)saved.count);
    study_tell(study, &warning);
}

static void load(Checkpoint *checkpoint, uint64_t size, SequenceKeeper *keeper) {
    keeper->saved_pool = pool_new(checkpoint->study->pool);
    char *bytes = pool_alloc(keeper->saved_pool, size, 1);
    size_t length = checkpoint_read_on(checkpoint, bytes, (size_t)size);
    keeper->saved = checkpoint_read(checkpoint->study->context, checkpoint->path, bytes, length,
                                    checkpoint->game, &checkpoint->saved);
    checkpoint->unaided = checkpoint->saved.unaided;
    if (checkpoint_is_too_aided(checkpoint)) {
        pass_over_aided(checkpoint, keeper);
    }
}

static void note_values(Checkpoint *checkpoint, const HeapValues *values) {
    if (!checkpoint->symmetries->were_used) {
        checkpoint->unaided = larger(checkpoint->unaided, values->count);
    }
}

static void grew(void *data, const HeapValues *values) {
    Checkpoint *checkpoint = data;
    note_values(checkpoint, values);
    checkpoint->values = values;
    checkpoint_save_if_due(checkpoint);
    checkpoint->values = NULL;
}

static void resume(Checkpoint *checkpoint, uint64_t size) {
    SequenceKeeper keeper = {.grew = grew, .data = checkpoint};
    if (*checkpoint->file >= 0) {
        load(checkpoint, size, &keeper);
    }
    solver_keep_sequence(session_solver(checkpoint->study->session), checkpoint->kind, keeper);
}

static const HeapValues *values_of(const Checkpoint *checkpoint) {
    static const HeapValues none = {.width = 1};
    Solver *solver = session_solver(checkpoint->study->session);
    return checkpoint->saved.count < 0  ? &none
           : checkpoint->values != NULL ? checkpoint->values
                                        : solver_kept_sequence(solver, checkpoint->kind);
}

static CheckpointExtent extent(Checkpoint *checkpoint) {
    const HeapValues *values = values_of(checkpoint);
    note_values(checkpoint, values);
    return (CheckpointExtent){values->count, smaller(values->count, checkpoint->unaided)};
}

static int write_heaps(void *data, int file) {
    const Checkpoint *checkpoint = data;
    const HeapValues *values = values_of(checkpoint);
    CheckpointOpening opening;
    size_t size = checkpoint_open(&opening, checkpoint->game, values, checkpoint->draft.unaided);
    int problem = replace_write(file, &opening, size);
    return problem != 0
               ? problem
               : replace_write(file, values->items, (size_t)values->count * (size_t)values->width);
}

const CheckpointContent checkpoint_of_heaps = {resume, extent, write_heaps};
