#include "runtime/formats/numbers/lines.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "runtime/text/ascii_fold.h"

enum {
    READ_SIZE = 1 << 16,
    LONGEST_LINE_MEGABYTES = 256,
    WAIT_MILLISECONDS = 100,
    MOMENT_MILLISECONDS = 500
};

static void close_held(void *data) {
    const int *descriptor = data;
    if (*descriptor >= 0) {
        close(*descriptor);
    }
}

int *file_holder(Pool *pool) {
    int *descriptor = POOL_NEW(pool, int);
    *descriptor = -1;
    pool_on_release(descriptor, close_held);
    return descriptor;
}

int *file_open(Pool *pool, const char *path) {
    Context *context = pool_context(pool);
    int *descriptor = file_holder(pool);
    *descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC); /* a pipe may have no writer yet */
    if (*descriptor < 0) {
        const char *reason = strerror(errno);
        context_poll(context);
        fail(context, NULL, "cannot read `%s`: %s", path, reason);
    }
    return descriptor;
}

/* Waits in short steps, so that --time and Ctrl-C work on a pipe that has gone silent. No progress
 * is shown while someone may be typing; otherwise it is, since a client may cancel through it. */
static void wait_for_input(Context *context, int descriptor) {
    const Budget *budget = context->budget;
    bool may_be_typed = descriptor == STDIN_FILENO || isatty(descriptor);
    do {
        if (!may_be_typed || budget_says_stop(budget)) {
            context_poll(context);
        }
    } while (poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, WAIT_MILLISECONDS) <= 0);
}

size_t file_read(Context *context, int descriptor, const char *path, char *bytes, size_t size) {
    for (;;) {
        wait_for_input(context, descriptor);
        ssize_t count = read(descriptor, bytes, size);
        if (count >= 0) {
            return (size_t)count;
        }
        if (errno != EINTR && errno != EAGAIN) {
            fail(context, NULL, "cannot read `%s`: %s", path, strerror(errno));
        }
    }
}

void file_insist_on_text(Context *context, const Decoder *decoder, const char *path) {
    if (decoder->refusal != NULL) {
        fail(context, decoder->cure, "`%s` is not plain text: it is %s", path, decoder->refusal);
    }
}

LineReader *lines_open(Pool *pool, const char *path) {
    bool is_standard = strcmp(path, "-") == 0;
    LineReader *reader = POOL_NEW(pool, LineReader);
    reader->pool = pool;
    reader->line.name = is_standard ? "<stdin>" : path;
    reader->file = is_standard ? NULL : file_open(pool, path);
    reader->decoder.is_lenient = is_standard;
    VEC_RESERVE(pool, &reader->buffer, READ_SIZE);
    return reader;
}

static int descriptor_of(const LineReader *reader) {
    return reader->file != NULL ? *reader->file : STDIN_FILENO;
}

static void decode(LineReader *reader, const char *bytes, size_t length) {
    Text text = {reader->pool,
                 {reader->buffer.items, reader->buffer.count, reader->buffer.capacity}};
    /* With room made first, the buffer does not move, and so is whole if anything fails. The slack
     * keeps a longer half line from growing it later, when the memory may be full. */
    enum { STEP = 1024 };
    size_t slack = STEP - reader->buffer.count % STEP;
    VEC_RESERVE(reader->pool, &text.bytes, 2 * (reader->decoder.held.count + length) + 8 + slack);
    reader->buffer.items = text.bytes.items;
    reader->buffer.capacity = text.bytes.capacity;
    decoder_add(&reader->decoder, &text, bytes, length);
    reader->buffer.count = text.bytes.count;
    reader->at_end = length == 0;
    if (reader->at_end) {
        pool_release(reader->pool, reader->file);
        reader->file = NULL;
    }
    file_insist_on_text(pool_context(reader->pool), &reader->decoder, reader->line.name);
}

