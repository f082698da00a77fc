"""Pictures: what the SVG draws, read back from its paths, and the same as data."""

import functools
import itertools
import json
import math
import random
import re
from xml.etree import ElementTree

from support import ROOT, GrundyTest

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
                (["nim", "[n] for n in 0..3", "-o", "a.svg"], "shows numbers"),
                (["nim", "n for n in 1..0", "-o", "a.svg"], "nothing to draw")]:
            self.assertIn(message, self.error("plot", *arguments)["message"])
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_table_folds_at_the_period(self):
        text = self.grundy("table", "kayles", "--to", 95).stdout
        self.assertRegex(text, r"\n84 \| +" + " +".join("412814721827") + "\n")
        self.assertIn("proved period 12", text)


@functools.cache
def domino_row(length):
    """The value of a row on which dominoes are laid."""
    values = {domino_row(i) ^ domino_row(length - 2 - i) for i in range(length - 1)}
    return next(n for n in itertools.count() if n not in values)


DOMINOES = """position row(cells: text)
  move -> row(cells[0..i - 1] + "xx" + cells[i + 2..len(cells) - 1])
    for i in 0..len(cells) - 2 if cells[i..i + 1] == ".."
"""


class DotsTest(GrundyTest):
    def dots(self, *arguments):
        return self.answer("plot", *arguments)["dots"]

    def assert_dominoes(self, dots):
        for position, value in zip(dots["positions"], dots["values"], strict=True):
            rows = [domino_row(len(gap)) for gap in re.findall(r"\.+", position)]
            self.assertEqual(value, functools.reduce(int.__xor__, rows, 0), position)

    def test_a_map_has_the_points_of_its_drawing(self):
        dots = self.dots("wythoff", "--to", 7)
        lost = {(x, y) for x, y, ink in zip(dots["x"], dots["y"], dots["inks"], strict=True)
                if dots["legend"][ink]["class"] == "sought"}
        self.assertEqual(lost, {(0, 0), (1, 2), (2, 1), (3, 5), (5, 3), (4, 7), (7, 4)})
        self.assertEqual((dots["kind"], len(dots["values"])), ("wythoff", 64))

    def test_a_point_has_its_game_and_its_params(self):
        dots = self.dots("bash", "bash(10) for k in 1..6 where param m = k + 1")
        self.assertEqual(dots["values"], [10 % (m + 1) for m in range(2, 8)])
        self.assertEqual(dots["positions"], ["bash(10)"] * 6)
        self.assertEqual(dots["params"], [{"m": str(m)} for m in range(2, 8)])

    def test_variables_that_are_no_axes_give_rows_in_order(self):
        dots = self.dots("nim", "nim(a) + nim(b) + nim(c) for a in 1..2, b in 1..2, c in 1..2")
        heaps = itertools.product((1, 2), repeat=3)
        self.assertEqual(dots["values"], [a ^ b ^ c for a, b, c in heaps])
        self.assertEqual((dots["x"], dots["keys"][1]), ([*range(8)], "a = 1, b = 1, c = 2"))
        dots = self.dots("nim", "i == 0 for i in 0..1, k in [[7, [8]][i]]")
        self.assertEqual(dots["keys"], ["i = 0, k = 7", "i = 1, k = [8]"])
        self.assertEqual((dots["values"], dots["positions"]), ([True, False], [None, None]))
        self.assertEqual(self.dots("nim", "nim(3)")["values"], [3])

    def test_an_infinite_value_keeps_its_set(self):
        game = self.write("g.game", "loopy\nposition p(n)\n  move -> p(k) for k in 0..n if n > 0")
        self.assertEqual(self.dots(game, "--to", 1)["values"], [0, "∞{0}"])

    def test_positions_with_no_order_come_from_the_start(self):
        game = self.write("g.game", DOMINOES + 'def start = row("....")')
        dots = self.dots(game)
        self.assertEqual([position[5:-2] for position in dots["positions"]],
                         ["....", "xx..", ".xx.", "..xx", "xxxx"])
        self.assert_dominoes(dots)
        self.assertEqual(self.dots(game, "--to", 1)["x"], [0, 1])

    def test_without_a_start_that_can_be_solved_they_are_samples(self):
        for start in "", 'def start = row("." * 300)':
            dots = self.dots(self.write("g.game", DOMINOES + start))
            self.assertIn("sample", dots["order"])
            self.assertGreater(max(dots["values"]), 1)
            self.assert_dominoes(dots)

    def test_rules_that_fail_where_play_never_goes(self):
        game = self.write("g.game", "position p(xs: list)\n  move -> p([k]) for k in 0..xs[0] - 1\n"
                          "def start = p([3])")
        process = self.grundy("plot", game, "--json")
        self.assertEqual(json.loads(process.stdout)["dots"]["values"], [3, 0, 1, 2])
        self.assertIn("warning: index 0", process.stderr)

    def test_every_example_has_a_picture_whose_points_can_be_asked_about(self):
        for path in sorted((ROOT / "examples").glob("*.game")):
            with self.subTest(path.stem):
                dots = self.dots(path.stem)
                self.assertGreater(len(dots["x"]), 5)
                if dots["order"]:
                    asked = self.answer("table", path.stem, dots["positions"][-1])
                    self.assertEqual(asked["rows"], [dots["values"][-1:]])
