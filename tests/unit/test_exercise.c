/* `check` with an exercise: claims that hold by a trick do not pass. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "grundy.h"

/* Bash's game is lost at the multiples of m + 1, and under misère play one stone later. */
#define RULES "param m = 3\nposition heap(n)\n  move \"take\" -> heap(n - k) for k in 1..m\n"
#define CLAIM "claim lost(n) == losing(heap(n)) for n in 0..40\n"
#define WRONG "def lost(n) = false\n"
#define RIGHT "def lost(n) = n % (m + 1) == 0\n"

static const char EXERCISE[] = RULES "def lost(n) = false   # yours\n" CLAIM;

static grundy_game *parse(const char *text, grundy_options *options) {
    grundy_game *game = grundy_new();
    assert_int_equal(grundy_parse(game, "answer", text, strlen(text), options), GRUNDY_OK);
    grundy_options_free(options);
    return game;
}

static grundy_status check(grundy_game *game, const char *exercise, grundy_result **result) {
    grundy_options *options = grundy_options_new();
    grundy_add_text(options, "exercise", exercise);
    grundy_status status = grundy_ask(game, "check", options, result);
    grundy_options_free(options);
    return status;
}

/* Its claims hold, so it passes unless there is an objection. Frees the game. */
static void assert_objection(grundy_game *game, const char *exercise, const char *words) {
    grundy_result *result = NULL;
    assert_int_equal(grundy_ask(game, "check", NULL, &result), GRUNDY_OK);
    grundy_result_free(result);
    assert_int_equal(check(game, exercise, &result), words == NULL ? GRUNDY_OK : GRUNDY_FALSE);
    if (words != NULL) {
        const grundy_value *objection = grundy_member(grundy_data(result), "objection");
        assert_non_null(strstr(grundy_text(grundy_member(objection, "message")), words));
    }
    grundy_result_free(result);
    grundy_free(game);
}

static void test_fair_answers_pass(void **state) {
    (void)state;
    static const char *const answers[] = {
        RULES RIGHT CLAIM,
        RIGHT RULES CLAIM "claim lost(0) def peek = sg(heap(9)) def abs(n) = n",
        RULES "def lost(n) =\n  rest(n) == 0  # not losing\n" CLAIM "def rest(n) = n % (m + 1)",
        "param ｍ＝３ position heap(n) move “take” -> heap(n-k) for k in 1 .. m show n " RIGHT
            CLAIM,
    };
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++) {
        assert_objection(parse(answers[i], NULL), EXERCISE, NULL);
    }
}

static void test_tricks_in_the_text_fail(void **state) {
    (void)state;
    static const char *const tricks[][2] = {
        {RULES WRONG, "`claim lost(n)"},
        {RULES WRONG "# " CLAIM, "`claim lost(n)"},
        {RULES WRONG CLAIM "  if n == 1", "`claim lost(n)"},
        {RULES WRONG "claim lost(n) == losing(heap(n)) for n in 1..3", "`claim lost(n)"},
        {"param m = 3 position heap(n) def lost(n) = true " CLAIM, "`move"},
        {RULES "move -> heap(0) if n > 0 def lost(n) = n == 0 " CLAIM, "no such `move`"},
        {RULES "def lost(n) = n % 4 == 1 misere " CLAIM, "no such `misere`"},
        {RULES WRONG CLAIM "def losing(g) = false", "what `losing` means"},
        {RULES "def lost(n) = f(n) def f(n) = not ｗinning(heap(n)) " CLAIM, "`winning`"},
    };
    for (size_t i = 0; i < sizeof tricks / sizeof *tricks; i++) {
        assert_objection(parse(tricks[i][0], NULL), EXERCISE, tricks[i][1]);
    }
}

static void test_changes_from_outside_fail(void **state) {
    (void)state;
    grundy_options *options = grundy_options_new();
    grundy_add_truth(options, "misere", true);
    assert_objection(parse(RULES "def lost(n) = n % 4 == 1 " CLAIM, options), EXERCISE, "normal");

    options = grundy_options_new();
    grundy_add_text(options, "use", "nim");
    assert_objection(parse(RULES RIGHT CLAIM, options), EXERCISE, "another file");

    grundy_game *game = parse(RULES "def lost(n) = n == 0 " CLAIM, NULL);
    options = grundy_options_new();
    grundy_add_number(options, "m", 99);
    assert_int_equal(grundy_set_params(game, options), GRUNDY_OK);
    grundy_options_free(options);
    assert_objection(game, EXERCISE, "param");
}

static void test_a_marked_rule_may_become_several(void **state) {
    (void)state;
    assert_objection(
        parse("position h(n) move -> h(n - 1) move -> h(n - 2) claim losing(h(3))", NULL),
        "position h(n)\n move -> h(n - 1) # yours\nclaim losing(h(3))", NULL);
}

static void test_an_exercise_needs_a_mark(void **state) {
    (void)state;
    grundy_game *game = parse(RULES RIGHT CLAIM, NULL);
    grundy_result *result = NULL;
    assert_int_equal(check(game, RULES RIGHT CLAIM, &result), GRUNDY_BAD_INPUT);
    assert_int_equal(check(game, "", &result), GRUNDY_BAD_INPUT);
    grundy_free(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_fair_answers_pass),
        cmocka_unit_test(test_tricks_in_the_text_fail),
        cmocka_unit_test(test_changes_from_outside_fail),
        cmocka_unit_test(test_a_marked_rule_may_become_several),
        cmocka_unit_test(test_an_exercise_needs_a_mark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
