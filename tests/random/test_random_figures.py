"""Identifying twins never changes an answer, whatever the rules and the convention."""

import collections
import os
import random

from random_figures import CONVENTIONS, BoardRules, GraphRules
from support import GrundyTest

GAMES = int(os.environ.get("RANDOM_FIGURES", 12))


class RandomFigures(GrundyTest):
    def compare(self, maker):
        """Returns how many of the games were proved to have each likeness."""
        proved = collections.Counter()
        for convention, (_, answers) in CONVENTIONS.items():
            for seed in range(GAMES):
                rules = maker(random.Random(f"{convention} {seed}"), convention)
                text = rules.text()
                game = self.write("a.game", text)
                starts = [rules.position() for _ in range(6)]
                query = f"{answers} for p in [{', '.join(starts[1:])}] where q = {starts[0]}"
                with self.subTest(convention=convention, seed=seed, text=text):
                    likeness = self.answer("compile", game)["kinds"][0]["likeness"]
                    proved[likeness] += 1
                    if likeness == "none":
                        continue
                    for command in ("eval", game, query), ("solve", game, starts[1], "--all"):
                        self.assertEqual(self.grundy(*command).stdout,
                                         self.grundy(*command, "--plain").stdout)
        return proved

    def test_boards(self):
        self.assertEqual(set(self.compare(BoardRules)), {"none", "shifted", "mirrored", "full"})

    def test_graphs(self):
        proved = self.compare(GraphRules)
        self.assertGreater(min(proved["none"], proved["full"]), GAMES)
