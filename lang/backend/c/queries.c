/* A query or a claim, as one function that calls back with each row and for what it has solved. */
#include "lang/backend/c/unit.h"
#include "runtime/position/kind.h"

/* One kind is read in place: the first that is asked about and could be in an array. */
static bool can_be_read(Unit *unit, const Node *node) {
    Native *native = unit->native;
    const Table *table = unit->machine->table;
    const Node *game = child_of(node, 0);
    if (game->type != NODE_POSITION || is_scoring_play(table) || is_builtin(node, "remoteness") ||
        is_builtin(node, "margin")) {
        return false;
    }
    const Kind *kind = &table->kinds[game->kind->index];
    native->kind = native->kind == NULL && native_fits_box(table, kind) ? kind : native->kind;
    native->reads_values |= native->kind == kind && is_builtin(node, "sg");
    return native->kind == kind;
}

Operand write_question(Unit *unit, const Node *node) {
    const Node *game = child_of(node, 0);
    if (is_builtin(node, "genus")) {
        return unit_give_up(unit);
    }
    NativeSite site = {.builtin = node->builtin,
                       .result = node->builtin->result == TYPE_TRUTH ? A_TRUTH : A_NUMBER};
    if (!can_be_read(unit, node)) {
        Operand asked = write_as(unit, game, A_GAME);
        return unit_call_back(unit, site, &asked, 1);
    }
    size_t count = game->kind->fields.count;
    const Operand *fields = write_fields(unit, game);
    if (game->kind->guard != NULL) {
        write_legality(unit, game->kind, fields);
    }
    Operand value =
        unit_define(unit, A_NUMBER, "view_value(&work->run->view, (const Word[]){%s}, %zu)",
                    unit_join(unit, fields, count), count);
    Operand answer = unit_define(unit, site.result, "%s%s", value.text,
                                 is_builtin(node, "sg")       ? ""
                                 : is_builtin(node, "losing") ? " == 0"
                                                              : " != 0");
    unit_write(unit, "if (__builtin_expect(%s < 0, 0)) { Word *const heap = work->heap;",
               value.text);
    Operand asked = unit_define(unit, A_GAME, "TRY(list_from, 1, &%s, 1)",
                                write_key_of(unit, game->kind, fields).text);
    unit_write(unit, "%s = %s; work->heap = heap; }", answer.text,
               unit_call_back(unit, site, &asked, 1).text);
    return answer;
}

/* The field that is the loop's name, if each of the others is a number or another name; else -1. */
static int running_field(const Node *position, const Local *name) {
    int along = -1;
    for (size_t i = 0; i < position->children.count; i++) {
        const Node *field = child_of(position, i);
        bool runs = field->type == NODE_LOCAL && field->local == name;
        if ((field->type != NODE_LOCAL && field->type != NODE_INTEGER) || (runs && along >= 0)) {
            return -1;
        }
        along = runs ? (int)i : along;
    }
    return along;
}

void write_passing_over_wins(Unit *unit, const Clause *loop, const Clause *next,
                             const OpenLoops *open) {
    if (loop->bind != BIND_NAME || next->type != CLAUSE_IF || !is_builtin(next->value, "losing") ||
        !can_be_read(unit, next->value)) {
        return;
    }
    const Node *position = child_of(next->value, 0);
    int along = running_field(position, loop->names.items[0]);
    if (along < 0 || position->kind->guard != NULL) {
        return;
    }
    const Operand *fields = write_fields(unit, position);
    size_t count = position->children.count;
    int label = loops_next(open);
    Operand wins = unit_define(
        unit, A_NUMBER, "view_wins(&work->run->view, (const Word[]){%s}, %zu, %d, %s - i%d + 1)",
        unit_join(unit, fields, count), count, along, open->range_end, label);
    unit_write(unit, "if (%s > 0) { i%d += %s - 1; work->fuel -= %s >> 4; goto L%d; }", wins.text,
               label, wins.text, wins.text, label);
}

/* Which two sides a longer chain would show is left to the bytecode. */
static void write_own_value(Unit *unit, const Node *node, Operand *row) {
    row[1] = row[2] = operand_number(A_NUMBER, 0);
    if (node->type == NODE_COMPARE && node->comparisons.count == 1 &&
        node->comparisons.items[0] < OPERATOR_IN) {
        row[1] = write_value(unit, child_of(node, 0));
        row[2] = write_value(unit, child_of(node, 1));
        row[0] = write_test(unit, node->comparisons.items[0], row[1], row[2]);
        return;
    }
    row[0] = write_value(unit, node);
    if (node->type == NODE_COMPARE) {
        unit_write(unit, "NEED(%s)", row[0].text);
    }
}

/* Native code cannot tell the number 0 from the game `nothing`, but a row must. */
static void write_row(Unit *unit, const QueryNode *query) {
    size_t count = 3 + unit->native->query->variable_count;
    Operand *row = POOL_ARRAY(unit->pool, Operand, count);
    write_own_value(unit, query->value, row);
    const Named *named = unit->body.names;
    for (size_t i = count; i-- > 3; named = named->outer) {
        row[i] = named->value;
    }
    for (size_t i = 0; i < count; i++) {
        if (is_a(row[i], WORD_GAME)) {
            unit_write(unit, "NEED(LENGTH(%s) > 0)", row[i].text);
        } else if (row[i].type.base == WORD_GAME) {
            unit_give_up(unit);
        }
    }
    unit_call_back(unit, (NativeSite){.result = A_NUMBER}, row, count);
}

bool write_query(Unit *unit, const QueryNode *query) {
    VEC_PUSH(unit->lasting, &unit->native->sites, (NativeSite){0});
    OpenLoops open = {.heed = "0", .all_turns = "1"};
    unit_write(unit, "static int rows(NativeRun *run) {");
    unit_write(unit,
               "Work at_hand = begin_work(run), *const work = &at_hand; const int depth = 0;");
    loops_open(unit, &query->clauses, &open);
    write_row(unit, query);
    loops_close(unit, &open, false);
    unit_write(unit, "return 1;\ngive_up: return 0;\n}");
    unit_write(unit, "const NativeCode native_code = {.rows = rows};");
    return !unit->has_given_up;
}
