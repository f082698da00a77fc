#include "runtime/position/layout.h"

#include "runtime/position/kind.h"

enum { BITS_BESIDE_MASK = 7, MOST_FIELDS_WITH_MASK = 3 };

_Static_assert((int)MAX_FIELDS <= MOST_PACKED_FIELDS && (int)MAX_ALPHABET <= MOST_LETTERS,
               "a Packing has room for any kind");

static const int packed_types[] = {
    [FIELD_NUMBER] = PACKED_NUMBER, [FIELD_BOOL] = PACKED_TRUTH, [FIELD_LIST] = PACKED_LIST,
    [FIELD_BAG] = PACKED_BAG,       [FIELD_TEXT] = PACKED_TEXT,
};

/* A truth gets one bit, and the numbers share the rest, evenly unless the first is a mask. */
static void share_out_row(Packing *packing, const Kind *kind) {
    int room = PAYLOAD_BITS - packing->has_chain;
    int numbers = 0;
    for (int i = 0; i < packing->field_count; i++) {
        bool is_number = kind->fields[i].type == FIELD_NUMBER;
        packing->fields[i].width_in_row = !is_number;
        room -= !is_number;
        numbers += is_number;
    }
    bool has_mask = kind->starts_with_mask && numbers <= MOST_FIELDS_WITH_MASK;
    for (int i = packing->field_count - 1; numbers > 0; i--) {
        if (kind->fields[i].type == FIELD_NUMBER) {
            int even = room / numbers;
            int width =
                has_mask && numbers > 1 && even > BITS_BESIDE_MASK ? BITS_BESIDE_MASK : even;
            packing->fields[i].width_in_row = width;
            room -= width;
            numbers--;
        }
    }
}

/* Of two letters with the same low bits, the second is left out. */
static void learn_letters(Packing *packing, const Alphabet *alphabet) {
    bool is_taken[LETTER_SLOTS] = {false};
    for (int slot = 0; slot < LETTER_SLOTS; slot++) {
        packing->letter_offsets[slot] = slot + MOST_LETTERS;
    }
    int count = 0;
    for (int i = 0; i < alphabet->count; i++) {
        int letter = alphabet->codes[i];
        int slot = letter & (LETTER_SLOTS - 1);
        if (!is_taken[slot]) {
            is_taken[slot] = true;
            packing->letter_offsets[slot] = letter - count;
            packing->letters[count++] = letter;
        }
    }
    packing->radix = count < 2 ? 2 : count;
    for (Key least = 1; least >> BODY_BITS == 0; least = least * (Key)packing->radix + 1) {
        packing->longest_spelt++;
    }
}

Packing layout_of_kind(const Kind *kind) {
    Packing packing = {kind->index, (int)kind->field_count, .first_list = -1};
    for (int i = packing.field_count - 1; i >= 0; i--) {
        const Field *field = &kind->fields[i];
        if (field->type == FIELD_GAME || field_holds_figure(field)) {
            return packing;
        }
        packing.fields[i].type = packed_types[field->type];
        packing.fields[i].is_signed = field->is_signed && field->type != FIELD_BOOL;
        packing.first_list = field_holds_list(field) ? i : packing.first_list;
    }
    packing.has_row = packing.first_list < 0;
    packing.has_chain = !packing.has_row || packing.field_count > 1;
    if (packing.has_row) {
        packing.chain_bits = PAYLOAD_BITS - 1 - bits_in((Key)packing.field_count - 1);
        share_out_row(&packing, kind);
    } else {
        packing.chain_bits = BODY_BITS;
    }
    if (kind_has_text(kind)) {
        learn_letters(&packing, &kind->alphabet);
    }
    return packing;
}
