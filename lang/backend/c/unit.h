/* One file of C being written, and what the parts of the generator ask of one another. */
#ifndef GRUNDY_LANG_UNIT_H
#define GRUNDY_LANG_UNIT_H

#include "lang/backend/c/generate.h"
#include "lang/syntax/walk.h"
#include "runtime/text/text.h"

#define A_NUMBER ((WordType){WORD_NUMBER, 0})
#define A_TRUTH ((WordType){WORD_TRUTH, 0})
#define A_GAME ((WordType){WORD_GAME, 0})
#define A_BOARD ((WordType){WORD_BOARD, 0})
#define ANYTHING ((WordType){WORD_ANY, 0})

/* A value that has been worked out: a variable of the C, or a number. */
typedef struct {
    WordType type;
    char text[32];
} Operand;

typedef struct Named {
    const Local *local;
    Operand value;
    const struct Named *outer;
} Named;

/* A def or a guard, as a function of C for one choice of its arguments' types. */
typedef struct {
    const Node *body;
    const Locals *parameters;
    WordType *arguments;
    WordType result;
    bool is_written; /* in this pass */
} Routine;

/* A constant that has been worked out. */
typedef struct {
    const void *key; /* its definition, or its node */
    bool is_usable;
    Value value;
    Operand operand;
} KnownConstant;

/* What becomes of a move's result. */
typedef enum { SINK_LIST, SINK_BOX } SinkType;

enum { CANCEL_GIVES_UP = -1, CANCEL_RETURNS = -2 };

/* A call with none but the position's own fields, which is made once for the position. */
typedef struct {
    size_t routine;
    const char *arguments;
    int number; /* of its variables */
} SharedCall;

/* The function in hand. */
typedef struct {
    Text text;
    const Named *names;
    int cancel; /* the label that an illegal position jumps to, or one of the above */
    SinkType sink;
    bool has_own_key; /* `position` and `fields` are those of the entry */
    bool is_routine, calls_itself;
    size_t routine;     /* its number, if so */
    const Operand *own; /* the fields of the position in hand; NULL if there is none */
    int open_loops;
    VEC(SharedCall) shared_calls;
} Body;

typedef struct {
    Pool *pool, *lasting;
    Machine *machine;
    const Program *program;
    Native *native;
    Body body;
    Text data;                      /* the constants, which every pass shares */
    Text prototypes, routines_text; /* of this pass */
    int numbers_used;               /* for variables and labels */
    VEC(Routine) routines;
    VEC(KnownConstant) constants;
    bool types_have_changed; /* of some routine's result, so the pass has to be made again */
    bool has_given_up;       /* somewhere, whatever the values */
    int depth;
    Span span; /* of the expression in hand, or else of the latest */
} Unit;

/* unit.c */
void unit_write(Unit *unit, const char *format, ...) PRINTF_LIKE(2);
/* A new variable with this value. */
Operand unit_define(Unit *unit, WordType type, const char *format, ...) PRINTF_LIKE(3);
Operand operand_number(WordType type, int64_t number);
Operand unit_give_up(Unit *unit);
void unit_cancel_if(Unit *unit, const char *condition);
void unit_bind(Unit *unit, const Local *local, Operand value);
/* Gives up unless the operand is of the type, or can stand for it as 0 does for a game. */
Operand unit_convert(Unit *unit, Operand operand, WordType type);
/* Widens a type to cover another; a number and a game make a game. */
bool unit_unify(WordType *type, WordType other);
/* "a, b, c" */
const char *unit_join(Unit *unit, const Operand *operands, size_t count);
/* Calls back to a site, whose arguments this fills in. */
Operand unit_call_back(Unit *unit, NativeSite site, const Operand *arguments, size_t count);

static inline bool is_a(Operand operand, WordBase base) {
    return operand.type.depth == 0 && operand.type.base == base;
}

static inline WordType item_type(WordType list) {
    return (WordType){list.base, list.depth > 0 ? list.depth - 1 : 0};
}

static inline WordType list_type(WordType item) {
    return (WordType){item.base, item.depth + 1};
}

static inline const Node *child_of(const Node *node, size_t index) {
    return node->children.items[index];
}

