/* What each built-in does to traits. One that is not listed here must be given fixed values. */
#include <string.h>

#include "lang/likeness/prover.h"
#include "lang/syntax/walk.h"
#include "runtime/value/board/board.h"

typedef struct {
    Prover *prover;
    Pool *pool;
    const Node *node;
    const Trait *arguments;
    size_t count;
    bool builds; /* an argument may drop the move */
} Call;

/* Unless the call is sound, gives up. */
static Trait provided(const Call *call, bool is_sound, Trait result) {
    return is_sound ? result : prover_refuse(call->prover, call->node);
}

static bool are_fixed_from(const Call *call, size_t first) {
    while (first < call->count && trait_is_fixed(call->arguments[first])) {
        first++;
    }
    return first >= call->count;
}

static Trait unordered(const Call *call, Trait item) {
    return trait_list(call->pool, ORDER_LOST, item);
}

/* Lists. */

static bool takes_list(const Call *call) {
    return trait_is_list(call->arguments[0]) && are_fixed_from(call, 1);
}

/* With these items, and in order if the argument is. */
static Trait list_like(const Call *call, Trait item) {
    bool is_kept = trait_order(call->arguments[0]) == ORDER_KEPT;
    return trait_list(call->pool, is_kept ? ORDER_KEPT : ORDER_LOST, item);
}

static Trait of_len(const Call *call) {
    TraitSort sort = call->arguments[0].sort;
    return provided(call, takes_list(call) || sort == TRAIT_BOARD || sort == TRAIT_GRAPH,
                    trait_of(TRAIT_FIXED));
}

/* A summary that the order of the items does not change. */
static Trait of_summary(const Call *call) {
    Trait item = trait_item(call->arguments[0]);
    return provided(call, call->count == 1 && takes_list(call) && trait_is_fixed(item),
                    trait_fixed(item.type == TYPE_INTEGER ? TYPE_INTEGER : TYPE_UNKNOWN));
}

/* These stop once they know, so the order decides whether an illegal position is met. */
static Trait of_search(const Call *call) {
    return provided(call, !call->builds, of_summary(call));
}

static Trait of_sum(const Call *call) {
    Trait item = trait_item(call->arguments[0]);
    Trait sum = item.sort == TRAIT_NEVER ? trait_fixed(TYPE_INTEGER) : item;
    if (item.sort == TRAIT_LIST) {
        sum =
            trait_list(call->pool, item.order == ORDER_KEPT ? ORDER_KEPT : ORDER_LOST, *item.item);
        sum.may_be_number = true;
    }
    bool is_kept = trait_order(call->arguments[0]) == ORDER_KEPT;
    return provided(call, takes_list(call) && (trait_is_game(item) || item.sort == TRAIT_LIST),
                    is_kept ? sum : trait_shuffled(call->pool, sum));
}

static Trait of_sorted(const Call *call) {
    return prove_sorted(call->prover, call->node, call->arguments[0]);
}

static Trait of_reversed(const Call *call) {
    return provided(call, takes_list(call), list_like(call, trait_item(call->arguments[0])));
}

static Trait of_remove_at(const Call *call) {
    return provided(call, trait_order(call->arguments[0]) == ORDER_KEPT, of_reversed(call));
}

static Trait of_indices(const Call *call) {
    return provided(call, takes_list(call), trait_of(TRAIT_FIXED));
}

static Trait of_subsets(const Call *call) {
    return list_like(call, of_reversed(call));
}

static Trait of_tuples(const Call *call) {
    Trait tuple = trait_list(call->pool, ORDER_KEPT, trait_item(call->arguments[0]));
    return provided(call, takes_list(call), list_like(call, tuple));
}

static Trait of_options(const Call *call) {
    return provided(call, trait_is_game(call->arguments[0]), unordered(call, trait_of(TRAIT_GAME)));
}

/* Boards. */

static bool takes_boards(const Call *call, size_t count) {
    return call->count >= count && trait_is_board(call->arguments[0]) &&
           trait_is_board(call->arguments[count - 1]) && are_fixed_from(call, count);
}

static Trait of_board(const Call *call) {
    return provided(call,
                    call->count == 1 &&
                        becomes_moved_board(call->node->children.items[0], call->arguments[0]),
                    trait_of(TRAIT_BOARD));
}

static Trait of_parts(const Call *call) {
    return provided(call, takes_boards(call, 1), unordered(call, trait_of(TRAIT_BOARD)));
}

