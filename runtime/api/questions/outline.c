/* What a client needs to know of a game in order to offer questions about it. */
#include <string.h>

#include "runtime/analysis/table/listing.h"
#include "runtime/api/question.h"
#include "runtime/report/answers/kind.h"
#include "runtime/report/answers/setup.h"
#include "runtime/report/json.h"
#include "runtime/session/positions.h"

/* A field shows a value whole, so that it can be edited, if it has at most this many items. */
enum { MOST_ITEMS = 500 };

/* Each list uses up some room, which bounds the recursion. */
static bool fits(Value value, int64_t *room) {
    if (value_is_figure(value)) {
        *room -= value.figure->length / 2;
        return *room >= 0;
    }
    if (value.type != VALUE_LIST) {
        return value.type == VALUE_INTEGER || value.type == VALUE_TRUTH;
    }
    if (value.list->length > *room) {
        return false;
    }
    *room -= value.list->length;
    for (int64_t i = 0; i < value.list->length; i++) {
        if (!fits(list_item(value.list, i), room)) {
            return false;
        }
    }
    return true;
}

static const char *param_text(const Rendering *to, Value value) {
    PrintStyle style = fits(value, &(int64_t){MOST_ITEMS}) ? PRINT_WHOLE : PRINT_BRIEF;
    return value_as_typed(to->pool, to->store, value, style);
}

static void write_params(const Rendering *to, const Setup *setup) {
    json_key(to->out, "params");
    output_byte(to->out, '[');
    for (size_t i = 0; i < setup->count; i++) {
        json_item(to->out);
        output_byte(to->out, '{');
        json_string_member(to->out, "name", setup->names[i]);
        json_string_member(to->out, "value", param_text(to, setup->values[i]));
        output_byte(to->out, '}');
    }
    output_byte(to->out, ']');
}

static void write_kind(const Rendering *to, const Kind *kind) {
    const char *quoted = position_sample(to->pool, kind);
    output_byte(to->out, '{');
    json_string_member(to->out, "name", kind->name);
    json_string_member(to->out, "signature", kind_signature(to->pool, kind, true));
    json_key(to->out, "sample");
    json_bytes(to->out, quoted + 1, strlen(quoted) - 2);
    json_truth_member(to->out, "is_sequence", kind_is_sequence(kind));
    json_optional_member(to->out, "bound", listing_is_possible(kind), listing_usual_bound(kind));
    output_byte(to->out, '}');
}

static bool has_formula(const Table *table) {
    for (size_t i = 0; i < (size_t)table->kind_count; i++) {
        const Kind *kind = &table->kinds[i];
        if (kind->sg_formula.function != NULL || kind->losing_formula.function != NULL) {
            return true;
        }
    }
    return false;
}

static void *ask(Job *job) {
    Setup setup = params_in_force(&job->study);
    return pool_copy(job->study.pool, &setup, 1, sizeof setup);
}

static void render(const void *answer, const Rendering *to) {
    const Setup *setup = answer;
    const Table *table = setup->table;
    if (to->format != FORMAT_JSON) {
        report_setup(to->out, to->store, setup);
        return;
    }
    output_byte(to->out, '{');
    json_string_member(to->out, "file", setup->file);
    json_string_member(to->out, "convention", convention_name(table));
    json_truth_member(to->out, "is_misere", is_misere_play(table));
    json_truth_member(to->out, "is_scoring", is_scoring_play(table));
    json_truth_member(to->out, "has_start", table->start >= 0);
    json_truth_member(to->out, "has_formula", has_formula(table));
    write_params(to, setup);
    if (table->main_kind != NULL) {
        json_key(to->out, "kind");
        write_kind(to, table->main_kind);
    }
    output_byte(to->out, '}');
}

const Question outline_question = {"outline", .ask = ask, .render = render};