/* constants.c: NULL unless the node is the same for every position, and could be worked out. */
const KnownConstant *constant_at(Unit *unit, const Node *node);

/* For a list that does not change, a list of its running totals from 0; or else NULL. */
const Operand *constant_totals(Unit *unit, const Node *list);
/* The same for the values of sum(... for x in a..b) or `count` with x = 0, 1, ..., if the items
 * read no other name. */
const Operand *constant_range_totals(Unit *unit, const Node *fold);

/* expressions.c */
Operand write_value(Unit *unit, const Node *node);
Operand write_as(Unit *unit, const Node *node, WordType type);
Operand write_test(Unit *unit, Operator test, Operand left, Operand right);
Operand write_list(Unit *unit, const Node *node); /* gives up unless it is one */
Operand *write_children(Unit *unit, const Node *node);

/* calls.c: `can_cancel` is false for a guard. */
Operand write_call(Unit *unit, const Node *body, const Locals *parameters, const Operand *arguments,
                   bool can_cancel);

/* Declares what the shared calls of the text since `start` need, in front of that text. */
void declare_shared_calls(Unit *unit, size_t start);

/* loops.c */
typedef struct {
    int label; /* of the clauses' end */
    const Named *names;
    VEC(int) loops; /* by the label of each one's next turn */
    bool may_leave_early;
    /* If set, and there is just one loop, this list is made with room for its every turn. */
    const char *collection;
    /* For a query's own loops, which may run for any time: the site that looks at the limits, and
     * the variable with the turns of those that are open, multiplied together. */
    const char *heed, *all_turns;
    const char *range_end; /* of the innermost loop, if that runs over a range */
} OpenLoops;

void loops_open(Unit *unit, const Clauses *clauses, OpenLoops *open);
/* The same for the items of a comprehension or of any other list. Returns the item in hand. */
Operand loops_open_items(Unit *unit, const Node *list, OpenLoops *open);
/* The label of the next turn. */
int loops_next(const OpenLoops *open);
/* Each turn gives back the lists that it made, unless it `keeps` them. */
void loops_close(Unit *unit, OpenLoops *open, bool keeps);
size_t loops_in(const Clauses *clauses);
/* Returns false, having written nothing, unless it is a range. */
bool write_range_ends(Unit *unit, const Node *node, Operand *first, Operand *last);

/* lists.c */
Operand write_list_literal(Unit *unit, const Node *node);
Operand write_comprehension(Unit *unit, const Node *node);
Operand write_update(Unit *unit, const Node *node);
/* `operation` is in_order or as_set. */
Operand write_ordered(Unit *unit, const char *operation, Operand list);

/* builtins.c */
Operand write_builtin(Unit *unit, const Node *node);

/* boards.c */
static inline bool unit_has_board(const Unit *unit) {
    return unit->native->query == NULL &&
           unit->machine->store->kinds[unit->native->kind->index].is_one_board;
}

Operand write_board_operator(Unit *unit, Operator operation, Operand left, Operand right);
Operand write_board_key(Unit *unit, const KindNode *kind, Operand board);
/* Returns false, having written nothing, unless the built-in may be one on boards. */
bool write_of_board(Unit *unit, const Node *node, Operand *result);

/* queries.c: returns false if it would be of no use. */
bool write_query(Unit *unit, const QueryNode *query);
/* After `for x in a..b`: if the next clause is `if losing(p(..., x, ...))`, passes over the turns
 * that are known to fail it. */
void write_passing_over_wins(Unit *unit, const Clause *loop, const Clause *next,
                             const OpenLoops *open);
Operand write_question(Unit *unit, const Node *node); /* a solving built-in */

/* positions.c */
/* Cancels if the fields are illegal. */
void write_legality(Unit *unit, const KindNode *kind, const Operand *fields);
Operand *write_fields(Unit *unit, const Node *position);
Operand write_key_of(Unit *unit, const KindNode *kind, const Operand *fields);
Operand write_key(Unit *unit, const Node *position);
/* Sends the result of a move to the sink, as one option. */
void write_option(Unit *unit, const Node *result);

#endif
