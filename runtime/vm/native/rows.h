/* Running the native code of a query. */
#ifndef GRUNDY_NATIVE_ROWS_H
#define GRUNDY_NATIVE_ROWS_H

#include "runtime/vm/native/native.h"

typedef struct {
    Visitor visit;
    void *data;
    int64_t handed;       /* rows that the visitor has had */
    const Error *failure; /* of the visitor, at the next row; may be NULL */
} RowSink;

/* Hands over the rows that the sink has not had. Returns false if the code gave up, so that the
 * bytecode has to go on from there. */
bool native_rows(Machine *machine, const Native *native, RowSink *sink);

#endif
