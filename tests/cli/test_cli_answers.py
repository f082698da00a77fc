"""What each command answers. Bash's values are n % (m + 1), and Nim's follow Bouton's theorem."""

import collections
import csv
import io
import json
import shlex

import support

# Berlekamp, Conway and Guy, Winning Ways.
KAYLES = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]


class Solve(support.GrundyTest):
    def test_the_fixed_keys(self):
        self.write("g.game", 'position g(n) move "leave {k}" -> g(k) for k in 0..n - 1')
        answer = self.answer("solve", "g", 3, 4, "--plain")
        move = answer["moves"][0]
        self.assertEqual(
            [answer[key] for key in ("position", "outcome", "sg", "basis", "moves_complete")],
            ["g(3) + g(4)", "N", 7, "search", True])
        self.assertEqual((move["label"], move["bindings"], move["to"]),
                         ("leave 3", {"k": 3}, "g(3) + g(3)"))

    def test_moves_are_cut_short_unless_all_are_wanted(self):
        some = self.answer("solve", "nim", *[1] * 31)
        every = self.answer("solve", "nim", "1..31", 32, *range(33, 63), "--all")
        self.assertEqual(some["sg"], 1)
        self.assertLessEqual(len(some["moves"]), 10)
        self.assertEqual((every["sg"], len(every["moves"]), every["moves_complete"]),
                         (63, 31, True))

    def test_a_long_position_is_whole_only_in_json(self):
        self.assertLess(len(self.grundy("solve", "nim", "1..1000").stdout), 3000)
        self.assertEqual(self.answer("solve", "nim", "1..1000")["position"],
                         " + ".join(f"nim({n})" for n in range(1, 1001)))

    def test_a_label_stays_text(self):
        label = 'a \\ "b" <c> 石'
        quoted = json.dumps(label, ensure_ascii=False)
        self.write("g.game", f"position g(n) move {quoted} -> g(n - 1)")
        self.assertEqual(self.answer("solve", "g", 1)["moves"][0]["label"], label)


class Table(support.GrundyTest):
    def test_the_formats_agree(self):
        rows = list(map(list, enumerate(KAYLES)))
        words = ["table", "kayles", "--to", 11, "--format"]
        self.assertEqual(json.loads(self.grundy(*words, "json").stdout)["rows"], rows)
        self.assertEqual(self.grundy(*words, "bfile").stdout,
                         "".join(f"{n} {g}\n" for n, g in rows))
        self.assertEqual(self.grundy(*words, "csv").stdout,
                         "n,value\n" + "".join(f"{n},{g}\n" for n, g in rows))

    def test_csv_quotes_lists(self):
        text = self.grundy("table", "nim", "[nim(n), n > 0] for n in 0..1", "--format=csv").stdout
        self.assertEqual(list(csv.reader(io.StringIO(text))),
                         [["n", "value"], ["0", "[0, false]"], ["1", "[1, true]"]])

    def test_only_looped_names_are_columns(self):
        query = "bash(k) for param m in 1..2, n in 1..2 where k = 2 * n"
        answer = self.answer("table", "bash", query)
        self.assertEqual(answer["variables"], ["m", "n"])
        self.assertEqual(answer["rows"], [[1, 1, 0], [1, 2, 0], [2, 1, 2], [2, 2, 1]])

    def test_the_listing_holds_the_legal_positions(self):
        for declaration, keys in [
            ("position p(n) if n != 1", [[0], [2]]),
            ("position p(n: signed)", [[-2], [-1], [0], [1], [2]]),
            ("position p(a, b: bool) if a < 1", [[0, False], [0, True]]),
            ("position p(xs: bag) if sum(xs) == 2", [[[2]], [[0, 2]], [[1, 1]]]),
            ("position p(xs: list) if sum(xs) == 1", [[[1]], [[0, 1]], [[1, 0]]]),
        ]:
            self.write("p.game", declaration)
            self.assertEqual(self.answer("table", "p", "--to", 2)["rows"],
                             [key + [0] for key in keys])

    def test_long_text_tables_lose_no_value(self):
        text = self.grundy("table", "bash", "m=6", "--to", 70000, "--columns", 9).stdout
        found = {}
        for line in text.split("\n"):
            start, _, values = line.partition("|")
            if start.strip().isdigit():
                found.update(enumerate(map(int, values.replace("[0]", "0").split()), int(start)))
        self.assertEqual(found, {n: n % 7 for n in range(70001)})

    def test_summaries(self):
        for words, values in [
            (["--to", 70001], [n % 4 for n in range(70002)]),
            (["--to", 70001, "m=300"], [n % 301 for n in range(70002)]),
            (["--to", 100, "--plain"], [n % 4 for n in range(101)]),
            (["x for x in [2**62, 2**62, -5, 0, 2**62, 7]"], [2**62, 2**62, -5, 0, 2**62, 7]),
        ]:
            answer = self.answer("table", "bash", "--summary", *words)
            self.assertEqual([answer[key] for key in ("count", "sum", "zeros", "largest", "last")],
                             [len(values), sum(values), values.count(0), max(values), values[-1]])
            self.assertEqual(answer["histogram"], collections.Counter(map(str, values)))

    def test_outcomes(self):
        self.assertEqual(self.answer("table", "bash", "--to", 4, "--outcomes")["rows"],
                         [[0, "P"], [1, "N"], [2, "N"], [3, "N"], [4, "P"]])
        summary = self.answer("table", "bash", "--outcomes", "--summary")
        self.assertEqual((summary["histogram"], summary["zeros"], summary["sum"]),
                         ({"P": 26, "N": 75}, 26, None))

    def test_an_error_in_a_late_row_leaves_valid_json(self):
        for last in (5, 20000):
            error = self.error("table", "nim", f"1 / ({last} - n) for n in 0..{last}")
            self.assertEqual(error["file"], "<query>")


