/* A board as text, such as "XX./.XX". */
#include "runtime/base/integers.h"
#include "runtime/value/board/board.h"

enum { BRIEF_CELLS = 200 };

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

void board_print(Text *text, const Figure *figure, bool is_brief, bool is_field) {
    Board board = board_of(figure);
    BoardBounds bounds = board_bounds(board);
    int64_t width = bounds.left + bounds.width;
    int64_t area = board.height * width;
    if (area > BRIEF_CELLS / 4 && board_count(board) == area) {
        text_printf(text, "rectangle(%lld, %lld)", (long long)board.height, (long long)width);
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
