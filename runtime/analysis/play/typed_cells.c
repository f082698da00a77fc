#include "runtime/analysis/play/typed_cells.h"

#include <string.h>

#include "runtime/analysis/drawing/touch.h"

enum { MOVES_READ = 20000, MOST_FOUND = 30 };

#define SEPARATORS " ,->:+"

typedef VEC(BoardCell) Cells;

/* None unless the text is nothing but names of cells. */
static Cells read_cells(Pool *pool, const char *text) {
    Cells cells = {0};
    while (*text != '\0') {
        BoardCell cell;
        text = board_read_cell_name(text, &cell);
        if (text == NULL) {
            return (Cells){0};
        }
        VEC_PUSH(pool, &cells, cell);
        text += strspn(text, SEPARATORS);
    }
    return cells;
}

static bool has_all(Value board, Cells cells) {
    for (size_t i = 0; i < cells.count; i++) {
        if (!board_has(board_of(board.figure), cells.items[i].row, cells.items[i].column)) {
            return false;
        }
    }
    return true;
}

/* Lower is better, and INT64_MAX is not at all. A move that only happens to change the cells comes
 * after any that is made on them. */
static int64_t misfit(const Touch *touch, Cells cells) {
    if (touch == NULL || !has_all(touch->cells, cells)) {
        return INT64_MAX;
    }
    return has_all(touch->chosen, cells) ? board_count(board_of(touch->chosen.figure))
                                         : INT32_MAX + board_count(board_of(touch->cells.figure));
}

static bool are_alike(const Move *one, const Move *other) {
    bool are_alike = one->part == other->part && one->score == other->score &&
                     game_size(one->result) == game_size(other->result);
    for (int64_t i = 0; are_alike && i < game_size(one->result); i++) {
        are_alike = game_part(one->result, i) == game_part(other->result, i);
    }
    return are_alike;
}

typedef struct {
    VEC(Move) moves;
    int64_t misfit;
} Best;

static void offer(Pool *pool, Best *best, const Move *move, int64_t misfit) {
    if (misfit < best->misfit) {
        best->moves.count = 0;
        best->misfit = misfit;
    }
    bool is_wanted = misfit == best->misfit && misfit < INT64_MAX && best->moves.count < MOST_FOUND;
    for (size_t i = 0; is_wanted && i < best->moves.count; i++) {
        is_wanted = !are_alike(&best->moves.items[i], move);
    }
    if (is_wanted) {
        VEC_PUSH(pool, &best->moves, *move);
    }
}

MoveList typed_cells_read(Study *study, Pool *pool, const Drawing *drawing, const char *text,
                          bool is_sure) {
    Cells cells = read_cells(pool, text);
    if (cells.count == 0 || !drawing_has_margins(drawing)) {
        return (MoveList){0};
    }
    /* The results of moves that are only tried are not worth a place in the match's gallery. */
    Pool *scratch = pool_new(pool);
    Gallery *gallery = gallery_new(scratch, study->store);
    gallery->has_warned = true;
    gallery_add_game(gallery, study, drawing->game);
    MoveList all =
        solver_list_moves(session_solver(study->session), pool, drawing->game, MOVES_READ);
    gallery_add_moves(gallery, study, drawing->game, all.items, all.count);
    Best best = {.misfit = INT64_MAX};
    for (size_t i = 0; i < all.count; i++) {
        const Move *move = &all.items[i];
        offer(pool, &best, move, misfit(touch_of(scratch, gallery, drawing->game, move), cells));
    }
    pool_free(scratch);
    if (best.moves.count == 0 && is_sure) {
        fail(study->context, "a cell is its column's letter and its row's number, as in b3",
             all.is_complete ? "no move is made on %s" : "none of the first moves is made on %s",
             text);
    }
    return (MoveList){best.moves.items, best.moves.count,
                      all.is_complete && best.moves.count < MOST_FOUND};
}
