/* Making a game, its budget and its callbacks. */
#include "runtime/api/game.h"

#include <stdlib.h>

#include "runtime/system/host.h"

enum { MOST_THREADS = 1024 };

const char *grundy_version(void) {
    return GRUNDY_VERSION;
}

static void make_root(void *data) {
    grundy_game *game = data;
    game->root = pool_new_root(&game->context);
}

grundy_game *grundy_new(void) {
    grundy_game *game = calloc(1, sizeof *game);
    if (game == NULL) {
        return NULL;
    }
    context_init(&game->context, &game->budget);
    if (!context_try(&game->context, make_root, game)) {
        free(game);
        return NULL;
    }
    grundy_set_time(game, 0);
    grundy_set_memory(game, 0);
    grundy_set_threads(game, 0);
    return game;
}

void grundy_free(grundy_game *game) {
    if (game != NULL) {
        pool_free(game->root);
        free(game);
    }
}

const grundy_problem *grundy_error(const grundy_game *game) {
    return game->error;
}

void grundy_set_time(grundy_game *game, double seconds) {
    game->budget.time_limit = seconds > 0 ? seconds : 0;
    game->budget.started = clock_seconds();
}

/* The host is asked only once, since that takes longer than many a question. */
void grundy_set_memory(grundy_game *game, size_t bytes) {
    if (bytes == 0 && game->usual_memory == 0) {
        game->usual_memory = host_memory_share("");
    }
    game->budget.memory_limit = bytes == 0             ? game->usual_memory
                                : bytes < SIZE_MAX / 4 ? bytes
                                                       : SIZE_MAX / 4;
}

void grundy_set_threads(grundy_game *game, int threads) {
    if (threads <= 0 && game->usual_threads == 0) {
        game->usual_threads = host_core_count();
    }
    game->threads = threads <= 0             ? game->usual_threads
                    : threads < MOST_THREADS ? threads
                                             : MOST_THREADS;
}

void grundy_set_patient(grundy_game *game, bool is_patient) {
    game->budget.is_patient = is_patient;
}

void grundy_cancel(grundy_game *game, bool is_wanted) {
    if (is_wanted) {
        atomic_fetch_or(&game->budget.interrupted, CANCELLED_BY_CLIENT);
    } else {
        atomic_fetch_and(&game->budget.interrupted, ~CANCELLED_BY_CLIENT);
    }
}

/* Other threads of the same work share the budget, but report on contexts of their own. */
static void show_progress(void *data, const Progress *progress) {
    grundy_game *game = data;
    if (progress == &game->context.progress &&
        !game->on_progress(game->progress_data, progress->unit, progress->done, progress->total)) {
        atomic_fetch_or(&game->budget.interrupted, CANCELLED_FOR_THIS_CALL);
    }
}

void grundy_on_progress(grundy_game *game, grundy_progress_fn callback, void *data) {
    game->on_progress = callback;
    game->progress_data = data;
    game->budget.show_progress = callback != NULL ? show_progress : NULL;
    game->budget.progress_data = game;
}

bool grundy_search_move(const grundy_game *game, int level, int64_t *move, int64_t *count) {
    SearchTurn turn =
        level >= 0 && level < TURNS_SHOWN ? game->context.turns[level] : (SearchTurn){0};
    *move = turn.move;
    *count = turn.count;
    return turn.move > 0;
}

void grundy_on_problem(grundy_game *game, grundy_problem_fn callback, void *data) {
    game->on_problem = callback;
    game->problem_data = data;
}

void grundy_on_wording(grundy_game *game, grundy_wording_fn callback, void *data) {
    game->budget.word = callback;
    game->budget.word_data = data;
}
