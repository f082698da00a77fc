#include "runtime/api/questions/rows.h"

#include "runtime/report/json.h"

RowsRequest job_rows_request(Job *job) {
    bool is_saved = job_text(job, "checkpoint") != NULL;
    if (is_saved) {
        study_take_copy(&job->study);
    }
    const Query *query = job_query(job);
    return (RowsRequest){query, job_bound(job), job_truth(job, "outcomes"), is_saved};
}

void render_stopped_at(const Rendering *rendering, int64_t stopped_at) {
    if (stopped_at < 0) {
        return;
    }
    Output *out = rendering->out;
    if (rendering->format == FORMAT_JSON) {
        out->text.bytes.count--; /* the closing brace */
        json_integer_member(out, "stopped_at", stopped_at);
        output_byte(out, '}');
        return;
    }
    Context *context = pool_context(rendering->pool);
    const char *bound = pool_printf(rendering->pool, "%lld", (long long)stopped_at);
    OUTPUT_PRINTF(rendering->format == FORMAT_TEXT ? out : rendering_remark(rendering),
                  "Stopped at %s. To go further, give %s.\n", WORDING(context, "to", bound),
                  WORDING(context, "to", "N"));
}
