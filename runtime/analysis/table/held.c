#include "runtime/analysis/table/held.h"

HeldRows held_new(Pool *pool, Heading heading) {
    HeldColumn *columns = POOL_ARRAY(pool, HeldColumn, heading.variable_count + 1);
    for (size_t i = 0; i <= heading.variable_count; i++) {
        VEC_RESERVE(pool, &columns[i].numbers, 1); /* an empty column is one of numbers */
    }
    return (HeldRows){heading, columns, .arena = arena_new(pool)};
}

static void add_cell(HeldRows *held, HeldColumn *column, Cell cell) {
    Pool *pool = held->arena.pool;
    if (column->cells.count == 0 && cell_is_number(cell)) {
        VEC_PUSH(pool, &column->numbers, cell.value.integer);
        return;
    }
    for (size_t i = column->cells.count; i < column->numbers.count; i++) {
        VEC_PUSH(pool, &column->cells, cell_of(value_integer(column->numbers.items[i])));
    }
    pool_release(pool, column->numbers.items);
    column->numbers = (Integers){0};
    cell.value = value_keep(&held->arena, cell.value);
    VEC_PUSH(pool, &column->cells, cell);
}

void held_add(HeldRows *held, const Value *keys, Cell cell) {
    for (size_t i = 0; i < held->heading.variable_count; i++) {
        add_cell(held, &held->columns[i], cell_of(keys[i]));
    }
    add_cell(held, &held->columns[held->heading.variable_count], cell);
    held->count++;
}

static bool hold_row(void *data, const Value *keys, Cell cell) {
    held_add(data, keys, cell);
    return true;
}

static void hold_heaps(HeldRows *held, const HeapValues *values, int64_t first, int64_t last) {
    Pool *pool = held->arena.pool;
    Integers *heaps = &held->columns[0].numbers;
    Integers *numbers = &held->columns[1].numbers;
    VEC_RESERVE(pool, heaps, last - first + 1);
    VEC_RESERVE(pool, numbers, last - first + 1);
    for (int64_t heap = first; heap <= last; heap++) {
        HEED_LIMITS(pool_context(pool), heap);
        heaps->items[heap - first] = heap;
        numbers->items[heap - first] = heap_value(values, heap);
    }
    held->count = heaps->count = numbers->count = (size_t)(last - first + 1);
}

HeldRows rows_hold(Rows *rows) {
    HeldRows held = held_new(rows->study->pool, rows->heading);
    int64_t first = 0;
    const HeapValues *values = rows->as_outcomes ? NULL : rows_sequence(rows, &first);
    if (values != NULL && first <= rows->bound) {
        hold_heaps(&held, values, first, rows->bound);
        rows->grounds.used_symmetry |= study_used_symmetry(rows->study);
    } else {
        rows_run(rows, hold_row, &held);
    }
    held.grounds = rows->grounds;
    return held;
}

static Cell cell_at(const HeldColumn *column, size_t row) {
    return column->cells.count > 0 ? column->cells.items[row]
                                   : cell_of(value_integer(column->numbers.items[row]));
}

Cell held_row(const HeldRows *held, size_t row, Value *keys) {
    for (size_t i = 0; i < held->heading.variable_count; i++) {
        keys[i] = cell_at(&held->columns[i], row).value;
    }
    return cell_at(&held->columns[held->heading.variable_count], row);
}

const int64_t *held_numbers(const HeldRows *held, size_t column) {
    return column <= held->heading.variable_count ? held->columns[column].numbers.items : NULL;
}
