/* What is the same for every position is worked out now, by the bytecode. A number goes into the
 * text, so that `x % m` becomes a multiplication, and so does a short list, so that its loop can be
 * unrolled. Any other list is handed over when the code runs. */
#include <stdio.h>

#include "lang/backend/bytecode/emit.h"
#include "lang/backend/c/unit.h"
#include "runtime/base/ahead.h"

enum { CONSTANT_WORK = 20000000, LONGEST_IN_TEXT = 64, MOST_WORDS = 1 << 24 };

static bool reads_a_name(void *data, const Node *node) {
    const Unit *unit = data;
    for (const Named *named = unit->body.names; node->type == NODE_LOCAL && named != NULL;
         named = named->outer) {
        if (named->local == node->local) {
            return true;
        }
    }
    return node->type == NODE_BUILTIN && node->builtin->solves;
}

typedef struct {
    Unit *unit;
    const Node *node;
    Value value;
} Evaluation;

static void evaluate(void *data) {
    Evaluation *evaluation = data;
    Machine *machine = evaluation->unit->machine;
    const Node *node = evaluation->node;
    if (node->type == NODE_GLOBAL && node->children.count == 0) {
        evaluation->value = machine_global(machine, node->definition->index);
        return;
    }
    Arena arena = arena_new(evaluation->unit->pool);
    size_t mark = arena_mark(&machine->scratch);
    evaluation->value =
        value_keep(&arena, machine_call(machine, emit_function(arena.pool, node, NULL), NULL));
    arena_release(&machine->scratch, mark);
}

static Operand write_in_text(Unit *unit, WordType type, const List *list) {
    Operand operand = {.type = type};
    int number = unit->numbers_used++;
    text_printf(&unit->data, "static const Word c%d[] = {%d", number, (int)list->length);
    for (int64_t i = 0; i < list->length; i++) {
        text_printf(&unit->data, ", %s", operand_number(A_NUMBER, list_item(list, i).integer).text);
    }
    text_add(&unit->data, "};\n");
    snprintf(operand.text, sizeof operand.text, "list_word(c%d)", number);
    return operand;
}

static bool make_operand(Unit *unit, Value value, Operand *operand) {
    WordType type = ANYTHING;
    int64_t size = 0;
    int64_t room = (int64_t)(pool_available(unit->pool) / sizeof(Word) / 4);
    if (!word_type_of(value, &type, &size, room < MOST_WORDS ? room : MOST_WORDS)) {
        return false;
    }
    if (size == 0 || (type.depth == 1 && type.base != WORD_GAME && size <= LONGEST_IN_TEXT)) {
        *operand =
            size == 0 ? operand_number(type, value.integer) : write_in_text(unit, type, value.list);
        return true;
    }
    Word *words = POOL_ARRAY(unit->lasting, Word, size);
    Word word = 0;
    *operand = (Operand){.type = type};
    snprintf(operand->text, sizeof operand->text, "work->constants[%d]",
             (int)unit->native->constants.count);
    bool fits = word_of_value(value, type, &(WordRoom){words, words + size}, &word);
    VEC_PUSH(unit->lasting, &unit->native->constants, word);
    return fits;
}

const KnownConstant *constant_at(Unit *unit, const Node *node) {
    bool is_named = node->type == NODE_GLOBAL && node->children.count == 0;
    const void *key = is_named ? (const void *)node->definition : node;
    if (!is_named && (node->children.count == 0 || walk_any(node, reads_a_name, unit))) {
        return NULL;
    }
    for (size_t i = 0; i < unit->constants.count; i++) {
        const KnownConstant *known = &unit->constants.items[i];
        if (known->key == key) {
            return known->value.type >= 0 ? known : NULL;
        }
    }
    Evaluation evaluation = {unit, node, .value = {.type = RESULT_UNKNOWN}};
    KnownConstant known = {.key = key, .value = evaluation.value};
    if (attempt_ahead(unit->machine->context, CONSTANT_WORK, evaluate, &evaluation) ==
        ATTEMPT_DONE) {
        known.value = evaluation.value;
        known.is_usable = make_operand(unit, known.value, &known.operand);
    }
    VEC_PUSH(unit->pool, &unit->constants, known);
    return known.value.type >= 0 ? &unit->constants.items[unit->constants.count - 1] : NULL;
}
