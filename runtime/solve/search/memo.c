#include "runtime/solve/search/memo.h"

#include "runtime/base/integers.h"

/* A cell is 4 bytes and a position in the hash table about 24, so an array pays from here on. */
enum {
    CELLS_PER_POSITION = 12,
    FIRST_SLOT_BITS = 4,
    SMALL_ARRAY = 1024,
    LONG_RUN = 20000,
    LARGEST_EARLY_ARRAY = 1 << 27
};

Memo *memo_new(Pool *pool, const Store *store) {
    Memo *memo = POOL_NEW(pool, Memo);
    memo->pool = pool;
    memo->store = store;
    return memo;
}

/* Fits the box around `payloads`, last field first, and returns the bits of an index. */
static int lay_out(MemoFamily *family, uint64_t payloads) {
    int index_bits = 0;
    family->outside = PAYLOAD_MASK;
    for (int i = 0; i < family->field_count; i++) {
        int at = i * family->field_bits;
        int room = i + 1 == family->field_count ? PAYLOAD_BITS - at : family->field_bits;
        int width = bit_length(payloads >> at & ((UINT64_C(1) << room) - 1));
        family->masks[i] = ((UINT64_C(1) << width) - 1) << at;
        family->shifts[i] = at - index_bits;
        family->outside &= ~family->masks[i];
        index_bits += width;
    }
    return index_bits;
}

static MemoFamily *new_family(Memo *memo, Position position) {
    const Kind *kind = store_kind(memo->store, position);
    bool has_fields = !(position & INTERNED_BIT) && kind->field_count > 0;
    MemoFamily *family = POOL_NEW(memo->pool, MemoFamily);
    family->field_count = has_fields ? (int)kind->field_count : 1;
    family->field_bits = memo->store->kinds[kind->index].field_bits;
    lay_out(family, 0);
    family->cells = POOL_NEW(memo->pool, uint32_t);
    family->slot_bits = FIRST_SLOT_BITS;
    family->slots = POOL_ARRAY(memo->pool, MemoSlot, 1 << FIRST_SLOT_BITS);
    return family;
}

static void put(MemoFamily *family, Position position, uint32_t cell) {
    if ((position & family->outside) == 0) {
        uint32_t *old = &family->cells[memo_index(family, position)];
        family->count += *old == 0;
        *old = cell;
        return;
    }
    MemoSlot *slot = memo_slot(family, position);
    family->hashed += slot->position == 0;
    family->count += slot->position == 0;
    *slot = (MemoSlot){position, cell};
}

static void move_cells(Context *context, MemoFamily *to, const MemoFamily *from) {
    uint64_t box = PAYLOAD_MASK & ~from->outside;
    uint64_t payload = 0;
    size_t index = 0;
    do {
        HEED_LIMITS(context, index);
        to->cells[memo_index(to, payload)] = from->cells[index++];
        payload = (payload - box) & box;
    } while (payload != 0);
}

typedef struct {
    Context *context;
    MemoFamily *to;
    const MemoFamily *from;
} Removal;

static void move_family(void *data) {
    const Removal removal = *(Removal *)data;
    const MemoFamily *from = removal.from;
    if (removal.to->cells != from->cells) {
        move_cells(removal.context, removal.to, from);
    }
    for (size_t i = 0; i < (size_t)1 << from->slot_bits; i++) {
        HEED_LIMITS(removal.context, i);
        if (from->slots[i].position != 0) {
            put(removal.to, from->slots[i].position, from->slots[i].cell);
        }
    }
}

/* A search that has filled one corner of the box will probably fill the rest, so it gets the array
 * early. The family is left as it was if a limit is met. */
__attribute__((noinline)) static void make_room(Memo *memo, MemoFamily *family) {
    MemoFamily next = *family;
    uint64_t room = SMALL_ARRAY + (uint64_t)family->count * CELLS_PER_POSITION;
    uint64_t volume_so_far = UINT64_C(1) << lay_out(&next, family->seen & family->unseen);
    uint64_t volume = UINT64_C(1) << lay_out(&next, family->seen);
    bool is_dense = volume <= room ||
                    (family->count >= LONG_RUN && volume_so_far <= room &&
                     volume <= LARGEST_EARLY_ARRAY && volume < pool_available(memo->pool) / 32);
    if (is_dense) {
        next.cells = POOL_ARRAY(memo->pool, uint32_t, (size_t)volume);
        next.slot_bits = FIRST_SLOT_BITS;
    } else {
        next = *family;
        next.slot_bits++;
    }
    next.slots = POOL_ARRAY(memo->pool, MemoSlot, (size_t)1 << next.slot_bits);
    next.hashed = 0;
    Context *context = pool_context(memo->pool);
    bool is_moved = context_try(context, move_family, &(Removal){context, &next, family});
    const MemoFamily *spare = is_moved ? family : &next;
    pool_release(memo->pool, is_dense ? spare->cells : NULL);
    pool_release(memo->pool, spare->slots);
    if (!is_moved) {
        context_rethrow(context);
    }
    next.count = family->count;
    *family = next;
}

void memo_set_hashed(Memo *memo, Position position, uint32_t cell) {
    MemoFamily **entry = &memo->families[position >> PAYLOAD_BITS];
    if (UNLIKELY(*entry == NULL)) {
        *entry = new_family(memo, position);
    }
    MemoFamily *family = *entry;
    family->seen |= position;
    family->unseen |= ~position;
    if (UNLIKELY((position & family->outside) != 0 &&
                 family->hashed >= (size_t)5 << (family->slot_bits - 3) &&
                 memo_slot(family, position)->position == 0)) {
        make_room(memo, family);
    }
    put(family, position, cell);
}
