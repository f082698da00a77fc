"""The built-ins and operators on boards, against Python's sets of (row, column)."""

import json
import operator
import random

import support

SIDES = [(-1, 0), (0, -1), (0, 1), (1, 0)]
AROUND = SIDES + [(-1, -1), (-1, 1), (1, -1), (1, 1)]


def spell(cells):
    return f"board({json.dumps(sorted(cells))})"


def listed(cells):
    return [list(cell) for cell in sorted(cells)]


def shifted(cells, down, across):
    return {(r + down, c + across) for r, c in cells}


def touching(cells, steps):
    return {cell for step in steps for cell in shifted(cells, *step)}


def pieces(cells, steps):
    left = set(cells)
    while left:
        piece = edge = {min(left)}
        while edge:
            left -= edge
            edge = touching(edge, steps) & left
            piece = piece | edge
        yield piece


def placements(cells, shape, turns):
    images = [shape]
    if turns:
        images = [{(r * y, c * x) for r, c in laid} for y in (1, -1) for x in (1, -1)
                  for laid in (shape, {(c, r) for r, c in shape})]
    copies = (shifted(image, r - min(image)[0], c - min(image)[1])
              for image in images for r, c in cells)
    return {frozenset(copy) for copy in copies if copy <= cells}


def lines(cells, length):
    copies = (frozenset((r + i * y, c + i * x) for i in range(length))
              for r, c in cells for y, x in AROUND)
    return {copy for copy in copies if copy <= cells}


def random_board(rng, height, width):
    density = rng.choice([0.3, 0.6, 0.9, 1])
    corner = rng.choice([(0, 0), (0, 0), (2, 1), (1, 60)])
    return shifted({(r, c) for r in range(height) for c in range(width) if rng.random() < density},
                   *corner)


def random_boards(seed):
    rng = random.Random(seed)
    sizes = [(0, 0), (1, 1), (1, 64), (2, 63), (3, 65), (2, 130), (70, 2), (45, 70)]
    sizes += [(rng.randint(1, 7), rng.randint(1, 7)) for _ in range(25)]
    return [random_board(rng, *size) for size in sizes]


