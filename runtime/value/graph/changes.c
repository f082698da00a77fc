/* What moves do to a graph. Each takes time in proportion to its vertices and edges. */
#include <string.h>

#include "runtime/value/graph/graph_value.h"

static int64_t *copy_or_zeros(Arena *arena, const int64_t *numbers, int64_t count) {
    int64_t *copy = ARENA_ARRAY(arena, int64_t, count);
    if (numbers != NULL) {
        return memcpy(copy, numbers, (size_t)count * sizeof *copy);
    }
    return memset(copy, 0, (size_t)count * sizeof *copy);
}

static const int64_t *pick(Arena *arena, const int64_t *numbers, const int64_t *places,
                           int64_t count) {
    int64_t *picked = ARENA_ARRAY(arena, int64_t, count);
    for (int64_t i = 0; i < count; i++) {
        picked[i] = numbers[places[i]];
    }
    return picked;
}

/* Gives the vertices of `part` the names and weights that its members have in `whole`. */
static void inherit(Arena *arena, GraphView *part, const GraphView *whole, const int64_t *members) {
    part->weights = whole->weights ? pick(arena, whole->weights, members, part->order) : NULL;
    if (whole->letters == NULL) {
        part->names = whole->names ? pick(arena, whole->names, members, part->order) : members;
        return;
    }
    int64_t *ends = ARENA_ARRAY(arena, int64_t, part->order);
    int64_t length = 0;
    for (int64_t v = 0; v < part->order; v++) {
        ends[v] = length += whole->names[members[v]] - graph_text_start(whole, members[v]);
    }
    int64_t *letters = ARENA_ARRAY(arena, int64_t, length);
    part->names = ends;
    part->letters = letters;
    for (int64_t v = 0; v < part->order; v++) {
        int64_t start = graph_text_start(part, v);
        memcpy(letters + start, whole->letters + graph_text_start(whole, members[v]),
               (size_t)(ends[v] - start) * sizeof *letters);
    }
}

/* The graph on some vertices, which increase. Each has its new number in `places`, and any other
 * that they lead to has NO_VERTEX. */
static Value subgraph(Arena *arena, const GraphView *graph, const int64_t *members, int64_t count,
                      const int64_t *places) {
    int64_t room = 1;
    for (int64_t v = 0; v < count; v++) {
        room += graph->first[members[v] + 1] - graph->first[members[v]];
    }
    int64_t *first = ARENA_ARRAY(arena, int64_t, count + 1);
    int64_t *targets = ARENA_ARRAY(arena, int64_t, room);
    int64_t arcs = first[0] = 0;
    for (int64_t v = 0; v < count; v++) {
        const int64_t *end = graph->targets + graph->first[members[v] + 1];
        for (const int64_t *to = graph->targets + graph->first[members[v]]; to < end; to++) {
            int64_t place = places[*to];
            targets[arcs] = place;
            arcs += place != NO_VERTEX;
        }
        first[v + 1] = arcs;
    }
    GraphView part = {count, graph->is_directed, first, .targets = targets};
    inherit(arena, &part, graph, members);
    return graph_pack(arena, &part);
}

Value graph_delete(Arena *arena, const GraphView *graph, const int64_t *vertices, int64_t count) {
    int64_t *places = copy_or_zeros(arena, NULL, graph->order);
    int64_t *members = ARENA_ARRAY(arena, int64_t, graph->order);
    for (int64_t i = 0; i < count; i++) {
        places[vertices[i]] = NO_VERTEX;
    }
    int64_t left = 0;
    for (int64_t v = 0; v < graph->order; v++) {
        if (places[v] != NO_VERTEX) {
            places[v] = left;
            members[left++] = v;
        }
    }
    return subgraph(arena, graph, members, left, places);
}

Value graph_cut(Arena *arena, const GraphView *graph, const int64_t *arcs, int64_t count) {
    int64_t *first = ARENA_ARRAY(arena, int64_t, graph->order + 1);
    int64_t *targets = copy_or_zeros(arena, graph->targets, graph->first[graph->order]);
    for (int64_t i = 0; i < count; i++) {
        targets[arcs[i]] = NO_VERTEX;
    }
    first[0] = 0;
    for (int64_t v = 0, i = 0, kept = 0; v < graph->order; v++) {
        for (int64_t end = graph->first[v + 1]; i < end; i++) {
            int64_t to = targets[i];
            targets[kept] = to;
            kept += to != NO_VERTEX;
        }
        first[v + 1] = kept;
    }
    GraphView rest = *graph;
    rest.first = first;
    rest.targets = targets;
    return graph_pack(arena, &rest);
}

/* Writes the arcs of a vertex, merged with those in `more`, and returns their end. Arcs to `gone`
 * are left out, and the vertices after it move down. */
