#include "runtime/clients/cli/options.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "runtime/formats/numbers/numbers.h"
#include "runtime/text/ascii_fold.h"
#include "runtime/text/spelling.h"

enum { MAX_THREADS = 1024, MAX_COLUMNS = 1000000, MAX_DEPTH = 1000, MAX_LIMIT = 10000000 };

static const OptionInfo infos[] = {
    [OPTION_TO] = {"--to", "N", "go as far as N, such as 500, 1e6 or 2**20"},
    [OPTION_OUTCOMES] = {"--outcomes", NULL, "ask only who wins: P, N or D"},
    [OPTION_ALL] = {"--all", NULL, "list every move, however many"},
    [OPTION_FORMAT] = {"--format", "FORMAT",
                       "csv or json; text or bfile for a table, dot for a graph"},
    [OPTION_SUMMARY] = {"--summary", NULL, "print totals and a histogram, not the rows"},
    [OPTION_COLUMNS] = {"--columns", "P", "fold a sequence every P values"},
    [OPTION_AGAINST] = {"--against", "FILE", "compare with a b-file or a CSV file"},
    [OPTION_CHECKPOINT] = {"--checkpoint", "FILE", "save the values to FILE, and resume from it"},
    [OPTION_OUTPUT] = {"--output", "FILE", "write to FILE; -o for short"},
    [OPTION_SHARD] = {"--shard", "K/N", "do only share K of N, counting from 1"},
    [OPTION_OUT] = {"--out", "FILE", "append the rows to FILE, and skip those already there"},
    [OPTION_MERGE] = {"--merge", NULL, "the arguments are files from --out: join them"},
    [OPTION_DEPTH] = {"--depth", "N", "go N moves down"},
    [OPTION_LIMIT] = {"--limit", "N", "allow N positions, and five times as many arrows"},
    [OPTION_FIRST] = {"--first", "WHO", "who starts: human, or computer"},
    [OPTION_JSON] = {"--json", NULL, "answer in JSON, errors included"},
    [OPTION_MISERE] = {"--misere", NULL, "the player who cannot move wins"},
    [OPTION_USE] = {"--use", "GAME", "bring in another game's positions; may be repeated"},
    [OPTION_SKIP] = {"--skip", "N", "in files of numbers, the data starts after line N"},
    [OPTION_NUMBERS] = {"--numbers", "STYLE", "how they write numbers: 1234.5, 1,234.5, 1.234,5"},
    [OPTION_RAGGED] = {"--ragged", NULL, "their rows may differ in length, and have empty cells"},
    [OPTION_MEMORY] = {"--memory", "SIZE", "stop at this much memory, such as 512M or 1.5G"},
    [OPTION_TIME] = {"--time", "SECONDS", "stop after this long"},
    [OPTION_PATIENT] = {"--patient", NULL, "go on with work that looks endless"},
    [OPTION_THREADS] = {"--threads", "N", "use at most N threads"},
    [OPTION_PLAIN] = {"--plain", NULL, "no shortcuts: memoised search and nothing else"},
    [OPTION_QUIET] = {"--quiet", NULL, "no warnings and no progress bar"},
    [OPTION_HELP] = {"--help", NULL, "show help"},
    [OPTION_VERSION] = {"--version", NULL, "show the version"},
};

const OptionInfo *option_info(OptionId id) {
    return &infos[id];
}

static int64_t parse_count(Context *context, OptionId id, const char *word, int64_t least,
                           int64_t most) {
    int64_t count = 0;
    if (number_parse(word, strlen(word), &count) != NUMBER_OK) {
        fail(context, "write it like 500, 1_000, 1e6 or 2**20",
             "%s takes a whole number below 2**63, not `%s`", infos[id].name, word);
    }
    if (count < least || count > most) {
        fail(context, NULL, "%s must be at %s %" PRId64 ", not %s", infos[id].name,
             count < least ? "least" : "most", count < least ? least : most, word);
    }
    return count;
}

/* A positive decimal number at the front of the word, or 0. */
static double parse_amount(const char *word, const char **rest) {
    char *end = NULL;
    double amount = strtod(word, &end);
    *rest = end;
    return (isdigit((unsigned char)word[0]) || word[0] == '.') && amount < 1e18 ? amount : 0;
}

static size_t parse_size(Context *context, const char *word) {
    static const char units[] = "KMGT";
    const char *rest = NULL;
    double size = parse_amount(word, &rest);
    const char *unit = *rest ? strchr(units, toupper((unsigned char)*rest)) : NULL;
    if (unit != NULL) {
        size *= (double)(UINT64_C(1) << 10 * (unit - units + 1));
        rest += strcasecmp(rest + 1, "iB") == 0 ? 2 : 1;
    }
    if (size < 1 || (*rest != '\0' && strcasecmp(rest, "B") != 0)) {
        fail(context, "write it like 512M or 1.5G", "--memory takes a size, not `%s`", word);
    }
    return size < (double)(SIZE_MAX / 4) ? (size_t)size : SIZE_MAX / 4;
}

