#include "runtime/analysis/graph/game_graph.h"

#include <string.h>

#include "runtime/analysis/play/parts.h"
#include "runtime/base/sort.h"
#include "runtime/base/wording.h"
#include "runtime/solve/state.h"
#include "runtime/solve/statements/formula.h"
#include "runtime/vm/order.h"

/* A few arrows may stand for endless moves, and a few moves take endless work to list. */
enum { MOVES_PER_NODE = 200, WORK_PER_NODE = 2000000 };

enum { SAMPLE_NODES = 16, FEWEST_EDGES_TO_JUDGE = 1000000 };

typedef struct {
    Study *study;
    Solver *solver;
    Pool *pool;
    Arena arena; /* lasts as long as the graph */
    GameGraph *graph;
    GraphRequest request;
    Value start;
    Interner games; /* numbers the nodes */
    int64_t moves;
    size_t waiting; /* nodes whose moves are still to be listed */
    size_t edges_when_judged;
    bool is_too_large;
} Builder;

/* A part with no move changes nothing under any convention. A lone position keeps its name. */
static Value without_dead_parts(Builder *builder, Arena *arena, Value game) {
    if (game.type == VALUE_POSITION) {
        return game;
    }
    context_spend(builder->solver->context, 1 + 2 * game_size(game));
    return parts_alive(builder->solver, arena, game);
}

static Value keep_sorted(Builder *builder, Value game) {
    Machine *machine = builder->solver->machine;
    int64_t count = game_size(game);
    if (count == 1) {
        return game;
    }
    size_t mark = arena_mark(&machine->scratch);
    Value *parts = ARENA_ARRAY(&machine->scratch, Value, count);
    for (int64_t i = 0; i < count; i++) {
        parts[i] = value_position(game_part(game, i));
    }
    Value sorted = order_sorted(machine, value_list_over(&machine->scratch, parts, count));
    Sum *sum = sum_new(&builder->arena, count);
    for (int64_t i = 0; i < count; i++) {
        sum->parts[i] = list_item(sorted.list, i).position;
    }
    arena_release(&machine->scratch, mark);
    return value_sum(sum);
}

static uint32_t node_of(Builder *builder, Arena *scratch, Value game, int64_t depth) {
    GameGraph *graph = builder->graph;
    game = without_dead_parts(builder, scratch, game);
    uint32_t number = store_intern(graph->store, &builder->games, &game, 1);
    if (number == graph->nodes.count) {
        VEC_PUSH(builder->pool, &graph->nodes,
                 (GameNode){keep_sorted(builder, game), .depth = depth});
        builder->waiting += builder->request.depth == 0 || depth < builder->request.depth;
        if (builder->request.is_drawn) {
            gallery_add_game(graph->gallery, builder->study, game);
        }
        builder->is_too_large |= builder->request.limit > 0 && number >= builder->request.limit;
    }
    return number;
}

static int compare_edges(const void *left, const void *right) {
    const GameEdge *a = left;
    const GameEdge *b = right;
    if (a->target != b->target) {
        return a->target < b->target ? -1 : 1;
    }
    if (a->label != b->label) {
        return a->label < b->label ? -1 : 1;
    }
    return (a->score > b->score) - (a->score < b->score);
}

static void keep_edges(Builder *builder, GameNode *node, GameEdge *edges, size_t count) {
    size_t kept = 0;
    sort_items(builder->solver->context, edges, count, sizeof *edges, compare_edges);
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || compare_edges(&edges[i], &edges[kept - 1]) != 0) {
            builder->graph->arrow_count += kept == 0 || edges[i].target != edges[kept - 1].target;
            edges[kept++] = edges[i];
        }
    }
    node->edges = pool_copy(builder->pool, edges, kept, sizeof *edges);
    node->edge_count = kept;
    builder->graph->edge_count += kept;
}

static const Touch *find_touch(Builder *builder, Pool *scratch, Value game, const Move *move) {
    Gallery *gallery = builder->graph->gallery;
    gallery_add_moves(gallery, builder->study, game, move, 1);
    return touch_keep(&builder->arena, touch_of(scratch, gallery, game, move));
}

static void expand(Builder *builder, Pool *pool, size_t index) {
    GameGraph *graph = builder->graph;
    GameNode node = graph->nodes.items[index];
    int64_t limit = builder->request.limit;
    size_t most = limit > 0 ? (size_t)(limit * MOVES_PER_NODE - builder->moves) : SIZE_MAX;
    MoveList moves = solver_list_moves(builder->solver, pool, node.game, most);
    builder->moves += (int64_t)moves.count;
    builder->is_too_large = !moves.is_complete;
    GameEdge *edges = POOL_ARRAY(pool, GameEdge, moves.count);
    Arena scratch = arena_new(pool);
    for (size_t i = 0; i < moves.count && !builder->is_too_large; i++) {
        const Move *move = &moves.items[i];
        const char *label = move->label != NULL ? move->label : "";
        Value after = game_after_move(&scratch, node.game, move);
        edges[i].target = node_of(builder, &scratch, after, node.depth + 1);
        edges[i].label = interner_add(&graph->labels, (const uint8_t *)label, strlen(label) + 1);
        edges[i].score = move->score;
        edges[i].touch =
            builder->request.is_drawn ? find_touch(builder, pool, node.game, move) : NULL;
        arena_release(&scratch, 0);
    }
    keep_edges(builder, &graph->nodes.items[index], edges, moves.count);
    builder->is_too_large |= limit > 0 && graph->arrow_count > limit * ARROWS_PER_NODE;
}