static int64_t *merge_row(int64_t *to, const GraphView *graph, int64_t vertex, const int64_t *more,
                          int64_t more_count, int64_t gone) {
    const int64_t *own = graph->targets + graph->first[vertex];
    const int64_t *end = graph->targets + graph->first[vertex + 1];
    for (int64_t i = 0; own < end || i < more_count;) {
        int64_t next = i == more_count || (own < end && *own < more[i]) ? *own : more[i];
        own += own < end && *own == next;
        i += i < more_count && more[i] == next;
        if (next != gone) {
            *to++ = next - (next > gone);
        }
    }
    return to;
}

/* What the merged vertex gets from `gone`. Their edge makes no loop, but a loop stays one. */
static int64_t list_bequest(int64_t *to, const GraphView *graph, int64_t kept, int64_t gone) {
    bool needs_loop = graph_find_arc(graph, gone, gone) >= 0;
    int64_t count = 0;
    for (int64_t i = graph->first[gone]; i < graph->first[gone + 1] || needs_loop;) {
        if (needs_loop && (i == graph->first[gone + 1] || graph->targets[i] > kept)) {
            to[count++] = kept;
            needs_loop = false;
        } else if (graph->targets[i++] != kept) {
            to[count++] = graph->targets[i - 1];
        }
    }
    return count;
}

Value graph_contract(Arena *arena, const GraphView *graph, int64_t kept, int64_t gone,
                     int64_t weight) {
    int64_t *first = ARENA_ARRAY(arena, int64_t, graph->order);
    int64_t *targets = ARENA_ARRAY(arena, int64_t, graph->first[graph->order]);
    int64_t *members = ARENA_ARRAY(arena, int64_t, graph->order);
    int64_t *bequest = ARENA_ARRAY(arena, int64_t, graph->order);
    first[0] = 0;
    for (int64_t place = 0; place < graph->order - 1; place++) {
        int64_t v = members[place] = place + (place >= gone);
        int64_t *row = targets + first[place];
        row =
            v == kept
                ? merge_row(row, graph, v, bequest, list_bequest(bequest, graph, kept, gone), gone)
                : merge_row(row, graph, v, &kept, graph_find_arc(graph, v, gone) >= 0, gone);
        first[place + 1] = row - targets;
    }
    GraphView merged = {graph->order - 1, graph->is_directed, first, .targets = targets};
    inherit(arena, &merged, graph, members);
    if (merged.weights != NULL) {
        ((int64_t *)merged.weights)[kept - (kept > gone)] = weight;
    }
    return graph_pack(arena, &merged);
}

Value graph_with_weight(Arena *arena, const GraphView *graph, int64_t vertex, int64_t weight) {
    int64_t *weights = copy_or_zeros(arena, graph->weights, graph->order);
    weights[vertex] = weight;
    GraphView changed = *graph;
    changed.weights = weights;
    return graph_pack(arena, &changed);
}

/* Gives each vertex that `start` can reach, and that has no piece yet, that piece. */
static int64_t flood(const GraphView *ways, int way_count, int64_t start, int64_t piece,
                     int64_t *pieces, int64_t *queue) {
    int64_t count = 1;
    queue[0] = start;
    pieces[start] = piece;
    for (int64_t done = 0; done < count && count < ways->order; done++) {
        for (const GraphView *way = ways; way < ways + way_count; way++) {
            const int64_t *end = way->targets + way->first[queue[done] + 1];
            for (const int64_t *to = way->targets + way->first[queue[done]]; to < end; to++) {
                queue[count] = *to;
                count += pieces[*to] == 0;
                pieces[*to] = piece;
            }
        }
    }
    return count;
}

Value graph_pieces(Arena *arena, Value whole) {
    GraphView ways[2];
    ways[0] = graph_of(whole.figure);
    if (ways->is_directed) {
        ways[1] = graph_reversed(arena, ways);
    }
    int64_t order = ways->order;
    int64_t *pieces = copy_or_zeros(arena, NULL, order); /* counting from 1 */
    int64_t *members = ARENA_ARRAY(arena, int64_t, order + 1);
    int64_t *starts = ARENA_ARRAY(arena, int64_t, order + 1); /* of each piece, in `members` */
    int64_t count = starts[0] = 0;
    context_spend(pool_context(arena->pool), whole.figure->length / 8);
    for (int64_t v = 0; v < order; v++) {
        if (pieces[v] == 0) {
            count++;
            starts[count] =
                starts[count - 1] + flood(ways, 1 + ways->is_directed, v, count, pieces, members);
        }
    }
    if (count == 1) {
        return value_list(arena, &whole, 1);
    }
    int64_t *sizes = copy_or_zeros(arena, NULL, count);
    int64_t *places = ARENA_ARRAY(arena, int64_t, order);
    for (int64_t v = 0; v < order; v++) {
        places[v] = sizes[pieces[v] - 1]++;
        members[starts[pieces[v] - 1] + places[v]] = v;
    }
    Value *items = ARENA_ARRAY(arena, Value, count);
    for (int64_t i = 0; i < count; i++) {
        items[i] = subgraph(arena, ways, members + starts[i], sizes[i], places);
    }
    return value_list_over(arena, items, count);
}
