/* The traits of names, clauses, calls and positions. */
#include "lang/likeness/prover.h"

/* Rules that take more than this to read are not proved. */
enum { MOST_STEPS = 50000, DEEPEST_READING = 300 };

void prover_bind(Prover *prover, const Local *local, Trait trait) {
    if (trait.sort == TRAIT_GRAPH && trait.naming == NO_NAMING) {
        trait.naming = ++prover->last_number;
    }
    VEC_PUSH(prover->pool, &prover->names, (NamedTrait){local, trait});
}

const Trait *prover_find(const Prover *prover, const Local *local) {
    for (size_t i = prover->names.count; i-- > 0;) {
        if (prover->names.items[i].local == local) {
            return &prover->names.items[i].trait;
        }
    }
    return NULL;
}

static Trait prove_local(Prover *prover, const Node *node) {
    const Trait *trait = prover_find(prover, node->local);
    if (trait == NULL) {
        return prover_refuse(prover, node);
    }
    for (size_t i = 0; trait->sort == TRAIT_END && i < prover->trusted_pairs.count; i++) {
        if (prover->trusted_pairs.items[i] == trait->pair) {
            return *trait->item;
        }
    }
    return *trait;
}

void prove_fixed(Prover *prover, const Node *node) {
    if (!trait_is_fixed(prove_node(prover, node))) {
        prover_refuse(prover, node);
    }
}

static void unpack(Prover *prover, const Clause *clause, Trait list) {
    if (!trait_is_list(list)) {
        list = prover_refuse(prover, clause->value);
    }
    size_t count = clause->names.count;
    int pair = ++prover->last_number;
    for (size_t i = 0; i < count; i++) {
        Trait trait = list.part_count == count ? list.parts[i] : trait_item(list);
        if (trait_order(list) != ORDER_KEPT && count > 1) {
            trait = (Trait){count == 2 ? TRAIT_END : TRAIT_OPAQUE, .pair = pair, .side = (int)i,
                            .order = list.order, .item = list.item};
        }
        prover_bind(prover, clause->names.items[i], trait);
    }
}

bool prove_clauses(Prover *prover, const Clauses *clauses) {
    bool is_in_order = true;
    for (size_t i = 0; i < clauses->count; i++) {
        const Clause *clause = &clauses->items[i];
        Trait value = prove_node(prover, clause->value);
        if (clause->type == CLAUSE_IF ? !trait_is_fixed(value)
                                      : clause->type == CLAUSE_FOR && !trait_is_list(value)) {
            value = prover_refuse(prover, clause->value);
        }
        if (clause->type == CLAUSE_FOR) {
            is_in_order &= trait_order(value) == ORDER_KEPT;
            value = trait_item(value);
        }
        if (clause->bind == BIND_UNPACK) {
            unpack(prover, clause, value);
        } else if (clause->type != CLAUSE_IF) {
            prover_bind(prover, clause->names.items[0], value);
        }
    }
    return is_in_order;
}

/* A comprehension, or a body with `where`. */
static Trait prove_scope(Prover *prover, const Node *node) {
    size_t outer_names = prover->names.count;
    int mark = prover->last_number;
    bool is_in_order = prove_clauses(prover, &node->clauses);
    Trait inner = trait_leave(prover->pool, prove_node(prover, node->children.items[0]), mark);
    prover->names.count = outer_names;
    if (node->type == NODE_WHERE) {
        return inner;
    }
    Trait list = trait_list(prover->pool, is_in_order ? ORDER_KEPT : ORDER_LOST, inner);
    return node->is_set ? prove_sorted(prover, node, list) : list;
}

static void widen(Prover *prover, OpenCall *call, Trait *known, Trait more) {
    more = trait_join(prover->pool, *known, trait_leave(prover->pool, more, call->mark));
    call->has_changed |= !traits_equal(*known, more);
    *known = more;
}

/* A def that calls itself is read again until what it is given and what it returns stop growing. */
static Trait prove_body(Prover *prover, const Definition *definition, Trait *arguments) {
    OpenCall call = {definition, arguments, .mark = prover->last_number, .outer = prover->call};
    size_t outer_names = prover->names.count;
    int builds = prover->builds;
    prover->call = &call;
    do {
        call.has_changed = false;
        for (size_t i = 0; i < definition->parameters.count; i++) {
            prover_bind(prover, definition->parameters.items[i], arguments[i]);
        }
        widen(prover, &call, &call.result, prove_node(prover, definition->body));
        call.has_changed |= call.builds != (prover->builds > builds);
        call.builds = prover->builds > builds;
        prover->names.count = outer_names;
    } while (call.is_recalled && call.has_changed && prover->likeness != LIKENESS_NONE);
    prover->call = call.outer;
    return call.result;
}

