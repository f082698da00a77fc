/* Elimination is Fourier and Motzkin's, with the test from Pugh's Omega algorithm for when it is
 * exact over the integers. */
#include "runtime/shape/linear.h"

#include <stdlib.h>
#include <string.h>

#define MAX_CONSTANT ((Wide)1 << 96)
#define ALL_VARIABLES ((UINT32_C(1) << MAX_VARIABLES) - 1)

/* The last variable is kept free for system_bounds. */
enum { SPARE_VARIABLE = MAX_VARIABLES - 1, MOST_TRIES = 2000 };

Linear linear_constant(Wide constant) {
    return (Linear){.constant = constant};
}

Linear linear_variable(int variable) {
    Linear form = {0};
    form.factors[variable] = 1;
    return form;
}

static bool exceeds(Wide number, Wide limit) {
    return number > limit || number < -limit;
}

/* The helper behind __builtin_mul_overflow for this width is missing from some toolchains. */
static Wide scaled(Wide factor, Wide number, bool *overflowed) {
    const Wide size = factor < 0 ? -factor : factor;
    if (size > 1 && exceeds(number, MAX_CONSTANT / size)) {
        *overflowed = true;
        return 0;
    }
    return factor * number;
}

Linear linear_combine(Wide a, Linear x, Wide b, Linear y) {
    Linear sum = {.overflowed = x.overflowed || y.overflowed};
    sum.constant = scaled(a, x.constant, &sum.overflowed) + scaled(b, y.constant, &sum.overflowed);
    sum.overflowed |= exceeds(sum.constant, MAX_CONSTANT);
    for (int i = 0; i < MAX_VARIABLES; i++) {
        if ((x.factors[i] | y.factors[i]) != 0) {
            Wide factor = a * x.factors[i] + b * y.factors[i];
            sum.overflowed |= exceeds(factor, MAX_FACTOR);
            sum.factors[i] = (int32_t)factor;
        }
    }
    return sum.overflowed ? (Linear){.overflowed = true} : sum;
}

static int32_t common_factor(const Linear *form) {
    uint64_t divisor = 0;
    for (int i = 0; i < MAX_VARIABLES && divisor != 1; i++) {
        divisor = common_divisor(divisor, magnitude(form->factors[i]));
    }
    return (int32_t)divisor;
}

bool linear_is_constant(const Linear *form) {
    return !form->overflowed && common_factor(form) == 0;
}

void system_clear(System *system) {
    system->count = 0;
    system->is_empty = system->is_relaxed = false;
}

void system_copy(System *to, const System *from) {
    memcpy(to, from, (size_t)((const char *)&from->rows[from->count] - (const char *)from));
}

/* Divides out the common factor. Returns false if nothing is left to require. */
static bool normalise(System *system, Constraint *row) {
    Linear *form = &row->form;
    for (int i = 0; row->relation == IS_MULTIPLE && i < MAX_VARIABLES; i++) {
        form->factors[i] = (form->factors[i] % row->modulus + row->modulus) % row->modulus;
    }
    int32_t divisor = common_factor(form);
    if (row->relation == IS_MULTIPLE) {
        int32_t shared = (int32_t)common_divisor((uint64_t)divisor, (uint64_t)row->modulus);
        system->is_empty |= form->constant % shared != 0;
        row->modulus /= shared;
        divisor = divisor == 0 ? 0 : shared;
    } else if (divisor == 0) {
        system->is_empty |= row->relation == IS_ZERO ? form->constant != 0 : form->constant < 0;
    } else if (row->relation == IS_ZERO && divisor > 1) {
        system->is_empty |= form->constant % divisor != 0;
    }
    if (divisor > 1) {
        for (int i = 0; i < MAX_VARIABLES; i++) {
            form->factors[i] /= divisor;
        }
        form->constant = floor_divide(form->constant, divisor);
    }
    return divisor != 0;
}

