/* As much of Markdown as the manual uses, cut into blocks and shown on a terminal. */
#ifndef GRUNDY_REPORT_MARKDOWN_H
#define GRUNDY_REPORT_MARKDOWN_H

#include "runtime/report/output.h"

typedef enum { BLOCK_HEADING, BLOCK_PARAGRAPH, BLOCK_CODE, BLOCK_ROW } BlockType;

typedef VEC(const char *) TableCells;

/* Links have become their text, and only code keeps its line breaks. */
typedef struct {
    BlockType type;
    const char *text;
    int level;                 /* of a heading: 1 for the title */
    TableCells cells, columns; /* of a row, and the names that its table gives them */
} Block;

typedef VEC(Block) Blocks;

Blocks markdown_read(Pool *pool, const char *text);

/* Ends with an empty line. */
void markdown_print(Output *output, const Block *block);

#endif
