#include "runtime/report/answers/quotient.h"

#include <inttypes.h>
#include <string.h>

#include "runtime/base/integers.h"
#include "runtime/base/wording.h"
#include "runtime/report/answers/period.h"
#include "runtime/text/display.h"

enum { LINE_WIDTH = 100, MOST_COLUMNS = 12, MOST_HEAPS_SHOWN = 600, MOST_PARTS_SHOWN = 120 };

static const char *name_of(const QuotientAnswer *answer, Element element) {
    return answer->presentation.names[element];
}

static const char *part_string(Output *output, const QuotientAnswer *answer, NamedPart part) {
    return value_string(output->text.pool, answer->store, part.game, PRINT_BRIEF);
}

static void add_heading(Output *output, const char *heading) {
    output_byte(output, '\n');
    output_styled(output, STYLE_BOLD, heading);
    output_byte(output, '\n');
}

/* Adds to a list with commas, whose line so far has *column columns: 0 at first. */
static void add_item(Output *output, int64_t *column, const char *item) {
    int64_t width = display_string_width(item);
    bool fits = *column > 0 && *column + width + 3 <= LINE_WIDTH;
    output_add(output, fits ? ", " : *column > 0 ? ",\n  " : "  ");
    output_styled(output, STYLE_PLAIN, item);
    *column = (fits ? *column : 0) + 2 + width;
}

static void end_items(Output *output, int64_t column) {
    output_add(output, column > 0 ? "\n" : "  none\n");
}

static void add_monoid(Output *output, const QuotientAnswer *answer) {
    Pool *pool = output->text.pool;
    const Presentation *presentation = &answer->presentation;
    int64_t column = 0;
    add_heading(output, "Generators:");
    for (size_t i = 0; i < answer->generators.count; i++) {
        add_item(output, &column,
                 pool_printf(pool, "%s = %s", presentation->generators.items[i].name,
                             part_string(output, answer, answer->generators.items[i])));
    }
    end_items(output, column);
    column = 0;
    add_heading(output, "Relations:");
    for (size_t i = 0; i < presentation->relations.count; i++) {
        QuotientRelation relation = presentation->relations.items[i];
        add_item(output, &column, pool_printf(pool, "%s = %s", relation.left, relation.right));
    }
    end_items(output, column);
    column = 0;
    add_heading(output, "Losing elements:");
    for (size_t i = 0; i < answer->order; i++) {
        if (answer->is_lost[presentation->listing[i]]) {
            add_item(output, &column, name_of(answer, presentation->listing[i]));
        }
    }
    end_items(output, column);
}

static void add_rest(Output *output, size_t count) {
    if (count > 0) {
        OUTPUT_PRINTF(output, "  … and %zu more, which the JSON has.\n", count);
    }
}

/* So that the period shows, the rows are as long as a multiple of it if they can be. */
static int64_t heap_columns(const QuotientAnswer *answer, int width) {
    int64_t most = larger(1, smaller(MOST_COLUMNS, (LINE_WIDTH - 12) / (width + 2)));
    int64_t period = answer->repeat.period;
    return period > 0 && period <= most ? most - most % period : smaller(most, 10);
}

static void add_heaps(Output *output, const QuotientAnswer *answer) {
    const NamedPart *parts = answer->parts.items;
    size_t count = 0;
    int64_t end = answer->repeat.period > 0 ? answer->repeat.preperiod + 2 * answer->repeat.period
                                            : INT64_MAX;
    int width = 3;
    for (; count < answer->parts.count && parts[count].heap < end; count++) {
        width = (int)larger(width, (int64_t)strlen(name_of(answer, parts[count].element)));
    }
    size_t shown = count < MOST_HEAPS_SHOWN ? count : MOST_HEAPS_SHOWN;
    int64_t columns = heap_columns(answer, width);
    add_heading(output, "The element of each heap:");
    output_add(output, "   heap |");
    for (int64_t i = 0; i < columns; i++) {
        OUTPUT_PRINTF(output, " %+*" PRId64, width + 1, i);
    }
    int64_t row = -1;
    int64_t next = 0; /* column; an illegal heap leaves a gap */
    for (size_t i = 0; i < shown; i++) {
        if (parts[i].heap / columns != row) {
            row = parts[i].heap / columns;
            next = 0;
            OUTPUT_PRINTF(output, "\n  %5" PRId64 " |", row * columns);
        }
        output_spaces(output, (parts[i].heap % columns - next) * (width + 2));
        OUTPUT_PRINTF(output, " %*s", width + 1, name_of(answer, parts[i].element));
        next = parts[i].heap % columns + 1;
    }
    output_byte(output, '\n');
    add_rest(output, shown < count ? answer->parts.count - shown : 0);
}

