/* A position is a number that means something only to its own store. To cross to another, a value
 * is written out with the fields of each position in it. */
#ifndef GRUNDY_POSITION_PORTABLE_H
#define GRUNDY_POSITION_PORTABLE_H

#include "runtime/position/store.h"

typedef struct {
    Value value; /* in which a game is a VALUE_SUM that holds a list of [kind, fields...] */
} Portable;

Portable portable_write(Store *store, Arena *arena, Value value);

/* The store must be of the same rules. It only reads the portable value. */
Value portable_read(Store *store, Arena *arena, Portable portable);

#endif
