/* A program such as a user of the library would write. test_library.py builds it outside the
 * checkout, as C and as C++, and runs each part by name. */
#include <grundy.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)

static void check(bool holds, const char *condition, int line) {
    if (!holds) {
        printf("line %d: %s\n", line, condition);
        exit(1);
    }
}

static grundy_game *load(const char *word) {
    grundy_game *game = grundy_new();
    CHECK(grundy_load(game, word, NULL) == GRUNDY_OK);
    return game;
}

/* Both free the options. */
static grundy_result *ask(grundy_game *game, const char *question, grundy_options *options) {
    grundy_result *result = NULL;
    CHECK(grundy_ask(game, question, options, &result) == GRUNDY_OK);
    CHECK(grundy_error(game) == NULL);
    grundy_options_free(options);
    return result;
}

static grundy_status refusal(grundy_game *game, const char *question, grundy_options *options) {
    grundy_result *result = NULL;
    grundy_status status = grundy_ask(game, question, options, &result);
    CHECK(result == NULL && grundy_error(game)->code == status);
    grundy_options_free(options);
    return status;
}

static grundy_options *number(const char *name, int64_t value) {
    grundy_options *options = grundy_options_new();
    grundy_add_number(options, name, value);
    return options;
}

/* Frees the result. */
static int64_t take_number(grundy_result *result, const char *key) {
    const grundy_value *member = grundy_member(grundy_data(result), key);
    CHECK(grundy_type_of(member) == GRUNDY_NUMBER);
    int64_t value = grundy_number(member);
    grundy_result_free(result);
    return value;
}

static void set_param(grundy_game *game, const char *name, int64_t value) {
    grundy_options *params = number(name, value);
    CHECK(grundy_set_params(game, params) == GRUNDY_OK);
    grundy_options_free(params);
}

static int print(void *data, const char *bytes, size_t length, bool is_remark) {
    (void)data, (void)is_remark;
    return fwrite(bytes, 1, length, stdout) == length ? 0 : 5;
}

static int refuse_to_write(void *data, const char *bytes, size_t length, bool is_remark) {
    (void)data, (void)bytes, (void)length, (void)is_remark;
    return 28;
}

/* Guy and Smith (1956): period 12 from heap 71. */
static void prove_kayles(void) {
    grundy_game *game = load("kayles");
    grundy_result *result = ask(game, "period", NULL);
    const grundy_value *data = grundy_data(result);
    CHECK(strcmp(grundy_text(grundy_member(data, "status")), "proved") == 0);
    CHECK(strcmp(grundy_key(data, 0), "status") == 0 && grundy_item(data, 99) == NULL);
    CHECK(grundy_number(grundy_member(data, "preperiod")) == 71);
    CHECK(grundy_render(result, "text", print, NULL) == GRUNDY_OK);
    CHECK(grundy_render(result, "svg", print, NULL) == GRUNDY_BAD_INPUT);
    CHECK(grundy_render(result, "json", refuse_to_write, NULL) == GRUNDY_WRITE_FAILED);
    CHECK(take_number(result, "period") == 12);
    grundy_free(game);
}

static void read_errors(void) {
    static const char text[] = "position h(n)\n  move -> h(n - tale) for take in [1]\n";
    grundy_game *game = load("nim");
    CHECK(grundy_parse(game, "mine", text, strlen(text), NULL) == GRUNDY_BAD_INPUT);
    const grundy_problem *error = grundy_error(game);
    CHECK(strcmp(error->file, "mine") == 0 && error->line == 2 && error->column == 17);
    CHECK(strcmp(error->marked, "tale") == 0 && strstr(error->hint, "`take`") != NULL);
    CHECK(take_number(ask(game, "solve", number("position", 5)), "sg") == 5);
    CHECK(refusal(game, "perod", NULL) == GRUNDY_BAD_INPUT);
    CHECK(refusal(game, "period", number("too", 5)) == GRUNDY_BAD_INPUT);
    CHECK(refusal(game, "period", number("to", -5)) == GRUNDY_BAD_INPUT);
    grundy_options *unended = grundy_options_new();
    grundy_begin_list(unended, "position");
    CHECK(refusal(game, "solve", unended) == GRUNDY_BAD_INPUT);
    grundy_free(game);
    game = grundy_new();
    CHECK(refusal(game, "period", NULL) == GRUNDY_BAD_INPUT);
    grundy_free(game);
}

static bool stop_soon(void *data, const char *unit, int64_t done, int64_t total) {
    (void)unit, (void)done, (void)total;
    return ++*(int *)data < 5;
}

static bool word_for_us(void *data, const char *name, const char *value, char *phrase,
                        size_t size) {
    (void)data, (void)value;
    return snprintf(phrase, size, "the %s box", name) > 0;
}

