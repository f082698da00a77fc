/* The common case of the common instructions: numbers, and lists that need no new memory. Whatever
 * might fail, call or allocate goes to step.c, which has every instruction in full. */
#include "runtime/vm/interpreter/execute.h"

#include "runtime/base/integers.h"
#include "runtime/vm/interpreter/calls.h"
#include "runtime/vm/interpreter/step.h"

#define INLINE static inline __attribute__((always_inline))

INLINE bool are_integers(const Value *left, const Value *right) {
    return (left->type | right->type) == VALUE_INTEGER;
}

INLINE void set_integer(Value *to, int64_t integer) {
    to->integer = integer;
    to->type = VALUE_INTEGER;
}

/* Each function below returns false, having changed nothing, to leave the work to step.c. */

INLINE bool calculate(Opcode opcode, int64_t a, int64_t b, int64_t *result) {
    switch (opcode) {
    case OP_ADD:
        return !__builtin_add_overflow(a, b, result);
    case OP_SUBTRACT:
        return !__builtin_sub_overflow(a, b, result);
    case OP_MULTIPLY:
        return !__builtin_mul_overflow(a, b, result);
    case OP_DIVIDE:
    case OP_REMAINDER:
        if (a < 0 || b <= 0) {
            return false;
        }
        *result = (int64_t)(opcode == OP_DIVIDE ? (uint64_t)a / b : (uint64_t)a % b);
        return true;
    case OP_SHIFT_LEFT:
        *result = (int64_t)((uint64_t)a << (b & 63));
        return (uint64_t)b < 64 && *result >> b == a;
    case OP_SHIFT_RIGHT:
        *result = a >> (b & 63);
        return (uint64_t)b < 64;
    case OP_BIT_AND:
    case OP_BIT_OR:
    case OP_BIT_XOR:
        *result = opcode == OP_BIT_AND ? a & b : opcode == OP_BIT_OR ? a | b : a ^ b;
        return true;
    case OP_COMPLEMENT:
        *result = ~a;
        return true;
    case OP_ABSOLUTE:
        *result = (int64_t)magnitude(a);
        return *result >= 0;
    case OP_POPCOUNT:
        *result = bit_count((uint64_t)a);
        return a >= 0;
    default:
        *result = (a < b) == (opcode == OP_MIN) ? a : b;
        return true;
    }
}

INLINE bool operate(Opcode opcode, Value *to, const Value *left, const Value *right) {
    int64_t result = 0;
    if (UNLIKELY(!are_integers(left, right) ||
                 !calculate(opcode, left->integer, right->integer, &result))) {
        return false;
    }
    set_integer(to, result);
    return true;
}

INLINE bool index_list(Value *to, const Value *list, const Value *index) {
    if (UNLIKELY(list->type != VALUE_LIST || index->type != VALUE_INTEGER ||
                 (uint64_t)index->integer >= (uint64_t)list->list->length || !list->list->items)) {
        return false;
    }
    value_copy(to, &list->list->items[index->integer]);
    return true;
}

INLINE bool append(Values *items, const Value *item) {
    if (UNLIKELY(items->count == items->capacity || item->type >= VALUE_LIST)) {
        return false;
    }
    value_copy(&items->items[items->count++], item);
    return true;
}

INLINE bool fold(Values *items, Opcode merge, const Value *list, const Value *item) {
    Value *total = &items->items[list->integer];
    if (items->count != (size_t)list->integer + 1) {
        return append(items, item);
    }
    return merge == OP_ADD ? operate(OP_ADD, total, total, item)
                           : operate(merge, total, total, item);
}

/* No item is a list, or the collector would hold a mark. */
INLINE Value lend(List *header, Values *items, size_t start) {
    header->length = (int64_t)(items->count - start);
    header->items = items->items + start;
    header->first = header->shared_id = 0;
    header->depth = 1;
    header->is_permanent = header->is_text = false;
    items->count = start;
    return (Value){.list = header, .type = VALUE_LIST};
}

