"""Pictures: what the SVG draws, read back from its paths."""

import math
import random
import re
from xml.etree import ElementTree

from support import GrundyTest

SVG = "{http://www.w3.org/2000/svg}"
LOSING = "#d55e00"


def words(picture):
    return [text.text for text in picture.iter(SVG + "text")]


def squares(picture, colour):
    """The squares of a map that have this colour."""
    found = set()
    x = y = 0
    for path in picture.iterfind(f".//{SVG}path[@stroke='{colour}']"):
        for move, across, up, length in re.findall(r"([Mm])(\d+) (\d+)h(\d+)", path.get("d")):
            x, y = (int(across), int(up)) if move == "M" else (x + int(across), y)
            found |= {(x + i, y) for i in range(int(length))}
            x += int(length)
    return found


class PlotTest(GrundyTest):
    def draw(self, *arguments):
        self.grundy("plot", *arguments, "-o", "a.svg")
        return ElementTree.parse(self.folder / "a.svg").getroot()

    def test_wythoff_loses_on_the_golden_pairs(self):
        lower = [(n + math.isqrt(5 * n * n)) // 2 for n in range(30)]
        pairs = {(a, a + n) for n, a in enumerate(lower) if a + n <= 30}
        for options in [], ["--outcomes"]:
            picture = self.draw("wythoff", "--to", 30, *options)
            self.assertEqual(squares(picture, LOSING), pairs | {(b, a) for a, b in pairs})

    def test_a_period_says_whether_it_is_proved(self):
        self.assertIn("period 12, preperiod 71 (proved)", words(self.draw("kayles")))
        self.assertIn("period 7, preperiod 0 (conjectured)",
                      words(self.draw("nim", "n % 7 for n in 0..2000")))

    def test_a_lone_point_survives_merging(self):
        picture = self.draw("nim", "a == 1001 and b == 3 for a in 0..1007, b in 0..9")
        self.assertEqual(squares(picture, LOSING), {(500, 3)})

    def test_noise_stays_under_two_megabytes(self):
        noise = random.Random(1).choices(range(8), k=1009)
        value = f"{noise}[(a * a + a * b + 7 * b * b) % 1009]"
        self.draw("nim", value + " for a in 0..503, b in 0..503")
        self.assertLess((self.folder / "a.svg").stat().st_size, 2_000_000)

    def test_the_widest_range(self):
        picture = self.draw("nim", "a * 9223372036854775807 for a in -1..1, b in 0..0")
        self.assertEqual(squares(picture, LOSING), {(1, 0)})

    def test_infinity_and_draws(self):
        game = self.write("loop.game", "loopy\nposition p(n)\n  move -> p(n) if n == 1\n")
        self.assertIn("∞", words(self.draw(game, "--to", 3)))
        self.assertIn("D: a draw", words(self.draw(game, "--to", 3, "--outcomes")))

    def test_text_stays_text(self):
        game = self.write("<b>&\x01.game", "position p(n)\n  move -> p(n - 1) if n > 0\n")
        self.assertIn("<b>&\ufffd.game", self.draw(game).findtext(SVG + "title"))

    def test_bad_requests_write_nothing(self):
        for arguments, message in [
                (["nim", "-o", "a.png"], "SVG"),
                (["nim", "-o", "none/a.svg"], "cannot write"),
                (["nim", "nim(3)", "-o", "a.svg"], "one or two variables"),
                (["nim", "[n] for n in 0..3", "-o", "a.svg"], "shows numbers"),
                (["nim", "n for n in 1..0", "-o", "a.svg"], "nothing to draw")]:
            self.assertIn(message, self.error("plot", *arguments)["message"])
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_table_folds_at_the_period(self):
        text = self.grundy("table", "kayles", "--to", 95).stdout
        self.assertRegex(text, r"\n84 \| +" + " +".join("412814721827") + "\n")
        self.assertIn("proved period 12", text)
