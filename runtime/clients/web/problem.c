#include "runtime/clients/web/problem.h"

#include "runtime/report/diagnostic.h"
#include "runtime/report/json.h"

static bool is_break(char byte) {
    return byte == '\n' || byte == '\r';
}

static void write_piece(Output *output, const char *key, const char *text, size_t from, size_t to) {
    json_key(output, key);
    json_bytes(output, text + from, to - from);
}

/* The line goes in three pieces, since C and JavaScript count characters differently. */
static void write_place(Output *output, Span span) {
    const Source *source = span.source;
    size_t from = span.start < source->length ? span.start : source->length;
    size_t start = from;
    size_t end = from;
    while (start > 0 && !is_break(source->text[start - 1])) {
        start--;
    }
    while (end < source->length && !is_break(source->text[end])) {
        end++;
    }
    size_t to = span.end < end ? span.end : end;
    to = to < from ? from : to;
    output_byte(output, '{');
    json_string_member(output, "file", source->name);
    json_integer_member(output, "line", span_place(span).line);
    write_piece(output, "before", source->text, start, from);
    write_piece(output, "marked", source->text, from, to);
    write_piece(output, "after", source->text, to, end);
    output_byte(output, '}');
}

void problem_write(Output *output, const Diagnostic *diagnostic) {
    output_byte(output, '{');
    json_string_member(output, "severity", diagnostic->is_warning ? "warning" : "error");
    json_string_member(output, "message", diagnostic->message);
    json_string_member(output, "hint", diagnostic->hint);
    json_string_member(output, "detail", diagnostic->detail);
    if (diagnostic->span.source != NULL) {
        json_key(output, "place");
        write_place(output, diagnostic->span);
    }
    output_byte(output, '}');
}
