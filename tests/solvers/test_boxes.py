"""Boxes of numbers, filled in order or by descent, under each convention that has them."""

import functools
import random
import sys

from support import GrundyTest

BACK_ENDS = ("0", "1", "checked")
SIZE = 36


def moves_of(seed):
    """Rules as (text, function) pairs. With an odd seed, stones pass from one heap to another."""
    pick = random.Random(seed).randint
    most, step, modulus = pick(2, 6), pick(2, 5), pick(3, 9)
    back = seed % 2
    return [
        (f"p(a - k, b, c) %s for k in 1..{most} if (k + b) %% {modulus} != 0",
         lambda a, b, c: [((a - k, b, c), k) for k in range(1, most + 1) if (k + b) % modulus]),
        (f"p(a + {back} * (k - 1), b - k, c) %s for k in 1..{step}",
         lambda a, b, c: [((a + back * (k - 1), b - k, c), k) for k in range(1, step + 1)]),
        ("p(a, b, c - k) %s for k in 1..isqrt(c)",
         lambda a, b, c: [((a, b, c - k), k) for k in range(1, c + 1) if k * k <= c]),
        (f"nothing %s for k in 1..1 if (a + b + c) %% {modulus * 5} == 1",
         lambda a, b, c: [(None, 1)] if (a + b + c) % (modulus * 5) == 1 else []),
    ]


def text_of(seed, head="", score=""):
    return f"{head}\nposition p(a, b, c) if c != 5\n" + "".join(
        f"  move -> {text % score}\n" for text, _ in moves_of(seed))


def brute_force(seed, combine):
    """`combine` makes a position's number from its (option's number, k) pairs."""
    rules = moves_of(seed)
    sys.setrecursionlimit(10000)

    @functools.cache
    def number(position):
        options = [(option, k) for _, rule in rules for option, k in rule(*position)
                   if option is None or (min(option) >= 0 and option[2] != 5)] if position else []
        return combine([(number(option), k) for option, k in options])
    return number


def mex(options):
    values = {value for value, _ in options}
    return next(value for value in range(len(values) + 1) if value not in values)


