"""Python's values arrive as values, and what stands for nothing is refused."""

import fractions
import itertools
import pathlib
import unittest

import grundy
import numpy
from grundy import Expression, Position, load, parse


class Foreign:
    """As Sage's integers are."""

    def __index__(self):
        return 7


class Values(unittest.TestCase):
    def echo(self, value):
        return load("nim").eval("x", let={"x": value}).values[0]

    def test_each_sort(self):
        for given, expected in [
                (-2**63, -2**63), (Foreign(), 7), (numpy.uint8(200), 200), (1e6, 10**6),
                (True, True), (numpy.bool_(False), False), ("é\"", [233, 34]), ((), []),
                (range(9, 0, -4), [9, 5, 1]), ({10, 9, -1}, [-1, 9, 10]), (iter([2, 1]), [2, 1]),
                ({(2,), (1, 5), frozenset([3, 1])}, [[1, 3], [1, 5], [2]]),
                (numpy.eye(2, dtype=int), [[1, 0], [0, 1]]), ([Expression("1 + 1")], [2]),
                (sum(Position("nim", n) for n in (1, 2)), "nim(1) + nim(2)")]:
            with self.subTest(given):
                found = self.echo(given)
                self.assertEqual(found, expected)
                self.assertIsInstance(found, type(expected))

    def test_boards_and_graphs(self):
        figures = ['board(".X/X")', "rectangle(9, 9)", 'digraph([["a", 1]], [1], [-2])']
        for figure in figures:
            found = load("nim").eval(f"x == {figure}", let={"x": Expression(figure)})
            self.assertEqual(found.values, [True])
        crossed = Position("notakto", "XXX/XXX/XXX", ".../.X.")  # this game hides `board`
        self.assertEqual(load("notakto").eval("losing(x)", let={"x": crossed}).values, [True])
        self.assertEqual(load("cram").sg(Position("cram", "XXX/XXX") + Position("cram", 4, 5)), 3)

    def test_a_long_range_is_not_spelt_out(self):
        found = load("nim").eval("[len(x), len(y)]", let={"x": range(10**18), "y": [range(10**9)]})
        self.assertEqual(found.values, [[10**18, 1]])
        self.assertEqual(load("subtraction", S=range(1, 20001)).sg(20002), 1)

    def test_what_is_refused(self):
        endless = []
        endless.append(endless)
        for value in (None, 1.5, 1e18, numpy.nan, b"x", {1: 2}, fractions.Fraction(1, 2), [id]):
            self.assertRaises(grundy.ArgumentError, self.echo, value)
        for value in (2**63, -10**5000, numpy.uint64(2**63), range(2**64), "a\0b", "\ud800"):
            self.assertRaises(grundy.Error, self.echo, value)
        for value in (endless, range(0, 10**18, 2)):
            self.assertRaises(grundy.LimitError, self.echo, value)

    def test_a_text_is_never_evaluated(self):
        game = parse('param w = "ab" position word(s: text) move -> word(s[1..]) if len(s) > 0')
        for text in ('") + word("x', "@b.txt", "1, 2", "\\", "{w}"):
            self.assertEqual(game.sg(text), len(text) % 2)
            self.assertEqual(game.sg(game.solve(Position("word", text)).position), len(text) % 2)
        self.assertEqual(parse('param w = "ab"', w="@x").params, {"w": [64, 120]})

    def test_a_text_is_not_taken_for_heaps(self):
        for name, position in itertools.product(("nim", "ends"), ("nim(3)", ["3"])):
            self.assertRaisesRegex(grundy.Error, "grundy.Expression", load(name).sg, position)
        self.assertRaises(grundy.Error, load("nim").sg, Position("nim", "3"))
        self.assertRaises(grundy.Error, load("nim").sg, Position("nim(1) + nim", 3))
        with self.assertWarnsRegex(grundy.GameWarning, "grundy.Expression"):
            load("subtraction", S="1,3,4")

    def test_positions(self):
        game = load("wythoff", use=["nim", "nim_pass"])
        pair = Position("nim", 1) + Position("nim", 2)
        self.assertEqual(game.sg(3, 5, pair, Expression("nim(4)")), 7)
        self.assertEqual(game.sg(Expression("nim(4)") + pair), 7)
        self.assertEqual(game.solve(Position("with_pass", pair)).position,
                         "with_pass(nim(1) + nim(2))")
        answer = game.solve(9, 9, pair)
        self.assertEqual(game.sg(answer.position + answer.position), 0)
        self.assertEqual([game.sg(move.to) for move in answer.moves], [0] * len(answer.moves))
        self.assertEqual([game.sg(g) for g in game.eval("options(nim(3))").values[0]], [0, 1, 2])
        self.assertEqual(load("nim").sg(numpy.arange(7)), 7)


class Keywords(unittest.TestCase):
    def test_a_param_may_have_any_name(self):
        names = "time memory threads plain skip progress game text query to".split()
        rules = "".join(f"param {name} = 1\n" for name in names)
        pathlib.Path("named.game").write_text(
            rules + "position h(n) move -> h(n - k) for k in 1..time")
        values = dict(zip(names, itertools.count(0)))
        self.assertEqual(parse(rules, **values).params, values)
        self.assertEqual(load("named.game", params=values, time=60, plain=True).params, values)
        self.assertEqual(grundy.sweep("named.game", time=[1, 2]).rows[1].period, 3)

    def test_the_budget_of_a_game_holds_for_each_call(self):
        officers = load("officers", memory=4 * 2**20)
        self.assertRaises(grundy.LimitError, officers.table, to=10**8)
        self.assertEqual(len(load("bash", memory="2M").table(to=10**6, memory="100M")), 10**6 + 1)

    def test_bad_keywords(self):
        for keywords in ({"time": 0}, {"time": "1"}, {"memory": "lots"}, {"threads": 0}, {"mm": 1},
                         {"progress": 1}, {"m": [1]}, {"params": 3}, {"params": {1: 2}},
                         {"plain": "no"}, {"use": 3}):
            with self.subTest(keywords):
                self.assertRaises(grundy.Error, load, "bash", **keywords)
        self.assertRaises(TypeError, load("nim").solve, 3, misere=True)
        self.assertRaisesRegex(grundy.Error, "at least 0", load("nim").table, to=-1)
        self.assertRaisesRegex(grundy.Error, '"0.77"', load, 0.77)


if __name__ == "__main__":
    unittest.main()
