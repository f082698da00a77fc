/* grundy plot */
#include "runtime/report/pictures/plot.h"

#include <string.h>
#include <strings.h>

#include "runtime/analysis/period/brief_period.h"
#include "runtime/base/ahead.h"
#include "runtime/base/integers.h"
#include "runtime/clients/cli/command.h"
#include "runtime/report/diagnostic.h"
#include "runtime/report/json.h"
#include "runtime/system/replace.h"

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
        fail_at(&rows->app->context, span_of(rows), "ask about one item of it at a time",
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
            fail_at(&rows->app->context, span_of(rows),
                    "give a query whose `for` variables run over numbers",
                    "an axis needs numbers, but `%s` is %s", rows->heading.variables[i],
                    value_type_name(keys[i]));
        }
    }
    PlotPoint point = {keys[0].integer, keys[count - 1].integer, cell.value.integer,
                       ink_of(rows, cell)};
    VEC_PUSH(rows->app->pool, &gathering->points, point);
    return true;
}

static void gather(void *data) {
    Gathering *gathering = data;
    rows_run(&gathering->rows, add_point, gathering);
}

/* Returns false if the effort does not reach this bound, or the rules fail on the way. */
static bool grow_to(App *app, Gathering *gathering, int64_t bound) {
    Gathering next = {.rows = gathering->rows};
    next.rows.bound = bound;
    Attempt result = attempt_ahead(&app->context, GROWING_WORK, gather, &next);
    pool_release(app->pool, result == ATTEMPT_DONE ? gathering->points.items : next.points.items);
    if (result == ATTEMPT_DONE) {
        *gathering = next;
    }
    return result == ATTEMPT_DONE;
}

/* An error in the rules ends the picture at the last bound before it, with a warning. */
static void stop_before_error(App *app, Gathering *gathering) {
    while (grow_to(app, gathering, gathering->rows.bound + 1)) {
    }
    if (app->context.error.kind == ERROR_INPUT) {
        Diagnostic warning = diagnostic_of_error(&app->context.error);
        warning.is_warning = true;
        app_show(app, &warning);
    }
}

