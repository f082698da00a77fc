/* Proves that one region of integer points lies within a union of others. */
#ifndef GRUNDY_LANG_SHAPE_COVER_H
#define GRUNDY_LANG_SHAPE_COVER_H

#include "runtime/base/context.h"
#include "runtime/shape/linear.h"

/* False means only that it could not be shown. */
bool system_is_covered(Context *context, const System *region, const System *covers, size_t count);

#endif
