/* The common case of the common instructions, for execute.c to inline. */
#ifndef GRUNDY_VM_INTERPRETER_QUICK_H
#define GRUNDY_VM_INTERPRETER_QUICK_H

#include <string.h>

#include "runtime/base/integers.h"
#include "runtime/vm/machine.h"

#define INLINE static inline __attribute__((always_inline))

INLINE bool are_integers(const Value *left, const Value *right) {
    return (left->type | right->type) == VALUE_INTEGER;
}

INLINE void set_integer(Value *to, int64_t integer) {
    to->integer = integer;
    to->type = VALUE_INTEGER;
}

/* Each function below returns false, having changed nothing, to leave the work to step.c. */

/* Most processors divide short numbers much faster. */
INLINE bool divide(Opcode opcode, int64_t a, int64_t b, int64_t *result) {
    if (UNLIKELY((uint64_t)(a | b) >> 32 != 0 || b == 0)) {
        if (a < 0 || b <= 0) {
            return false;
        }
        *result = opcode == OP_DIVIDE ? a / b : a % b;
    } else {
        *result = opcode == OP_DIVIDE ? (uint32_t)a / (uint32_t)b : (uint32_t)a % (uint32_t)b;
    }
    return true;
}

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
        return divide(opcode, a, b, result);
    case OP_NEGATE:
        return !__builtin_sub_overflow(0, a, result);
    case OP_MOVE:
        *result = a;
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
    if (UNLIKELY(!calculate(opcode, left->integer, right->integer, &result))) {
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

INLINE bool unpack(Value *to, const Value *list, int count) {
    if (UNLIKELY(list->type != VALUE_LIST || list->list->length != count || !list->list->items)) {
        return false;
    }
    const Value *items = list->list->items;
    for (int i = 0; i < count; i++) {
        to[i] = items[i];
    }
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
    return are_integers(total, item) && operate(merge, total, total, item);
}

/* Returns how many it has done: it stops at the first that is no number, or that overflows. */
INLINE int64_t change_items(Opcode opcode, Value *to, const Value *from, int64_t count,
                            int64_t operand) {
    int64_t done = 0;
    for (int64_t result = 0; done < count && from[done].type == VALUE_INTEGER &&
                             calculate(opcode, from[done].integer, operand, &result);
         done++) {
        set_integer(&to[done], result);
    }
    return done;
}

/* A list this short is made without a look at the limits. */
enum { SHORT_LIST = 256 };

/* Makes some turns of the loop that `next` ends, as lang/backend/bytecode/runs.h describes, and
 * leaves its variable at the last of them. */
INLINE bool append_run(Machine *machine, Value *registers, const Instruction *now,
                       const Instruction *next) {
    const Value *list = REGISTER(registers, now->a);
    const Value *operand = REGISTER(registers, now->b);
    const Value *border = REGISTER(registers, now->c);
    if (UNLIKELY(list->type != VALUE_LIST || !are_integers(operand, border))) {
        return false;
    }
    int64_t *index = &REGISTER(registers, next->a)->integer;
    int64_t first = *index;
    int64_t last = first < border->integer                            ? border->integer - 1
                   : first == border->integer && now->run_stops_twice ? first
                                                                      : INT64_MAX;
    last = smaller(smaller(last, REGISTER(registers, next->b)->integer), list->list->length - 1);
    if (UNLIKELY(first < 0 || first > last || list->list->items == NULL)) {
        return false;
    }
    Values *items = &machine->items;
    int64_t count = smaller(last - first + 1, SHORT_LIST);
    if (UNLIKELY((size_t)count > items->capacity - items->count ||
                 count * next->c > machine->context->fuel)) {
        return false;
    }
    Value *to = items->items + items->count;
    const Value *from = list->list->items + first;
    Opcode opcode = (Opcode)now->run_operation;
    int64_t by = operand->integer;
    count = opcode == OP_MOVE  ? change_items(OP_MOVE, to, from, count, by)
            : opcode == OP_MIN ? change_items(OP_MIN, to, from, count, by)
            : opcode == OP_MAX ? change_items(OP_MAX, to, from, count, by)
            : opcode == OP_ADD ? change_items(OP_ADD, to, from, count, by)
                               : change_items(OP_SUBTRACT, to, from, count, by);
    if (UNLIKELY(count == 0)) {
        return false;
    }
    items->count += (size_t)count;
    *index = first + count - 1;
    machine->context->fuel -= (count - 1) * next->c;
    return true;
}

/* A list that holds no list. */
INLINE Value flat_list(List *header, const Value *items, int64_t length, bool is_text) {
    header->length = length;
    header->items = items;
    header->first = header->shared_id = 0;
    header->depth = 1;
    header->is_permanent = false;
    header->is_text = is_text;
    return (Value){.list = header, .type = VALUE_LIST};
}

/* Copies a short, flat list, and returns its items. Fails only for want of memory. */
INLINE Value *copy_flat_list(Arena *arena, Value *to, const Value *from, int64_t length,
                             bool is_text) {
    List *header = arena_alloc(arena, sizeof(List) / 8 + (uint64_t)length * WORDS_PER_REGISTER, 8);
    Value *items = (Value *)(header + 1);
    memcpy(items, from, (size_t)length * sizeof *items);
    *to = flat_list(header, items, length, is_text);
    return items;
}

INLINE bool update(Machine *machine, Value *to, const Value *list, const Value *changes,
                   int count) {
    const List *old = list->list;
    if (UNLIKELY(list->type != VALUE_LIST || old->depth != 1 || old->length > SHORT_LIST ||
                 old->items == NULL)) {
        return false;
    }
    const Value *end = changes + (size_t)count * 2;
    for (const Value *change = changes; change < end; change += 2) {
        if (UNLIKELY(change[0].type != VALUE_INTEGER || change[1].type == VALUE_LIST ||
                     (uint64_t)change[0].integer >= (uint64_t)old->length)) {
            return false;
        }
    }
    context_spend(machine->context, old->length >> 2);
    Value *items = copy_flat_list(&machine->scratch, to, old->items, old->length, old->is_text);
    for (const Value *change = changes; change < end; change += 2) {
        value_copy(&items[change[0].integer], &change[1]);
    }
    return true;
}

INLINE bool are_natural(const Value *fields, int count) {
    int64_t trouble = count == 0;
    for (int i = 0; i < count; i++) {
        trouble |= fields[i].type | fields[i].integer >> 63;
    }
    return trouble == 0;
}

/* These two are store_pack for a special case, and return NO_POSITION as it does. */

INLINE Position pack_row(const Store *store, const KindStore *kind, const Value *fields,
                         int count) {
    PackedRow row = {0, 0};
#pragma GCC unroll 3
    for (int i = 0; i < count; i++) {
        row_add(&row, (Key)fields[i].integer,
                count == 1 ? PAYLOAD_BITS : kind->packing.fields[i].width_in_row);
        row.trouble |= (Key)fields[i].type;
    }
    return row.trouble == 0 ? packing_key(&kind->packing, row.payload)
                            : store_pack_any(store, kind->packing.kind, fields);
}

/* Sorts a short bag of numbers on the way. */
static __attribute__((noinline)) Position pack_bag(const Store *store, int kind, const Value *bag) {
    enum { LONGEST = 24 };
    if (bag->type != VALUE_LIST || bag->list->length > LONGEST || bag->list->items == NULL) {
        return store_pack(store, kind, bag);
    }
    Value items[LONGEST];
    List sorted;
    for (int64_t i = 0; i < bag->list->length; i++) {
        const Value *item = &bag->list->items[i];
        int64_t at = i;
        for (; at > 0 && items[at - 1].integer > item->integer; at--) {
            items[at].integer = items[at - 1].integer;
        }
        items[at].integer = item->integer;
        items[i].type = item->type; /* any but a number stops the packing, wherever it is */
    }
    Value list = flat_list(&sorted, items, bag->list->length, false);
    return store_pack(store, kind, &list);
}

INLINE bool add_part(Run *run, Position part, bool is_last) {
    Positions *parts = &run->options->parts;
    if (UNLIKELY(part == NO_POSITION || parts->count >= run->options->end)) {
        return false;
    }
    size_t count = ++parts->count;
    parts->items[count - 1] = is_last ? part | LAST_PART : part;
    if (is_last) {
        run->option_start = count;
    }
    return true;
}

#endif