void system_add(System *system, Constraint constraint) {
    if (constraint.form.overflowed) {
        system->is_relaxed = true;
        return;
    }
    if (!normalise(system, &constraint)) {
        return;
    }
    for (int i = 0; constraint.relation != IS_ZERO && i < system->count; i++) {
        Constraint *known = &system->rows[i];
        if (known->relation != constraint.relation || known->modulus != constraint.modulus ||
            memcmp(known->form.factors, constraint.form.factors, sizeof known->form.factors) != 0) {
            continue;
        }
        Wide gap = constraint.form.constant - known->form.constant;
        system->is_empty |= known->relation == IS_MULTIPLE && gap % known->modulus != 0;
        *known = gap < 0 ? constraint : *known;
        return;
    }
    if (system->count == MAX_CONSTRAINTS) {
        system->is_relaxed = true;
    } else {
        system->rows[system->count++] = constraint;
    }
}

/* Moves the rows that mention a variable to `taken`. */
static void take_rows(System *system, int variable, System *taken) {
    int kept = 0;
    taken->count = 0;
    for (int i = 0; i < system->count; i++) {
        if (system->rows[i].form.factors[variable] != 0) {
            taken->rows[taken->count++] = system->rows[i];
        } else {
            system->rows[kept++] = system->rows[i];
        }
    }
    system->count = kept;
}

/* From c x + e = 0: put -e for c x everywhere, and require that c divides e. Always exact. */
static void substitute(System *system, int variable, Linear equation) {
    if (equation.factors[variable] < 0) {
        equation = linear_combine(-1, equation, 0, equation);
    }
    int32_t scale = equation.factors[variable];
    System taken;
    take_rows(system, variable, &taken);
    for (int i = 0; i < taken.count; i++) {
        Constraint row = taken.rows[i];
        row.form = linear_combine(scale, row.form, -row.form.factors[variable], equation);
        row.form.overflowed |= (int64_t)row.modulus * scale > MAX_FACTOR;
        row.modulus = row.form.overflowed ? 1 : row.modulus * scale;
        system_add(system, row);
    }
    equation.factors[variable] = 0;
    system_add(system, (Constraint){equation, IS_MULTIPLE, scale});
}

static Linear combine_bounds(const Linear *lower, const Linear *upper, int variable) {
    return linear_combine(-upper->factors[variable], *lower, lower->factors[variable], *upper);
}

/* Whether an integer lies between the two bounds whenever a fraction does. */
static bool is_exact_pair(const Linear *lower, const Linear *upper, int variable) {
    int64_t slack = (int64_t)(lower->factors[variable] - 1) * (-upper->factors[variable] - 1);
    if (slack == 0) {
        return true;
    }
    Linear gap = combine_bounds(lower, upper, variable);
    return linear_is_constant(&gap) && (gap.constant >= slack || gap.constant < 0);
}

static bool projects_exactly(const System *system, int variable) {
    for (int i = 0; i < system->count; i++) {
        const Constraint *lower = &system->rows[i];
        if (lower->relation == IS_MULTIPLE && lower->form.factors[variable] != 0) {
            return false;
        }
        for (int j = 0; lower->form.factors[variable] > 0 && j < system->count; j++) {
            const Linear *upper = &system->rows[j].form;
            if (upper->factors[variable] < 0 && !is_exact_pair(&lower->form, upper, variable)) {
                return false;
            }
        }
    }
    return true;
}

/* No equation mentions the variable. */
static void project(System *system, int variable) {
    system->is_relaxed |= !projects_exactly(system, variable);
    System taken;
    take_rows(system, variable, &taken);
    for (const Constraint *lower = taken.rows; lower < taken.rows + taken.count; lower++) {
        for (const Constraint *upper = taken.rows; upper < taken.rows + taken.count; upper++) {
            if (lower->relation == AT_LEAST_ZERO && lower->form.factors[variable] > 0 &&
                upper->relation == AT_LEAST_ZERO && upper->form.factors[variable] < 0) {
                Linear gap = combine_bounds(&lower->form, &upper->form, variable);
                system_add(system, (Constraint){gap, AT_LEAST_ZERO, 0});
            }
        }
    }
}

