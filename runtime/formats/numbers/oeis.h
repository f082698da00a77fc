/* The terms of a sequence as the OEIS shows them, with no index beside each: `0, 1, 2, 3, 1` from
 * an entry's page, `A002186 ,0,1,2,` from the stripped file, or the %S, %T and %U lines of an
 * entry. */
#ifndef GRUNDY_FORMATS_NUMBERS_OEIS_H
#define GRUNDY_FORMATS_NUMBERS_OEIS_H

#include "runtime/formats/numbers/lines.h"

typedef struct {
    int64_t value, line;
} OeisTerm;

typedef struct {
    VEC(OeisTerm) terms;
    bool has_offset;
    int64_t offset; /* the first term's index, from a %O line */
    bool goes_on;   /* the last line of terms ended in a comma */
} OeisData;

/* How many terms the line has, if it is nothing but numbers with commas between; else 0. */
size_t oeis_count_bare_terms(Pool *pool, const Source *line);

/* Takes the reader's line if it is marked as the OEIS's, if it follows terms, or if the caller has
 * found it to be bare terms. Returns false for any other. */
bool oeis_take_line(OeisData *data, const LineReader *reader, bool is_bare);

#endif