static void keep_limits(void) {
    const int64_t far = INT64_C(1) << 40;
    grundy_game *game = load("officers");
    int calls = 0;
    grundy_on_progress(game, stop_soon, &calls);
    CHECK(refusal(game, "period", number("to", far)) == GRUNDY_CANCELLED);
    grundy_on_progress(game, NULL, NULL);
    grundy_cancel(game, true);
    CHECK(refusal(game, "period", number("to", 10)) == GRUNDY_CANCELLED);
    grundy_cancel(game, false);
    grundy_set_time(game, 0.05);
    CHECK(refusal(game, "period", number("to", far)) == GRUNDY_TIME_LIMIT);
    CHECK(strstr(grundy_error(game)->hint, "--") == NULL);
    grundy_on_wording(game, word_for_us, NULL);
    CHECK(refusal(game, "period", number("to", far)) == GRUNDY_TIME_LIMIT);
    CHECK(strstr(grundy_error(game)->hint, "the time box") != NULL);
    grundy_set_time(game, 0);
    CHECK(grundy_load(game, "chomp", NULL) == GRUNDY_OK);
    grundy_set_memory(game, 1 << 20);
    grundy_options *large = grundy_options_new();
    grundy_add_typed(large, "position", "[12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12]");
    CHECK(refusal(game, "solve", large) == GRUNDY_MEMORY_LIMIT);
    CHECK(take_number(ask(game, "value", number("position", 4)), "sg") == 3);
    grundy_free(game);
}

/* A result outlives the params and the rules, and no question disturbs the game. */
static void keep_results(void) {
    grundy_game *game = load("bash");
    set_param(game, "m", 5);
    grundy_result *table = ask(game, "table", number("to", 20));
    grundy_result *solution = ask(game, "solve", number("position", 11));
    grundy_result_free(ask(game, "guess", NULL));
    grundy_result_free(ask(game, "check", NULL));
    CHECK(take_number(ask(game, "period", NULL), "period") == 6);
    set_param(game, "m", 2);
    CHECK(take_number(ask(game, "period", NULL), "period") == 3);
    CHECK(grundy_load(game, "nim", NULL) == GRUNDY_OK);
    size_t count = 0;
    const int64_t *values = grundy_column(table, 1, &count);
    CHECK(count == 21 && grundy_column(table, 2, NULL) == NULL);
    for (size_t n = 0; n < count; n++) {
        CHECK(values[n] == (int64_t)n % 6);
    }
    CHECK(grundy_length(grundy_member(grundy_data(table), "rows")) == 21);
    CHECK(take_number(solution, "sg") == 5);
    grundy_result_free(table);
    grundy_free(game);
}

static void pass_values(void) {
    static const char text[] = "param g = nothing\nposition w(s: text)\n"
                               "  move -> w(s[k..]) for k in 1..len(s)\n"
                               "claim sg(g) == 3";
    grundy_game *game = grundy_new();
    CHECK(grundy_parse(game, NULL, text, strlen(text), NULL) == GRUNDY_OK);
    grundy_options *options = grundy_options_new();
    grundy_begin_position(options, "g", "w");
    grundy_add_text(options, NULL, "\")é");
    grundy_end(options);
    CHECK(grundy_set_params(game, options) == GRUNDY_OK);
    grundy_options_free(options);
    grundy_result_free(ask(game, "check", NULL));
    options = number("let.last", 4);
    grundy_add_text(options, "let.word", "a\"\n#b");
    grundy_add_text(options, "query", "w(word[..n]) + g for n in 0..last");
    CHECK(grundy_tell(game, "table", options, "csv", print, NULL) == GRUNDY_OK);
    grundy_options_free(options);
    grundy_free(game);
}

static void play_nim(void) {
    grundy_game *game = load("nim");
    grundy_options *heaps = number("position", 1);
    grundy_add_number(heaps, "position", 2);
    grundy_match *match = NULL;
    grundy_result *opening = NULL;
    grundy_result *last = NULL;
    CHECK(grundy_match_new(game, heaps, &match, &opening) == GRUNDY_OK);
    CHECK(grundy_load(game, "kayles", NULL) == GRUNDY_OK);
    CHECK(grundy_match_say(match, "99", NULL) == GRUNDY_BAD_INPUT);
    CHECK(grundy_match_say(match, "nim(2) -> nim(1)", NULL) == GRUNDY_OK);
    CHECK(!grundy_match_is_over(match));
    CHECK(grundy_match_say(match, "1", &last) == GRUNDY_OK && grundy_match_is_over(match));
    CHECK(grundy_match_say(match, "hint", NULL) == GRUNDY_BAD_INPUT);
    CHECK(grundy_match_say(match, "undo", NULL) == GRUNDY_OK && !grundy_match_is_over(match));
    CHECK(grundy_match_say(match, "1", NULL) == GRUNDY_OK && grundy_match_is_over(match));
    grundy_match_free(match);
    grundy_add_text(heaps, "history", "7\t0\tnothing");
    CHECK(grundy_match_new(game, heaps, &match, NULL) == GRUNDY_BAD_INPUT);
    CHECK(strcmp(grundy_text(grundy_member(grundy_data(last), "winner")), "human") == 0);
    CHECK(grundy_length(grundy_member(grundy_data(opening), "moves")) == 3);
    grundy_result_free(opening);
    grundy_result_free(last);
    grundy_options_free(heaps);
    grundy_free(game);
}

