/* What the files of the proof share. */
#ifndef GRUNDY_LANG_LIKENESS_PROVER_H
#define GRUNDY_LANG_LIKENESS_PROVER_H

#include "lang/likeness/traits.h"

typedef struct {
    const Local *local;
    Trait trait;
} NamedTrait;

/* A def whose body is being read, with all that it has been given and has returned so far. */
typedef struct OpenCall OpenCall;
struct OpenCall {
    const Definition *definition;
    Trait *arguments;
    Trait result;
    int mark;
    bool builds, is_recalled, has_changed;
    OpenCall *outer;
};

/* The reading of one kind's rules. */
typedef struct {
    Pool *pool;
    const Kind *kinds; /* with the likeness that each may still have */
    Likeness likeness;
    Span obstacle;
    VEC(NamedTrait) names;  /* the innermost last */
    VEC(int) trusted_pairs; /* whose ends may be read as if their order were kept */
    OpenCall *call;
    int last_number; /* of a naming or a pair */
    int steps, depth;
    bool can_drop; /* an illegal position here would drop the move */
    int builds;    /* how many positions have been built where that is so */
} Prover;

/* Records that the node notices anything beyond that likeness. */
void prover_limit(Prover *prover, const Node *node, Likeness likeness);

/* Gives up the proof. */
Trait prover_refuse(Prover *prover, const Node *node);

/* expressions.c */
/* Whether a value with that trait, if made into a board, moves with the position. */
bool becomes_moved_board(const Node *node, Trait trait);
Trait prove_node(Prover *prover, const Node *node);
void prove_fixed(Prover *prover, const Node *node);
void prover_bind(Prover *prover, const Local *local, Trait trait);
/* NULL if the name is not bound yet. */
const Trait *prover_find(const Prover *prover, const Local *local);
/* Binds their names. Returns whether a twin meets the bindings in the same order. */
bool prove_clauses(Prover *prover, const Clauses *clauses);

/* operators.c */
Trait prove_chain(Prover *prover, const Node *node);
Trait prove_comparison(Prover *prover, const Node *node);
Trait prove_sorted(Prover *prover, const Node *node, Trait list);
Trait prove_list(Prover *prover, const Node *node);
Trait prove_indexing(Prover *prover, const Node *node);

/* pairs.c: the traits of operands whose order does not matter. Returns whether some of them may
 * change places in a twin. */
bool prove_operands(Prover *prover, Node *const *operands, size_t count, Trait *traits);

/* builtins.c */
Trait prove_builtin(Prover *prover, const Node *node);

#endif
