/* Input that is very deep, very long or damaged, and memory that runs out. */
#include <string.h>

#include "tests/unit/front_support.h"

static const char TOO_DEEP[] = "this expression is more than 1000 levels deep";

/* The head, then `count` of `opening`, the middle, and `count` of `closing`. A `@` is replaced by
 * the number of the repeat. */
static const char *build(Front *front, const char *head, const char *opening, const char *middle,
                         const char *closing, int count) {
    Text text = text_new(front->pool);
    text_add(&text, head);
    for (int i = 0; i < count; i++) {
        for (const char *at = opening; *at != '\0'; at++) {
            if (*at == '@') {
                text_add_integer(&text, i);
            } else {
                text_add_bytes(&text, at, 1);
            }
        }
    }
    text_add(&text, middle);
    for (int i = 0; i < count; i++) {
        text_add(&text, closing);
    }
    return text_string(&text);
}

static void check_only_error(Front *front, const char *text, const char *message) {
    front_load(front, text);
    assert_int_equal(front->diagnostics.count, 1);
    assert_string_equal(front->diagnostics.items[0].message, message);
}

static void at_and_past_each_limit(void **state) {
    static const struct {
        const char *head, *opening, *middle, *closing;
        int most;
        const char *message;
    } LIMITS[] = {
        {"def a = ", "1 - ", "1", "", MAX_TREE_DEPTH - 1, TOO_DEEP},
        {"def a = ", "[1, ", "1", "]", MAX_TREE_DEPTH - 1, TOO_DEEP},
        {"def a = ", "if true then 1 else ", "1", "", MAX_TREE_DEPTH - 1, TOO_DEEP},
        {"def a = ", "1 < ", "1", "", MAX_TREE_DEPTH - 1, TOO_DEEP},
        {"def a = ", "[1 for x in ", "[]", "]", MAX_TREE_DEPTH / 2 - 1, TOO_DEEP},
        {"claim true", " if true", "", "", MAX_CLAUSES, "there are more than 100 clauses here"},
        {"position p(", "f@, ", ")", "", MAX_FIELDS, "a position has at most 32 fields"},
        {"", "position p@ ", "", "", MAX_KINDS, "there are more than 250 kinds of position"},
        {"def f(", "x@, ", ") = 1", "", 100, "there are more than 100 names here"},
        {"def ", "x", " = 1", "", 200, "this name is longer than 200 bytes"},
        {"def a = max(", "1, ", ")", "", 1000,
         "`max` takes at most 1000 arguments, but is given 1001"},
    };
    Front *front = *state;
    for (size_t i = 0; i < COUNT_OF(LIMITS) * 2; i++) {
        const char *text =
            build(front, LIMITS[i / 2].head, LIMITS[i / 2].opening, LIMITS[i / 2].middle,
                  LIMITS[i / 2].closing, LIMITS[i / 2].most + (int)(i % 2));
        if (i % 2 == 0) {
            assert_string_equal(front_load(front, text), "");
        } else {
            check_only_error(front, text, LIMITS[i / 2].message);
        }
    }
}

static void far_too_deep(void **state) {
    Front *front = *state;
    check_only_error(front, build(front, "def a = ", "(", "1", ")", 1000000), TOO_DEEP);
    check_only_error(front, build(front, "def a = ", "1-", "1", "", 200000), TOO_DEEP);
    check_only_error(front, build(front, "def a = ", "-", "1", "", 200000), TOO_DEEP);
}

static void long_and_flat(void **state) {
    Front *front = *state;
    assert_string_equal(front_load(front, build(front, "def a = [", "@, ", "]", "", 100000)), "");
    assert_int_equal(front->program->definitions.items[0]->body->children.count, 100000);

    assert_string_equal(
        front_load(front, build(front, "def first = ", "d@ def d@ = ", "sg(first)", "", 50000)),
        "");
    const Definition *middle = front->program->definitions.items[25000];
    assert_true(middle->is_recursive && middle->solves);
}

static void errors_are_capped(void **state) {
    Front *front = *state;
    front_load(front, build(front, "", "def d@ = +\n", "", "", 1000));
    assert_int_equal(front->diagnostics.count, 20);
}

static void zero_bytes(void **state) {
    static const char BINARY[] = "def a = +\n\0\0\1\2";
    static const char COMMENT[] = "# \0\0\nposition p";
    assert_string_equal(front_load_source(*state, &(Source){"main", BINARY, sizeof BINARY - 1}),
                        "2:1: this is not UTF-8 text: it holds the byte 0x00 "
                        "[a game is plain text, saved as UTF-8]");
    assert_string_equal(front_load_source(*state, &(Source){"main", COMMENT, sizeof COMMENT - 1}),
                        "");
    assert_string_equal(front_load(*state, ""), "");
}

static const char SAMPLE[] =
    "use other(m = 2) param p = 3\n"
    "def f(x, y) = if x < y <= 3 then z[0 := 'é'] else {x..y}[1..] where z = [1e3], [w] = z\n"
    "position h(n) if n != 2 code \"4!.3[7]\"\n"
    "  move \"take {k + 1}\" -> h(n - k) scores 1 for k in 1..p / n if n > 0\n"
    "  symmetry h(n) formula sg = n\n"
    "claim \"t\": count(x > 0 for x in f(1, 2)) not in \"a\\n\" for param p in 1..2\n";

/* The helper checks that each load either succeeds or explains itself. */
static void damage_anywhere_is_reported(void **state) {
    static const char DAMAGE[] = " (]}\"',.x\n\xC3";
    Front *front = *state;
    front_add_file(front, "other.game", "param m = 1");
    assert_string_equal(front_load(front, SAMPLE), "");
    for (size_t at = 0; at < sizeof SAMPLE - 1; at++) {
        for (size_t i = at % 3; i < sizeof DAMAGE; i += 3) {
            char *text = pool_printf(front->pool, "%s", SAMPLE);
            text[at] = DAMAGE[i];
            front_load(front, text);
            for (size_t j = 0; j < front->diagnostics.count; j++) {
                Span span = front->diagnostics.items[j].span;
                assert_true(span.start <= span.end && span.end <= span.source->length);
            }
        }
    }
}

static void load_in_own_pool(void *data) {
    Front *front = data;
    Diagnostics diagnostics = {0};
    LoadRequest request = front->request;
    request.diagnostics = &diagnostics;
    load_program(front->pool, &request);
}

static void memory_may_run_out_anywhere(void **state) {
    Front *front = *state;
    front_add_file(front, "other.game", "param m = 1");
    front->request.main = front_add_file(front, "main", SAMPLE);
    Pool *root = front->pool;
    size_t before = front->budget.memory_used;
    bool is_done = false;
    int refusals = 0;
    for (size_t room = 1; !is_done; room += 101) {
        front->pool = pool_new(root);
        front->budget.memory_limit = front->budget.memory_used + room;
        is_done = context_try(&front->context, load_in_own_pool, front);
        assert_true(is_done || front->context.error.kind == ERROR_LIMIT);
        refusals += !is_done;
        pool_free(front->pool);
        front->pool = root;
        assert_int_equal(front->budget.memory_used, before);
    }
    assert_true(refusals > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FRONT_TEST(at_and_past_each_limit),
        FRONT_TEST(far_too_deep),
        FRONT_TEST(long_and_flat),
        FRONT_TEST(errors_are_capped),
        FRONT_TEST(zero_bytes),
        FRONT_TEST(damage_anywhere_is_reported),
        FRONT_TEST(memory_may_run_out_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
