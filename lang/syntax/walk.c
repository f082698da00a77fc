#include "lang/syntax/walk.h"

#include <string.h>

bool walk_any(const Node *node, bool (*test)(void *data, const Node *node), void *data) {
    if (test(data, node)) {
        return true;
    }
    for (size_t i = 0; i < node->children.count; i++) {
        if (walk_any(node->children.items[i], test, data)) {
            return true;
        }
    }
    for (size_t i = 0; i < node->clauses.count; i++) {
        if (walk_any(node->clauses.items[i].value, test, data)) {
            return true;
        }
    }
    return false;
}

static bool is_use_of(void *local, const Node *node) {
    return node->type == NODE_LOCAL && node->local == local;
}

bool walk_mentions(const Node *node, const Local *local) {
    return walk_any(node, is_use_of, (void *)local);
}

bool is_builtin(const Node *node, const char *name) {
    return node->type == NODE_BUILTIN && strcmp(node->builtin->name, name) == 0;
}
