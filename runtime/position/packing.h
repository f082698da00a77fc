/* How a position's fields fit into its own 64 bits. Equal fields always get the same key.
 *
 *   bit 63: free for the user   bits 55-62: kind + 1   bit 54: interned   bits 0-53: payload
 *
 * A payload is a row or a chain. Numbers and truths make a row while they fit one: bit fields of
 * fixed widths, the first most significant. In a chain, each field takes only the bits it needs:
 *
 *   tag | the head, which has all the room that is left | ... | second link | first link
 *
 * The head is the first list, and the tag is its form. With no list, the head is the longest number
 * and the tag says which that is, after a 1 bit that no row has. The other fields are links, each
 * of which shows where it ends.
 *
 * Generated code packs positions too, so this file is part of its text, after word.h. Given
 * a constant Packing, a compiler keeps only the few lines that concern the kind. */
#ifndef GRUNDY_POSITION_PACKING_H
#define GRUNDY_POSITION_PACKING_H

#include "runtime/base/word.h"

/* The program itself has no constant Packing, and would only grow by unrolling. */
#ifdef GENERATED_CODE
#define UNROLLED _Pragma("GCC unroll 32")
#else
#define UNROLLED
#endif

/* A compiler takes longer over the forms that a game never uses than over its rules, so generated
 * code may switch them off. It then leaves such a position to the program. */
enum {
    USES_NUMBER_CHAINS = 1,
    USES_LISTS = 2,
    USES_BAGS = 4,
    USES_TEXTS = 8,
    USES_LIST_LINKS = 16
};
#ifndef PACKING_USES
#define PACKING_USES (~0)
#endif
#define MAY_USE(forms) ((PACKING_USES & (forms)) != 0)
#define MAY_USE_A_LIST MAY_USE(USES_LISTS | USES_BAGS | USES_TEXTS)

ALWAYS_INLINE Word *word_list(Word list) {
    return (Word *)(__UINTPTR_TYPE__)list; // NOLINT(performance-no-int-to-ptr)
}

ALWAYS_INLINE Word list_word(const Word *list) {
    return (Word)(__UINTPTR_TYPE__)list;
}

enum { PAYLOAD_BITS = 54, MOST_PACKED_FIELDS = 32, MOST_LETTERS = 64, LETTER_SLOTS = 128 };

/* A list is a form and a body. The first form that fits is taken.
 * - A path, for a list that only falls or only rises: the staircase of its items, with a 1 bit for
 *   each item and a 0 bit for each step up. It takes as many bits as the length plus the largest.
 * - For a text instead, the number that it spells in its kind's alphabet.
 * - Items of equal width, with a form for each of item_widths. */
enum { FORM_PATH, FORM_RISING_PATH, FORM_EQUAL, FORM_SPELT = FORM_PATH, FORM_BITS = 4 };
enum { BODY_BITS = PAYLOAD_BITS - FORM_BITS, BODY_LENGTH_BITS = 6 };

/* The most words that packing_unpack needs for lists: no item takes less than a bit. */
enum { PACKED_LIST_WORDS = BODY_BITS + MOST_PACKED_FIELDS };

enum { PACKED_NUMBER, PACKED_TRUTH, PACKED_LIST, PACKED_BAG, PACKED_TEXT };

/* Nothing but ints, so that it can be written out as a row of numbers. */
typedef struct {
    int kind;
    int field_count;
    int has_row, has_chain;
    int first_list; /* -1 if there is none */
    int chain_bits; /* those below the tag */
    struct {
        int type, is_signed, width_in_row;
    } fields[MOST_PACKED_FIELDS];
    int radix, longest_spelt;
    int letters[MOST_LETTERS];
    /* By a character's low bits, what to take from it to leave its place among the letters. Any
     * other character is left with MOST_LETTERS or more, or with less than 0. */
    int letter_offsets[LETTER_SLOTS];
} Packing;

