/* Built-ins on graphs that are written as lists and masks. */
#include "runtime/base/integers.h"
#include "runtime/vm/builtins/groups.h"

enum { MASK_BITS = 63 };

/* Returns false for [v], a vertex on no edge, which is then both ends. */
static bool read_edge(Machine *machine, const List *edges, int64_t index, int64_t ends[2]) {
    Value edge = list_item(edges, index);
    context_spend(machine->context, 1);
    if (edge.type != VALUE_LIST || edge.list->length < 1 || edge.list->length > 2) {
        fail(machine->context, "write edges as [[0, 1], [1, 2]], or two numbers a line in a file",
             "edge number %lld is not a list of two vertices", (long long)index + 1);
    }
    for (int i = 0; i < 2; i++) {
        ends[i] = expect_natural(machine, list_item(edge.list, i % edge.list->length), "a vertex");
    }
    return edge.list->length == 2;
}

/* A counting sort of the edges by their first end, and by the second too if `directions` is 2. */
static Value adjacency(Machine *machine, Value argument, int directions) {
    const List *edges = expect_list(machine, argument, "the edges");
    Arena *arena = &machine->scratch;
    int64_t ends[2];
    int64_t largest = -1;
    for (int64_t i = 0; i < edges->length; i++) {
        read_edge(machine, edges, i, ends);
        largest = larger(largest, larger(ends[0], ends[1]));
    }
    Value *rows = arena_alloc(arena, (uint64_t)largest + 1, sizeof(Value));
    int64_t *next = ARENA_ARRAY(arena, int64_t, largest + 2);
    for (int64_t v = 0; v < largest + 2; v++) {
        HEED_LIMITS(machine->context, v);
        next[v] = 0;
    }
    for (int64_t i = 0; i < edges->length; i++) {
        bool is_edge = read_edge(machine, edges, i, ends);
        for (int side = 0; is_edge && side < (ends[0] == ends[1] ? 1 : directions); side++) {
            next[ends[side] + 1]++;
        }
    }
    for (int64_t v = 0; v <= largest; v++) {
        next[v + 1] += next[v];
    }
    Value *targets = ARENA_ARRAY(arena, Value, next[largest + 1]);
    for (int64_t i = 0; i < edges->length; i++) {
        bool is_edge = read_edge(machine, edges, i, ends);
        for (int side = 0; is_edge && side < (ends[0] == ends[1] ? 1 : directions); side++) {
            targets[next[ends[side]]++] = value_integer(ends[1 - side]);
        }
    }
    for (int64_t v = 0; v <= largest; v++) {
        HEED_LIMITS(machine->context, v);
        int64_t first = v == 0 ? 0 : next[v - 1];
        rows[v] = value_list_over(arena, targets + first, next[v] - first);
    }
    return value_list_over(arena, rows, largest + 1);
}

BUILTIN(successors) {
    return adjacency(machine, arguments[0], 1);
}

BUILTIN(list_neighbours) {
    if (count > 1) {
        fail(machine->context, "write neighbours(edges)[v] for those of one vertex",
             "neighbours of a list of edges takes no other argument");
    }
    return adjacency(machine, arguments[0], 2);
}

static uint64_t work_out_mask(Machine *machine, Value entry) {
    if (entry.type != VALUE_LIST) {
        return (uint64_t)expect_natural(machine, entry, "a mask");
    }
    uint64_t mask = 0;
    for (int64_t i = 0; i < entry.list->length; i++) {
        context_spend(machine->context, 1);
        int64_t other = expect_natural(machine, list_item(entry.list, i), "a vertex");
        mask |= other < MASK_BITS ? UINT64_C(1) << other : 0;
    }
    if (entry.list->items != NULL) {
        ((List *)entry.list)->first = (int64_t)mask;
    }
    return mask;
}

static inline uint64_t neighbour_mask(Machine *machine, Value entry) {
    int64_t known = entry.type == VALUE_INTEGER                     ? entry.integer
                    : entry.type == VALUE_LIST && entry.list->items ? entry.list->first
                                                                    : 0;
    return known > 0 ? (uint64_t)known : work_out_mask(machine, entry);
}

BUILTIN(components) {
    uint64_t left = (uint64_t)expect_natural(machine, arguments[0], "a mask");
    const List *adjacent = expect_list(machine, arguments[1], "the second argument of components");
    if (bit_length(left) > adjacent->length) {
        fail(machine->context, "give one entry for every vertex, even one with no neighbour",
             "the mask has vertex %d, but `adjacent` has only %lld entries", bit_length(left) - 1,
             (long long)adjacent->length);
    }
    Value found[MASK_BITS];
    int64_t found_count = 0;
    while (left != 0) {
        uint64_t before = left;
        uint64_t frontier = left & (0 - left);
        for (left ^= frontier; frontier != 0 && left != 0;) {
            Value entry = list_item(adjacent, __builtin_ctzll(frontier));
            uint64_t reached = neighbour_mask(machine, entry) & left;
            left ^= reached;
            frontier = (frontier & (frontier - 1)) | reached;
        }
        found[found_count++] = value_integer((int64_t)(before ^ left));
    }
    context_spend(machine->context, 4);
    return value_list(&machine->scratch, found, found_count);
}
