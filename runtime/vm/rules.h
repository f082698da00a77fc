/* All that a solver knows of a game: the options of a position, as keys. They come from bytecode at
 * first, and from native code once the work has been long enough to pay for a compiler.
 *
 * What an expansion counts as work must not depend on which of the two ran, or a fixed effort would
 * reach further on one machine than on another. So a sample of the positions is always expanded by
 * bytecode, which counts its steps, and the others are charged at the sample's rate for each part.
 */
#ifndef GRUNDY_RULES_H
#define GRUNDY_RULES_H

#include "runtime/vm/native/native.h"

typedef struct Rules {
    Native native;
    Native *filler; /* NULL unless a box is in use, or expected */
    int64_t expansions, next_sample;
    int64_t work, next_inquiry; /* charged for them, and when to look for code again */
    int64_t uncounted_work;
    int64_t sample_work, sample_parts; /* of late */
    int64_t rate;                      /* the work for a part, in 1/RATE_SCALE */
    int64_t allowance;                 /* the most that an expansion outside the sample may take */
} Rules;

enum { RATE_SCALE = 16 };

Rules *rules_new(Machine *machine);

/* Under the params in force. */
static inline Rules *rules_of(Machine *machine, int kind_index) {
    Rules *all = machine->instance->rules;
    return (UNLIKELY(all == NULL) ? rules_new(machine) : all) + kind_index;
}

/* Appends a position's options, from the rules whose bit in `skipped_rules` is clear. Of very
 * many, the list holds only what its sieve lets through. */
void rules_expand(Machine *machine, Position position, uint64_t skipped_rules, OptionList *options);

/* The same for a search that expands millions: it runs within one machine_shelter, and so saves
 * preparing for failure each time. Nothing between the two may catch a failure. */
void rules_expand_sheltered(Machine *machine, Position position, uint64_t skipped_rules,
                            OptionList *options);

/* Has the code that fills such a box made first, and that which lists options only after longer. */
void rules_expect_box(Machine *machine, int kind_index, CellForm form);

/* For a caller in a shelter that takes its own sample, and charges for the other positions itself.
 */
void rules_expand_as_sample(Machine *machine, Position position, OptionList *options);
void rules_expand_uncounted(Machine *machine, Position position, OptionList *options);

static inline void rules_charge(Machine *machine, int kind_index, int64_t work) {
    rules_of(machine, kind_index)->uncounted_work += work;
    context_spend(machine->context, work);
}

/* Appends the other positions that the kind's symmetries name. */
void rules_images(Machine *machine, Position position, Pool *pool, Positions *images);

/* The turns of loops that native code may make for one position. */
static inline Word rules_fuel(const Rules *rules) {
    enum { MOST_WORK_PER_TURN = 16, MOST_TURNS = 1 << 22 };
    Word fuel = rules->allowance / MOST_WORK_PER_TURN;
    return fuel < MOST_TURNS ? fuel : MOST_TURNS;
}

#endif
