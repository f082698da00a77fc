#include "runtime/solve/search/memo.h"

#include <string.h>

#include "runtime/base/integers.h"

/* A position in the hash table takes about 12 bytes, so an array pays from here on. */
enum {
    CELLS_PER_POSITION = 12,
    SMALL_ARRAY = 1024,
    LONG_RUN = 20000,
    EARLY_BYTES_PER_POSITION = 48,
    LARGEST_EARLY_ARRAY = 1 << 27
};

/* Of the spare slots, the last GLANCE stay empty. */
enum { FIRST_HOMES = 32, SMALL_TABLE = 1 << 16, SPARE_SLOTS = 40, GLANCE = 4 };

/* Keys with the top bit are too scattered for a box, and must not spoil it for the others. */
#define BOX_BITS (PAYLOAD_MASK >> 1)
#define POSITION_BITS (UINT64_MAX >> 1)

Memo *memo_new(Pool *pool) {
    Memo *memo = POOL_NEW(pool, Memo);
    memo->pool = pool;
    return memo;
}

static uint32_t encode(uint32_t cell) {
    return cell << 1 | cell >> 31;
}

static int size_for(uint32_t code) {
    return code <= UINT8_MAX ? 1 : code <= UINT16_MAX ? 2 : 4;
}

static inline void write_code(void *cells, int size, size_t index, uint32_t code) {
    if (size == 1) {
        WRITE_WHOLE((uint8_t *)cells + index, (uint8_t)code);
    } else if (size == 2) {
        WRITE_WHOLE((uint16_t *)cells + index, (uint16_t)code);
    } else {
        WRITE_WHOLE((uint32_t *)cells + index, code);
    }
}

/* Homes keep their order as the table grows. */
static inline size_t home_of(const MemoFamily *family, uint64_t payload) {
    uint64_t mixed = (payload ^ payload >> 27) * UINT64_C(0x9E3779B97F4A7C15);
    return (size_t)(sizeof(size_t) == 4 ? (mixed >> 32) * family->homes >> 32
                                        : (uint64_t)((Wide)mixed * family->homes >> 64));
}

static uint32_t probe(const MemoFamily *family, uint64_t key, size_t at) {
    for (;; at++) {
        uint64_t slot = __atomic_load_n(&family->slots[at], __ATOMIC_ACQUIRE);
        if ((slot ^ key) <= LARGE_CODE) {
            return (slot ^ key) < LARGE_CODE ? (uint32_t)(slot ^ key)
                                             : READ_WHOLE(&family->large_codes[at]);
        }
        if (slot == 0) {
            return 0;
        }
    }
}

/* Which of the first few slots has the key cannot be foreseen, so they are read without a branch.
 */
static inline uint32_t code_from_home(const MemoFamily *family, Position position, size_t home) {
    uint64_t key = position << SLOT_CODE_BITS;
    uint64_t least = UINT64_MAX;
#pragma GCC unroll 4
    for (int i = 0; i < GLANCE; i++) {
        uint64_t difference = READ_WHOLE(&family->slots[home + i]) ^ key;
        least = difference < least ? difference : least;
    }
    return least < LARGE_CODE ? (uint32_t)least : probe(family, key, home);
}

uint32_t memo_hashed_code(const MemoFamily *family, Position position) {
    size_t home = home_of(family, position & PAYLOAD_MASK);
    if (family->large_codes != NULL) {
        __builtin_prefetch(&family->large_codes[home]);
        return probe(family, position << SLOT_CODE_BITS, home);
    }
    return code_from_home(family, position, home);
}

/* GCC takes a function that only prefetches to have no effect, and drops calls to it. */
ALWAYS_INLINE size_t prefetch_home(const MemoFamily *family, Position position) {
    size_t home = home_of(family, position & PAYLOAD_MASK);
    __builtin_prefetch(&family->slots[home]);
    __builtin_prefetch(&family->slots[home + GLANCE - 1]);
    return home;
}

