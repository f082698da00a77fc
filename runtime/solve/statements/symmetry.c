#include "runtime/solve/statements/symmetry.h"

#include "runtime/position/print.h"
#include "runtime/solve/plan.h"
#include "runtime/solve/statements/samples.h"
#include "runtime/vm/operators.h"

typedef struct {
    Solver *solver;
    Position position;
    const Statement *symmetry;
    bool is_false;
    Position image; /* the one whose statement is sought */
} Reflection;

static const char cure[] = "a symmetry must name the same game; correct it or remove it, or "
                           "rule out positions that no game reaches with an `if` on the `position`";

static void reflect(Reflection *reflection, Visitor visit) {
    Machine *machine = reflection->solver->machine;
    const Kind *kind = store_kind(machine->store, reflection->position);
    size_t mark = arena_mark(&machine->scratch);
    Value fields[MAX_FIELDS];
    store_fields(machine->store, reflection->position, &machine->scratch, fields);
    for (size_t i = 0; i < kind->symmetry_count; i++) {
        reflection->symmetry = &kind->symmetries[i];
        machine_visit(machine, kind->symmetries[i].function, fields, NULL, visit, reflection);
    }
    arena_release(&machine->scratch, mark);
}

static bool test_image(void *data, const Value *values,
                       const Value *variables __attribute__((unused))) {
    Reflection *reflection = data;
    Solver *solver = reflection->solver;
    Value image = expect_game(solver->machine, values[0], "a symmetry");
    Measure question = samples_telling_question(solver->table);
    int64_t own = 0;
    int64_t other = 0;
    if (!samples_plain_answer(solver, question, value_position(reflection->position), &own) ||
        !samples_plain_answer(solver, question, image, &other) || own == other) {
        return true;
    }
    const char *measure = question == MEASURE_SG ? "value" : "margin";
    reflection->is_false = true;
    if (solver->options.symmetries != NULL) {
        solver->options.symmetries->were_refuted = true;
    }
    fail_at(solver->context, reflection->symmetry->span, cure,
            "this symmetry is false: %s has %s %lld, but %s has %s %lld",
            solver_show(solver, reflection->position), measure, (long long)own,
            value_string(solver->pool, solver->store, image, PRINT_BRIEF), measure,
            (long long)other);
}

void symmetry_test(Solver *solver, Position position) {
    reflect(&(Reflection){.solver = solver, .position = position}, test_image);
}

static void reflect_to_test(void *reflection) {
    reflect(reflection, test_image);
}

/* A sample may be a position that no game reaches. If the statement cannot be worked out there,
 * that is for `check` to say; solving minds only a false one. */
static void test_where_it_applies(Solver *solver, Position position) {
    Reflection reflection = {.solver = solver, .position = position};
    context_attempt(solver->context, INT64_MAX, reflect_to_test, &reflection);
    if (reflection.is_false) {
        context_rethrow(solver->context);
    }
}

void symmetry_images(Solver *solver, Position position, Pool *pool, Positions *images) {
    Plan *plan = plan_of(solver, store_kind(solver->store, position));
    if (!plan->symmetry_is_tested) {
        samples_test(solver, plan->kind, position, test_where_it_applies);
        plan->symmetry_is_tested = true;
    }
    solver->options.symmetries->were_used = true;
    rules_images(solver->machine, position, pool, images);
}

/* Plain search, where it is quick, can say just what is wrong. Without it, the values that differ
 * may themselves rest on the symmetry, so all that is known is that it fails here or further on. */
static bool blame_image(void *data, const Value *values, const Value *variables) {
    const Reflection *reflection = data;
    Solver *solver = reflection->solver;
    if (values[0].type != VALUE_POSITION || values[0].position != reflection->image) {
        return true;
    }
    test_image(data, values, variables);
    fail_at(solver->context, reflection->symmetry->span, cure,
            "this symmetry is false, or one that is used below it: their moves give %s and %s "
            "different values",
            solver_show(solver, reflection->position), solver_show(solver, reflection->image));
}

static void reflect_to_blame(void *reflection) {
    reflect(reflection, blame_image);
}

_Noreturn void symmetry_refute(Solver *solver, Position position, Position image) {
    static const Error unexplained = {.kind = ERROR_INPUT, .message = "a symmetry is false"};
    solver->options.symmetries->were_refuted = true;
    solver->refutation = &unexplained;
    Reflection reflection = {solver, position, .image = image};
    if (context_attempt(solver->context, INT64_MAX, reflect_to_blame, &reflection) ==
        ATTEMPT_FAILED) {
        solver->refutation = pool_copy(solver->pool, &solver->context->error, 1, sizeof(Error));
    }
    solver->context->error = *solver->refutation;
    context_rethrow(solver->context);
}
