#include "runtime/vm/rules.h"

#include <string.h>

#include "runtime/base/integers.h"
#include "runtime/position/print.h"

enum { WORK_BEFORE_LISTING_TOO = 16 * WORK_BEFORE_COMPILING };
enum { FIRST_SAMPLES = 64, SAMPLE_GAP = 1021, ALLOWANCE_FACTOR = 64, LEAST_ALLOWANCE = 1 << 14 };

/* For each kind: its moves, and after all of those, its symmetries. */
Rules *rules_new(Machine *machine) {
    size_t count = machine->table->kind_count;
    Rules *rules = POOL_ARRAY(machine->instance->pool, Rules, 2 * count);
    for (size_t i = 0; i < count; i++) {
        rules[i].native = (Native){machine->instance->pool, .kind = &machine->table->kinds[i],
                                   .is_hopeless = machine->store->kinds[i].has_figure &&
                                                  !machine->store->kinds[i].is_one_board};
    }
    return machine->instance->rules = rules;
}

/* One position's options, or its images. */
typedef struct {
    Machine *machine;
    Rules *rules; /* that keep the count */
    Native *native;
    Position position;
    uint64_t skipped_rules;
    OptionList *options; /* NULL for images */
    Pool *pool;
    Positions *parts;
} Expansion;

static bool keep_image(void *data, const Value *values,
                       const Value *variables __attribute__((unused))) {
    const Expansion *expansion = data;
    if (values[0].type == VALUE_POSITION && values[0].position != expansion->position) {
        VEC_PUSH(expansion->pool, expansion->parts, values[0].position);
    }
    return true;
}

static void run_bytecode(const Expansion *expansion) {
    Machine *machine = expansion->machine;
    if (expansion->options != NULL) {
        machine_expand(machine, expansion->position, expansion->skipped_rules, expansion->options);
        return;
    }
    const Kind *kind = expansion->native->kind;
    size_t mark = arena_mark(&machine->scratch);
    Value fields[MAX_FIELDS];
    store_fields(machine->store, expansion->position, &machine->scratch, fields);
    for (size_t i = 0; i < kind->symmetry_count; i++) {
        machine_visit(machine, kind->symmetries[i].function, fields, NULL, keep_image,
                      (void *)expansion);
    }
    arena_release(&machine->scratch, mark);
}

static inline bool run_native(const Expansion *expansion, Word fuel) {
    Machine *machine = expansion->machine;
    Native *native = expansion->native;
    if (native->code == NULL || machine->watch_cancel != NULL) {
        return false;
    }
    return expansion->options != NULL
               ? native_options(machine, native, expansion->position, expansion->skipped_rules,
                                fuel, expansion->options)
               : native_images(machine, native, expansion->position, fuel, expansion->pool,
                               expansion->parts);
}

/* For tests: returns false if the native code gives up. */
static bool list_again(const Expansion *expansion, OptionList *again) {
    Context *context = expansion->machine->context;
    int64_t before = context_work_done(context);
    Expansion twin = *expansion;
    twin.options = expansion->options != NULL ? again : NULL;
    twin.pool = again->pool;
    twin.parts = &again->parts;
    bool is_listed = run_native(&twin, 1 << 20);
    context_recount(context, before);
    return is_listed;
}

_Noreturn static void fail_check(const Expansion *expansion) {
    Machine *machine = expansion->machine;
    fail_limit(machine->context, "report this", "native code and bytecode differ at %s",
               value_string(machine->pool, machine->store, value_position(expansion->position),
                            PRINT_BRIEF));
}

static void try_bytecode(void *data) {
    run_bytecode(data);
}

/* For tests: where the bytecode meets an error, the native code must give up. */
static __attribute__((noinline)) void run_bytecode_checked(const Expansion *expansion) {
    Context *context = expansion->machine->context;
    if (context_try(context, try_bytecode, (void *)expansion)) {
        return;
    }
    Error error = context->error;
    OptionList again = {.pool = pool_new(expansion->machine->pool)};
    if (error.kind == ERROR_INPUT && list_again(expansion, &again)) {
        fail_check(expansion);
    }
    pool_free(again.pool);
    context->error = error;
    context_rethrow(context);
}

