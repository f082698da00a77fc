/* Clauses become nested loops. Ranges and bits are run through without making a list. */
#include "lang/backend/c/unit.h"

bool write_range_ends(Unit *unit, const Node *node, Operand *first, Operand *last) {
    const KnownConstant *known = constant_at(unit, node);
    const List *list = known != NULL && known->value.type == VALUE_LIST ? known->value.list : NULL;
    if (list != NULL && list->items == NULL && list->length > 0) {
        *first = operand_number(A_NUMBER, list->first);
        *last = operand_number(A_NUMBER, list->first + (list->length - 1));
    } else if (node->type == NODE_RANGE) {
        *first = write_as(unit, child_of(node, 0), A_NUMBER);
        *last = write_as(unit, child_of(node, 1), A_NUMBER);
        /* The length of a range must fit in 64 bits. */
        unit_write(unit, "NEED(%s > %s || (Key)%s - (Key)%s < __INT64_MAX__)", first->text,
                   last->text, last->text, first->text);
    } else if (is_builtin(node, "indices")) {
        *first = operand_number(A_NUMBER, 0);
        *last =
            unit_define(unit, A_NUMBER, "LENGTH(%s) - 1", write_list(unit, child_of(node, 0)).text);
    } else {
        return false;
    }
    return true;
}

size_t loops_in(const Clauses *clauses) {
    size_t count = 0;
    for (size_t i = 0; i < clauses->count; i++) {
        count += clauses->items[i].type == CLAUSE_FOR;
    }
    return count;
}

int loops_next(const OpenLoops *open) {
    return open->loops.count > 0 ? open->loops.items[open->loops.count - 1] : open->label;
}

static void make_collection(Unit *unit, const OpenLoops *open, const char *turns) {
    if (open->collection != NULL) {
        unit_write(unit, "%s = TRY(new_list, %s);", open->collection, turns);
    }
}

/* A loop is paid for in advance, unless it may well end long before its range does. */
static Operand open_range(Unit *unit, OpenLoops *open, int label, Operand first, Operand last) {
    if (open->heed != NULL) {
        unit_write(
            unit,
            "const double t%d = %s * ((double)%s - (double)%s + 1); NEED(t%d < MOST_QUERY_TURNS)",
            label, open->all_turns, last.text, first.text, label);
        open->all_turns = pool_printf(unit->pool, "t%d", label);
    }
    if (open->may_leave_early || open->heed != NULL) {
        unit_write(unit, "NEED(%s != __INT64_MAX__)", last.text);
    } else {
        unit_write(unit, "NEED(pay_for_range(work, %s, %s))", first.text, last.text);
    }
    make_collection(unit, open,
                    pool_printf(unit->pool, "%s > %s ? 0 : %s - %s + 1", first.text, last.text,
                                last.text, first.text));
    unit_write(unit, "for (Word i%d = %s; i%d <= %s; i%d++) {", label, first.text, label, last.text,
               label);
    open->range_end = pool_printf(unit->pool, "%s", last.text);
    if (open->may_leave_early) {
        unit_write(unit, "NEED(spend(work, 1))");
    }
    return unit_define(unit, A_NUMBER, "i%d", label);
}

static Operand open_bits(Unit *unit, const OpenLoops *open, int label, Operand mask) {
    Operand turns = unit_define(unit, A_NUMBER, "TRY(count_bits, %s)", mask.text);
    unit_write(unit, "NEED(spend(work, %s))", turns.text);
    make_collection(unit, open, turns.text);
    unit_write(unit, "for (Key i%d = (Key)%s; i%d != 0; i%d &= i%d - 1) {", label, mask.text, label,
               label, label);
    return unit_define(unit, A_NUMBER, "__builtin_ctzll(i%d)", label);
}

static Operand open_list(Unit *unit, const OpenLoops *open, int label, Operand list) {
    Operand turns = unit_define(unit, A_NUMBER, "LENGTH(%s)", list.text);
    unit_write(unit, "NEED(spend(work, %s))", turns.text);
    make_collection(unit, open, turns.text);
    unit_write(unit, "for (Word i%d = 0; i%d < %s; i%d++) {", label, label, turns.text, label);
    return unit_define(unit, item_type(list.type), "ITEMS(%s)[i%d]", list.text, label);
}

static Operand open_loop(Unit *unit, const Node *source, OpenLoops *open) {
    int label = unit->numbers_used++;
    Operand first;
    Operand last;
    open->range_end = NULL;
    Operand item = write_range_ends(unit, source, &first, &last)
                       ? open_range(unit, open, label, first, last)
                   : is_builtin(source, "bits")
                       ? open_bits(unit, open, label, write_as(unit, child_of(source, 0), A_NUMBER))
                       : open_list(unit, open, label, write_list(unit, source));
    if (open->heed != NULL) {
        unit_write(unit, "NEED(refuel(work, %s))", open->heed);
    }
    unit_write(unit, "Word *const m%d = work->heap; {", label);
    VEC_PUSH(unit->pool, &open->loops, label);
    unit->body.open_loops++;
    return item;
}

static void bind_names(Unit *unit, const Clause *clause, Operand value) {
    if (clause->bind == BIND_NAME) {
        unit_bind(unit, clause->names.items[0], value);
        return;
    }
    if (clause->bind == BIND_PARAM || value.type.depth == 0) {
        value = unit_convert(unit, unit_give_up(unit), list_type(ANYTHING));
    }
    unit_write(unit, "NEED(LENGTH(%s) == %zu)", value.text, clause->names.count);
    for (size_t i = 0; i < clause->names.count; i++) {
        unit_bind(unit, clause->names.items[i],
                  unit_define(unit, item_type(value.type), "ITEMS(%s)[%zu]", value.text, i));
    }
}

void loops_open(Unit *unit, const Clauses *clauses, OpenLoops *open) {
    open->label = unit->numbers_used++;
    open->names = unit->body.names;
    unit_write(unit, "{");
    for (size_t i = 0; i < clauses->count; i++) {
        const Clause *clause = &clauses->items[i];
        if (clause->type == CLAUSE_IF) {
            Operand condition = write_as(unit, clause->value, A_TRUTH);
            unit_write(unit, "if (!%s) goto L%d;", condition.text, loops_next(open));
        } else {
            bind_names(unit, clause,
                       clause->type == CLAUSE_WHERE ? write_value(unit, clause->value)
                                                    : open_loop(unit, clause->value, open));
        }
        if (open->heed != NULL && clause->type == CLAUSE_FOR && open->range_end != NULL &&
            i + 1 < clauses->count) {
            write_passing_over_wins(unit, clause, clause + 1, open);
        }
    }
}

Operand loops_open_items(Unit *unit, const Node *list, OpenLoops *open) {
    if (list->type == NODE_COMPREHENSION && !list->is_set && constant_at(unit, list) == NULL) {
        loops_open(unit, &list->clauses, open);
        return write_value(unit, child_of(list, 0));
    }
    open->may_leave_early = false; /* the whole list is made first */
    loops_open(unit, &(Clauses){0}, open);
    return open_loop(unit, list, open);
}

void loops_close(Unit *unit, OpenLoops *open, bool keeps) {
    for (size_t i = open->loops.count; i-- > 0;) {
        int label = open->loops.items[i];
        unit_write(unit, "} L%d: %s m%d; }", label, keeps ? "(void)" : "work->heap =", label);
    }
    unit_write(unit, "} L%d:;", open->label);
    unit->body.names = open->names;
    unit->body.open_loops -= (int)open->loops.count;
}
