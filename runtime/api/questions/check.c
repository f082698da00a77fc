/* grundy check */
#include "runtime/report/answers/check.h"
#include "runtime/base/ahead.h"
#include "runtime/clients/cli/command.h"
#include "runtime/report/diagnostic.h"

/* The work for which claims check every use of a symmetry: about a second. */
enum { CHECKED_WORK = 5000000 };
enum { RETRIAL_WORK = 500000000 };

/* The work on one file, all of it in `pool`. */
typedef struct {
    App *app;
    Pool *pool;
    Arena arena;
    const char *game;
    CheckResult result;
    ClaimResult claim; /* being tested */
} Checking;

static void keep_counterexample(Checking *checking, const Row *row) {
    ClaimResult *result = &checking->claim;
    size_t count = result->claim->variable_count;
    const char **names = POOL_ARRAY(checking->pool, const char *, count);
    Value *bindings = POOL_ARRAY(checking->pool, Value, count);
    for (size_t i = 0; i < count; i++) {
        names[i] = result->claim->variables[i].name;
        bindings[i] = value_keep(&checking->arena, row->variables[i]);
    }
    result->heading = (Heading){checking->app->store, names, count};
    result->bindings = bindings;
    result->has_sides = row->has_sides;
    if (row->has_sides) {
        result->left = value_keep(&checking->arena, row->left);
        result->right = value_keep(&checking->arena, row->right);
    }
}

static bool test_case(void *data, const Row *row) {
    Checking *checking = data;
    ClaimResult *result = &checking->claim;
    Context *context = &checking->app->context;
    if (row->value.type != VALUE_TRUTH) {
        fail_at(context, result->claim->span, "compare it with something, as in sg(g) == 0",
                "a claim must be true or false, but this is %s", value_type_name(row->value));
    }
    context->progress = (Progress){"cases", ++result->cases, 0};
    result->status = row->value.integer ? CLAIM_HOLDS : CLAIM_FALSE;
    if (result->status == CLAIM_FALSE) {
        keep_counterexample(checking, row);
    }
    return result->status == CLAIM_HOLDS;
}

static void test_claim(void *data) {
    Checking *checking = data;
    session_run(checking->app->session, checking->claim.claim, test_case, checking);
}

static Diagnostic keep_error(Checking *checking) {
    const Error *error = &checking->app->context.error;
    return diagnostic_of_error(pool_copy(checking->pool, error, 1, sizeof *error));
}

/* An error in one claim leaves the others to be tested. */
static void note_claim_error(Checking *checking) {
    Diagnostic diagnostic = keep_error(checking);
    if (checking->result.error == NULL) {
        checking->result.error = pool_copy(checking->pool, &diagnostic, 1, sizeof diagnostic);
    }
    app_show(checking->app, &diagnostic);
    app_set_status(checking->app, STATUS_BAD_INPUT);
}

/* Claims are about the rules, so they are judged without a symmetry that has proved false. */
static bool drop_false_symmetries(Session *session) {
    SymmetryUse *symmetries = session_symmetries(session);
    if (!symmetries->were_refuted || symmetries->are_ignored) {
        return false;
    }
    symmetries->are_ignored = true;
    session_forget(session);
    return true;
}

static bool try_claim(Checking *checking, const Query *claim) {
    Context *context = &checking->app->context;
    checking->claim = (ClaimResult){.claim = claim, .status = CLAIM_EMPTY};
    bool is_tested = context_try(context, test_claim, checking);
    if (!is_tested && context->error.kind != ERROR_INPUT) {
        context_rethrow(context);
    }
    checking->claim.status = is_tested ? checking->claim.status : CLAIM_ERROR;
    checking->claim.trusted_symmetry = session_symmetries(checking->app->session)->were_trusted;
    return is_tested;
}

/* A counterexample that leaned on a symmetry may be the symmetry's fault. */
static void retry_without_symmetries(Checking *checking) {
    Session *session = checking->app->session;
    ClaimResult leaning = checking->claim;
    session_symmetries(session)->are_ignored = true;
    session_forget(session);
    checking->claim = (ClaimResult){.claim = leaning.claim, .status = CLAIM_EMPTY};
    if (attempt_ahead(&checking->app->context, RETRIAL_WORK, test_claim, checking) !=
        ATTEMPT_DONE) {
        checking->claim = leaning;
        session_symmetries(session)->are_ignored = false;
    }
}

static void check_claim(Checking *checking, const Query *claim) {
    App *app = checking->app;
    bool is_tested = try_claim(checking, claim);
    if (!is_tested && drop_false_symmetries(app->session)) {
        VEC_PUSH(checking->pool, &checking->result.findings, keep_error(checking));
        is_tested = try_claim(checking, claim);
    }
    if (checking->claim.status == CLAIM_FALSE && checking->claim.trusted_symmetry) {
        retry_without_symmetries(checking);
    }
    VEC_PUSH(checking->pool, &checking->result.claims, checking->claim);
    if (!app_wants_json(app)) {
        report_claim(&app->out, &checking->claim);
        output_flush(&app->out);
    }
    if (!is_tested) {
        note_claim_error(checking);
    }
}

static void check_file(void *data) {
    Checking *checking = data;
    App *app = checking->app;
    CheckResult *result = &checking->result;
    app_open_in(app, checking->pool, checking->game);
    result->file = app->source->name;
    session_symmetries(app->session)->first_checks = CHECKED_WORK;
    for (size_t i = 0; i < app->table->kind_count; i++) {
        result->examined += solver_examine(session_solver(app->session), checking->pool,
                                           &app->table->kinds[i], &result->findings);
    }
    drop_false_symmetries(app->session);
    for (size_t i = 0; i < app->table->claim_count; i++) {
        check_claim(checking, &app->table->claims[i]);
    }
    app_show_pending(app);
    for (size_t i = 0; i < result->findings.count; i++) {
        app_show(app, &result->findings.items[i]);
    }
    if (app_wants_json(app)) {
        report_check_json(&app->out, result);
        output_byte(&app->out, '\n');
    } else {
        report_check(&app->out, result);
    }
    app_set_status(app, check_failures(result) > 0 ? STATUS_FALSE : STATUS_ANSWERED);
}

static void run(App *app) {
    const Words *games = &app->options.arguments;
    for (size_t i = 0; i < games->count; i++) {
        Pool *pool = pool_new(app->pool);
        Checking checking = {app, pool, arena_new(pool), .game = games->items[i]};
        output_add(&app->out, i > 0 && !app_wants_json(app) ? "\n" : "");
        if (!context_try(&app->context, check_file, &checking)) {
            context_poll(&app->context); /* Ctrl-C and the time limit end the whole run */
            app_report_failure(app);
        }
        app_close(app, pool);
        output_flush(&app->out);
    }
}

const Command check_command = {
    .name = "check",
    .arguments = "GAME...",
    .summary = "Test the claims, formulas and symmetries of each file.",
    .details =
        "A false claim is shown with its first counterexample, and the exit status is then 1.\n"
        "A claim whose clauses give no binding fails too. There is a warning for a move that\n"
        "never applies, and for one that a negative part cancels.\n"
        "\n"
        "Examples:\n"
        "  grundy check bash\n"
        "  grundy check nim wythoff\n",
    .least_arguments = 1,
    .run = run,
};
