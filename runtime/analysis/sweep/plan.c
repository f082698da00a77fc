/* Which games a sweep runs over. */
#include <inttypes.h>
#include <string.h>

#include "runtime/analysis/period/sequence.h"
#include "runtime/analysis/sweep/sweep.h"
#include "runtime/base/integers.h"
#include "runtime/report/json.h"
#include "runtime/session/params.h"

enum { USUAL_BOUND = 10000, DIGIT_COUNT = 8 };

static const char *code_at(Pool *pool, const char *pattern, int64_t index) {
    char *code = pool_printf(pool, "%s", pattern);
    for (size_t i = strlen(code); i-- > 0;) {
        if (code[i] == '?') {
            code[i] = (char)('0' + index % DIGIT_COUNT);
            index /= DIGIT_COUNT;
        }
    }
    return code;
}

static void multiply_total(App *app, SweepPlan *plan, int64_t count) {
    if (count > SWEEP_MOST_ROWS / plan->total) {
        fail_limit(&app->context, "sweep over fewer values", "a sweep has at most %d rows",
                   SWEEP_MOST_ROWS);
    }
    plan->total *= count;
}

static int64_t nesting(Value value) {
    if (value.type != VALUE_LIST) {
        return 0;
    }
    int64_t inner = 0;
    for (int64_t i = 0; value.list->items != NULL && i < value.list->length; i++) {
        inner = larger(inner, nesting(value.list->items[i]));
    }
    return inner + 1;
}

static void add_axis(App *app, SweepPlan *plan, size_t setting, const List *values) {
    SweepAxis axis = {.setting = setting};
    multiply_total(app, plan, values->length);
    for (int64_t i = 0; i < values->length; i++) {
        context_spend(&app->context, 10);
        Output json = {.text = text_new(app->pool)};
        json_value(&json, app->store, list_item(values, i));
        VEC_PUSH(app->pool, &axis.json, text_string(&json.text));
        VEC_PUSH(app->pool, &axis.texts,
                 value_string(app->pool, app->store, list_item(values, i), PRINT_WHOLE));
    }
    VEC_PUSH(app->pool, &plan->axes, axis);
}

/* Leaves the session with the first value of each swept param. A file's numbers take the place of
 * its name, so that it is read only once. */
static void find_axes(App *app, SweepPlan *plan) {
    for (size_t i = 0; i < app->options.settings.count; i++) {
        Setting *setting = &app->options.settings.items[i];
        Value usual;
        Value value = params_evaluate(app, &app->arena, *setting, &usual);
        if (setting->value[0] == '@') {
            setting->value = value_string(app->pool, app->store, value, PRINT_WHOLE);
        }
        if (nesting(value) == nesting(usual) + 1) {
            if (value.list->length == 0) {
                fail(&app->context, "a range a..b needs a <= b", "`%s=%s` has no values to sweep",
                     setting->name, setting->value);
            }
            add_axis(app, plan, i, value.list);
            value = list_item(value.list, 0);
        }
        params_set(app, setting->name, usual, value);
    }
}

/* Evaluates the settings again with each swept param this far from its end: no range may change. */
static void check_ranges_at(App *app, const SweepPlan *plan, int64_t from_end) {
    size_t next = 0;
    for (size_t i = 0; next < plan->axes.count; i++) {
        Setting setting = app->options.settings.items[i];
        const SweepAxis *axis = &plan->axes.items[next];
        Value usual;
        Value value = params_evaluate(app, &app->arena, setting, &usual);
        if (axis->setting == i) {
            bool is_same =
                value.type == VALUE_LIST && value.list->length == (int64_t)axis->texts.count;
            for (size_t k = 0; is_same && next > 0 && k < axis->texts.count; k++) {
                Value item = list_item(value.list, (int64_t)k);
                is_same = strcmp(axis->texts.items[k],
                                 value_string(app->pool, app->store, item, PRINT_WHOLE)) == 0;
            }
            if (!is_same) {
                fail(&app->context, "give it a fixed range",
                     "the values of `%s` depend on a param that is swept", setting.name);
            }
            value = list_item(value.list, value.list->length - 1 - from_end % value.list->length);
            next++;
        }
        params_set(app, setting.name, usual, value);
    }
}

static void check_independence(App *app, const SweepPlan *plan) {
    enum { MOST_TRIED = 100 };
    size_t tries = 1;
    for (size_t i = 0; i + 1 < plan->axes.count; i++) {
        tries = plan->axes.items[i].texts.count > tries ? plan->axes.items[i].texts.count : tries;
    }
    for (size_t i = 0; i < tries && i < MOST_TRIED; i++) {
        check_ranges_at(app, plan, (int64_t)i);
    }
}

