#include "runtime/session/backend.h"

#include <poll.h>

#include "lang/backend/c/generate.h"
#include "runtime/base/ahead.h"
#include "runtime/position/kind.h"
#include "runtime/system/compiler.h"
#include "runtime/value/board/board.h"

enum { MOST_GUESSES = 16, PROBE_SECONDS = 5 };

/* What the items of a list may be. */
enum { ITEM_NUMBER, ITEM_LIST, ITEM_TRUTH, ITEM_GAME, ITEM_CHOICES };

typedef struct {
    Machine *machine;
    const Program *program;
    const Kind *kind;
    Pool *pool;
    int guess; /* a digit for the items of each list */
    bool is_last_guess;
    Backend backend;
} Trial;

static Value list_of(Arena *arena, Value item) {
    Value *items = ARENA_ARRAY(arena, Value, 1);
    items[0] = item;
    return value_list_over(arena, items, 1);
}

/* The code depends on the types within a position, and no position has been given. */
static Position guess_position(Trial *trial) {
    Arena arena = arena_new(trial->pool);
    const Value items[] = {[ITEM_NUMBER] = value_integer(0),
                           [ITEM_LIST] = list_of(&arena, value_integer(0)),
                           [ITEM_TRUTH] = value_truth(false),
                           [ITEM_GAME] = value_game(&arena, &(Position){0}, 0)};
    Value fields[MAX_FIELDS];
    int rest = trial->guess;
    int guesses = 1;
    for (size_t i = 0; i < trial->kind->field_count; i++) {
        FieldType type = trial->kind->fields[i].type;
        if (type == FIELD_LIST || type == FIELD_BAG) {
            fields[i] = list_of(&arena, items[rest % ITEM_CHOICES]);
            rest /= ITEM_CHOICES;
            guesses *= guesses < MOST_GUESSES ? ITEM_CHOICES : 1;
        } else if (type == FIELD_BOARD) {
            fields[i] = board_finish(board_draft(&arena, 0, 0));
        } else {
            fields[i] = items[type == FIELD_TEXT   ? ITEM_LIST
                              : type == FIELD_BOOL ? ITEM_TRUTH
                              : type == FIELD_GAME ? ITEM_GAME
                                                   : ITEM_NUMBER];
        }
    }
    trial->is_last_guess = trial->guess + 1 == guesses;
    return store_position(trial->machine->store, trial->kind, fields);
}

static void generate(void *data) {
    Trial *trial = data;
    Native native = {.pool = trial->pool, .kind = trial->kind};
    const char *source =
        generate_code(trial->pool, trial->machine, trial->program, &native, guess_position(trial));
    if (source != NULL) {
        Span span = generated_obstacle(&native, source);
        trial->backend =
            span.source == NULL
                ? (Backend){.is_native = true}
                : (Backend){false, "native code gives up whenever it meets this", span};
    }
}

/* If every guess meets an obstacle, lists are taken to hold numbers. */
Backend backend_for_rules(Machine *machine, const Program *program, const Kind *kind) {
    if (kind_has_figure(kind) && !machine->store->kinds[kind->index].is_one_board) {
        return (Backend){.reason =
                             "native code holds no graphs, and a board only as the one field"};
    }
    const Backend too_long = {.reason = "the rules are too long to be written in C"};
    Backend best = too_long;
    for (int guess = 0;; guess++) {
        Trial trial = {machine, program, kind, pool_new(machine->pool), guess, true, too_long};
        attempt_ahead(machine->context, GENERATING_WORK, generate, &trial);
        pool_free(trial.pool);
        if (guess == 0 || trial.backend.is_native) {
            best = trial.backend;
        }
        if (trial.is_last_guess || trial.backend.span.source == NULL) {
            return best;
        }
    }
}

Backend backend_for_system(Pool *pool) {
    static const char probe[] = "int probe(long *a) { return __builtin_mul_overflow(*a, *a, a); }";
    Pool *scratch = pool_new(pool);
    CompilerQueue *queue = POOL_NEW(scratch, CompilerQueue);
    Compilation *compilation = compilation_start(scratch, queue, probe);
    double deadline = clock_seconds() + PROBE_SECONDS;
    while (compilation_poll(compilation, false) == COMPILATION_RUNNING &&
           clock_seconds() < deadline) {
        context_heed(pool_context(pool));
        poll(NULL, 0, 1);
    }
    CompilationState state = compilation_poll(compilation, false);
    Backend backend = {state == COMPILATION_LOADED,
                       .reason = state == COMPILATION_LOADED   ? "the C compiler works"
                                 : state == COMPILATION_FAILED ? compilation_trouble(compilation)
                                                               : "the C compiler takes too long"};
    pool_free(scratch);
    return backend;
}
