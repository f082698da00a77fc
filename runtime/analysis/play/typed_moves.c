#include "runtime/analysis/play/typed_moves.h"

#include <string.h>
#include <strings.h>

#include "runtime/analysis/play/lookup.h"
#include "runtime/analysis/play/parts.h"
#include "runtime/analysis/play/typed_cells.h"
#include "runtime/formats/numbers/numbers.h"
#include "runtime/position/kind.h"
#include "runtime/session/positions.h"
#include "runtime/text/ascii_fold.h"

/* What follows the word and its spaces, or NULL if the text does not start with it. */
static const char *after_word(const char *text, const char *word) {
    size_t length = strlen(word);
    return strncasecmp(text, word, length) == 0 && text[length] == ' '
               ? text + length + strspn(text + length, " ")
               : NULL;
}

static bool is_number(const char *text, int64_t *number) {
    return number_parse(text, strlen(text), number) == NUMBER_OK;
}

static MoveList pick(Study *study, Pool *pool, MoveList menu, int64_t number) {
    if (number < 1 || (uint64_t)number > menu.count) {
        fail(study->context,
             pool_printf(pool, "pick from 1 to %zu; for a result of that size, type `to %lld`",
                         menu.count, (long long)number),
             "there is no move %lld in the list", (long long)number);
    }
    return (MoveList){&menu.items[number - 1], 1, true};
}

/* In a game whose position is one text, X..X needs no quotes. */
static bool is_bare_board(const Study *study, const char *text) {
    const Kind *kind = study->table->main_kind;
    for (size_t i = 0; i < study->table->kind_count; i++) {
        if (strcmp(text, study->table->kinds[i].name) == 0) {
            return false;
        }
    }
    return kind != NULL && kind->field_count == 1 && kind->fields[0].type == FIELD_TEXT &&
           strpbrk(text, "\"([") == NULL && strcmp(text, "nothing") != 0;
}

static const char *as_expression(const Study *study, Pool *pool, char *text) {
    if (is_bare_board(study, text)) {
        return pool_printf(pool, "%s(\"%s\")", study->table->main_kind->name, text);
    }
    if (text[strspn(text, "0123456789 ,+")] == '\0') { /* 2+2 is two parts, not 4 */
        for (char *plus = text; (plus = strchr(plus, '+')) != NULL;) {
            *plus = ' ';
        }
    }
    return text;
}

static char *trimmed(char *text) {
    text += strspn(text, " ");
    for (size_t length = strlen(text); length > 0 && text[length - 1] == ' '; length--) {
        text[length - 1] = '\0';
    }
    return text;
}

static Value read_game(Study *study, Pool *pool, const char *text, size_t length) {
    text = as_expression(study, pool, trimmed(pool_printf(pool, "%.*s", (int)length, text)));
    return position_of_line(study, pool, source_of_string(pool, "<move>", text));
}

/* The last arrow outside quotes, with its length. */
static const char *find_arrow(const char *text, size_t *length) {
    const char *arrow = NULL;
    for (bool is_quoted = false; *text != '\0'; text++) {
        is_quoted ^= *text == '"';
        if (!is_quoted && strncmp(text, "->", 2) == 0) {
            arrow = text;
            *length = 2;
        }
    }
    return arrow;
}

static Position read_part(Study *study, Pool *pool, Value game, const char *text, size_t length) {
    Value part = read_game(study, pool, text, length);
    for (int64_t i = 0; game_size(part) == 1 && i < game_size(game); i++) {
        if (game_part(game, i) == game_part(part, 0)) {
            return game_part(part, 0);
        }
    }
    fail(study->context, "before the arrow, name the one part that you move in",
         "%s is not a part of %s", value_string(pool, study->store, part, PRINT_BRIEF),
         value_string(pool, study->store, game, PRINT_BRIEF));
}

static MoveList read_result(Study *study, Pool *pool, Value game, const char *text,
                            const char *hint) {
    size_t length = 0;
    const char *arrow = find_arrow(text, &length);
    Position from = arrow != NULL && arrow > text
                        ? read_part(study, pool, game, text, (size_t)(arrow - text))
                        : NO_POSITION;
    text = arrow != NULL ? arrow + length : text;
    if (text[strspn(text, " ")] == '\0') {
        fail(study->context, "write what the part becomes after the arrow",
             "the result is missing");
    }
    Value result = read_game(study, pool, text, strlen(text));
    MoveList moves = lookup_result(session_solver(study->session), pool, game, from, result);
    if (moves.count == 0) {
        fail(study->context, hint,
             moves.is_complete ? "no move leads from %s to %s"
                               : "%s has too many moves to try, and none that was tried gives %s",
             value_string(pool, study->store, from != NO_POSITION ? value_position(from) : game,
                          PRINT_BRIEF),
             value_string(pool, study->store, result, PRINT_BRIEF));
    }
    return moves;
}

