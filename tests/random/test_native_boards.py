"""Rules on one small board run as native code, which must list just what the bytecode lists."""

import random

from test_back_ends import CHECKED, BackEndTest

SPLIT = "sum(p(q) for q in pieces({}))"
RULES = [
    SPLIT.format("b - d") + ' for d in placements(b, "XX")',
    SPLIT.format("b ^ d, true") + ' for d in placements(b, "X.X/.X.") + placements(b, "XX/X")',
    'p(b - d) for d in placements(b, ".X/XX", false) + placements(b, "X/X", false)',
    "p(b - c - neighbours(b, c, len(b) % 2 == 0)) for c in cells(b)",
    SPLIT.format("b & (b - d)") + " for d in lines(b, 3) if not any(e in d | neighbours(b, d) "
    "and e != d for e in lines(b, 4))",
    # The order of the cells tells a board from its twins, so none is used.
    "p(b - cells(b)[k] - neighbours(b, cells(b)[0])) for k in 0..min(2, len(b) - 1)",
]


def picture(rng):
    height, width = rng.choice([(1, 14), (3, 5), (4, 4), (5, 3), (9, 2)])
    rows = ["".join(rng.choice("XXXX.") for _ in range(width)) for _ in range(height)]
    return "/".join(["."] * rng.randrange(2) + ["." * rng.choice([0, 0, 1, 9]) + row
                                                for row in rows])


class NativeBoards(BackEndTest):
    def test_random_boards(self):
        rng = random.Random(15)
        for rule in RULES:
            with self.subTest(rule):
                self.write("g.game", f"position p(b: board)\n  move -> {rule}\n")
                query = "[" + ", ".join(f'sg(p("{picture(rng)}"))' for _ in range(12)) + "]"
                expected = self.output({}, "eval", "g.game", query, "--plain")
                self.assertEqual(expected[0], 0, expected)
                self.assertEqual(self.output(CHECKED, "eval", "g.game", query), expected)
                counts = self.counts()
                self.assertGreater(counts["options"], 2 * counts["given up"])
