#include "runtime/solve/search/shed.h"

#include <stdlib.h>

#include "runtime/base/integers.h"
#include "runtime/solve/search/path.h"

enum { SAMPLES = 1024, FEWEST_TO_DROP = 64, TIE_BITS = 16 };
/* A round must add one part in DEMAND to the memo for good. */
enum { DEMAND = 128, MOST_LEAN_ROUNDS = 4 };

typedef struct {
    Store *store;
    Shedding *shedding;
    bool is_borrower;
    int64_t count, interned, above;
    uint64_t cut;
    int64_t gap; /* between samples */
    size_t sample_count;
    uint64_t samples[SAMPLES];
} Census;

/* Higher is dearer to work out again. Equal weights are ranked at random, but always alike. */
static uint64_t rank_of(const Census *census, Position position) {
    uint64_t weight = store_weight(census->store, position);
    uint64_t heaviest = UINT64_MAX >> TIE_BITS;
    uint64_t rank = (weight < heaviest ? weight : heaviest) << TIE_BITS |
                    position * UINT64_C(0xD6E8FEB86659FD93) >> (64 - TIE_BITS);
    return census->shedding->grows ? ~rank : rank;
}

/* The gap doubles whenever the samples are too many. */
static void take_sample(Census *census, uint64_t rank) {
    if (census->sample_count == SAMPLES) {
        for (size_t i = 0; i < SAMPLES / 2; i++) {
            census->samples[i] = census->samples[2 * i];
        }
        census->sample_count /= 2;
        census->gap *= 2;
    }
    census->samples[census->sample_count++] = rank;
}

static void count_entry(void *data, Position position, uint32_t cell __attribute__((unused))) {
    Census *census = data;
    uint64_t rank = rank_of(census, position);
    if ((census->count++ & (census->gap - 1)) == 0) {
        take_sample(census, rank);
    }
    census->interned += (position & INTERNED_BIT) != 0;
    census->above += rank >= census->shedding->bar;
}

static bool keep_entry(void *data, Position position) {
    Census *census = data;
    uint64_t rank = rank_of(census, position);
    if (rank < census->cut) {
        census->shedding->dropped++;
        return false;
    }
    census->shedding->above += rank >= census->shedding->bar;
    if (census->is_borrower) {
        store_mark(census->store, position);
    }
    return true;
}

static bool has_made_progress(Shedding *shedding, const Census *census) {
    int64_t demand = census->count / DEMAND + 1;
    shedding->credit = smaller(shedding->credit + census->above - shedding->above - demand,
                               MOST_LEAN_ROUNDS * demand);
    return !shedding->has_begun || shedding->credit >= 0;
}

bool shed_might_help(const Search *search) {
    return search->may_shed && search->solver->context->error.code == GRUNDY_MEMORY_LIMIT;
}

/* The keys of options that were never solved cost nothing to lose, and so count towards the half.
 */
bool shed(Search *search, Shedding *shedding) {
    Store *store = search->solver->store;
    Census census = {store, shedding, store->borrower == search, .gap = 1};
    memo_visit(search->memo, MEMO_DROPPABLE, count_entry, &census);
    int64_t loose = census.is_borrower ? store_loose_count(store) : 0;
    int64_t unsolved = larger(0, loose - census.interned);
    if (census.count + unsolved < FEWEST_TO_DROP || !has_made_progress(shedding, &census)) {
        return false;
    }
    if (census.count > unsolved) {
        qsort(census.samples, census.sample_count, sizeof *census.samples, position_compare);
        census.cut = census.samples[(census.count - unsolved) * (int64_t)census.sample_count /
                                    (2 * census.count)];
    }
    shedding->bar = census.cut > shedding->bar ? census.cut : shedding->bar;
    shedding->credit = shedding->has_begun ? shedding->credit : 0;
    shedding->has_begun = true;
    shedding->above = 0;
    memo_filter(search->memo, keep_entry, &census);
    if (census.is_borrower) {
        store_sweep(store);
    }
    return true;
}
