/* Values as strings of bytes, for interning: equal values, and only they, have equal keys. A key
 * means nothing outside the store that wrote it. */
#ifndef GRUNDY_POSITION_KEYS_H
#define GRUNDY_POSITION_KEYS_H

#include "runtime/position/store.h"

/* Leaves the key in store->key, and returns the depth of the deepest value. */
int key_write(Store *store, const Value *values, size_t count);

/* The lists among the fields go in the arena. */
void key_read_fields(Store *store, const uint8_t *key, const Kind *kind, Arena *arena,
                     Value *fields);

/* Whether a negative number is in the list, at any depth. It is remembered for a shared list. */
bool key_has_negative(Store *store, const List *list);

/* See store_weight. */
uint64_t key_weight(const Store *store, ShelvedKey key, bool has_masks);

/* For a sweep: marks a shared list, or those that a key mentions, and all the lists in them. */
void key_mark_list(Store *store, size_t number);
void key_mark_lists_in(Store *store, ShelvedKey key);

#endif
