/* A plan in words, for `compile`. */
#include "runtime/solve/convention.h"
#include "runtime/solve/plan.h"

#define SEARCH "memoised search"

static PlanReport report_grid_rule(Pool *pool, const GridRule *rule) {
    if (rule->obstacle != NULL) {
        return (PlanReport){SEARCH, rule->obstacle, rule->obstacle_span, .theorem = NULL};
    }
    if (rule->cut_count > 0) {
        return (PlanReport){.solver = "pair scans", .reason = "it splits one field in every way"};
    }
    const char *lines =
        rule->ray_count == 1 ? "a line" : pool_printf(pool, "%d lines", rule->ray_count);
    return (PlanReport){.solver = "running sets",
                        .reason = pool_printf(pool, "its options run along %s", lines)};
}

static PlanReport report_kind(const Plan *plan, Pool *pool) {
    if (plan->heap != NULL) {
        HeapDescription description = heap_describe(plan->heap, pool);
        return (PlanReport){description.method, description.moves, NO_SPAN, description.theorem,
                            .is_kernel = true};
    }
    if (plan->grid != NULL) {
        return (PlanReport){.solver = "dense table",
                            .reason = plan->shape.grid->has_other_rules
                                          ? "some rules run along lines or split a field"
                                          : "every rule runs along lines or splits a field",
                            .is_kernel = !plan->shape.grid->has_other_rules};
    }
    return (PlanReport){SEARCH, plan->shape.obstacle, plan->shape.obstacle_span, .theorem = NULL};
}

/* A heap kernel takes all of a kind's rules or none, so one rule can hold the others back. */
static PlanReport report_rule(const Plan *plan, Pool *pool, size_t index, PlanReport whole) {
    if (plan->shape.grid != NULL) {
        PlanReport report = report_grid_rule(pool, &plan->shape.grid->rules[index]);
        bool is_in_table = plan->grid != NULL && plan->shape.grid->rules[index].obstacle != NULL;
        report.solver = is_in_table ? "bytecode, within the table" : report.solver;
        return report;
    }
    Span rule = plan->kind->rules[index].span;
    Span blamed = whole.reason_span;
    bool is_blamed =
        blamed.source == rule.source && blamed.start >= rule.start && blamed.end <= rule.end;
    return is_blamed ? whole : (PlanReport){.solver = whole.solver};
}

PlanReport solver_plan(Solver *solver, Pool *pool, const Kind *kind) {
    const Convention *convention = solver->convention;
    const Plan *plan = convention->method == NULL ? plan_of(solver, kind) : NULL;
    PlanReport report = {.solver = convention->method, .reason = convention->reason};
    if (plan != NULL) {
        report = report_kind(plan, pool);
    }
    PlanReport *rules = POOL_ARRAY(pool, PlanReport, kind->rule_count);
    for (size_t i = 0; i < kind->rule_count; i++) {
        rules[i] = plan != NULL ? report_rule(plan, pool, i, report)
                                : (PlanReport){.solver = report.solver};
    }
    report.rules = rules;
    return report;
}
