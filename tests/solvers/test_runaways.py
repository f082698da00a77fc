"""Work that would never end is stopped, with its cause."""

import os

from support import GRUNDY, GrundyTest

GROWING_LIST = "position h(xs: list) {guard} move -> h(xs + [1]) {scores}"
ENDLESS_LOOP = "position h(n) move -> h(n - k) for k in 1..{last} if k * k == -1"


class RunawayTest(GrundyTest):
    def stop(self, text, *arguments, command="solve", status=3):
        return self.error(command, self.write("g.game", text), *arguments, status=status)


class Growth(RunawayTest):
    def test_a_number_that_grows(self):
        error = self.stop("\nposition h(n) move -> h(n + 1)", 5)
        self.assertRegex(error["message"], r"keep growing: \d+ moves lead from h\(5\) to h")
        self.assertEqual(error["line"], 2)
        self.assertIn("--patient", error["hint"])

    def test_a_race_to_a_goal_is_only_large(self):
        for text in ["position h(n) if n <= 1e7 move -> h(n + 1)",
                     "position h(n) move -> h(n + k) for k in 1..9 if n + k <= 2e6"]:
            self.assertRegex(self.stop(text, 1, "--memory", "32M")["message"], "was reached$")

    def test_ten_million_moves_upward_are_allowed(self):
        """The goal is one number, so nothing shows it to a look far ahead."""
        game = self.write("g.game", "position h(n) move -> h(n + 1) if n != 1e7")
        self.assertEqual(self.answer("solve", game, 1)["outcome"], "N")

    def test_guess_names_the_cause_too(self):
        self.assertIn("keep growing", self.stop(GROWING_LIST.format(guard="", scores=""), "h([n]) "
                                                "for n in 0..9", command="guess")["message"])

    def test_a_list_that_grows_under_each_convention(self):
        for convention, scores, *options in [("", ""), ("", "", "--outcomes"), ("misere", ""),
                                             ("loopy", ""), ("", "scores 1")]:
            text = f"{convention} {GROWING_LIST.format(guard='', scores=scores)}"
            self.assertIn("keep growing", self.stop(text, 5, *options)["message"])

    def test_a_sum_that_grows(self):
        self.assertIn("keep growing",
                      self.stop("position h(n) move -> h(n) + h(n) scores 1", 1)["message"])

    def test_patience_goes_on(self):
        text = GROWING_LIST.format(guard="if len(xs) <= 5200", scores="")
        self.assertIn("keep growing", self.stop(text, 5)["message"])
        self.assertEqual(self.answer("solve", "g.game", 5, "--patient")["outcome"], "N")

    def test_a_cap_names_the_cause_and_only_then(self):
        error = self.stop("position h(n) move -> h(n + 1)", 5, "--memory", "4M")
        self.assertRegex(error["message"], "memory limit.*keep growing")
        error = self.error("solve", "bash", "1e9", "--plain", "--memory", "4M", status=3)
        self.assertNotIn("growing", error["message"])

    def test_a_cap_names_a_list_that_doubles(self):
        error = self.stop("position h(xs: list) move -> h(xs + xs)", 5, "--memory", "64M")
        self.assertRegex(error["message"], "memory limit.*keep growing")


class Loops(RunawayTest):
    def test_a_loop_that_yields_nothing(self):
        error = self.stop(ENDLESS_LOOP.format(last="1e18"), 5)
        self.assertIn("a loop is too long to finish", error["message"])
        self.assertIn("h(5)", error["detail"])

    def test_a_cap_names_only_a_hopeless_loop(self):
        """Each turn stores a position, so the cap is met at the same turn on every machine."""
        for last, is_named in [("1e12", False), ("1_000_100_000_000", True)]:
            error = self.stop(f"position h(n) move -> far([k, 1e18]) for k in 1..{last}\n"
                              "position far(xs: list)", 5,
                              "--plain", "--memory", "64M")
            self.assertIn("memory limit", error["message"])
            self.assertEqual("a loop is too long" in error["message"], is_named)

    def test_a_cap_names_loops_that_are_hopeless_only_together(self):
        for last, is_named in [("1e7", False), ("1e9", True)]:
            error = self.stop(f"position h(n) move -> far([k, 1e18]) for j in 1..1e8, "
                              f"k in 1..{last}\nposition far(xs: list)", 5,
                              "--plain", "--memory", "64M")
            self.assertEqual("a loop is too long" in error["message"], is_named)

    def test_a_loop_inside_a_built_in(self):
        error = self.error("eval", "nim", "sum(-1e9..1e18)", "--time", 1, status=3)
        self.assertIn("a loop is too long to finish", error["message"])

    def test_a_long_loop_that_stops_early_is_allowed(self):
        self.assertEqual(self.answer("eval", "nim", "any(k == 3e6 for k in 1..1e18)")["rows"],
                         [[True]])

    def test_a_kernel_needs_no_loop(self):
        answer = self.answer("solve", "bash", 5, "m=1e18")
        self.assertEqual([move["label"] for move in answer["moves"]], ["take 5"])


