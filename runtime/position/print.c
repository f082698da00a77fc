#include "runtime/position/print.h"

/* A brief list keeps this many items at each end. Past BRIEF_BYTES, whatever is left is cut. */
enum { BRIEF_HEAD = 12, BRIEF_TAIL = 4, BRIEF_BYTES = 400 };
/* Longer ranges print as ranges: they may be longer than any output. */
enum { LONGEST_SPELT_RANGE = 1000000 };

typedef struct {
    Text *text;
    Store *store;
    Arena arena;
    bool is_brief;
    size_t start;
} Printer;

static void print_any(Printer *printer, Value value);

/* The index to print at: in brief, the middle of a long list is passed over. */
static int64_t skip_middle(Printer *printer, int64_t index, int64_t count, const char *separator) {
    if (!printer->is_brief) {
        return index;
    }
    if (printer->text->bytes.count - printer->start > BRIEF_BYTES) {
        text_add(printer->text, "…");
        return count;
    }
    if (index == BRIEF_HEAD && count > 2 * BRIEF_HEAD + BRIEF_TAIL) {
        text_printf(printer->text, "… %lld more …%s", (long long)(count - index - BRIEF_TAIL),
                    separator);
        return count - BRIEF_TAIL;
    }
    return index;
}

static void print_list(Printer *printer, const List *list) {
    if (list->items == NULL && list->length > LONGEST_SPELT_RANGE) {
        text_printf(printer->text, "[%lld..%lld]", (long long)list->first,
                    (long long)list_item(list, list->length - 1).integer);
        return;
    }
    text_add(printer->text, "[");
    for (int64_t i = 0; i < list->length; i++) {
        text_add(printer->text, i > 0 ? ", " : "");
        i = skip_middle(printer, i, list->length, ", ");
        if (i < list->length) {
            print_any(printer, list_item(list, i));
        }
    }
    text_add(printer->text, "]");
}

bool print_is_legible(const List *list) {
    for (int64_t i = 0; i < list->length; i++) {
        Value item = list_item(list, i);
        int64_t code = item.integer;
        if (item.type != VALUE_INTEGER || code <= 0 || (code >= 0xD800 && code <= 0xDFFF) ||
            code > 0x10FFFF) {
            return false;
        }
    }
    return true;
}

void print_characters(Text *text, const List *list) {
    for (int64_t i = 0; i < list->length; i++) {
        text_add_character(text, (uint32_t)list_item(list, i).integer);
    }
}

static void print_position(Printer *printer, Position position) {
    const Kind *kind = store_kind(printer->store, position);
    size_t mark = arena_mark(&printer->arena);
    Value fields[MAX_FIELDS];
    store_fields(printer->store, position, &printer->arena, fields);
    text_add(printer->text, kind->name);
    for (size_t i = 0; i < kind->field_count; i++) {
        text_add(printer->text, i == 0 ? "(" : ", ");
        if (kind->fields[i].type == FIELD_TEXT && print_is_legible(fields[i].list)) {
            quote_text(printer->text, fields[i].list, printer->is_brief);
        } else if (value_is_figure(fields[i])) {
            figure_sort(fields[i])->print(printer->text, fields[i].figure, printer->is_brief, true);
        } else {
            print_any(printer, fields[i]);
        }
    }
    text_add(printer->text, kind->field_count > 0 ? ")" : "");
    arena_release(&printer->arena, mark);
}

static void print_game(Printer *printer, Value game) {
    int64_t count = game_size(game);
    text_add(printer->text, count == 0 ? "nothing" : "");
    for (int64_t i = 0; i < count; i++) {
        text_add(printer->text, i > 0 ? " + " : "");
        i = skip_middle(printer, i, count, " + ");
        if (i < count) {
            print_position(printer, game_part(game, i));
        }
    }
}

static void print_any(Printer *printer, Value value) {
    context_spend(printer->store->context, 1);
    if (value.type == VALUE_INTEGER) {
        text_add_integer(printer->text, value.integer);
    } else if (value.type == VALUE_TRUTH) {
        text_add(printer->text, value.integer ? "true" : "false");
    } else if (value.type == VALUE_LIST) {
        print_list(printer, value.list);
    } else if (value_is_figure(value)) {
        figure_sort(value)->print(printer->text, value.figure, printer->is_brief, false);
    } else {
        print_game(printer, value);
    }
}

void print_value(Text *text, Store *store, Value value, PrintStyle style) {
    Printer printer = {text, store, arena_new(text->pool), style == PRINT_BRIEF, text->bytes.count};
    print_any(&printer, value);
    arena_free(&printer.arena);
}

const char *value_string(Pool *pool, Store *store, Value value, PrintStyle style) {
    Text text = text_new(pool);
    print_value(&text, store, value, style);
    return text_string(&text);
}

const char *value_as_typed(Pool *pool, Store *store, Value value, PrintStyle style) {
    bool is_text = value.type == VALUE_LIST && value.list->is_text && print_is_legible(value.list);
    return is_text ? text_literal(pool, value.list) : value_string(pool, store, value, style);
}
