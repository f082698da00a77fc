/* Splits a line into cells. Spaces, tabs, commas and semicolons part them, double quotes may
 * surround one, and # starts a comment. */
#ifndef GRUNDY_FORMATS_NUMBERS_CELLS_H
#define GRUNDY_FORMATS_NUMBERS_CELLS_H

#include "runtime/formats/numbers/numbers.h"

typedef struct {
    Span span;      /* without its quotes */
    int64_t number; /* if is_read */
    bool is_read;
} Entry;

/* Serves all the lines of a file, since one line can show how the next is meant. */
typedef struct {
    Pool *pool;
    Layout layout;
    char separator;   /* that the file has declared, or 0 */
    bool comma_parts; /* some comma so far can only be a separator */
    /* Of the latest line. */
    VEC(Entry) entries;
    Span doubt; /* the first such as 1,234, which was split in two; else NO_SPAN */
} Cells;

/* Takes a line of nothing but plain numbers, which most are. Returns false for any other. */
bool cells_split_plain(Cells *cells, const Source *line);

/* Takes any line. Fails at an empty cell, and at a separator that may be a part of a number. */
void cells_split(Cells *cells, const Source *line);

/* For a caller that has nothing to settle the doubt by. */
_Noreturn void cells_refuse_doubt(Context *context, Span doubt);

static inline int64_t cells_number(const Cells *cells, size_t index) {
    const Entry *entry = &cells->entries.items[index];
    return entry->is_read ? entry->number
                          : numbers_read(pool_context(cells->pool), entry->span, &cells->layout);
}

#endif
