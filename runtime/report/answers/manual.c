#include "runtime/report/answers/manual.h"

#include <string.h>

#include "runtime/report/json.h"
#include "runtime/text/display.h"

enum { PAGE_WIDTH = 80, INDENT = 4 };

/* Code in backquotes is one word. */
static size_t word_length(const char *text) {
    size_t length = 0;
    for (bool is_code = false; text[length] != '\0' && (is_code || text[length] != ' '); length++) {
        is_code ^= text[length] == '`';
    }
    return length;
}

static void print_wrapped(Output *output, const char *text, int64_t first_indent, int64_t indent) {
    output_spaces(output, first_indent);
    for (int64_t column = first_indent; *text != '\0';) {
        size_t length = word_length(text);
        text_add_bytes(&output->text, text, length);
        column += display_width(text, length) + 1;
        text += length + (text[length] != '\0');
        if (*text != '\0' && column + display_width(text, word_length(text)) > PAGE_WIDTH) {
            output_byte(output, '\n');
            output_spaces(output, indent);
            column = indent;
        } else if (*text != '\0') {
            output_byte(output, ' ');
        }
    }
    output_byte(output, '\n');
}

/* A table is too wide for a terminal, so a row's later cells go below its first. */
static void print_row(Output *output, const Block *row) {
    for (size_t i = 0; i < row->cells.count; i++) {
        const char *cell = row->cells.items[i];
        const char *name = i > 0 && i < row->columns.count ? row->columns.items[i] : "";
        if (*cell != '\0') {
            print_wrapped(output,
                          pool_printf(output->text.pool, "%s%s%s", name, *name ? ": " : "", cell),
                          i > 0 ? INDENT : 0, i > 0 ? INDENT : 0);
        }
    }
}

/* Ends with an empty line. */
static void print_block(Output *output, const Block *block) {
    const char *text = block->text;
    switch (block->type) {
    case BLOCK_HEADING:
        output_styled(output, STYLE_BOLD, text);
        output_byte(output, '\n');
        output_repeat(output, block->level == 1 ? "=" : "-", display_string_width(text));
        output_byte(output, '\n');
        break;
    case BLOCK_PARAGRAPH:
        print_wrapped(output, text, 0,
                      markdown_opens_item(text) ? (int64_t)word_length(text) + 1 : 0);
        break;
    case BLOCK_CODE:
        for (size_t length = 0; *text != '\0'; text += length) {
            length = strcspn(text, "\n");
            length += text[length] != '\0';
            output_spaces(output, *text != '\n' ? INDENT : 0);
            text_add_bytes(&output->text, text, length);
        }
        break;
    case BLOCK_ROW:
        print_row(output, block);
        break;
    }
    output_byte(output, '\n');
}

void report_manual(Output *output, const ManualEntry *entry) {
    for (size_t i = 0; i < entry->blocks.count; i++) {
        print_block(output, &entry->blocks.items[i]);
    }
    for (size_t i = 0; i < entry->topics.count; i++) {
        OUTPUT_PRINTF(output, "%s\n", entry->topics.items[i]);
    }
}

void report_manual_json(Output *output, Pool *pool, const ManualEntry *entry) {
    output_byte(output, '{');
    if (entry->topic != NULL) {
        Output text = {.text = text_new(pool)};
        report_manual(&text, entry);
        json_string_member(output, "topic", entry->topic);
        json_truth_member(output, "owned", entry->is_owned);
        json_string_member(output, "text", text_string(&text.text));
    } else {
        json_key(output, "topics");
        output_byte(output, '[');
        for (size_t i = 0; i < entry->topics.count; i++) {
            json_item(output);
            json_quoted(output, entry->topics.items[i]);
        }
        output_byte(output, ']');
    }
    output_byte(output, '}');
}
