/* A board as text: a picture such as "XX./.XX", or the names of its cells. */
#include "runtime/base/integers.h"
#include "runtime/value/board/board.h"

enum { BRIEF_CELLS = 200, BRIEF_PAIRS = 12, SPARSE = 16 };
enum { LETTERS = 26, NAMES_IN_FULL = 3, MOST_NAMES = 8 };

/* Returns the size of the picture, and adds its cells to the draft unless that is NULL. A new line
 * at the very start only sets the picture off from the quote. */
static BoardCell read_picture(Context *context, const List *text, int64_t mark,
                              const BoardDraft *draft) {
    BoardCell at = {0, 0}, size = {0, 0};
    for (int64_t i = 0; i < text->length; i++) {
        Value item = list_item(text, i);
        context_spend(context, 1);
        if (item.type != VALUE_INTEGER || item.integer < '\t') {
            fail(context, "write a picture such as \"XX./.XX\", or rectangle(rows, columns)",
                 "a picture of a board must be text");
        }
        if (item.integer == '/' || item.integer == '\n') {
            at = (BoardCell){at.row + (i > 0 || item.integer == '/'), 0};
            continue;
        }
        if (mark == ANY_MARK ? item.integer != '.' && item.integer > ' ' : item.integer == mark) {
            size = (BoardCell){at.row + 1, larger(size.column, at.column + 1)};
            if (draft != NULL) {
                board_draft_add(*draft, at.row, at.column);
            }
        }
        at.column++;
    }
    return size;
}

Value board_from_picture(Arena *arena, const List *text, int64_t mark) {
    Context *context = pool_context(arena->pool);
    BoardCell size = read_picture(context, text, mark, NULL);
    BoardDraft draft = board_draft(arena, size.row, size.column);
    read_picture(context, text, mark, &draft);
    return board_finish(draft);
}

static void print_pairs(Text *text, Board board, bool is_brief) {
    int64_t count = 0;
    for (BoardCell cell = BEFORE_FIRST_CELL; board_next_cell(board, &cell); count++) {
        HEED_LIMITS(pool_context(text->pool), count);
        if (is_brief && count == BRIEF_PAIRS) {
            text_add(text, ", …");
            break;
        }
        text_printf(text, "%s[%lld, %lld]", count > 0 ? ", " : "", (long long)cell.row,
                    (long long)cell.column);
    }
}

void board_print(Text *text, const Figure *figure, bool is_brief, bool is_field) {
    Board board = board_of(figure);
    BoardBounds bounds = board_bounds(board);
    int64_t width = bounds.left + bounds.width;
    int64_t area = board.height * width;
    if (area > BRIEF_CELLS / 4 && board_count(board) == area) {
        text_printf(text, "rectangle(%lld, %lld)", (long long)board.height, (long long)width);
        return;
    }
    if (area > BRIEF_CELLS && board_count(board) < area / SPARSE) {
        text_add(text, is_field ? "[" : "board([");
        print_pairs(text, board, is_brief);
        text_add(text, is_field ? "]" : "])");
        return;
    }
    text_add(text, is_field ? "\"" : "board(\"");
    for (int64_t i = 0; i < area; i++) {
        HEED_LIMITS(pool_context(text->pool), i);
        if (is_brief && i == BRIEF_CELLS) {
            text_add(text, "…");
            break;
        }
        text_add(text, i > 0 && i % width == 0 ? "/" : "");
        text_add(text, board_has(board, i / width, i % width) ? "X" : ".");
    }
    text_add(text, is_field ? "\"" : "\")");
}

void board_add_column_name(Text *text, int64_t column) {
    if (column >= LETTERS) {
        board_add_column_name(text, column / LETTERS - 1);
    }
    text_add_character(text, (uint32_t)('a' + column % LETTERS));
}

static void add_cell_name(Text *text, BoardCell cell) {
    board_add_column_name(text, cell.column);
    text_add_integer(text, cell.row + 1);
}

void board_add_cell_names(Text *text, Board board) {
    BoardBounds bounds = board_bounds(board);
    int64_t count = board_count(board);
    if (count > NAMES_IN_FULL && count == bounds.height * bounds.width) {
        add_cell_name(text, (BoardCell){bounds.top, bounds.left});
        text_add(text, "-");
        add_cell_name(text, (BoardCell){board.height - 1, bounds.left + bounds.width - 1});
        return;
    }
    BoardCell cell = BEFORE_FIRST_CELL;
    for (int i = 0; i < MOST_NAMES && board_next_cell(board, &cell); i++) {
        text_add(text, i > 0 ? " " : "");
        add_cell_name(text, cell);
    }
    if (count > MOST_NAMES) {
        text_printf(text, " and %lld more", (long long)(count - MOST_NAMES));
    }
    text_add(text, count == 0 ? "no cell" : "");
}

const char *board_read_cell_name(const char *text, BoardCell *cell) {
    int64_t row = 0, column = 0;
    for (; (*text | ' ') >= 'a' && (*text | ' ') <= 'z' && column <= LONGEST_BOARD_SIDE; text++) {
        column = column * LETTERS + (*text | ' ') - 'a' + 1;
    }
    for (; *text >= '0' && *text <= '9' && row <= LONGEST_BOARD_SIDE; text++) {
        row = row * 10 + *text - '0';
    }
    *cell = (BoardCell){row - 1, column - 1};
    return row > 0 && column > 0 ? text : NULL;
}
