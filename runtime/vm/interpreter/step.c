#include "runtime/vm/interpreter/step.h"

#include "runtime/vm/builtins/groups.h"
#include "runtime/vm/interpreter/calls.h"
#include "runtime/vm/legality.h"
#include "runtime/vm/operators.h"
#include "runtime/vm/order.h"

#define A REGISTER(frame->registers, now->a)
#define B REGISTER(frame->registers, now->b)
#define C REGISTER(frame->registers, now->c)

/* Jumps and loops. */

static void check_range(Machine *machine, Value first, Value last) {
    expect_integer(machine, first, "the start of a range");
    expect_integer(machine, last, "the end of a range");
}

static bool start_list(Machine *machine, const Run *run, Value *variable, Value *state, int loop) {
    expect_list(machine, *state, "what `for` runs over");
    if (loop >= 0 && run->narrower != NULL) {
        *state = run->narrower->choose(run->narrower->data, *state, 1);
    }
    int64_t length = state->list->length;
    state[1].integer = 0;
    state[2].integer = length;
    if (loop >= 0 && run->picks != NULL) {
        int64_t pick = run->picks[loop];
        state[1].integer = pick;
        state[2].integer = pick >= 0 && pick < length ? pick + 1 : pick;
    }
    return step_next_item(variable, state);
}

/* A loop's NEXT comes here only with a turn to make, when the limits are due to be looked at. */
static bool takes_jump(Machine *machine, const Run *run, Frame *frame, const Instruction *now) {
    switch (now->opcode) {
    case OP_JUMP_IF:
        return expect_truth(machine, *A, "a condition") == now->c;
    case OP_JUMP_EQUAL:
        return order_equal(machine, *A, *B) == now->c;
    case OP_JUMP_LESS:
        return (order_compare(machine, *A, *B) < 0) == now->c;
    case OP_JUMP_BIT:
        return (operator_apply(machine, OP_SHIFT_RIGHT, *A, *B).integer & 1) == now->c;
    case OP_FOR_RANGE:
        check_range(machine, *A, *B);
        return A->integer > B->integer;
    case OP_FOR_LIST:
        return !start_list(machine, run, A, B, now->c);
    case OP_FOR_BITS:
        expect_natural(machine, *B, "a mask");
        return !step_next_bit(A, B);
    case OP_NEXT_RANGE:
        context_poll(machine->context);
        A->integer++;
        return true;
    default:
        context_poll(machine->context);
        return now->opcode == OP_NEXT_LIST ? step_next_item(A, B) : step_next_bit(A, B);
    }
}

/* Whether the instruction's result is what a numbered loop runs over, and nothing else. */
static bool feeds_loop(const Instruction *now) {
    const Instruction *next = now + 1;
    while (next->opcode == OP_FORGET || next->opcode == OP_MARK) {
        next++;
    }
    return next->opcode == OP_FOR_LIST && next->c >= 0 && next->b == now->a;
}

/* Tuples may be too many to list, so they are narrowed before they are made. */
static void call_narrowed(Machine *machine, const Run *run, Frame *frame, const Instruction *now) {
    BuiltinCode code = builtins[now->x].code;
    Value *result = A;
    if (code == builtin_tuples && feeds_loop(now) && B[0].type == VALUE_LIST &&
        B[1].type == VALUE_INTEGER) {
        Value fewer[] = {run->narrower->choose(run->narrower->data, B[0], B[1].integer), B[1]};
        *result = code(machine, fewer, now->c);
    } else {
        *result = code(machine, B, now->c);
    }
}

/* Collecting a list. `list` is where its items start, and the mark that keeps them alive.
 * The mark's type says whether any item needs that. */

static void append(Machine *machine, Value *list, Value item) {
    VEC_PUSH(machine->pool, &machine->items, item);
    if (item.type >= VALUE_LIST) {
        list[1].integer = (int64_t)arena_mark(&machine->scratch);
        list[1].type = VALUE_LIST;
    }
}

static void spread(Machine *machine, const List *range) {
    VEC_RESERVE(machine->pool, &machine->items, range->length);
    for (int64_t i = 0; i < range->length; i++) {
        machine->items.items[machine->items.count++] = list_item(range, i);
    }
}

/* Lets sum(x for ...) run in constant memory while its items are numbers. */
static void fold(Machine *machine, Opcode opcode, Value *list, Value item) {
    Value *first = &machine->items.items[list->integer];
    if (machine->items.count == (size_t)list->integer + 1 && (first->type | item.type) == 0) {
        *first = operator_apply(machine, opcode, *first, item);
    } else {
        append(machine, list, item);
    }
}

