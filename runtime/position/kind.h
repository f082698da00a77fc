/* What a kind's declaration says. */
#ifndef GRUNDY_POSITION_KIND_H
#define GRUNDY_POSITION_KIND_H

#include "runtime/position/table.h"

static inline bool field_holds_list(const Field *field) {
    return field->type == FIELD_LIST || field->type == FIELD_BAG || field->type == FIELD_TEXT;
}

static inline bool field_holds_figure(const Field *field) {
    return field->type >= FIELD_BOARD;
}

const char *field_type_name(FieldType type);

/* Whether it is one number, so that its values form a sequence. */
bool kind_is_sequence(const Kind *kind);

/* Whether a field holds a text. The kind may be NULL. */
bool kind_has_text(const Kind *kind);

/* "chomp(rows)", or with the types "chomp(rows: list)". */
const char *kind_signature(Pool *pool, const Kind *kind, bool with_types);

#endif
