#include "runtime/position/kind.h"

#include "runtime/text/text.h"

static const char *const type_names[] = {
    [FIELD_NUMBER] = "number", [FIELD_BOOL] = "bool",   [FIELD_LIST] = "list",
    [FIELD_BAG] = "bag",       [FIELD_TEXT] = "text",   [FIELD_GAME] = "game",
    [FIELD_BOARD] = "board",   [FIELD_GRAPH] = "graph",
};

bool kind_is_sequence(const Kind *kind) {
    return kind->field_count == 1 && kind->fields[0].type == FIELD_NUMBER;
}

bool kind_has_field(const Kind *kind, FieldType type) {
    for (size_t i = 0; kind != NULL && i < kind->field_count; i++) {
        if (kind->fields[i].type == type) {
            return true;
        }
    }
    return false;
}

bool kind_has_text(const Kind *kind) {
    return kind_has_field(kind, FIELD_TEXT);
}

bool kind_has_figure(const Kind *kind) {
    return kind_has_field(kind, FIELD_BOARD) || kind_has_field(kind, FIELD_GRAPH);
}

const Kind *kind_for_numbers(const Table *table) {
    const Kind *first = table->main_kind;
    for (size_t i = 0; kind_has_figure(first) && i < table->kind_count; i++) {
        const Kind *kind = &table->kinds[i];
        if (kind->span.source != first->span.source && kind->field_count > 0 &&
            !kind_has_figure(kind) && !kind_has_text(kind) && !kind_has_field(kind, FIELD_GAME)) {
            return kind;
        }
    }
    return first;
}

const char *field_type_name(FieldType type) {
    return type_names[type];
}

const char *kind_signature(Pool *pool, const Kind *kind, bool with_types) {
    Text text = text_new(pool);
    text_add(&text, kind->name);
    for (size_t i = 0; i < kind->field_count; i++) {
        const Field *field = &kind->fields[i];
        bool is_plain = field->type == FIELD_NUMBER;
        text_printf(&text, "%s%s", i == 0 ? "(" : ", ", field->name);
        if (with_types && (field->is_signed || !is_plain)) {
            text_printf(&text, ":%s%s%s", field->is_signed ? " signed" : "", is_plain ? "" : " ",
                        is_plain ? "" : type_names[field->type]);
        }
    }
    text_add(&text, kind->field_count > 0 ? ")" : "");
    return text_string(&text);
}
