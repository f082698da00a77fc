/* The rows of a file of numbers, without what stands above them: the lines of --skip, Excel's
 * `sep=;`, a title, a header. Rows of nothing but separators are passed over like blank lines. */
#ifndef GRUNDY_FORMATS_NUMBERS_SHEET_H
#define GRUNDY_FORMATS_NUMBERS_SHEET_H

#include "runtime/formats/numbers/cells.h"
#include "runtime/formats/numbers/lines.h"

/* A line that has been read, kept for a message that only later lines give cause for. */
typedef struct {
    Source line;
    int64_t number; /* 0 if none is kept */
    uint32_t start, end;
} KeptLine;

typedef struct {
    LineReader *reader;
    Cells cells;
    /* Hears of a warning about the reader's line. May be NULL. */
    void (*warn)(void *data, const Diagnostic *warning);
    void *warn_data;
    bool is_told;     /* --skip has said where the data starts */
    bool shares_skip; /* with other files, for which alone it may have been given */
    int64_t rows;     /* so far, the latest included */
    int headings;
    KeptLine heading; /* the last line of words that was passed over, by --skip or without */
    /* Whether the reader of the rows will make use of this header, so that it needs no warning. May
     * be NULL. */
    bool (*uses_header)(void *data, const Source *line);
    /* Whether that reader takes a line above the first row for itself. May be NULL. */
    bool (*takes_line)(void *data, const LineReader *reader);
    void *header_data;
} Sheet;

Sheet sheet_new(LineReader *reader, Layout layout);

/* Moves to the next line that may be a row. Returns false at the end. */
bool sheet_next_line(Sheet *sheet);

/* Whether that line is above all data, and is words rather than numbers with a slip in them. */
bool sheet_is_heading(const Sheet *sheet);

/* Takes the line for no row, and says so. */
void sheet_pass_heading(Sheet *sheet);

/* All three in one: moves to the next row, and splits it into sheet->cells. */
bool sheet_next_row(Sheet *sheet);

/* Adds to the latest failure, if it is about the first row, that --skip would pass over it. */
void sheet_offer_skip(const Sheet *sheet);

/* Keeps a span of the latest line; and makes its line the latest again, for a message. */
KeptLine sheet_keep(const Sheet *sheet, Span span);
Span sheet_recall(Sheet *sheet, const KeptLine *kept);

/* Warns about a span of the latest line. */
void sheet_warn(const Sheet *sheet, Span span, const char *hint, const char *message);

/* Warns that a kept line, which was read as data, may be a count. */
void sheet_warn_of_count(Sheet *sheet, const KeptLine *kept);

/* The two ways to say whether a line is data. */
const char *sheet_skip_hint(const Sheet *sheet, int64_t line);

#endif