/* About how many edges the waiting nodes have, which lie together from `first` on. */
static double edges_to_come(const Builder *builder, size_t first) {
    const GameGraph *graph = builder->graph;
    double moves = 0;
    for (size_t i = 0; i < SAMPLE_NODES; i++) {
        Pool *pool = pool_new(builder->pool);
        size_t index = first + builder->waiting / SAMPLE_NODES * i;
        Value game = graph->nodes.items[index].game;
        moves += (double)solver_list_moves(builder->solver, pool, game, SIZE_MAX).count;
        pool_free(pool);
    }
    double share_kept = (double)graph->edge_count / (double)builder->moves;
    return moves / SAMPLE_NODES * share_kept * (double)builder->waiting;
}

/* With no limit of size, only memory would stop it, and filling that takes minutes. */
static void foresee_memory(Builder *builder, size_t first) {
    Context *context = builder->solver->context;
    size_t room = context->budget->memory_limit / sizeof(GameEdge);
    if (builder->request.limit > 0 || room == 0 || builder->waiting < SAMPLE_NODES ||
        builder->graph->edge_count < FEWEST_EDGES_TO_JUDGE + 2 * builder->edges_when_judged) {
        return;
    }
    builder->edges_when_judged = builder->graph->edge_count;
    double edges = edges_to_come(builder, first);
    if (edges > 2 * (double)room) {
        context_suspect(context,
                        "the graph looks too large for the memory limit: it has at least %zu "
                        "positions, and some %.0f million moves",
                        builder->graph->nodes.count, edges / 1e6);
        context_stop_runaway(
            context, NO_SPAN,
            SENTENCE(context, "try a smaller position or fewer moves with {depth N}"));
    }
}

static void explore(void *data) {
    Builder *builder = data;
    GameGraph *graph = builder->graph;
    node_of(builder, &builder->arena, builder->start, 0);
    for (size_t i = 0; i < graph->nodes.count && !builder->is_too_large; i++) {
        GameNode *node = &graph->nodes.items[i];
        builder->solver->context->progress = (Progress){"positions", (int64_t)i, 0};
        if (builder->request.depth > 0 && node->depth == builder->request.depth) {
            node->is_cut = game_size(node->game) > 0 &&
                           solver_can_move(builder->solver, game_part(node->game, 0));
            graph->is_cut |= node->is_cut;
        } else {
            Pool *pool = pool_new(builder->pool);
            expand(builder, pool, i);
            pool_free(pool);
            builder->waiting--;
            foresee_memory(builder, i + 1);
        }
    }
}

static void take_solution(Builder *builder, GameNode *node, const Solution *solution) {
    node->outcome = solution->outcome;
    node->has_value = solution->has_margin || solution_has_value(solution);
    node->value.number = solution->has_margin ? solution->margin : solution->sg;
    if (solution->smith.set != NULL) {
        Value set = {.list = solution->smith.set, .type = VALUE_LIST};
        node->value.set = value_keep(&builder->arena, set).list;
    }
    grounds_add(&builder->graph->grounds, solution->grounds);
}

/* What could be listed whole can be searched, so only a cut graph may rest on a formula. */
static void solve_nodes(Builder *builder) {
    GameGraph *graph = builder->graph;
    Formulas *formulas = graph->is_cut ? formulas_new(builder->pool, builder->solver) : NULL;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        GameNode *node = &graph->nodes.items[i];
        Pool *pool = pool_new(builder->pool);
        context_spend(builder->solver->context, 10);
        Solution solution =
            formulas != NULL ? formulas_solve(formulas, pool, node->game, (SolveRequest){0})
                             : solver_solve(builder->solver, pool, node->game, (SolveRequest){0});
        take_solution(builder, node, &solution);
        pool_free(pool);
    }
}

static bool is_best(const GameNode *from, const GameEdge *edge, const GameNode *to) {
    int64_t lead = 0;
    if (from->outcome == 0) {
        return !__builtin_sub_overflow(edge->score, to->value.number, &lead) &&
               lead == from->value.number;
    }
    return to->outcome == (from->outcome == OUTCOME_D ? OUTCOME_D : OUTCOME_P);
}

static void mark_best_moves(GameGraph *graph) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        GameNode *node = &graph->nodes.items[i];
        for (size_t j = 0; j < node->edge_count; j++) {
            GameEdge *edge = &node->edges[j];
            edge->is_best = is_best(node, edge, &graph->nodes.items[edge->target]);
        }
    }
}

GameGraph *game_graph_new(Study *study, Value game, GraphRequest request) {
    Solver *solver = session_solver(study->session);
    Pool *pool = study->pool;
    GameGraph *graph = POOL_NEW(pool, GameGraph);
    *graph =
        (GameGraph){solver->store, gallery_new(pool, solver->store), .labels = interner_new(pool)};
    Builder builder = {study, solver,  pool, arena_new(pool),
                       graph, request, game, .games = interner_new(pool)};
    if (request.limit <= 0) {
        explore(&builder);
    } else if (!context_finishes(solver->context, request.limit * WORK_PER_NODE, explore,
                                 &builder)) {
        return NULL;
    }
    if (builder.is_too_large) {
        return NULL;
    }
    solve_nodes(&builder);
    mark_best_moves(graph);
    return graph;
}
