/* Memory handed out by bumping a pointer and taken back by returning to a mark. The lists that a
 * rule builds live here, so a move costs no call to malloc. */
#ifndef GRUNDY_BASE_ARENA_H
#define GRUNDY_BASE_ARENA_H

#include "runtime/base/pool.h"

typedef struct ArenaChunk ArenaChunk;

typedef struct {
    Pool *pool;
    ArenaChunk *chunk, *spare;
    char *bytes;       /* of the current chunk */
    size_t used, size; /* likewise */
    size_t base;       /* the mark at which the current chunk starts */
} Arena;

static inline Arena arena_new(Pool *pool) {
    return (Arena){.pool = pool};
}

void *arena_alloc_chunk(Arena *arena, uint64_t count, size_t size) __attribute__((returns_nonnull));
void arena_free(Arena *arena); /* leaves it empty and usable */
void arena_release_chunks(Arena *arena, size_t mark);

/* Room for `count` items whose size is a multiple of 8. Not zeroed. */
static inline void *arena_alloc(Arena *arena, uint64_t count, size_t size) {
    if (UNLIKELY(count >= (arena->size - arena->used) / size)) {
        return arena_alloc_chunk(arena, count, size);
    }
    arena->used += count * size;
    return arena->bytes + arena->used - count * size;
}

#define ARENA_ARRAY(arena, Type, count)                                                            \
    ((Type *)arena_alloc(arena, (uint64_t)(count), sizeof(Type)))

/* Marks grow with every allocation, so they can be compared. */
static inline size_t arena_mark(const Arena *arena) {
    return arena->base + arena->used;
}

static inline void arena_release(Arena *arena, size_t mark) {
    if (UNLIKELY(mark < arena->base)) {
        arena_release_chunks(arena, mark);
    }
    arena->used = mark - arena->base;
}

#endif
