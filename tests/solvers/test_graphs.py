"""Graphs as values: the built-ins against Python, and the games against a brute force."""

import functools
import itertools
import json
import random
import typing

from support import GrundyTest

NAMES = [range(7), [0, 1, 2, 3, 97, -4, 10**15], ["a", "ab", "b", "", "é\"x", "1", "Z"]]


def literal(value):
    return json.dumps(value, ensure_ascii=False)


def as_printed(value):
    """In JSON a text is the list of its codes."""
    if isinstance(value, str):
        return [ord(letter) for letter in value]
    return [as_printed(item) for item in value] if isinstance(value, (list, tuple)) else value


class Graph(typing.NamedTuple):
    vertices: frozenset
    arcs: frozenset
    is_directed: bool
    weights: frozenset = frozenset()  # of pairs

    def weight(self, v):
        return dict(self.weights).get(v, 0)

    def neighbours(self, v):
        return sorted(b for a, b in self.arcs if a == v)

    def edges(self):
        return [[u, v] for u in sorted(self.vertices) for v in self.neighbours(u)
                if self.is_directed or u <= v]

    def delete(self, gone):
        return self._replace(vertices=self.vertices - set(gone),
                             arcs=frozenset(a for a in self.arcs if set(a).isdisjoint(gone)))

    def cut(self, u, v):
        return self._replace(arcs=self.arcs - {(u, v), (u, v) if self.is_directed else (v, u)})

    def with_weight(self, v, n):
        return self._replace(weights=frozenset({**dict(self.weights), v: n}.items()))

    def contract(self, u, v):
        if u == v:
            return self.cut(u, v)
        arcs = {tuple(u if end == v else end for end in arc)
                for arc in self.arcs - {(u, v), (v, u)}}
        merged = self._replace(vertices=self.vertices - {v}, arcs=frozenset(arcs))
        return merged.with_weight(u, self.weight(u) + self.weight(v))

    def only_reached_from(self, starts):
        reached = set(starts)
        for _ in self.vertices:
            reached |= {end for arc in self.arcs if reached & set(arc) for end in arc}
        return self.delete(self.vertices - reached)

    def pieces(self):
        return list(dict.fromkeys(self.only_reached_from([v]) for v in sorted(self.vertices)))

    def described(self):
        names = sorted(self.vertices)
        return [names, self.edges(), [self.weight(v) for v in names]]

    def __str__(self):
        names, edges, weights = self.described()
        maker = "digraph" if self.is_directed else "graph"
        return f"{maker}({literal(edges[::-1])}, {literal(names)}, {weights})"


def random_graph(chance, most_edges, directed=False):
    names = chance.sample(chance.choice(NAMES), chance.randint(2, 7))
    arcs = {tuple(chance.choices(names, k=2)) for _ in range(chance.randint(1, most_edges))}
    arcs |= set() if directed else {arc[::-1] for arc in arcs}
    return Graph(frozenset(names), frozenset(arcs), directed)


class BuiltIns(GrundyTest):
    def setUp(self):
        super().setUp()
        self.game = self.write("g.game", """position holder(g: graph)
              move -> nothing if false
            def described(g) = [vertices(g), edges(g), [weight(g, v) for v in vertices(g)]]""")

    def value(self, query):
        return self.answer("eval", self.game, query)["rows"][0][0]

    def samples(self, count):
        chance = random.Random(1)
        for _ in range(count):
            g = random_graph(chance, 9, directed=chance.random() < 0.4)
            for v in sorted(g.vertices)[::2] * chance.randint(0, 1):
                g = g.with_weight(v, chance.randint(0, 3))
            yield chance, g

    def test_against_python(self):
        for chance, g in self.samples(60):
            names = sorted(g.vertices)
            some = chance.choices(names, k=chance.randint(0, 3))
            arcs = [(u, v) for u in names for v in g.neighbours(u)]
            expected = {
                "described(g)": g.described(),
                "[len(g), arcs(g)]": [len(names), arcs],
                "[[neighbours(g, v), predecessors(g, v), degree(g, v)] for v in vertices(g)]":
                    [[g.neighbours(v), [u for u in names if (u, v) in g.arcs],
                      len(g.neighbours(v))] for v in names],
                "[described(delete(g, v)) for v in vertices(g)]":
                    [g.delete([v]).described() for v in names],
                f"described(delete(g, {literal(some)}))": g.delete(some).described(),
                "[described(cut(g, e)) for e in arcs(g)]": [g.cut(*e).described() for e in arcs],
                "edges(cut(g, edges(g)))": [],
                "[described(contract(g, e)) for e in arcs(g)]":
                    [g.contract(*e).described() for e in arcs],
                "[described(p) for p in pieces(g)]": [p.described() for p in g.pieces()],
                "[described(with_weight(g, v, 5)) for v in vertices(g)]":
                    [g.with_weight(v, 5).described() for v in names],
            }
            found = self.value(f"[{', '.join(expected)}] where g = {g}")
            for (query, wanted), got in zip(expected.items(), found):
                self.assertEqual(got, as_printed(wanted), f"{query} of {g}")

    def test_a_graph_prints_as_it_reads(self):
        graphs = ", ".join(f"{g}, holder({g})" for _, g in self.samples(30))
        printed = self.grundy("eval", self.game, f"[{graphs}]").stdout
        self.assertTrue(self.value(f"{printed.strip()} == [{graphs}]"))

    def test_equal_graphs_are_equal_however_they_are_made(self):
        for left, right in [
                ("delete(path(5), 4)", "path(4)"), ("graph(rectangle(3, 4))", "grid(3, 4)"),
                ("with_weight(with_weight(cycle(4), 1, 2), 1, 0)", "cycle(4)"),
                ('delete(graph([[0, 1], [1, "a"]]), "a")',
                 'graph([["1", "0"], ["0", "1"]])'),
                ("wheel(3)", "complete(4)"), ("star(2)", "graph([[0, 1], [0, 2]])"),
                ("hypercube(2)", "grid(2, 2)"), ("complete(0)", "graph([])"),
                ("complete(2, 2)", "graph([[0, 2], [0, 3], [1, 2], [1, 3]])"),
                ("neighbours(petersen(5, 2), 5)", "[0, 7, 8]"),
                ("digraph(path(2))", "digraph([[0, 1], [1, 0]])"),
                ('graph(board("X.X/XXX"))', "graph([[0, 2], [1, 4], [2, 3], [3, 4]])")]:
            self.assertIs(self.value(f"{left} == {right}"), True, left)

    def test_a_sparse_graph_may_be_large(self):
        query = "[len(p) for p in pieces(delete(path(200000), 50000))]"
        self.assertEqual(self.answer("eval", self.game, query, "--memory", "200M")["rows"],
                         [[[50000, 149999]]])

    def test_mistakes_are_named(self):
        for query, message in [
                ("delete(path(3), 3)", "no vertex 3"), ('degree(path(3), "a")', 'no vertex "a"'),
                ("cut(path(3), [0, 2])", "no edge from 0 to 2"),
                ("contract(path(3), 1)", "a list of two vertices"),
                ("graph([[0, 1, 2]])", "edge number 1"), ("graph([[0, true]])", "number or a text"),
                ("graph([], [0], [1, 2])", "differ in length"),
                ("pieces([1])", "a board or a graph"),
                ("neighbours(path(3))", "one vertex"), ("edges([[0, 1]])", "must be a graph"),
                ("holder(with_weight(path(2), 0, -1))", "negative")]:
            self.assertIn(message, self.error("eval", self.game, query)["message"])

    def test_a_graph_too_large_meets_the_limit(self):
        for query in ["complete(10**10)", "grid(2**62, 2**62)", "complete(2**62, 0)",
                      "hypercube(70)", "graph(0..2**62)", "wheel(2**62)"]:
            error = self.error("eval", self.game, f"len({query})", "--memory", "50M", status=3)
            self.assertIn("memory", error["message"])


