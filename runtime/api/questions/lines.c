/* The lines of a file, or of standard input, in UTF-8 whatever its encoding: for a client that
 * holds a dialogue. All that has come is written before more is waited for. A line that holds only
 * spaces or a comment is written as an empty one, so that the others keep their numbers. */
#include "runtime/api/question.h"

static void tell(Job *job) {
    Output *out = job->rendering->out;
    if (job->rendering->format == FORMAT_JSON) {
        fail(job->study.context, "ask for text", "the lines of a file have no JSON form");
    }
    const char *path = job_text(job, "file");
    LineReader *reader = lines_open(job->study.pool, path != NULL ? path : "-");
    reader->before_waiting = output_flush_task;
    reader->waiting_data = out;
    for (int64_t written = 0; lines_next(reader); written = reader->number) {
        output_repeat(out, "\n", reader->number - written - 1);
        text_add_bytes(&out->text, reader->line.text, reader->line.length);
        output_byte(out, '\n');
    }
}

const Question lines_question = {
    .name = "lines", .options = "file", .needs_no_rules = true, .tell = tell};
