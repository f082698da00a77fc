#include "lang/check/types.h"

static const char *const TYPE_NAMES[] = {
    [TYPE_UNKNOWN] = "a value", [TYPE_INTEGER] = "a number", [TYPE_TRUTH] = "a truth",
    [TYPE_LIST] = "a list",     [TYPE_GAME] = "a game",      [TYPE_BOARD] = "a board",
    [TYPE_GRAPH] = "a graph"};

static const char *const SIGNS[] = {
    [OPERATOR_ADD] = "+",         [OPERATOR_SUBTRACT] = "-",    [OPERATOR_MULTIPLY] = "*",
    [OPERATOR_DIVIDE] = "/",      [OPERATOR_REMAINDER] = "%",   [OPERATOR_POWER] = "**",
    [OPERATOR_BIT_AND] = "&",     [OPERATOR_BIT_OR] = "|",      [OPERATOR_BIT_XOR] = "^",
    [OPERATOR_SHIFT_LEFT] = "<<", [OPERATOR_SHIFT_RIGHT] = ">>"};

static const char CHAIN_CURE[] =
    "comparisons chain, so add parentheses: `losing(g) == (n % 4 == 0)`";

static Node *child(const Node *node, size_t index) {
    return node->children.items[index];
}

static bool is_nonzero_literal(const Node *node) {
    return node->type == NODE_INTEGER && node->integer != 0;
}

/* A number may turn out to be 0, which is accepted as a game. */
static bool may_be(const Node *node, StaticType type) {
    return node->static_type == TYPE_UNKNOWN || node->static_type == type ||
           (type == TYPE_GAME && node->static_type == TYPE_INTEGER && !is_nonzero_literal(node));
}

static bool may_match(const Node *left, const Node *right) {
    return may_be(left, right->static_type) || may_be(right, left->static_type);
}

static const char *conversion(StaticType found, StaticType wanted) {
    if (wanted == TYPE_GAME) {
        return "name a position, such as `heap(n)`, or write `nothing`";
    }
    if (wanted == TYPE_BOARD) {
        return "make one with `rectangle(3, 4)` or `board(\"XX./.XX\")`";
    }
    if (wanted == TYPE_GRAPH) {
        return "make one with `graph([[0, 1], [1, 2]])`";
    }
    if (found >= TYPE_BOARD) {
        return found == TYPE_BOARD ? "`cells(b)` lists its cells, and `len(b)` counts them"
                                   : "`vertices(g)` lists its vertices, and `len(g)` counts them";
    }
    if (wanted == TYPE_LIST) {
        return "write a range such as `1..n`, or a list such as `[x]`";
    }
    switch (found) {
    case TYPE_TRUTH:
        return "write `if c then 1 else 0`";
    case TYPE_LIST:
        return wanted == TYPE_TRUTH ? "write `len(xs) > 0`, `any(xs)` or `all(xs)`"
                                    : "take one item with `xs[i]`, or write `len(xs)` or `sum(xs)`";
    case TYPE_GAME:
        return wanted == TYPE_TRUTH ? "write `winning(g)` or `losing(g)`"
                                    : "the value of a game is `sg(g)`";
    default:
        return "compare it with something, as in `x != 0`";
    }
}

static void report_type(Reporter *reporter, const Node *node, StaticType wanted, const char *role,
                        const char *hint) {
    diagnose_error(reporter, node->span, hint, "%s must be %s, but this is %s", role,
                   TYPE_NAMES[wanted], TYPE_NAMES[node->static_type]);
}

void types_require(Reporter *reporter, const Node *node, StaticType wanted, const char *role) {
    if (wanted != TYPE_UNKNOWN && !may_be(node, wanted)) {
        report_type(reporter, node, wanted, role, conversion(node->static_type, wanted));
    }
}

static void require_from(Reporter *reporter, const Node *node, size_t first, StaticType wanted,
                         const char *role) {
    for (size_t i = first; i < node->children.count; i++) {
        types_require(reporter, child(node, i), wanted, role);
    }
}

static bool either_is(const Node *left, const Node *right, StaticType type) {
    return left->static_type == type || right->static_type == type;
}

/* The cure for two operands that do not go together. */
static const char *mismatch_cure(const Node *left, const Node *right) {
    if (either_is(left, right, TYPE_BOARD)) {
        return "two boards are combined with `-`, `&`, `|` and `^`; `board(...)` makes one of a "
               "list";
    }
    if (either_is(left, right, TYPE_TRUTH)) {
        return "a truth is not a number: write `if c then 1 else 0`";
    }
    if (either_is(left, right, TYPE_LIST)) {
        return "put a single item in brackets, `[x]`, or take one with `xs[i]`";
    }
    return "the value of a game is `sg(g)`";
}

