/* The traits of operators, and of lists that are written out. */
#include "lang/likeness/prover.h"

static bool continues_chain(const Node *node, const Node *chain) {
    return node->type == chain->type && node->operation == chain->operation;
}

static bool is_commutative(const Node *node) {
    Operator operation = node->operation;
    return node->type != NODE_BINARY || operation == OPERATOR_ADD ||
           operation == OPERATOR_MULTIPLY ||
           (operation >= OPERATOR_BIT_AND && operation <= OPERATOR_BIT_XOR);
}

static void gather(Pool *pool, const Node *chain, Nodes *operands) {
    for (size_t i = 0; i < 2; i++) {
        Node *child = chain->children.items[i];
        bool may_regroup =
            is_commutative(chain) || (i == 0 && chain->operation == OPERATOR_SUBTRACT);
        if (may_regroup && continues_chain(child, chain)) {
            gather(pool, child, operands);
        } else {
            VEC_PUSH(pool, operands, child);
        }
    }
}

static Trait joined(Pool *pool, Trait left, Trait right) {
    bool is_kept = trait_order(left) == ORDER_KEPT && trait_order(right) == ORDER_KEPT;
    Trait list = trait_list(pool, is_kept ? ORDER_KEPT : ORDER_LOST,
                            trait_join(pool, trait_item(left), trait_item(right)));
    list.may_be_number = left.may_be_number && right.may_be_number;
    return list;
}

static Trait apply_to_fixed(const Node *node, Trait left, Trait right) {
    bool is_number = left.type == TYPE_INTEGER && right.type == TYPE_INTEGER;
    return trait_fixed(is_number ? TYPE_INTEGER : node->static_type);
}

static Trait apply(Prover *prover, const Node *node, Trait left, Trait right) {
    bool adds = node->type == NODE_BINARY && node->operation == OPERATOR_ADD;
    bool repeats = node->type == NODE_BINARY && node->operation == OPERATOR_MULTIPLY;
    bool has_list = left.sort == TRAIT_LIST || right.sort == TRAIT_LIST;
    if (node->type == NODE_BINARY && (left.sort == TRAIT_NEVER || right.sort == TRAIT_NEVER)) {
        return trait_of(TRAIT_NEVER);
    }
    if (adds && has_list && trait_is_list(left) && trait_is_list(right)) {
        return joined(prover->pool, left, right);
    }
    if (trait_is_fixed(left) && trait_is_fixed(right)) {
        return apply_to_fixed(node, left, right);
    }
    if (adds && trait_is_game(left) && trait_is_game(right)) {
        return trait_of(TRAIT_GAME);
    }
    if (repeats && (trait_is_fixed(left) || trait_is_fixed(right))) {
        Trait once = trait_is_fixed(left) ? right : left;
        if (once.sort == TRAIT_GAME || once.sort == TRAIT_LIST) {
            return once.sort == TRAIT_GAME ? once : joined(prover->pool, once, once);
        }
    }
    bool combines = node->type == NODE_BINARY && operator_combines_boards(node->operation);
    return combines && trait_is_board(left) && trait_is_board(right) ? trait_of(TRAIT_BOARD)
                                                                     : prover_refuse(prover, node);
}

/* All of a + b + c at once. In a - b - c, all but the first may change places. */
Trait prove_chain(Prover *prover, const Node *node) {
    Nodes operands = {0};
    gather(prover->pool, node, &operands);
    Trait *traits = POOL_ARRAY(prover->pool, Trait, operands.count);
    int builds = prover->builds;
    size_t first = is_commutative(node) ? 0 : 1;
    if (first == 1) {
        traits[0] = prove_node(prover, operands.items[0]);
    }
    bool is_shuffled =
        prove_operands(prover, operands.items + first, operands.count - first, traits + first);
    if (is_shuffled && node->type != NODE_BINARY && prover->builds > builds) {
        return prover_refuse(prover, node); /* one twin may skip an illegal position */
    }
    Trait result = traits[0];
    for (size_t i = 1; i < operands.count; i++) {
        result = apply(prover, node, result, traits[i]);
    }
    bool adds = node->type == NODE_BINARY && node->operation == OPERATOR_ADD;
    return is_shuffled && adds ? trait_shuffled(prover->pool, result) : result;
}

