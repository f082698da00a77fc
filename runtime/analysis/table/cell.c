#include "runtime/analysis/table/cell.h"

enum { SET_MEMBERS_SHOWN = 12 };

static void print_infinite(Text *text, const List *set, PrintStyle style) {
    text_add(text, "∞");
    for (int64_t i = 0; i < set->length; i++) {
        text_add(text, i == 0 ? "{" : ", ");
        if (style == PRINT_BRIEF && i == SET_MEMBERS_SHOWN && i < set->length - 1) {
            text_add(text, "..., ");
            i = set->length - 1;
        }
        text_add_integer(text, list_item(set, i).integer);
    }
    text_add(text, set->length > 0 ? "}" : "");
}

void cell_print(Text *text, Store *store, Cell cell, PrintStyle style) {
    if (cell.outcome != 0) {
        text_add_bytes(text, &cell.outcome, 1);
    } else if (cell.is_infinite) {
        print_infinite(text, cell.value.list, style);
    } else if (cell.value.type == VALUE_INTEGER) {
        text_add_integer(text, cell.value.integer);
    } else {
        print_value(text, store, cell.value, style);
    }
}
