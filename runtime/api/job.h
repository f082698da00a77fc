/* The frame around every call that does work: it catches each failure, tells the client of it, and
 * turns it into a status. */
#ifndef GRUNDY_API_JOB_H
#define GRUNDY_API_JOB_H

#include "runtime/api/game.h"

/* Runs the task in a job of its own, whose pool is then freed unless the task sets `is_kept`. */
grundy_status job_run(grundy_game *game, const grundy_options *options,
                      void (*task)(Job *job, void *data), void *data);

/* For reading an answer, which is not lost because the time has since run out. */
grundy_status job_run_untimed(grundy_game *game, void (*task)(Job *job, void *data), void *data);

void job_insist_on_rules(Job *job);

/* Places messages on the line that the options "typed_line" and "line_number" give, if they do. */
void job_take_typed_line(Job *job);

/* A client's writer, as the two outputs of a rendering. */
typedef struct {
    grundy_write_fn write;
    void *data;
    Context *context;
    bool is_broken; /* a write failed, and the rest is dropped */
    Output out, remarks;
    Rendering rendering;
} Writer;

/* Fails if the format is not text, JSON or one of `formats`. The writer must not be moved. */
void writer_open(Writer *writer, Pool *pool, const char *format, FormatSet formats);
void writer_flush(void *data);

#endif
