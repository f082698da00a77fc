#include "runtime/base/arena.h"

/* Most arenas hold one small answer, so the first chunk is small. */
enum { FIRST_CHUNK_SIZE = 1024, CHUNK_SIZE = 64 * 1024 };

struct ArenaChunk {
    ArenaChunk *previous;
    size_t base, size;
    char *bytes;
};

static void enter_chunk(Arena *arena, ArenaChunk *chunk) {
    arena->chunk = chunk;
    arena->bytes = chunk->bytes;
    arena->base = chunk->base;
    arena->size = chunk->size;
}

/* Growing a block does not zero it, which would be most of the cost of a short-lived arena. */
static char *usual_bytes(Pool *pool, size_t size) {
    char *bytes = pool_alloc(pool, FIRST_CHUNK_SIZE, 1);
    return size == FIRST_CHUNK_SIZE ? bytes : pool_resize(pool, bytes, size, 1);
}

static ArenaChunk *new_chunk(Arena *arena, uint64_t count, size_t size) {
    bool is_small = count <= CHUNK_SIZE / size;
    if (is_small && arena->spare != NULL) {
        ArenaChunk *spare = arena->spare;
        arena->spare = NULL;
        return spare;
    }
    size_t usual = arena->chunk == NULL ? FIRST_CHUNK_SIZE : CHUNK_SIZE;
    bool fits = count <= usual / size;
    char *bytes = fits ? usual_bytes(arena->pool, usual) : pool_alloc(arena->pool, count, size);
    ArenaChunk *chunk = POOL_NEW(arena->pool, ArenaChunk);
    *chunk = (ArenaChunk){.bytes = bytes, .size = fits ? usual : count * size};
    return chunk;
}

void *arena_alloc_chunk(Arena *arena, uint64_t count, size_t size) {
    ArenaChunk *chunk = new_chunk(arena, count, size);
    chunk->previous = arena->chunk;
    chunk->base = arena->base + arena->size;
    enter_chunk(arena, chunk);
    arena->used = count * size;
    return arena->bytes;
}

static void free_chunk(Arena *arena, ArenaChunk *chunk) {
    if (chunk != NULL) {
        pool_release(arena->pool, chunk->bytes);
        pool_release(arena->pool, chunk);
    }
}

void arena_free(Arena *arena) {
    arena_release(arena, 0);
    free_chunk(arena, arena->chunk);
    free_chunk(arena, arena->spare);
    *arena = arena_new(arena->pool);
}

/* One chunk is kept back, so a loop that straddles a chunk's end does not allocate every turn. */
void arena_release_chunks(Arena *arena, size_t mark) {
    while (mark < arena->base) {
        ArenaChunk *chunk = arena->chunk;
        enter_chunk(arena, chunk->previous);
        if (arena->spare == NULL && chunk->size == CHUNK_SIZE) {
            arena->spare = chunk;
        } else {
            free_chunk(arena, chunk);
        }
    }
}
