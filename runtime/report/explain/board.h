/* What the parts of a written explanation share. The strings made here are raw: they are made
 * harmless as they are written. */
#ifndef GRUNDY_REPORT_EXPLAIN_BOARD_H
#define GRUNDY_REPORT_EXPLAIN_BOARD_H

#include "runtime/base/wording.h"
#include "runtime/report/explain/explanation.h"

enum { BOARD_COLUMNS = 5 };

typedef struct {
    const char *cells[BOARD_COLUMNS]; /* NULL for an empty one */
    bool is_marked;
} BoardRow;

typedef struct {
    Output *output;
    Pool *pool;
    Store *store;
    const Explanation *explanation;
    VEC(BoardRow) rows; /* not yet written */
} Board;

/* Like printf; the arguments may hold a user's text. */
#define BOARD_LINE(board, ...) board_line(board, pool_printf((board)->pool, __VA_ARGS__))
/* For our own words, which may name an option. */
#define BOARD_SAY(board, ...) board_line(board, SENTENCE(pool_context((board)->pool), __VA_ARGS__))
void board_line(Board *board, const char *line);

static inline void board_gap(Board *board) {
    output_byte(board->output, '\n');
}

/* Rows are gathered, and then written in columns. */
void board_add_row(Board *board, BoardRow row);
void board_write_rows(Board *board);

const char *board_game(Board *board, Value game);
const char *board_value(Board *board, Smith value);
/* "k = 3, a = 0" */
const char *board_bindings(Board *board, const Move *move);

/* A step's options, with what follows from them; the replies to them; its rules. */
void board_options(Board *board, const Step *step);
void board_replies(Board *board, const Step *step);
void board_audits(Board *board, const Step *step);

/* "FILE:LINE" */
const char *span_line(Pool *pool, Span span);

/* Why the position that a move built is illegal. */
const char *cancellation_reason(Pool *pool, const Cancellation *cancellation);

#endif
