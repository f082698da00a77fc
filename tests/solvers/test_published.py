"""Figures that others have published, reproduced from the rules of the games."""

from support import GrundyTest

LEAVE = ["nothing if n == {k}",
         "h(n - {k}) if n > {k}",
         "h(a) + h(n - {k} - a) for a in 1..n - {k} - 1",
         "h(a) + h(b) + h(c) for a in 1..n, b in 1..n where c = n - {k} - a - b if c > 0"]


def plain_rule(code):
    """Spells a code out as moves: bit r of digit k takes k stones and leaves r heaps."""
    return "\n".join("move -> " + LEAVE[r].format(k=k)
                     for k, digit in enumerate(code.replace(".", ""))
                     for r in range(4) if int(digit, 16) >> r & 1)


def take(amounts):
    return f"move -> h(n - k) for k in {amounts}"


def turn(others):
    """A coin-turning game: h(n) is a lone head on coin n, and `coins` are turned with it."""
    return f"move -> sum(h(c) for c in coins) for {others}"


# The game and its source, the rule, the first n, the first values, some later values.
SEQUENCES = [
    ("Grundy's game, OEIS A002188",
     "move -> h(a) + h(n - a) for a in 1..n if a < n - a",
     0, [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2], {58: 1, 103: 2, 104: 3}),
    ("Subtract-a-square, OEIS A014586",
     take("[i * i for i in 1..n]"),
     0, [0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1], {55: 4, 97: 6, 98: 4}),
    ("Subtract-a-factorial, OEIS A014587",
     take("{1, 2, 6, 24, 120, 720}"),
     0, [0, 1, 2, 0, 1, 2, 3, 0, 1, 2, 0, 1], {55: 2, 97: 1, 98: 2}),
    ("Dim, OEIS A001511",
     take("1..n if n % k == 0"),
     1, [1, 2, 1, 3, 1, 2, 1, 4, 1, 2, 1, 3], {39: 1, 63: 1, 64: 7}),
    ("Aliquot, On Numbers and Games",
     take("1..n - 1 if n % k == 0"),
     1, [0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2], {39: 0, 63: 0, 64: 6}),
    ("Prim, On Numbers and Games",
     take("1..n if gcd(k, n) == 1"),
     1, [1, 0, 2, 0, 3, 0, 4, 0, 2, 0, 5, 0], {55: 3, 95: 3, 96: 0}),
    ("Officers, OEIS A046695",
     plain_rule("0.6"),
     0, [0, 0, 1, 2, 0, 1, 2, 3, 1, 2, 3, 4], {57: 1, 100: 3, 101: 4}),
    ("Kayles, OEIS A002186",
     "move -> h(i - 1) + h(n - j) for i in 1..n, j in i..i + 1",
     0, [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6], {58: 2, 103: 2, 104: 1}),
    ("Dawson's chess, OEIS A002187",
     "move -> h(max(0, i - 2)) + h(max(0, n - i - 1)) for i in 1..n",
     0, [0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2], {57: 3, 100: 7, 101: 4}),
    ("Treblecross, OEIS A071426",
     "move -> h(a) + h(n - 3 - a) for a in 0..n - 3",
     3, [1, 1, 1, 2, 2, 0, 3, 3, 1, 1, 1, 0], {59: 2, 102: 3, 103: 3}),
    ("Moidores, CGSuite",
     turn("k in 0..8, coins in subsets(1..n - 1, k)"),
     1, [1, 2, 4, 8, 16, 32, 64, 128, 256, 511, 512, 1024], {14: 4096, 15: 7711}),
    ("Ruler, CGSuite",
     turn("a in 1..n where coins = a..n - 1"),
     1, [1, 2, 1, 4, 1, 2, 1, 8, 1, 2, 1, 4], {17: 1, 19: 1, 20: 4}),
    ("Triplet Fives, CGSuite",
     turn("coins in subsets(max(1, n - 4)..n - 1, 2)"),
     1, [0, 0, 1, 2, 4, 0, 0, 1, 2, 4, 0, 0], {17: 0, 19: 2, 20: 4}),
    ("Ruler Fives, CGSuite",
     turn("a in max(1, n - 4)..n where coins = a..n - 1"),
     1, [1, 2, 1, 4, 1, 2, 1, 4, 1, 2, 1, 4], {17: 1, 19: 1, 20: 4}),
    ("Grunt, CGSuite",
     turn("a in 2..n / 2 where coins = [1, a, n + 1 - a]"),
     1, [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2], {17: 3, 19: 4, 20: 3}),
    ("Sym, CGSuite",
     turn("a in 1..n, half in subsets(a + 1..(a + n) / 2) "
          "where coins = {c for i in [a] + half, c in [i, a + n - i] if c < n}"),
     1, [1, 2, 4, 3, 6, 7, 8, 16, 18, 25, 32, 11], {17: 256, 19: 512, 20: 28}),
    ("Mock Turtles, OEIS A000069",
     turn("k in 0..2, coins in subsets(1..n - 1, k)"),
     1, [1, 2, 4, 7, 8, 11, 13, 14, 16, 19, 21, 22], {39: 76, 64: 127, 65: 128}),
    ("Motley, CGSuite",
     turn("coins in subsets(1..n - 1)"),
     1, [1, 2, 4, 8, 16], {}),
    ("Subtraction {2,3,7}, CGSuite",
     take("{2, 3, 7}"),
     1, [0, 1, 1, 2, 0, 0, 1, 1, 2, 0, 0, 1], {17: 1, 19: 2, 20: 0}),
    ("Hexadecimal 0.3F, CGSuite",
     plain_rule("0.3F"),
     1, [1, 2, 0, 1, 2, 3, 4, 5, 3, 4, 5, 6], {17: 8, 19: 10, 20: 11}),
    ("Subtraction {2,3,5}, cgt-tools",
     take("{2, 3, 5}"),
     0, [0, 0, 1, 1, 2, 2, 3, 0, 0, 1, 1, 2], {16: 1, 19: 2, 20: 3}),
    ("Subtraction {5}, cgt-tools",
     take("{5}"),
     0, [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 0, 0], {21: 0, 28: 1, 29: 1}),
    ("Subtraction {1,2,3}, cgt-tools",
     take("1..3"),
     0, [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3], {}),
]

