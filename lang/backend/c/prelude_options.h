/* Where generated code sends a move's result. This follows prelude.h in that code's text. */
#ifndef GRUNDY_LANG_PRELUDE_OPTIONS_H
#define GRUNDY_LANG_PRELUDE_OPTIONS_H

#include "lang/backend/c/prelude.h"

/* Options, as a list of parts. */

#define LAST_PART_BIT ((Key)1 << 63)

/* Where this is not the type of a Word, the compiler knows that writing a part changes no list. */
typedef unsigned long long Part;

ALWAYS_INLINE int list_part(Work *work, Key part) {
    if (__builtin_expect(work->parts == work->parts_end, 0)) {
        return 0;
    }
    *(Part *)work->parts++ = part;
    return 1;
}

ALWAYS_INLINE int list_option(Work *work) {
    if (work->parts == work->option_start) {
        return list_part(work, LAST_PART_BIT);
    }
    ((Part *)work->parts)[-1] |= LAST_PART_BIT;
    return 1;
}

/* Options, as the cells that a box has for them. */

/* A local of the entry, like Work. */
typedef struct {
    NativeBox box, *shared_box;
    Key seen, total;
    Word best, part_count; /* the best lead so far; the parts of the option in hand */
    int has_missing_part;
} Filling;

ALWAYS_INLINE Key box_cell(const Filling *filling, CellForm form, Word index) {
    const void *cells = filling->box.cells;
    return form == CELLS_MARGINS ? ((const unsigned *)cells)[index]
           : form == CELLS_WIDE  ? ((const unsigned short *)cells)[index]
                                 : ((const unsigned char *)cells)[index];
}

/* For a position that is not known, or is outside the box. */
ALWAYS_INLINE void box_miss(Filling *filling, const Word *fields, int count) {
    if (!filling->has_missing_part) {
        copy_words(filling->shared_box->missing, fields, count);
    }
    filling->has_missing_part = 1;
}

ALWAYS_INLINE void box_begin_position(Filling *filling) {
    filling->seen = 0;
    filling->best = -__INT64_MAX__;
    filling->box.mark++;
}

/* An option's cell, which is not 0. In scoring play, box_score must follow. The XOR of several
 * parts may be 1 more than the largest cell, which marks no value. */
ALWAYS_INLINE void box_option(Filling *filling, CellForm form, Key cell) {
    if (form == CELLS_MARGINS) {
        filling->total = cell;
    } else if (form == CELLS_WIDE) {
        filling->box.marks[cell] = filling->box.mark;
    } else if (form == CELLS_MISERE) {
        filling->seen = cell;
    } else {
        filling->seen |= (Key)1 << (cell & 63);
    }
}

ALWAYS_INLINE int box_score(Filling *filling, Word score) {
    Word lead = (Word)((Key)score - filling->total + MARGIN_BIAS);
    filling->best = lead > filling->best ? lead : filling->best;
    return score > -MARGIN_BIAS && score < MARGIN_BIAS;
}

ALWAYS_INLINE void box_part(Filling *filling, Key cell) {
    filling->total ^= cell - 1;
    filling->part_count++;
}

/* A missing part counts only once it is sure that the move is not cancelled. */
ALWAYS_INLINE void box_forget_parts(Filling *filling) {
    filling->total = 0;
    filling->part_count = filling->has_missing_part = 0;
}

/* Only values add up. */
ALWAYS_INLINE int box_sum(Filling *filling, CellForm form) {
    if (form == CELLS_NARROW || form == CELLS_WIDE) {
        box_option(filling, form, filling->total + 1);
        return 1;
    }
    Key nothing = form == CELLS_MISERE ? WON_CELL : (Key)MARGIN_BIAS;
    box_option(filling, form, filling->part_count == 0 ? nothing : filling->total + 1);
    return filling->part_count <= 1;
}

/* Eight marks at a time, which the compiler makes one comparison. */
ALWAYS_INLINE Key first_unmarked(const unsigned *marks, unsigned mark) {
    Key cell = 1;
    for (; cell + 8 <= LARGEST_WIDE_CELL; cell += 8) {
        unsigned differences = 0;
#pragma GCC unroll 1
        for (int i = 0; i < 8; i++) {
            differences |= marks[cell + (Key)i] ^ mark;
        }
        if (differences != 0) {
            break;
        }
    }
    while (cell <= LARGEST_WIDE_CELL && marks[cell] == mark) {
        cell++;
    }
    return cell;
}

ALWAYS_INLINE int box_finish(Filling *filling, CellForm form, Word index) {
    void *cells = filling->box.cells;
    if (form == CELLS_MARGINS) {
        Word margin = filling->best == -__INT64_MAX__ ? 0 : filling->best;
        if (margin <= -MARGIN_BIAS || margin >= MARGIN_BIAS) {
            return 0;
        }
        ((unsigned *)cells)[index] = (unsigned)(margin + MARGIN_BIAS);
    } else if (form == CELLS_WIDE) {
        Key cell = first_unmarked(filling->box.marks, filling->box.mark);
        if (cell > LARGEST_WIDE_CELL) {
            return 0;
        }
        ((unsigned short *)cells)[index] = (unsigned short)cell;
    } else if (form == CELLS_MISERE) {
        ((unsigned char *)cells)[index] = filling->seen == WON_CELL ? LOST_CELL : WON_CELL;
    } else if (~(filling->seen | 1) == 0) {
        return 0;
    } else {
        ((unsigned char *)cells)[index] = (unsigned char)__builtin_ctzll(~(filling->seen | 1));
    }
    return 1;
}

#endif
