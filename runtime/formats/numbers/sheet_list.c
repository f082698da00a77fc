#include "runtime/formats/numbers/sheet_list.h"

#include <inttypes.h>

#include "runtime/base/wording.h"

enum { LONGEST_COUNT_LINE = 4 };

typedef struct {
    Sheet *sheet;
    Arena *arena;
    ListShape shape;
    Values items;
    KeptLine first, doubtful;
    int64_t opening[LONGEST_COUNT_LINE]; /* the first numbers of the first row */
    size_t first_width;
    /* Of the rows after it. */
    size_t second_width, widest;
    int64_t numbers;
    int64_t largest; /* in the first two columns, where edges have their vertices */
} Listing;

static Context *context_of(const Listing *listing) {
    return pool_context(listing->arena->pool);
}

static void note_first_row(Listing *listing, const Value *row, size_t width) {
    listing->first = sheet_keep(listing->sheet, lines_span(listing->sheet->reader));
    listing->first_width = width;
    for (size_t i = 0; i < width && i < LONGEST_COUNT_LINE; i++) {
        listing->opening[i] = row[i].integer;
    }
}

static bool must_be_even(const Listing *listing) {
    return listing->shape.width > 0 && !listing->sheet->cells.layout.is_ragged;
}

static void note_later_row(Listing *listing, const Value *row, size_t width) {
    listing->second_width = listing->second_width > 0 ? listing->second_width : width;
    if (width != listing->second_width && must_be_even(listing)) {
        fail(context_of(listing),
             SENTENCE(context_of(listing),
                      "mend the row, or give {ragged} if rows may differ in length"),
             "this row has %zu number%s, but the one above has %zu", width, width == 1 ? "" : "s",
             listing->second_width);
    }
    listing->widest = width > listing->widest ? width : listing->widest;
    listing->numbers += (int64_t)width;
    for (size_t i = 0; i < width && i < 2; i++) {
        listing->largest = row[i].integer > listing->largest ? row[i].integer : listing->largest;
    }
}

static void read_rows(void *data) {
    Listing *listing = data;
    Sheet *sheet = listing->sheet;
    Values *items = &listing->items;
    while (sheet_next_row(sheet)) {
        size_t width = sheet->cells.entries.count;
        VEC_RESERVE(listing->arena->pool, items, width);
        Value *row = items->items + items->count;
        for (size_t i = 0; i < width; i++) {
            row[i] = value_integer(cells_number(&sheet->cells, i));
        }
        (sheet->rows == 1 ? note_first_row : note_later_row)(listing, row, width);
        if (sheet->cells.doubt.source != NULL && listing->doubtful.number == 0 &&
            width != listing->shape.width) {
            listing->doubtful = sheet_keep(sheet, sheet->cells.doubt);
        }
        if (listing->shape.is_nested) {
            *row = value_list(listing->arena, row, (int64_t)width);
        }
        items->count += listing->shape.is_nested ? 1 : width;
    }
}

static bool opens_with(const Listing *listing, int64_t count) {
    for (size_t i = 0; i < listing->first_width && i < LONGEST_COUNT_LINE; i++) {
        if (listing->opening[i] == count) {
            return true;
        }
    }
    return false;
}

/* A row like the others may still be `vertices edges`, in either order, or a tree's `vertices
 * root`. It is an edge if there are vertices beyond the number that it would give. */
static bool may_count_rows(const Listing *listing, int64_t rows) {
    int64_t a = listing->opening[0];
    int64_t b = listing->opening[1];
    if (listing->first_width == 1 || listing->first_width != listing->second_width) {
        return (listing->shape.width > 0 || listing->first_width <= 2) &&
               (opens_with(listing, rows) || (a == rows + 1 && listing->largest <= a));
    }
    return ((b == rows || a == rows + 1) && listing->largest <= a) ||
           (a == rows && (listing->largest <= b || rows > 2));
}

/* In a column of numbers, or in rows of one length, nothing sets a count apart. */
static bool may_count_numbers(const Listing *listing, int64_t rows) {
    if (listing->first_width == 1) {
        return listing->widest > 1 &&
               (opens_with(listing, listing->numbers) || opens_with(listing, rows));
    }
    bool stands_apart = listing->first_width < listing->second_width || listing->widest == 1;
    return stands_apart && opens_with(listing, listing->numbers);
}

static void judge_first_row(Listing *listing) {
    Sheet *sheet = listing->sheet;
    int64_t rows = sheet->rows - 1;
    bool is_open = !sheet->is_told && listing->first_width <= LONGEST_COUNT_LINE;
    if (is_open && (listing->shape.is_nested ? may_count_rows : may_count_numbers)(listing, rows)) {
        fail_at(context_of(listing), sheet_recall(sheet, &listing->first),
                sheet_skip_hint(sheet, listing->first.number),
                "this line may be a count of what follows, as in a judge's input");
    }
    if (listing->first_width != listing->second_width && must_be_even(listing)) {
        const char *hint =
            pool_printf(listing->arena->pool, "%s",
                        SENTENCE(context_of(listing),
                                 "give {skip %" PRId64
                                 "} if it is not data, or {ragged} if rows may differ in length",
                                 listing->first.number));
        fail_at(context_of(listing), sheet_recall(sheet, &listing->first), hint,
                "this row has %zu number%s, but the next has %zu", listing->first_width,
                listing->first_width == 1 ? "" : "s", listing->second_width);
    }
    bool is_lone = listing->first_width == 1 && listing->widest > 1;
    bool fits = listing->opening[0] == listing->numbers || listing->opening[0] == rows;
    if (is_open && !listing->shape.is_nested && (is_lone || fits)) {
        sheet_warn_of_count(sheet, &listing->first);
    }
}

/* Either may be meant, but is more often a failed export or a column of row numbers. */
static void mention_oddities(Listing *listing) {
    Sheet *sheet = listing->sheet;
    Pool *pool = listing->arena->pool;
    if (sheet->rows == 0) {
        sheet_warn(sheet, NO_SPAN, NULL,
                   pool_printf(pool, "`%s` holds no numbers", sheet->reader->line.name));
    } else if (must_be_even(listing) && listing->first_width != listing->shape.width) {
        sheet_warn(
            sheet, sheet_recall(sheet, &listing->first), "look for a missing or an extra column",
            pool_printf(pool, "the rows have a length of %zu, but those of the default have %zu",
                        listing->first_width, listing->shape.width));
    }
}

Value sheet_list(Sheet *sheet, Arena *arena, ListShape shape) {
    Listing listing = {.sheet = sheet, .arena = arena, .shape = shape};
    VEC_RESERVE(arena->pool, &listing.items, 1);
    if (!context_try(context_of(&listing), read_rows, &listing)) {
        sheet_offer_skip(sheet);
        context_rethrow(context_of(&listing));
    }
    if (listing.doubtful.number > 0 && !sheet->cells.comma_parts) {
        cells_refuse_doubt(context_of(&listing), sheet_recall(sheet, &listing.doubtful));
    }
    if (sheet->rows > 1) {
        judge_first_row(&listing);
    }
    mention_oddities(&listing);
    return value_list_over(arena, listing.items.items, (int64_t)listing.items.count);
}
