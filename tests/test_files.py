"""Games and files of numbers as people save them give the same answers as clean ones."""

import json
import os
import random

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
            GAME.replace("\n", "\u2028"),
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
                self.assertEqual(self.answer("period", "g", "--checkpoint", "saved")["period"], 2)

    def test_a_used_file_is_decoded_too(self):
        self.write("g.game", GAME.encode("utf-16"))
        self.assertEqual(self.answer("solve", self.write("u.game", "use ｇ"), "堆（７）")["sg"], 1)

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
                             ('len("X…X")', "U+2026"), ('["a”, “b"]', "U+201D")]:
            self.assertIn(cause, self.grundy("eval", "nim", query).stderr)

    def test_other_encodings_are_not_guessed_outside_comments(self):
        for text in ('def a = "棋盘"'.encode("gbk"), b'def a = "\xe9"', "def 堆 = 1".encode("gbk")):
            self.assertIn("UTF-8", self.error("check", self.write("g.game", text))["hint"])

    def test_settings_and_moves(self):
        self.assertEqual(self.answer("period", "bash", "ｍ＝５", "--to", "１００")["period"], 6)
        self.assertEqual(self.answer("period", "subtraction", "S=１，２")["period"], 3)
        for move in ("３\u3000－＞\u3000０", "nim（0）"):
            self.assertEqual(self.grundy("play", "nim", 3, stdin=move).stderr, "")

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
