/* Each value has a bitmap of the recent heaps that have it. A witness for the rare value w is a
 * distance d and a partner value c such that any heap n with G(n - d) = c has a move to w: it
 * splits off a small heap of value w ^ c, or takes d. So the bitmap of c, shifted by d, settles w
 * for many heaps of the round at once.
 *
 * Each rare value has a list of witnesses, and the heaps that it misses are searched one by one.
 * While it misses many, it takes in the witnesses that help: those on offer (partners.h), and then
 * those that the search finds. Now and then the lists start afresh, to follow the sequence.
 *
 * Invariant: every heap before `end` has a move to each rare value above `value` and below its
 * guess, given that the guesses before it are right. By induction they all are, once the values
 * have run out. A heap with no such move becomes the new `end`. */
#include "runtime/solve/heap/octal/blocks/witness.h"

#include <string.h>

#include "runtime/solve/heap/octal/blocks/partners.h"
#include "runtime/solve/heap/octal/blocks/window.h"

enum {
    MAX_WITNESSES = 640,     /* in a list */
    FAR_WITNESSES = 8,       /* beyond the bitmaps, tried heap by heap */
    TOLERATED_MISSES = 5,    /* words of a round in which a list may miss heaps without growing */
    FIRST_DEPTH = 512,       /* each take is searched this far before any goes deeper */
    DEPTH_GROWTH = 4,        /* and then this many times as far */
    LIST_GROWTH = 4,         /* lists start afresh when the sequence is this many times as long */
    LIST_LIFETIME = 1 << 21, /* or after this many heaps */
};

typedef struct {
    LoadGroups groups; /* by the shift in bits */
    int32_t places[MAX_WITNESSES];
    SplitWitness far[FAR_WITNESSES];
    int next_far;
    PartnerCursor offers;
} WitnessList;

struct Prover {
    Sequence *sequence;
    Window bitmaps; /* a row for each value, a column for every eight heaps */
    int64_t exact;  /* the bitmaps before this heap are known to be right */
    WitnessList *lists;
    Partners partners;
    int64_t lists_expire;
    int64_t start, end;
    uint32_t value;
    uint64_t above[ROUND_WORDS]; /* the heaps whose guess is greater than `value` */
    uint64_t open[ROUND_WORDS];  /* those of them that still need a move to it */
    int64_t searched;            /* pairs, since the last pause */
};

Prover *witness_new(Sequence *sequence) {
    Prover *prover = POOL_NEW(sequence->pool, Prover);
    prover->sequence = sequence;
    return prover;
}

static void forget_list(WitnessList *list) {
    list->groups = (LoadGroups){0};
    memset(list->far, 0, sizeof list->far);
    list->next_far = 0;
    list->offers = (PartnerCursor){0};
}

/* A witness must suit every heap from `start` on. Up to this distance its small part is the smaller
 * for all of them, so a rule against equal parts cannot spoil it. */
static int64_t longest_distance(int64_t start) {
    return (start - 1) / 2;
}

void witness_prepare(Prover *prover, int64_t ceiling) {
    const Sequence *sequence = prover->sequence;
    const int64_t count = sequence->values->count;
    const int64_t rows = prover->bitmaps.rows;
    if (ceiling > rows) {
        prover->lists =
            pool_resize(sequence->pool, prover->lists, (uint64_t)ceiling, sizeof(WitnessList));
        for (int64_t value = rows; value < ceiling; value++) {
            forget_list(&prover->lists[value]);
        }
        prover->exact = 0;
        window_reset(sequence->pool, &prover->bitmaps, ceiling, sequence->tuning.witness_reach / 8,
                     ROUND_HEAPS / 8 + 1);
    }
    if (count >= prover->lists_expire) {
        for (int64_t value = 0; value < prover->bitmaps.rows; value++) {
            forget_list(&prover->lists[value]);
        }
        partners_make(&prover->partners, sequence,
                      smaller(sequence->tuning.witness_reach, longest_distance(count)));
        prover->lists_expire = smaller(count * LIST_GROWTH, count + LIST_LIFETIME);
    }
}

