/* What generated code and the program agree on. It is part of that code's text, after packing.h.
 *
 * Native code has no errors. At anything out of the ordinary, such as an overflow, a bad index or a
 * long loop, it gives up, and the bytecode takes that position instead. So every message, limit and
 * watch for runaways is written once, and one call is always short. */
#ifndef GRUNDY_NATIVE_INTERFACE_H
#define GRUNDY_NATIVE_INTERFACE_H

#include "runtime/position/packing.h"

enum { MOST_BOX_FIELDS = 6, BOX_FIELD_BITS = 31 };

/* One turn of a query's own loops may make this many of others. */
enum { QUERY_FUEL = 1 << 20 };

/* What a cell of a box holds. It is always 0 if the position is not known. */
typedef enum {
    CELLS_NARROW,  /* a byte, 1 more than a value */
    CELLS_WIDE,    /* the same in two bytes */
    CELLS_MISERE,  /* a byte, LOST_CELL or WON_CELL */
    CELLS_MARGINS, /* four bytes, MARGIN_BIAS more than a margin */
} CellForm;

enum { LARGEST_NARROW_CELL = 63, LARGEST_WIDE_CELL = 65535, LOST_CELL = 1, WON_CELL = 2 };
#define MARGIN_BIAS ((Word)1 << 31)

/* The positions whose fields run from 0 to less than `sizes`, in an array. */
typedef struct {
    Word sizes[MOST_BOX_FIELDS], strides[MOST_BOX_FIELDS];
    Word step; /* by which the last field counts: 1 or -1 */
    void *cells;
    CellForm form;
    unsigned
        *marks; /* for each wide cell, and one more: the last position that had an option of it */
    unsigned mark;
    int is_stuck;                  /* on an option with a part that is not known, */
    Word missing[MOST_BOX_FIELDS]; /* of which this is the first */
} NativeBox;

/* What a solver has in an array for a kind of a few numbers, so that a query can read it in place.
 */
typedef enum { VIEW_LOST_BITS, VIEW_8_BITS, VIEW_16_BITS, VIEW_32_BITS } ViewForm;

typedef struct {
    Word sizes[MOST_BOX_FIELDS], strides[MOST_BOX_FIELDS];
    Word end; /* the cells before this are there; 0 if there is no array */
    const void *cells;
    ViewForm form;
    Word bias; /* a cell is this much more than a value, or else less than it if it is not known */
} NativeView;

/* Negative if it is not known. A view of outcomes gives 1 for any value but 0. */
ALWAYS_INLINE Word view_cell(const NativeView *view, Word index) {
    if (view->form == VIEW_LOST_BITS) {
        return (Word)(~((const Key *)view->cells)[(Key)index / 64] >> (index & 63) & 1);
    }
    return (view->form == VIEW_8_BITS    ? (Word)((const unsigned char *)view->cells)[index]
            : view->form == VIEW_16_BITS ? (Word)((const unsigned short *)view->cells)[index]
                                         : (Word)((const unsigned *)view->cells)[index]) -
           view->bias;
}

typedef struct NativeRun {
    Key *parts, *parts_end; /* as in an OptionList; the first is moved past what is written */
    Word *scores;           /* with room for as many */
    Word *heap, *heap_end;  /* for lists */
    Word fuel;              /* turns of loops, for each position */
    Key skipped_rules;
    const Word *constants;
    /* Does what a numbered site of the code cannot: interns a position, or calls a built-in. Lists
     * go on `heap`. Returns the turns to pay for it, or 0 if the code must give up. */
    int (*call)(struct NativeRun *run, int site, const Word *arguments, Word *result);
    void *caller;
    NativeView view; /* of a query; any call may change it */
} NativeRun;

/* The one name that the code exports. The first two return 0 if they give up. `fields` are those of
 * an interned position, and otherwise null. */
typedef struct {
    int (*options)(NativeRun *run, Key position, const Word *fields);
    int (*images)(NativeRun *run, Key position, const Word *fields);
    /* Code for a box of one form has this entry alone. It solves `count` positions along the last
     * field, and returns how many it got through. */
    Word (*fill)(NativeRun *run, NativeBox *box, const Word *fields, Word count);
    /* So has code for a query. It hands each row to a site. */
    int (*rows)(NativeRun *run);
} NativeCode;

#endif
