/* Joins the arguments for each statement into a verdict. */
#include <string.h>

#include "runtime/analysis/prove/prover.h"
#include "runtime/base/ahead.h"
#include "runtime/base/wording.h"

enum { USUAL_EFFORT = 1000000000, CONDITION_WORK = 1000000 };

typedef struct {
    Prover prover;
    Proof *proof;
    Judgement *judgement; /* in hand */
    bool is_condition_ill_typed;
    bool params_meet_condition;  /* as the file and the user have set them */
    const int64_t *usual_params; /* those values of the free ones */
    char *limits; /* room for a message for each statement, as memory may be what runs out */
} Trial;

static void list_statements(Pool *pool, Proof *proof, const Kind *kind) {
    for (FormulaSort sort = 0; sort < FORMULA_SORTS; sort++) {
        const Statement *formula = formula_of(kind, sort);
        if (formula->function != NULL) {
            VEC_PUSH(
                pool, &proof->judgements,
                (Judgement){kind, (StatedSort)sort, 0, formula->span, .status = PROOF_UNKNOWN});
        }
    }
    for (size_t i = 0; i < kind->symmetry_count; i++) {
        VEC_PUSH(pool, &proof->judgements,
                 (Judgement){kind, STATED_SYMMETRY, i, kind->symmetries[i].span,
                             .status = PROOF_UNKNOWN});
    }
}

/* Those of the files that it uses are judged only if the main file has none. */
static void choose_statements(Study *study, Proof *proof, ProofRequest request) {
    if (request.kind != NULL) {
        const Kind *kind = &study->table->kinds[request.kind->index];
        FormulaSort sort = request.of_losing ? FORMULA_LOSING : FORMULA_SG;
        if (request.law != NULL) {
            session_state_formula(study->session, kind, request.of_losing, request.law);
        }
        VEC_PUSH(study->pool, &proof->judgements,
                 (Judgement){kind, (StatedSort)sort, 0, formula_of(kind, sort)->span,
                             .status = PROOF_UNKNOWN});
    }
    for (int pass = 0; pass < 2 && proof->judgements.count == 0; pass++) {
        for (size_t i = 0; i < study->table->kind_count; i++) {
            const Kind *kind = &study->table->kinds[i];
            if (pass > 0 || kind->span.source == study->source) {
                list_statements(study->pool, proof, kind);
            }
        }
    }
    if (proof->judgements.count == 0) {
        fail(study->context,
             SENTENCE(study->context,
                      "add a line such as `formula sg = n %% 4`[[; `{guess}` may find one]]"),
             "%s states no formula or symmetry to prove", study->source->name);
    }
}

static void add_phrase(Pool *pool, Phrases *phrases, const char *phrase) {
    for (size_t i = 0; i < phrases->count; i++) {
        if (strcmp(phrases->items[i], phrase) == 0) {
            return;
        }
    }
    VEC_PUSH(pool, phrases, phrase);
}

/* Why an argument does not hold, when no counterexample has come of it. */
static Obstacle obstacle_of(Prover *prover, const Argument *argument) {
    for (size_t i = 0; !argument->obstacle.construct && i < argument->obligations.count; i++) {
        const Obligation *obligation = &argument->obligations.items[i];
        if (obligation->ruling.type == RULING_UNKNOWN) {
            return (Obstacle){obligation->ruling.obstacle, obligation->ruling.span};
        }
        if (obligation->ruling.type == RULING_EXAMPLE) {
            const char *but =
                obligation->ruling.example == NULL
                    ? "that fails only for numbers beyond 64 bits"
                    : "that seems not to be so, though no counterexample was confirmed";
            return (Obstacle){.construct =
                                  pool_printf(prover->pool, "the proof must show that %s; %s",
                                              obligation->title, but)};
        }
    }
    return argument->obstacle;
}

