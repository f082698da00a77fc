"""Boards and graphs in the commands: how they are given, tested, swept and watched."""

import support

DOMINOES = """param floor = rectangle(2, 3)
position free(b: board)
  move -> sum(free(p) for p in pieces(b - d)) for d in placements(b, "XX")
def start = free(floor)
"""
ACROSS = 'position free(b: board) move -> free(b - d) for d in placements(b, "XX", false)\n'
CUTTING = "position left(g: graph) move -> left(cut(g, e)) for e in edges(g)\n"


class Giving(support.GrundyTest):
    def test_every_way_to_write_a_board(self):
        game = self.write("d.game", DOMINOES)
        for word in ["XX./XXX", "XX.\nXXX\n", '"XX./XXX"', '"OO \nOOO"', '["XX.", "XXX"]',
                     "[[0,0],[0,1],[1,0],[1,1],[1,2]]", 'rectangle(2, 3) - board("..X")',
                     "@" + self.write("b.txt", "##.\r\n###\r\n"),
                     "@" + self.write("wide.txt", "ＸＸ．\nＸＸＸ".encode("utf-16"))]:
            for prefix in ("", "floor="):
                with self.subTest(prefix + word):
                    self.assertEqual(self.answer("solve", game, prefix + word)["position"],
                                     'free("XX./XXX")')

    def test_two_numbers_are_a_rectangle(self):
        game = self.write("d.game", DOMINOES)
        self.assertEqual(self.answer("solve", game, 2, 3, "XX")["position"],
                         'free("XXX/XXX") + free("XX")')
        self.assertIn("cannot fill", self.error("solve", game, 3)["message"])

    def test_a_graph_as_a_position_and_as_a_param(self):
        game = self.write("c.game", CUTTING + "param net = path(2) def start = left(net)")
        for word in ["cycle(3)", "[[0,1],[1,2],[0,2]]"]:
            for prefix in ("", "net="):
                self.assertEqual(self.answer("solve", game, prefix + word)["position"],
                                 "left([[0, 1], [0, 2], [1, 2]])")

    def test_the_hint_for_a_table_can_be_run(self):
        for text in (DOMINOES, CUTTING):
            game = self.write("g.game", text)
            self.grundy("table", game, self.error("table", game)["hint"].split("'")[1])

    def test_a_sweep_tells_one_picture_from_several(self):
        game = self.write("h.game", 'param b = board("X") param m = 0\n'
                                    "position h(n) move -> h(n - k) for k in 1..len(b) + m")
        for settings in (['b=["X", "XX/X"]'], ["b=[rectangle(1, 1), rectangle(3, 1)]"],
                         ['b="X"', "m=[0, 2]"]):
            rows = self.answer("sweep", game, *settings)["rows"]
            self.assertEqual([row["period"] for row in rows], [2, 4])


class AsNumbers(support.GrundyTest):
    """Cram's values are from Beling's table."""

    def test_numbers_go_to_the_used_kind(self):
        for game in ("cram", self.write("mine.game", "use cram")):
            for position, value in [("4 5", 2), ("[4, 5]", 2), ("cram(4, 5)", 2),
                                    ("region(2**20 - 1, 5)", 2), ("XXX/XXX", 1), ("2 9", 1)]:
                with self.subTest(game=game, position=position):
                    self.assertEqual(self.answer("solve", game, position)["sg"], value)

    def test_a_batch_may_mix_the_spellings(self):
        lines = self.grundy("solve", "cram", "-", stdin='4 5\nXX/XX\n"XXX"\n').stdout.splitlines()
        self.assertEqual([line.split()[2] for line in lines], ["2", "0", "1"])

    def test_a_listing_takes_the_used_kind(self):
        self.assertIn([3, 4, 1], self.answer("table", "cram", "--to", 4)["rows"])

    def test_a_copy_of_an_example_finds_its_parts(self):
        for name, position in [("cram", "2 4"), ("notakto", "16")]:
            game = self.write("copy.game", self.grundy("examples", name).stdout)
            self.assertEqual(self.answer("solve", game, position)["outcome"], "P")

    def test_kinds_share_a_name_only_if_their_fields_differ_in_number(self):
        game = self.write("two.game", "use nim position nim(a, b) move -> nim(a) + nim(b)")
        self.assertEqual(self.answer("eval", game, "[sg(nim(5)), sg(nim(3, 3))]")["rows"],
                         [[[5, 1]]])
        self.assertIn("takes 2", self.error("eval", game, "nim(1, 2, 3)")["message"])
        game = self.write("one.game", "use cram position cram(x, y)")
        self.assertEqual(self.answer("solve", game, 4, 5)["sg"], 0)
        game = self.write("clash.game", "use cram position cram(x)")
        self.assertIn("already declared", self.error("solve", game, 1)["message"])


