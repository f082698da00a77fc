"""Random rules on boards and graphs. Most of their pieces cannot tell twins apart, and a few can,
so that a proof which overlooks one gives a wrong value."""

CONVENTIONS = {
    "normal": ("", "[sg(p), losing(p + q), remoteness(p)]"),
    "misere": ("misere", "[losing(p), losing(p + q), remoteness(p), genus(p)]"),
    "loopy": ("loopy", "[winning(p), losing(p), losing(p + q)]"),
    "loopy misere": ("loopy misere", "[winning(p), losing(p), losing(p + q)]"),
    "scoring": ("", "[margin(p), margin(p + q)]"),
}


class Rules:
    """A file with two kinds, a and z, that may move to each other."""

    definitions = fields = ""

    def __init__(self, rng, convention):
        self.rng, self.convention = rng, convention

    def pick(self, blind, seeing=()):
        return self.rng.choice(seeing if seeing and self.rng.random() < 0.13 else blind)

    def move(self):
        raise NotImplementedError

    def sideways(self, kind):
        """A move that can be undone."""
        raise NotImplementedError

    def scores(self, number):
        return f" scores {number}" if self.convention == "scoring" else ""

    def text(self):
        lines = [CONVENTIONS[self.convention][0], self.definitions]
        for kind, count in ("a", self.rng.randint(1, 2)), ("z", 1):
            lines.append(f"position {kind}({self.fields})")
            lines += [f"  move -> {self.move()}" for _ in range(count)]
            if "loopy" in self.convention:
                lines.append(f"  move -> {self.sideways(kind)}")
        return "\n".join(lines) + "\n"


class BoardRules(Rules):
    fields = "b: board, m: board, n"
    definitions = """param shape = "XX/X."
def corner = board("XX/X.")
def grown(b, c) = if more == c then c else grown(b, more) where more = c | neighbours(b, c)
def rim(b) = [c for c in cells(b) if len(neighbours(b, c)) < 2]
def first(xs) = xs[0]"""

    def part(self):
        """Clauses that bind d to some cells of b, and never to none."""
        return self.pick([
            "for d in cells(b)", 'for d in placements(b, "XX")', "for d in placements(b, shape)",
            "for d in lines(b)", "for d in lines(b, 2)", "for d in rim(b)",
            "for d in pieces(b - m, true)", "for d in placements(b, m, false)",
            "for c in cells(b) where d = c | neighbours(b, c, true)",
            "for c in cells(b - m) where d = grown(b - m, c)",
            "for [x, y] in subsets(rim(b), 2) where d = x | y",
            "for d in {board(s) for s in subsets(rim(b), 2)}",
            'for d in placements(b, "XX", false)', "for d in placements(b, shape, false)",
            'for d in placements(b, "X./XX", false)', 'for d in placements(b, "X.X", false)',
            "for c in cells(b) where d = c | shift(c, 1, 0) & b",
        ], [
            "for d in cells(b & corner)", "for d in cells(b)[0..1]",
            "for d in sorted(lines(b))[..0]", "for c in cells(b) where d = c | shift(c, 0, -1) & b",
            "for [d, _] in subsets(cells(b), 2)", "if len(b) > 0 where d = first(cells(b))",
            "for p in pieces(b) where d = max(cells(p))",
            "for d in cells(b) where [r, _] = coordinates(d)[0] if r % 2 == 0",
        ])

    def number(self):
        return self.pick([
            "len(d)", "len(neighbours(b, d))", "len(d & m)", "len(pieces(b - d))", "n",
            "sum(len(l) ** 2 for l in lines(b - d))", "max([0] + [len(p) for p in pieces(m)])",
            "count(c in m for c in cells(d))", "len({len(l) for l in lines(b)})",
        ], [
            "len(d & corner)", "coordinates(d)[0][1]", "len(lines(b)[0])", "len(shift(b, -1, 0))",
            "count(c < d for c in cells(b))", "sum([len(l)] for l in lines(b))[0]",
        ])

    def move(self):
        kind = self.rng.choice("aaz")
        marks = self.pick(["m - d", '""', "m ^ neighbours(b, d)", "rim(b - d)"], ["corner"])
        result = self.pick([
            f"{kind}(b - d, {marks}, n)", f"{kind}(b - d, {marks}, {self.number()} % 2)",
            f"sum({kind}(p, m & p, n) for p in pieces(b - d))",
            f"(if d in m then nothing else {kind}(b - d, m, n))",
        ])
        test = self.pick(["", f" if {self.number()} % 3 != 1", f" if {self.number()} < 2"])
        return f"{result}{self.scores(self.number())} {self.part()}{test}"

    def sideways(self, kind):
        return f"{kind}(b, m, 1 - n) {self.part()} if {self.number()} == 2"

    def position(self):
        rng = self.rng
        top, left = rng.randint(0, 2), rng.randint(0, 2)
        height, width = rng.choice([(2, 3), (3, 2), (3, 3), (2, 4)])
        area = [[top + r, left + c] for r in range(height) for c in range(width)]
        cells = rng.sample(area, rng.randint(3, 6))
        return f"a({cells}, {rng.sample(cells, rng.randint(0, 2))}, {rng.randint(0, 1)})"


