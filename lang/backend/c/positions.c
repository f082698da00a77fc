/* Building positions, and sending the result of a move where it is wanted: to the list of options,
 * or straight to the cells of a box. */
#include <string.h>

#include "lang/backend/c/unit.h"
#include "runtime/position/kind.h"

/* In a list, 0 and `nothing` make different positions, and native code cannot tell them apart. */
static Operand convert_field(Unit *unit, const Field *field, Operand value) {
    if (field_holds_figure(field)) {
        return field->type == FIELD_BOARD ? unit_convert(unit, value, A_BOARD) : unit_give_up(unit);
    }
    if (field_holds_list(field)) {
        value = value.type.base >= WORD_GAME ? unit_give_up(unit) : value;
        return value.type.depth > 0 ? value : unit_convert(unit, value, list_type(ANYTHING));
    }
    return unit_convert(unit, value,
                        field->type == FIELD_NUMBER ? A_NUMBER
                        : field->type == FIELD_BOOL ? A_TRUTH
                                                    : A_GAME);
}

static void cancel_if_negative(Unit *unit, const KindNode *kind, const Operand *fields) {
    for (size_t i = 0; i < kind->fields.count; i++) {
        Operand field = fields[i];
        if (!kind->fields.items[i].is_signed && field.type.base == WORD_NUMBER) {
            unit_cancel_if(unit, field.type.depth == 0
                                     ? pool_printf(unit->pool, "%s < 0", field.text)
                                     : pool_printf(unit->pool, "TRY(holds_negative, %s, %d)",
                                                   field.text, field.type.depth));
        }
    }
}

Operand *write_fields(Unit *unit, const Node *position) {
    const KindNode *kind = position->kind;
    Operand *fields = write_children(unit, position);
    for (size_t i = 0; i < kind->fields.count; i++) {
        fields[i] = convert_field(unit, &kind->fields.items[i], fields[i]);
    }
    for (size_t i = 0; i < kind->fields.count; i++) {
        if (kind->fields.items[i].type == FIELD_BAG) {
            fields[i] = write_ordered(unit, "in_order", fields[i]);
        }
    }
    return fields;
}

void write_legality(Unit *unit, const KindNode *kind, const Operand *fields) {
    cancel_if_negative(unit, kind, fields);
    if (kind->guard != NULL) {
        Operand verdict = unit_convert(
            unit, write_call(unit, kind->guard, &kind->field_names, fields, false), A_TRUTH);
        unit_cancel_if(unit, pool_printf(unit->pool, "!%s", verdict.text));
    }
}

static bool may_be_packed(const KindNode *kind, const Operand *fields) {
    for (size_t i = 0; i < kind->fields.count; i++) {
        WordType type = fields[i].type;
        if (type.base >= WORD_GAME || type.depth > 1 ||
            (type.depth == 1 && type.base == WORD_TRUTH)) {
            return false;
        }
    }
    return true;
}

/* Fields that can be packed are not negative, which spares most moves a pass over their lists. */
Operand write_key_of(Unit *unit, const KindNode *kind, const Operand *fields) {
    if (kind->guard != NULL) {
        write_legality(unit, kind, fields);
    }
    if (unit->machine->store->kinds[kind->index].is_one_board) {
        return write_board_key(unit, kind, fields[0]);
    }
    Operand key =
        !may_be_packed(kind, fields)
            ? unit_define(unit, A_NUMBER, "0")
            : unit_define(unit, A_NUMBER, "(Word)packing_pack(&packings[%d], (const Word[]){%s})",
                          kind->index, unit_join(unit, fields, kind->fields.count));
    unit_write(unit, "if (__builtin_expect(%s == 0, 0)) {", key.text);
    cancel_if_negative(unit, kind, fields);
    NativeSite site = {&unit->machine->table->kinds[kind->index], .result = A_NUMBER};
    unit_write(unit, "%s = %s; }", key.text,
               unit_call_back(unit, site, fields, kind->fields.count).text);
    return key;
}

