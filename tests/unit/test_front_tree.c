/* What the front end builds from correct text. */
#include <string.h>

#include "tests/unit/front_support.h"

static const char NAMES[] = "param a = 1 param b = 1 param c = 1 param d = 1 param xs = []\n"
                            "position h(n) position end";

static const Node *value_of(Front *front, const char *query) {
    assert_string_equal(front_query(front, query), "");
    return front->query->value;
}

static void check_trees(Front *front, const char *const (*cases)[2], size_t count) {
    assert_string_equal(front_load(front, NAMES), "");
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(front_show(front, value_of(front, cases[i][0])), cases[i][1]);
    }
}

static void precedence_and_associativity(void **state) {
    static const char *const CASES[][2] = {
        {"if a then b else c or d", "(if a b (or c d))"},
        {"if a then if b then 1 else 2 else if c then 3 else 4", "(if a (if b 1 2) (if c 3 4))"},
        {"1 + if a then b else c + d", "(+ 1 (if a b (+ c d)))"},
        {"a or b and not c == d", "(or a (and b (not (== c d))))"},
        {"a or b or c", "(or (or a b) c)"},
        {"not a and b", "(and (not a) b)"},
        {"not a not in b", "(not (not-in a b))"},
        {"1 <= a < b != c", "(<=,<,!= 1 a b c)"},
        {"(a < b) == c", "(== (< a b) c)"},
        {"a == (b < c)", "(== a (< b c))"},
        {"a in b..c | d", "(in a (.. b (| c d)))"},
        {"a | b ^ c & d", "(| a (^ b (& c d)))"},
        {"a & b << c + d", "(& a (<< b (+ c d)))"},
        {"a & 1 == 0", "(== (& a 1) 0)"},
        {"a >> b << c", "(<< (>> a b) c)"},
        {"a - b - c + d", "(+ (- (- a b) c) d)"},
        {"a + b * c / d % 2", "(+ a (% (/ (* b c) d) 2))"},
        {"-a * ~b", "(* (- a) (~ b))"},
        {"-a ** b ** c", "(- (** a (** b c)))"},
        {"a ** -b * c", "(* (** a (- b)) c)"},
        {"-xs[a] ** 2", "(- (** (index xs a) 2))"},
    };
    check_trees(*state, CASES, COUNT_OF(CASES));
}

static void lists_and_calls(void **state) {
    static const char *const CASES[][2] = {
        {"[[], {}, [1,], {1..3, 7}]", "(list list set-list (list 1) (set-list (.. 1 3) 7))"},
        {"{x for x in xs, y in x, if y where [p, q,] = y, r = p,}",
         "(set-each x for x xs for y x if y where p q y where r p)"},
        {"sum(h(x) for x in xs)", "(sum (each (h x) for x xs))"},
        {"max(a, b,)", "(max a b)"},
        {"xs[a][b]", "(index (index xs a) b)"},
        {"xs[a + 1..b]", "(slice xs (+ a 1) b)"},
        {"xs[a + 1..]", "(slice xs (+ a 1) 9223372036854775807)"},
        {"xs[..b - 1]", "(slice xs 0 (- b 1))"},
        {"xs[a := b, c := d,]", "(update xs a b c d)"},
        {"end + end() + nothing", "(+ (+ end end) nothing)"},
    };
    check_trees(*state, CASES, COUNT_OF(CASES));
}

static void literals(void **state) {
    static const char *const CASES[][2] = {
        {"[1_000_000, 007, 0xfF, 0b101, 12e3, 0e99]", "(list 1000000 7 255 5 12000 0)"},
        {"[9e18, 0x7fffffffffffffff]", "(list 9000000000000000000 9223372036854775807)"},
        {"['X', 'é', '\\'', '\"', '#']", "(list 88 233 39 34 35)"},
        {"\"a#\\\"\\\\\\n\\u{1F600}😀\"", "(list 97 35 34 92 10 128512 128512)"},
        {"[true, false]", "(list true false)"},
        {"1..2", "(.. 1 2)"},
    };
    check_trees(*state, CASES, COUNT_OF(CASES));
    assert_true(value_of(*state, "\"a\"")->is_text);
    assert_false(value_of(*state, "['a']")->is_text);
}

