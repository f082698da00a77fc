#include "runtime/solve/heap/octal/blocks/plan.h"

#include <string.h>

enum {
    PLANE_VALUES = 16, /* half of them are common */
    SAMPLE_HEAPS = 2048,
    /* Offsets that are applied to every plane before the next ones, so that the stretch of history
     * they read stays in the first-level cache. */
    TILE_OFFSETS = 128,
};

static uint32_t lowest_bit(SparseMask mask) {
    return mask.bits & -mask.bits;
}

static uint32_t index_of(SparseMask mask, uint32_t value) {
    const uint32_t below = lowest_bit(mask) - 1;
    return (value & below) | (value >> 1 & ~below);
}

int64_t block_plan_ceiling(const Sequence *sequence) {
    const int64_t step = larger(PLANE_VALUES, 2 * (int64_t)lowest_bit(sequence->space.mask));
    return (sequence->census.largest / step + 1) * step;
}

int64_t block_plan_offset_count(const Sequence *sequence) {
    return (int64_t)sequence->space.rare.count * sequence->split_count + sequence->plain_count;
}

PlanKey block_plan_key(const Sequence *sequence) {
    const SparseSpace *space = &sequence->space;
    const int ceiling = (int)block_plan_ceiling(sequence);
    const int64_t count = sequence->values->count;
    const int64_t sample = smaller(count, SAMPLE_HEAPS);
    int uses[MAX_CEILING / PLANE_VALUES] = {0};
    for (int64_t heap = count - sample; heap < count; heap++) {
        uses[index_of(space->mask, heap_value(sequence->values, heap)) / 8]++;
    }
    int planes = ceiling / PLANE_VALUES;
    int64_t allowed = sample / sequence->tuning.overflow_rate;
    while (planes > 1 && uses[planes - 1] <= allowed) {
        allowed -= uses[--planes];
    }
    return (PlanKey){space->mask, space->rare.count, ceiling, planes};
}

static void tabulate_values(BlockPlan *plan, const Window *history) {
    for (uint32_t value = 0; value < (uint32_t)plan->key.ceiling; value++) {
        const uint32_t index = index_of(plan->key.mask, value);
        CommonValue *common = &plan->commons[index];
        common->plane_start = (uint32_t)(index / 8 * history->stride);
        common->bit = (uint8_t)(1U << index % 8);
        for (int parity = 0; parity < 2; parity++) {
            plan->indices[parity][value] = NO_INDEX;
            if (is_common(plan->key.mask, parity, value)) {
                plan->indices[parity][value] = (uint16_t)index;
                common->values[parity] = (uint16_t)value;
            }
        }
    }
}

/* With parity in the mask, an odd plain take turns a common value into a rare option. It could also
 * do the reverse, but blocks start only when the last rare heap is out of its reach. */
static void list_offsets(BlockPlan *plan, const Sequence *sequence) {
    const SparseSpace *space = &sequence->space;
    plan->offsets.count = 0;
    for (int k = 0; k < sequence->plain_count; k++) {
        if (!space->mask.uses_parity || sequence->plain_takes[k] % 2 == 0) {
            VEC_PUSH(sequence->pool, &plan->offsets, (Offset){sequence->plain_takes[k], 0});
        }
    }
    for (size_t r = 0; r < space->rare.count; r++) {
        const RareHeap rare = space->rare.items[r];
        for (int k = 0; k < sequence->split_count; k++) {
            const Offset offset = {rare.heap + sequence->splits[k].take,
                                   index_of(space->mask, rare.value)};
            VEC_PUSH(sequence->pool, &plan->offsets, offset);
        }
    }
}

static void make_rows(BlockPlan *plan, Pool *pool) {
    const uint32_t indices = (uint32_t)plan->key.ceiling / 2;
    const size_t size = (size_t)plan->words * indices * ROW_LENGTH;
    VEC_RESERVE(pool, &plan->rows, size);
    memset(plan->rows.items, 0, size * sizeof(uint64_t));
    for (size_t k = 0; k < plan->offsets.count; k++) {
        const Offset offset = plan->offsets.items[k];
        for (uint32_t index = 0; offset.distance < CHUNK_HEAPS && index < indices; index++) {
            const uint32_t option = index ^ offset.index;
            if (option / 64 < (uint32_t)plan->words) {
                const size_t row = (size_t)(option / 64) * indices + index;
                plan->rows.items[row * ROW_LENGTH + ROW_LEAD + (size_t)offset.distance] |=
                    UINT64_C(1) << option % 64;
            }
        }
    }
}

