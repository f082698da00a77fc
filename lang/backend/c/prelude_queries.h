/* What a query's generated code needs besides prelude.h, which it follows in that code's text. */
#ifndef GRUNDY_LANG_PRELUDE_QUERIES_H
#define GRUNDY_LANG_PRELUDE_QUERIES_H

#include "lang/backend/c/prelude.h"

/* Longer loops are left to the bytecode, which watches for runaways. */
#define MOST_QUERY_TURNS 1e12

/* Each turn of a query's own loops starts with at least QUERY_FUEL. */
ALWAYS_INLINE int refuel(Work *work, int site) {
    if (__builtin_expect(--work->fuel >= QUERY_FUEL, 1)) {
        return 1;
    }
    Word nothing = 0;
    work->fuel = (Word)2 * QUERY_FUEL;
    return call_back(work, &nothing, site, 0);
}

/* Negative if the position is not in the view. */
ALWAYS_INLINE Word view_index(const NativeView *view, const Word *fields, int count) {
    Key index = 0;
    for (int i = 0; i < count; i++) {
        if (__builtin_expect((Key)fields[i] >= (Key)view->sizes[i], 0)) {
            return -1;
        }
        index += (Key)fields[i] * (Key)view->strides[i];
    }
    return __builtin_expect(index < (Key)view->end, 1) ? (Word)index : -1;
}

/* Negative unless the view knows the position. */
ALWAYS_INLINE Word view_value(const NativeView *view, const Word *fields, int count) {
    Word index = view_index(view, fields, count);
    return index < 0 ? -1 : view_cell(view, index);
}

/* How many positions the view knows to be won, from this one on along one field; `most` at most. */
static inline Word view_wins(const NativeView *view, const Word *fields, int count, int along,
                             Word most) {
    Word index = view_index(view, fields, count);
    if (index < 0) {
        return 0;
    }
    Word stride = view->strides[along];
    Word room = view->sizes[along] - fields[along];
    most = most < room ? most : room;
    if (index + (most - 1) * stride >= view->end) {
        most = (view->end - 1 - index) / stride + 1;
    }
    Word wins = 0;
    if (view->form != VIEW_LOST_BITS || stride != 1) {
        while (wins < most && view_cell(view, index + wins * stride) > 0) {
            wins++;
        }
        return wins;
    }
    for (; wins < most; wins += 64 - ((index + wins) & 63)) {
        Key lost = ((const Key *)view->cells)[(index + wins) / 64] >> ((index + wins) & 63);
        if (lost != 0) {
            wins += __builtin_ctzll(lost);
            break;
        }
    }
    return wins < most ? wins : most;
}

#endif
