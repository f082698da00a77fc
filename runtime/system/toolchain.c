#define _GNU_SOURCE /* for posix_spawn_file_actions_addclosefrom_np, and environ */
#include "runtime/system/toolchain.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runtime/text/text.h"

#ifdef __x86_64__
#include <cpuid.h>
#elif defined(__linux__)
#include <sys/auxv.h>
#endif

#ifndef __GLIBC__
extern char **environ;
#endif

#define OUTPUT "rules.so"

enum { MOST_WORDS = 32, PAUSE_MILLISECONDS = 2 };

/* Under an emulator or Valgrind, the compiler sees a better processor than the code will run on. */
static const char **add_processor_flags(const char **words) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        *words++ = "-march=native";
        if (!__builtin_cpu_supports("avx512f")) {
            *words++ = "-mno-avx512f";
        }
    }
#else
    *words++ = "-march=native";
#endif
    return words;
}

/* The source is the standard input. Returns the end of the words. */
static const char **add_flags(const char **words, FlagChoice choice) {
    static const char *const always[] = {
        "-O3", "-fno-math-errno", "-fPIC", "-shared", "-w", "-x", "c", "-"};
    /* Linking with the C library takes time, and memcpy and its kin are found when loading. */
    static const char *const tuned[] = {"-pipe",
                                        "-fno-stack-protector",
                                        "-fno-asynchronous-unwind-tables",
#ifndef __APPLE__
                                        "-nostdlib",
                                        "-s",
                                        "-lgcc"
#endif
    };
    for (size_t i = 0; i < COUNT_OF(always); i++) {
        *words++ = always[i];
    }
    for (size_t i = 0; choice == FLAGS_TUNED && i < COUNT_OF(tuned); i++) {
        *words++ = tuned[i];
    }
    return choice == FLAGS_TUNED ? add_processor_flags(words) : words;
}

static void describe_processor(Text *text) {
    struct utsname system;
    text_printf(text, "%s ", uname(&system) == 0 ? system.machine : "");
#ifdef __x86_64__
    /* The model and the features. Leaf 1 has the number of the core in EBX. */
    static const unsigned leaves[][2] = {{1, 0}, {7, 0}, {7, 1}, {0x80000001, 0}};
    for (size_t i = 0; i < COUNT_OF(leaves); i++) {
        unsigned a = 0;
        unsigned b = 0;
        unsigned c = 0;
        unsigned d = 0;
        __get_cpuid_count(leaves[i][0], leaves[i][1], &a, &b, &c, &d);
        text_printf(text, "%x %x %x %x ", a, leaves[i][0] == 1 ? 0 : b, c, d);
    }
#elif defined(__linux__)
    text_printf(text, "%lx %lx ", getauxval(AT_HWCAP), getauxval(AT_HWCAP2));
#else
    text_add(text, system.nodename); /* with the features unknown, machines share nothing */
#endif
}

static Digest identify(Pool *pool, const char *path) {
    Text text = text_new(pool_new(pool));
    struct stat status = {0};
    stat(path, &status);
    text_printf(&text, "%s %lld %lld ", path, (long long)status.st_size,
                (long long)status.st_mtime);
    for (int choice = 0; choice < FLAG_CHOICES; choice++) {
        const char *words[MOST_WORDS];
        const char **end = add_flags(words, (FlagChoice)choice);
        for (const char **word = words; word < end; word++) {
            text_printf(&text, "%s ", *word);
        }
    }
    describe_processor(&text);
    Digest identity = digest_of(text.bytes.items, text.bytes.count);
    pool_free(text.pool);
    return identity;
}

