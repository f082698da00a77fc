/* Sweeps, guesses, checks and pictures as a client asks for them: by value, on a game that lives
 * on. */
#include <jansson.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#include "grundy.h"

static const char interval[] = "param a = 1\nparam b = 2\n"
                               "position heap(n)\n  move -> heap(n - k) for k in a..b\n"
                               "claim sg(heap(0)) == 1\n";

static grundy_game *interval_from(int64_t a) {
    grundy_game *game = grundy_new();
    assert_int_equal(grundy_parse(game, "interval", interval, strlen(interval), NULL), GRUNDY_OK);
    grundy_options *params = grundy_options_new();
    grundy_add_number(params, "a", a);
    assert_int_equal(grundy_set_params(game, params), GRUNDY_OK);
    grundy_options_free(params);
    return game;
}

static grundy_result *ask(grundy_game *game, const char *question, grundy_options *options,
                          grundy_status status) {
    grundy_result *result = NULL;
    assert_int_equal(grundy_ask(game, question, options, &result), status);
    grundy_options_free(options);
    return result;
}

static int64_t period_of(const grundy_value *answer) {
    return grundy_number(grundy_member(answer, "period"));
}

static grundy_options *b_from_4_to_7(void) {
    grundy_options *options = grundy_options_new();
    grundy_begin_list(options, "param.b");
    for (int64_t b = 4; b <= 7; b++) {
        grundy_add_number(options, "", b);
    }
    grundy_end(options);
    return options;
}

static bool note_thread(void *caller, const char *unit, int64_t done, int64_t total) {
    (void)unit, (void)done, (void)total;
    return pthread_equal(*(pthread_t *)caller, pthread_self());
}

/* Taking a to b has the period a + b. */
static void a_sweep_starts_from_the_params_in_force(void **state) {
    (void)state;
    grundy_game *game = interval_from(2);
    pthread_t caller = pthread_self();
    grundy_on_progress(game, note_thread, &caller);
    grundy_set_threads(game, 3);
    grundy_options *options = b_from_4_to_7();
    grundy_add_text(options, "query", "heap(n) for n in 0..last");
    grundy_add_number(options, "let.last", 200);
    grundy_result *result = ask(game, "sweep", options, GRUNDY_OK);
    assert_int_equal(grundy_load(game, "nim", NULL), GRUNDY_OK);
    const grundy_value *rows = grundy_member(grundy_data(result), "rows");
    assert_int_equal(grundy_length(rows), 4);
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(period_of(grundy_item(rows, i)), 2 + 4 + i);
    }
    grundy_result_free(result);
    grundy_free(game);
}

static void questions_leave_the_params_alone(void **state) {
    (void)state;
    grundy_game *game = interval_from(2);
    grundy_options *small = grundy_options_new();
    grundy_add_number(small, "to", 3);
    grundy_result_free(ask(game, "guess", small, GRUNDY_OK));
    grundy_result_free(ask(game, "sweep", b_from_4_to_7(), GRUNDY_OK));
    grundy_result_free(ask(game, "check", NULL, GRUNDY_FALSE));
    grundy_result *result = ask(game, "period", NULL, GRUNDY_OK);
    assert_int_equal(period_of(grundy_data(result)), 2 + 2);
    grundy_result_free(result);
    grundy_free(game);
}

enum { OPENING_SIZE = 8 };

static int keep_opening(void *data, const char *bytes, size_t length, bool is_remark) {
    char *opening = data;
    if (!is_remark && opening[0] == '\0') {
        snprintf(opening, OPENING_SIZE, "%.*s", (int)length, bytes);
    }
    return 0;
}

static void assert_opens_with(const grundy_result *result, const char *format, const char *start) {
    char opening[OPENING_SIZE] = "";
    assert_int_equal(grundy_render(result, format, keep_opening, opening), GRUNDY_OK);
    assert_memory_equal(opening, start, strlen(start));
}

static void one_result_gives_every_format(void **state) {
    (void)state;
    grundy_game *game = interval_from(1);
    grundy_result *plot = ask(game, "plot", NULL, GRUNDY_OK);
    grundy_options *options = grundy_options_new();
    grundy_add_number(options, "position", 150);
    grundy_result *graph = ask(game, "graph", options, GRUNDY_OK);
    assert_int_equal(grundy_load(game, "nim", NULL), GRUNDY_OK);
    assert_opens_with(plot, "svg", "<svg ");
    assert_opens_with(plot, "pdf", "%PDF-");
    assert_opens_with(graph, "csv", "id,");
    assert_int_equal(grundy_length(grundy_member(grundy_data(graph), "positions")), 151);
    assert_int_equal(grundy_render(graph, "dot", keep_opening, (char[OPENING_SIZE]){""}),
                     GRUNDY_LIMIT);
    grundy_result_free(plot);
    grundy_result_free(graph);
    grundy_free(game);
}

