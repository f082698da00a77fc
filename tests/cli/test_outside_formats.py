"""What other people's tools and books write and read: the OEIS, raised points, man pages."""

import csv
import io
import shutil
import subprocess
import unittest

from support import GRUNDY, ROOT, GrundyTest

# Kayles from heap 0, in Guy and Smith (1956).
KAYLES = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]


def joined(terms, comma=","):
    return comma.join(map(str, terms))


class BFiles(GrundyTest):
    def refused(self, *words):
        return self.grundy("table", *words, "--format", "bfile", status=2)

    def test_outcomes_are_refused_and_the_cure_works(self):
        for option in "--outcomes", "--misere":
            process = self.refused("nim", option, "--to", 3)
            self.assertEqual(process.stdout, "")
            self.assertRegex(process.stderr, r"(?s)not outcomes.*losing\(")
        cured = self.grundy("table", "nim", "losing(nim(n)) for n in 0..2", "--misere", "--format",
                            "bfile")
        self.assertEqual(cured.stdout, "0 0\n1 1\n2 0\n")

    def test_indices_go_up_by_one(self):
        for clauses, written in [("0..9 if n != 2", "0 0\n1 1\n"), ("[3, 2]", "3 3\n"),
                                 ("[-1, -1]", "-1 -1\n"), ("[2**62 - 1 + 2**62, 0]", None)]:
            process = self.refused("nim", f"n for n in {clauses}")
            self.assertIn("consecutive", process.stderr)
            self.assertEqual(process.stdout, written or f"{2**63 - 1} {2**63 - 1}\n")
        even = self.write("even.game", "position h(n) if n % 2 == 0\n  move -> h(n - 2)\n")
        self.assertIn("from 0 to 2", self.refused(even).stderr)

    def test_any_comment_is_passed_over(self):
        self.write("b.txt", "#TODO! more\n0 0\n#WHY?\n#N/A 3\n1 1 #FIXME! check\n#REF! 12\n2 2\n")
        self.assertEqual(self.answer("table", "kayles", "--against", "b.txt")["compared"], 3)
        self.write("heaps", "#TODO! more\n1 2 #WHY? because\n")
        self.assertEqual(self.answer("solve", "nim", "@heaps")["sg"], 3)
        self.write("rows.csv", "0,0\n#REF!,1\n")
        self.assertIn("spreadsheet",
                      self.error("table", "kayles", "--against", "rows.csv")["message"])


class Symmetry(GrundyTest):
    GAME = ("position p(a, b)\n  move -> p(a / 2, b) if a > 0\n  move -> p(a, b / 2) if b > 0\n"
            "  symmetry p(b, a)\n")

    def table(self, form, *words, query="p(n, 2) for n in 0..5", status=0):
        return self.grundy("table", self.write("g.game", self.GAME), query, "--format", form,
                           *words, status=status)

    def test_a_b_file_has_a_comment(self):
        *rows, comment = self.table("bfile").stdout.splitlines()
        self.assertRegex(comment, "^# .*symmetry")
        self.assertEqual(rows, self.table("bfile", "--plain").stdout.splitlines())

    def test_csv_has_a_note(self):
        fast, plain = self.table("csv"), self.table("csv", "--plain")
        self.assertEqual((fast.stdout, plain.stderr), (plain.stdout, ""))
        self.assertIn("symmetry", fast.stderr)
        graph = self.grundy("graph", "g.game", 5, 2, "--format", "csv")
        self.assertIn("symmetry", graph.stderr)

    def test_a_table_that_is_cut_short_says_so_too(self):
        for form in "bfile", "csv", "text", "json":
            process = self.table(form, query="p(n, 9 / (5 - n)) for n in 0..5", status=2)
            self.assertIn("symmetry", process.stdout if form == "bfile" else process.stderr)


