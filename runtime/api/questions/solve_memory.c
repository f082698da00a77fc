#include "runtime/api/questions/solve_memory.h"

enum {
    HARD_WORK = 50000,
    READING_WORK = 100, /* of a line, which no solver counts */
    LITTER_BYTES = 1 << 21,
    SPARE_BYTES = 1 << 18, /* for reading the next line */
};

Cost cost_now(const Context *context) {
    return (Cost){(int64_t)atomic_load(&context->budget->memory_used), context_work_done(context)};
}

void spending_add(Spending *spending, const Context *context, Cost start) {
    Cost now = cost_now(context);
    Cost *total = now.work - start.work < HARD_WORK ? &spending->easy : &spending->hard;
    total->bytes += now.bytes - start.bytes;
    total->work += now.work - start.work + READING_WORK;
    spending->lines++;
}

/* The hard work may have to be done again, so the easy lines must first have taken as long. */
bool spending_calls_for_clearing(const Spending *spending, const Pool *pool) {
    Cost easy = spending->easy;
    Cost hard = spending->hard;
    bool is_cramped = pool_available(pool) < SPARE_BYTES && easy.bytes > SPARE_BYTES;
    return is_cramped || (easy.bytes > LITTER_BYTES + hard.bytes && easy.work > hard.work);
}
