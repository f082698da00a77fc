/* Looks words up in the pages of docs/, which are built into the program. No list of topics is
 * kept: a word is defined by the page or heading that it names, or the row of a table that it
 * opens.
 */
#ifndef GRUNDY_CLI_MANUAL_H
#define GRUNDY_CLI_MANUAL_H

#include "runtime/clients/cli/options.h"

/* Whether it names a page or is a word of the language, as `misere` and `all` are. */
bool manual_owns_word(Pool *pool, const char *topic);

/* Prints what defines the topic, or else some passages that mention it. False if there are none. */
bool manual_print(Output *output, const char *topic);

/* The pages, keywords and built-ins, but for those that share a name with a command. */
Words manual_topics(Pool *pool);

#endif
