#include "runtime/analysis/table/window.h"

#include "runtime/base/integers.h"

enum { CORNER_SIDE = 32, SPARSEST = 4 };

typedef struct {
    Rows *rows;
    WindowVisitor visit;
    void *data;
    int64_t room; /* for more rows */
    bool has_more;
    const Axis *across; /* NULL unless in a box */
    int64_t line;
    Value *keys;
} Window;

/* Returns false once the window is full. */
static bool offer(Window *window, WindowRow row) {
    Study *study = window->rows->study;
    context_spend(study->context, 5);
    if (window->room-- == 0) {
        window->has_more = true;
        return false;
    }
    if (window->across != NULL) {
        row.line = window->line;
        row.column =
            row.keys[window->rows->heading.variable_count - 1].integer - window->across->first;
    }
    size_t mark = arena_mark(&study->arena);
    row.cell = rows_cell_of(window->rows, row.subject);
    window->visit(window->data, &row);
    arena_release(&study->arena, mark);
    return true;
}

static int64_t offer_fields(void *data, const Value *fields) {
    Window *window = data;
    Position position = NO_POSITION;
    return !session_build(window->rows->study->session, window->rows->kind, fields, &position) ||
           offer(window, (WindowRow){fields, .subject = value_position(position)});
}

static bool offer_row(void *data, const Row *row) {
    Window *window = data;
    rows_pick_keys(window->rows, row, window->keys);
    return offer(window, (WindowRow){window->keys, row->value, .bound = row->variables});
}

static Window window_new(Rows *rows, int64_t room, WindowVisitor visit, void *data) {
    return (Window){rows, visit, data, room,
                    .keys = POOL_ARRAY(rows->study->pool, Value, rows->heading.variable_count)};
}

bool window_of_rows(Rows *rows, int64_t count, WindowVisitor visit, void *data) {
    Study *study = rows->study;
    Window window = window_new(rows, count, visit, data);
    if (rows->query == NULL) {
        listing_run(study->pool, rows->kind, rows->bound, offer_fields, &window);
    } else {
        session_run(study->session, rows->query, offer_row, &window);
    }
    return window.has_more;
}

static Value key_on(Axis axis, int64_t number) {
    return axis.is_truth ? value_truth(number) : value_integer(number);
}

/* In `part`, every axis but the last has one value. */
static void offer_line(Window *window, TableBox part) {
    Rows *rows = window->rows;
    if (rows->query != NULL) {
        session_run(rows->study->session, box_narrow(rows, part), offer_row, window);
        return;
    }
    size_t last = part.count - 1;
    for (size_t i = 0; i < last; i++) {
        window->keys[i] = key_on(part.axes[i], part.axes[i].first);
    }
    for (int64_t i = 0; i < part.axes[last].size; i++) {
        window->keys[last] = key_on(part.axes[last], part.axes[last].first + i);
        offer_fields(window, window->keys);
    }
}

/* Returns false if the box has no such line. */
static bool find_line(TableBox box, int64_t line, Axis *part) {
    for (size_t i = box.count - 1; i-- > 0;) {
        part[i] = (Axis){box.axes[i].first + line % box.axes[i].size, 1, box.axes[i].is_truth};
        line /= box.axes[i].size;
    }
    return line == 0;
}

void window_of_box(Rows *rows, TableBox box, Extent lines, Extent columns, WindowVisitor visit,
                   void *data) {
    Window window = window_new(rows, INT64_MAX, visit, data);
    const Axis *across = window.across = &box.axes[box.count - 1];
    if (columns.skip >= across->size) {
        return;
    }
    TableBox part = {POOL_ARRAY(rows->study->pool, Axis, box.count), box.count};
    part.axes[box.count - 1] =
        (Axis){across->first + columns.skip, smaller(columns.count, across->size - columns.skip),
               across->is_truth};
    for (window.line = lines.skip;
         window.line - lines.skip < lines.count && find_line(box, window.line, part.axes);
         window.line++) {
        offer_line(&window, part);
    }
}

typedef struct {
    Rows rows; /* which solves nothing */
    int64_t count;
    TableBox box;
} Choice;

static void count_row(void *data, const WindowRow *row __attribute__((unused))) {
    ++*(int64_t *)data;
}

static bool has_full_corner(Rows *rows, TableBox box) {
    int64_t lines = 1;
    for (size_t i = 0; i + 1 < box.count; i++) {
        lines = smaller(lines * smaller(box.axes[i].size, CORNER_SIDE), CORNER_SIDE);
    }
    int64_t columns = smaller(box.axes[box.count - 1].size, CORNER_SIDE);
    int64_t count = 0;
    window_of_box(rows, box, (Extent){0, lines}, (Extent){0, columns}, count_row, &count);
    return count * SPARSEST >= lines * columns;
}

static void choose_box(void *data) {
    Choice *choice = data;
    if (window_of_rows(&choice->rows, choice->count, count_row, &(int64_t){0})) {
        TableBox box = box_around(&choice->rows);
        choice->box = box.count > 0 && has_full_corner(&choice->rows, box) ? box : (TableBox){0};
    }
}

/* An error is met again among the first rows, or else is nobody's concern. */
TableBox window_choose_box(const Rows *rows, int64_t count) {
    Choice choice = {*rows, .count = count};
    choice.rows.keeps_games = true;
    if (rows->heading.variable_count > 1) {
        context_attempt(rows->study->context, INT64_MAX, choose_box, &choice);
    }
    return choice.box;
}
