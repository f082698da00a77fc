#include "runtime/analysis/drawing/heaps.h"

#include <string.h>

#include "runtime/position/kind.h"

static bool add_row(Heaps *heaps, size_t field, int64_t index, Value value) {
    if (heaps->count == MOST_HEAP_ROWS || value.type != VALUE_INTEGER || value.integer < 0) {
        return false;
    }
    heaps->rows[heaps->count++] = (HeapRow){field, index, value.integer};
    return true;
}

static bool add_field(Heaps *heaps, size_t field, Value value) {
    FieldType type = heaps->kind->fields[field].type;
    if (type != FIELD_LIST && type != FIELD_BAG) {
        return add_row(heaps, field, 0, value);
    }
    bool fits = true;
    for (int64_t i = 0; fits && i < value.list->length; i++) {
        fits = add_row(heaps, field, i, list_item(value.list, i));
    }
    return fits;
}

bool heaps_of(Store *store, Arena *arena, Position position, Heaps *heaps) {
    const Kind *kind = heaps->kind = store_kind(store, position);
    bool fits = kind->field_count > 0 && kind->show.function == NULL && !kind_has_figure(kind);
    Value fields[MAX_FIELDS];
    size_t mark = arena_mark(arena);
    heaps->count = 0;
    if (fits) {
        store_fields(store, position, arena, fields);
    }
    for (size_t i = 0; fits && i < kind->field_count; i++) {
        fits = add_field(heaps, i, fields[i]);
    }
    arena_release(arena, mark);
    return fits;
}

/* Moves that leave one part. */

/* Those rows of one field that have no partner yet on the other side of the move. */
typedef struct {
    const Heaps *heaps;
    size_t rows[MOST_HEAP_ROWS];
    size_t count;
} Unpaired;

static Unpaired rows_of_field(const Heaps *heaps, size_t field) {
    Unpaired own = {.heaps = heaps};
    for (size_t i = 0; i < heaps->count; i++) {
        if (heaps->rows[i].field == field) {
            own.rows[own.count++] = i;
        }
    }
    return own;
}

static int64_t count_at(const Unpaired *own, size_t at) {
    return at < own->count ? own->heaps->rows[own->rows[at]].count : 0;
}

static void strike(Unpaired *own, size_t at) {
    for (own->count--; at < own->count; at++) {
        own->rows[at] = own->rows[at + 1];
    }
}

/* A bag is sorted anew, so a heap that was left alone may be anywhere in it. */
static void pair_equal_heaps(Unpaired *before, Unpaired *after) {
    for (size_t i = before->count; i-- > 0;) {
        size_t j = 0;
        while (j < after->count && count_at(after, j) != count_at(before, i)) {
            j++;
        }
        if (j < after->count) {
            strike(before, i);
            strike(after, j);
        }
    }
}

/* A list that has lost a heap still ends as it did. */
static void pair_equal_ends(Unpaired *before, Unpaired *after) {
    while (before->count > after->count && after->count > 0 &&
           count_at(before, before->count - 1) == count_at(after, after->count - 1)) {
        before->count--;
        after->count--;
    }
}

/* Whether rows in the same place count the same thing. */
static bool have_like_fields(const Kind *one, const Kind *other) {
    bool are_alike = one->field_count == other->field_count;
    for (size_t i = 0; are_alike && one->field_count > 1 && i < one->field_count; i++) {
        are_alike = strcmp(one->fields[i].name, other->fields[i].name) == 0;
    }
    return are_alike;
}

/* Returns how many of the field's rows lose stones. */
static size_t take_from_field(const Heaps *heaps, const Heaps *left, size_t field, Taking *taking) {
    Unpaired before = rows_of_field(heaps, field);
    Unpaired after = rows_of_field(left, field);
    bool is_bag = heaps->kind->fields[field].type == FIELD_BAG;
    taking->shifts |= !is_bag && left->count > 0 && after.count != before.count;
    (is_bag ? pair_equal_heaps : pair_equal_ends)(&before, &after);
    taking->adds |= after.count > before.count;
    size_t lowered = 0;
    for (size_t i = 0; i < before.count; i++) {
        taking->adds |= count_at(&after, i) > count_at(&before, i);
        if (count_at(&after, i) < count_at(&before, i)) {
            taking->from[before.rows[i]] = count_at(&after, i);
            taking->to[before.rows[i]] = count_at(&before, i);
            lowered++;
        }
    }
    return lowered;
}

