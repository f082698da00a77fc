/* What one thread of a team does (team.h). It never allocates and never fails. */
#ifndef GRUNDY_SOLVE_SEARCH_SCOUT_H
#define GRUNDY_SOLVE_SEARCH_SCOUT_H

#include "runtime/solve/search/path.h"

typedef struct {
    const NativeCode *code; /* NULL if the family is left to the search itself */
    const Word *constants;
    Word fuel;
} ScoutRules;

/* Only the flag changes during a shift, and any thread may raise it. */
typedef struct {
    ScoutRules rules[FAMILY_COUNT];
    Position start; /* for a scout with nothing in hand */
    atomic_bool is_over;
} Briefing;

typedef struct {
    Position position;
    uint32_t start, part_count;
} ScoutStep;

enum { SCOUT_STEPS = 1 << 14, SCOUT_PARTS = 1 << 18 };

/* Its path lasts from one shift to the next. */
typedef struct {
    Position parts[SCOUT_PARTS];
    Briefing *briefing;
    Memo *memo; /* on loan */
    NativeRun run;
    uint64_t random;
    int64_t found; /* in this shift, before any other thread had begun on them */
    Position unstored;
    uint32_t unstored_cell; /* for which the loan had no room */
    size_t depth, part_count;
    ScoutStep path[SCOUT_STEPS];
} Scout;

#define SCOUT_BYTES (sizeof(Scout) + NATIVE_HEAP_WORDS * sizeof(Word))

Scout *scout_new(Pool *pool, Briefing *briefing, size_t number);

/* Has a Scout work one shift; for pthread_create. */
void *scout_run(void *data);

/* Before each shift, on the search's own thread: stores what the scout could not. */
void scout_hand_over(Scout *scout, Memo *memo);

#endif
