#include "runtime/solve/statements/samples.h"

#include "runtime/base/integers.h"
#include "runtime/position/kind.h"
#include "runtime/solve/statements/sample_figures.h"

enum {
    MOST_ENUMERATED = 600,
    MOST_CANDIDATES = 20000,
    LARGEST_SIZE = 300,
    LONGEST_LIST = 12,
    STRANGERS = 9,
    SHRINK_LEVELS = 12,
    SHRINKS_PER_LEVEL = 12,
    PLAYOUTS = 24,
    STEP_WORK = 100000,
    SOLVE_WORK = 200000,
    TOTAL_WORK = 3000000,
};

typedef struct {
    Solver *solver;
    Pool *pool;
    Arena arena;
    const Kind *kind;
    Position model;
    Positions found;
    uint64_t random;
    int candidates;
    Alphabet alphabet;
    const Figure *model_graph; /* NULL if the model has none */
    uint64_t window;           /* which part of its figures a position shrinks to */
    /* The position being put together. */
    Value fields[MAX_FIELDS];
} Sampler;

static int64_t random_below(Sampler *sampler, int64_t limit) {
    return sample_below(&sampler->random, limit);
}

typedef struct {
    Sampler *sampler;
    const Kind *kind;
    const Value *fields;
    Position position;
} Building;

static void build(void *data) {
    Building *building = data;
    machine_build(building->sampler->solver->machine, building->kind, building->fields,
                  &building->position);
}

/* NO_POSITION if the fields are illegal, or if the guard cannot cope with them. */
static Position try_to_build(Sampler *sampler, const Kind *kind, const Value *fields) {
    Building building = {sampler, kind, fields, NO_POSITION};
    attempt_ahead(sampler->solver->context, STEP_WORK, build, &building);
    return building.position;
}

static void keep(Sampler *sampler, Position position) {
    for (size_t i = 0; i < sampler->found.count; i++) {
        if (sampler->found.items[i] == position) {
            return;
        }
    }
    if (position_kind_index(position) == sampler->kind->index) {
        VEC_PUSH(sampler->pool, &sampler->found, position);
    }
}

/* Enumeration. A number's size is itself, and a list's is its length plus its items. A
 * character's is its place in the alphabet. A board or a graph is drawn at random for its size. */

static bool has_enough(const Sampler *sampler) {
    return sampler->found.count >= MOST_ENUMERATED || sampler->candidates >= MOST_CANDIDATES;
}

static void fill_fields(Sampler *sampler, size_t index, int64_t size);

static int64_t number_of_size(const Field *field, int64_t size) {
    return !field->is_signed ? size : size % 2 ? (size + 1) / 2 : -size / 2;
}

static void fill_list(Sampler *sampler, size_t index, int64_t size, int64_t *items, int length) {
    sampler->fields[index] = value_integer_list(&sampler->arena, items, length);
    fill_fields(sampler, index + 1, size);
    const Field *field = &sampler->kind->fields[index];
    bool is_text = field->type == FIELD_TEXT;
    int64_t end = is_text ? smaller(size, sampler->alphabet.count) : size;
    for (int64_t item = 0; item < end && length < LONGEST_LIST && !has_enough(sampler); item++) {
        items[length] = is_text ? sampler->alphabet.codes[item] : number_of_size(field, item);
        fill_list(sampler, index, size - item - 1, items, length + 1);
    }
}

static Value field_of_size(Sampler *sampler, size_t index, int64_t size) {
    const Field *field = &sampler->kind->fields[index];
    if (field->type == FIELD_GRAPH) {
        return sample_graph(&sampler->arena, &sampler->random, size, sampler->model_graph);
    }
    if (field->type != FIELD_BOARD) {
        return field->type == FIELD_BOOL ? value_truth(size != 0)
                                         : value_integer(number_of_size(field, size));
    }
    const Figure *other = NULL;
    for (size_t i = 0; i < index && other == NULL; i++) {
        other = sampler->fields[i].type == VALUE_BOARD ? sampler->fields[i].figure : NULL;
    }
    return sample_board(&sampler->arena, &sampler->random, size, other);
}

/* Tries every way to share out exactly `size` among the fields from `index` on. */
static void fill_fields(Sampler *sampler, size_t index, int64_t size) {
    const Kind *kind = sampler->kind;
    if (index == kind->field_count) {
        sampler->candidates++;
        if (size == 0) {
            keep(sampler, try_to_build(sampler, kind, sampler->fields));
        }
        return;
    }
    const Field *field = &kind->fields[index];
    if (field->type == FIELD_LIST || field->type == FIELD_BAG || field->type == FIELD_TEXT) {
        int64_t items[LONGEST_LIST] = {0};
        fill_list(sampler, index, size, items, 0);
        return;
    }
    bool is_unbounded = field->type == FIELD_NUMBER || field_holds_figure(field);
    int64_t largest = is_unbounded ? size : smaller(size, field->type == FIELD_BOOL);
    int64_t least = index + 1 == kind->field_count ? largest : 0;
    for (int64_t own = least; own <= largest && !has_enough(sampler); own++) {
        sampler->fields[index] = field_of_size(sampler, index, own);
        fill_fields(sampler, index + 1, size - own);
    }
}

