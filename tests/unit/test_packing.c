/* Keys of random positions of random kinds: each gives its fields back, so no two positions share
 * one. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/position/kind.h"
#include "runtime/position/layout.h"

/* Last, because it defines fail as a macro. */
#include <cmocka.h>

enum { MOST_FIELDS = 12, LONGEST = 54 };

typedef struct {
    Word fields[MOST_FIELDS];
    Word lists[MOST_FIELDS][1 + LONGEST];
} Sample;

static uint64_t random_bits(void) {
    static uint64_t state = 14;
    state = state * UINT64_C(6364136223846793005) + 1;
    return (state ^ state >> 31) * UINT64_C(0x9E3779B97F4A7C15) >> 1;
}

static int random_below(int bound) {
    return (int)((random_bits() >> 20) % (uint64_t)bound);
}

/* Often all ones or just a power of two, where a width runs out. */
static Word random_number(int bits, bool may_be_negative) {
    Word ones = (Word)((UINT64_C(1) << bits) - 1);
    int sort = random_below(4);
    Word number = sort == 0 ? ones : sort == 1 ? ones - ones / 2 : (Word)random_bits() & ones;
    return may_be_negative && random_below(3) == 0 ? ~number : number;
}

static int compare_words(const void *left, const void *right) {
    return (*(const Word *)left > *(const Word *)right) -
           (*(const Word *)left < *(const Word *)right);
}

static void random_list(const Kind *kind, const Field *field, bool may_be_negative, Word *list) {
    Word length = list[0] = random_below(1 + (LONGEST >> random_below(5)));
    int bits = random_below(1 + (63 >> random_below(6)));
    bool is_spelt = field->type == FIELD_TEXT && kind->alphabet.count > 0;
    for (Word i = 1; i <= length; i++) {
        list[i] = is_spelt ? kind->alphabet.codes[random_below(kind->alphabet.count)]
                           : random_number(bits, may_be_negative);
        list[i] += is_spelt && random_below(60) == 0 ? 64 * random_below(5) + random_below(2) : 0;
    }
    int order = random_below(3);
    if (field->type == FIELD_BAG || order > 0) {
        qsort(list + 1, (size_t)length, sizeof *list, compare_words);
    }
    for (Word i = 1; field->type != FIELD_BAG && order == 2 && i <= length / 2; i++) {
        Word item = list[i];
        list[i] = list[length + 1 - i];
        list[length + 1 - i] = item;
    }
}

/* Returns whether a number is negative where none may be. */
static bool random_sample(const Kind *kind, Sample *sample) {
    bool is_illegal = false;
    for (size_t i = 0; i < kind->field_count; i++) {
        const Field *field = &kind->fields[i];
        bool may_be_negative = field->is_signed || random_below(20) == 0;
        if (field_holds_list(field)) {
            random_list(kind, field, may_be_negative, sample->lists[i]);
            sample->fields[i] = list_word(sample->lists[i]);
            for (Word j = 1; j <= sample->lists[i][0]; j++) {
                is_illegal |= !field->is_signed && sample->lists[i][j] < 0;
            }
        } else {
            int bits = random_below(1 + (63 >> random_below(5)));
            sample->fields[i] =
                field->type == FIELD_BOOL ? random_below(2) : random_number(bits, may_be_negative);
            is_illegal |= !field->is_signed && sample->fields[i] < 0;
        }
    }
    return is_illegal;
}

static Kind random_kind(Field *fields) {
    Kind kind = {.index = random_below(MAX_KINDS), .fields = fields};
    kind.field_count = (size_t)random_below(random_below(4) == 0 ? MOST_FIELDS + 1 : 4);
    kind.starts_with_mask = random_below(4) == 0;
    int types = random_below(2) == 0 ? FIELD_BOOL + 1 : FIELD_TEXT + 1;
    for (size_t i = 0; i < kind.field_count; i++) {
        FieldType type = (FieldType)random_below(types);
        fields[i] = (Field){"f", type, type != FIELD_BOOL && random_below(4) == 0};
    }
    for (int i = random_below(1 + (MAX_ALPHABET >> random_below(6))); i > 0; i--) {
        alphabet_add(&kind.alphabet, random_below(300));
    }
    return kind;
}

