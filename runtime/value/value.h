/* The values of the language. A Value is two words and is passed by copy. Lists, sums and figures
 * point into an Arena and die with it; value_keep moves one somewhere longer-lived. */
#ifndef GRUNDY_VALUE_VALUE_H
#define GRUNDY_VALUE_VALUE_H

#include "runtime/base/arena.h"

/* One position, as a number that is equal exactly when the positions are (see store.h). */
typedef uint64_t Position;

typedef enum {
    VALUE_INTEGER, /* zero, so that one OR tests two operands */
    VALUE_TRUTH,
    VALUE_POSITION, /* a game of exactly one part */
    VALUE_LIST,
    VALUE_SUM,   /* a game of no parts, or of several */
    VALUE_BOARD, /* these two are figures: see figure.h */
    VALUE_GRAPH,
} ValueType;

/* Equal figures have equal words. What those mean is for board.h and graph.h to say. */
typedef struct {
    int64_t length;
    uint64_t words[];
} Figure;

typedef struct List List;

/* The parts stay in the order written, for printing; comparison ignores it. */
typedef struct {
    int64_t count;
    Position parts[];
} Sum;

typedef struct {
    union {
        int64_t integer; /* also a truth, as 0 or 1 */
        Position position;
        const List *list;
        const Sum *sum;
        const Figure *figure;
    };
    int64_t type; /* a ValueType */
} Value;

struct List {
    int64_t length;
    const Value *items; /* NULL for a range */
    int64_t first;      /* of a range; for other lists 0, or their items as a mask, once known */
    uint32_t shared_id; /* cached by the store; 0 until it has seen this list */
    uint16_t depth;     /* at least the levels of nesting: 1 for a flat list */
    bool is_permanent;  /* lives as long as the store, so value_keep need not copy it */
    bool is_text;       /* was written as text, so a label shows it as text */
};

/* Bounds every recursion over a value. */
enum { MAX_VALUE_DEPTH = 500 };

typedef VEC(Value) Values;
typedef VEC(Position) Positions;

static inline Value value_integer(int64_t integer) {
    return (Value){.integer = integer, .type = VALUE_INTEGER};
}

static inline Value value_truth(bool truth) {
    return (Value){.integer = truth, .type = VALUE_TRUTH};
}

static inline Value value_position(Position position) {
    return (Value){.position = position, .type = VALUE_POSITION};
}

static inline Value value_sum(const Sum *sum) {
    return sum->count == 1 ? value_position(sum->parts[0]) : (Value){.sum = sum, .type = VALUE_SUM};
}

/* Word by word: one wide load of what two narrow stores have just written stalls the processor. */
static inline void value_copy(Value *to, const Value *from) {
    to->integer = *(const volatile int64_t *)&from->integer;
    to->type = from->type;
}

/* The header of a list that the caller has just made, and so may still change. */
static inline List *list_being_built(Value value) {
    return (List *)value.list;
}

static inline bool value_is_figure(Value value) {
    return value.type >= VALUE_BOARD;
}

static inline bool value_is_game(Value value) {
    return value.type == VALUE_POSITION || value.type == VALUE_SUM;
}

/* A game, or the 0 that stands for `nothing`. */
static inline bool value_acts_as_game(Value value) {
    return value_is_game(value) || (value.type == VALUE_INTEGER && value.integer == 0);
}

static inline Value list_item(const List *list, int64_t index) {
    return list->items ? list->items[index] : value_integer(list->first + index);
}

/* The parts of anything that acts as a game. */
static inline int64_t game_size(Value game) {
    return game.type == VALUE_SUM ? game.sum->count : game.type == VALUE_POSITION;
}

static inline Position game_part(Value game, int64_t index) {
    return game.type == VALUE_SUM ? game.sum->parts[index] : game.position;
}

/* For qsort. The order has no meaning, and may differ between runs; order.h has one that does. */
int position_compare(const void *left, const void *right);

/* A list of `items`, which must already live in the arena or outlast it. */
Value value_list_over(Arena *arena, const Value *items, int64_t length);
/* The same, for items taken from `source`: what is made from text is still text. */
Value value_list_like(Arena *arena, const List *source, const Value *items, int64_t length);
/* A list of a copy of `items`. */
Value value_list(Arena *arena, const Value *items, int64_t length);
Value value_integer_list(Arena *arena, const int64_t *integers, int64_t length);
Value value_range(Arena *arena, int64_t first, int64_t last);
/* `count` items from index `first`, sharing the list's memory. */
Value value_slice(Arena *arena, const List *list, int64_t first, int64_t count);
/* A sum whose parts the caller fills in. */
Sum *sum_new(Arena *arena, int64_t count);
Value value_game(Arena *arena, const Position *parts, int64_t count);

/* The game with one of its parts replaced by the parts of another. */
Value game_replace_part(Arena *arena, Value game, int64_t part, Value replacement);

/* A list's items in a fresh array that may be changed, with room for `extra` more. */
Value *list_unpack(Arena *arena, const List *list, int64_t extra);

/* A deep copy in `arena`. */
Value value_keep(Arena *arena, Value value);

/* "a number", "a truth", "a list", "a game", "a board" or "a graph". */
const char *value_type_name(Value value);

_Noreturn void value_fail_too_deep(Context *context);

#endif
