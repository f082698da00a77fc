/* Heaps of stones, for a client that draws them. Of a long row only the right end is drawn, and
 * stones are counted from the first that is. */
#include <inttypes.h>

#include "runtime/base/integers.h"
#include "runtime/position/kind.h"
#include "runtime/report/drawing/drawing.h"
#include "runtime/report/json.h"

enum { MOST_STONES = 60 };

static int64_t stones_left_out(HeapRow row) {
    return larger(row.count - MOST_STONES, 0);
}

static bool find_heaps(Arena *arena, const Drawing *drawing, const HeapLook *looks, int64_t part,
                       Heaps *heaps) {
    return game_size(drawing->game) <= MOST_PARTS_DRAWN &&
           heaps_of(drawing->gallery->store, arena, game_part(drawing->game, part), heaps) &&
           looks[heaps->kind->index] >= LOOK_STONES;
}

/* The heaps of a bag have one name, since they have no order. */
static void add_row(Output *output, Pool *pool, const Kind *kind, HeapRow row) {
    const Field *field = &kind->fields[row.field];
    json_item(output);
    output_byte(output, '{');
    json_string_member(output, "name",
                       field->type == FIELD_LIST
                           ? pool_printf(pool, "%s[%" PRId64 "]", field->name, row.index)
                           : field->name);
    json_integer_member(output, "count", row.count);
    json_integer_member(output, "drawn", row.count - stones_left_out(row));
    output_byte(output, '}');
}

void report_heaps_json(Output *output, Arena *arena, const Drawing *drawing,
                       const HeapLook *looks) {
    json_key(output, "heaps");
    output_byte(output, '[');
    for (int64_t part = 0; part < game_size(drawing->game); part++) {
        Heaps heaps;
        if (!find_heaps(arena, drawing, looks, part, &heaps)) {
            continue;
        }
        json_item(output);
        output_byte(output, '{');
        json_integer_member(output, "part", part);
        json_string_member(output, "look",
                           looks[heaps.kind->index] == LOOK_PINS ? "pins" : "stones");
        json_key(output, "rows");
        output_byte(output, '[');
        for (size_t i = 0; i < heaps.count; i++) {
            add_row(output, arena->pool, heaps.kind, heaps.rows[i]);
        }
        output_add(output, "]}");
    }
    output_byte(output, ']');
}

static bool is_in_sight(const Heaps *heaps, const Taking *taking) {
    for (size_t i = 0; i < heaps->count; i++) {
        if (taking->to[i] > 0 && taking->from[i] < stones_left_out(heaps->rows[i])) {
            return false;
        }
    }
    return true;
}

void report_taking_json(Output *output, Arena *arena, const Drawing *drawing, const HeapLook *looks,
                        const Move *move) {
    Heaps heaps;
    Taking taking;
    if (!find_heaps(arena, drawing, looks, move->part, &heaps) ||
        !heaps_taking(drawing->gallery->store, arena, &heaps, move->result, &taking) ||
        !is_in_sight(&heaps, &taking)) {
        return;
    }
    bool mirrors = taking.splits || looks[heaps.kind->index] == LOOK_PINS;
    json_key(output, "takes");
    output_byte(output, '[');
    for (size_t i = 0; i < heaps.count; i++) {
        int64_t left_out = stones_left_out(heaps.rows[i]);
        if (taking.to[i] > 0) {
            json_item(output);
            OUTPUT_PRINTF(output, "[%zu, %" PRId64 ", %" PRId64 "]", i, taking.from[i] - left_out,
                          taking.to[i] - left_out);
            mirrors &= left_out == 0;
        }
    }
    output_byte(output, ']');
    json_truth_member(output, "exact", !taking.adds && !taking.shifts);
    json_truth_member(output, "mirrors", mirrors);
}
