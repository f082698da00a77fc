#include "runtime/analysis/period/checkpoint.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/base/integers.h"
#include "runtime/base/wording.h"
#include "runtime/formats/checkpoint.h"
#include "runtime/system/replace.h"

/* Saves come every half second at first and every minute in the end, but never take more than a
 * twentieth of the time. */
static const double shortest_wait = 0.5, longest_wait = 60, wait_per_saving_second = 20;

typedef struct {
    Study *study;
    const char *path;
    const Kind *kind;
    CheckpointGame game;
    int *file;              /* open and locked throughout; each save hands the lock on */
    CheckpointExtent saved; /* its count is -1 while there is no file */
    CheckpointExtent draft; /* of the save under way */
    int64_t unaided;        /* how many values, from heap 0, came before any use of a symmetry */
    SymmetryUse *symmetries;
    double next_save;
    int problem; /* the errno of the last save */
    bool must_save;
} Checkpoint;

static const Kind *sequence_kind(const Rows *rows) {
    const Kind *kind = rows->query != NULL ? rows->query->sequence_of : rows->kind;
    const Table *table = rows->study->table;
    if (kind == NULL || !kind_is_sequence(kind) || !is_normal_play(table)) {
        fail(rows->study->context,
             "it needs normal play, and no query or one like 'heap(n) for n in 0..1e9'",
             "%s stores the values of a game of one heap, and this is not one",
             WORDING(rows->study->context, "checkpoint", NULL));
    }
    return kind;
}

_Noreturn static void fail_to_read(const Checkpoint *checkpoint, const char *reason) {
    fail(checkpoint->study->context, NULL, "cannot read the checkpoint %s: %s", checkpoint->path,
         reason);
}

static bool has_symmetry(const Table *table) {
    for (size_t i = 0; i < table->kind_count; i++) {
        if (table->kinds[i].symmetry_count > 0) {
            return true;
        }
    }
    return false;
}

