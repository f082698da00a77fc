#include "runtime/solve/moves/goals.h"

#include <math.h>

#include "runtime/base/integers.h"

enum { SHORT_LOOP = 1000, NUDGE = 2, MOST_FACTOR = 4, SMALL_SEEDS = 8 };
enum { MOST_SLOTS = 1024, MOST_FREE_DIGITS = 6, MOST_LOWERED = 16 };

/* A position's numbers, in its fields and in its flat lists, as slots that can be changed. */
typedef struct {
    const TurnSearch *search;
    Value fields[MAX_FIELDS];
    Value **slots;
    int64_t *own; /* what each slot holds in the position itself */
    int count;
} Draft;

static void add_slot(Draft *draft, Value *slot) {
    if (slot->type == VALUE_INTEGER && slot->integer > 0 && draft->count < MOST_SLOTS) {
        draft->own[draft->count] = slot->integer;
        draft->slots[draft->count++] = slot;
    }
}

static void start_draft(Draft *draft, const TurnSearch *search) {
    Arena *scratch = &search->machine->scratch;
    *draft = (Draft){search, .slots = ARENA_ARRAY(scratch, Value *, MOST_SLOTS),
                     .own = ARENA_ARRAY(scratch, int64_t, MOST_SLOTS)};
    for (size_t i = 0; i < search->kind->field_count; i++) {
        draft->fields[i] = search->fields[i];
        add_slot(draft, &draft->fields[i]);
        if (draft->fields[i].type == VALUE_LIST && search->kind->fields[i].type != FIELD_TEXT) {
            const List *list = draft->fields[i].list;
            Value *items = list_unpack(scratch, list, 0);
            draft->fields[i] = value_list_over(scratch, items, list->length);
            for (int64_t j = 0; j < list->length; j++) {
                add_slot(draft, &items[j]);
            }
        }
    }
}

/* The draft as a position, if that is legal and would win; else NO_POSITION. */
static Position winning_draft(const Draft *draft) {
    const TurnSearch *search = draft->search;
    Arena *scratch = &search->machine->scratch;
    size_t mark = arena_mark(scratch);
    Value fields[MAX_FIELDS];
    for (size_t i = 0; i < search->kind->field_count; i++) {
        const List *list = draft->fields[i].type == VALUE_LIST ? draft->fields[i].list : NULL;
        /* A list's header caches facts about its items, so each try needs a fresh one. */
        fields[i] = list != NULL && list->items != NULL
                        ? value_list(scratch, list->items, list->length)
                        : draft->fields[i];
    }
    Position position = NO_POSITION;
    bool wins = machine_build(search->machine, search->kind, fields, &position) &&
                search->wins(search->data, value_position(position));
    arena_release(scratch, mark);
    return wins ? position : NO_POSITION;
}

/* Moves to a goal. */

typedef struct {
    const TurnSearch *search;
    Position goal;
    Numbers favoured;
    Arena arena;
} Approach;

static Value choose_favoured(void *data, Value list, int64_t power) {
    Approach *approach = data;
    const List *range = list.list;
    if (range->items != NULL || pow((double)range->length, (double)power) <= SHORT_LOOP) {
        return list;
    }
    int64_t members[MOST_NUMBERS];
    int count = 0;
    for (int i = 0; i < approach->favoured.count; i++) {
        int64_t number = approach->favoured.items[i];
        if (number >= range->first && (Wide)number - range->first < range->length) {
            members[count++] = number;
        }
    }
    return value_integer_list(&approach->arena, members, count);
}

static bool consider_if_goal(void *data, const Value *values, const Value *variables) {
    const Approach *approach = data;
    return values[0].type != VALUE_POSITION || values[0].position != approach->goal ||
           approach->search->consider(approach->search->data, values, variables);
}

static void favour(Numbers *numbers, int64_t number) {
    for (int i = 0; i < numbers->count; i++) {
        if (numbers->items[i] == number) {
            return;
        }
    }
    if (numbers->count < MOST_NUMBERS) {
        numbers->items[numbers->count++] = number;
    }
}

/* The rule's long loops may count what is left, or else what is taken. */
static void approach_draft(const Draft *draft, Position goal) {
    const TurnSearch *search = draft->search;
    Pool *pool = pool_new(search->pool);
    bool goes_on = true;
    for (int counts_taken = 0; goes_on && counts_taken < 2; counts_taken++) {
        Approach approach = {search, goal, .arena = arena_new(pool)};
        for (int i = 0; i < draft->count; i++) {
            int64_t left = draft->slots[i]->integer;
            if (left != draft->own[i]) {
                favour(&approach.favoured, counts_taken ? draft->own[i] - left : left);
            }
        }
        goes_on =
            machine_visit_some(search->machine, search->rule->described, search->fields,
                               (Narrower){choose_favoured, &approach}, consider_if_goal, &approach);
    }
    pool_free(pool);
}

/* By value. */

