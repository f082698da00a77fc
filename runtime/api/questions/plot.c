/* plot: a picture of what `table` would give. */
#include "runtime/report/pictures/plot.h"

#include "runtime/api/game.h"
#include "runtime/api/questions/pictures.h"
#include "runtime/api/questions/rows.h"
#include "runtime/report/json.h"
#include "runtime/system/replace.h"

typedef struct {
    Plot plot;
    const char *file; /* that it was saved to, or NULL */
    bool has_dots;
} PlotAnswer;

static bool is_drawing(Format format) {
    return format == FORMAT_SVG || format == FORMAT_PDF;
}

static void *ask(Job *job) {
    Study *study = &job->study;
    Context *context = study->context;
    const char *file = job_text(job, "output");
    Format format = file != NULL ? job_format_of_file(job, file) : FORMAT_SVG;
    if (!is_drawing(format)) {
        fail(context, "end the name in .svg or .pdf; rsvg-convert turns an SVG into PNG",
             "plot writes SVG or PDF, and `%s` is not the name of such a file", file);
    }
    const char *query = job_text(job, "query");
    if (query != NULL && job_bound(job) >= 0) {
        rows_refuse_bound(context);
    }
    bool is_for_terminal =
        file == NULL && job->rendering != NULL && job->rendering->format == FORMAT_TEXT;
    bool is_all_json =
        file == NULL && job->rendering != NULL && job->rendering->format == FORMAT_JSON;
    bool has_dots = job_truth(job, "dots") || is_all_json;
    PlotRequest request = {job_rows_request(job), query, job->game->loaded->has_set_params,
                           is_for_terminal, has_dots};
    PlotAnswer answer = {plot_gather(study, request), file, has_dots};
    if (file != NULL) {
        Output drawing = {.text = text_new(study->pool)};
        plot_draw(study->pool, &drawing, &answer.plot, format);
        replace_with_text(file, &drawing.text);
        text_free(&drawing.text);
    }
    return pool_copy(study->pool, &answer, 1, sizeof answer);
}

static void render(const void *data, const Rendering *rendering) {
    const PlotAnswer *answer = data;
    const Plot *plot = &answer->plot;
    Output *out = rendering->out;
    if (is_drawing(rendering->format)) {
        plot_draw(rendering->pool, out, plot, rendering->format);
    } else if (rendering->format == FORMAT_JSON) {
        output_byte(out, '{');
        json_string_member(out, "file", answer->file);
        json_integer_member(out, "points", (int64_t)plot->points.count);
        report_grounds_json(out, plot->grounds);
        if (answer->has_dots) {
            json_key(out, "dots");
            plot_json(rendering->pool, out, plot);
        }
        output_byte(out, '}');
    } else if (answer->file != NULL) {
        output_add(out, "Drew ");
        output_count(out, (int64_t)plot->points.count, "point");
        output_add(out, " in ");
        output_styled(out, STYLE_PLAIN, answer->file);
        output_add(out, ".\n");
        report_symmetry(out, plot->grounds.used_symmetry);
    } else {
        plot_text(rendering->pool, out, plot);
    }
    render_stopped_at(rendering, plot->stopped_at);
}

static void tell(Job *job) {
    job_tell_picture(job, render, ask(job));
}

const Question plot_question = {
    .name = "plot",
    .options = "query let. to outcomes output dots",
    .formats = FORMAT_BIT(FORMAT_SVG) | FORMAT_BIT(FORMAT_PDF),
    .ask = ask,
    .render = render,
    .tell = tell,
};
