/* What a search knows of one position, as a record in a checkpoint. The position is written by its
 * fields, so nothing depends on how the store keeps it. The manual gives the bytes. */
#ifndef GRUNDY_FORMATS_RECORDS_H
#define GRUNDY_FORMATS_RECORDS_H

#include "runtime/solve/search/keeping.h"

enum { LONGEST_RECORD = 1 << 16 };

/* `out` has room for LONGEST_RECORD bytes. Returns the length, or 0 if that is not enough. */
size_t record_write(Store *store, Arena *scratch, Finding finding, uint8_t *out);

/* Returns the length, or 0 unless the bytes begin with a record of a legal position. */
size_t record_read(Machine *machine, const uint8_t *bytes, size_t size, Finding *finding);

#endif
