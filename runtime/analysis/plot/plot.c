#include "runtime/analysis/plot/plot.h"

#include <string.h>

#include "runtime/analysis/period/brief_period.h"
#include "runtime/analysis/plot/unlisted.h"
#include "runtime/base/ahead.h"
#include "runtime/base/integers.h"
#include "runtime/base/wording.h"
#include "runtime/session/params.h"
#include "runtime/session/sources.h"

enum {
    FILE_SEQUENCE_BOUND = 300,
    FILE_MAP_BOUND = 100,
    TEXT_SEQUENCE_BOUND = 143,
    TEXT_MAP_BOUND = 35,
    FIRST_BOUND = 3,
    ENOUGH_IN_ORDER = 200, /* points, whose number may leap with the bound */
    GROWING_WORK = 30000000,
    PERIOD_WORK = 20000000,
};

/* Returns false if the effort does not reach this bound, or the rules fail on the way. */
static bool grow_to(Study *study, Gathering *gathering, int64_t bound) {
    Gathering next = *gathering;
    next.points = (PlotPoints){0};
    next.origins = (PlotOrigins){0};
    next.rows.bound = bound;
    Attempt result = attempt_ahead(study->context, GROWING_WORK, gather_rows, &next);
    gathering_clear(result == ATTEMPT_DONE ? gathering : &next);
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
        study_warn_of_error(study);
    }
}

static bool has_axes(const Kind *kind) {
    return (kind->field_count == 1 || kind->field_count == 2) &&
           kind->fields[0].type == FIELD_NUMBER &&
           kind->fields[kind->field_count - 1].type == FIELD_NUMBER;
}

static int64_t largest_bound(const Kind *kind, bool is_for_terminal) {
    if (kind_is_sequence(kind)) {
        return is_for_terminal ? TEXT_SEQUENCE_BOUND : FILE_SEQUENCE_BOUND;
    }
    return is_for_terminal ? TEXT_MAP_BOUND : FILE_MAP_BOUND;
}

/* Rules need not cope with the smallest positions if play never gets there. Returns false, with no
 * points, if they fail on those and the game has a start. */
static bool begin_listing(Study *study, Gathering *gathering) {
    gathering->rows.bound = has_axes(gathering->rows.kind) ? FIRST_BOUND : 1;
    rows_bound_by_effort(&gathering->rows);
    if (study->table->start < 0) {
        gather_rows(gathering);
    } else if (context_attempt(study->context, INT64_MAX, gather_rows, gathering) != ATTEMPT_DONE) {
        study_warn_of_error(study);
        gathering_clear(gathering);
        return false;
    }
    return true;
}

/* Without a bound, the picture grows for as long as that is cheap. */
static void grow(Study *study, Gathering *gathering, bool is_for_terminal) {
    Rows *rows = &gathering->rows;
    int64_t most = largest_bound(rows->kind, is_for_terminal);
    size_t enough = has_axes(rows->kind) ? SIZE_MAX : ENOUGH_IN_ORDER;
    while (rows->bound < most && !rows->was_cut && gathering->points.count < enough) {
        int64_t next = larger(rows->bound * 3 / 2, rows->bound + 1);
        rows->was_cut = !grow_to(study, gathering, smaller(next, most));
    }
    if (rows->was_cut && study->context->error.kind == ERROR_INPUT) {
        stop_before_error(study, gathering);
    }
}

/* Returns false if the game's positions must be found in some other way. */
static bool gather_table(Study *study, Gathering *gathering, PlotRequest request) {
    const Kind *kind = request.rows.query == NULL ? study_kind_for_numbers(study) : NULL;
    if (kind != NULL && (!listing_is_possible(kind) || kind->field_count == 0)) {
        return false;
    }
    gathering->rows = rows_new(study, request.rows);
    bool is_open_ended = kind != NULL && request.rows.to < 0;
    if (!is_open_ended) {
        gather_rows(gathering);
    } else if (begin_listing(study, gathering)) {
        grow(study, gathering, request.is_for_terminal);
    }
    if (kind != NULL && gathering->order != NULL) {
        gathering->order =
            pool_printf(study->pool, "The positions of %s up to %lld, in the table's order.",
                        kind_signature(study->pool, kind, false), (long long)gathering->rows.bound);
    }
    return gathering->points.count > 0 || !is_open_ended;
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
    bool is_in_order = gathering->order != NULL;
    const char *counted = rows->query == NULL ? "position" : "row";
    Plot plot = {.order = gathering->order,
                 .x_name = is_in_order ? counted : rows->heading.variables[0],
                 .value_name = "value",
                 .is_map = !is_in_order && rows->heading.variable_count == 2,
                 .points = gathering->points,
                 .kind = is_in_order || rows->query != NULL ? NULL : rows->kind->name,
                 .origins = gathering->origins,
                 .heading = rows->heading,
                 .period.status = PERIOD_NONE,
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
    if (!is_in_order) {
        plot.period = brief_period(rows, PERIOD_WORK + 50 * (int64_t)plot.points.count);
    }
    return plot;
}

Plot plot_gather(Study *study, PlotRequest request) {
    Arena arena = arena_new(study->pool);
    Gathering gathering = {.wants_origins = request.wants_origins, .arena = &arena};
    if (!gather_table(study, &gathering, request)) {
        gathering.rows =
            (Rows){study, request.rows, .heading.store = study->store,
                   .as_outcomes = request.rows.outcomes || is_misere_play(study->table)};
        gather_unlisted(&gathering, study_main_kind(study));
    }
    if (gathering.points.count == 0 && request.rows.query == NULL && request.rows.to < 0) {
        fail(study->context,
             pool_printf(study->pool, "give %s or a query, or define `start`",
                         WORDING(study->context, "to", "N")),
             "there is nothing to draw: no small position is legal");
    }
    if (gathering.points.count == 0) {
        fail(study->context, "widen the range", "there is nothing to draw: the table has no rows");
    }
    return describe(study, &gathering, request);
}