/* They may be named, for a label. */
static Trait of_coordinates(const Call *call) {
    Trait pair = trait_list(call->pool, ORDER_KEPT, trait_of(TRAIT_OPAQUE));
    return provided(call, takes_boards(call, 1), trait_list(call->pool, ORDER_KEPT, pair));
}

static bool is_natural(const Node *node) {
    return node->type == NODE_INTEGER && node->integer >= 0;
}

/* Cells are lost only at the top and on the left. */
static Trait of_shift(const Call *call) {
    Node *const *given = call->node->children.items;
    prover_limit(call->prover, call->node, LIKENESS_SHIFTED);
    return provided(call, takes_boards(call, 1) && is_natural(given[1]) && is_natural(given[2]),
                    trait_of(TRAIT_BOARD));
}

static Likeness likeness_of_picture(Pool *pool, const Node *text) {
    enum { LONGEST_PICTURE = 256 };
    int64_t codes[LONGEST_PICTURE];
    for (size_t i = 0; i < text->children.count; i++) {
        if (i == LONGEST_PICTURE || text->children.items[i]->integer < '\t') {
            return LIKENESS_SHIFTED;
        }
        codes[i] = text->children.items[i]->integer;
    }
    Arena arena = arena_new(pool);
    Value picture = value_integer_list(&arena, codes, (int64_t)text->children.count);
    Board shape = board_of(board_from_picture(&arena, picture.list, ANY_MARK).figure);
    BoardBounds bounds = board_bounds(shape);
    Value laid = board_orient(&arena, shape, bounds, 0);
    for (int i = 1; i < ORIENTATIONS; i++) {
        if (figure_compare(laid.figure, board_orient(&arena, shape, bounds, i).figure) != 0) {
            return i < SWAP_AXES ? LIKENESS_SHIFTED : LIKENESS_MIRRORED;
        }
    }
    return LIKENESS_FULL;
}

/* What leaves a fixed shape as it is. A param may be given any value. */
static Likeness likeness_of_shape(Pool *pool, const Node *shape) {
    while ((is_builtin(shape, "board") && shape->children.count == 1) ||
           (shape->type == NODE_GLOBAL && !shape->definition->is_param &&
            !shape->definition->is_recursive)) {
        shape = shape->type == NODE_GLOBAL ? shape->definition->body : shape->children.items[0];
    }
    if (is_builtin(shape, "rectangle")) {
        return LIKENESS_MIRRORED;
    }
    return shape->type == NODE_LIST && shape->is_text ? likeness_of_picture(pool, shape)
                                                      : LIKENESS_SHIFTED;
}

static Trait of_placements(const Call *call) {
    Node *const *given = call->node->children.items;
    Trait shape = call->arguments[1];
    bool turns = call->count == 2 || (given[2]->type == NODE_TRUTH && given[2]->integer != 0);
    if (!turns && !trait_is_board(shape)) {
        prover_limit(call->prover, call->node, likeness_of_shape(call->pool, given[1]));
    }
    return provided(call,
                    trait_is_board(call->arguments[0]) &&
                        are_fixed_from(call, trait_is_board(shape) ? 2 : 1),
                    unordered(call, trait_of(TRAIT_BOARD)));
}

/* Graphs. */

static bool takes_graph(const Call *call) {
    return call->arguments[0].sort == TRAIT_GRAPH;
}

static Trait own_vertex(const Call *call) {
    return trait_vertex(call->arguments[0].naming);
}

static bool is_vertex(const Call *call, Trait trait) {
    return trait.sort == TRAIT_NEVER ||
           (trait.sort == TRAIT_VERTEX && trait.naming == call->arguments[0].naming);
}

static bool is_true_list(Trait trait) {
    return trait.sort == TRAIT_LIST && !trait.may_be_number;
}

static bool are_vertices(const Call *call, Trait trait) {
    return is_true_list(trait) && is_vertex(call, *trait.item);
}

static bool is_edge(const Call *call, Trait trait) {
    return are_vertices(call, trait) && (trait.order == ORDER_KEPT || trait.order == ORDER_EDGE);
}

static bool takes_vertex(const Call *call) {
    return takes_graph(call) && call->count >= 2 && is_vertex(call, call->arguments[1]) &&
           are_fixed_from(call, 2);
}

/* A graph of cells has names that depend on where they lie. */
static Trait of_graph(const Call *call) {
    return provided(call, call->count == 1 && (takes_boards(call, 1) || takes_graph(call)),
                    trait_graph(NO_NAMING));
}

static Trait of_vertices(const Call *call) {
    return provided(call, takes_graph(call), unordered(call, own_vertex(call)));
}

