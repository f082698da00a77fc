/* Built-ins on boards. A cell is a board with one cell. */
#include "runtime/base/integers.h"
#include "runtime/vm/builtins/groups.h"

static void collect_board(void *machine, Value board) {
    collect(machine, board);
}

static Value cell_at(Machine *machine, BoardCell cell) {
    BoardDraft draft = board_draft(&machine->scratch, cell.row + 1, cell.column + 1);
    board_draft_add(draft, cell.row, cell.column);
    return board_finish(draft);
}

BUILTIN(rectangle) {
    int64_t height = expect_natural(machine, arguments[0], "the number of rows");
    int64_t width = expect_natural(machine, arguments[1], "the number of columns");
    BoardDraft draft = board_draft(&machine->scratch, height, width);
    for (int64_t i = 0; i < height * draft.stride; i++) {
        int64_t cells = width - i % draft.stride * 64;
        draft.rows[i] = cells >= 64 ? UINT64_MAX : (UINT64_C(1) << cells) - 1;
    }
    return board_finish(draft);
}

static BoardCell read_cell(Machine *machine, Value pair) {
    context_spend(machine->context, 1);
    if (pair.type != VALUE_LIST || pair.list->length != 2) {
        fail(machine->context, "write cells as [[0, 0], [0, 1]], or a picture as \"XX./.XX\"",
             "each cell must be a list of its row and its column");
    }
    return (BoardCell){
        smaller(expect_natural(machine, list_item(pair.list, 0), "a row"), LONGEST_BOARD_SIDE),
        smaller(expect_natural(machine, list_item(pair.list, 1), "a column"), LONGEST_BOARD_SIDE)};
}

static Value board_of_pairs(Machine *machine, const List *pairs) {
    BoardCell end = {0, 0};
    for (int64_t i = 0; i < pairs->length; i++) {
        BoardCell cell = read_cell(machine, list_item(pairs, i));
        end = (BoardCell){larger(end.row, cell.row + 1), larger(end.column, cell.column + 1)};
    }
    BoardDraft draft = board_draft(&machine->scratch, end.row, end.column);
    for (int64_t i = 0; i < pairs->length; i++) {
        BoardCell cell = read_cell(machine, list_item(pairs, i));
        board_draft_add(draft, cell.row, cell.column);
    }
    return board_finish(draft);
}

static Value union_of(Machine *machine, const List *boards) {
    Value all = list_item(boards, 0);
    for (int64_t i = 1; i < boards->length; i++) {
        all = board_combine(&machine->scratch, BOARD_OR, board_of(all.figure),
                            expect_board(machine, list_item(boards, i), "each item"));
    }
    return all;
}

static const List *joined_rows(Machine *machine, const List *rows) {
    size_t start = machine->items.count;
    for (int64_t i = 0; i < rows->length; i++) {
        const List *row = expect_list(machine, list_item(rows, i), "each row of a picture");
        for (int64_t j = 0; j <= row->length; j++) {
            context_spend(machine->context, 1);
            collect(machine, j < row->length ? list_item(row, j) : value_integer('/'));
        }
    }
    return collected(machine, start).list;
}

BUILTIN(board) {
    if (arguments[0].type == VALUE_BOARD && count == 1) {
        return arguments[0];
    }
    const List *list = expect_list(machine, arguments[0], "a picture");
    if (list->length > 0 && list_item(list, 0).type == VALUE_LIST &&
        list_item(list, 0).list->is_text) {
        list = joined_rows(machine, list);
    }
    int64_t first = list->length > 0 ? list_item(list, 0).type : VALUE_INTEGER;
    if (count == 1 && first != VALUE_INTEGER) {
        return (first == VALUE_BOARD ? union_of : board_of_pairs)(machine, list);
    }
    return board_from_picture(
        &machine->scratch, list,
        count == 2 ? expect_natural(machine, arguments[1], "the mark, such as 'O',") : ANY_MARK);
}

BUILTIN(cells) {
    Board board = expect_board(machine, arguments[0], "the argument of cells");
    size_t start = machine->items.count;
    for (BoardCell cell = BEFORE_FIRST_CELL; board_next_cell(board, &cell);) {
        collect(machine, cell_at(machine, cell));
    }
    return collected(machine, start);
}

BUILTIN(coordinates) {
    Board board = expect_board(machine, arguments[0], "the argument of coordinates");
    size_t start = machine->items.count;
    for (BoardCell cell = BEFORE_FIRST_CELL; board_next_cell(board, &cell);) {
        context_spend(machine->context, 1);
        collect(machine,
                value_integer_list(&machine->scratch, (int64_t[]){cell.row, cell.column}, 2));
    }
    return collected(machine, start);
}

