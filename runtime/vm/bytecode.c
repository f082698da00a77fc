#include "runtime/vm/bytecode.h"

#include <ctype.h>
#include <string.h>

#include "runtime/vm/builtins.h"

static const struct {
    const char *name, *operands;
} opcodes[] = {
#define OPCODE_ROW(name, operands) {#name, operands},
    OPCODES(OPCODE_ROW)
#undef OPCODE_ROW
};

bool opcode_has_register(int opcode, char operand) {
    return strchr(opcodes[opcode].operands, operand) != NULL;
}

static void list_register(Text *text, const Function *function, int operand) {
    int index = operand / WORDS_PER_REGISTER;
    if (index >= 0) {
        text_printf(text, "r%d", index);
        return;
    }
    const Values *constants = &function->small_constants;
    Value constant = constants->items[constants->count - (size_t)-index];
    if (constant.type == VALUE_TRUTH) {
        text_add(text, constant.integer ? "true" : "false");
    } else {
        text_add_integer(text, constant.integer);
    }
}

static void list_operand(Text *text, const Table *table, const Function *function, size_t at,
                         char operand) {
    const Instruction *instruction = &function->code.items[at];
    int x = instruction->x;
    switch (operand) {
    case 'a':
        list_register(text, function, instruction->a);
        break;
    case 'b':
        list_register(text, function, instruction->b);
        break;
    case 'c':
        list_register(text, function, instruction->c);
        break;
    case 'j':
        text_printf(text, "to %d", (int)at + 1 + x);
        break;
    case 'k':
        text_add(text, table->kinds[x].name);
        break;
    case 'g':
        text_add(text, table->globals.items[x].name ? table->globals.items[x].name : "(constant)");
        break;
    case 'f':
        text_add(text, builtin_at((size_t)x)->name);
        break;
    default:
        text_printf(text, "#%d", operand == 'n' ? instruction->c : x);
    }
}

void bytecode_list(Text *text, const Table *table, const Function *function) {
    for (size_t at = 0; at < function->code.count; at++) {
        int opcode = function->code.items[at].opcode;
        text_printf(text, "%3zu  ", at);
        for (const char *letter = opcodes[opcode].name; *letter; letter++) {
            text_add_character(text, (uint32_t)tolower(*letter));
        }
        for (const char *operand = opcodes[opcode].operands; *operand; operand++) {
            text_add(text, operand == opcodes[opcode].operands ? " " : ", ");
            list_operand(text, table, function, at, *operand);
        }
        text_add(text, "\n");
    }
}
