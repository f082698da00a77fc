#include "runtime/vm/interpreter/watchdog.h"

#include <inttypes.h>

#include "runtime/vm/interpreter/calls.h"

enum { POLLS_PER_REVIEW = 32, PATIENT_POLLS = 200 * POLLS_PER_REVIEW, FRAMES_REVIEWED = 16 };
#define HOPELESS_TURNS UINT64_C(1000000000000)
/* Far more, since an inner loop may grow shorter, as in a sieve. */
#define HOPELESS_NESTED_TURNS 1e16

/* 0 unless the instruction closes a loop that the frame is in. */
static uint64_t turns_left(const Frame *frame, const Instruction *end) {
    const Instruction *now = frame->next - 1;
    if ((end->opcode != OP_NEXT_RANGE && end->opcode != OP_NEXT_LIST) || now > end ||
        now <= end + end->x) {
        return 0;
    }
    const Value *variable = REGISTER(frame->registers, end->a);
    const Value *state = REGISTER(frame->registers, end->b);
    return end->opcode == OP_NEXT_RANGE ? (uint64_t)state->integer - (uint64_t)variable->integer
                                        : (uint64_t)(state[2].integer - state[1].integer);
}

static void report_stall(Machine *machine) {
    if (machine->stall.polls >= PATIENT_POLLS) {
        context_stop_runaway(machine->context, NO_SPAN,
                             "narrow its range to the values that can matter");
    }
}

static void review_turns(Machine *machine, uint64_t left) {
    if (left > HOPELESS_TURNS) {
        context_suspect(machine->context,
                        "a loop is too long to finish, with %" PRIu64 " turns to go", left);
        report_stall(machine);
    }
}

/* `outer` is the product of the turns left in the loops around the call. Returns it with the
 * frame's own multiplied in. */
static double review_frame(Machine *machine, const Frame *frame, double outer) {
    const Function *function = frame->function;
    double product = 1;
    uint64_t longest = 0;
    for (size_t i = 0; i < function->code.count; i++) {
        uint64_t left = turns_left(frame, &function->code.items[i]);
        longest = left > longest ? left : longest;
        product *= (double)left + 1;
    }
    review_turns(machine, longest);
    if (longest <= HOPELESS_TURNS && outer * product > HOPELESS_NESTED_TURNS) {
        context_suspect(machine->context,
                        "a loop is too long to finish, with some %.0e turns to go in all",
                        outer * product);
        report_stall(machine);
    }
    return outer * product;
}

/* A built-in such as `xor` has a loop of its own over a range, whose items are not stored. */
static void review_builtin(Machine *machine, const Frame *top) {
    const Instruction *now = top->next - 1;
    const Value *argument = now->opcode == OP_BUILTIN ? REGISTER(top->registers, now->b) : NULL;
    if (argument != NULL && argument->type == VALUE_LIST) {
        review_turns(machine, (uint64_t)argument->list->length);
    }
}

void watchdog_poll(void *data) {
    Machine *machine = data;
    size_t first = machine->stall.first_frame;
    size_t count = machine->frames.count;
    if (++machine->stall.polls % POLLS_PER_REVIEW != 0 || count == first) {
        return;
    }
    const Frame *top = calls_top(machine);
    if (top->next == top->function->code.items || top->next[-1].opcode == OP_YIELD) {
        return; /* the work is the visitor's */
    }
    double nested = 1;
    /* Only the two ends of a deep recursion are worth the time. */
    for (size_t i = first; i < count; i++) {
        if (i == first + FRAMES_REVIEWED && count - i > FRAMES_REVIEWED) {
            i = count - FRAMES_REVIEWED;
        }
        /* A result that is remembered is not worked out again on each turn of the caller. */
        const Frame *frame = &machine->frames.items[i];
        nested = review_frame(machine, frame, frame->global >= 0 ? 1 : nested);
    }
    review_builtin(machine, top);
}
