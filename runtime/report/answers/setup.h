/* The file, its convention and its params, which open the answers about a whole game. */
#ifndef GRUNDY_REPORT_ANSWERS_SETUP_H
#define GRUNDY_REPORT_ANSWERS_SETUP_H

#include "runtime/report/output.h"
#include "runtime/session/params.h"

/* As a line, or as JSON members. */
void report_setup(Output *output, Store *store, const Setup *setup);
void report_setup_json(Output *output, Store *store, const Setup *setup);

#endif
