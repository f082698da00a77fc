/* What the inner loop declines of an instruction: every type, and every failure. */
#ifndef GRUNDY_VM_INTERPRETER_STEP_H
#define GRUNDY_VM_INTERPRETER_STEP_H

#include "runtime/vm/machine.h"

/* Carries out the instruction before frame->next, which the inner loop has declined, and leaves the
 * top frame ready to go on. Returns false when the run is over. */
bool step(Machine *machine, Run *run, Frame *frame);

/* The two below return whether the loop has another turn. */

/* `state` is the list, the next index and the index to stop at. */
static inline bool step_next_item(Value *variable, Value *state) {
    int64_t index = state[1].integer;
    if (index >= state[2].integer) {
        return false;
    }
    state[1].integer = index + 1;
    const List *list = state[0].list;
    if (list->items != NULL) {
        value_copy(variable, &list->items[index]);
    } else {
        *variable = value_integer(list->first + index);
    }
    return true;
}

static inline bool step_next_bit(Value *variable, Value *mask) {
    int64_t bits = mask->integer;
    if (bits == 0) {
        return false;
    }
    *variable = value_integer(__builtin_ctzll((uint64_t)bits));
    mask->integer = bits & (bits - 1);
    return true;
}

#endif
