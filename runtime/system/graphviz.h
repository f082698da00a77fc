/* Runs Graphviz's `dot`, from the PATH. */
#ifndef GRUNDY_SYSTEM_GRAPHVIZ_H
#define GRUNDY_SYSTEM_GRAPHVIZ_H

#include "runtime/text/text.h"

/* The picture that `dot` makes of the source; `type` is "svg", "png" or "pdf". */
Text graphviz_render(Pool *pool, const Text *source, const char *type);

#endif
