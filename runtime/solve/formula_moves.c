#include "runtime/solve/formula_moves.h"

#include "runtime/core/integers.h"
#include "runtime/core/operators.h"
#include "runtime/core/print.h"
#include "runtime/solve/moves.h"
#include "runtime/solve/plan.h"
#include "runtime/solve/samples.h"

enum { JUDGING_WORK = 30 }; /* what a move costs besides the loops of its rule and formula */
enum { OPTION_WORK = 20000, LISTING_WORK = 300000, FULL_LISTING_WORK = 200000000 };

typedef enum { VERDICT_FAILS, VERDICT_WINS, VERDICT_UNKNOWN } Verdict;

typedef struct {
    Solver *solver;
    Trust *trust;
    Pool *pool;
    Arena arena;
    Solution *solution;
    /* The stage under way. Without `guess`, it tries every move. */
    Guess guess;
    size_t limit;
    bool is_stopped, has_move;
    int64_t unknown_count;
    Move unknown; /* the first move that could not be judged */
    /* A formula that has to be tested, outside the stage's allowance, before it can go on. */
    Position untested;
    FormulaSort untested_sort;
    /* The move being judged. */
    int64_t part;
    Guessing place;
    Value result;
    Verdict verdict;
} Hunt;

/* Judging. */

static bool can_use(Hunt *hunt, FormulaSort sort, Position position) {
    Standing standing = *trust_standing(hunt->trust, sort, position);
    if (standing == FORMULA_UNTESTED) {
        hunt->untested = position;
        hunt->untested_sort = sort;
        hunt->is_stopped = true;
    }
    return standing == FORMULA_TRUSTED;
}

typedef struct {
    Solver *solver;
    Question question;
    Value game;
    int64_t answer;
} Inquiry;

static void ask_solver(void *data) {
    Inquiry *inquiry = data;
    inquiry->answer = solver_answer(inquiry->solver, inquiry->question, inquiry->game).integer;
}

static bool search_option(Hunt *hunt, Question question, Value game, int64_t *answer) {
    Inquiry inquiry = {hunt->solver, question, game, 0};
    bool finished = !hunt->is_stopped && samples_attempt(hunt->solver->context, OPTION_WORK,
                                                         ask_solver, &inquiry) == ATTEMPT_DONE;
    *answer = inquiry.answer;
    return finished;
}

static bool find_value(Hunt *hunt, Value game, int64_t *total) {
    for (int64_t i = 0; i < game_size(game); i++) {
        Position part = game_part(game, i);
        int64_t value = 0;
        if (can_use(hunt, FORMULA_SG, part)) {
            value = formula_evaluate(hunt->solver, FORMULA_SG, part);
        } else if (!search_option(hunt, QUESTION_SG, value_position(part), &value)) {
            return false;
        }
        *total ^= value;
    }
    return true;
}

static void judge_result(void *data) {
    Hunt *hunt = data;
    const Solution *solution = hunt->solution;
    Value result = hunt->result;
    int64_t target = solution->has_sg ? solution->part_values[hunt->part] ^ solution->sg : 0;
    int64_t answer = 0;
    if (target == 0 && game_size(result) == 1 &&
        can_use(hunt, FORMULA_LOSING, game_part(result, 0))) {
        hunt->verdict =
            (Verdict)formula_evaluate(hunt->solver, FORMULA_LOSING, game_part(result, 0));
    } else if (!is_normal_play(hunt->solver->table)) {
        hunt->verdict = search_option(hunt, QUESTION_LOSING, result, &answer) ? (Verdict)answer
                                                                              : VERDICT_UNKNOWN;
    } else if (find_value(hunt, result, &answer)) {
        hunt->verdict = answer == target ? VERDICT_WINS : VERDICT_FAILS;
    }
}

/* A formula may overflow on one option and still serve for the others. */
static Verdict judge(Hunt *hunt, Value result) {
    result = expect_game(hunt->solver->machine, result, "the result of a move");
    hunt->result =
        value_is_game(result) ? result : value_game(&hunt->solver->machine->scratch, NULL, 0);
    hunt->verdict = VERDICT_UNKNOWN;
    context_spend(hunt->solver->context, JUDGING_WORK);
    context_attempt(hunt->solver->context, INT64_MAX, judge_result, hunt);
    return hunt->verdict;
}

static bool wins(void *data, Value result) {
    return judge(data, result) == VERDICT_WINS;
}

/* Making moves. */

static Move keep_move(Hunt *hunt, const Value *variables) {
    const Rule *rule = hunt->place.rule;
    Value *bindings = ARENA_ARRAY(&hunt->arena, Value, rule->binding_count);
    for (size_t i = 0; i < rule->binding_count; i++) {
        bindings[i] = value_keep(&hunt->arena, variables[hunt->place.kind->field_count + i]);
    }
    return (Move){.rule = rule,
                  .label = move_label(hunt->solver, hunt->pool, rule, variables),
                  .bindings = bindings,
                  .part = hunt->part,
                  .result = value_keep(&hunt->arena, hunt->result)};
}

