#include "runtime/analysis/drawing/touch.h"

#include "runtime/base/integers.h"
#include "runtime/value/graph/graph_value.h"

/* The sketch of a part, and those of what it becomes. */
typedef struct {
    Arena arena;
    const Sketch *before;
    const Sketch **after;
    int64_t count;
    Values vertices, edges; /* that differ */
} Change;

static Value combine(Change *change, BoardOperation operation, Value left, Value right) {
    return board_combine(&change->arena, operation, board_of(left.figure), board_of(right.figure));
}

static Value no_cells(Change *change) {
    return board_finish(board_draft(&change->arena, 0, 0));
}

/* Boards. */

/* The index -1 stands for all its boards together. */
static Value board_at(const Sketch *sketch, int64_t index) {
    return index < 0 ? sketch->figure : sketch->boards[index];
}

static Value changes_of_board(Change *change, int64_t index) {
    Value left = no_cells(change);
    for (int64_t i = 0; i < change->count; i++) {
        left = combine(change, BOARD_OR, left, board_at(change->after[i], index));
    }
    return combine(change, BOARD_XOR, board_at(change->before, index), left);
}

/* Kinds with different numbers of boards can be compared only by their outlines. */
static Value changes_of_boards(Change *change) {
    for (int64_t i = 0; i < change->count; i++) {
        if (change->after[i]->board_count != change->before->board_count) {
            return changes_of_board(change, -1);
        }
    }
    Value cells = no_cells(change);
    for (int64_t i = 0; i < change->before->board_count; i++) {
        cells = combine(change, BOARD_OR, cells, changes_of_board(change, i));
    }
    return cells;
}

/* Texts. */

static uint32_t filled_mark(const Sketch *text, int64_t row, int64_t column) {
    uint32_t mark = sketch_text_mark(text, row, column);
    return mark == MARK_DOT ? MARK_BLANK : mark;
}

static bool lies_at(const Sketch *strip, const Sketch *piece, int64_t offset) {
    bool lies = strip->height <= 1 && piece->height <= 1 && piece->width <= strip->width;
    for (int64_t i = 0; lies && i < piece->width; i++) {
        lies = filled_mark(strip, 0, offset + i) == filled_mark(piece, 0, i);
    }
    return lies;
}

/* Whether the last piece is the right end of a strip that was cut in two, or lost its left end. */
static bool keeps_right_end(const Change *change) {
    const Sketch *strip = change->before;
    const Sketch *first = change->after[0];
    const Sketch *last = change->after[change->count - 1];
    int64_t offset = strip->width - last->width;
    if (!lies_at(strip, last, offset)) {
        return false;
    }
    return change->count == 1
               ? !lies_at(strip, first, 0) && filled_mark(strip, 0, 0) != MARK_BLANK
               : change->count == 2 && first->width <= offset && lies_at(strip, first, 0);
}

static bool find_changes_of_text(Change *change, Value *cells) {
    const Sketch *before = change->before;
    const Sketch *first = change->count > 0 ? change->after[0] : &(Sketch){0};
    const Sketch *last = change->count > 0 ? change->after[change->count - 1] : first;
    bool is_cut = change->count > 0 && keeps_right_end(change);
    if (change->count > 1 && !is_cut) {
        return false;
    }
    int64_t offset = is_cut ? before->width - last->width : 0;
    int64_t height = larger(before->height, first->height);
    int64_t width = larger(before->width, first->width);
    BoardDraft draft = board_draft(&change->arena, height, width);
    for (int64_t row = 0; row < height; row++) {
        context_spend(pool_context(change->arena.pool), width / 4);
        for (int64_t column = 0; column < width; column++) {
            uint32_t after = column >= offset    ? filled_mark(last, row, column - offset)
                             : change->count > 1 ? filled_mark(first, row, column)
                                                 : MARK_BLANK;
            if (after != filled_mark(before, row, column)) {
                board_draft_add(draft, row, column);
            }
        }
    }
    *cells = board_finish(draft);
    return true;
}

/* Graphs. */

