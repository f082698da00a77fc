/* The twins of graphs, against published counts and a search through every renumbering. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* the runtime has a function of this name */

#include "runtime/base/intern.h"
#include "runtime/value/graph/labelling.h"

enum { MOST = 400 };

static Budget budget;
static Context context;
static Pool *pool;
static Arena arena;
static uint64_t seed = 1;

static int64_t draw(int64_t bound) {
    seed = seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (int64_t)((seed >> 33) % (uint64_t)bound);
}

static Value twin_of(Value graph) {
    graph_make_canonical(&arena, &graph, 1, LIKENESS_FULL);
    return graph;
}

static bool has_nauty(void) {
    GraphView point = graph_of(graph_from_pairs(&arena, 1, NULL, 0, false).figure);
    Partition partition = partition_new(&arena, &point);
    return labelling_by_nauty(&partition);
}

/* Returns the number of ends. */
static int64_t list_ends(const GraphView *graph, int64_t *ends) {
    int64_t count = 0;
    for (int64_t v = 0; v < graph->order; v++) {
        for (int64_t i = graph->first[v]; i < graph->first[v + 1]; i++) {
            ends[count++] = v;
            ends[count++] = graph->targets[i];
        }
    }
    return count;
}

static Value shuffled(Value value) {
    GraphView graph = graph_of(value.figure);
    int64_t places[MOST] = {0}, weights[MOST], ends[16 * MOST];
    for (int64_t v = 0; v < graph.order; v++) {
        int64_t other = draw(v + 1);
        places[v] = places[other];
        places[other] = v;
    }
    for (int64_t v = 0; v < graph.order; v++) {
        weights[places[v]] = graph_weight(&graph, v);
    }
    int64_t count = list_ends(&graph, ends);
    for (int64_t i = 0; i < count; i++) {
        ends[i] = places[ends[i]];
    }
    graph =
        graph_of(graph_from_pairs(&arena, graph.order, ends, count / 2, graph.is_directed).figure);
    graph.weights = weights;
    return graph_pack(&arena, &graph);
}

/* With one more vertex, whose arcs are the bits of `choice`: out, then in, then a loop. */
static Value extended(Value value, int64_t choice) {
    GraphView graph = graph_of(value.figure);
    int64_t ends[MOST];
    int64_t count = list_ends(&graph, ends);
    int64_t last = graph.order;
    for (int64_t bit = 0; choice >> bit != 0; bit++) {
        if (choice >> bit & 1) {
            bool is_in = graph.is_directed && bit >= last;
            ends[count++] = is_in ? bit - last : last;
            ends[count++] = is_in ? last : bit;
        }
    }
    return graph_from_pairs(&arena, last + 1, ends, count / 2, graph.is_directed);
}

/* Every graph is a smaller one with a vertex added. `counts` starts at one vertex, and ends in 0.
 */
static void check_counts(bool is_directed, bool has_loops, const size_t *counts) {
    Values twins = {0};
    VEC_PUSH(pool, &twins, graph_from_pairs(&arena, 0, NULL, 0, is_directed));
    for (int order = 0; counts[order] != 0; order++) {
        Interner seen = interner_new(pool);
        Values next = {0};
        for (size_t i = 0; i < twins.count; i++) {
            for (int64_t choice = 0; choice >> ((order << is_directed) + has_loops) == 0;
                 choice++) {
                size_t mark = arena_mark(&arena);
                Value twin = twin_of(shuffled(extended(twins.items[i], choice)));
                size_t size = (size_t)twin.figure->length * sizeof(uint64_t);
                if (interner_add(&seen, (const uint8_t *)twin.figure->words, size) == next.count) {
                    VEC_PUSH(pool, &next, twin);
                } else {
                    arena_release(&arena, mark);
                }
            }
        }
        twins = next;
        size_t slack = has_nauty() ? 0 : counts[order] / 100;
        assert_in_range(twins.count, counts[order], counts[order] + slack);
    }
}

