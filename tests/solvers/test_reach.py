"""An answer in reach is given: whatever lies beyond it, however the fields are ordered, with no
bound, and after any number of lines."""

import itertools
import json
import random

from support import GrundyTest, run
from test_grids import NAMES, random_game

SHORT_LIST = """def allowed = [false, true, false, true, true, false, true]
position h(n)
  move -> h(n - k) for k in 1..n if allowed[k]
"""
SHORT_VALUES = [0, 1, 0, 1, 2, 3, 2]  # takes of 1, 3, 4 and 6
ENDLESS = "def deep(n) = 1 + deep(n + 1)\n"


class Ahead(GrundyTest):
    def values(self, *words):
        return [row[-1] for row in self.answer("table", *words)["rows"]]

    def test_rules_that_fail_beyond_the_bound(self):
        never_ends = ENDLESS + SHORT_LIST.replace("if allowed[k]",
                                                  "if (k < 7 or deep(k) > 0) and allowed[k]")
        for text in SHORT_LIST, never_ends:
            game = self.write("g.game", text)
            table = self.grundy("table", game, "--to", 6).stdout
            self.assertIn("[0]   1 [0]   1   2   3   2", table)
            self.assertEqual(self.values(game, "h(n) for n in 0..6"), SHORT_VALUES)
            period = self.answer("period", game, "h(n) for n in 0..99", "--to", 6)
            self.assertEqual(period["largest"], 3)
            for command, flags in itertools.product(("table", "plot", "period", "guess"),
                                                    ([], ["--misere"], ["--outcomes"])):
                self.grundy(command, game, "--to", 6, *flags)

    def test_a_line_that_fails_does_not_spoil_a_smaller_one(self):
        lines = self.grundy("solve", self.write("g.game", SHORT_LIST), "-", stdin="100\n3\n6\n",
                            status=2).stdout.splitlines()
        self.assertEqual([line[:10] for line in lines], ["error", "N  value 1", "N  value 2"])

    def test_the_rows_before_an_error_are_given(self):
        process = self.grundy("table", self.write("g.game", SHORT_LIST), "--format", "bfile",
                              status=2)
        self.assertEqual(process.stdout, "".join(f"{n} {v}\n" for n, v in enumerate(SHORT_VALUES)))
        self.assertIn("h(7)", process.stderr)

    def test_a_picture_with_no_bound_stops_before_an_error(self):
        process = self.grundy("plot", self.write("g.game", SHORT_LIST), "-o", "g.svg", "--json")
        answer = json.loads(process.stdout)
        self.assertEqual((answer["points"], answer["stopped_at"]), (7, 6))
        self.assertIn("warning: index 7", process.stderr)

    def test_a_constant_that_only_large_heaps_need(self):
        game = self.write("g.game", ENDLESS + "def far = deep(0)\nposition h(n)\n"
                          "  move -> h(n - 1)\n  move -> h(n - far) if n > 50\n")
        self.assertEqual(self.values(game, "--to", 5), [0, 1] * 3)

    def test_a_grid_position_that_cannot_be_reached(self):
        lines = "  move -> g(a - 2 * k, b) for k in 1..a\n  move -> g(a, b - 2 * k) for k in 1..b\n"
        for trouble in "deep(a) > 0", "1 / (a - a) > 0":
            for text in (f"position g(a, b) if a != 3 or {trouble}\n{lines}",
                         f"position g(a, b)\n{lines}  move -> g(0, 0) if a == 3 and {trouble}\n"):
                game = self.write("g.game", ENDLESS + text)
                self.assertEqual(self.answer("solve", game, 8, 6)["sg"], 4 ^ 3)
                self.assertEqual(self.answer("solve", game, 8, 8, "--outcomes")["outcome"], "P")


class NoBound(GrundyTest):
    def test_a_table_says_where_it_stopped(self):
        """Heap 9 takes more work than any fixed effort covers."""
        game = self.write("g.game", "position h(n)\n  move -> h(n - 1)\n"
                          "  move -> nothing if n == 9 for a in 1..1e9 if sum(squares + [a]) < 0\n"
                          "def squares = [k * k for k in 1..1e4]\n")
        answer = self.answer("table", game, "--plain")
        self.assertEqual(answer["rows"], [[n, n % 2] for n in range(9)])
        self.assertEqual(answer["stopped_at"], 8)

    def test_a_whole_table_does_not(self):
        self.assertNotIn("stopped_at", self.answer("table", "kayles"))
        self.assertNotIn("Stopped", self.grundy("table", "wythoff").stdout)


