/* The ways to give a board that are not expressions. */
#ifndef GRUNDY_SESSION_BOARDS_H
#define GRUNDY_SESSION_BOARDS_H

#include "runtime/session/study.h"

/* Reads a word that is a picture without its quotes, such as XX./.XX, or is @FILE with a picture in
 * the file. Returns false for any other word, and for a file with digits, which holds numbers. */
bool boards_read_typed(Study *study, Arena *arena, const char *word, Value *board);

/* Calls a built-in, whatever names the rules have taken for themselves. */
Value boards_call(Study *study, Arena *arena, const char *builtin, const Value *given, int count);

#endif