class AgainstSets(support.GrundyTest):
    def results(self, expression, **columns):
        """Its value with each name bound to the texts of a column in turn."""
        rows = ", ".join(f"[{', '.join(map(str, row))}]" for row in zip(*columns.values()))
        game = self.write("rows.game", f"def rows = [{rows}]\n"
                                       "def each(bs) = [coordinates(b) for b in bs]")
        query = f"[{expression} for [{', '.join(columns)}] in rows]"
        return self.answer("eval", game, query)["rows"][0][0]

    def assert_boards(self, call, expected, **columns):
        """Equal sets must also be equal as values, however they were made."""
        self.assertEqual(self.results(f"[coordinates({call}), {call} == wanted]",
                                      wanted=map(spell, expected), **columns),
                         [[listed(cells), True] for cells in expected])

    def assert_families(self, call, expected, **columns):
        found = self.results(f"[sorted(each({call})), all(p == board(coordinates(p)) "
                             f"for p in {call})]", **columns)
        self.assertEqual(found, [[sorted(map(listed, family)), True] for family in expected])

    def test_cells_and_their_count(self):
        boards = random_boards(1)
        self.assertEqual(self.results("[len(b), each(cells(b)), board(cells(b)) == b]",
                                      b=map(spell, boards)),
                         [[len(b), [[cell] for cell in listed(b)], True] for b in boards])

    def test_rectangles(self):
        sizes = [(h, w) for h in (0, 1, 3, 65) for w in (0, 1, 63, 64, 65, 128)]
        self.assert_boards("rectangle(h, w)",
                           [{(r, c) for r in range(h) for c in range(w)} for h, w in sizes],
                           h=[h for h, _ in sizes], w=[w for _, w in sizes])

    def test_pictures(self):
        rng = random.Random(2)
        drawn = [["".join(rng.choices("XO. ", k=rng.randint(1, width))) for _ in range(height)]
                 for height, width in [(0, 1), (1, 1), (3, 4), (5, 5), (4, 150), (80, 3)]]
        for call, marks in [("board(p)", "XO"), ("board(p, 'O')", "O")]:
            for write in ("/".join, "\n".join, list):
                self.assert_boards(call, [{(r, c) for r, row in enumerate(rows)
                                           for c, mark in enumerate(row) if mark in marks}
                                          for rows in drawn],
                                   p=[json.dumps(write(rows)) for rows in drawn])

    def test_a_printed_board_reads_back(self):
        boards = random_boards(3)
        game = self.write("b.game", "position p(b: board)\n"
                                    f"def all_of_them = [{', '.join(map(spell, boards))}]")
        for wrap in ("b", "p(b)"):
            printed = self.grundy("eval", game, f"[{wrap} for b in all_of_them]").stdout
            self.assertEqual(self.answer("eval", game, f"{printed} == [{wrap} for b in all_of_them]"
                                         )["rows"], [[True]])

    def test_operators(self):
        left, right = random_boards(4), random_boards(5)
        left, right = left * 3 + right, right + right[::-1] + left + [
            a & b for a, b in zip(left, right)]
        columns = {"a": [spell(a) for a in left], "b": [spell(b) for b in right]}
        for sign, meaning in [("-", operator.sub), ("&", operator.and_), ("|", operator.or_),
                              ("^", operator.xor)]:
            with self.subTest(sign):
                self.assert_boards(f"(a {sign} b)", list(map(meaning, left, right)), **columns)
        self.assertEqual(
            self.results("[a == b, a != b, b in a, b not in a, len({a, b, a}), a in [b], "
                         "[min(a, b), max(a, b)] == sorted([b, a])]", **columns),
            [[a == b, a != b, b <= a, not b <= a, 2 - (a == b), a == b, True]
             for a, b in zip(left, right)])

    def test_shift_drops_what_falls_off(self):
        rng, boards = random.Random(6), random_boards(6)
        steps = [(rng.randint(-3, 3), rng.choice([-64, -2, -1, 0, 1, 5, 64])) for _ in boards]
        self.assert_boards("shift(b, s[0], s[1])",
                           [{cell for cell in shifted(b, *step) if min(cell) >= 0}
                            for b, step in zip(boards, steps)],
                           b=map(spell, boards), s=map(list, steps))

    def test_neighbours(self):
        rng, boards = random.Random(7), random_boards(7)
        parts = [{cell for cell in sorted(b | touching(b, SIDES))
                  if min(cell) >= 0 and rng.random() < 0.15} for b in boards]
        for call, steps in [("neighbours(b, p)", SIDES), ("neighbours(b, p, true)", AROUND)]:
            self.assert_boards(call, [touching(p, steps) & b - p for b, p in zip(boards, parts)],
                               b=map(spell, boards), p=map(spell, parts))

    def test_pieces_come_in_the_order_of_their_first_cells(self):
        boards = random_boards(8) + random_boards(9)
        for call, steps in [("pieces(b)", SIDES), ("pieces(b, true)", AROUND)]:
            self.assertEqual(self.results(f"each({call})", b=map(spell, boards)),
                             [[listed(piece) for piece in pieces(b, steps)] for b in boards])
        self.assert_families("pieces(b)", [pieces(b, SIDES) for b in boards], b=map(spell, boards))

    def test_placements(self):
        rng, boards = random.Random(10), random_boards(10)
        shapes = [{(rng.randint(1, 3), rng.randint(0, 2)) for _ in range(rng.randint(1, 4))}
                  for _ in boards]
        boards.append({(r, c) for r in range(2) for c in range(140)})
        shapes.append({(0, 0), (1, 66), (0, 129)})
        for call, turns in [("placements(b, s)", True), ("placements(b, s, false)", False)]:
            self.assert_families(call, [placements(b, s, turns) for b, s in zip(boards, shapes)],
                                 b=map(spell, boards), s=map(spell, shapes))

    def test_lines(self):
        boards = random_boards(11)
        self.assert_families("lines(b)", [[*pieces(b, SIDES[1:3]), *pieces(b, SIDES[::3])]
                                          for b in boards], b=map(spell, boards))
        for length in (1, 2, 3):
            self.assert_families(f"lines(b, {length})", [lines(b, length) for b in boards],
                                 b=map(spell, boards))


class BadArguments(support.GrundyTest):
    def test_each_is_told_what_is_wrong(self):
        for query, words in [
                ("rectangle(-1, 2)", "number of rows"), ("board(3)", "a picture"),
                ("board([[0, -1]])", "a column"), ("board([[1, 2, 3]])", "its row and its column"),
                ("board([1, 2])", "must be text"), ('board([board("X"), 1])', "a board"),
                ("cells(3)", "a board"), ('pieces("XX")', "a board"),
                ('pieces(board("X"), 1)', "corners"), ('placements(board("X"), 2)', "the shape"),
                ('lines(board("X"), -1)', "length"), ('neighbours(board("X"))', "which cells"),
                ('board("X") + board("X")', "a board"), ('board("X") - 1', "a board"),
                ('[b & 1 for b in [board("X")]]', "a board"), ('board("X")[0]', "a board"),
                ('[c for c in board("X")]', "a board"), ('1 in board("X")', "a board"),
                ('sum(cells(board("XX")))', "cannot add up boards"),
                ('sorted([board("X"), 1])', "cannot compare")]:
            with self.subTest(query):
                self.assertIn(words, self.error("eval", "nim", query)["message"])

    def test_huge_sizes_meet_a_limit(self):
        for query in ["rectangle(1e18, 1e18)", "rectangle(1e6, 1e6)", "board([[1e18, 0]])",
                      "board([[1e6, 1e6]])", 'shift(board("X"), 1e18, 0)',
                      "cells(rectangle(2000, 2000))", 'placements(rectangle(2000, 2000), "XX")']:
            with self.subTest(query):
                self.error("eval", "nim", f"len({query})", "--memory", "32M", status=3)

    def test_what_is_huge_but_empty_is_fine(self):
        self.assertEqual(self.answer("eval", "nim", '[len(shift(board("X"), -1e18, -1e18)), '
                                     "len(lines(rectangle(3, 3), 1e18))]")["rows"], [[[0, 0]]])
