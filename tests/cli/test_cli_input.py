"""How the command line, params, positions and files of numbers are read."""

import json
import shlex

import support

ECHO = """
param n = 1
param flat = [1, 2]
param nested = [[0, 1]]
"""


class Options(support.GrundyTest):
    def test_options_go_anywhere_in_either_spelling(self):
        for words in (["table", "bash", "--to", "9"], ["--to=9", "table", "bash"],
                      ["table", "--to", "3**2", "bash"], ["table", "bash", "--to=0_9"]):
            self.assertEqual(self.answer(*words)["rows"], [[n, n % 4] for n in range(10)])

    def test_a_code_with_an_equals_sign_is_no_param(self):
        # Heap 2 splits into 1 + 1, heap 3 into 1 + 1 + 1, and heap 5 not at all.
        self.assertEqual([self.answer("solve", "C=.0", n)["sg"] for n in (2, 3, 5)], [1, 1, 0])

    def test_sizes_and_times(self):
        for words in (["--memory", "512M"], ["--memory=1.5G"], ["--memory", "64MiB"],
                      ["--time", "1e3"], ["--threads", "1"], ["--threads", "2**1"],
                      ["--threads=1_0"]):
            self.assertEqual(self.answer("solve", "nim", 3, *words)["sg"], 3)

    def test_bad_values_name_the_option(self):
        for option, value in [("--to", "1.5"), ("--to", "-1"), ("--to", "2**63"), ("--to", "10^6"),
                              ("--to", ""), ("--memory", "lots"), ("--memory", "0"),
                              ("--memory", "5X"), ("--time", "nan"), ("--time", "0"),
                              ("--threads", "0"), ("--threads", "1.5"), ("--threads", "1e4"),
                              ("--columns", "0")]:
            self.assertIn(option, self.error("table", "bash", option, value)["message"])

    def test_near_misses_get_the_right_spelling(self):
        for words, cure in [(["slove", "nim"], "solve"), (["solve", "kayels", 3], "kayles"),
                            (["table", "nim", "--sumary"], "--summary"),
                            (["period", "bash", "M=5"], "m"), (["help", "tabel"], "table"),
                            (["examples", "wytoff"], "wythoff")]:
            self.assertIn(f"`{cure}`", self.error(*words)["hint"])

    def test_every_example_in_the_help_runs(self):
        commands = ["solve", "table", "period", "eval", "check", "compile", "examples"]
        overview = self.grundy("--help").stdout
        for command in commands:
            self.assertIn(f"\n  {command} ", overview)
            text = self.grundy("help", command).stdout
            self.assertEqual(text, self.grundy(command, "--help").stdout)
            examples = [line for line in text.split("\n") if line.startswith("  grundy ")]
            self.assertTrue(examples)
            for example in examples:
                self.grundy(*shlex.split(example)[1:])


class Lookup(support.GrundyTest):
    def test_a_file_hides_the_example_of_its_name(self):
        self.write("nim.game", "position nim(n) move -> nim(n - 1)")
        for name in ("nim", "nim.game", "./nim"):
            self.assertEqual(self.answer("solve", name, 5)["sg"], 1)

    def test_a_program_or_a_folder_hides_nothing(self):
        self.write("nim", b"\x7fELF\0\0")
        self.write("bash/notes", "")
        self.assertEqual(self.answer("solve", "nim", 5)["sg"], 5)
        self.assertEqual(self.answer("solve", "bash", 5)["sg"], 1)

    def test_use_looks_beside_the_file_and_then_among_the_examples(self):
        self.write("games/a.game", 'use nim use bash use "more/b.game"')
        self.write("games/nim.game", "position nim(n) move -> nim(n - 1)")
        self.write("games/more/b.game", "position b(n) move -> b(n - k) for k in 1..2")
        self.write("bash.game", "not a game")
        answer = self.answer("solve", "games/a", "nim(5) + bash(7) + b(5)")
        self.assertEqual([part["sg"] for part in answer["parts"]], [1, 3, 2])

    def test_the_installed_examples_are_the_files(self):
        files = {path.stem: path.read_text() for path in support.ROOT.glob("examples/*.game")}
        listed = self.answer("examples")["examples"]
        self.assertEqual({example["name"] for example in listed}, set(files))
        for example in listed:
            self.assertEqual(self.grundy("examples", example["name"]).stdout,
                             files[example["name"]])

    def test_a_missing_use_says_where_the_file_belongs(self):
        for text, hint in [
                ("use nimm", "put nimm.game beside this file, or give its path in quotes"),
                ('use "x/y"', "the path is relative to this file")]:
            self.assertEqual(self.error("check", self.write("g.game", text))["hint"], hint)


