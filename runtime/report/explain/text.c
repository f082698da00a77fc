/* The blackboard: the verdict, the reason for it, what to play, and then the reasons for that. */
#include <inttypes.h>

#include "runtime/report/answers/solution.h"
#include "runtime/report/explain/board.h"

enum { SHORT_CYCLE = 16, CYCLE_ENDS = 6, CHANGES_SHOWN = 5 };

static PartsStyle parts_style(const Board *board) {
    return board->explanation->request.all ? PARTS_ALL : PARTS_WIDE;
}

/* Sums. */

static void add_change(Board *board, const Solution *solution, int64_t part) {
    int64_t value = solution->part_values[part];
    board_add_row(
        board,
        (BoardRow){
            .cells = {board_game(board, value_position(game_part(solution->game, part))),
                      pool_printf(board->pool,
                                  "from %" PRId64 " to %" PRId64 " XOR %" PRId64 " = %" PRId64,
                                  value, value, solution->sg, value ^ solution->sg)}});
}

static void add_changes(Board *board, const Solution *solution) {
    board_line(board,
               "The XOR is not 0. To make it 0, change one part's value v to v XOR that total.");
    board_line(board,
               "A part with a 1 under the total's leftmost 1 can always do it, because the new");
    board_line(board, "value is smaller, and a position has a move to every smaller value:");
    int64_t count = 0;
    for (int64_t part = 0; part < game_size(solution->game); part++) {
        bool falls = (solution->part_values[part] ^ solution->sg) < solution->part_values[part];
        if (falls && (count++ < CHANGES_SHOWN || board->explanation->request.all)) {
            add_change(board, solution, part);
        }
    }
    int64_t left_out = count - (int64_t)board->rows.count;
    board_write_rows(board);
    if (left_out > 0) {
        BOARD_SAY(board, "  ... and %" PRId64 " more: {all} lists every one", left_out);
    }
    int64_t last = -1;
    for (size_t i = 0; i < solution->moves.count; i++) {
        int64_t part = solution->moves.items[i].part;
        if (part != last &&
            (solution->part_values[part] ^ solution->sg) > solution->part_values[part]) {
            add_change(board, solution, part);
        }
        last = part;
    }
    if (board->rows.count > 0) {
        board_line(board, "Here it can also be done by a move to a larger value:");
        board_write_rows(board);
    }
}

static void add_infinite_sum(Board *board, const Solution *solution) {
    int64_t infinite = 0;
    int64_t rest = 0;
    for (int64_t i = 0; i < game_size(solution->game); i++) {
        Smith value = solution->part_smiths[i];
        infinite += value.set != NULL;
        rest ^= value.set == NULL ? value.number : 0;
    }
    if (infinite > 1) {
        board_line(board,
                   "A move can make only one infinite part finite, so none leads to value 0.");
    } else {
        BOARD_LINE(board,
                   "The XOR of the finite parts is %" PRId64
                   ". To win, the infinite part must move to value %" PRId64 ".",
                   rest, rest);
        BOARD_LINE(board,
                   solution->outcome == OUTCOME_N ? "Its set holds %" PRId64 ", so it can."
                                                  : "Its set lacks %" PRId64 ", so it cannot.",
                   rest);
    }
    if (solution->outcome == OUTCOME_D) {
        board_line(board, "Nor is the sum lost, for only a value of 0 is. So it is a draw.");
    }
}

static void add_sum(Board *board, const Step *step, bool is_first) {
    const Solution *solution = &step->solution;
    BOARD_LINE(
        board,
        solution->has_sg
            ? "The value of %s is the XOR of its parts' values: add in binary, and never carry."
            : "In %s, a value ∞ comes with the set of finite values that it can move to.",
        is_first ? "a sum" : board_game(board, solution->game));
    report_parts(board->output, board->pool, board->store, solution, parts_style(board));
    if (!is_first) {
        return;
    }
    board_gap(board);
    if (!solution->has_sg) {
        add_infinite_sum(board, solution);
    } else if (solution->sg != 0) {
        add_changes(board, solution);
    } else if (is_loopy_play(board->store->table)) {
        board_line(board, "The XOR is 0, and no move keeps a part's value, so no move keeps it 0.");
    } else {
        board_line(board,
                   "The XOR is 0. Any move changes the value of one part, and so spoils that.");
    }
}

