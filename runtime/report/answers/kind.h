/* A kind of position as it was compiled: its rules, their code, and the solver that takes it. */
#ifndef GRUNDY_REPORT_ANSWERS_KIND_H
#define GRUNDY_REPORT_ANSWERS_KIND_H

#include "runtime/position/kind.h"
#include "runtime/report/output.h"
#include "runtime/session/session.h"

typedef struct {
    const Kind *kind;
    PlanReport plan;
    Backend backend;
    /* Bytecode, an instruction a line. */
    const char *guard_code; /* NULL without a guard */
    const char **rule_code; /* one for each rule */
} CompiledKind;

/* "normal play", "misère play" and so on. */
const char *convention_name(const Table *table);

void report_kind(Output *output, Pool *pool, const CompiledKind *compiled);
void report_kind_json(Output *output, const CompiledKind *compiled);

#endif