class FieldOrder(GrundyTest):
    def test_a_long_field_may_stand_anywhere(self):
        """Nim, whose value is the XOR. With the long field across the table it needs gigabytes."""
        for count in 2, 3, 4:
            names = NAMES[:count]
            moves = "".join(
                f"  move -> g({', '.join(names).replace(name, name + ' - k')}) for k in 1..{name}\n"
                for name in names)
            game = self.write("g.game", f"position g({', '.join(names)})\n{moves}")
            for place in range(count):
                query = f"g({', '.join('n' if i == place else '1' for i in range(count))})"
                odd = (count - 1) % 2
                with self.subTest(query):
                    words = "table", game, f"{query} for n in 0..34000", "--summary", "--memory=12M"
                    self.assertEqual(self.answer(*words)["sum"], sum(n ^ odd for n in range(34001)))
                    self.assertEqual(self.answer(*words, "--outcomes")["zeros"], 1)

    def test_lopsided_random_grids_agree_with_plain_search(self):
        rng = random.Random(1204)
        for _ in range(40):
            text, count = random_game(rng)
            game = self.write("g.game", text)
            sizes = [rng.randint(1, 4) for _ in range(count)]
            sizes[rng.randrange(count)] = 70
            loops = [f"{name} in 0..{size}" for name, size in zip(NAMES, sizes)]
            rng.shuffle(loops)
            position = f"g({', '.join(NAMES[:count])})"
            guard = text.splitlines()[0].partition(")")[2]
            query = f"{position} for {', '.join(loops)}{guard}"
            lines = "".join(" ".join(str(rng.randint(0, size)) for size in sizes) + "\n"
                            for _ in range(20))
            for words in (["table", game, query], ["table", game, query, "--outcomes"],
                          ["solve", game, "-", "--all"]):
                with self.subTest(text, words=words):
                    fast, plain = (self.outcome(*words, *flag, stdin=lines)
                                   for flag in ([], ["--plain"]))
                    if plain[0] == 0 or words[0] == "solve":
                        self.assertEqual(fast, plain)

    def test_winning_moves_read_off_the_table(self):
        """Loops that run either way, out of order, twice over, and past the edge."""
        game = self.write("g.game", """position g(a, b) if a + b != 7
  move "down {k}" -> g(a - k, b) for k in 1..a
  move "up {j}" -> g(a, j) for j in 0..b - 1
  move "twice {k}" -> g(a - (k + 1) / 2, b) for k in 1..2 * a
  move "past {k}" -> g(a - k, b - k) for k in 1..a
  move "either {k}" -> g(a, b - abs(k)) for k in -b..b if k != 0
""")
        lines = "".join(f"{a} {b}\n" for a in range(20) for b in range(20) if a + b != 7)
        for flags in [], ["--json"], ["--all"]:
            fast, plain = (self.grundy("solve", game, "-", *flags, *more, stdin=lines).stdout
                           for more in ([], ["--plain"]))
            self.assertEqual(fast, plain)

    def outcome(self, *words, stdin):
        process = run(*words, "--quiet", cwd=self.folder, stdin=stdin)
        return process.returncode, process.stdout


class ManyLines(GrundyTest):
    def outcomes(self, game, lines, *flags, status=0):
        process = self.grundy("solve", game, "-", "--outcomes", "--memory", "1M", *flags,
                              stdin="".join(line + "\n" for line in lines), status=status)
        self.assertNotIn("memory", process.stderr)
        return process.stdout.splitlines()

    def test_huge_heaps(self):
        """Bash's game with m = 3 is lost at the multiples of 4."""
        heaps = range(10**17, 10**17 + 30000)
        expected = ["N" if n % 4 else "P" for n in heaps]
        self.assertEqual(self.outcomes("bash", map(str, heaps), "m=3"), expected)
        self.assertEqual(self.outcomes("bash", (f"bash({n})" for n in heaps), "m=3"), expected)
        answers = self.outcomes("bash", map(str, heaps), "m=3", "--json")
        self.assertEqual([json.loads(line)["outcome"] for line in answers], expected)

    def test_bad_lines(self):
        lines = ["bash(5)", "bash(1 / 0)", "bosh(3)", "bash(", "4.5"] * 500
        self.assertEqual(self.outcomes("bash", lines, status=2), (["N"] + ["error"] * 4) * 500)

    def test_lines_whose_message_counts_lines(self):
        self.assertEqual(self.outcomes("bash", ["bash(1"] * 20000, status=2), ["error"] * 20000)

    def test_long_lists_in_the_text_and_in_the_lines(self):
        board = list(range(0, 120, 2))
        game = self.write("g.game", "position g(xs: list, n)\n"
                          f"  move -> g({board}, n - 1) if n > 0 and xs[1] == 2\n")
        rng = random.Random(7)
        cases = [([rng.randrange(10**9), rng.choice([1, 2])] + [7] * 60, rng.randrange(4))
                 for _ in range(12000)]
        self.assertEqual(self.outcomes(game, (f"g({xs}, {n})" for xs, n in cases)),
                         ["N" if xs[1] == 2 and n % 2 else "P" for xs, n in cases])

    def test_a_param_that_holds_a_position(self):
        game = self.write("g.game", "param gift = h(0)\nposition h(n)\n"
                          "  move -> gift if n % 2 == 0 and n > 0\n")
        heaps = range(10**17, 10**17 + 60000)
        answers = self.grundy("solve", game, "-", "--outcomes", "gift=h(10**18 + 1)",
                              stdin="".join(f"{n}\n" for n in heaps)).stdout.split()
        self.assertEqual(answers, ["P" if n % 2 else "N" for n in heaps])