class Params(support.GrundyTest):
    def setUp(self):
        super().setUp()
        self.write("echo.game", ECHO)

    def value(self, name, *settings):
        return self.answer("eval", "echo", name, *settings)["rows"][0][0]

    def read(self, name, content):
        return self.value(name, f"{name}=@{self.write('numbers', content)}")

    def test_every_way_to_type_a_list(self):
        for words in (["flat=1,3,4"], ["flat=1", "flat=3", "flat=4"], ["flat={4, 3, 1}"],
                      ["flat=[1, 3, 4]"], ["flat=1", "flat=3..4"], ["n=4", "flat=1,n-1,n"]):
            self.assertEqual(self.value("flat", *words), [1, 3, 4])
        self.assertEqual(self.value("flat", "flat=7"), [7])
        self.assertEqual(self.value("n", "n=max(2, 5)"), 5)
        self.assertEqual(self.value("nested", "nested=[1,2],[3,4]"), [[1, 2], [3, 4]])

    def test_a_value_of_the_wrong_type_is_refused(self):
        for words in (["n=1,2"], ["n=1", "n=2"], ["n="], ["flat=true"]):
            self.assertIn(words[0].split("=")[0], self.error("echo", *words)["message"])

    def test_files_as_people_save_them(self):
        for content in (b"1 2\n-3 40\n", b"1\t2\r\n-3\t40", b"\xef\xbb\xbf1,2\r-3, 40,\r",
                        b"# title\n\n  1 2 # first\n\t\n-3 4e1\n\n"):
            self.assertEqual(self.read("flat", content), [1, 2, -3, 40])
            self.assertEqual(self.read("nested", content), [[1, 2], [-3, 40]])
        self.assertEqual(self.read("flat", f"{-2**63} {2**63 - 1}"), [-2**63, 2**63 - 1])
        self.assertEqual(self.read("flat", "12,345,6"), [12, 345, 6])
        self.assertEqual(self.read("flat", ""), [])
        self.assertEqual(self.read("n", "9\n"), 9)

    def test_nothing_is_misread(self):
        for line, column in [("1 2.5", 3), ("1,000", 1), ("7 1,234", 3), ("1,,2", 3), ("3 x", 3),
                             ("1-2", 1), (str(2**63), 1), ("1e19", 1)]:
            self.write("numbers", f"# title\r\n5\r\n{line}\r\n")
            error = self.error("eval", "echo", "flat", "flat=@numbers")
            self.assertEqual((error["file"], error["line"], error["column"]),
                             ("numbers", 3, column), line)

    def test_files_that_are_not_text(self):
        for name, cause in [("missing", "No such file"), (".", "directory")]:
            self.assertIn(cause, self.error("eval", "echo", "flat", f"flat=@{name}")["message"])

    def test_lines_that_straddle_the_read_buffer(self):
        rows = [[n, n * n] for n in range(30000)] + [list(range(30000))]
        content = "".join(" ".join(map(str, row)) + "\r\n" for row in rows)
        self.write("numbers", content)
        self.assertEqual(self.value("nested", "nested=@numbers", "--ragged"), rows)


