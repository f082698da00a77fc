/* The reasoning behind an answer, as data. Every value in it is an answer of the solver's; what is
 * added here is only which of them to show, and how they bear on each other. */
#ifndef GRUNDY_ANALYSIS_EXPLAIN_EXPLANATION_H
#define GRUNDY_ANALYSIS_EXPLAIN_EXPLANATION_H

#include "runtime/solve/quotient/relations.h"
#include "runtime/solve/statements/formula.h"
#include "runtime/vm/legality.h"

/* Not even --all goes through more moves of one game than this. */
enum { MOST_MOVES_COUNTED = 1000000 };

/* A move, and the whole game that it leaves. */
typedef struct {
    Move move;
    bool is_known; /* false if that game could not be solved; nothing below is then set */
    Outcome outcome;
    bool has_value;
    Smith value;
    const Smith *pieces; /* with a value: that of each part of move.result */
    int64_t margin;      /* for the opponent, who moves next */
    bool is_good;        /* it wins, or keeps the draw, or reaches the margin */
    bool ends_play;
    const Move *reply; /* that wins for the opponent; sought only from a lost position */
} ShownOption;

/* heap = small_heap + turns * period */
typedef struct {
    PeriodReport law;
    bool is_of_outcomes;
    int64_t heap, small_heap, turns;
    Position small;
} Reduction;

typedef struct {
    Move move; /* its result is the illegal position that it built */
    Illegality cause;
} Cancellation;

/* What one rule does in one part. The rules that a `code` stands for count as one. */
typedef struct {
    const Rule *rule;
    int64_t part;
    int64_t move_count, cancel_count;
    bool is_complete;            /* else the counts are only those seen */
    VEC(Cancellation) cancelled; /* the first of them */
} RuleAudit;

/* One game on the blackboard. */
typedef struct Step {
    Solution solution;
    int64_t depth;            /* 1 for the game asked about, and for its parts */
    VEC(ShownOption) options; /* the first few, and then some good ones from among the rest */
    int64_t option_count;     /* unless they are all counted, there are at least this many */
    bool is_counted;
    bool is_surveyed; /* every option has been solved, whether it is listed or not */
    bool has_set;     /* and each has a value */
    Integers set;     /* their finite values, increasing */
    int64_t mex;
    const Reduction *reduction;    /* may be NULL */
    const struct Step *small_heap; /* the next step, if it explains the reduction's */
    VEC(RuleAudit) audits;         /* only when all was asked for */
} Step;

/* A misère game as normal play would have it. */
typedef struct {
    Solution normal; /* without moves */
    /* Two games with the same XOR, of which the first is won in misère play and the second lost. */
    bool has_witness;
    Value won, lost;
    int64_t witness_sg;
} Contrast;

/* By name: a part's element, and the product of the elements up to it. */
typedef struct {
    const char *element, *product;
} Factor;

/* A misère sum in a checked quotient. */
typedef struct {
    size_t order;
    bool is_of_heaps; /* up to the last; else of the sum's parts and all that they reach */
    int64_t last_heap;
    Repeat repeat; /* of period 0 unless it is the quotient of all heaps */
    Presentation presentation;
    Positions generators; /* a position for each */
    VEC(const char *) losing;
    VEC(Factor) factors;    /* one for each part */
    const char *after_move; /* the product after the first winning move; may be NULL */
} Product;

/* Drawing moves in turn: move i is made in game i, and the last leads back to game `start`. */
typedef struct {
    Values games;
    VEC(Move) moves;
    size_t start;
} Cycle;

typedef struct {
    int64_t depth;
    bool all;
    int64_t limit; /* of the length of each list that `all` lengthens; 0 for none */
} ExplainRequest;

static inline size_t explain_within_limit(ExplainRequest request, size_t count) {
    return request.limit > 0 && (uint64_t)request.limit < count ? (size_t)request.limit : count;
}

typedef struct {
    ExplainRequest request;
    SolveRequest solve_request; /* under which the first step's moves were found */
    VEC(Step *) steps;          /* the game asked about comes first */
    bool steps_complete;        /* nothing listed within the depth was left unexplained */
    const Contrast *contrast;   /* may be NULL */
    const Product *product;     /* likewise */
    const Cycle *cycle;         /* likewise */
    const char *trouble;        /* the first error met in solving an option; may be NULL */
    Grounds grounds;            /* of all of it */
} Explanation;

/* The result lives in `pool`. */
Explanation explain(Solver *solver, Formulas *formulas, Pool *pool, Value game,
                    ExplainRequest request);

static inline bool step_has_value(const Step *step) {
    return solution_has_value(&step->solution);
}

/* Whether it is explained by the values of its parts, rather than by its options. */
static inline bool step_adds_values(const Step *step) {
    return step_has_value(step) && game_size(step->solution.game) > 1;
}

/* Whether a period or a formula, and not its options, is the reason to give. */
static inline bool step_has_shortcut(const Step *step) {
    return step->reduction != NULL ||
           (step->solution.grounds.basis == BASIS_FORMULA && game_size(step->solution.game) == 1);
}

/* Whether its options are worth a table. */
static inline bool step_shows_options(const Step *step, ExplainRequest request) {
    return !step_adds_values(step) &&
           (!step_has_shortcut(step) || step->is_surveyed || request.all);
}

static inline bool step_lists_all(const Step *step) {
    return step->is_counted && (int64_t)step->options.count == step->option_count;
}

#endif
