/* As much of Markdown as the manual uses, cut into blocks. */
#ifndef GRUNDY_FORMATS_MARKDOWN_H
#define GRUNDY_FORMATS_MARKDOWN_H

#include "runtime/base/pool.h"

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

/* Whether the line starts an item of a list. */
bool markdown_opens_item(const char *line);

#endif