def standing(g):
    return g.only_reached_from(v for v in g.vertices if g.weight(v))


# The options of a whole graph, which is never split into pieces.
OPTIONS = {
    "graph_kayles": lambda g: [g.delete([v, *g.neighbours(v)]) for v in g.vertices],
    "arc_kayles": lambda g: [g.delete(e) for e in g.edges()],
    "nimors": lambda g: [move(*e) for e in g.edges() for move in (g.cut, g.contract)],
    "hackenbush": lambda g: [standing(g.cut(*e)) for e in g.edges()],
    "geography": lambda g: [g.delete([u]).with_weight(v, 1) for u in g.vertices if g.weight(u)
                            for v in g.neighbours(u) if v != u],
}


@functools.cache
def brute_value(kind, g):
    seen = {brute_value(kind, option) for option in OPTIONS[kind](g)}
    return next(v for v in itertools.count() if v not in seen)


@functools.cache
def loses_misere(kind, g):
    options = OPTIONS[kind](g)
    return bool(options) and not any(loses_misere(kind, option) for option in options)


class Games(GrundyTest):
    def test_against_a_brute_force(self):
        chance = random.Random(2)
        for kind in OPTIONS:
            graphs = [random_graph(chance, 7 if kind == "nimors" else 11, chance.random() < 0.3)
                      for _ in range(40)]
            if kind in ("hackenbush", "geography"):
                graphs = [standing(g.with_weight(chance.choice(sorted(g.vertices)), 1))
                          for g in graphs]
            game = "node_kayles" if kind == "graph_kayles" else kind
            for measure, brute, flags in [("sg", brute_value, []), ("sg", brute_value, ["--plain"]),
                                          ("losing", loses_misere, ["--misere"])]:
                query = f"[{measure}({kind}(g)) for g in [{', '.join(map(str, graphs))}]]"
                with self.subTest(kind=kind, flags=flags):
                    self.assertEqual(self.answer("eval", game, query, *flags)["rows"][0][0],
                                     [brute(kind, g) for g in graphs])

    def test_isomorphic_graphs_are_searched_once(self):
        """The values are from OEIS A316629, and Skala's paper."""
        for game, position, value in [("node_kayles", "graph_kayles(squares(31))", 10),
                                      ("nimors", "nimors(complete(8))", 2)]:
            found = self.answer("eval", game, f"sg({position})", "--memory", "40M")
            self.assertEqual(found["rows"], [[value]])

    def test_moves_keep_the_users_names(self):
        found = self.answer("solve", "node_kayles", '[["x", "hub"], ["hub", "y"]]')
        self.assertEqual([move["label"] for move in found["moves"]], ["pick hub"])

    def test_node_kayles_may_be_spelt_by_vertices(self):
        path = "edges=[[0, 1], [1, 2], [2, 3], [3, 4]]"
        for typed, value in [([], 3), ([0, 1, 2], 2), (["node_kayles([0, 1, 3])"], 0),
                             (["part(7)"], 2)]:
            self.assertEqual(self.answer("solve", "node_kayles", path, *typed)["sg"], value)
        game = self.write("g.game", "use node_kayles(edges = [[0, 1], [1, 2]])")
        self.assertEqual(self.answer("solve", game, 0, 1, 2)["sg"], 2)
