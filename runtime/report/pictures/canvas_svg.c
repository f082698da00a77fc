/* SVG. Each colour of spots is one path of horizontal runs: about seven bytes a spot at worst. */
#include "runtime/report/pictures/canvas.h"

static void add_escaped(Output *output, const char *text) {
    for (; *text != '\0'; text++) {
        if (*text == '<' || *text == '>' || *text == '&') {
            OUTPUT_PRINTF(output, "&#%d;", *text);
        } else {
            output_byte(output, *text);
        }
    }
}

static void fill(Canvas *canvas, Rectangle box, uint32_t colour) {
    OUTPUT_PRINTF(&canvas->body,
                  "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n", box.x,
                  box.y, box.width, box.height, colour);
}

static void write_text(Canvas *canvas, int x, int y, Lettering lettering, const char *text) {
    static const char *const anchors[] = {"", " text-anchor=\"middle\"", " text-anchor=\"end\""};
    Output *body = &canvas->body;
    bool turns = lettering.reads_upwards;
    OUTPUT_PRINTF(body, "<text x=\"%d\" y=\"%d\"%s%s", turns ? -y : x, turns ? x : y,
                  anchors[lettering.anchor], turns ? " transform=\"rotate(-90)\"" : "");
    if (lettering.size != 0) {
        OUTPUT_PRINTF(body, " font-size=\"%d\"", lettering.size);
    }
    if (lettering.colour != 0) {
        OUTPUT_PRINTF(body, " fill=\"#%06x\"", lettering.colour);
    }
    output_add(body, lettering.is_bold ? " font-weight=\"bold\">" : ">");
    add_escaped(body, text);
    output_add(body, "</text>\n");
}

/* A run of dots is a line from the middle of the first to that of the last. A run of squares goes
 * from edge to edge, since some renderers drop a line of no length unless its caps are round. */
static void add_path(Output *body, const Marks *marks, bool of_squares) {
    const char *square_cap = marks->tenths > 10 ? "square" : "butt";
    OUTPUT_PRINTF(body, "<path stroke=\"#%06x\" stroke-width=\"%d.%d\" stroke-linecap=\"%s\" d=\"",
                  marks->colour, marks->tenths / 10, marks->tenths % 10,
                  of_squares ? square_cap : "round");
    int pen = 0;
    for (size_t i = 0; i < marks->runs.count; i++) {
        SpotRun run = marks->runs.items[i];
        int length = of_squares ? run.count : run.count - 1;
        if (i == 0 || run.row != marks->runs.items[i - 1].row) {
            OUTPUT_PRINTF(body, "\nM%d %dh%d", run.column, run.row, length);
        } else {
            OUTPUT_PRINTF(body, "m%d 0h%d", run.column - pen, length);
        }
        pen = run.column + length;
    }
    output_add(body, "\"/>\n");
}

static void mark(Canvas *canvas, SpotGrid grid, const Marks *marks, size_t count) {
    OUTPUT_PRINTF(&canvas->body,
                  "<g id=\"points\" fill=\"none\" transform=\"translate(%d %d) scale(%d -%d) %s>\n",
                  grid.left, grid.bottom, grid.across, grid.up,
                  grid.of_squares ? "translate(0 .5)\" shape-rendering=\"crispEdges\""
                                  : "translate(.5 .5)\"");
    for (size_t i = 0; i < count; i++) {
        add_path(&canvas->body, &marks[i], grid.of_squares);
    }
    output_add(&canvas->body, "</g>\n");
}

static void finish(Canvas *canvas, Output *output, int width, int height, const char *title) {
    OUTPUT_PRINTF(output,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                  "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"%d\" "
                  "fill=\"#%06x\">\n<title>",
                  width, height, width, height, CANVAS_TEXT_SIZE, CANVAS_TEXT_COLOUR);
    add_escaped(output, title);
    output_add(output, "</title>\n");
    output_add(output, text_string(&canvas->body.text));
    output_add(output, "</svg>\n");
}

const Painter svg_painter = {fill, write_text, mark, finish};
