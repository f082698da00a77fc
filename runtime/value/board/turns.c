/* Boards shifted, flipped and turned, and the choice of one to stand for them all. */
#include "runtime/base/integers.h"
#include "runtime/value/board/board.h"

Value board_orient(Arena *arena, Board board, BoardBounds bounds, int orientation) {
    bool swaps = orientation & SWAP_AXES;
    BoardDraft draft = board_draft(arena, swaps ? bounds.width : bounds.height,
                                   swaps ? bounds.height : bounds.width);
    for (BoardCell cell = BEFORE_FIRST_CELL; board_next_cell(board, &cell);) {
        int64_t row = cell.row - bounds.top;
        int64_t column = cell.column - bounds.left;
        row = orientation & FLIP_DOWN ? bounds.height - 1 - row : row;
        column = orientation & FLIP_ACROSS ? bounds.width - 1 - column : column;
        board_draft_add(draft, swaps ? column : row, swaps ? row : column);
        context_spend(pool_context(arena->pool), 1);
    }
    return board_finish(draft);
}

/* A board that may be turned lies with its long side across. */
static bool is_candidate(int orientation, BoardBounds bounds, Likeness likeness) {
    if (likeness != LIKENESS_FULL) {
        return orientation < (likeness == LIKENESS_MIRRORED ? SWAP_AXES : 1);
    }
    return orientation & SWAP_AXES ? bounds.height >= bounds.width : bounds.height <= bounds.width;
}

/* The usual case, of one board within 64 rows and columns, goes a row at a time. */

enum { SMALL_SIDE = 64 };

typedef struct {
    uint64_t rows[SMALL_SIDE], mirrored[SMALL_SIDE];
    int64_t height;
} SmallBoard;

typedef struct {
    const uint64_t *first;
    int64_t step;
} Reading;

static void lay_small(SmallBoard *small, Board board, BoardBounds bounds, bool swaps) {
    const uint64_t *rows = board.rows + bounds.top;
    small->height = swaps ? bounds.width : bounds.height;
    for (int64_t i = 0; i < small->height; i++) {
        uint64_t bits = swaps ? 0 : rows[i] >> bounds.left;
        for (int64_t row = 0; swaps && row < bounds.height; row++) {
            bits |= (rows[row] >> (bounds.left + i) & 1) << row;
        }
        small->rows[i] = bits;
        small->mirrored[i] = board_mirror_row(bits, swaps ? bounds.height : bounds.width);
    }
}

static inline Reading lesser(Reading best, Reading other, int64_t height) {
    for (int64_t i = 0; best.first != NULL && i < height; i++) {
        if (best.first[i * best.step] != other.first[i * other.step]) {
            return best.first[i * best.step] < other.first[i * other.step] ? best : other;
        }
    }
    return other;
}

static Value canonical_small(Arena *arena, Board board, BoardBounds bounds, Likeness likeness) {
    SmallBoard laid[2];
    Reading best = {NULL, 0};
    int64_t height = 0;
    for (int swaps = 0; swaps < 2; swaps++) {
        if (!is_candidate(swaps * SWAP_AXES, bounds, likeness)) {
            continue;
        }
        SmallBoard *small = &laid[swaps];
        lay_small(small, board, bounds, swaps);
        height = small->height;
        best = lesser(best, (Reading){small->rows, 1}, height);
        if (likeness >= LIKENESS_MIRRORED) {
            best = lesser(best, (Reading){small->mirrored, 1}, height);
            best = lesser(best, (Reading){small->rows + height - 1, -1}, height);
            best = lesser(best, (Reading){small->mirrored + height - 1, -1}, height);
        }
    }
    BoardDraft draft = board_draft(arena, height, SMALL_SIDE);
    for (int64_t i = 0; i < height; i++) {
        draft.rows[i] = best.first[i * best.step];
    }
    return board_finish(draft);
}

static int compare_all(const Value *left, const Value *right, size_t count) {
    int order = 0;
    for (size_t i = 0; order == 0 && i < count; i++) {
        order = figure_compare(left[i].figure, right[i].figure);
    }
    return order;
}

void board_make_canonical(Arena *arena, Value *boards, size_t count, Likeness likeness) {
    BoardBounds bounds = {0};
    for (size_t i = 0; i < count; i++) {
        bounds = board_bounds_join(bounds, board_bounds(board_of(boards[i].figure)));
    }
    if (bounds.height == 0) {
        return;
    }
    if (count == 1 && bounds.left + bounds.width <= SMALL_SIDE && bounds.height <= SMALL_SIDE) {
        boards[0] = canonical_small(arena, board_of(boards[0].figure), bounds, likeness);
        return;
    }
    Value *best = NULL;
    for (int orientation = 0; orientation < ORIENTATIONS; orientation++) {
        if (!is_candidate(orientation, bounds, likeness)) {
            continue;
        }
        Value *turned = ARENA_ARRAY(arena, Value, count);
        for (size_t i = 0; i < count; i++) {
            turned[i] = board_orient(arena, board_of(boards[i].figure), bounds, orientation);
        }
        best = best == NULL || compare_all(turned, best, count) < 0 ? turned : best;
    }
    for (size_t i = 0; best != NULL && i < count; i++) {
        boards[i] = best[i];
    }
}
