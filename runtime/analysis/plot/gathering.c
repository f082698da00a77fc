#include "runtime/analysis/plot/gathering.h"

#include "lang/syntax/ast.h"

static Ink ink_of(const Rows *rows, Cell cell) {
    if (cell.outcome == OUTCOME_P) {
        return INK_P;
    }
    if (cell.outcome != 0) {
        return cell.outcome == OUTCOME_N ? INK_N : INK_D;
    }
    if (cell.is_infinite) {
        return INK_INFINITE;
    }
    if (cell.value.type == VALUE_TRUTH) {
        return cell.value.integer ? INK_TRUE : INK_FALSE;
    }
    if (cell.value.type != VALUE_INTEGER) {
        fail_at(rows->study->context, rows->query->span, "ask about one item of it at a time",
                "a picture shows numbers, truths or outcomes, not %s", value_type_name(cell.value));
    }
    return cell.value.integer == 0 ? INK_ZERO : INK_NUMBER;
}

static bool can_be_axes(Heading heading, const Value *keys) {
    size_t count = heading.variable_count;
    return (count == 1 || count == 2) && keys[0].type == VALUE_INTEGER &&
           keys[count - 1].type == VALUE_INTEGER;
}

static void put_point(Gathering *gathering, int64_t x, int64_t y, Cell cell) {
    PlotPoint point = {x, y, .value = cell.value.integer, .ink = ink_of(&gathering->rows, cell)};
    if (cell.is_infinite) {
        point.set = value_keep(gathering->arena, cell.value).list;
    }
    VEC_PUSH(gathering->rows.study->pool, &gathering->points, point);
}

static bool add_point(void *data, const Value *keys, Cell cell) {
    Gathering *gathering = data;
    Heading heading = gathering->rows.heading;
    if (gathering->order != NULL) {
        put_point(gathering, (int64_t)gathering->points.count, 0, cell);
    } else if (can_be_axes(heading, keys)) {
        put_point(gathering, keys[0].integer, keys[heading.variable_count - 1].integer, cell);
    } else {
        gathering->order = "The rows of the table, in order.";
        return false;
    }
    return true;
}

/* Whatever the query binds is in force while its row is visited. */
static void keep_params(Gathering *gathering, PlotOrigin *origin) {
    Session *session = gathering->rows.study->session;
    const Clauses *clauses = &gathering->rows.query->node->clauses;
    for (size_t i = 0; i < clauses->count; i++) {
        if (clauses->items[i].param == NULL) {
            continue;
        }
        if (origin->params == NULL) {
            origin->params = ARENA_ARRAY(gathering->arena, PlotParam, clauses->count);
        }
        const char *name = clauses->items[i].param->name;
        Value value = session_global(session, session_find_param(session, name));
        origin->params[origin->param_count++] =
            (PlotParam){value_keep(gathering->arena, value), name};
    }
}

/* The cell is still unsolved. */
static bool add_point_and_origin(void *data, const Value *keys, Cell cell) {
    Gathering *gathering = data;
    Rows *rows = &gathering->rows;
    PlotOrigin origin = {.subject = value_keep(gathering->arena, cell.value)};
    if (rows->query != NULL) {
        keep_params(gathering, &origin);
    }
    if (rows->query != NULL && gathering->order != NULL) {
        origin.keys = ARENA_ARRAY(gathering->arena, Value, rows->heading.variable_count);
        for (size_t i = 0; i < rows->heading.variable_count; i++) {
            origin.keys[i] = value_keep(gathering->arena, keys[i]);
        }
    }
    VEC_PUSH(rows->study->pool, &gathering->origins, origin);
    return add_point(gathering, keys, rows_cell_of(rows, cell.value));
}

void gathering_clear(Gathering *gathering) {
    pool_release(gathering->rows.study->pool, gathering->points.items);
    pool_release(gathering->rows.study->pool, gathering->origins.items);
    gathering->points = (PlotPoints){0};
    gathering->origins = (PlotOrigins){0};
}

static void run_rows(Gathering *gathering) {
    Rows *rows = &gathering->rows;
    if (!gathering->wants_origins || (rows->query == NULL && gathering->order == NULL)) {
        rows_run(rows, add_point, gathering);
        return;
    }
    Rows unsolved = *rows;
    unsolved.keeps_games = true;
    rows_run(&unsolved, add_point_and_origin, gathering);
    rows->grounds = grounds_join(rows->grounds, unsolved.grounds);
}

void gather_rows(void *data) {
    Gathering *gathering = data;
    const char *order = gathering->order;
    run_rows(gathering);
    if (gathering->order != order) {
        gathering_clear(gathering);
        run_rows(gathering);
    }
}

void gather_position(Gathering *gathering, Position position) {
    Rows *rows = &gathering->rows;
    Value game = value_position(position);
    Cell cell = rows_cell_of(rows, game);
    rows->grounds.used_symmetry |= study_used_symmetry(rows->study);
    gathering->origins.count = gathering->points.count; /* the last call may have failed midway */
    VEC_PUSH(rows->study->pool, &gathering->origins, (PlotOrigin){.subject = game});
    put_point(gathering, (int64_t)gathering->points.count, 0, cell);
}
