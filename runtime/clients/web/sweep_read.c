/* In place of cli/sweep/read.c, which needs Jansson. A page has no files of rows to read. */
#include "runtime/analysis/sweep/sweep.h"

void sweep_file_read(App *app, const char *path, SweepRecord *record) {
    (void)record;
    fail(&app->context, "use the installed program", "the playground cannot read `%s`", path);
}
