/* graph: the positions that play can reach, as a picture or as a table of moves. */
#include "runtime/report/pictures/graph.h"

#include <inttypes.h>

#include "runtime/api/questions/pictures.h"
#include "runtime/report/json.h"
#include "runtime/system/graphviz.h"
#include "runtime/system/replace.h"

enum { USUAL_LIMIT = 100, MOST_DEPTH = 1000, MOST_LIMIT = 10000000 };

typedef struct {
    const GameGraph *graph;
    int64_t picture_limit;
    const char *file; /* that it was saved to, or NULL */
} GraphAnswer;

static bool is_picture(Format format) {
    return format != FORMAT_CSV && format != FORMAT_JSON;
}

static _Noreturn void refuse_size(Pool *pool, int64_t limit, Format format) {
    Context *context = pool_context(pool);
    Sentence hint =
        is_picture(format)
            ? sentence_of(context, "try a smaller position, fewer moves with {depth N}"
                                   "[[, or a table with {format csv}]][[; {limit N} allows more]]")
            : sentence_of(context, "try a smaller position or fewer moves with {depth N}"
                                   "[[, or raise {limit}]]");
    fail_limit(context, hint.text,
               "the graph is too large%s: the limit is %" PRId64 " positions and %" PRId64
               " arrows",
               is_picture(format) ? " to read" : "", limit, limit * ARROWS_PER_NODE);
}

static void write_graph(Pool *pool, Output *output, const GraphAnswer *answer, Format format) {
    const GameGraph *graph = answer->graph;
    if (!is_picture(format)) {
        (format == FORMAT_CSV ? report_graph_csv : report_graph_json)(output, pool, graph);
        return;
    }
    if ((int64_t)graph->nodes.count > answer->picture_limit ||
        graph->arrow_count > answer->picture_limit * ARROWS_PER_NODE) {
        refuse_size(pool, answer->picture_limit, format);
    }
    if (format == FORMAT_DOT || format == FORMAT_TEXT) {
        report_graph_dot(output, pool, graph);
        return;
    }
    Output dot = {.text = text_new(pool)};
    report_graph_dot(&dot, pool, graph);
    const char *type = format == FORMAT_SVG ? "svg" : format == FORMAT_PNG ? "png" : "pdf";
    Text picture = graphviz_render(pool, &dot.text, type);
    text_add_bytes(&output->text, picture.bytes.items, picture.bytes.count);
}

/* What the graph is first written as. A result may be rendered in any way, so it is built as for
 * JSON, without a picture's limit. */
static Format choose_format(Job *job, const char *file) {
    Context *context = job->study.context;
    if (file == NULL) {
        return job->rendering != NULL ? job->rendering->format : FORMAT_JSON;
    }
    Format format = job_format_of_file(job, file);
    format = format == FORMAT_TEXT && job->rendering != NULL ? job->rendering->format : format;
    if (format == FORMAT_TEXT) {
        fail(context,
             pool_printf(job->study.pool,
                         "end it in .svg, .png, .pdf, .dot, .csv or .json, or give %s",
                         WORDING(context, "format", NULL)),
             "the name `%s` does not say what to write", file);
    }
    return format;
}

static GraphAnswer *ask_for(Job *job, const char *file, Format format) {
    Study *study = &job->study;
    GraphRequest request = {
        job_count(job, "depth", 1, MOST_DEPTH, 0),
        job_count(job, "limit", 1, MOST_LIMIT, is_picture(format) ? USUAL_LIMIT : 0),
        format != FORMAT_CSV};
    Value game = job_position(job);
    GraphAnswer answer = {game_graph_new(study, game, request),
                          request.limit > 0 ? request.limit : USUAL_LIMIT, file};
    if (answer.graph == NULL) {
        refuse_size(study->pool, request.limit, format);
    }
    if (file != NULL) {
        Output content = {.text = text_new(study->pool)};
        write_graph(study->pool, &content, &answer, format);
        output_add(&content, format == FORMAT_JSON ? "\n" : "");
        replace_with_text(file, &content.text);
        text_free(&content.text);
    }
    return pool_copy(study->pool, &answer, 1, sizeof answer);
}

static void *ask(Job *job) {
    const char *file = job_text(job, "output");
    return ask_for(job, file, choose_format(job, file));
}

/* CSV has no place to say it, and a statement is not to be taken on trust unawares. */
static void own_up(const Rendering *rendering, Grounds grounds) {
    if (grounds.basis == BASIS_FORMULA || grounds.used_symmetry) {
        report_grounds(rendering_remark(rendering), grounds);
    }
}

static void render(const void *data, const Rendering *rendering) {
    const GraphAnswer *answer = data;
    const GameGraph *graph = answer->graph;
    Output *out = rendering->out;
    if (answer->file == NULL || format_is_for_file(rendering->format)) {
        write_graph(rendering->pool, out, answer, rendering->format);
    } else if (rendering->format == FORMAT_JSON) {
        output_byte(out, '{');
        json_string_member(out, "file", answer->file);
        json_integer_member(out, "position_count", (int64_t)graph->nodes.count);
        json_integer_member(out, "move_count", (int64_t)graph->edge_count);
        json_truth_member(out, "complete", !graph->is_cut);
        report_grounds_json(out, graph->grounds);
        output_byte(out, '}');
    } else {
        output_add(out, "Wrote ");
        output_count(out, (int64_t)graph->nodes.count, "position");
        output_add(out, " and ");
        output_count(out, (int64_t)graph->edge_count, "move");
        output_add(out, " to ");
        output_styled(out, STYLE_PLAIN, answer->file);
        output_add(out, ".\n");
    }
    if (rendering->format == FORMAT_CSV) {
        own_up(rendering, graph->grounds);
    }
}

static void tell(Job *job) {
    const char *file = job_text(job, "output");
    Format format = choose_format(job, file);
    const GraphAnswer *answer = ask_for(job, file, format);
    job_tell_picture(job, render, answer);
    if (file != NULL && format == FORMAT_CSV) {
        own_up(job->rendering, answer->graph->grounds);
    }
}

const Question graph_question = {
    .name = "graph",
    .options = "position depth limit output",
    .formats = FORMAT_BIT(FORMAT_DOT) | FORMAT_BIT(FORMAT_CSV) | FORMAT_BIT(FORMAT_SVG) |
               FORMAT_BIT(FORMAT_PNG) | FORMAT_BIT(FORMAT_PDF),
    .ask = ask,
    .render = render,
    .tell = tell,
};
