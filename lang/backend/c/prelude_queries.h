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

/* Negative unless the view holds the position. */
ALWAYS_INLINE Word view_value(const NativeView *view, const Word *fields, int count) {
    Key index = 0;
    for (int i = 0; i < count; i++) {
        if (__builtin_expect((Key)fields[i] >= (Key)view->sizes[i], 0)) {
            return -1;
        }
        index += (Key)fields[i] * (Key)view->strides[i];
    }
    if (__builtin_expect(index >= (Key)view->end, 0)) {
        return -1;
    }
    return view_cell(view, (Word)index);
}

#endif