class Positions(support.GrundyTest):
    def position(self, declaration, *words):
        self.write("p.game", declaration)
        return self.answer("solve", "p", *words)["position"]

    def test_numbers_fill_the_fields_in_turn(self):
        for declaration, words, position in [
            ("position p(n)", [3, "1e3", "2**4"], "p(3) + p(1000) + p(16)"),
            ("position p(n)", ["3, 4", "1..2"], "p(3) + p(4) + p(1) + p(2)"),
            ("position p(n)", ["p(1)", "+", "p(2)", "10**2+1"], "p(1) + p(2) + p(101)"),
            ("position p(a, b)", [1, 2, 3, 4], "p(1, 2) + p(3, 4)"),
            ("position p(a: signed, b: bool)", [-3, 1, 2, "false"], "p(-3, true) + p(2, false)"),
            ("position p(xs: list)", [0, 2, 1], "p([0, 2, 1])"),
            ("position p(xs: bag)", ["[2, 1]", "[5]"], "p([1, 2]) + p([5])"),
            ("position p(a, xs: list, b)", [1, 2, 3, 4], "p(1, [2, 3], 4)"),
            ("position p(n) def start = p(4) + p(5)", [], "p(4) + p(5)"),
        ]:
            self.assertEqual(self.position(declaration, *words), position)

    def test_a_sum_of_bare_numbers_is_warned_of(self):
        process = self.grundy("explain", "nim", "3 + 4 + 5")
        self.assertIn("nim(12) has value 12", process.stdout)
        self.assertIn("`3 4 5` or `nim(3) + nim(4) + nim(5)`", process.stderr)
        for words in (["10**3 + 7"], ["3", "+", "4"], ["nim(3 + 4)"]):
            self.assertEqual(self.grundy("solve", "nim", *words).stderr, "")

    def test_a_query_may_be_a_bare_position(self):
        self.assertEqual(self.answer("table", "nim", "3 4 5")["rows"], [[3 ^ 4 ^ 5]])
        self.assertEqual(self.answer("table", "nim", "3 + 4")["rows"], [[7]])
        self.assertIn("unfinished", self.error("table", "wythoff", "1 1 1")["message"])

    def test_numbers_that_make_no_position(self):
        for declaration, words, complaint in [
            ("position p(a, b)", [1, 2, 3], "3 numbers"),
            ("position p(n)", [-1], "p(-1) is not a legal"),
            ("position p(a, b) if a < b", [2, 1], "p(2, 1) is not a legal"),
            ("position p(n)", ["2.5"], "not a whole number"),
            ("position p(t: text)", [1], "cannot fill"),
            ("position p(n)", [], "no `start`"),
            ("def x = 1", [1], "declares no position"),
        ]:
            self.write("p.game", declaration)
            self.assertIn(complaint, self.error("solve", "p", *words)["message"])

    def test_one_bad_line_loses_no_other(self):
        lines = "\ufeff3 4 5\r\n\n# comment\n1 x\nnim(2) + nim(2)\n-1\nnim(\n1,2,3"
        process = self.grundy("solve", "nim", "-", "--json", stdin=lines, status=2)
        answers = [json.loads(line) for line in process.stdout.splitlines()]
        self.assertEqual([answer.get("sg") for answer in answers], [2, None, 0, None, None, 0])
        self.assertEqual([answer["error"]["line"] for answer in answers if "error" in answer],
                         [4, 6, 7])
        text = self.grundy("solve", "nim", "-", "--outcomes", stdin=lines, status=2).stdout
        self.assertEqual(text.split(), ["N", "error", "P", "error", "error", "P"])

    def test_many_lines_need_no_more_memory_than_a_few(self):
        heaps = [(n % 61, n % 67) for n in range(20000)]
        lines = "".join(f"{a} {b}\n" for a, b in heaps)
        process = self.grundy("solve", "nim", "-", "--outcomes", "--memory", "16M", stdin=lines)
        self.assertEqual(process.stdout.split(), ["P" if a == b else "N" for a, b in heaps])


class SpreadsheetErrors(support.GrundyTest):
    def test_an_error_cell_is_not_a_comment(self):
        for row in ("1,#REF!", "#N/A 3", "#DIV/0!,2", "4,#NAME?"):
            self.write("heaps.csv", f"#NOTE the heaps\n2,3\n{row}\n")
            error = self.error("solve", "nim", "@heaps.csv")
            self.assertEqual(error["line"], 3)
            self.assertIn("spreadsheet", error["message"])
