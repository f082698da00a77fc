#include "runtime/position/option_list.h"

#include <string.h>

#include "runtime/base/integers.h"
#include "runtime/base/sort.h"

/* A later batch has at most one part for so many bytes of free memory. */
enum { BYTES_PER_LATER_PART = 96, LARGEST_BATCH = 1 << 28, WEIGHED = 256 };

// NOLINTNEXTLINE(readability-non-const-parameter): the form of a Sieve
static OptionFate be_content(void *data, Position *parts, size_t *count) {
    (void)data, (void)parts, (void)count;
    return OPTION_DECISIVE;
}

const Sieve FIRST_BATCH_ONLY = {be_content, NULL};

void option_list_begin_later(OptionList *options) {
    size_t most = pool_available(options->pool) / BYTES_PER_LATER_PART;
    size_t wanted = 2 * (options->later_batch > 0 ? options->later_batch : OPTION_BATCH);
    wanted = wanted < LARGEST_BATCH ? wanted : LARGEST_BATCH;
    options->later_batch = wanted < most ? wanted : most > OPTION_BATCH ? most : OPTION_BATCH;
    options->batch_end = options->first_part + options->later_batch;
}

static size_t batch_of(const OptionList *options) {
    return options->is_later ? options->later_batch : OPTION_BATCH;
}

/* Of one open option in every `gap` parts of them. */
typedef struct {
    uint64_t weights[WEIGHED];
    size_t count, gap;
} Sample;

/* One pass over the finished options. Places count from the position's first part and score. */
typedef struct {
    OptionList *options;
    Position *parts;
    int64_t *scores; /* NULL unless there are any */
    size_t count;
    uint64_t heaviest;               /* of the open options that stay */
    size_t most_open, open_parts;    /* that may stay, and that have */
    size_t kept_parts, kept_options; /* the options among them are in a hash set: */
    struct {
        uint32_t part, score; /* `part` is 1 more, and 0 when empty */
    } * slots;
    size_t mask;
    Sample *sample; /* to be taken, unless NULL */
} Sifting;

static size_t length_of(const Position *option) {
    size_t length = 1;
    while (!(option[length - 1] & LAST_PART)) {
        length++;
    }
    return length;
}

static uint64_t weight_of(const Store *store, const Position *option, size_t length) {
    uint64_t most = 0;
    for (size_t i = 0; i < length; i++) {
        Position part = option[i] & ~LAST_PART;
        uint64_t weight = part_is_value(part) ? 0 : store_weight(store, part);
        most = weight > most ? weight : most;
    }
    return most;
}

static size_t home_of(const Position *option, size_t length, size_t mask) {
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ hash >> 29 ^ option[i]) * UINT64_C(0x9E3779B97F4A7C15);
    }
    return (size_t)((hash >> 32) * ((uint64_t)mask + 1) >> 32);
}

/* Keeps the option that lies just past those kept, unless its equal is there. */
static bool keep_if_new(Sifting *sifting, size_t length, int64_t score) {
    const Position *option = sifting->parts + sifting->kept_parts;
    size_t at = home_of(option, length, sifting->mask);
    for (; sifting->slots[at].part != 0; at = (at + 1) & sifting->mask) {
        const Position *other = sifting->parts + sifting->slots[at].part - 1;
        if (*other == *option && memcmp(other, option, length * sizeof *option) == 0) {
            if (sifting->scores != NULL) {
                int64_t *best = &sifting->scores[sifting->slots[at].score];
                *best = larger(*best, score);
            }
            return false;
        }
    }
    sifting->slots[at].part = (uint32_t)sifting->kept_parts + 1;
    sifting->slots[at].score = (uint32_t)sifting->kept_options;
    if (sifting->scores != NULL) {
        sifting->scores[sifting->kept_options] = score;
    }
    sifting->kept_parts += length;
    sifting->kept_options++;
    return true;
}

static void sift_option(Sifting *sifting, const Position *from, size_t length, int64_t score) {
    OptionList *options = sifting->options;
    Position *option = sifting->parts + sifting->kept_parts;
    for (size_t i = 0; i < length; i++) {
        option[i] = from[i] & ~LAST_PART;
    }
    Sieve sieve = options->sieve;
    OptionFate fate =
        sieve.reduce != NULL ? sieve.reduce(sieve.data, option, &length) : OPTION_SETTLED;
    option[length - 1] |= LAST_PART;
    options->is_stopped |= fate == OPTION_DECISIVE;
    if (fate == OPTION_OPEN && sifting->sample == NULL &&
        (sifting->open_parts > sifting->most_open ||
         weight_of(options->store, option, length) > sifting->heaviest)) {
        options->is_partial = true;
    } else if (fate != OPTION_USELESS && keep_if_new(sifting, length, score) &&
               fate == OPTION_OPEN) {
        Sample *sample = sifting->sample;
        if (sample != NULL && sifting->open_parts >= sample->count * sample->gap) {
            sample->weights[sample->count++] = weight_of(options->store, option, length);
        }
        sifting->open_parts += length;
    }
}

