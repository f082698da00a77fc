/* An exercise is a file in which some statements end in the comment `# yours`. Claims that hold
 * prove nothing about an answer that has changed them, or the game that they are about. */
#ifndef GRUNDY_LANG_CHECK_EXERCISE_H
#define GRUNDY_LANG_CHECK_EXERCISE_H

#include "lang/load.h"

typedef struct {
    const Source *exercise; /* as it was set */
    const LoadRequest *load;
    const Program *program; /* what that request loaded */
    bool has_set_params;
} Submission;

/* Why it is no answer, whether or not its claims hold; or NULL. An answer may rewrite the marked
 * statements, without solving the game, and may add defs and claims. */
const Diagnostic *exercise_objection(Pool *pool, const Submission *submission);

#endif
