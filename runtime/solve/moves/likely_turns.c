#include "runtime/solve/moves/likely_turns.h"

#include "runtime/base/integers.h"
#include "runtime/vm/loops.h"

enum { MOST_ENTRIES = 2000 }; /* into an innermost loop, so that other parts get their turn */
enum { END_TURNS = 2, WINDOW = 12, NUDGES = 3, MOST_TRACKS = 12 };

typedef struct Walk {
    const TurnSearch *search;
    bool (*guess)(struct Walk *walk);
    Turns turns;
    int entries;
} Walk;

/* Returns false if the innermost loop has no such turn. */
static bool pick_turn(Walk *walk, Wide turn) {
    walk->turns.picks[walk->turns.count - 1] = (int64_t)turn;
    return turn >= 0 && turn < walk->turns.length;
}

static bool try_turn(Walk *walk, Wide turn) {
    return !pick_turn(walk, turn) || walk->search->try_picks(walk->search->data, walk->turns.picks);
}

static bool visit_inner_loop(void *data, Turns *turns) {
    Walk *walk = data;
    walk->turns = *turns;
    return walk->guess(walk) && ++walk->entries < MOST_ENTRIES;
}

static void walk_rule(const TurnSearch *search, bool (*guess)(Walk *walk)) {
    loops_walk(search->machine, search->rule, search->fields, visit_inner_loop,
               &(Walk){.search = search, .guess = guess});
}

/* The loop may count what is taken, from 1, or what is left, from 0. */
static bool try_nim_turns(Walk *walk) {
    int64_t left = walk->turns.length ^ walk->search->change;
    return try_turn(walk, walk->turns.length - left - 1) && try_turn(walk, left);
}

void likely_as_nim(const TurnSearch *search) {
    if (search->change != 0) {
        walk_rule(search, try_nim_turns);
    }
}

static bool try_landmarks(Walk *walk) {
    for (int i = 0; i < END_TURNS; i++) {
        if (!try_turn(walk, i) || !try_turn(walk, walk->turns.length - 1 - i)) {
            return false;
        }
    }
    for (int power = 1; power < bit_length((uint64_t)walk->turns.length); power++) {
        int64_t turn = INT64_C(1) << power;
        if (!try_turn(walk, turn - 1) || !try_turn(walk, turn)) {
            return false;
        }
    }
    return true;
}

void likely_landmarks(const TurnSearch *search) {
    walk_rule(search, try_landmarks);
}

/* The numbers in the result of one turn. */
typedef struct {
    Machine *machine;
    int64_t turn;
    Numbers numbers;
} Probe;

static bool keep_numbers(void *data, const Value *values,
                         const Value *variables __attribute__((unused))) {
    Probe *probe = data;
    probe->numbers = numbers_in(probe->machine, values[0]);
    return false;
}

/* The first turn from this one on that gives a move, if there is one soon. */
static Probe probe_from(Walk *walk, int64_t first) {
    const TurnSearch *search = walk->search;
    Probe probe = {.machine = search->machine, .turn = first};
    while (probe.turn - first < WINDOW && pick_turn(walk, probe.turn) &&
           machine_visit(probe.machine, search->rule->described, search->fields, walk->turns.picks,
                         keep_numbers, &probe)) {
        probe.turn++;
    }
    return probe;
}

/* Sorting may move a number to another place, so each may become any of those wanted. */
static bool extrapolate(Walk *walk, int64_t turn) {
    const Numbers *wanted = walk->search->wanted;
    Probe near = probe_from(walk, turn);
    Probe far = probe_from(walk, near.turn + (near.turn < walk->turns.length));
    for (int i = 0; i < near.numbers.count && i < far.numbers.count; i++) {
        Wide change = (Wide)far.numbers.items[i] - near.numbers.items[i];
        for (int j = 0; change != 0 && j < wanted->count; j++) {
            Wide distance = (Wide)wanted->items[j] - near.numbers.items[i];
            if (!try_turn(walk, near.turn + distance * (far.turn - near.turn) / change)) {
                return false;
            }
        }
    }
    return true;
}

static bool try_extrapolations(Walk *walk) {
    return extrapolate(walk, walk->turns.picks[walk->turns.count - 1]) &&
           extrapolate(walk, walk->turns.length / 2) && try_landmarks(walk);
}

void likely_by_result(const TurnSearch *search) {
    walk_rule(search, try_extrapolations);
}

static bool try_counts(Walk *walk) {
    const Numbers *wanted = walk->search->wanted;
    for (int i = 0; i < wanted->count; i++) {
        for (int offset = -WINDOW; offset <= WINDOW; offset++) {
            Wide turn = (Wide)wanted->items[i] + offset;
            if (!try_turn(walk, turn) || !try_turn(walk, walk->turns.length - turn)) {
                return false;
            }
        }
    }
    return true;
}

void likely_by_count(const TurnSearch *search) {
    walk_rule(search, try_counts);
}

/* The turns that won at one scale. */
typedef struct {
    int count;
    int64_t turns[MOST_TRACKS];
} Tracks;

static void add_track(Tracks *tracks, int64_t turn) {
    for (int i = 0; i < tracks->count; i++) {
        if (magnitude(tracks->turns[i] - turn) <= 2) {
            return;
        }
    }
    if (tracks->count < MOST_TRACKS) {
        tracks->turns[tracks->count++] = turn;
    }
}

static bool stop_at_win(void *data, const Value *values,
                        const Value *variables __attribute__((unused))) {
    const TurnSearch *search = data;
    return !search->wins(search->data, values[0]);
}

/* Lost positions may lie along a line with gaps, so each scale also tries a few neighbours. */
static Tracks follow_tracks(const TurnSearch *search, const Tracks *coarse, int shift) {
    Tracks fine = {0};
    for (int nudge = 0; nudge < NUDGES; nudge++) {
        Value fields[MAX_FIELDS];
        for (size_t i = 0; i < search->kind->field_count; i++) {
            fields[i] = value_integer((search->fields[i].integer >> shift) + nudge);
        }
        Position position = NO_POSITION;
        bool is_legal = machine_build(search->machine, search->kind, fields, &position);
        for (int i = 0; is_legal && i < coarse->count; i++) {
            int64_t middle = 2 * coarse->turns[i];
            for (int64_t turn = larger(middle - WINDOW, 0); turn <= middle + WINDOW; turn++) {
                if (!machine_visit(search->machine, search->rule->described, fields, &turn,
                                   stop_at_win, (void *)search)) {
                    add_track(&fine, turn);
                }
            }
        }
    }
    return fine;
}

void likely_by_scale(const TurnSearch *search) {
    uint64_t all_bits = 0;
    for (size_t i = 0; i < search->kind->field_count; i++) {
        const Value *field = &search->fields[i];
        all_bits |= field->type == VALUE_INTEGER ? (uint64_t)field->integer : UINT64_MAX;
    }
    if (search->change != 0 || loops_count(search->rule) != 1 || all_bits >> 60 != 0) {
        return;
    }
    Tracks tracks = {1, {0}};
    for (int shift = bit_length(all_bits); shift > 0; shift--) {
        tracks = follow_tracks(search, &tracks, shift);
        add_track(&tracks, 0); /* a winning move may appear only at a finer scale */
    }
    for (int i = 0; i < tracks.count; i++) {
        int64_t middle = 2 * tracks.turns[i];
        for (int64_t turn = larger(middle - WINDOW, 0); turn <= middle + WINDOW; turn++) {
            if (!search->try_picks(search->data, &turn)) {
                return;
            }
        }
    }
}
