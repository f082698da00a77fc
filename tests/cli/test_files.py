"""Games and files of numbers as people save them give the same answers as clean ones."""

import json
import os
import random
import select
import shlex
import subprocess

import support

GAME = """\
# Take an allowed amount, 取石子
param 最多 = 3
def allowed = {k for k in 1..最多 if k != 2 and k * 1 <= 10}
position 堆(n) if n >= 0
  move "{k + 0}:{[k][0]}" -> 堆(n - k) for k in allowed # 'one' or "three"
claim "parity": sg(堆(n)) == n % 2 for n in 0..20 if 'x' == 120
"""


def full_width(text):
    return "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text)


def swapped(text, *pairs):
    for old, new in pairs:
        text = text.replace(old, new)
    return text


def encodings(text):
    """The same characters, saved in every way."""
    yield from (text.replace("\n", ending).encode() for ending in ("\n", "\r\n", "\r"))
    for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le"):
        yield ("\ufeff" + text.replace("\n", "\r\n")).encode(name)
    yield from (text.encode(name) for name in ("utf-16-le", "utf-16-be"))
    yield from (text.rstrip("\n").encode() + end for end in (b"", b"\x1a", b"\r\n\x1a"))


class Games(support.GrundyTest):
    def value(self, query, *words):
        return self.answer("eval", "nim", query, *words)["rows"][0][0]

    def test_every_copy_is_the_same_game(self):
        typed = [GAME.replace(" ", space) for space in ("\t", "\xa0", "\u3000", "\u2009")] + [
            "\u200b".join(GAME[:60]) + GAME[60:].replace("\nposition", "\n\ufeffposition"),
            GAME.replace("\n", "\u2028"), GAME.replace("\n", "\v"),
            swapped(GAME, ("->", "→"), ("-", "−"), ("<=", "≤"), (">=", "≥"), ("!=", "≠"),
                    ("*", "×"), ("..", "…"), ('e "', "e “"), ('" ', "” "), ("'x'", "‘x’"),
                    ("[", "【"), ("]", "】"))]
        wide = swapped(full_width(GAME), ("｝：｛", "｝:｛"), ("＇ｘ＇", "＇x＇"), (" ", "\u3000"))
        copies = [*encodings(GAME), *typed, wide, wide.encode("utf-16-le"),
                  "# 取石子\n".encode("gbk") + b"# mis\xe8re\n" + GAME.encode()]
        for copy in copies:
            with self.subTest(copy=copy):
                self.write("g.game", copy)
                process = self.grundy("solve", "g", 5, "--json")
                self.assertEqual(process.stderr, "")
                moves = json.loads(process.stdout)["moves"]
                self.assertEqual([(move["label"], move["to"]) for move in moves],
                                 [("1:1", "堆(4)"), ("3:3", "堆(2)")])
        for copy in (GAME, wide.encode("utf-16"), typed[-1]):
            self.write("g.game", copy)
            self.assertEqual(self.answer("period", "g", "--checkpoint", "saved")["period"], 2)

    def test_a_used_file_is_decoded_too(self):
        self.write("g.game", GAME.encode("utf-16"))
        self.assertEqual(self.answer("solve", self.write("u.game", "use ｇ"), "堆（７）")["sg"], 1)

    def test_a_code_and_a_path_in_curly_quotes(self):
        self.write("k.game", "position h(n) code “０．７７”")
        self.assertEqual(self.answer("period", self.write("u.game", "use “k.game”"))["period"], 12)

    def test_the_repl_takes_typed_settings_and_its_own_options(self):
        self.write("f", "1\n4\n")
        process = self.grundy("repl", "bash", "m=@f", "--skip", 1, stdin="m\nｍ＝５\nm")
        self.assertEqual(process.stdout.split(), ["4", "5"])

    def test_errors_keep_their_place(self):
        for copy in encodings("# 注\n\ndef 甲 ＝\t（１ ≤ e\u0301） ＋ 乙\ndef é = 1\n"):
            process = self.grundy("check", self.write("g.game", copy), status=2)
            lines = process.stderr.splitlines()
            at = lines.index("g.game:3:20: error: `乙` is not defined")
            self.assertEqual(lines[at + 2], "    | " + " " * 27 + "^~")

    def test_a_straight_label_stays_as_typed(self):
        self.write("g.game", 'position h(n) move "取“{ｎ − １}”个，（＼）＃…" -> h(0) if n > 0')
        self.assertEqual(self.answer("solve", "g", 3)["moves"][0]["label"], "取“2”个，（＼）＃…")

    def test_what_looks_alike_is_alike(self):
        for query, value in [("ｎ1 + n\u200b１ where n1 = 2", 4), ("1\u200b0", 10),
                             ("[é for e\u0301 in [1]] where é = 2", [1]), ("［1、2，3］", [1, 2, 3]),
                             ("-9223372036854775808", -2**63), ("𝑛 where n = 3", 3),
                             ("[−9223372036854775808]", [-2**63])]:
            self.assertEqual(self.value(query), value, query)
        for query in ("1 -9223372036854775808", "-9223372036854775808 ** 0", "1……3", "s\u030c"):
            self.error("eval", "nim", query)

    def test_what_may_not_be_meant_is_mentioned(self):
        for query, cause in [("[a for \u0430 in [1]] where a = 2", "Cyrillic"), ("10＾９", "XOR"),
                             ('len("X…X")', "U+2026"), ('["a”, “b"]', "U+201D"),
                             ("{1,000}", "two numbers")]:
            self.assertIn(cause, self.grundy("eval", "nim", query).stderr)

    def test_other_encodings_are_not_guessed_outside_comments(self):
        for text in ('def a = "棋盘"'.encode("gbk"), b'def a = "\xe9"', "def 堆 = 1".encode("gbk")):
            self.assertIn("UTF-8", self.error("check", self.write("g.game", text))["hint"])

    def test_settings_and_moves(self):
        self.assertEqual(self.answer("period", "bash", "ｍ＝５", "--to", "１００")["period"], 6)
        self.assertEqual(self.answer("period", "subtraction", "S=１，２")["period"], 3)
        self.assertIn("thousands", self.error("period", "subtraction", "S=1,000")["message"])
        for move in ("３\u3000－＞\u3000０", "nim（0）"):
            self.assertEqual(self.grundy("play", "nim", 3, stdin=move).stderr, "")

    def test_what_an_editor_changed_unasked(self):
        self.write("mine.game.txt", "position h(n) move \uf0e0 h(0)")
        for name in ("mine", "./mine.game"):
            self.assertIn("mine.game.txt", self.error("solve", name, 1)["hint"])
        self.assertIn("`->`", self.error("solve", "mine.game.txt", 1)["hint"])
        self.assertIn("`..`", self.error("eval", "nim", "1……3")["hint"])

    def test_what_is_not_text(self):
        os.mkdir(self.folder / "folder.game")
        for name, cause in [(self.write("a.game", b"PK\3\4\x14\0"), "Word"),
                            (self.write("b.game", r"{\rtf1\ansi position h}"), "RTF"),
                            (self.write("c.game", random.Random(1).randbytes(5000)), "binary"),
                            ("/dev/zero", "binary"), ("folder.game", "folder")]:
            for words in (["solve", name, 1], ["solve", "nim", f"@{name}"]):
                message = self.grundy(*words, status=2).stderr
                self.assertIn(cause, message.replace("directory", "folder"))
                self.assertTrue(message.isascii() and message.count("\n") <= 2, message)


