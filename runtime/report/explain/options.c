/* A game's options in a table, and the conclusion that the convention draws from them. */
#include <inttypes.h>

#include "runtime/report/answers/solution.h"
#include "runtime/report/explain/slate.h"

enum { PIECES_SHOWN = 8, SHORTEST_RANGE = 8, RUNS_SHOWN = 24 };

static bool is_first_step(const Slate *slate, const Step *step) {
    return step == slate->explanation->steps.items[0];
}

/* "1 XOR 3 = 2" for an option that is a sum, and otherwise just its value. */
static const char *value_working(Slate *slate, const Step *step, const ShownOption *option) {
    int64_t count = game_size(option->move.result);
    const char *total = slate_value(slate, option->value);
    if (count < 2 || count > PIECES_SHOWN || game_size(step->solution.game) > 1) {
        return pool_printf(slate->pool, "value %s", total);
    }
    Text text = text_new(slate->pool);
    const char *sign = option->value.set == NULL ? " XOR " : " + ";
    for (int64_t i = 0; i < count; i++) {
        text_printf(&text, "%s%s", i == 0 ? "value " : sign, slate_value(slate, option->pieces[i]));
    }
    text_printf(&text, " = %s", total);
    return text_string(&text);
}

static const char *worth(Slate *slate, const Step *step, const ShownOption *option) {
    if (!option->is_known) {
        return "?";
    }
    if (step->solution.has_margin) {
        return pool_printf(slate->pool,
                           option->margin < 0 ? "%" PRId64 " - (%" PRId64 ") = %" PRId64
                                              : "%" PRId64 " - %" PRId64 " = %" PRId64,
                           option->move.score, option->margin, option->move.score - option->margin);
    }
    return option->has_value && step_has_value(step)
               ? value_working(slate, step, option)
               : pool_printf(slate->pool, "%c", option->outcome);
}

/* Without a label, the bindings are all that tells two moves apart when a rule is debugged. */
static const char *move_name(Slate *slate, const Drawing *drawing, const Move *move) {
    const char *caption = move_caption(slate->pool, drawing, move);
    if (caption != NULL || !slate->explanation->request.all || move->rule->from_code) {
        return caption;
    }
    return slate_bindings(slate, move);
}

static const char *mark(const Step *step, const ShownOption *option) {
    if (!option->is_good) {
        return NULL;
    }
    return step->solution.has_margin      ? "← best"
           : option->outcome == OUTCOME_D ? "← draws"
                                          : "← wins";
}

static void add_cut(Slate *slate, const Step *step) {
    if (step_lists_all(step)) {
        return;
    }
    int64_t left_out = step->option_count - (int64_t)step->options.count;
    if (step->is_counted && slate->explanation->request.all) {
        SLATE_LINE(slate, "  ... and %" PRId64 " more, too many to list", left_out);
    } else if (step->is_counted) {
        SLATE_SAY(slate, "  ... and %" PRId64 " more: {all} lists every one", left_out);
    } else if (slate->explanation->request.all) {
        slate_line(slate, "  ... and more, too many to list: try a smaller position");
    } else {
        SLATE_SAY(slate, "  ... and more, too many to go through: {all} lists more of them");
    }
}

static size_t run_end(const Integers *set, size_t start) {
    size_t end = start + 1;
    while (end < set->count && set->items[end] - 1 == set->items[end - 1]) {
        end++;
    }
    return end - start >= SHORTEST_RANGE ? end : start + 1;
}

/* Long runs become ranges. A set that is still long loses its end, which lies beyond the mex. */
static const char *set_string(Slate *slate, const Step *step) {
    const Integers *set = &step->set;
    Text text = text_new(slate->pool);
    size_t start = 0;
    for (size_t runs = 0; start < set->count; runs++) {
        if (runs >= RUNS_SHOWN && set->count - start > RUNS_SHOWN / 2 &&
            !slate->explanation->request.all) {
            text_printf(&text, ", ... and %zu more, up to %" PRId64, set->count - start,
                        set->items[set->count - 1]);
            break;
        }
        size_t end = run_end(set, start);
        text_printf(&text, "%s%" PRId64, start > 0 ? ", " : "", set->items[start]);
        if (end > start + 1) {
            text_printf(&text, "..%" PRId64, set->items[end - 1]);
        }
        start = end;
    }
    return pool_printf(slate->pool, "{%s}", text_string(&text));
}

static bool can_reach(Smith infinite, int64_t value) {
    for (int64_t i = 0; i < infinite.set->length; i++) {
        if (list_item(infinite.set, i).integer == value) {
            return true;
        }
    }
    return false;
}

/* Smith's rule: the mex stands only if every infinite option can be answered by a move to it. */
static void conclude_by_smith(Slate *slate, const Step *step) {
    Smith value = step->solution.smith;
    const char *culprit = "some option";
    bool has_infinite = false;
    for (size_t i = step->options.count; i-- > 0;) {
        const ShownOption *option = &step->options.items[i];
        has_infinite |= option->value.set != NULL;
        if (option->value.set != NULL && !can_reach(option->value, step->mex)) {
            culprit = slate_game(slate, option->move.result);
        }
    }
    SLATE_LINE(slate, "The finite values are %s, and their mex is %" PRId64 ".",
               set_string(slate, step), step->mex);
    if (value.set != NULL) {
        SLATE_LINE(slate,
                   "But %s is infinite and has no move to value %" PRId64 ", so the value is %s.",
                   culprit, step->mex, slate_value(slate, value));
    } else if (has_infinite || !step_lists_all(step)) {
        SLATE_LINE(slate,
                   "Every infinite option has a move to value %" PRId64 ", so that is the value.",
                   step->mex);
    } else {
        slate_line(slate, "No option is infinite, so that is the value.");
    }
}