/* The only way to a proof: every argument that it rests on passes through here. */
static void rest_on(Prover *prover, Judgement *judgement, const Argument *argument) {
    if (judgement->status != PROOF_PROVED) {
        return;
    }
    if (!argument_holds(argument)) {
        judgement->status = PROOF_UNKNOWN;
        judgement->obstacle = obstacle_of(prover, argument);
        return;
    }
    for (size_t i = 0; i < argument->obligations.count; i++) {
        const Obligation *obligation = &argument->obligations.items[i];
        VEC_PUSH(prover->pool, &judgement->obligations, *obligation);
        if (obligation->by_chains) {
            add_phrase(prover->pool, &judgement->methods, "the chains of a recurrence");
        }
        if (obligation->ruling.method != NULL) {
            add_phrase(prover->pool, &judgement->methods, obligation->ruling.method);
        }
    }
}

static void rest_on_ending(Prover *prover, Judgement *judgement, int kind) {
    if (judgement->status == PROOF_PROVED) {
        const Ending *ending = ending_argue(prover, kind);
        rest_on(prover, judgement, &ending->argument);
        judgement->ending = kind == judgement->kind->index ? ending->reason : judgement->ending;
    }
}

static void judge_symmetry(Prover *prover, const Proof *proof, Judgement *judgement) {
    bool is_involved[MAX_KINDS] = {false};
    is_involved[judgement->kind->index] = true;
    Argument argument = symmetry_argue(prover, judgement, proof, is_involved);
    rest_on(prover, judgement, &argument);
    for (size_t i = 0; i < prover->table->kind_count; i++) {
        if (is_involved[i]) {
            rest_on_ending(prover, judgement, (int)i);
        }
    }
    judgement->wrong = confirm_examples(prover, judgement, &argument);
    if (judgement->wrong.confirmation != CONFIRMED_NOT) {
        judgement->status = PROOF_FALSE;
    }
}

/* Where a formula disagrees with those of its options, one of them is false. It is this one if the
 * others each agree with theirs. In a loopy game, the position might be a draw instead. */
static void blame(Prover *prover, Judgement *judgement, bool others_hold) {
    Confirmation confirmation = judgement->wrong.confirmation;
    if (confirmation == CONFIRMED_NOT) {
        return;
    }
    if (confirmation != CONFIRMED_BY_SOLVING && is_loopy_play(prover->table)) {
        const Argument *ending = &ending_argue(prover, judgement->kind->index)->argument;
        if (!argument_holds(ending)) {
            judgement->wrong = (Counterexample){0};
            judgement->obstacle = obstacle_of(prover, ending);
            return;
        }
    }
    if (confirmation == CONFIRMED_BY_SOLVING || others_hold) {
        judgement->status = PROOF_FALSE;
    } else {
        judgement->obstacle =
            (Obstacle){.construct = "either it or a formula that it rests on is false"};
    }
}

static void judge_formula(Prover *prover, Judgement *judgement) {
    Facts facts = facts_argue(prover, judgement->kind->index, (FormulaSort)judgement->sort);
    const ModelKind *own = &prover->model->kinds[judgement->kind->index];
    bool others_hold = true;
    bool has_guess = false;
    judgement->options = facts.items[0]->options;
    judgement->is_for_64_bits |=
        (judgement->sort == STATED_SG ? own->sg : own->losing).reads_all_bits;
    rest_on(prover, judgement, &facts.items[0]->argument);
    for (size_t i = 1; i < facts.count; i++) {
        const Fact *fact = facts.items[i];
        const Kind *kind = &prover->table->kinds[fact->kind];
        bool was_proved = judgement->status == PROOF_PROVED;
        others_hold &= argument_holds(&fact->argument);
        has_guess |= !fact->is_stated;
        rest_on(prover, judgement, &fact->argument);
        if ((was_proved || !fact->is_stated) && fact->argument.has_example) {
            judgement->obstacle =
                (Obstacle){pool_printf(prover->pool, "the proof needs a true `formula %s` for %s",
                                       fact->sort == FORMULA_SG ? "sg" : "losing", kind->name),
                           kind->span};
        }
    }
    rest_on_ending(prover, judgement, judgement->kind->index);
    judgement->wrong = confirm_examples(prover, judgement, &facts.items[0]->argument);
    if (judgement->wrong.confirmation == CONFIRMED_BY_SOME_MOVES && has_guess && !others_hold) {
        judgement->wrong = (Counterexample){0}; /* the option may be missing only by our guess */
    }
    blame(prover, judgement, others_hold);
}

