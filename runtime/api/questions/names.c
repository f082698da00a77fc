/* What an editor needs: the names that may be typed, and whether a text is whole. */
#include <string.h>

#include "runtime/api/draft/draft.h"
#include "runtime/position/kind.h"
#include "runtime/report/json.h"
#include "runtime/vm/builtins.h"

typedef struct {
    const char *name, *role;
    bool is_called; /* a bracket must follow it */
} KnownName;

typedef struct {
    Pool *pool;
    const char *prefix, *file;
    bool takes_text;
    VEC(KnownName) found;
} KnownNames;

static void offer(KnownNames *names, const char *name, const char *role, bool is_called) {
    if (names->prefix == NULL || strncmp(name, names->prefix, strlen(names->prefix)) == 0) {
        VEC_PUSH(names->pool, &names->found,
                 (KnownName){pool_printf(names->pool, "%s", name), role, is_called});
    }
}

static void offer_own(KnownNames *names, const Table *table, const Draft *draft) {
    for (size_t i = 0; i < table->kind_count; i++) {
        offer(names, table->kinds[i].name, "position", table->kinds[i].field_count > 0);
    }
    for (size_t i = 0; i < table->globals.count; i++) {
        const Global *global = &table->globals.items[i];
        if (global->is_own) {
            offer(names, global->name, global->is_param ? "param" : "def", false);
        }
    }
    for (size_t i = 0; draft != NULL && i < draft->edits.count; i++) {
        StatementKey key = draft->edits.items[i].key;
        if (i >= draft->settled && (key.role == ROLE_DEFINITION || key.role == ROLE_POSITION)) {
            offer(names, key.name, "pending", false);
        }
    }
}

static void *find_names(Job *job) {
    Study *study = &job->study;
    KnownNames *names = POOL_NEW(study->pool, KnownNames);
    *names = (KnownNames){study->pool, job_text(job, "prefix"), study->source->name,
                          .takes_text = kind_has_text(study->table->main_kind)};
    offer_own(names, study->table, study->typed != NULL ? job->game->draft : NULL);
    for (size_t i = 0; builtin_at(i) != NULL; i++) {
        offer(names, builtin_at(i)->name, "builtin", true);
    }
    for (size_t i = 0; outline_keyword_at(i) != NULL; i++) {
        offer(names, outline_keyword_at(i), "keyword", false);
    }
    return names;
}

static void render_names(const void *answer, const Rendering *to) {
    const KnownNames *names = answer;
    Output *out = to->out;
    if (to->format != FORMAT_JSON) {
        for (size_t i = 0; i < names->found.count; i++) {
            output_styled(out, STYLE_BOLD, names->found.items[i].name);
            OUTPUT_PRINTF(out, ": %s\n", names->found.items[i].role);
        }
        return;
    }
    output_byte(out, '{');
    json_string_member(out, "file", names->file);
    json_truth_member(out, "takes_text", names->takes_text);
    json_key(out, "names");
    output_byte(out, '[');
    for (size_t i = 0; i < names->found.count; i++) {
        json_item(out);
        output_byte(out, '{');
        json_string_member(out, "name", names->found.items[i].name);
        json_string_member(out, "role", names->found.items[i].role);
        json_truth_member(out, "called", names->found.items[i].is_called);
        output_byte(out, '}');
    }
    output_add(out, "]}");
}

typedef struct {
    const char *opens, *state;
} TextForm;

static void *read_syntax(Job *job) {
    static const char *const openings[] = {"nothing", "statement", "clause", "query"};
    static const char *const states[] = {"whole", "unfinished", "broken"};
    Pool *pool = job->study.pool;
    const char *text = job_text(job, "text");
    Source source = {"<stdin>", text != NULL ? text : "", text != NULL ? strlen(text) : 0};
    TextForm form = {openings[outline_opening(pool, &source)],
                     states[outline_syntax(pool, &source)]};
    return pool_copy(pool, &form, 1, sizeof form);
}

static void render_syntax(const void *answer, const Rendering *to) {
    const TextForm *form = answer;
    OUTPUT_PRINTF(to->out,
                  to->format == FORMAT_JSON ? "{\"opens\": \"%s\", \"state\": \"%s\"}" : "%s, %s\n",
                  form->opens, form->state);
}

const Question names_question = {"names", "prefix", .ask = find_names, .render = render_names};
const Question syntax_question = {"syntax", "text", .needs_no_rules = true, .ask = read_syntax,
                                  .render = render_syntax};
