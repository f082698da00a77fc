#include "runtime/vm/interpreter/handlers.h"

#include "runtime/vm/interpreter/execute.h"

static Handler usual_handler(const Instruction *at) {
#define PLAIN_ROW(name) [OP_##name] = {HANDLER_##name, HANDLER_##name},
#define NUMBER_ROW(name) [OP_##name] = {HANDLER_##name, HANDLER_##name##_NUMBERS},
#define OPPOSITE_ROW(name) [OP_##name] = {HANDLER_NOT_##name, HANDLER_NOT_##name##_NUMBERS},
    static const Handler usual[OPCODE_COUNT][2] = {PLAIN_HANDLERS(PLAIN_ROW)
                                                       NUMBER_HANDLERS(NUMBER_ROW)};
    static const Handler opposite[OPCODE_COUNT][2] = {OPPOSITE_HANDLERS(OPPOSITE_ROW)};
    bool is_opposite = opposite[at->opcode][0] != HANDLER_IN_FULL && at->c == 0;
    return (is_opposite ? opposite : usual)[at->opcode][at->has_numbers];
}

static Handler part_handler(const Kind *own, int built) {
    static const Handler rows[] = {HANDLER_PART_ANY, HANDLER_PART_ROW1, HANDLER_PART_ROW2,
                                   HANDLER_PART_ROW3};
    if (built != own->index || own->field_count >= COUNT_OF(rows)) {
        return HANDLER_PART_ANY;
    }
    if (own->field_count == 1 && own->fields[0].type == FIELD_BAG) {
        return HANDLER_PART_BAG;
    }
    for (size_t i = 0; i < own->field_count; i++) {
        if (own->fields[i].type != FIELD_NUMBER || own->fields[i].is_signed) {
            return HANDLER_PART_ANY;
        }
    }
    return rows[own->field_count];
}

static Handler best_handler(const Function *function, const Instruction *at, bool is_before_next) {
    if (at->opcode == OP_BUILD_PART) {
        return (Handler)(part_handler(function->kind, at->x) + (at->c ? 1 + is_before_next : 0));
    }
    if (is_before_next && (at->opcode == OP_APPEND || at->opcode == OP_RELEASE)) {
        return at->opcode == OP_APPEND ? HANDLER_APPEND_NEXT : HANDLER_RELEASE_NEXT;
    }
    return usual_handler(at);
}

/* Only a loop's NEXT goes backwards, so a chain of JUMPs ends. */
static const Instruction *final_target(const Instruction *jump) {
    do {
        jump += 1 + jump->x;
    } while (jump->opcode == OP_JUMP);
    return jump;
}

void handlers_choose(Function *function) {
    const void *const *addresses = execute(NULL, NULL);
    for (size_t i = 0; i < function->code.count; i++) {
        Instruction *at = &function->code.items[i];
        bool is_before_next = i + 1 < function->code.count && at[1].opcode == OP_NEXT_RANGE;
        at->handler = addresses[best_handler(function, at, is_before_next)];
        at->target = opcode_jumps(at->opcode) ? final_target(at) : NULL;
    }
}
