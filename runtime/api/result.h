/* What stands behind a grundy_result. */
#ifndef GRUNDY_API_RESULT_H
#define GRUNDY_API_RESULT_H

#include "runtime/api/game.h"

struct grundy_result {
    grundy_game *game;
    Loaded *loaded; /* held; may be NULL */
    Pool *pool;     /* its own, which holds the answer too */
    Store *store;
    const Question *question;
    const void *answer;
    const grundy_value *data; /* made when first asked for */
};

/* Makes the job's pool the result's. Nothing in the job may fail afterwards. */
grundy_result *result_new(Job *job, const Question *question, const void *answer);

/* Gives it to the client, or frees it if `wanted` is NULL. */
void result_hand_over(grundy_result *result, grundy_result **wanted);

#endif