static bool compares_alike(Operator operation, Trait left, Trait right) {
    if (operation == OPERATOR_EQUAL || operation == OPERATOR_NOT_EQUAL) {
        return traits_compare_alike(left, right);
    }
    if (operation != OPERATOR_IN && operation != OPERATOR_NOT_IN) {
        return trait_is_fixed(left) && trait_is_fixed(right);
    }
    return (trait_is_board(left) && trait_is_board(right)) ||
           (trait_is_list(right) && traits_compare_alike(left, trait_item(right)));
}

Trait prove_comparison(Prover *prover, const Node *node) {
    const Operator *operations = node->comparisons.items;
    size_t count = node->children.count;
    Trait *traits = POOL_ARRAY(prover->pool, Trait, count);
    if (count == 2 && (operations[0] == OPERATOR_EQUAL || operations[0] == OPERATOR_NOT_EQUAL)) {
        prove_operands(prover, node->children.items, count, traits);
    } else {
        for (size_t i = 0; i < count; i++) {
            traits[i] = prove_node(prover, node->children.items[i]);
        }
    }
    for (size_t i = 1; i < count; i++) {
        if (!compares_alike(operations[i - 1], traits[i - 1], traits[i])) {
            return prover_refuse(prover, node);
        }
    }
    return trait_fixed(TYPE_TRUTH);
}

/* Also with its repeats dropped. */
Trait prove_sorted(Prover *prover, const Node *node, Trait list) {
    Trait item = trait_item(list);
    if (!trait_is_list(list) || !traits_compare_alike(item, item)) {
        return prover_refuse(prover, node);
    }
    return trait_list(prover->pool, trait_is_fixed(item) ? ORDER_KEPT : ORDER_SORTED, item);
}

static bool is_end_of_edge(const Prover *prover, const Node *node) {
    const Trait *trait = node->type == NODE_LOCAL ? prover_find(prover, node->local) : NULL;
    return trait != NULL && trait->sort == TRAIT_END && trait->order == ORDER_EDGE;
}

Trait prove_list(Prover *prover, const Node *node) {
    if (node->is_text) {
        return trait_fixed(TYPE_LIST); /* even "", as whatever is added to it becomes a name */
    }
    size_t count = node->children.count;
    Trait *parts = POOL_ARRAY(prover->pool, Trait, count);
    bool is_shuffled = prove_operands(prover, node->children.items, count, parts);
    bool is_spread = false;
    for (size_t i = 0; i < count; i++) {
        const Node *child = node->children.items[i];
        if (child->type == NODE_RANGE && !child->is_parenthesised) {
            parts[i] = trait_item(parts[i]);
            is_spread = true;
        }
    }
    Trait list = trait_tuple(prover->pool, parts, count);
    if (node->is_set) {
        return prove_sorted(prover, node, list);
    }
    if (!is_shuffled) {
        return is_spread ? trait_list(prover->pool, ORDER_KEPT, *list.item) : list;
    }
    bool is_edge = count == 2 && is_end_of_edge(prover, node->children.items[0]);
    return trait_list(prover->pool, is_edge ? ORDER_EDGE : ORDER_LOST, *list.item);
}

Trait prove_indexing(Prover *prover, const Node *node) {
    Node *const *children = node->children.items;
    Trait list = prove_node(prover, children[0]);
    Trait item = trait_item(list);
    for (size_t i = 1; i < node->children.count; i++) {
        if (node->type == NODE_UPDATE && i % 2 == 0) {
            item = trait_join(prover->pool, item, prove_node(prover, children[i]));
        } else {
            prove_fixed(prover, children[i]);
        }
    }
    if (!trait_is_list(list) || trait_order(list) != ORDER_KEPT) {
        return prover_refuse(prover, node);
    }
    if (node->type != NODE_INDEX) {
        return trait_list(prover->pool, ORDER_KEPT, item);
    }
    bool is_part =
        children[1]->type == NODE_INTEGER && (uint64_t)children[1]->integer < list.part_count;
    return is_part ? list.parts[children[1]->integer] : item;
}
