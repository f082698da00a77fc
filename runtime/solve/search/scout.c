/* Depth-first search that takes the unsolved options in a random order, and so seldom meets another
 * thread. It leaves no mark on its path: a cycle only makes that too long. */
#include "runtime/solve/search/scout.h"

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "runtime/solve/search/mex.h"

Scout *scout_new(Pool *pool, Briefing *briefing, size_t number) {
    Scout *scout = POOL_NEW(pool, Scout);
    scout->briefing = briefing;
    scout->memo = memo_new(pool);
    scout->run = native_run_new(pool);
    scout->random = number;
    return scout;
}

static void shuffle(Scout *scout, Position *parts, size_t count) {
    for (; count > 1; count--) {
        scout->random = scout->random * UINT64_C(6364136223846793005) + 1442695040888963407U;
        size_t pick = (size_t)((scout->random >> 32) * count >> 32);
        Position part = parts[pick];
        parts[pick] = parts[count - 1];
        parts[count - 1] = part;
    }
}

static void finish(Scout *scout, Position position, uint32_t cell) {
    uint32_t old = memo_get(scout->memo, position);
    scout->found += old != CELL_ON_PATH && !cell_is_solved(old);
    if (!memo_try_set(scout->memo, position, cell)) {
        scout->unstored = position;
        scout->unstored_cell = cell;
        atomic_store(&scout->briefing->is_over, true);
    }
}

/* Finishes the step, or puts it on the path. These functions return false if the scout is stuck. */
static bool sift(Scout *scout, ScoutStep step, Mex mex, size_t count) {
    while (mex.read < count) {
        mex_sift(&mex, scout->memo, count);
    }
    if (mex.kept == 0) {
        scout->part_count = step.start;
        finish(scout, step.position, mex_cell(&mex));
        return true;
    }
    if (scout->depth == SCOUT_STEPS || mex_room(&mex) > SCOUT_PARTS - step.start) {
        return false;
    }
    Position *end = NULL;
    Position *first = mex_put_off(&mex, &end);
    shuffle(scout, first, (size_t)(end - first));
    scout->part_count = (size_t)(end - scout->parts);
    scout->path[scout->depth++] = step;
    return true;
}

/* The options get half of what is free, which leaves room for their marks. */
static bool enter(Scout *scout, Position position) {
    const ScoutRules *rules = &scout->briefing->rules[position >> PAYLOAD_BITS];
    size_t room = (SCOUT_PARTS - scout->part_count) / 2;
    Position *parts = scout->parts + scout->part_count;
    NativeRun run = scout->run;
    run.constants = rules->constants;
    run.fuel = rules->fuel;
    run.parts = parts;
    run.parts_end = parts + room;
    if (rules->code == NULL || room == 0 || !rules->code->options(&run, position, NULL)) {
        return false;
    }
    size_t count = (size_t)(run.parts - parts);
    return sift(scout, (ScoutStep){position, (uint32_t)scout->part_count, (uint32_t)count},
                mex_begin(parts, count, parts + count), count);
}

static bool visit(Scout *scout, Position position) {
    return cell_is_solved(memo_get(scout->memo, position)) || enter(scout, position);
}

static bool advance(Scout *scout) {
    Position part = scout->parts[--scout->part_count];
    if (!part_is_value(part)) {
        return visit(scout, part);
    }
    ScoutStep step = scout->path[--scout->depth];
    return sift(scout, step, mex_resume(scout->parts + step.start, step.part_count, (size_t)part),
                (size_t)part);
}

void *scout_run(void *data) {
    Scout *scout = data;
    Briefing *briefing = scout->briefing;
#ifdef __linux__
    prctl(PR_SET_NAME, "grundy-search"); /* to tell it from a thread that waits for a compiler */
#endif
    bool can_go_on = scout->depth > 0 || visit(scout, briefing->start);
    while (can_go_on && scout->depth > 0 && !atomic_load(&briefing->is_over)) {
        can_go_on = advance(scout);
    }
    if (!can_go_on) {
        scout->depth = scout->part_count = 0;
    }
    atomic_store(&briefing->is_over, true);
    return NULL;
}

void scout_hand_over(Scout *scout, Memo *memo) {
    if (scout->unstored != NO_POSITION) {
        memo_set(memo, scout->unstored, scout->unstored_cell);
    }
    scout->unstored = NO_POSITION;
    scout->found = 0;
}
