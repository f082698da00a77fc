#include "runtime/formats/json_text.h"

#include <string.h>

static bool needs_care(char byte) {
    return byte < ' ' || byte > '~' || byte == '"' || byte == '\\';
}

static void add_character(Text *text, uint32_t code) {
    if (code == '"' || code == '\\') {
        text_printf(text, "\\%c", (char)code);
    } else if (code == '\n') {
        text_add(text, "\\n");
    } else if (code < 0xA0 || code == 0x2028 || code == 0x2029) {
        text_printf(text, "\\u%04x", (unsigned)code);
    } else {
        text_add_character(text, code);
    }
}

void text_add_json_bytes(Text *text, const char *bytes, size_t length) {
    text_add(text, "\"");
    for (size_t at = 0; at < length;) {
        size_t start = at;
        while (at < length && !needs_care(bytes[at])) {
            at++;
        }
        text_add_bytes(text, bytes + start, at - start);
        if (at < length) {
            uint32_t code = 0;
            at += utf8_decode(bytes + at, length - at, &code);
            add_character(text, code);
        }
    }
    text_add(text, "\"");
}

void text_add_json_string(Text *text, const char *string) {
    if (string == NULL) {
        text_add(text, "null");
    } else {
        text_add_json_bytes(text, string, strlen(string));
    }
}

void text_add_json_value(Text *text, Store *store, Value value) {
    if (value.type == VALUE_INTEGER) {
        text_add_integer(text, value.integer);
    } else if (value.type == VALUE_TRUTH) {
        text_add(text, value.integer ? "true" : "false");
    } else if (value.type == VALUE_LIST) {
        text_add(text, "[");
        for (int64_t i = 0; i < value.list->length; i++) {
            context_spend(store->context, 1);
            text_add(text, i > 0 ? ", " : "");
            text_add_json_value(text, store, list_item(value.list, i));
        }
        text_add(text, "]");
    } else {
        Text printed = text_new(text->pool);
        print_value(&printed, store, value, PRINT_WHOLE);
        text_add_json_bytes(text, printed.bytes.items, printed.bytes.count);
        text_free(&printed);
    }
}
