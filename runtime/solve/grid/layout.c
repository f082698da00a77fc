/* Only the first axis grows without the table being filled again, so it goes to the field that is
 * growing. But every line across that axis needs a running set, so a short field gives way to a
 * long one where that saves much. */
#include "runtime/solve/grid/layout.h"

#include "runtime/base/integers.h"

enum {
    SMALL_TABLE = 1 << 16, /* positions */
    SMALL_BYTES = 1 << 21,
    WASTE_FACTOR = 8,
};

/* The other fields go from short to long, which makes the rows long. A rule that is not a ray or a
 * cut may raise a field, so for its sake they stay as declared. */
static Box led_by(const GridTable *table, Box box, int lead) {
    box.field[0] = lead;
    for (int field = 0, count = 1; field <= box.last; field++) {
        if (field == lead) {
            continue;
        }
        int axis = count++;
        for (; axis > 1 && !table->declared->has_other_rules &&
               box.room[box.field[axis - 1]] > box.room[field];
             axis--) {
            box.field[axis] = box.field[axis - 1];
        }
        box.field[axis] = field;
    }
    box_lay_out(&box, table->method->row_unit);
    return box;
}

static double bytes_when_full(const GridTable *table, const Box *box) {
    return table->method->bytes_needed(table->declared, box, box->room[box->field[0]] - 1);
}

/* An empty box with the room of `wanted`. `preferred` is a field, or -1. */
static Box best_box(const GridTable *table, const Box *wanted, int preferred) {
    Box best = {0};
    double least = -1;
    for (int lead = 0; lead <= wanted->last; lead++) {
        Box box = led_by(table, *wanted, lead);
        double bytes = bytes_when_full(table, &box);
        if (!(table->failed_leads >> lead & 1) && (least < 0 || bytes < least)) {
            best = box;
            least = bytes;
        }
    }
    if (preferred < 0 || (table->failed_leads >> preferred & 1)) {
        return best;
    }
    Box box = led_by(table, *wanted, preferred);
    double extra = bytes_when_full(table, &box) - least;
    bool is_cheap = extra < SMALL_BYTES + WASTE_FACTOR * least &&
                    extra < (double)pool_available(table->solver->pool) / 4;
    return is_cheap ? box : best;
}

static double positions_up_to(const Box *box, const int64_t *fields) {
    return box->breadth * ((double)fields[box->field[0]] + 1);
}

static GridLayout fresh_layout(const GridTable *table, const int64_t *fields) {
    Box wanted = {.last = table->box.last};
    for (int i = 0; i <= wanted.last; i++) {
        wanted.room[i] = fields[i] + 1;
    }
    Box box = best_box(table, &wanted, -1);
    return (GridLayout){box, true, positions_up_to(&box, fields)};
}

/* A wider box is filled again from the start, so it grows by an eighth at least. The choice of axes
 * is also reviewed whenever the first has doubled. */
static GridLayout grown_layout(const GridTable *table, const int64_t *fields) {
    Box box = table->box;
    int lead = box.field[0];
    int outgrown = -1;
    bool has_doubled =
        bit_length((uint64_t)fields[lead]) > bit_length((uint64_t)box.room[lead] - 1);
    box.lead_has_grown |= fields[lead] >= box.room[lead];
    for (int axis = 0; axis <= box.last; axis++) {
        int field = box.field[axis];
        if (axis > 0 && fields[field] >= box.extent[axis]) {
            box.room[field] += box.room[field] / 8 + 2;
            outgrown = field;
        }
        box.room[field] = larger(box.room[field], fields[field] + 1);
    }
    if (outgrown >= 0 || has_doubled) {
        Box best = best_box(table, &box, box.lead_has_grown ? lead : outgrown);
        if (outgrown >= 0 || best.field[0] != lead) {
            return (GridLayout){best, true, positions_up_to(&best, fields)};
        }
    }
    return (GridLayout){box, false, positions_up_to(&box, fields) - (double)box.filled};
}

/* The table grows to take the position in, unless that is far more work than starting afresh. */
GridLayout layout_choose(const GridTable *table, const int64_t *fields) {
    if (table->pool == NULL) {
        return fresh_layout(table, fields);
    }
    GridLayout grown = grown_layout(table, fields);
    double affordable = SMALL_TABLE + WASTE_FACTOR * (double)table->box.filled;
    if (grown.added <= affordable) {
        return grown;
    }
    GridLayout fresh = fresh_layout(table, fields);
    return grown.added > affordable + WASTE_FACTOR * fresh.added ? fresh : grown;
}

bool layout_fits_in_memory(const GridTable *table, const GridLayout *layout,
                           const int64_t *fields) {
    const GridMethod *method = table->method;
    const Box *box = &layout->box;
    double held = layout->is_new ? 0 : method->bytes_needed(table->declared, box, box->row[0]);
    double needed = method->bytes_needed(table->declared, box, fields[box->field[0]]);
    return layout->added < 1e15 && needed - held < (double)pool_available(table->solver->pool);
}

const GridShape *layout_shape(const GridTable *table) {
    const GridShape *declared = table->declared;
    const Box *box = &table->box;
    GridShape *shape = pool_copy(table->pool, declared, 1, sizeof *shape);
    shape->rays.items = POOL_ARRAY(table->pool, Ray, shape->rays.count);
    shape->cuts.items = POOL_ARRAY(table->pool, Cut, shape->cuts.count);
    for (size_t i = 0; i < shape->rays.count; i++) {
        box_by_axis(box, declared->rays.items[i].offset, shape->rays.items[i].offset);
        box_by_axis(box, declared->rays.items[i].step, shape->rays.items[i].step);
        box_by_axis(box, declared->rays.items[i].floor, shape->rays.items[i].floor);
    }
    for (size_t i = 0; i < shape->cuts.count; i++) {
        Cut *cut = &shape->cuts.items[i];
        cut->take = declared->cuts.items[i].take;
        box_by_axis(box, declared->cuts.items[i].floor, cut->floor);
        while (box->field[cut->axis] != declared->cuts.items[i].axis) {
            cut->axis++;
        }
    }
    return shape;
}
