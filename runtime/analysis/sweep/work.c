/* Runs the games of a sweep on several threads. Each game has a Budget of its own, with the whole
 * time limit and an equal share of the memory, so that one game cannot make another fail. */
#include <pthread.h>
#include <string.h>
#include <time.h>

#include "runtime/analysis/sweep/plan.h"
#include "runtime/base/integers.h"
#include "runtime/formats/sweep_file.h"

enum { STACK_BYTES = 8 << 20, NAP_NANOSECONDS = 2000000 };

/* A page has one thread, so nothing could cancel it or watch it: the caller does the work itself.
 */
#ifdef __EMSCRIPTEN__
enum { HAS_THREADS = 0 };
#else
enum { HAS_THREADS = 1 };
#endif

typedef struct {
    Study *study; /* the caller's; workers only read its budget */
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
    /* The game in hand. Nobody listens to its study: a problem becomes its row's message. */
    SweepRow *row;
    Budget game_budget;
    Context game_context;
    Diagnostics diagnostics;
    Study game;
} Worker;

static void pass_on_stop(void *data, const Progress *progress) {
    Worker *worker = data;
    (void)progress;
    atomic_store(&worker->game_budget.interrupted, atomic_load(&worker->crew->is_stopped));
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
    const Crew *crew = worker->crew;
    Study *game = &worker->game;
    SweepRow *row = worker->row;
    game->pool = pool_new_root(game->context);
    game->arena = arena_new(game->pool);
    int threads = (int)larger(1, crew->plan->request->threads / (int64_t)crew->worker_count);
    PeriodSearch search = sweep_plan_open(game, crew->plan, row->number, threads);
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

static const char *failure_message(const Study *game) {
    for (size_t i = 0; game->context->error.kind == ERROR_REPORTED && i < game->pending->count;
         i++) {
        if (!game->pending->items[i].is_warning) {
            return game->pending->items[i].message;
        }
    }
    return game->context->error.message;
}

/* Returns false if the sweep was stopped meanwhile. */
static bool play(Worker *worker) {
    const Crew *crew = worker->crew;
    const Budget *whole = crew->study->context->budget;
    Study *game = &worker->game;
    worker->game_budget = (Budget){.memory_limit = whole->memory_limit / crew->worker_count,
                                   .time_limit = crew->plan->request->seconds,
                                   .started = clock_seconds(),
                                   .is_patient = whole->is_patient,
                                   .show_progress = pass_on_stop,
                                   .progress_data = worker,
                                   .word = whole->word,
                                   .word_data = whole->word_data};
    context_init(&worker->game_context, &worker->game_budget);
    worker->diagnostics = (Diagnostics){0};
    *game = (Study){&worker->game_context, .pending = &worker->diagnostics};
    if (context_try(game->context, answer_row, worker)) {
        return true;
    }
    worker->row->status = game->context->error.kind == ERROR_LIMIT ? SWEEP_LIMIT : SWEEP_ERROR;
    worker->row->message = pool_printf(worker->pool, "%s", failure_message(game));
    return game->context->error.kind != ERROR_INTERRUPTED;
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
            sweep_file_append(worker->pool, crew->descriptor, crew->plan->request->path,
                              crew->plan->identity, crew->plan->total, worker->row);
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
        if (!HAS_THREADS) {
            work(&workers[count]);
        } else if (pthread_create(&workers[count].thread, &attributes, work, &workers[count]) !=
                   0) {
            atomic_fetch_sub(&crew->running, 1);
            break;
        }
    }
    pthread_attr_destroy(&attributes);
    return count;
}

/* The caller's thread shows progress and hears of cancelling, and at the end takes over the
 * messages. */
static void supervise(void *data) {
    Crew *crew = data;
    Study *study = crew->study;
    while (atomic_load(&crew->running) > 0) {
        study->context->progress =
            (Progress){"games", (int64_t)atomic_load(&crew->done), (int64_t)crew->rows->count};
        context_poll(study->context);
        nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
    }
    study->context->progress = (Progress){0};
    for (size_t i = 0; i < crew->rows->count; i++) {
        SweepRow *row = &crew->rows->items[i];
        row->message = row->message ? pool_printf(study->pool, "%s", row->message) : NULL;
    }
}

void sweep_work(Study *study, const SweepPlan *plan, SweepRows *rows, int descriptor) {
    Crew crew = {.study = study, .plan = plan, .rows = rows, .descriptor = descriptor};
    crew.worker_count = (size_t)larger(1, smaller(plan->request->threads, (int64_t)rows->count));
    Worker *workers = POOL_ARRAY(study->pool, Worker, crew.worker_count);
    size_t count = start_workers(&crew, workers);
    if (count == 0) {
        fail_limit(study->context, NULL, "the system would not start a thread");
    }
    bool finished = context_try(study->context, supervise, &crew);
    atomic_store(&crew.is_stopped, true);
    for (size_t i = 0; i < count; i++) {
        if (HAS_THREADS) {
            pthread_join(workers[i].thread, NULL);
        }
        pool_free(workers[i].pool);
        if (workers[i].has_failed) {
            study->context->error = workers[i].context.error;
            finished = false;
        }
    }
    if (!finished) {
        context_rethrow(study->context);
    }
}
