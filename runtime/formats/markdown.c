#include "runtime/formats/markdown.h"

#include <ctype.h>
#include <string.h>

#include "runtime/text/text.h"

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line != '\0');
}

static bool is_fence(const char *line) {
    return strncmp(line, "```", 3) == 0;
}

bool markdown_opens_item(const char *line) {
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
    while (level == 0 && *end != '\0' && *end != '\n' && !markdown_opens_item(end) &&
           !is_fence(end)) {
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
