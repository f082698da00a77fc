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
