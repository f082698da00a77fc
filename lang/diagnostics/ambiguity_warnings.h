/* Warnings about what looks like something else, where only the writer knows which was meant. */
#ifndef GRUNDY_LANG_DIAGNOSTICS_AMBIGUITY_WARNINGS_H
#define GRUNDY_LANG_DIAGNOSTICS_AMBIGUITY_WARNINGS_H

#include "lang/syntax/tokens.h"

/* Warns of two names that differ only as a Latin letter does from its Greek or Cyrillic twin. */
void ambiguity_check_names(Pool *pool, Reporter *reporter, const Source *source,
                           const Tokens *tokens);

/* Text is kept as typed, so a board in which a word processor made `…` of three dots is another
 * board. Warns of the first such character between the quotes. */
void ambiguity_check_text(Reporter *reporter, Span inside);

#endif
