/* Programs of several files. */
#include "tests/unit/front_support.h"

static Front *with_library(void **state) {
    Front *front = *state;
    front_add_file(front, "bash.game",
                   "param m = 3 def helper = 1\n"
                   "position bash(n) move -> bash(n - k) for k in 1..m\n"
                   "claim true");
    front_add_file(front, "wrap.game", "use bash position wrap(g: game)");
    front_add_file(front, "five.game", "use bash(m = 5)");
    front_add_file(front, "anti.game", "misere position anti(n)");
    front_add_file(front, "ring.game", "loopy position ring(n)");
    return front;
}

static const KindNode *kind_named(Front *front, const char *query) {
    assert_string_equal(front_query(front, query), "");
    return front->query->value->kind;
}

/* The param in the move of a `bash`. */
static const Definition *limit_of(const KindNode *bash) {
    return bash->moves.items[0]->clauses.items[0].value->children.items[1]->definition;
}

static void only_positions_are_brought_in(void **state) {
    Front *front = with_library(state);
    assert_string_equal(front_load(front, "use \"bash.game\" use wrap use bash param m = 1"), "");
    const Program *program = front->program;
    assert_int_equal(program->kinds.count, 2);
    assert_int_equal(program->definitions.count, 3);
    assert_int_equal(program->claims.count, 0);
    assert_string_equal(program->main_kind->name, "bash");
    assert_false(limit_of(program->main_kind)->is_own);
    assert_true(program->definitions.items[0]->is_own);
    assert_string_equal(front_query(front, "helper"),
                        "1:1: `helper` is not defined "
                        "[bind it with `for` or `where`, or declare it with `param`]");
    assert_string_equal(front_load(front, "use bash position own"), "");
    assert_string_equal(front->program->main_kind->name, "own");
}

static void settings_make_an_instance(void **state) {
    Front *front = with_library(state);
    assert_string_equal(front_load(front, "use wrap use bash(m = m + 1,) param m = 7"), "");
    assert_int_equal(front->program->kinds.count, 3);
    const Node *body = limit_of(kind_named(front, "bash(1)"))->body;
    assert_string_equal(front_show(front, body), "(+ m 1)");
    assert_true(body->children.items[0]->definition->is_own);
}

static void indirect_names_give_way(void **state) {
    Front *front = with_library(state);
    assert_string_equal(front_load(front, "use wrap"), "");
    assert_string_equal(kind_named(front, "bash(1)")->name, "bash");
    assert_string_equal(front_load(front, "use wrap position bash"), "");
    assert_ptr_equal(kind_named(front, "bash"), front->program->main_kind);
}

static void a_needless_option_changes_nothing(void **state) {
    Front *front = with_library(state);
    const Source *const used[] = {front_add_file(front, "top.game", "use five position top"),
                                  front_add_file(front, "variant.game", "use top position variant"),
                                  front->files.items[0], front->files.items[0]};
    front->request.used = used;
    front->request.used_count = COUNT_OF(used);
    assert_string_equal(front_load_source(front, used[0]), "");
    assert_string_equal(front_show(front, limit_of(kind_named(front, "bash(1)"))->body), "5");
    assert_string_equal(kind_named(front, "variant")->name, "variant");
    assert_string_equal(front->program->main_kind->name, "top");
}

static void errors(void **state) {
    static const char *const CASES[][2] = {
        {"use nim def a = nim(1)", "1:5: there is no game called `nim` "
                                   "[name one of the examples, or copy the rules into this text]"},
        {"use \"x/y\"", "1:5: cannot find the file \"x/y\" "
                        "[name one of the examples, or copy the rules into this text]"},
        {"use bash(helper = 1)", "1:10: bash.game has no param `helper` [it has `m`]"},
        {"use bash(M = 1)", "1:10: bash.game has no param `M` [did you mean `m`?]"},
        {"use bash(m = 1, m = 2)", "1:17: `m` is set twice [keep one of them]"},
        {"use bash(m = sg(0))", "1:14: a param cannot use `sg` "
                                "[solving depends on it; ask in a claim or a query instead]"},
        {"use bash claim true for param m in 1..2", "1:31: `m` is not a param of this file [leave "
                                                    "out `param`, or declare the name as a param]"},
        {"use bash\ndef bash = 1", "1:5: bash.game brings in `bash`, which is already declared on "
                                   "line 2 of main [rename one of them]"},
        {"use bash use bash(m = 1)",
         "1:14: bash.game brings in `bash`, which is already declared on line 2 of bash.game "
         "[use the file once, with one set of params]"},
        {"use anti", "1:5: anti.game is `misere`, but the file that uses it is not "
                     "[add the line `misere` to the file that uses it]"},
        {"use ring", "1:5: ring.game is `loopy`, but the file that uses it is not "
                     "[add the line `loopy` to the file that uses it]"},
        {"use self", "self.game:1:5: a file cannot use itself: self.game -> self.game "
                     "[remove this `use`, or rename the file if another one is meant]"},
        {"use ping", "pong.game:1:5: a file cannot use itself: ping.game -> pong.game -> ping.game "
                     "[move what the files share into a file of its own]"},
        {"misere use coins",
         "coins.game:1:39: a game with `scores` cannot be `misere` "
         "[a scoring game ends, and is won on points: leave out one of the two]"},
        {"use broken(m = 1) use broken(m = 2) def a = lost(1)",
         "broken.game:1:10: expected a value, but found the end of the file [add a value after "
         "`=`]"},
    };
    Front *front = with_library(state);
    front_add_file(front, "self.game", "use self");
    front_add_file(front, "ping.game", "use pong");
    front_add_file(front, "pong.game", "use ping");
    front_add_file(front, "coins.game", "position coins move -> nothing scores 1");
    front_add_file(front, "broken.game", "param m =");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_string_equal(front_load(front, CASES[i][0]), CASES[i][1]);
    }
}

static void the_option_makes_a_file_misere(void **state) {
    Front *front = with_library(state);
    front->request.misere = true;
    assert_string_equal(front_load(front, "use anti use bash"), "");
    assert_true(front->program->convention == PLAY_MISERE);
}

static void instances_cannot_multiply_without_end(void **state) {
    Front *front = *state;
    front_add_file(front, "f40.game", "param m = 1");
    for (int i = 0; i < 40; i++) {
        front_add_file(
            front, pool_printf(front->pool, "f%d.game", i),
            pool_printf(front->pool, "param m = 1 use f%d(m = 1) use f%d(m = 2)", i + 1, i + 1));
    }
    front_load(front, "use f0");
    assert_int_equal(front->diagnostics.count, 1);
    assert_string_equal(front->diagnostics.items[0].message, "more than 500 files are used");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FRONT_TEST(only_positions_are_brought_in),
        FRONT_TEST(settings_make_an_instance),
        FRONT_TEST(indirect_names_give_way),
        FRONT_TEST(a_needless_option_changes_nothing),
        FRONT_TEST(errors),
        FRONT_TEST(the_option_makes_a_file_misere),
        FRONT_TEST(instances_cannot_multiply_without_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
