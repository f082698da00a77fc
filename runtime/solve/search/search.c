/* Above a step's options lie the parts that are still to be solved. */
#include "runtime/solve/search/search.h"

#include <string.h>

#include "runtime/base/sort.h"
#include "runtime/solve/search/path.h"

enum { SHORT_SORT = 16, REVIEW_INTERVAL = 4096 };

/* Solving small positions first keeps the path short: Nim's would otherwise hold every heap, each
 * with all its options. */
static void put_smallest_last(Context *context, Position *parts, size_t count) {
    if (count > SHORT_SORT) {
        sort_items(context, parts, count, sizeof *parts, path_compare_descending);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        Position part = parts[i];
        size_t at = i;
        for (; at > 0 && parts[at - 1] < part; at--) {
            parts[at] = parts[at - 1];
        }
        parts[at] = part;
    }
}

/* The values of the options seen so far, while they are small enough for one word. */
typedef struct {
    uint64_t values;
    size_t unsolved;
} FirstPass;

/* Looks each part up once. A solved one is overwritten by its value, and any other is listed. */
static FirstPass look_up_parts(Search *search, size_t start) {
    Positions *parts = &search->options.parts;
    size_t end = parts->count;
    VEC_RESERVE(search->options.pool, parts, end - start);
    const Memo *memo = search->memo;
    Position *items = parts->items;
    FirstPass pass = {0};
    uint64_t total = 0;
    int64_t options = 0;
    for (size_t i = start; i < end; i++) {
        HEED_LIMITS(search->solver->context, i);
        Position last = items[i] & LAST_PART;
        Position part = items[i] ^ last;
        uint32_t value = memo_get(memo, part) - CELL_FIRST_VALUE;
        if (value < CELL_EXCLUDES - CELL_FIRST_VALUE) {
            items[i] = last | value;
            total ^= value;
        } else if (part != NO_POSITION) {
            items[end + pass.unsolved++] = part;
        }
        if (last) {
            pass.values |= (uint64_t)(total < 64) << total % 64;
            total = 0;
            options++;
        }
    }
    parts->count += pass.unsolved;
    search->option_total += options;
    search->part_total += (int64_t)(end - start);
    return pass;
}

/* Most positions find all their options solved, and never go on the path. */
static void enter(Search *search, Position position) {
    PathStep step = path_begin_step(search, position);
    uint32_t cell = step.image_count > 0 ? images_recall(search, &step, 0) : CELL_UNKNOWN;
    if (!cell_is_solved(cell)) {
        path_list_options(search, &step);
        FirstPass pass = look_up_parts(search, step.start + step.image_count);
        if (pass.unsolved > 0 || pass.values == UINT64_MAX) {
            Positions *parts = &search->options.parts;
            put_smallest_last(search->solver->context, parts->items + parts->count - pass.unsolved,
                              pass.unsolved);
            path_push(search, &step);
            return;
        }
        cell = (uint32_t)__builtin_ctzll(~pass.values) + CELL_FIRST_VALUE;
    }
    search->largest_cell = cell > search->largest_cell ? cell : search->largest_cell;
    path_finish(search, &step, cell);
}

static uint32_t mex_of_options(Search *search, size_t start, size_t count) {
    VEC_RESERVE(search->solver->pool, &search->seen, count + 1);
    uint8_t *seen = memset(search->seen.items, 0, count + 1);
    uint64_t total = 0;
    for (size_t i = start; i < start + count; i++) {
        Position part = search->options.parts.items[i];
        total ^= path_solved_value(search, part & ~LAST_PART);
        if (part & LAST_PART) {
            seen[total < count ? total : count] = total < count;
            total = 0;
        }
    }
    return (uint32_t)((uint8_t *)memchr(seen, 0, count + 1) - seen);
}

static void leave(Search *search, size_t start, size_t count) {
    uint32_t cell = mex_of_options(search, start, count) + CELL_FIRST_VALUE;
    search->largest_cell = cell > search->largest_cell ? cell : search->largest_cell;
    path_leave(search, cell);
}

typedef struct {
    Search *search;
    Position root;
    bool (*should_stop)(const Search *search, Position position);
} Descent;

static void descend(void *data) {
    const Descent *descent = data;
    Search *search = descent->search;
    Positions *parts = &search->options.parts;
    size_t depth = search->path.count;
    int64_t next_review = search->visited + REVIEW_INTERVAL;
    enter(search, descent->root);
    while (search->path.count > depth) {
        const PathStep *step = &search->path.items[search->path.count - 1];
        if (parts->count == step->start + step->image_count + step->part_count) {
            Position solved = step->position;
            leave(search, step->start + step->image_count, step->part_count);
            if (UNLIKELY(search->visited >= next_review) && descent->should_stop != NULL) {
                next_review = search->visited + REVIEW_INTERVAL;
                if (descent->should_stop(search, solved)) {
                    return;
                }
            }
            continue;
        }
        Position part = parts->items[--parts->count];
        uint32_t cell = memo_get(search->memo, part);
        if (cell == CELL_ON_PATH) {
            path_fail_cycle(search, part);
        }
        if ((cell == CELL_UNKNOWN || (cell & CELL_EXCLUDES)) && !path_ask_kernel(search, part)) {
            enter(search, part);
        }
    }
}

bool search_sg_until(Solver *solver, Position position,
                     bool (*should_stop)(const Search *search, Position position), int64_t *value) {
    Search *search = search_of(solver);
    uint32_t cell = memo_get(search->memo, position);
    if (cell == CELL_ON_PATH) {
        path_fail_cycle(search, position);
    }
    if (!cell_is_solved(cell)) {
        path_run(search, descend, &(Descent){search, position, should_stop});
        cell = memo_get(search->memo, position);
    }
    grounds_add(&solver->grounds, search->grounds);
    *value = (int64_t)cell - CELL_FIRST_VALUE;
    return cell_is_solved(cell);
}

int64_t search_sg(Solver *solver, Position position) {
    int64_t value = 0;
    search_sg_until(solver, position, NULL, &value);
    return value;
}

Position search_extent(Solver *solver, const Kind *kind) {
    const Search *search = search_of(solver);
    uint64_t number = position_packed(kind->index, 0) >> PAYLOAD_BITS;
    const MemoFamily *family = search->memo->families[number];
    Position extent = family != NULL ? family->seen | (PAYLOAD_MASK & ~family->outside) : 0;
    for (size_t i = 0; i < search->options.parts.count; i++) {
        Position part = search->options.parts.items[i] & ~LAST_PART;
        extent |= part >> PAYLOAD_BITS == number ? part : 0;
    }
    return extent;
}

void search_remember(Solver *solver, Position position, uint32_t value) {
    memo_set(search_of(solver)->memo, position, value + CELL_FIRST_VALUE);
}
