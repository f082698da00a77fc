/* The pieces of execute.c's loop. Most carry out one opcode; some serve only a special case of it,
 * which spares them tests. Whatever has none of its own goes IN_FULL to step.c. */
#ifndef GRUNDY_VM_INTERPRETER_HANDLERS_H
#define GRUNDY_VM_INTERPRETER_HANDLERS_H

#include "runtime/vm/bytecode.h"

// clang-format off
/* Each has a twin, NAME_NUMBERS, for operands that are sure to be numbers. */
#define NUMBER_HANDLERS(X)                                                                         \
    X(ADD) X(SUBTRACT) X(MULTIPLY) X(DIVIDE) X(REMAINDER) X(BIT_AND) X(BIT_OR) X(BIT_XOR)          \
    X(SHIFT_LEFT) X(SHIFT_RIGHT) X(NEGATE) X(COMPLEMENT) X(MIN) X(MAX) X(ABSOLUTE) X(POPCOUNT)     \
    X(JUMP_EQUAL) X(JUMP_LESS) X(JUMP_BIT) X(FOR_RANGE)

/* The same, for a jump that is taken when its test fails. */
#define OPPOSITE_HANDLERS(X) X(JUMP_EQUAL) X(JUMP_LESS) X(JUMP_BIT)

#define PLAIN_HANDLERS(X)                                                                          \
    X(MOVE) X(LOAD) X(GLOBAL) X(LENGTH) X(FORGET) X(JUMP) X(JUMP_KNOWN) X(JUMP_IF) X(JUMP_IN)      \
    X(INDEX) X(SLICE) X(UPDATE) X(UNPACK) X(NEXT_RANGE) X(FOR_LIST) X(NEXT_LIST) X(FOR_BITS)       \
    X(NEXT_BITS) X(MARK) X(RELEASE) X(BEGIN) X(APPEND) X(APPEND_RUN) X(FOLD) X(FINISH) X(LEND)     \
    X(CHECK) X(REQUIRE) X(BUILD) X(SCORE) X(OPTION) X(BUILTIN) X(CALL) X(RETURN)     \
    X(STOP)

/* NAME_NEXT is NAME and the NEXT_RANGE after it. */
#define SPECIAL_HANDLERS(X) X(IN_FULL) X(APPEND_NEXT) X(RELEASE_NEXT)

/* BUILD_PART has three handlers for each of these: for a part, for one that ends an option, and for
 * that with a NEXT_RANGE. The rows are of the rule's own kind, and of so many natural numbers. */
#define WAYS_TO_BUILD(X) X(ANY) X(ROW1) X(ROW2) X(ROW3) X(BAG)

#define BUILDER_NAMES(way) HANDLER_PART_##way, HANDLER_OPTION_##way, HANDLER_OPTION_NEXT_##way,
#define HANDLER_NAME(name) HANDLER_##name,
#define HANDLER_NAMES(name) HANDLER_##name, HANDLER_##name##_NUMBERS,
#define OPPOSITE_NAMES(name) HANDLER_NAMES(NOT_##name)
typedef enum {
    SPECIAL_HANDLERS(HANDLER_NAME)
    PLAIN_HANDLERS(HANDLER_NAME)
    NUMBER_HANDLERS(HANDLER_NAMES)
    OPPOSITE_HANDLERS(OPPOSITE_NAMES)
    WAYS_TO_BUILD(BUILDER_NAMES)
} Handler;
// clang-format on

/* Makes a finished function ready to run: gives each instruction its handler and its target. */
void handlers_choose(Function *function);

#endif
