/* The functions that work on texts alone, and so need no game. */
#include <stdio.h>
#include <string.h>

#include "runtime/api/job.h"
#include "runtime/report/diagnostic.h"
#include "runtime/text/ascii_fold.h"
#include "runtime/text/spelling.h"

typedef struct {
    Context context;
    Pool *pool;
    void (*task)(Pool *pool, void *data);
    void *data;
} Errand;

static void begin_errand(void *data) {
    Errand *errand = data;
    errand->pool = pool_new_root(&errand->context);
    errand->task(errand->pool, errand->data);
}

static bool run_errand(void (*task)(Pool *pool, void *data), void *data) {
    Budget budget = {.memory_limit = SIZE_MAX / 4};
    Errand errand = {.task = task, .data = data};
    context_init(&errand.context, &budget);
    bool is_done = context_try(&errand.context, begin_errand, &errand);
    pool_free(errand.pool);
    return is_done;
}

typedef struct {
    const grundy_problem *problem;
    const char *format;
    Writer writer;
} Showing;

static void show_problem(Pool *pool, void *data) {
    Showing *showing = data;
    Writer *writer = &showing->writer;
    writer_open(writer, pool, showing->format, 0);
    (writer->rendering.format == FORMAT_JSON ? report_failure_json
                                             : report_problem)(&writer->out, showing->problem);
    writer_flush(writer);
}

bool grundy_render_problem(const grundy_problem *problem, const char *format, grundy_write_fn write,
                           void *data) {
    return problem != NULL && problem->message != NULL &&
           run_errand(show_problem, &(Showing){problem, format, {write, .data = data}});
}

typedef struct {
    const char *typed;
    char *plain;
    size_t size, length;
} Folding;

static void fold(Pool *pool, void *data) {
    Folding *folding = data;
    const char *plain = fold_text(pool, folding->typed, strlen(folding->typed));
    folding->length = (size_t)snprintf(folding->plain, folding->size, "%s", plain);
}

/* ASCII needs no memory, and without memory a text stays as it is. */
size_t grundy_plain_text(const char *typed, char *plain, size_t size) {
    Folding folding = {typed, plain, size, 0};
    return !fold_is_needless(typed, strlen(typed)) && run_errand(fold, &folding)
               ? folding.length
               : (size_t)snprintf(plain, size, "%s", typed);
}

const char *grundy_nearest(const char *word, const char *const *known, size_t count) {
    Spelling spelling = spelling_begin(word);
    for (size_t i = 0; i < count; i++) {
        spelling_offer(&spelling, known[i]);
    }
    return spelling.best;
}
