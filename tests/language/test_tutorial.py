"""Each exercise of the tutorial is marked wrong as set, and right with the answer at the end."""

import re

import support
import transcripts

TUTORIAL = support.ROOT / "docs" / "tutorial.md"
TEXT = TUTORIAL.read_text(encoding="utf-8")
BLANK = re.compile(r"\S.*# yours$", re.MULTILINE)
EXERCISES = {step.name: step.text for step in transcripts.parse(TUTORIAL)
             if isinstance(step, transcripts.GameFile) and BLANK.search(step.text)}
ANSWERS = dict(re.findall(r"^\| `(\S+\.game)` \| `(.*?)` \|", TEXT, re.MULTILINE))


class Exercises(support.GrundyTest):
    def mark(self, name, line, status):
        text = EXERCISES[name] if line is None else BLANK.sub(lambda _: line, EXERCISES[name])
        return self.answer("check", self.write(name, text), status=status)

    def test_every_exercise_has_an_answer(self):
        self.assertEqual(list(EXERCISES), list(ANSWERS))
        self.assertEqual(len(EXERCISES), TEXT.count("**Exercise"))
        self.assertGreater(len(EXERCISES), 0)

    def test_as_set_a_claim_is_false(self):
        for name in EXERCISES:
            with self.subTest(name):
                claims = self.mark(name, None, status=1)["claims"]
                self.assertIn("false", [claim["status"] for claim in claims])

    def test_as_answered_all_claims_hold(self):
        for name, line in ANSWERS.items():
            with self.subTest(name):
                self.assertEqual(self.mark(name, line, status=0)["warnings"], [])

    def test_a_near_miss_is_marked_wrong(self):
        for name, line in [("labels.game", "def lost = [0, 2, 7, 9]"),
                           ("labels.game", "def lost = [0, 2, 7, 9, 14, 99]"),
                           ("colours.game", "def value(r, b) = r % 4 + b % 6"),
                           ("unequal.game", "move -> heap(a) + heap(n - a) for a in 1..n / 2 - 1"),
                           ("repeat.game", "def answer = [9, 3]"),
                           ("repeat.game", "def answer = [8, 6]"),
                           ("last.game", "def lost(n) = n % 4 == 1")]:
            with self.subTest(line):
                self.mark(name, line, status=1)