/* Brings the bitmaps up to the end of the round, and returns the largest value that it added. */
static uint32_t record_heaps(Prover *prover) {
    const HeapValues values = *prover->sequence->values;
    Window *bitmaps = &prover->bitmaps;
    const int64_t kept = smaller(prover->exact, prover->start) / 8;
    window_cut(bitmaps, kept);
    window_advance(bitmaps, prover->start / 8);
    const int64_t first = larger(kept, prover->start / 8 - bitmaps->behind);
    const int64_t stride = bitmaps->stride;
    const int64_t end = prover->end;
    uint8_t *column = window_at(bitmaps, first);
    uint32_t largest = 0;
    for (int64_t heap = 8 * first; heap < end; heap += 8, column++) {
#pragma GCC unroll 8
        for (int bit = 0; bit < 8; bit++) {
            if (heap + bit < end) {
                const uint32_t value = heap_value(&values, heap + bit);
                column[value * stride] |= (uint8_t)(1U << bit);
                largest = value > largest ? value : largest;
            }
        }
    }
    bitmaps->written = (end + 7) / 8;
    prover->exact = prover->start;
    return largest;
}

void witness_begin(Prover *prover, int64_t start, int64_t end) {
    prover->start = start;
    prover->end = end;
    prover->value = record_heaps(prover);
    memset(prover->above, 0, sizeof prover->above);
    memset(prover->open, 0, sizeof prover->open);
}

static uint64_t load_word(const uint8_t *bytes, ptrdiff_t word) {
    uint64_t bits = 0;
    memcpy(&bits, bytes + 8 * word, sizeof bits);
    return bits;
}

static bool should_grow(const Prover *prover, const WitnessList *list) {
    int open = 0;
    for (int word = 0; word < ROUND_WORDS; word++) {
        open += prover->open[word] != 0;
    }
    return open > TOLERATED_MISSES && list->groups.starts[LOAD_GROUPS] < MAX_WITNESSES;
}

static int shift_of(SplitWitness witness) {
    return (int)(-witness.distance & 7);
}

static int32_t place_of(const Prover *prover, SplitWitness witness) {
    return (int32_t)(witness.partner * prover->bitmaps.stride - (witness.distance + 7) / 8);
}

/* Returns whether it closed any heap. */
static bool apply_witness(Prover *prover, SplitWitness witness) {
    const int shift = shift_of(witness);
    const uint8_t *const bytes =
        window_at(&prover->bitmaps, prover->start / 8) + place_of(prover, witness);
    uint64_t bits[ROUND_WORDS];
    uint64_t closed = 0;
    for (int word = 0; word < ROUND_WORDS; word++) {
        bits[word] = load_word(bytes, word) >> shift | load_word(bytes + 1, word) << (8 - shift);
    }
    for (int word = 0; word < ROUND_WORDS; word++) {
        closed |= prover->open[word] & bits[word];
        prover->open[word] &= ~bits[word];
    }
    return closed != 0;
}

static void add_to_list(const Prover *prover, WitnessList *list, SplitWitness witness) {
    int32_t *const starts = list->groups.starts;
    for (int group = LOAD_GROUPS - 1; group > shift_of(witness); group--) {
        list->places[starts[group + 1]++] = list->places[starts[group]];
    }
    list->places[starts[shift_of(witness) + 1]++] = place_of(prover, witness);
}

static void take_offers(Prover *prover, WitnessList *list) {
    for (bool grows = should_grow(prover, list); grows;) {
        const SplitWitness offer =
            partners_next(&prover->partners, prover->sequence, prover->value, &list->offers);
        if (offer.distance == 0) {
            return;
        }
        if (apply_witness(prover, offer)) {
            add_to_list(prover, list, offer);
            grows = should_grow(prover, list);
        }
    }
}