/* Over NFS, only a file that is open for writing can be locked. */
static int open_to_lock(const char *path) {
    int file = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    return file >= 0 ? file : open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

_Noreturn static void fail_in_use(const Checkpoint *checkpoint) {
    fail(checkpoint->study->context,
         "let that run finish, or end it (it may be suspended); or name another file",
         "the checkpoint %s is in use by another run of grundy", checkpoint->path);
}

static size_t read_whole(const Checkpoint *checkpoint, char *bytes, size_t size) {
    enum { CHUNK_SIZE = 1 << 24 };
    size_t done = 0;
    for (size_t length = 1; done < size && length > 0; done += length) {
        length = file_read(checkpoint->study->context, *checkpoint->file, checkpoint->path,
                           bytes + done, size - done < CHUNK_SIZE ? size - done : CHUNK_SIZE);
    }
    return done;
}

/* Returns false if there is no such file. */
static bool load(Checkpoint *checkpoint, SequenceKeeper *keeper) {
    int file = *checkpoint->file = open_to_lock(checkpoint->path);
    struct stat status;
    if (file < 0 && errno == ENOENT) {
        return false;
    }
    if (file < 0 || fstat(file, &status) != 0) {
        fail_to_read(checkpoint, strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        fail_to_read(checkpoint, "it is not an ordinary file");
    }
    if (!replace_claim(file, checkpoint->path)) {
        fail_in_use(checkpoint);
    }
    keeper->saved_pool = pool_new(checkpoint->study->pool);
    char *bytes = pool_alloc(keeper->saved_pool, (uint64_t)status.st_size, 1);
    size_t size = read_whole(checkpoint, bytes, (size_t)status.st_size);
    keeper->saved = checkpoint_read(checkpoint->study->context, checkpoint->path, bytes, size,
                                    checkpoint->game, &checkpoint->saved);
    return true;
}

/* Values that lean on a symmetry are passed over by a plain session, and else must be owned up to.
 */
static void heed_symmetry(Checkpoint *checkpoint, SequenceKeeper *keeper) {
    Study *study = checkpoint->study;
    CheckpointExtent saved = checkpoint->saved;
    checkpoint->unaided = saved.unaided;
    if (saved.unaided >= saved.count) {
        return;
    }
    if (!solver_is_plain(session_solver(study->session))) {
        checkpoint->symmetries->were_used = checkpoint->symmetries->were_trusted = true;
        return;
    }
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

/* Neither the values nor those that need no symmetry may become fewer. */
static bool is_gain(CheckpointExtent next, CheckpointExtent old) {
    return next.count >= old.count && next.unaided >= old.unaided &&
           (next.count > old.count || next.unaided > old.unaided);
}

static bool is_same_file(int file, int other) {
    struct stat first;
    struct stat second;
    return fstat(file, &first) == 0 && fstat(other, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

/* The lock is not enough: the file may have been moved or copied over, and some file systems have
 * no locks. Returns EALREADY if the file now holds as much as the draft. */
static int may_replace(void *data) {
    Checkpoint *checkpoint = data;
    int file = open_to_lock(checkpoint->path);
    if (file < 0) {
        return errno == ENOENT ? 0 : errno;
    }
    if (is_same_file(file, *checkpoint->file)) {
        close(file);
    } else if (replace_claim(file, checkpoint->path)) {
        replace_hand_over(checkpoint->file, file);
    } else {
        close(file);
        return EBUSY;
    }
    CheckpointOpening opening;
    CheckpointExtent found;
    ssize_t size = pread(*checkpoint->file, &opening, sizeof opening, 0);
    if (size < 0 || !checkpoint_peek(&opening, (size_t)size, checkpoint->game, &found)) {
        return size < 0 ? errno : EEXIST;
    }
    checkpoint->saved = found;
    return is_gain(checkpoint->draft, found) ? 0 : EALREADY;
}

static void note_values(Checkpoint *checkpoint, const HeapValues *values) {
    if (!checkpoint->symmetries->were_used) {
        checkpoint->unaided = larger(checkpoint->unaided, values->count);
    }
}

/* A symmetry that has been found false has spoilt the values in hand. */
static void save(Checkpoint *checkpoint, const HeapValues *values) {
    note_values(checkpoint, values);
    checkpoint->draft =
        (CheckpointExtent){values->count, smaller(values->count, checkpoint->unaided)};
    if (checkpoint->symmetries->were_refuted || !is_gain(checkpoint->draft, checkpoint->saved)) {
        return;
    }
    CheckpointOpening opening;
    size_t size = checkpoint_open(&opening, checkpoint->game, values, checkpoint->draft.unaided);
    Piece pieces[] = {{&opening, size},
                      {values->items, (size_t)values->count * (size_t)values->width}};
    int problem = replace_guarded(checkpoint->path, pieces, COUNT_OF(pieces),
                                  &(ReplaceGuard){may_replace, checkpoint, checkpoint->file});
    checkpoint->saved = problem == 0 ? checkpoint->draft : checkpoint->saved;
    checkpoint->problem = problem == EALREADY ? 0 : problem;
}

/* Better to learn now that it cannot be done. */
static void create(Checkpoint *checkpoint) {
    save(checkpoint, &(HeapValues){.width = 1});
    if (checkpoint->problem == EBUSY) {
        fail_in_use(checkpoint);
    }
    if (checkpoint->problem != 0) {
        fail(checkpoint->study->context, "name a file in a folder that can be written to",
             "cannot create the checkpoint %s: %s", checkpoint->path,
             strerror(checkpoint->problem));
    }
}

static void show_problem(const Checkpoint *checkpoint, bool is_last) {
    Study *study = checkpoint->study;
    Diagnostic diagnostic = {.is_warning = !is_last || !checkpoint->must_save};
    int problem = checkpoint->problem;
    const char *reason = problem == EBUSY    ? "another run of grundy is using it"
                         : problem == EEXIST ? "something else has been put in its place"
                                             : strerror(problem);
    const char *state = problem == EBUSY || problem == EEXIST
                            ? "it was left as it is"
                            : pool_printf(study->pool, "it still holds the first %lld values",
                                          (long long)checkpoint->saved.count);
    diagnostic.message =
        pool_printf(study->pool, "cannot save the checkpoint %s: %s", checkpoint->path, reason);
    diagnostic.hint =
        pool_printf(study->pool, "%s%s", state,
                    is_last ? "" : "; the work goes on, and saving will be tried again");
    study_tell(study, &diagnostic);
}

static void save_if_due(void *data, const HeapValues *values) {
    Checkpoint *checkpoint = data;
    note_values(checkpoint, values);
    double start = clock_seconds();
    if (start < checkpoint->next_save) {
        return;
    }
    bool was_failing = checkpoint->problem != 0;
    save(checkpoint, values);
    if (checkpoint->problem != 0 && !was_failing) {
        show_problem(checkpoint, false);
    }
    double now = clock_seconds();
    double wait = (now - checkpoint->study->context->budget->started) / 8;
    wait = wait < shortest_wait ? shortest_wait : wait > longest_wait ? longest_wait : wait;
    checkpoint->next_save = now + wait + (now - start) * wait_per_saving_second;
}

static void save_at_the_end(void *data) {
    Checkpoint *checkpoint = data;
    Study *study = checkpoint->study;
    save(checkpoint, solver_kept_sequence(session_solver(study->session), checkpoint->kind));
    if (checkpoint->problem != 0) {
        show_problem(checkpoint, true);
        study_set_status(study, checkpoint->must_save ? GRUNDY_BAD_INPUT : GRUNDY_OK);
    }
}

void checkpoint_run(Rows *rows, const char *path, bool must_save, Task task, void *data) {
    Study *study = rows->study;
    if (path == NULL) {
        task(data);
        return;
    }
    Checkpoint *checkpoint = POOL_NEW(study->pool, Checkpoint);
    *checkpoint = (Checkpoint){study,
                               path,
                               sequence_kind(rows),
                               .saved.count = -1,
                               .must_save = must_save,
                               .symmetries = session_symmetries(study->session),
                               .next_save = clock_seconds() + shortest_wait};
    checkpoint->game = (CheckpointGame){session_fingerprint(study->session, checkpoint->kind),
                                        has_symmetry(study->table)};
    checkpoint->file = file_holder(study->pool);
    SequenceKeeper keeper = {.grew = save_if_due, .data = checkpoint};
    if (load(checkpoint, &keeper)) {
        heed_symmetry(checkpoint, &keeper);
    } else {
        create(checkpoint);
    }
    solver_keep_sequence(session_solver(study->session), checkpoint->kind, keeper);
    bool finished = context_try(study->context, task, data);
    context_try_unlimited(study->context, save_at_the_end, checkpoint);
    replace_hand_over(checkpoint->file, -1); /* the pool lasts as long as the answer is kept */
    if (!finished) {
        context_rethrow(study->context);
    }
}
