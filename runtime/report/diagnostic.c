#include "runtime/report/diagnostic.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "runtime/report/json.h"
#include "runtime/text/display.h"

/* A line longer than the window, in bytes, is shown from a little before the place. */
enum { WINDOW = 160, WINDOW_LEAD = 40 };

typedef struct {
    int64_t number;
    size_t start, end; /* without the line break */
    size_t at;         /* the span's start, kept within the line */
} Line;

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static Line find_line(Span span) {
    const char *text = span.source->text;
    size_t length = span.source->length;
    Line line = {.number = 1, .at = smaller(span.start, length)};
    if (length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0) {
        line.start = 3;
    }
    for (size_t i = 0; i < line.at; i++) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
            line.number++;
            line.start = i + 1;
        }
    }
    line.end = line.start;
    while (line.end < length && text[line.end] != '\n' && text[line.end] != '\r') {
        line.end++;
    }
    line.at = line.at < line.start ? line.start : smaller(line.at, line.end);
    return line;
}

Place span_place(Span span) {
    Line line = find_line(span);
    Place place = {line.number, 1};
    for (size_t at = line.start; at < line.at; place.column++) {
        uint32_t code = 0;
        at += utf8_decode(span.source->text + at, line.at - at, &code);
    }
    return place;
}

Diagnostic diagnostic_of_error(const Error *error) {
    return (Diagnostic){.span = error->span,
                        .message = error->message,
                        .hint = error->hint[0] ? error->hint : NULL,
                        .detail = error->detail[0] ? error->detail : NULL};
}

/* Steps back to the first byte of a character. */
static size_t character_start(const char *text, size_t at) {
    for (int i = 0; i < 3 && ((uint8_t)text[at] & 0xC0) == 0x80; i++) {
        at--;
    }
    return at;
}

static void add_gutter(Output *output, const char *number, size_t width) {
    output_style(output, STYLE_DIM);
    OUTPUT_PRINTF(output, "  %*s | ", (int)width, number);
    output_style(output, STYLE_PLAIN);
}

static void add_excerpt(Output *output, Span span, int64_t lines_before, Style style) {
    const char *text = span.source->text;
    Line line = find_line(span);
    if (line.at < line.end && text[line.at] == '\0') {
        return; /* from here it is not text, and would show as garbage */
    }
    size_t from = line.start;
    if (line.end - line.start > WINDOW && line.at - line.start > WINDOW / 2) {
        from = character_start(text, line.at - WINDOW_LEAD);
    }
    size_t to = line.end - from > WINDOW ? character_start(text, from + WINDOW) : line.end;
    const char *lead = from > line.start ? "..." : "";
    char number[24];
    snprintf(number, sizeof number, "%" PRId64, line.number + lines_before);

    add_gutter(output, number, strlen(number));
    output_add(output, lead);
    display_add(&output->text, text + from, to - from);
    output_add(output, to < line.end ? "...\n" : "\n");

    size_t marked = span.end > line.at ? smaller(span.end, to) - line.at : 0;
    add_gutter(output, "", strlen(number));
    output_spaces(output, (int64_t)strlen(lead) + display_width(text + from, line.at - from));
    output_style(output, style);
    output_byte(output, '^');
    output_repeat(output, "~", display_width(text + line.at, marked) - 1);
    output_style(output, STYLE_PLAIN);
    output_byte(output, '\n');
}

/* Further lines of the string are indented. */
static void add_lines(Output *output, const char *string) {
    for (;;) {
        size_t length = strcspn(string, "\n");
        display_add(&output->text, string, length);
        output_byte(output, '\n');
        if (string[length] == '\0') {
            return;
        }
        output_spaces(output, 4);
        string += length + 1;
    }
}

/* A line that the message names is counted like the place: from the start of the whole input. */
static const char *message_of(Pool *pool, const Diagnostic *diagnostic, int64_t lines_before) {
    const char *message = diagnostic->message;
    if (diagnostic->named_line == 0 || lines_before == 0) {
        return message;
    }
    const char *number = strstr(message, "line ") + strlen("line ");
    return pool_printf(pool, "%.*s%" PRId64 "%s", (int)(number - message), message,
                       diagnostic->named_line + lines_before,
                       number + strspn(number, "0123456789"));
}

/* The output's pool outlives any number of messages. */
static void add_message(Output *output, const Diagnostic *diagnostic, int64_t lines_before,
                        void (*add)(Output *output, const char *message)) {
    const char *message = message_of(output->text.pool, diagnostic, lines_before);
    add(output, message);
    if (message != diagnostic->message) {
        pool_release(output->text.pool, (void *)message);
    }
}

void report_diagnostic(Output *output, const Diagnostic *diagnostic, int64_t lines_before) {
    Span span = diagnostic->span;
    Style style = diagnostic->is_warning ? STYLE_NOTICE : STYLE_BAD;
    output_styled(output, STYLE_BOLD, span.source ? span.source->name : "grundy");
    if (span.source != NULL) {
        Place place = span_place(span);
        OUTPUT_PRINTF(output, ":%" PRId64 ":%" PRId64, place.line + lines_before, place.column);
    }
    output_add(output, ": ");
    output_styled(output, style, diagnostic->is_warning ? "warning: " : "error: ");
    add_message(output, diagnostic, lines_before, add_lines);
    if (span.source != NULL) {
        add_excerpt(output, span, lines_before, style);
    }
    if (diagnostic->hint != NULL) {
        output_styled(output, STYLE_BOLD, "  hint: ");
        add_lines(output, diagnostic->hint);
    }
    if (diagnostic->detail != NULL) {
        output_styled(output, STYLE_BOLD, "  note: ");
        add_lines(output, diagnostic->detail);
    }
}

void report_diagnostic_json(Output *output, const Diagnostic *diagnostic, int64_t lines_before) {
    const Source *source = diagnostic->span.source;
    Place place = source ? span_place(diagnostic->span) : (Place){0, 0};
    output_byte(output, '{');
    json_key(output, "message");
    add_message(output, diagnostic, lines_before, json_string);
    json_string_member(output, "file", source ? source->name : NULL);
    json_optional_member(output, "line", source != NULL, place.line + lines_before);
    json_optional_member(output, "column", source != NULL, place.column);
    json_string_member(output, "hint", diagnostic->hint);
    json_string_member(output, "detail", diagnostic->detail);
    output_byte(output, '}');
}

void report_failure_json(Output *output, const Diagnostic *diagnostic, int64_t lines_before) {
    size_t *count = &output->text.bytes.count;
    size_t kept = 0; /* the unfinished line may fill the memory, so it is not read byte by byte */
    for (const char *bytes = output->text.bytes.items, *end;
         kept < *count && (end = memchr(bytes + kept, '\n', *count - kept)) != NULL;) {
        kept = (size_t)(end - bytes) + 1;
    }
    *count = kept;
    output_byte(output, *count == 0 && output->is_mid_line ? ']' : '{');
    json_key(output, "error");
    report_diagnostic_json(output, diagnostic, lines_before);
    output_add(output, "}\n");
}