class Against(support.GrundyTest):
    def test_a_table_agrees_with_its_own_files(self):
        for words, form in [(["kayles"], "bfile"), (["wythoff"], "csv"),
                            (["wythoff", "--outcomes"], "csv"),
                            (["nim", "losing(nim(n)) for n in 0..3"], "bfile")]:
            self.write("saved", self.grundy("table", *words, "--format", form).stdout)
            answer = self.answer("table", *words, "--against", "saved")
            self.assertEqual((answer["agrees"], answer["skipped"]), (True, 0))

    def test_the_file_chooses_the_positions(self):
        self.write("b", "# from 1\n1 1\n1000000000000000000 0\n7 2\n8 5\n")
        difference = self.answer("table", "bash", "--against", "b", status=1)["difference"]
        self.assertEqual(difference, {"at": {"n": 7}, "line": 4, "expected": 2, "found": 3})
        answer = self.answer("table", "bash", "--against", "b", "--to", 5)
        self.assertEqual((answer["compared"], answer["skipped"]), (1, 3))

    def test_a_file_that_does_not_fit_is_no_agreement(self):
        for content, complaint in [("", "nothing was compared"), ("500 0", "nothing was compared"),
                                   ("0\n1\n", "1 cell"), ("1 1\n1 2", "contradicts line 1"),
                                   ("1 1\nn value", "not a whole number")]:
            self.write("b", content)
            error = self.error("table", "bash", "--against", "b", "--to", 5)
            self.assertIn(complaint, error["message"])


class Period(support.GrundyTest):
    def period(self, *words):
        answer = self.answer("period", *words)
        return [answer[key] for key in ("status", "preperiod", "period", "saltus")]

    def test_proved_conjectured_and_none(self):
        self.assertEqual(self.period("kayles"), ["proved", 71, 12, 0])
        self.assertEqual(self.period("nim"), ["proved", 0, 1, 1])
        self.assertEqual(self.period("bash", "bash(2 * n) for n in 0..999", "m=4"),
                         ["conjectured", 0, 5, 0])
        self.assertEqual(self.period("bash", "--outcomes")[1:], [0, 4, 0])
        self.assertEqual(self.period("nim", "n * n for n in 0..999"), ["none", None, None, None])

    def test_a_range_moves_the_preperiod_up_to_its_start(self):
        self.assertEqual(self.period("kayles", "kayles(n) for n in 5..999"), ["proved", 71, 12, 0])
        self.assertEqual(self.period("kayles", "kayles(n) for n in 90..999"), ["proved", 90, 12, 0])
        self.assertEqual(self.period("nim", "max(n, 50) for n in 20..1999"),
                         ["conjectured", 50, 1, 1])

    def test_too_few_values_prove_nothing(self):
        for words in (["--to", 11], ["kayles(n) for n in 0..999", "--to", 11],
                      ["kayles(n) for n in 0..11"]):
            answer = self.answer("period", "kayles", *words)
            keys = ("status", "computed", "largest", "largest_at")
            self.assertEqual([answer[key] for key in keys], ["none", 12, 6, 11])

    def test_it_says_when_there_are_too_few_values_to_conjecture(self):
        self.assertIn("too few", self.grundy("period", "nim", "n % 2 for n in 1..999").stdout)
        self.assertIn("conjectured", self.grundy("period", "nim", "n % 2 for n in 1..1000").stdout)

    def test_what_is_not_a_sequence(self):
        for query in ("nim(n) for n in [1, 2, 4]", "nim(3)", "[n] for n in 0..9",
                      "nim(a) for a in 0..3, b in 0..3", "nim(n) for n in -1..999"):
            self.assertEqual(self.error("period", "nim", query)["file"], "<query>")


