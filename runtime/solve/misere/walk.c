/* Symmetries are not used: they are tested on normal values, which say too little about misère
 * play. Above a step's options lie the parts that are still to be numbered. */
#include "runtime/solve/misere/walk.h"

#include "runtime/base/sort.h"

Walk walk_new(Solver *solver, WalkRule rule) {
    Search search = {.solver = solver,
                     .memo = memo_new(solver->pool),
                     .options.pool = solver->pool};
    return (Walk){search, rule};
}

/* Puts numbers in place of the last step's parts, and lists those that have none yet. The smallest
 * is taken first, which keeps the path short. */
static void fill_in_parts(Search *search) {
    Positions *parts = &search->options.parts;
    size_t start = search->path.items[search->path.count - 1].start;
    size_t end = parts->count;
    VEC_RESERVE(search->options.pool, parts, end - start);
    memo_prefetch(search->memo, parts->items + start, end - start);
    for (size_t i = start; i < end; i++) {
        HEED_LIMITS(search->solver->context, i);
        Position part = parts->items[i] & ~LAST_PART;
        if (part_is_value(part)) {
            continue;
        }
        uint32_t cell = memo_get(search->memo, part);
        if (cell >= CELL_FIRST_VALUE) {
            parts->items[i] = (parts->items[i] & LAST_PART) | (cell - CELL_FIRST_VALUE);
        } else {
            parts->items[parts->count++] = part;
        }
    }
    sort_items(search->solver->context, parts->items + end, parts->count - end, sizeof(Position),
               path_compare_descending);
}

static void visit(Walk *walk, Position position) {
    Search *search = &walk->search;
    uint32_t cell = memo_get(search->memo, position);
    uint32_t number = 0;
    if (cell == CELL_ON_PATH) {
        path_fail_cycle(search, position);
    }
    if (cell != CELL_UNKNOWN) {
        return;
    }
    if (walk->rule.at_once != NULL && walk->rule.at_once(walk->rule.data, position, &number)) {
        memo_set(search->memo, position, number + CELL_FIRST_VALUE);
        return;
    }
    PathStep step = {.position = position, .start = search->options.parts.count};
    path_list_options(search, &step);
    path_push(search, &step);
    fill_in_parts(search);
}

typedef struct {
    Walk *walk;
    Position root;
} Descent;

static void descend(void *data) {
    const Descent *descent = data;
    Walk *walk = descent->walk;
    Search *search = &walk->search;
    Positions *parts = &search->options.parts;
    visit(walk, descent->root);
    while (search->path.count > 0) {
        PathStep step = search->path.items[search->path.count - 1];
        if (parts->count > step.start + step.part_count) {
            visit(walk, parts->items[--parts->count]);
            continue;
        }
        fill_in_parts(search);
        uint32_t number =
            walk->rule.from_options(walk->rule.data, parts->items + step.start, step.part_count);
        path_leave(search, number + CELL_FIRST_VALUE);
    }
}

uint32_t walk_number(Walk *walk, Position position) {
    if (memo_get(walk->search.memo, position) == CELL_UNKNOWN) {
        path_run(&walk->search, descend, &(Descent){walk, position});
    }
    return memo_get(walk->search.memo, position) - CELL_FIRST_VALUE;
}