INLINE bool are_natural(const Value *fields, int count) {
    int64_t trouble = count == 0;
    for (int i = 0; i < count; i++) {
        trouble |= fields[i].type | fields[i].integer >> 63;
    }
    return trouble == 0;
}

INLINE bool build_part(const Store *store, Run *run, int kind, const Value *fields, bool is_last) {
    Positions *parts = &run->options->parts;
    Position part = store_pack(store, kind, fields);
    if (UNLIKELY(part == NO_POSITION || parts->count == parts->capacity)) {
        return false;
    }
    parts->items[parts->count++] = is_last ? part | LAST_PART : part;
    run->option_start = is_last ? parts->count : run->option_start;
    return true;
}

#define A REGISTER(registers, now->a)
#define B REGISTER(registers, now->b)
#define C REGISTER(registers, now->c)

/* Each handler ends in its own jump, which lets the processor learn what follows what. */
#define NEXT() goto *handlers[(++now)->opcode] // NOLINT(bugprone-macro-parentheses): a statement

#define REQUIRE(condition)                                                                         \
    if (UNLIKELY(!(condition))) {                                                                  \
        goto in_full;                                                                              \
    }

#define JUMP_WHEN(condition)                                                                       \
    if (condition) {                                                                               \
        now += now->x;                                                                             \
        NEXT();                                                                                    \
    }                                                                                              \
    NEXT()

/* Another turn of a loop; step.c takes it if it is time to look at the limits. */
#define REPEAT_UNLESS(is_over, advance)                                                            \
    if (is_over) {                                                                                 \
        NEXT();                                                                                    \
    }                                                                                              \
    REQUIRE((context->fuel -= now->c) >= 0)                                                        \
    (advance);                                                                                     \
    now += now->x;                                                                                 \
    NEXT()

#define OPERATOR(name) do_##name : REQUIRE(operate(OP_##name, A, B, C)) NEXT()

#define HANDLER_ADDRESS(name, operands) &&do_##name,