ECHO = "param flat = [1]\nparam edges = [[0, 1], [1, 2]]\nparam lists = [[1], [2, 3]]\n"
ROWS = [[0, 0], [7, 3], [12, 0], [1001, 1]]  # also the values of bash, n % 4


def sheets():
    """ROWS, saved in every way."""
    def written(row, above=""):
        return above + "".join(row.format(*pair) + "\n" for pair in ROWS)

    yield from encodings(written("{} {}", "起点 终点\n"))
    for row in ("{}\t{}\t\t", "{},{},,", " {} ; {};", '"{}","{}",""', "“{}”，“ {} ”", "{}.0 {}.00",
                "{}\xa0{}", "\u200b{}\u3000{}\u200b # note", "{}、{}\n,,\n\n", "\ufeff{} {}"):
        yield written(row)
    yield "".join(f"{a:.18e} {b:.18e}\n" for a, b in ROWS)
    yield full_width(written("{},{}"))
    yield written("{}，{}", "起点，终点\n").encode("gbk")
    yield written("{}\xa0{}", "# misère\n").encode("latin-1")
    for separator, above in [(";", "sep=;\nn;value\n"), ("|", "sep=|\n"), (",", '"n","value"\n'),
                             (",", "Games of round 2,\n,\nheap1,heap2\n")]:
        yield written("{}" + separator + "{}", above)


