#include "runtime/clients/web/outline.h"

#include <string.h>

#include "runtime/analysis/table/listing.h"
#include "runtime/report/answers/kind.h"
#include "runtime/report/json.h"
#include "runtime/session/positions.h"

/* A field shows a value whole, so that it can be edited, if it has at most this many items. */
enum { MOST_ITEMS = 500 };

/* Each list uses up some room, which bounds the recursion. */
static bool fits(Value value, int64_t *room) {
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

static const char *param_text(App *app, Value value) {
    if (value.type != VALUE_LIST || !value.list->is_text || !print_is_legible(value.list)) {
        PrintStyle style = fits(value, &(int64_t){MOST_ITEMS}) ? PRINT_WHOLE : PRINT_BRIEF;
        return value_string(app->pool, app->store, value, style);
    }
    return text_literal(app->pool, value.list);
}

static void write_params(App *app) {
    json_key(&app->out, "params");
    output_byte(&app->out, '[');
    for (size_t i = 0; i < app->table->globals.count; i++) {
        const Global *global = &app->table->globals.items[i];
        if (global->is_param && global->is_own) {
            const char *value = param_text(app, session_global(app->session, (int)i));
            json_item(&app->out);
            output_byte(&app->out, '{');
            json_string_member(&app->out, "name", global->name);
            json_string_member(&app->out, "value", value);
            output_byte(&app->out, '}');
        }
    }
    output_byte(&app->out, ']');
}

static void write_kind(App *app, const Kind *kind) {
    const char *quoted = position_sample(app->pool, kind);
    output_byte(&app->out, '{');
    json_string_member(&app->out, "name", kind->name);
    json_string_member(&app->out, "signature", kind_signature(app->pool, kind, true));
    json_key(&app->out, "sample");
    json_bytes(&app->out, quoted + 1, strlen(quoted) - 2);
    json_truth_member(&app->out, "is_sequence", kind_is_sequence(kind));
    json_optional_member(&app->out, "bound", listing_is_possible(kind), listing_usual_bound(kind));
    output_byte(&app->out, '}');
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

void outline_write(App *app) {
    const Table *table = app->table;
    output_byte(&app->out, '{');
    json_string_member(&app->out, "convention", convention_name(table));
    json_truth_member(&app->out, "is_misere", table->is_misere);
    json_truth_member(&app->out, "is_scoring", table->is_scoring);
    json_truth_member(&app->out, "has_start", table->start >= 0);
    json_truth_member(&app->out, "has_formula", has_formula(table));
    write_params(app);
    if (table->main_kind != NULL) {
        json_key(&app->out, "kind");
        write_kind(app, table->main_kind);
    }
    output_add(&app->out, "}\n");
}