BUILTIN(shift) {
    Board board = expect_board(machine, arguments[0], "what is shifted");
    int64_t far = (int64_t)2 * LONGEST_BOARD_SIDE;
    int64_t down = larger(-far, smaller(far, expect_integer(machine, arguments[1], "the rows")));
    int64_t across =
        larger(-far, smaller(far, expect_integer(machine, arguments[2], "the columns")));
    BoardBounds bounds = board_bounds(board);
    BoardDraft draft = board_draft(&machine->scratch, larger(0, board.height + down),
                                   larger(0, bounds.left + bounds.width + across));
    for (BoardCell cell = BEFORE_FIRST_CELL; board_next_cell(board, &cell);) {
        context_spend(machine->context, 1);
        if (cell.row + down >= 0 && cell.column + across >= 0) {
            board_draft_add(draft, cell.row + down, cell.column + across);
        }
    }
    return board_finish(draft);
}

static bool has_diagonals(Machine *machine, const Value *arguments, int count, int place) {
    return count > place && expect_truth(machine, arguments[place], "whether corners touch");
}

BUILTIN(board_neighbours) {
    Board board = board_of(arguments[0].figure);
    if (count < 2) {
        fail(machine->context, "write neighbours(b, c) for the cells of b that touch c",
             "neighbours needs to know which cells are meant");
    }
    Board part = expect_board(machine, arguments[1], "the second argument of neighbours");
    int step = has_diagonals(machine, arguments, count, 2) ? 1 : 2;
    BoardDraft draft = board_draft(&machine->scratch, board.height, 64 * board.stride);
    for (BoardCell cell = BEFORE_FIRST_CELL; board_next_cell(part, &cell);) {
        context_spend(machine->context, 1);
        for (int i = step - 1; i < 9; i += step) {
            BoardCell to = {cell.row + i / 3 - 1, cell.column + i % 3 - 1};
            if (board_has(board, to.row, to.column) && !board_has(part, to.row, to.column)) {
                board_draft_add(draft, to.row, to.column);
            }
        }
    }
    return board_finish(draft);
}

BUILTIN(pieces) {
    Board board = expect_board(machine, arguments[0], "the argument of pieces");
    size_t start = machine->items.count;
    board_pieces(&machine->scratch, board, has_diagonals(machine, arguments, count, 1),
                 collect_board, machine);
    return collected(machine, start);
}

/* Collects the fits of the shape in each of its first so many orientations that differ. */
static void collect_fits(Machine *machine, Board board, Board shape, int orientations) {
    Value laid[ORIENTATIONS];
    int count = board_orientations(&machine->scratch, shape, orientations, laid);
    for (int i = 0; i < count; i++) {
        board_fits(&machine->scratch, board, board_of(laid[i].figure), collect_board, machine);
    }
}

BUILTIN(placements) {
    Board board = expect_board(machine, arguments[0], "the first argument of placements");
    Value shape = arguments[1].type == VALUE_LIST
                      ? board_from_picture(&machine->scratch, arguments[1].list, ANY_MARK)
                      : arguments[1];
    bool turns = count < 3 || expect_truth(machine, arguments[2], "whether the shape may turn");
    size_t start = machine->items.count;
    collect_fits(machine, board, expect_board(machine, shape, "the shape"),
                 turns ? ORIENTATIONS : 1);
    return collected(machine, start);
}

/* The unbroken runs along rows, then down columns. A cell that is alone both ways is in both. */
static void collect_runs(Machine *machine, Board board) {
    for (int64_t down = 0; down < 2; down++) {
        int64_t across = 1 - down;
        for (BoardCell cell = BEFORE_FIRST_CELL; board_next_cell(board, &cell);) {
            if (board_has(board, cell.row - down, cell.column - across)) {
                continue;
            }
            int64_t length = 1;
            while (board_has(board, cell.row + length * down, cell.column + length * across)) {
                length++;
            }
            BoardDraft run = board_draft(&machine->scratch, cell.row + (length - 1) * down + 1,
                                         cell.column + (length - 1) * across + 1);
            for (int64_t i = 0; i < length; i++) {
                board_draft_add(run, cell.row + i * down, cell.column + i * across);
            }
            collect(machine, board_finish(run));
        }
    }
}

BUILTIN(lines) {
    Board board = expect_board(machine, arguments[0], "the first argument of lines");
    size_t start = machine->items.count;
    if (count == 1) {
        collect_runs(machine, board);
        return collected(machine, start);
    }
    int64_t length = expect_natural(machine, arguments[1], "the length of a line");
    BoardBounds bounds = board_bounds(board);
    for (int64_t slope = 0; slope < (length > 1 ? 2 : 1); slope++) {
        if (length > (slope == 0 ? larger : smaller)(bounds.height, bounds.width)) {
            break;
        }
        collect_fits(machine, board,
                     board_of(board_straight(&machine->scratch, length, slope).figure),
                     ORIENTATIONS);
    }
    return collected(machine, start);
}