// clang-format off
// NOLINTNEXTLINE(readability-function-size): one handler for each opcode
void execute(Machine *machine, Run *run) {
    static const void *const handlers[] = {OPCODES(HANDLER_ADDRESS)};
    Context *context = machine->context;
    Frame *frame = NULL;
    Value *registers = NULL;
    const Instruction *now = NULL;
    Position position = NO_POSITION;
    List lent;

    for (;;) {
        frame = calls_top(machine);
        registers = frame->registers;
        now = frame->next;
        goto *handlers[now->opcode];

    do_MOVE:
        value_copy(A, B);
        NEXT();
    do_GLOBAL:
        value_copy(A, &machine->instance->globals[now->x].constant);
        REQUIRE(A->type >= 0)
        NEXT();
    do_FORGET:
        A->type = RESULT_UNKNOWN;
        NEXT();

        OPERATOR(ADD);
        OPERATOR(SUBTRACT);
        OPERATOR(MULTIPLY);
        OPERATOR(DIVIDE);
        OPERATOR(REMAINDER);
        OPERATOR(BIT_AND);
        OPERATOR(BIT_OR);
        OPERATOR(BIT_XOR);
        OPERATOR(SHIFT_LEFT);
        OPERATOR(SHIFT_RIGHT);
        OPERATOR(COMPLEMENT);
        OPERATOR(ABSOLUTE);
        OPERATOR(POPCOUNT);
        OPERATOR(MIN);
        OPERATOR(MAX);
    do_LENGTH:
        REQUIRE(B->type == VALUE_LIST)
        set_integer(A, B->list->length - now->x);
        NEXT();
    do_INDEX:
        REQUIRE(index_list(A, B, C))
        NEXT();

    do_JUMP:
        now += now->x;
        NEXT();
    do_JUMP_KNOWN:
        JUMP_WHEN(A->type >= 0);
    do_JUMP_IF:
        REQUIRE(A->type == VALUE_TRUTH)
        JUMP_WHEN(A->integer == now->c);
    do_JUMP_EQUAL:
        REQUIRE(are_integers(A, B))
        JUMP_WHEN((A->integer == B->integer) == now->c);
    do_JUMP_LESS:
        REQUIRE(are_integers(A, B))
        JUMP_WHEN((A->integer < B->integer) == now->c);

    do_FOR_RANGE:
        REQUIRE(are_integers(A, B))
        JUMP_WHEN(A->integer > B->integer);
    do_NEXT_RANGE:
        REPEAT_UNLESS(A->integer == B->integer, A->integer++);
    do_FOR_LIST:
        REQUIRE(B->type == VALUE_LIST && now->c < 0)
        B[1].integer = 0;
        B[2].integer = B->list->length;
        JUMP_WHEN(!step_next_item(A, B));
    do_NEXT_LIST:
        REPEAT_UNLESS(B[1].integer >= B[2].integer, step_next_item(A, B));
    do_FOR_BITS:
        REQUIRE(B->type == VALUE_INTEGER && B->integer >= 0)
        JUMP_WHEN(!step_next_bit(A, B));
    do_NEXT_BITS:
        REPEAT_UNLESS(B->integer == 0, step_next_bit(A, B));
    do_MARK:
        A->integer = (int64_t)arena_mark(&machine->scratch);
        NEXT();
    do_RELEASE:
        arena_release(&machine->scratch, (size_t)larger(A->integer, B->integer));
        NEXT();

    do_BEGIN:
        A[0].integer = (int64_t)machine->items.count;
        A[1].integer = 0;
        NEXT();
    do_APPEND:
        REQUIRE(append(&machine->items, B))
        NEXT();
    do_APPEND_NEXT:
        REQUIRE(append(&machine->items, B))
        now++;
        REPEAT_UNLESS(A->integer == B->integer, A->integer++);
    do_LEND:
        REQUIRE(B[1].integer == 0)
        *A = lend(&lent, &machine->items, (size_t)B->integer);
        NEXT();
    do_FOLD:
        REQUIRE(fold(&machine->items, (Opcode)now->x, A, B))
        NEXT();

    do_CHECK:
        REQUIRE(are_natural(B, machine->store->kinds[now->x].plain_fields))
        NEXT();
    do_REQUIRE:
        REQUIRE(A->type == VALUE_TRUTH && A->integer != 0)
        NEXT();
    do_BUILD:
        position = store_pack(machine->store, now->x, B);
        REQUIRE(position != NO_POSITION)
        A->position = position;
        A->type = VALUE_POSITION;
        NEXT();
    do_BUILD_PART:
        REQUIRE(build_part(machine->store, run, now->x, B, now->c))
        NEXT();
    do_OPTION:
        REQUIRE(run->options->parts.count > run->option_start)
        run->option_start = run->options->parts.count;
        run->options->parts.items[run->option_start - 1] |= LAST_PART;
        NEXT();
    do_STOP:
        return;
    do_BUILTIN:
        REQUIRE(run->narrower == NULL)
        frame->next = now + 1;
        *A = builtins[now->x].code(machine, B, now->c);
        frame = calls_top(machine); /* the built-in may have entered the machine, and moved it */
        NEXT();

    do_LOAD: do_POWER: do_NEGATE: do_JUMP_IN: do_RANGE: do_SLICE: do_UPDATE: do_UNPACK: do_SPREAD:
    do_FINISH: do_PART: do_SCORE: do_YIELD: do_CALL: do_CALL_GUARD: do_RETURN: do_REBIND:
    do_ENTER:
    in_full:
        frame->next = now + 1;
        if (!step(machine, run, frame)) {
            return;
        }
    }
}
// clang-format on