class GraphRules(Rules):
    fields = "g: graph, n"
    definitions = """def near(g, vs) = if more == vs then vs else near(g, more)
  where more = {w for v in vs, w in [v] + neighbours(g, v)}
def both(g, u, v) = degree(g, u) * degree(g, v)
def leaves(g) = [v for v in vertices(g) if degree(g, v) == 1]"""

    def vertex_move(self):
        loop = self.pick(["for v in vertices(g)", "for v in leaves(g)", "for [v, _] in arcs(g)"],
                         ["for v in vertices(g)[..1]", "for [v, _] in edges(g)"])
        after = self.pick([
            "delete(g, v)", "delete(g, [v] + neighbours(g, v))", "delete(g, near(g, {v}))",
            "delete(g, {v} + predecessors(g, v))",
        ], ["delete(g, max([v] + neighbours(g, v)))", "delete(g, reversed(near(g, {v}))[0])"])
        number = self.pick([
            "degree(g, v)", "weight(g, v)", "sum(weight(g, w) for w in neighbours(g, v))", "n",
            "len(near(g, {v}))", "count(v in neighbours(g, w) for w in leaves(g))",
        ], ["v", "count(w < v for w in vertices(g))", "weight(g, vertices(g)[0])"])
        return loop, after, number

    def edge_move(self):
        loop = self.pick(["for [u, v] in edges(g)", "for [u, v] in arcs(g)",
                          "for e in edges(g) where [u, v] = e"])
        after = self.pick([
            "delete(g, [u, v])", "cut(g, [u, v])", "contract(g, [u, v])", "cut(g, [[u, v]])",
            "delete(g, [u] + neighbours(g, u) + [v] + neighbours(g, v))",
        ], ["delete(g, u)", "with_weight(cut(g, [u, v]), v, 1)",
            "delete(g, [u, v] + neighbours(g, u))"])
        number = self.pick([
            "both(g, u, v)", "(weight(g, u) + n + weight(g, v))", "max(weight(g, u), weight(g, v))",
            "count(degree(g, w) > 1 for w in [u, v])", "len(edges(contract(g, [u, v])))",
        ], ["weight(g, u)", "abs(2 * degree(g, u) - degree(g, v))", "(u + v)",
            "count(w == u for w in leaves(contract(g, [u, v])))"])
        return loop, after, number

    def move(self):
        loop, after, number = self.rng.choice([self.vertex_move, self.edge_move])()
        kind = self.rng.choice("aaz")
        result = self.pick([f"{kind}({after}, n)", f"{kind}({after}, {number} % 2)",
                            f"sum({kind}(p, n) for p in pieces({after}))"])
        test = self.pick(["", f" if {number} % 3 != 1", f" if {number} < 2"])
        return f"{result}{self.scores(number)} {loop}{test}"

    def sideways(self, kind):
        loop, _, number = self.vertex_move()
        return f"{kind}(g, 1 - n) {loop} if {number} == 2"

    def position(self):
        rng = self.rng
        names = rng.sample(range(9), rng.randint(3, 5))
        edges = [rng.sample(names, 2) for _ in range(rng.randint(2, 5))]
        weights = [rng.choice([0, 0, 1, 2]) for _ in names]
        maker = rng.choice(["graph", "graph", "digraph"])
        return f"a({maker}({edges}, {names}, {weights}), {rng.randint(0, 1)})"