/* As in coins(s[i := 'T']), where `s` is the only field of the position in hand. */
static bool changes_own_letters(const Unit *unit, const Node *position) {
    const KindNode *kind = position->kind;
    const Node *text = kind->fields.count == 1 ? child_of(position, 0) : NULL;
    return unit->body.has_own_key && text != NULL && kind->index == unit->native->kind->index &&
           kind->fields.items[0].type == FIELD_TEXT && kind->guard == NULL &&
           !unit->native->takes_unusual &&
           store_packing(unit->machine->store, unit->native->kind).radix > 0 &&
           text->type == NODE_UPDATE && child_of(text, 0)->type == NODE_LOCAL &&
           child_of(text, 0)->local == kind->field_names.items[0];
}

static Operand write_respelt(Unit *unit, const Node *position) {
    const Node *update = child_of(position, 0);
    int kind = position->kind->index;
    Operand *parts = write_children(unit, update);
    unit_write(unit, "NEED(!fields && packing_is_usual(&packings[%d], position))", kind);
    Operand key = unit_define(unit, A_NUMBER, "(Word)position");
    for (size_t i = 1; i + 1 < update->children.count; i += 2) {
        parts[i] = unit_convert(unit, parts[i], A_NUMBER);
        parts[i + 1] = unit_convert(unit, parts[i + 1], A_NUMBER);
        unit_write(unit, "NEED((Key)%s < (Key)LENGTH(%s))", parts[i].text, parts[0].text);
        Operand old = unit_define(unit, A_NUMBER, "ITEMS(%s)[%s]", parts[0].text, parts[i].text);
        for (size_t j = 1; j < i; j += 2) {
            unit_write(unit, "if (%s == %s) %s = %s;", parts[j].text, parts[i].text, old.text,
                       parts[j + 1].text);
        }
        key = unit_define(unit, A_NUMBER, "TRY(respelt, &packings[%d], %s, %s, %s, %s)", kind,
                          key.text, parts[i].text, old.text, parts[i + 1].text);
    }
    return key;
}

Operand write_key(Unit *unit, const Node *position) {
    return changes_own_letters(unit, position)
               ? write_respelt(unit, position)
               : write_key_of(unit, position->kind, write_fields(unit, position));
}

/* Only the fields that the move changes need be tested, and one test serves both ends of each.
 * Gives 0 for a position that is not known. */
static Operand write_look_up(Unit *unit, const KindNode *kind, const Operand *fields) {
    Text inside = text_new(unit->pool);
    Text index = text_new(unit->pool);
    size_t count = kind->fields.count;
    for (size_t i = 0; i < count; i++) {
        const char *own = unit->body.own[i].text;
        if (strcmp(fields[i].text, own) != 0) {
            text_printf(&inside, " && (Key)%s < (Key)filling->box.sizes[%zu]", fields[i].text, i);
            text_printf(&index, " + (%s - %s)", fields[i].text, own);
            if (i + 1 < count) {
                text_printf(&index, " * filling->box.strides[%zu]", i);
            }
        }
    }
    Operand cell = unit_define(unit, A_NUMBER, "0");
    unit_write(unit,
               "if (__builtin_expect(1%s, 1)) %s = (Word)box_cell(filling, form, index%s); else {",
               text_string(&inside), cell.text, text_string(&index));
    cancel_if_negative(unit, kind, fields);
    unit_write(unit, "}");
    return cell;
}

/* `when_missing` is a statement. */
static Operand write_cell_of(Unit *unit, const KindNode *kind, const Operand *fields,
                             const char *when_missing) {
    Operand cell = write_look_up(unit, kind, fields);
    unit_write(
        unit,
        "if (__builtin_expect(%s == 0, 0)) { box_miss(filling, (const Word[]){%s}, %zu); %s }",
        cell.text, unit_join(unit, fields, kind->fields.count), kind->fields.count, when_missing);
    return cell;
}

static Operand write_cell(Unit *unit, const Node *position, const char *when_missing) {
    const KindNode *kind = position->kind;
    Operand *fields = write_fields(unit, position);
    bool is_own = kind->index == unit->native->kind->index;
    if (kind->guard != NULL || !is_own) {
        write_legality(unit, kind, fields);
    }
    return is_own ? write_cell_of(unit, kind, fields, when_missing) : unit_give_up(unit);
}

