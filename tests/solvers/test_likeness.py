"""Twins are identified where the rules cannot tell them apart, nowhere else, and never in view."""

from support import GrundyTest

HEAP = "position h(n)\n  move -> h(k) for k in 0..n - 1\n"

# One shape in its eight turns, and shifted; one graph under several namings.
BOARDS = [f'a("{picture}")' for picture in [
    "XXX/X..", "XXX/..X", "X../XXX", "..X/XXX", "XX/X./X.", "XX/.X/.X", "X./X./XX", ".X/.X/XX",
    "..../.XXX/.X.."]]
GRAPHS = [f"a(graph({[[w, x], [x, y], [y, z], [x, v]]}))" for v, w, x, y, z in [
    (0, 1, 2, 3, 4), (4, 3, 2, 1, 0), (3, 4, 0, 1, 2), (1, 2, 4, 3, 0), (5, 6, 9, 7, 8),
    (3, 4, 1, 0, 2)]]

HELPERS = """param corner = board("XX")
param shape = "XX"
def fixed = board("X")
def at(xs, i) = if i == 0 then xs[0] else at(xs[1..], i - 1)
def swap(x, y, n) = if n == 0 then x else swap(y, x, n - 1)
def end(e) = u where [u, _] = e
position cell(c: board)
  move -> h(0) if fixed in c
position kept(xs: list)
  move -> h(0) if fixed in xs
position named(v)
  move -> h(k) for k in 0..v
position held(g: game)
  move -> h(0) if g == free("XXX/X..")
position free(b: board)
position safe(b: board) if fixed in b
position pair(b: board, m: board)
  move -> h(0) if m in b
"""


def worth(number, clauses=""):
    """A move that gives its position the greatest of those numbers as its value."""
    return f"h(k) {clauses} for k in 0..{number} - 1"


