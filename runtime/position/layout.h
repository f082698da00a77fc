/* Chooses how the positions of a kind are packed. */
#ifndef GRUNDY_POSITION_LAYOUT_H
#define GRUNDY_POSITION_LAYOUT_H

#include "runtime/position/packing.h"
#include "runtime/position/table.h"

Packing layout_of_kind(const Kind *kind);

#endif