static void every_statement(void **state) {
    Front *front = *state;
    assert_string_equal(
        front_load(front, "\xEF\xBB\xBF# \xFF\x01 any bytes\r\nmisere\tloopy\r\n"
                          "position 堆(größe, s: signed, f: bool, l: signed list, b: bag,\n"
                          "           text: text, game: game,) if größe < limit\n"
                          "  move -> game for k in 1..2,\n"
                          "param limit = 9\n"
                          "  symmetry game for k in l\n"
                          "  formula sg = x where x = s formula losing = f\n"
                          "def start = nothing\n"
                          "claim \"title\": true for k in [1],\n"
                          "param other = 1\n"
                          "claim \"a\" == \"a\""),
        "");
    const Program *program = front->program;
    const KindNode *kind = program->main_kind;
    assert_true(program->convention == PLAY_LOOPY_MISERE);
    assert_string_equal(kind->name, "堆");
    static const FieldType TYPES[] = {FIELD_NUMBER, FIELD_NUMBER, FIELD_BOOL, FIELD_LIST,
                                      FIELD_BAG,    FIELD_TEXT,   FIELD_GAME};
    assert_int_equal(kind->fields.count, COUNT_OF(TYPES));
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        assert_int_equal(kind->fields.items[i].type, TYPES[i]);
        assert_int_equal(kind->fields.items[i].is_signed, i == 1 || i == 3);
    }
    assert_string_equal(front_show(front, kind->guard), "(< größe limit)");
    assert_string_equal(front_show(front, kind->sg_formula), "(let x where x s)");
    assert_string_equal(front_show(front, kind->losing_formula), "f");
    assert_int_equal(kind->moves.count, 1);
    assert_int_equal(kind->symmetries.count, 1);
    assert_int_equal(program->definitions.count, 3);
    assert_ptr_equal(program->start, program->definitions.items[1]);
    assert_string_equal(program->claims.items[0]->title, "title");
    assert_null(program->claims.items[1]->title);
}

static void labels(void **state) {
    Front *front = *state;
    static const char TEXT[] = "position h(n) move \"{{a}} {k + 1}{ {k, '}'} }\\\"\" -> h(k)\n"
                               "  scores k for k in 0..n - 1";
    assert_string_equal(front_load(front, TEXT), "");
    const MoveNode *move = front->program->main_kind->moves.items[0];
    assert_true(front->program->convention == PLAY_SCORING && move->has_label);
    assert_int_equal(move->label.count, 4);
    assert_string_equal(move->label.items[0].text, "{a} ");
    assert_string_equal(front_show(front, move->label.items[1].value), "(+ k 1)");
    assert_int_equal(move->label.items[1].value->span.start, strstr(TEXT, "k + 1") - TEXT);
    assert_string_equal(front_show(front, move->label.items[2].value), "(set-list k 125)");
    assert_string_equal(move->label.items[3].text, "\"");
    assert_ptr_equal(move->score->local, move->clauses.items[0].names.items[0]);
}

static void inner_names_hide_outer_ones(void **state) {
    Front *front = *state;
    assert_string_equal(front_load(front, "param n = 1 def len(x) = x\n"
                                          "position h(n) move -> h(n) where n = n - 1"),
                        "");
    const KindNode *kind = front->program->main_kind;
    const Clause *clause = &kind->moves.items[0]->clauses.items[0];
    assert_ptr_equal(clause->value->children.items[0]->local, kind->field_names.items[0]);
    assert_ptr_equal(kind->moves.items[0]->result->children.items[0]->local,
                     clause->names.items[0]);
    assert_int_equal(value_of(front, "len(1)")->type, NODE_GLOBAL);
    assert_int_equal(value_of(front, "abs(1)")->type, NODE_BUILTIN);
    assert_int_equal(value_of(front, "n for a in [1], param n in 1..a")->type, NODE_GLOBAL);
    assert_int_equal(value_of(front, "n where a = 1, param n = a")->type, NODE_GLOBAL);
    assert_ptr_equal(front->query->clauses.items[1].param, front->program->definitions.items[0]);
}

