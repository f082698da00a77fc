/* @FILE: all the numbers of a sheet as a list. Once the whole file is known, its first row is
 * looked at again, since a judge's input opens with a count. */
#ifndef GRUNDY_FORMATS_NUMBERS_SHEET_LIST_H
#define GRUNDY_FORMATS_NUMBERS_SHEET_LIST_H

#include "runtime/formats/numbers/sheet.h"
#include "runtime/value/value.h"

typedef struct {
    bool is_nested; /* a list for each row, rather than one for all */
    size_t width;   /* that rows usually have; if not 0, they must all have the same */
} ListShape;

Value sheet_list(Sheet *sheet, Arena *arena, ListShape shape);

#endif
