// What the baselines share. Each prints one JSON object, with the keys of grundy's own answer.
// They use nothing of the product, and trust the arguments that cases.py gives them.
#ifndef GRUNDY_TESTS_BENCH_BASELINE_H
#define GRUNDY_TESTS_BENCH_BASELINE_H

#include <inttypes.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int64_t count, sum, zeros, largest, last;
} Summary;

static inline void require(bool holds, const char *complaint) {
    if (!holds) {
        fprintf(stderr, "%s\n", complaint);
        exit(2);
    }
}

static inline void *zeroed(size_t count, size_t size) {
    void *const memory = calloc(count + 1, size);
    require(memory != NULL, "out of memory");
    return memory;
}

static inline int64_t number(const char *text) {
    return strtoll(text, NULL, 10);
}

// The least value not marked. The array must end in an unmarked byte.
static inline int64_t mex(const uint8_t *seen) {
    int64_t value = 0;
    while (seen[value]) {
        value++;
    }
    return value;
}

static inline void summary_add(Summary *summary, int64_t value) {
    summary->count++;
    summary->sum += value;
    summary->zeros += value == 0;
    summary->largest = value > summary->largest ? value : summary->largest;
    summary->last = value;
}

// `moves` is how many moves the rules give, or 0 where no target needs to know.
static inline void summary_print(const Summary *summary, int64_t moves) {
    printf("{\"count\": %" PRId64 ", \"sum\": %" PRId64 ", \"zeros\": %" PRId64
           ", \"largest\": %" PRId64 ", \"last\": %" PRId64 ", \"moves\": %" PRId64 "}\n",
           summary->count, summary->sum, summary->zeros, summary->largest, summary->last, moves);
}

static inline void value_print(int64_t value, int64_t moves) {
    printf("{\"sg\": %" PRId64 ", \"moves\": %" PRId64 "}\n", value, moves);
}

#endif