/* Moves the unread bytes to the front, and adds more after them. */
static void refill(LineReader *reader) {
    Context *context = pool_context(reader->pool);
    size_t unread = reader->buffer.count - reader->start;
    if (unread > (size_t)LONGEST_LINE_MEGABYTES << 20) {
        fail_limit(context, "break it into several lines", "%s has a line longer than %d MB",
                   reader->line.name, LONGEST_LINE_MEGABYTES);
    }
    if (reader->start > 0) {
        memmove(reader->buffer.items, reader->buffer.items + reader->start, unread);
    }
    reader->buffer.count = unread;
    reader->start = 0;
    if (reader->before_waiting != NULL) {
        reader->before_waiting(reader->waiting_data);
    }
    char bytes[READ_SIZE];
    decode(reader, bytes,
           file_read(context, descriptor_of(reader), reader->line.name, bytes, READ_SIZE));
}

/* Returns the next line with a zero in place of its line break, or NULL. */
static char *cut_line(LineReader *reader, size_t *length) {
    for (*length = 0;; refill(reader)) {
        if (reader->after_return && reader->start < reader->buffer.count) {
            reader->start += reader->buffer.items[reader->start] == '\n';
            reader->after_return = false;
        }
        char *text = reader->buffer.items + reader->start;
        size_t unread = reader->buffer.count - reader->start;
        while (*length < unread && text[*length] != '\n' && text[*length] != '\r') {
            ++*length;
        }
        if (*length < unread || (reader->at_end && unread > 0)) {
            reader->after_return = *length < unread && text[*length] == '\r';
            reader->start += *length + (*length < unread);
            text[*length] = '\0';
            return text;
        }
        if (reader->at_end) {
            return NULL;
        }
    }
}

Source lines_peek_rest(LineReader *reader) {
    Context *context = pool_context(reader->pool);
    for (char bytes[READ_SIZE]; !reader->at_end; context_heed(context)) {
        decode(reader, bytes,
               file_read(context, descriptor_of(reader), reader->line.name, bytes, READ_SIZE));
    }
    reader->buffer.items[reader->buffer.count] = '\0';
    return (Source){reader->line.name, reader->buffer.items + reader->start,
                    reader->buffer.count - reader->start};
}

bool lines_has_more(const LineReader *reader) {
    size_t unread = reader->buffer.count - reader->start;
    if (unread > 0 && reader->after_return && reader->buffer.items[reader->start] == '\n') {
        unread--;
    }
    struct pollfd input = {.fd = descriptor_of(reader), .events = POLLIN};
    return unread > 0 || (!reader->at_end && poll(&input, 1, MOMENT_MILLISECONDS) > 0 &&
                          (input.revents & POLLIN));
}

static bool starts_word(char byte) {
    return (uint8_t)byte >= 0x80 || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

size_t lines_error_cell(const char *mark, size_t available) {
    size_t end = 1;
    while (end < available &&
           ((mark[end] >= 'A' && mark[end] <= 'Z') || mark[end] == '/' || mark[end] == '0')) {
        end++;
    }
    if (end > 1 && end < available && (mark[end] == '!' || mark[end] == '?')) {
        bool is_prose = end + 2 < available && mark[end + 1] == ' ' && starts_word(mark[end + 2]);
        return is_prose ? 0 : end + 1;
    }
    return end == 4 && memcmp(mark, "#N/A", end) == 0 ? end : 0;
}

/* Whether the line holds more than spaces and a comment. */
static bool says_something(const LineReader *reader, const char *text, size_t length) {
    if (text[0] > '#' && text[0] <= '~') {
        return true;
    }
    if (text[0] == '#' && reader->may_be_bfile) {
        size_t cell = lines_error_cell(text, length);
        return cell > 0 && cell < length && strchr(",;\t", text[cell]) != NULL;
    }
    for (size_t at = 0; at < length;) {
        Folded folded = fold_at(text + at, length - at);
        if (folded_is(folded, '#')) {
            return lines_error_cell(text + at, length - at) > 0;
        }
        if (folded.code == 0 || strchr(" \t\f\v", folded.plain[0]) == NULL) {
            return true;
        }
        at += folded.size;
    }
    return false;
}

bool lines_next(LineReader *reader) {
    reader->line.text = NULL;
    size_t length = 0;
    for (const char *text; (text = cut_line(reader, &length)) != NULL;) {
        context_spend(pool_context(reader->pool), 1 + (int64_t)length / 8);
        reader->number++;
        if (says_something(reader, text, length)) {
            reader->line.text = text;
            reader->line.length = length;
            return true;
        }
    }
    return false;
}
