#include "runtime/base/pool.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "runtime/base/wording.h"

/* The header of each allocation; a pool's blocks form a ring. */
typedef struct Block {
    _Alignas(16) struct Block *previous;
    struct Block *next;
    size_t size;     /* header included */
    Task on_release; /* or NULL */
} Block;

struct Pool {
    Block ring;
    Context *context;
};

static Block *header_of(void *block) {
    return (Block *)block - 1;
}

_Noreturn static void fail_memory(Context *context) {
    double megabytes = (double)context->budget->memory_limit / (1024.0 * 1024.0);
    if (megabytes == 0) {
        fail_with(context, GRUNDY_MEMORY_LIMIT, "ask about a smaller position", "out of memory");
    }
    int decimals = (megabytes < 10) + 2 * (megabytes < 1);
    fail_with(context, GRUNDY_MEMORY_LIMIT,
              SENTENCE(context, "[[raise it with {memory SIZE}, or ]]ask about a smaller position"),
              "the memory limit of %.*f MB was reached", decimals, megabytes);
}

static void refund(Context *context, size_t size) {
    atomic_fetch_sub(&context->budget->memory_used, size);
}

static void charge(Context *context, size_t size) {
    Budget *budget = context->budget;
    size_t used = atomic_fetch_add(&budget->memory_used, size) + size;
    if (budget->memory_limit != 0 && used > budget->memory_limit) {
        refund(context, size);
        fail_memory(context);
    }
    if (used > atomic_load(&budget->memory_peak)) {
        atomic_store(&budget->memory_peak, used);
    }
}

_Noreturn static void fail_system(Context *context, size_t charged) {
    refund(context, charged);
    fail_with(context, GRUNDY_NO_MEMORY, "close other programs, or ask about a smaller position",
              "the system has no more memory to give");
}

static size_t block_size(Context *context, uint64_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4) {
        fail_memory(context);
    }
    return bytes + sizeof(Block);
}

/* Large tables are read all over, and small pages would make each read a miss in the TLB. The whole
 * mapping is advised, since advice for a part would split it and stop realloc from growing it. */
static void prefer_huge_pages(Block *block) {
#ifdef MADV_HUGEPAGE
    enum { PAGE = 4096, LARGE_BLOCK = 4 << 20 };
    if (block->size >= LARGE_BLOCK) {
        size_t lead = (uintptr_t)block % PAGE;
        madvise((char *)block - lead, block->size + lead, MADV_HUGEPAGE);
    }
#else
    (void)block;
#endif
}

static Block *new_block(Context *context, uint64_t count, size_t size) {
    size_t bytes = block_size(context, count, size);
    charge(context, bytes);
    Block *block = calloc(1, bytes);
    if (block == NULL) {
        fail_system(context, bytes);
    }
    block->size = bytes;
    prefer_huge_pages(block);
    block->previous = block->next = block;
    return block;
}

/* Points a block's neighbours at it. */
static void link_block(Block *block) {
    block->previous->next = block;
    block->next->previous = block;
}

static void release_blocks(void *data) {
    Pool *pool = data;
    for (Block *block = pool->ring.next, *next; block != &pool->ring; block = next) {
        next = block->next;
        pool_release(pool, block + 1);
    }
}

static Pool *init_pool(void *memory, Context *context) {
    Pool *pool = memory;
    pool_on_release(pool, release_blocks);
    pool->ring.previous = pool->ring.next = &pool->ring;
    pool->context = context;
    return pool;
}

Pool *pool_new_root(Context *context) {
    return init_pool(new_block(context, 1, sizeof(Pool)) + 1, context);
}

Pool *pool_new(Pool *parent) {
    return init_pool(POOL_NEW(parent, Pool), parent->context);
}

void pool_free(Pool *pool) {
    pool_release(pool, pool);
}

Context *pool_context(const Pool *pool) {
    return pool->context;
}

void *pool_alloc(Pool *pool, uint64_t count, size_t size) {
    Block *block = new_block(pool->context, count, size);
    block->previous = &pool->ring;
    block->next = pool->ring.next;
    link_block(block);
    return block + 1;
}

void *pool_resize(Pool *pool, void *block, uint64_t count, size_t size) {
    if (block == NULL) {
        return pool_alloc(pool, count, size);
    }
    size_t old_bytes = header_of(block)->size;
    size_t bytes = block_size(pool->context, count, size);
    size_t growth = bytes > old_bytes ? bytes - old_bytes : 0;
    charge(pool->context, growth);
    Block *moved = realloc(header_of(block), bytes);
    if (moved == NULL) {
        fail_system(pool->context, growth);
    }
    refund(pool->context, old_bytes + growth - bytes);
    moved->size = bytes;
    prefer_huge_pages(moved);
    link_block(moved);
    return moved + 1;
}

void pool_release(Pool *pool, void *block) {
    if (block == NULL) {
        return;
    }
    Block *header = header_of(block);
    if (header->on_release != NULL) {
        header->on_release(block);
    }
    header->previous->next = header->next;
    header->next->previous = header->previous;
    refund(pool->context, header->size);
    free(header);
}

void pool_on_release(void *block, Task task) {
    header_of(block)->on_release = task;
}

size_t pool_available(const Pool *pool) {
    const Budget *budget = pool->context->budget;
    size_t used = atomic_load(&budget->memory_used);
    if (budget->memory_limit == 0) {
        return SIZE_MAX / 4;
    }
    return used < budget->memory_limit ? budget->memory_limit - used : 0;
}

void *pool_copy(Pool *pool, const void *items, size_t count, size_t size) {
    void *copy = pool_alloc(pool, count, size);
    return count == 0 ? copy : memcpy(copy, items, count * size);
}

char *pool_printf(Pool *pool, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = pool_alloc(pool, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

size_t pool_growth(const Pool *pool, size_t usual, size_t size) {
    size_t spare = pool_available(pool) / 2 / size;
    size_t least = usual / 8 + 4;
    if (spare < least && least < usual / 2) {
        fail_memory(pool->context);
    }
    return spare >= least && spare < usual ? spare : usual;
}

void *vec_grow(Pool *pool, void *items, size_t *capacity, uint64_t needed, size_t size) {
    uint64_t wanted = (uint64_t)*capacity + pool_growth(pool, *capacity / 2 + 4, size);
    if (wanted < needed) {
        wanted = needed;
    }
    void *grown = pool_resize(pool, items, wanted, size);
    *capacity = (size_t)wanted;
    return grown;
}