static double parse_seconds(Context *context, const char *word) {
    const char *rest = NULL;
    double seconds = parse_amount(word, &rest);
    if (seconds <= 0 || (*rest != '\0' && strcmp(rest, "s") != 0)) {
        fail(context, "write it like 10 or 0.5", "--time takes seconds above 0, not `%s`", word);
    }
    return seconds;
}

static bool is_for_graph(const Options *options) {
    return options->arguments.count > 0 && strcmp(options->arguments.items[0], "graph") == 0;
}

static Format parse_format(const Options *options, Context *context, const char *word) {
    static const char *const names[] = {[FORMAT_TEXT] = "text",
                                        [FORMAT_CSV] = "csv",
                                        [FORMAT_JSON] = "json",
                                        [FORMAT_BFILE] = "bfile",
                                        [FORMAT_DOT] = "dot"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcasecmp(word, names[i]) == 0) {
            return (Format)i;
        }
    }
    fail(context,
         is_for_graph(options)
             ? "the formats are dot, csv and json; for a picture, give -o FILE.svg"
             : "the formats are text, csv, json and bfile",
         "there is no format `%s`", word);
}

/* Returns true for the computer. */
static bool parse_starter(Context *context, const char *word) {
    bool is_computer = strcasecmp(word, "computer") == 0;
    if (!is_computer && strcasecmp(word, "human") != 0 && strcasecmp(word, "me") != 0) {
        fail(context, "write --first human or --first computer", "`%s` is not a player", word);
    }
    return is_computer;
}

static void parse_shard(Options *options, Context *context, const char *word) {
    const char *slash = strchr(word, '/');
    if (slash == NULL || number_parse(word, (size_t)(slash - word), &options->shard) != NUMBER_OK ||
        number_parse(slash + 1, strlen(slash + 1), &options->shard_count) != NUMBER_OK ||
        options->shard < 1 || options->shard > options->shard_count) {
        fail(context, "write it like 2/8", "--shard takes K/N with K from 1 to N, not `%s`", word);
    }
}

static void parse_layout(Layout *layout, Context *context, OptionId id, const char *word) {
    if (id == OPTION_SKIP) {
        layout->skip = parse_count(context, id, word, 0, INT64_MAX);
        layout->has_skip = true;
    } else if (!numbers_parse_style(word, layout)) {
        fail(context, "write 1234.5 as the file would: 1234.5, 1,234.5, 1.234,5 or '1 234,5'",
             "--numbers takes a sample, not `%s`", word);
    }
}

static void set_value(Options *options, Pool *pool, OptionId id, const char *value) {
    Context *context = pool_context(pool);
    if (infos[id].value != NULL && strcmp(infos[id].value, "FILE") != 0 && id != OPTION_USE) {
        value = typed_fold(pool, value, strlen(value));
    }
    switch (id) {
    case OPTION_TO:
        options->to = parse_count(context, id, value, 0, INT64_MAX - 1);
        break;
    case OPTION_FORMAT:
        options->format = parse_format(options, context, value);
        break;
    case OPTION_COLUMNS:
        options->columns = parse_count(context, id, value, 1, MAX_COLUMNS);
        break;
    case OPTION_AGAINST:
        options->against = value;
        break;
    case OPTION_CHECKPOINT:
        options->checkpoint = value;
        break;
    case OPTION_OUTPUT:
        options->output = value;
        break;
    case OPTION_SHARD:
        parse_shard(options, context, value);
        break;
    case OPTION_OUT:
        options->out = value;
        break;
    case OPTION_DEPTH:
        options->depth = parse_count(context, id, value, 1, MAX_DEPTH);
        break;
    case OPTION_LIMIT:
        options->limit = parse_count(context, id, value, 1, MAX_LIMIT);
        break;
    case OPTION_FIRST:
        options->computer_starts = parse_starter(context, value);
        break;
    case OPTION_USE:
        VEC_PUSH(pool, &options->uses, value);
        break;
    case OPTION_SKIP:
    case OPTION_NUMBERS:
        parse_layout(&options->layout, context, id, value);
        break;
    case OPTION_MEMORY:
        options->memory = parse_size(context, value);
        break;
    case OPTION_TIME:
        options->time = parse_seconds(context, value);
        break;
    case OPTION_THREADS:
        options->threads = (int)parse_count(context, id, value, 1, MAX_THREADS);
        break;
    default:
        fail(context, NULL, "%s takes no value", infos[id].name);
    }
}

static bool is_name(const char *known, const char *name, size_t length) {
    return strlen(known) == length && memcmp(known, name, length) == 0;
}

