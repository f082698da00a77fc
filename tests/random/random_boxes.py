"""Seeded games of a few numbers that are large enough to be filled as a box, and queries on them.

Holes are as in random_programs.py. Every fifth has a flaw: a rule that fails or goes round at one
position, which a query may or may not reach.
"""

import dataclasses
import re

import random_programs


@dataclasses.dataclass
class Family:
    head: str
    moves: list  # the first is always taken
    place: str  # the fields that the queries ask about, from the names x and y
    clauses: str
    middle: str  # is true of one position in the second half


FAMILIES = [
    Family("K(n)", ["K(n - k) for k in 1..6 if k == 1 or <b k>", "K(n / 2 - 1) + K(n % 9 - 1)",
                    "K(n - 1 - <i> % 50)", "(if <b> then nothing else K(n - 7)) if n > 0"],
           "x * 200 + y", "x in 0..99, y in 0..199", "n == 14321"),
    # Values pass what one byte of the box holds.
    Family("K(a, b)", ["K(a, b - k) for k in 1..b if k < 66 or popcount(a + k) > 1",
                       "K(a - 1, <i> % 70)", "K(a - 1, k) + K(a - 1, b - k) for k in bits(b)"],
           "x, y", "x in 0..79, y in 0..69", "a == 40 and b == 3"),
    Family("K(a, b, t: bool) if a + b != 77 or t",
           ["K(a - k, b, <b k>) for k in 1..3", "K(a, b - k, not t) for k in S if <b k>",
            "K(a - 1, (b + <i>) % 80, t)", "sum(K(a / 2 - 1, b / d, t) for d in 1..<1-3>)"],
           "x, y, true", "x in 0..99, y in 0..79", "a == 70 and b == 50 and t"),
    # Moves lead to later positions.
    Family("K(a, b) if a < 120 and b < 120",
           ["K(a + k, b) for k in 1..4 if k == 1 or <b k>", "K(a, b + 1 + <i> % 5)",
            "K(a + 1, b + 1) + K(a + 2, b) if <b>"],
           "x, y", "x in 0..119, y in 0..119", "a == 30 and b == 90"),
]
FLAWS = ["nothing for k in [1] if {middle} if [k][k] == 0", "K({fields}) if {middle}"]
QUERIES = [
    "[x, y, sg(G), <i x y>] for C if (x + y) % 37 == 0 and (x > 9 or <b x y>)",
    "G for C if sg(G) % 7 == 0 and y % 5 == 0",
    '"XO."[..sg(G) % 3] for C if x * y % 101 == 1',
    "[(y..y + sg(G)), <l x y>] for C if x * y % 101 == 1",
    "sg(G + H) for C if y % 7 == 0 and winning(G) == (<b x y>)",
    "x / (sg(G) + x - 78) for C if x > 77 or y < 3",
    "(if losing(G) then 0 else G + H) for C if x * y % 101 == 1",
]


class Box:
    def __init__(self, seed):
        self.program = program = random_programs.Program(seed)
        self.family = family = FAMILIES[seed % len(FAMILIES)]
        fields = re.findall(r"(\w)(: bool)?[,)]", family.head.partition(" if")[0])
        scope = {"m": "i", "S": "l", **{name: "b" if truth else "i" for name, truth in fields}}
        moves = [family.moves[0], *program.random.sample(family.moves[1:], 2)]
        self.moves = [program.fill(move, scope, 1) for move in moves]
        if seed % 5 == 0:
            self.moves.append(program.random.choice(FLAWS).format(
                middle=family.middle, fields=", ".join(name for name, _ in fields)))

    def text(self):
        lines = ["param m = 3", "param S = [2, 5, 7]",
                 *(f"def {head} = {body}" for head, body in self.program.defs.items()
                   if not head.startswith("leave")),
                 f"position {self.family.head}", *(f"  move -> {move}" for move in self.moves),
                 self.spell('claim "late": sg(G) + x != 78 or y < 50 for C')]
        return "\n".join(lines) + "\n"

    def spell(self, query):
        game = f"K({self.family.place})"
        words = {"G": game, "H": game.replace("y", "y / 2"), "C": self.family.clauses}
        return self.program.fill(re.sub(r"\b[GHC]\b", lambda match: words[match[0]], query),
                                 {"m": "i", "S": "l"}, 1)
