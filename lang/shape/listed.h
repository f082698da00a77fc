/* Recognises a rule that takes any amount of a set that does not depend on the heap. */
#ifndef GRUNDY_LANG_SHAPE_LISTED_H
#define GRUNDY_LANG_SHAPE_LISTED_H

#include "lang/shape/cases.h"

bool rule_is_listed(Reader *reader, const KindNode *kind, const MoveNode *move);

#endif