static bool is_program(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

/* Relative folders of the PATH are passed over: a `cc` that came along with a game is not ours. */
static const char *find_program(Pool *pool, const char *name) {
    if (strchr(name, '/') != NULL) {
        return is_program(name) ? pool_printf(pool, "%s", name) : NULL;
    }
    for (const char *rest = getenv("PATH"); rest != NULL && *rest != '\0';) {
        size_t length = strcspn(rest, ":");
        char path[PATH_MAX];
        if (rest[0] == '/' &&
            snprintf(path, sizeof path, "%.*s/%s", (int)length, rest, name) < PATH_MAX &&
            is_program(path)) {
            return pool_printf(pool, "%s", path);
        }
        rest += length + (rest[length] == ':');
    }
    return NULL;
}

/* The client may change its own while the compiler is being started. */
static char **copy_environment(Pool *pool) {
    VEC(char *) copy = {0};
    VEC_PUSH(pool, &copy, NULL);
    for (char **setting = environ; setting != NULL && *setting != NULL; setting++) {
        if (strncmp(*setting, "TMPDIR=", strlen("TMPDIR=")) != 0) {
            VEC_PUSH(pool, &copy, pool_printf(pool, "%s", *setting));
        }
    }
    VEC_PUSH(pool, &copy, NULL);
    return copy.items;
}

Toolchain toolchain_find(Pool *pool) {
    static const char *const usual[] = {"cc", "gcc", "clang"};
    const char *chosen = getenv("GRUNDY_CC");
    bool is_chosen = chosen != NULL && chosen[0] != '\0';
    const char *path = is_chosen ? find_program(pool, chosen) : NULL;
    for (size_t i = 0; !is_chosen && path == NULL && i < COUNT_OF(usual); i++) {
        path = find_program(pool, usual[i]);
    }
    if (path == NULL) {
        return (Toolchain){.absence = is_chosen ? "GRUNDY_CC names no program"
                                                : "there is no cc, gcc or clang on the PATH"};
    }
    return (Toolchain){path, NULL, identify(pool, path), copy_environment(pool)};
}

/* Returns false if there was no memory for that. */
static bool redirect(posix_spawn_file_actions_t *actions, int input) {
    bool is_done = posix_spawn_file_actions_adddup2(actions, input, 0) == 0 &&
                   posix_spawn_file_actions_addopen(actions, 1, "/dev/null", O_WRONLY, 0) == 0 &&
                   posix_spawn_file_actions_adddup2(actions, 1, 2) == 0;
#if defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 234
    return is_done && posix_spawn_file_actions_addclosefrom_np(actions, 3) == 0;
#else
    for (int file = 3; is_done && file < FD_SETSIZE; file++) {
        is_done =
            fcntl(file, F_GETFD) != 0 || posix_spawn_file_actions_addclose(actions, file) == 0;
    }
    return is_done;
#endif
}

/* In a process group of its own, and with signals as a program expects to find them. Returns 0 if
 * it cannot be started. */
static pid_t spawn(const char **words, char **environment, int input) {
    sigset_t all;
    sigset_t none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETSIGMASK);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    pid_t child = 0;
    bool has_started =
        redirect(&actions, input) &&
        posix_spawn(&child, words[0], &actions, &attributes, (char **)words, environment) == 0;
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return has_started ? child : 0;
}

/* Returns false if it is known to have failed. Where the process ignores SIGCHLD, or reaps every
 * child itself, the status is lost, and only the output can tell. The child is reaped last, since
 * until then no other group can have its number. */
static bool await_exit(pid_t child, bool (*must_stop)(void *data), void *data) {
    siginfo_t end = {0};
    for (;;) {
        if (waitid(P_PID, (id_t)child, &end, WEXITED | WNOHANG | WNOWAIT) != 0) {
            return true;
        }
        if (end.si_pid != 0 || must_stop(data)) {
            break;
        }
        poll(NULL, 0, PAUSE_MILLISECONDS);
    }
    kill(-child, SIGKILL);
    waitpid(child, NULL, 0);
    return end.si_pid != 0 && end.si_code == CLD_EXITED && end.si_status == 0;
}

static pid_t start(const Toolchain *toolchain, FlagChoice flags, const ScratchFolder *folder) {
    char output[PATH_MAX + sizeof OUTPUT];
    char temporaries[PATH_MAX + sizeof "TMPDIR="];
    snprintf(output, sizeof output, "%s/" OUTPUT, folder->path);
    snprintf(temporaries, sizeof temporaries, "TMPDIR=%s", folder->path);
    const char *words[MOST_WORDS] = {toolchain->path, "-o", output};
    add_flags(words + 3, flags);
    int input = openat(folder->descriptor, TOOLCHAIN_INPUT, O_RDONLY | O_CLOEXEC);
    if (input < 0) {
        return 0;
    }
    toolchain->environment[0] = temporaries;
    pid_t child = spawn(words, toolchain->environment, input);
    toolchain->environment[0] = NULL;
    close(input);
    return child;
}

Contents toolchain_run(const Toolchain *toolchain, FlagChoice flags, const ScratchFolder *folder,
                       bool (*must_stop)(void *data), void *data) {
    unlinkat(folder->descriptor, OUTPUT, 0);
    pid_t child = start(toolchain, flags, folder);
    int output = child != 0 && await_exit(child, must_stop, data)
                     ? openat(folder->descriptor, OUTPUT, O_RDONLY | O_NONBLOCK | O_CLOEXEC)
                     : -1;
    if (output < 0) {
        return (Contents){0};
    }
    Contents library = file_read_whole(output);
    close(output);
    return library;
}
