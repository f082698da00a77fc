/* What the questions about one position share with that about many lines. */
#ifndef GRUNDY_API_QUESTIONS_SOLVE_H
#define GRUNDY_API_QUESTIONS_SOLVE_H

#include "runtime/api/question.h"

enum { USUAL_MOVE_LIMIT = 10 };

/* From the options "outcomes" and "all"; with neither, `usual` moves are wanted. */
SolveRequest job_solve_request(Job *job, size_t usual);

#endif