/* An installed example goes by its name, so that a later release may reword it. */
static const char *lasting_form(const Source *source) {
    return source == example_find(source->name) ? source->name : source->text;
}

/* Stored files hold this digest, so what goes into it must not change. */
static const char *identity_of(App *app, const SweepPlan *plan) {
    const Options *options = &app->options;
    Output all = {.text = text_new(app->pool)};
    json_string(&all, plan->pattern != NULL ? plan->pattern : lasting_form(app->source));
    for (size_t i = 0; library_file_at(&app->library, i) != NULL; i++) {
        const Source *source = library_file_at(&app->library, i);
        if (source != app->source) {
            json_string(&all, source->text);
        }
    }
    for (size_t i = 0; i < options->uses.count; i++) {
        json_string(&all, lasting_form(library_game(&app->library, options->uses.items[i])));
    }
    for (size_t i = 0; i < options->settings.count; i++) {
        json_string_member(&all, options->settings.items[i].name, options->settings.items[i].value);
    }
    json_string(&all, options->arguments.count > 1 ? options->arguments.items[1] : NULL);
    OUTPUT_PRINTF(&all, "%" PRId64 " %d %d", options->to, options->misere, options->outcomes);
    Digest digest = digest_of(all.text.bytes.items, all.text.bytes.count);
    Text hex = text_new(app->pool);
    for (size_t i = 0; i < sizeof digest.bytes; i++) {
        text_printf(&hex, "%02x", digest.bytes[i]);
    }
    return text_string(&hex);
}

SweepPlan sweep_plan(App *app) {
    Options *options = &app->options;
    const char *word = options->arguments.items[0];
    const char *first = code_at(app->pool, word, 0);
    SweepPlan plan = {.total = 1};
    plan.pattern = strchr(word, '?') != NULL && load_is_code(first) ? word : NULL;
    for (const char *at = word; plan.pattern != NULL && *at != '\0'; at++) {
        multiply_total(app, &plan, *at == '?' ? DIGIT_COUNT : 1);
    }
    size_t setting_count = options->settings.count;
    options->settings.count = 0; /* they are not yet values that the params can take */
    app_open(app, plan.pattern != NULL ? first : word);
    options->settings.count = setting_count;
    find_axes(app, &plan);
    if (plan.pattern == NULL && plan.axes.count == 0) {
        fail(&app->context,
             "give a range like m=1..12, a list of lists like 'S=subsets(1..10, 3)', or a pattern "
             "of codes like '0.?7'",
             "there is nothing to sweep over");
    }
    check_independence(app, &plan);
    const Query *query = app_query(app);
    period_search_new(app, query);
    if (options->to < 0 && query == NULL && is_normal_play(app->table)) {
        options->to = USUAL_BOUND;
    }
    plan.identity = identity_of(app, &plan);
    return plan;
}

static size_t choice_on(const SweepPlan *plan, size_t axis, int64_t number) {
    size_t index = (size_t)number - 1;
    for (size_t later = axis + 1; later < plan->axes.count; later++) {
        index /= plan->axes.items[later].texts.count;
    }
    return index % plan->axes.items[axis].texts.count;
}

SweepRow sweep_plan_row(const App *app, const SweepPlan *plan, int64_t number) {
    size_t count = plan->pattern != NULL ? 1 : plan->axes.count;
    SweepParam *params = POOL_ARRAY(app->pool, SweepParam, count);
    if (plan->pattern != NULL) {
        Output json = {.text = text_new(app->pool)};
        const char *code = code_at(app->pool, plan->pattern, number - 1);
        json_string(&json, code);
        params[0] = (SweepParam){"code", text_string(&json.text), code};
    }
    for (size_t i = 0; i < plan->axes.count; i++) {
        const SweepAxis *axis = &plan->axes.items[i];
        size_t choice = choice_on(plan, i, number);
        const char *json = axis->json.items[choice];
        params[i] = (SweepParam){app->options.settings.items[axis->setting].name, json,
                                 json[0] == '"' ? axis->texts.items[choice] : NULL};
    }
    return (SweepRow){.number = number, .params = params, .param_count = count};
}

void sweep_plan_open(App *game, const SweepPlan *plan, int64_t number) {
    Options *options = &game->options;
    if (plan->pattern != NULL) {
        app_open(game, code_at(game->pool, plan->pattern, number - 1));
        return;
    }
    options->settings.items =
        pool_copy(game->pool, options->settings.items, options->settings.count, sizeof(Setting));
    for (size_t i = 0; i < plan->axes.count; i++) {
        const SweepAxis *axis = &plan->axes.items[i];
        options->settings.items[axis->setting].value =
            axis->texts.items[choice_on(plan, i, number)];
    }
    app_open(game, options->arguments.items[0]);
}
