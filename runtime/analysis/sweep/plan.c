#include "runtime/analysis/sweep/plan.h"

#include <inttypes.h>
#include <string.h>

#include "runtime/base/integers.h"
#include "runtime/base/wording.h"
#include "runtime/formats/json_text.h"
#include "runtime/formats/sweep_file.h"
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

const char *sweep_first_code(Pool *pool, const char *word) {
    const char *first = code_at(pool, word, 0);
    return strchr(word, '?') != NULL && load_is_code(first) ? first : NULL;
}

static void multiply_total(Study *study, SweepPlan *plan, int64_t count) {
    if (count > SWEEP_MOST_ROWS / plan->total) {
        fail_limit(study->context, "sweep over fewer values", "a sweep has at most %d rows",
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

/* Whether it is a list of values for the param. A picture or a list of edges is one figure. */
static bool is_list_of(Value usual, Value value) {
    if (!value_is_figure(usual) || value.type != VALUE_LIST || value.list->length == 0) {
        return nesting(value) == nesting(usual) + 1;
    }
    Value first = list_item(value.list, 0);
    return value_is_figure(first) ||
           (first.type == VALUE_LIST &&
            (usual.type == VALUE_BOARD
                 ? first.list->is_text
                 : first.list->length > 0 && list_item(first.list, 0).type == VALUE_LIST &&
                       !list_item(first.list, 0).list->is_text));
}

static const char *whole_text(Study *study, Value value) {
    return value_string(study->pool, study->store, value, PRINT_WHOLE);
}

static void add_swept_values(Study *study, SweepAxis *axis, const List *values) {
    for (int64_t i = 0; i < values->length; i++) {
        context_spend(study->context, 10);
        Value item = list_item(values, i);
        Text json = text_new(study->pool);
        text_add_json_value(&json, study->store, item);
        VEC_PUSH(study->pool, &axis->values,
                 (SweepValue){portable_write(study->store, &study->arena, item),
                              whole_text(study, item), text_string(&json)});
    }
}

/* Leaves the param at its first value. A file's numbers take the place of its name, so that it is
 * read only once. */
static void add_axis(Study *study, SweepPlan *plan, SweepChoice choice) {
    Value usual = params_usual(study, &study->arena, choice.name);
    Value value =
        choice.typed != NULL
            ? params_evaluate(study, &study->arena, choice.name, choice.typed, usual)
            : portable_read(study->store, &study->arena,
                            portable_write(session_store(plan->base), &study->arena, choice.value));
    SweepAxis axis = {choice.name, .is_swept = is_list_of(usual, value)};
    axis.typed = choice.typed != NULL && choice.typed[0] != '@' ? choice.typed : NULL;
    axis.text = axis.typed != NULL ? axis.typed : whole_text(study, value);
    if (axis.is_swept) {
        if (value.list->length == 0) {
            fail(study->context, "a range a..b needs a <= b", "`%s=%s` has no values to sweep",
                 axis.name, axis.text);
        }
        multiply_total(study, plan, value.list->length);
        add_swept_values(study, &axis, value.list);
        plan->swept_count++;
        value = list_item(value.list, 0);
    } else if (axis.typed == NULL) {
        VEC_PUSH(study->pool, &axis.values,
                 (SweepValue){.portable = portable_write(study->store, &study->arena, value)});
    }
    params_set(study, axis.name, usual, value);
    VEC_PUSH(study->pool, &plan->axes, axis);
}

/* Gives a param its value of this index, if it has several. */
static void set_param(Study *study, const SweepAxis *axis, size_t index) {
    Arena *arena = &study->arena;
    Value usual = params_usual(study, arena, axis->name);
    Value value = axis->values.count == 0
                      ? params_evaluate(study, arena, axis->name, axis->typed, usual)
                      : portable_read(study->store, arena, axis->values.items[index].portable);
    bool is_lone = axis->is_swept && usual.type == VALUE_LIST && value.type == VALUE_INTEGER;
    params_set(study, axis->name, usual, is_lone ? value_list(arena, &value, 1) : value);
}

/* Only the length of the first is compared, since no param before it is swept. */
static void check_range(Study *study, const SweepAxis *axis, bool is_first) {
    Value value = params_evaluate(study, &study->arena, axis->name, axis->typed,
                                  params_usual(study, &study->arena, axis->name));
    bool is_same = value.type == VALUE_LIST && value.list->length == (int64_t)axis->values.count;
    for (size_t i = 0; is_same && !is_first && i < axis->values.count; i++) {
        is_same = strcmp(axis->values.items[i].text,
                         whole_text(study, list_item(value.list, (int64_t)i))) == 0;
    }
    if (!is_same) {
        fail(study->context, "give it a fixed range",
             "the values of `%s` depend on a param that is swept", axis->name);
    }
}

/* Sets the params again with each swept one this far from its end: no range may change. */
static void check_ranges_at(Study *study, const SweepPlan *plan, size_t from_end) {
    size_t seen = 0;
    for (const SweepAxis *axis = plan->axes.items; seen < plan->swept_count; axis++) {
        if (axis->is_swept && axis->typed != NULL) {
            check_range(study, axis, seen == 0);
        }
        seen += axis->is_swept;
        set_param(study, axis,
                  axis->is_swept ? axis->values.count - 1 - from_end % axis->values.count : 0);
    }
}

static void check_independence(Study *study, const SweepPlan *plan) {
    enum { MOST_TRIED = 100 };
    int64_t tries = 1;
    size_t seen = 0;
    for (const SweepAxis *axis = plan->axes.items; seen + 1 < plan->swept_count; axis++) {
        seen += axis->is_swept;
        tries = larger(tries, (int64_t)axis->values.count);
    }
    for (int64_t i = 0; i < smaller(tries, MOST_TRIED); i++) {
        check_ranges_at(study, plan, (size_t)i);
    }
}

/* An installed example goes by its name, so that a later release may reword it. */
static const char *lasting_form(const Source *source) {
    return source == example_find(source->name) ? source->name : source->text;
}

static void add_assignment(Text *text, const char *name, const char *value) {
    text_add(text, ", ");
    text_add_json_string(text, name);
    text_add(text, ": ");
    text_add_json_string(text, value);
}

/* Stored files hold this digest, so what goes into it must not change. */
static const char *identity_of(Study *study, const SweepPlan *plan, Setup earlier) {
    const SweepRequest *request = plan->request;
    const LoadRequest *load = &request->origin.load;
    Text all = text_new(study->pool);
    text_add_json_string(&all,
                         request->pattern != NULL ? request->pattern : lasting_form(study->source));
    for (size_t i = 0; library_file_at(request->library, i) != NULL; i++) {
        const Source *source = library_file_at(request->library, i);
        if (source != study->source) {
            text_add_json_string(&all, source->text);
        }
    }
    for (size_t i = 0; i < load->used_count; i++) {
        text_add_json_string(&all, lasting_form(load->used[i]));
    }
    for (size_t i = 0; i < earlier.count; i++) {
        add_assignment(&all, earlier.names[i], whole_text(study, earlier.values[i]));
    }
    for (size_t i = 0; i < plan->axes.count; i++) {
        add_assignment(&all, plan->axes.items[i].name, plan->axes.items[i].text);
    }
    text_add_json_string(&all, request->query);
    for (size_t i = 0; i < study->givens.values.count; i++) {
        Given given = study->givens.values.items[i];
        add_assignment(&all, given.name, whole_text(study, given.value));
    }
    text_printf(&all, "%" PRId64 " %d %d", plan->to, load->misere, request->outcomes);
    Digest digest = digest_of(all.bytes.items, all.bytes.count);
    Text hex = text_new(study->pool);
    for (size_t i = 0; i < sizeof digest.bytes; i++) {
        text_printf(&hex, "%02x", digest.bytes[i]);
    }
    return text_string(&hex);
}

static PeriodSearch search_of(Study *study, const SweepPlan *plan) {
    const char *query = plan->request->query;
    study->givens = (Givens){.store = study->store};
    for (size_t i = 0; i < plan->request->givens.values.count; i++) {
        VEC_PUSH(study->pool, &study->givens.values,
                 (Given){plan->request->givens.values.items[i].name,
                         portable_read(study->store, &study->arena, plan->givens[i])});
    }
    return period_search_new(study,
                             (RowsRequest){query != NULL ? study_compile(study, query) : NULL,
                                           plan->to, .outcomes = plan->request->outcomes});
}

SweepPlan sweep_plan(Study *study, const SweepRequest *request) {
    SweepPlan plan = {request, study->session, .to = request->to, .total = 1};
    for (const char *at = request->pattern; at != NULL && *at != '\0'; at++) {
        multiply_total(study, &plan, *at == '?' ? DIGIT_COUNT : 1);
    }
    plan.givens = POOL_ARRAY(study->pool, Portable, request->givens.values.count);
    for (size_t i = 0; i < request->givens.values.count; i++) {
        plan.givens[i] =
            portable_write(study->store, &study->arena, request->givens.values.items[i].value);
    }
    study_take_copy(study);
    Setup earlier = request->has_set_params ? params_in_force(study) : (Setup){0};
    for (size_t i = 0; i < request->choices.count; i++) {
        add_axis(study, &plan, request->choices.items[i]);
    }
    if (request->pattern == NULL && plan.swept_count == 0) {
        fail(
            study->context,
            SENTENCE(
                study->context,
                "give a range like m=1..12, a list of lists like %s, or a pattern of codes like %s",
                SAMPLE(study->context, "S=subsets(1..10, 3)"), SAMPLE(study->context, "0.?7")),
            "there is nothing to sweep over");
    }
    check_independence(study, &plan);
    search_of(study, &plan);
    if (plan.to < 0 && request->query == NULL && is_normal_play(study->table)) {
        plan.to = USUAL_BOUND;
    }
    plan.identity = identity_of(study, &plan, earlier);
    return plan;
}

static size_t index_on(const SweepPlan *plan, size_t axis, int64_t number) {
    size_t index = (size_t)number - 1;
    for (size_t later = axis + 1; later < plan->axes.count; later++) {
        index /= plan->axes.items[later].is_swept ? plan->axes.items[later].values.count : 1;
    }
    return plan->axes.items[axis].is_swept ? index % plan->axes.items[axis].values.count : 0;
}

SweepRow sweep_plan_row(Pool *pool, const SweepPlan *plan, int64_t number) {
    const char *pattern = plan->request->pattern;
    SweepParam *params = POOL_ARRAY(pool, SweepParam, plan->swept_count + (pattern != NULL));
    size_t count = 0;
    if (pattern != NULL) {
        Text json = text_new(pool);
        const char *code = code_at(pool, pattern, number - 1);
        text_add_json_string(&json, code);
        params[count++] = (SweepParam){"code", text_string(&json), code};
    }
    for (size_t i = 0; i < plan->axes.count; i++) {
        const SweepAxis *axis = &plan->axes.items[i];
        if (axis->is_swept) {
            SweepValue value = axis->values.items[index_on(plan, i, number)];
            params[count++] =
                (SweepParam){axis->name, value.json, value.json[0] == '"' ? value.text : NULL};
        }
    }
    return (SweepRow){.number = number, .params = params, .param_count = count};
}

static Session *open_code(Study *study, const SweepRequest *request, int64_t number) {
    Pool *pool = study->pool;
    Library *library = POOL_NEW(pool, Library);
    *library = library_copy(request->library, pool);
    SessionOptions options = request->origin;
    options.load.main = load_code_source(pool, code_at(pool, request->pattern, number - 1));
    options.load.finder = library_finder(library);
    options.load.diagnostics = study->pending;
    return session_open(pool, options);
}

PeriodSearch sweep_plan_open(Study *study, const SweepPlan *plan, int64_t number, int threads) {
    Session *session = plan->request->pattern != NULL
                           ? open_code(study, plan->request, number)
                           : session_copy(plan->base, study->pool, study->pending);
    session_set_threads(session, threads);
    study_attach(study, session);
    for (size_t i = 0; i < plan->axes.count; i++) {
        set_param(study, &plan->axes.items[i], index_on(plan, i, number));
    }
    return search_of(study, plan);
}