class Others(RunawayTest):
    def test_recursion_under_a_cap(self):
        error = self.stop("def f(n) = f(n + 1)", "f(0)", "--memory", "16M", command="eval")
        self.assertRegex(error["message"], "memory limit.*recursion")
        error = self.stop("def f(xs) = f(xs + [1])", "f([])", "--memory", "128M", command="eval")
        self.assertRegex(error["message"], "memory limit.*recursion")

    def test_too_many_subsets(self):
        error = self.stop("position h(n) move -> h(len(s)) for s in subsets(1..60)", 70)
        self.assertIn("subsets would list more than", error["message"])

    def test_a_million_brackets(self):
        for opening, closing in ["()", "[]", "{}", ("(", "")]:
            error = self.stop(f"def x = {opening * 10**6}1{closing * 10**6}", 1, status=2)
            self.assertIn("levels deep", error["message"])

    def test_a_file_that_uses_itself(self):
        self.write("other.game", 'use "./g.game"')
        for text in ["use g", "use other"]:
            self.assertIn("cannot use itself", self.stop(text, 1, status=2)["message"])


class Writing(GrundyTest):
    def test_a_failure_leaves_the_old_file(self):
        endless = self.write("g.game", "position h(n) move -> h(n + 1)")
        for command, name in [(["plot", endless], "p.svg"), (["graph", endless, 1], "g.csv")]:
            self.write(name, "good")
            self.grundy(*command, "-o", name, "--memory", "4M", status=3)
            self.assertEqual((self.folder / name).read_text(), "good")

    def test_a_write_that_is_cut_short_leaves_the_old_file(self):
        for command, name in [("plot kayles", "p.svg"), ("graph kayles 9", "g.json")]:
            self.write(name, "good")
            status = os.system(f"cd '{self.folder}' && ulimit -f 1 && "
                               f"'{GRUNDY}' {command} -o {name} 2> message")
            self.assertEqual(os.waitstatus_to_exitcode(status), 2)
            self.assertIn(f"cannot write {name}", (self.folder / "message").read_text())
            self.assertEqual((self.folder / name).read_text(), "good")
        self.assertEqual(sorted(os.listdir(self.folder)), ["g.json", "message", "p.svg"])

    def test_a_link_to_a_file_not_yet_there_stays_a_link(self):
        (self.folder / "kept").mkdir()
        (self.folder / "kept" / "link.dot").symlink_to("real.dot")
        self.grundy("graph", "nim", 1, "-o", "kept/link.dot")
        self.assertIn("digraph", (self.folder / "kept" / "real.dot").read_text())


class Sizes(GrundyTest):
    """The limits that are not the language's, at and past their values."""

    def padded(self, name, start, size):
        with open(self.folder / name, "wb") as file:
            file.write(start)
            file.write(b"x" * (size - len(start)))
        return name

    def test_a_game_file(self):
        start = b"def a = 7 #"
        self.assertEqual(self.answer("eval", self.padded("g.game", start, 64 << 20), "a")["rows"],
                         [[7]])
        error = self.error("eval", self.padded("g.game", start, (64 << 20) + 1), "a", status=3)
        self.assertIn("64 MB", error["message"])

    def test_a_line_of_numbers(self):
        words = ["eval", "subtraction", "S", "S=@n.txt"]
        self.padded("n.txt", b"7\n#", (256 << 20) + 2)
        self.assertEqual(self.answer(*words)["rows"], [[[7]]])
        self.padded("n.txt", b"7\n#", (256 << 20) + 3)
        self.assertIn("256 MB", self.error(*words, status=3)["message"])

    def test_rows_of_a_sweep(self):
        for last, cause in [("2**30", "memory limit"), ("2**30 + 1", "at most 1073741824 rows")]:
            error = self.error("sweep", "bash", f"m=1..{last}", "--memory", "8M", status=3)
            self.assertIn(cause, error["message"])

    def test_options(self):
        for command, option, most in [("explain", "--depth", 1000), ("solve", "--threads", 1024),
                                      ("graph", "--limit", 10**7)]:
            self.grundy(command, "nim", 2, option, most)
            self.assertIn(f"at most {most}",
                          self.error(command, "nim", 2, option, most + 1)["message"])
        self.grundy("table", "nim", "--to", 3, "--columns", 10**6)
        self.assertIn("at most", self.error("table", "nim", "--columns", 10**6 + 1)["message"])
