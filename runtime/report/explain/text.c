/* The blackboard: the verdict, the reason for it, what to play, and then the reasons for that. */
#include <inttypes.h>

#include "runtime/report/answers/solution.h"
#include "runtime/report/explain/slate.h"

enum { SHORT_CYCLE = 16, CYCLE_ENDS = 6, CHANGES_SHOWN = 5 };

static PartsStyle parts_style(const Slate *slate) {
    return slate->explanation->request.all ? PARTS_ALL : PARTS_WIDE;
}

/* Sums. */

static void add_change(Slate *slate, const Solution *solution, int64_t part) {
    int64_t value = solution->part_values[part];
    slate_add_row(
        slate,
        (SlateRow){
            .cells = {slate_game(slate, value_position(game_part(solution->game, part))),
                      pool_printf(slate->pool,
                                  "from %" PRId64 " to %" PRId64 " XOR %" PRId64 " = %" PRId64,
                                  value, value, solution->sg, value ^ solution->sg)}});
}

static void add_changes(Slate *slate, const Solution *solution) {
    slate_line(slate,
               "The XOR is not 0. To make it 0, change one part's value v to v XOR that total.");
    slate_line(slate,
               "A part with a 1 under the total's leftmost 1 can always do it, because the new");
    slate_line(slate, "value is smaller, and a position has a move to every smaller value:");
    int64_t count = 0;
    for (int64_t part = 0; part < game_size(solution->game); part++) {
        bool falls = (solution->part_values[part] ^ solution->sg) < solution->part_values[part];
        if (falls && (count++ < CHANGES_SHOWN || slate->explanation->request.all)) {
            add_change(slate, solution, part);
        }
    }
    int64_t left_out = count - (int64_t)slate->rows.count;
    slate_write_rows(slate);
    if (left_out > 0) {
        SLATE_SAY(slate, "  ... and %" PRId64 " more: {all} lists every one", left_out);
    }
    int64_t last = -1;
    for (size_t i = 0; i < solution->moves.count; i++) {
        int64_t part = solution->moves.items[i].part;
        if (part != last &&
            (solution->part_values[part] ^ solution->sg) > solution->part_values[part]) {
            add_change(slate, solution, part);
        }
        last = part;
    }
    if (slate->rows.count > 0) {
        slate_line(slate, "Here it can also be done by a move to a larger value:");
        slate_write_rows(slate);
    }
}

static void add_infinite_sum(Slate *slate, const Solution *solution) {
    int64_t infinite = 0;
    int64_t rest = 0;
    for (int64_t i = 0; i < game_size(solution->game); i++) {
        Smith value = solution->part_smiths[i];
        infinite += value.set != NULL;
        rest ^= value.set == NULL ? value.number : 0;
    }
    if (infinite > 1) {
        slate_line(slate,
                   "A move can make only one infinite part finite, so none leads to value 0.");
    } else {
        SLATE_LINE(slate,
                   "The XOR of the finite parts is %" PRId64
                   ". To win, the infinite part must move to value %" PRId64 ".",
                   rest, rest);
        SLATE_LINE(slate,
                   solution->outcome == OUTCOME_N ? "Its set holds %" PRId64 ", so it can."
                                                  : "Its set lacks %" PRId64 ", so it cannot.",
                   rest);
    }
    if (solution->outcome == OUTCOME_D) {
        slate_line(slate, "Nor is the sum lost, for only a value of 0 is. So it is a draw.");
    }
}

static void add_sum(Slate *slate, const Step *step, bool is_first) {
    const Solution *solution = &step->solution;
    SLATE_LINE(
        slate,
        solution->has_sg
            ? "The value of %s is the XOR of its parts' values: add in binary, and never carry."
            : "In %s, a value ∞ comes with the set of finite values that it can move to.",
        is_first ? "a sum" : slate_game(slate, solution->game));
    report_parts(slate->output, slate->pool, slate->store, solution, parts_style(slate));
    if (!is_first) {
        return;
    }
    slate_gap(slate);
    if (!solution->has_sg) {
        add_infinite_sum(slate, solution);
    } else if (solution->sg != 0) {
        add_changes(slate, solution);
    } else if (is_loopy_play(slate->store->table)) {
        slate_line(slate, "The XOR is 0, and no move keeps a part's value, so no move keeps it 0.");
    } else {
        slate_line(slate,
                   "The XOR is 0. Any move changes the value of one part, and so spoils that.");
    }
}

/* Periods and formulas. */

