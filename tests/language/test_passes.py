"""What the IR's passes and the machine's special cases treat in a way of their own, against Python.

`--plain` runs the same bytecode, so it is no oracle here.
"""

import functools
import itertools
import operator
import random

import test_language

GREATEST = 2**63 - 1
SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
         "==": operator.eq, "!=": operator.ne}
ITEMS = ["xs[i]", "min(xs[i], c)", "max(c, xs[i])", "xs[i] + c", "xs[i] - c", "c - xs[i]", "i"]


class Runs(test_language.LanguageTest):
    def test_every_form_of_a_changed_stretch(self):
        rng = random.Random(1)
        rules, cases = [], []
        for sign, sides, _ in itertools.product(SIGNS, [("i", "r"), ("r", "i")], range(8)):
            test, then, otherwise = f" {sign} ".join(sides), rng.choice(ITEMS), rng.choice(ITEMS)
            rules.append(f"def f{len(rules)}(xs, r, c, first) = "
                         f"[if {test} then {then} else {otherwise} for i in first..len(xs) - 1]")
            code = f"[{then} if {test} else {otherwise} for i in range(first, len(xs))]"
            for length in 0, 1, 6, 6, 6, rng.choice([6, 6, 6, 600]):
                names = {"xs": [rng.randint(-9, 9) for _ in range(length)],
                         "r": rng.randint(-1, length + 1), "c": rng.randint(-5, 5),
                         "first": rng.randint(0, 2)}
                cases.append((f"f{len(rules) - 1}({', '.join(map(str, names.values()))})",
                              eval(code, names)))
        self.check(cases, "\n".join(rules))

    def test_items_that_are_no_numbers(self):
        self.check([("f([1, [2], 3, true])", [1, [2], 3, True]), ("f(4..6)", [4, 5, 6])],
                   "def f(xs) = [xs[i] for i in indices(xs)]")

    def test_a_failure_names_its_own_turn(self):
        rules = "def f(xs, last) = [xs[i] + 1 for i in 0..last]"
        for query, words, turn in [(f"f([1, 2, {GREATEST}, 4], 3)", "overflow", 2),
                                   ("f([1, 2, 3], 5)", "index 3 is outside", 3),
                                   ("f([1, true, 3], 2)", "cannot apply +", 1)]:
            error = self.grundy("eval", self.write("test.game", rules), query, status=2).stderr
            self.assertIn(words, error)
            self.assertIn(f"i = {turn}", error)


class Numbers(test_language.LanguageTest):
    def test_bit_tests(self):
        masks, places = [0, 5, -6, GREATEST], [0, 1, 2, 62, 63, 64, 99]
        self.check([(f"[[m >> i & 1 {sign} {bit} for i in {places}] for m in {masks}]",
                     [[SIGNS[sign](m >> i & 1, bit) for i in places] for m in masks])
                    for sign in ("==", "!=") for bit in (0, 1)])
        self.refuse("5 >> i & 1 == 1 for i in -1..0", "a shift must not be negative")

    def test_a_sum_of_numbers_overflows(self):
        self.refuse(f"sum({GREATEST} - k for k in 1..2)", "does not fit in 64 bits")

    def test_what_may_be_no_number_is_still_tested(self):
        rules = ("param p = [1]\ndef f(x) = x * 2 - 1\n"
                 "def either(n) = if n > 0 then n - 1 else [n]")
        for query in ["f(p)", "k - p for k in 1..2", "either(k) - k for k in 0..1",
                      "x - 1 for x in [1, 2][0 := true]", "x - 1 for x in [1] + [p]",
                      "a - b for [a, b] in [[1, p]]", "min(p, p) - 1", "sum([p]) - 1"]:
            self.refuse(query, "cannot apply -", rules=rules)

    def test_an_invariant_is_not_worked_out_before_it_is_needed(self):
        self.check([("[f(0), f(4)]", [[1, 2, 3], [1, 4, 5]])],
                   "def f(n) = [if n > 0 and k > 1 then k + 8 / n else k for k in 1..3]")


class Frames(test_language.LanguageTest):
    def test_remembered_results_near_and_far(self):
        @functools.cache
        def steps(n):
            return 0 if abs(n) < 2 else 1 + steps(n // 2) + steps(n // 3)
        numbers = [10**15, -700, *range(0, 3000, 7), 10**15, 2999]
        self.check([(f"[steps(n) for n in {numbers}]", [steps(n) for n in numbers])],
                   "def steps(n) = if abs(n) < 2 then 0 else 1 + steps(n / 2) + steps(n / 3)")

    def test_rules_with_more_constants_than_a_frame_holds(self):
        takes = [(k, 100 + k) for k in range(1, 40, 2)]
        rules = "position heap(n)\n" + "".join(
            f"  move -> heap(n - {k}) if n * n % {m} > 30\n" for k, m in takes)
        sg = test_language.solver(
            lambda n: [[n - k] for k, m in takes if n >= k and n * n % m > 30])
        self.assertEqual(self.evaluate(rules, "sg(heap(n)) for n in 0..150", "--plain"),
                         [sg(n) for n in range(151)])
