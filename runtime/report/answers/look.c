#include "runtime/report/answers/look.h"

#include "runtime/base/wording.h"
#include "runtime/report/answers/period.h"
#include "runtime/report/answers/setup.h"
#include "runtime/report/answers/solution.h"
#include "runtime/report/json.h"
#include "runtime/report/table/table.h"
#include "runtime/session/positions.h"

typedef struct {
    const char *cells, *meaning;
} Legend;

static Legend legend_of(const Table *table) {
    if (is_scoring_play(table)) {
        return (Legend){"margins", "each is the lead that the player to move can force"};
    }
    if (is_misere_play(table)) {
        return (Legend){"outcomes", is_loopy_play(table)
                                        ? "the player to move loses at P and draws at D"
                                        : "the player to move loses at P"};
    }
    return (Legend){"values", is_loopy_play(table)
                                  ? "the player to move loses at 0, and draws at an ∞ without 0"
                                  : "the player to move loses at 0"};
}

static Store *store_of(const Look *look) {
    return look->values.heading.store;
}

void report_look_opening(Output *output, Pool *pool, const Look *look) {
    report_setup(output, store_of(look), &look->setup);
    output_styled(output, STYLE_PLAIN, look->title);
    output_add(output, *look->title ? "\n" : "");
    if (look->has_table) {
        Legend legend = legend_of(look->setup.table);
        OUTPUT_PRINTF(output, "\nThe first %s of ", legend.cells);
        output_styled(output, STYLE_BOLD, kind_signature(pool, look->kind, false));
        OUTPUT_PRINTF(output, "; %s:\n\n", legend.meaning);
    } else if (look->kind == NULL) {
        output_add(output, "\nIt declares no position, so there is nothing to play.\n");
    } else {
        output_add(output, "\nA position is ");
        output_styled(output, STYLE_BOLD, kind_signature(pool, look->kind, true));
        output_add(output, ".\n");
    }
}

void report_look_values(Output *output, Pool *pool, const Look *look) {
    if (!look->has_table) {
        return;
    }
    TableWriter writer =
        table_begin(pool, output, look->values.heading, FORMAT_TEXT, look->columns);
    table_add_held(&writer, &look->values);
    table_flush(&writer);
    report_symmetry(output, look->used_symmetry);
    if (look->values.count == 0) {
        output_add(output, "  None to show: ");
        output_styled(output, STYLE_PLAIN,
                      look->obstacle ? look->obstacle : "no small position is legal");
        output_add(output, ".\n");
    }
}

void report_look_period(Output *output, const Look *look) {
    if (look->has_period) {
        output_byte(output, '\n');
        report_period(output, &look->period);
    }
}

void report_look_start(Output *output, const Look *look) {
    if (look->start_is_long) {
        output_add(output, "\nThe start needs more than a first look.\n");
    } else if (look->has_start) {
        output_add(output, "\nThe start: ");
        report_verdict(output, store_of(look), &look->start);
        report_grounds(output, look->start.grounds);
    }
}

/* Bare numbers can fill one list, if it is not empty. */
static bool can_be_bare(const Kind *kind, const Value *fields) {
    size_t lists = 0;
    for (size_t i = 0; i < kind->field_count; i++) {
        if (fields[i].type == VALUE_LIST && (++lists > 1 || fields[i].list->length == 0)) {
            return false;
        }
    }
    return true;
}

/* The position with these fields, as arguments: bare numbers if they will do. */
static const char *as_arguments(Pool *pool, Store *store, const Kind *kind, const Value *fields) {
    Text text = text_new(pool);
    bool is_bare = can_be_bare(kind, fields);
    if (!is_bare) {
        text_printf(&text, "'%s(", kind->name);
    }
    for (size_t i = 0; i < kind->field_count; i++) {
        Value field = fields[i];
        bool is_spread = is_bare && field.type == VALUE_LIST;
        for (int64_t j = 0; j < (is_spread ? field.list->length : 1); j++) {
            text_add(&text, i == 0 && j == 0 ? "" : is_bare ? " " : ", ");
            print_value(&text, store, is_spread ? list_item(field.list, j) : field, PRINT_WHOLE);
        }
    }
    text_add(&text, is_bare ? "" : ")'");
    return text_string(&text);
}

static bool is_won(Cell cell) {
    if (cell.is_infinite) {
        return cell.value.list->length > 0 && list_item(cell.value.list, 0).integer == 0;
    }
    return cell.outcome != 0 ? cell.outcome == OUTCOME_N : cell.value.integer > 0;
}

/* The last position shown: a won one, if there is any. */
static const char *sample_position(Pool *pool, const Look *look) {
    if (look->values.count == 0) {
        return position_sample(pool, look->kind);
    }
    Value fields[MAX_FIELDS];
    size_t sample = look->values.count - 1;
    for (size_t row = 0; row < look->values.count; row++) {
        sample = is_won(held_row(&look->values, row, fields)) ? row : sample;
    }
    held_row(&look->values, sample, fields);
    return as_arguments(pool, store_of(look), look->kind, fields);
}

static void suggest(Output *output, const char *question, const char *game, const char *arguments) {
    OUTPUT_PRINTF(output, "  %s ", WORDING(pool_context(output->text.pool), question, NULL));
    output_styled(output, STYLE_PLAIN, game);
    output_add(output, *arguments ? " " : "");
    output_styled(output, STYLE_PLAIN, arguments);
    output_byte(output, '\n');
}

void report_look_next_steps(Output *output, Pool *pool, const Look *look, const char *game_words) {
    const Table *table = look->setup.table;
    output_add(output, "\nTry next:\n");
    if (look->kind == NULL) {
        suggest(output, "eval", game_words, "'EXPRESSION'");
    } else {
        const char *position = table->start >= 0 ? "" : sample_position(pool, look);
        suggest(output, "solve", game_words, position);
        suggest(output, "explain", game_words, position);
        suggest(output, "play", game_words, position);
    }
    if (look->has_table) {
        suggest(output, "table", game_words,
                kind_is_sequence(look->kind) ? WORDING(pool_context(pool), "to", "1000") : "");
    }
    if (look->has_period && look->period.report.status != PERIOD_PROVED) {
        suggest(output, "period", game_words, "");
    }
    if (table->claim_count > 0) {
        suggest(output, "check", game_words, "");
    }
    if (look->kind != NULL) {
        suggest(output, "compile", game_words, "");
    }
}

void report_look_json(Output *output, Pool *pool, const Look *look) {
    output_byte(output, '{');
    report_setup_json(output, store_of(look), &look->setup);
    if (look->has_table) {
        json_key(output, "table");
        TableWriter writer = table_begin(pool, output, look->values.heading, FORMAT_JSON, 0);
        table_add_held(&writer, &look->values);
        table_end(&writer, look->values.grounds);
    }
    if (look->has_period) {
        json_key(output, "period");
        report_period_json(output, &look->period);
    }
    if (look->has_start) {
        Arena arena = arena_new(pool);
        json_key(output, "start");
        report_solution_json(output, &arena, gallery_new(arena.pool, store_of(look)), &look->start);
    }
    output_byte(output, '}');
}
