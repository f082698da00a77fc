/* The inner loop. Each instruction holds the address of its handler, which deals with the common
 * case, and leaves the rest to step.c. */
#include "runtime/vm/interpreter/execute.h"

#include "runtime/vm/interpreter/calls.h"
#include "runtime/vm/interpreter/handlers.h"
#include "runtime/vm/interpreter/quick.h"
#include "runtime/vm/interpreter/step.h"
#include "runtime/vm/operators.h"
#include "runtime/vm/order.h"

/* GCC would merge the handlers' endings, which costs each a second jump. */
#ifndef __clang__
#pragma GCC optimize("no-crossjumping", "no-tree-tail-merge")
#endif

#define A REGISTER(registers, now->a)
#define B REGISTER(registers, now->b)
#define C REGISTER(registers, now->c)

/* Each handler ends in its own jump, which lets the processor learn what follows what. */
// NOLINTBEGIN(bugprone-macro-parentheses): statements and labels
#define NEXT() goto *(++now)->handler
#define JUMP() goto *(now = now->target)->handler

/* Comes before whatever may fail or call. */
#define SAVE() (frame->next = now + 1)

#define REQUIRE(condition)                                                                         \
    if (UNLIKELY(!(condition))) {                                                                  \
        goto do_IN_FULL;                                                                           \
    }

#define JUMP_WHEN(condition)                                                                       \
    if (condition) {                                                                               \
        JUMP();                                                                                    \
    }                                                                                              \
    NEXT()

/* Another turn of a loop; step.c takes it if it is time to look at the limits. */
#define REPEAT_UNLESS(is_over, advance)                                                            \
    if (is_over) {                                                                                 \
        NEXT();                                                                                    \
    }                                                                                              \
    REQUIRE((context->fuel -= now->c) >= 0)                                                        \
    (advance);                                                                                     \
    JUMP()

#define REPEAT_RANGE() REPEAT_UNLESS(A->integer == B->integer, A->integer++)

/* Starts a handler, and its twin that tests no types. */
#define ON_NUMBERS(name, left, right)                                                              \
    do_##name : REQUIRE(are_integers(left, right)) do_##name##_NUMBERS:

#define OPERATOR(name) ON_NUMBERS(name, B, C) REQUIRE(operate(OP_##name, A, B, C)) NEXT()

