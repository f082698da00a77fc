/* Ranges of takes that leave at most one heap. The heaps that a term can leave form a window, which
 * moves only a little from one heap to the next, so a range costs no more than a single take.
 * Strides and guards with a modulus repeat only every so many heaps; each remainder has its lane.
 *
 * Invariant: a lane's tally counts the values of the heaps in that lane's windows. */
#include "runtime/solve/heap/kernels/kernel.h"
#include "runtime/solve/heap/kernels/tally.h"

enum { MOST_WINDOWS = 1 << 18, TYPICAL_HEAP = 1 << 20 };

/* The heaps first, first + step, ... below end, the step being the term's. */
typedef struct {
    int64_t first, end;
} Window;

typedef struct {
    int64_t lane_count;
    Tally *tallies;  /* by lane */
    Window *windows; /* by lane, then by term */
} Windows;

static bool suits(const HeapRules *rules) {
    return !rules->splits && !rules->listed;
}

/* About how many values enter the windows for each heap. */
static int64_t cost_with_lanes(const HeapRules *rules, int64_t lanes) {
    int64_t cost = 0;
    for (size_t i = 0; i < rules->term_count; i++) {
        const HeapTerm *term = &rules->terms[i];
        const int64_t step = term->takes.step;
        const int64_t size =
            term->parts == 0 ? 1 : smaller(progression_size(term->takes), TYPICAL_HEAP / step + 1);
        const bool slides = lanes % step == 0 && lanes % term->heaps.step == 0;
        cost += slides ? smaller(size, lanes / step) : size;
    }
    return cost;
}

static int64_t choose_lanes(const HeapRules *rules) {
    const int64_t most = larger(1, MOST_WINDOWS / larger(1, (int64_t)rules->term_count));
    int64_t best = 1, lanes = 1;
    for (size_t i = 0; i < rules->term_count; i++) {
        const HeapTerm *term = &rules->terms[i];
        const int64_t more =
            common_multiple(lanes, common_multiple(term->takes.step, term->heaps.step));
        if (term->parts == 0 || term->takes.first == term->takes.last || more == lanes ||
            more > most) {
            continue;
        }
        lanes = more;
        /* Lanes cost memory, so they must halve the work. */
        best = 2 * cost_with_lanes(rules, lanes) < cost_with_lanes(rules, best) ? lanes : best;
    }
    return best;
}

static void *start(Kernel *kernel) {
    Windows *state = POOL_NEW(kernel->pool, Windows);
    state->lane_count = choose_lanes(kernel->rules);
    state->tallies = POOL_ARRAY(kernel->pool, Tally, state->lane_count);
    state->windows =
        POOL_ARRAY(kernel->pool, Window, (uint64_t)state->lane_count * kernel->rules->term_count);
    return state;
}

/* Returns the number of values that came or went. */
static int64_t slide(Window *window, Window goal, int64_t step, Tally *tally,
                     const HeapValues *values) {
    int64_t first = window->first, end = window->end, moved = 0;
    if (goal.first >= end || goal.end <= first || (step != 1 && (goal.first - first) % step != 0)) {
        for (; first < end; first += step, moved++) {
            tally_remove(tally, heap_value(values, first));
        }
        first = end = goal.first;
    }
    for (; end < goal.end; end += step, moved++) {
        tally_add(tally, heap_value(values, end));
    }
    for (; first > goal.first; first -= step, moved++) {
        tally_add(tally, heap_value(values, first - step));
    }
    for (; first < goal.first; first += step, moved++) {
        tally_remove(tally, heap_value(values, first));
    }
    for (; end > goal.end; end -= step, moved++) {
        tally_remove(tally, heap_value(values, end - step));
    }
    *window = goal;
    return moved;
}

/* The counts, and so the values, must fit in 32 bits. */
static void check_size(const Kernel *kernel, int64_t count) {
    Wide options = 0;
    for (size_t i = 0; i < kernel->rules->term_count; i++) {
        const HeapTerm *term = &kernel->rules->terms[i];
        options += term->parts == 0 ? 1 : smaller(progression_size(term->takes), count);
    }
    if (options >= UINT32_MAX) {
        fail_limit(pool_context(kernel->pool), "ask about a smaller heap",
                   "a heap this large has too many moves to count");
    }
}

static void extend(Kernel *kernel, int64_t count) {
    /* No window holds two heaps further apart than this, and adding it cannot overflow. */
    const int64_t longest_step = INT64_MAX / 4;
    const Windows *state = kernel->state;
    const HeapRules *rules = kernel->rules;
    Context *context = pool_context(kernel->pool);
    check_size(kernel, count);
    int64_t lane = kernel->values.count % state->lane_count;
    for (int64_t heap = kernel->values.count; heap < count; heap++) {
        Tally *tally = &state->tallies[lane];
        Window *windows = state->windows + (size_t)lane * rules->term_count;
        if (UNLIKELY(tally->capacity <= (size_t)kernel->largest + 1)) {
            tally_grow(kernel->pool, tally, (size_t)kernel->largest + 1);
        }
        int64_t moved = 0;
        for (size_t i = 0; i < rules->term_count; i++) {
            const int64_t step = smaller(rules->terms[i].takes.step, longest_step);
            Progression rests;
            Window goal = {0, 0};
            if (term_rests(&rules->terms[i], heap, &rests)) {
                goal = (Window){rests.first, rests.last + step};
            }
            moved += slide(&windows[i], goal, step, tally, &kernel->values);
        }
        kernel_append(kernel, tally_mex(tally));
        lane = lane + 1 == state->lane_count ? 0 : lane + 1;
        context_spend(context, 2 + 2 * (int64_t)rules->term_count + moved / 2);
    }
}

const Method window_method = {"sliding windows", suits, start, extend, NULL};