/* What does not fit is given this body, which is too long for any chain. */
#define TOO_LONG (~(Key)0)

/* 0, -1, 1, -2, ... become 0, 1, 2, 3, ... Where no sign is allowed, a negative number is huge. */
ALWAYS_INLINE Key sign_folded(Word number, int is_signed) {
    return is_signed ? (Key)number << 1 ^ (Key)(number >> 63) : (Key)number;
}

ALWAYS_INLINE Word sign_unfolded(Key bits, int is_signed) {
    return (Word)(is_signed ? bits >> 1 ^ (0 - (bits & 1)) : bits);
}

/* Lists. */

typedef struct {
    Key body;
    int form;
} PackedList;

/* `step` leads from the largest item, at `item`, to the smallest. There are from 1 to `room`. */
ALWAYS_INLINE Key pack_path(const Word *item, Word length, Word step, int is_sorted, int room) {
    const Word *smallest = item + (length - 1) * step;
    if ((Key)*item > (Key)(room - length) || *smallest < 0) {
        return TOO_LONG;
    }
    Key path = (Key)1 << *item;
    while (item != smallest) {
        item += step;
        if (!is_sorted && *item > item[-step]) {
            return TOO_LONG;
        }
        path = 2 * path + ((Key)1 << (*item & 63));
    }
    return path;
}

ALWAYS_INLINE void unpack_path(Key path, int rises, Word *list) {
    Word length = list[0] = __builtin_popcountll(path);
    for (Word i = 0; i < length; i++, path &= path - 1) {
        list[rises ? 1 + i : length - i] = __builtin_ctzll(path) - i;
    }
}

/* The digits run from 1 to the radix, so that no text is another with zeros before it. The last
 * letter counts most, since by custom it is the last coin turned that must go from head to tail. */
ALWAYS_INLINE Key pack_spelt(const Packing *packing, const Word *list) {
    if (list[0] > packing->longest_spelt) {
        return TOO_LONG;
    }
    Key spelt = 0;
    Key places = 0;
    for (Word i = list[0]; i >= 1; i--) {
        Key place = (Key)list[i] - (Key)packing->letter_offsets[list[i] & (LETTER_SLOTS - 1)];
        places |= place;
        spelt = spelt * (Key)packing->radix + place + 1;
    }
    return places < MOST_LETTERS ? spelt : TOO_LONG;
}

ALWAYS_INLINE void unpack_spelt(const Packing *packing, Key spelt, Word *list) {
    Word length = 0;
    for (; spelt-- != 0; spelt /= (Key)packing->radix) {
        list[++length] = packing->letters[spelt % (Key)packing->radix];
    }
    list[0] = length;
}

/* Beyond 10, only the widest at which four, three, two and one items fit. */
static const unsigned char item_widths[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16, 24, 49};

ALWAYS_INLINE int narrowest_width(int bits) {
    return __builtin_expect(bits <= 10, 1) ? bits - 1
                                           : 10 + (bits > 12) + (bits > 16) + (bits > 24);
}

/* The items follow a 1 bit. A bag of natural numbers needs none: it starts with its largest item,
 * which is not 0 or it would have been a path. */
ALWAYS_INLINE PackedList pack_equal(const Word *list, int is_signed, int is_natural_bag) {
    Word length = list[0];
    Key all_bits = is_natural_bag ? (Key)(list[length] | list[1] >> 63) : 0;
    for (Word i = 1; !is_natural_bag && i <= length; i++) {
        all_bits |= sign_folded(list[i], is_signed);
    }
    int choice = narrowest_width(bits_in(all_bits | 1));
    int width = item_widths[choice];
    if (all_bits >> width != 0 || width * length + !is_natural_bag > BODY_BITS) {
        return (PackedList){TOO_LONG, 0};
    }
    Key body = !is_natural_bag;
    for (Word i = 0; i < length; i++) {
        body = body << width | sign_folded(list[is_natural_bag ? length - i : 1 + i], is_signed);
    }
    return (PackedList){body, FORM_EQUAL + choice};
}

