"""Positions too large to search: formulas checked there, moves found, and few moves held."""

import random

from support import GrundyTest

FAR_TAKE = """param k = 4
position cell(n)
  move -> cell(n - t) for t in [1, 2, k] if popcount(n) >= 0
"""

HALF = """position heap(n)
  move -> heap(n - k) for k in 1..n / 2
  formula sg = n >> trailing_zeros(n + 1) + 1
"""

WALK = """position board(n) if n >= 1
  move -> g for g in options(stone(n, 0, 0, 1))
  formula losing = n % 2 == 1
position stone(n, r, c, seen) if r < n and c < n
  move -> stone(n, r + dr, c + dc, seen | 1 << (r + dr) * n + c + dc)
    for [dr, dc] in [[0, 1], [1, 0], [0, -1], [-1, 0]]
    if 0 <= r + dr < n and 0 <= c + dc < n and seen >> (r + dr) * n + c + dc & 1 == 0
"""


def numbers_in(position):
    return [int(word) for word in position.strip("abcdefghijklmnopqrstuvwxyz([])").split(", ")]


class FormulasAtLarge(GrundyTest):
    def refusal(self, text, *arguments):
        error = self.error("solve", self.write("a.game", text), *arguments)
        self.assertIn("formula is false", error["message"])
        return error["message"]

    def test_an_option_with_the_same_value(self):
        for formula in "sg = n % 3", "losing = n % 3 == 0":
            self.assertIn("cell(0)", self.refusal(f"{FAR_TAKE}  formula {formula}", "3e8", "k=3e8"))

    def test_a_value_that_no_option_has(self):
        text = FAR_TAKE + "  formula sg = n % 3 + 3 * (n / 1e8)"
        self.assertIn("none of its options has 0", self.refusal(text, "300000050", "--outcomes"))

    def test_a_win_without_a_winning_move(self):
        text = FAR_TAKE + "  formula losing = n % 3 == 0 and n < 1e8"
        self.assertIn("no move", self.refusal(text, "3e8", "--outcomes"))

    def test_misere_play_far_out(self):
        for guard, heap in ("n != 1000001", 1000004), ("n < 1000000", 1000001):
            self.refusal(f"misere position h(n) move -> h(n - 1) if {guard} "
                         "formula losing = n % 2 == 1", heap)

    def test_a_spread_of_too_many_moves(self):
        self.refusal("""position p(a, b)
          move -> p(x, b) for x in 0..a - 1
          move -> p(a, y) for y in 0..b - 1
          move -> p(x, y) for x in 1e6..a - 1, y in 1e6..b - 1
          formula losing = a == b""", "1e12", "1e12")

    def test_every_line_is_checked(self):
        game = self.write("a.game", FAR_TAKE + "  formula sg = n % 3")
        lines = [str(200000000 + n) for n in range(30000)] + ["300000000"]
        process = self.grundy("solve", game, "-", "k=3e8", "--outcomes", stdin="\n".join(lines),
                              status=2)
        self.assertEqual(process.stdout.split()[-3:], ["P", "N", "error"])

    def test_a_formula_answers_where_the_rules_overflow(self):
        game = self.write("a.game", WALK)
        answer = self.answer("solve", game, 8, "--outcomes")
        self.assertEqual((answer["outcome"], answer["basis"]), ("N", "formula"))
        self.assertIn("overflow", self.error("solve", game, 8, "--outcomes", "--plain")["message"])

    def test_other_faults_of_the_rules_are_not_hidden(self):
        game = self.write("a.game", """position h(n)
          move -> h(n - 1 + 0 / (n - 1e9))
          formula sg = n % 2""")
        self.assertIn("zero", self.error("solve", game, "1e9")["message"])

    def test_guess_keeps_the_rows_before_an_overflow(self):
        game = self.write("a.game", """position h(n)
          move -> h(n - k) for k in [1, 2] if 1 << n > 0""")
        process = self.grundy("guess", game)
        self.assertIn("formula sg = n % 3", process.stdout)
        self.assertIn("only the first 63 rows", process.stderr)


