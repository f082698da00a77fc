"""Tables for a paper and for the OEIS. A pair of Nim heaps has the value a ^ b (Bouton)."""

import re
import shutil
import subprocess
import unittest

import support

PAIR = "nim(n) + nim(k) for "
# A003987: the table of n XOR k, read by antidiagonals.
A003987 = [0, 1, 1, 2, 0, 2, 3, 3, 3, 3, 4, 2, 0, 2, 4]
ODD_TEXTS = [r"_%&#${}~^\\<>|'`--*[∞éØα中文😀  \"", r"a\u{7}\u{202e}", "WM" * 200, "m@" * 99,
             "".join(map(chr, [*range(0x23, 0x5c), *range(0x5d, 0x7f), *range(0xae, 0x100),
                               *range(0x3b1, 0x3ca)]))]


class BFiles(support.GrundyTest):
    def bfile(self, *arguments):
        """Returns its comments and its terms, once it has been read back."""
        text = self.grundy("table", *arguments, "--format", "bfile").stdout
        terms = [tuple(map(int, line.split())) for line in text.splitlines() if line[0] != "#"]
        answer = self.answer("table", *arguments, "--against", self.write("b.txt", text))
        self.assertEqual((answer["compared"], answer["skipped"]), (len(terms), 0))
        return "".join(re.findall("^#.*", text, re.M)), terms

    def test_a_triangle_is_read_by_rows_from_its_first_line(self):
        for first in [0, 1, 5]:
            comment, terms = self.bfile("nim", PAIR + f"n in {first}..9, k in {first}..n")
            values = [n ^ k for n in range(first, 10) for k in range(first, n + 1)]
            self.assertEqual(terms, list(enumerate(values, first)))
            self.assertIn("read by rows", comment)

    def test_only_whole_antidiagonals_are_given(self):
        for ranges in ["n in 0..4, k in 0..4", "n in 0..4, k in 0..9", "n in 0..9, k in 0..4",
                       "n in 0..4, k in 0..4 - n"]:
            comment, terms = self.bfile("nim", PAIR + ranges, "--order", "antidiagonals")
            self.assertEqual(terms, list(enumerate(A003987)))
            self.assertEqual("left out" in comment, "- n" not in ranges)

    def test_antidiagonals_go_downwards(self):
        comment, terms = self.bfile("nim", "10 * n + k for n in 1..3, k in 0..2",
                                    "--order", "antidiagonals")
        self.assertEqual(terms, list(enumerate([10, 11, 20, 12, 21, 30], 1)))
        self.assertIn("T(1, 0), T(1, 1), T(2, 0)", comment)

    def test_without_a_bound_the_file_says_how_far_to_go(self):
        self.write("half.game", "position t(n, k) if k <= n move -> t(n, j) for j in 0..k - 1")
        for game, order, count in [("wythoff", "rows", 441), ("wythoff", "antidiagonals", 231),
                                   ("half", "rows", 231)]:
            self.bfile(game, "--to", 20, "--order", order)
            answer = self.answer("table", game, "--order", order, "--against", "b.txt")
            self.assertEqual(answer["compared"], count)

    def test_a_difference_names_both_variables(self):
        terms = A003987[:7] + [9]
        bfile = "".join(f"{index} {term}\n" for index, term in enumerate(terms))
        for text in [", ".join(map(str, terms)), bfile]:
            answer = self.answer("table", "nim", PAIR + "n in 0..9, k in 0..9", "--order",
                                 "antidiagonals", "--against", self.write("b.txt", text), status=1)
            self.assertEqual(answer["difference"]["at"], {"n": 1, "k": 2})

    def test_what_has_no_such_order_is_refused(self):
        for query, order, words in [
                ("n in 0..3, k in 0..3", [], "--order antidiagonals"),
                ("n in 0..3, k in 0..n if k != 1", [], "--order rows"),
                ("n in 0..3, k in 0..n", ["--order", "antidiagonals"], "n = 0, k = 1"),
                ("n in 0..3, k in [true]", ["--order", "rows"], "`k`"),
                ("n in 0..3", ["--order", "rows"], "two variables"),
                ("n in 0..3, k in 0..n", ["--order", "rows", "--format", "csv"], "b-file")]:
            process = self.grundy("table", "nim", "n for " + query, "--format", "bfile", *order,
                                  status=2)
            self.assertIn(words, process.stderr)
            self.assertEqual(process.stdout, "")


class Latex(support.GrundyTest):
    def latex(self, *arguments):
        return self.grundy("table", *arguments, "--format", "latex").stdout

    def test_a_wide_and_long_grid_keeps_every_value_in_its_place(self):
        found = {}
        text = self.latex("nim", PAIR + "n in 0..70, k in 0..n").replace(r"\textbf{0}", "0")
        for piece in text.split(r"\begin{tabular}")[1:]:
            heading, *rows = [line.split("&") for line in re.findall(r"(.*)\\\\\n", piece)]
            found.update({(int(row[0]), int(k)): int(cell) for row in rows
                          for k, cell in zip(heading[1:], row[1:]) if cell.strip()})
        self.assertEqual(found, {(n, k): n ^ k for n in range(71) for k in range(n + 1)})

    @unittest.skipUnless(shutil.which("pdflatex"), "needs pdflatex")
    def test_every_table_compiles_and_fits_the_page(self):
        many = ", ".join(f"variable_{i} in [-10**18]" for i in range(9))
        odd = ", ".join(f'w("{text}")' for text in ODD_TEXTS)
        self.write("words.game", "position w(s: text)")
        self.assertRegex(self.latex("words", f"1 for g in [{odd}]"), r"(?s)\\_\\%\\&.*{1F600}")
        tables = [
            ("kayles", "--to", 1000), ("bash", "--to", 200, "--columns", 70),
            ("wythoff", "--to", 50), ("wythoff", "--outcomes"), ("traffic",), ("chomp",),
            ("nim", "n for n in 1..0"), ("nim", "7"), ("nim", "1 for " + many),
            ("nim", "[k * k for k in 0..n] for n in [3, 900]"),
            ("nim", f"1 for {'W' * 200} in 0..1"),
            ("words", f"堆_é for 堆_é in [{odd}]"),
            ("nim", "[c for i in 1..60] for c in 0..400")]
        inputs = "".join(r"\input{%s}" % self.write(f"t{i}.tex", self.latex(*table))
                         for i, table in enumerate(tables))
        for size in ["10pt", "12pt"]:
            self.write("paper.tex", r"\documentclass[%s]{article}\begin{document}%s\end{document}"
                       % (size, inputs))
            process = subprocess.run(
                ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "paper.tex"],
                cwd=self.folder, capture_output=True, timeout=support.PATIENCE, check=False)
            log = (self.folder / "paper.log").read_text(errors="replace")
            self.assertEqual(re.findall("^(?:!|Overfull|Missing character).*", log, re.M), [])
            self.assertEqual(process.returncode, 0)
