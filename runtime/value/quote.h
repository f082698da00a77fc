/* A list of characters as the language writes it: in quotes, with escapes. */
#ifndef GRUNDY_VALUE_QUOTE_H
#define GRUNDY_VALUE_QUOTE_H

#include "runtime/text/text.h"
#include "runtime/value/value.h"

/* In brief, the middle of a long text is left out. */
void quote_text(Text *text, const List *list, bool is_brief);
const char *text_literal(Pool *pool, const List *list);

#endif
