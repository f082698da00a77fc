"""The ways in which people write the classic games must all reach a kernel, and a proof."""

import json
import re

import support

PREAMBLE = """
param m = 3
param S = {1, 3, 4}
def squares = [k * k for k in 1..40]
def squares_to(x) = [k * k for k in 1..isqrt(x)]
def primes_to(x) = [p for p in 2..x if is_prime(p)]
def is_square(x) = isqrt(x) ** 2 == x
def clip(x) = if x < 0 then 0 else x
"""

# (preperiod, period, saltus) are from Winning Ways, chapter 4.
KAYLES = (71, 12, 0), [
    'code "0.77"',
    "move -> h(a) + h(n - k - a) for k in 1..2, a in 0..n - k",
    "move -> h(a) + h(n - k - a) for k in [1, 2], a in 0..(n - k) / 2",
    "move -> h(i) + h(n - i - 1) for i in 0..n - 1  move -> h(i) + h(n - i - 2) for i in 0..n - 2",
    "move -> h(i - 1) + h(n - j) for i in 1..n, j in i..min(i + 1, n)",
    "move -> h(a) + h(b) for a in 0..n, b in 0..n if a + b == n - 1 or a + b == n - 2",
    "move -> h(a) + h(b) for a in 0..n, b in a..n if n - a - b in {1, 2}",
    "move -> h(a) + h(b) for a in 0..n, b in 0..n - a if 1 <= n - a - b <= 2",
    "move -> sum(h(p) for p in parts) for k in 1..2, r in 0..2, parts in partitions(n - k, r)",
    "move -> h(n - k) for k in 1..2  move -> h(a) + h(b) for k in 1..2, [a, b] in "
    "partitions(n - k, 2)",
    "move -> sum(h(p) for p in [a, n - k - a] if p > 0) for k in 1..2, a in 0..n - k",
]
DAWSONS_CHESS = (52, 34, 0), [
    'code ".137"',
    "move -> h(max(0, i - 2)) + h(max(0, n - i - 1)) for i in 1..n",
    "move -> h(clip(i - 1)) + h(clip(n - i - 2)) for i in 0..n - 1",
    "move -> h(max(i - 2, 0)) + h(max(n - i - 1, 0)) for i in 1..(n + 1) / 2",
    "move -> (if i > 2 then h(i - 2) else nothing) + (if i < n - 1 then h(n - i - 1) else nothing)"
    " for i in 1..n",
    "move -> nothing if n == 1 or n == 2  move -> h(n - 2) if n > 2  "
    "move -> h(a) + h(n - 3 - a) for a in 0..n - 3",
    "move -> sum(h(p) for p in [i - 2, n - i - 1] if p > 0) for i in 1..n",
]
NIM = (0, 1, 1), [
    'code "0.[3]"',
    "move -> h(n - k) for k in 1..n",
    "move -> h(j) for j in 0..n - 1",
    "move -> h(j) for j in 0..n if j < n",
    "move -> h(j) for j in 0..n if j != n",
    "move -> if k == n then nothing else h(n - k) for k in 1..n",
]
LASKERS_NIM = (1, 4, 4), [
    'code "4.[3]"',
    "move -> h(j) for j in 0..n - 1  move -> h(a) + h(n - a) for a in 1..n - 1",
    "move -> h(n - k) for k in 1..n  move -> h(a) + h(n - a) for a in 1..n / 2",
    "move -> h(n - k) for k in 1..n  move -> h(a) + h(b) for [a, b] in partitions(n, 2)",
]
BASH = (0, 4, 0), [
    "move -> h(n - k) for k in 1..m",
    "move -> h(n - k) for k in 1..min(n, m)",
    "move -> h(n - k) for k in 1..n if k <= m",
    "move -> h(n - k) for k in 1..n if k in 1..m",
    "move -> h(j) for j in max(0, n - m)..n - 1",
    "move -> h(j) for j in n - m..n - 1 if j >= 0",
    "move -> h(n - 1)  move -> h(n - 2)  move -> h(n - 3) if n >= 3",
]
SUBTRACTION = (0, 7, 0), [
    "move -> h(n - s) for s in S",
    "move -> h(n - s) for s in S if s <= n",
    "move -> h(n - S[i]) for i in indices(S)",
    "move -> h(n - k) for k in 1..n if k in S",
    "move -> h(j) for j in 0..n if n - j in S",
    "move -> h(j) for j in [n - 1, n - 3, n - 4]",
    "move -> h(n - s) for s in [s for s in S if s <= n]",
    "move -> h(j) for j in [n - s for s in S]",
]
# Taking anything but 1: G(n) = n / 2.
ALL_BUT = (0, 2, 1), [
    "move -> h(n - k) for k in 2..n",
    "move -> h(n - k) for k in 1..n if k not in {1}",
    "move -> h(n - k) for k in 1..n if not k == 1",
    "move -> h(j) for j in 0..n - 1 if n - j != 1",
]
PROVED = [KAYLES, DAWSONS_CHESS, NIM, LASKERS_NIM, BASH, SUBTRACTION, ALL_BUT]

