/* Canonical labelling by nauty (McKay and Piperno), where the build has it. */
#ifndef GRUNDY_VALUE_GRAPH_LABELLING_H
#define GRUNDY_VALUE_GRAPH_LABELLING_H

#include "runtime/value/graph/partition.h"

/* Puts the vertices of each cell in their canonical order, in `row` and `place`, after which the
 * partition is of no other use. Returns false, with nothing changed, if it cannot. */
bool labelling_by_nauty(Partition *partition);

#endif
