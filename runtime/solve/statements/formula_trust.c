#include "runtime/solve/statements/formula_trust.h"

#include "runtime/solve/plan.h"
#include "runtime/solve/statements/formula_judge.h"
#include "runtime/solve/statements/samples.h"

enum { KERNEL_WORK = 200000 };

const char formula_cure[] = "correct the formula or remove it, or rule out positions that no game "
                            "reaches with an `if` on the `position`";

int64_t formula_evaluate(Solver *solver, FormulaSort sort, Position position) {
    Machine *machine = solver->machine;
    const Statement *formula = formula_of(store_kind(solver->store, position), sort);
    size_t mark = arena_mark(&machine->scratch);
    Value fields[MAX_FIELDS];
    store_fields(solver->store, position, &machine->scratch, fields);
    Value result = machine_call(machine, formula->function, fields);
    arena_release(&machine->scratch, mark);
    bool is_sg = sort == FORMULA_SG;
    if (result.type != (is_sg ? VALUE_INTEGER : VALUE_TRUTH)) {
        fail_at(solver->context, formula->span,
                "write `formula sg = NUMBER` or `formula losing = CONDITION`",
                "a formula for `%s` must give %s, but for %s it gives %s", is_sg ? "sg" : "losing",
                is_sg ? "a number" : "a truth", solver_show(solver, position),
                value_type_name(result));
    }
    if (result.integer < 0) {
        fail_at(solver->context, formula->span, "correct the formula, or remove it",
                "a value is never negative, but for %s this formula gives %lld",
                solver_show(solver, position), (long long)result.integer);
    }
    return result.integer;
}

/* A small heap may have a billion moves, nearly all cancelled, which only a kernel gets through. */
static bool work_out(Solver *solver, Measure question, Position position, int64_t *answer) {
    Value game = value_position(position);
    return (plan_for(solver, position)->heap != NULL &&
            judge_search(solver, KERNEL_WORK, question, game, answer)) ||
           samples_plain_answer(solver, question, game, answer);
}

static bool test_sg(Solver *solver, Position position) {
    int64_t searched = 0;
    if (!work_out(solver, MEASURE_SG, position, &searched)) {
        return false;
    }
    int64_t stated = formula_evaluate(solver, FORMULA_SG, position);
    if (stated != searched) {
        fail_at(solver->context, store_kind(solver->store, position)->sg_formula.span, formula_cure,
                "this formula is false: it gives %lld for %s, whose value is %lld",
                (long long)stated, solver_show(solver, position), (long long)searched);
    }
    return true;
}

static bool test_losing(Solver *solver, Position position) {
    int64_t is_lost = 0;
    if (!work_out(solver, MEASURE_LOSING, position, &is_lost)) {
        return false;
    }
    if (formula_evaluate(solver, FORMULA_LOSING, position) != is_lost) {
        fail_at(solver->context, store_kind(solver->store, position)->losing_formula.span,
                formula_cure, "this formula is false: it gives %s for %s, which is %s",
                is_lost ? "false" : "true", solver_show(solver, position),
                is_lost ? "lost" : "not lost");
    }
    return true;
}

int64_t formula_test(Solver *solver, FormulaSort sort, const Kind *kind, Position model) {
    return samples_count(solver, kind, model, sort == FORMULA_SG ? test_sg : test_losing);
}

Trust trust_new(Pool *pool, Solver *solver) {
    const Table *table = solver->table;
    Trust trust = {solver,
                   .standings = POOL_ARRAY(pool, Standing, table->kind_count * FORMULA_SORTS)};
    for (size_t i = 0; i < table->kind_count && !solver->options.plain; i++) {
        Standing *own = &trust.standings[i * FORMULA_SORTS];
        if (table->kinds[i].sg_formula.function != NULL && is_normal_play(table)) {
            own[FORMULA_SG] = FORMULA_UNTESTED;
        }
        if (table->kinds[i].losing_formula.function != NULL && !is_scoring_play(table)) {
            own[FORMULA_LOSING] = FORMULA_UNTESTED;
        }
    }
    return trust;
}

bool trust_earn(Trust *trust, FormulaSort sort, Position position) {
    Standing *standing = trust_standing(trust, sort, position);
    if (*standing == FORMULA_UNTESTED) {
        const Kind *kind = store_kind(trust->solver->store, position);
        int64_t agreed = formula_test(trust->solver, sort, kind, position);
        *standing = agreed > 0 ? FORMULA_TRUSTED : FORMULA_UNUSABLE;
    }
    return *standing == FORMULA_TRUSTED;
}
