/* Joins the generator of C to the system's compiler. */
#ifndef GRUNDY_SESSION_NATIVE_MAKER_H
#define GRUNDY_SESSION_NATIVE_MAKER_H

#include "lang/load.h"
#include "runtime/system/compiler.h"
#include "runtime/vm/native/native.h"

/* Takes the making of the code a step further: starts it, or sees whether it has ended. */
void native_maker_advance(Machine *machine, const Program *program, CompilerQueue *queue,
                          Native *native, Position sample, bool waits);

#endif