# No period is known for these, or there is none; all phrasings of one must agree with search.
TREBLECROSS = [
    'code "0.007"',
    "move -> h(a) + h(n - 3 - a) for a in 0..n - 3",
    "move -> h(i - 2) + h(n - i - 1) for i in 2..n - 1",
]
OFFICERS = [
    'code "0.6"',
    "move -> h(a) + h(n - 1 - a) for a in 0..n - 2",
    "move -> h(a) + h(b) for a in 0..n, b in 1..n if a + b == n - 1",
    "move -> h(n - 1) if n > 1  move -> sum(h(p) for p in parts) for parts in partitions(n - 1, 2)",
]
GRUNDYS_GAME = [
    'code "4!.0"',
    "move -> h(a) + h(n - a) for a in 1..(n - 1) / 2",
    "move -> h(a) + h(n - a) for a in 1..n - 1 if 2 * a != n",
    "move -> h(a) + h(b) for a in 1..n where b = n - a if a < b",
    "move -> h(a) + h(b) for a in 1..n, b in 1..n if a + b == n and a != b",
    "move -> h(a) + h(b) for [a, b] in partitions(n, 2) if a != b",
    "move -> h(p[0]) + h(p[1]) for p in partitions(n, 2) if p[0] < p[1]",
]
AT_MOST_HALF = [
    "move -> h(n - k) for k in 1..n / 2",
    "move -> h(n - k) for k in 1..n if 2 * k <= n",
    "move -> h(n - k) for k in 1..n if k <= n - k",
    "move -> h(j) for j in (n + 1) / 2..n - 1",
]
SQUARES = [
    "move -> h(n - k * k) for k in 1..isqrt(n)",
    "move -> h(n - k ** 2) for k in 1..n if k ** 2 <= n",
    "move -> h(n - s) for s in [k * k for k in 1..isqrt(n)]",
    "move -> h(n - s) for s in squares if s <= n",
    "move -> h(n - s) for s in squares_to(n)",
    "move -> h(n - k) for k in 1..n if isqrt(k) ** 2 == k",
    "move -> h(j) for j in 0..n - 1 if is_square(n - j)",
    "move -> h(r) for k in 1..n where r = n - k * k if r >= 0",
]
PRIMES = [
    "move -> h(n - p) for p in 2..n if is_prime(p)",
    "move -> h(n - p) for p in primes_to(n)",
    "move -> h(n - p) for p in 1..n if len(divisors(p)) == 2",
    "move -> h(j) for j in 0..n - 1 if is_prime(n - j)",
    "move -> h(j) for j in 0..n - 2 where p = n - j if is_prime(p)",
]
POWERS_OF_TWO = [
    "move -> h(n - k) for k in 1..n if popcount(k) == 1",
    "move -> h(n - 2 ** k) for k in 0..bit_length(n) - 1",
    "move -> h(n - (1 << k)) for k in 0..bit_length(n)",
    "move -> h(n - 2 ** k) for k in 0..60",
]
UNPROVED = [TREBLECROSS, OFFICERS, GRUNDYS_GAME, AT_MOST_HALF, SQUARES, PRIMES, POWERS_OF_TWO]


