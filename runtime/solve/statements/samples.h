/* Small positions of a kind, on which a user's statements can be tested by plain search. The same
 * request always gives the same positions. */
#ifndef GRUNDY_SOLVE_STATEMENTS_SAMPLES_H
#define GRUNDY_SOLVE_STATEMENTS_SAMPLES_H

#include "runtime/base/ahead.h"
#include "runtime/solve/state.h"

typedef struct {
    Positions positions;
    size_t enumerated; /* how many of them do not come from the model */
} Samples;

/* Legal positions, roughly smallest first: those with small fields, and then, unless `model` is
 * NO_POSITION, shrunken copies of it and the ends of games played from it. */
Samples samples_of(Solver *solver, Pool *pool, const Kind *kind, Position model);

/* A game's value by a short plain search. Returns false if that is too long or the rules fail. */
bool samples_plain_sg(Solver *solver, Value game, int64_t *value);

/* The same for any question that a number or a truth answers. */
bool samples_plain_answer(Solver *solver, Measure question, Value game, int64_t *answer);

/* The question that best tells two games apart under the file's convention. */
static inline Measure samples_telling_question(const Table *table) {
    return is_scoring_play(table) ? MEASURE_MARGIN : MEASURE_SG;
}

/* Runs the test on the samples in turn, within a fixed amount of work, and returns on how many it
 * could be carried out. */
int64_t samples_count(Solver *solver, const Kind *kind, Position model,
                      bool (*test)(Solver *solver, Position position));

/* Runs the test on each sample that plain search can solve, within a fixed amount of work, and
 * returns how many those were. */
int64_t samples_test(Solver *solver, const Kind *kind, Position model,
                     void (*test)(Solver *solver, Position position));

#endif
