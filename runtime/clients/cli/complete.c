#include "runtime/clients/cli/complete.h"

#include <string.h>

#include "runtime/api/manual.h"
#include "runtime/clients/cli/command.h"

/* A game that needs more than this just to compile is completed without its params. */
enum { MEMORY_LIMIT = 256 << 20, SECONDS_LIMIT = 2 };

typedef struct {
    App *app;
    const Command *command; /* NULL until a word decides it */
    const char *game;       /* NULL until one is named */
    OptionId waiting;       /* the option whose value comes next, or OPTION_COUNT */
    bool is_merging;
    const char *word; /* the one to complete */
    const char *rest; /* the end of it, which an offer replaces */
} Line;

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Unlike options_parse this rejects nothing, since the line is unfinished. */
static void read_word(Line *line, const char *word) {
    if (line->waiting != OPTION_COUNT) {
        line->waiting = OPTION_COUNT;
    } else if (word[0] == '-') {
        OptionId id = option_named(word, strlen(word));
        line->waiting = id != OPTION_COUNT && option_info(id)->value != NULL ? id : OPTION_COUNT;
        line->is_merging |= id == OPTION_MERGE;
    } else if (line->game == NULL && word[strcspn(word, "=/")] != '=') {
        const Command *named = line->command == NULL ? command_find(word) : NULL;
        line->game = named == NULL ? word : NULL;
        if (line->command == NULL) {
            line->command = named != NULL ? named : &look_command;
        }
    }
}

static void begin(Line *line, const char *paths) {
    OUTPUT_PRINTF(&line->app->out, "%s\t%.*s\n", paths, (int)(line->rest - line->word), line->word);
}

static void offer(Line *line, const char *word, const char *description) {
    if (starts_with(word, line->rest)) {
        output_styled(&line->app->out, STYLE_PLAIN, word);
        OUTPUT_PRINTF(&line->app->out, "\t%s\n", description);
    }
}

static void offer_commands(Line *line) {
    for (size_t i = 0; command_at(i) != NULL; i++) {
        offer(line, command_at(i)->name, command_at(i)->summary);
    }
}

static void offer_topics(Line *line) {
    Words topics = manual_topics(line->app->pool);
    for (size_t i = 0; i < topics.count; i++) {
        offer(line, topics.items[i], "In the manual.");
    }
}

static void offer_examples(Line *line) {
    for (const Example *example = installed_examples; example->name != NULL; example++) {
        offer(line, example->name, source_title(line->app->pool, &example->source));
    }
}

static void offer_options(Line *line) {
    OptionSet options = COMMON_OPTIONS | (line->command != NULL ? line->command->options : 0);
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (options & OPTION_BIT(id)) {
            offer(line, option_info(id)->name, option_info(id)->help);
        }
    }
}

static void offer_params(void *data) {
    Line *line = data;
    App *app = line->app;
    const Table *table = session_table(app_compile(app, app->pool, &app->library, line->game));
    for (size_t i = 0; i < table->globals.count; i++) {
        const Global *global = &table->globals.items[i];
        if (global->is_param && global->is_own) {
            offer(line, pool_printf(app->pool, "%s=", global->name), "");
        }
    }
}

static void complete_value(Line *line, OptionId id) {
    const char *value = option_info(id)->value != NULL ? option_info(id)->value : "";
    if (strcmp(value, "GAME") == 0) {
        begin(line, "games");
        offer_examples(line);
        return;
    }
    begin(line, strcmp(value, "FILE") == 0 ? "files" : "none");
    if (id == OPTION_FIRST) {
        offer(line, "human", "");
        offer(line, "computer", "");
    } else if (id == OPTION_NUMBERS) {
        offer(line, "1234.5", "");
        offer(line, "1,234.5", "");
        offer(line, "1.234,5", "");
    } else if (id == OPTION_FORMAT) {
        offer(line, line->command == &graph_command ? "dot" : "text", "");
        offer(line, "csv", "");
        offer(line, "json", "");
        if (line->command == &table_command) {
            offer(line, "bfile", "");
        }
    }
}

static void complete_argument(Line *line) {
    if (line->command == &help_command) {
        begin(line, "none");
        offer_commands(line);
        offer_topics(line);
    } else if (line->command == &examples_command) {
        begin(line, "none");
        offer_examples(line);
    } else if (line->is_merging) {
        begin(line, "files");
    } else if (line->command == NULL) {
        /* Before a letter is typed, the games would bury the commands. */
        begin(line, *line->word ? "games" : "none");
        offer_commands(line);
        if (*line->word) {
            offer_examples(line);
        }
    } else if (line->game == NULL || line->command == &check_command) {
        begin(line, "games");
        offer_examples(line);
    } else {
        begin(line, "none");
        context_try(&line->app->context, offer_params, line);
    }
}

static void complete_word(Line *line) {
    const char *word = line->word;
    const char *equals = strchr(word, '=');
    const char *value = equals != NULL ? equals + 1 : word;
    if (line->waiting != OPTION_COUNT) {
        complete_value(line, line->waiting);
    } else if (word[0] == '-' && equals == NULL) {
        begin(line, "none");
        offer_options(line);
    } else if (word[0] == '-') {
        OptionId id = option_named(word, (size_t)(equals - word));
        line->rest = value;
        if (id != OPTION_COUNT) {
            complete_value(line, id);
        }
    } else if (value[0] == '@') {
        line->rest = value + 1;
        begin(line, "files");
    } else {
        complete_argument(line);
    }
}

void complete_print(App *app, int word_count, char *const *words) {
    Line line = {.app = app, .waiting = OPTION_COUNT};
    for (int i = 0; i + 1 < word_count; i++) {
        read_word(&line, words[i]);
    }
    line.word = line.rest = word_count > 0 ? words[word_count - 1] : "";
    app->options.threads = 1;
    app->budget.memory_limit = MEMORY_LIMIT;
    app->budget.time_limit = SECONDS_LIMIT;
    complete_word(&line);
}