static void add_parts(Output *output, const QuotientAnswer *answer, const char *heading,
                      NamedParts parts) {
    size_t shown = parts.count < MOST_PARTS_SHOWN ? parts.count : MOST_PARTS_SHOWN;
    int width = 0;
    for (size_t i = 0; i < shown; i++) {
        width = (int)larger(width, (int64_t)strlen(name_of(answer, parts.items[i].element)));
    }
    if (shown > 0) {
        add_heading(output, heading);
    }
    for (size_t i = 0; i < shown; i++) {
        Element element = parts.items[i].element;
        OUTPUT_PRINTF(output, "  %c  %-*s  ", answer->is_lost[element] ? 'P' : 'N', width,
                      name_of(answer, element));
        output_value(output, answer->store, parts.items[i].game, PRINT_BRIEF);
        output_byte(output, '\n');
    }
    add_rest(output, parts.count - shown);
}

static void add_growth(Output *output, const QuotientAnswer *answer) {
    if (answer->growth.count > 0) {
        add_heading(output, "Where it grows:");
        output_add(output, "  order  losing  from\n");
    }
    for (size_t i = 0; i < answer->growth.count; i++) {
        const GrowthStep *step = &answer->growth.items[i];
        OUTPUT_PRINTF(output, "  %5" PRId64 "  %6" PRId64 "  ", step->order, step->losing);
        output_value(output, answer->store, step->part.game, PRINT_BRIEF);
        output_byte(output, '\n');
    }
}

static void add_size(Output *output, const QuotientAnswer *answer) {
    bool is_whole = answer->end == QUOTIENT_IS_WHOLE;
    output_add(output, "The misère quotient of ");
    if (answer->repeat.period > 0) {
        output_add(output, "all heaps");
    } else if (answer->last_heap >= 0) {
        OUTPUT_PRINTF(output, "the heaps to %" PRId64, answer->last_heap);
    } else {
        output_count(output, (int64_t)answer->parts.count, "position");
    }
    OUTPUT_PRINTF(output, " has order %zu, with ", answer->order);
    output_count(output, answer->losing, "losing element");
    output_add(output, ": ");
    output_styled(output, is_whole ? STYLE_GOOD : STYLE_NOTICE, is_whole ? "proved" : "partial");
    output_add(output, ".\n");
}

static void add_reach(Output *output, const QuotientAnswer *answer) {
    Context *context = pool_context(output->text.pool);
    if (answer->repeat.period > 0) {
        OUTPUT_PRINTF(output, "  Period %" PRId64 ", preperiod %" PRId64 ", by the ",
                      answer->repeat.period, answer->repeat.preperiod);
        report_theorem(output, answer->theorem);
        OUTPUT_PRINTF(output, ", from the heaps to %" PRId64 ".\n", answer->last_heap);
    } else if (answer->end == QUOTIENT_IS_WHOLE) {
        output_add(output, "  It decides every sum of positions that play can reach.\n");
    } else {
        output_add(output, "  It decides every sum of these; others may make it grow.\n");
    }
    if (answer->subject == QUOTIENT_OF_HEAPS && answer->theorem == NULL) {
        output_add(output, "  No theorem that is in use can prove a period under these rules.\n");
    }
    if (answer->end == QUOTIENT_AT_BOUND) {
        OUTPUT_PRINTF(output, "  To go further, raise %s.\n", WORDING(context, "to", NULL));
    }
    if (answer->end == QUOTIENT_LOOKS_INFINITE) {
        output_add(output, "  With the next part it looks infinite.");
        output_add(output, SENTENCE(context, "[[ To go on even so, give {patient}.]]\n"));
    }
    if (answer->end == QUOTIENT_AT_EFFORT) {
        output_add(output, "  The fixed effort ran out.");
        output_add(output, answer->subject == QUOTIENT_OF_GAMES
                               ? SENTENCE(context, "[[ To go further, give {patient}.]]\n")
                               : SENTENCE(context, " To go further, give {to N}.\n"));
    }
}

void report_quotient(Output *output, const QuotientAnswer *answer) {
    add_size(output, answer);
    add_reach(output, answer);
    add_monoid(output, answer);
    add_growth(output, answer);
    add_parts(output, answer, "The games asked about:", answer->games);
    if (answer->last_heap >= 0) {
        add_heaps(output, answer);
    } else {
        add_parts(output, answer, "The element of each position:", answer->parts);
    }
}
