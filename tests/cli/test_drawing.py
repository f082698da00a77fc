"""Drawings: `show`, the pictures in text and DOT, their JSON, and moves typed as cells."""

import json
import random
import re

from support import GrundyTest

CRAM = """position cram(b: board)
  move "cover {d}" -> sum(cram(p) for p in pieces(b - d)) for d in placements(b, "XX")
"""
# Without a label, and without the cells that are left alone.
BARE = """position cram(b: board)
  move -> sum(cram(p) for p in pieces(b - d) if len(p) > 1) for d in placements(b, "XX")
"""
GRAPHS = """position take(g: graph)
  move "take {e}" -> sum(take(p) for p in pieces(delete(g, e))) for e in edges(g)
position lower(g: graph)
  move -> lower(with_weight(g, v, 0)) for v in vertices(g) if weight(g, v) > 0
"""
STRIP = "position row(n)\n  move -> row(a) + row(n - a - 1) for a in 0..n - 1\n"


def cells_of(picture):
    return {(row, column) for row, column, mark, _ in picture["cells"] if mark != "."}


def pairs(cells):
    return {tuple(cell) for cell in cells}


def dominoes(cells):
    return {frozenset([(r, c), other]) for r, c in cells for other in [(r + 1, c), (r, c + 1)]
            if other in cells}


class DrawingTest(GrundyTest):
    def scenes(self, rules, position, *lines):
        process = self.grundy("play", self.write("g.game", rules), position, "--json",
                              stdin="".join(f"{line}\n" for line in lines))
        return [json.loads(line) for line in process.stdout.splitlines()]

    def text(self, command, rules, *arguments, **options):
        return self.grundy(command, self.write("g.game", rules), *arguments, **options).stdout

    def data(self, command, rules, *arguments):
        return self.answer(command, self.write("g.game", rules), *arguments)