static Trait of_edges(const Call *call) {
    Order order = is_builtin(call->node, "arcs") ? ORDER_KEPT : ORDER_EDGE;
    return provided(call, takes_graph(call),
                    unordered(call, trait_list(call->pool, order, own_vertex(call))));
}

static Trait of_pieces(const Call *call) {
    return takes_graph(call) ? provided(call, call->count == 1, unordered(call, call->arguments[0]))
                             : of_parts(call);
}

static Trait of_neighbours(const Call *call) {
    return takes_graph(call) ? provided(call, takes_vertex(call), of_vertices(call))
                             : provided(call, takes_boards(call, 2), trait_of(TRAIT_BOARD));
}

static Trait of_measure(const Call *call) {
    return provided(call, takes_vertex(call), trait_fixed(TYPE_INTEGER));
}

static Trait of_with_weight(const Call *call) {
    return provided(call, takes_vertex(call), call->arguments[0]);
}

static Trait of_delete(const Call *call) {
    return provided(
        call, takes_vertex(call) || (takes_graph(call) && are_vertices(call, call->arguments[1])),
        call->arguments[0]);
}

static Trait of_cut(const Call *call) {
    Trait edges = call->arguments[1];
    bool are_edges = is_edge(call, edges) || (is_true_list(edges) && is_edge(call, *edges.item));
    return provided(call, takes_graph(call) && are_edges, call->arguments[0]);
}

/* Either end may give its name to the two. */
static Trait of_contract(const Call *call) {
    return provided(call, takes_graph(call) && is_edge(call, call->arguments[1]),
                    trait_graph(NO_NAMING));
}

static const struct {
    const char *name;
    Trait (*prove)(const Call *call);
} known[] = {
    {"len", of_len},
    {"min", of_summary},
    {"max", of_summary},
    {"xor", of_summary},
    {"mex", of_summary},
    {"count", of_summary},
    {"any", of_search},
    {"all", of_search},
    {"sum", of_sum},
    {"sorted", of_sorted},
    {"reversed", of_reversed},
    {"remove_at", of_remove_at},
    {"indices", of_indices},
    {"subsets", of_subsets},
    {"tuples", of_tuples},
    {"options", of_options},
    {"board", of_board},
    {"cells", of_parts},
    {"lines", of_parts},
    {"coordinates", of_coordinates},
    {"shift", of_shift},
    {"placements", of_placements},
    {"graph", of_graph},
    {"vertices", of_vertices},
    {"edges", of_edges},
    {"arcs", of_edges},
    {"pieces", of_pieces},
    {"neighbours", of_neighbours},
    {"predecessors", of_neighbours},
    {"degree", of_measure},
    {"weight", of_measure},
    {"with_weight", of_with_weight},
    {"delete", of_delete},
    {"cut", of_cut},
    {"contract", of_contract},
};

/* Of fixed values. It helps to know an empty board, and a number. */
static Trait of_fixed(const Call *call) {
    const Node *node = call->node;
    bool is_blank = is_builtin(node, "board") &&
                    becomes_moved_board(node->children.items[0], call->arguments[0]);
    bool is_number = is_builtin(node, "min") || is_builtin(node, "max") || is_builtin(node, "sum");
    for (size_t i = 0; i < call->count; i++) {
        Trait argument = call->arguments[i];
        is_number &= (call->count == 1 ? trait_item(argument) : argument).type == TYPE_INTEGER;
    }
    return is_blank ? trait_of(TRAIT_EMPTY) : trait_fixed(is_number ? TYPE_INTEGER : TYPE_UNKNOWN);
}

Trait prove_builtin(Prover *prover, const Node *node) {
    size_t count = node->children.count;
    Trait *arguments = POOL_ARRAY(prover->pool, Trait, count);
    int builds = prover->builds;
    if (is_builtin(node, "min") || is_builtin(node, "max") || is_builtin(node, "gcd")) {
        prove_operands(prover, node->children.items, count, arguments);
    } else {
        for (size_t i = 0; i < count; i++) {
            arguments[i] = prove_node(prover, node->children.items[i]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (arguments[i].sort == TRAIT_NEVER) {
            return arguments[i];
        }
    }
    Call call = {prover, prover->pool, node, arguments, count, prover->builds > builds};
    if (are_fixed_from(&call, 0)) {
        return of_fixed(&call);
    }
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (strcmp(known[i].name, node->builtin->name) == 0) {
            return known[i].prove(&call);
        }
    }
    return prover_refuse(prover, node);
}
