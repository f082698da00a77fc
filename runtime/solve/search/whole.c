#include "runtime/solve/search/whole.h"

#include <string.h>

#include "runtime/base/sort.h"
#include "runtime/solve/search/growth.h"
#include "runtime/solve/search/path.h"

typedef struct {
    int64_t value;
    Position lone; /* its only part, or else NO_POSITION */
    uint32_t key;  /* without a lone part */
    enum { NEW, ON_PATH, SOLVED } status;
} State;

/* A lone position needs a State only while it is on the path, unless its value is very large. Its
 * cell in the memo is this bit with the number of its State, or else a code for its value. */
#define HAS_STATE UINT32_C(0x80000000)
enum { LARGEST_IN_CELL = 1 << 29 };

/* An option until its value is filled in: a lone position, the number of any other state, or the
 * negative of a cell that holds a value. */
typedef int64_t Reference;

enum { UNTRIED, HAS_MOVES, HAS_NO_MOVE };

typedef struct {
    uint32_t state;
    bool is_partial;    /* see option_list.h */
    size_t start, next; /* among the pending options */
} Visit;

struct WholeSearch {
    Solver *solver;
    WholeRule rule;
    Interner keys; /* the parts of a state that has several, or none, in increasing order */
    VEC(uint32_t) state_of_keys;
    Memo *lone;
    Memo *mobility; /* of the parts of sums */
    VEC(State) states;
    VEC(Visit) path;
    Integers options, scores; /* of the states on the path: a Reference, then its value */
    OptionList moves, trial;  /* of the part in hand, and of one that may have none */
    Positions parts, key;
    size_t moved; /* the part in hand, among `parts` */
    int64_t solved;
};

WholeSearch *whole_new(Solver *solver, WholeRule rule) {
    WholeSearch *search = POOL_NEW(solver->pool, WholeSearch);
    *search = (WholeSearch){solver, rule, interner_new(solver->pool), .moves.pool = solver->pool,
                            .trial = {solver->pool, .sieve = FIRST_BATCH_ONLY}};
    search->lone = memo_new(solver->pool);
    search->mobility = memo_new(solver->pool);
    VEC_RESERVE(solver->pool, &search->key, 1);
    VEC_RESERVE(solver->pool, &search->options, 1);
    return search;
}

static bool has_moves(WholeSearch *search, Position part) {
    if (memo_get(search->mobility, part) == UNTRIED) {
        search->trial.parts.count = search->trial.scores.count = 0;
        rules_expand(search->solver->machine, part, 0, &search->trial);
        memo_set(search->mobility, part, search->trial.parts.count > 0 ? HAS_MOVES : HAS_NO_MOVE);
    }
    return memo_get(search->mobility, part) == HAS_MOVES;
}

/* A part with no move changes nothing under any convention, and would only multiply the states. */
static void drop_dead_parts(WholeSearch *search) {
    Positions *key = &search->key;
    size_t kept = 0;
    for (size_t i = 0; i < key->count; i++) {
        if (has_moves(search, key->items[i])) {
            key->items[kept++] = key->items[i];
        }
    }
    key->count = kept;
}

static uint32_t add_state(WholeSearch *search, State state) {
    if (search->states.count == INT32_MAX) {
        fail_limit(search->solver->context, "ask about a smaller position",
                   "more than %d positions can be reached", INT32_MAX);
    }
    VEC_PUSH(search->solver->pool, &search->states, state);
    return (uint32_t)search->states.count - 1;
}

static bool fits_cell(int64_t value) {
    return -LARGEST_IN_CELL < value && value < LARGEST_IN_CELL;
}

static uint32_t cell_of_value(int64_t value) {
    return (uint32_t)(value < 0 ? -2 * value : 2 * value + 1);
}

static int64_t value_in_cell(uint32_t cell) {
    int64_t sign = (int64_t)(cell & 1) - 1;
    return ((int64_t)(cell >> 1) ^ sign) - sign;
}

static bool holds_value(uint32_t cell) {
    return cell != 0 && !(cell & HAS_STATE);
}

/* Empties the key. */
static Reference refer_to_key(WholeSearch *search) {
    Pool *pool = search->solver->pool;
    Position *parts = search->key.items;
    context_spend(search->solver->context, 1 + 2 * (int64_t)search->key.count);
    if (search->key.count > 1) {
        drop_dead_parts(search);
    }
    size_t count = search->key.count;
    search->key.count = 0;
    if (count == 1) {
        return (Reference)parts[0];
    }
    sort_items(search->solver->context, parts, count, sizeof *parts, position_compare);
    VEC_RESERVE(pool, &search->states, 1);
    VEC_RESERVE(pool, &search->state_of_keys, 1);
    uint32_t key = interner_add(&search->keys, (const uint8_t *)parts, count * sizeof *parts);
    if (key == search->state_of_keys.count) {
        VEC_PUSH(pool, &search->state_of_keys, add_state(search, (State){.key = key}));
    }
    return search->state_of_keys.items[key];
}

