/* An answer as a tree. It is read back from the answer's JSON, so the two can never differ. */
#include <jansson.h>
#include <string.h>

#include "runtime/api/job.h"
#include "runtime/api/result.h"

static json_t *json_of(const grundy_value *value) {
    return (json_t *)value;
}

static const grundy_value *value_of(const json_t *json) {
    return (const grundy_value *)json;
}

static void release_tree(void *holder) {
    json_decref(*(json_t **)holder);
}

/* Puts quotes round the number that ends at `end`. */
static void quote_number(Text *json, size_t end) {
    size_t start = end;
    while (start > 0 && strchr("-0123456789", json->bytes.items[start - 1]) != NULL) {
        start--;
    }
    Text quoted = text_new(json->pool);
    text_add_bytes(&quoted, json->bytes.items, start);
    text_printf(&quoted, "\"%.*s\"", (int)(end - start), json->bytes.items + start);
    text_add_bytes(&quoted, json->bytes.items + end, json->bytes.count - end);
    text_free(json);
    *json = quoted;
}

/* A total may not fit in 64 bits, and then becomes a text. NULL if memory runs out. */
static json_t *parse(Text *json) {
    for (;;) {
        json_error_t error = {0};
        json_t *tree = json_loadb(json->bytes.items, json->bytes.count, JSON_ALLOW_NUL, &error);
        if (tree != NULL || json_error_code(&error) != json_error_numeric_overflow) {
            return tree;
        }
        quote_number(json, (size_t)error.position);
    }
}

static void make_tree(Job *job, void *data) {
    grundy_result *result = data;
    Pool *pool = job->study.pool;
    Output out = {.text = text_new(pool)};
    Output remarks = out;
    result->question->render(result->answer,
                             &(Rendering){pool, result->store, FORMAT_JSON, &out, &remarks});
    json_t **holder = POOL_NEW(result->pool, json_t *);
    pool_on_release(holder, release_tree);
    *holder = parse(&out.text);
    if (*holder == NULL) {
        fail_with(job->study.context, GRUNDY_NO_MEMORY, NULL,
                  "the system has no more memory to give");
    }
    result->data = value_of(*holder);
}

const grundy_value *grundy_data(grundy_result *result) {
    if (result != NULL && result->data == NULL) {
        job_run_untimed(result->game, make_tree, result);
    }
    return result != NULL ? result->data : NULL;
}

grundy_type grundy_type_of(const grundy_value *value) {
    const json_t *json = json_of(value);
    return json_is_object(json)    ? GRUNDY_RECORD
           : json_is_array(json)   ? GRUNDY_LIST
           : json_is_string(json)  ? GRUNDY_TEXT
           : json_is_number(json)  ? GRUNDY_NUMBER
           : json_is_boolean(json) ? GRUNDY_TRUTH
                                   : GRUNDY_NULL;
}

int64_t grundy_number(const grundy_value *value) {
    return json_is_true(json_of(value)) ? 1 : json_integer_value(json_of(value));
}

const char *grundy_text(const grundy_value *value) {
    return json_string_value(json_of(value));
}

size_t grundy_length(const grundy_value *value) {
    const json_t *json = json_of(value);
    return json_object_size(json) + json_array_size(json) + json_string_length(json);
}

static void *member_at(const grundy_value *record, size_t index) {
    void *member = json_object_iter(json_of(record));
    for (; member != NULL && index > 0; index--) {
        member = json_object_iter_next(json_of(record), member);
    }
    return member;
}

const grundy_value *grundy_item(const grundy_value *value, size_t index) {
    return value_of(json_is_array(json_of(value))
                        ? json_array_get(json_of(value), index)
                        : json_object_iter_value(member_at(value, index)));
}

const char *grundy_key(const grundy_value *record, size_t index) {
    return json_object_iter_key(member_at(record, index));
}

const grundy_value *grundy_member(const grundy_value *record, const char *key) {
    return value_of(json_object_get(json_of(record), key));
}
