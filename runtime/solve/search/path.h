/* What the depth-first searches of positions share (search.c, couples.c and misere/walk.c): the
 * memo, and the path from the position asked about. Each keeps its own short loop, since they
 * differ in when an option is looked up and when a step is left.
 *
 * Each step of the path owns a stretch of one array: its symmetric images, then the parts of its
 * options. A part whose value is known may be overwritten by the value, which no position can be
 * mistaken for. */
#ifndef GRUNDY_SOLVE_SEARCH_PATH_H
#define GRUNDY_SOLVE_SEARCH_PATH_H

#include "runtime/solve/plan.h"
#include "runtime/solve/search/images.h"
#include "runtime/solve/search/memo.h"
#include "runtime/solve/search/team.h"
#include "runtime/solve/statements/symmetry.h"

/* What the memo holds for a position. A value too large for a cell is asked of its kernel again. */
enum { CELL_UNKNOWN, CELL_ON_PATH, CELL_TOO_LARGE, CELL_FIRST_VALUE };
/* With this bit, the others stand for values that the position does not have. */
#define CELL_EXCLUDES UINT32_C(0x80000000)

enum { WORK_PER_POSITION = 8, TENDING_INTERVAL = 64 };

struct PathStep {
    Position position;
    size_t start;
    uint32_t image_count;
    uint32_t part_count : 30;
    uint32_t is_partial : 1; /* see option_list.h */
    uint32_t is_check : 1;   /* of a symmetry */
};

struct Search {
    Solver *solver;
    Memo *memo;
    VEC(PathStep) path;
    OptionList options;
    VEC(uint64_t) marks; /* of the values among a position's options */
    Grounds grounds;     /* of anything in the memo */
    SpotChecks checks;
    Team *team; /* NULL outside a long search */
    bool may_shed, is_running;
    bool resumes_couples; /* a checkpoint has come from a search that stopped early */
    /* Is called now and then, at a moment when the memo may be read; may be NULL. */
    Task tend;
    void *tend_data;
    int64_t visited, next_tending;
    /* What full search has met: the options, their parts, and the largest value. */
    int64_t option_total, part_total;
    uint32_t largest_cell;
};

Search *search_of(Solver *solver);

static inline bool cell_is_solved(uint32_t cell) {
    return cell >= CELL_FIRST_VALUE && cell < CELL_EXCLUDES;
}

static inline uint32_t cell_exclusions(uint32_t cell) {
    return cell & CELL_EXCLUDES ? cell ^ CELL_EXCLUDES : 0;
}

static inline uint64_t path_solved_value(Search *search, Position part) {
    if (part_is_value(part)) {
        return part;
    }
    uint32_t cell = memo_get(search->memo, part);
    return cell == CELL_TOO_LARGE ? (uint64_t)plan_sg(search->solver, part)
                                  : cell - CELL_FIRST_VALUE;
}

/* Returns true if a kernel has put the position's value in the memo. */
bool path_take_from_kernel(Search *search, Position position);

static inline bool path_ask_kernel(Search *search, Position position) {
    const Plan *plan = plan_for(search->solver, position);
    return (plan->heap != NULL || plan->grid != NULL || plan->fill != NULL) &&
           path_take_from_kernel(search, position);
}

/* For sort_items: the smallest part ends up last, where it is taken first. */
int path_compare_descending(const void *left, const void *right);

/* The rare parts of the functions below. */
void path_make_room(Search *search);
_Noreturn void path_fail_too_wide(Search *search, Position position);

/* Lists the position's images. The step is not yet on the path. */
static inline PathStep path_begin_step(Search *search, Position position) {
    PathStep step = {position, .start = search->options.parts.count};
    if (symmetry_applies(search->solver, position)) {
        step.image_count = images_list(search, position);
    }
    return step;
}

/* The `reduce` of a Sieve for normal values, whose data is the Search. It leaves the unsolved
 * parts, and after them the XOR of the others. */
OptionFate path_reduce_option(void *data, Position *parts, size_t *count);

/* A step that is partial is listed again, in place of what it had. */
static inline void path_list_options(Search *search, PathStep *step, Sieve sieve) {
    search->options.parts.count = step->start + step->image_count;
    search->options.sieve = sieve;
    search->options.is_later = step->is_partial;
    Store *store = search->solver->store;
    store->is_lending = store->borrower == search;
    rules_expand_sheltered(search->solver->machine, step->position, 0, &search->options);
    store->is_lending = false;
    size_t count = search->options.parts.count - step->start - step->image_count;
    if (UNLIKELY(count > INT32_MAX / 2)) {
        path_fail_too_wide(search, step->position);
    }
    context_spend(search->solver->context, WORK_PER_POSITION + (int64_t)count / 2);
    step->part_count = (uint32_t)count;
    step->is_partial = search->options.is_partial;
}

static inline void path_push(Search *search, const PathStep *step) {
    if (UNLIKELY(search->path.count == search->path.capacity)) {
        path_make_room(search);
    }
    memo_set(search->memo, step->position, CELL_ON_PATH);
    search->path.items[search->path.count++] = *step;
}

/* Records what was found about a step, and for its images too. */
static inline void path_finish(Search *search, const PathStep *step, uint32_t cell) {
    memo_set(search->memo, step->position, cell);
    if (step->image_count > 0) {
        images_record(search, step, cell);
    }
    search->options.parts.count = step->start;
    search->solver->context->progress = (Progress){"positions", ++search->visited, 0};
    if (UNLIKELY(search->tend != NULL) && search->visited >= search->next_tending) {
        search->next_tending = search->visited + TENDING_INTERVAL;
        search->tend(search->tend_data);
    }
}

/* Where the last step says how far it has got with its moves, for a display of progress; NULL
 * unless it is one of the first few. */
static inline SearchTurn *path_turn(const Search *search) {
    return UNLIKELY(search->path.count <= TURNS_SHOWN)
               ? &search->solver->context->turns[search->path.count - 1]
               : NULL;
}

/* The step stays on the path until then, so that a failure clears its mark. */
static inline void path_leave(Search *search, uint32_t cell) {
    PathStep step = search->path.items[search->path.count - 1];
    path_finish(search, &step, cell);
    search->path.count--;
}

/* Runs a search, and then takes off whatever steps it has left, even if it fails. A kernel may
 * start one search in the middle of another. At the memory limit the task may be run again, with
 * less in the memo: see shed.h. */
void path_run(Search *search, Task task, void *data);

_Noreturn void path_fail_cycle(Search *search, Position position);

/* Fails with the cycle that runs through these games and back to the first. */
_Noreturn void fail_cycle_of(Solver *solver, const Value *games, size_t count);

#endif