static StaticType reject_operands(Reporter *reporter, const Node *node) {
    const Node *left = child(node, 0);
    const Node *right = child(node, 1);
    bool is_product = node->operation == OPERATOR_MULTIPLY && !either_is(left, right, TYPE_TRUTH);
    diagnose_error(reporter, node->span,
                   is_product ? "one side must be a count" : mismatch_cure(left, right),
                   "`%s` cannot combine %s with %s", SIGNS[node->operation],
                   TYPE_NAMES[left->static_type], TYPE_NAMES[right->static_type]);
    return TYPE_UNKNOWN;
}

/* `+` and `*` give a list or a game if either side is one. */
static StaticType infer_sum_or_product(Reporter *reporter, const Node *node) {
    const Node *left = child(node, 0);
    const Node *right = child(node, 1);
    bool is_sum = node->operation == OPERATOR_ADD;
    bool fits =
        is_sum ? may_match(left, right) : may_be(left, TYPE_INTEGER) || may_be(right, TYPE_INTEGER);
    if (!fits || either_is(left, right, TYPE_TRUTH) || either_is(left, right, TYPE_BOARD) ||
        either_is(left, right, TYPE_GRAPH)) {
        return reject_operands(reporter, node);
    }
    if (either_is(left, right, TYPE_LIST)) {
        return TYPE_LIST;
    }
    if (either_is(left, right, TYPE_GAME)) {
        return TYPE_GAME;
    }
    if (is_sum && (is_nonzero_literal(left) || is_nonzero_literal(right))) {
        return TYPE_INTEGER;
    }
    return either_is(left, right, TYPE_UNKNOWN) ? TYPE_UNKNOWN : TYPE_INTEGER;
}

static StaticType infer_binary(Reporter *reporter, const Node *node) {
    Operator operation = node->operation;
    if (operation == OPERATOR_ADD || operation == OPERATOR_MULTIPLY) {
        return infer_sum_or_product(reporter, node);
    }
    const Node *left = child(node, 0);
    const Node *right = child(node, 1);
    if (operator_combines_boards(operation) && may_be(left, TYPE_BOARD) &&
        may_be(right, TYPE_BOARD)) {
        return either_is(left, right, TYPE_BOARD) ? TYPE_BOARD : TYPE_UNKNOWN;
    }
    if (either_is(left, right, TYPE_BOARD)) {
        return reject_operands(reporter, node);
    }
    for (size_t i = 0; i < 2; i++) {
        const Node *operand = child(node, i);
        if (may_be(operand, TYPE_INTEGER)) {
            continue;
        }
        bool is_logic = operation >= OPERATOR_BIT_AND && operation <= OPERATOR_BIT_XOR &&
                        operand->static_type == TYPE_TRUTH;
        report_type(reporter, operand, TYPE_INTEGER,
                    pool_printf(reporter->pool, "each side of `%s`", SIGNS[operation]),
                    is_logic ? "truths are combined with `and`, `or` and `!=`"
                             : conversion(operand->static_type, TYPE_INTEGER));
        return TYPE_UNKNOWN;
    }
    return TYPE_INTEGER;
}

static void check_comparisons(Reporter *reporter, Node *node) {
    bool is_chain = node->comparisons.count > 1;
    for (size_t i = 0; i < node->comparisons.count; i++) {
        Operator operation = node->comparisons.items[i];
        const Node *left = child(node, i);
        const Node *right = child(node, i + 1);
        if (operation == OPERATOR_IN || operation == OPERATOR_NOT_IN) {
            types_require(reporter, right,
                          right->static_type == TYPE_BOARD ? TYPE_BOARD : TYPE_LIST,
                          "what follows `in`");
        } else if (!may_match(left, right)) {
            bool needs_parentheses = is_chain && either_is(left, right, TYPE_TRUTH);
            diagnose_error(reporter, (Span){left->span.source, left->span.start, right->span.end},
                           needs_parentheses ? CHAIN_CURE : mismatch_cure(left, right),
                           "%s is compared with %s", TYPE_NAMES[left->static_type],
                           TYPE_NAMES[right->static_type]);
            return;
        } else if (is_chain && (operation == OPERATOR_EQUAL || operation == OPERATOR_NOT_EQUAL) &&
                   either_is(left, right, TYPE_UNKNOWN)) {
            node->hint = CHAIN_CURE;
        }
    }
}