# Each move, with the most that it allows and the expression to blame.
BOARD_TRAPS = [
    (worth("len(b & fixed)"), "none", "b & fixed"),
    (worth("len(b - corner)"), "none", "b - corner"),
    (worth("r", "for [r, _] in coordinates(b)"), "none", "r - 1"),
    (worth("len(shift(b, -1, 0))"), "none", "shift(b, -1, 0)"),
    (worth("len(shift(b, 1, 0) & b)"), "shifted", "shift(b, 1, 0)"),
    (worth('len(placements(b, "XX", false))'), "mirrored", 'placements(b, "XX", false)'),
    (worth('len(placements(b, "XX/X.", false))'), "shifted", 'placements(b, "XX/X.", false)'),
    (worth("len(placements(b, shape, false))"), "shifted", "placements(b, shape, false)"),
    (worth("len(placements(rectangle(2, 3), b, false))"), "none",
     "placements(rectangle(2, 3), b, false)"),
    (worth("len(lines(b)[0])"), "none", "lines(b)[0]"),
    (worth("len(board(lines(b)[..1]))"), "none", "lines(b)[..1]"),
    (worth("len(at(lines(b), 1))"), "none", "xs[0]"),
    (worth("len(max(lines(b)))"), "none", "max(lines(b))"),
    (worth("len(sorted(lines(b))[4])"), "none", "sorted(lines(b))[4]"),
    (worth("reversed([len(l) for l in lines(b)])[0]"), "none",
     "reversed([len(l) for l in lines(b)])[0]"),
    (worth("sum([len(l)] for l in lines(b))[0]"), "none", "sum([len(l)] for l in lines(b))[0]"),
    (worth("len(remove_at(lines(b), 0)[0])"), "none", "remove_at(lines(b), 0)"),
    (worth("count(c < l for c in cells(b), l in lines(b, 3))"), "none", "c < l"),
    (worth("count(len(x) > len(y) for [x, y] in subsets(lines(b), 2))"), "none", "len(x)"),
    (worth("len(tuples(lines(b), 2)[0][0])"), "none", "tuples(lines(b), 2)[0]"),
    ("h(0) where s = [len(l) for l in lines(b)] if s == [3, 1, 2, 1, 1]", "none",
     "s == [3, 1, 2, 1, 1]"),
    (worth("len(swap(b, fixed, 3) & b)"), "none", "swap(b, fixed, 3) & b"),
    ("cell(b)", "none", "cell(b)"),
    ("kept(cells(b))", "none", "kept(cells(b))"),
    ("held(free(b))", "none", "held(free(b))"),
    ("safe(b)", "none", "safe(b)"),
    ("pair(b, fixed)", "none", "pair(b, fixed)"),
    ('h(0) if free(b) == free("XXX/X..")', "none", 'free(b) == free("XXX/X..")'),
    ("h(0) if options(sum(h(len(l)) for l in lines(b)))[2] == h(2) + h(2) + 3 * h(1)", "none",
     "options(sum(h(len(l)) for l in lines(b)))[2]"),
    ("(if any(len(l) == 3 or h(len(l) - 2) == nothing for l in lines(b)) then h(0) else h(1))",
     "none", "any(len(l) == 3 or h(len(l) - 2) == nothing for l in lines(b))"),
    (worth("degree(graph(b), 0)"), "none", "degree(graph(b), 0)"),
]
GRAPH_TRAPS = [
    (worth("v % 5", "for v in vertices(g) if degree(g, v) == 3"), "none", "v % 5"),
    (worth("degree(g, v)", "for v in vertices(g) if v == 2"), "none", "v == 2"),
    (worth("degree(g, min(vertices(g)))"), "none", "min(vertices(g))"),
    (worth("count(degree(g, u) == 1 for [u, v] in edges(g))"), "none", "degree(g, u)"),
    (worth("count(degree(g, end(e)) == 1 for e in edges(g))"), "none", "degree(g, end(e))"),
    (worth("sum(degree(g, u) + 2 * degree(g, v) for [u, v] in edges(g))"), "none", "degree(g, u)"),
    (worth("count(degree(g, v) == 3 for v in vertices(g), e in edges(g) if e[0] == v)"), "none",
     "e[0]"),
    (worth("count([u, v] in edges(g) for [u, v] in arcs(g) if degree(g, u) == 1)"), "none",
     "[u, v] in edges(g)"),
    (worth("count(v in vertices(contract(g, e)) for v in vertices(g), e in edges(g)"
           " if degree(g, v) == 3)"), "none", "v in vertices(contract(g, e))"),
    ("named(v) + h(3) for v in vertices(g) if degree(g, v) == 3", "none", "named(v)"),
]

USEFUL = """param shape = "XX/X."
def free(b, kings) = b - kings - neighbours(b, kings, true)
def split(g) = sum(arc(p) for p in pieces(g))
def without(g, u, v) = delete(g, gone) where gone = [u, v]
def reach(g, v, seen) = weight(g, v) == 1 or
  any(reach(g, w, seen + [v]) for w in neighbours(g, v) if w not in seen)
def best(b) = [len(b), b]
position cram(b: board)
  move -> sum(cram(p) for p in pieces(b - d)) for d in placements(b, "XX")
position tiles(b: board)
  move "{r} {c}" -> tiles(b - d) for d in placements(b, shape) where [r, c] = coordinates(d)[0]
position squares(b: board)
  move -> squares(rest) for d in placements(b, "XX/XX", false)
    where [n, rest] = best(b - d) if n > 0
position notakto(b: board, x: board) if x in b
  move -> notakto(b, x | c) for c in cells(b - x) if lines(x | c, 3) == []
  move -> notakto(b - x, "") if x != board([])
position kings(b: board, placed: board)
  move -> kings(b, placed | c) for c in cells(free(b, placed))
position node(g: graph)
  move "{v}" -> sum(node(p) for p in pieces(delete(g, [v] + neighbours(g, v)))) for v in vertices(g)
position arc(g: graph)
  move -> split(without(g, u, v)) for [u, v] in edges(g) if u != v
position nimors(g: graph)
  move -> nimors(h) for e in edges(g), h in [cut(g, e), contract(g, e)]
position bush(g: graph)
  move -> bush(delete(h, [v for v in vertices(h) if not reach(h, v, [])]))
    for e in edges(g) where h = cut(g, e)
position tour(g: graph)
  move -> tour(with_weight(delete(g, v), w, 1))
    for v in vertices(g) if weight(g, v) == 1 for w in neighbours(g, v)
position both(b: board, g: graph, sizes: bag)
  move -> node(graph(b)) + cram("XX") + both(b - c, g, [len(p) for p in pieces(b)])
    for c in cells(b)
"""


