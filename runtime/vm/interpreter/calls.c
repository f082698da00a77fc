#include "runtime/vm/interpreter/calls.h"

#include "runtime/base/integers.h"
#include "runtime/vm/legality.h"

enum { SUSPICIOUS_DEPTH = 1000 };

/* A lone argument is an index, rather than being hashed, if enough of the array would be in use. */
enum { ALWAYS_INDEXED = 256, SLOTS_PER_RESULT = 4 };
#define BY_ARGUMENT (UINT32_C(1) << 31) /* above any number that an interner gives */

void calls_make_room(Machine *machine) {
    if (machine->frames.count >= MAX_CALL_DEPTH) {
        fail_limit(machine->context, "give the recursion a case that stops it",
                   "the recursion of defs has gone more than %d calls deep", MAX_CALL_DEPTH);
    }
    if (machine->frames.count >= SUSPICIOUS_DEPTH) {
        context_suspect(machine->context, "the recursion of defs has gone %zu calls deep",
                        machine->frames.count);
    }
    VEC_RESERVE(machine->pool, &machine->frames, 1);
    machine->frames.capacity = (size_t)smaller((int64_t)machine->frames.capacity, MAX_CALL_DEPTH);
}

static Value *result_slot(Machine *machine, int global, uint32_t number) {
    GlobalState *state = &machine->instance->globals[global];
    bool is_constant = machine->table->globals.items[global].function->argument_count == 0;
    return is_constant             ? &state->constant
           : number >= BY_ARGUMENT ? &state->by_argument.items[number - BY_ARGUMENT]
                                   : &state->results.items[number];
}

static uint32_t number_arguments(Machine *machine, int global, const Value *arguments, int count) {
    if (count == 0) {
        return 0;
    }
    GlobalState *state = &machine->instance->globals[global];
    if (count == 1 && arguments->type == VALUE_INTEGER &&
        (uint64_t)arguments->integer <
            (uint64_t)smaller(ALWAYS_INDEXED + SLOTS_PER_RESULT * state->computed, BY_ARGUMENT)) {
        while (state->by_argument.count <= (size_t)arguments->integer) {
            VEC_PUSH(machine->instance->pool, &state->by_argument, (Value){.type = RESULT_UNKNOWN});
        }
        return BY_ARGUMENT + (uint32_t)arguments->integer;
    }
    VEC_RESERVE(machine->instance->pool, &state->results, 1);
    uint32_t number = store_intern(machine->store, &state->arguments, arguments, (size_t)count);
    if (number == state->results.count) {
        state->results.items[state->results.count++] = (Value){.type = RESULT_UNKNOWN};
    }
    return number;
}

/* A call that was unwound leaves its mark behind, so a mark counts only if its frame agrees. */
static bool is_running(const Machine *machine, Value slot, int global, uint32_t number) {
    if (slot.type != RESULT_RUNNING || (size_t)slot.integer >= machine->frames.count) {
        return false;
    }
    const Frame *frame = &machine->frames.items[slot.integer];
    return frame->global == global && frame->number == number;
}

bool calls_start(Machine *machine, int global, const Value *arguments, Value *result) {
    const Function *function = machine->table->globals.items[global].function;
    context_spend(machine->context, 2);
    if (!function->remembers) {
        calls_push(machine, function, arguments);
        return false;
    }
    uint32_t number = number_arguments(machine, global, arguments, function->argument_count);
    Value *slot = result_slot(machine, global, number);
    if (slot->type >= 0) {
        *result = *slot;
        return true;
    }
    if (is_running(machine, *slot, global, number)) {
        fail(machine->context, "make each call smaller than the last, and add a case that stops",
             "%s needs its own result, so it would never finish",
             function->name ? function->name : "this expression");
    }
    Frame *frame = calls_push(machine, function, arguments);
    if (machine->remembering_frame == 0) {
        machine->remembering_frame = machine->frames.count;
        machine->remembering_since = context_work_done(machine->context);
    }
    machine->instance->globals[global].computed++;
    frame->global = global;
    frame->number = number;
    frame->scratch_mark = arena_mark(&machine->scratch);
    *slot = (Value){.integer = (int64_t)machine->frames.count - 1, .type = RESULT_RUNNING};
    return false;
}

Value calls_return(Machine *machine, Value result) {
    const Frame *frame = calls_top(machine);
    if (frame->global >= 0) {
        result = value_keep(&machine->instance->arena, result);
        if (machine->store->is_lending) {
            store_hold(machine->store, result);
        }
        *result_slot(machine, frame->global, frame->number) = result;
        arena_release(&machine->scratch, frame->scratch_mark);
        if (machine->remembering_frame == machine->frames.count) {
            machine->remembered_work +=
                context_work_done(machine->context) - machine->remembering_since;
            machine->remembering_frame = 0;
        }
    }
    arena_release(&machine->stack, frame->stack_mark);
    machine->frames.count--;
    return result;
}

/* Only a rule has a stretch that cancels, and a rule is always the first frame of its run. */
static bool can_cancel(const Machine *machine, const Run *run) {
    for (size_t i = run->first_frame + 1; i < machine->frames.count; i++) {
        if (machine->frames.items[i].function->is_guard) {
            return false;
        }
    }
    const Frame *rule = &machine->frames.items[run->first_frame];
    ptrdiff_t at = rule->next - 1 - rule->function->code.items;
    return at >= rule->function->cancel_start && at < rule->function->cancel_end;
}

void calls_cancel(Machine *machine, Run *run, const Kind *kind, const Value *fields) {
    if (!can_cancel(machine, run)) {
        legality_fail(machine, kind, fields);
    }
    if (machine->watch_cancel != NULL) {
        machine->watch_cancel(machine->watch_data, kind, fields);
    }
    Frame *rule = &machine->frames.items[run->first_frame];
    if (rule != calls_top(machine)) {
        arena_release(&machine->stack, rule[1].stack_mark);
        machine->frames.count = run->first_frame + 1;
        machine->remembering_frame =
            machine->remembering_frame > machine->frames.count ? 0 : machine->remembering_frame;
    }
    rule->next = rule->function->code.items + rule->function->cancel_target;
    machine->items.count = run->item_count;
    if (run->options != NULL) {
        run->options->parts.count = run->option_start;
    }
}

void calls_rebind(Machine *machine, size_t level, int global, Value value) {
    VEC_RESERVE(machine->pool, &machine->levels, 1);
    Instance *base = machine->levels.items[level];
    machine->instance = base;
    while (machine->levels.count > level + 1) {
        pool_free(machine->levels.items[--machine->levels.count]->pool);
    }
    machine->instance = instance_with(machine->pool, machine->table, base, global, value);
    machine->levels.items[machine->levels.count++] = machine->instance;
}
