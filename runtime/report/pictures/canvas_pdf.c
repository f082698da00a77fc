/* PDF, as one page of plain ASCII. It embeds no font, so a character that Helvetica and Symbol lack
 * shows as a question mark; the real one is still there for searching and copying. Numbers are
 * written as integers, since the caller's locale may have a decimal comma. */
#include <string.h>

#include "runtime/report/pictures/canvas.h"

typedef enum { FONT_PLAIN, FONT_BOLD, FONT_SYMBOL, FONT_COUNT } Font;

typedef struct {
    bool is_symbol;
    uint8_t byte; /* 0 if neither font has it */
} Letter;

/* Each string has the characters of its font's encoding from some byte on; a space is a gap. */
static Letter letter_of(uint32_t code) {
    static const struct {
        const char *characters;
        Letter first;
    } stretches[] = {
        {"€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ", {false, 0x80}},
        {"ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ      αβχδεφγηιϕκλμνοπθρστυϖωξψζ", {true, 0x41}},
        {"≤ ∞     ↔←↑→↓   ≥     ≠≡≈        ⊗⊕∅∩∪", {true, 0xA3}},
    };
    if (code < 0x7F || (code >= 0xA0 && code <= 0xFF)) {
        return (Letter){false, (uint8_t)code};
    }
    for (size_t i = 0; i < COUNT_OF(stretches); i++) {
        Letter letter = stretches[i].first;
        for (const char *at = stretches[i].characters; *at != '\0'; letter.byte++) {
            uint32_t known = 0;
            at += utf8_decode(at, strlen(at), &known);
            if (known == code) {
                return letter;
            }
        }
    }
    return (Letter){0};
}

static uint32_t take_character(const char **text) {
    uint32_t code = 0;
    *text += utf8_decode(*text, strlen(*text), &code);
    return code;
}

/* In thousandths of the size. It is exact for numbers, and near enough to centre a name. */
static int width_of(const char *text) {
    int width = 0;
    while (*text != '\0') {
        uint32_t code = take_character(&text);
        width += code >= 0x80                        ? 700
                 : strchr("ijl", (int)code) != NULL  ? 222
                 : strchr(" Ift", (int)code) != NULL ? 278
                 : strchr("-r", (int)code) != NULL   ? 333
                 : strchr("mwMW", (int)code) != NULL ? 833
                 : code >= 'A' && code <= 'Z'        ? 700
                                                     : 556;
    }
    return width;
}

static void add_utf16(Output *output, const char *text) {
    output_add(output, "<FEFF");
    while (*text != '\0') {
        uint32_t code = take_character(&text);
        if (code > 0xFFFF) {
            OUTPUT_PRINTF(output, "%04X", 0xD800 + ((code - 0x10000) >> 10));
            code = 0xDC00 + (code & 0x3FF);
        }
        OUTPUT_PRINTF(output, "%04X", code);
    }
    output_byte(output, '>');
}

/* `verb` sets the colour of fills or of strokes. */
static void set_colour(Output *body, uint32_t colour, const char *verb) {
    for (int shift = 16; shift >= 0; shift -= 8) {
        unsigned part = ((colour >> shift & 0xFF) * 10000 + 127) / 255;
        OUTPUT_PRINTF(body, "%u.%04u ", part / 10000, part % 10000);
    }
    OUTPUT_PRINTF(body, "%s\n", verb);
}

static void fill(Canvas *canvas, Rectangle box, uint32_t colour) {
    set_colour(&canvas->body, colour, "rg");
    OUTPUT_PRINTF(&canvas->body, "%d %d %d %d re f\n", box.x, box.y, box.width, box.height);
}

/* In hexadecimal, so that no text can end the string. Returns whether the fonts have all of it. */
static bool show_letters(Output *output, const char *text, Font usual, int size) {
    bool is_whole = true;
    for (Font font = FONT_COUNT; *text != '\0';) {
        Letter letter = letter_of(take_character(&text));
        if (font != (letter.is_symbol ? FONT_SYMBOL : usual)) {
            output_add(output, font != FONT_COUNT ? "> Tj " : "");
            font = letter.is_symbol ? FONT_SYMBOL : usual;
            OUTPUT_PRINTF(output, "/F%d %d Tf <", (int)font, size);
        }
        OUTPUT_PRINTF(output, "%02X%s", letter.byte != 0 ? letter.byte : '?',
                      *text == '\0' ? "> Tj" : "");
        is_whole &= letter.byte != 0;
    }
    return is_whole;
}

