/* From one case of a rule to the families of take-and-break moves that it is exactly equal to. */
#ifndef GRUNDY_LANG_SHAPE_TERMS_H
#define GRUNDY_LANG_SHAPE_TERMS_H

#include "lang/shape/cases.h"

typedef struct {
    Pool *pool; /* for the terms and their witnesses, which outlive the reader */
    const KindNode *kind;
    int64_t first_heap;
    VEC(HeapTerm) terms;
} TermList;

/* The case's value is the result of the move. */
void terms_of_case(Reader *reader, TermList *list, int rule, const Case *one);

#endif
