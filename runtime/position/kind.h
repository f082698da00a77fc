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

/* These are false for NULL. */
bool kind_has_field(const Kind *kind, FieldType type);
bool kind_has_figure(const Kind *kind);

/* The kind that bare numbers fill, and whose positions are listed. It is the main kind, unless that
 * has a board or a graph and a file that is used has a kind that numbers can fill. May be NULL. */
const Kind *kind_for_numbers(const Table *table);

/* Whether it is one number, so that its values form a sequence. */
bool kind_is_sequence(const Kind *kind);

/* Whether a field holds a text. The kind may be NULL. */
bool kind_has_text(const Kind *kind);

/* "chomp(rows)", or with the types "chomp(rows: list)". */
const char *kind_signature(Pool *pool, const Kind *kind, bool with_types);

#endif
