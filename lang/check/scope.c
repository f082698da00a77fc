#include "lang/check/scope.h"

#include <string.h>

/* FNV-1a. */
static uint32_t hash_name(const char *name) {
    uint32_t hash = 2166136261U;
    for (; *name != '\0'; name++) {
        hash = (hash ^ (uint8_t)*name) * 16777619U;
    }
    return hash;
}

/* The slot that holds the name, or the free one where it belongs. */
static size_t *slot_of(const Scope *scope, const char *name) {
    for (size_t i = hash_name(name);; i++) {
        size_t *slot = &scope->slots[i & (scope->slot_count - 1)];
        if (*slot == 0 || strcmp(scope->symbols.items[*slot - 1].name, name) == 0) {
            return slot;
        }
    }
}

Symbol *scope_find(const Scope *scope, const char *name) {
    size_t slot = scope->slot_count == 0 ? 0 : *slot_of(scope, name);
    return slot == 0 ? NULL : &scope->symbols.items[slot - 1];
}

const char *scope_namesake(Pool *pool, const char *name, size_t field_count) {
    return pool_printf(pool, "%s/%zu", name, field_count);
}

static void grow(Pool *pool, Scope *scope) {
    size_t count = scope->slot_count == 0 ? 16 : scope->slot_count * 2;
    size_t *slots = POOL_ARRAY(pool, size_t, count);
    pool_release(pool, scope->slots);
    scope->slots = slots;
    scope->slot_count = count;
    for (size_t i = 0; i < scope->symbols.count; i++) {
        *slot_of(scope, scope->symbols.items[i].name) = i + 1;
    }
}

void scope_add(Pool *pool, Scope *scope, Symbol symbol) {
    if (scope->symbols.count * 2 >= scope->slot_count) {
        grow(pool, scope);
    }
    VEC_PUSH(pool, &scope->symbols, symbol);
    *slot_of(scope, symbol.name) = scope->symbols.count;
}