class Show(DrawingTest):
    def marks(self, line, fields="n", position="p(3)"):
        """The marks, row by row."""
        [picture] = self.data("solve", f"position p({fields})\n{line}\n", position)["drawing"]
        rows = [[" "] * picture["width"] for _ in range(picture["height"])]
        for row, column, mark, _ in picture["cells"]:
            rows[row][column] = mark
        return ["".join(row) for row in rows]

    def test_what_may_be_shown(self):
        for line, rows in [('show "X" * r for r in 1..n', ["X  ", "XX ", "XXX"]),
                           ('show "a.b/ c"', ["a.b", " c "]),
                           ("show rectangle(1, n) - c where c = board([[0, 1]])", ["X X"]),
                           ('show [rectangle(1, n), board(".X")]', ["oXo"]),
                           ('show [board("XX"), board(".XX")]', ["o+X"]),
                           ("show c for c in cells(rectangle(n, n))", ["XXX"] * 3),
                           ("show k == 2 for k in 1..n", [".X."]),
                           ("show [n, 65]", ["365"]),
                           ("show mark for k in 1..n def mark = 'A'", ["AAA"]),
                           ('show [["one", "", n]]', ["one 3"])]:
            with self.subTest(line):
                self.assertEqual(self.marks(line), rows)

    def test_it_starts_a_statement_wherever_one_may_start(self):
        for before in ["", "if n > 0", "move -> nothing", "move -> p(k) for k in 0..n - 1,",
                       "misere", "def m = n0 def n0 = 1", "param show = 1 def t = show"]:
            for line in ['show ("ab")', 'show ["ab"]', 'show if n > 0 then "ab" else ""']:
                with self.subTest(before=before, line=line):
                    self.assertEqual(self.marks(f"{before} {line}"), ["ab"])

    def test_it_is_free_as_a_name(self):
        rules = """param show = [2, 3]
            def first = show
              [0]
            def twice(show) = show + show
            def last = k where k = 0,
              show = 1, k = show
            position p(show) if show
              - 1 < 9
              move "{show}" -> p(show) for k in [0],
              show in 0..show - 1
              show "I" * show
            claim first == 2 and twice(2) == 4 and last == 1
            claim show == [2, 3]
        """
        self.assertTrue(self.data("check", rules)["ok"])
        answer = self.data("solve", rules, "p(3)")
        self.assertEqual((answer["sg"], answer["drawing"][0]["width"]), (3, 3))
        self.assertEqual(self.text("eval", rules, "show [1]"), "3\n")
        kind = "position show(n) move -> show(n - 1) if n > 0 show show(n) == nothing if true"
        self.assertEqual(self.data("solve", kind, "show(3)")["sg"], 1)

    def test_mistakes(self):
        for rules, message in [('show "X"', "no `position` above"),
                               ('position p show "a" show "b"', "already has a `show`"),
                               ("position p(n) show [sg(p(n))]", "`show` cannot use `sg`"),
                               ("position p(n) show m", "`m`")]:
            with self.subTest(rules):
                self.assertIn(message, self.error("check", self.write("g.game", rules))["message"])

    def test_a_failure_or_a_huge_picture_does_not_cost_the_answer(self):
        for line, warning in [("show n", "cannot draw a number"), ("show [1 / (n - 3)]", "zero"),
                              ('show "X" * 10 ** 12', ""), ("show k for k in 0..10 ** 12", ""),
                              ('show "X" if n > 3', "")]:
            with self.subTest(line):
                process = self.grundy("solve", self.write("g.game", STRIP + line), 3, "--json")
                answer = json.loads(process.stdout)
                self.assertEqual((answer["sg"], answer.get("drawing")), (1, None))
                self.assertEqual(process.stderr.count("is not drawn"), warning != "")
                self.assertIn(warning, process.stderr)

    def test_a_checkpoint_outlives_it(self):
        rules = 'position heap(n) code "0.007"\n'
        self.text("period", rules, "--to", 300, "--checkpoint", "saved")
        before = (self.folder / "saved").read_bytes()
        self.text("period", rules + 'show mark * n param mark = "I"', "--to", 300,
                  "--checkpoint", "saved")
        self.assertEqual((self.folder / "saved").read_bytes(), before)
        self.text("period", rules.replace("007", "07"), "--checkpoint", "saved", status=2)

    def test_the_repl_takes_one_in_place_of_another(self):
        typed = STRIP + 'show "I" * n\nsolve row(2)\nshow ["J" * n]\nsolve row(2)\n'
        self.assertRegex(self.grundy("repl", stdin=typed).stdout, r"(?s)  I I\n.*  J J\n")

    def test_marks_stay_text(self):
        rules = STRIP + r'show "\"\\&<\u{1b}" if n > 0'
        self.assertIn('  " \\ & < \ufffd\n', self.text("solve", rules, 1))
        self.assertIn('\\" \\\\ &amp; < \ufffd\\l', self.text("graph", rules, 1))
        [picture] = self.data("solve", rules, 1)["drawing"]
        self.assertEqual("".join(cell[2] for cell in picture["cells"]), '"\\&<\x1b')


