#include "runtime/solve/grid/rays.h"

#include "runtime/base/integers.h"

RaySets ray_sets_new(const Box *box, const Ray *ray) {
    return (RaySets){.ray = ray,
                     .set_count = larger(1, box_distance(box, ray->step)),
                     .distance = box_distance(box, ray->offset)};
}

static void widen(RaySets *sets, Pool *pool, int64_t words) {
    uint64_t *wider =
        pool_alloc(pool, (uint64_t)sets->set_count, (size_t)(1 + words) * sizeof *wider);
    int64_t current = sets->sets == NULL ? 0 : (sets->current - sets->sets) / (1 + sets->words);
    for (int64_t i = 0; sets->sets != NULL && i < sets->set_count; i++) {
        memcpy(wider + i * (1 + words), sets->sets + i * (1 + sets->words),
               (size_t)(1 + sets->words) * sizeof *wider);
    }
    pool_release(pool, sets->sets);
    sets->sets = wider;
    sets->current = wider + current * (1 + words);
    sets->end = wider + sets->set_count * (1 + words);
    sets->words = words;
}

void ray_sets_begin_row(RaySets *sets, GridTable *table, int64_t words) {
    const Box *box = &table->box;
    const Ray *ray = sets->ray;
    if (words > sets->words) {
        widen(sets, table->pool, words);
    }
    sets->continues_from = box_row_reaches(box, ray->step, NULL) ? ray->step[box->last] : INT64_MAX;
    sets->gains_from = box_row_reaches(box, ray->offset, ray->floor)
                           ? ray->offset[box->last] + ray->floor[box->last]
                           : INT64_MAX;
}
