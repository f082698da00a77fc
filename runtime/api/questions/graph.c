/* grundy graph */
#include "runtime/report/pictures/graph.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "runtime/clients/cli/command.h"
#include "runtime/report/json.h"
#include "runtime/session/positions.h"
#include "runtime/system/graphviz.h"
#include "runtime/system/replace.h"

enum { USUAL_LIMIT = 100 };

typedef struct {
    const char *ending;
    Format format;
    bool is_rendered; /* by Graphviz, from DOT */
} FileType;

static const FileType *type_of_file(const char *path) {
    static const FileType types[] = {
        {"dot", FORMAT_DOT, false},   {"gv", FORMAT_DOT, false}, {"csv", FORMAT_CSV, false},
        {"json", FORMAT_JSON, false}, {"svg", FORMAT_DOT, true}, {"png", FORMAT_DOT, true},
        {"pdf", FORMAT_DOT, true},
    };
    const char *dot = path != NULL ? strrchr(path, '.') : NULL;
    for (size_t i = 0; dot != NULL && i < COUNT_OF(types); i++) {
        if (strcasecmp(dot + 1, types[i].ending) == 0) {
            return &types[i];
        }
    }
    return NULL;
}

/* With -o, --json is about the report on standard output, so it goes with any file. */
static FileType choose_type(App *app) {
    const Options *options = &app->options;
    bool has_format = (options->given & OPTION_BIT(OPTION_FORMAT)) != 0;
    if (has_format && (options->format == FORMAT_TEXT || options->format == FORMAT_BFILE)) {
        fail(&app->context, "use --format dot, csv or json", "a graph cannot be written as %s",
             options->format == FORMAT_TEXT ? "plain text" : "a b-file");
    }
    const FileType *type = type_of_file(options->output);
    if (type != NULL && has_format && type->format != options->format) {
        fail(&app->context, "leave --format out: the file's name decides",
             "--format and `%s` ask for different formats", options->output);
    }
    if (type == NULL && options->output != NULL && !has_format) {
        fail(&app->context, "end it in .svg, .png, .pdf, .dot, .csv or .json, or give --format",
             "the name `%s` does not say what to write", options->output);
    }
    Format format = options->format == FORMAT_TEXT ? FORMAT_DOT : options->format;
    return type != NULL ? *type : (FileType){.format = format};
}

static const GameGraph *build(App *app, Format format) {
    const Options *options = &app->options;
    const Words *words = &options->arguments;
    Value game = position_of_words(app, app->pool, words->items + 1, words->count - 1);
    int64_t limit = options->limit == 0 && format == FORMAT_DOT ? USUAL_LIMIT : options->limit;
    const GameGraph *graph = game_graph_new(session_solver(app->session), app->pool, game,
                                            (GraphRequest){options->depth, limit});
    if (graph == NULL) {
        fail_limit(&app->context,
                   format == FORMAT_DOT
                       ? "try a smaller position, fewer moves with --depth N, or a table with "
                         "--format csv; --limit N allows more"
                       : "try a smaller position or fewer moves with --depth N, or raise --limit",
                   "the graph is too large%s: the limit is %" PRId64 " positions and %" PRId64
                   " arrows",
                   format == FORMAT_DOT ? " to read" : "", limit, limit * ARROWS_PER_NODE);
    }
    return graph;
}

static void write_graph(App *app, Output *output, const GameGraph *graph, Format format) {
    if (format == FORMAT_CSV) {
        report_graph_csv(output, app->pool, graph);
    } else if (format == FORMAT_JSON) {
        report_graph_json(output, app->pool, graph);
    } else {
        report_graph_dot(output, app->pool, graph);
    }
}

static void report_saved(App *app, const GameGraph *graph) {
    Output *out = &app->out;
    if (app_wants_json(app)) {
        output_byte(out, '{');
        json_string_member(out, "file", app->options.output);
        json_integer_member(out, "position_count", (int64_t)graph->nodes.count);
        json_integer_member(out, "move_count", (int64_t)graph->edge_count);
        json_truth_member(out, "complete", !graph->is_cut);
        report_grounds_json(out, graph->grounds);
        output_add(out, "}\n");
        return;
    }
    output_add(out, "Wrote ");
    output_count(out, (int64_t)graph->nodes.count, "position");
    output_add(out, " and ");
    output_count(out, (int64_t)graph->edge_count, "move");
    output_add(out, " to ");
    output_styled(out, STYLE_PLAIN, app->options.output);
    output_add(out, ".\n");
}

static void save(App *app, const GameGraph *graph, FileType type) {
    Output file = {.text = text_new(app->pool)};
    write_graph(app, &file, graph, type.format);
    if (type.is_rendered) {
        file.text = graphviz_render(app->pool, &file.text, type.ending);
    }
    replace_with_text(app->options.output, &file.text);
    report_saved(app, graph);
}

static void run(App *app) {
    FileType type = choose_type(app);
    app_open(app, app->options.arguments.items[0]);
    const GameGraph *graph = build(app, type.format);
    if (app->options.output != NULL) {
        save(app, graph, type);
    } else {
        write_graph(app, &app->out, graph, type.format);
    }
    /* CSV has no place to say it, and a statement is not to be taken on trust unawares. */
    if (type.format == FORMAT_CSV &&
        (graph->grounds.basis == BASIS_FORMULA || graph->grounds.used_symmetry)) {
        output_flush(&app->out);
        report_grounds(&app->err, graph->grounds);
        output_flush(&app->err);
    }
}

const Command graph_command = {
    .name = "graph",
    .arguments = "GAME [POSITION...]",
    .summary = "Draw the positions that can be reached, or list their moves.",
    .details =
        "It prints Graphviz's DOT, with values, losing positions and winning moves marked, or "
        "with\n"
        "--format csv or json a table of every position and move. With -o the name of the file\n"
        "decides: .dot, .gv, .csv or .json, or if Graphviz is installed .svg, .png or .pdf.\n"
        "A picture of more than 100 positions or 500 arrows needs --limit.\n"
        "\n"
        "Examples:\n"
        "  grundy graph nim 1 2 3\n"
        "  grundy graph kayles 5 -o kayles.svg\n"
        "  grundy graph bash 1e18 --depth 2\n"
        "  grundy graph wythoff 3 3 --format csv\n",
    .options = OPTION_BIT(OPTION_FORMAT) | OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_DEPTH) |
               OPTION_BIT(OPTION_LIMIT),
    .least_arguments = 1,
    .run = run,
};