static void set_scope(Prover *prover, bool is_for_64_bits) {
    size_t count = prover->table->kind_count;
    if (prover->facts == NULL || prover->is_for_64_bits != is_for_64_bits) {
        Fact **facts = POOL_ARRAY(prover->pool, Fact *, count * FORMULA_SORTS);
        prover->endings = POOL_ARRAY(prover->pool, Ending *, count);
        prover->facts = facts;
        prover->is_for_64_bits = is_for_64_bits;
    }
}

/* It works on a draft, so that a limit leaves the statement unknown. */
static Judgement judged_within(Trial *trial, bool is_for_64_bits) {
    Judgement draft = *trial->judgement;
    draft.status = PROOF_PROVED;
    draft.is_for_64_bits = is_for_64_bits;
    set_scope(&trial->prover, is_for_64_bits);
    if (draft.sort == STATED_SYMMETRY) {
        judge_symmetry(&trial->prover, trial->proof, &draft);
    } else {
        judge_formula(&trial->prover, &draft);
    }
    return draft;
}

static void judge(void *data) {
    Trial *trial = data;
    if (is_scoring_play(trial->prover.table)) {
        trial->judgement->obstacle.construct = "there is no method for a scoring game";
        return;
    }
    Judgement judged = judged_within(trial, false);
    if (judged.status == PROOF_UNKNOWN && trial->prover.met_huge_example &&
        judged.sort != STATED_SYMMETRY) {
        Judgement bounded = judged_within(trial, true);
        judged = bounded.status == PROOF_UNKNOWN ? judged : bounded;
    }
    *trial->judgement = judged;
}

static void try_small_positions(void *data) {
    Trial *trial = data;
    Judgement *judgement = trial->judgement;
    if (trial->params_meet_condition &&
        (judgement->sort == STATED_SYMMETRY || !is_scoring_play(trial->prover.table))) {
        judgement->wrong = confirm_among_small(&trial->prover, judgement);
        judgement->wrong.params = trial->usual_params;
        judgement->status = judgement->wrong.confirmation ? PROOF_FALSE : PROOF_UNKNOWN;
    }
}

static void evaluate_condition(void *data) {
    Trial *trial = data;
    Study *study = &trial->prover.study;
    Value met = session_evaluate(study->session, &study->arena, "<for>", trial->proof->condition);
    trial->is_condition_ill_typed = met.type != VALUE_TRUTH;
    trial->params_meet_condition = met.integer != 0;
}

/* Neither a free param nor one that follows it has any one value. */
static void keep_fixed_params(const Prover *prover, Setup *setup) {
    size_t place = 0;
    size_t kept = 0;
    for (size_t i = 0; i < prover->table->globals.count; i++) {
        if (place < setup->count && setup->names[place] == prover->table->globals.items[i].name) {
            setup->names[kept] = setup->names[place];
            setup->values[kept] = setup->values[place++];
            kept += !prover->model->may_vary[i];
        }
    }
    setup->count = kept;
}

