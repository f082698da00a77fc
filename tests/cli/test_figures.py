"""For papers: a plot as PDF, read back by Poppler, and a sweep as LaTeX."""

import json
import math
import random
import re
import subprocess
from xml.etree import ElementTree

from support import PATIENCE, GrundyTest

SVG = "{http://www.w3.org/2000/svg}"
LOSING = bytes.fromhex("d55e00")
ODD_TEXT = r"a)b(\c %&_#$^~{}<> é ∞ αΩ≤→⊕ €… 堆𝒢"


class PaperTest(GrundyTest):
    def tool(self, *words):
        """Poppler repairs a damaged file, but says so on standard error."""
        process = subprocess.run(words, cwd=self.folder, capture_output=True, timeout=PATIENCE,
                                 check=False)
        self.assertEqual((process.returncode, process.stderr), (0, b""), process.stdout[-2000:])
        return process.stdout

    def typeset(self, body):
        self.write("paper.tex", r"\documentclass{article}\usepackage{graphicx}"
                   r"\begin{document}%s\end{document}" % body)
        self.tool("pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "paper.tex")
        self.assertNotIn("Overfull", (self.folder / "paper.log").read_text(errors="replace"))
        return self.tool("pdftotext", "-layout", "paper.pdf", "-").decode()


class Pdf(PaperTest):
    def draw(self, *arguments):
        """Writes a.pdf, and returns the same picture as SVG."""
        for name in "a.pdf", "a.svg":
            self.grundy("plot", *arguments, "-o", name)
        return ElementTree.parse(self.folder / "a.svg").getroot()

    def colours(self, picture):
        """The PDF's colour at the middle of a spot of the SVG's grid."""
        image = self.tool("pdftoppm", "-r", "96", "a.pdf")
        _, size, _, pixels = image.split(b"\n", 3)
        width, height = map(int, size.split())
        self.assertEqual((width, height), (int(picture.get("width")), int(picture.get("height"))))
        grid = picture.find(SVG + "g[@id='points']").get("transform")
        left, bottom, across, up = map(int, re.findall(r"\d+", grid)[:4])

        def colour(x, y):
            at = 3 * (int(bottom - (y + .5) * up) * width + int(left + (x + .5) * across))
            return pixels[at:at + 3]
        return colour

    def test_wythoff_loses_on_the_golden_pairs(self):
        lower = [(n + math.isqrt(5 * n * n)) // 2 for n in range(30)]
        pairs = {(a, a + n) for n, a in enumerate(lower) if a + n <= 30}
        colour = self.colours(self.draw("wythoff", "--to", 30))
        self.assertEqual({(a, b) for a in range(31) for b in range(31) if colour(a, b) == LOSING},
                         pairs | {(b, a) for a, b in pairs})
        self.assertEqual(len(self.tool("pdfimages", "-list", "a.pdf").splitlines()), 2)

    def test_a_scatter_plot_has_the_dots_and_words_of_the_svg(self):
        picture = self.draw("kayles", "--to", 60)
        colour = self.colours(picture)
        dots = 0
        for path in picture.iter(SVG + "path"):
            for move, across, up in re.findall(r"([Mm])(\d+) (\d+)h0", path.get("d")):
                if move == "M":
                    x, y = 0, int(up)
                x += int(across)
                self.assertEqual("#" + colour(x, y).hex(), path.get("stroke"))
                dots += 1
        self.assertEqual(dots, 61)
        words = " ".join(text.text for text in picture.iter(SVG + "text"))
        self.assertEqual(sorted(self.tool("pdftotext", "-raw", "a.pdf", "-").decode().split()),
                         sorted(words.split()))

    def test_text_stays_text(self):
        for name in ODD_TEXT, ODD_TEXT[:-3]:
            self.draw(self.write(name, "position p(n)\n  move -> p(n - 1)\n"), "--to", 5)
            self.assertIn(name + ": Sprague", self.tool("pdfinfo", "a.pdf").decode())
            shown = self.tool("pdftotext", "-raw", "a.pdf", "-").decode()
            self.assertIn(name.replace(" ", ""), shown.replace(" ", "").replace("\u2126", "Ω"))

    def test_the_table_of_objects_is_exact(self):
        self.grundy("plot", "nim", "-o", "a.PDF")
        pdf = (self.folder / "a.PDF").read_bytes()
        table = pdf[int(pdf.split()[-2]):]
        self.assertTrue(table.startswith(b"xref\n"))
        starts = re.findall(rb"(\d{10}) 00000 n \n", table)
        self.assertEqual([pdf[int(start):].split()[:3] for start in starts],
                         [[b"%d" % (i + 1), b"0", b"obj"] for i in range(pdf.count(b"endobj"))])
        length, stream = re.search(rb"/Length (\d+)>>\nstream\n(.*)\nendstream", pdf, re.S).groups()
        self.assertEqual(int(length), len(stream))

    def test_noise_stays_under_six_megabytes(self):
        noise = random.Random(1).choices(range(8), k=1009)
        query = f"{noise}[(a * a + a * b + 7 * b * b) % 1009] for a in 0..503, b in 0..503"
        self.grundy("plot", "nim", query, "-o", "a.pdf")
        self.assertLess((self.folder / "a.pdf").stat().st_size, 6_000_000)

    def test_it_goes_into_a_paper(self):
        self.grundy("plot", "kayles", "-o", "a.pdf")
        self.assertIn("period 12, preperiod 71 (proved)",
                      self.typeset(r"\noindent\includegraphics[width=\linewidth]{a.pdf}"))


class SweepInLatex(PaperTest):
    def latex(self, name, *arguments):
        text = self.grundy("sweep", *arguments, "--format", "latex").stdout
        return r"\input{%s}" % self.write(name, text)

    def test_every_row_is_set_and_the_law_is_a_comment(self):
        shown = self.typeset(self.latex("bash.tex", "bash", "m=1..80"))
        self.assertEqual(re.findall(r"(\d+) +proved +0 +(\d+) +0", shown),
                         [(str(m), str(m + 1)) for m in range(1, 81)])
        self.assertIn("%   period = m + 1\n", (self.folder / "bash.tex").read_text())

    def test_it_compiles_whatever_the_labels_hold(self):
        self.write("g.game", 'param a_堆 = "x"\nparam m = 1\nposition h(n)\n'
                   "  move -> h(n - 6 / m)\n")
        sweep = "g", 'a_堆=["%", "[]"]', "m=0..1"
        self.grundy("sweep", *sweep, "--out", "rows")
        row = json.loads((self.folder / "rows").read_text().splitlines()[0])
        self.write("odd", json.dumps({**row, "params": {ODD_TEXT: ODD_TEXT}, "status": "error",
                                      "message": (ODD_TEXT + "\n\\end{document}") * 3}))
        shown = self.typeset(
            self.latex("a.tex", "--merge", "odd") + self.latex("b.tex", *sweep)
            + self.latex("c.tex", "bash", "m=1..2", "--shard", "3/3")
            + self.latex("d.tex", "0.?7", "--to", 300))
        self.assertIn("zero", shown)
        self.assertRegex(shown, r"0\.77 +proved +71 +12")
