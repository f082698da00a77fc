/* What the questions about a table's rows have in common. */
#ifndef GRUNDY_API_QUESTIONS_ROWS_H
#define GRUNDY_API_QUESTIONS_ROWS_H

#include "runtime/analysis/table/terms.h"
#include "runtime/api/question.h"

/* From "query", "to", "outcomes" and "checkpoint". The last turns the study to a copy. */
RowsRequest job_rows_request(Job *job);

/* "query", read as a position is: `1 1 1`, a picture, a graph's word. */
const Query *job_position_as_query(Job *job);

/* The rows of a table. Here "to" cannot go with a query, which has its own ranges. */
Rows job_table_rows(Job *job);

/* Runs the task, under the "checkpoint" if there is one. */
void job_run_rows(Job *job, Rows *rows, Task task, void *data);

/* "order", which is only for a table of two variables. */
TermOrder job_term_order(Job *job, const Rows *rows);

/* These write a table, folded as page_new says. After a failure, the rows before it are still
 * written. JSON is left without a final line break. */
void tell_rows(const Rendering *rendering, Rows *rows, int64_t columns);
void render_rows(const Rendering *rendering, const HeldRows *held, int64_t columns,
                 TermOrder order);

/* For a question whose answer begins with its HeldRows. */
const int64_t *column_of_rows(const void *answer, size_t index, size_t *count);

/* After an answer, says where its listing was cut, unless `stopped_at` is -1: in the JSON object
 * just written, as a line of text, or else as a remark. */
void render_stopped_at(const Rendering *rendering, int64_t stopped_at);

#endif
