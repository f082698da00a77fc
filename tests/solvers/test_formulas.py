"""When `solve` may use a formula, and what happens to a wrong one."""

import json
import math
import random
import re

import support

# Take from one heap of two, which is Nim, but with a guard that no kernel can read.
PAIR = """position pair(a, b)
  move -> pair(a - k, b) for k in 1..a if gcd(k, 1) == 1
  move -> pair(a, b - k) for k in 1..b if gcd(k, 1) == 1
"""
HUGE = [10**15, 10**15 + 6]
HUGE_PAIR = "pair(1e15, 1e15 + 6)"


class FormulaTest(support.GrundyTest):
    def pair(self, formula, before=""):
        return self.write("pair.game", f"{before}\n{PAIR}  formula {formula}\n")

    def must_search(self, *arguments):
        """A position far too large to search meets the memory limit if no formula answers."""
        self.error("solve", *arguments, "--memory", "30M", status=3)

    def test_only_a_large_position_uses_it(self):
        game = self.pair("sg = a ^ b")
        small, large = self.answer("solve", game, 9, 5), self.answer("solve", game, *HUGE)
        self.assertEqual((small["basis"], small["sg"]), ("search", 12))
        self.assertEqual((large["basis"], large["sg"]), ("formula", 6))
        self.assertEqual(large["moves"][0]["to"], f"pair({10**15}, {10**15})")
        self.assertFalse(large["moves_complete"])
        self.assertIn("Basis: formula", self.grundy("solve", game, *HUGE).stdout)

    def test_nothing_else_uses_it(self):
        game = self.pair("sg = a ^ b")
        self.must_search(game, *HUGE, "--plain")
        self.error("eval", game, f"sg({HUGE_PAIR})", "--memory", "30M", status=3)

    def test_a_proved_period_comes_first(self):
        self.assertEqual(self.answer("solve", "bash", "1e18", "m=1000")["basis"], "period")

    def test_the_least_counterexample(self):
        for formula, complaint in [
            ("sg = a + b", "gives 2 for pair(1, 1), whose value is 0"),
            ("losing = a == b and a < 3", "gives false for pair(3, 3), which is lost"),
            ("sg = [a, true][min(b, 1)]", "must give a number, but for pair(0, 1)"),
            ("losing = [a, true][0]", "must give a truth"),
            ("sg = a - b", "for pair(0, 1) this formula gives -1"),
        ]:
            with self.subTest(formula):
                game = self.pair(formula)
                error = self.error("solve", game, *HUGE)
                self.assertIn(complaint, error["message"])
                self.assertEqual(error["line"], 5)
                self.assertIn(complaint, self.grundy("check", game, status=1).stderr)
                self.assertIn(complaint, self.grundy(game, status=2).stderr)

    def test_a_negative_value_beyond_the_samples(self):
        game = self.pair("sg = if a > 1e9 then -1 else a ^ b")
        self.assertIn("never negative", self.error("solve", game, *HUGE)["message"])

    def test_it_is_tested_under_the_params_given(self):
        game = self.pair("sg = a ^ b ^ extra", "param extra = 0")
        self.assertEqual(self.answer("solve", game, *HUGE)["sg"], 6)
        self.assertIn("is false", self.error("solve", game, *HUGE, "extra=1")["message"])

    def test_a_win_without_a_winning_move_is_refused(self):
        game = self.write("walk.game", """position walk(a, b)
            move -> walk(a - 1, b)  move -> walk(a, b - 1)
            formula losing = a < 1e6 and (a + b) % 2 == 0""")
        self.assertIn("no move", self.error("solve", game, "1e9", "1e9")["message"])

    def test_an_untested_formula_is_not_used(self):
        game = self.write("far.game", """position far(a, b) if a > 1e6
            move -> far(a - k, b) for k in 1..a if gcd(k, 1) == 1
            symmetry far(a, 0)  formula sg = 0""")
        self.must_search(game, "1e15", 0)
        warnings = self.grundy("check", game).stderr
        self.assertIn("this formula could not be tested", warnings)
        self.assertIn("this symmetry could not be tested", warnings)

    def test_sg_serves_in_a_sum_and_losing_does_not(self):
        position = [f"{HUGE_PAIR} + nim(100)", "--use", "nim"]
        answer = self.answer("solve", self.pair("sg = a ^ b"), *position)
        self.assertEqual((answer["sg"], answer["moves"][0]["result"]), (98, "nim(6)"))
        game = self.pair("losing = a == b")
        self.assertIsNone(self.answer("solve", game, *HUGE)["sg"])
        self.must_search(game, *position)

    def test_misere(self):
        game = self.pair("losing = if max(a, b) <= 1 then a != b else a == b", "misere")
        answer = self.answer("solve", game, "1e15", "1e15")
        self.assertEqual((answer["outcome"], answer["sg"], answer["basis"]), ("P", None, "formula"))
        self.assertEqual(self.answer("solve", game, "1e15", 0)["moves"][0]["to"], "pair(1, 0)")

    def test_a_normal_play_formula_says_nothing_of_misere(self):
        for formula in ["sg = a ^ b", "losing = a == b"]:
            self.must_search(self.pair(formula), *HUGE, "--misere")
            user = self.write("user.game", "misere use pair")
            self.must_search(user, *HUGE)
            self.grundy("check", user)

    def test_small_lines_are_still_searched_after_many_large_ones(self):
        lines = f"{HUGE[0]} {HUGE[1]}\n" * 200 + "9 5\n"
        output = self.grundy("solve", self.pair("sg = a ^ b"), "-", "--json", stdin=lines).stdout
        self.assertEqual([json.loads(line)["basis"] for line in output.splitlines()],
                         ["formula"] * 200 + ["search"])

    def test_it_says_when_it_found_no_move(self):
        position = [self.write("a.game", """position h(n)
          move -> h(if k == isqrt(n) then 0 else n - 1) for k in 1..n
          formula losing = n == 0"""), "1e15"]
        answer = self.answer("solve", *position)
        self.assertEqual((answer["outcome"], answer["moves"], answer["moves_complete"]),
                         ("N", [], False))
        self.assertIn("none was found", self.grundy("solve", *position).stdout)

    def test_wythoff_moves_reach_a_golden_pair(self):
        rng = random.Random(1)
        lines = "".join(f"{rng.randint(1, 10**9)} {rng.randint(1, 10**n)}\n" for n in (4, 7, 9, 9))
        for line in self.grundy("solve", "wythoff", "-", "--json", stdin=lines).stdout.splitlines():
            small, large = sorted(map(int, re.findall(r"\d+", json.loads(line)["moves"][0]["to"])))
            gap = large - small
            self.assertEqual(small, (gap + math.isqrt(5 * gap * gap)) // 2)

    def test_the_classics(self):
        for game, position, value in [("ruler", [3 * 2**40], 2**40),
                                      ("mock_turtles", [2**40 + 1], 2**41),
                                      ("turning_corners", [2**16, 2**16], 3 * 2**15),
                                      ("welter", [10**9, 10**12], (10**9 ^ 10**12) - 1)]:
            self.assertEqual(self.answer("solve", game, *position)["sg"], value)


class BareNumbersTest(support.GrundyTest):
    def test_a_list_field_is_not_left_empty(self):
        game = self.write("p.game", "position p(xs: list, a, b)")
        self.assertIn("only 2 numbers are given", self.error("solve", game, 1, 2)["message"])
        self.assertEqual(self.answer("solve", game, "[]", 1, 2)["position"], "p([], 1, 2)")

    def test_an_illegal_position_points_at_the_guard(self):
        error = self.error("solve", self.write("p.game", "position p(a, b) if a < b"), 2, 1)
        self.assertEqual(error["column"], 21)