class Boxes(GrundyTest):
    def compare(self, head, score, measure, combine):
        for seed in range(4):
            self.write("p.game", text_of(seed, head, score))
            number = brute_force(seed, combine)
            expected = [number((a, SIZE - a // 2, SIZE)) for a in range(SIZE, -1, -1)]
            query = f"[{measure}(p(a, {SIZE} - a / 2, {SIZE})) for a in reversed(0..{SIZE})]"
            for native in BACK_ENDS:
                with self.subTest(seed=seed, native=native):
                    found = self.answer("eval", "p.game", query, env={"GRUNDY_NATIVE": native})
                    self.assertEqual(found["rows"][0][0], expected)

    def test_values(self):
        self.compare("", "", "sg", mex)

    def test_misere_outcomes(self):
        self.compare("misere", "", "losing",
                     lambda options: bool(options) and not any(lost for lost, _ in options))

    def test_margins(self):
        self.compare("", "scores k * k - 3", "margin",
                     lambda options: max((k * k - 3 - lead for lead, k in options), default=0))

    def test_margins_too_large_for_a_cell_are_left_to_search(self):
        self.compare("", "scores k * 10**9", "margin",
                     lambda options: max((k * 10**9 - lead for lead, k in options), default=0))

    def test_a_box_needs_less_memory_than_search(self):
        # Whoever moves takes a coin that is worth 1, so an odd number of coins gives a lead of 1.
        self.write("row.game", "position row(n)\n  move -> row(n - 1) scores 1\n")
        question = ("solve", "row.game", 3000001, "--memory", "48M")
        self.assertEqual(self.answer(*question)["margin"], 1)
        self.grundy(*question, "--plain", status=3)

    def test_a_position_with_very_many_options(self):
        self.write("fan.game", "position p(a, b)\n"
                   "  move -> p(a + 1, k) for k in 0..3000 if a < 3 and b % 1000 == 0\n"
                   "  move -> p(a, b - k) for k in 1..2 if b % 7 > k\n")
        expected = self.answer("solve", "fan.game", 0, 0, "--plain")["sg"]
        for native in BACK_ENDS:
            found = self.answer("solve", "fan.game", 0, 0, env={"GRUNDY_NATIVE": native})
            self.assertEqual(found["sg"], expected)

    def test_faults_deep_in_a_descent_are_reported_as_by_search(self):
        for fault in ("p(a, b + 1 / (c - 1), 0) if a == 3 and b == 2 and c == 1",
                      "p(a, b, c + 1) if a == 3 and b == 2 and c == 1"):
            self.write("p.game", text_of(1) + f"  move -> {fault}\n")
            question = ("solve", "p.game", SIZE, SIZE, SIZE)
            expected = self.error(*question, "--plain")
            for native in BACK_ENDS:
                self.assertEqual(self.error(*question, env={"GRUNDY_NATIVE": native}), expected)

    def test_a_summary_is_read_from_the_box(self):
        self.write("h.game", "position h(n)\n  move -> h(n - k) for k in 1..90 if k != n*n % 97\n")
        question = ("table", "h.game", "--to", 30000, "--summary")
        self.assertEqual(self.answer(*question), self.answer(*question, "--plain"))

    def test_letters_changed_in_place(self):
        # The longest texts only just fit their keys, and 'z' + 1 is in no alphabet.
        self.write("t.game", "position t(s: text)\n"
                   "  move -> t(s[i := 'b', j := 'c']) for i in 0..2, j in 0..2 if s[i] == 'a'\n"
                   "  move -> t(s[i := s[i] + 1]) for i in 0..3 if s[i] == 'c'\n")
        query = '[sg(t("aaac" + "b" * n)) for n in 0..40]'
        self.assertEqual(self.answer("eval", "t.game", query, env={"GRUNDY_NATIVE": "checked"}),
                         self.answer("eval", "t.game", query, "--plain"))

    def same_as_plain(self, text, *question):
        self.write("g.game", text)
        expected = self.answer(question[0], "g.game", *question[1:], "--plain")
        for native in BACK_ENDS:
            with self.subTest(question=question, native=native):
                self.assertEqual(self.answer(question[0], "g.game", *question[1:],
                                             env={"GRUNDY_NATIVE": native}), expected)

    def test_a_pass_counts_down_in_a_field_that_rises(self):
        self.same_as_plain("position p(i, j)\n"
                           "  move -> p(i + k, j) scores k * i % 7 for k in 1..min(3, j - i)\n"
                           "  move -> p(i, j - k) scores k * j % 5 for k in 1..min(3, j - i)",
                           "eval", "[margin(p(i, j)) for j in [300, 420], i in [0, 7, 100]]")
        # Here the highest line of play stops short of the highest position.
        self.same_as_plain("position p(n)\n  move -> p(n + k) for k in 1..3 if n < 90000 and "
                           "(k < 3 or n % 3 == 1) and (n < 4000 or n % 2 == 1)",
                           "eval", "[sg(p(n)) for n in 0..9]")

    def test_sums_of_stretches(self):
        # Each is asked within its running totals, beyond them, and of no items.
        for total in ("sum(c * c % 17 for c in n - 40 - k..n - 45 + k * k)",
                      "count(c % 3 == 0 for c in n * 9..n * 9 + k if c % 5 > 0)",
                      "sum(100 / (50 - c) for c in 48 + n % 2 * 7 - k..49 + n % 2 * 9)",
                      "sum(worth[n % 90 - 5..n % 90 + k - 3])"):
            self.same_as_plain("def worth = [c * c % 11 for c in 0..79]\nposition p(n)\n"
                               f"  move -> p(n - k) scores {total} for k in 1..4",
                               "eval", "[margin(p(n)) for n in [6000, 5001]]")

    def test_lists_from_recursive_defs_are_not_disturbed(self):
        self.same_as_plain("""
            def digits(n) = if n == 0 then [] else digits(n / 10) + [n % 10]
            def both(n) = (xs + [1]) + (xs + [2]) where xs = digits(n)
            def total(n) = if n == 0 then 0 else total(n / 3) + n % 3
            position p(n)
              move -> p(n - d) for d in digits(n) + [11] if d > 0
              move -> p(n - len(digits(n)) - total(n)) if n > 0
              move -> p(n - sum(both(n)) - total(n) * k) for k in 1..2""",
                           "table", "--to", 9000, "--summary")

    def test_a_misere_win_comes_before_a_later_error_on_every_back_end(self):
        # Odd heaps are lost, so from an even one the first move wins.
        self.write("g.game", "misere\nposition p(n)\n  move -> p(n - 1)\n"
                   "  move -> p(n - 1 / (n - 200000)) if n == 200000")
        for native in BACK_ENDS:
            found = self.answer("solve", "g.game", 900001, env={"GRUNDY_NATIVE": native})
            self.assertEqual(found["outcome"], "P")

    def test_summaries_of_several_fields(self):
        rays = ("position p(a, b)\n  move -> p(a - k, b) for k in 1..a\n"
                "  move -> p(a - k, b - 2 * k) for k in 1..a")
        others = "position p(t: bool, a, b)\n  move -> p(not t, a - k, b - a % 3) for k in 1..3"
        for text in rays, others:
            for flags in [], ["--outcomes"], ["--misere"]:
                self.same_as_plain(text, "table", "--to", 90, "--summary", *flags)
