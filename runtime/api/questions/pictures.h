/* What the questions that save a picture have in common. */
#ifndef GRUNDY_API_QUESTIONS_PICTURES_H
#define GRUNDY_API_QUESTIONS_PICTURES_H

#include "runtime/api/question.h"

/* With a file, text and JSON are only the report of writing it. */
static inline bool format_is_for_file(Format format) {
    return format != FORMAT_TEXT && format != FORMAT_JSON;
}

/* The format that the ending of a file's name stands for, or FORMAT_TEXT. Fails if the job is told
 * in another that is for a file. */
Format job_format_of_file(Job *job, const char *path);

/* The `tell` of such a question, given its answer. */
void job_tell_picture(Job *job, void (*render)(const void *, const Rendering *),
                      const void *answer);

#endif
