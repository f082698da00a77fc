#include "runtime/analysis/play/typed_cells.h"

#include <string.h>
#include <strings.h>

#include "runtime/analysis/drawing/touch.h"
#include "runtime/analysis/play/parts.h"
#include "runtime/formats/numbers/numbers.h"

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
    Study *study;
    Pool *pool;
    const char *label; /* the text, less its picture */
    int64_t picture;   /* -1 for any */
    Cells cells;
    VEC(Move) moves; /* that fit best so far */
    int64_t misfit;
    bool is_complete;
} Reading;

static void read_picture(Reading *reading, const char *text) {
    const char *suffix = strstr(text, ON_BOARD);
    const char *digits = suffix != NULL ? suffix + strlen(ON_BOARD) : "";
    int64_t number = 0;
    bool has_number = number_parse(digits, strlen(digits), &number) == NUMBER_OK && number > 0;
    reading->picture = has_number ? number - 1 : -1;
    reading->label =
        has_number ? pool_printf(reading->pool, "%.*s", (int)(suffix - text), text) : text;
}

static void offer(Reading *reading, Move move, int64_t misfit) {
    if (misfit < reading->misfit) {
        reading->moves.count = 0;
        reading->misfit = misfit;
    }
    bool is_wanted =
        misfit == reading->misfit && misfit < INT64_MAX && reading->moves.count < MOST_FOUND;
    for (size_t i = 0; is_wanted && i < reading->moves.count; i++) {
        is_wanted = !are_alike(&reading->moves.items[i], &move);
    }
    if (is_wanted) {
        VEC_PUSH(reading->pool, &reading->moves, move);
    }
}

/* What a move would lead to is not worth a place in the match's own gallery. */
static void try_part(Reading *reading, Value game, int64_t part) {
    Study *study = reading->study;
    Value own = value_position(game_part(game, part));
    MoveList moves =
        solver_list_moves(session_solver(study->session), reading->pool, own, MOVES_READ);
    reading->is_complete &= moves.is_complete;
    Pool *scratch = pool_new(reading->pool);
    Gallery *gallery = gallery_new(scratch, study->store);
    gallery->has_warned = true;
    gallery_add_game(gallery, study, own);
    gallery_add_moves(gallery, study, own, moves.items, moves.count);
    for (size_t i = 0; i < moves.count; i++) {
        Move move = moves.items[i];
        move.part = part;
        if (move.label != NULL && strcasecmp(move.label, reading->label) == 0) {
            offer(reading, move, 0);
        } else if (reading->cells.count > 0) {
            Pool *pool = pool_new(scratch);
            offer(reading, move, misfit(touch_of(pool, gallery, game, &move), reading->cells));
            pool_free(pool);
        }
    }
    pool_free(scratch);
}

MoveList typed_cells_read(Study *study, Pool *pool, const Drawing *drawing, const char *text,
                          bool is_sure) {
    Reading reading = {study, pool, .misfit = INT64_MAX, .is_complete = true};
    read_picture(&reading, text);
    reading.cells = drawing_has_margins(drawing) ? read_cells(pool, reading.label) : (Cells){0};
    if (drawing->pictures.count == 0 || (reading.cells.count == 0 && reading.picture < 0)) {
        return (MoveList){0};
    }
    for (int64_t part = 0; part < game_size(drawing->game); part++) {
        if (reading.picture >= 0 ? drawing_picture_of(drawing, part) == reading.picture
                                 : parts_is_first(drawing->game, part)) {
            try_part(&reading, drawing->game, part);
        }
    }
    if (reading.moves.count == 0 && is_sure) {
        fail(study->context,
             "name cells by a column's letter and a row's number, or pick a move from the list",
             reading.is_complete ? "no move here fits `%s`" : "none of the first moves fits `%s`",
             text);
    }
    return (MoveList){reading.moves.items, reading.moves.count,
                      reading.is_complete && reading.moves.count < MOST_FOUND};
}
