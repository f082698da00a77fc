#include "runtime/analysis/plot/plot.h"

#include <string.h>

#include "runtime/analysis/period/brief_period.h"
#include "runtime/base/ahead.h"
#include "runtime/base/integers.h"
#include "runtime/session/params.h"
#include "runtime/session/sources.h"

enum {
    FILE_SEQUENCE_BOUND = 300,
    FILE_MAP_BOUND = 100,
    TEXT_SEQUENCE_BOUND = 143,
    TEXT_MAP_BOUND = 35,
    FIRST_BOUND = 3,
    GROWING_WORK = 30000000,
    PERIOD_WORK = 20000000,
};

typedef struct {
    Rows rows;
    PlotPoints points;
} Gathering;

static Span span_of(const Rows *rows) {
    return rows->query != NULL ? rows->query->span : rows->kind->span;
}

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
        fail_at(rows->study->context, span_of(rows), "ask about one item of it at a time",
                "a picture shows numbers, truths or outcomes, not %s", value_type_name(cell.value));
    }
    return cell.value.integer == 0 ? INK_ZERO : INK_NUMBER;
}

static bool add_point(void *data, const Value *keys, Cell cell) {
    Gathering *gathering = data;
    const Rows *rows = &gathering->rows;
    size_t count = rows->heading.variable_count;
    for (size_t i = 0; i < count; i++) {
        if (keys[i].type != VALUE_INTEGER) {
            fail_at(rows->study->context, span_of(rows),
                    "give a query whose `for` variables run over numbers",
                    "an axis needs numbers, but `%s` is %s", rows->heading.variables[i],
                    value_type_name(keys[i]));
        }
    }
    PlotPoint point = {keys[0].integer, keys[count - 1].integer, cell.value.integer,
                       ink_of(rows, cell)};
    VEC_PUSH(rows->study->pool, &gathering->points, point);
    return true;
}

static void gather(void *data) {
    Gathering *gathering = data;
    rows_run(&gathering->rows, add_point, gathering);
}

/* Returns false if the effort does not reach this bound, or the rules fail on the way. */
static bool grow_to(Study *study, Gathering *gathering, int64_t bound) {
    Gathering next = {.rows = gathering->rows};
    next.rows.bound = bound;
    Attempt result = attempt_ahead(study->context, GROWING_WORK, gather, &next);
    pool_release(study->pool, result == ATTEMPT_DONE ? gathering->points.items : next.points.items);
    if (result == ATTEMPT_DONE) {
        *gathering = next;
    }
    return result == ATTEMPT_DONE;
}

/* An error in the rules ends the picture at the last bound before it, with a warning. */
static void stop_before_error(Study *study, Gathering *gathering) {
    while (grow_to(study, gathering, gathering->rows.bound + 1)) {
    }
    if (study->context->error.kind == ERROR_INPUT) {
        Diagnostic warning = diagnostic_of_error(&study->context->error);
        warning.is_warning = true;
        study_tell(study, &warning);
    }
}

/* Without a bound, the picture grows for as long as that is cheap. */
static void grow(Study *study, Gathering *gathering, bool is_for_terminal) {
    bool is_map = gathering->rows.heading.variable_count == 2;
    int64_t most = is_map ? TEXT_MAP_BOUND : TEXT_SEQUENCE_BOUND;
    if (!is_for_terminal) {
        most = is_map ? FILE_MAP_BOUND : FILE_SEQUENCE_BOUND;
    }
    gathering->rows.bound = FIRST_BOUND;
    rows_bound_by_effort(&gathering->rows);
    gather(gathering);
    while (gathering->rows.bound < most && !gathering->rows.was_cut) {
        gathering->rows.was_cut =
            !grow_to(study, gathering, smaller(gathering->rows.bound * 3 / 2, most));
    }
    if (gathering->rows.was_cut && study->context->error.kind == ERROR_INPUT) {
        stop_before_error(study, gathering);
    }
}

static bool note_game(void *data, const Value *keys, Cell cell) {
    (void)keys;
    *(bool *)data = value_is_game(cell.value);
    return false;
}

/* Whether the numbers are the values of games, rather than a query's own arithmetic. */
static bool shows_games(Rows rows) {
    bool is_game = rows.query == NULL;
    if (!is_game) {
        rows.keeps_games = true;
        rows_run(&rows, note_game, &is_game);
    }
    return is_game;
}

/* An example goes by its bare name. */
static const char *make_title(Study *study, bool names_params, const char *subject) {
    const char *name = study->source->name;
    Text title = text_new(study->pool);
    text_add_bytes(&title, name,
                   study->source == example_find(name) ? strcspn(name, ".") : strlen(name));
    Setup setup = names_params ? params_in_force(study) : (Setup){0};
    for (size_t i = 0; i < setup.count; i++) {
        text_printf(&title, " %s=%s", setup.names[i],
                    value_string(study->pool, study->store, setup.values[i], PRINT_BRIEF));
    }
    text_printf(&title, "%s: %s", is_misere_play(study->table) ? " (misère)" : "", subject);
    return text_string(&title);
}

static Plot describe(Study *study, const Gathering *gathering, PlotRequest request) {
    const Rows *rows = &gathering->rows;
    Plot plot = {.x_name = rows->heading.variables[0],
                 .value_name = "value",
                 .is_map = rows->heading.variable_count == 2,
                 .points = gathering->points,
                 .grounds = rows->grounds,
                 .stopped_at = rows_stopped_at(rows)};
    if (rows->request.outcomes || shows_games(*rows)) {
        plot.zero_is_losing = !is_scoring_play(study->table);
        plot.value_name = plot.zero_is_losing ? "Sprague-Grundy value" : "margin";
        plot.value_name = rows->as_outcomes ? "outcome" : plot.value_name;
    }
    plot.y_name = plot.is_map ? rows->heading.variables[1] : plot.value_name;
    plot.title =
        make_title(study, request.names_params,
                   request.query_text != NULL ? request.query_text
                                              : pool_printf(study->pool, "%ss", plot.value_name));
    plot.period = brief_period(rows, PERIOD_WORK + 50 * (int64_t)plot.points.count);
    return plot;
}

Plot plot_gather(Study *study, PlotRequest request) {
    Gathering gathering = {.rows = rows_new(study, request.rows)};
    size_t variables = gathering.rows.heading.variable_count;
    if (variables != 1 && variables != 2) {
        fail(study->context, "give a query with one or two `for` variables, and fix the others",
             "a picture has one or two variables, and this table has %zu", variables);
    }
    if (gathering.rows.query == NULL && request.rows.to < 0) {
        grow(study, &gathering, request.is_for_terminal);
    } else {
        gather(&gathering);
    }
    if (gathering.points.count == 0) {
        fail(study->context, "widen the range", "there is nothing to draw: the table has no rows");
    }
    return describe(study, &gathering, request);
}
