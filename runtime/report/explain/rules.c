/* What each rule did in a position, for someone who is debugging it. */
#include <inttypes.h>
#include <string.h>

#include "runtime/report/diagnostic.h"
#include "runtime/report/explain/slate.h"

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

static void add_counts(Slate *slate, const RuleAudit *audit) {
    Output *output = slate->output;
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

static void add_cancelled(Slate *slate, const RuleAudit *audit) {
    for (size_t i = 0; i < audit->cancelled.count; i++) {
        const Cancellation *cancellation = &audit->cancelled.items[i];
        const Move *move = &cancellation->move;
        slate_add_row(slate, (SlateRow){.cells = {"  ✗", move->label, slate_bindings(slate, move),
                                                  pool_printf(slate->pool, "builds %s",
                                                              slate_game(slate, move->result)),
                                                  cancellation_reason(slate->pool, cancellation)}});
    }
    slate_write_rows(slate);
    if ((int64_t)audit->cancelled.count < audit->cancel_count) {
        slate_line(slate, "    ... and more, too many to list: try a smaller position");
    }
}

void slate_audits(Slate *slate, const Step *step) {
    for (size_t i = 0; i < step->audits.count; i++) {
        const RuleAudit *audit = &step->audits.items[i];
        if (i == 0 || audit->part != audit[-1].part) {
            slate_gap(slate);
            SLATE_LINE(
                slate, "The rules, in %s:",
                slate_game(slate, value_position(game_part(step->solution.game, audit->part))));
        }
        Span span = audit->rule->span;
        SLATE_LINE(slate, "  %s: %s%s", span_line(slate->pool, span),
                   audit->rule->from_code ? "code " : "", span_quote(slate->pool, span));
        add_counts(slate, audit);
        add_cancelled(slate, audit);
    }
}
