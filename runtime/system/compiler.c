#include "runtime/system/compiler.h"

#include <dlfcn.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

struct Compilation {
    CompilationState state;
    pid_t child;
    char *output;
    void *library;
};

Compilation *compilation_start(Pool *pool, const char *source) {
    Compilation *compilation = POOL_NEW(pool, Compilation);
    char *folder = mkdtemp(pool_printf(pool, "/tmp/grundy-XXXXXX"));
    char *input = pool_printf(pool, "%s/rules.c", folder);
    compilation->output = pool_printf(pool, "%s/rules.so", folder);
    FILE *file = fopen(input, "w");
    fputs(source, file);
    fclose(file);
    char *words[] = {"cc",    "-O2", "-march=native",   "-fPIC", "-shared",           "-nostdlib",
                     "-pipe", "-w",  "-fno-math-errno", "-o",    compilation->output, input,
                     NULL};
    compilation->state = posix_spawnp(&compilation->child, "cc", NULL, NULL, words, environ) == 0
                             ? COMPILATION_RUNNING
                             : COMPILATION_FAILED;
    return compilation;
}

CompilationState compilation_poll(Compilation *compilation, bool waits) {
    if (compilation->state == COMPILATION_RUNNING &&
        waitpid(compilation->child, NULL, waits ? 0 : WNOHANG) != 0) {
        compilation->library = dlopen(compilation->output, RTLD_NOW);
        compilation->state = compilation->library != NULL ? COMPILATION_LOADED : COMPILATION_FAILED;
    }
    return compilation->state;
}

const void *compilation_symbol(const Compilation *compilation, const char *name) {
    return dlsym(compilation->library, name);
}

const char *compilation_trouble(const Compilation *compilation) {
    return compilation->state == COMPILATION_FAILED ? "the compiler failed" : NULL;
}
