#include "tests/fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/clients/cli/invoke.h"
#include "runtime/formats/checkpoint.h"

enum { MOST_WORDS = 24, LINE_SIZE = 512, KEPT_SIZE = 1 << 14 };

const char *fuzz_seconds = "0.05";

/* The bytes, as a file, and what the last command made of it. */
typedef struct {
    char path[LINE_SIZE / 2];
    int gravest;
    Status status;
    bool has_symmetry;
    char output[KEPT_SIZE];
    size_t output_size;
} Trial;

static void insist(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "fuzz target: %s\n", what);
        abort();
    }
}

static void begin(Trial *trial, const void *bytes, size_t size) {
    const char *folder = getenv("TMPDIR");
    trial->gravest = 0;
    snprintf(trial->path, sizeof trial->path, "%s/grundy-fuzz-XXXXXX", folder ? folder : "/tmp");
    int file = mkstemp(trial->path);
    insist(file >= 0 && write(file, bytes, size) == (ssize_t)size, "cannot write the input");
    lseek(file, 0, SEEK_SET);
    dup2(file, STDIN_FILENO);
    close(file);
}

static int end(const Trial *trial) {
    unlink(trial->path);
    return trial->gravest;
}

static void keep(void *data, const char *bytes, size_t length) {
    Trial *trial = data;
    size_t room = KEPT_SIZE - trial->output_size;
    length = length < room ? length : room;
    memcpy(trial->output + trial->output_size, bytes, length);
    trial->output_size += length;
}

static void discard(void *data, const char *bytes, size_t length) {
    (void)data, (void)bytes, (void)length;
}

static bool has_symmetry(const App *app) {
    bool found = false;
    for (size_t i = 0; app->session != NULL && i < app->table->kind_count; i++) {
        found |= app->table->kinds[i].symmetry_count > 0;
    }
    return found;
}

static int first_free_descriptor(void) {
    int descriptor = dup(STDIN_FILENO);
    close(descriptor);
    return descriptor;
}

/* The words of the command are parted by spaces. FILE at the end of one stands for the input. */
static bool run(Trial *trial, const char *command) {
    int descriptor = first_free_descriptor();
    App app;
    invoke_begin(&app);
    char *line =
        pool_printf(app.pool, "%s --memory 32M --time %s --threads 1", command, fuzz_seconds);
    char *words[MOST_WORDS];
    int count = 0;
    for (char *word; (word = strsep(&line, " ")) != NULL;) {
        const char *mark = strstr(word, "FILE");
        words[count++] =
            mark ? pool_printf(app.pool, "%.*s%s", (int)(mark - word), word, trial->path) : word;
    }
    app.out.sink = keep;
    app.out.sink_data = trial;
    app.err.sink = discard;
    trial->output_size = 0;
    invoke_command(&app, count, words);
    trial->has_symmetry = app.status == STATUS_ANSWERED && has_symmetry(&app);
    trial->status = invoke_end(&app);
    insist(atomic_load(&app.budget.memory_used) == 0, "memory was not given back");
    insist(first_free_descriptor() == descriptor, "a file was left open");
    trial->gravest = (int)trial->status > trial->gravest ? (int)trial->status : trial->gravest;
    return trial->status == STATUS_ANSWERED;
}

/* A symmetry is the user's word, and so may be false. */
static void compare_with_plain(Trial *trial) {
    if (!run(trial, "table FILE --to 5 --format csv") || trial->has_symmetry) {
        return;
    }
    Digest quick = digest_of(trial->output, trial->output_size);
    if (run(trial, "table FILE --to 5 --format csv --plain")) {
        Digest plain = digest_of(trial->output, trial->output_size);
        insist(memcmp(&quick, &plain, sizeof quick) == 0, "--plain gives other values");
    }
}

static int fuzz_game(const uint8_t *bytes, size_t size) {
    Trial trial;
    begin(&trial, bytes, size);
    if (run(&trial, size % 2 == 0 ? "compile FILE" : "compile FILE --json")) {
        compare_with_plain(&trial);
        int status = trial.gravest; /* the position below need not suit the game */
        run(&trial, size % 3 == 0 ? "explain FILE 3 2 --all" : "solve FILE 3 2");
        trial.gravest = status;
    }
    return end(&trial);
}

#define NUMBERS_GAME "tests/fuzz/numbers.game"

static int fuzz_numbers(const uint8_t *bytes, size_t size) {
    Trial trial;
    begin(&trial, bytes, size);
    static const char *const styles[] = {"", "", " --ragged --skip 0", " --numbers 1.234,5",
                                         " --skip 1"};
    static const char *const commands[] = {
        "eval " NUMBERS_GAME " flat flat=@FILE",
        "eval " NUMBERS_GAME " rows rows=@FILE --json",
        "table " NUMBERS_GAME " --to 3 --against FILE",
        "solve " NUMBERS_GAME " - --plain",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        char command[LINE_SIZE];
        snprintf(command, sizeof command, "%s%s", commands[i], styles[size % COUNT_OF(styles)]);
        run(&trial, command);
    }
    return end(&trial);
}

/* No mutation gets past a checksum, so each input is also tried with its checksums made good. */
static int fuzz_checkpoint(const uint8_t *bytes, size_t size) {
    Trial trial;
    begin(&trial, bytes, size);
    run(&trial, "period kayles --to 300 --checkpoint FILE");
    int status = end(&trial);
    if (size < sizeof(CheckpointHeader)) {
        return status;
    }
    CheckpointHeader *header = malloc(size);
    insist(header != NULL, "no memory for a copy");
    memcpy(header, bytes, size);
    header->values = digest_of(header + 1, size - sizeof *header);
    header->header = digest_of(header, offsetof(CheckpointHeader, header));
    begin(&trial, header, size);
    free(header);
    if (!run(&trial, "period kayles --to 300 --checkpoint FILE")) {
        run(&trial, "table 0.6 --to 2500 --summary --checkpoint FILE");
    }
    end(&trial);
    return status;
}

static int fuzz_sweep(const uint8_t *bytes, size_t size) {
    Trial trial;
    begin(&trial, bytes, size);
    run(&trial, size % 2 == 0 ? "sweep --merge FILE" : "sweep --merge FILE --json");
    return end(&trial);
}

FuzzTarget fuzz_target(const char *name) {
    return strcmp(name, "game") == 0         ? fuzz_game
           : strcmp(name, "numbers") == 0    ? fuzz_numbers
           : strcmp(name, "checkpoint") == 0 ? fuzz_checkpoint
           : strcmp(name, "sweep") == 0      ? fuzz_sweep
                                             : NULL;
}
