/* Reads a file or a pipe a line at a time. Lines may end in LF, CRLF or CR, and come as UTF-8
 * whatever the encoding. Blank lines and lines that hold only a # comment are passed over. */
#ifndef GRUNDY_FORMATS_NUMBERS_LINES_H
#define GRUNDY_FORMATS_NUMBERS_LINES_H

#include "runtime/text/decoder.h"

typedef struct {
    Source line;    /* valid until the next is read; its text is NULL between lines */
    int64_t number; /* of that line, from 1 */
    /* If set, called before waiting for input, so a program can hold a dialogue with us. */
    Task before_waiting;
    void *waiting_data;
    /* If set, a line that starts with # is a comment unless it is a row of CSV. */
    bool may_be_bfile;
    Pool *pool;
    int *file; /* NULL for standard input, and once it is closed */
    Decoder decoder;
    VEC(char) buffer; /* decoded */
    size_t start;     /* of the unread bytes */
    bool at_end;
    bool after_return; /* the last line ended in CR, so a LF now ends nothing */
} LineReader;

/* The path `-` is standard input. */
LineReader *lines_open(Pool *pool, const char *path);

/* Returns false, and closes the file, when there are no more. */
bool lines_next(LineReader *reader);

/* All that is still unread, which stays so. Valid until the next line is read. */
Source lines_peek_rest(LineReader *reader);

/* Whether more input is there, or comes in a moment, without our answering first. */
bool lines_has_more(const LineReader *reader);

/* A spreadsheet writes #N/A or #REF! in a cell with no value, which must not pass for a comment.
 * Returns the length of such a word at this #, or 0. `#TODO! more` is a comment. */
size_t lines_error_cell(const char *mark, size_t available);

static inline Span lines_span(const LineReader *reader) {
    return (Span){&reader->line, 0, (uint32_t)reader->line.length};
}

/* Room for a descriptor, which is closed when that is released or its pool freed. */
int *file_holder(Pool *pool);

/* These two fail with the path and the system's reason. Opening returns a holder, and reading
 * returns 0 at the end. */
int *file_open(Pool *pool, const char *path);
size_t file_read(Context *context, int descriptor, const char *path, char *bytes, size_t size);

/* Fails, saying what the file is, if the decoder has refused it. */
void file_insist_on_text(Context *context, const Decoder *decoder, const char *path);

#endif
