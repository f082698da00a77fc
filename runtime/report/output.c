#include "runtime/report/output.h"

#include <inttypes.h>
#include <string.h>

#include "runtime/text/display.h"

void output_flush(Output *output) {
    size_t length = output->text.bytes.count;
    if (output->sink == NULL || length == 0) {
        return;
    }
    output->text.bytes.count = 0; /* first, so that a sink that fails is not given it again */
    output->is_mid_line = output->text.bytes.items[length - 1] != '\n';
    output->sink(output->sink_data, output->text.bytes.items, length);
}

void output_flush_task(void *output) {
    output_flush(output);
}

void output_style(Output *output, Style style) {
    static const char *const codes[] = {
        [STYLE_PLAIN] = "\033[0m",   [STYLE_BOLD] = "\033[1m",   [STYLE_DIM] = "\033[2m",
        [STYLE_GOOD] = "\033[1;32m", [STYLE_BAD] = "\033[1;31m", [STYLE_NOTICE] = "\033[1;35m",
    };
    if (output->has_colour) {
        output_add(output, codes[style]);
    }
}

void output_styled(Output *output, Style style, const char *string) {
    if (style != STYLE_PLAIN) {
        output_style(output, style);
    }
    display_add(&output->text, string, strlen(string));
    if (style != STYLE_PLAIN) {
        output_style(output, STYLE_PLAIN);
    }
}

void output_value(Output *output, Store *store, Value value, PrintStyle style) {
    if (value.type == VALUE_INTEGER) {
        text_add_integer(&output->text, value.integer);
        return;
    }
    Text printed = text_new(output->text.pool);
    print_value(&printed, store, value, style);
    output_styled(output, STYLE_PLAIN, text_string(&printed));
    text_free(&printed);
}

void output_repeat(Output *output, const char *string, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        output_add(output, string);
    }
}

void output_spaces(Output *output, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        output_byte(output, ' ');
    }
}

void output_count(Output *output, int64_t count, const char *noun) {
    OUTPUT_PRINTF(output, "%" PRId64 " %s%s", count, noun, count == 1 ? "" : "s");
}
