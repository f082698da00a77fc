/* Looks words up in the pages of docs/, which are built into the library. No list of topics is
 * kept: a word is defined by the page or heading that it names, or the row of a table that it
 * opens.
 */
#ifndef GRUNDY_ANALYSIS_MANUAL_MANUAL_H
#define GRUNDY_ANALYSIS_MANUAL_MANUAL_H

#include "runtime/formats/markdown.h"

typedef VEC(const char *) Topics;

typedef struct {
    const char *topic; /* NULL if this is only the list of topics */
    bool is_owned;     /* it names a page or is a word of the language, as `misere` and `all` are */
    Blocks blocks;     /* what defines it, or else some passages that mention it; maybe none */
    Topics topics;
} ManualEntry;

ManualEntry manual_look_up(Pool *pool, const char *topic);

/* Adds the pages, keywords and built-ins that are not yet among them. */
void manual_add_topics(Pool *pool, Topics *topics);

#endif