static void enumerate(Sampler *sampler) {
    sampler->found.count = 0;
    sampler->candidates = 0;
    for (int64_t size = 0; size <= LARGEST_SIZE && !has_enough(sampler); size++) {
        fill_fields(sampler, 0, size);
    }
}

typedef struct {
    Sampler *sampler;
    OptionList options;
} MoveSearch;

static void seek_move(void *data) {
    MoveSearch *search = data;
    const Positions *found = &search->sampler->found;
    for (size_t i = 0; i < found->count && search->options.parts.count == 0; i++) {
        rules_expand(search->sampler->solver->machine, found->items[i], 0, &search->options);
    }
}

static bool has_a_move(Sampler *sampler) {
    MoveSearch search = {sampler, {sampler->pool, .sieve = FIRST_BATCH_ONLY}};
    attempt_ahead(sampler->solver->context, SOLVE_WORK, seek_move, &search);
    return search.options.parts.count > 0;
}

/* A law is seldom meant for characters that its file never mentions. But some must be meant, if
 * the file mentions fewer than two, or if those alone allow no move and so would test nothing. */
static void enumerate_with_likely_characters(Sampler *sampler) {
    Alphabet *alphabet = &sampler->alphabet;
    *alphabet = sampler->kind->alphabet;
    int64_t first = alphabet->count == 1 ? alphabet->codes[0] + 1 : 'a';
    if (alphabet->count == 1) {
        alphabet_add(alphabet, alphabet->codes[0] == '1' ? '0' : first);
    }
    if (alphabet->count >= 2) {
        enumerate(sampler);
        if (has_a_move(sampler)) {
            return;
        }
    }
    for (int64_t i = 0; i < STRANGERS; i++) {
        alphabet_add(alphabet, first + i);
    }
    enumerate(sampler);
}

/* Shrinking keeps the types and the letters of the model, which enumeration cannot guess. */

static Position shrink_position(Sampler *sampler, Position position, int level);

static Value shrink(Sampler *sampler, Value value, int level, bool keeps_numbers, int depth) {
    if (value.type == VALUE_INTEGER && !keeps_numbers &&
        magnitude(value.integer) > (uint64_t)level) {
        return value_integer(random_below(sampler, level + 1));
    }
    if (value.type == VALUE_LIST) {
        const List *list = value.list;
        int64_t length = smaller(list->length, depth > 2 ? 0 : level / 2 + 1 + depth);
        bool from_front = random_below(sampler, 2) == 0;
        int64_t first = from_front ? 0 : random_below(sampler, list->length - length + 1);
        Value *items = ARENA_ARRAY(&sampler->arena, Value, length);
        for (int64_t i = 0; i < length; i++) {
            items[i] = shrink(sampler, list_item(list, first + i), level, keeps_numbers, depth + 1);
        }
        return value_list_over(&sampler->arena, items, length);
    }
    if (value_is_figure(value)) {
        return sample_part(&sampler->arena, sampler->window, value, level);
    }
    if (!value_is_game(value)) {
        return value;
    }
    Position parts[2];
    int64_t count = 0;
    for (int64_t i = 0; level > 0 && i < smaller(game_size(value), COUNT_OF(parts)); i++) {
        parts[count] = shrink_position(sampler, game_part(value, i), level / 2);
        count += parts[count] != NO_POSITION;
    }
    return value_game(&sampler->arena, parts, count);
}

static Position shrink_fields(Sampler *sampler, Position position, int level, bool keeps_items) {
    const Kind *kind = store_kind(sampler->solver->store, position);
    Value fields[MAX_FIELDS];
    store_fields(sampler->solver->store, position, &sampler->arena, fields);
    if (kind_has_figure(kind)) {
        sampler->window = (uint64_t)random_below(sampler, INT32_MAX);
    }
    for (size_t i = 0; i < kind->field_count; i++) {
        bool keeps_numbers =
            kind->fields[i].type == FIELD_TEXT || (keeps_items && fields[i].type == VALUE_LIST);
        fields[i] = shrink(sampler, fields[i], level, keeps_numbers, 0);
    }
    return try_to_build(sampler, kind, fields);
}

/* Where the guard refuses small numbers, a list's items may be names, as of a graph's vertices. */
static Position shrink_position(Sampler *sampler, Position position, int level) {
    Position shrunk = shrink_fields(sampler, position, level, false);
    return shrunk != NO_POSITION ? shrunk : shrink_fields(sampler, position, level, true);
}

