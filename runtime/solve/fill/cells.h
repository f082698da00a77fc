/* An array with a cell for each position in a box of numbers, and the working out of one cell from
 * its options'. The convention says what a cell holds: see CellForm.
 *
 * Nothing is assumed of the rules. A position that cannot be worked out is left unknown, for search
 * to solve if it is ever wanted. */
#ifndef GRUNDY_SOLVE_FILL_CELLS_H
#define GRUNDY_SOLVE_FILL_CELLS_H

#include "runtime/solve/state.h"

typedef struct {
    Solver *solver;
    const Kind *kind;
    Packing packing;
    Pool *pool;
    NativeBox box;
    const NativeCode *code;     /* as of the latest cells_native_run */
    OptionList options;         /* of the position last solved by cells_solve_slowly */
    int64_t done;               /* positions looked at */
    int64_t until_sample, cost; /* of a position; work is charged by a sample, as in rules.h */
} Cells;

/* `sizes` has an entry for each field. */
Cells *cells_new(Solver *solver, const Kind *kind, const Word *sizes, CellForm form);

/* Keeps what is known. No size may shrink. */
void cells_grow(Cells *cells, const Word *sizes);

/* Whether there is room for such a box, and each of its positions has a key. */
bool cells_would_fit(const Solver *solver, const Kind *kind, const Word *sizes);

static inline int64_t cells_count(const Cells *cells) {
    return cells->box.sizes[0] * cells->box.strides[0];
}

/* Returns false unless the position is of the kind, and is not interned. */
static inline bool cells_read_fields(const Packing *packing, Position position, Word *fields) {
    bool is_own = position >> PAYLOAD_BITS == packing_key(packing, 0) >> PAYLOAD_BITS;
    for (int i = 0; i < MOST_BOX_FIELDS; i++) {
        fields[i] = 0;
    }
    if (is_own) {
        Word room[PACKED_LIST_WORDS];
        packing_unpack(packing, position, fields, room);
    }
    return is_own;
}

/* -1 outside the box. */
static inline int64_t cells_index(const Cells *cells, const Word *fields) {
    Word index = 0;
    for (size_t i = 0; i < cells->kind->field_count; i++) {
        if (fields[i] >= cells->box.sizes[i]) {
            return -1;
        }
        index += fields[i] * cells->box.strides[i];
    }
    return index;
}

static inline uint32_t cells_at(const Cells *cells, int64_t index) {
    const void *all = cells->box.cells;
    return index < 0                          ? 0
           : cells->box.form == CELLS_MARGINS ? ((const uint32_t *)all)[index]
           : cells->box.form == CELLS_WIDE    ? ((const uint16_t *)all)[index]
                                              : ((const uint8_t *)all)[index];
}

static inline uint32_t cells_of(const Cells *cells, Position position) {
    Word fields[MOST_PACKED_FIELDS];
    return cells_read_fields(&cells->packing, position, fields)
               ? cells_at(cells, cells_index(cells, fields))
               : 0;
}

/* For native code to solve positions; NULL if there is none to be used. */
NativeRun *cells_native_run(Cells *cells);

/* Pays for so many positions that are not in the sample. */
void cells_charge(Cells *cells, int64_t count);

/* The plain twin of the native code's fill, for one position; it needs a machine_shelter. Returns
 * false if the position is legal and stays unknown. */
bool cells_solve_slowly(Cells *cells, const Word *fields, bool is_sample);

/* The same from the options that are in `options` already. */
bool cells_solve_listed(Cells *cells, const Word *fields);

/* After cells_solve_slowly has failed. In misère play native code stops at the first winning move,
 * and would not have met an error in a later one; so this settles the position if such a move was
 * listed. */
bool cells_salvage(Cells *cells, const Word *fields);

#endif
