#include "runtime/session/native_maker.h"

#include "lang/backend/c/generate.h"
#include "runtime/base/ahead.h"

typedef struct {
    Machine *machine;
    const Program *program;
    CompilerQueue *queue;
    Native *native;
    Position sample;
    Pool *scratch;
} Making;

static void start(void *data) {
    Making *making = data;
    Pool *pool = making->native->pool;
    making->scratch = pool_new(pool);
    const char *source = generate_code(making->scratch, making->machine, making->program,
                                       making->native, making->sample);
    making->native->compilation =
        source != NULL ? compilation_start(pool, making->queue, source) : NULL;
}

/* Making code is no part of any fixed effort, so it must not use one up. */
static void start_aside(Making *making) {
    Context *context = making->machine->context;
    int64_t limit = context->work_limit;
    int64_t remembered = making->machine->remembered_work;
    context->work_limit = INT64_MAX;
    Attempt result = ATTEMPT_DONE;
    bool has_ended = context_try_attempt(context, GENERATING_WORK, start, making, &result);
    context->work_limit = limit;
    making->machine->remembered_work = remembered;
    pool_free(making->scratch);
    if (!has_ended && context->error.code != GRUNDY_MEMORY_LIMIT) {
        context_rethrow(context);
    }
}

void native_maker_advance(Machine *machine, const Program *program, CompilerQueue *queue,
                          Native *native, Position sample, bool waits) {
    if (native->compilation == NULL) {
        start_aside(&(Making){machine, program, queue, native, sample, NULL});
    }
    CompilationState state = native->compilation != NULL
                                 ? compilation_poll(native->compilation, waits)
                                 : COMPILATION_FAILED;
    native->code =
        state == COMPILATION_LOADED ? compilation_symbol(native->compilation, "native_code") : NULL;
    native->is_hopeless = state != COMPILATION_RUNNING && native->code == NULL;
}