class WinningMoves(GrundyTest):
    def test_taking_at_most_half(self):
        game = self.write("a.game", HALF)
        self.assertEqual(self.answer("solve", game, "1e9")["moves"][0]["to"], "heap(536870911)")
        rng = random.Random(1)
        for _ in range(4):
            heaps = [rng.randrange(10**17) for _ in range(3)]
            move = self.answer("solve", game, *heaps)["moves"][0]
            left, = numbers_in(move["result"])
            self.assertTrue(heaps[move["part"]] / 2 <= left < heaps[move["part"]])
            heaps[move["part"]] = left
            total = 0
            for n in heaps:
                while n % 2:
                    n //= 2
                total ^= n // 2
            self.assertEqual(total, 0)

    def test_moores_nim(self):
        """Moore (1910): lost exactly when each binary digit's sum is a multiple of k + 1."""
        rng = random.Random(2)
        for k, count, size in (2, 3, 10**18), (2, 12, 10**9), (3, 7, 10**12), (4, 6, 500):
            heaps = sorted(rng.randrange(size) for _ in range(count))
            after = numbers_in(self.answer("solve", "moore", *heaps, f"k={k}")["moves"][0]["to"])
            self.assertTrue(all(new <= old for new, old in zip(after, heaps)))
            self.assertLessEqual(len(set(heaps) - set(after)), k)
            for digit in range(63):
                self.assertEqual(sum(n >> digit & 1 for n in after) % (k + 1), 0)

    def test_a_value_that_falls_with_the_heap(self):
        game = self.write("a.game", """param m = 100
          position h(n)
          move -> h(n - k) for k in 1..min(n, m) if popcount(k) > 0
          formula sg = n % (m + 1)""")
        heap = 10**15 + 12345678
        left, = numbers_in(self.answer("solve", game, heap, "m=1e8")["moves"][0]["to"])
        self.assertEqual(left, heap - heap % (10**8 + 1))


class ManyMoves(GrundyTest):
    RANGE = """param least = 1
      param most = 3
      position h(n)
      move -> h(n - k) for k in least..most"""

    def test_one_long_range_of_takes(self):
        answer = self.answer("solve", "bash", "1e9", "m=1e9", "--memory", "20M")
        self.assertEqual((answer["sg"], answer["moves"][0]["to"]), (10**9, "bash(0)"))
        game = self.write("a.game", "position h(n) move -> h(n - k) for k in 7..min(n, 1e9)")
        answer = self.answer("solve", game, "1e18", "--memory", "20M")
        self.assertEqual(answer["sg"], 10**18 % (10**9 + 7) // 7)

    def test_a_range_with_a_gap_is_no_such_range(self):
        for rule in "1..1e9 if n != 50", "1..1e9 if n > 1", "1..min(n-1, 1e9)", "1..1e9 if k != 9":
            game = self.write("a.game", f"position h(n) move -> h(n - k) for k in {rule}")
            self.assertEqual(self.answer("period", game, "--to", 100)["status"], "none", rule)

    def test_the_law_of_a_range_against_a_kernel(self):
        """A second rule that repeats a take outside the range's form leaves it to the kernel."""
        law = self.write("a.game", self.RANGE)
        kernel = self.write("b.game", self.RANGE + "\n move -> h(n - 1e12)")
        params = "least=1500000", "most=4200000"
        query = "sg(h(n * 300000 + d)) for n in 1..24, d in -1..0"
        self.assertEqual(self.answer("period", law, *params)["theorem"], "one-range")
        self.assertEqual(self.answer("eval", law, query, *params)["rows"],
                         self.answer("eval", kernel, query, *params)["rows"])
        for heaps in [7000000], [4600000, 1500000], [5699999, 3000001]:
            self.assertEqual(self.answer("solve", law, *heaps, *params)["moves"],
                             self.answer("solve", kernel, *heaps, *params)["moves"])

    def test_repeated_options_are_not_held(self):
        rules = """position h(n)
          move -> h(n - 1) if n < 9
          move -> h(popcount(k) % 3) + h(k % 2) for k in 1..n if n >= 9"""
        for convention in "", "misere", "loopy":
            game = self.write("a.game", f"{convention}\n{rules}")
            self.assertEqual(self.answer("solve", game, 1500000, "--outcomes", "--memory", "16M")
                             ["outcome"], self.answer("solve", game, 99, "--plain")["outcome"])

    def test_repeats_keep_their_scores(self):
        game = self.write("a.game", """position h(n)
          move -> h(k % 2) scores (if k == n / 3 then 50 else k % 7) for k in 1..n if n > 1""")
        self.assertEqual(self.answer("eval", game, "margin(h(1500000))", "--memory", "16M")["rows"],
                         [[50]])