static void read_parts(WholeSearch *search, uint32_t number) {
    State state = search->states.items[number];
    search->parts.count = 0;
    if (state.lone != NO_POSITION) {
        VEC_PUSH(search->solver->pool, &search->parts, state.lone);
        return;
    }
    const uint8_t *key = interner_key(&search->keys, state.key);
    size_t size = (size_t)(interner_key(&search->keys, state.key + 1) - key);
    VEC_RESERVE(search->solver->pool, &search->parts, size / sizeof(Position));
    memcpy(search->parts.items, key, size);
    search->parts.count = size / sizeof(Position);
}

/* The usual case, of a lone position whose options are lone too. Returns how many it has added. */
static size_t add_lone_options(WholeSearch *search) {
    const OptionList *moves = &search->moves;
    const Position *parts = moves->parts.items;
    size_t count = 0;
    while (count < moves->parts.count && count < HEED_INTERVAL &&
           parts[count] >= (LAST_PART | key_of_kind(0, 0))) {
        count++;
    }
    context_spend(search->solver->context, 3 * (int64_t)count);
    VEC_RESERVE(search->solver->pool, &search->options, count);
    Reference *next = search->options.items + search->options.count;
    for (size_t first = 0; first < count; first += MEMO_BATCH) {
        size_t size = count - first < MEMO_BATCH ? count - first : MEMO_BATCH;
        uint32_t cells[MEMO_BATCH];
        memo_get_all(search->lone, parts + first, size, cells);
        for (size_t i = 0; i < size; i++) {
            *next++ = holds_value(cells[i]) ? -(Reference)cells[i]
                                            : (Reference)(parts[first + i] & ~LAST_PART);
        }
    }
    search->options.count += count;
    if (moves->scores.count > 0) {
        VEC_RESERVE(search->solver->pool, &search->scores, count);
        memcpy(search->scores.items + search->scores.count, moves->scores.items,
               count * sizeof(int64_t));
        search->scores.count += count;
    }
    return count;
}

/* The state after a move in the part in hand. A sieve may have put a cell in place of the parts. */
static Reference refer_to_option(WholeSearch *search, const Position *parts, size_t count) {
    Pool *pool = search->solver->pool;
    Position first = parts[0] & ~LAST_PART;
    if (first != NO_POSITION && part_is_value(first)) {
        return -(Reference)first;
    }
    for (size_t i = 0; i < count && first != NO_POSITION; i++) {
        VEC_PUSH(pool, &search->key, parts[i] & ~LAST_PART);
    }
    for (size_t i = 0; i < search->parts.count; i++) {
        if (i != search->moved) {
            VEC_PUSH(pool, &search->key, search->parts.items[i]);
        }
    }
    return refer_to_key(search);
}

static OptionFate reduce_option(void *data, Position *parts, size_t *count) {
    WholeSearch *search = data;
    Reference option = refer_to_option(search, parts, *count);
    if (option < 0) {
        return OPTION_SETTLED;
    }
    uint32_t cell = part_is_value((Position)option) ? HAS_STATE | (uint32_t)option
                                                    : memo_get(search->lone, (Position)option);
    if (cell & HAS_STATE) {
        State state = search->states.items[cell ^ HAS_STATE];
        if (state.status != SOLVED || !fits_cell(state.value)) {
            return state.status == SOLVED ? OPTION_SETTLED : OPTION_OPEN;
        }
        cell = cell_of_value(state.value);
    }
    if (cell != 0) {
        parts[0] = cell;
        *count = 1;
    }
    return cell != 0 ? OPTION_SETTLED : OPTION_OPEN;
}

static void add_options_of_part(WholeSearch *search, size_t index) {
    Pool *pool = search->solver->pool;
    OptionList *moves = &search->moves;
    moves->parts.count = moves->scores.count = 0;
    moves->sieve = (Sieve){reduce_option, search};
    search->moved = index;
    context_spend(search->solver->context, 10);
    rules_expand(search->solver->machine, search->parts.items[index], 0, moves);
    size_t added = search->parts.count == 1 ? add_lone_options(search) : 0;
    for (size_t i = added, first = added, option = added; i < moves->parts.count; i++) {
        if (!(moves->parts.items[i] & LAST_PART)) {
            continue;
        }
        VEC_PUSH(pool, &search->options,
                 refer_to_option(search, moves->parts.items + first, i + 1 - first));
        if (moves->scores.count > 0) {
            VEC_PUSH(pool, &search->scores, moves->scores.items[option++]);
        }
        first = i + 1;
    }
}

