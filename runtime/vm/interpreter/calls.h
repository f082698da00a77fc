/* The machine's frames: calling, remembering results, and unwinding a cancelled move. */
#ifndef GRUNDY_VM_INTERPRETER_CALLS_H
#define GRUNDY_VM_INTERPRETER_CALLS_H

#include "runtime/vm/machine.h"

enum { MAX_CALL_DEPTH = 3000000 };

static inline Frame *calls_top(Machine *machine) {
    return &machine->frames.items[machine->frames.count - 1];
}

/* Room for one more frame. */
void calls_make_room(Machine *machine);

static inline Frame *calls_push(Machine *machine, const Function *function,
                                const Value *arguments) {
    if (UNLIKELY(machine->frames.count == machine->frames.capacity)) {
        calls_make_room(machine);
    }
    size_t mark = arena_mark(&machine->stack);
    size_t constant_count = function->small_constants.count;
    const Value *constants = function->small_constants.items;
    Value *start =
        ARENA_ARRAY(&machine->stack, Value, constant_count + (size_t)function->register_count);
    for (size_t i = 0; i < constant_count; i++) {
        start[i] = constants[i];
    }
    Value *registers = start + constant_count;
    for (int i = arguments != NULL ? function->argument_count : 0; i-- > 0;) {
        value_copy(&registers[i], &arguments[i]);
    }
    Frame *frame = &machine->frames.items[machine->frames.count++];
    *frame = (Frame){function, function->code.items, registers, mark, -1, 0, 0};
    return frame;
}

/* Returns true, with the result, if it is remembered; otherwise pushes the global's frame. */
bool calls_start(Machine *machine, int global, const Value *arguments, Value *result);

/* Pops the top frame and returns its result, remembering it if it should be. */
Value calls_return(Machine *machine, Value result);

/* An illegal position has been built from these fields. Unwinds to the end of the move that this
 * cancels, or fails if there is none. */
void calls_cancel(Machine *machine, Run *run, const Kind *kind, const Value *fields);

/* Puts in force the params of `level`, with one of them replaced, as the next level. */
void calls_rebind(Machine *machine, size_t level, int global, Value value);

#endif
