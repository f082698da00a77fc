#include "runtime/solve/search/search.h"

#include "runtime/base/sort.h"
#include "runtime/solve/search/mex.h"

enum { SHORT_SORT = 16, REVIEW_INTERVAL = 4096 };
/* Some twenty milliseconds; and what makes a search that stops early unlikely to do better. */
enum { LONG_SEARCH_WORK = 2000000, LARGE_VALUE = 16, OPTIONS_PER_RARE_SPLIT = 200 };

static void turn_round(Position *parts, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        Position part = parts[i];
        parts[i] = parts[count - 1 - i];
        parts[count - 1 - i] = part;
    }
}

/* Rules mostly list their options in order, one way or the other. */
static bool turn_to_descend(Position *parts, size_t count) {
    if (parts[0] < parts[count - 1]) {
        turn_round(parts, count);
    }
    size_t sorted = 1;
    while (sorted < count && parts[sorted - 1] >= parts[sorted]) {
        sorted++;
    }
    return sorted == count;
}

/* Solving small positions first keeps the path short: Nim's would otherwise hold every heap, each
 * with all its options. */
static void put_smallest_last(Context *context, Position *parts, size_t count) {
    if (turn_to_descend(parts, count)) {
        return;
    }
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

static void sift(Search *search, Mex *mex, size_t end) {
    for (size_t turn = MEMO_BATCH - 1; mex->read < end; turn += MEMO_BATCH) {
        HEED_LIMITS(search->solver->context, turn);
        mex_sift(mex, search->memo, end);
    }
}

static void put_off(Search *search, const PathStep *step, Mex *mex) {
    Positions *parts = &search->options.parts;
    parts->count = step->start + step->image_count;
    VEC_RESERVE(search->options.pool, parts, mex_room(mex));
    mex->parts = parts->items + parts->count;
    Position *end = NULL;
    Position *first = mex_put_off(mex, &end);
    parts->count = (size_t)(end - parts->items);
    if (end > first) {
        put_smallest_last(search->solver->context, first, (size_t)(end - first));
        /* In a game that counts up, the largest is nearest the end. */
        if (end[-1] > step->position && (first[0] ^ step->position) >> PAYLOAD_BITS == 0 &&
            !(step->position & INTERNED_BIT)) {
            turn_round(first, (size_t)(end - first));
        }
    }
    path_push(search, step);
    SearchTurn *turn = path_turn(search);
    if (turn != NULL) {
        *turn = (SearchTurn){0, end - first};
    }
}

static uint32_t noted(Search *search, uint32_t cell) {
    search->largest_cell = cell > search->largest_cell ? cell : search->largest_cell;
    return cell;
}

/* Most positions find all their options solved, and never go on the path. */
static inline void examine(Search *search, PathStep step) {
    path_list_options(search, &step, (Sieve){path_reduce_option, search});
    VEC_RESERVE(search->solver->pool, &search->marks, mex_words(step.part_count));
    Mex mex = mex_begin(search->options.parts.items + step.start + step.image_count,
                        step.part_count, search->marks.items);
    sift(search, &mex, step.part_count);
    search->option_total += (int64_t)(step.part_count - mex.inner_parts);
    search->part_total += step.part_count;
    if (mex.kept > 0 || step.is_partial) {
        put_off(search, &step, &mex);
    } else {
        path_finish(search, &step, noted(search, mex_cell(&mex)));
    }
}

static void enter(Search *search, Position position) {
    PathStep step = path_begin_step(search, position);
    uint32_t cell = step.image_count > 0 ? images_recall(search, &step, 0) : CELL_UNKNOWN;
    if (cell_is_solved(cell)) {
        path_finish(search, &step, noted(search, cell));
    } else {
        examine(search, step);
    }
}

static __attribute__((noinline)) void examine_again(Search *search) {
    PathStep step = search->path.items[--search->path.count];
    memo_set(search->memo, step.position, CELL_UNKNOWN);
    examine(search, step);
}

/* What is still unsolved after sifting has a value too large for the memo. Asking for that may
 * start another search, which moves the parts. */
static void leave(Search *search, const PathStep *step, size_t kept) {
    Positions *parts = &search->options.parts;
    size_t start = step->start + step->image_count;
    Mex mex = mex_resume(parts->items + start, step->part_count, kept);
    sift(search, &mex, kept);
    uint64_t total = 0;
    for (size_t i = 0; i < mex.kept; i++) {
        Position part = parts->items[start + i];
        total ^= path_solved_value(search, part & ~LAST_PART);
        mex.seen = (uint8_t *)(parts->items + start + kept);
        if (part & LAST_PART) {
            mex_mark(&mex, total);
            total = 0;
        }
    }
    path_leave(search, noted(search, mex_cell(&mex)));
}

typedef struct {
    Search *search;
    Position root;
    bool (*should_stop)(const Search *search, Position position);
    size_t depth;
    int64_t work_before, next_review;
} Descent;

/* Whether the search is long, and settled enough to be reviewed no more: once other threads help,
 * what it has met depends on their timing. */
static bool deserves_team(const Descent *descent) {
    const Search *search = descent->search;
    const Solver *solver = search->solver;
    int64_t splits = search->part_total - search->option_total;
    return !solver->options.plain && descent->depth == 0 &&
           solver->context->work_limit == INT64_MAX &&
           context_work_done(solver->context) - descent->work_before > LONG_SEARCH_WORK &&
           (descent->should_stop == NULL ||
            search->largest_cell >= CELL_FIRST_VALUE + LARGE_VALUE ||
            splits * OPTIONS_PER_RARE_SPLIT < search->option_total);
}

/* Returns false if the search is to stop. */
static bool review(Descent *descent, Position solved) {
    Search *search = descent->search;
    descent->next_review = search->visited + REVIEW_INTERVAL;
    if (search->team != NULL) {
        return true;
    }
    if (descent->should_stop != NULL && descent->should_stop(search, solved)) {
        return false;
    }
    if (deserves_team(descent)) {
        search->team = team_gather(search);
    }
    return true;
}

static void visit(Search *search, Position part) {
    uint32_t cell = memo_get(search->memo, part);
    if (cell == CELL_ON_PATH) {
        path_fail_cycle(search, part);
    }
    if ((cell == CELL_UNKNOWN || (cell & CELL_EXCLUDES)) && !path_ask_kernel(search, part)) {
        enter(search, part);
        if (search->team != NULL) {
            team_tend(search->team);
        }
    }
}

static void descend(void *data) {
    Descent *descent = data;
    Search *search = descent->search;
    Positions *parts = &search->options.parts;
    descent->depth = search->path.count;
    descent->work_before = context_work_done(search->solver->context);
    descent->next_review = search->visited + REVIEW_INTERVAL;
    enter(search, descent->root);
    while (search->path.count > descent->depth) {
        Position part = parts->items[--parts->count];
        if (!part_is_value(part)) {
            SearchTurn *turn = path_turn(search);
            if (turn != NULL) {
                turn->move++;
            }
            visit(search, part);
            continue;
        }
        const PathStep *step = &search->path.items[search->path.count - 1];
        if (UNLIKELY(step->is_partial)) {
            examine_again(search);
            continue;
        }
        Position solved = step->position;
        leave(search, step, (size_t)part);
        if (UNLIKELY(search->visited >= descent->next_review) && !review(descent, solved)) {
            return;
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
        path_run(search, descend, &(Descent){search, position, .should_stop = should_stop});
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

void search_remember(Solver *solver, Position position, uint32_t value) {
    memo_set(search_of(solver)->memo, position, value + CELL_FIRST_VALUE);
}
