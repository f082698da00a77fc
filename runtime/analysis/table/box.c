#include "runtime/analysis/table/box.h"

#include "lang/backend/bytecode/emit.h"
#include "lang/syntax/ast.h"
#include "lang/syntax/walk.h"
#include "runtime/base/integers.h"

/* A range that depends on earlier clauses is measured for each of their bindings, up to so many. */
enum { MOST_RANGES = 2000000 };

typedef struct {
    int64_t least, most, ranges;
    bool is_unknown;
} Hull;

static bool axis_between(int64_t first, int64_t last, Axis *axis) {
    Wide size = (Wide)last - first + 1;
    *axis = (Axis){first, .size = (int64_t)size};
    return size > 0 && size <= INT64_MAX;
}

static bool axis_of_field(const Field *field, int64_t bound, Axis *axis) {
    if (field->type == FIELD_BOOL) {
        *axis = (Axis){0, 2, true};
        return true;
    }
    return field->type == FIELD_NUMBER && axis_between(field->is_signed ? -bound : 0, bound, axis);
}

static bool widen(void *data, const Row *row) {
    Hull *hull = data;
    Value first = list_item(row->value.list, 0);
    Value last = list_item(row->value.list, 1);
    hull->is_unknown =
        first.type != VALUE_INTEGER || last.type != VALUE_INTEGER || ++hull->ranges > MOST_RANGES;
    if (!hull->is_unknown && first.integer <= last.integer) {
        hull->least = smaller(hull->least, first.integer);
        hull->most = larger(hull->most, last.integer);
    }
    return !hull->is_unknown;
}

static bool may_vary(void *binds_params, const Node *node) {
    return node->type == NODE_LOCAL ||
           (*(bool *)binds_params && (node->type == NODE_GLOBAL || node->type == NODE_POSITION));
}

static bool axis_of_clause(const Rows *rows, size_t index, Axis *axis) {
    Study *study = rows->study;
    QueryNode query = *rows->query->node;
    const Clause *clause = &query.clauses.items[index];
    if (clause->bind == BIND_UNPACK || clause->value->type != NODE_RANGE) {
        return false;
    }
    bool binds_params = false;
    for (size_t i = 0; i < index; i++) {
        binds_params |= query.clauses.items[i].param != NULL;
    }
    Node ends = {.type = NODE_LIST, .span = clause->span, .children = clause->value->children};
    query.value = &ends;
    query.clauses.count = walk_any(&ends, may_vary, &binds_params) ? index : 0;
    Hull hull = {INT64_MAX, .most = INT64_MIN};
    session_run(study->session, emit_query(study->table, study->pool, &query), widen, &hull);
    return !hull.is_unknown && axis_between(hull.least, hull.most, axis);
}

TableBox box_around(const Rows *rows) {
    TableBox box = {POOL_ARRAY(rows->study->pool, Axis, rows->heading.variable_count), 0};
    bool fits = true;
    for (size_t i = 0; fits && rows->query == NULL && i < rows->kind->field_count; i++) {
        fits = axis_of_field(&rows->kind->fields[i], rows->bound, &box.axes[box.count++]);
    }
    for (size_t i = 0; fits && rows->query != NULL && i < rows->query->node->clauses.count; i++) {
        if (rows->query->node->clauses.items[i].type == CLAUSE_FOR) {
            fits = axis_of_clause(rows, i, &box.axes[box.count++]);
        }
    }
    return fits ? box : (TableBox){0};
}

static Node *node_over(Pool *pool, Node node, Node *const *children, size_t count) {
    for (size_t i = 0; i < count; i++) {
        VEC_PUSH(pool, &node.children, children[i]);
    }
    return pool_copy(pool, &node, 1, sizeof node);
}

/* `if end OUTSIDE limit then limit else end` */
static Node *clamp(Pool *pool, Node *end, Operator outside, int64_t limit) {
    Node *number = node_over(pool, (Node){NODE_INTEGER, end->span, .integer = limit}, NULL, 0);
    Node *test =
        node_over(pool, (Node){NODE_COMPARE, .span = end->span}, (Node *[]){end, number}, 2);
    VEC_PUSH(pool, &test->comparisons, outside);
    return node_over(pool, (Node){NODE_IF, .span = end->span}, (Node *[]){test, number, end}, 3);
}

const Query *box_narrow(const Rows *rows, TableBox part) {
    Pool *pool = rows->study->pool;
    QueryNode *query = pool_copy(pool, rows->query->node, 1, sizeof *query);
    Clauses *clauses = &query->clauses;
    clauses->items = pool_copy(pool, clauses->items, clauses->count, sizeof *clauses->items);
    const Axis *axis = part.axes;
    for (size_t i = 0; i < clauses->count; i++) {
        Clause *clause = &clauses->items[i];
        if (clause->type == CLAUSE_FOR) {
            Node *const *ends = clause->value->children.items;
            Node *cut[] = {clamp(pool, ends[0], OPERATOR_LESS, axis->first),
                           clamp(pool, ends[1], OPERATOR_GREATER, axis->first + (axis->size - 1))};
            clause->value =
                node_over(pool, (Node){NODE_RANGE, .span = clause->value->span}, cut, 2);
            axis++;
        }
    }
    return emit_query(rows->study->table, pool, query);
}
