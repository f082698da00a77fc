/* After `for [u, v] in edges(g)`, a twin may have the ends the other way round, so neither can be
 * used alone. But in `degree(g, u) + degree(g, v)` that only makes two operands change places. */
#include <string.h>

#include "lang/likeness/prover.h"

enum { MOST_PAIRED_OPERANDS = 32 };

/* A comparison of two expressions, which learns what pair they exchange. */
typedef struct {
    const Prover *prover;
    int pair;            /* 0 until the two differ */
    bool is_second_look; /* the pair is known, so an end of it no longer matches itself */
} Mirror;

static bool mirrors(Mirror *mirror, const Node *left, const Node *right);

static bool locals_mirror(Mirror *mirror, const Local *left, const Local *right) {
    const Trait *one = prover_find(mirror->prover, left);
    const Trait *other = prover_find(mirror->prover, right);
    if (one == NULL || other == NULL || one->sort != TRAIT_END || other->sort != TRAIT_END) {
        return strcmp(left->name, right->name) == 0;
    }
    if (one->side != other->side && mirror->pair == 0) {
        mirror->pair = one->pair;
    }
    bool must_differ = mirror->is_second_look && one->pair == mirror->pair;
    return one->pair == other->pair &&
           (one->side == other->side ? !must_differ : one->pair == mirror->pair);
}

static bool clauses_mirror(Mirror *mirror, const Clause *left, const Clause *right) {
    bool is_like = left->type == right->type && left->bind == right->bind &&
                   left->names.count == right->names.count;
    for (size_t i = 0; is_like && i < left->names.count; i++) {
        is_like = strcmp(left->names.items[i]->name, right->names.items[i]->name) == 0;
    }
    return is_like && mirrors(mirror, left->value, right->value);
}

static bool mirrors(Mirror *mirror, const Node *left, const Node *right) {
    bool is_like =
        left->type == right->type && left->integer == right->integer &&
        left->operation == right->operation && left->definition == right->definition &&
        left->kind == right->kind && left->builtin == right->builtin &&
        left->is_set == right->is_set && left->is_text == right->is_text &&
        (left->type != NODE_RANGE || left->is_parenthesised == right->is_parenthesised) &&
        left->children.count == right->children.count &&
        left->clauses.count == right->clauses.count &&
        (left->type != NODE_LOCAL || locals_mirror(mirror, left->local, right->local));
    for (size_t i = 0; is_like && i < left->comparisons.count; i++) {
        is_like = left->comparisons.items[i] == right->comparisons.items[i];
    }
    for (size_t i = 0; is_like && i < left->children.count; i++) {
        is_like = mirrors(mirror, left->children.items[i], right->children.items[i]);
    }
    for (size_t i = 0; is_like && i < left->clauses.count; i++) {
        is_like = clauses_mirror(mirror, &left->clauses.items[i], &right->clauses.items[i]);
    }
    return is_like;
}

/* The pair whose exchange turns one expression into the other, or 0. */
static int pair_exchanged(const Prover *prover, const Node *left, const Node *right) {
    Mirror mirror = {prover, .pair = 0};
    if (!mirrors(&mirror, left, right)) {
        return 0;
    }
    mirror.is_second_look = true;
    return mirrors(&mirror, left, right) ? mirror.pair : 0;
}

bool prove_operands(Prover *prover, Node *const *operands, size_t count, Trait *traits) {
    int *pairs = POOL_ARRAY(prover->pool, int, count);
    bool has_pair = false;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 1; pairs[i] == 0 && j < count && count <= MOST_PAIRED_OPERANDS; j++) {
            if (pairs[j] == 0) {
                pairs[i] = pairs[j] = pair_exchanged(prover, operands[i], operands[j]);
            }
        }
        has_pair |= pairs[i] != 0;
        VEC_PUSH(prover->pool, &prover->trusted_pairs, pairs[i]);
        traits[i] = prove_node(prover, operands[i]);
        prover->trusted_pairs.count--;
    }
    return has_pair;
}