static void check_fields(Reporter *reporter, const Node *node) {
    for (size_t i = 0; i < node->children.count; i++) {
        const Local *field = node->kind->field_names.items[i];
        bool is_converted = field->type >= TYPE_BOARD && child(node, i)->static_type == TYPE_LIST;
        if (field->type != TYPE_UNKNOWN && !may_be(child(node, i), field->type) && !is_converted) {
            types_require(reporter, child(node, i), field->type,
                          pool_printf(reporter->pool, "the field `%s` of `%s`", field->name,
                                      node->kind->name));
        }
    }
}

static void check_access(Reporter *reporter, const Node *node) {
    types_require(reporter, child(node, 0), TYPE_LIST, "what is indexed");
    for (size_t i = 1; i < node->children.count; i += node->type == NODE_UPDATE ? 2 : 1) {
        types_require(reporter, child(node, i), TYPE_INTEGER, "an index");
    }
}

/* The type that all the items of a list have. */
static StaticType item_type(const Node *list) {
    if (list->type == NODE_RANGE) {
        return TYPE_INTEGER;
    }
    if (list->type == NODE_COMPREHENSION) {
        return child(list, 0)->static_type;
    }
    StaticType common = TYPE_UNKNOWN;
    for (size_t i = 0; list->type == NODE_LIST && i < list->children.count; i++) {
        const Node *item = child(list, i);
        bool is_spread = item->type == NODE_RANGE && !item->is_parenthesised;
        StaticType type = is_spread ? TYPE_INTEGER : item->static_type;
        if (i > 0 && type != common) {
            return TYPE_UNKNOWN;
        }
        common = type;
    }
    return common;
}

static StaticType infer_choice(Reporter *reporter, const Node *node) {
    types_require(reporter, child(node, 0), TYPE_TRUTH, "a condition");
    StaticType type = child(node, 1)->static_type;
    return type == child(node, 2)->static_type ? type : TYPE_UNKNOWN;
}

static StaticType infer(Reporter *reporter, Node *node) {
    switch (node->type) {
    case NODE_INTEGER:
        return TYPE_INTEGER;
    case NODE_TRUTH:
        return TYPE_TRUTH;
    case NODE_NOTHING:
        return TYPE_GAME;
    case NODE_LOCAL:
        return node->local->type;
    case NODE_GLOBAL: /* a param may be replaced by anything */
        return node->definition->is_param ? TYPE_UNKNOWN : node->definition->body->static_type;
    case NODE_POSITION:
        check_fields(reporter, node);
        return TYPE_GAME;
    case NODE_BUILTIN:
        return node->builtin->result;
    case NODE_NEGATE:
    case NODE_COMPLEMENT:
        require_from(reporter, node, 0, TYPE_INTEGER,
                     node->type == NODE_NEGATE ? "what follows `-`" : "what follows `~`");
        return TYPE_INTEGER;
    case NODE_NOT:
    case NODE_AND:
    case NODE_OR:
        require_from(reporter, node, 0, TYPE_TRUTH, "a condition");
        return TYPE_TRUTH;
    case NODE_BINARY:
        return infer_binary(reporter, node);
    case NODE_COMPARE:
        check_comparisons(reporter, node);
        return TYPE_TRUTH;
    case NODE_IF:
        return infer_choice(reporter, node);
    case NODE_RANGE:
        require_from(reporter, node, 0, TYPE_INTEGER, "each end of a range");
        return TYPE_LIST;
    case NODE_LIST:
    case NODE_COMPREHENSION:
        return TYPE_LIST;
    case NODE_WHERE:
        return child(node, 0)->static_type;
    case NODE_INDEX:
    case NODE_SLICE:
    case NODE_UPDATE:
        check_access(reporter, node);
        return node->type == NODE_INDEX ? item_type(child(node, 0)) : TYPE_LIST;
    case NODE_NAME:
    case NODE_CALL:
        break;
    }
    return TYPE_UNKNOWN;
}

void types_infer(Reporter *reporter, Node *node) {
    node->static_type = infer(reporter, node);
}

void types_bind(Reporter *reporter, const Clause *clause) {
    if (clause->type == CLAUSE_IF) {
        types_require(reporter, clause->value, TYPE_TRUTH, "a condition");
        return;
    }
    StaticType bound = clause->value->static_type;
    if (clause->type == CLAUSE_FOR) {
        types_require(reporter, clause->value, TYPE_LIST, "what follows `in`");
        bound = item_type(clause->value);
    }
    if (clause->bind != BIND_UNPACK) {
        clause->names.items[0]->type = bound;
    } else if (bound != TYPE_UNKNOWN && bound != TYPE_LIST) {
        diagnose_error(reporter, clause->span, "bind one name, without brackets",
                       "only a list can be taken apart, but this binds %s", TYPE_NAMES[bound]);
    }
}
