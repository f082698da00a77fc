/* What the page must know of a game to lay itself out, so that it never has to read one. */
#ifndef GRUNDY_WEB_OUTLINE_H
#define GRUNDY_WEB_OUTLINE_H

#include "runtime/api/app.h"

/* Describes the open game as JSON: see Outline in page/answers.ts. */
void outline_write(App *app);

#endif