/* Offsets sorted by the last three bits of their index. */
typedef struct {
    Offset offsets[8][TILE_OFFSETS];
    int counts[8];
    int count;
} Tile;

typedef struct {
    BlockPlan *plan;
    Pool *pool;
    const Window *history;
    Pulls *pulls;
    int64_t nearest, farthest; /* the distances that it takes */
    int step;                  /* groups are padded to a multiple of this */
} Tier;

static void add_pull(const Tier *tier, const Tile *tile, int plane) {
    BlockPlan *plan = tier->plan;
    const int64_t zeros = tier->history->rows - 1;
    VEC_RESERVE(tier->pool, &plan->places, tile->count + LOAD_GROUPS * tier->step);
    int32_t *const places = plan->places.items;
    int32_t end = (int32_t)plan->places.count;
    Pull pull = {plane, {{end}}};
    for (int group = 0; group < LOAD_GROUPS; group++) {
        const int low_bits = pull_group_xor(group);
        for (int k = 0; k < tile->counts[low_bits]; k++) {
            const Offset offset = tile->offsets[low_bits][k];
            const int64_t source = (uint32_t)plane ^ offset.index / 8;
            if (source < zeros) {
                places[end++] = (int32_t)(source * tier->history->stride - offset.distance);
            }
        }
        while ((end - pull.groups.starts[group]) % tier->step != 0) {
            places[end++] = (int32_t)(zeros * tier->history->stride);
        }
        pull.groups.starts[group + 1] = end;
    }
    if (end > pull.groups.starts[0]) {
        plan->places.count = (size_t)end;
        VEC_PUSH(tier->pool, tier->pulls, pull);
    }
}

static void plan_tier(Tier tier) {
    const BlockPlan *plan = tier.plan;
    Tile tile = {0};
    tier.pulls->count = 0;
    for (size_t next = 0; next < plan->offsets.count;) {
        memset(tile.counts, 0, sizeof tile.counts);
        for (tile.count = 0; tile.count < TILE_OFFSETS && next < plan->offsets.count; next++) {
            const Offset offset = plan->offsets.items[next];
            if (offset.distance >= tier.nearest && offset.distance <= tier.farthest) {
                tile.offsets[offset.index % 8][tile.counts[offset.index % 8]++] = offset;
                tile.count++;
            }
        }
        for (int plane = 0; plane < plan->key.planes; plane++) {
            add_pull(&tier, &tile, plane);
        }
    }
}

void block_plan_make(BlockPlan *plan, Sequence *sequence, PlanKey key, const Window *history) {
    Pool *pool = sequence->pool;
    const int64_t early = 2 * (int64_t)ROUND_HEAPS;
    plan->ready = false;
    plan->key = key;
    plan->words = (key.planes + 7) / 8;
    tabulate_values(plan, history);
    list_offsets(plan, sequence);
    make_rows(plan, pool);
    /* The nearest offsets are pulled as well, for their sources in the chunk before. */
    plan->places.count = 0;
    plan_tier((Tier){plan, pool, history, &plan->chunk_pulls, 1, BLOCK_HEAPS - 1, NARROW_STEP});
    plan_tier((Tier){plan, pool, history, &plan->block_pulls, BLOCK_HEAPS, early - 1, 1});
    plan_tier((Tier){plan, pool, history, &plan->early_pulls, early, history->behind, 1});
    plan->distant.count = 0;
    for (size_t k = 0; k < plan->offsets.count; k++) {
        if (plan->offsets.items[k].distance > history->behind) {
            VEC_PUSH(pool, &plan->distant, plan->offsets.items[k]);
            sequence->tally.distant_offsets++;
        }
    }
    plan->ready = true;
}