/* Stones may go from one row to others. If several rows fall and some rise, they have more likely
 * changed places. */
static bool take_from_rows(const Heaps *heaps, const Heaps *left, Taking *taking) {
    if (left->kind != NULL && !have_like_fields(heaps->kind, left->kind)) {
        return false;
    }
    size_t lowered = 0;
    for (size_t field = 0; field < heaps->kind->field_count; field++) {
        lowered += take_from_field(heaps, left, field, taking);
    }
    return taking->adds ? lowered == 1 : lowered > 0;
}

/* Moves that leave several. */

/* The one row in which a piece differs from the whole, or -1. */
static int64_t row_that_differs(const Heaps *whole, const Heaps *piece) {
    int64_t row = -1;
    for (size_t i = 0; piece->count == whole->count && i < whole->count; i++) {
        if (piece->rows[i].count != whole->rows[i].count) {
            if (row >= 0) {
                return -1;
            }
            row = (int64_t)i;
        }
    }
    return row;
}

/* The first piece stays at the left end of the row, and the others at the right. */
static bool split_row(Store *store, Arena *arena, const Heaps *whole, Value result,
                      Taking *taking) {
    int64_t row = -1;
    for (int64_t i = 0; i < game_size(result); i++) {
        Heaps piece;
        bool is_heaps = heaps_of(store, arena, game_part(result, i), &piece);
        int64_t own = is_heaps ? row_that_differs(whole, &piece) : -1;
        if (own < 0 || (i > 0 && own != row)) {
            return false;
        }
        row = own;
        if (i == 0) {
            taking->from[row] = piece.rows[row].count;
            taking->to[row] = whole->rows[row].count;
        } else {
            taking->to[row] -= piece.rows[row].count;
        }
        if (taking->to[row] < taking->from[row]) {
            return false;
        }
    }
    return true;
}

bool heaps_taking(Store *store, Arena *arena, const Heaps *before, Value result, Taking *taking) {
    *taking = (Taking){.splits = game_size(result) > 1};
    if (taking->splits) {
        return split_row(store, arena, before, result, taking);
    }
    Heaps left = {0};
    return (game_size(result) == 0 || heaps_of(store, arena, game_part(result, 0), &left)) &&
           take_from_rows(before, &left, taking);
}

/* Judging. */

typedef struct {
    int64_t seen, taken;
    bool is_sure, leaves_gap;
} Tally;

void heaps_judge(Store *store, Pool *pool, HeapLook *looks, Value game, MoveList moves) {
    size_t kind_count = store->table->kind_count;
    Tally *tallies = POOL_ARRAY(pool, Tally, kind_count);
    Arena arena = arena_new(pool);
    for (size_t i = 0; i < moves.count; i++) {
        const Move *move = &moves.items[i];
        Heaps heaps;
        Taking taking;
        bool takes = heaps_of(store, &arena, game_part(game, move->part), &heaps) &&
                     heaps_taking(store, &arena, &heaps, move->result, &taking);
        Tally *tally = &tallies[heaps.kind->index];
        tally->seen++;
        tally->taken += takes;
        tally->is_sure |= takes && !taking.shifts;
        tally->leaves_gap |=
            takes && taking.splits && heaps.count == 1 && taking.from[0] < taking.to[0];
    }
    for (size_t i = 0; i < kind_count; i++) {
        if (looks[i] == LOOK_UNJUDGED && tallies[i].seen > 0) {
            bool counts_stones = tallies[i].is_sure && 2 * tallies[i].taken >= tallies[i].seen;
            looks[i] = counts_stones ? LOOK_STONES : LOOK_NONE;
        }
        looks[i] = looks[i] == LOOK_STONES && tallies[i].leaves_gap ? LOOK_PINS : looks[i];
    }
}
