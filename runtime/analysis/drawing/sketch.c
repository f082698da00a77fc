#include "runtime/analysis/drawing/sketch.h"

#include <string.h>

#include "runtime/base/integers.h"
#include "runtime/position/print.h"

enum { MOST_TEXT_CELLS = 250000 };

/* Of several boards, the first is most often the ground that the others stand on. */
static const char *const BOARD_MARKS[] = {"o", "X", "#", "@", "%", "&", "$", "="};

const char *sketch_board_mark(const Sketch *sketch, int64_t index) {
    return sketch->board_count == 1 ? "X" : BOARD_MARKS[(size_t)index % COUNT_OF(BOARD_MARKS)];
}

static Sketch *keep(Arena *arena, Sketch sketch) {
    return pool_copy(arena->pool, &sketch, 1, sizeof sketch);
}

/* Boards and graphs. */

static uint32_t *find_holders(Pool *pool, const Value *boards, int64_t count) {
    uint32_t *holders = POOL_ARRAY(pool, uint32_t, (uint64_t)count);
    for (int64_t i = 0; i < count; i++) {
        for (int64_t j = 0; j < count; j++) {
            holders[i] |=
                (uint32_t)board_covers(board_of(boards[j].figure), board_of(boards[i].figure)) << j;
        }
    }
    return holders;
}

/* Of at most MAX_FIELDS boards. */
static Sketch *sketch_of_boards(Arena *arena, const Kind *kind, const Value *boards,
                                int64_t count) {
    Value *kept = ARENA_ARRAY(arena, Value, count);
    Value all = kept[0] = figure_copy(arena, boards[0]);
    for (int64_t i = 1; i < count; i++) {
        kept[i] = figure_copy(arena, boards[i]);
        all = board_combine(arena, BOARD_OR, board_of(all.figure), board_of(kept[i].figure));
    }
    BoardBounds bounds = board_bounds(board_of(all.figure));
    return keep(arena,
                (Sketch){SKETCH_BOARD, kind, board_of(all.figure).height,
                         bounds.height > 0 ? bounds.left + bounds.width : 0, all, kept,
                         .board_count = count, .holders = find_holders(arena->pool, kept, count)});
}

static const Sketch *sketch_of_graph(Arena *arena, const Kind *kind, Value graph) {
    return keep(arena, (Sketch){SKETCH_GRAPH, kind, .figure = figure_copy(arena, graph)});
}

const Sketch *sketch_of_fields(Arena *arena, const Kind *kind, const Value *fields) {
    Value boards[MAX_FIELDS];
    const char *names[MAX_FIELDS];
    int64_t count = 0;
    const Value *graph = NULL;
    for (size_t i = 0; i < kind->field_count; i++) {
        if (fields[i].type == VALUE_BOARD) {
            names[count] = kind->fields[i].name;
            boards[count++] = fields[i];
        } else if (fields[i].type == VALUE_GRAPH && graph == NULL) {
            graph = &fields[i];
        }
    }
    if (count == 0) {
        return graph != NULL ? sketch_of_graph(arena, kind, *graph) : NULL;
    }
    Sketch *sketch = sketch_of_boards(arena, kind, boards, count);
    sketch->names = pool_copy(arena->pool, names, (size_t)count, sizeof *names);
    return sketch;
}

/* A board that lies within another, as pegs do in holes, is drawn over it. */
static const char *mark_of_boards(const Sketch *sketch, int64_t row, int64_t column) {
    int64_t top = -1;
    for (int64_t i = 0; i < sketch->board_count; i++) {
        if (!board_has(board_of(sketch->boards[i].figure), row, column)) {
            continue;
        }
        if (top < 0 || (sketch->holders[i] >> top & 1)) {
            top = i;
        } else if (!(sketch->holders[top] >> i & 1)) {
            return SHARED_MARK;
        }
    }
    return top >= 0 ? sketch_board_mark(sketch, top) : NULL;
}

const char *sketch_mark(const Sketch *sketch, int64_t row, int64_t column) {
    if (sketch->type == SKETCH_BOARD) {
        return mark_of_boards(sketch, row, column);
    }
    uint32_t mark = sketch_text_mark(sketch, row, column);
    return mark != MARK_BLANK ? (const char *)interner_key(sketch->strings, mark) : NULL;
}

/* Texts. */

static uint32_t number_of_mark(Interner *strings, const char *mark) {
    return interner_add(strings, (const uint8_t *)mark, strlen(mark) + 1);
}

Interner sketch_new_strings(Pool *pool) {
    Interner strings = interner_new(pool);
    number_of_mark(&strings, " ");
    number_of_mark(&strings, ".");
    return strings;
}

/* A character is only a number, so a list that was not made from a text needs a second look. */
static bool is_text(const Kind *kind, const List *list) {
    bool may_be_text = list->is_text || kind->shows_characters;
    for (int64_t i = 0; may_be_text && !list->is_text && i < list->length; i++) {
        Value item = list_item(list, i);
        may_be_text = item.type == VALUE_INTEGER && (item.integer >= ' ' || item.integer == '\n');
    }
    return may_be_text && print_is_legible(list);
}

