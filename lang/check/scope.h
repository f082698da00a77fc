/* The top-level names of one file, in the order declared and hashed for look-up. */
#ifndef GRUNDY_LANG_CHECK_SCOPE_H
#define GRUNDY_LANG_CHECK_SCOPE_H

#include "lang/syntax/ast.h"

typedef enum {
    ORIGIN_DECLARED,
    ORIGIN_USED,     /* declared by a file that this one uses */
    ORIGIN_INDIRECT, /* used by such a file in turn; gives way to any other */
} Origin;

typedef struct {
    const char *name;
    Origin origin;
    Definition *definition; /* exactly one of these two is set */
    KindNode *kind;
} Symbol;

/* All zeros is an empty scope. */
typedef struct {
    VEC(Symbol) symbols;
    size_t *slots;     /* one more than an index into `symbols`; 0 when free */
    size_t slot_count; /* a power of two */
} Scope;

/* NULL if there is none. The pointer lasts until the next scope_add. */
Symbol *scope_find(const Scope *scope, const char *name);

/* Kinds from different files may share a name if they differ in their number of fields. All but the
 * first are kept under this name, which nobody can write. */
const char *scope_namesake(Pool *pool, const char *name, size_t field_count);

/* The name must not be in the scope yet. */
void scope_add(Pool *pool, Scope *scope, Symbol symbol);

static inline Span symbol_span(const Symbol *symbol) {
    return symbol->kind != NULL ? symbol->kind->span : symbol->definition->span;
}

#endif