ALWAYS_INLINE void unpack_equal(PackedList packed, int is_signed, int is_natural_bag, Word *list) {
    int width = item_widths[packed.form - FORM_EQUAL];
    Word length = list[0] = (bits_in(packed.body) - 1) / width + is_natural_bag;
    for (Word i = 0; i < length; i++, packed.body >>= width) {
        list[is_natural_bag ? 1 + i : length - i] =
            sign_unfolded(low_bits(packed.body, width), is_signed);
    }
}

/* A path may take `room` bits, and no list may have more items than that. */
ALWAYS_INLINE PackedList pack_list(const Packing *packing, int field, const Word *list, int room) {
    int type = packing->fields[field].type;
    int is_signed = packing->fields[field].is_signed;
    Word length = list[0];
    if (length == 0 || length > room) {
        return (PackedList){length == 0 ? 0 : TOO_LONG, FORM_PATH};
    }
    PackedList packed = {0, FORM_PATH};
    if (MAY_USE(USES_TEXTS) && type == PACKED_TEXT) {
        packed = (PackedList){pack_spelt(packing, list), FORM_SPELT};
    } else if (MAY_USE(USES_BAGS) && type == PACKED_BAG) {
        packed.body = pack_path(list + length, length, -1, 1, room);
    } else if (MAY_USE(USES_LISTS) && list[1] >= list[length]) {
        packed.body = pack_path(list + 1, length, 1, 0, room);
    } else if (MAY_USE(USES_LISTS)) {
        packed = (PackedList){pack_path(list + length, length, -1, 0, room), FORM_RISING_PATH};
    }
    return packed.body != TOO_LONG ? packed
                                   : pack_equal(list, is_signed, type == PACKED_BAG && !is_signed);
}

ALWAYS_INLINE void unpack_list(const Packing *packing, int field, PackedList packed, Word *list) {
    int type = packing->fields[field].type;
    int is_signed = packing->fields[field].is_signed;
    if (packed.form >= FORM_EQUAL) {
        unpack_equal(packed, is_signed, type == PACKED_BAG && !is_signed, list);
    } else if (MAY_USE(USES_TEXTS) && type == PACKED_TEXT) {
        unpack_spelt(packing, packed.body, list);
    } else {
        unpack_path(packed.body, type == PACKED_BAG || packed.form == FORM_RISING_PATH, list);
    }
}

/* Chains. */

/* The analyser cannot know that a Packing counts no more fields than its caller has written. */
// NOLINTBEGIN(clang-analyzer-core.CallAndMessage)

typedef struct {
    Key bits;
    int length; /* 64 or more once something has not fitted */
} PackedChain;

ALWAYS_INLINE void chain_add(PackedChain *chain, Key bits, int length) {
    chain->bits |= bits << (chain->length & 63);
    chain->length += length;
}

ALWAYS_INLINE Key chain_take(Key *bits, int length) {
    Key taken = low_bits(*bits, length);
    *bits >>= length;
    return taken;
}

/* A number's link is an exponential Golomb code: 4 bits below 8, and 2 more for each doubling. */
enum { SHORT_LINK_BITS = 3 };

ALWAYS_INLINE void chain_add_number(PackedChain *chain, Key number) {
    Key raised = number + (1 << SHORT_LINK_BITS);
    int length = bits_in(raised | number | 1 << SHORT_LINK_BITS) - 1;
    int zeros = length - SHORT_LINK_BITS;
    chain_add(chain, (low_bits(raised, length) << 1 | 1) << zeros, length + 1 + zeros);
}

ALWAYS_INLINE Key chain_take_number(Key *bits) {
    int zeros = __builtin_ctzll(*bits);
    int length = zeros + SHORT_LINK_BITS;
    *bits >>= zeros + 1;
    return chain_take(bits, length) + ((Key)1 << length) - (1 << SHORT_LINK_BITS);
}

