/* Saying what an answer rests on. */
#ifndef GRUNDY_REPORT_GROUNDS_H
#define GRUNDY_REPORT_GROUNDS_H

#include "runtime/report/output.h"
#include "runtime/solve/solver.h"

const char *basis_name(Basis basis);

/* A line of text. */
void report_grounds(Output *output, Grounds grounds);
/* A line for answers that show no basis; nothing unless a symmetry was used. */
void report_symmetry(Output *output, bool used_symmetry);
/* The members "basis" and "symmetry". */
void report_grounds_json(Output *output, Grounds grounds);

#endif