static GraphView union_of_graphs(Change *change) {
    if (change->count == 1) {
        return graph_of(change->after[0]->figure.figure);
    }
    Pool *pool = change->arena.pool;
    Values vertices = {0}, ends = {0};
    Integers weights = {0};
    for (int64_t i = 0; i < change->count; i++) {
        GraphView piece = graph_of(change->after[i]->figure.figure);
        for (int64_t from = 0; from < piece.order; from++) {
            Value name = graph_name(&change->arena, &piece, from);
            VEC_PUSH(pool, &vertices, name);
            VEC_PUSH(pool, &weights, graph_weight(&piece, from));
            for (int64_t arc = piece.first[from]; arc < piece.first[from + 1]; arc++) {
                VEC_PUSH(pool, &ends, name);
                VEC_PUSH(pool, &ends, graph_name(&change->arena, &piece, piece.targets[arc]));
            }
        }
    }
    GraphParts parts = {graph_of(change->before->figure.figure).is_directed,
                        ends.items,
                        (int64_t)ends.count / 2,
                        vertices.items,
                        (int64_t)vertices.count,
                        weights.items};
    return graph_of(graph_build(&change->arena, parts).figure);
}

/* Adds what one graph has and the other lacks. */
static void add_missing(Change *change, GraphView one, GraphView other, bool counts_weights) {
    Arena *arena = &change->arena;
    for (int64_t from = 0; from < one.order; from++) {
        Value ends[2] = {graph_name(arena, &one, from)};
        int64_t twin = graph_find(&other, ends[0]);
        context_spend(pool_context(arena->pool), 1 + one.first[from + 1] - one.first[from]);
        if (twin == NO_VERTEX ||
            (counts_weights && graph_weight(&one, from) != graph_weight(&other, twin))) {
            VEC_PUSH(arena->pool, &change->vertices, ends[0]);
        }
        for (int64_t arc = one.first[from]; arc < one.first[from + 1]; arc++) {
            ends[1] = graph_name(arena, &one, one.targets[arc]);
            int64_t to = twin != NO_VERTEX ? graph_find(&other, ends[1]) : NO_VERTEX;
            if (graph_arc_is_edge(&one, from, one.targets[arc]) &&
                (to == NO_VERTEX || graph_find_arc(&other, twin, to) < 0)) {
                VEC_PUSH(arena->pool, &change->edges, value_list(arena, ends, 2));
            }
        }
    }
}

static void find_changes_of_graph(Change *change) {
    GraphView before = graph_of(change->before->figure.figure);
    GraphView after = union_of_graphs(change);
    add_missing(change, before, after, true);
    add_missing(change, after, before, false);
}

/* Any sketch. */

static Value chosen_cells(Change *change, const Move *move, Value cells) {
    Value chosen = no_cells(change);
    for (size_t i = 0; i < move->rule->binding_count; i++) {
        Value bound = move->bindings[i];
        if (bound.type == VALUE_BOARD &&
            board_covers(board_of(cells.figure), board_of(bound.figure))) {
            chosen = combine(change, BOARD_OR, chosen, bound);
        }
    }
    return board_of(chosen.figure).height > 0 ? chosen : cells;
}

const Touch *touch_of(Pool *pool, Gallery *gallery, Value game, const Move *move) {
    Change change = {arena_new(pool), gallery_sketch(gallery, game_part(game, move->part)),
                     .count = game_size(move->result)};
    if (change.before == NULL) {
        return NULL;
    }
    change.after = POOL_ARRAY(pool, const Sketch *, (uint64_t)change.count);
    for (int64_t i = 0; i < change.count; i++) {
        change.after[i] = gallery_sketch(gallery, game_part(move->result, i));
        if (change.after[i] == NULL || change.after[i]->type != change.before->type) {
            return NULL;
        }
    }
    Touch touch = {change.before->type, move->part, .cells = no_cells(&change)};
    if (touch.type == SKETCH_GRAPH) {
        find_changes_of_graph(&change);
    } else if (touch.type == SKETCH_BOARD) {
        touch.cells = changes_of_boards(&change);
    } else if (!find_changes_of_text(&change, &touch.cells)) {
        return NULL;
    }
    touch.vertices =
        value_list(&change.arena, change.vertices.items, (int64_t)change.vertices.count);
    touch.edges = value_list(&change.arena, change.edges.items, (int64_t)change.edges.count);
    touch.chosen = chosen_cells(&change, move, touch.cells);
    return pool_copy(pool, &touch, 1, sizeof touch);
}

const Touch *touch_keep(Arena *arena, const Touch *touch) {
    if (touch == NULL) {
        return NULL;
    }
    Touch *kept = ARENA_ARRAY(arena, Touch, 1);
    *kept = (Touch){touch->type,
                    touch->part,
                    value_keep(arena, touch->cells),
                    value_keep(arena, touch->chosen),
                    value_keep(arena, touch->vertices),
                    value_keep(arena, touch->edges)};
    return kept;
}
