/* The command line, sorted into options, params and other words. They may come in any order. */
#ifndef GRUNDY_CLI_OPTIONS_H
#define GRUNDY_CLI_OPTIONS_H

#include "runtime/formats/numbers/numbers.h"
#include "runtime/report/table/table.h"

typedef enum {
    OPTION_TO,
    OPTION_OUTCOMES,
    OPTION_ALL,
    OPTION_FORMAT,
    OPTION_SUMMARY,
    OPTION_COLUMNS,
    OPTION_AGAINST,
    OPTION_CHECKPOINT,
    OPTION_OUTPUT,
    OPTION_SHARD,
    OPTION_OUT,
    OPTION_MERGE,
    OPTION_DEPTH,
    OPTION_LIMIT,
    OPTION_FIRST,
    OPTION_JSON, /* from here on, every command takes them */
    OPTION_MISERE,
    OPTION_USE,
    OPTION_SKIP,
    OPTION_NUMBERS,
    OPTION_RAGGED,
    OPTION_MEMORY,
    OPTION_TIME,
    OPTION_PATIENT,
    OPTION_THREADS,
    OPTION_PLAIN,
    OPTION_QUIET,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} OptionId;

typedef uint64_t OptionSet;

#define OPTION_BIT(id) (UINT64_C(1) << (id))
#define COMMON_OPTIONS (OPTION_BIT(OPTION_COUNT) - OPTION_BIT(OPTION_JSON))

typedef struct {
    const char *name;
    const char *value; /* what follows it, as the help spells it; NULL for a switch */
    const char *help;
} OptionInfo;

const OptionInfo *option_info(OptionId id);

/* By its long or short name. OPTION_COUNT if there is none. */
OptionId option_named(const char *name, size_t length);

typedef VEC(const char *) Words;

/* NAME=VALUE. The values of a repeated name are joined by commas. */
typedef struct {
    const char *name, *value;
    bool is_repeated;
} Setting;

typedef struct {
    OptionSet given;
    Words arguments; /* main takes the command's name off the front */
    VEC(Setting) settings;
    Words uses;
    Format format;
    Layout layout;
    bool outcomes, all, summary, merge, misere, plain, patient, quiet, help, version;
    int64_t to;      /* -1 when not given */
    int64_t columns; /* 0 when not given, like the three below */
    size_t memory;
    double time;
    int threads;
    int64_t depth, limit; /* 0 when not given */
    bool computer_starts;
    int64_t shard, shard_count; /* K and N; 1 and 1 when not given */
    const char *against, *checkpoint, *output, *out;
} Options;

/* If this fails, options->format already says whether to report it in JSON. */
void options_parse(Options *options, Pool *pool, int count, char *const *words);

#endif