/* Returns the work, less what went into results that are remembered: whether those are known yet
 * depends on the back end. */
static int64_t measure_bytecode(const Expansion *expansion) {
    Machine *machine = expansion->machine;
    int64_t before = context_work_done(machine->context) - machine->remembered_work;
    (machine->checks_native ? run_bytecode_checked : run_bytecode)(expansion);
    return context_work_done(machine->context) - machine->remembered_work - before;
}

static void take_sample(const Expansion *expansion) {
    Context *context = expansion->machine->context;
    Rules *rules = expansion->rules;
    size_t start = expansion->parts->count;
    int64_t before = context_work_done(context);
    int64_t work = larger(0, measure_bytecode(expansion));
    context_recount(context, before + work);
    rules->work += work + 1;
    rules->sample_work += work - rules->sample_work / 8;
    rules->sample_parts += (int64_t)(expansion->parts->count - start) + 1 - rules->sample_parts / 8;
    rules->rate = rules->sample_work * RATE_SCALE / rules->sample_parts;
    rules->allowance = larger(larger(rules->allowance, LEAST_ALLOWANCE), work * ALLOWANCE_FACTOR);
}

void rules_expect_box(Machine *machine, int kind_index, CellForm form) {
    Rules *rules = rules_of(machine, kind_index);
    if (rules->filler == NULL || rules->filler->form != form) {
        Native filler = {rules->native.pool, rules->native.kind, .fills = true, .form = form};
        rules->filler = pool_copy(filler.pool, &filler, 1, sizeof filler);
    }
}

static void advance_code(const Expansion *expansion, Native *native, int64_t work, int64_t enough) {
    Machine *machine = expansion->machine;
    if (native->code == NULL && !native->is_hopeless && machine->make_native != NULL &&
        (work > enough || machine->checks_native || native->compilation != NULL)) {
        int64_t before = context_work_done(machine->context);
        machine->make_native(machine->owner, native, expansion->position);
        context_recount(machine->context, before);
    }
}

/* Two compilers at once would hold each other up. */
static void ask_for_code(const Expansion *expansion) {
    const Rules *rules = expansion->rules;
    Native *native = expansion->native;
    if (native->compilation == NULL) {
        native->takes_unusual |= !store_is_usual(expansion->machine->store, expansion->position);
    }
    if (rules->filler == NULL) {
        advance_code(expansion, native, rules->work, WORK_BEFORE_COMPILING);
        return;
    }
    advance_code(expansion, rules->filler, rules->work + rules->uncounted_work,
                 WORK_BEFORE_COMPILING);
    bool has_turn = rules->filler->code != NULL || rules->filler->is_hopeless;
    advance_code(expansion, native, has_turn ? rules->work : 0, WORK_BEFORE_LISTING_TOO);
}

/* For tests: has the native code list again what the bytecode has just listed. */
static void check_native(const Expansion *expansion, size_t start, size_t first_score) {
    OptionList again = {.pool = pool_new(expansion->machine->pool)};
    size_t count = expansion->parts->count - start;
    if (list_again(expansion, &again) &&
        (again.parts.count != count ||
         (count > 0 && memcmp(again.parts.items, expansion->parts->items + start,
                              count * sizeof(Position)) != 0) ||
         (expansion->options != NULL && again.scores.count > 0 &&
          memcmp(again.scores.items, expansion->options->scores.items + first_score,
                 again.scores.count * sizeof(int64_t)) != 0))) {
        fail_check(expansion);
    }
    pool_free(again.pool);
}

/* Native code would have got through this, so the allowance of an attempt must not stop it either.
 */
static bool bytecode_keeps_allowance(const Expansion *expansion) {
    Context *context = expansion->machine->context;
    int64_t limit = context->work_limit;
    context->work_limit = limit + smaller(expansion->rules->allowance, INT64_MAX - limit);
    int64_t work = measure_bytecode(expansion);
    context->work_limit = limit;
    return work <= expansion->rules->allowance;
}

