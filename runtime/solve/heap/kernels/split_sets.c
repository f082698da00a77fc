#include "runtime/solve/heap/kernels/split_sets.h"

#include <string.h>

/* The sets for one number of parts. That of a total is at row total % kept. */
typedef struct {
    uint64_t *rows;
    int64_t capacity;
    int64_t kept; /* how many totals back a term can reach */
    int64_t next; /* the first total not yet worked out */
} Table;

struct SplitSets {
    Pool *pool;
    size_t words;
    Table any[MAX_HEAP_PARTS + 1];
    Table unequal_pairs;
    /* Three or four different parts: the splits whose parts are all at most `largest_part`. */
    Table growing[MAX_HEAP_PARTS + 1];
    int64_t largest_part;
    int most_growing_parts;
    uint8_t *marks;   /* a byte for each value; zero between uses */
    uint64_t *sorted; /* a set for each of the 64 low parts of a value; zero between uses */
};

SplitSets *split_sets_new(Pool *pool, const HeapRules *rules, size_t words) {
    SplitSets *sets = POOL_NEW(pool, SplitSets);
    sets->pool = pool;
    sets->words = words;
    sets->marks = POOL_ARRAY(pool, uint8_t, 64 * words);
    sets->sorted = POOL_ARRAY(pool, uint64_t, 64 * words);
    for (size_t i = 0; i < rules->term_count; i++) {
        const HeapTerm *term = &rules->terms[i];
        if (term->distinct && term->parts > 2) {
            sets->most_growing_parts = (int)larger(sets->most_growing_parts, term->parts);
            continue;
        }
        Table *table = term->distinct ? &sets->unequal_pairs : &sets->any[term->parts];
        table->kept = larger(table->kept, saturated((Wide)term->takes.last + 1));
        for (int fewer = 2; fewer < term->parts; fewer++) {
            sets->any[fewer].kept = UNBOUNDED;
        }
    }
    return sets;
}

/* New rows are empty. */
static void reserve_rows(SplitSets *sets, Table *table, int64_t count) {
    if (count <= table->capacity) {
        return;
    }
    const size_t row_size = sets->words * sizeof(uint64_t);
    const int64_t capacity = count + count / 4;
    table->rows = pool_resize(sets->pool, table->rows, (uint64_t)capacity, row_size);
    memset(table->rows + (size_t)table->capacity * sets->words, 0,
           (size_t)(capacity - table->capacity) * row_size);
    table->capacity = capacity;
}

static uint64_t *row_at(const SplitSets *sets, const Table *table, int64_t row) {
    return table->rows + (size_t)row * sets->words;
}

