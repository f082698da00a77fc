/* Whole messages, with their places and cures. */
#include "tests/unit/front_support.h"

typedef struct {
    const char *text, *diagnostics;
} Case;

static void check_queries(Front *front, const Case *cases, size_t count) {
    assert_string_equal(front_load(front, "param m = 3 position heap(n) def both(a, b) = a"), "");
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(front_query(front, cases[i].text), cases[i].diagnostics);
    }
}

static void check_files(Front *front, const Case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(front_load(front, cases[i].text), cases[i].diagnostics);
    }
}

static const Case SLIPS[] = {
    {"2^10", "1:1: warning: `^` is XOR, not a power [a power is `**`, as in `2 ** 10`]"},
    {"10^9 + 7", "1:1: warning: `^` is XOR, not a power [a power is `**`, as in `2 ** 10`]"},
    {"3 * 10 ^ 9", "1:1: warning: `^` is XOR, not a power [a power is `**`, as in `2 ** 10`]"},
    {"2 ^ m", "1:1: warning: `^` is XOR, not a power [a power is `**`, as in `2 ** 10`]"},
    {"3 ^ 4", "1:1: warning: `^` is XOR, not a power [a power is `**`, as in `2 ** 10`]"},
    {"[m ^ 1, m ^ 2, m % 2 ^ 1, m / 2 ^ m, 1 ^ 2 ^ 3, 0b10 ^ 0b11, 1 ^ m]", ""},
    {"m[-1]", "1:3: indices do not count from the end [write `len(xs) - 1`]"},
    {"m[-2..]", "1:3: indices do not count from the end [write `len(xs) - 2`]"},
    {"m[..-1]", "1:5: indices do not count from the end [write `len(xs) - 1`]"},
    {"m[0 := -1, -3 := 0]", "1:12: indices do not count from the end [write `len(xs) - 3`]"},
    {"losing(heap(m)) == m % 4 == 0", "1:1: a truth is compared with a number [comparisons chain, "
                                      "so add parentheses: `losing(g) == (n % 4 == 0)`]"},
    {"count(x for x in 1..9 if x > m)", "1:7: `count` counts truths, and this is not one [put the "
                                        "test in front: `count(p for x in xs)`]"},
    {"1 if m else 2",
     "1:3: the condition comes first in this language [write `if c then x else y`]"},
    {"max(0, 1 if m else 2)",
     "1:10: the condition comes first in this language [write `if c then x else y`]"},
    {"[1 if m else 2 for x in m]",
     "1:4: the condition comes first in this language [write `if c then x else y`]"},
    {"m // 2", "1:3: `//` is not part of this language [write `/`, which rounds down; a comment "
               "starts with `#`]"},
    {"m && m", "1:3: `&&` is not part of this language [write `and`]"},
    {"m || m", "1:3: `||` is not part of this language [write `or`]"},
    {"!m", "1:1: `!` is not part of this language [write `not`]"},
    {"0..<m",
     "1:2: `..<` is not part of this language [a range includes both ends: write `0..n - 1`]"},
    {"m∈m", "1:2: `∈` is not part of this language [write `in`]"},
    {"m；", "1:2: `；` is not part of this language [leave it out: a statement ends where the next "
            "begins]"},
    {"m\u2063+ 1",
     "1:2: there is an invisible character here, U+2063 [replace it with an ordinary space]"},
    {"(1, 2)", "1:3: there are no tuples in this language [write a list: `[a, b]`]"},
    {"a for a, b in m", "1:8: several names are bound at once in square brackets [write `for [a, "
                        "b] in xs`, or `where [a, b] = pair`]"},
    {"a for (a, b) in m", "1:7: several names are bound at once in square brackets [write `for [a, "
                          "b] in xs`, or `where [a, b] = pair`]"},
    {"m = 1", "1:3: `=` does not compare [write `==`]"},
    {"a where a == 1", "1:11: a name is given its value with `=` [write `=`]"},
    {"m[1:2]", "1:4: a slice is not written with `:` [write `xs[i..j]`, which includes both ends]"},
    {"1..2..3", "1:5: a range has only two ends [for a step, write `[2 * i for i in 0..n]`]"},
    {"remove(m, 0)", "1:1: `remove` is not defined [did you mean `remove_at`?]"},
    {"range(3)", "1:1: `range` is not defined [a range is written `a..b`, and includes both ends]"},
    {"m xor 2", "1:3: `xor` is not a keyword [XOR is written `a ^ b`]"},
    {"m mod 2", "1:3: `mod` is not a keyword [the remainder is written `a % b`]"},
};