# The code, its preperiod and its period, from T. Czajka's tables, OEIS and CGSuite.
OCTAL_PERIODS = [
    ("4.0", 1, 2), ("0.1", 2, 1), ("0.15", 1, 10), ("0.34", 7, 8), ("0.07", 53, 34),
    ("0.77", 71, 12), ("4.3", 2, 2), ("0.051", 48, 48), ("0.137", 52, 34), ("0.141", 14, 11),
    ("0.173", 21, 40), ("0.373", 2, 28), ("0.524", 1, 52), ("4.005", 31, 79), ("4.444", 143, 24),
    ("4.766", 19, 20), ("0.11377", 187, 32), ("0.356", 7315, 142),
]
LATE_OCTAL_PERIODS = [("0.127", 46578, 4), ("0.16", 105351, 149459), ("0.56", 326640, 144)]


class PublishedTest(GrundyTest):
    def heap_game(self, moves):
        return self.write("h.game", f"position h(n)\n{moves}\n")

    def values(self, game, query):
        return [row[-1] for row in self.answer("table", game, query)["rows"]]

    def assert_proved(self, game, preperiod, period):
        found = self.answer("period", game)
        self.assertEqual([found[key] for key in ("status", "preperiod", "period", "saltus")],
                         ["proved", preperiod, period, 0])


class Sequences(PublishedTest):
    def test_from_plain_rules(self):
        for name, moves, first, prefix, later in SEQUENCES:
            with self.subTest(name):
                expected = {**dict(enumerate(prefix, first)), **later}
                found = self.values(self.heap_game(moves), f"h(n) for n in {list(expected)}")
                self.assertEqual(found, list(expected.values()))

    def test_a_hexadecimal_code(self):
        """0.3F, from CGSuite."""
        self.assertEqual(self.values("0.3F", "heap(n) for n in 9..20"),
                         [3, 4, 5, 6, 7, 8, 6, 7, 8, 9, 10, 11])


class OctalPeriods(PublishedTest):
    def test_from_codes(self):
        for code, preperiod, period in OCTAL_PERIODS + LATE_OCTAL_PERIODS:
            with self.subTest(code):
                self.assert_proved(code, preperiod, period)

    def test_from_plain_rules(self):
        for code, preperiod, period in OCTAL_PERIODS + LATE_OCTAL_PERIODS[:1]:
            with self.subTest(code):
                self.assert_proved(self.heap_game(plain_rule(code)), preperiod, period)


class Tables(PublishedTest):
    """From OEIS, P. Beling's Cram table and M. Schneider's thesis of 2009."""

    def test_wythoff(self):
        self.assertEqual(self.values("wythoff", "wythoff(3, y) for y in 0..9"),
                         [3, 4, 5, 6, 2, 0, 1, 9, 10, 12])
        self.assertEqual(self.values("wythoff", "wythoff(10, y) for y in 12..20"),
                         [7, 6, 2, 3, 1, 4, 5, 23, 28])
        self.assertEqual(self.values("wythoff", "wythoff(x, x) for x in {0..5, 68..70}"),
                         [0, 2, 1, 6, 7, 8, 102, 53, 54])

    def test_turning_corners(self):
        self.assertEqual(self.values("turning_corners", "turning_corners(4, y) for y in 0..15"),
                         [0, 4, 8, 12, 6, 2, 14, 10, 11, 15, 3, 7, 13, 9, 5, 1])

    def test_cram(self):
        boards = "[[2, 9], [2, 10], [3, 6], [3, 7], [4, 4], [4, 5], [5, 4]]"
        self.assertEqual(self.values("cram", f"cram(m, n) for [m, n] in {boards}"),
                         [1, 0, 4, 1, 0, 2, 2])

    def test_chomp_on_three_rows(self):
        self.assertEqual(self.values("chomp", "chomp([n, n, n]) for n in {1..8, 19, 20}"),
                         [2, 4, 5, 9, 11, 12, 13, 16, 42, 41])