#define TEST(name, is_safe, holds)                                                                 \
    ON_NUMBERS(name, A, B) REQUIRE(is_safe) JUMP_WHEN(holds);                                      \
    ON_NUMBERS(NOT_##name, A, B) REQUIRE(is_safe) JUMP_WHEN(!(holds))

#define BUILDERS(way, position)                                                                    \
    do_PART_##way : REQUIRE(add_part(run, position, false)) NEXT();                                \
    do_OPTION_##way : REQUIRE(add_part(run, position, true)) NEXT();                               \
    do_OPTION_NEXT_##way : REQUIRE(add_part(run, position, true)) now++;                           \
    REPEAT_RANGE()

#define ADDRESS(name) [HANDLER_##name] = &&do_##name,
#define ADDRESSES(name) ADDRESS(name) ADDRESS(name##_NUMBERS)
#define OPPOSITE_ADDRESSES(name) ADDRESSES(NOT_##name)
#define BUILDER_ADDRESSES(way) ADDRESS(PART_##way) ADDRESS(OPTION_##way) ADDRESS(OPTION_NEXT_##way)
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
// NOLINTNEXTLINE(readability-function-size): one handler for each opcode
const void *const *execute(Machine *machine, Run *run) {
    static const void *const addresses[] = {SPECIAL_HANDLERS(ADDRESS) PLAIN_HANDLERS(ADDRESS)
        NUMBER_HANDLERS(ADDRESSES) OPPOSITE_HANDLERS(OPPOSITE_ADDRESSES)
        WAYS_TO_BUILD(BUILDER_ADDRESSES)};
    if (UNLIKELY(machine == NULL)) {
        return addresses;
    }
    Context *context = machine->context;
    Values *items = &machine->items;
    const KindStore *own = run->own_kind;
    Frame *frame = NULL;
    Value *registers = NULL;
    const Instruction *now = NULL;
    Value value;
    List lent;

    for (;;) {
        frame = calls_top(machine);
        registers = frame->registers;
        now = frame->next;
        goto *now->handler;

    do_MOVE:
        value_copy(A, B);
        NEXT();
    do_LOAD:
        *A = frame->function->constants.items[now->x];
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
        OPERATOR(NEGATE);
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
    do_SLICE:
        SAVE();
        *A = operator_slice(machine, *B, C[0], C[1]);
        NEXT();
    do_UPDATE:
        SAVE();
        if (!update(machine, A, B, C, now->x)) {
            *A = operator_update(machine, *B, C, now->x);
        }
        NEXT();
    do_UNPACK:
        REQUIRE(unpack(A, B, now->c))
        NEXT();

    do_JUMP:
        JUMP();
    do_JUMP_KNOWN:
        JUMP_WHEN(A->type >= 0);
    do_JUMP_IF:
        REQUIRE(A->type == VALUE_TRUTH)
        JUMP_WHEN(A->integer == now->c);
    do_JUMP_IN:
        SAVE();
        JUMP_WHEN(order_contains(machine, *B, *A) == now->c);
        TEST(JUMP_EQUAL, true, A->integer == B->integer);
        TEST(JUMP_LESS, true, A->integer < B->integer);
        TEST(JUMP_BIT, (uint64_t)B->integer < 64, A->integer >> B->integer & 1);

    ON_NUMBERS(FOR_RANGE, A, B)
        JUMP_WHEN(A->integer > B->integer);
    do_NEXT_RANGE:
        REPEAT_RANGE();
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
    do_RELEASE_NEXT:
        arena_release(&machine->scratch, (size_t)larger(A->integer, B->integer));
        now++;
        REPEAT_RANGE();

    do_BEGIN:
        A[0].integer = (int64_t)items->count;
        A[1] = value_integer(0);
        NEXT();
    do_APPEND:
        REQUIRE(append(items, B))
        NEXT();
    do_APPEND_NEXT:
        REQUIRE(append(items, B))
        now++;
        REPEAT_RANGE();
    do_APPEND_RUN:
        JUMP_WHEN(append_run(machine, registers, now, now->target + (now->target->opcode == OP_RELEASE)));
    do_FOLD:
        REQUIRE(fold(items, (Opcode)now->x, A, B))
        NEXT();
    do_LEND:
        REQUIRE(B[1].type != VALUE_LIST)
        *A = flat_list(&lent, items->items + B->integer, (int64_t)items->count - B->integer, false);
        items->count = (size_t)B->integer;
        NEXT();
    do_FINISH:
        REQUIRE(B[1].type != VALUE_LIST && !now->c && (int64_t)items->count - B->integer <= SHORT_LIST)
        SAVE();
        copy_flat_list(&machine->scratch, A, items->items + B->integer, (int64_t)items->count - B->integer, false);
        items->count = (size_t)B->integer;
        NEXT();

    do_CHECK:
        REQUIRE(are_natural(B, machine->store->kinds[now->x].plain_fields))
        NEXT();
    do_REQUIRE:
        REQUIRE(A->type == VALUE_TRUTH && A->integer != 0)
        NEXT();
    do_BUILD:
        value = value_position(store_pack(machine->store, now->x, B));
        REQUIRE(value.position != NO_POSITION)
        *A = value;
        NEXT();
        BUILDERS(ANY, store_pack(machine->store, now->x, B));
        BUILDERS(ROW1, pack_row(machine->store, own, B, 1));
        BUILDERS(ROW2, pack_row(machine->store, own, B, 2));
        BUILDERS(ROW3, pack_row(machine->store, own, B, 3));
        BUILDERS(BAG, pack_bag(machine->store, now->x, B));
    do_SCORE:
        REQUIRE(A->type == VALUE_INTEGER && run->options->scores.count < run->options->scores.capacity)
        run->options->scores.items[run->options->scores.count++] = A->integer;
        NEXT();
    do_OPTION:
        REQUIRE(run->options->parts.count > run->option_start)
        run->option_start = run->options->parts.count;
        run->options->parts.items[run->option_start - 1] |= LAST_PART;
        NEXT();
    do_STOP:
        return NULL;

    do_BUILTIN:
        REQUIRE(run->narrower == NULL)
        SAVE();
        *A = builtins[now->x].code(machine, B, now->c);
        frame = calls_top(machine); /* the built-in may have entered the machine, and moved it */
        NEXT();
    do_CALL:
        SAVE();
        if (calls_start(machine, now->x, B, A)) {
            NEXT();
        }
        continue;
    do_RETURN:
        SAVE();
        value = calls_return(machine, *A);
        if (machine->frames.count == run->first_frame) {
            run->result = value;
            return NULL;
        }
        frame = calls_top(machine);
        *REGISTER(frame->registers, frame->next[-1].a) = value;
        continue;

    do_IN_FULL:
        SAVE();
        if (!step(machine, run, frame)) {
            return NULL;
        }
    }
}
// clang-format on
