#include "runtime/position/option_list.h"

#include <string.h>

#include "runtime/base/integers.h"

/* Below this many parts, looking for repeats costs more than they do. */
enum { LONG_LIST = 1 << 18 };

/* The options kept so far, as a hash set. */
typedef struct {
    OptionList *options;
    bool has_scores;
    struct {
        uint32_t part, score; /* from the position's first; `part` is 1 more, and 0 when empty */
    } * slots;
    size_t mask;
} Kept;

static size_t length_of(const Position *option) {
    size_t length = 1;
    while (!(option[length - 1] & LAST_PART)) {
        length++;
    }
    return length;
}

static size_t hash_of(const Position *option, size_t length, int64_t score) {
    uint64_t hash = (uint64_t)score;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ hash >> 29 ^ option[i]) * UINT64_C(0x9E3779B97F4A7C15);
    }
    return (size_t)(hash >> 32);
}

/* Adds the option that is now at these places, unless its equal is there. */
static bool keep_if_new(Kept *kept, size_t part, size_t length, size_t score) {
    const Position *parts = kept->options->parts.items + kept->options->first_part;
    const int64_t *scores =
        kept->has_scores ? kept->options->scores.items + kept->options->first_score : NULL;
    size_t at = hash_of(parts + part, length, scores != NULL ? scores[score] : 0) & kept->mask;
    for (; kept->slots[at].part != 0; at = (at + 1) & kept->mask) {
        if (memcmp(parts + kept->slots[at].part - 1, parts + part, length * sizeof *parts) == 0 &&
            (scores == NULL || scores[kept->slots[at].score] == scores[score])) {
            return false;
        }
    }
    kept->slots[at].part = (uint32_t)part + 1;
    kept->slots[at].score = (uint32_t)score;
    return true;
}

static void release_index(OptionList *options) {
    pool_release(options->pool, options->index);
    options->index = NULL;
}

static void drop_repeats(OptionList *options, size_t *unfinished) {
    size_t count = *unfinished - options->first_part;
    Kept kept = {options, options->scores.count > options->first_score,
                 .mask = ((size_t)1 << bit_length(count + count / 4)) - 1};
    release_index(options);
    options->index = kept.slots = pool_alloc(options->pool, kept.mask + 1, sizeof *kept.slots);
    Position *parts = options->parts.items + options->first_part;
    int64_t *scores = kept.has_scores ? options->scores.items + options->first_score : NULL;
    size_t part_count = 0, option_count = 0, option = 0;
    for (size_t from = 0, length = 0; from < count; from += length, option++) {
        context_spend(pool_context(options->pool), 1);
        length = length_of(parts + from);
        memmove(parts + part_count, parts + from, length * sizeof *parts);
        if (scores != NULL) {
            scores[option_count] = scores[option];
        }
        if (keep_if_new(&kept, part_count, length, option_count)) {
            part_count += length;
            option_count++;
        }
    }
    release_index(options);
    memmove(parts + part_count, parts + count,
            (options->parts.count - *unfinished) * sizeof *parts);
    options->parts.count -= count - part_count;
    *unfinished -= count - part_count;
    if (scores != NULL) {
        size_t pending = options->scores.count - options->first_score - option;
        memmove(scores + option_count, scores + option, pending * sizeof *scores);
        options->scores.count -= option - option_count;
    }
}

void option_list_make_room(OptionList *options, size_t *unfinished) {
    size_t count = *unfinished - options->first_part;
    if (count >= LONG_LIST && count < INT32_MAX) {
        drop_repeats(options, unfinished);
    }
    VEC_RESERVE(options->pool, &options->parts, 1 + (*unfinished - options->first_part) / 2);
}