static void slips(void **state) {
    check_queries(*state, SLIPS, COUNT_OF(SLIPS));
}

static const Case SYNTAX[] = {
    {"", "1:1: expected a value, but found the end of the query [a query is written `heap(7)` or "
         "`heap(n) for n in 0..20`]"},
    {"1 + * 2", "1:5: expected a value, but found `*` [add a value after `+`]"},
    {"nim 5000", "1:5: a `(` or an operator is missing after `nim` [for a position or a call, "
                 "write `nim(5000)`]"},
    {"w 3, 4 + w 1 2",
     "1:3: a `(` or an operator is missing after `w` [for a position or a call, write `w(3, 4)`]"},
    {"nim 2 ** 9", "1:5: a `(` or an operator is missing after `nim` [for a position or a call, "
                   "write `nim(...)`]"},
    {"1 2", "1:3: did not expect a number here [an operator or a comma may be missing before it]"},
    {"heap(1", "1:7: the `(` on line 1 is not closed [add `)` here or earlier]"},
    {"[1,\n(2]", "2:3: the `(` on line 2 is not closed [add `)` here or earlier]"},
    {"1)", "1:2: this `)` closes nothing [remove it, or add the bracket that it should close]"},
    {"if m then 1", "1:12: expected `else`, but found the end of the query [a choice is written "
                    "`if c then x else y`, with both branches]"},
    {"(x for x in m)",
     "1:4: these clauses need square brackets of their own [write `[x for x in xs]`]"},
    {"max(x for x in m, 3)", "1:19: expected a name or `)`, but found a number [clauses go with a "
                             "lone argument; among several, write `[x for x in xs]`]"},
    {"1 if m > 1, m < 3", "1:11: a comma cannot follow a condition [join conditions with `and`, "
                          "and start another loop with `for`]"},
    {"x fro x in m", "1:3: `fro` is not a keyword [did you mean `for`?]"},
    {"[move for move in m]",
     "1:2: `move` is a keyword, so it cannot be a name [choose another name, such as `move_`]"},
    {"9223372036854775808",
     "1:1: this number does not fit in 64 bits [the largest is 9223372036854775807, about 9e18]"},
    {"1e19",
     "1:1: this number does not fit in 64 bits [the largest is 9223372036854775807, about 9e18]"},
    {"1e99999999999999999999",
     "1:1: this number does not fit in 64 bits [the largest is 9223372036854775807, about 9e18]"},
    {"0x8000000000000000",
     "1:1: this number does not fit in 64 bits [the largest is 9223372036854775807, about 9e18]"},
    {"2m", "1:1: this is not a number [numbers look like 42, 1_000, 1e18, 0xff or 0b101; a product "
           "is `2 * n`]"},
    {"1.5", "1:1: numbers are whole in this language [a range is written `1..5`, and a "
            "take-and-break code `code \"0.77\"`]"},
    {"'ab'", "1:1: single quotes hold exactly one character [text goes in double quotes]"},
    {"\"ab", "1:1: this quote is not closed [add the closing \" on the same line]"},
    {"\"a\\q\"",
     "1:3: this is not an escape [the escapes are \\\\ \\\" \\' \\n \\r \\t and \\u{e9}]"},
};

static void syntax(void **state) {
    check_queries(*state, SYNTAX, COUNT_OF(SYNTAX));
}