class Proof(GrundyTest):
    def assert_traps(self, field, traps, twins):
        for move, likeness, blamed in traps:
            with self.subTest(move):
                game = self.write("a.game", f"position a({field})\n  move -> {move}\n"
                                            f"position top(g: game)\n  move -> g\n{HEAP}{HELPERS}")
                kind = self.answer("compile", game)["kinds"][0]
                self.assertEqual((kind["likeness"], kind["likeness_obstacle"]["source"]),
                                 (likeness, blamed))
                query = f"[sg(p), sg(top(p)), remoteness(p)] for p in [{', '.join(twins)}]"
                plain = self.grundy("eval", game, query, "--plain").stdout
                self.assertGreater(len(set(plain.splitlines())), 1, "this is no trap")
                self.assertEqual(self.grundy("eval", game, query).stdout, plain)

    def test_rules_that_tell_boards_apart(self):
        self.assert_traps("b: board", BOARD_TRAPS, BOARDS)

    def test_rules_that_tell_graphs_apart(self):
        self.assert_traps("g: graph", GRAPH_TRAPS, GRAPHS)

    def test_a_sum_of_no_lists_names_vertex_zero(self):
        gone = "sum([v] for v in vertices(g) if degree(g, v) > 5)"
        self.assert_traps("g: graph", [(worth(f"len(edges(delete(g, {gone})))"), "none",
                                        f"delete(g, {gone})")], GRAPHS[:4])

    def test_useful_games_are_proved(self):
        kinds = self.answer("compile", self.write("a.game", USEFUL))["kinds"]
        self.assertEqual([(kind["likeness"], kind["likeness_obstacle"]) for kind in kinds],
                         [("full", None)] * 11)

    def test_scores_and_guards_count(self):
        for rest in ("\n  move -> nothing scores len(b & board(\"X\"))", " if b != board(\"X\")"):
            game = self.write("a.game", f"position a(b: board){rest}")
            self.assertEqual(self.answer("compile", game)["kinds"][0]["likeness"], "none")

    def test_a_loss_spreads_through_kinds_in_any_order(self):
        game = self.write("a.game", """position last(b: board)
  move -> first(b - d) for d in placements(b, "XX", false)
position first(b: board)
  move -> middle(b)
position middle(b: board)
  move -> last(b)
position apart(b: board)
  move -> first("XX")
position number(n)
""")
        self.assertEqual([kind["likeness"] for kind in self.answer("compile", game)["kinds"]],
                         ["mirrored"] * 3 + ["full", None])

    def test_rules_too_long_to_read_are_not_proved(self):
        doubling = "".join(f"def f{i + 1}(b) = f{i}(b) & f{i}(b)\n" for i in range(40))
        game = self.write("a.game", f"def f0(b) = b\n{doubling}"
                                    "position a(b: board)\n  move -> a(f40(b))")
        self.assertEqual(self.answer("compile", game)["kinds"][0]["likeness"], "none")


class Gain(GrundyTest):
    def assert_only_twins_fit(self, text, query, value):
        command = "eval", self.write("a.game", text), query, "--memory", "8M"
        self.assertEqual(self.grundy(*command).stdout, f"{value}\n")
        self.assertIn("memory", self.error(*command, "--plain", status=3)["message"])

    def test_in_every_convention(self):
        walk = ("position a(b: board, n)\n  move -> a(c, n - 1) {}\n"
                "    for c in [shift(b, 1, 0), shift(b, 0, 1)]", 'a("X", 601)')
        shrink = ("position a(g: graph)\n  move -> a(delete(g, v)) {} for v in vertices(g)",
                  "a(complete(31))")
        for rules, start in walk, shrink:
            for prefix, scores, question, value in [
                    ("", "", "sg", 1), ("misere ", "", "losing", "true"),
                    ("loopy ", "", "winning", "true"), ("", "scores 2", "margin", 2)]:
                with self.subTest(start=start, question=question):
                    self.assert_only_twins_fit(prefix + rules.format(scores),
                                               f"{question}({start})", value)

    def test_the_parts_that_are_asked_about_are_turned_too(self):
        parts = " + ".join(board.replace(")", ", 7)") for board in BOARDS)
        for prefix in "", "loopy misere ":
            self.assert_only_twins_fit(f"{prefix}position a(b: board, n)\n  move -> a(b, n - 1)",
                                       f"remoteness({parts})", 63)


