/* What each rule did in a position, for someone who is debugging it. */
#include <inttypes.h>
#include <string.h>

#include "runtime/report/diagnostic.h"
#include "runtime/report/explain/board.h"

const char *span_line(Pool *pool, Span span) {
    return pool_printf(pool, "%s:%" PRId64, span.source->name, span_place(span).line);
}

const char *cancellation_reason(Pool *pool, const Cancellation *cancellation) {
    Span span = cancellation->cause.condition;
    return cancellation->cause.negative_field != NULL
               ? legality_reason(pool, cancellation->cause)
               : pool_printf(pool, "the `if` at %s is false: %s", span_line(pool, span),
                             span_quote(pool, span));
}

static void add_counts(Board *board, const RuleAudit *audit) {
    Output *output = board->output;
    output_add(output, "    ");
    if (audit->move_count == 0 && audit->is_complete) {
        output_styled(output, STYLE_NOTICE, "gives no move here");
        output_add(output, audit->cancel_count == 0 ? ": its clauses let nothing through" : "");
    } else {
        output_add(output, audit->is_complete ? "gives " : "gives at least ");
        output_count(output, audit->move_count, "move");
    }
    if (audit->cancel_count > 0) {
        OUTPUT_PRINTF(output, "; %s%" PRId64 " cancelled:", audit->is_complete ? "" : "at least ",
                      audit->cancel_count);
    }
    output_byte(output, '\n');
}

static void add_cancelled(Board *board, const RuleAudit *audit) {
    for (size_t i = 0; i < audit->cancelled.count; i++) {
        const Cancellation *cancellation = &audit->cancelled.items[i];
        const Move *move = &cancellation->move;
        board_add_row(board, (BoardRow){.cells = {"  ✗", move->label, board_bindings(board, move),
                                                  pool_printf(board->pool, "builds %s",
                                                              board_game(board, move->result)),
                                                  cancellation_reason(board->pool, cancellation)}});
    }
    board_write_rows(board);
    if ((int64_t)audit->cancelled.count < audit->cancel_count) {
        board_line(board, "    ... and more, too many to list: try a smaller position");
    }
}

void board_audits(Board *board, const Step *step) {
    for (size_t i = 0; i < step->audits.count; i++) {
        const RuleAudit *audit = &step->audits.items[i];
        if (i == 0 || audit->part != audit[-1].part) {
            board_gap(board);
            BOARD_LINE(
                board, "The rules, in %s:",
                board_game(board, value_position(game_part(step->solution.game, audit->part))));
        }
        Span span = audit->rule->span;
        BOARD_LINE(board, "  %s: %s%s", span_line(board->pool, span),
                   audit->rule->from_code ? "code " : "", span_quote(board->pool, span));
        add_counts(board, audit);
        add_cancelled(board, audit);
    }
}