static const Case NAMES[] = {
    {"haep(1)", "1:1: `haep` is not defined [did you mean `heap`?]"},
    {"neighbors(m)", "1:1: `neighbors` is not defined [did you mean `neighbours`?]"},
    {"True", "1:1: `True` is not defined [did you mean `true`?]"},
    {"totl for total in m", "1:1: `totl` is not defined [did you mean `total`?]"},
    {"z", "1:1: `z` is not defined [bind it with `for` or `where`, or declare it with `param`]"},
    {"kayles(1)", "1:1: `kayles` is not defined [declare it with `position` or `def`, or bring it "
                  "in with `use`]"},
    {"1 for a in b, b in m",
     "1:12: `b` is not defined [clauses read left to right: bind it before it is used]"},
    {"heap(1, 2)", "1:1: `heap` takes 1 argument, but is given 2 [write `heap(n)`]"},
    {"both", "1:1: `both` takes 2 arguments, but is given 0 [write `both(a, b)`]"},
    {"gcd(1)", "1:1: `gcd` takes 2 arguments, but is given 1 [write `gcd(a, b)`]"},
    {"len", "1:1: `len` is a built-in function, not a value [write `len(xs)`]"},
    {"m(1)", "1:1: `m` is a value, not a function [an item of a list is `xs[i]`, and a product is "
             "`a * (b)`]"},
    {"max(1, 2) where max = 1",
     "1:1: `max` is a value, not a function [it hides the built-in of that name; rename it]"},
    {"a for [a, a, _, _] in m", "1:11: `a` is named twice [give each its own name]"},
    {"1 for m in 1..2", "1:7: this hides the param `m`, so the rules would not see it [write "
                        "`param m` to set it, or choose another name]"},
    {"1 for param M in 1..2", "1:13: `M` is not a param of this file [did you mean `m`?]"},
    {"[1 for param m in 1..2]",
     "1:14: a param can be set only by the clauses of a claim or a query [leave out `param`, or "
     "move the binder out to the claim or the query]"},
};

static void names(void **state) {
    check_queries(*state, NAMES, COUNT_OF(NAMES));
}

static const Case TYPES[] = {
    {"heap(1) + 1",
     "1:1: `+` cannot combine a game with a number [the value of a game is `sg(g)`]"},
    {"[1] + 2", "1:1: `+` cannot combine a list with a number [put a single item in brackets, "
                "`[x]`, or take one with `xs[i]`]"},
    {"[1] * [2]", "1:1: `*` cannot combine a list with a list [one side must be a count]"},
    {"heap(1) ^ heap(2)",
     "1:1: each side of `^` must be a number, but this is a game [the value of a game is `sg(g)`]"},
    {"(m < 1) | (m > 2)", "1:1: each side of `|` must be a number, but this is a truth [truths are "
                          "combined with `and`, `or` and `!=`]"},
    {"heap(3) == 3", "1:1: a game is compared with a number [the value of a game is `sg(g)`]"},
    {"1 if m % 2", "1:6: a condition must be a truth, but this is a number [compare it with "
                   "something, as in `x != 0`]"},
    {"k for k in 9", "1:12: what follows `in` must be a list, but this is a number [write a range "
                     "such as `1..n`, or a list such as `[x]`]"},
    {"heap(true)", "1:6: the field `n` of `heap` must be a number, but this is a truth [write `if "
                   "c then 1 else 0`]"},
    {"a for [a, b] in 1..2", "1:7: only a list can be taken apart, but this binds a number [bind "
                             "one name, without brackets]"},
};

static void types(void **state) {
    check_queries(*state, TYPES, COUNT_OF(TYPES));
}