/* Moves each bit i of a word to i ^ x, for x below 64. */
static inline uint64_t xor_bits(uint64_t word, unsigned x) {
    static const uint64_t lower[] = {0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F,
                                     0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
    for (; x != 0; x &= x - 1) {
        const int bit = __builtin_ctz(x);
        word = (word & lower[bit]) << (1 << bit) | (word >> (1 << bit) & lower[bit]);
    }
    return word;
}

/* Each of these fills a row and returns the work done. */
static int64_t fill_pairs(SplitSets *sets, uint64_t *row, int64_t total, bool distinct,
                          const uint32_t *values) {
    uint8_t *marks = sets->marks;
    const int64_t most = (distinct ? total - 1 : total) / 2;
#pragma GCC unroll 4
    for (int64_t part = 1; part <= most; part++) {
        marks[values[part] ^ values[total - part]] = 1;
    }
    for (size_t w = 0; w < sets->words; w++, marks += 64) {
        row[w] = marks_as_bits(marks);
        memset(marks, 0, 64);
    }
    return most / 16 + 4 * (int64_t)sets->words;
}

/* Returns the low parts that were used. Inlined, so that sets of one word get a loop of their own.
 */
static inline __attribute__((always_inline)) uint64_t collect(uint64_t *sorted,
                                                              const uint64_t *rest, size_t words,
                                                              const uint32_t *values,
                                                              int64_t most) {
    uint64_t used = 0;
    for (int64_t part = 1; part <= most; part++) {
        const size_t low = values[part] % 64, high = words == 1 ? 0 : values[part] / 64;
        rest -= words;
        used |= UINT64_C(1) << low;
        for (size_t w = 0; w < words; w++) {
            sorted[low * words + (w ^ high)] |= rest[w];
        }
    }
    return used;
}

/* The smallest part, with any split of the rest. The low bits of its value would shuffle every
 * word, so the sets are first collected by those bits, and shuffled once. */
static int64_t fill_larger(SplitSets *sets, uint64_t *row, int64_t total, int parts,
                           const uint32_t *values) {
    const size_t words = sets->words;
    const int64_t most = total / parts;
    const uint64_t *rests_end = row_at(sets, &sets->any[parts - 1], total);
    uint64_t used = words == 1 ? collect(sets->sorted, rests_end, 1, values, most)
                               : collect(sets->sorted, rests_end, words, values, most);
    memset(row, 0, words * sizeof *row);
    const int64_t work = (most * ((int64_t)words + 2) / 12) + 1;
    for (; used != 0; used &= used - 1) {
        const unsigned low = (unsigned)__builtin_ctzll(used);
        uint64_t *sorted = sets->sorted + low * words;
        for (size_t w = 0; w < words; w++) {
            row[w] |= xor_bits(sorted[w], low);
            sorted[w] = 0;
        }
    }
    return work;
}

static const uint64_t *get_row(SplitSets *sets, int parts, bool distinct, int64_t total,
                               const uint32_t *values) {
    Table *table = distinct ? &sets->unequal_pairs : &sets->any[parts];
    if (total >= table->next) {
        if (parts > 2) {
            get_row(sets, parts - 1, false, total - 1, values);
        }
        reserve_rows(sets, table, smaller(total + 1, table->kept));
        table->next = larger(table->next, total - table->kept + 1);
    }
    while (table->next <= total) {
        const int64_t next = table->next++;
        uint64_t *row = row_at(sets, table, next % table->kept);
        const int64_t work = parts == 2 ? fill_pairs(sets, row, next, distinct, values)
                                        : fill_larger(sets, row, next, parts, values);
        context_spend(pool_context(sets->pool), work);
    }
    return row_at(sets, table, total % table->kept);
}

/* Allows one more size of part. Larger numbers of parts come first, so that it joins only splits
 * that do not have it yet. */
static void add_part(SplitSets *sets, const uint32_t *values) {
    const size_t words = sets->words;
    const int64_t part = sets->largest_part + 1;
    const uint32_t value = values[part];
    for (int parts = 2; parts <= sets->most_growing_parts; parts++) {
        reserve_rows(sets, &sets->growing[parts], parts * part + 1);
    }
    for (int parts = sets->most_growing_parts; parts > 2; parts--) {
        const uint64_t *from = sets->growing[parts - 1].rows;
        uint64_t *to = row_at(sets, &sets->growing[parts], part);
        const size_t size = (size_t)((parts - 1) * part) * words;
        for (size_t w = 0; w < size; w++) {
            to[w ^ value / 64] |= xor_bits(from[w], value % 64);
        }
    }
    for (int64_t other = 1; other < part; other++) {
        const uint32_t pair = value ^ values[other];
        row_at(sets, &sets->growing[2], part + other)[pair / 64] |= UINT64_C(1) << pair % 64;
    }
    sets->largest_part = part;
    context_spend(pool_context(sets->pool), part * (int64_t)words * (sets->most_growing_parts - 2));
}

const uint64_t *split_sets_get(SplitSets *sets, const HeapTerm *term, int64_t total,
                               const uint32_t *values) {
    if (!term->distinct || term->parts == 2) {
        return get_row(sets, term->parts, term->distinct, total, values);
    }
    while (sets->largest_part < total - 1) {
        add_part(sets, values);
    }
    return row_at(sets, &sets->growing[term->parts], total);
}

uint64_t split_sets_word(SplitSets *sets, const HeapTerm *term, int64_t total,
                         const uint32_t *values, size_t word, uint64_t known) {
    enum { FIRST_BATCH = 16 };
    get_row(sets, term->parts - 1, false, total - 1, values);
    const uint64_t *rests_end = row_at(sets, &sets->any[term->parts - 1], total);
    const int64_t most = total / term->parts;
    uint64_t by_low[64] = {0};
    int64_t part = 1;
    for (int64_t end = FIRST_BATCH; part <= most && known != UINT64_MAX; end *= 4) {
        uint64_t used = 0;
        for (; part <= smaller(end, most); part++) {
            by_low[values[part] % 64] |=
                (rests_end - (size_t)part * sets->words)[word ^ values[part] / 64];
            used |= UINT64_C(1) << values[part] % 64;
        }
        for (; used != 0 && known != UINT64_MAX; used &= used - 1) {
            known |= xor_bits(by_low[__builtin_ctzll(used)], (unsigned)__builtin_ctzll(used));
        }
    }
    context_spend(pool_context(sets->pool), 10 + part / 4);
    return known;
}
