/* What each rule did in a position, for someone who is debugging it. */
#include <inttypes.h>
#include <string.h>

#include "runtime/report/diagnostic.h"
#include "runtime/report/explain/board.h"

enum { LONGEST_QUOTE = 160 };

const char *span_quote(Pool *pool, Span span) {
    Text text = text_new(pool);
    const char *source = span.source->text;
    for (size_t at = span.start; at < span.end;) {
        if (text.bytes.count >= LONGEST_QUOTE) {
            text_add(&text, "…");
            break;
        }
        uint32_t code = 0;
        size_t blanks = strspn(source + at, " \t\r\n");
        size_t length = blanks > 0 ? blanks : utf8_decode(source + at, span.end - at, &code);
        if (blanks == 0) {
            text_add_bytes(&text, source + at, length);
        } else if (at + blanks < span.end) {
            text_add(&text, " ");
        }
        at += length;
    }
    return text_string(&text);
}

const char *span_line(Pool *pool, Span span) {
    return pool_printf(pool, "%s:%" PRId64, span.source->name, span_place(span).line);
}

const char *cancellation_reason(Pool *pool, Store *store, const Cancellation *cancellation) {
    const Field *field = cancellation->negative_field;
    if (field != NULL) {
        return pool_printf(
            pool, field->type == FIELD_NUMBER ? "%s is negative" : "%s holds a negative number",
            field->name);
    }
    Span span = store_kind(store, cancellation->move.result.position)->guard_span;
    return pool_printf(pool, "the `if` at %s is false: %s", span_line(pool, span),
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
        board_add_row(
            board,
            (BoardRow){
                .cells = {"  ✗", move->label, board_bindings(board, move),
                          pool_printf(board->pool, "builds %s", board_game(board, move->result)),
                          cancellation_reason(board->pool, board->store, cancellation)}});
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