/* Steps down to the next value, and opens the heaps that need it and that its list misses. */
static void open_next_value(Prover *prover) {
    const SparseMask mask = prover->sequence->space.mask;
    const uint8_t *const base = window_at(&prover->bitmaps, prover->start / 8);
    const uint8_t *const passed = base + prover->value-- * prover->bitmaps.stride;
    const uint64_t even = UINT64_MAX / 3;
    const uint64_t rare = (is_common(mask, 0, prover->value) ? 0 : even) |
                          (is_common(mask, 1, prover->value) ? 0 : ~even);
    uint64_t any = 0;
    for (int word = 0; word < ROUND_WORDS; word++) {
        prover->above[word] |= load_word(passed, word);
        prover->open[word] = prover->above[word] & rare;
        any |= prover->open[word];
    }
    if (any != 0) {
        WitnessList *list = &prover->lists[prover->value];
        prover->sequence->primitives->cover(prover->open, base, list->places, &list->groups);
        take_offers(prover, list);
    }
}

static SplitWitness search_splits(Prover *prover, int64_t heap) {
    const Sequence *sequence = prover->sequence;
    Wanted wanted;
    for (int slot = 0; slot < WANTED_SLOTS; slot++) {
        wanted.slots[slot] = wanted_nothing((uint32_t)slot);
    }
    wanted.slots[prover->value % WANTED_SLOTS] = prover->value;
    for (int64_t from = 1, depth = FIRST_DEPTH; from <= heap / 2; depth *= DEPTH_GROWTH) {
        for (int k = 0; k < sequence->split_count; k++) {
            const Split split = sequence->splits[k];
            const int64_t to = larger(from, smaller(depth, split_end(split, heap)));
            const int64_t part =
                sequence->primitives->scan(sequence->values, heap - split.take, from, to, &wanted);
            prover->searched += part - from;
            if (part < to) {
                return (SplitWitness){split.take + part,
                                      heap_value(sequence->values, heap - split.take - part)};
            }
        }
        from = depth;
    }
    return (SplitWitness){0};
}

/* Finds a move from the heap to the current value, if there is one. */
static SplitWitness search_moves(Prover *prover, int64_t heap) {
    const Sequence *sequence = prover->sequence;
    for (int k = 0; k < sequence->plain_count; k++) {
        if (heap_value(sequence->values, heap - sequence->plain_takes[k]) == prover->value) {
            return (SplitWitness){sequence->plain_takes[k], prover->value};
        }
    }
    return search_splits(prover, heap);
}

static bool far_witness_serves(const Prover *prover, const WitnessList *list, int64_t heap) {
    for (int k = 0; k < FAR_WITNESSES && list->far[k].distance != 0; k++) {
        const SplitWitness far = list->far[k];
        if (heap_value(prover->sequence->values, heap - far.distance) == far.partner) {
            return true;
        }
    }
    return false;
}

/* Returns whether the heap has a move to the current value. */
static bool close_heap(Prover *prover, int64_t heap) {
    WitnessList *list = &prover->lists[prover->value];
    if (far_witness_serves(prover, list, heap)) {
        return true;
    }
    const SplitWitness witness = search_moves(prover, heap);
    if (witness.distance == 0 || witness.distance > longest_distance(prover->start)) {
        return witness.distance != 0;
    }
    if (witness.distance > prover->sequence->tuning.witness_reach) {
        list->far[list->next_far] = witness;
        list->next_far = (list->next_far + 1) % FAR_WITNESSES;
        prover->sequence->tally.far_witnesses++;
    } else if (should_grow(prover, list)) {
        apply_witness(prover, witness);
        add_to_list(prover, list, witness);
    }
    return true;
}

/* Returns false if it pauses first. */
static bool close_open_heaps(Prover *prover) {
    for (int word = 0; word < ROUND_WORDS; word++) {
        while (prover->open[word] != 0) {
            const int64_t heap =
                prover->start + 64 * (int64_t)word + __builtin_ctzll(prover->open[word]);
            if (heap >= prover->end) {
                return true;
            }
            if (prover->searched > prover->sequence->tuning.proof_slice) {
                return false;
            }
            prover->open[word] &= prover->open[word] - 1;
            if (!close_heap(prover, heap)) {
                prover->end = heap;
            }
        }
    }
    return true;
}

bool witness_continue(Prover *prover) {
    prover->searched = 0;
    while (close_open_heaps(prover)) {
        if (prover->value == 0) {
            prover->exact = prover->end;
            return true;
        }
        open_next_value(prover);
    }
    return false;
}

int64_t witness_proved(const Prover *prover) {
    return prover->end;
}
