/* The boards within a board: its connected pieces, and the places where a shape fits. */
#include <string.h>

#include "runtime/base/integers.h"
#include "runtime/value/board/board.h"

/* The cells of `within` that those of `seeds`, which are among them, reach along the row. */
static inline uint64_t spread(uint64_t seeds, uint64_t within) {
    for (uint64_t before = 0; seeds != before;) {
        before = seeds;
        seeds |= (seeds << 1 | seeds >> 1 | ((within + seeds) ^ within)) & within;
    }
    return seeds;
}

/* For rows of one word: sweeps down and up until the piece stops growing. */
static void grow_narrow(uint64_t *piece, const uint64_t *left, int64_t top, int64_t height,
                        bool has_diagonals) {
    piece[top] = spread(left[top] & (0 - left[top]), left[top]);
    for (int64_t row = top + 1; row < height;) {
        uint64_t near = (row > top ? piece[row - 1] : 0) | (row + 1 < height ? piece[row + 1] : 0);
        near |= has_diagonals ? near << 1 | near >> 1 : 0;
        uint64_t reached = near & left[row] & ~piece[row];
        if (reached != 0) {
            reached = spread(reached, left[row]);
            piece[row] |= reached;
            reached |= has_diagonals ? reached << 1 | reached >> 1 : 0;
        }
        if (piece[row] == 0) {
            return;
        }
        row += row > top && (reached & left[row - 1] & ~piece[row - 1]) != 0 ? -1 : 1;
    }
}

/* `stack` has room for all the cells. */
static void grow_wide(BoardDraft piece, Board left, BoardCell *stack, bool has_diagonals) {
    Board done = {piece.rows, piece.height, piece.stride};
    stack[0] = BEFORE_FIRST_CELL;
    board_next_cell(left, &stack[0]);
    board_draft_add(piece, stack[0].row, stack[0].column);
    for (int64_t count = 1; count > 0;) {
        BoardCell from = stack[--count];
        for (int i = has_diagonals ? 0 : 1; i < 9; i += has_diagonals ? 1 : 2) {
            BoardCell to = {from.row + i / 3 - 1, from.column + i % 3 - 1};
            if (board_has(left, to.row, to.column) && !board_has(done, to.row, to.column)) {
                board_draft_add(piece, to.row, to.column);
                stack[count++] = to;
            }
        }
    }
}

void board_pieces(Arena *arena, Board board, bool has_diagonals, BoardTaker take, void *data) {
    int64_t words = board.height * board.stride;
    uint64_t *left = ARENA_ARRAY(arena, uint64_t, words);
    for (int64_t i = 0; i < words; i++) {
        left[i] = board.rows[i];
    }
    BoardCell *stack = board.stride > 1 ? ARENA_ARRAY(arena, BoardCell, board_count(board)) : NULL;
    for (int64_t first = 0; first < words;) {
        if (left[first] == 0) {
            first++;
            continue;
        }
        BoardDraft piece = board_draft(arena, board.height, 64 * board.stride);
        if (stack == NULL) {
            grow_narrow(piece.rows, left, first, board.height, has_diagonals);
        } else {
            grow_wide(piece, (Board){left, board.height, board.stride}, stack, has_diagonals);
        }
        for (int64_t i = first; i < words; i++) {
            left[i] ^= piece.rows[i];
        }
        take(data, board_finish(piece));
    }
}

/* The 64 cells of a row from this column on. */
static inline uint64_t cells_from(Board board, int64_t row, int64_t column) {
    const uint64_t *words = board.rows + row * board.stride;
    int64_t word = column / 64;
    uint64_t low = word < board.stride ? words[word] >> column % 64 : 0;
    return column % 64 != 0 && word + 1 < board.stride ? low | words[word + 1] << (64 - column % 64)
                                                       : low;
}

static Value placed(Arena *arena, Board shape, int64_t width, BoardCell corner) {
    BoardDraft draft = board_draft(arena, corner.row + shape.height, corner.column + width);
    for (int64_t row = 0; draft.stride == 1 && row < shape.height; row++) {
        draft.rows[corner.row + row] = shape.rows[row] << corner.column;
    }
    for (BoardCell cell = BEFORE_FIRST_CELL; draft.stride > 1 && board_next_cell(shape, &cell);) {
        board_draft_add(draft, corner.row + cell.row, corner.column + cell.column);
    }
    return board_finish(draft);
}

void board_fits(Arena *arena, Board board, Board shape, BoardTaker take, void *data) {
    int64_t width = board_bounds(shape).width;
    for (int64_t row = 0; shape.height > 0 && row + shape.height <= board.height; row++) {
        for (int64_t column = 0; column < 64 * board.stride; column += 64) {
            uint64_t corners = UINT64_MAX;
            for (BoardCell cell = BEFORE_FIRST_CELL;
                 corners != 0 && board_next_cell(shape, &cell);) {
                context_spend(pool_context(arena->pool), 1);
                corners &= cells_from(board, row + cell.row, column + cell.column);
            }
            for (; corners != 0; corners &= corners - 1) {
                take(data, placed(arena, shape, width,
                                  (BoardCell){row, column + __builtin_ctzll(corners)}));
            }
        }
    }
}