/* Of the last state on the path, in place of any that it had. */
static void list_options(WholeSearch *search) {
    Visit *step = &search->path.items[search->path.count - 1];
    search->options.count = step->next = step->start;
    search->scores.count = search->scores.count > 0 ? step->start : 0;
    search->moves.is_later = step->is_partial;
    step->is_partial = false;
    read_parts(search, step->state);
    for (size_t i = 0; i < search->parts.count; i++) {
        if (i == 0 || search->parts.items[i] != search->parts.items[i - 1]) {
            add_options_of_part(search, i);
            step->is_partial |= search->moves.is_partial;
        }
    }
}

static Value game_on_path(void *data, size_t moves) {
    WholeSearch *search = data;
    read_parts(search, search->path.items[moves].state);
    return value_game(&search->solver->machine->scratch, search->parts.items,
                      (int64_t)search->parts.count);
}

static void enter(WholeSearch *search, uint32_t state) {
    if (search->path.count == search->path.capacity) {
        growth_review(search->solver, search->path.count, search->options.count, game_on_path,
                      search);
    }
    VEC_PUSH(search->solver->pool, &search->path, (Visit){state, .start = search->options.count});
    search->states.items[state].status = ON_PATH;
    list_options(search);
}

static void leave(WholeSearch *search, Visit step) {
    const int64_t *scores = search->scores.count > 0 ? search->scores.items + step.start : NULL;
    int64_t value = search->rule(search->solver, search->options.items + step.start, scores,
                                 search->options.count - step.start);
    State *state = &search->states.items[step.state];
    if (state->lone != NO_POSITION && fits_cell(value)) {
        memo_set(search->lone, state->lone, cell_of_value(value));
        search->states.count -= step.state + 1 == search->states.count;
    }
    state->value = value;
    state->status = SOLVED;
    search->options.count = step.start;
    search->scores.count = scores != NULL ? step.start : 0;
    search->path.count--;
    search->solver->context->progress = (Progress){"positions", ++search->solved, 0};
}

_Noreturn static void fail_cycle(WholeSearch *search, uint32_t state) {
    size_t first = search->path.count - 1;
    while (search->path.items[first].state != state) {
        first--;
    }
    Arena arena = arena_new(search->solver->pool);
    Value *games = ARENA_ARRAY(&arena, Value, search->path.count - first);
    for (size_t i = first; i < search->path.count; i++) {
        read_parts(search, search->path.items[i].state);
        games[i - first] = value_game(&arena, search->parts.items, (int64_t)search->parts.count);
    }
    fail_cycle_of(search->solver, games, search->path.count - first);
}

/* Forgets the path of a search that a failure cut short. */
static void reset(WholeSearch *search) {
    while (search->path.count > 0) {
        search->states.items[search->path.items[--search->path.count].state].status = NEW;
    }
    search->options.count = search->scores.count = search->key.count = 0;
}

/* Puts the value in place of the reference; or else enters its state, and returns false. */
static bool resolve(WholeSearch *search, int64_t *option) {
    uint32_t number = (uint32_t)*option;
    if (!part_is_value((Position)*option)) {
        uint32_t cell = memo_get(search->lone, (Position)*option);
        if (holds_value(cell)) {
            *option = value_in_cell(cell);
            return true;
        }
        if (cell == 0) {
            cell = HAS_STATE | add_state(search, (State){.lone = (Position)*option});
            memo_set(search->lone, (Position)*option, cell);
        }
        number = cell ^ HAS_STATE;
    }
    State state = search->states.items[number];
    if (state.status == ON_PATH) {
        fail_cycle(search, number);
    }
    if (state.status == NEW) {
        enter(search, number);
        return false;
    }
    *option = state.value;
    return true;
}

static void advance(WholeSearch *search) {
    Visit *step = &search->path.items[search->path.count - 1];
    int64_t *options = search->options.items;
    for (size_t next = step->next, end = search->options.count; next < end; next++) {
        if (options[next] < 0) {
            options[next] = value_in_cell((uint32_t)-options[next]);
            continue;
        }
        step->next = next;
        if (!resolve(search, &options[next])) {
            return;
        }
    }
    if (step->is_partial) {
        list_options(search);
    } else {
        leave(search, *step);
    }
}

int64_t whole_value(WholeSearch *search, Value game) {
    reset(search);
    for (int64_t i = 0; i < game_size(game); i++) {
        VEC_PUSH(search->solver->pool, &search->key,
                 solver_twin(search->solver, game_part(game, i)));
    }
    Reference root = refer_to_key(search);
    while (!resolve(search, &root)) {
        while (search->path.count > 0) {
            advance(search);
        }
    }
    return root;
}
