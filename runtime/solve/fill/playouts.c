#include "runtime/solve/fill/playouts.h"

#include "runtime/base/ahead.h"
#include "runtime/base/integers.h"
#include "runtime/solve/search/memo.h"

enum { PLAYING_WORK = 2000000, LONGEST_RANDOM_GAME = 100, NEAREST = 1000, CELLS_IF_DENSE = 4 };

typedef struct {
    Playouts *seen;
    Solver *solver;
    Position start;
    int64_t steps;
    Packing packing;
    OptionList options;
} Player;

static void note_option(Player *player, const Word *from, Position part) {
    Playouts *seen = player->seen;
    Word to[MOST_PACKED_FIELDS];
    if (!cells_read_fields(&player->packing, part, to)) {
        seen->leaves_kind |= part != NO_POSITION;
        return;
    }
    bool is_led = false;
    for (int i = 0; i < player->packing.field_count; i++) {
        seen->leads_up |= (unsigned)(!is_led && to[i] > from[i]) << i;
        seen->leads_down |= (unsigned)(!is_led && to[i] < from[i]) << i;
        is_led |= to[i] != from[i];
        seen->has_risen |= (unsigned)(to[i] > from[i]) << i;
        seen->largest[i] = larger(seen->largest[i], to[i]);
    }
    seen->stays |= !is_led;
}

/* Returns false, listing nothing, unless the position is of the kind. */
static bool list_options(Player *player, Position at, Word *from) {
    OptionList *options = &player->options;
    options->parts.count = options->scores.count = 0;
    if (!cells_read_fields(&player->packing, at, from)) {
        return false;
    }
    rules_expand(player->solver->machine, at, 0, options);
    for (size_t i = 0; i < options->parts.count; i++) {
        note_option(player, from, options->parts.items[i] & ~LAST_PART);
        player->seen->falls_apart |= !(options->parts.items[i] & LAST_PART);
    }
    return true;
}

static void play_at_random(Player *player) {
    const Positions *parts = &player->options.parts;
    Position at = NO_POSITION;
    uint64_t random = 1;
    Word from[MOST_PACKED_FIELDS] = {0};
    int64_t deadline = context_work_done(player->solver->context) + PLAYING_WORK / 8;
    for (int step = 0; step < RANDOM_STEPS && context_work_done(player->solver->context) < deadline;
         step++) {
        if (step % LONGEST_RANDOM_GAME == 0 || !list_options(player, at, from)) {
            list_options(player, player->start, from);
        }
        random = random * UINT64_C(6364136223846793005) + 1442695040888963407U;
        at = parts->count > 0 ? parts->items[(random >> 33) % parts->count] & ~LAST_PART
                              : NO_POSITION;
    }
}

/* Each move makes the field as large as it can. Returns true if the game comes to an end. */
static bool play_upwards(Player *player, int field) {
    const Positions *parts = &player->options.parts;
    Word fields[MOST_PACKED_FIELDS] = {0};
    Position at = player->start;
    int64_t deadline = context_work_done(player->solver->context) + PLAYING_WORK / 3;
    for (int64_t step = 0; list_options(player, at, fields); step++) {
        if (step == player->steps || context_work_done(player->solver->context) > deadline) {
            return false;
        }
        at = NO_POSITION;
        Word highest = -1;
        for (size_t i = 0; i < parts->count; i++) {
            Position part = parts->items[i] & ~LAST_PART;
            if (cells_read_fields(&player->packing, part, fields) && fields[field] > highest) {
                highest = fields[field];
                at = part;
            }
        }
    }
    return true;
}

static double span_of(const Player *player, const Positions *positions) {
    double volume = 1;
    for (int i = 0; i < player->packing.field_count; i++) {
        Word least = INT64_MAX;
        Word most = 0;
        for (size_t j = 0; j < positions->count; j++) {
            Word fields[MOST_PACKED_FIELDS];
            cells_read_fields(&player->packing, positions->items[j], fields);
            least = smaller(least, fields[i]);
            most = larger(most, fields[i]);
        }
        volume *= (double)(most - least) + 1;
    }
    return volume;
}

/* Breadth first. */
static bool is_dense_nearby(Player *player) {
    Pool *pool = player->options.pool;
    const Positions *parts = &player->options.parts;
    Memo *met = memo_new(pool);
    Positions nearest = {0};
    VEC_PUSH(pool, &nearest, player->start);
    Word fields[MOST_PACKED_FIELDS] = {0};
    int64_t deadline = context_work_done(player->solver->context) + PLAYING_WORK / 8;
    for (size_t next = 0; next < nearest.count && next < NEAREST &&
                          context_work_done(player->solver->context) < deadline;
         next++) {
        list_options(player, nearest.items[next], fields);
        for (size_t i = 0; i < parts->count; i++) {
            Position part = parts->items[i] & ~LAST_PART;
            if (part != NO_POSITION && memo_get(met, part) == 0) {
                memo_set(met, part, 1);
                VEC_PUSH(pool, &nearest, part);
            }
        }
    }
    return nearest.count >= NEAREST &&
           span_of(player, &nearest) <= (double)nearest.count * CELLS_IF_DENSE;
}

static void play(void *data) {
    Player *player = data;
    Playouts *seen = player->seen;
    play_at_random(player);
    seen->is_dense = seen->is_dense || is_dense_nearby(player);
    seen->is_unbounded = 0;
    for (int i = 0; i < player->packing.field_count; i++) {
        if ((seen->leads_up >> i & 1) && playouts_allow_pass(seen) && !play_upwards(player, i)) {
            seen->is_unbounded |= 1U << i;
        }
    }
}

bool playouts_play(Playouts *playouts, Solver *solver, Position start, int64_t steps) {
    Player player = {playouts,
                     solver,
                     start,
                     steps,
                     store_packing(solver->store, store_kind(solver->store, start)),
                     .options.pool = pool_new(solver->pool)};
    bool is_done =
        attempt_ahead(solver->context, (int64_t)3 * PLAYING_WORK, play, &player) == ATTEMPT_DONE;
    pool_free(player.options.pool);
    return is_done;
}
