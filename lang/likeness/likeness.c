/* A kind's likeness rests on that of the kinds that it moves to. All start with the most, and lose
 * what cannot be proved, until none loses any more. */
#include "lang/likeness/likeness.h"

#include "lang/likeness/prover.h"
#include "runtime/position/kind.h"

void prover_limit(Prover *prover, const Node *node, Likeness likeness) {
    if (likeness < prover->likeness) {
        prover->likeness = likeness;
        prover->obstacle = node->span;
    }
}

Trait prover_refuse(Prover *prover, const Node *node) {
    prover_limit(prover, node, LIKENESS_NONE);
    return trait_of(TRAIT_NEVER);
}

static Trait trait_of_field(const Field *field) {
    if (field_holds_figure(field)) {
        return field->type == FIELD_BOARD ? trait_of(TRAIT_BOARD) : trait_graph(NO_NAMING);
    }
    return trait_fixed(field->type == FIELD_NUMBER ? TYPE_INTEGER : TYPE_UNKNOWN);
}

static void prove_move(Prover *prover, const MoveNode *move) {
    size_t outer_names = prover->names.count;
    prover->can_drop = false;
    prove_clauses(prover, &move->clauses);
    prover->can_drop = true;
    if (!trait_is_game(prove_node(prover, move->result))) {
        prover_refuse(prover, move->result);
    }
    if (move->score != NULL) {
        prove_fixed(prover, move->score);
    }
    prover->names.count = outer_names;
}

/* Returns whether the kind has lost some of its likeness. */
static bool prove_kind(Pool *pool, const KindNode *node, Kind *kinds) {
    Kind *kind = &kinds[node->index];
    Prover prover = {pool_new(pool), kinds, kind->likeness, .can_drop = true};
    for (size_t i = 0; i < kind->field_count; i++) {
        prover_bind(&prover, node->field_names.items[i], trait_of_field(&kind->fields[i]));
    }
    if (node->guard != NULL) {
        prove_fixed(&prover, node->guard);
    }
    for (size_t i = 0; i < node->moves.count; i++) {
        prove_move(&prover, node->moves.items[i]);
    }
    /* The search applies these to twins, for which their author may not have meant them. */
    for (size_t i = 0; i < node->symmetries.count; i++) {
        const QueryNode *symmetry = node->symmetries.items[i];
        prove_move(&prover, &(MoveNode){.result = symmetry->value, .clauses = symmetry->clauses});
    }
    pool_free(prover.pool);
    if (prover.likeness == kind->likeness) {
        return false;
    }
    /* A graph is renamed freely or not at all. */
    kind->likeness = kind_has_field(kind, FIELD_GRAPH) ? LIKENESS_NONE : prover.likeness;
    kind->obstacle = prover.obstacle;
    return true;
}

void likeness_prove(const Program *program, Kind *kinds) {
    for (size_t i = 0; i < program->kinds.count; i++) {
        kinds[i].likeness = kind_has_figure(&kinds[i]) ? LIKENESS_FULL : LIKENESS_NONE;
    }
    for (bool has_lost = true; has_lost;) {
        has_lost = false;
        for (size_t i = program->kinds.count; i-- > 0;) {
            has_lost |= kinds[i].likeness != LIKENESS_NONE &&
                        prove_kind(program->pool, program->kinds.items[i], kinds);
        }
    }
}