void memo_prefetch(const Memo *memo, const Position *positions, size_t count) {
    for (size_t i = 0; i < count && i < MEMO_BATCH; i++) {
        const MemoFamily *family = memo->families[(positions[i] & POSITION_BITS) >> PAYLOAD_BITS];
        if (family != NULL && (positions[i] & family->outside) != 0) {
            prefetch_home(family, positions[i]);
        } else if (family != NULL) {
            __builtin_prefetch((const char *)family->cells +
                               memo_index(family, positions[i]) * (size_t)family->cell_size);
        }
    }
}

/* These two are quick for the positions in the family of the first. */
static void get_all_hashed(const Memo *memo, const MemoFamily *family, const Position *positions,
                           size_t count, uint32_t *restrict cells) {
    size_t homes[MEMO_BATCH];
    for (size_t i = 0; i < count; i++) {
        homes[i] = prefetch_home(family, positions[i]);
    }
    uint64_t outside = family->outside;
    Position first = positions[0];
    for (size_t i = 0; i < count; i++) {
        Position position = positions[i];
        bool is_other = (position ^ first) << 1 >> (PAYLOAD_BITS + 1) || !(position & outside);
        cells[i] = UNLIKELY(is_other) ? memo_get(memo, position & POSITION_BITS)
                                      : memo_decode(code_from_home(family, position, homes[i]));
    }
}

ALWAYS_INLINE void get_all_boxed(const Memo *memo, const MemoFamily *family, int size, int runs,
                                 const Position *positions, size_t count,
                                 uint32_t *restrict cells) {
    const void *codes = family->cells;
    uint64_t tested = (family->outside | ~PAYLOAD_MASK) & POSITION_BITS;
    uint64_t expected = positions[0] & tested;
    MemoRun first = family->runs[0];
    for (size_t i = 0; i < count; i++) {
        Position position = positions[i];
        size_t index = runs == 1 ? (size_t)((position & first.mask) >> first.shift)
                                 : memo_index(family, position);
        cells[i] = UNLIKELY((position & tested) != expected)
                       ? memo_get(memo, position & POSITION_BITS)
                       : memo_decode(memo_read_code(codes, size, index));
    }
}

void memo_get_all(const Memo *memo, const Position *positions, size_t count, uint32_t *cells) {
    const MemoFamily *family = memo->families[(positions[0] & POSITION_BITS) >> PAYLOAD_BITS];
    if (family == NULL) {
        for (size_t i = 0; i < count; i++) {
            cells[i] = memo_get(memo, positions[i] & POSITION_BITS);
        }
    } else if (positions[0] & family->outside) {
        get_all_hashed(memo, family, positions, count, cells);
    } else if (family->run_count > 1 || family->cell_size > 2) {
        get_all_boxed(memo, family, family->cell_size, 0, positions, count, cells);
    } else if (family->cell_size == 1) {
        get_all_boxed(memo, family, 1, 1, positions, count, cells);
    } else {
        get_all_boxed(memo, family, 2, 1, positions, count, cells);
    }
}

