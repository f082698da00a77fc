/* A small number for each position, 0 until set. Each family of positions starts in a hash table
 * and moves to a plain array as soon as it fills enough of the box that its keys span. The box is
 * all the keys that can be made of the bits seen so far, whatever those bits mean.
 *
 * A number is stored as a code, with its top bit moved to the bottom, so that a flag there costs
 * little. Cells and slots are read and written whole, since other threads may have them on loan. */
#ifndef GRUNDY_SOLVE_SEARCH_MEMO_H
#define GRUNDY_SOLVE_SEARCH_MEMO_H

#include "runtime/position/store.h"

/* A slot is a payload followed by a code, or 0 if it is empty: the payload 0 is in every box. */
enum { SLOT_CODE_BITS = 64 - PAYLOAD_BITS, LARGE_CODE = (1 << SLOT_CODE_BITS) - 1 };

/* Adjacent bits of a payload, and how far down they move to make an index. */
typedef struct {
    uint64_t mask;
    int shift;
} MemoRun;

typedef struct {
    /* The array covers the payloads with no bit in `outside`. */
    void *cells;
    uint64_t outside;
    int cell_size, run_count;
    MemoRun runs[PAYLOAD_BITS / 2];
    /* The hash table holds the others. A few slots follow the last home, and end in empty ones. */
    uint64_t *slots;
    uint32_t *large_codes; /* for the slots that say LARGE_CODE; NULL until there is one */
    size_t homes, room;    /* the second is for new slots */
    size_t count;
    uint64_t seen, unseen; /* the bits set, and those clear, in some position of the hash table */
    uint32_t code_bits;    /* those set in some code of the hash table */
} MemoFamily;

typedef struct {
    Pool *pool;
    Task recall_loans; /* is called before anything moves; may be NULL */
    void *lender;
    MemoFamily *families[FAMILY_COUNT];
} Memo;

Memo *memo_new(Pool *pool);

#define READ_WHOLE(place) __atomic_load_n(place, __ATOMIC_RELAXED)
#define WRITE_WHOLE(place, value) __atomic_store_n(place, value, __ATOMIC_RELAXED)

static inline size_t memo_index(const MemoFamily *family, Position position) {
    uint64_t index = (position & family->runs[0].mask) >> family->runs[0].shift;
    for (int i = 1; i < family->run_count; i++) {
        index |= (position & family->runs[i].mask) >> family->runs[i].shift;
    }
    return (size_t)index;
}

static inline uint32_t memo_read_code(const void *cells, int size, size_t index) {
    return size == 1   ? READ_WHOLE((const uint8_t *)cells + index)
           : size == 2 ? READ_WHOLE((const uint16_t *)cells + index)
                       : READ_WHOLE((const uint32_t *)cells + index);
}

static inline uint32_t memo_decode(uint32_t code) {
    return code >> 1 | code << 31;
}

uint32_t memo_hashed_code(const MemoFamily *family, Position position);

static inline uint32_t memo_get(const Memo *memo, Position position) {
    const MemoFamily *family = memo->families[position >> PAYLOAD_BITS];
    if (UNLIKELY(family == NULL)) {
        return 0;
    }
    return memo_decode(
        (position & family->outside) == 0
            ? memo_read_code(family->cells, family->cell_size, memo_index(family, position))
            : memo_hashed_code(family, position));
}

enum { MEMO_BATCH = 128 };

/* Looks up from 1 to MEMO_BATCH positions, waiting for memory only once. Bit 63 is ignored. */
void memo_get_all(const Memo *memo, const Position *positions, size_t count, uint32_t *cells);

/* Starts to fetch what these positions will need. Bit 63 is ignored. */
void memo_prefetch(const Memo *memo, const Position *positions, size_t count);

/* Never allocates. Returns false, having done nothing, if it would have to. */
bool memo_try_set(Memo *memo, Position position, uint32_t cell);

/* Cannot fail to put back the 0 of a position that has been set. */
void memo_set(Memo *memo, Position position, uint32_t cell);

/* Nothing is gained by dropping a packed position from an array. */
typedef enum { MEMO_ALL, MEMO_DROPPABLE } MemoScope;
typedef void (*MemoVisitor)(void *data, Position position, uint32_t cell);
typedef bool (*MemoFilter)(void *data, Position position);

/* Shows each position whose cell is not 0. */
void memo_visit(Memo *memo, MemoScope scope, MemoVisitor visit, void *data);

/* Drops what is droppable and not kept, and gives back its memory. There must be no loan. */
void memo_filter(Memo *memo, MemoFilter keeps, void *data);

/* Makes each loan a view of the same cells with a share of the free slots, on which one other
 * thread may call all of the above but memo_set. Nothing is lent if this fails. */
void memo_lend(Memo *memo, Memo *const *loans, size_t count);

/* Ends a loan that is no longer in use. */
void memo_take_back(Memo *memo, const Memo *loan);

#endif