static _Noreturn void refuse(Context *context, const Kind *kind, const char *role, Value value) {
    fail_at(context, kind->show.span,
            "show a board, a graph, a text, a list of numbers, or a list of such rows",
            "`show` cannot draw %s as %s", value_type_name(value), role);
}

static void add_cell(Text *mark, const Kind *kind, Value cell, bool is_character) {
    if (is_character) {
        text_add_character(mark, (uint32_t)cell.integer);
    } else if (cell.type == VALUE_INTEGER) {
        text_add_integer(mark, cell.integer);
    } else if (cell.type == VALUE_TRUTH) {
        text_add(mark, cell.integer ? "X" : ".");
    } else if (cell.type == VALUE_LIST && is_text(kind, cell.list)) {
        text_add(mark, cell.list->length == 0 ? " " : "");
        print_characters(mark, cell.list);
    } else {
        refuse(pool_context(mark->pool), kind, "a cell", cell);
    }
}

/* A lone text breaks into rows where the picture of a board does. */
static Values rows_of(Arena *scratch, const Kind *kind, const List *list) {
    Values rows = {0};
    bool has_rows = list->length > 0 && list_item(list, 0).type == VALUE_LIST;
    bool breaks = !has_rows && is_text(kind, list);
    int64_t start = 0;
    for (int64_t i = 0; i < list->length; i++) {
        Value item = list_item(list, i);
        if (has_rows && item.type != VALUE_LIST) {
            refuse(pool_context(scratch->pool), kind, "a row", item);
        } else if (has_rows) {
            VEC_PUSH(scratch->pool, &rows, item);
        } else if (breaks && (item.integer == '/' || item.integer == '\n')) {
            VEC_PUSH(scratch->pool, &rows, value_slice(scratch, list, start, i - start));
            start = i + 1;
        }
    }
    if (!has_rows && start < list->length) {
        VEC_PUSH(scratch->pool, &rows, value_slice(scratch, list, start, list->length - start));
    }
    return rows;
}

static const Sketch *sketch_of_rows(Arena *arena, Arena *scratch, Interner *strings,
                                    const Kind *kind, Values rows) {
    int64_t height = (int64_t)rows.count;
    int64_t width = 0;
    for (int64_t row = 0; row < height; row++) {
        width = larger(width, rows.items[row].list->length);
    }
    if (width > MOST_TEXT_CELLS || height * width > MOST_TEXT_CELLS) {
        return NULL;
    }
    uint32_t *marks = POOL_ARRAY(arena->pool, uint32_t, (uint64_t)(height * width));
    Text mark = text_new(scratch->pool);
    for (int64_t row = 0; row < height; row++) {
        const List *cells = rows.items[row].list;
        bool are_characters = is_text(kind, cells);
        for (int64_t column = 0; column < cells->length; column++) {
            mark.bytes.count = 0;
            add_cell(&mark, kind, list_item(cells, column), are_characters);
            marks[row * width + column] = number_of_mark(strings, text_string(&mark));
        }
    }
    return keep(arena,
                (Sketch){SKETCH_TEXT, kind, height, width, .marks = marks, .strings = strings});
}

/* More boards than there are marks are one board. */
static const Sketch *sketch_of_board_list(Arena *arena, Arena *scratch, const Kind *kind,
                                          const List *list) {
    Value all = list->items[0];
    for (int64_t i = 1; i < list->length; i++) {
        if (list->items[i].type != VALUE_BOARD) {
            refuse(pool_context(arena->pool), kind, "one of several boards", list->items[i]);
        }
        all =
            board_combine(scratch, BOARD_OR, board_of(all.figure), board_of(list->items[i].figure));
    }
    return list->length > (int64_t)COUNT_OF(BOARD_MARKS)
               ? sketch_of_boards(arena, kind, &all, 1)
               : sketch_of_boards(arena, kind, list->items, list->length);
}

const Sketch *sketch_of_shown(Arena *arena, Arena *scratch, Interner *strings, const Kind *kind,
                              Value shown) {
    if (shown.type == VALUE_LIST && shown.list->length == 1 &&
        value_is_figure(list_item(shown.list, 0))) {
        shown = list_item(shown.list, 0);
    }
    if (value_is_figure(shown)) {
        return shown.type == VALUE_BOARD ? sketch_of_boards(arena, kind, &shown, 1)
                                         : sketch_of_graph(arena, kind, shown);
    }
    if (shown.type != VALUE_LIST) {
        refuse(pool_context(arena->pool), kind, "a picture", shown);
    }
    if (shown.list->length > MOST_TEXT_CELLS) {
        return NULL;
    }
    if (shown.list->length > 0 && list_item(shown.list, 0).type == VALUE_BOARD) {
        return sketch_of_board_list(arena, scratch, kind, shown.list);
    }
    return sketch_of_rows(arena, scratch, strings, kind, rows_of(scratch, kind, shown.list));
}