class Terms(GrundyTest):
    def compare(self, text, *words, status=0):
        return self.answer("table", *words, "--against", self.write("terms", text), status=status)

    def test_every_form_of_a_data_line(self):
        head, tail = joined(KAYLES[:7]), joined(KAYLES[7:])
        for text in [joined(KAYLES, ", "), joined(KAYLES, ",\u00a0") + ", …", f"{head},\r\n{tail}",
                     f"# stripped\nA002186 ,{head},{tail},\n",
                     f"Sprague-Grundy values, for Kayles\n{head},{tail}.\n",
                     f"Search: id:a002186\nShowing 1-1 of 1\n\n%I A002186 M0000 #12\n"
                     f"%S A002186 {head},\n%T A002186 {tail}\n%N A002186 Kayles, 1, 2.\n",
                     f"%S {head},\n%T {tail}\n%O 0,3\n"]:
            with self.subTest(text):
                self.assertEqual(self.compare(text, "kayles")["compared"], len(KAYLES))
                wrong = self.compare(text.replace("2,6", "2,7").replace(" 6", " 7")
                                     .replace("\u00a06", " 7"), "kayles", status=1)["difference"]
                self.assertEqual((wrong["at"], wrong["expected"]), ({"n": 11}, 7))

    def test_offsets(self):
        terms = joined(KAYLES[2:])
        self.assertEqual(self.compare(f"%S A000000 {terms}\n%O A000000 2,1", "kayles")["compared"],
                         10)
        self.assertEqual(self.compare(terms, "kayles", "kayles(n) for n in 2..5")["skipped"], 6)
        shown = self.grundy("table", "kayles", "--against", "terms", status=1).stdout
        self.assertIn("another offset", shown)

    def test_terms_follow_the_rows_of_any_query(self):
        self.assertEqual(self.compare(joined(range(300)), "nim")["compared"], 300)
        triangle = joined(a ^ b for a in range(5) for b in range(a + 1))
        query = "nim(a) + nim(b) for a in 0..9, b in 0..a"
        self.assertEqual(self.compare(triangle, "nim", query)["compared"], 15)
        query = "-n for n in 1..99 if losing(bash(n))"
        self.assertEqual(self.compare("-4,-8,-12,-16", "bash", query)["compared"], 4)

    def test_mistakes(self):
        for game, text, complaint in [("kayles", "A000001 ,0,1,\nA000002 ,1,\n", "ended"),
                                      ("kayles", "0,0,0,0\n1,1,1,1\n", "ended"),
                                      ("kayles", "A000001 ,0,x,2,", "not a term"),
                                      ("kayles", f"0,1,2,{2**64}", "64 bits"),
                                      ("wythoff", "0,1,2,3,4", "is a sequence")]:
            self.assertIn(complaint, self.compare(text, game, status=2)["error"]["message"])

    def test_a_row_under_its_header_is_no_sequence(self):
        self.assertEqual(self.compare("x,n,y,value\n9,4,9,1\n", "kayles")["compared"], 1)


class Notation(GrundyTest):
    def test_a_code_may_have_a_raised_point(self):
        game = self.write("k.game", 'position heap(n) code "0·77"\n')
        for word in "0·77", "·77", "0⋅77", "0∙77", "0．77", game:
            rows = self.answer("table", word, "--to", 11)["rows"]
            self.assertEqual([value for _, value in rows], KAYLES)
        self.assertEqual(self.answer("sweep", "0·7?", "--shard", "8/8")["rows"][0]["period"], 12)

    def test_more_values_are_advised_only_where_a_theorem_could_use_them(self):
        shown = self.grundy("period", "0.3F").stdout
        self.assertIn("no theorem here covers", shown)
        self.assertNotIn("--to", shown)

    def test_a_control_character_stays_text(self):
        game = self.write("g.game", 'position w(s: text)\n'
                          '  move "\\u{1b}[1m {s}\\u{85}" -> w("") if len(s) > 0\n')
        position, label = 'w("a\\u{7}")', "\x1b[1m a\x07\x85"
        answer = self.answer("solve", game, position)
        self.assertEqual((answer["position"], answer["moves"][0]["label"]), (position, label))
        table = self.grundy("graph", game, position, "--format", "csv").stdout
        self.assertEqual(next(csv.DictReader(io.StringIO(table)))["label"], label)
        for command in "solve", "explain", "graph", "play":
            shown = self.grundy(command, game, position, stdin="hint\n1\n").stdout
            self.assertIn("\ufffd[1m a\ufffd\ufffd", shown)
            self.assertNotRegex(shown, "[\x1b\x07\x85]")


class ManPage(unittest.TestCase):
    @unittest.skipUnless(shutil.which("groff"), "needs groff")
    def test_no_word_is_hyphenated(self):
        page = subprocess.check_output(["sh", "runtime/install/man.sh", GRUNDY, "1", "/usr"],
                                       cwd=ROOT)
        shown = subprocess.check_output(["groff", "-k", "-man", "-Tutf8", "-rLL=50n", "-Wall"],
                                        input=page).decode()
        self.assertIn("Kayles", shown)
        self.assertNotRegex(shown, "[a-z]{2}(?<!Sprague)\u2010\n")
