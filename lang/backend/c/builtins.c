/* The built-ins that rules spend their time in are in the prelude. The others are called back. */
#include <string.h>

#include "lang/backend/c/unit.h"

/* Merges the items of a list as they come, without making it. */
static Operand write_fold(Unit *unit, const Node *items, const char *operation, const char *start) {
    Operand total = unit_define(unit, A_NUMBER, "%s", start != NULL ? start : "0");
    Operand is_empty = unit_define(unit, A_TRUTH, "1");
    OpenLoops open = {0};
    Operand item = unit_convert(unit, loops_open_items(unit, items, &open), A_NUMBER);
    unit_write(unit, "%s = %s && %s ? %s : TRY(%s, %s, %s); %s = 0;", total.text,
               start == NULL ? "1" : "0", is_empty.text, item.text, operation, total.text,
               item.text, is_empty.text);
    loops_close(unit, &open, false);
    if (start == NULL) {
        unit_write(unit, "NEED(!%s)", is_empty.text);
    }
    return total;
}

/* The type of a list's items, found by writing it and taking that back. */
static WordType type_of_items(Unit *unit, const Node *list) {
    size_t written = unit->body.text.bytes.count;
    WordType type = item_type(write_list(unit, list).type);
    unit->body.text.bytes.count = written;
    return type;
}

/* An empty sum is the number 0, which may stand for a game but not for a list. */
static Operand write_sum(Unit *unit, const Node *items) {
    WordType type = type_of_items(unit, items);
    if (word_type_equals(type, A_NUMBER)) {
        return write_fold(unit, items, "add", "0");
    }
    Operand list = write_list(unit, items);
    if (type.depth == 0 && type.base != WORD_GAME) {
        return unit_give_up(unit);
    }
    if (type.depth > 0) {
        unit_write(unit, "NEED(LENGTH(%s) > 0)", list.text);
    }
    return unit_define(unit, type, "TRY(flatten, %s)", list.text);
}

static Operand write_extreme(Unit *unit, const Node *node, const char *operation) {
    if (node->children.count == 1) {
        return write_fold(unit, child_of(node, 0), operation, NULL);
    }
    Operand *operands = write_children(unit, node);
    Operand best = unit_convert(unit, operands[0], A_NUMBER);
    for (size_t i = 1; i < node->children.count; i++) {
        Operand next = unit_convert(unit, operands[i], A_NUMBER);
        best = unit_define(unit, A_NUMBER, "TRY(%s, %s, %s)", operation, best.text, next.text);
    }
    return best;
}

static Operand write_count(Unit *unit, const Node *items) {
    Operand total = unit_define(unit, A_NUMBER, "0");
    OpenLoops open = {0};
    Operand item = unit_convert(unit, loops_open_items(unit, items, &open), A_TRUTH);
    unit_write(unit, "%s += %s;", total.text, item.text);
    loops_close(unit, &open, false);
    return total;
}

/* `any` stops at the first true item, and `all` at the first false one. */
static Operand write_search(Unit *unit, const Node *items, bool sought) {
    Operand verdict = unit_define(unit, A_TRUTH, "%d", !sought);
    OpenLoops open = {.may_leave_early = true};
    Operand item = unit_convert(unit, loops_open_items(unit, items, &open), A_TRUTH);
    unit_write(unit, "if (%s == %d) { %s = %d; goto L%d; }", item.text, sought, verdict.text,
               sought, open.label);
    loops_close(unit, &open, false);
    return verdict;
}

static Operand write_plain_total(Unit *unit, const Node *node) {
    return (is_builtin(node, "sum") ? write_sum : write_count)(unit, child_of(node, 0));
}

/* `sum` or `count`. Over a stretch of items that are the same for every position, it is the
 * difference of two running totals. */
static Operand write_total(Unit *unit, const Node *node) {
    const Node *items = child_of(node, 0);
    bool is_slice = items->type == NODE_SLICE && is_builtin(node, "sum");
    const Operand *totals =
        is_slice ? constant_totals(unit, child_of(items, 0)) : constant_range_totals(unit, node);
    if (totals == NULL) {
        return write_plain_total(unit, node);
    }
    const Node *ends = is_slice ? items : items->clauses.items[0].value;
    Operand first = write_as(unit, child_of(ends, is_slice), A_NUMBER);
    Operand last = write_as(unit, child_of(ends, is_slice + 1U), A_NUMBER);
    Operand total = unit_define(unit, A_NUMBER, "0");
    unit_write(unit, "if (__builtin_expect(!total_between(%s, %s, %s, &%s), 0)) {", totals->text,
               first.text, last.text, total.text);
    unit_write(unit, "%s = %s; }", total.text,
               unit_convert(unit, write_plain_total(unit, node), A_NUMBER).text);
    return total;
}

