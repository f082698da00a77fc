/* How a position's fields fit into its own 64 bits.
 *
 *   bit 63: free for the user   bits 55-62: kind + 1   bit 54: interned   bits 0-53: payload
 *
 * Generated code packs positions too, so this file is part of its text, and includes nothing. Given
 * a constant Packing, a compiler reduces these functions to a few shifts. */
#ifndef GRUNDY_POSITION_PACKING_H
#define GRUNDY_POSITION_PACKING_H

/* A number, a truth, or the address of a list: its length, followed by its items. */
typedef __INT64_TYPE__ Word;
typedef __UINT64_TYPE__ Key;

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE Word *word_list(Word list) {
    return (Word *)(__UINTPTR_TYPE__)list; // NOLINT(performance-no-int-to-ptr)
}

ALWAYS_INLINE Word list_word(const Word *list) {
    return (Word)(__UINTPTR_TYPE__)list;
}

enum { PAYLOAD_BITS = 54, MOST_PACKED_FIELDS = 9 };

/* A packed list is a 1 bit, then its items at the least width that holds them all, then that width
 * less one. */
enum { ITEM_WIDTH_BITS = 4, LIST_ROOM = PAYLOAD_BITS - ITEM_WIDTH_BITS - 1 };

/* The most words that packing_unpack needs for lists. */
enum { PACKED_LIST_WORDS = 128 };

/* Nothing but ints, so that it can be written out as a row of numbers. */
typedef struct {
    int kind;
    int field_count;
    int field_bits; /* the width of each number but the first; 0 if they are never packed */
    int first_bits; /* the rest of the payload */
    int packs_list; /* its only field is a list */
} Packing;

ALWAYS_INLINE Key packing_key(const Packing *packing, Key payload) {
    return (Key)(packing->kind + 1) << (PAYLOAD_BITS + 1) | payload;
}

ALWAYS_INLINE Key packing_pack_list(const Packing *packing, const Word *list) {
    Key all_bits = 1;
    for (Word i = 1; i <= list[0]; i++) {
        all_bits |= (Key)list[i];
    }
    int bits = 64 - __builtin_clzll(all_bits);
    if (bits > 1 << ITEM_WIDTH_BITS || bits * list[0] > LIST_ROOM) {
        return 0;
    }
    Key payload = 1;
    for (Word i = 1; i <= list[0]; i++) {
        payload = payload << bits | (Key)list[i];
    }
    return packing_key(packing, payload << ITEM_WIDTH_BITS | (Key)(bits - 1));
}

/* 0 if the fields do not fit, as they never do with a negative number where none may be. Each list
 * must hold only numbers, and a bag must be sorted. */
ALWAYS_INLINE Key packing_pack(const Packing *packing, const Word *fields) {
    if (packing->packs_list) {
        return packing_pack_list(packing, word_list(fields[0]));
    }
    if (packing->field_bits == 0) {
        return 0;
    }
    Key payload = 0;
    Key trouble = 0;
    for (int i = 0; i < packing->field_count; i++) {
        trouble |= (Key)fields[i] >> (i == 0 ? packing->first_bits : packing->field_bits);
        payload = payload << packing->field_bits | (Key)fields[i];
    }
    return trouble == 0 ? packing_key(packing, payload) : 0;
}

/* For a key that is not interned. Lists are written in `room`, of PACKED_LIST_WORDS. */
ALWAYS_INLINE void packing_unpack(const Packing *packing, Key key, Word *fields, Word *room) {
    Key payload = key & (((Key)1 << PAYLOAD_BITS) - 1);
    if (packing->packs_list) {
        int bits = (int)(payload & ((1 << ITEM_WIDTH_BITS) - 1)) + 1;
        payload >>= ITEM_WIDTH_BITS;
        room[0] = (63 - __builtin_clzll(payload)) / bits;
        for (Word i = room[0]; i > 0; i--, payload >>= bits) {
            room[i] = (Word)(payload & (((Key)1 << bits) - 1));
        }
        fields[0] = list_word(room);
        return;
    }
    for (int i = packing->field_count; i-- > 0; payload >>= packing->field_bits) {
        fields[i] = (Word)(i == 0 ? payload : payload & (((Key)1 << packing->field_bits) - 1));
    }
}

#endif
