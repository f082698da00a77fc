/* A user's text on a terminal: how many columns it takes, and a copy that cannot move the cursor
 * or reorder the line. The widths are our own, so that output does not depend on the locale. */
#ifndef GRUNDY_TEXT_DISPLAY_H
#define GRUNDY_TEXT_DISPLAY_H

#include "runtime/text/text.h"

/* Adds the bytes, with a tab as four spaces, and U+FFFD for a control character or invalid byte. */
void display_add(Text *text, const char *bytes, size_t length);

/* The columns taken by what display_add makes of these bytes. */
int64_t display_width(const char *bytes, size_t length);
int64_t display_string_width(const char *string);

#endif