/* Other fields want the room, so the list is a path only if that is its shortest form. */
ALWAYS_INLINE void chain_add_list(PackedChain *chain, const Packing *packing, int field,
                                  const Word *list) {
    Word as_equal = list[0] == 0 ? 0 : 1 + list[0] * bits_in((Key)(list[1] | list[list[0]] | 1));
    PackedList link =
        pack_list(packing, field, list, as_equal < BODY_BITS ? (int)as_equal : BODY_BITS);
    chain_add(chain, (Key)link.form, FORM_BITS);
    chain_add(chain, (Key)bits_in(link.body), BODY_LENGTH_BITS);
    chain_add(chain, link.body, bits_in(link.body));
}

/* The first of the largest. */
ALWAYS_INLINE int largest_field(const Packing *packing, const Word *fields, Key *largest) {
    int found = 0;
    *largest = 0;
    UNROLLED
    for (int i = 0; i < packing->field_count; i++) {
        Key number = sign_folded(fields[i], packing->fields[i].is_signed);
        found = number > *largest ? i : found;
        *largest = number > *largest ? number : *largest;
    }
    return found;
}

ALWAYS_INLINE Key pack_chain(const Packing *packing, const Word *fields) {
    int head = packing->first_list;
    PackedList top = {0, 0};
    if (MAY_USE(USES_NUMBER_CHAINS) && head < 0) {
        head = largest_field(packing, fields, &top.body);
        top.form = 1 << (PAYLOAD_BITS - 1 - packing->chain_bits) | head;
    }
    PackedChain chain = {0, 0};
    UNROLLED
    for (int i = 0; i < packing->field_count; i++) {
        if (i == head) {
            continue;
        }
        if (packing->fields[i].type == PACKED_NUMBER) {
            chain_add_number(&chain, sign_folded(fields[i], packing->fields[i].is_signed));
        } else if (packing->fields[i].type == PACKED_TRUTH) {
            chain_add(&chain, (Key)fields[i], 1);
        } else if (MAY_USE(USES_LIST_LINKS)) {
            chain_add_list(&chain, packing, i, word_list(fields[i]));
        }
    }
    int room = packing->chain_bits - chain.length;
    if (MAY_USE_A_LIST && packing->first_list >= 0) {
        top = pack_list(packing, head, word_list(fields[head]), room);
    }
    return room < 0 || top.body >> room != 0
               ? TOO_LONG
               : (Key)top.form << packing->chain_bits | top.body << chain.length | chain.bits;
}

/* Puts a list in the room, and moves that on. */
ALWAYS_INLINE Word place_list(const Packing *packing, int field, PackedList packed, Word **room) {
    Word *list = *room;
    unpack_list(packing, field, packed, list);
    *room += 1 + list[0];
    return list_word(list);
}

ALWAYS_INLINE void unpack_chain(const Packing *packing, Key payload, Word *fields, Word *room) {
    Key bits = chain_take(&payload, packing->chain_bits);
    int has_list = packing->first_list >= 0;
    int head = has_list ? packing->first_list
                        : (int)low_bits(payload, PAYLOAD_BITS - 1 - packing->chain_bits);
    UNROLLED
    for (int i = 0; i < packing->field_count; i++) {
        if (i == head) {
            fields[i] = 0;
        } else if (packing->fields[i].type == PACKED_NUMBER) {
            fields[i] = sign_unfolded(chain_take_number(&bits), packing->fields[i].is_signed);
        } else if (packing->fields[i].type == PACKED_TRUTH || !has_list ||
                   !MAY_USE(USES_LIST_LINKS)) {
            fields[i] = (Word)chain_take(&bits, 1);
        } else {
            int form = (int)chain_take(&bits, FORM_BITS);
            int length = (int)chain_take(&bits, BODY_LENGTH_BITS);
            fields[i] =
                place_list(packing, i, (PackedList){chain_take(&bits, length), form}, &room);
        }
    }
    if (MAY_USE_A_LIST && has_list) {
        fields[head] = place_list(packing, head, (PackedList){bits, (int)payload}, &room);
        return;
    }
    /* A constant index lets the fields stay in registers. */
    UNROLLED
    for (int i = 0; i < packing->field_count; i++) {
        fields[i] = i == head ? sign_unfolded(bits, packing->fields[i].is_signed) : fields[i];
    }
}