static void recursion_and_solving_are_traced(void **state) {
    Front *front = *state;
    assert_string_equal(front_load(front, "def top(n) = even(n)\n"
                                          "def even(n) = n == 0 or odd(n - 1)\n"
                                          "def odd(n) = third(n) or leaf(n)\n"
                                          "def third(n) = even(n)\n"
                                          "def leaf(n) = losing(n)\n"
                                          "def self(n) = self(n) + plain\n"
                                          "def plain = 1"),
                        "");
    for (size_t i = 0; i < 7; i++) {
        const Definition *definition = front->program->definitions.items[i];
        assert_int_equal(definition->is_recursive, "0111010"[i] - '0');
        assert_int_equal(definition->solves, "1111100"[i] - '0');
    }
}

static void types_are_claimed_only_when_certain(void **state) {
    static const struct {
        const char *query;
        StaticType type;
    } CASES[] = {
        {"a", TYPE_UNKNOWN},
        {"a - 1", TYPE_INTEGER},
        {"a - b", TYPE_UNKNOWN}, /* they may be boards */
        {"a + 1", TYPE_INTEGER},
        {"a + 0", TYPE_UNKNOWN},
        {"a + (b - c)", TYPE_UNKNOWN},
        {"a * 2", TYPE_UNKNOWN},
        {"a * [1]", TYPE_LIST},
        {"0 + h(1)", TYPE_GAME},
        {"h(1) == b - c", TYPE_TRUTH},
        {"if a then 0 else h(1)", TYPE_UNKNOWN},
        {"sum(h(x) for x in xs)", TYPE_UNKNOWN},
        {"x for x in [1..3, 7]", TYPE_INTEGER},
        {"x for x in [(1..3), 7]", TYPE_UNKNOWN},
        {"x for x in [(1..3)]", TYPE_LIST},
        {"x for x in [1, true, 2]", TYPE_UNKNOWN},
        {"x for [x] in [[1]]", TYPE_UNKNOWN},
    };
    assert_string_equal(front_load(*state, NAMES), "");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_int_equal(value_of(*state, CASES[i].query)->static_type, CASES[i].type);
    }
}

static void hints_for_slips_that_show_at_run_time(void **state) {
    Front *front = *state;
    assert_string_equal(front_load(front, NAMES), "");
    value_of(front, "k for k in 1..b / a if a > 0");
    assert_string_equal(front->query->clauses.items[0].value->children.items[1]->hint,
                        "clauses read left to right: put the `if` before the clause that divides");
    value_of(front, "k for k in 1..b / a if b > 0");
    assert_null(front->query->clauses.items[0].value->children.items[1]->hint);
    value_of(front, "k if a > 0 for k in 1..b / a");
    assert_null(front->query->clauses.items[1].value->children.items[1]->hint);
    assert_string_equal(value_of(front, "count(x for x in xs if x > 0)")->hint,
                        "put the test in front: `count(p for x in xs)`");
    assert_null(value_of(front, "count(x > 1 for x in xs if x > 0)")->hint);
    assert_string_equal(value_of(front, "a == b % 4 == 0")->hint,
                        "comparisons chain, so add parentheses: `losing(g) == (n % 4 == 0)`");
    assert_null(value_of(front, "1 <= a <= b")->hint);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FRONT_TEST(precedence_and_associativity),
        FRONT_TEST(lists_and_calls),
        FRONT_TEST(literals),
        FRONT_TEST(every_statement),
        FRONT_TEST(labels),
        FRONT_TEST(inner_names_hide_outer_ones),
        FRONT_TEST(recursion_and_solving_are_traced),
        FRONT_TEST(types_are_claimed_only_when_certain),
        FRONT_TEST(hints_for_slips_that_show_at_run_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
