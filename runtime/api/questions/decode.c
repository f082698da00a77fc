/* The text of a game's file as the compiler gets it, mistakes and all: for a client that edits it.
 */
#include "runtime/api/question.h"
#include "runtime/session/sources.h"

static void tell(Job *job) {
    const char *path = job_text(job, "file");
    if (path == NULL) {
        fail(job->study.context, NULL, "no file is named");
    }
    if (job->rendering->format == FORMAT_JSON) {
        fail(job->study.context, "ask for text", "the text of a file has no JSON form");
    }
    const Source *source = source_of_file(job->study.pool, path);
    text_add_bytes(&job->rendering->out->text, source->text, source->length);
}

const Question decode_question = {
    .name = "decode", .options = "file", .needs_no_rules = true, .tell = tell};
