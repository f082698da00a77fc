/* Built-ins on games: their moves, and the questions that the solver answers. */
#include "runtime/vm/builtins/groups.h"
#include "runtime/vm/query_run.h"

/* The rule's own lists die with each turn of its loop, so results wait in an arena of their own. */
typedef struct {
    Machine *machine;
    Arena arena;
    Values results;
    Value game;
    bool with_bindings;
    int64_t part;
    const Kind *kind;
    const Rule *rule;
    Value list;
} Listing;

static bool list_option(void *data, const Value *values, const Value *variables) {
    Listing *listing = data;
    Arena *arena = &listing->arena;
    Value result = expect_game(listing->machine, values[0], "the result of a move");
    result = game_replace_part(arena, listing->game, listing->part, result);
    if (listing->with_bindings) {
        Value bound = value_list_over(arena, variables + listing->kind->field_count,
                                      (int64_t)listing->rule->binding_count);
        result = value_list(arena, (Value[]){value_keep(arena, bound), result}, 2);
    }
    VEC_PUSH(arena->pool, &listing->results, result);
    return true;
}

static void list_all(void *data) {
    Listing *listing = data;
    Machine *machine = listing->machine;
    for (listing->part = 0; listing->part < game_size(listing->game); listing->part++) {
        Position position = game_part(listing->game, listing->part);
        listing->kind = store_kind(machine->store, position);
        Value *fields = ARENA_ARRAY(&machine->scratch, Value, listing->kind->field_count);
        store_fields(machine->store, position, &machine->scratch, fields);
        for (size_t i = 0; i < listing->kind->rule_count; i++) {
            listing->rule = &listing->kind->rules[i];
            machine_visit(machine, listing->rule->described, fields, NULL, list_option, listing);
        }
    }
    const Values *results = &listing->results;
    Value list = value_list_over(&listing->arena, results->items, (int64_t)results->count);
    listing->list = value_keep(&machine->scratch, list);
}

static Value list_moves(Machine *machine, Value game, bool with_bindings) {
    expect_game(machine, game, "the argument of options or moves");
    Listing listing = {machine, arena_new(pool_new(machine->pool)), .game = game,
                       .with_bindings = with_bindings};
    bool finished = context_try(machine->context, list_all, &listing);
    pool_free(listing.arena.pool);
    if (!finished) {
        context_rethrow(machine->context);
    }
    return listing.list;
}

BUILTIN(options) {
    return list_moves(machine, arguments[0], false);
}

BUILTIN(moves) {
    return list_moves(machine, arguments[0], true);
}

static Value ask(Machine *machine, Measure question, Value game) {
    if (game.type != VALUE_POSITION) {
        expect_game(machine, game, "what is solved");
    }
    return query_ask(machine, question, game);
}

BUILTIN(sg) {
    return ask(machine, MEASURE_SG, arguments[0]);
}

BUILTIN(losing) {
    return ask(machine, MEASURE_LOSING, arguments[0]);
}

BUILTIN(winning) {
    return ask(machine, MEASURE_WINNING, arguments[0]);
}

BUILTIN(remoteness) {
    return ask(machine, MEASURE_REMOTENESS, arguments[0]);
}

BUILTIN(margin) {
    return ask(machine, MEASURE_MARGIN, arguments[0]);
}

BUILTIN(genus) {
    return ask(machine, MEASURE_GENUS, arguments[0]);
}
