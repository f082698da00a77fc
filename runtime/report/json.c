#include "runtime/report/json.h"

#include "runtime/formats/json_text.h"

void json_bytes(Output *output, const char *bytes, size_t length) {
    text_add_json_bytes(&output->text, bytes, length);
}

void json_quoted(Output *output, const char *string) {
    text_add_json_string(&output->text, string);
}

void json_value(Output *output, Store *store, Value value) {
    text_add_json_value(&output->text, store, value);
}

void json_spelt_value(Output *output, Store *store, Value value) {
    if (value.type != VALUE_LIST) {
        json_value(output, store, value);
    } else if (value.list->is_text && print_is_legible(value.list)) {
        Text text = text_new(output->text.pool);
        print_characters(&text, value.list);
        json_quoted(output, text_string(&text));
        text_free(&text);
    } else {
        output_byte(output, '[');
        for (int64_t i = 0; i < value.list->length; i++) {
            context_spend(store->context, 1);
            json_item(output);
            json_spelt_value(output, store, list_item(value.list, i));
        }
        output_byte(output, ']');
    }
}

/* Output is flushed only after a whole item, so an empty buffer also calls for a comma. */
void json_item(Output *output) {
    size_t count = output->text.bytes.count;
    const char *bytes = output->text.bytes.items;
    if (count == 0 || (bytes[count - 1] != '[' && bytes[count - 1] != '{')) {
        output_byte(output, ',');
        output_byte(output, ' ');
    }
}

void json_key(Output *output, const char *key) {
    json_item(output);
    json_quoted(output, key);
    output_add(output, ": ");
}

void json_string_member(Output *output, const char *key, const char *string) {
    json_key(output, key);
    json_quoted(output, string);
}

void json_integer_member(Output *output, const char *key, int64_t value) {
    json_key(output, key);
    text_add_integer(&output->text, value);
}

void json_truth_member(Output *output, const char *key, bool truth) {
    json_key(output, key);
    output_add(output, truth ? "true" : "false");
}

void json_typed_member(Output *output, Store *store, const char *key, Value value) {
    Pool *pool = pool_new(output->text.pool);
    json_string_member(output, key, value_as_typed(pool, store, value, PRINT_WHOLE));
    pool_free(pool);
}

void json_optional_member(Output *output, const char *key, bool is_known, int64_t value) {
    if (is_known) {
        json_integer_member(output, key, value);
    } else {
        json_string_member(output, key, NULL);
    }
}