static void conclude_by_outcomes(Slate *slate, const Step *step) {
    if (step->solution.outcome == OUTCOME_N) {
        slate_line(slate, "A move to a P-position leaves the opponent lost, so this is N.");
    } else if (step->solution.outcome == OUTCOME_P) {
        slate_line(slate, "Every move leaves the opponent an N-position, so this is P.");
    } else {
        slate_line(slate, "No move leads to a P-position, but one leads to a draw, so this is D.");
    }
}

static bool lists_good_move(const Step *step) {
    for (size_t i = 0; i < step->options.count; i++) {
        if (step->options.items[i].is_good) {
            return true;
        }
    }
    return false;
}

static void conclude(Slate *slate, const Step *step) {
    const Solution *solution = &step->solution;
    if (step->has_set && is_loopy_play(slate->store->table)) {
        conclude_by_smith(slate, step);
        if (is_first_step(slate, step) && solution->smith.set != NULL) {
            conclude_by_outcomes(slate, step);
        }
    } else if (step->has_set) {
        SLATE_LINE(slate, "mex%s = %" PRId64 "%s", set_string(slate, step), step->mex,
                   is_first_step(slate, step)
                       ? ", the least number that is not the value of an option."
                       : "");
    } else if (solution->has_margin && step->is_surveyed) {
        SLATE_LINE(slate, "The best of these is %" PRId64 ", and that is the margin.",
                   solution->margin);
    } else if (step->is_surveyed ||
               (!step_has_value(step) && solution->outcome == OUTCOME_N && lists_good_move(step))) {
        conclude_by_outcomes(slate, step);
    } else if (!step_has_shortcut(step)) {
        slate_line(slate,
                   step_has_value(step)
                       ? "Not every option has been worked out here, so their set is not shown."
                       : "Not every option has been worked out here.");
    }
}

static void add_no_move(Slate *slate, const Step *step) {
    const char *name = slate_game(slate, step->solution.game);
    if (step->solution.has_margin) {
        SLATE_LINE(slate, "%s has no move, so nobody scores: its margin is 0.", name);
    } else if (is_misere_play(slate->store->table)) {
        SLATE_LINE(slate, "%s has no move, and in misère play whoever cannot move wins: it is N.",
                   name);
    } else {
        SLATE_LINE(slate, "%s has no move, so its value is mex{} = 0.", name);
    }
    if (is_first_step(slate, step) && !slate->explanation->request.all &&
        game_size(step->solution.game) > 0) {
        SLATE_SAY(slate, "If you expected one, {all} shows what each rule did.");
    }
}

static void add_title(Slate *slate, const Step *step) {
    const char *count =
        step->is_counted ? pool_printf(slate->pool, "%" PRId64, step->option_count) : "these";
    SLATE_LINE(slate, "%s has %s move%s%s:", slate_game(slate, step->solution.game), count,
               step->is_counted && step->option_count == 1 ? "" : "s",
               step->solution.has_margin
                   ? ", each worth its score less the margin left to the opponent"
                   : "");
}

void slate_options(Slate *slate, const Step *step) {
    if (step->is_counted && step->option_count == 0) {
        add_no_move(slate, step);
        return;
    }
    add_title(slate, step);
    Drawing drawing = drawing_of(slate->pool, slate->gallery, step->solution.game);
    for (size_t i = 0; i < step->options.count; i++) {
        const ShownOption *option = &step->options.items[i];
        const Move *move = &option->move;
        const char *result =
            game_size(step->solution.game) > 1
                ? move_arrow(slate->pool, slate->store, step->solution.game, move)
                : pool_printf(slate->pool, "→ %s", slate_game(slate, move->result));
        slate_add_row(slate, (SlateRow){{move_name(slate, &drawing, move), result,
                                         worth(slate, step, option), mark(step, option)},
                                        option->is_good});
    }
    slate_write_rows(slate);
    add_cut(slate, step);
    conclude(slate, step);
}

static SlateRow reply_row(Slate *slate, Arena *arena, const Drawing *drawing,
                          const ShownOption *option) {
    Value game = drawing->game;
    SlateRow row = {.cells = {move_arrow(slate->pool, slate->store, game, &option->move),
                              move_caption(slate->pool, drawing, &option->move)}};
    if (option->reply != NULL) {
        Value after = game_after_move(arena, game, &option->move);
        row.cells[2] = pool_printf(slate->pool, "then %s",
                                   move_arrow(slate->pool, slate->store, after, option->reply));
        Drawing next = drawing_after(slate->pool, drawing, &option->move, after);
        row.cells[3] = move_caption(slate->pool, &next, option->reply);
    } else {
        row.cells[2] = option->ends_play ? "then the opponent cannot move, and has won"
                                         : "(no reply was found)";
    }
    return row;
}

void slate_replies(Slate *slate, const Step *step) {
    if (step->options.count == 0) {
        return;
    }
    slate_gap(slate);
    slate_line(slate, step_has_value(step)
                          ? "Whatever the move, the opponent can bring the value back to 0:"
                          : "Whatever the move, the opponent wins:");
    Arena arena = arena_new(slate->pool);
    Drawing drawing = drawing_of(slate->pool, slate->gallery, step->solution.game);
    for (size_t i = 0; i < step->options.count; i++) {
        slate_add_row(slate, reply_row(slate, &arena, &drawing, &step->options.items[i]));
        arena_release(&arena, 0);
    }
    slate_write_rows(slate);
    add_cut(slate, step);
}