/* Returns the slot that has the key, claiming an empty one if need be, or NULL if it cannot. */
static uint64_t *claim_slot(MemoFamily *family, uint64_t payload) {
    uint64_t key = payload << SLOT_CODE_BITS;
    for (size_t at = home_of(family, payload); at < family->homes + SPARE_SLOTS - GLANCE; at++) {
        uint64_t slot = READ_WHOLE(&family->slots[at]);
        if (slot == 0 && family->room == 0) {
            return NULL;
        }
        if (slot == 0 && __atomic_compare_exchange_n(&family->slots[at], &slot, key, false,
                                                     __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
            family->room--;
            family->count++;
            return &family->slots[at];
        }
        if ((slot ^ key) <= LARGE_CODE) {
            return &family->slots[at];
        }
    }
    return NULL;
}

static bool put_hashed(MemoFamily *family, Position position, uint32_t code) {
    if ((position & PAYLOAD_MASK) <= BOX_BITS) {
        family->seen |= position;
        family->unseen |= ~position;
    }
    family->code_bits |= code;
    bool is_large = code >= LARGE_CODE;
    uint64_t *slot = is_large && family->large_codes == NULL
                         ? NULL
                         : claim_slot(family, position & PAYLOAD_MASK);
    if (slot == NULL) {
        return false;
    }
    if (is_large) {
        WRITE_WHOLE(&family->large_codes[slot - family->slots], code);
    }
    __atomic_store_n(slot, position << SLOT_CODE_BITS | (is_large ? LARGE_CODE : code),
                     __ATOMIC_RELEASE);
    return true;
}

static inline bool put(MemoFamily *family, Position position, uint32_t code) {
    if (position & family->outside) {
        return put_hashed(family, position, code);
    }
    if (UNLIKELY((uint64_t)code >> 8 * family->cell_size != 0)) {
        return false;
    }
    size_t index = memo_index(family, position);
    family->count += memo_read_code(family->cells, family->cell_size, index) == 0;
    write_code(family->cells, family->cell_size, index, code);
    return true;
}

bool memo_try_set(Memo *memo, Position position, uint32_t cell) {
    MemoFamily *family = memo->families[position >> PAYLOAD_BITS];
    return family != NULL && put(family, position, encode(cell));
}

static uint64_t volume_of(uint64_t bits) {
    return UINT64_C(1) << bit_count(bits & PAYLOAD_MASK);
}

static void fit_box(MemoFamily *family, uint64_t bits) {
    family->outside = PAYLOAD_MASK & ~bits;
    family->run_count = 0;
    for (uint64_t left = bits & PAYLOAD_MASK; left != 0;) {
        uint64_t lowest = left & -left;
        uint64_t mask = left & ~(left + lowest);
        family->runs[family->run_count++] =
            (MemoRun){mask, bit_count(family->outside & (lowest - 1))};
        left ^= mask;
    }
}

static size_t most_slots(size_t homes) {
    return homes < SMALL_TABLE ? homes / 2 : homes / 5 * 4;
}

static void open_slots(Pool *pool, MemoFamily *family, size_t homes) {
    family->slots = POOL_ARRAY(pool, uint64_t, (uint64_t)homes + SPARE_SLOTS);
    family->homes = homes;
    family->room = most_slots(homes);
}

/* Takes each slot from `first` on to its home. None may lie before that. */
static void rehome(MemoFamily *family, size_t first, size_t end) {
    uint64_t *slots = family->slots;
    for (size_t from = first; from < end; from++) {
        uint64_t slot = slots[from];
        if (slot == 0) {
            continue;
        }
        slots[from] = 0;
        size_t to = home_of(family, slot >> SLOT_CODE_BITS);
        while (slots[to] != 0) {
            to++;
        }
        slots[to] = slot;
        if (family->large_codes != NULL) {
            family->large_codes[to] = family->large_codes[from];
        }
    }
}

/* Needs no second table: once the slots are moved to the far end, none lies before its new home. */
static void grow_slots(Pool *pool, MemoFamily *family) {
    size_t old = family->homes;
    size_t slot_size = sizeof(uint64_t) + (family->large_codes != NULL ? sizeof(uint32_t) : 0);
    size_t added = pool_growth(pool, old < SMALL_TABLE ? old : old / 5 * 2, slot_size);
    uint64_t end = (uint64_t)old + added + SPARE_SLOTS;
    uint64_t *slots = family->slots = pool_resize(pool, family->slots, end, sizeof *slots);
    uint32_t *large = family->large_codes;
    if (large != NULL) {
        large = family->large_codes = pool_resize(pool, large, end, sizeof *large);
        memmove(large + added, large, (old + SPARE_SLOTS) * sizeof *large);
    }
    memmove(slots + added, slots, (old + SPARE_SLOTS) * sizeof *slots);
    memset(slots, 0, added * sizeof *slots);
    family->homes += added;
    family->room += most_slots(family->homes) - most_slots(old);
    rehome(family, added, (size_t)end);
}

static void widen_cells(Pool *pool, MemoFamily *family, int size) {
    uint64_t volume = volume_of(~family->outside);
    family->cells = pool_resize(pool, family->cells, volume, (size_t)size);
    for (size_t i = (size_t)volume; i-- > 0;) {
        write_code(family->cells, size, i, memo_read_code(family->cells, family->cell_size, i));
    }
    family->cell_size = size;
}

/* Returns false if the code fits already. */
static bool widen_for(Pool *pool, MemoFamily *family, Position position, uint32_t code) {
    if (!(position & family->outside) && size_for(code) > family->cell_size) {
        widen_cells(pool, family, size_for(code));
        return true;
    }
    if ((position & family->outside) && code >= LARGE_CODE && family->large_codes == NULL) {
        family->large_codes = POOL_ARRAY(pool, uint32_t, family->homes + SPARE_SLOTS);
        return true;
    }
    return false;
}

static uint32_t code_in_slot(const MemoFamily *family, size_t at) {
    uint32_t code = family->slots[at] & LARGE_CODE;
    return code == LARGE_CODE ? family->large_codes[at] : code;
}

/* The payload of the next cell in the array; 0 after the last. */
static uint64_t next_in_box(const MemoFamily *family, uint64_t payload) {
    uint64_t box = PAYLOAD_MASK & ~family->outside;
    return (payload - box) & box;
}

typedef struct {
    Pool *pool;
    MemoFamily *to;
    const MemoFamily *from;
} Removal;

static void move_cells(Context *context, MemoFamily *to, const MemoFamily *from) {
    uint64_t payload = 0;
    size_t index = 0;
    do {
        HEED_LIMITS(context, index);
        write_code(to->cells, to->cell_size, memo_index(to, payload),
                   memo_read_code(from->cells, from->cell_size, index++));
        payload = next_in_box(from, payload);
    } while (payload != 0);
}

static void move_family(void *data) {
    const Removal removal = *(Removal *)data;
    Context *context = pool_context(removal.pool);
    const MemoFamily *from = removal.from;
    MemoFamily *to = removal.to;
    size_t strays = 0;
    for (size_t i = 0; i < from->homes + SPARE_SLOTS; i++) {
        HEED_LIMITS(context, i);
        strays += (from->slots[i] >> SLOT_CODE_BITS & to->outside) != 0;
    }
    open_slots(removal.pool, to, FIRST_HOMES + 2 * strays);
    to->cells = pool_alloc(removal.pool, volume_of(~to->outside), (size_t)to->cell_size);
    move_cells(context, to, from);
    for (size_t i = 0; i < from->homes + SPARE_SLOTS; i++) {
        HEED_LIMITS(context, i);
        uint64_t payload = from->slots[i] >> SLOT_CODE_BITS;
        uint32_t code = code_in_slot(from, i);
        while (code != 0 && !put(to, payload, code)) {
            if (!widen_for(removal.pool, to, payload, code)) {
                grow_slots(removal.pool, to);
            }
        }
    }
}

/* The family is left as it was if a limit is met. */
static void enlarge_box(Pool *pool, MemoFamily *family, int cell_size) {
    MemoFamily next = {.cell_size = cell_size};
    fit_box(&next, family->seen);
    bool is_moved = context_try(pool_context(pool), move_family, &(Removal){pool, &next, family});
    const MemoFamily *spare = is_moved ? family : &next;
    pool_release(pool, spare->cells);
    pool_release(pool, spare->slots);
    pool_release(pool, spare->large_codes);
    if (!is_moved) {
        context_rethrow(pool_context(pool));
    }
    next.count = family->count;
    next.seen = family->seen;
    next.unseen = family->unseen;
    *family = next;
}

/* A search that has filled some of one corner of the box will probably fill the rest, so it gets
 * the array early, which is also much the faster. */
static void make_room(Pool *pool, MemoFamily *family) {
    int cell_size = (int)larger(family->cell_size, size_for(family->code_bits));
    uint64_t count = family->count;
    uint64_t volume = volume_of(family->seen);
    uint64_t bytes_so_far = volume_of(family->seen & family->unseen) * (uint64_t)cell_size;
    bool is_dense =
        volume <= SMALL_ARRAY + count * CELLS_PER_POSITION ||
        (count >= LONG_RUN && bytes_so_far <= count * EARLY_BYTES_PER_POSITION &&
         volume <= LARGEST_EARLY_ARRAY && volume * (uint64_t)cell_size < pool_available(pool) / 8);
    if (is_dense && (family->seen & family->outside) != 0 &&
        volume * (uint64_t)cell_size < pool_available(pool)) {
        enlarge_box(pool, family, cell_size);
    } else {
        grow_slots(pool, family);
    }
}

static MemoFamily *new_family(Pool *pool, Position position) {
    MemoFamily *family = POOL_NEW(pool, MemoFamily);
    *family = (MemoFamily){POOL_NEW(pool, uint8_t), PAYLOAD_MASK, .cell_size = 1,
                           .seen = position & ~PAYLOAD_MASK};
    open_slots(pool, family, FIRST_HOMES);
    return family;
}

__attribute__((noinline)) static void set_slowly(Memo *memo, Position position, uint32_t code) {
    if (memo->recall_loans != NULL) {
        memo->recall_loans(memo->lender);
    }
    MemoFamily **family = &memo->families[position >> PAYLOAD_BITS];
    if (*family == NULL) {
        *family = new_family(memo->pool, position);
    }
    while (!put(*family, position, code)) {
        if (!widen_for(memo->pool, *family, position, code)) {
            make_room(memo->pool, *family);
        }
    }
}

void memo_set(Memo *memo, Position position, uint32_t cell) {
    if (UNLIKELY(!memo_try_set(memo, position, cell))) {
        set_slowly(memo, position, encode(cell));
    }
}

/* In golden-ratio strides, a few at a time. In the order of their homes they would pile up at one
 * end of any table that they were put into while it grew. */
static void visit_slots(const MemoFamily *family, Position base, MemoVisitor visit, void *data) {
    enum { AT_ONCE = 8 };
    size_t end = family->homes + SPARE_SLOTS;
    int bits = bit_length(end / AT_ONCE);
    size_t mask = ((size_t)1 << bits) - 1;
    size_t stride = (size_t)(UINT64_C(0x9E3779B97F4A7C15) >> 1 >> (63 - bits)) | 1;
    for (size_t i = 0; i <= mask; i++) {
        size_t first = (i * stride & mask) * AT_ONCE;
        for (size_t at = first; at < first + AT_ONCE && at < end; at++) {
            uint32_t code = code_in_slot(family, at);
            if (code != 0) {
                visit(data, base | family->slots[at] >> SLOT_CODE_BITS, memo_decode(code));
            }
        }
    }
}

void memo_visit(Memo *memo, MemoScope scope, MemoVisitor visit, void *data) {
    if (memo->recall_loans != NULL) {
        memo->recall_loans(memo->lender);
    }
    for (Position i = 0; i < FAMILY_COUNT; i++) {
        const MemoFamily *family = memo->families[i];
        Position base = i << PAYLOAD_BITS;
        bool has_box = family != NULL && (scope == MEMO_ALL || (base & INTERNED_BIT));
        size_t volume = has_box ? (size_t)volume_of(~family->outside) : 0;
        uint64_t payload = 0;
        for (size_t at = 0; at < volume; at++, payload = next_in_box(family, payload)) {
            uint32_t code = memo_read_code(family->cells, family->cell_size, at);
            if (code != 0) {
                visit(data, base | payload, memo_decode(code));
            }
        }
        if (family != NULL) {
            visit_slots(family, base, visit, data);
        }
    }
}

static void filter_box(MemoFamily *family, Position base, MemoFilter keeps, void *data) {
    size_t volume = (size_t)volume_of(~family->outside);
    uint64_t payload = 0;
    for (size_t at = 0; at < volume; at++, payload = next_in_box(family, payload)) {
        if (memo_read_code(family->cells, family->cell_size, at) != 0 &&
            !keeps(data, base | payload)) {
            write_code(family->cells, family->cell_size, at, 0);
            family->count--;
        }
    }
}

/* In a smaller table no home is later than it was. What overflows its end is dropped too. */
static void filter_slots(MemoFamily *family, Position base, MemoFilter keeps, void *data) {
    size_t end = family->homes + SPARE_SLOTS;
    size_t kept = 0;
    for (size_t at = 0; at < end; at++) {
        uint64_t slot = family->slots[at];
        if (code_in_slot(family, at) != 0 && keeps(data, base | slot >> SLOT_CODE_BITS)) {
            kept++;
        } else if (slot != 0) {
            family->slots[at] = 0;
            family->count--;
        }
    }
    size_t enough = FIRST_HOMES + (kept < SMALL_TABLE ? 5 : 3) * (kept / 2);
    family->homes = enough < family->homes ? enough : family->homes;
    family->room = most_slots(family->homes) - kept;
    rehome(family, 0, end);
    for (size_t at = family->homes + SPARE_SLOTS - GLANCE; at < end; at++) {
        family->count -= family->slots[at] != 0;
        family->slots[at] = 0;
    }
}

void memo_filter(Memo *memo, MemoFilter keeps, void *data) {
    for (Position i = 0; i < FAMILY_COUNT; i++) {
        MemoFamily *family = memo->families[i];
        if (family == NULL) {
            continue;
        }
        if (i << PAYLOAD_BITS & INTERNED_BIT) {
            filter_box(family, i << PAYLOAD_BITS, keeps, data);
        }
        filter_slots(family, i << PAYLOAD_BITS, keeps, data);
        size_t end = family->homes + SPARE_SLOTS;
        family->slots = pool_resize(memo->pool, family->slots, end, sizeof(uint64_t));
        if (family->large_codes != NULL) {
            family->large_codes =
                pool_resize(memo->pool, family->large_codes, end, sizeof(uint32_t));
        }
    }
}

/* A table that is nearly full grows now, or the loans would end as soon as they began. */
static void prepare_loans(Memo *memo, size_t family, Memo *const *loans, size_t count) {
    if (memo->families[family]->room < memo->families[family]->homes / 16) {
        make_room(memo->pool, memo->families[family]);
    }
    for (size_t i = 0; i < count; i++) {
        if (loans[i]->families[family] == NULL) {
            loans[i]->families[family] = POOL_NEW(loans[i]->pool, MemoFamily);
        }
    }
}

void memo_lend(Memo *memo, Memo *const *loans, size_t count) {
    for (size_t i = 0; i < FAMILY_COUNT; i++) {
        if (memo->families[i] != NULL) {
            prepare_loans(memo, i, loans, count);
        }
    }
    for (size_t i = 0; i < FAMILY_COUNT; i++) {
        MemoFamily *family = memo->families[i];
        for (size_t j = 0; family != NULL && j < count; j++) {
            MemoFamily *view = loans[j]->families[i];
            *view = *family;
            view->count = 0;
            view->room /= count + 1 - j;
            family->room -= view->room;
        }
    }
}

void memo_take_back(Memo *memo, const Memo *loan) {
    for (size_t i = 0; i < FAMILY_COUNT; i++) {
        const MemoFamily *view = loan->families[i];
        MemoFamily *family = memo->families[i];
        if (view != NULL) {
            family->room += view->room;
            family->count += view->count;
            family->seen |= view->seen;
            family->unseen |= view->unseen;
            family->code_bits |= view->code_bits;
        }
    }
}