class Touches(DrawingTest):
    def test_the_moves_on_random_boards_are_their_dominoes(self):
        chance = random.Random(1)
        for _ in range(6):
            cells = {(r, c) for r in range(3) for c in range(4) if chance.random() < 0.8}
            position = f"cram({sorted(map(list, cells))})"
            for rules in CRAM, BARE:
                answer = self.data("explain", rules, position, "--all")
                self.assertEqual(cells_of(answer["drawing"][0]), cells)
                touches = [option["touches"] for option in answer["options"]]
                self.assertEqual({frozenset(pairs(t["chosen"])) for t in touches}, dominoes(cells))
                for touch in touches:
                    rest = cells - pairs(touch["chosen"])
                    kept = set().union(*dominoes(rest)) if rules == BARE else rest
                    self.assertEqual(pairs(touch["cells"]), cells - kept)

    def test_chomp_eats_down_and_to_the_right(self):
        bar = {(r, c) for r in range(3) for c in range(4)}
        options = self.answer("explain", "chomp", "[4, 4, 4]")["options"]
        self.assertEqual(len(options), 11)
        for option in options:
            top, left = option["bindings"]["r"], option["bindings"]["c"]
            self.assertEqual(pairs(option["touches"]["cells"]),
                             {(r, c) for r, c in bar if r >= top and c >= left})

    def test_strips(self):
        def columns(*arguments):
            return [[column for _, column in option["touches"]["cells"]]
                    for option in self.answer("explain", *arguments)["options"]]
        self.assertEqual(columns("coin_row", "[4, 17, 2]"), [[0], [2]])
        self.assertEqual(columns("welter", "[1, 3]"), [[0, 1], [0, 3], [2, 3]])
        self.assertEqual(columns("ruler", 3), [[0, 1, 2], [1, 2], [2]])
        self.assertEqual(columns("jumpers", "[18, 19]"), [[17, 19], [18, 19]])
        self.assertEqual(columns(self.write("g.game", STRIP + 'show "I" * n'), 3), [[0], [1], [2]])

    def test_graphs(self):
        answer = self.data("explain", GRAPHS, 'take([["a", "b"], ["b", "c"], ["c", "d"]])')
        [picture] = answer["drawing"]
        self.assertEqual(picture["vertices"], ["a", "b", "c", "d"])
        self.assertEqual(picture["edges"], [["a", "b"], ["b", "c"], ["c", "d"]])
        [move] = [move for move in answer["options"] if move["label"] == "take [a, b]"]
        self.assertEqual(move["bindings"], {"e": ["a", "b"]})
        self.assertEqual(move["touches"], {"picture": 0, "vertices": ["a", "b"],
                                           "edges": [["a", "b"], ["b", "c"]]})
        answer = self.data("solve", GRAPHS, "lower(with_weight(digraph([[1, 0]]), 1, 5))")
        self.assertEqual(answer["drawing"], [{
            "type": "graph", "parts": [0], "directed": True, "vertices": [0, 1], "weights": [0, 5],
            "edges": [[1, 0]]}])
        self.assertEqual(answer["moves"][0]["touches"],
                         {"picture": 0, "vertices": [1], "edges": []})

    def test_each_arrow_of_a_game_graph_takes_a_domino_from_its_node(self):
        nodes = self.data("graph", CRAM, 'cram("XXX/XXX")')["positions"]
        self.assertGreater(len(nodes), 10)
        for node in nodes:
            cells = set().union(*map(cells_of, node.get("drawing", [])))
            self.assertEqual({frozenset(pairs(move["touches"]["cells"])) for move in node["moves"]},
                             dominoes(cells))

    def test_a_game_that_is_not_drawn_has_neither_key(self):
        self.assertNotRegex(self.grundy("explain", "nim", 1, 2, "--json").stdout, "drawing|touches")


