/* grundy compile */
#include "runtime/clients/cli/command.h"
#include "runtime/report/answers/kind.h"
#include "runtime/report/json.h"
#include "runtime/session/params.h"

static const char *list_code(App *app, const Function *function) {
    Text text = text_new(app->pool);
    session_disassemble(app->session, &text, function);
    return text_string(&text);
}

static CompiledKind describe_kind(App *app, const Kind *kind) {
    CompiledKind compiled = {.kind = kind,
                             .plan = solver_plan(session_solver(app->session), app->pool, kind),
                             .guard_code = kind->guard ? list_code(app, kind->guard) : NULL,
                             .rule_code = POOL_ARRAY(app->pool, const char *, kind->rule_count)};
    for (size_t i = 0; i < kind->rule_count; i++) {
        compiled.rule_code[i] = list_code(app, kind->rules[i].options);
    }
    return compiled;
}

static void print_json(App *app) {
    output_byte(&app->out, '{');
    params_describe_json(app);
    json_key(&app->out, "kinds");
    output_byte(&app->out, '[');
    for (size_t i = 0; i < app->table->kind_count; i++) {
        CompiledKind compiled = describe_kind(app, &app->table->kinds[i]);
        json_item(&app->out);
        report_kind_json(&app->out, &compiled);
    }
    output_add(&app->out, "]}\n");
}

static void run(App *app) {
    const Words *words = &app->options.arguments;
    if (words->count > 1) {
        fail(&app->context, "to bring in another game, give --use GAME",
             "`grundy compile` takes one game, but `%s` follows it", words->items[1]);
    }
    app_open(app, words->items[0]);
    if (app_wants_json(app)) {
        print_json(app);
        return;
    }
    params_describe(app);
    for (size_t i = 0; i < app->table->kind_count; i++) {
        CompiledKind compiled = describe_kind(app, &app->table->kinds[i]);
        output_byte(&app->out, '\n');
        report_kind(&app->out, app->pool, &compiled);
    }
}

const Command compile_command = {
    .name = "compile",
    .arguments = "GAME",
    .summary = "Print the transition table, and which solver takes each kind of position.",
    .details = "For a kind that gets the general search, it says what kept it from a faster\n"
               "solver. Each rule is shown with its bytecode.\n"
               "\n"
               "Examples:\n"
               "  grundy compile kayles\n"
               "  grundy compile bash m=5\n",
    .least_arguments = 1,
    .run = run,
};
