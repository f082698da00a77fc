#include "lang/backend/bytecode/emitter.h"

#include <string.h>

#include "runtime/vm/interpreter/handlers.h"

/* Small constants are copied at every call, so a function with very many loads the rest. */
enum { MOST_SMALL_CONSTANTS = 32, MOST_REGISTERS = 16000, ERASED = UINT8_MAX };

static void bind(Emitter *emitter, const Local *local, int home, bool is_argument) {
    const Binding *outer = emitter->bindings;
    Binding *binding = POOL_NEW(emitter->pool, Binding);
    VisibleName scope = {local->name, (int16_t)home, is_argument, outer ? &outer->scope : NULL};
    *binding = (Binding){local, scope, outer};
    emitter->bindings = binding;
}

Emitter emitter_begin(Pool *pool, Span span, const Locals *arguments) {
    Emitter emitter = {.pool = pool, .span = span};
    emitter.function = POOL_NEW(pool, Function);
    for (size_t i = 0; arguments != NULL && i < arguments->count; i++) {
        bind(&emitter, arguments->items[i], emitter_reserve(&emitter, 1), true);
    }
    emitter.function->argument_count = emitter.free_register;
    return emitter;
}

static int16_t scaled(int opcode, char name, int16_t operand) {
    return (int16_t)(opcode_has_register(opcode, name) ? operand * WORDS_PER_REGISTER : operand);
}

static void close_gaps(Emitter *emitter) {
    Function *function = emitter->function;
    int count = (int)function->code.count;
    int *moved_to = POOL_ARRAY(emitter->pool, int, (size_t)count + 1);
    for (int i = 0; i < count; i++) {
        moved_to[i + 1] = moved_to[i] + (function->code.items[i].opcode != ERASED);
    }
    for (int i = 0; i < count; i++) {
        Instruction instruction = function->code.items[i];
        if (opcode_jumps(instruction.opcode)) {
            instruction.x = moved_to[i + 1 + instruction.x] - moved_to[i + 1];
        }
        function->code.items[moved_to[i]] = instruction;
    }
    function->code.count = (size_t)moved_to[count];
    function->cancel_start = moved_to[function->cancel_start];
    function->cancel_end = moved_to[function->cancel_end];
    function->cancel_target = moved_to[function->cancel_target];
    pool_release(emitter->pool, moved_to);
}

/* A list that only goes to make a position need not be copied. */
static void lend_lists(Function *function) {
    Instruction *code = function->code.items;
    for (size_t i = 0; i + 1 < function->code.count; i++) {
        if (code[i].opcode == OP_FINISH && !code[i].c && code[i + 1].opcode == OP_BUILD_PART) {
            code[i].opcode = OP_LEND;
        }
    }
}

Function *emitter_finish(Emitter *emitter) {
    close_gaps(emitter);
    lend_lists(emitter->function);
    for (size_t i = 0; i < emitter->function->code.count; i++) {
        Instruction *instruction = &emitter->function->code.items[i];
        instruction->a = scaled(instruction->opcode, 'a', instruction->a);
        instruction->b = scaled(instruction->opcode, 'b', instruction->b);
        instruction->c = scaled(instruction->opcode, 'c', instruction->c);
    }
    handlers_choose(emitter->function);
    return emitter->function;
}

Frontier emitter_frontier(const Emitter *emitter) {
    return (Frontier){emitter->bindings, emitter->free_register};
}

void emitter_retreat(Emitter *emitter, Frontier frontier) {
    emitter->bindings = frontier.bindings;
    emitter->free_register = frontier.free_register;
}

int emitter_reserve(Emitter *emitter, size_t count) {
    int first = emitter->free_register;
    if (count > (size_t)(MOST_REGISTERS - first)) {
        fail_at(pool_context(emitter->pool), emitter->span, "put the values in a list",
                "this expression holds more than %d values at once", MOST_REGISTERS);
    }
    emitter->free_register += (int)count;
    if (emitter->free_register > emitter->function->register_count) {
        emitter->function->register_count = emitter->free_register;
    }
    return first;
}

