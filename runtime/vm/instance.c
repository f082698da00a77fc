#include "runtime/vm/instance.h"

Instance *instance_new(Pool *parent, const Table *table) {
    Pool *pool = pool_new(parent);
    Instance *instance = POOL_NEW(pool, Instance);
    instance->pool = pool;
    instance->arena = arena_new(pool);
    instance->globals = POOL_ARRAY(pool, GlobalState, table->globals.count);
    for (size_t i = 0; i < table->globals.count; i++) {
        instance->globals[i].constant.type = RESULT_UNKNOWN;
        instance->globals[i].arguments = interner_new(pool);
    }
    return instance;
}

static void replace(Instance *instance, size_t global, Value value) {
    instance->globals[global].constant = value_keep(&instance->arena, value);
    instance->globals[global].is_replaced = true;
}

Instance *instance_with(Pool *parent, const Table *table, const Instance *base, int global,
                        Value value) {
    Instance *instance = instance_new(parent, table);
    for (size_t i = 0; i < table->globals.count; i++) {
        if (i == (size_t)global) {
            replace(instance, i, value);
        } else if (base->globals[i].is_replaced) {
            replace(instance, i, base->globals[i].constant);
        }
    }
    return instance;
}