OptionId option_named(const char *name, size_t length) {
    if (is_name("-h", name, length)) {
        return OPTION_HELP;
    }
    if (is_name("-o", name, length)) {
        return OPTION_OUTPUT;
    }
    OptionId id = 0;
    while (id < OPTION_COUNT && !is_name(infos[id].name, name, length)) {
        id++;
    }
    return id;
}

static OptionId find_option(Pool *pool, const char *name) {
    OptionId found = option_named(name, strlen(name));
    if (found != OPTION_COUNT) {
        return found;
    }
    Spelling spelling = spelling_begin(name);
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        spelling_offer(&spelling, infos[id].name);
    }
    fail(pool_context(pool), spelling_hint(pool, &spelling, "`grundy --help` lists them"),
         "there is no option `%s`", name);
}

/* Returns how many words it took after the first. */
static int parse_option(Options *options, Pool *pool, const char *word, const char *next) {
    const char *equals = strchr(word, '=');
    OptionId id =
        find_option(pool, equals ? pool_printf(pool, "%.*s", (int)(equals - word), word) : word);
    options->given |= OPTION_BIT(id);
    if (equals != NULL) {
        set_value(options, pool, id, equals + 1);
        return 0;
    }
    if (infos[id].value == NULL) {
        return 0;
    }
    if (next == NULL || strncmp(next, "--", 2) == 0) {
        fail(pool_context(pool), NULL, "%s needs a value: %s %s", word, word, infos[id].value);
    }
    set_value(options, pool, id, next);
    return 1;
}

/* `-`, `-3` and `-sg(g)` are arguments; `--to` and `-to` are meant as options. */
static bool is_option(const char *word) {
    if (word[0] != '-' || word[1] == '-') {
        return word[0] == '-';
    }
    return isalpha((unsigned char)word[1]) && strpbrk(word, " ([") == NULL;
}

static bool is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

/* Returns false if the word is not NAME=VALUE. */
static bool parse_setting(Options *options, Pool *pool, const char *word) {
    const char *name = typed_fold(pool, word, strlen(word));
    size_t length = 0;
    while (is_name_byte(name[length])) {
        length++;
    }
    const char *equals = name + length + strspn(name + length, " ");
    if (length == 0 || isdigit((unsigned char)name[0]) || equals[0] != '=' || equals[1] == '=') {
        return false;
    }
    Typed typed = {0};
    while (!typed_is(typed, '=') &&
           *word != '\0') { /* the value stays as typed: it may be a path */
        typed = typed_at(word, strlen(word));
        word += typed.size;
    }
    Setting setting = {pool_printf(pool, "%.*s", (int)length, name), word, false};
    for (size_t i = 0; i < options->settings.count; i++) {
        Setting *earlier = &options->settings.items[i];
        if (strcmp(earlier->name, setting.name) == 0) {
            char *joined = pool_printf(pool, "%s, %s", earlier->value, setting.value);
            if (earlier->is_repeated) {
                pool_release(pool, (char *)earlier->value);
            }
            *earlier = (Setting){earlier->name, joined, true};
            return true;
        }
    }
    VEC_PUSH(pool, &options->settings, setting);
    return true;
}

static bool has(const Options *options, OptionId id) {
    return (options->given & OPTION_BIT(id)) != 0;
}

static void set_switches(Options *options, Context *context) {
    if (has(options, OPTION_JSON) && options->format != FORMAT_JSON) {
        options->format = FORMAT_JSON;
        fail(context, "keep one of them", "--json and --format ask for different formats");
    }
    if (options->format == FORMAT_DOT && !is_for_graph(options)) {
        fail(context, "use text, csv or json", "only `grundy graph` writes --format dot");
    }
    options->outcomes = has(options, OPTION_OUTCOMES);
    options->all = has(options, OPTION_ALL);
    options->summary = has(options, OPTION_SUMMARY);
    options->merge = has(options, OPTION_MERGE);
    options->misere = has(options, OPTION_MISERE);
    options->layout.is_ragged = has(options, OPTION_RAGGED);
    options->patient = has(options, OPTION_PATIENT);
    options->plain = has(options, OPTION_PLAIN);
    options->quiet = has(options, OPTION_QUIET);
    options->help = has(options, OPTION_HELP);
    options->version = has(options, OPTION_VERSION);
}

void options_parse(Options *options, Pool *pool, int count, char *const *words) {
    *options = (Options){.to = -1, .shard = 1, .shard_count = 1};
    int end = 0; /* after `--`, nothing is an option */
    for (; end < count && strcmp(words[end], "--") != 0; end++) {
        if (strcmp(words[end], "--json") == 0) {
            options->format = FORMAT_JSON;
        }
    }
    for (int i = 0; i < count; i++) {
        if (i < end && is_option(words[i])) {
            i += parse_option(options, pool, words[i], i + 1 < count ? words[i + 1] : NULL);
        } else if (i != end && !parse_setting(options, pool, words[i])) {
            VEC_PUSH(pool, &options->arguments, words[i]);
        }
    }
    set_switches(options, pool_context(pool));
}