static void release_index(OptionList *options) {
    pool_release(options->pool, options->index);
    options->index = NULL;
}

/* What is unfinished, and any score that waits for it, move down to follow what was kept. */
static void close_gap(const Sifting *sifting, size_t sifted_options, size_t *unfinished) {
    OptionList *options = sifting->options;
    size_t rest = options->parts.count - *unfinished;
    memmove(sifting->parts + sifting->kept_parts, sifting->parts + sifting->count,
            rest * sizeof(Position));
    options->stop = *unfinished = options->first_part + sifting->kept_parts;
    options->parts.count = *unfinished + rest;
    options->score_stop = options->first_score;
    if (sifting->scores != NULL) {
        size_t pending = options->scores.count - options->first_score - sifted_options;
        memmove(sifting->scores + sifting->kept_options, sifting->scores + sifted_options,
                pending * sizeof(int64_t));
        options->score_stop += sifting->kept_options;
        options->scores.count = options->score_stop + pending;
    }
}

/* With a sample to take, every open option stays. Returns the parts of those that do. */
static size_t sift(OptionList *options, size_t *unfinished, Sample *sample, uint64_t heaviest) {
    size_t count = *unfinished - options->first_part;
    bool has_scores = options->scores.count > options->first_score;
    Sifting sifting = {options,
                       options->parts.items + options->first_part,
                       has_scores ? options->scores.items + options->first_score : NULL,
                       count,
                       heaviest,
                       batch_of(options) / 2,
                       .mask = ((size_t)1 << bit_length(count + count / 4)) - 1,
                       .sample = sample};
    release_index(options);
    options->index = sifting.slots =
        pool_alloc(options->pool, sifting.mask + 1, sizeof *sifting.slots);
    size_t option = 0;
    for (size_t from = 0, length = 0; from < count; from += length, option++) {
        context_spend(pool_context(options->pool), 1);
        length = length_of(sifting.parts + from);
        sift_option(&sifting, sifting.parts + from, length,
                    has_scores ? sifting.scores[option] : 0);
    }
    release_index(options);
    close_gap(&sifting, option, unfinished);
    return sifting.open_parts;
}

static int compare_weights(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* About the weight below which a quarter of a batch lies. It is that of an open option, so one at
 * least stays, and each listing takes the solver further. */
static uint64_t weight_to_keep(const OptionList *options, Sample *sample) {
    sort_items(pool_context(options->pool), sample->weights, sample->count, sizeof(uint64_t),
               compare_weights);
    size_t wanted = batch_of(options) / 4 / sample->gap;
    return wanted < sample->count ? sample->weights[wanted] : UINT64_MAX;
}

/* The first listing ends early if the options are getting heavier, and a batch of them are about as
 * light as so many can be. No later one would be tried before those, and they may well settle it.
 */
static void thin_out(OptionList *options, size_t *unfinished) {
    Sample sample = {.gap = (*unfinished - options->first_part) / WEIGHED + 1};
    if (sift(options, unfinished, &sample, UINT64_MAX) <= batch_of(options) / 2) {
        return;
    }
    uint64_t heaviest = weight_to_keep(options, &sample);
    bool has_lightest =
        heaviest <= OPTION_BATCH && *unfinished > options->first_part &&
        weight_of(options->store, options->parts.items + *unfinished - 1, 1) > heaviest;
    sift(options, unfinished, NULL, heaviest);
    options->is_stopped |= !options->is_later && options->is_partial && has_lightest;
}

void option_list_make_room(OptionList *options, size_t *unfinished) {
    if (options->parts.count >= options->batch_end) {
        if (!options->is_stopped && options->parts.count - options->first_part < INT32_MAX) {
            thin_out(options, unfinished);
            options->is_partial |= options->is_stopped;
        }
        size_t twice = 2 * (options->parts.count - options->first_part);
        options->batch_end =
            options->first_part + (twice > batch_of(options) ? twice : batch_of(options));
    }
    VEC_RESERVE(options->pool, &options->parts, 1);
    options->end =
        options->parts.capacity < options->batch_end ? options->parts.capacity : options->batch_end;
}
