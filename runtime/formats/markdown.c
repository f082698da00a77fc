#include "runtime/report/markdown.h"

#include <ctype.h>
#include <string.h>

#include "runtime/text/display.h"

enum { PAGE_WIDTH = 80, INDENT = 4 };

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line != '\0');
}

static bool is_fence(const char *line) {
    return strncmp(line, "```", 3) == 0;
}

static bool opens_item(const char *line) {
    size_t digits = strspn(line, "0123456789");
    return strncmp(line + digits, digits > 0 ? ". " : "- ", 2) == 0;
}

/* On one line, without escapes, bold marks and the targets of links. Backquotes stay. */
static const char *plain_text(Pool *pool, const char *at, const char *end) {
    Text text = text_new(pool);
    bool is_code = false;
    for (at += strspn(at, " "); at < end; at++) {
        is_code ^= *at == '`';
        if (*at == '\\' && (at[1] == '|' || (!is_code && ispunct((unsigned char)at[1])))) {
            text_add_bytes(&text, ++at, 1);
        } else if (*at == ' ' || *at == '\n') {
            at += strspn(at, " \n") - 1;
            text_add(&text, at + 1 < end ? " " : "");
        } else if (!is_code && at[0] == ']' && at[1] == '(') {
            at += strcspn(at, ")\n");
        } else if (!is_code && at[0] == '*' && at[1] == '*') {
            at++;
        } else if (is_code || *at != '[' || strstr(at, "](") != strchr(at, ']')) {
            text_add_bytes(&text, at, 1);
        }
    }
    return text_string(&text);
}

static TableCells read_cells(Pool *pool, const char *line) {
    TableCells cells = {0};
    const char *start = line + 1;
    for (const char *at = start; *at != '\n' && *at != '\0'; at++) {
        if (*at == '|' && at[-1] != '\\') {
            VEC_PUSH(pool, &cells, plain_text(pool, start, at));
            start = at + 1;
        }
    }
    return cells;
}

/* Each of these returns the line after what it has read. */

static const char *read_table(Pool *pool, Blocks *blocks, const char *line) {
    TableCells columns = read_cells(pool, line);
    for (line = next_line(next_line(line)); *line == '|'; line = next_line(line)) {
        VEC_PUSH(pool, blocks,
                 (Block){BLOCK_ROW, plain_text(pool, line, next_line(line)),
                         .cells = read_cells(pool, line), .columns = columns});
    }
    return line;
}

static const char *read_code(Pool *pool, Blocks *blocks, const char *fence) {
    const char *start = next_line(fence);
    const char *end = start;
    while (*end != '\0' && !is_fence(end)) {
        end = next_line(end);
    }
    const char *text = pool_printf(pool, "%.*s", (int)(end - start), start);
    VEC_PUSH(pool, blocks, (Block){BLOCK_CODE, .text = text});
    return next_line(end);
}

static const char *read_prose(Pool *pool, Blocks *blocks, const char *line) {
    int level = (int)strspn(line, "#");
    const char *end = next_line(line);
    while (level == 0 && *end != '\0' && *end != '\n' && !opens_item(end) && !is_fence(end)) {
        end = next_line(end);
    }
    VEC_PUSH(pool, blocks,
             (Block){level > 0 ? BLOCK_HEADING : BLOCK_PARAGRAPH,
                     plain_text(pool, line + level, end), .level = level});
    return end;
}

Blocks markdown_read(Pool *pool, const char *text) {
    Blocks blocks = {0};
    while (*text != '\0') {
        bool is_unseen = *text == '\n' || strncmp(text, "![", 2) == 0; /* or a picture */
        text = is_unseen        ? next_line(text)
               : is_fence(text) ? read_code(pool, &blocks, text)
               : *text == '|'   ? read_table(pool, &blocks, text)
                                : read_prose(pool, &blocks, text);
    }
    return blocks;
}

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

void markdown_print(Output *output, const Block *block) {
    const char *text = block->text;
    switch (block->type) {
    case BLOCK_HEADING:
        output_styled(output, STYLE_BOLD, text);
        output_byte(output, '\n');
        output_repeat(output, block->level == 1 ? "=" : "-", display_string_width(text));
        output_byte(output, '\n');
        break;
    case BLOCK_PARAGRAPH:
        print_wrapped(output, text, 0, opens_item(text) ? (int64_t)word_length(text) + 1 : 0);
        break;
    case BLOCK_CODE:
        for (; *text != '\0'; text = next_line(text)) {
            output_spaces(output, *text != '\n' ? INDENT : 0);
            text_add_bytes(&output->text, text, (size_t)(next_line(text) - text));
        }
        break;
    case BLOCK_ROW:
        print_row(output, block);
        break;
    }
    output_byte(output, '\n');
}