void emitter_bind(Emitter *emitter, const Local *local, int home) {
    bind(emitter, local, home, false);
}

const Binding *emitter_find(const Emitter *emitter, const Local *local) {
    const Binding *binding = emitter->bindings;
    while (binding != NULL && binding->local != local) {
        binding = binding->outer;
    }
    return binding;
}

void emitter_load(Emitter *emitter, int to, Value value) {
    Values *constants = &emitter->function->constants;
    VEC_PUSH(emitter->pool, constants, value);
    emitter_put(emitter, OP_LOAD, to, 0, 0, (int)constants->count - 1);
}

int emitter_constant(Emitter *emitter, Value value) {
    Values *constants = &emitter->function->small_constants;
    for (size_t i = 0; i < constants->count; i++) {
        if (constants->items[i].type == value.type &&
            constants->items[i].integer == value.integer) {
            return (int)i - (int)constants->count;
        }
    }
    if (constants->count == MOST_SMALL_CONSTANTS) {
        int home = emitter_reserve(emitter, 1);
        emitter_load(emitter, home, value);
        return home;
    }
    VEC_RESERVE(emitter->pool, constants, 1);
    memmove(constants->items + 1, constants->items, constants->count * sizeof value);
    constants->items[0] = value;
    return -(int)++constants->count;
}

void emitter_at(Emitter *emitter, const Node *node) {
    emitter->span = node->span;
    emitter->hint = node->hint;
}

/* A built-in that returns a number keeps nothing. */
static bool may_allocate(Opcode opcode, int x) {
    if (opcode == OP_BUILTIN) {
        return builtins[x].result != TYPE_INTEGER && builtins[x].result != TYPE_TRUTH;
    }
    static const Opcode builders[] = {OP_RANGE,  OP_SLICE, OP_UPDATE,
                                      OP_FINISH, OP_CALL,  OP_CALL_GUARD};
    for (size_t i = 0; i < COUNT_OF(builders); i++) {
        if (opcode == builders[i]) {
            return true;
        }
    }
    return false;
}

int emitter_put(Emitter *emitter, Opcode opcode, int a, int b, int c, int x) {
    Function *function = emitter->function;
    const VisibleName *scope = emitter->bindings ? &emitter->bindings->scope : NULL;
    VEC_PUSH(emitter->pool, &function->sites, (Site){emitter->span, emitter->hint, scope});
    VEC_PUSH(emitter->pool, &function->code,
             (Instruction){.opcode = (uint8_t)opcode,
                           .a = (int16_t)a,
                           .b = (int16_t)b,
                           .c = (int16_t)c,
                           .x = x,
                           .site = (uint32_t)function->sites.count - 1});
    emitter->allocations += may_allocate(opcode, x);
    return emitter_here(emitter) - 1;
}

int emitter_jump(Emitter *emitter, Opcode opcode, int a, int b, int c, Label *label) {
    label->last_jump = emitter_put(emitter, opcode, a, b, c, label->last_jump) + 1;
    return label->last_jump - 1;
}

void emitter_vouch(Emitter *emitter, const Node *left, const Node *right) {
    emitter->function->code.items[emitter_here(emitter) - 1].has_numbers =
        ir_is_number(left) && ir_is_number(right);
}

int emitter_here(const Emitter *emitter) {
    return (int)emitter->function->code.count;
}

void emitter_place(Emitter *emitter, Label *label) {
    while (label->last_jump != 0) {
        Instruction *jump = &emitter->function->code.items[label->last_jump - 1];
        int earlier = jump->x;
        jump->x = emitter_here(emitter) - label->last_jump;
        label->last_jump = earlier;
    }
}

void emitter_erase(Emitter *emitter, int index) {
    emitter->function->code.items[index].opcode = ERASED;
}