/* Periods and formulas. */

static void add_reduction(Board *board, const Step *step) {
    const Reduction *reduction = step->reduction;
    const PeriodReport *law = &reduction->law;
    const char *huge = board_game(board, step->solution.game);
    const char *small = board_game(board, value_position(reduction->small));
    BOARD_LINE(board,
               "From heap %" PRId64 " on, the %s repeat with period %" PRId64 "%s (proved: %s).",
               law->preperiod, reduction->is_of_outcomes ? "outcomes" : "values", law->period,
               law->saltus == 0
                   ? ""
                   : pool_printf(board->pool, ", growing by %" PRId64 " each time", law->saltus),
               law->theorem);
    BOARD_LINE(board, "  %" PRId64 " = %" PRId64 " + %" PRId64 " × %" PRId64, reduction->heap,
               reduction->small_heap, reduction->turns, law->period);
    if (reduction->is_of_outcomes) {
        BOARD_LINE(board, "So %s has the outcome of %s, which is %c.", huge, small,
                   step->solution.outcome);
    } else if (law->saltus == 0) {
        BOARD_LINE(board, "So %s has the value of %s, which is %" PRId64 ".", huge, small,
                   step->solution.sg);
    } else {
        BOARD_LINE(board, "So %s has the value of %s, plus %" PRId64 " for each period:", huge,
                   small, law->saltus);
        BOARD_LINE(board, "  %" PRId64 " + %" PRId64 " × %" PRId64 " = %" PRId64,
                   step->solution.sg - reduction->turns * law->saltus, reduction->turns,
                   law->saltus, step->solution.sg);
    }
}

static void add_formula(Board *board, const Step *step) {
    const Solution *solution = &step->solution;
    const Kind *kind = store_kind(board->store, game_part(solution->game, 0));
    bool gives_value = solution->has_sg && kind->sg_formula.function != NULL &&
                       is_normal_play(board->store->table);
    Span span = gives_value ? kind->sg_formula.span : kind->losing_formula.span;
    const char *name = board_game(board, solution->game);
    if (gives_value) {
        BOARD_LINE(board, "The value of %s, %" PRId64 ", comes from the file's formula:", name,
                   solution->sg);
    } else {
        BOARD_LINE(board, "That %s is %c comes from the file's formula:", name, solution->outcome);
    }
    BOARD_LINE(board, "  %s: formula %s = %s", span_line(board->pool, span),
               gives_value ? "sg" : "losing", span_quote(board->pool, span));
    board_line(board, "It has been tested on small positions, but not proved.");
}

static void add_own_moves(Board *board, const Step *step) {
    if (step_shows_options(step, board->explanation->request)) {
        board_gap(board);
        board_options(board, step);
    }
    board_audits(board, step);
}

static void add_step(Board *board, const Step *step, bool is_first) {
    if (step_adds_values(step)) {
        board_gap(board);
        add_sum(board, step, is_first);
        return;
    }
    if (step_has_shortcut(step)) {
        board_gap(board);
        (step->reduction != NULL ? add_reduction : add_formula)(board, step);
    }
    if (step->small_heap != NULL) {
        add_step(board, step->small_heap, false);
    }
    add_own_moves(board, step);
}

/* Draws. */

static void add_cycle(Board *board, const Cycle *cycle) {
    size_t count = cycle->moves.count;
    bool is_cut = count > SHORT_CYCLE && !board->explanation->request.all;
    board_gap(board);
    board_line(board, "Both players keep the draw, so play goes round. For instance:");
    for (size_t i = 0; i < count; i++) {
        const Move *move = &cycle->moves.items[i];
        if (!is_cut || i < CYCLE_ENDS || i >= count - CYCLE_ENDS) {
            board_add_row(board, (BoardRow){.cells = {pool_printf(board->pool, "%zu.", i + 1),
                                                      move_arrow(board->pool, board->store,
                                                                 cycle->games.items[i], move),
                                                      move->label}});
        } else if (i == CYCLE_ENDS) {
            board_add_row(
                board,
                (BoardRow){.cells = {"...", pool_printf(board->pool, "%s",
                                                        SENTENCE(pool_context(board->pool),
                                                                 "{all} lists every move"))}});
        }
    }
    board_write_rows(board);
    BOARD_LINE(board, "That is %s again, as before move %zu.",
               board_game(board, cycle->games.items[cycle->start]), cycle->start + 1);
}

