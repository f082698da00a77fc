/* All expressions in order of cost, each with its values on a few rows. Of those that agree on all
 * of these rows only the cheapest is kept, which is what makes the search feasible. */
#ifndef GRUNDY_ANALYSIS_GUESS_BANK_H
#define GRUNDY_ANALYSIS_GUESS_BANK_H

#include "runtime/analysis/guess/term.h"

enum { BANK_POINTS = 32, MOST_BANK_COST = 9 };

typedef struct {
    int32_t at[BANK_POINTS];
} Profile;

typedef struct {
    Pool *pool;
    const Evidence *evidence;
    size_t rows[BANK_POINTS]; /* of the evidence; they repeat if there are too few */
    /* Terms beyond the profiles are parts of laws being tried. */
    VEC(LawTerm) terms;
    VEC(Profile) profiles;
    size_t ends[MOST_BANK_COST + 1]; /* of the terms of each cost */
    int cost;                        /* the highest so far */
    size_t capacity;
    int32_t *slots; /* a hash table of the profiles: an index + 1, or 0 */
    size_t slot_count;
} Bank;

/* Adds the terms of the next cost, as many as there is room for. */
void bank_grow(Bank *bank);

/* The term with this profile, or -1. */
int32_t bank_find(const Bank *bank, const Profile *profile);

uint64_t profile_hash(const Profile *profile);

/* Returns false if some value is an error, or too large. */
bool profile_apply(int type, int detail, const Profile *a, const Profile *b, Profile *result);

#endif
