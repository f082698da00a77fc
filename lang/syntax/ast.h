/* The syntax tree. The parser builds it with names as written; resolution rewrites it in place, so
 * that later phases meet no NODE_NAME and no NODE_CALL. No tree is deeper than MAX_TREE_DEPTH and
 * no construct has more than MAX_CLAUSES clauses, so recursive walks are safe. */
#ifndef GRUNDY_LANG_SYNTAX_AST_H
#define GRUNDY_LANG_SYNTAX_AST_H

#include "lang/load.h"
#include "runtime/position/table.h"
#include "runtime/vm/builtins.h"

enum { MAX_TREE_DEPTH = 1000, MAX_CLAUSES = 100 };

typedef struct Node Node;
typedef struct Definition Definition;
typedef struct KindNode KindNode;
typedef struct Module Module; /* one file and its scope; private to loading */
typedef VEC(Node *) Nodes;

/* A field, a def's parameter, or a name bound by a clause. Uses point at the one Local. */
typedef struct {
    const char *name;
    Span span;
    StaticType type;
} Local;

typedef VEC(Local *) Locals;

typedef enum { CLAUSE_FOR, CLAUSE_IF, CLAUSE_WHERE } ClauseType;
typedef enum { BIND_NAME, BIND_UNPACK, BIND_PARAM } BindType;

/* One binder or one test: `for a in xs, b in ys` is two clauses. */
typedef struct {
    ClauseType type;
    Span span;
    BindType bind;
    Locals names;      /* several only for BIND_UNPACK; none for CLAUSE_IF */
    Definition *param; /* BIND_PARAM: later uses of the name are NODE_GLOBAL, not the Local */
    Node *value;
    int invariant_count; /* of a `for`, in the IR */
} Clause;

typedef VEC(Clause) Clauses;

typedef enum {
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_POWER,
    OPERATOR_BIT_AND,
    OPERATOR_BIT_OR,
    OPERATOR_BIT_XOR,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_LESS,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL,
    OPERATOR_IN,
    OPERATOR_NOT_IN,
} Operator;

static inline bool operator_combines_boards(Operator operation) {
    return operation == OPERATOR_SUBTRACT ||
           (operation >= OPERATOR_BIT_AND && operation <= OPERATOR_BIT_XOR);
}

/* The comments list each type's children. */
typedef enum {
    NODE_INTEGER,       /* none; `integer` */
    NODE_TRUTH,         /* none; `integer` */
    NODE_NOTHING,       /* none */
    NODE_NAME,          /* none; `name` */
    NODE_CALL,          /* arguments; `name` */
    NODE_LOCAL,         /* none; `local` */
    NODE_GLOBAL,        /* arguments, none for a param or a constant; `definition` */
    NODE_POSITION,      /* fields; `kind` */
    NODE_BUILTIN,       /* arguments; `builtin` */
    NODE_NEGATE,        /* operand */
    NODE_COMPLEMENT,    /* operand */
    NODE_NOT,           /* operand */
    NODE_AND,           /* left, right */
    NODE_OR,            /* left, right */
    NODE_BINARY,        /* left, right; `operation` */
    NODE_COMPARE,       /* two or more operands; `comparisons`, one fewer */
    NODE_IF,            /* condition, then, else */
    NODE_RANGE,         /* first, last */
    NODE_LIST,          /* items; `is_set`. Text is a list of NODE_INTEGER. */
    NODE_COMPREHENSION, /* item; `clauses`, `is_set`. Also the lone argument of f(x for ...). */
    NODE_WHERE,         /* body; `clauses`, all CLAUSE_WHERE: the body of a def or a formula */
    NODE_INDEX,         /* list, index */
    NODE_SLICE,         /* list, first, last; a missing end is 0 or INT64_MAX */
    NODE_UPDATE,        /* list, then an index and a value for each change */
} NodeType;

/* What a value is sure to be and, if it is a list, each of its items. Never a game or a figure. */
typedef struct {
    StaticType type, item;
} SureType;

struct Node {
    NodeType type;
    Span span;
    StaticType static_type;
    int depth;
    bool is_parenthesised; /* a range among a list's items is spread unless it is */
    bool is_set;
    bool is_character; /* a NODE_INTEGER written in quotes, alone */
    bool is_text;      /* a NODE_LIST written in quotes */
    const char *hint;  /* replaces the usual cure if evaluating this node fails; may be NULL */
    Nodes children;
    Clauses clauses;
    int64_t integer;
    Operator operation;
    VEC(Operator) comparisons;
    const char *name;
    Span name_span;
    Local *local;
    Definition *definition;
    KindNode *kind;
    const Builtin *builtin;
    /* The rest is set only in the IR; see lang/ir/ir.h. */
    SureType sure;
    Node *guard;                /* of a position, if it is inlined */
    const Clause *invariant_of; /* the loop through which the node stays the same; may be NULL */
    int invariant_number;       /* among that loop's */
    bool is_pinned;             /* is neither lifted nor hoisted, though its parts may be */
};

/* A `param` or a `def`. */
struct Definition {
    const char *name;
    Span span;
    int index; /* in program->definitions */
    bool is_param;
    bool is_own;       /* declared by the main file */
    bool is_constant;  /* a param, or a def without parentheses */
    bool is_recursive; /* can reach itself through other defs */
    bool solves;       /* can reach a solving built-in */
    Locals parameters;
    Node *body;                /* for a param that `use` sets, the expression given there */
    Module *scope;             /* the file whose names the body sees */
    VEC(Definition *) callees; /* the params and defs that the body names; may repeat */
    const Builtin *solves_by;  /* one solving built-in that it can reach */
};

/* An expression with clauses: a query, a claim or a symmetry. */
struct QueryNode {
    Span span;
    const char *title; /* of a claim; may be NULL */
    Node *value;
    Clauses clauses;
};

/* A piece of a label: literal text, or the expression in a pair of braces. */
typedef struct {
    const char *text;
    Node *value;
} LabelPart;

typedef struct {
    Span span;
    bool from_code; /* written out from a `code` statement, whose span all its nodes carry */
    bool has_label;
    VEC(LabelPart) label;
    Node *result;
    Node *score; /* may be NULL */
    Clauses clauses;
} MoveNode;

struct KindNode {
    const char *name;
    Span span;
    int index; /* in program->kinds */
    VEC(Field) fields;
    Locals field_names; /* shared by the guard and by every statement below */
    Node *guard;        /* may be NULL */
    VEC(MoveNode *) moves;
    VEC(QueryNode *) symmetries;
    Node *sg_formula, *losing_formula; /* may be NULL */
    Node *show;                        /* likewise */
};

/* The main file and all that it uses, as one whole. */
struct Program {
    Pool *pool;
    Pool *query_pool; /* for the diagnostics of queries */
    Diagnostics *diagnostics;
    Module *main;
    PlayConvention convention;
    VEC(Definition *) definitions;
    VEC(KindNode *) kinds;
    KindNode *main_kind;     /* may be NULL */
    Definition *start;       /* the main file's constant of that name; may be NULL */
    VEC(QueryNode *) claims; /* the main file's only */
    const Program *ir;       /* the same as the back ends read it */
};

#endif
