/* A plot as data: a column for each thing that is known of the points. */
#include "runtime/report/json.h"
#include "runtime/report/pictures/plot_raster.h"
#include "runtime/report/table/cell.h"

typedef struct {
    Pool *pool;
    Output *out;
    const Plot *plot;
    Legend legend;
    int places[INK_COUNT]; /* in the legend as it is written */
} Writer;

typedef void (*ItemWriter)(const Writer *writer, size_t index);

static void write_column(const Writer *writer, const char *key, ItemWriter write) {
    json_key(writer->out, key);
    output_byte(writer->out, '[');
    for (size_t i = 0; i < writer->plot->points.count; i++) {
        context_spend(pool_context(writer->pool), 2);
        json_item(writer->out);
        write(writer, i);
        output_spill(writer->out);
    }
    output_byte(writer->out, ']');
}

static void write_x(const Writer *writer, size_t index) {
    text_add_integer(&writer->out->text, writer->plot->points.items[index].x);
}

static void write_y(const Writer *writer, size_t index) {
    text_add_integer(&writer->out->text, writer->plot->points.items[index].y);
}

static void write_ink(const Writer *writer, size_t index) {
    Ink ink = legend_ink(&writer->legend, &writer->plot->points.items[index]);
    text_add_integer(&writer->out->text, writer->places[ink]);
}

/* As a table has it. */
static void write_value(const Writer *writer, size_t index) {
    const PlotPoint *point = &writer->plot->points.items[index];
    if (point_has_value(point)) {
        text_add_integer(&writer->out->text, point->value);
    } else if (point->ink == INK_INFINITE) {
        cell_json(writer->out, writer->plot->heading.store,
                  cell_of_smith((Smith){.set = point->set}));
    } else if (point->ink == INK_TRUE || point->ink == INK_FALSE) {
        output_add(writer->out, ink_name(point->ink));
    } else {
        json_quoted(writer->out, ink_name(point->ink));
    }
}

static void write_position(const Writer *writer, size_t index) {
    Value subject = writer->plot->origins.items[index].subject;
    if (value_is_game(subject)) {
        json_value(writer->out, writer->plot->heading.store, subject);
    } else {
        json_quoted(writer->out, NULL);
    }
}

static void write_params(const Writer *writer, size_t index) {
    const PlotOrigin *origin = &writer->plot->origins.items[index];
    output_byte(writer->out, '{');
    for (size_t i = 0; i < origin->param_count; i++) {
        json_typed_member(writer->out, writer->plot->heading.store, origin->params[i].name,
                          origin->params[i].value);
    }
    output_byte(writer->out, '}');
}

static void write_keys(const Writer *writer, size_t index) {
    Output keys = {.text = text_new(writer->pool)};
    report_keys(&keys, writer->plot->heading, writer->plot->origins.items[index].keys);
    json_quoted(writer->out, text_string(&keys.text));
    text_free(&keys.text);
}

static const char *ink_class(Pool *pool, Ink ink) {
    if (ink < INK_NUMBER) {
        return pool_printf(pool, "level%d", (int)(ink - INK_LEVEL));
    }
    if (ink == INK_NUMBER || ink_is_sought(ink)) {
        return ink == INK_NUMBER ? "number" : "sought";
    }
    return ink == INK_D || ink == INK_INFINITE ? "endless" : "other";
}

/* Only the inks in use, in the order in which they are drawn. */
static void write_legend(Writer *writer) {
    const PlotPoints *points = &writer->plot->points;
    bool is_used[INK_COUNT] = {0};
    for (size_t i = 0; i < points->count; i++) {
        HEED_LIMITS(pool_context(writer->pool), i);
        is_used[legend_ink(&writer->legend, &points->items[i])] = true;
    }
    json_key(writer->out, "legend");
    output_byte(writer->out, '[');
    int place = 0;
    for (Ink ink = INK_LEVEL; ink < INK_COUNT; ink++) {
        if (is_used[ink]) {
            writer->places[ink] = place++;
            json_item(writer->out);
            output_byte(writer->out, '{');
            json_string_member(writer->out, "class", ink_class(writer->pool, ink));
            json_string_member(writer->out, "label", writer->legend.labels[ink]);
            json_string_member(writer->out, "lane", ink == INK_ZERO ? NULL : ink_name(ink));
            output_byte(writer->out, '}');
        }
    }
    output_byte(writer->out, ']');
}

static void write_captions(Pool *pool, Output *out, const Plot *plot) {
    json_string_member(out, "title", plot->title);
    json_string_member(out, "x_name", plot->x_name);
    json_string_member(out, "y_name", plot->y_name);
    json_string_member(out, "order", plot->order);
    json_string_member(out, "grounds", plot_grounds_words(pool, plot));
    if (plot->period.status != PERIOD_NONE) {
        json_key(out, "period");
        output_byte(out, '{');
        json_integer_member(out, "preperiod", plot->period.preperiod);
        json_integer_member(out, "period", plot->period.period);
        json_string_member(out, "label", plot_period_words(pool, plot));
        output_byte(out, '}');
    }
}

void plot_json(Pool *pool, Output *output, const Plot *plot) {
    Writer writer = {pool, output, plot, .legend = legend_new(pool, plot)};
    output_byte(output, '{');
    write_captions(pool, output, plot);
    write_legend(&writer);
    write_column(&writer, "x", write_x);
    if (plot->is_map) {
        write_column(&writer, "y", write_y);
    }
    write_column(&writer, "values", write_value);
    write_column(&writer, "inks", write_ink);
    if (plot->kind != NULL) {
        json_string_member(output, "kind", plot->kind);
    } else {
        write_column(&writer, "positions", write_position);
        if (plot->origins.items[0].param_count > 0) {
            write_column(&writer, "params", write_params);
        }
        if (plot->origins.items[0].keys != NULL) {
            write_column(&writer, "keys", write_keys);
        }
    }
    output_byte(output, '}');
}
