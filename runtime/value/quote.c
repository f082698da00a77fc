#include "runtime/value/quote.h"

enum { BRIEF_HEAD = 60, BRIEF_TAIL = 12 };

/* NULL for a character that has no escape of its own. */
static const char *escape_of(int64_t code) {
    switch (code) {
    case '"':
        return "\\\"";
    case '\\':
        return "\\\\";
    case '\n':
        return "\\n";
    case '\r':
        return "\\r";
    case '\t':
        return "\\t";
    default:
        return NULL;
    }
}

void quote_text(Text *text, const List *list, bool is_brief) {
    text_add(text, "\"");
    for (int64_t i = 0; i < list->length; i++) {
        if (is_brief && i == BRIEF_HEAD && list->length - i > BRIEF_HEAD) {
            text_add(text, "…");
            i = list->length - BRIEF_TAIL;
        }
        uint32_t code = (uint32_t)list_item(list, i).integer;
        if (escape_of(code) != NULL) {
            text_add(text, escape_of(code));
        } else if (code < ' ' || (code >= 0x7F && code < 0xA0)) {
            text_printf(text, "\\u{%x}", (unsigned)code);
        } else {
            text_add_character(text, code);
        }
    }
    text_add(text, "\"");
}

const char *text_literal(Pool *pool, const List *list) {
    Text text = text_new(pool);
    quote_text(&text, list, false);
    return text_string(&text);
}