class Numbers(support.GrundyTest):
    def setUp(self):
        super().setUp()
        self.write("echo.game", ECHO)

    def words(self, name, content):
        return "eval", "echo", name, f"{name}=@{self.write('f', content)}"

    def read(self, name, content, *options):
        return self.answer(*self.words(name, content), *options)["rows"][0][0]

    def lines(self, game, content, *options, status=0):
        process = self.grundy("solve", game, "-", "--json", *options, stdin=content, status=status)
        answers = map(json.loads, process.stdout.splitlines())
        return [answer.get("position") for answer in answers], process.stderr

    def test_every_copy_gives_the_same_rows(self):
        for index, copy in enumerate(sheets()):
            with self.subTest(copy=copy):
                if index % 2 == 0:  # these two share their reader
                    self.assertEqual(self.read("edges", copy), ROWS)
                else:
                    answer = self.answer("table", "bash", "--against", self.write("f", copy))
                    self.assertEqual(answer["compared"], 4)
                self.assertEqual(self.lines("nim", copy)[0],
                                 [f"nim({a}) + nim({b})" for a, b in ROWS])

    def test_what_is_ambiguous_is_asked_and_can_be_answered(self):
        edges = "1 2\n1 3\n3 4\n3 5\n"
        pairs = [[1, 2], [1, 3], [3, 4], [3, 5]]
        for name, content, line, cause, option, value in [
            ("edges", "4\n" + edges, 1, "count", "--skip 1", pairs),
            ("edges", "5\n" + edges, 1, "count", "--skip 1", pairs),
            ("edges", "# graph\n5 4\n" + edges, 2, "count", "--skip 2", pairs),
            ("edges", "5 4\n" + edges, 1, "count", "--skip 0", [[5, 4], *pairs]),
            ("edges", "from to\n5 4\n" + edges, 2, "count", "--skip 1", [[5, 4], *pairs]),
            ("edges", edges + "6\n", 5, "above has 2", "--ragged", [*pairs, [6]]),
            ("lists", "2\n1 2\n3\n", 1, "count", "--skip 1", [[1, 2], [3]]),
            ("flat", "3\n7 8 9\n", 1, "count", "--skip 1", [7, 8, 9]),
            ("flat", "3 2\n7 8 9\n", 1, "count", "--skip 0", [3, 2, 7, 8, 9]),
            ("flat", "9\n1,234\n", 2, "thousands", "--numbers 1,234.5", [9, 1234]),
            ("flat", "1,234\n", 1, "thousands", "--numbers 1234.5", [1, 234]),
            ("flat", '"1,234,567",2', 1, "thousands", "--numbers 1,234.5", [1234567, 2]),
            ("flat", "1.000", 1, "thousands", "--numbers 1.234,5", [1000]),
            ("flat", "1.000", 1, "thousands", "--numbers 1234.5", [1]),
            ("flat", "1\xa0234", 1, "thousands", "--numbers '1 234,5'", [1234]),
            ("flat", "1 234;5", 1, "thousands", "--numbers '1 234,5'", [1234, 5]),
            ("flat", "−1'234", 1, "thousands", "--numbers \"1'234.5\"", [-1234]),
            ("flat", "3,0;4,0", 1, "decimal comma", "--numbers 1234,5", [3, 4]),
            ("edges", ",a,b\n,1,2\n", 1, "row numbers", "--skip 1 --ragged", [[1, 2]]),
            ("flat", "1;;2", 1, "empty", "--ragged", [1, 2]),
            ("flat", "1\t\t2", 1, "empty", "--ragged", [1, 2]),
        ]:
            with self.subTest(content=content):
                error = self.error(*self.words(name, content))
                self.assertEqual(error["line"], line)
                self.assertIn(cause, error["message"])
                self.assertIn(option, error["hint"])
                self.assertEqual(self.read(name, content, *shlex.split(option)), value)

    def test_what_the_file_settles_is_not_asked(self):
        self.assertEqual(self.read("edges", "1 2\n2 3\n3 9\n"), [[1, 2], [2, 3], [3, 9]])
        self.assertEqual(self.read("edges", "1,234\n"), [[1, 234]])
        self.assertEqual(self.read("flat", "1,234\n5,6\n"), [1, 234, 5, 6])
        self.assertEqual(self.read("lists", "1 2 3\n4\n"), [[1, 2, 3], [4]])

    def test_a_slip_is_no_header(self):
        for line in ("1 2x", "l 2", "l", "one 2", "NaN", "x,2", "1.5", "1.23457E+11", "1E+11",
                     "1\u200b2", ",a,b", '"1 2'):
            self.assertEqual(self.error(*self.words("flat", line + "\n3 4\n"))["line"], 1, line)
            if line != '"1 2':
                self.assertEqual(self.lines("nim", line + "\n3\n", status=2)[0], [None, "nim(3)"])
        self.assertEqual(self.lines("nim", "nin(3) + nin(x)\n3\n", status=2)[0], [None, "nim(3)"])
        self.assertIn("no numbers", self.error(*self.words("flat", "only words\n"))["message"])
        self.error(*self.words("flat", "a b\n1 2\n"), "--skip", 0)

    def test_a_header_and_a_likely_count_are_mentioned(self):
        for content, mention in [("size\n5\n", "header"), ("2\n5\n6\n", "count"),
                                 ("1\n5\n", "count")]:
            self.assertIn(mention, self.grundy(*self.words("flat", content)).stderr)
            self.assertIn(mention, self.lines("nim", content)[1])
        self.assertIn("no numbers", self.grundy(*self.words("flat", "")).stderr)
        self.assertIn("column", self.grundy(*self.words("edges", "0 7 8\n1 7 9\n")).stderr)
        self.assertEqual(self.lines("nim", "2\n5\n6\n", "--skip", 1), (["nim(5)", "nim(6)"], ""))

    def test_a_header_says_where_the_columns_are(self):
        query = "nim(a + 2 * b) for a in 0..3, b in 0..3"
        for content in ("b,a,sg\n1,0,2\n3,1,7\n", "value;note;a;b\n2;x;0;1\n7;y;1;3\n"):
            answer = self.answer("table", "nim", query, "--against", self.write("f", content))
            self.assertEqual((answer["agrees"], answer["compared"]), (True, 2))

    def test_a_header_that_is_followed_is_followed_quietly_and_under_skip(self):
        self.write("f", '"Grundy value", n\n1,5\n3,7\n')
        for options in ([], ["--skip", 1]):
            process = self.grundy("table", "bash", "--against", "f", *options)
            self.assertEqual(process.stderr, "")

    def test_a_skip_for_one_file_is_mentioned_in_the_other(self):
        self.write("graph", "3 2\n1 2\n2 3\n")
        words = ["solve", "dag", "@tokens", "edges=@graph", "--skip", 1]
        self.write("tokens", "1\n2\n")
        self.assertIn("tokens:1:1: warning", self.grundy(*words).stderr)
        self.write("tokens", "#\n1\n2\n")
        self.assertEqual(self.answer(*words)["position"], "dag(1) + dag(2)")

    def test_a_line_may_be_an_expression(self):
        self.assertEqual(self.lines("nim", 'nothing\nnim（2）\n"nim(1) + nim(3)"\n')[0],
                         ["nothing", "nim(2)", "nim(1) + nim(3)"])
        self.write("t.game", "position t(s: text)")
        self.assertEqual(self.lines("t", '"12"\n')[0], ['t("12")'])

    def test_bytes_that_are_no_text_lose_one_line(self):
        for bad in (b"\0\0\0", b"1\0002", b"3 \xff", b"\0" * 5000):
            self.assertEqual(self.lines("nim", bad + b"\n4\n" + bad + b"\n5\n6\n", status=2)[0],
                             [None, "nim(4)", None, "nim(5)", "nim(6)"])

    def test_a_dialogue_gets_an_answer_to_words(self):
        with subprocess.Popen([support.GRUNDY, "solve", "nim", "-", "--outcomes"], text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL) as process:
            for line, answer in [("hello", "error\n"), ("1", "N\n")]:
                print(line, file=process.stdin, flush=True)
                self.assertTrue(select.select([process.stdout], [], [], support.PATIENCE)[0])
                self.assertEqual(process.stdout.readline(), answer)

    def test_options_reach_a_sweep_and_the_repl(self):
        self.write("f", "2\n3,0;5,0\n")
        options = ["--skip", "1", "--numbers", "1234,5"]
        rows = self.answer("sweep", "bash", "m=@f", *options)["rows"]
        self.assertEqual([row["period"] for row in rows], [4, 6])
        line = " ".join(["solve @f", *options])
        self.assertEqual(self.answer("repl", "nim", stdin=line)["sg"], 3 ^ 5)