static void *solve_bash(void *data) {
    int64_t most = *(const int64_t *)data;
    for (int round = 0; round < 20; round++) {
        grundy_game *game = load("bash");
        set_param(game, "m", most + round);
        CHECK(take_number(ask(game, "period", NULL), "period") == most + round + 1);
        CHECK(refusal(game, "solve", number("position", -1)) == GRUNDY_BAD_INPUT);
        grundy_free(game);
    }
    return NULL;
}

static void use_threads(void) {
    int64_t most[] = {2, 30, 60, 90};
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) {
        CHECK(pthread_create(&threads[i], NULL, solve_bash, &most[i]) == 0);
    }
    for (int i = 0; i < 4; i++) {
        pthread_join(threads[i], NULL);
    }
}

static grundy_options *with_text(const char *name, const char *text) {
    grundy_options *options = grundy_options_new();
    grundy_add_text(options, name, text);
    return options;
}

static void undo(grundy_game *game) {
    grundy_options *options = grundy_options_new();
    grundy_add_truth(options, "undo", true);
    grundy_result_free(ask(game, "edit", options));
}

static int64_t sg_of_start(grundy_game *game) {
    return take_number(ask(game, "value", NULL), "sg");
}

/* In Bash's game a heap of n has the value n mod (m + 1). */
static void edit_rules(void) {
    grundy_game *game = load("bash");
    set_param(game, "m", 6);
    grundy_result_free(ask(game, "edit", with_text("text", "def start = bash(100)")));
    grundy_result *early = ask(game, "solve", NULL);
    CHECK(refusal(game, "edit", with_text("text", "\ndef start = nope")) == GRUNDY_BAD_INPUT);
    CHECK(grundy_error(game)->line == 3 && sg_of_start(game) == 100 % 7);
    grundy_result_free(ask(game, "trial", NULL));
    set_param(game, "m", 8);
    CHECK(sg_of_start(game) == 100 % 9);
    grundy_result_free(ask(game, "edit", NULL));
    CHECK(sg_of_start(game) == 100 % 7);
    set_param(game, "m", 12);
    grundy_result *source = ask(game, "source", NULL);
    CHECK(strstr(grundy_text(grundy_member(grundy_data(source), "source")), "param m = 12"));
    grundy_result_free(source);
    CHECK(grundy_load(game, "nim", NULL) == GRUNDY_OK);
    undo(game);
    CHECK(sg_of_start(game) == 100 % 13);
    undo(game);
    CHECK(sg_of_start(game) == 100 % 7 && take_number(early, "sg") == 100 % 7);
    grundy_free(game);
}

static void decode_files(void) {
    grundy_game *game = grundy_new();
    grundy_options *wide = with_text("file", "wide.game");
    grundy_options *zip = with_text("file", "essay.docx");
    CHECK(grundy_tell(game, "decode", wide, "text", print, NULL) == GRUNDY_OK);
    CHECK(grundy_tell(game, "decode", zip, "text", print, NULL) != GRUNDY_OK);
    grundy_options_free(wide);
    grundy_options_free(zip);
    grundy_free(game);
}

/* Each is a query and then the names and typed values of other options. */
static void tell_cells(void) {
    static const char *const questions[][6] = {
        {"bash(n) for param m in 1..900, n in m..2000", "top", "800", "left", "790"},
        {"bash(n) for a in 0..2000, n in a..a + 1", "limit", "5"},
        {"bash(10) for k in 1..2 where param m = 3 * k"},
        {"bash(6 / (3 - n)) for n in 0..9"},
        {"bash(n) for n in 0..1e12", "limit", "6"},
    };
    grundy_game *game = load("bash");
    for (size_t i = 0; i < sizeof questions / sizeof questions[0]; i++) {
        grundy_options *options = grundy_options_new();
        grundy_add_text(options, "query", questions[i][0]);
        for (const char *const *words = questions[i] + 1; *words != NULL; words += 2) {
            grundy_add_typed(options, words[0], words[1]);
        }
        grundy_tell(game, "cells", options, "json", print, NULL);
        grundy_options_free(options);
    }
    grundy_free(game);
}

static void explain_briefly(void) {
    grundy_game *game = load("nim");
    grundy_options *options = number("position", 5000);
    grundy_add_truth(options, "all", true);
    grundy_add_number(options, "limit", 7);
    CHECK(grundy_tell(game, "explain", options, "json", print, NULL) == GRUNDY_OK);
    grundy_options_free(options);
    grundy_free(game);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } parts[] = {{"kayles", prove_kayles},  {"errors", read_errors},   {"limits", keep_limits},
                 {"results", keep_results}, {"values", pass_values},   {"play", play_nim},
                 {"threads", use_threads},  {"editing", edit_rules},   {"decode", decode_files},
                 {"cells", tell_cells},     {"brief", explain_briefly}};
    CHECK(strcmp(grundy_version(), GRUNDY_VERSION) == 0);
    for (size_t i = 0; argc == 2 && i < sizeof parts / sizeof parts[0]; i++) {
        if (strcmp(argv[1], parts[i].name) == 0) {
            parts[i].run();
            return 0;
        }
    }
    return 2;
}