class Pictures(DrawingTest):
    def test_parts_share_a_picture_unless_they_overlap(self):
        position = 'cram("XX/X.") + cram("...X/...X") + cram("XXX")'
        drawing = self.data("solve", CRAM, position)["drawing"]
        self.assertEqual([picture["parts"] for picture in drawing], [[0, 1], [2]])
        self.assertIn("  board 1      board 2\n"
                      "    a b c d      a b c\n"
                      "  1 X X . X    1 X X X\n"
                      "  2 X . . X\n", self.text("explain", CRAM, position))

    def test_several_boards_have_a_legend(self):
        rules = "position pegs(holes: board, men: board)"
        self.assertIn("  1 o X o\n  o holes, X men\n",
                      self.text("solve", rules, 'pegs("XXX", ".X")'))

    def test_a_move_is_marked(self):
        self.assertIn("  1 * * -    1 - * *\n", self.text("solve", BARE, 'cram("XXX")'))

    def test_a_huge_board_is_cut_around_what_matters(self):
        rules = """position p(b: board)
            move "take {c}" -> p(b - c) where c = board([[80, 90]]) if c in b"""
        text = self.text("solve", rules, "p(rectangle(100, 100))")
        self.assertEqual(text.count("(cut: the whole is 100 by 100)"), 2)
        self.assertIn("take cm81", text)
        self.assertRegex(text, r"\n +81 (X )+\* X")
        self.assertLess(len(text), 10000)
        [picture] = self.data("solve", rules, "p(rectangle(100, 100))")["drawing"]
        self.assertEqual(len(picture["cells"]), 10000)

    def test_a_node_of_a_graph_keeps_the_size_of_the_start(self):
        self.assertIn(r'label="  a b c\l1 X X .\l2 X X .\lP, value 0"',
                      self.text("graph", CRAM, 'cram("XXX/XXX")'))

    def test_what_is_printed_can_be_typed(self):
        for board, start in [("rectangle(9, 9)", "rectangle("),
                             ("board([[70, 99], [0, 3]])", "board([["),
                             ('board("X./.X")', 'board("')]:
            printed = self.text("eval", CRAM, board).strip()
            self.assertTrue(printed.startswith(start), printed)
            self.assertEqual(self.text("eval", CRAM, f"{printed} == {board}"), "true\n")


class Play(DrawingTest):
    def first_move(self, rules, position, typed):
        touches = self.scenes(rules, position, typed)[1]["history"][0]["touches"]
        return touches["picture"], touches["chosen"]

    def test_cells_however_they_are_typed(self):
        for typed in "b2 c2", "C2-B2", "b2c2", "c2, b2":
            for rules in CRAM, BARE:
                self.assertEqual(self.first_move(rules, "cram(rectangle(2, 4))", typed),
                                 (0, [[1, 1], [1, 2]]))

    def test_the_board_may_be_named(self):
        for typed in "a1 a2 on board 2", "cover a1 a2 on board 2":
            self.assertEqual(self.first_move(CRAM, "cram(rectangle(2, 3)) * 2", typed),
                             (1, [[0, 0], [1, 0]]))

    def test_one_cell_means_the_smallest_moves_on_it(self):
        self.assertEqual(self.first_move("use chomp", "chomp([3, 3])", "b1"),
                         (0, [[0, 1], [0, 2], [1, 1], [1, 2]]))
        scenes = self.scenes(CRAM, "cram(rectangle(2, 4))", "a1", "a1 c1")
        self.assertEqual([move["label"] for move in scenes[1]["moves"]],
                         ["cover a1 b1", "cover a1 a2"])
        self.assertEqual(scenes[2]["error"]["message"], "no move here fits `a1 c1`")

    def test_the_pictures_follow_a_whole_match(self):
        """Each loses just the cells that were covered, though pieces die and others fit in."""
        position = "cram(rectangle(3, 4)) + cram(rectangle(2, 5))"
        scenes = self.scenes(CRAM, position, "b1 b2 on board 1", "2", "undo", *"1" * 6)
        self.assertTrue(scenes[-1]["over"])
        self.assertEqual(scenes[3]["drawing"], scenes[1]["drawing"])
        for scene in scenes:
            left = [cells_of(picture) for picture in scenes[0]["drawing"]]
            for played in scene["history"]:
                left[played["touches"]["picture"]] -= pairs(played["touches"]["cells"])
            self.assertEqual([cells_of(picture) for picture in scene["drawing"]], left)
            self.assertEqual([(p["height"], p["width"]) for p in scene["drawing"]],
                             [(3, 4), (2, 5)])
            self.assertEqual(sorted(part for p in scene["drawing"] for part in p["parts"]),
                             list(range(len(scene["parts"]))))

    def test_the_menu_names_cells_and_vertices(self):
        text = self.text("play", BARE, 'cram("XXX")')
        self.assertEqual(re.findall(r"\d\. (\w+ \w+)", text), ["a1 b1", "b1 c1"])
        self.assertIn("  0: 1\n  1: 0 2\n  2: 1\n", self.text("play", GRAPHS, "take(path(3))"))
