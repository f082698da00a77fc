/* All memory comes from a Pool and counts against the Budget. Freeing a pool frees its blocks and
 * the pools made from it, so a failure that unwinds past an owner leaks nothing. Allocation never
 * returns NULL: it fails with ERROR_LIMIT. A pool is used by one thread at a time. */
#ifndef GRUNDY_BASE_POOL_H
#define GRUNDY_BASE_POOL_H

#include "runtime/base/context.h"

typedef struct Pool Pool;

Pool *pool_new_root(Context *context);
Pool *pool_new(Pool *parent);
void pool_free(Pool *pool); /* accepts NULL */
Context *pool_context(const Pool *pool);

/* Room for `count` items, zeroed and aligned to 16 bytes. A count has 64 bits even where size_t
 * has 32, so that one too large fails instead of wrapping round. */
void *pool_alloc(Pool *pool, uint64_t count, size_t size) __attribute__((returns_nonnull));
/* Like realloc: new bytes are not zeroed. On failure the old block is intact. */
void *pool_resize(Pool *pool, void *block, uint64_t count, size_t size)
    __attribute__((returns_nonnull));
/* Frees one block early; accepts NULL. */
void pool_release(Pool *pool, void *block);
/* Has the task called with the block when that is freed: for closing what the block holds. The task
 * must not fail, nor free another block of the same pool. */
void pool_on_release(void *block, Task task);
/* Bytes that the budget still allows. */
size_t pool_available(const Pool *pool);
/* How many items a table should add: the usual number, or near the limit fewer. It fails
 * rather than let a table take the last of the memory, which other work will need. */
size_t pool_growth(const Pool *pool, size_t usual, size_t size);

void *pool_copy(Pool *pool, const void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));
char *pool_printf(Pool *pool, const char *format, ...) PRINTF_LIKE(2);

#define POOL_NEW(pool, Type) ((Type *)pool_alloc(pool, 1, sizeof(Type)))
#define POOL_ARRAY(pool, Type, count) ((Type *)pool_alloc(pool, count, sizeof(Type)))

/* A growing array; all zeros is an empty one. */
#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

void *vec_grow(Pool *pool, void *items, size_t *capacity, uint64_t needed, size_t size)
    __attribute__((returns_nonnull));

/* Makes room for `extra` more items. */
#define VEC_RESERVE(pool, vec, extra)                                                              \
    do {                                                                                           \
        if (UNLIKELY((vec)->items == NULL ||                                                       \
                     (vec)->capacity - (vec)->count < (uint64_t)(extra))) {                        \
            (vec)->items = vec_grow(pool, (vec)->items, &(vec)->capacity,                          \
                                    (vec)->count + (uint64_t)(extra), sizeof *(vec)->items);       \
        }                                                                                          \
    } while (0)

/* The item is evaluated first, so it may itself push onto the same array. */
#define VEC_PUSH(pool, vec, ...)                                                                   \
    do {                                                                                           \
        __typeof__(*(vec)->items) pushed_item = (__VA_ARGS__);                                     \
        VEC_RESERVE(pool, vec, 1);                                                                 \
        (vec)->items[(vec)->count++] = pushed_item;                                                \
    } while (0)

typedef VEC(int64_t) Integers;
typedef VEC(Diagnostic) Diagnostics;

#endif