static Trait prove_call(Prover *prover, const Node *node) {
    if (node->definition->is_param) {
        return trait_of(TRAIT_FIXED);
    }
    size_t count = node->children.count;
    Trait *arguments = POOL_ARRAY(prover->pool, Trait, count);
    for (size_t i = 0; i < count; i++) {
        arguments[i] = prove_node(prover, node->children.items[i]);
    }
    OpenCall *call = prover->call;
    while (call != NULL && call->definition != node->definition) {
        call = call->outer;
    }
    if (call == NULL) {
        return prove_body(prover, node->definition, arguments);
    }
    for (size_t i = 0; i < count; i++) {
        widen(prover, call, &call->arguments[i], arguments[i]);
    }
    call->is_recalled = true;
    prover->builds += call->builds;
    return call->result;
}

bool becomes_moved_board(const Node *node, Trait trait) {
    return (node->is_text && node->children.count == 0) ||
           trait_is_board(trait.sort == TRAIT_LIST ? *trait.item : trait);
}

/* The result is a twin if its boards all move or all stay, its graphs are isomorphic, and the rest
 * is equal. */
static Trait prove_position(Prover *prover, const Node *node) {
    const Kind *kind = &prover->kinds[node->kind->index];
    bool boards_stay = true, boards_move = true, graphs_stay = true;
    for (size_t i = 0; i < kind->field_count; i++) {
        Trait trait = prove_node(prover, node->children.items[i]);
        FieldType type = kind->fields[i].type;
        if (type == FIELD_BOARD) {
            boards_stay &= trait_is_fixed(trait);
            boards_move &= becomes_moved_board(node->children.items[i], trait);
        } else if (type == FIELD_GRAPH && trait.sort == TRAIT_GRAPH) {
            graphs_stay = false;
        } else if (!trait_is_fixed(type == FIELD_BAG && trait.sort == TRAIT_LIST ? *trait.item
                                                                                 : trait)) {
            return prover_refuse(prover, node);
        }
    }
    prover->builds += prover->can_drop;
    if (boards_stay && graphs_stay) {
        return trait_fixed(TYPE_GAME);
    }
    prover_limit(prover, node, boards_stay || boards_move ? kind->likeness : LIKENESS_NONE);
    return trait_of(TRAIT_GAME);
}

static Trait prove_by_type(Prover *prover, const Node *node) {
    Node *const *children = node->children.items;
    switch (node->type) {
    case NODE_LOCAL:
        return prove_local(prover, node);
    case NODE_GLOBAL:
        return prove_call(prover, node);
    case NODE_POSITION:
        return prove_position(prover, node);
    case NODE_BUILTIN:
        return prove_builtin(prover, node);
    case NODE_AND:
    case NODE_OR:
    case NODE_BINARY:
        return prove_chain(prover, node);
    case NODE_COMPARE:
        return prove_comparison(prover, node);
    case NODE_IF: {
        prove_fixed(prover, children[0]);
        Trait first = prove_node(prover, children[1]);
        return trait_join(prover->pool, first, prove_node(prover, children[2]));
    }
    case NODE_LIST:
        return prove_list(prover, node);
    case NODE_COMPREHENSION:
    case NODE_WHERE:
        return prove_scope(prover, node);
    case NODE_INDEX:
    case NODE_SLICE:
    case NODE_UPDATE:
        return prove_indexing(prover, node);
    default:
        for (size_t i = 0; i < node->children.count; i++) {
            prove_fixed(prover, children[i]);
        }
        return node->type == NODE_RANGE
                   ? trait_list(prover->pool, ORDER_KEPT, trait_fixed(TYPE_INTEGER))
                   : trait_of(TRAIT_FIXED);
    }
}

Trait prove_node(Prover *prover, const Node *node) {
    if (prover->likeness == LIKENESS_NONE || ++prover->steps > MOST_STEPS ||
        prover->depth == DEEPEST_READING) {
        return prover_refuse(prover, node);
    }
    prover->depth++;
    Trait trait = prove_by_type(prover, node);
    prover->depth--;
    return trait.sort == TRAIT_FIXED && trait.type == TYPE_UNKNOWN ? trait_fixed(node->static_type)
                                                                   : trait;
}
