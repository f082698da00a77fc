#include "lang/backend/bytecode/alphabet.h"

#include "lang/syntax/walk.h"
#include "runtime/base/integers.h"

typedef struct {
    Pool *pool;
    const KindNode *kind;
    Alphabet alphabet;
    bool *is_reached; /* for each definition */
    Nodes unread;     /* bodies of those; a chain of defs may be too long to recurse along */
    int64_t least_bound, greatest_bound;
} Gathering;

/* Whether the node cares for the order of its operands, as 'a'..'z' and c <= '9' do. */
static bool is_ordering(const Node *node) {
    return node->type == NODE_RANGE ||
           (node->type == NODE_COMPARE && node->comparisons.items[0] >= OPERATOR_LESS &&
            node->comparisons.items[0] <= OPERATOR_GREATER_EQUAL);
}

static bool note(void *data, const Node *node) {
    Gathering *gathering = data;
    if (node->is_character) {
        alphabet_add(&gathering->alphabet, node->integer);
    }
    for (size_t i = 0; i < node->children.count; i++) {
        const Node *child = node->children.items[i];
        if (node->is_text) {
            alphabet_add(&gathering->alphabet, child->integer);
        } else if (child->is_character && is_ordering(node)) {
            gathering->least_bound = smaller(gathering->least_bound, child->integer);
            gathering->greatest_bound = larger(gathering->greatest_bound, child->integer);
        }
    }
    if (node->type == NODE_GLOBAL && !gathering->is_reached[node->definition->index]) {
        gathering->is_reached[node->definition->index] = true;
        VEC_PUSH(gathering->pool, &gathering->unread, node->definition->body);
    }
    return false;
}

static bool note_if_built(void *data, const Node *node) {
    const Gathering *gathering = data;
    return node->type == NODE_POSITION && node->kind == gathering->kind &&
           walk_any(node, note, data);
}

/* `node` and `clauses` may be NULL. */
static void read_with(Gathering *gathering, bool (*visit)(void *, const Node *), const Node *node,
                      const Clauses *clauses) {
    if (node != NULL) {
        walk_any(node, visit, gathering);
    }
    for (size_t i = 0; clauses != NULL && i < clauses->count; i++) {
        walk_any(clauses->items[i].value, visit, gathering);
    }
}

static void read_kind(Gathering *gathering, const KindNode *kind) {
    bool (*visit)(void *, const Node *) = kind == gathering->kind ? note : note_if_built;
    read_with(gathering, visit, kind->guard, NULL);
    for (size_t i = 0; i < kind->moves.count; i++) {
        const MoveNode *move = kind->moves.items[i];
        read_with(gathering, visit, move->result, &move->clauses);
        read_with(gathering, visit, move->score, NULL);
    }
    for (size_t i = 0; i < kind->symmetries.count; i++) {
        const QueryNode *symmetry = kind->symmetries.items[i];
        read_with(gathering, visit, symmetry->value, &symmetry->clauses);
    }
    read_with(gathering, visit, kind->sg_formula, NULL);
    read_with(gathering, visit, kind->losing_formula, NULL);
}

static bool has_text(const KindNode *kind) {
    bool found = false;
    for (size_t i = 0; i < kind->fields.count; i++) {
        found |= kind->fields.items[i].type == FIELD_TEXT;
    }
    return found;
}

static void read_definitions(Gathering *gathering) {
    while (gathering->unread.count > 0) {
        read_with(gathering, note, gathering->unread.items[--gathering->unread.count], NULL);
    }
}

bool alphabet_is_shown(const Program *program, const KindNode *kind) {
    Gathering gathering = {.pool = pool_new(program->pool)};
    gathering.is_reached = POOL_ARRAY(gathering.pool, bool, program->definitions.count);
    read_with(&gathering, note, kind->show, NULL);
    read_definitions(&gathering);
    pool_free(gathering.pool);
    return gathering.alphabet.count > 0 || has_text(kind);
}

Alphabet alphabet_of(const Program *program, const KindNode *kind) {
    if (!has_text(kind)) {
        return (Alphabet){0};
    }
    Gathering gathering = {.pool = pool_new(program->pool), .kind = kind, .least_bound = INT64_MAX};
    gathering.is_reached = POOL_ARRAY(gathering.pool, bool, program->definitions.count);
    for (size_t i = 0; i < program->kinds.count; i++) {
        read_kind(&gathering, program->kinds.items[i]);
    }
    for (size_t i = 0; i < program->definitions.count; i++) {
        read_with(&gathering, note_if_built, program->definitions.items[i]->body, NULL);
    }
    for (size_t i = 0; i < program->claims.count; i++) {
        const QueryNode *claim = program->claims.items[i];
        read_with(&gathering, note_if_built, claim->value, &claim->clauses);
    }
    read_definitions(&gathering);
    for (int64_t code = gathering.least_bound;
         code < gathering.greatest_bound && gathering.alphabet.count < MAX_ALPHABET; code++) {
        alphabet_add(&gathering.alphabet, code);
    }
    pool_free(gathering.pool);
    return gathering.alphabet;
}