/* Rows. */

typedef struct {
    Key payload;
    Key trouble; /* not 0 once something has not fitted */
} PackedRow;

ALWAYS_INLINE void row_add(PackedRow *row, Key number, int width) {
    row->trouble |= number >> width;
    row->payload = row->payload << width | number;
}

ALWAYS_INLINE void unpack_row(const Packing *packing, Key payload, Word *fields) {
    UNROLLED
    for (int i = packing->field_count - 1; i >= 0; i--) {
        fields[i] = sign_unfolded(chain_take(&payload, packing->fields[i].width_in_row),
                                  packing->fields[i].is_signed);
    }
}

/* Keys. */

#define MAY_CHAIN(packing)                                                                         \
    (MAY_USE(~0) && (packing)->has_chain && (MAY_USE(USES_NUMBER_CHAINS) || !(packing)->has_row))

ALWAYS_INLINE Key key_of_kind(int kind, Key payload) {
    return (Key)(kind + 1) << (PAYLOAD_BITS + 1) | payload;
}

ALWAYS_INLINE Key packing_key(const Packing *packing, Key payload) {
    return key_of_kind(packing->kind, payload);
}

/* For a key that is not interned. */
ALWAYS_INLINE int packing_is_row(const Packing *packing, Key key) {
    return packing->has_row && !(packing->has_chain && (key >> (PAYLOAD_BITS - 1) & 1));
}

/* For a key that is not interned: false for a chain of numbers, and for a lone text that is not
 * spelt, or is so long that another of its length might not be. */
ALWAYS_INLINE int packing_is_usual(const Packing *packing, Key key) {
    if (packing->field_count != 1 || packing->radix == 0) {
        return !packing->has_row || packing_is_row(packing, key);
    }
    return low_bits(key, PAYLOAD_BITS) * (Key)packing->radix >> BODY_BITS == FORM_SPELT;
}

/* 0 if the fields do not fit, as they never do with a negative number where none may be. Each list
 * must hold only numbers, and a bag must be sorted. */
ALWAYS_INLINE Key packing_pack(const Packing *packing, const Word *fields) {
    if (packing->has_row) {
        PackedRow row = {0, 0};
        UNROLLED
        for (int i = 0; i < packing->field_count; i++) {
            row_add(&row, sign_folded(fields[i], packing->fields[i].is_signed),
                    packing->fields[i].width_in_row);
        }
        if (__builtin_expect(row.trouble == 0, 1)) {
            return packing_key(packing, row.payload);
        }
    }
    Key payload = MAY_CHAIN(packing) ? pack_chain(packing, fields) : TOO_LONG;
    return payload == TOO_LONG ? 0 : packing_key(packing, payload);
}

// NOLINTEND(clang-analyzer-core.CallAndMessage)

/* For a key that is not interned. Lists are written in `room`, of PACKED_LIST_WORDS. Returns 0 if
 * the key's form is switched off. */
ALWAYS_INLINE int packing_unpack(const Packing *packing, Key key, Word *fields, Word *room) {
    if (packing_is_row(packing, key)) {
        unpack_row(packing, key, fields);
        return 1;
    }
    if (MAY_CHAIN(packing)) {
        unpack_chain(packing, low_bits(key, PAYLOAD_BITS), fields, room);
        return 1;
    }
    return 0;
}

#endif
