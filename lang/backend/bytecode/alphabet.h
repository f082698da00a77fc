/* The characters that a kind's texts are likely to hold, for making samples of them. */
#ifndef GRUNDY_LANG_BACKEND_BYTECODE_ALPHABET_H
#define GRUNDY_LANG_BACKEND_BYTECODE_ALPHABET_H

#include "lang/syntax/ast.h"

/* Those written in its statements, in the defs that they reach, and wherever the program builds
 * such a position. Labels do not count. There are none if the kind has no text field. */
Alphabet alphabet_of(const Program *program, const KindNode *kind);

/* Whether the kind's `show` has any characters to work with. */
bool alphabet_is_shown(const Program *program, const KindNode *kind);

#endif