static void there_is_one_twin_for_each_graph(void **state) {
    (void)state;
    check_counts(false, false, (size_t[]){1, 2, 4, 11, 34, 156, 1044, 12346, 0}); /* OEIS A000088 */
    check_counts(false, true, (size_t[]){2, 6, 20, 90, 544, 5096, 0});            /* A000666 */
    check_counts(true, false, (size_t[]){1, 3, 16, 218, 9608, 0});                /* A000273 */
    check_counts(true, true, (size_t[]){2, 10, 104, 3044, 0});                    /* A000595 */
}

/* Whether the first `done` images can be completed to an isomorphism. */
static bool can_match(const GraphView *one, const GraphView *other, int64_t *images, int64_t done) {
    for (int64_t to = 0; done < one->order && to < one->order; to++) {
        images[done] = to;
        bool fits = graph_weight(one, done) == graph_weight(other, to);
        for (int64_t v = 0; fits && v <= done; v++) {
            fits =
                (v == done || images[v] != to) &&
                (graph_find_arc(one, v, done) < 0) == (graph_find_arc(other, images[v], to) < 0) &&
                (graph_find_arc(one, done, v) < 0) == (graph_find_arc(other, to, images[v]) < 0);
        }
        if (fits && can_match(one, other, images, done + 1)) {
            return true;
        }
    }
    return done == one->order;
}

/* Half of them are unions of cycles, whose vertices refinement cannot tell apart. */
static Value random_graph(void) {
    int64_t order = 1 + draw(10), count = 0, ends[MOST], weights[MOST];
    if (draw(2)) {
        for (int64_t v = 0, start = 0; v < order; v++) {
            bool closes = v + 1 == order || draw(3) == 0;
            ends[count++] = v;
            ends[count++] = closes ? start : v + 1;
            start = closes ? v + 1 : start;
        }
    } else {
        for (int64_t wanted = 2 * draw(3 * order); count < wanted;) {
            ends[count++] = draw(order);
        }
    }
    GraphView graph = graph_of(graph_from_pairs(&arena, order, ends, count / 2, draw(2)).figure);
    for (int64_t v = 0, kinds = 1 + draw(2) * draw(3); v < order; v++) {
        weights[v] = -draw(kinds);
    }
    graph.weights = weights;
    return graph_pack(&arena, &graph);
}

static void check_shuffles(Value graph) {
    for (int i = 0; i < 3; i++) {
        assert_int_equal(figure_compare(twin_of(graph).figure, twin_of(shuffled(graph)).figure), 0);
    }
}

static void a_twin_is_isomorphic(void **state) {
    (void)state;
    for (int i = 0; i < 3000; i++) {
        size_t mark = arena_mark(&arena);
        Value value = shuffled(random_graph());
        GraphView graph = graph_of(value.figure);
        GraphView twin = graph_of(twin_of(value).figure);
        int64_t images[MOST];
        assert_true(graph.order == twin.order && graph.is_directed == twin.is_directed);
        assert_true(can_match(&graph, &twin, images, 0));
        if (has_nauty()) {
            check_shuffles(value);
        }
        arena_release(&arena, mark);
    }
}

static void large_trees_and_tori_have_one_twin(void **state) {
    (void)state;
    int64_t ends[4 * MOST];
    for (int64_t reach = 1; reach < MOST; reach *= 2) {
        for (int64_t v = 1; v < MOST; v++) {
            ends[2 * v - 2] = v;
            ends[2 * v - 1] = reach % 3 == 1 ? (v - 1) / reach : draw(v < reach ? v : reach);
        }
        check_shuffles(graph_from_pairs(&arena, MOST, ends, MOST - 1, draw(2)));
    }
    for (int64_t v = 0; v < MOST; v++) {
        ends[4 * v] = ends[4 * v + 2] = v;
        ends[4 * v + 1] = v / 20 * 20 + (v + 1) % 20;
        ends[4 * v + 3] = (v + 20) % MOST;
    }
    check_shuffles(graph_from_pairs(&arena, MOST, ends, (int64_t)2 * MOST, false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(there_is_one_twin_for_each_graph),
        cmocka_unit_test(a_twin_is_isomorphic),
        cmocka_unit_test(large_trees_and_tori_have_one_twin),
    };
    context_init(&context, &budget);
    pool = pool_new_root(&context);
    arena = arena_new(pool);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    pool_free(pool);
    return failures;
}
