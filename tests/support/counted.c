/* Linked into compiled rules, whose own `native_code` is renamed, so that a test can tell how much
 * they did. Each process adds to the counts in the file that $NATIVE_COUNTS names. */
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runtime/vm/native/interface.h"

typedef struct {
    _Atomic Word options, images, cells, queries, given_up;
} Counts;

extern const NativeCode uncounted_code;
NativeCode native_code;
static Counts *counts;

static int count(_Atomic Word *done, int went_well) {
    atomic_fetch_add(went_well ? done : &counts->given_up, 1);
    return went_well;
}

static int options(NativeRun *run, Key position, const Word *fields) {
    return count(&counts->options, uncounted_code.options(run, position, fields));
}

static int images(NativeRun *run, Key position, const Word *fields) {
    return count(&counts->images, uncounted_code.images(run, position, fields));
}

static Word fill(NativeRun *run, NativeBox *box, const Word *fields, Word cells) {
    Word done = uncounted_code.fill(run, box, fields, cells);
    atomic_fetch_add(&counts->cells, done);
    return done;
}

static int rows(NativeRun *run) {
    atomic_fetch_add(&counts->queries, 1);
    return uncounted_code.rows(run);
}

__attribute__((constructor)) static void start_counting(void) {
    const char *path = getenv("NATIVE_COUNTS");
    int file = path != NULL ? open(path, O_RDWR) : -1;
    counts = mmap(NULL, sizeof *counts, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    native_code = uncounted_code;
    native_code.options = options;
    native_code.images = images;
    native_code.fill = uncounted_code.fill != NULL ? fill : NULL;
    native_code.rows = rows;
}