static void write_text(Canvas *canvas, int x, int y, Lettering lettering, const char *text) {
    Output *body = &canvas->body;
    int size = lettering.size != 0 ? lettering.size : CANVAS_TEXT_SIZE;
    int back = (width_of(text) * size * (int)lettering.anchor + 1000) / 2000;
    Output shown = {.text = text_new(canvas->pool)};
    bool is_whole = show_letters(&shown, text, lettering.is_bold ? FONT_BOLD : FONT_PLAIN, size);
    set_colour(body, lettering.colour != 0 ? lettering.colour : CANVAS_TEXT_COLOUR, "rg");
    OUTPUT_PRINTF(body, "BT %s %d %d Tm %d 0 Td ",
                  lettering.reads_upwards ? "0 -1 -1 0" : "1 0 0 -1", x, y, -back);
    if (!is_whole) {
        output_add(body, "/Span <</ActualText ");
        add_utf16(body, text);
        output_add(body, ">> BDC ");
    }
    OUTPUT_PRINTF(body, "%s%s ET\n", text_string(&shown.text), is_whole ? "" : " EMC");
    text_free(&shown.text);
}

/* Squares of one colour are filled at once, or a viewer would show seams between the rows. */
static void add_squares(Output *body, const Marks *marks) {
    int extra = marks->tenths > 10; /* half a spot across each end, and half above and below */
    set_colour(body, marks->colour, "rg");
    output_add(body, extra ? "q 1 0 0 1 -1 -.5 cm\n" : "q\n");
    for (size_t i = 0; i < marks->runs.count; i++) {
        SpotRun run = marks->runs.items[i];
        OUTPUT_PRINTF(body, "%d %d %d %d re\n", run.column, run.row, run.count + 2 * extra,
                      1 + extra);
    }
    output_add(body, "f Q\n");
}

static void add_dots(Output *body, const Marks *marks) {
    set_colour(body, marks->colour, "RG");
    OUTPUT_PRINTF(body, "q 1 0 0 1 .5 .5 cm 1 J %d.%d w\n", marks->tenths / 10, marks->tenths % 10);
    for (size_t i = 0; i < marks->runs.count; i++) {
        SpotRun run = marks->runs.items[i];
        OUTPUT_PRINTF(body, "%d %d m %d %d l S\n", run.column, run.row, run.column + run.count - 1,
                      run.row);
    }
    output_add(body, "Q\n");
}

static void mark(Canvas *canvas, SpotGrid grid, const Marks *marks, size_t count) {
    OUTPUT_PRINTF(&canvas->body, "q %d 0 0 %d %d %d cm\n", grid.across, -grid.up, grid.left,
                  grid.bottom);
    for (size_t i = 0; i < count; i++) {
        (grid.of_squares ? add_squares : add_dots)(&canvas->body, &marks[i]);
    }
    output_add(&canvas->body, "Q\n");
}

/* The objects, numbered from 1, and then the table of where each starts. */
static void add_file(Output *output, const char *const *objects, size_t count) {
    Output table = {.text = text_new(output->text.pool)};
    size_t start = output->text.bytes.count;
    output_add(output, "%PDF-1.4\n");
    for (size_t i = 0; i < count; i++) {
        OUTPUT_PRINTF(&table, "%010zu 00000 n \n", output->text.bytes.count - start);
        OUTPUT_PRINTF(output, "%zu 0 obj\n%s\nendobj\n", i + 1, objects[i]);
    }
    OUTPUT_PRINTF(output,
                  "xref\n0 %zu\n0000000000 65535 f \n%s"
                  "trailer\n<</Size %zu /Root 1 0 R /Info 2 0 R>>\nstartxref\n%zu\n%%%%EOF\n",
                  count + 1, text_string(&table.text), count + 1, output->text.bytes.count - start);
    text_free(&table.text);
}

/* A pixel is three quarters of a point. */
static const char *in_points(Pool *pool, int pixels) {
    return pool_printf(pool, "%d.%02d", pixels * 75 / 100, pixels * 75 % 100);
}

static void finish(Canvas *canvas, Output *output, int width, int height, const char *title) {
    Pool *pool = canvas->pool;
    Output name = {.text = text_new(pool)};
    add_utf16(&name, title);
    const char *stream = pool_printf(pool, ".75 0 0 -.75 0 %s cm\n%s", in_points(pool, height),
                                     text_string(&canvas->body.text));
    const char *objects[] = {
        "<</Type /Catalog /Pages 3 0 R>>",
        pool_printf(pool, "<</Title %s /Producer (grundy)>>", text_string(&name.text)),
        "<</Type /Pages /Kids [4 0 R] /Count 1>>",
        pool_printf(pool,
                    "<</Type /Page /Parent 3 0 R /MediaBox [0 0 %s %s] /Contents 5 0 R\n"
                    "/Resources <</Font <</F0 6 0 R /F1 7 0 R /F2 8 0 R>> >> >>",
                    in_points(pool, width), in_points(pool, height)),
        pool_printf(pool, "<</Length %zu>>\nstream\n%s\nendstream", strlen(stream), stream),
        "<</Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding>>",
        "<</Type /Font /Subtype /Type1 /BaseFont /Helvetica-Bold /Encoding /WinAnsiEncoding>>",
        "<</Type /Font /Subtype /Type1 /BaseFont /Symbol>>",
    };
    add_file(output, objects, COUNT_OF(objects));
}

const Painter pdf_painter = {fill, write_text, mark, finish};