static void a_merge_leaves_jansson_to_its_other_users(void **state) {
    (void)state;
    json_t *ours = json_array();
    grundy_game *game = grundy_new();
    grundy_options *options = grundy_options_new();
    grundy_add_text(options, "file", "tests/formats/sweep-1.jsonl");
    grundy_add_text(options, "file", "examples/nim.game");
    ask(game, "merge", options, GRUNDY_BAD_INPUT);
    assert_non_null(strstr(grundy_error(game)->message, "not a row"));
    grundy_free(game);
    json_malloc_t allocate = NULL;
    json_free_t release = NULL;
    json_get_alloc_funcs(&allocate, &release);
    assert_true(allocate == malloc && release == free);
    assert_int_equal(json_array_append_new(ours, json_integer(1)), 0);
    json_decref(ours);
}

static void a_total_beyond_64_bits_is_a_text(void **state) {
    (void)state;
    grundy_game *game = interval_from(1);
    grundy_options *options = grundy_options_new();
    grundy_add_text(options, "query", "-(2**62) for n in 1..4");
    grundy_result *result = ask(game, "summary", options, GRUNDY_OK);
    const grundy_value *data = grundy_data(result);
    assert_int_equal(grundy_number(grundy_member(data, "count")), 4);
    assert_string_equal(grundy_text(grundy_member(data, "sum")), "-18446744073709551616");
    grundy_result_free(result);
    grundy_free(game);
}

static void choose_unused_path(char *pattern) {
    assert_int_equal(close(mkstemp(pattern)), 0);
    assert_int_equal(unlink(pattern), 0);
}

static void a_kept_answer_does_not_keep_its_checkpoint_locked(void **state) {
    (void)state;
    char path[] = "/tmp/grundy-checkpoint-XXXXXX";
    choose_unused_path(path);
    grundy_game *game = interval_from(1);
    const char *questions[] = {"period", "summary", "table"};
    grundy_result *kept[3];
    for (int i = 0; i < 3; i++) {
        grundy_options *options = grundy_options_new();
        grundy_add_text(options, "checkpoint", path);
        grundy_add_number(options, "to", 50 + i);
        kept[i] = ask(game, questions[i], options, GRUNDY_OK);
    }
    for (int i = 0; i < 3; i++) {
        grundy_result_free(kept[i]);
    }
    grundy_free(game);
    assert_int_equal(unlink(path), 0);
}

typedef struct {
    char path[32];
    bool was_refused;
} Rival;

static grundy_options *long_sweep(const char *path) {
    grundy_options *options = grundy_options_new();
    grundy_add_text(options, "game", "0.?07");
    grundy_add_number(options, "to", 100000000);
    grundy_add_text(options, "out", path);
    return options;
}

static bool go_on_until_sweeping(void *data, const char *unit, int64_t done, int64_t total) {
    (void)data, (void)done, (void)total;
    return unit == NULL;
}

/* Once the first sweep is under way, starts the same on another game, and then ends both. */
static bool start_rival(void *data, const char *unit, int64_t done, int64_t total) {
    Rival *rival = data;
    if (go_on_until_sweeping(NULL, unit, done, total)) {
        return true;
    }
    grundy_game *game = grundy_new();
    grundy_on_progress(game, go_on_until_sweeping, NULL);
    grundy_options *options = long_sweep(rival->path);
    rival->was_refused |= grundy_ask(game, "sweep", options, NULL) == GRUNDY_BAD_INPUT &&
                          strstr(grundy_error(game)->message, "in use") != NULL;
    grundy_options_free(options);
    grundy_free(game);
    return false;
}

static void two_games_of_one_process_do_not_sweep_the_same_rows(void **state) {
    (void)state;
    Rival rival = {.path = "/tmp/grundy-sweep-XXXXXX"};
    choose_unused_path(rival.path);
    grundy_game *game = grundy_new();
    grundy_on_progress(game, start_rival, &rival);
    ask(game, "sweep", long_sweep(rival.path), GRUNDY_CANCELLED);
    grundy_free(game);
    assert_int_equal(unlink(rival.path), 0);
    assert_true(rival.was_refused);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_starts_from_the_params_in_force),
        cmocka_unit_test(questions_leave_the_params_alone),
        cmocka_unit_test(one_result_gives_every_format),
        cmocka_unit_test(a_merge_leaves_jansson_to_its_other_users),
        cmocka_unit_test(a_total_beyond_64_bits_is_a_text),
        cmocka_unit_test(a_kept_answer_does_not_keep_its_checkpoint_locked),
        cmocka_unit_test(two_games_of_one_process_do_not_sweep_the_same_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
