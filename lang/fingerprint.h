/* A digest of what a kind's values depend on: its rules, and the defs, params and kinds that they
 * reach. Comments, layout, labels, names and claims do not count. Stored checkpoints hold it, so it
 * is taken from the meaning of the text and not from bytecode, and must never change. */
#ifndef GRUNDY_LANG_FINGERPRINT_H
#define GRUNDY_LANG_FINGERPRINT_H

#include "lang/syntax/ast.h"
#include "runtime/base/digest.h"

Digest fingerprint_of(const Program *program, Machine *machine, const KindNode *kind);

#endif