static bool consider(void *data, const Value *values, const Value *variables) {
    Hunt *hunt = data;
    Verdict verdict = judge(hunt, values[0]);
    hunt->has_move = true;
    if (verdict == VERDICT_UNKNOWN && hunt->unknown_count++ == 0) {
        hunt->unknown = keep_move(hunt, variables);
    }
    if (verdict == VERDICT_WINS) {
        VEC_PUSH(hunt->pool, &hunt->solution->moves, keep_move(hunt, variables));
        hunt->is_stopped |= hunt->solution->moves.count >= hunt->limit;
    }
    return !hunt->is_stopped;
}

static bool try_picks(void *data, const int64_t *picks) {
    Hunt *hunt = data;
    return machine_visit(hunt->solver->machine, hunt->place.rule->described, hunt->place.fields,
                         picks, consider, hunt);
}

/* Guesses go only to the parts whose value has to fall: each of those has a winning move. */
static void search_part(Hunt *hunt) {
    const Solution *solution = hunt->solution;
    Machine *machine = hunt->solver->machine;
    int64_t value = solution->has_sg ? solution->part_values[hunt->part] : 0;
    if (hunt->guess != NULL && (value ^ solution->sg) > value) {
        return;
    }
    Position position = game_part(solution->game, hunt->part);
    const Kind *kind = store_kind(machine->store, position);
    Value fields[MAX_FIELDS];
    store_fields(machine->store, position, &machine->scratch, fields);
    for (size_t i = 0; i < kind->rule_count && !hunt->is_stopped; i++) {
        hunt->place = (Guessing){machine,   kind, &kind->rules[i], fields, solution->sg,
                                 try_picks, wins, .data = hunt};
        if (hunt->guess != NULL) {
            hunt->guess(&hunt->place);
        } else {
            try_picks(hunt, NULL);
        }
    }
}

static void search_parts(void *data) {
    Hunt *hunt = data;
    Arena *scratch = &hunt->solver->machine->scratch;
    size_t mark = arena_mark(scratch);
    for (hunt->part = 0; hunt->part < game_size(hunt->solution->game) && !hunt->is_stopped;
         hunt->part++) {
        search_part(hunt);
        arena_release(scratch, mark);
    }
}

/* Replaces the solution's moves. Returns true if the stage ran to its end. */
static bool run_stage(Hunt *hunt, Guess guess, size_t limit, int64_t work) {
    Arena *scratch = &hunt->solver->machine->scratch;
    size_t mark = arena_mark(scratch);
    hunt->guess = guess;
    hunt->limit = limit;
    for (;;) {
        hunt->solution->moves.count = 0;
        hunt->unknown_count = 0;
        hunt->is_stopped = false;
        hunt->untested = NO_POSITION;
        Attempt result = samples_attempt(hunt->solver->context, work, search_parts, hunt);
        arena_release(scratch, mark);
        if (hunt->untested == NO_POSITION) {
            return result == ATTEMPT_DONE && !hunt->is_stopped;
        }
        trust_earn(hunt->trust, hunt->untested_sort, hunt->untested);
    }
}

/* Every move has been tried, and none is known to win. */
static void conclude(Hunt *hunt) {
    Solver *solver = hunt->solver;
    Solution *solution = hunt->solution;
    if (hunt->unknown_count == 1) {
        VEC_PUSH(hunt->pool, &solution->moves, hunt->unknown);
        solution->moves_complete = true;
    }
    if (hunt->unknown_count > 0 || (solver->table->is_misere && !hunt->has_move)) {
        return;
    }
    FormulaSort sort = solution->has_sg ? FORMULA_SG : FORMULA_LOSING;
    Span span = NO_SPAN;
    for (int64_t i = 0; i < game_size(solution->game) && span.source == NULL; i++) {
        span = formula_of(store_kind(solver->store, game_part(solution->game, i)), sort)->span;
    }
    fail_at(solver->context, span, "correct the formula, or remove it",
            "a formula is false: it makes %s a win, but no move from there a winning one",
            value_string(hunt->pool, solver->store, solution->game, PRINT_BRIEF));
}

void formula_find_moves(Trust *trust, Pool *pool, Solution *solution, size_t limit, int64_t work) {
    Hunt hunt = {trust->solver, trust, pool, arena_new(pool), .solution = solution};
    static const struct {
        Guess guess;
        int eighths; /* of the work */
    } guesses[] = {{guess_as_nim, 6}, {guess_landmarks, 1}, {guess_by_scale, 2}};
    for (size_t i = 0; i < COUNT_OF(guesses) && solution->moves.count == 0; i++) {
        run_stage(&hunt, guesses[i].guess, 1, work / 8 * guesses[i].eighths);
    }
    bool has_guess = solution->moves.count > 0;
    if (has_guess && limit == 1) {
        return;
    }
    Move guessed = has_guess ? solution->moves.items[0] : (Move){0};
    work = limit == SIZE_MAX ? FULL_LISTING_WORK
           : has_guess       ? smaller(work, LISTING_WORK)
                             : work / 8;
    bool finished = run_stage(&hunt, NULL, limit, work);
    solution->moves_complete = finished && hunt.unknown_count == 0;
    if (solution->moves.count == 0 && has_guess) {
        VEC_PUSH(pool, &solution->moves, guessed);
    } else if (solution->moves.count == 0 && finished) {
        conclude(&hunt);
    }
}