static inline void charge_by_rate(const Expansion *expansion, size_t start, int64_t before) {
    Rules *rules = expansion->rules;
    int64_t work = rules->rate * (int64_t)(expansion->parts->count - start + 1) / RATE_SCALE;
    rules->work += work + 1;
    context_recount(expansion->machine->context, before + work);
}

static __attribute__((noinline)) void expand_slowly(const Expansion *expansion, bool is_sample,
                                                    int64_t before) {
    Machine *machine = expansion->machine;
    size_t start = expansion->parts->count;
    size_t first_score = expansion->options != NULL ? expansion->options->scores.count : 0;
    context_recount(machine->context, before);
    if (is_sample) {
        take_sample(expansion);
    } else if (bytecode_keeps_allowance(expansion)) {
        charge_by_rate(expansion, start, before);
    } else {
        context_recount(machine->context, context_work_done(machine->context));
    }
    if (is_sample || expansion->rules->work >= expansion->rules->next_inquiry) {
        expansion->rules->next_inquiry = expansion->rules->work + WORK_BETWEEN_INQUIRIES;
        ask_for_code(expansion);
    }
    if (machine->checks_native) {
        check_native(expansion, start, first_score);
    }
}

static inline void expand(const Expansion *expansion) {
    Rules *rules = expansion->rules;
    Machine *machine = expansion->machine;
    size_t start = expansion->parts->count;
    int64_t before = context_work_done(machine->context);
    bool is_sample = rules->expansions++ >= rules->next_sample;
    if (UNLIKELY(is_sample)) {
        rules->next_sample =
            rules->expansions + smaller(rules->expansions / FIRST_SAMPLES, SAMPLE_GAP);
    } else if (!machine->checks_native && run_native(expansion, rules_fuel(rules))) {
        charge_by_rate(expansion, start, before);
        return;
    }
    expand_slowly(expansion, is_sample, before);
}

static Expansion expansion_of(Machine *machine, Position position, uint64_t skipped_rules,
                              OptionList *options) {
    Rules *rules = rules_of(machine, position_kind_index(position));
    options->is_partial = false;
    return (Expansion){machine,       rules,   &rules->native, position,
                       skipped_rules, options, options->pool,  &options->parts};
}

void rules_expand_sheltered(Machine *machine, Position position, uint64_t skipped_rules,
                            OptionList *options) {
    Expansion expansion = expansion_of(machine, position, skipped_rules, options);
    expand(&expansion);
}

void rules_expand_as_sample(Machine *machine, Position position, OptionList *options) {
    Expansion expansion = expansion_of(machine, position, 0, options);
    expansion.rules->expansions++;
    expand_slowly(&expansion, true, context_work_done(machine->context));
}

void rules_expand_uncounted(Machine *machine, Position position, OptionList *options) {
    Expansion expansion = expansion_of(machine, position, 0, options);
    int64_t before = context_work_done(machine->context);
    bool is_usual =
        (!machine->checks_native && run_native(&expansion, rules_fuel(expansion.rules))) ||
        bytecode_keeps_allowance(&expansion);
    context_recount(machine->context, is_usual ? before : context_work_done(machine->context));
}

static void expand_in_shelter(void *data) {
    const Expansion *expansion = data;
    rules_expand_sheltered(expansion->machine, expansion->position, expansion->skipped_rules,
                           expansion->options);
}

void rules_expand(Machine *machine, Position position, uint64_t skipped_rules,
                  OptionList *options) {
    machine_shelter(machine, expand_in_shelter,
                    &(Expansion){machine, .position = position, .skipped_rules = skipped_rules,
                                 .options = options});
}

void rules_images(Machine *machine, Position position, Pool *pool, Positions *images) {
    Rules *moves = rules_of(machine, position_kind_index(position));
    expand(&(Expansion){machine, moves + machine->table->kind_count, &moves->native, position,
                        .pool = pool, .parts = images});
}