/* Keeps the positions of one random game, the last first. */
static void play_out(void *data) {
    Sampler *sampler = data;
    OptionList options = {sampler->pool, .sieve = FIRST_BATCH_ONLY};
    Positions played = {0};
    for (Position at = sampler->model; at != NO_POSITION;) {
        VEC_PUSH(sampler->pool, &played, at);
        options.parts.count = options.scores.count = 0;
        rules_expand(sampler->solver->machine, at, 0, &options);
        int64_t count = (int64_t)options.parts.count;
        at = count == 0 ? NO_POSITION
                        : options.parts.items[random_below(sampler, count)] & ~LAST_PART;
    }
    for (size_t i = 1; i <= played.count && i <= LONGEST_LIST; i++) {
        keep(sampler, played.items[played.count - i]);
    }
}

static void sample_model(Sampler *sampler) {
    for (int level = 1; level <= SHRINK_LEVELS; level++) {
        for (int i = 0; i < SHRINKS_PER_LEVEL; i++) {
            size_t mark = arena_mark(&sampler->arena);
            keep(sampler, shrink_position(sampler, sampler->model, level));
            arena_release(&sampler->arena, mark);
        }
    }
    for (int i = 0; i < PLAYOUTS; i++) {
        if (attempt_ahead(sampler->solver->context, STEP_WORK, play_out, sampler) != ATTEMPT_DONE) {
            return;
        }
    }
}

static const Figure *graph_in(Sampler *sampler, Position position) {
    Store *store = sampler->solver->store;
    const Figure *graph = NULL;
    if (position != NO_POSITION && kind_has_figure(store_kind(store, position))) {
        Value fields[MAX_FIELDS];
        store_fields(store, position, &sampler->arena, fields);
        for (size_t i = store_kind(store, position)->field_count; i-- > 0;) {
            graph = fields[i].type == VALUE_GRAPH ? fields[i].figure : graph;
        }
    }
    return graph;
}

Samples samples_of(Solver *solver, Pool *pool, const Kind *kind, Position model) {
    Sampler sampler = {solver, pool, arena_new(pool), kind, model, .random = 1};
    sampler.model_graph = graph_in(&sampler, model);
    enumerate_with_likely_characters(&sampler);
    size_t enumerated = sampler.found.count;
    if (model != NO_POSITION) {
        sample_model(&sampler);
    }
    return (Samples){sampler.found, enumerated};
}

typedef struct {
    Solver *solver;
    Measure question;
    Value game;
    int64_t answer;
} PlainQuestion;

static void solve_plainly(void *data) {
    PlainQuestion *asked = data;
    asked->answer =
        solver_answer(solver_plain_twin(asked->solver), asked->question, asked->game).integer;
}

bool samples_plain_answer(Solver *solver, Measure question, Value game, int64_t *answer) {
    PlainQuestion asked = {solver, question, game, 0};
    Attempt result = attempt_ahead(solver->context, SOLVE_WORK, solve_plainly, &asked);
    *answer = asked.answer;
    return result == ATTEMPT_DONE;
}

bool samples_plain_sg(Solver *solver, Value game, int64_t *value) {
    return samples_plain_answer(solver, MEASURE_SG, game, value);
}

/* The enumerated samples and the model's each get half of the work, so neither crowds out the
 * other. `follow_up` may be NULL. */
static int64_t run_tests(Solver *solver, const Kind *kind, Position model,
                         bool (*test)(Solver *solver, Position position),
                         void (*follow_up)(Solver *solver, Position position)) {
    Pool *pool = pool_new(solver->pool);
    Samples all = samples_of(solver, pool, kind, model);
    Positions samples = all.positions;
    int64_t tested = 0;
    int64_t deadline = 0;
    for (size_t i = 0; i < samples.count; i++) {
        int64_t now = context_work_done(solver->context);
        deadline = i == 0 || i == all.enumerated ? now + TOTAL_WORK / 2 : deadline;
        if (now < deadline && test(solver, samples.items[i])) {
            if (follow_up != NULL) {
                follow_up(solver, samples.items[i]);
            }
            tested++;
        }
    }
    pool_free(pool);
    return tested;
}

int64_t samples_count(Solver *solver, const Kind *kind, Position model,
                      bool (*test)(Solver *solver, Position position)) {
    return run_tests(solver, kind, model, test, NULL);
}

static bool is_solvable(Solver *solver, Position position) {
    int64_t value = 0;
    return samples_plain_answer(solver, samples_telling_question(solver->table),
                                value_position(position), &value);
}

int64_t samples_test(Solver *solver, const Kind *kind, Position model,
                     void (*test)(Solver *solver, Position position)) {
    return run_tests(solver, kind, model, is_solvable, test);
}
