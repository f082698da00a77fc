"""A symmetry is only tested, so it is checked as it is used, and every answer says that it was."""

import functools
import json
import random

from support import GrundyTest

FALSE = """position p(a, b)
  move -> p(a - k, b) for k in {1, 2, 36}
  move -> p(a, b - k) for k in {1, 2}
  symmetry p(b, a)
claim "symmetric": sg(p(a, b)) == sg(p(b, a)) for a in 0..60, b in 0..60
claim "still true": sg(p(0, b)) == b % 3 for b in 0..60
"""

LATE = """param from = 400
position h(n)
  move -> h(n - k) for k in [1, 2] if n < from
  move -> h(n - k) for k in [1, 2, 3] if n >= from and popcount(n) >= 0
  symmetry h(n - 3) if n >= 3
"""

TRUE = """param side = 9
position p(a, b)
  move -> p(a - k, b) for k in {1, 2}
  move -> p(a, b - k) for k in {1, 2}
  symmetry p(b, a)
position h(n)
  move -> h(n - k) for k in [1, 2] if popcount(n) >= 0
  symmetry h(n - 3) if n >= 3
claim "by remainders": sg(p(a, b)) == a % 3 ^ b % 3 for a in 0..side, b in 0..side
"""


def values_of(takes):
    @functools.cache
    def value(n):
        return min(set(range(len(takes) + 1)) - {value(n - k) for k in takes if k <= n})
    return [value(n) for n in range(200)]


class SpotChecks(GrundyTest):
    def test_claims_are_judged_without_a_false_symmetry(self):
        report = self.answer("check", self.write("a.game", FALSE), status=1)
        false, true = report["claims"]
        self.assertEqual((false["status"], false["counterexample"]), ("false", {"a": 0, "b": 36}))
        self.assertEqual((false["left"], false["right"]), (0, values_of([1, 2, 36])[36]))
        self.assertEqual((true["status"], true["symmetry"]), ("holds", False))
        self.assertEqual([found["line"] for found in report["false_statements"]], [4])

    def test_a_claim_says_when_it_took_a_symmetry_on_trust(self):
        game = self.write("a.game", TRUE)
        self.assertIs(self.answer("check", game)["claims"][0]["symmetry"], False)
        text = self.grundy("check", game, "side=1000").stdout
        self.assertIn("if the file's symmetry is true", text)
        self.assertIn("unproved symmetry", text.splitlines()[-1])

    def test_a_false_symmetry_stops_a_query(self):
        error = self.error("eval", self.write("a.game", FALSE), "[sg(p(0, 36)), sg(p(36, 0))]")
        self.assertEqual(error["line"], 4)
        self.assertIn("p(36, 0) has value 3, but p(0, 36) has value 0", error["message"])

    def test_checks_go_on_through_a_long_search(self):
        game = self.write("a.game", LATE)
        for start in 400, 300000:
            error = self.error("table", game, f"from={start}", "--to", start + 5000, "--summary")
            self.assertIn("symmetry is false", error["message"])

    def test_nothing_is_answered_from_a_refuted_search(self):
        process = self.grundy("solve", self.write("a.game", FALSE), "-", "--json", status=2,
                              stdin="0 36\n36 0\n36 0\n0 36\n")
        answers = [json.loads(line) for line in process.stdout.splitlines()]
        self.assertEqual(["error" in answer for answer in answers], [False, True, True, True])

    def test_random_games_are_right_or_refused(self):
        rng = random.Random(12)
        refused = 0
        for _ in range(20):
            near = rng.sample(range(1, 6), 2)
            one, other = near + [rng.randrange(36, 50)], near + [rng.randrange(48, 50)]
            game = self.write("a.game", f"""position p(a, b)
              move -> p(a - k, b) for k in {one}
              move -> p(a, b - k) for k in {other}
              symmetry p(b, a)""")
            first, second = values_of(one), values_of(other)
            is_true = first[:56] == second[:56]
            answer = self.answer("table", game, "--to", 55, status=0 if is_true else 2)
            refused += not is_true
            for a, b, value in answer.get("rows", []):
                self.assertEqual(value, first[a] ^ second[b])
        self.assertGreater(refused, 5)


class SayingSo(GrundyTest):
    QUERY = "h(n) for n in 0..1500"

    def test_every_command_says_so(self):
        game = self.write("a.game", TRUE)
        self.write("b.txt", "0 0\n1 1\n7 1\n")
        commands = [
            ["solve", game, "p(5, 7)"], ["solve", game, "-"], ["solve", game, "-", "--outcomes"],
            ["table", game, self.QUERY], ["table", game, self.QUERY, "--summary"],
            ["table", game, self.QUERY, "--against", "b.txt"], ["period", game, self.QUERY],
            ["guess", game, self.QUERY], ["eval", game, "sg(p(5, 7))"],
            ["eval", game, "n for n in 0..9 if sg(h(n)) > 2"], ["explain", game, "p(5, 7)"],
            ["graph", game, "p(2, 2)"], ["plot", game, self.QUERY, "-o", "a.svg"],
            ["play", game, "p(5, 7)"], [game]]
        for command in commands:
            with self.subTest(command=command):
                stdin = "hint\n" if command[0] == "play" else "5 7\n"
                process = self.grundy(*command, stdin=stdin)
                self.assertIn("symmetry", process.stdout + process.stderr)
                said = self.grundy(*command, "--json", stdin=stdin).stdout
                self.assertIn('"symmetry": true', said)
                plain = self.grundy(*command, "--json", "--plain", stdin=stdin).stdout
                self.assertNotIn('"symmetry": true', plain)

    def test_every_format_says_so(self):
        game = self.write("a.game", TRUE)
        for command in (["table", game, self.QUERY, "--format", "csv"],
                        ["table", game, self.QUERY, "--format", "bfile"],
                        ["graph", game, "p(2, 2)", "--format", "csv"],
                        ["graph", game, "p(2, 2)", "--format", "dot"]):
            process = self.grundy(*command)
            self.assertIn("symmetry", process.stdout + process.stderr, command)

    def test_the_period_of_the_main_kind_says_so(self):
        game = self.write("a.game", LATE)
        self.assertIs(self.answer("period", game, "from=1e9", "--to", 2000)["symmetry"], True)
        self.assertIs(self.answer("period", "kayles")["symmetry"], False)
