/* Sorting that --time and Ctrl-C can cut short. */
#ifndef GRUNDY_BASE_SORT_H
#define GRUNDY_BASE_SORT_H

#include "runtime/base/context.h"

/* As qsort, for however many items. If it fails, they are all there, in some order. */
void sort_items(Context *context, void *items, size_t count, size_t size,
                int (*compare)(const void *, const void *));

#endif