class Check(support.GrundyTest):
    def test_each_claim_gets_its_own_verdict(self):
        self.write("g.game", """use bash
            claim "true": sg(bash(n)) == n % 4 for n in 0..9
            claim "false": sg(bash(n)) == n for n in 0..9
            claim "empty": n == n for n in 1..0""")
        answer = self.answer("check", "g", status=1)
        holds, false, empty = answer["claims"]
        self.assertEqual((answer["ok"], holds["cases"], empty["status"]), (False, 10, "empty"))
        self.assertEqual([false[key] for key in ("line", "counterexample", "left", "right")],
                         [3, {"n": 4}, 0, 4])

    def test_a_broken_file_or_claim_does_not_hide_the_rest(self):
        self.write("broken.game", "position")
        self.write("number.game", "claim [5, true][n] for n in 0..1\nclaim 1 < 2")
        process = self.grundy("check", "broken", "number", "bash", "--json", status=2)
        broken, number, bash = map(json.loads, process.stdout.splitlines())
        self.assertEqual(broken["error"]["file"], "broken.game")
        self.assertEqual([claim["status"] for claim in number["claims"]], ["error", "holds"])
        self.assertTrue(bash["ok"])

    def test_a_false_symmetry_is_false_rather_than_bad_input(self):
        self.write("g.game", "position g(a, b) move -> g(a - 1, b) symmetry g(b, a)\n"
                             "claim sg(g(3, 2)) == 1")
        self.assertTrue(self.answer("check", "g", status=1)["false_statements"])


class FirstLook(support.GrundyTest):
    def test_what_it_suggests_works(self):
        for game in ("param m = 2 position p(n) move -> p(n - k) for k in 1..m claim true",
                     "position p(a, b) if a <= b move -> p(a - 1, b)",
                     "position p(a, b, c, d: bool) move -> p(a - 1, b, c, not d)",
                     "position p(xs: list) move -> p(xs[1..]) if len(xs) > 0",
                     'position p(t: text) move -> p(t[1..]) if len(t) > 0 def start = p("ab")',
                     "position p(n) if n >= 200 move -> p(n - 1)", "position p"):
            self.write("my game.game", game)
            text = self.grundy("my game").stdout
            steps = text.partition("Try next:\n")[2].splitlines()
            self.assertTrue(steps, game)
            for step in steps:
                self.grundy(*shlex.split(step)[1:])
            self.assertEqual(self.answer("my game")["file"], "my game.game")

    def test_a_game_without_end_still_gets_a_look(self):
        self.write("g.game", "position g(n) move -> g(n + 1)")
        self.assertIn("never ends", self.grundy("g").stdout)

    def test_json(self):
        answer = self.answer("bash", "m=5")
        self.assertEqual((answer["params"], answer["period"]["period"]), ({"m": 5}, 6))
        self.assertEqual(answer["table"]["rows"][:8], [[n, n % 6] for n in range(8)])

    def test_compile_shows_each_rule(self):
        self.write("g.game", "position g(n)\n  move -> g(n - 1)\n  move -> g(n - 2)")
        kind, = self.answer("compile", "g")["kinds"]
        self.assertEqual([(rule["line"], rule["source"]) for rule in kind["rules"]],
                         [(2, "move -> g(n - 1)"), (3, "move -> g(n - 2)")])
        self.assertIn(kind["solver"], self.grundy("compile", "g").stdout)
