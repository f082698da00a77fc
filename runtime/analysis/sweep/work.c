/* Runs the games of a sweep on several threads. Each game has a Budget of its own, with the whole
 * time limit and an equal share of the memory, so that one game cannot make another fail. */
#include <pthread.h>
#include <string.h>
#include <time.h>

#include "runtime/analysis/period/sequence.h"
#include "runtime/analysis/sweep/sweep.h"
#include "runtime/base/integers.h"

enum { STACK_BYTES = 8 << 20, NAP_NANOSECONDS = 2000000 };

typedef struct {
    App *app; /* workers only read it */
    const SweepPlan *plan;
    SweepRows *rows;
    int descriptor;
    size_t worker_count;
    Budget unlimited; /* for keeping answers, which no limit may prevent */
    atomic_size_t next, done, running;
    atomic_bool is_stopped;
} Crew;

typedef struct {
    Crew *crew;
    pthread_t thread;
    Context context;
    Pool *pool; /* holds the messages of its rows */
    bool has_failed;
    App game;
    SweepRow *row;
} Worker;

static void pass_on_stop(void *data, const Progress *progress) {
    Worker *worker = data;
    (void)progress;
    atomic_store(&worker->game.budget.interrupted, atomic_load(&worker->crew->is_stopped));
}

/* Heaps' values are never negative. Other numbers may be, so they must be constant throughout. */
static bool is_all_zero(const PeriodSearch *search) {
    const PeriodAnswer *answer = &search->answer;
    const PeriodReport *report = &answer->report;
    return report->status != PERIOD_NONE && report->period == 1 && report->saltus == 0 &&
           report->largest == 0 && !answer->of_outcomes && !answer->has_infinite &&
           (search->values.count == 0 || report->preperiod == search->first);
}

static void answer_row(void *data) {
    Worker *worker = data;
    const App *app = worker->crew->app;
    App *game = &worker->game;
    SweepRow *row = worker->row;
    game->pool = pool_new_root(&game->context);
    game->arena = arena_new(game->pool);
    game->library = library_copy(&app->library, game->pool);
    game->out = game->err = (Output){.text = text_new(game->pool)};
    sweep_plan_open(game, worker->crew->plan, row->number);
    PeriodSearch search = period_search_new(game, app_query(game));
    period_search_run(&search);

    const PeriodReport *report = &search.answer.report;
    row->status = report->status == PERIOD_PROVED        ? SWEEP_PROVED
                  : report->status == PERIOD_CONJECTURED ? SWEEP_CONJECTURED
                                                         : SWEEP_NONE;
    row->figures[SWEEP_PREPERIOD] = report->preperiod;
    row->figures[SWEEP_PERIOD] = report->period;
    row->figures[SWEEP_SALTUS] = report->saltus;
    row->is_all_zero = is_all_zero(&search);
    Grounds grounds = solver_take_grounds(session_solver(game->session));
    row->symmetry = sweep_symmetry_of(grounds_join(grounds, search.rows.grounds).used_symmetry);
}

static const char *failure_message(const App *game) {
    for (size_t i = 0; game->context.error.kind == ERROR_REPORTED && i < game->diagnostics.count;
         i++) {
        if (!game->diagnostics.items[i].is_warning) {
            return game->diagnostics.items[i].message;
        }
    }
    return game->context.error.message;
}

/* Returns false if the sweep was stopped meanwhile. */
static bool play(Worker *worker) {
    const Crew *crew = worker->crew;
    App *game = &worker->game;
    *game = (App){.options = crew->app->options};
    game->options.quiet = true;
    game->options.threads = (int)larger(1, game->options.threads / (int64_t)crew->worker_count);
    game->budget.memory_limit = crew->app->budget.memory_limit / crew->worker_count;
    game->budget.time_limit = game->options.time;
    game->budget.is_patient = crew->app->budget.is_patient;
    game->budget.started = clock_seconds();
    game->budget.show_progress = pass_on_stop;
    game->budget.progress_data = worker;
    context_init(&game->context, &game->budget);
    if (context_try(&game->context, answer_row, worker)) {
        return true;
    }
    worker->row->status = game->context.error.kind == ERROR_LIMIT ? SWEEP_LIMIT : SWEEP_ERROR;
    worker->row->message = pool_printf(worker->pool, "%s", failure_message(game));
    return game->context.error.kind != ERROR_INTERRUPTED;
}

static void take_rows(void *data) {
    Worker *worker = data;
    Crew *crew = worker->crew;
    worker->pool = pool_new_root(&worker->context);
    while (!atomic_load(&crew->is_stopped)) {
        size_t index = atomic_fetch_add(&crew->next, 1);
        if (index >= crew->rows->count) {
            return;
        }
        worker->row = &crew->rows->items[index];
        if (play(worker) && crew->descriptor >= 0) {
            sweep_file_append(worker->pool, crew->descriptor, crew->app->options.out, crew->plan,
                              worker->row);
        }
        pool_free(worker->game.pool);
        worker->game.pool = NULL;
        atomic_fetch_add(&crew->done, 1);
    }
}

static void *work(void *data) {
    Worker *worker = data;
    context_init(&worker->context, &worker->crew->unlimited);
    if (!context_try(&worker->context, take_rows, worker)) {
        worker->has_failed = true;
        atomic_store(&worker->crew->is_stopped, true);
        pool_free(worker->game.pool);
    }
    atomic_fetch_sub(&worker->crew->running, 1);
    return NULL;
}

/* Returns how many the system allowed. */
static size_t start_workers(Crew *crew, Worker *workers) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    size_t count = 0;
    for (; count < crew->worker_count; count++) {
        workers[count].crew = crew;
        atomic_fetch_add(&crew->running, 1);
        if (pthread_create(&workers[count].thread, &attributes, work, &workers[count]) != 0) {
            atomic_fetch_sub(&crew->running, 1);
            break;
        }
    }
    pthread_attr_destroy(&attributes);
    return count;
}

/* The main thread shows progress and hears Ctrl-C, and at the end takes over the messages. */
static void supervise(void *data) {
    Crew *crew = data;
    App *app = crew->app;
    while (atomic_load(&crew->running) > 0) {
        app->context.progress =
            (Progress){"games", (int64_t)atomic_load(&crew->done), (int64_t)crew->rows->count};
        context_poll(&app->context);
        nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
    }
    app->context.progress = (Progress){0};
    for (size_t i = 0; i < crew->rows->count; i++) {
        SweepRow *row = &crew->rows->items[i];
        row->message = row->message ? pool_printf(app->pool, "%s", row->message) : NULL;
    }
}

void sweep_work(App *app, const SweepPlan *plan, SweepRows *rows, int descriptor) {
    Crew crew = {.app = app, .plan = plan, .rows = rows, .descriptor = descriptor};
    crew.worker_count = (size_t)larger(1, smaller(app->options.threads, (int64_t)rows->count));
    Worker *workers = POOL_ARRAY(app->pool, Worker, crew.worker_count);
    size_t count = start_workers(&crew, workers);
    if (count == 0) {
        fail_limit(&app->context, NULL, "the system would not start a thread");
    }
    bool finished = context_try(&app->context, supervise, &crew);
    atomic_store(&crew.is_stopped, true);
    for (size_t i = 0; i < count; i++) {
        pthread_join(workers[i].thread, NULL);
        pool_free(workers[i].pool);
        if (workers[i].has_failed) {
            app->context.error = workers[i].context.error;
            finished = false;
        }
    }
    if (!finished) {
        context_rethrow(&app->context);
    }
}