static void add_reduction(Slate *slate, const Step *step) {
    const Reduction *reduction = step->reduction;
    const PeriodReport *law = &reduction->law;
    const char *huge = slate_game(slate, step->solution.game);
    const char *small = slate_game(slate, value_position(reduction->small));
    SLATE_LINE(slate,
               "From heap %" PRId64 " on, the %s repeat with period %" PRId64 "%s (proved: %s).",
               law->preperiod, reduction->is_of_outcomes ? "outcomes" : "values", law->period,
               law->saltus == 0
                   ? ""
                   : pool_printf(slate->pool, ", growing by %" PRId64 " each time", law->saltus),
               law->theorem);
    SLATE_LINE(slate, "  %" PRId64 " = %" PRId64 " + %" PRId64 " × %" PRId64, reduction->heap,
               reduction->small_heap, reduction->turns, law->period);
    if (reduction->is_of_outcomes) {
        SLATE_LINE(slate, "So %s has the outcome of %s, which is %c.", huge, small,
                   step->solution.outcome);
    } else if (law->saltus == 0) {
        SLATE_LINE(slate, "So %s has the value of %s, which is %" PRId64 ".", huge, small,
                   step->solution.sg);
    } else {
        SLATE_LINE(slate, "So %s has the value of %s, plus %" PRId64 " for each period:", huge,
                   small, law->saltus);
        SLATE_LINE(slate, "  %" PRId64 " + %" PRId64 " × %" PRId64 " = %" PRId64,
                   step->solution.sg - reduction->turns * law->saltus, reduction->turns,
                   law->saltus, step->solution.sg);
    }
}

static void add_formula(Slate *slate, const Step *step) {
    const Solution *solution = &step->solution;
    const Kind *kind = store_kind(slate->store, game_part(solution->game, 0));
    bool gives_value = solution->has_sg && kind->sg_formula.function != NULL &&
                       is_normal_play(slate->store->table);
    Span span = gives_value ? kind->sg_formula.span : kind->losing_formula.span;
    const char *name = slate_game(slate, solution->game);
    if (gives_value) {
        SLATE_LINE(slate, "The value of %s, %" PRId64 ", comes from the file's formula:", name,
                   solution->sg);
    } else {
        SLATE_LINE(slate, "That %s is %c comes from the file's formula:", name, solution->outcome);
    }
    SLATE_LINE(slate, "  %s: formula %s = %s", span_line(slate->pool, span),
               gives_value ? "sg" : "losing", span_quote(slate->pool, span));
    slate_line(slate, grounds_are_proved_formula(solution->grounds)
                          ? "It is proved for every position."
                          : "It has been tested on small positions, but not proved.");
}

static void add_own_moves(Slate *slate, const Step *step) {
    if (step_shows_options(step, slate->explanation->request)) {
        slate_gap(slate);
        slate_options(slate, step);
    }
    slate_audits(slate, step);
}

static void add_step(Slate *slate, const Step *step, bool is_first) {
    if (step_adds_values(step)) {
        slate_gap(slate);
        add_sum(slate, step, is_first);
        return;
    }
    if (step_has_shortcut(step)) {
        slate_gap(slate);
        (step->reduction != NULL ? add_reduction : add_formula)(slate, step);
    }
    if (step->small_heap != NULL) {
        add_step(slate, step->small_heap, false);
    }
    add_own_moves(slate, step);
}

/* Draws. */

static void add_cycle(Slate *slate, const Cycle *cycle) {
    size_t count = cycle->moves.count;
    bool is_cut = count > SHORT_CYCLE && !slate->explanation->request.all;
    slate_gap(slate);
    slate_line(slate, "Both players keep the draw, so play goes round. For instance:");
    for (size_t i = 0; i < count; i++) {
        const Move *move = &cycle->moves.items[i];
        if (!is_cut || i < CYCLE_ENDS || i >= count - CYCLE_ENDS) {
            slate_add_row(slate, (SlateRow){.cells = {pool_printf(slate->pool, "%zu.", i + 1),
                                                      move_arrow(slate->pool, slate->store,
                                                                 cycle->games.items[i], move),
                                                      move->label}});
        } else if (i == CYCLE_ENDS) {
            slate_add_row(
                slate,
                (SlateRow){.cells = {"...", pool_printf(slate->pool, "%s",
                                                        SENTENCE(pool_context(slate->pool),
                                                                 "{all} lists every move"))}});
        }
    }
    slate_write_rows(slate);
    SLATE_LINE(slate, "That is %s again, as before move %zu.",
               slate_game(slate, cycle->games.items[cycle->start]), cycle->start + 1);
}