class Shapes(support.GrundyTest):
    def write_kinds(self, phrasings):
        """Writes a kind for each phrasing, insists that it has a kernel, and returns the names."""
        names = [f"h{i}" for i in range(len(phrasings))]
        self.write("g.game", PREAMBLE + "".join(
            re.sub(r"\bh\(", f"{name}(", f"position h(n) {rules}\n")
            for name, rules in zip(names, phrasings)))
        searched = [(rules, kind["reason"])
                    for rules, kind in zip(phrasings, self.answer("compile", "g.game")["kinds"])
                    if kind["solver"] == "memoised search"]
        self.assertEqual(searched, [])
        return names

    def test_classic_periods_are_proved(self):
        for expected, phrasings in PROVED:
            with self.subTest(phrasings[0]):
                for name, rules in zip(self.write_kinds(phrasings), phrasings):
                    report = self.answer("period", "g.game", f"{name}(n) for n in 0..2000")
                    found = [report[key] for key in ("status", "preperiod", "period", "saltus")]
                    self.assertEqual(found, ["proved", *expected], rules)

    def test_other_classics_have_kernels(self):
        def values(names, *options):
            lists = ", ".join(f"[sg({name}(n)) for n in 0..200]" for name in names)
            return json.loads(self.grundy("eval", "g.game", f"[{lists}]", *options).stdout)

        for phrasings in UNPROVED:
            with self.subTest(phrasings[0]):
                names = self.write_kinds(phrasings)
                self.assertEqual(values(names), values(names[:1], "--plain") * len(names))

    def test_every_binding_of_a_winning_move_is_listed(self):
        self.write_kinds(["move -> h(n - a - b) for a in 1..3, b in 0..2"])
        moves = self.answer("solve", "g.game", 6 * 10 ** 17 + 3, "--all")["moves"]
        self.assertCountEqual([move["bindings"] for move in moves],
                              [{"a": a, "b": 3 - a} for a in (1, 2, 3)])

    def test_a_huge_heap_is_partitioned_without_listing_the_partitions(self):
        self.write_kinds(["move -> h(a) + h(b) for [a, b] in partitions(n, 2)"])
        moves = self.answer("solve", "g.game", 10 ** 18)["moves"]
        self.assertTrue(moves)
        for move in moves:
            parts = [int(part) for part in re.findall(r"\((\d+)\)", move["to"])]
            self.assertEqual((len(parts), sum(parts), min(parts) > 0), (2, 10 ** 18, True))

    def test_a_shape_hides_no_error(self):
        for rules in [
            "move -> h(n + 9223372036854775807 - 9223372036854775807 - 1)",
            "move -> h(n - 1) if max(n, 9223372036854775807) + 1 > 0",
            "move -> h(n - k) for k in 1..3 if 6 / (k - 2) != 0",
            "move -> h(n - k) for k in 0..2",
            "move -> h(n - [1, 2][n % 3])",
            "move -> h(n - 1) where z = 1 / (n - 7)",
            "move -> h(n - k * k) for k in 1..n where z = 1 / (n - 7)",
            "move -> h(j) for j in 0..n if is_square(n - j)",
            "move -> h(a) + h(b) for [a, b] in partitions(n, 3)",
            "move -> h(n - 1) + 1",
            "move -> h(n - 1) if h(n - 5) != nothing",
        ]:
            with self.subTest(rules):
                self.write("g.game", f"{PREAMBLE}position h(n) {rules}")
                self.assertEqual(self.error("solve", "g.game", 20),
                                 self.error("solve", "g.game", 20, "--plain"))
