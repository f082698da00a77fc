/* Random systems on a small box, against trying every point of the box. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* the runtime has a function of this name */

#include "runtime/shape/witness.h"

enum { SYSTEMS = 2000, VARIABLES = 3, EDGE = 3, SIDE = 2 * EDGE + 1, POINTS = SIDE * SIDE * SIDE };

typedef struct {
    Constraint rows[2 * VARIABLES + 3];
    int count;
    System system;
} Problem;

static int32_t random_between(uint64_t *seed, int32_t least, int32_t greatest) {
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return least + (int32_t)((*seed >> 33) % (uint64_t)(greatest - least + 1));
}

static Linear random_form(uint64_t *seed) {
    Linear form = linear_constant(random_between(seed, -6, 6));
    for (int i = 0; i < VARIABLES; i++) {
        form.factors[i] = random_between(seed, -3, 3);
    }
    return form;
}

static void make_problem(uint64_t *seed, Problem *problem) {
    problem->count = 0;
    for (int i = 0; i < 2 * VARIABLES; i++) {
        Linear wall =
            linear_combine(i % 2 ? 1 : -1, linear_variable(i / 2), EDGE, linear_constant(1));
        problem->rows[problem->count++] = (Constraint){wall, AT_LEAST_ZERO, 0};
    }
    for (int left = random_between(seed, 1, 3); left > 0; left--) {
        Constraint row = {random_form(seed), (Relation)larger(0, random_between(seed, -2, 2)), 0};
        row.modulus = row.relation == IS_MULTIPLE ? random_between(seed, 2, 6) : 0;
        problem->rows[problem->count++] = row;
    }
    system_clear(&problem->system);
    for (int i = 0; i < problem->count; i++) {
        system_add(&problem->system, problem->rows[i]);
    }
}

/* The first variable is the point's most significant digit. */
static Wide value_at(const Linear *form, int point) {
    Wide value = form->constant;
    for (int i = VARIABLES; i-- > 0; point /= SIDE) {
        value += (Wide)form->factors[i] * (point % SIDE - EDGE);
    }
    return value;
}

static bool obeys(const Constraint *rows, int count, int point) {
    for (const Constraint *row = rows; row < rows + count; row++) {
        Wide value = value_at(&row->form, point);
        if (row->relation == AT_LEAST_ZERO ? value < 0
            : row->relation == IS_ZERO     ? value != 0
                                           : value % row->modulus != 0) {
            return false;
        }
    }
    return true;
}

static void elimination_is_exact_unless_it_says_otherwise(void **state __attribute__((unused))) {
    uint64_t seed = 1;
    int exact = 0;
    for (int i = 0; i < SYSTEMS; i++) {
        Problem problem;
        make_problem(&seed, &problem);
        System *rest = &problem.system;
        int hidden = i % 2 ? SIDE : SIDE * SIDE;
        system_eliminate(rest, i % 2 ? 4 : 6);
        exact += !rest->is_relaxed;
        for (int point = 0; point < POINTS; point += hidden) {
            bool exists = false;
            for (int j = 0; j < hidden; j++) {
                exists |= obeys(problem.rows, problem.count, point + j);
            }
            bool is_allowed = !rest->is_empty && obeys(rest->rows, rest->count, point);
            assert_true(is_allowed == exists || (is_allowed && rest->is_relaxed));
        }
    }
    assert_in_range(exact, SYSTEMS / 3, SYSTEMS - 1);
}

static void bounds_hold_for_every_solution(void **state __attribute__((unused))) {
    uint64_t seed = 2;
    for (int i = 0; i < SYSTEMS; i++) {
        Problem problem;
        make_problem(&seed, &problem);
        Linear form = random_form(&seed);
        Wide least = 0;
        Wide greatest = 0;
        bool is_possible = system_bounds(&problem.system, form, &least, &greatest) &&
                           !system_is_impossible(&problem.system);
        for (int point = 0; point < POINTS; point++) {
            Wide value = value_at(&form, point);
            assert_true(!obeys(problem.rows, problem.count, point) ||
                        (is_possible && least <= value && value <= greatest));
        }
    }
}

static bool count_visit(void *data, const Wide values[MAX_VARIABLES]) {
    int point = 0;
    for (int i = 0; i < VARIABLES; i++) {
        point = point * SIDE + (int)values[i] + EDGE;
    }
    assert_in_range(point, 0, POINTS - 1);
    ((int *)data)[point]++;
    return true;
}

static void each_solution_is_visited_once(void **state __attribute__((unused))) {
    uint64_t seed = 3;
    for (int i = 0; i < SYSTEMS / 10; i++) {
        Problem problem;
        make_problem(&seed, &problem);
        int visits[POINTS] = {0};
        assert_true(system_visit_solutions(&problem.system, count_visit, visits));
        for (int point = 0; point < POINTS; point++) {
            assert_int_equal(visits[point], obeys(problem.rows, problem.count, point));
        }
    }
}

static void what_does_not_fit_relaxes_the_system(void **state __attribute__((unused))) {
    Linear x = linear_variable(0);
    Linear huge = linear_combine(MAX_FACTOR, x, 1, x);
    assert_true(huge.overflowed);
    assert_true(linear_combine(INT64_MAX, linear_constant(INT64_MAX), 0, x).overflowed);
    System system;
    system_clear(&system);
    system_add(&system, (Constraint){huge, IS_ZERO, 0});
    assert_true(system.is_relaxed && !system.is_empty);
    int visits[POINTS] = {0};
    assert_false(system_visit_solutions(&system, count_visit, visits));

    system_clear(&system);
    for (int i = 0; i <= MAX_CONSTRAINTS; i++) {
        assert_false(system.is_relaxed);
        system_add(&system,
                   (Constraint){linear_combine(i, x, 1, linear_variable(1)), AT_LEAST_ZERO, 0});
    }
    assert_true(system.is_relaxed);
}

static void equal_numbers_are_not_reordered(void **state __attribute__((unused))) {
    int64_t numbers[] = {1, 1, 2, 3};
    int orders = 1;
    while (next_order(numbers, 4)) {
        orders++;
    }
    assert_int_equal(orders, 4 * 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elimination_is_exact_unless_it_says_otherwise),
        cmocka_unit_test(bounds_hold_for_every_solution),
        cmocka_unit_test(each_solution_is_visited_once),
        cmocka_unit_test(what_does_not_fit_relaxes_the_system),
        cmocka_unit_test(equal_numbers_are_not_reordered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
