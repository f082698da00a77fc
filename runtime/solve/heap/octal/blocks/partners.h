/* Offers witnesses, the most promising first. A split of n into a small part and a partner has
 * value w if the part's value is w XOR the partner's. The more frequent the partner's value, the
 * more other heaps get a move to w from the same part, so partners are offered from the most
 * frequent down. */
#ifndef GRUNDY_SOLVE_HEAP_OCTAL_BLOCKS_PARTNERS_H
#define GRUNDY_SOLVE_HEAP_OCTAL_BLOCKS_PARTNERS_H

#include "runtime/solve/heap/octal/sequence.h"

/* Any heap n for which G(n - distance) is the partner has a move to the value in question. */
typedef struct {
    int64_t distance; /* 0 for none */
    uint32_t partner;
} SplitWitness;

/* All zeros to begin with. */
typedef struct {
    VEC(uint64_t) ranking; /* the values of the latest heaps, by falling frequency */
    VEC(int32_t) parts;    /* small heaps, sorted by value */
    VEC(int32_t) starts;   /* where the parts of each value start */
} Partners;

/* Takes a fresh look at the sequence. No witness will be longer than `reach`. */
void partners_make(Partners *partners, const Sequence *sequence, int64_t reach);

/* How far the offers for one value have come; all zeros to begin with. */
typedef struct {
    size_t rank;
    int32_t position, offered;
} PartnerCursor;

/* The next witness for the value, if any is left. */
SplitWitness partners_next(const Partners *partners, const Sequence *sequence, uint32_t value,
                           PartnerCursor *cursor);

#endif
