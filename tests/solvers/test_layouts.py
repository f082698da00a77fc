"""Positions at the edges of what fits in a key, with moves that cross them.

Each kind has a twin with one more field, a game, which keeps it from ever being packed.
"""

import support

# Fields, moves, and the positions to start from. Each kind also has `left`, the moves that remain.
KINDS = [
    ("a, b: signed, up: bool",
     ["K(a * 2 + 1, -b, not up, L)", "K(a / 1000, b * 9 - 1, up, L) if up or a % 3 > 0",
      "K(a - 8, b + a, up, L) if b < 0"],
     ["7, -3, true", "2 ** 40, 1, false", "100, 10 ** 9, true", "2 ** 17 - 1, -2 ** 16, false"]),
    ("xs: list, ys: bag",
     ["K(xs[i := xs[i] - 1], ys + [i], L) for i in indices(xs) if xs[i] % 3 != left % 3",
      "K(reversed(xs), [2 * y for y in ys], L) if sum(ys) % 2 == 0", "K(ys, xs, L) if left > 2"],
     ["[3, 2, 2], []", "[31, 31], [0, 0]", "[], [1000]", "[1, 0, 1, 1], [7, 9]"]),
    ("up: bool, s: text",
     ["K(not up, s[i := 'b', j := s[i]], L) for i in 0..2, j in 0..i if s[i] != 'c' or up",
      "K(up, s[i := s[i] + 1], L) + K(up, s[0..2][0 := 'a'], left / 3) for i in [0, len(s) - 1]"
      " if left % 2 == 1",
      "K(up, s + \"c\", L) if s[0] == 'a'"],
     ['true, "abcab"', 'false, "abc" * 9', 'true, "cab" * 8 + "cc"', 'true, "axb"']),
]


def declaration(name, fields, moves, is_twin):
    rest = "left - 1, nothing" if is_twin else "left - 1"
    lines = [f"position {name}({fields}, left{', pad: game' * is_twin})"]
    for move in moves:
        move = move.replace("left / 3", "left / 3" + ", nothing" * is_twin)
        lines.append("  move -> " + move.replace("K(", f"{name}(").replace("L)", f"{rest})"))
    return "\n".join(lines) + "\n"


class AgainstInternedTwins(support.GrundyTest):
    def test_values_agree_on_both_back_ends(self):
        for fields, moves, starts in KINDS:
            text = declaration("k", fields, moves, False) + declaration("twin", fields, moves, True)
            for start in starts:
                text += (f"claim \"same\": sg(k({start}, n)) == sg(twin({start}, n, nothing))"
                         " for n in 0..5\n")
            with self.subTest(fields):
                run = self.grundy("check", self.write("edges.game", text),
                                  env={"GRUNDY_NATIVE": "checked"})
                self.assertIn(f"{len(starts)} claims hold", run.stdout)