static bool write_reduction(Unit *unit, const Node *node, Operand *result) {
    const Node *items = child_of(node, 0);
    if (is_builtin(node, "min") || is_builtin(node, "max")) {
        *result = write_extreme(unit, node, is_builtin(node, "min") ? "least" : "greatest");
    } else if (is_builtin(node, "sum") || is_builtin(node, "count")) {
        *result = write_total(unit, node);
    } else if (is_builtin(node, "xor")) {
        *result = write_fold(unit, items, "bit_xor", "0");
    } else if (is_builtin(node, "any") || is_builtin(node, "all")) {
        *result = write_search(unit, items, is_builtin(node, "any"));
    } else {
        return false;
    }
    return true;
}

static bool write_of_numbers(Unit *unit, const Node *node, Operand *result) {
    static const struct {
        const char *name, *operation;
        int depth; /* of its result */
    } known[] = {{"abs", "absolute", 0},
                 {"gcd", "common_factor", 0},
                 {"isqrt", "whole_root", 0},
                 {"popcount", "count_bits", 0},
                 {"bit_length", "length_in_bits", 0},
                 {"trailing_zeros", "lowest_bit", 0},
                 {"bits", "set_bits", 1},
                 {"divisors", "all_divisors", 1}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (is_builtin(node, known[i].name)) {
            Operand *operands = write_children(unit, node);
            for (size_t j = 0; j < node->children.count; j++) {
                operands[j] = unit_convert(unit, operands[j], A_NUMBER);
            }
            *result =
                unit_define(unit, (WordType){WORD_NUMBER, known[i].depth}, "TRY(%s, %s)",
                            known[i].operation, unit_join(unit, operands, node->children.count));
            return true;
        }
    }
    return false;
}

static Operand write_components(Unit *unit, const Node *node) {
    Operand mask = write_as(unit, child_of(node, 0), A_NUMBER);
    Operand adjacent = write_list(unit, child_of(node, 1));
    if (adjacent.type.depth > 2 || adjacent.type.base > WORD_NUMBER) {
        return unit_give_up(unit);
    }
    return unit_define(unit, list_type(A_NUMBER), "TRY(pieces, %s, %s, %d)", mask.text,
                       adjacent.text, adjacent.type.depth - 1);
}

static bool write_of_list(Unit *unit, const Node *node, Operand *result) {
    static const char names[] = " len sorted reversed indices remove_at ";
    if (strstr(names, pool_printf(unit->pool, " %s ", node->builtin->name)) == NULL) {
        return false;
    }
    Operand list = write_list(unit, child_of(node, 0));
    if (is_builtin(node, "len")) {
        *result = unit_define(unit, A_NUMBER, "LENGTH(%s)", list.text);
    } else if (is_builtin(node, "sorted")) {
        *result = write_ordered(unit, "in_order", list);
    } else if (is_builtin(node, "reversed")) {
        *result = unit_define(unit, list.type, "TRY(backwards, %s)", list.text);
    } else if (is_builtin(node, "indices")) {
        *result =
            unit_define(unit, list_type(A_NUMBER), "TRY(range_list, 0, LENGTH(%s) - 1)", list.text);
    } else {
        Operand index = write_as(unit, child_of(node, 1), A_NUMBER);
        *result = unit_define(unit, list.type, "TRY(without_item, %s, %s)", list.text, index.text);
    }
    return true;
}

/* The call checks its result against this type, so a wrong guess only makes the code give up. What
 * works on games would enter the machine, or has to tell 0 from `nothing`. */
static Operand write_called_back(Unit *unit, const Node *node) {
    Operand *operands = write_children(unit, node);
    const Builtin *builtin = node->builtin;
    bool chooses = is_builtin(node, "subsets") || is_builtin(node, "tuples");
    NativeSite site = {.builtin = builtin,
                       .result = builtin->result == TYPE_TRUTH     ? A_TRUTH
                                 : builtin->result == TYPE_INTEGER ? A_NUMBER
                                 : chooses                         ? list_type(operands[0].type)
                                                                   : (WordType){WORD_NUMBER, 2}};
    bool enters_machine =
        builtin->solves || is_builtin(node, "options") || is_builtin(node, "moves");
    return enters_machine ? unit_give_up(unit)
                          : unit_call_back(unit, site, operands, node->children.count);
}

Operand write_builtin(Unit *unit, const Node *node) {
    if (node->builtin->solves && unit->native->query != NULL) {
        return write_question(unit, node);
    }
    Operand result;
    if (write_of_board(unit, node, &result) || write_reduction(unit, node, &result) ||
        write_of_numbers(unit, node, &result) || write_of_list(unit, node, &result)) {
        return result;
    }
    return is_builtin(node, "components") ? write_components(unit, node)
                                          : write_called_back(unit, node);
}
