#include "tests/unit/front_support.h"

#include <stdlib.h>
#include <string.h>

static const Source *find_path(void *data, const Source *from, const char *path) {
    const Front *front = data;
    (void)from;
    for (size_t i = 0; i < front->files.count; i++) {
        if (strcmp(front->files.items[i]->name, path) == 0) {
            return front->files.items[i];
        }
    }
    return NULL;
}

static const Source *find_name(void *data, const Source *from, const char *name) {
    const Front *front = data;
    return find_path(data, from, pool_printf(front->pool, "%s.game", name));
}

int front_setup(void **state) {
    Front *front = calloc(1, sizeof(Front));
    if (front == NULL) {
        return -1;
    }
    context_init(&front->context, &front->budget);
    front->pool = pool_new_root(&front->context);
    front->request.finder = (SourceFinder){find_path, find_name, front};
    front->request.diagnostics = &front->diagnostics;
    *state = front;
    return 0;
}

int front_teardown(void **state) {
    Front *front = *state;
    pool_free(front->pool);
    free(front);
    return 0;
}

static const Source *new_source(Front *front, const char *name, const char *text) {
    return pool_copy(front->pool, &(Source){name, text, strlen(text)}, 1, sizeof(Source));
}

const Source *front_add_file(Front *front, const char *name, const char *text) {
    VEC_PUSH(front->pool, &front->files, new_source(front, name, text));
    return front->files.items[front->files.count - 1];
}

static void add_place(Text *text, Span span) {
    if (span.source == NULL) {
        return;
    }
    int line = 1;
    int column = 1;
    for (uint32_t i = 0; i < span.start; i++) {
        char byte = span.source->text[i];
        line += byte == '\n';
        column = byte == '\n' ? 1 : column + ((byte & 0xC0) != 0x80);
    }
    if (strcmp(span.source->name, "main") != 0) {
        text_printf(text, "%s:", span.source->name);
    }
    text_printf(text, "%d:%d: ", line, column);
}

static const char *run(Front *front, Task task) {
    front->diagnostics.count = 0;
    bool has_failed = !context_try(&front->context, task, front);
    bool has_error = false;
    Text text = text_new(front->pool);
    for (size_t i = 0; i < front->diagnostics.count; i++) {
        const Diagnostic *diagnostic = &front->diagnostics.items[i];
        assert_non_null(diagnostic->hint);
        has_error |= !diagnostic->is_warning;
        text_add(&text, i > 0 ? "\n" : "");
        add_place(&text, diagnostic->span);
        text_printf(&text, "%s%s [%s]", diagnostic->is_warning ? "warning: " : "",
                    diagnostic->message, diagnostic->hint);
    }
    assert_int_equal(has_failed, has_error);
    assert_true(!has_failed || front->context.error.kind == ERROR_REPORTED);
    return text_string(&text);
}

static void load(void *data) {
    Front *front = data;
    front->program = NULL;
    front->program = load_program(front->pool, &front->request);
}

const char *front_load_source(Front *front, const Source *source) {
    front->request.main = source;
    return run(front, load);
}

const char *front_load(Front *front, const char *text) {
    return front_load_source(front, new_source(front, "main", text));
}

static void load_the_query(void *data) {
    Front *front = data;
    front->query = NULL;
    front->query = load_query(front->program, front->pool, front->request.main, NULL);
}

const char *front_query(Front *front, const char *text) {
    front->request.main = new_source(front, "main", text);
    return run(front, load_the_query);
}

static const char *const OPERATORS[] = {"+",  "-", "*",  "/",  "%",     "**", "&",
                                        "|",  "^", "<<", ">>", "==",    "!=", "<",
                                        "<=", ">", ">=", "in", "not-in"};

static const char *const HEADS[] = {[NODE_NOTHING] = "nothing", [NODE_NEGATE] = "-",
                                    [NODE_COMPLEMENT] = "~",    [NODE_NOT] = "not",
                                    [NODE_AND] = "and",         [NODE_OR] = "or",
                                    [NODE_IF] = "if",           [NODE_RANGE] = "..",
                                    [NODE_LIST] = "list",       [NODE_COMPREHENSION] = "each",
                                    [NODE_WHERE] = "let",       [NODE_INDEX] = "index",
                                    [NODE_SLICE] = "slice",     [NODE_UPDATE] = "update"};

static void show_head(Text *text, const Node *node) {
    assert_true(node->type != NODE_NAME && node->type != NODE_CALL);
    if (node->type == NODE_INTEGER) {
        text_add_integer(text, node->integer);
    } else if (node->type == NODE_TRUTH) {
        text_add(text, node->integer ? "true" : "false");
    } else if (node->type == NODE_BINARY) {
        text_add(text, OPERATORS[node->operation]);
    } else if (node->type == NODE_COMPARE) {
        for (size_t i = 0; i < node->comparisons.count; i++) {
            text_printf(text, "%s%s", i > 0 ? "," : "", OPERATORS[node->comparisons.items[i]]);
        }
    } else {
        text_add(text, node->is_set ? "set-" : "");
        text_add(text, node->name != NULL ? node->name : HEADS[node->type]);
    }
}

static void show(Text *text, const Node *node) {
    static const char *const CLAUSES[] = {"for", "if", "where"};
    text_add(text, node->children.count > 0 ? "(" : "");
    show_head(text, node);
    for (size_t i = 0; i < node->children.count; i++) {
        text_add(text, " ");
        show(text, node->children.items[i]);
    }
    for (size_t i = 0; i < node->clauses.count; i++) {
        const Clause *clause = &node->clauses.items[i];
        text_printf(text, " %s ", CLAUSES[clause->type]);
        for (size_t j = 0; j < clause->names.count; j++) {
            text_printf(text, "%s ", clause->names.items[j]->name);
        }
        show(text, clause->value);
    }
    text_add(text, node->children.count > 0 ? ")" : "");
}

const char *front_show(Front *front, const Node *node) {
    Text text = text_new(front->pool);
    show(&text, node);
    return text_string(&text);
}