/* Plain words that name no position are a slip in a label, not in an expression. */
static bool could_be_result(const Study *study, const char *text) {
    for (size_t i = 0; i < study->table->kind_count; i++) {
        if (strstr(text, study->table->kinds[i].name) != NULL) {
            return true;
        }
    }
    size_t length = 0;
    if (text[0] == '"') { /* a label, unless some field could hold it */
        const Kind *kind = study->table->main_kind;
        return kind != NULL && kind->field_count > 0 && field_holds_list(&kind->fields[0]);
    }
    return strchr("0123456789-[", text[0]) != NULL || strchr(text, '(') != NULL ||
           strcmp(text, "nothing") == 0 || find_arrow(text, &length) != NULL ||
           is_bare_board(study, text);
}

/* Quotes let a label be a number, or a word such as `hint`. */
static const char *unquoted(Pool *pool, const char *text) {
    size_t length = strlen(text);
    bool is_quoted = length > 1 && text[0] == '"' && text[length - 1] == '"';
    return is_quoted ? pool_printf(pool, "%.*s", (int)length - 2, text + 1) : text;
}

/* A label is tried as it was typed too, since it may hold full-width signs of its own. */
static MoveList read_label(Study *study, Pool *pool, Value game, const char *typed,
                           const char *text) {
    Solver *solver = session_solver(study->session);
    MoveList moves = lookup_label(solver, pool, game, typed);
    if (moves.count == 0 && strcmp(text, typed) != 0) {
        moves = lookup_label(solver, pool, game, text);
    }
    if (moves.count == 0 && text[0] == '"') {
        moves = lookup_label(solver, pool, game, unquoted(pool, text));
    }
    return moves;
}

/* `take 2 -> heap(5)`: the moves with that label after which their part, or the game, is that. */
static MoveList read_label_and_result(Study *study, Pool *pool, Value game, const char *text) {
    size_t length = 0;
    const char *arrow = find_arrow(text, &length);
    if (arrow == NULL) {
        return (MoveList){0};
    }
    const char *label = trimmed(pool_printf(pool, "%.*s", (int)(arrow - text), text));
    MoveList moves = read_label(study, pool, game, label, label);
    if (moves.count == 0) {
        return moves;
    }
    Arena arena = arena_new(pool);
    Value result =
        parts_sorted(&arena, read_game(study, pool, arrow + length, strlen(arrow + length)));
    VEC(Move) fitting = {0};
    for (size_t i = 0; i < moves.count; i++) {
        const Move *move = &moves.items[i];
        Value after = game_after_move(&arena, game, move);
        if (parts_equal(parts_sorted(&arena, move->result), result) ||
            parts_equal(parts_sorted(&arena, after), result)) {
            VEC_PUSH(pool, &fitting, *move);
        }
    }
    if (fitting.count == 0) {
        fail(study->context, "type just the label, or just the result",
             "no move `%s` has that result", label);
    }
    return (MoveList){fitting.items, fitting.count, moves.is_complete};
}

MoveList play_read_move(Study *study, Pool *pool, const Drawing *drawing, MoveList menu,
                        const char *typed) {
    Value game = drawing->game;
    char *text = trimmed(fold_signs(pool, typed));
    int64_t number = 0;
    if (menu.count > 0 && is_number(text, &number)) {
        return pick(study, pool, menu, number);
    }
    const char *hint = menu.count > 0
                           ? "pick a move by its number; `moves` lists them again"
                           : "pick a move from the list, or type its label or its result";
    MoveList moves = read_label(study, pool, game, typed, text);
    bool has_tried_all = moves.is_complete;
    if (moves.count == 0) {
        moves = read_label_and_result(study, pool, game, text);
    }
    if (moves.count == 0) {
        moves = typed_cells_read(study, pool, drawing, text, !could_be_result(study, text));
    }
    if (moves.count > 0) {
        return moves;
    }
    if (is_bare_board(study, typed) && find_arrow(text, &(size_t){0}) == NULL &&
        strpbrk(text, "\"([") == NULL) {
        text = pool_printf(pool, "%s", typed); /* a board is text, though it has no quotes */
    }
    const char *result = after_word(text, "to");
    if (result == NULL && !could_be_result(study, text)) {
        fail(study->context,
             menu.count > 0 ? "type a move's number or its result, or `help`" : hint,
             has_tried_all ? "`%s` is not a move here" : "`%s` is not among the first moves", text);
    }
    return read_result(study, pool, game, result != NULL ? result : text, hint);
}
