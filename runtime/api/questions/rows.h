/* What the questions about a table's rows have in common. */
#ifndef GRUNDY_QUESTIONS_ROWS_H
#define GRUNDY_QUESTIONS_ROWS_H

#include "runtime/analysis/table/rows.h"
#include "runtime/api/question.h"

/* From "query", "to", "outcomes" and "checkpoint". The last turns the study to a copy. */
RowsRequest job_rows_request(Job *job);

/* After an answer, says where its listing was cut, unless `stopped_at` is -1: in the JSON object
 * just written, as a line of text, or else as a remark. */
void render_stopped_at(const Rendering *rendering, int64_t stopped_at);

#endif
