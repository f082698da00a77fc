/* Finding the least value that no option has, while some options are still unsolved. Nothing here
 * allocates or fails, so any thread may use it.
 *
 * A position that must wait keeps, in place of the parts of its options: those of the unsolved
 * options only, the marks of the values seen, the number of parts kept, and then the parts to
 * solve, which are taken off the top until that number is reached. */
#ifndef GRUNDY_SOLVE_SEARCH_MEX_H
#define GRUNDY_SOLVE_SEARCH_MEX_H

#include <string.h>

#include "runtime/solve/search/path.h"

typedef struct {
    Position *parts;
    size_t limit;  /* the number of parts that there were at first; no mex is larger */
    uint8_t *seen; /* a mark for each value below that, and one for all the others */
    size_t read, kept;
    size_t option_start; /* among those kept */
    uint64_t total;      /* of the solved parts of the option in hand */
    size_t inner_parts;  /* that are not the last of their option */
} Mex;

static inline size_t mex_words(size_t limit) {
    return limit / sizeof(Position) + 1;
}

/* `marks` has room for mex_words. */
static inline Mex mex_begin(Position *parts, size_t count, uint64_t *marks) {
    marks[0] = 0;
    if (mex_words(count) > 1) {
        memset(marks, 0, mex_words(count) * sizeof *marks);
    }
    return (Mex){parts, count, .seen = (uint8_t *)marks};
}

static inline void mex_mark(const Mex *mex, uint64_t value) {
    mex->seen[value < mex->limit ? value : mex->limit] = 1;
}

/* The solved parts of an unsolved option are kept as one value. */
static inline void mex_take(Mex *mex, Position written, uint32_t cell) {
    Position part = written & ~LAST_PART;
    if (cell_is_solved(cell)) {
        mex->total ^= cell - CELL_FIRST_VALUE;
    } else if (part_is_value(part)) {
        mex->total ^= part;
    } else {
        mex->parts[mex->kept++] = part;
    }
    if (!(written & LAST_PART)) {
        mex->inner_parts++;
        return;
    }
    if (mex->kept == mex->option_start) {
        mex_mark(mex, mex->total);
    } else {
        if (mex->total != 0) {
            mex->parts[mex->kept++] = mex->total;
        }
        mex->parts[mex->kept - 1] |= LAST_PART;
        mex->option_start = mex->kept;
    }
    mex->total = 0;
}

/* The quick way, for options that are one part each in a plain array of bytes. Returns false unless
 * they all are, and are solved; what it has marked by then is right all the same. */
static inline bool mex_mark_from_array(const Mex *mex, const Memo *memo, const Position *batch,
                                       size_t count) {
    const MemoFamily *family = memo->families[(batch[0] & ~LAST_PART) >> PAYLOAD_BITS];
    if (family == NULL || (batch[0] & family->outside) || family->run_count != 1 ||
        family->cell_size != 1) {
        return false;
    }
    const uint8_t *codes = family->cells;
    MemoRun run = family->runs[0];
    Position expected = (batch[0] & ~run.mask) | LAST_PART;
    for (size_t i = 0; i < count; i++) {
        if (UNLIKELY((batch[i] & ~run.mask) != expected)) {
            return false;
        }
        uint32_t value =
            memo_decode(READ_WHOLE(&codes[(batch[i] & run.mask) >> run.shift])) - CELL_FIRST_VALUE;
        if (UNLIKELY(value > UINT8_MAX)) {
            return false;
        }
        mex_mark(mex, value);
    }
    return true;
}

/* Looks up the next batch of parts before `end`. */
static inline void mex_sift(Mex *mex, const Memo *memo, size_t end) {
    Mex own = *mex; /* which the marks cannot alias */
    size_t count = end - own.read < MEMO_BATCH ? end - own.read : MEMO_BATCH;
    const Position *batch = own.parts + own.read;
    if (own.total == 0 && own.kept == own.option_start &&
        mex_mark_from_array(&own, memo, batch, count)) {
        mex->read += count;
        return;
    }
    uint32_t cells[MEMO_BATCH];
    memo_get_all(memo, batch, count, cells);
    for (size_t i = 0; i < count; i++) {
        /* Most options are one solved part. */
        if (own.total == 0 && own.kept == own.option_start) {
            for (; i + 1 < count && (batch[i] & LAST_PART) && cell_is_solved(cells[i]); i++) {
                mex_mark(&own, cells[i] - CELL_FIRST_VALUE);
            }
        }
        mex_take(&own, batch[i], cells[i]);
    }
    own.read += count;
    *mex = own;
}

/* The cell for the position, once every option is marked. */
static inline uint32_t mex_cell(const Mex *mex) {
    mex->seen[mex->limit] = 0;
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    size_t value = 0;
    for (uint64_t word = 0; memcpy(&word, mex->seen + value, sizeof word), word == ones;) {
        value += sizeof word;
    }
    while (mex->seen[value]) {
        value++;
    }
    return (uint32_t)value + CELL_FIRST_VALUE;
}

/* The most that mex_put_off writes, from `parts` on. */
static inline size_t mex_room(const Mex *mex) {
    return 2 * mex->kept + mex_words(mex->limit) + 1;
}

/* Returns the first of the parts to solve, and sets *end past the last. */
static inline Position *mex_put_off(const Mex *mex, Position **end) {
    Position *next = mex->parts + mex->kept;
    memmove(next, mex->seen, mex_words(mex->limit) * sizeof *next);
    next += mex_words(mex->limit);
    *next++ = mex->kept;
    Position *first = next;
    for (size_t i = 0; i < mex->kept; i++) {
        if (!part_is_value(mex->parts[i] & ~LAST_PART)) {
            *next++ = mex->parts[i] & ~LAST_PART;
        }
    }
    *end = next;
    return first;
}

/* The first `kept` parts are then to be sifted again. */
static inline Mex mex_resume(Position *parts, size_t limit, size_t kept) {
    return (Mex){parts, limit, .seen = (uint8_t *)(parts + kept)};
}

#endif
