/* Freeing the keys that only a search knew of, and has let go: see Store.borrower. */
#include "runtime/position/keys.h"

static Shelf *shelf_of(const Store *store, Position position) {
    return &store->kinds[position_kind_index(position)].keys;
}

/* The games in a permanent list were held when its key was written. */
void store_hold(Store *store, Value value) {
    for (int64_t i = 0; value_is_game(value) && i < game_size(value); i++) {
        Position part = game_part(value, i);
        if (part & INTERNED_BIT) {
            shelf_hold(shelf_of(store, part), part & PAYLOAD_MASK);
        }
    }
    if (value.type == VALUE_LIST && value.list->items != NULL && !value.list->is_permanent) {
        for (int64_t i = 0; i < value.list->length; i++) {
            store_hold(store, value.list->items[i]);
        }
    }
}

int64_t store_loose_count(const Store *store) {
    int64_t count = 0;
    for (size_t i = 0; i < store->table->kind_count; i++) {
        count += (int64_t)(store->kinds[i].keys.count - store->kinds[i].keys.held_count);
    }
    return count;
}

void store_mark(Store *store, Position position) {
    if (position & INTERNED_BIT) {
        shelf_mark(shelf_of(store, position), position & PAYLOAD_MASK);
    }
}

/* Any list may have cached a number that is now to be free, so all such caches are made void. */
static void sweep_lists(Store *store) {
    uint64_t numbered = (uint64_t)store->forgotten_lists + store->shared_lists.count;
    if (store->shared_keys.count == 0 || numbered > INT32_MAX) {
        return;
    }
    for (size_t number = 0; number < store->shared_lists.count; number++) {
        if (shelf_has_flag(&store->shared_keys, number, SHELF_HELD)) {
            key_mark_list(store, number);
        }
    }
    for (size_t i = 0; i < store->table->kind_count; i++) {
        const Shelf *keys = &store->kinds[i].keys;
        for (size_t number = 0; number < keys->places.count; number++) {
            if (shelf_has_flag(keys, number, SHELF_USED)) {
                key_mark_lists_in(store, shelf_key(keys, number));
            }
        }
    }
    store->forgotten_lists = (uint32_t)numbered;
    shelf_sweep(&store->shared_keys);
}

void store_sweep(Store *store) {
    for (size_t i = 0; i < store->table->kind_count; i++) {
        shelf_sweep(&store->kinds[i].keys);
    }
    sweep_lists(store);
}