/* Misère play. */

static void add_contrast(Board *board, const Solution *solution, const Contrast *contrast) {
    const Solution *normal = &contrast->normal;
    bool is_sum = game_size(normal->game) > 1;
    board_gap(board);
    board_line(board,
               "Values and their XOR are a rule for normal play, where whoever cannot move loses.");
    if (is_sum) {
        report_parts(board->output, board->pool, board->store, normal, parts_style(board));
        board_gap(board);
    }
    BOARD_LINE(board, "In normal play the %s %" PRId64 " makes this %c. In misère play it is %c%s",
               is_sum ? "XOR" : "value", normal->sg, normal->outcome, solution->outcome,
               normal->outcome == solution->outcome ? " too." : ".");
    if (!contrast->has_witness) {
        return;
    }
    BOARD_LINE(board,
               "No rule that looks only at the XOR can decide this game, for both of these have "
               "XOR %" PRId64 ":",
               contrast->witness_sg);
    board_add_row(board,
                  (BoardRow){.cells = {board_game(board, contrast->won), "is N in misère play"}});
    board_add_row(board, (BoardRow){.cells = {board_game(board, contrast->lost), "is P"}});
    board_write_rows(board);
}

/* The whole. */

static void add_play(Board *board, const Step *step) {
    const Explanation *explanation = board->explanation;
    const Solution *solution = &step->solution;
    if (solution->outcome == OUTCOME_P) {
        board_replies(board, step);
    } else if (!step->is_counted || step->option_count > 0) {
        report_moves(board->output, board->pool, board->store, solution,
                     explanation->solve_request);
    }
    if (explanation->cycle != NULL) {
        add_cycle(board, explanation->cycle);
    }
    if (explanation->contrast != NULL) {
        add_contrast(board, solution, explanation->contrast);
    }
}

static void add_further_steps(Board *board) {
    const Explanation *explanation = board->explanation;
    int64_t depth = 0;
    for (size_t i = 1; i < explanation->steps.count; i++) {
        const Step *step = explanation->steps.items[i];
        if (explanation->steps.items[i - 1]->small_heap != NULL) { /* this one, already shown */
            continue;
        }
        if (step->depth > depth) {
            depth = step->depth;
            board_gap(board);
            output_styled(board->output, STYLE_BOLD,
                          depth == 1 ? "Where the values come from"
                                     : pool_printf(board->pool, "After %" PRId64 " move%s",
                                                   depth - 1, depth == 2 ? "" : "s"));
            board_gap(board);
        }
        add_step(board, step, false);
    }
}

static bool has_unknown_option(const Explanation *explanation) {
    for (size_t i = 0; i < explanation->steps.count; i++) {
        const Step *step = explanation->steps.items[i];
        bool is_shown = step_shows_options(step, explanation->request);
        for (size_t j = 0; is_shown && j < step->options.count; j++) {
            if (!step->options.items[j].is_known) {
                return true;
            }
        }
    }
    return false;
}

static void add_notes(Board *board) {
    const Explanation *explanation = board->explanation;
    board_gap(board);
    if (!explanation->steps_complete) {
        board_line(board,
                   explanation->request.all
                       ? "More positions are left unexplained: explain one of them by itself."
                       : SENTENCE(pool_context(board->pool),
                                  "More positions are left unexplained: {all} goes on."));
    }
    if (has_unknown_option(explanation)) {
        board_line(
            board,
            explanation->request.all
                ? "A ? marks an option that was not worked out: try `solve` on it."
                : SENTENCE(pool_context(board->pool),
                           "A ? marks an option that was not worked out: {all} tries harder."));
    }
    if (explanation->trouble != NULL) {
        BOARD_LINE(board, "Some of this was cut short by an error: %s.", explanation->trouble);
    }
    report_grounds(board->output, explanation->grounds);
}

void report_explanation(Output *output, Pool *pool, Store *store, const Explanation *explanation) {
    Board board = {output, pool, store, .explanation = explanation};
    const Step *first = explanation->steps.items[0];
    report_verdict(output, store, &first->solution);
    add_step(&board, first, true);
    add_play(&board, first);
    add_further_steps(&board);
    add_notes(&board);
}