/* Returns whether the fields are packed. */
static bool round_trip(const Kind *kind, const Packing *packing, const Word *fields) {
    Key key = packing_pack(packing, fields);
    if (key == 0) {
        return false;
    }
    assert_int_equal(key >> PAYLOAD_BITS, 2 * (kind->index + 1));
    Word back[MOST_FIELDS] = {0};
    Word room[PACKED_LIST_WORDS];
    packing_unpack(packing, key, back, room);
    for (size_t i = 0; i < kind->field_count; i++) {
        if (field_holds_list(&kind->fields[i])) {
            const Word *list = word_list(fields[i]);
            assert_memory_equal(word_list(back[i]), list, sizeof(Word) * (size_t)(1 + list[0]));
        } else {
            assert_int_equal(back[i], fields[i]);
        }
    }
    return true;
}

static void test_random_fields_come_back(void **state __attribute__((unused))) {
    int packed = 0;
    for (int turn = 0; turn < 1000; turn++) {
        Field fields[MOST_FIELDS];
        Kind kind = random_kind(fields);
        Packing packing = layout_of_kind(&kind);
        for (int i = 0; i < 200; i++) {
            Sample sample;
            bool is_illegal = random_sample(&kind, &sample);
            bool is_packed = round_trip(&kind, &packing, sample.fields);
            assert_false(is_illegal && is_packed);
            packed += is_packed;
        }
    }
    assert_in_range(packed, 80000, 190000);
}

/* A letter for the type of each field: number, signed number, truth, list, bag, or "HT" text. */
static bool fits(const char *types, const Word *values) {
    Field fields[MOST_FIELDS];
    Kind kind = {.fields = fields, .field_count = strlen(types), .alphabet = {{'H', 'T'}, 2}};
    for (size_t i = 0; i < kind.field_count; i++) {
        const char *names = "ntlbx";
        FieldType type =
            types[i] == 's' ? FIELD_NUMBER : (FieldType)(strchr(names, types[i]) - names);
        fields[i] = (Field){"f", type, types[i] == 's'};
    }
    Packing packing = layout_of_kind(&kind);
    return round_trip(&kind, &packing, values);
}

static Word repeated(Word *list, Word length, Word item) {
    list[0] = length;
    for (Word i = 1; i <= length; i++) {
        list[i] = item;
    }
    return list_word(list);
}

#define FITS(types, ...) fits(types, (Word[]){__VA_ARGS__})
#define REPEATED(length, item) repeated((Word[1 + LONGEST]){0}, length, item)

static void test_what_fits(void **state __attribute__((unused))) {
    assert_true(FITS("n", (INT64_C(1) << 54) - 1));
    assert_false(FITS("n", INT64_C(1) << 54));
    assert_true(FITS("ss", -1000000, 1000000));
    assert_true(FITS("nn", 7, (INT64_C(1) << 48) - 1));
    assert_true(FITS("nnn", 100, 1000000000, 100));
    assert_true(FITS("tntt", 1, (INT64_C(1) << 50) - 1, 0, 1));
    assert_true(FITS("b", REPEATED(5, 1023)));
    assert_false(FITS("b", REPEATED(5, 1024)));
    assert_true(FITS("b", REPEATED(20, 30)));
    assert_true(FITS("l", REPEATED(25, 25)));
    assert_false(FITS("l", REPEATED(25, 26)));
    assert_true(FITS("l", REPEATED(7, 127)));
    assert_true(FITS("x", REPEATED(49, 'T')));
    assert_false(FITS("x", REPEATED(50, 'T')));
    assert_true(FITS("xnt", REPEATED(40, 'T'), 20, 1));
    assert_true(FITS("nl", 100, REPEATED(3, 45)));
    assert_true(FITS("lnb", REPEATED(3, 20), 5, REPEATED(3, 20)));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_random_fields_come_back),
                                       cmocka_unit_test(test_what_fits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
