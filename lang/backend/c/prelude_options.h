/* Where generated code sends a move's result. This follows prelude.h in that code's text. */
#ifndef GRUNDY_LANG_PRELUDE_OPTIONS_H
#define GRUNDY_LANG_PRELUDE_OPTIONS_H

#include "lang/backend/c/prelude.h"

/* Options, as a list of parts. */

#define LAST_PART_BIT ((Key)1 << 63)

ALWAYS_INLINE int list_part(Work *work, Key part) {
    if (__builtin_expect(work->parts == work->parts_end, 0)) {
        return 0;
    }
    *work->parts++ = part;
    return 1;
}

ALWAYS_INLINE int list_option(Work *work) {
    if (work->parts == work->option_start) {
        return list_part(work, LAST_PART_BIT);
    }
    work->parts[-1] |= LAST_PART_BIT;
    return 1;
}

/* Options, as the cells that a box has for them. */

ALWAYS_INLINE Key box_cell(const Work *work, CellForm form, Word index) {
    return form == CELLS_MARGINS ? ((const unsigned *)work->box.cells)[index]
           : form == CELLS_WIDE  ? ((const unsigned short *)work->box.cells)[index]
                                 : ((const unsigned char *)work->box.cells)[index];
}

/* Returns 0, and notes the fields, for a position that is not known or is outside the box. */
ALWAYS_INLINE Key box_look_up(Work *work, CellForm form, const Word *fields, int count) {
    Word index = 0;
    int is_inside = 1;
    for (int i = 0; i < count; i++) {
        is_inside = is_inside && __builtin_expect((Key)fields[i] < (Key)work->box.sizes[i], 1);
        index =
            (Word)((Key)index + (Key)fields[i] * (i + 1 < count ? (Key)work->box.strides[i] : 1));
    }
    Key cell = is_inside ? box_cell(work, form, index) : 0;
    if (__builtin_expect(cell == 0, 0) && !work->has_missing_part) {
        copy_words(work->shared_box->missing, fields, count);
    }
    return cell;
}

ALWAYS_INLINE void box_begin_position(Work *work) {
    work->seen = 0;
    work->best = -__INT64_MAX__;
    work->box.mark++;
}

/* An option of one position. In scoring play, box_score must follow. */
ALWAYS_INLINE int box_option(Work *work, CellForm form, Key cell) {
    if (__builtin_expect(cell == 0, 0)) {
        work->shared_box->is_stuck = 1;
        return 0;
    }
    if (form == CELLS_MARGINS) {
        work->total = cell;
    } else if (form == CELLS_WIDE) {
        work->box.marks[cell] = work->box.mark;
    } else {
        work->seen |= (Key)1 << (cell & 63);
    }
    return 1;
}

ALWAYS_INLINE int box_score(Work *work, Word score) {
    Word lead = (Word)((Key)score - work->total + MARGIN_BIAS);
    work->best = lead > work->best ? lead : work->best;
    return score > -MARGIN_BIAS && score < MARGIN_BIAS;
}

/* A missing part counts only once it is sure that the move is not cancelled. */
ALWAYS_INLINE void box_part(Work *work, Key cell) {
    work->total ^= cell - 1;
    work->part_count++;
    work->has_missing_part |= cell == 0;
}

ALWAYS_INLINE void box_forget_parts(Work *work) {
    work->total = 0;
    work->part_count = work->has_missing_part = 0;
}

/* Only values add up. A total that is too large for a cell cannot be the mex of one that fits. */
ALWAYS_INLINE int box_sum(Work *work, CellForm form) {
    Key cell = work->has_missing_part ? 0 : work->total + 1;
    if (form == CELLS_MISERE || form == CELLS_MARGINS) {
        Key nothing = form == CELLS_MISERE ? WON_CELL : (Key)MARGIN_BIAS;
        return work->part_count <= 1 &&
               box_option(work, form, work->part_count == 0 ? nothing : cell);
    }
    return cell > (form == CELLS_WIDE ? LARGEST_WIDE_CELL : LARGEST_NARROW_CELL) ||
           box_option(work, form, cell);
}

ALWAYS_INLINE int box_finish(Work *work, CellForm form, Word index) {
    if (form == CELLS_MARGINS) {
        Word margin = work->best == -__INT64_MAX__ ? 0 : work->best;
        if (margin <= -MARGIN_BIAS || margin >= MARGIN_BIAS) {
            return 0;
        }
        ((unsigned *)work->box.cells)[index] = (unsigned)(margin + MARGIN_BIAS);
    } else if (form == CELLS_WIDE) {
        Key cell = 1;
        while (cell <= LARGEST_WIDE_CELL && work->box.marks[cell] == work->box.mark) {
            cell++;
        }
        if (cell > LARGEST_WIDE_CELL) {
            return 0;
        }
        ((unsigned short *)work->box.cells)[index] = (unsigned short)cell;
    } else if (form == CELLS_MISERE) {
        ((unsigned char *)work->box.cells)[index] =
            work->seen == 1 << WON_CELL ? LOST_CELL : WON_CELL;
    } else if (work->seen + 2 == 0) {
        return 0;
    } else {
        ((unsigned char *)work->box.cells)[index] =
            (unsigned char)__builtin_ctzll(~(work->seen | 1));
    }
    return 1;
}

#endif