static void write_game_parts(Unit *unit, const Node *node) {
    Operand game = write_as(unit, node, A_GAME);
    unit_write(unit, "for (Word i = 0; i < LENGTH(%s); i++) { Key part = (Key)ITEMS(%s)[i];",
               game.text, game.text);
    if (unit->body.sink == SINK_LIST) {
        unit_write(unit, "NEED(list_part(work, part)) }");
        return;
    }
    const Kind *kind = unit->native->kind;
    unit_write(unit, "NEED(part >> PAYLOAD_BITS == packing_key(&packings[%d], 0) >> PAYLOAD_BITS)",
               kind->index);
    unit_write(unit, "Word read[%zu]; NEED(packing_unpack(&packings[%d], part, read, 0))",
               kind->field_count, kind->index);
    Operand fields[MOST_BOX_FIELDS];
    for (size_t i = 0; i < kind->field_count; i++) {
        fields[i] = unit_define(unit, A_NUMBER, "read[%zu]", i);
    }
    unit_write(unit, "box_part(filling, (Key)%s); }",
               write_cell_of(unit, unit->program->ir->kinds.items[kind->index], fields, "").text);
}

static bool is_a_game(const Node *node) {
    return node->static_type == TYPE_GAME;
}

static void write_parts(Unit *unit, const Node *node) {
    const Node *items = is_builtin(node, "sum") ? child_of(node, 0) : NULL;
    if (node->type == NODE_POSITION && unit->body.sink == SINK_LIST) {
        unit_write(unit, "NEED(list_part(work, (Key)%s))", write_key(unit, node).text);
    } else if (node->type == NODE_POSITION) {
        unit_write(unit, "box_part(filling, (Key)%s);", write_cell(unit, node, "").text);
    } else if (node->type == NODE_BINARY && node->operation == OPERATOR_ADD &&
               (is_a_game(child_of(node, 0)) || is_a_game(child_of(node, 1)))) {
        write_parts(unit, child_of(node, 0));
        write_parts(unit, child_of(node, 1));
    } else if (node->type == NODE_IF) {
        unit_write(unit, "if (%s) {", write_as(unit, child_of(node, 0), A_TRUTH).text);
        write_parts(unit, child_of(node, 1));
        unit_write(unit, "} else {");
        write_parts(unit, child_of(node, 2));
        unit_write(unit, "}");
    } else if (items != NULL && items->type == NODE_COMPREHENSION && !items->is_set &&
               is_a_game(child_of(items, 0))) {
        OpenLoops open = {0};
        loops_open(unit, &items->clauses, &open);
        write_parts(unit, child_of(items, 0));
        loops_close(unit, &open, false);
    } else if (node->type != NODE_NOTHING) {
        write_game_parts(unit, node);
    }
}

/* Most results are one position, which leaves nothing to take back if it is cancelled. */
void write_option(Unit *unit, const Node *result) {
    bool is_listed = unit->body.sink == SINK_LIST;
    if (result->type == NODE_POSITION && is_listed) {
        unit_write(unit, "NEED(list_part(work, (Key)%s | LAST_PART_BIT))",
                   write_key(unit, result).text);
        return;
    }
    if (result->type == NODE_POSITION) {
        unit_write(unit, "box_option(filling, form, (Key)%s);",
                   write_cell(unit, result, "goto stuck;").text);
        return;
    }
    int next_turn = unit->body.cancel;
    unit->body.cancel = unit->numbers_used++;
    unit_write(unit,
               is_listed ? "work->option_start = work->parts; {" : "box_forget_parts(filling); {");
    write_parts(unit, result);
    unit_write(unit,
               is_listed
                   ? "NEED(list_option(work))"
                   : "if (filling->has_missing_part) goto stuck; NEED(box_sum(filling, form))");
    unit_write(unit, "} if (0) { L%d: %s goto L%d; }", unit->body.cancel,
               is_listed ? "work->parts = work->option_start;" : "box_forget_parts(filling);",
               next_turn);
    unit->body.cancel = next_turn;
}