/* Misère play. */

static void add_contrast(Slate *slate, const Solution *solution, const Contrast *contrast) {
    const Solution *normal = &contrast->normal;
    bool is_sum = game_size(normal->game) > 1;
    slate_gap(slate);
    slate_line(slate,
               "Values and their XOR are a rule for normal play, where whoever cannot move loses.");
    if (is_sum) {
        report_parts(slate->output, slate->pool, slate->store, normal, parts_style(slate));
        slate_gap(slate);
    }
    SLATE_LINE(slate, "In normal play the %s %" PRId64 " makes this %c. In misère play it is %c%s",
               is_sum ? "XOR" : "value", normal->sg, normal->outcome, solution->outcome,
               normal->outcome == solution->outcome ? " too." : ".");
    if (!contrast->has_witness) {
        return;
    }
    SLATE_LINE(slate,
               "No rule that looks only at the XOR can decide this game, for both of these have "
               "XOR %" PRId64 ":",
               contrast->witness_sg);
    slate_add_row(slate,
                  (SlateRow){.cells = {slate_game(slate, contrast->won), "is N in misère play"}});
    slate_add_row(slate, (SlateRow){.cells = {slate_game(slate, contrast->lost), "is P"}});
    slate_write_rows(slate);
}

/* The whole. */

static void add_play(Slate *slate, const Step *step, const Drawing *drawing) {
    const Explanation *explanation = slate->explanation;
    const Solution *solution = &step->solution;
    if (solution->outcome == OUTCOME_P) {
        slate_replies(slate, step);
    } else if (!step->is_counted || step->option_count > 0) {
        report_moves(slate->output, slate->pool, drawing, solution, explanation->solve_request);
    }
    if (explanation->cycle != NULL) {
        add_cycle(slate, explanation->cycle);
    }
    if (explanation->contrast != NULL) {
        add_contrast(slate, solution, explanation->contrast);
    }
}

static void add_further_steps(Slate *slate) {
    const Explanation *explanation = slate->explanation;
    int64_t depth = 0;
    for (size_t i = 1; i < explanation->steps.count; i++) {
        const Step *step = explanation->steps.items[i];
        if (explanation->steps.items[i - 1]->small_heap != NULL) { /* this one, already shown */
            continue;
        }
        if (step->depth > depth) {
            depth = step->depth;
            slate_gap(slate);
            output_styled(slate->output, STYLE_BOLD,
                          depth == 1 ? "Where the values come from"
                                     : pool_printf(slate->pool, "After %" PRId64 " move%s",
                                                   depth - 1, depth == 2 ? "" : "s"));
            slate_gap(slate);
        }
        Drawing drawing = drawing_of(slate->pool, slate->gallery, step->solution.game);
        report_drawing(slate->output, &drawing);
        add_step(slate, step, false);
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

static void add_notes(Slate *slate) {
    const Explanation *explanation = slate->explanation;
    slate_gap(slate);
    if (!explanation->steps_complete) {
        slate_line(slate,
                   explanation->request.all
                       ? "More positions are left unexplained: explain one of them by itself."
                       : SENTENCE(pool_context(slate->pool),
                                  "More positions are left unexplained: {all} goes on."));
    }
    if (has_unknown_option(explanation)) {
        slate_line(
            slate,
            explanation->request.all
                ? SENTENCE(pool_context(slate->pool),
                           "A ? marks an option that was not worked out: try `{solve}` on it.")
                : SENTENCE(pool_context(slate->pool),
                           "A ? marks an option that was not worked out: {all} tries harder."));
    }
    if (explanation->trouble != NULL) {
        SLATE_LINE(slate, "Some of this was cut short by an error: %s.", explanation->trouble);
    }
    report_grounds(slate->output, explanation->grounds);
}

void report_explanation(Output *output, Pool *pool, Gallery *gallery,
                        const Explanation *explanation) {
    Slate slate = {output, pool, gallery->store, gallery, .explanation = explanation};
    const Step *first = explanation->steps.items[0];
    Drawing drawing = drawing_of(pool, gallery, first->solution.game);
    report_verdict(output, slate.store, &first->solution);
    report_drawing(output, &drawing);
    if (explanation->product != NULL) {
        slate_product(&slate, &first->solution, explanation->product);
    }
    add_step(&slate, first, true);
    add_play(&slate, first, &drawing);
    add_further_steps(&slate);
    add_notes(&slate);
}
