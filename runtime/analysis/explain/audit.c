/* Runs each rule on each part, and watches for the illegal positions that cancel its moves. */
#include "runtime/analysis/explain/explainer.h"
#include "runtime/solve/moves/moves.h"
#include "runtime/vm/legality.h"

enum { RULE_WORK = 50000000, LABEL_WORK = 100000, MOST_CANCELLED_KEPT = 100000 };

typedef struct {
    Explainer *explainer;
    const Kind *kind;
    const Value *fields;
    const Rule *rule;
    RuleAudit *audit;
    /* The rule's own entry into the machine: `options` inside it runs other rules, deeper down. */
    int nesting;
    size_t frame;
    Move *move; /* being labelled */
} Watch;

static bool note_move(void *data, const Value *values __attribute__((unused)),
                      const Value *variables __attribute__((unused))) {
    RuleAudit *audit = ((Watch *)data)->audit;
    audit->is_complete &= audit->move_count < MOST_MOVES_COUNTED;
    audit->move_count += audit->is_complete;
    return audit->is_complete;
}

static void note_cancel(void *data, const Kind *kind, const Value *fields) {
    const Watch *watch = data;
    Explainer *explainer = watch->explainer;
    Machine *machine = explainer->solver->machine;
    RuleAudit *audit = watch->audit;
    if (machine->nesting != watch->nesting || audit->cancel_count++ >= MOST_CANCELLED_KEPT) {
        return;
    }
    const Value *variables = machine->frames.items[watch->frame].registers;
    Value *bindings = ARENA_ARRAY(&explainer->arena, Value, watch->rule->binding_count);
    for (size_t i = 0; i < watch->rule->binding_count; i++) {
        bindings[i] = value_keep(&explainer->arena, variables[watch->kind->field_count + i]);
    }
    Move move = {watch->rule, .bindings = bindings, .part = audit->part,
                 .result = value_position(store_position(machine->store, kind, fields))};
    VEC_PUSH(explainer->pool, &audit->cancelled, (Cancellation){.move = move});
}

static void run_rule(void *data) {
    Watch *watch = data;
    machine_visit(watch->explainer->solver->machine, watch->rule->described, watch->fields, NULL,
                  note_move, watch);
}

static void add_label(void *data) {
    const Watch *watch = data;
    Explainer *explainer = watch->explainer;
    Move *move = watch->move;
    size_t field_count = watch->kind->field_count;
    size_t count = field_count + move->rule->binding_count;
    Value *variables = ARENA_ARRAY(&explainer->solver->machine->scratch, Value, count);
    for (size_t i = 0; i < count; i++) {
        variables[i] = i < field_count ? watch->fields[i] : move->bindings[i - field_count];
    }
    move->label = move_label(explainer->solver, explainer->pool, move->rule, variables);
}

/* A label is written for moves that are made, and may fail for one that is not. */
static void add_labels(Watch *watch) {
    Solver *solver = watch->explainer->solver;
    size_t mark = arena_mark(&solver->machine->scratch);
    for (size_t i = 0; i < watch->audit->cancelled.count; i++) {
        watch->move = &watch->audit->cancelled.items[i].move;
        context_attempt(solver->context, LABEL_WORK, add_label, watch);
        arena_release(&solver->machine->scratch, mark);
    }
}

static void add_causes(Solver *solver, RuleAudit *audit) {
    Machine *machine = solver->machine;
    size_t mark = arena_mark(&machine->scratch);
    for (size_t i = 0; i < audit->cancelled.count; i++) {
        Position illegal = audit->cancelled.items[i].move.result.position;
        Value fields[MAX_FIELDS];
        store_fields(solver->store, illegal, &machine->scratch, fields);
        audit->cancelled.items[i].cause =
            legality_cause(machine, store_kind(solver->store, illegal), fields);
        arena_release(&machine->scratch, mark);
    }
}

static void audit_rule(Watch *watch) {
    Solver *solver = watch->explainer->solver;
    Machine *machine = solver->machine;
    RuleAudit *audit = watch->audit;
    watch->nesting = machine->nesting + 1;
    watch->frame = machine->frames.count;
    machine->watch_cancel = note_cancel;
    machine->watch_data = watch;
    Attempt result = ATTEMPT_GAVE_UP;
    bool survived = context_try_attempt(solver->context, RULE_WORK, run_rule, watch, &result);
    machine->watch_cancel = NULL;
    if (!survived || result == ATTEMPT_FAILED) {
        context_rethrow(solver->context);
    }
    audit->is_complete &= result == ATTEMPT_DONE;
}

static bool share_a_code(const Rule *a, const Rule *b) {
    return a->from_code && b->from_code && a->span.start == b->span.start;
}

static void audit_part(Explainer *explainer, Step *step, int64_t part) {
    Store *store = explainer->solver->store;
    Position position = game_part(step->solution.game, part);
    Value fields[MAX_FIELDS];
    store_fields(store, position, &explainer->arena, fields);
    const Kind *kind = store_kind(store, position);
    for (size_t i = 0; i < kind->rule_count;) {
        RuleAudit audit = {&kind->rules[i], part, .is_complete = true};
        Watch watch = {explainer, kind, fields, .audit = &audit};
        do {
            watch.rule = &kind->rules[i++];
            audit_rule(&watch);
        } while (i < kind->rule_count && share_a_code(audit.rule, &kind->rules[i]));
        if (audit.cancel_count > MOST_CANCELLED_KEPT) {
            audit.cancelled.count = SHOWN_OF_ENDLESS;
        }
        audit.cancelled.count =
            explain_within_limit(explainer->explanation->request, audit.cancelled.count);
        add_labels(&watch);
        add_causes(explainer->solver, &audit);
        VEC_PUSH(explainer->pool, &step->audits, audit);
    }
}

void audit_rules(Explainer *explainer, Step *step) {
    Value game = step->solution.game;
    Interner seen = interner_new(explainer->pool);
    for (int64_t part = 0; part < game_size(game); part++) {
        if (explainer_is_new(explainer, &seen, value_position(game_part(game, part)))) {
            audit_part(explainer, step, part);
        }
    }
}
