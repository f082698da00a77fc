/* A number or a truth that reads only names from outside a loop is marked as an invariant of that
 * loop. It is worked out in the first turn that needs it. Not before: it might fail, where the rule
 * as written would not. */
#include "lang/ir/pass.h"

enum { INVARIANTS_PER_LOOP = 8, LEAST_OPERATIONS = 2 };

typedef struct {
    const Pass *pass;
    size_t names; /* how many of those in scope it needs, from the outermost */
    int operations;
} Reads;

static bool note_read(void *data, const Node *node) {
    Reads *reads = data;
    const ScopedName *name = pass_find(reads->pass, node);
    size_t needed = name != NULL ? (size_t)(name - reads->pass->names.items) + 1 : 0;
    reads->names = needed > reads->names ? needed : reads->names;
    bool is_slow = node->type == NODE_GLOBAL || node->type == NODE_BUILTIN ||
                   (node->type == NODE_BINARY && node->operation >= OPERATOR_DIVIDE &&
                    node->operation <= OPERATOR_POWER);
    reads->operations += node->children.count == 0             ? 0
                         : is_slow && !is_builtin(node, "len") ? 2
                                                               : 1;
    return reads->names == reads->pass->names.count;
}

/* The outermost loop with room in which the node does not change, or NULL. */
static Clause *loop_to_leave(const Pass *pass, const Node *node) {
    Reads reads = {pass, 0, 0};
    if (walk_any(node, note_read, &reads) || reads.operations < LEAST_OPERATIONS) {
        return NULL;
    }
    const ScopedName *names = pass->names.items;
    const Clause *last_read = reads.names > 0 ? names[reads.names - 1].clause : NULL;
    for (size_t i = reads.names; i < pass->names.count; i++) {
        Clause *clause = names[i].clause;
        if (clause != NULL && clause != last_read && clause->type == CLAUSE_FOR &&
            clause->invariant_count < INVARIANTS_PER_LOOP) {
            return clause;
        }
    }
    return NULL;
}

static bool is_one_word(StaticType type) {
    return type == TYPE_INTEGER || type == TYPE_TRUTH;
}

/* Where a param changes from turn to turn, anything may. */
static bool binds_params(const Node *node) {
    for (size_t i = 0; i < node->clauses.count; i++) {
        const Clause *clause = &node->clauses.items[i];
        if (clause->type != CLAUSE_IF && clause->bind == BIND_PARAM) {
            return true;
        }
    }
    return false;
}

void hoist_invariants(Pass *pass, Node *node) {
    bool may_hoist = is_one_word(node->sure.type) || is_one_word(node->static_type);
    Clause *loop = may_hoist && !node->is_pinned ? loop_to_leave(pass, node) : NULL;
    if (loop != NULL) {
        node->invariant_of = loop;
        node->invariant_number = loop->invariant_count++;
    } else if (!binds_params(node)) {
        pass_descend(pass, node, hoist_invariants);
    }
}