class Statements(support.GrundyTest):
    def test_false_ones_are_refused(self):
        for rules, position in [
                (ACROSS + "symmetry free([[c, r] for [r, c] in coordinates(b)])", "3 4"),
                (ACROSS + "formula sg = len(b) / 2 % 2", "30 30"),
                (CUTTING + "symmetry left(path(len(g)))", "cycle(6)"),
                (CUTTING + "formula sg = (len(g) - len(pieces(g))) % 2", "path(300)"),
                ("position two(a: board, b: board) if b in a\n"
                 "move -> two(a, b | c) for c in cells(a - b) formula sg = len(a) % 2",
                 'two(rectangle(30, 30), "")')]:
            with self.subTest(rules):
                game = self.write("false.game", rules)
                self.assertIn("is false", self.error("solve", game, position)["message"])
                self.assertIn("is false", self.grundy("check", game, status=1).stderr)

    def test_the_samples_have_the_directions_and_weights_of_the_position(self):
        for rules, position in [
                (CUTTING + "formula sg = len(arcs(g)) / 2 % 2",
                 "digraph([[v, v + 1] for v in 0..300])"),
                ("position w(g: graph) formula sg = 0\n"
                 "move -> w(with_weight(g, v, 0)) for v in vertices(g) if weight(g, v) > 0",
                 "graph([], 0..99, 1..100)")]:
            error = self.error("solve", self.write("false.game", rules), position)
            self.assertIn("is false", error["message"])

    def test_a_true_formula_answers_for_a_large_graph(self):
        game = self.write("true.game", CUTTING + "formula sg = len(edges(g)) % 2")
        self.assertEqual(self.answer("check", game)["warnings"], [])
        found = self.answer("solve", game, "complete(14)")
        self.assertEqual((found["sg"], found["basis"]), (1, "formula"))


class Running(support.GrundyTest):
    def test_figures_that_grow_for_ever_are_stopped(self):
        for rules, position in [("position p(b: board) move -> p(b | shift(b, 1, 0))", "1 1"),
                                ("position p(g: graph) move -> p(path(len(g) + 1))", "path(1)")]:
            error = self.error("solve", self.write("grow.game", rules), position, status=3)
            self.assertIn("keep growing", error["message"])

    def test_native_code_leaves_figures_to_the_bytecode(self):
        """Both kinds are the subtraction game {1, 2}."""
        game = self.write("n.game", """
            position a(n) move -> a(n - len(p)) for p in lines(rectangle(1, 2 + n - n) - board(""))
            position b(n) move -> b(n - degree(path(3), v)) for v in [0, 1, n % 3]""")
        found = self.answer("eval", game, "[sg(a(200)), sg(b(200))]",
                            env={"GRUNDY_NATIVE": "checked"})
        self.assertEqual(found["rows"], [[[2, 2]]])
        report = self.grundy("compile", self.write("c.game", CUTTING)).stdout
        self.assertIn("holds no graphs", report)