/* Without --to, the picture grows for as long as that is cheap. */
static void grow(App *app, Gathering *gathering) {
    bool is_map = gathering->rows.heading.variable_count == 2;
    int64_t most = is_map ? TEXT_MAP_BOUND : TEXT_SEQUENCE_BOUND;
    if (app->options.output != NULL) {
        most = is_map ? FILE_MAP_BOUND : FILE_SEQUENCE_BOUND;
    }
    gathering->rows.bound = FIRST_BOUND;
    rows_bound_by_effort(&gathering->rows);
    gather(gathering);
    while (gathering->rows.bound < most && !gathering->rows.was_cut) {
        gathering->rows.was_cut =
            !grow_to(app, gathering, smaller(gathering->rows.bound * 3 / 2, most));
    }
    if (gathering->rows.was_cut && app->context.error.kind == ERROR_INPUT) {
        stop_before_error(app, gathering);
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

static const char *make_title(App *app, const char *subject) {
    const Options *options = &app->options;
    Text title = text_new(app->pool);
    text_add(&title, app->game);
    for (size_t i = 0; i < options->settings.count; i++) {
        text_printf(&title, " %s=%s", options->settings.items[i].name,
                    options->settings.items[i].value);
    }
    text_add(&title, app->table->is_misere ? " (misère):" : ":");
    for (size_t i = 1; i < options->arguments.count; i++) {
        text_printf(&title, " %s", options->arguments.items[i]);
    }
    if (options->arguments.count == 1) {
        text_printf(&title, " %ss", subject);
    }
    return text_string(&title);
}

static Plot describe(App *app, const Gathering *gathering) {
    const Rows *rows = &gathering->rows;
    Plot plot = {.x_name = rows->heading.variables[0],
                 .value_name = "value",
                 .is_map = rows->heading.variable_count == 2,
                 .points = gathering->points,
                 .grounds = rows->grounds};
    if (app->options.outcomes || shows_games(*rows)) {
        plot.zero_is_losing = !app->table->is_scoring;
        plot.value_name = plot.zero_is_losing ? "Sprague-Grundy value" : "margin";
        plot.value_name = rows->as_outcomes ? "outcome" : plot.value_name;
    }
    plot.y_name = plot.is_map ? rows->heading.variables[1] : plot.value_name;
    plot.title = make_title(app, plot.value_name);
    plot.period = glance_at_period(rows, PERIOD_WORK + 50 * (int64_t)plot.points.count);
    return plot;
}

static void save(App *app, const Plot *plot) {
    const char *path = app->options.output;
    Output svg = {.text = text_new(app->pool)};
    plot_svg(app->pool, &svg, plot);
    replace_with_text(path, &svg.text);
    if (app_wants_json(app)) {
        output_byte(&app->out, '{');
        json_string_member(&app->out, "file", path);
        json_key(&app->out, "points");
        text_add_integer(&app->out.text, (int64_t)plot->points.count);
        report_grounds_json(&app->out, plot->grounds);
        output_byte(&app->out, '}');
        return;
    }
    output_add(&app->out, "Drew ");
    output_count(&app->out, (int64_t)plot->points.count, "point");
    output_add(&app->out, " in ");
    output_styled(&app->out, STYLE_PLAIN, path);
    output_add(&app->out, ".\n");
    report_symmetry(&app->out, plot->grounds.used_symmetry);
}

static void check_options(App *app) {
    const Options *options = &app->options;
    const char *ending = options->output != NULL ? strrchr(options->output, '.') : NULL;
    if (options->output != NULL && (ending == NULL || strcasecmp(ending, ".svg") != 0)) {
        fail(&app->context, "end the name in .svg; rsvg-convert turns that into PNG or PDF",
             "plot writes SVG, and `%s` is not the name of an SVG file", options->output);
    }
    if (options->output == NULL && app_wants_json(app)) {
        fail(&app->context, "give -o FILE.svg, or use `table --json` for the values",
             "a picture in the terminal has no JSON form");
    }
    if (options->to >= 0 && options->arguments.count > 1) {
        fail(&app->context, "put the range in the query's `for`, as in 'nim(n) for n in 0..9'",
             "--to bounds the list of positions, which a query replaces");
    }
}

static void run(App *app) {
    check_options(app);
    app_open(app, app->options.arguments.items[0]);
    Gathering gathering = {.rows = rows_new(app, app_query(app))};
    size_t variables = gathering.rows.heading.variable_count;
    if (variables != 1 && variables != 2) {
        fail(&app->context, "give a query with one or two `for` variables, and fix the others",
             "a picture has one or two variables, and this table has %zu", variables);
    }
    if (gathering.rows.query == NULL && app->options.to < 0) {
        grow(app, &gathering);
    } else {
        gather(&gathering);
    }
    if (gathering.points.count == 0) {
        fail(&app->context, "widen the range", "there is nothing to draw: the table has no rows");
    }
    Plot plot = describe(app, &gathering);
    if (app->options.output != NULL) {
        save(app, &plot);
    } else {
        plot_text(app->pool, &app->out, &plot);
    }
    rows_report_cut(&gathering.rows, app->options.format);
    output_add(&app->out, app_wants_json(app) ? "\n" : "");
}

const Command plot_command = {
    .name = "plot",
    .arguments = "GAME [QUERY]",
    .summary = "Draw values: a scatter plot for one variable, a map for two.",
    .details =
        "It draws what `table` would print, as SVG with -o and otherwise in the terminal. A\n"
        "sequence has its preperiod and period marked, if a brief search finds them.\n"
        "\n"
        "Examples:\n"
        "  grundy plot kayles\n"
        "  grundy plot grundy --to 1e4 -o grundy.svg\n"
        "  grundy plot wythoff --outcomes -o wythoff.svg\n",
    .options = OPTION_BIT(OPTION_TO) | OPTION_BIT(OPTION_OUTCOMES) | OPTION_BIT(OPTION_OUTPUT),
    .least_arguments = 1,
    .run = run,
};
