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

static void add_excerpt(Output *output, const grundy_problem *problem, Style style) {
    char *text =
        pool_printf(output->text.pool, "%s%s%s", problem->before, problem->marked, problem->after);
    Line line = {problem->line, 0, strlen(text), strlen(problem->before)};
    size_t from = line.start;
    if (line.end - line.start > WINDOW && line.at - line.start > WINDOW / 2) {
        from = character_start(text, line.at - WINDOW_LEAD);
    }
    size_t to = line.end - from > WINDOW ? character_start(text, from + WINDOW) : line.end;
    const char *lead = from > line.start ? "..." : "";
    char number[24];
    snprintf(number, sizeof number, "%" PRId64, line.number);

    add_gutter(output, number, strlen(number));
    output_add(output, lead);
    display_add(&output->text, text + from, to - from);
    output_add(output, to < line.end ? "...\n" : "\n");

    size_t marked = smaller(strlen(problem->marked), to - line.at);
    add_gutter(output, "", strlen(number));
    output_spaces(output, (int64_t)strlen(lead) + display_width(text + from, line.at - from));
    output_style(output, style);
    output_byte(output, '^');
    output_repeat(output, "~", display_width(text + line.at, marked) - 1);
    output_style(output, STYLE_PLAIN);
    output_byte(output, '\n');
    pool_release(output->text.pool, text);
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

static const char *copy_of(Pool *pool, const char *string) {
    return string != NULL ? pool_printf(pool, "%s", string) : NULL;
}

static const char *piece_of(Pool *pool, const char *text, size_t from, size_t to) {
    return pool_printf(pool, "%.*s", (int)(to - from), text + from);
}

grundy_problem problem_of(Pool *pool, grundy_status code, const Diagnostic *diagnostic,
                          int64_t lines_before) {
    grundy_problem problem = {code, copy_of(pool, message_of(pool, diagnostic, lines_before)),
                              copy_of(pool, diagnostic->hint),
                              .detail = copy_of(pool, diagnostic->detail)};
    Span span = diagnostic->span;
    if (span.source == NULL) {
        return problem;
    }
    const char *text = span.source->text;
    Line line = find_line(span);
    problem.file = copy_of(pool, span.source->name);
    problem.line = line.number + lines_before;
    problem.column = span_place(span).column;
    /* With a zero byte it is not text, and would show as garbage. */
    if (memchr(text + line.start, '\0', smaller(line.at + 1, line.end) - line.start) == NULL) {
        size_t end = span.end > line.at ? smaller(span.end, line.end) : line.at;
        problem.before = piece_of(pool, text, line.start, line.at);
        problem.marked = piece_of(pool, text, line.at, end);
        problem.after = piece_of(pool, text, end, line.end);
    }
    return problem;
}

void report_problem(Output *output, const grundy_problem *problem) {
    Style style = problem->code == GRUNDY_OK ? STYLE_NOTICE : STYLE_BAD;
    output_styled(output, STYLE_BOLD, problem->file != NULL ? problem->file : "grundy");
    if (problem->file != NULL) {
        OUTPUT_PRINTF(output, ":%" PRId64 ":%" PRId64, problem->line, problem->column);
    }
    output_add(output, ": ");
    output_styled(output, style, problem->code == GRUNDY_OK ? "warning: " : "error: ");
    add_lines(output, problem->message);
    if (problem->before != NULL && problem->marked != NULL && problem->after != NULL) {
        add_excerpt(output, problem, style);
    }
    if (problem->hint != NULL) {
        output_styled(output, STYLE_BOLD, "  hint: ");
        add_lines(output, problem->hint);
    }
    if (problem->detail != NULL) {
        output_styled(output, STYLE_BOLD, "  note: ");
        add_lines(output, problem->detail);
    }
}

void report_problem_json(Output *output, const grundy_problem *problem) {
    output_byte(output, '{');
    json_string_member(output, "message", problem->message);
    json_string_member(output, "file", problem->file);
    json_optional_member(output, "line", problem->file != NULL, problem->line);
    json_optional_member(output, "column", problem->file != NULL, problem->column);
    json_string_member(output, "hint", problem->hint);
    json_string_member(output, "detail", problem->detail);
    output_byte(output, '}');
}

void report_diagnostic_json(Output *output, const Diagnostic *diagnostic, int64_t lines_before) {
    Pool *pool = pool_new(output->text.pool);
    grundy_problem problem = problem_of(pool, GRUNDY_BAD_INPUT, diagnostic, lines_before);
    report_problem_json(output, &problem);
    pool_free(pool);
}

void report_failure_json(Output *output, const grundy_problem *problem) {
    size_t *count = &output->text.bytes.count;
    size_t kept = 0; /* the unfinished line may fill the memory, so it is not read byte by byte */
    for (const char *bytes = output->text.bytes.items, *end;
         kept < *count && (end = memchr(bytes + kept, '\n', *count - kept)) != NULL;) {
        kept = (size_t)(end - bytes) + 1;
    }
    *count = kept;
    output_byte(output, *count == 0 && output->is_mid_line ? ']' : '{');
    json_key(output, "error");
    report_problem_json(output, problem);
    output_add(output, "}\n");
}