/* Names the free params, and makes sure that the proof is about something. */
static void free_params(Trial *trial) {
    Prover *prover = &trial->prover;
    Proof *proof = trial->proof;
    Integers globals = prover->model->param_globals;
    int64_t *usual = POOL_ARRAY(prover->pool, int64_t, globals.count);
    trial->usual_params = usual;
    for (size_t i = 0; i < globals.count; i++) {
        VEC_PUSH(prover->pool, &proof->free_params,
                 prover->table->globals.items[globals.items[i]].name);
        Value value = session_global(prover->study.session, (int)globals.items[i]);
        usual[i] = value.integer;
        VEC_PUSH(prover->pool, &proof->usual_params, value);
    }
    keep_fixed_params(prover, &proof->setup);
    attempt_ahead(prover->study.context, CONDITION_WORK, evaluate_condition, trial);
    if (trial->is_condition_ill_typed) {
        fail(prover->study.context, "write a truth about some params, such as `m >= 1`",
             "`%s` is not a condition", proof->condition);
    }
    if (!trial->params_meet_condition &&
        prover_decide(prover, -1, logic_truth(prover->theory, true), "").ruling.type ==
            RULING_NONE) {
        fail(prover->study.context,
             SENTENCE(prover->study.context, "give a condition that can be met, such as %s",
                      SAMPLE(prover->study.context, "m >= 1")),
             "no values of the params meet `%s`", proof->condition);
    }
}

static void translate(void *data) {
    Trial *trial = data;
    Prover *prover = &trial->prover;
    prover->model = session_model(prover->study.session, prover->pool, trial->proof->condition);
    prover->theory = prover->model->theory;
    if (trial->proof->condition != NULL) {
        free_params(trial);
    }
    trial->proof->model = prover->model;
}

/* Returns the limit that the task met, if any, as an obstacle. */
static Obstacle run_to_limit(Trial *trial, Task task) {
    Context *context = trial->prover.study.context;
    if (context_try(context, task, trial)) {
        return (Obstacle){0};
    }
    if (context->error.kind != ERROR_LIMIT) {
        context_rethrow(context);
    }
    char *message =
        trial->limits + (trial->judgement - trial->proof->judgements.items) * ERROR_TEXT_SIZE;
    return (Obstacle){.construct = memcpy(message, context->error.message, ERROR_TEXT_SIZE)};
}

static void run_on_open_statements(Trial *trial, Task task) {
    for (size_t i = 0; i < trial->proof->judgements.count; i++) {
        Judgement *judgement = trial->judgement = &trial->proof->judgements.items[i];
        if (judgement->status == PROOF_UNKNOWN && judgement->obstacle.construct == NULL) {
            Obstacle limit = run_to_limit(trial, task);
            judgement->obstacle = limit.construct != NULL ? limit : judgement->obstacle;
        }
    }
}

static void sum_up(Proof *proof) {
    for (size_t i = 0; i < proof->judgements.count; i++) {
        const Judgement *judgement = &proof->judgements.items[i];
        ProofStatus status = judgement->wrong.confirmation ? PROOF_FALSE : judgement->status;
        proof->status = status > proof->status ? status : proof->status;
    }
}

Proof *prove(Study *study, ProofRequest request) {
    Pool *pool = study->pool;
    Trial trial = {{*study, pool, .effort = request.effort > 0 ? request.effort : USUAL_EFFORT,
                    .is_brief = request.kind != NULL, .is_without_smt = request.is_without_smt},
                   POOL_NEW(pool, Proof),
                   .params_meet_condition = request.condition == NULL};
    Study *own = &trial.prover.study;
    Proof *proof = trial.proof;
    own->arena = arena_new(pool);
    study_take_copy(own);
    session_symmetries(own->session)->are_ignored = true;
    trial.prover.table = own->table;
    *proof = (Proof){.setup = params_in_force(own), request.condition, .store = own->store};
    choose_statements(own, proof, request);
    trial.limits = POOL_ARRAY(pool, char, proof->judgements.count *ERROR_TEXT_SIZE);
    trial.judgement = proof->judgements.items;
    Obstacle limit = run_to_limit(&trial, translate);
    for (size_t i = 0; i < proof->judgements.count; i++) {
        proof->judgements.items[i].obstacle = limit;
    }
    if (request.kind == NULL) {
        run_on_open_statements(&trial, try_small_positions);
    }
    run_on_open_statements(&trial, judge);
    sum_up(proof);
    return proof;
}