static const Case STATEMENTS[] = {
    {"misère", "1:1: `misère` is not a keyword [did you mean `misere`?]"},
    {"Position h(n)\n  move -> h(n - 1)\ndef a = h(1)",
     "1:1: `Position` is not a keyword [did you mean `position`?]"},
    {"n = 5\ndef a = n", "1:1: did not expect `n` here [a statement starts with param, def, use, "
                         "position, move, code, symmetry, formula, claim, misere or loopy]"},
    {"def f(x) = return x",
     "1:12: `return` is not a keyword [leave it out: a def is one expression]"},
    {"def f(code) = 1",
     "1:7: `code` is a keyword, so it cannot be a name [choose another name, such as `code_`]"},
    {"claim true for a in [], move in []",
     "1:25: `move` is a keyword, so it cannot be a name [choose another name, such as `move_`]"},
    {"def a = 0, 2, 7", "1:10: several values need square brackets [write a list: `[a, b]`]"},
    {"param a = 0, 2", "1:12: several values need square brackets [write a list: `[a, b]`]"},
    {"def a = 0, b = 2",
     "1:10: did not expect `,` here [a def is written `def name(x, y) = value`]"},
    {"def f() = 1", "1:7: a def without parameters has no parentheses [leave them out]"},
    {"def f(xs) = x for x in xs", "1:19: a def has one value, so its only clause is `where` [a "
                                  "list is written `[x for x in xs]`]"},
    {"def a = 1\nposition a", "2:10: `a` is already declared on line 1 [rename one of them]"},
    {"param n = n + 1", "1:11: `n` is defined by itself [a recurrence needs a parameter: `def f(n) "
                        "= ... f(n - 1) ...`]"},
    {"move -> nothing\nmove -> nothing",
     "1:1: this `move` has no `position` above it [declare one first, such as `position heap(n)`]"},
    {"position h(xs: lst)", "1:16: `lst` is not a type of field [did you mean `list`?]"},
    {"position h(n: int)", "1:15: `int` is not a type of field [a whole number needs no type; the "
                           "others are bool, list, bag, text, game, board and graph]"},
    {"position h(n: list signed)",
     "1:20: a field has one type [`signed` goes before the type, and a comma between two fields]"},
    {"position h move h", "1:17: expected text in quotes or `->`, but found `h` [a move is written "
                          "`move \"label\" -> result for k in 1..n if condition`]"},
    {"position h move -> 1", "1:20: the result of a move must be a game, but this is a number "
                             "[name a position, such as `heap(n)`, or write `nothing`]"},
    {"position h move -> h if true scores 1",
     "1:30: `scores` is out of place [write it once, before the clauses: `move -> result scores "
     "points for ...`]"},
    {"loopy position h move -> h scores 1",
     "1:35: a game with `scores` cannot be `loopy` [a scoring game ends, and is won on points: "
     "leave out one of the two]"},
    {"position h move \"a {k\" -> h",
     "1:20: this `{` in the label is not closed [add `}`, or write `{{` for a brace itself]"},
    {"position h move \"a }\" -> h",
     "1:20: this `}` in the label closes nothing [write `}}` for a brace itself]"},
    {"position h move \"{1 +}\" -> h",
     "1:22: expected a value, but found `}` [add a value after `+`]"},
    {"position h move \"é {K}\" -> h for k in []", "1:21: `K` is not defined [did you mean `k`?]"},
    {"position h formula winning = true", "1:20: a formula gives `sg` or `losing`, not `winning` "
                                          "[write `formula sg = ...` or `formula losing = ...`]"},
    {"position h formula sg = 0\nformula sg = 0", "2:9: `h` already has a formula for `sg` on line "
                                                  "1 [keep one, and state the other as a claim]"},
    {"claim 1", "1:7: a claim must be a truth, but this is a number [compare it with something, as "
                "in `x != 0`]"},
};

static void statements(void **state) {
    check_files(*state, STATEMENTS, COUNT_OF(STATEMENTS));
}

static const Case SOLVING_IN_RULES[] = {
    {"position h move -> h if losing(h)",
     "1:25: a move cannot use `losing` [solving depends on it; ask in a claim or a query instead]"},
    {"position h if f def f = g def g = winning(0)",
     "1:15: a position's `if` cannot use `f`, which needs `winning` [solving depends on it; ask in "
     "a claim or a query instead]"},
    {"position h symmetry h * sg(0)",
     "1:25: a symmetry cannot use `sg` [solving depends on it; ask in a claim or a query instead]"},
    {"position h formula sg = sg(h)",
     "1:25: a formula cannot use `sg` [solving depends on it; ask in a claim or a query instead]"},
    {"param p = sg(0) position h formula sg = p",
     "1:11: a param cannot use `sg` [solving depends on it; ask in a claim or a query instead]"},
};