static uint32_t variables_in(const Linear *form) {
    uint32_t variables = 0;
    for (int i = 0; i < MAX_VARIABLES; i++) {
        variables |= (uint32_t)(form->factors[i] != 0) << i;
    }
    return variables;
}

static uint32_t variables_of(const System *system) {
    uint32_t variables = 0;
    for (int i = 0; i < system->count; i++) {
        variables |= variables_in(&system->rows[i].form);
    }
    return variables;
}

/* Uses the equation with the smallest factor, which spares a divisibility test when that is 1. */
static bool substitute_one(System *system, uint32_t variables) {
    const Linear *best = NULL;
    int best_variable = 0;
    for (int i = 0; i < system->count; i++) {
        const Linear *form = &system->rows[i].form;
        uint32_t left = system->rows[i].relation == IS_ZERO ? variables & variables_in(form) : 0;
        for (; left != 0; left &= left - 1) {
            int variable = __builtin_ctz(left);
            if (best == NULL || abs(form->factors[variable]) < abs(best->factors[best_variable])) {
                best = form;
                best_variable = variable;
            }
        }
    }
    if (best != NULL) {
        substitute(system, best_variable, *best);
    }
    return best != NULL;
}

void system_eliminate(System *system, uint32_t variables) {
    while (!system->is_empty && substitute_one(system, variables)) {
    }
    while (!system->is_empty && (variables &= variables_of(system)) != 0) {
        uint32_t exact = variables;
        while (exact != 0 && !projects_exactly(system, __builtin_ctz(exact))) {
            exact &= exact - 1;
        }
        project(system, __builtin_ctz(exact != 0 ? exact : variables));
    }
}

bool system_is_impossible(const System *system) {
    System rest;
    system_copy(&rest, system);
    system_eliminate(&rest, ALL_VARIABLES);
    return rest.is_empty;
}

bool system_bounds(const System *system, Linear form, Wide *least, Wide *greatest) {
    System rest;
    system_copy(&rest, system);
    Linear definition = linear_minus(form, linear_variable(SPARE_VARIABLE), 0);
    system_add(&rest, (Constraint){definition, IS_ZERO, 0});
    system_eliminate(&rest, ALL_VARIABLES >> 1);
    *least = -NO_BOUND;
    *greatest = NO_BOUND;
    for (const Constraint *row = rest.rows; !rest.is_empty && row < rest.rows + rest.count; row++) {
        int32_t sign = row->form.factors[SPARE_VARIABLE];
        Wide edge = -row->form.constant * sign;
        if (row->relation == IS_ZERO || (row->relation == AT_LEAST_ZERO && sign > 0)) {
            *least = edge > *least ? edge : *least;
        }
        if (row->relation == IS_ZERO || (row->relation == AT_LEAST_ZERO && sign < 0)) {
            *greatest = edge < *greatest ? edge : *greatest;
        }
    }
    return !rest.is_empty && *least <= *greatest;
}

typedef struct {
    SolutionVisitor visit;
    void *data;
    Wide values[MAX_VARIABLES];
    int tries;
} Enumeration;

/* Fixes the first of `variables` in every way; returns false if that was cut short. */
static bool enumerate(Enumeration *all, const System *system, uint32_t variables) {
    if (system->is_empty || system->is_relaxed) {
        return system->is_empty;
    }
    if (variables == 0) {
        return all->visit(all->data, all->values);
    }
    int variable = __builtin_ctz(variables);
    Wide least = 0;
    Wide greatest = 0;
    if (!system_bounds(system, linear_variable(variable), &least, &greatest)) {
        return true;
    }
    for (Wide value = least; value <= greatest; value++) {
        System rest;
        system_copy(&rest, system);
        substitute(&rest, variable, linear_minus(linear_variable(variable), (Linear){0}, -value));
        all->values[variable] = value;
        if (++all->tries > MOST_TRIES || !enumerate(all, &rest, variables & (variables - 1))) {
            return false;
        }
    }
    return true;
}

bool system_visit_solutions(const System *system, SolutionVisitor visit, void *data) {
    Enumeration all = {.visit = visit, .data = data};
    return enumerate(&all, system, variables_of(system));
}
