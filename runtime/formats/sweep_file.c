#include "runtime/formats/sweep_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/base/wording.h"
#include "runtime/formats/numbers/lines.h"

static void write_once(Context *context, int descriptor, const char *path, const char *bytes) {
    ssize_t written = write(descriptor, bytes, strlen(bytes));
    if (written != (ssize_t)strlen(bytes)) {
        fail(context, "the rows already there are safe", "cannot write to `%s`: %s", path,
             strerror(written < 0 ? errno : ENOSPC));
    }
}

int *sweep_file_open(Pool *pool, const char *path, SweepRecord *record) {
    Context *context = pool_context(pool);
    struct stat status;
    if (strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode))) {
        fail(context,
             pool_printf(pool, "for rows on standard output, use %s",
                         WORDING(context, "json", NULL)),
             "%s needs an ordinary file, not `%s`", WORDING(context, "out", NULL), path);
    }
    int *held = file_holder(pool);
    int descriptor = *held = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        fail(context, NULL, "cannot write to `%s`: %s", path, strerror(errno));
    }
    sweep_file_read(pool, path, record);
    off_t size = lseek(descriptor, 0, SEEK_END);
    char last = '\n';
    if (size > 0 && pread(descriptor, &last, 1, size - 1) == 1 && last != '\n') {
        write_once(context, descriptor, path, "\n");
    }
    return held;
}

void sweep_file_append(Pool *pool, int descriptor, const char *path, const char *identity,
                       int64_t total, const SweepRow *row) {
    Text line = text_new(pool);
    text_printf(&line,
                SWEEP_OPENING ", \"version\": %d, \"sweep\": \"%s\", \"row\": %" PRId64
                              ", \"of\": %" PRId64 ", ",
                SWEEP_VERSION, identity, row->number, total);
    sweep_row_add_json(&line, row);
    text_printf(&line, ", \"all_zero\": %s}\n", row->is_all_zero ? "true" : "false");
    write_once(pool_context(pool), descriptor, path, text_string(&line));
    text_free(&line);
}
