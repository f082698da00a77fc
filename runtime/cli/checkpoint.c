#include "runtime/cli/checkpoint.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "runtime/cli/replace.h"
#include "runtime/report/checkpoint.h"
#include "runtime/report/kind.h"

/* Saves come every half second at first and every minute in the end, but never take more than a
 * twentieth of the time. */
static const double shortest_wait = 0.5, longest_wait = 60, wait_per_saving_second = 20;

typedef struct {
    App *app;
    const char *path;
    const Kind *kind;
    Digest rules;
    int64_t saved_count; /* -1 while there is no file */
    double next_save;
    int problem; /* the errno of the last save */
} Checkpoint;

static const Kind *sequence_kind(const Rows *rows) {
    const Kind *kind = rows->query != NULL ? rows->query->sequence_of : rows->kind;
    const Table *table = rows->app->table;
    if (kind == NULL || !kind_is_sequence(kind) || !is_normal_play(table)) {
        fail(&rows->app->context,
             "it needs normal play, and no query or one like 'heap(n) for n in 0..1e9'",
             "--checkpoint stores the values of a game of one heap, and this is not one");
    }
    return kind;
}

_Noreturn static void fail_to_read(const Checkpoint *checkpoint, const char *reason) {
    fail(&checkpoint->app->context, NULL, "cannot read the checkpoint %s: %s", checkpoint->path,
         reason);
}

/* Returns false if there is no such file. */
static bool load(Checkpoint *checkpoint, SequenceKeeper *keeper) {
    struct stat status;
    if (stat(checkpoint->path, &status) != 0) {
        if (errno != ENOENT) {
            fail_to_read(checkpoint, strerror(errno));
        }
        return false;
    }
    if (!S_ISREG(status.st_mode)) {
        fail_to_read(checkpoint, "it is not an ordinary file");
    }
    keeper->saved_pool = pool_new(checkpoint->app->pool);
    void *bytes = pool_alloc(keeper->saved_pool, (size_t)status.st_size, 1);
    FILE *file = fopen(checkpoint->path, "rb");
    if (file == NULL && errno == ENOMEM) {
        fail_limit(&checkpoint->app->context, NULL, "the system has no more memory to give");
    }
    if (file == NULL) {
        fail_to_read(checkpoint, strerror(errno));
    }
    size_t size = fread(bytes, 1, (size_t)status.st_size, file);
    fclose(file);
    keeper->saved = checkpoint_read(&checkpoint->app->context, checkpoint->path, bytes, size,
                                    checkpoint->rules);
    checkpoint->saved_count = keeper->saved.count;
    return true;
}

static void save(Checkpoint *checkpoint, const HeapValues *values) {
    if (values->count <= checkpoint->saved_count) {
        return;
    }
    CheckpointHeader header = checkpoint_header(checkpoint->rules, values);
    Piece pieces[] = {{&header, sizeof header},
                      {values->items, (size_t)values->count * (size_t)values->width}};
    checkpoint->problem = replace_file(checkpoint->path, pieces, COUNT_OF(pieces));
    checkpoint->saved_count = checkpoint->problem == 0 ? values->count : checkpoint->saved_count;
}

static void show_problem(const Checkpoint *checkpoint, bool is_warning) {
    App *app = checkpoint->app;
    Diagnostic diagnostic = {.is_warning = is_warning};
    diagnostic.message = pool_printf(app->pool, "cannot save the checkpoint %s: %s",
                                     checkpoint->path, strerror(checkpoint->problem));
    diagnostic.hint = pool_printf(
        app->pool, "it still holds the first %lld values%s", (long long)checkpoint->saved_count,
        is_warning ? "; the work goes on, and saving will be tried again" : "");
    app_show(app, &diagnostic);
}

static void save_if_due(void *data, const HeapValues *values) {
    Checkpoint *checkpoint = data;
    double start = clock_seconds();
    if (start < checkpoint->next_save) {
        return;
    }
    bool was_failing = checkpoint->problem != 0;
    save(checkpoint, values);
    if (checkpoint->problem != 0 && !was_failing) {
        show_problem(checkpoint, true);
    }
    double now = clock_seconds();
    double wait = (now - checkpoint->app->budget.started) / 8;
    wait = wait < shortest_wait ? shortest_wait : wait > longest_wait ? longest_wait : wait;
    checkpoint->next_save = now + wait + (now - start) * wait_per_saving_second;
}

static void save_at_the_end(void *data) {
    Checkpoint *checkpoint = data;
    App *app = checkpoint->app;
    save(checkpoint, solver_kept_sequence(session_solver(app->session), checkpoint->kind));
    if (checkpoint->problem != 0) {
        show_problem(checkpoint, false);
        app_set_status(app, STATUS_BAD_INPUT);
    }
}

void checkpoint_run(Rows *rows, Task task, void *data) {
    App *app = rows->app;
    if (app->options.checkpoint == NULL) {
        task(data);
        return;
    }
    Checkpoint *checkpoint = POOL_NEW(app->pool, Checkpoint);
    *checkpoint = (Checkpoint){app, app->options.checkpoint, sequence_kind(rows), .saved_count = -1,
                               .next_save = clock_seconds() + shortest_wait};
    checkpoint->rules = session_fingerprint(app->session, checkpoint->kind);
    SequenceKeeper keeper = {.grew = save_if_due, .data = checkpoint};
    if (!load(checkpoint, &keeper)) {
        save(checkpoint,
             &(HeapValues){.width = 1}); /* better to learn now that it cannot be done */
    }
    if (checkpoint->problem != 0) {
        fail(&app->context, "name a file in a folder that can be written to",
             "cannot create the checkpoint %s: %s", checkpoint->path,
             strerror(checkpoint->problem));
    }
    solver_keep_sequence(session_solver(app->session), checkpoint->kind, keeper);
    bool finished = context_try(&app->context, task, data);
    app_run_unlimited(app, save_at_the_end, checkpoint);
    if (!finished) {
        context_rethrow(&app->context);
    }
}
