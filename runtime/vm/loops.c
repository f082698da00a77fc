#include "runtime/vm/loops.h"

#include "runtime/vm/interpreter/calls.h"

/* The numbered loops of a rule, outermost first, by the register that holds each one's list. The
 * next two registers hold its next turn and the turn to stop at (see FOR_LIST in bytecode.h). */
typedef struct {
    int count;
    int states[MOST_LOOPS];
} Loops;

static Loops loops_of(const Rule *rule) {
    Loops loops = {0};
    for (size_t i = 0; i < rule->described->code.count; i++) {
        const Instruction *at = &rule->described->code.items[i];
        if (at->opcode == OP_FOR_LIST && at->c >= MOST_LOOPS) {
            return (Loops){0};
        }
        if (at->opcode == OP_FOR_LIST && at->c >= 0) {
            loops.states[at->c] = at->b / WORDS_PER_REGISTER;
            loops.count++;
        }
    }
    return loops;
}

int loops_count(const Rule *rule) {
    return loops_of(rule).count;
}

typedef struct {
    Machine *machine;
    Loops loops;
    bool (*visit)(void *data, Turns *turns);
    void *data;
} Walk;

static bool leave_innermost(void *data, const Value *values __attribute__((unused)),
                            const Value *variables __attribute__((unused))) {
    const Walk *walk = data;
    Value *registers = calls_top(walk->machine)->registers;
    Turns turns = {.count = walk->loops.count};
    for (int i = 0; i < turns.count; i++) {
        turns.picks[i] = registers[walk->loops.states[i] + 1].integer - 1;
    }
    Value *inner = &registers[walk->loops.states[turns.count - 1]];
    turns.length = inner[1].integer = inner[2].integer;
    return walk->visit(walk->data, &turns);
}

void loops_walk(Machine *machine, const Rule *rule, const Value *fields,
                bool (*visit)(void *data, Turns *turns), void *data) {
    Walk walk = {machine, loops_of(rule), visit, data};
    if (walk.loops.count > 0) {
        machine_visit(machine, rule->described, fields, NULL, leave_innermost, &walk);
    }
}