static void solving_in_rules(void **state) {
    check_files(*state, SOLVING_IN_RULES, COUNT_OF(SOLVING_IN_RULES));
}

static const Case CODES[] = {
    {"position h(n) code \"0.7g\"", "1:24: `g` does not belong here in a code [codes look like "
                                    "0.137, .07, 4.7, 0.3F, 0.1[37] or 4!.0]"},
    {"position h(n) code \"0.[3]7\"", "1:26: `7` does not belong here in a code [codes look like "
                                      "0.137, .07, 4.7, 0.3F, 0.1[37] or 4!.0]"},
    {"position h(n) code \"77\"", "1:21: a code has a point, with at most one digit before it "
                                  "[codes look like 0.137, .07, 4.7, 0.3F, 0.1[37] or 4!.0]"},
    {"position h(n) code \"1.7\"",
     "1:21: the digit before the point must leave two heaps or more, as 4, 8 and C do [a move that "
     "takes no stones must split the heap]"},
    {"position h(n) code \"20.017\"",
     "1:21: a second digit before the point adds stones, so heaps could grow without end [keep one "
     "digit there, or write `move` lines with a largest heap, and `loopy`]"},
    {"position h(n) code \"0.{2\"", "1:23: this `{` is not closed after its numbers [list how many "
                                    "heaps may be left, as in 0.{2,3} or 0.{2+}]"},
    {"position h(n) code \"0.{2,}\"",
     "1:26: a number belongs here [list how many heaps may be left, as in 0.{2,3} or 0.{2+}]"},
    {"position h(n) code \"0.{257}\"",
     "1:24: a code cannot count more than 256 heaps [write a `move` over `partitions` instead]"},
    {"position h(n) code \"0.[3\"",
     "1:23: the repeating tail is not closed [add `]`, as in 0.1[37]]"},
    {"position h(n) code \"0.[]\"",
     "1:23: the repeating tail is empty [put the digits that repeat inside it, as in 0.1[37]]"},
    {"position h(a, b) code \"0.7\"", "1:23: a code needs a position whose only field is a number "
                                      "[put it under a position such as `position heap(n)`]"},
};

static void codes(void **state) {
    check_files(*state, CODES, COUNT_OF(CODES));
}

static const Case SEVERAL_ERRORS_IN_ORDER_OF_PLACE[] = {
    {"def a = lenn([]) + b(1)\ndef b(x) = [x,\n  2\nposition h(n)\n  move -> h(n // 2)\n  move -> "
     "h(N)\nclaim a > 0 ;",
     "1:9: `lenn` is not defined [did you mean `len`?]\n"
     "3:4: the `[` on line 2 is not closed [add `]` here or earlier]\n"
     "5:15: `//` is not part of this language [write `/`, which rounds down; a comment starts with "
     "`#`]\n"
     "6:13: `N` is not defined [did you mean `n`?]\n"
     "7:13: `;` is not part of this language [leave it out: a statement ends where the next "
     "begins]"},
};

static void several_errors_in_order_of_place(void **state) {
    check_files(*state, SEVERAL_ERRORS_IN_ORDER_OF_PLACE,
                COUNT_OF(SEVERAL_ERRORS_IN_ORDER_OF_PLACE));
}

static void text_in_another_encoding(void **state) {
    assert_string_equal(front_load(*state, "mis\xE8re \xFF"),
                        "1:4: this is not UTF-8 text: it holds the byte 0xE8 [a game is plain "
                        "text, saved as UTF-8]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FRONT_TEST(slips),
        FRONT_TEST(syntax),
        FRONT_TEST(names),
        FRONT_TEST(types),
        FRONT_TEST(statements),
        FRONT_TEST(solving_in_rules),
        FRONT_TEST(codes),
        FRONT_TEST(several_errors_in_order_of_place),
        FRONT_TEST(text_in_another_encoding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
