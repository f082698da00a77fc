/* Each compilation has a thread that sees it through, so that the compiler is reaped and its work
 * is kept even if nobody polls. That thread has no context: it cannot fail or use a pool. */
#include "runtime/system/compiler.h"

#include <dlfcn.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/system/code_cache.h"
#include "runtime/system/host.h"
#include "runtime/system/loader.h"
#include "runtime/system/toolchain.h"

enum { PAUSE_MILLISECONDS = 2, MOST_SECONDS = 30, STACK_SIZE = 1 << 20 };
static const double FIRST_DELAY = 0.05;

struct Compilation {
    Context *context;
    CompilerQueue *queue;
    const char *source;
    Toolchain toolchain;
    Digest key;
    const char *cache_path, *temporary_path;
    pthread_t thread;
    pid_t process; /* that has the thread, which a fork does not; 0 if none */
    atomic_bool is_unwanted, is_awaited;
    _Atomic CompilationState state;
    /* The thread's own, until the state has changed. */
    int cache;
    double started, ended; /* of the compiler; 0 if it has not run */
    void *library;
    const char *trouble;
};

static bool load(Compilation *compilation, Contents library) {
    const char *places[] = {compilation->cache_path, compilation->temporary_path};
    compilation->library = load_from_memory(library);
    for (size_t i = 0; compilation->library == NULL && i < COUNT_OF(places); i++) {
        compilation->library = load_through_folder(library, places[i]);
    }
    return compilation->library != NULL;
}

static bool load_from_cache(Compilation *compilation) {
    Contents library = code_cache_find(compilation->cache, compilation->key);
    bool is_loaded = load(compilation, library);
    free(library.bytes);
    return is_loaded;
}

static bool must_stop(void *data) {
    Compilation *compilation = data;
    return compilation->is_unwanted || clock_seconds() > compilation->started + MOST_SECONDS;
}

static void compile_in(Compilation *compilation, const ScratchFolder *folder) {
    for (int flags = 0; flags < FLAG_CHOICES && compilation->library == NULL; flags++) {
        Contents library = toolchain_run(&compilation->toolchain, (FlagChoice)flags, folder,
                                         must_stop, compilation);
        compilation->trouble = library.bytes != NULL ? "what the C compiler makes cannot be loaded"
                                                     : "the C compiler fails";
        if (load(compilation, library)) {
            code_cache_keep(compilation->cache, folder, compilation->key, library);
        }
        free(library.bytes);
        if (must_stop(compilation)) {
            compilation->trouble = "the C compiler takes too long";
            return;
        }
    }
}

/* Returns false if nothing can be written there. */
static bool compile_within(Compilation *compilation, const char *parent) {
    ScratchFolder folder;
    if (!scratch_folder_make(&folder, parent)) {
        return false;
    }
    const char *source = compilation->source;
    bool is_written = folder_write(folder.descriptor, TOOLCHAIN_INPUT, source, strlen(source));
    if (is_written) {
        compile_in(compilation, &folder);
    }
    scratch_folder_remove(&folder);
    return is_written;
}

/* Returns false if the code ceased to be wanted first. */
static bool await_turn(Compilation *compilation) {
    CompilerQueue *queue = compilation->queue;
    double arrived = clock_seconds();
    int most = host_core_count();
    for (; !compilation->is_unwanted; poll(NULL, 0, PAUSE_MILLISECONDS)) {
        int running = queue->running;
        double delay =
            compilation->is_awaited ? 0 : ldexp(FIRST_DELAY, queue->wasted) - FIRST_DELAY;
        if (clock_seconds() >= arrived + delay && running < most &&
            atomic_compare_exchange_strong(&queue->running, &running, running + 1)) {
            return true;
        }
    }
    return false;
}

static void compile(Compilation *compilation) {
    compilation->started = clock_seconds();
    if (!compile_within(compilation, compilation->cache_path) &&
        !compile_within(compilation, compilation->temporary_path)) {
        compilation->trouble = "there is no folder that the C compiler could write to";
    }
    compilation->ended = clock_seconds();
}

static void *see_through(void *data) {
    Compilation *compilation = data;
    compilation->cache = code_cache_open(compilation->cache_path);
    if (compilation->cache < 0) {
        compilation->cache_path = NULL;
    }
    if (!load_from_cache(compilation) && await_turn(compilation)) {
        if (!load_from_cache(compilation)) { /* another may have made it meanwhile */
            compile(compilation);
        }
        compilation->queue->running--;
    }
    if (compilation->cache >= 0) {
        close(compilation->cache);
    }
    compilation->state = compilation->library != NULL ? COMPILATION_LOADED : COMPILATION_FAILED;
    return NULL;
}

/* The client's signals are not for this thread, and a write past `ulimit -f` must only fail. */
static bool start_thread(Compilation *compilation) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int problem = pthread_create(&compilation->thread, &attributes, see_through, compilation);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return problem == 0;
}

/* A compiler has paid if its code was there for as long as it took to make. */
static void judge_worth(const Compilation *compilation) {
    double cost = compilation->ended - compilation->started;
    if (compilation->library != NULL && clock_seconds() - compilation->ended >= cost) {
        compilation->queue->wasted = 0;
    } else {
        compilation->queue->wasted++;
    }
}

static void release(void *data) {
    Compilation *compilation = data;
    if (compilation->process != getpid()) {
        return;
    }
    compilation->is_unwanted = true;
    pthread_join(compilation->thread, NULL);
    if (compilation->started > 0) {
        judge_worth(compilation);
    }
    if (compilation->library != NULL) {
        dlclose(compilation->library);
    }
}

Compilation *compilation_start(Pool *pool, CompilerQueue *queue, const char *source) {
    const char *temporary = getenv("TMPDIR");
    Compilation draft = {pool_context(pool), queue, .toolchain = toolchain_find(pool),
                         .state = COMPILATION_FAILED};
    draft.trouble = draft.toolchain.absence;
    if (draft.toolchain.path == NULL) {
        return pool_copy(pool, &draft, 1, sizeof draft);
    }
    Digest both[] = {draft.toolchain.identity, digest_of(source, strlen(source))};
    draft.key = digest_of(both, sizeof both);
    draft.source = pool_printf(pool, "%s", source);
    draft.cache_path = code_cache_path(pool);
    draft.temporary_path =
        pool_printf(pool, "%s", temporary != NULL && temporary[0] == '/' ? temporary : "/tmp");
    draft.state = COMPILATION_RUNNING;
    /* A pool frees its latest block first, so the thread has ended before the strings go. */
    Compilation *compilation = pool_copy(pool, &draft, 1, sizeof draft);
    if (start_thread(compilation)) {
        compilation->process = getpid();
        pool_on_release(compilation, release);
    } else {
        compilation->trouble = "no thread can be started";
        compilation->state = COMPILATION_FAILED;
    }
    return compilation;
}

CompilationState compilation_poll(Compilation *compilation, bool waits) {
    if (compilation->state == COMPILATION_RUNNING && compilation->process != getpid()) {
        compilation->trouble = "the process has forked";
        compilation->state = COMPILATION_FAILED;
    }
    while (waits && compilation->state == COMPILATION_RUNNING) {
        compilation->is_awaited = true;
        context_heed(compilation->context);
        poll(NULL, 0, 1);
    }
    return compilation->state;
}

const void *compilation_symbol(const Compilation *compilation, const char *name) {
    return dlsym(compilation->library, name);
}

const char *compilation_trouble(const Compilation *compilation) {
    return compilation->state == COMPILATION_FAILED ? compilation->trouble : NULL;
}
