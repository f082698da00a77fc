#include "runtime/report/table/summary.h"

#include <inttypes.h>
#include <string.h>

#include "runtime/base/wording.h"
#include "runtime/report/json.h"
#include "runtime/text/display.h"

enum { BARS_SHOWN = 20, BAR_LENGTH = 30 };

static void add_wide(Output *output, Wide number) {
    const int64_t chunk = INT64_C(1000000000000000000);
    int64_t low = (int64_t)(number % chunk);
    if (number / chunk == 0) {
        text_add_integer(&output->text, low);
    } else {
        add_wide(output, number / chunk);
        OUTPUT_PRINTF(output, "%018" PRId64, low < 0 ? -low : low);
    }
}

static void add_histogram(Output *output, const Summary *summary) {
    const Bars *bars = &summary->bars;
    Text scratch = text_new(output->text.pool);
    size_t shown = bars->count <= BARS_SHOWN ? bars->count : BARS_SHOWN / 2;
    int64_t name_width = (int64_t)strlen("value");
    int64_t most = 1;
    for (size_t i = 0; i < shown; i++) {
        int64_t width = display_string_width(bar_name(summary, bars->items[i], &scratch));
        name_width = width > name_width ? width : name_width;
        most = bars->items[i].count > most ? bars->items[i].count : most;
    }
    OUTPUT_PRINTF(output, "\n%*s %10s\n", (int)name_width, "value", "count");
    for (size_t i = 0; i < shown; i++) {
        Bar bar = bars->items[i];
        const char *name = bar_name(summary, bar, &scratch);
        output_spaces(output, name_width - display_string_width(name));
        output_styled(output, STYLE_PLAIN, name);
        OUTPUT_PRINTF(output, " %10" PRId64 "  ", bar.count);
        output_repeat(output, "#", (bar.count * BAR_LENGTH + most - 1) / most);
        output_byte(output, '\n');
    }
    text_free(&scratch);
    if (shown < bars->count) {
        OUTPUT_PRINTF(output, "... and %zu more values; %s lists them all\n", bars->count - shown,
                      WORDING(summary->store->context, "json", NULL));
    }
}

void report_summary(Output *output, const Summary *summary) {
    OUTPUT_PRINTF(output, "count    %" PRId64 "\n", summary->count);
    if (summary->bars.count == 0) {
        return;
    }
    if (summary->is_numeric) {
        output_add(output, "sum      ");
        add_wide(output, summary->sum);
        OUTPUT_PRINTF(output, "\nzeros    %" PRId64 "\nlargest  %" PRId64 "\n", summary->zeros,
                      summary->bars.items[summary->bars.count - 1].number);
    }
    Text last = text_new(output->text.pool);
    cell_print(&last, summary->store, summary->last, PRINT_BRIEF);
    output_add(output, "last     ");
    output_styled(output, STYLE_PLAIN, text_string(&last));
    text_free(&last);
    output_byte(output, '\n');
    add_histogram(output, summary);
    output_byte(output, '\n');
    report_grounds(output, summary->grounds);
}

void report_summary_json(Output *output, const Summary *summary) {
    const Bars *bars = &summary->bars;
    bool has_largest = summary->is_numeric && bars->count > 0;
    output_byte(output, '{');
    json_integer_member(output, "count", summary->count);
    json_key(output, "sum");
    if (summary->is_numeric) {
        add_wide(output, summary->sum);
    } else {
        json_quoted(output, NULL);
    }
    json_integer_member(output, "zeros", summary->zeros);
    json_optional_member(output, "largest", has_largest,
                         has_largest ? bars->items[bars->count - 1].number : 0);
    json_key(output, "last");
    if (bars->count > 0) {
        cell_json(output, summary->store, summary->last);
    } else {
        json_quoted(output, NULL);
    }
    Text scratch = text_new(output->text.pool);
    json_key(output, "histogram");
    output_byte(output, '{');
    for (size_t i = 0; i < bars->count; i++) {
        context_spend(summary->store->context, 5);
        json_integer_member(output, bar_name(summary, bars->items[i], &scratch),
                            bars->items[i].count);
    }
    text_free(&scratch);
    output_byte(output, '}');
    report_grounds_json(output, summary->grounds);
    output_byte(output, '}');
}