class View(GrundyTest):
    CRAM = ('position a(b: board)\n'
            '  move -> sum(a(p) for p in pieces(b - d)) for d in placements(b, "XX")\n')
    KAYLES = ('position a(g: graph)\n  move "pick {v}" -> sum(a(p) for p in '
              'pieces(delete(g, [v] + neighbours(g, v)))) for v in vertices(g)\n')

    def test_every_command_shows_what_plain_search_does(self):
        named = 'a([["x", "q"], ["q", "b"], ["b", "m"], ["m", "c"], ["q", "k"]])'
        for rules, start in (self.CRAM, 'a(".../..X/.XX/.XX/.XX")'), (self.KAYLES, named):
            for prefix in "", "misere ", "loopy ":
                game = self.write("a.game", prefix + rules)
                for command in (["solve", game, start, "--all"], ["explain", game, start],
                                ["graph", game, start], ["play", game, start],
                                ["eval", game, f"[losing(p), moves(p)] where p = {start}"],
                                ["eval", game, f"options({start})"]):
                    with self.subTest(prefix=prefix, command=command):
                        moves = "1\n" * 9
                        self.assertEqual(self.grundy(*command, stdin=moves).stdout,
                                         self.grundy(*command, "--plain", stdin=moves).stdout)

    def test_an_error_names_a_position_as_it_lies(self):
        start = 'a("..../...X/...X/...X")'
        for rules in ("a(b - c) for c in cells(b) if 6 / (len(b) - 2) > 0",
                      "a(if len(b) > 2 then b - c else b) for c in cells(b)"):
            for prefix, question in ("", "sg"), ("misere ", "losing"), ("", "remoteness"):
                game = self.write("a.game", f"{prefix}position a(b: board)\n  move -> {rules}")
                error = self.grundy("eval", game, f"{question}({start})", status=2).stderr
                self.assertRegex(error, r'a\("\.\.\.\./[./X]*\.\.\.X"\)')
                self.assertNotIn("turned", error)

    def test_or_else_says_that_it_may_not(self):
        game = self.write("a.game", 'position a(b: board)\n  move -> a(shift(b, 0, 1))\n')
        error = self.grundy("solve", game, 'a("X")', status=2).stderr
        self.assertIn("cycle", error)
        self.assertIn("may be shifted, flipped or turned", error)

    def test_a_symmetry_and_a_formula_stay_right(self):
        game = self.write("a.game", """position a(b: board, m: board)
  move -> a(b - c, m) for c in cells(b)
  move -> a(b, m - d) for d in cells(m)
  symmetry a(m, b)
  formula sg = (len(b) + len(m)) % 2
""")
        query = 'sg(a(rectangle(2, n), ".../..X/.XX")) for n in [1, 2, 3]'
        self.assertEqual(self.grundy("eval", game, query).stdout, "1\n" * 3)
        self.assertEqual(self.answer("compile", game)["kinds"][0]["likeness"], "full")
        large = self.answer("solve", game, 'a(rectangle(20, 2), ".../..X/.XX")')
        self.assertEqual((large["sg"], large["basis"]), (1, "formula"))

    def test_a_symmetry_for_one_frame_is_not_applied_to_twins(self):
        mirror = "  symmetry a([[r, 1 - c] for [r, c] in coordinates(b)])"
        game = self.write("a.game", self.CRAM + mirror)
        self.assertEqual(self.grundy("eval", game, "sg(a(rectangle(5, 2)))").stdout, "1\n")