/* A rule seldom reaches far, so of the winning numbers the largest are kept. */
static void try_number(Draft *draft, int slot, Wide number, Numbers *best) {
    int least = 0;
    for (int i = 0; i < best->count; i++) {
        least = best->items[i] < best->items[least] ? i : least;
    }
    bool is_full = best->count == MOST_NUMBERS;
    if (number < 0 || number >= draft->own[slot] || (is_full && number <= best->items[least])) {
        return;
    }
    draft->slots[slot]->integer = (int64_t)number;
    if (winning_draft(draft) != NO_POSITION) {
        best->items[least] = is_full ? best->items[--best->count] : best->items[least];
        favour(best, (int64_t)number);
    }
    draft->slots[slot]->integer = draft->own[slot];
}

/* Appends any number of the least digit, or of the greatest, in a few bases. */
static void try_seed(Draft *draft, int slot, Wide seed, Numbers *best) {
    static const int bases[] = {2, 3, 10};
    try_number(draft, slot, seed, best);
    for (size_t i = 0; i < COUNT_OF(bases) && seed > 0; i++) {
        for (Wide number = seed * bases[i]; number <= draft->own[slot]; number *= bases[i]) {
            try_number(draft, slot, number - 1, best);
            try_number(draft, slot, number, best);
        }
    }
}

static Numbers winning_numbers(Draft *draft, int slot) {
    const TurnSearch *search = draft->search;
    Numbers best = {0};
    for (int seed = 0; seed <= SMALL_SEEDS; seed++) {
        try_seed(draft, slot, seed, &best);
    }
    for (int factor = 1; factor <= MOST_FACTOR && search->target > 0; factor++) {
        for (int nudge = -NUDGE; nudge <= NUDGE + factor; nudge++) {
            try_seed(draft, slot, (Wide)search->target * factor + nudge, &best);
        }
    }
    Wide fall = (search->target ^ search->change) - search->target;
    for (int factor = 1; factor <= MOST_FACTOR && fall > 0; factor++) {
        for (int nudge = -NUDGE - factor; nudge <= NUDGE; nudge++) {
            try_number(draft, slot, draft->own[slot] - fall * factor + nudge, &best);
        }
    }
    return best;
}

void goal_by_value(const TurnSearch *search) {
    Draft draft;
    start_draft(&draft, search);
    for (int slot = draft.count - 1; slot >= 0; slot--) {
        Numbers best = winning_numbers(&draft, slot);
        TurnSearch towards = *search;
        towards.wanted = &best;
        if (best.count > 0) {
            likely_by_result(&towards);
        }
    }
}

/* By digits. */

typedef struct {
    Draft draft;
    int shift;
    int64_t *lowered; /* the slot's leading digits if it has been lowered; else -1 */
    int lowered_count;
} Digits;

/* A lowered number may go on with either digit. Where there are many, only runs of ones are tried.
 */
static int next_digit(const Digits *digits, int pattern, int place) {
    return digits->lowered_count <= MOST_FREE_DIGITS ? pattern >> place & 1 : place < pattern;
}

/* Lowers `count` more of the numbers whose present digit is 1, after passing over `skipped`.
 * Returns false if there are not so many. */
static bool write_digits(Digits *digits, int pattern, int skipped, int count) {
    const Draft *draft = &digits->draft;
    for (int i = 0, place = 0; i < draft->count; i++) {
        int64_t number = draft->own[i] >> digits->shift;
        if (digits->lowered[i] >= 0) {
            number = 2 * digits->lowered[i] + next_digit(digits, pattern, place++);
        } else if (number % 2 == 1 && skipped-- <= 0 && count > 0) {
            number--;
            count--;
        }
        draft->slots[i]->integer = number;
    }
    return count == 0;
}

static Position try_patterns(Digits *digits, int skipped, int count) {
    int free = digits->lowered_count;
    int patterns = free <= MOST_FREE_DIGITS ? 1 << free : free + 1;
    Position goal = NO_POSITION;
    for (int pattern = 0;
         goal == NO_POSITION && pattern < patterns && write_digits(digits, pattern, skipped, count);
         pattern++) {
        goal = winning_draft(&digits->draft);
    }
    return goal;
}

static Position settle_digit(Digits *digits) {
    Position goal = try_patterns(digits, 0, 0);
    for (int skipped = 0; goal == NO_POSITION && skipped < digits->draft.count; skipped++) {
        for (int count = 1; goal == NO_POSITION && count <= MOST_LOWERED; count++) {
            goal = try_patterns(digits, skipped, count);
        }
    }
    digits->lowered_count = 0;
    for (int i = 0; i < digits->draft.count; i++) {
        int64_t number = digits->draft.slots[i]->integer;
        digits->lowered[i] = number < digits->draft.own[i] >> digits->shift ? number : -1;
        digits->lowered_count += digits->lowered[i] >= 0;
    }
    return goal;
}

void goal_by_digits(const TurnSearch *search) {
    if (search->target != 0) {
        return;
    }
    Digits digits = {.lowered = ARENA_ARRAY(&search->machine->scratch, int64_t, MOST_SLOTS)};
    start_draft(&digits.draft, search);
    for (int i = 0; i < digits.draft.count; i++) {
        digits.lowered[i] = -1;
        digits.shift = (int)larger(digits.shift, bit_length((uint64_t)digits.draft.own[i]));
    }
    Position goal = NO_POSITION;
    while (digits.shift-- > 0) {
        goal = settle_digit(&digits);
        if (goal == NO_POSITION) {
            return;
        }
    }
    approach_draft(&digits.draft, goal);
}
