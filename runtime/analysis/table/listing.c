#include "runtime/analysis/table/listing.h"

typedef struct {
    Arena arena;
    const Kind *kind;
    int64_t bound;
    FieldsVisitor visit;
    void *data;
    Value fields[MAX_FIELDS];
    int64_t taken; /* by the latest visit */
} Listing;

static size_t count_fields(const Kind *kind, FieldType type) {
    size_t count = 0;
    for (size_t i = 0; i < kind->field_count; i++) {
        count += kind->fields[i].type == type;
    }
    return count;
}

static size_t count_lists(const Kind *kind) {
    return count_fields(kind, FIELD_LIST) + count_fields(kind, FIELD_BAG);
}

bool listing_is_possible(const Kind *kind) {
    return count_fields(kind, FIELD_TEXT) + count_fields(kind, FIELD_GAME) +
               count_fields(kind, FIELD_BOARD) + count_fields(kind, FIELD_GRAPH) ==
           0;
}

int64_t listing_usual_bound(const Kind *kind) {
    static const int64_t by_numbers[] = {100, 100, 15, 4, 2};
    size_t numbers = count_fields(kind, FIELD_NUMBER);
    if (count_lists(kind) > 0) {
        return kind->field_count == 1 ? 3 : 2;
    }
    return numbers < COUNT_OF(by_numbers) ? by_numbers[numbers] : 1;
}

int64_t listing_size(const Kind *kind, int64_t bound) {
    double size = count_lists(kind) == 0;
    for (size_t i = 0; i < kind->field_count; i++) {
        const Field *field = &kind->fields[i];
        size *= field->type == FIELD_BOOL ? 2 : (double)bound * (field->is_signed ? 2 : 1) + 1;
    }
    return size < 1e18 ? (int64_t)size : 0;
}

static bool list_from(Listing *listing, size_t index);

/* Steps to the next list of the same length; returns false after the last. */
static bool advance(Value *items, int64_t length, int64_t least, int64_t most, bool is_sorted) {
    int64_t at = length - 1;
    while (at >= 0 && items[at].integer == most) {
        at--;
    }
    if (at < 0) {
        return false;
    }
    items[at].integer++;
    for (int64_t i = at + 1; i < length; i++) {
        items[i].integer = is_sorted ? items[at].integer : least;
    }
    return true;
}

static bool list_lists(Listing *listing, size_t index, int64_t least, int64_t length) {
    bool is_sorted = listing->kind->fields[index].type == FIELD_BAG;
    Value *items = ARENA_ARRAY(&listing->arena, Value, length);
    for (int64_t i = 0; i < length; i++) {
        items[i] = value_integer(least);
    }
    size_t mark = arena_mark(&listing->arena);
    do {
        arena_release(&listing->arena, mark);
        listing->fields[index] = value_list(&listing->arena, items, length);
        if (!list_from(listing, index + 1)) {
            return false;
        }
    } while (advance(items, length, least, listing->bound, is_sorted));
    return true;
}

/* Runs through the fields from `index` on. Returns false if the visitor has had enough. */
static bool list_from(Listing *listing, size_t index) {
    if (index == listing->kind->field_count) {
        context_spend(pool_context(listing->arena.pool), 5);
        listing->taken = listing->visit(listing->data, listing->fields);
        return listing->taken > 0;
    }
    const Field *field = &listing->kind->fields[index];
    int64_t least = field->is_signed ? -listing->bound : 0;
    int64_t last = field->type == FIELD_BOOL ? 1 : listing->bound;
    bool goes_on = true;
    for (int64_t i = field->type == FIELD_NUMBER ? least : 0; goes_on && i <= last; i++) {
        if (field->type == FIELD_LIST || field->type == FIELD_BAG) {
            goes_on = list_lists(listing, index, least, i);
        } else {
            listing->fields[index] = field->type == FIELD_BOOL ? value_truth(i) : value_integer(i);
            goes_on = list_from(listing, index + 1);
            i += goes_on && index + 1 == listing->kind->field_count ? listing->taken - 1 : 0;
        }
    }
    return goes_on;
}

void listing_run(Pool *pool, const Kind *kind, int64_t bound, FieldsVisitor visit, void *data) {
    Listing listing = {arena_new(pool), kind, bound, .visit = visit, .data = data};
    list_from(&listing, 0);
}
