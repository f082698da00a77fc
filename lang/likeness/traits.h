/* A trait says how the value of an expression in one position is related to its value in a twin
 * of that position. Every trait also says that the two evaluations end alike: both with a value,
 * or both by dropping the move. */
#ifndef GRUNDY_LANG_LIKENESS_TRAITS_H
#define GRUNDY_LANG_LIKENESS_TRAITS_H

#include "lang/syntax/ast.h"

typedef enum {
    TRAIT_NEVER,  /* there is no value: an item of [] */
    TRAIT_FIXED,  /* the two are equal */
    TRAIT_EMPTY,  /* the board without cells, which is both fixed and moved */
    TRAIT_BOARD,  /* moved as the position's boards are */
    TRAIT_GRAPH,  /* renamed by `naming` */
    TRAIT_VERTEX, /* likewise */
    TRAIT_GAME,   /* of one type, and if that is a game, their parts are twins */
    TRAIT_LIST,   /* their items correspond; or they are equal, and no lists */
    TRAIT_END,    /* one of two items that may have changed places: see pairs.c */
    TRAIT_OPAQUE, /* nothing is known, so it may be named but not used */
} TraitSort;

typedef enum {
    ORDER_KEPT,
    ORDER_SORTED, /* ascending in both */
    ORDER_EDGE,   /* of two vertices, and kept if their graph is directed */
    ORDER_LOST,
} Order;

/* Namings and pairs are numbered from one count. A graph whose naming has no number is isomorphic
 * to its twin, but no vertex is known to belong to it. */
enum { NO_NAMING = 0 };

typedef struct Trait Trait;
struct Trait {
    TraitSort sort;
    StaticType type; /* of a fixed value */
    int naming;
    int pair, side;     /* of an end */
    Order order;        /* of a list, or of the list that an end came from */
    bool may_be_number; /* sum(lists) is 0 if there are none, and 0 may name a vertex */
    int depth;          /* of lists within lists */
    const Trait *item;  /* of a list; or what an end would be, had the order been kept */
    const Trait *parts; /* more exactly, each item of a short list; may be NULL */
    size_t part_count;
};

static inline Trait trait_of(TraitSort sort) {
    return (Trait){.sort = sort};
}

static inline Trait trait_fixed(StaticType type) {
    return (Trait){.sort = TRAIT_FIXED, .type = type};
}

static inline Trait trait_graph(int naming) {
    return (Trait){.sort = TRAIT_GRAPH, .naming = naming};
}

static inline Trait trait_vertex(int naming) {
    return (Trait){.sort = naming == NO_NAMING ? TRAIT_OPAQUE : TRAIT_VERTEX, .naming = naming};
}

static inline bool trait_is_board(Trait trait) {
    return trait.sort == TRAIT_BOARD || trait.sort == TRAIT_EMPTY || trait.sort == TRAIT_NEVER;
}

Trait trait_list(Pool *pool, Order order, Trait item);
Trait trait_tuple(Pool *pool, const Trait *parts, size_t count);

bool trait_is_fixed(Trait trait);
bool trait_is_game(Trait trait);
bool trait_is_list(Trait trait);

/* Of a trait that may be a list. */
Trait trait_item(Trait list);
Order trait_order(Trait list);

/* Whether `==` between two such values has the same answer in a twin. */
bool traits_compare_alike(Trait left, Trait right);

/* What is true of a value that has one trait or the other. */
Trait trait_join(Pool *pool, Trait left, Trait right);

bool traits_equal(Trait left, Trait right);

/* For a value that leaves a loop or a call, where each turn had namings of its own: forgets those
 * numbered after `mark`, and ends. */
Trait trait_leave(Pool *pool, Trait trait, int mark);

/* For a sum whose terms may come in another order in a twin. */
Trait trait_shuffled(Pool *pool, Trait sum);

#endif
