/* What depends on who wins. A file has one convention, and the solver asks it every question. */
#ifndef GRUNDY_SOLVE_CONVENTION_H
#define GRUNDY_SOLVE_CONVENTION_H

#include "runtime/solve/state.h"

struct Convention {
    Smith (*value)(Solver *solver, Arena *arena, Value game);
    Outcome (*outcome)(Solver *solver, Value game);
    int64_t (*remoteness)(Solver *solver, Value game);
    /* Fills in a solution that has only its game. */
    void (*solve)(Solver *solver, Pool *pool, Solution *solution, SolveRequest request);
    /* As solver_outcome_period; NULL if no theorem can apply. */
    bool (*outcome_period)(Solver *solver, const Kind *kind, int64_t last, PeriodReport *report);
    /* For `compile`; NULL where each kind's plan says. */
    const char *method, *reason;
};

extern const Convention normal_play, misere_play, loopy_play, scoring_play;

/* Made when first needed; a genus may be asked for under another convention too. */
Misere *solver_misere(Solver *solver);

/* What normal and misère play have in common. */
Smith normal_value(Solver *solver, Arena *arena, Value game);
int64_t acyclic_remoteness(Solver *solver, Value game);

/* Fails under any other convention than scoring play. */
int64_t scoring_margin(Solver *solver, Value game);

/* The outcome_period of normal play. */
bool sequence_outcome_period(Solver *solver, const Kind *kind, int64_t last, PeriodReport *report);

/* Whether the player to move loses a game that lasts this many moves. */
static inline bool remoteness_is_lost(int64_t remoteness, bool is_misere) {
    return (remoteness % 2 == 0) != is_misere;
}

#endif
