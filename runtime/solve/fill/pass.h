/* An array with a cell for each position in a box of numbers, solved in one pass with no search:
 * upwards where moves lead to earlier positions, and downwards where they lead to later ones.
 *
 * Nothing is assumed of the rules. A position with an option that is not known yet, or on which the
 * rules fail, is left unknown, for search to solve if it is ever wanted. */
#ifndef GRUNDY_SOLVE_FILL_PASS_H
#define GRUNDY_SOLVE_FILL_PASS_H

#include "runtime/solve/state.h"

typedef struct {
    Solver *solver;
    const Kind *kind;
    Packing packing;
    Pool *pool;
    NativeBox box;
    int step;                   /* 1 or -1 */
    Word next[MOST_BOX_FIELDS]; /* the position to solve next */
    int64_t done, unknown;
    int64_t until_sample, cost; /* of a position */
    OptionList options;
} BoxPass;

/* `sizes` has an entry for each field. */
BoxPass *pass_new(Solver *solver, const Kind *kind, const Word *sizes, int step);

/* Makes room for this many values of the first field, in a pass that goes upwards. */
void pass_grow(BoxPass *pass, Word size);

/* Solves until the first field has passed `last`. Returns false if too many stay unknown. */
bool pass_run(BoxPass *pass, Word last);

/* -1 if it is not known. */
static inline int64_t pass_value(const BoxPass *pass, Position position) {
    if (position >> PAYLOAD_BITS != packing_key(&pass->packing, 0) >> PAYLOAD_BITS) {
        return -1;
    }
    Word fields[MOST_PACKED_FIELDS] = {0};
    packing_unpack(&pass->packing, position, fields, NULL);
    Word index = 0;
    for (size_t i = 0; i < pass->kind->field_count; i++) {
        if (fields[i] >= pass->box.sizes[i]) {
            return -1;
        }
        index += fields[i] * pass->box.strides[i];
    }
    const void *cells = pass->box.cells;
    return (pass->box.is_wide ? ((const uint16_t *)cells)[index]
                              : ((const uint8_t *)cells)[index]) -
           1;
}

#endif
