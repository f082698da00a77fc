/* Making lists. Each takes its room first, so what its items need meanwhile lies above it. */
#include "lang/backend/c/unit.h"

Operand write_ordered(Unit *unit, const char *operation, Operand list) {
    return list.type.base >= WORD_GAME ? unit_give_up(unit)
                                       : unit_define(unit, list.type, "TRY(%s, %s, %d)", operation,
                                                     list.text, list.type.depth - 1);
}

static bool spreads(const Node *item) {
    return item->type == NODE_RANGE && !item->is_parenthesised;
}

static Operand write_items(Unit *unit, const Operand *items, size_t count, WordType type) {
    Operand list = unit_define(unit, type, "TRY(new_list, %zu)", count);
    for (size_t i = 0; i < count; i++) {
        unit_write(unit, "ITEMS(%s)[%zu] = %s;", list.text, i, items[i].text);
    }
    return list;
}

/* With a range among the items, each is made a list, and those are joined. */
Operand write_list_literal(Unit *unit, const Node *node) {
    size_t count = node->children.count;
    Operand *items = write_children(unit, node);
    WordType type = ANYTHING;
    bool has_range = false;
    for (size_t i = 0; i < count; i++) {
        has_range |= spreads(child_of(node, i));
        if (!word_type_join(&type, spreads(child_of(node, i)) ? A_NUMBER : items[i].type)) {
            return unit_give_up(unit);
        }
    }
    for (size_t i = 0; has_range && i < count; i++) {
        items[i] = spreads(child_of(node, i)) ? items[i] : write_items(unit, &items[i], 1, type);
    }
    Operand list = write_items(unit, items, count, list_type(type));
    list = has_range ? unit_define(unit, list.type, "TRY(flatten, %s)", list.text) : list;
    return node->is_set ? write_ordered(unit, "as_set", list) : list;
}

Operand write_comprehension(Unit *unit, const Node *node) {
    bool has_one_loop = loops_in(&node->clauses) == 1;
    Operand list =
        unit_define(unit, ANYTHING, "TRY(new_list, %s)", has_one_loop ? "0" : "LONGEST_COLLECTION");
    Operand count = unit_define(unit, A_NUMBER, "0");
    OpenLoops open = {.collection = has_one_loop ? list.text : NULL};
    loops_open(unit, &node->clauses, &open);
    Operand item = write_value(unit, child_of(node, 0));
    if (!has_one_loop) {
        unit_write(unit, "NEED(%s < LONGEST_COLLECTION)", count.text);
    }
    unit_write(unit, "ITEMS(%s)[%s++] = %s;", list.text, count.text, item.text);
    loops_close(unit, &open, item.type.depth > 0 || item.type.base == WORD_GAME);
    unit_write(unit, "LENGTH(%s) = %s;", list.text, count.text);
    list.type = list_type(item.type);
    return node->is_set ? write_ordered(unit, "as_set", list) : list;
}

Operand write_update(Unit *unit, const Node *node) {
    Operand *operands = write_children(unit, node);
    if (operands[0].type.depth == 0) {
        return unit_give_up(unit);
    }
    Operand list = unit_define(unit, operands[0].type, "TRY(copy_list, %s)", operands[0].text);
    for (size_t i = 1; i + 1 < node->children.count; i += 2) {
        Operand index = unit_convert(unit, operands[i], A_NUMBER);
        if (!word_type_join(&list.type, list_type(operands[i + 1].type))) {
            return unit_give_up(unit);
        }
        unit_write(unit, "NEED((Key)%s < (Key)LENGTH(%s))", index.text, list.text);
        unit_write(unit, "ITEMS(%s)[%s] = %s;", list.text, index.text, operands[i + 1].text);
    }
    return list;
}