static Value finish_list(Machine *machine, size_t start, bool is_set) {
    int64_t length = (int64_t)(machine->items.count - start);
    Value list = value_list(&machine->scratch, machine->items.items + start, length);
    machine->items.count = start;
    return is_set ? order_set(machine, list) : list;
}

/* Positions and options. */

static void add_part(Run *run, Position part) {
    OptionList *options = run->options;
    if (options->parts.count >= options->end) {
        option_list_make_room(options, &run->option_start);
        run->was_stopped = options->is_stopped;
    }
    options->parts.items[options->parts.count++] = part;
}

static void add_game(Machine *machine, Run *run, Value game) {
    expect_game(machine, game, "the result of a move");
    for (int64_t i = 0; i < game_size(game); i++) {
        add_part(run, store_canonical(machine->store, game_part(game, i), &machine->scratch));
    }
}

static void end_option(Run *run) {
    Positions *parts = &run->options->parts;
    if (parts->count == run->option_start) {
        add_part(run, NO_POSITION);
    }
    parts->items[parts->count - 1] |= LAST_PART;
    run->option_start = parts->count;
}

static void build(Machine *machine, Run *run, Frame *frame, const Instruction *now) {
    const Kind *kind = &machine->table->kinds[now->x];
    bool is_legal = now->opcode == OP_REQUIRE ? expect_truth(machine, *A, "a condition")
                                              : legality_check(machine, kind, B);
    if (!is_legal) {
        calls_cancel(machine, run, kind, B);
    } else if (now->opcode == OP_BUILD) {
        *A = value_position(store_position(machine->store, kind, B));
    } else if (now->opcode == OP_BUILD_PART) {
        add_part(run, store_canonical_position(machine->store, kind, B, &machine->scratch));
        if (now->c) {
            end_option(run);
        }
    }
}

static Value compute(Machine *machine, const Frame *frame, const Instruction *now) {
    switch (now->opcode) {
    case OP_ABSOLUTE:
        return builtin_abs(machine, B, 1);
    case OP_POPCOUNT:
        return builtin_popcount(machine, B, 1);
    case OP_LENGTH:
        return now->x == 0
                   ? builtin_len(machine, B, 1)
                   : value_integer(expect_list(machine, *B, "the argument of indices")->length -
                                   now->x);
    case OP_RANGE:
        check_range(machine, *B, *C);
        return value_range(&machine->scratch, B->integer, C->integer);
    case OP_INDEX:
        return operator_index(machine, *B, *C);
    case OP_FINISH:
    case OP_LEND:
        return finish_list(machine, (size_t)B->integer, now->c);
    default:
        return operator_apply(machine, (Opcode)now->opcode, *B, *C);
    }
}

bool step(Machine *machine, Run *run, Frame *frame) {
    const Instruction *now = frame->next - 1;
    switch (now->opcode) {
    case OP_GLOBAL:
        calls_start(machine, now->x, B, A);
        break;
    case OP_CALL_GUARD:
        context_spend(machine->context, 2);
        calls_push(machine, machine->table->kinds[now->x].guard, B);
        break;
    case OP_BUILTIN:
        call_narrowed(machine, run, frame, now);
        break;
    case OP_UNPACK:
        operator_unpack(machine, *B, now->c, A);
        break;
    case OP_APPEND:
        append(machine, A, *B);
        break;
    case OP_SPREAD:
        spread(machine, B->list);
        break;
    case OP_FOLD:
        fold(machine, (Opcode)now->x, A, *B);
        break;
    case OP_CHECK:
    case OP_REQUIRE:
    case OP_BUILD:
    case OP_BUILD_PART:
        build(machine, run, frame, now);
        break;
    case OP_PART:
        add_game(machine, run, *A);
        break;
    case OP_SCORE:
        VEC_PUSH(run->options->pool, &run->options->scores, expect_integer(machine, *A, "a score"));
        break;
    case OP_OPTION:
        end_option(run);
        break;
    case OP_YIELD:
        machine->stall.polls = 0;
        run->was_stopped = !run->visit(run->visit_data, A, B);
        break;
    case OP_REBIND:
        calls_rebind(machine, (size_t)now->c, now->x, *A);
        break;
    case OP_ENTER:
        machine->instance = machine->levels.items[now->c];
        break;
    default:
        if (!opcode_jumps(now->opcode)) {
            *A = compute(machine, frame, now);
        } else if (takes_jump(machine, run, frame, now)) {
            frame->next += now->x;
        }
    }
    return !run->was_stopped;
}
