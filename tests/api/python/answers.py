"""Each method gives what its command does, under the JSON's names."""

import json
import pathlib
import pickle
import subprocess
import sys
import tracemalloc
import unittest
import warnings

import grundy
import numpy
import support
from grundy import load, results

# Guy and Smith's values of Kayles.
KAYLES = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7]
FALSE_CLAIM = 'use nim\nclaim "wrong": sg(nim(n)) == 0 for n in 0..3\n'
GUARDED = "position h(n) if n != 1\n  move -> h(n - k) for k in 1..4\n"

# A game, a call on it, and the same as a command.
QUESTIONS = [
    ("nim", lambda g: g.solve(3, 4, 5, all=True), "solve 3 4 5 --all"),
    ("wythoff", lambda g: g.solve(4, 5, outcomes=True), "solve 4 5 --outcomes"),
    ("traffic", lambda g: g.solve(2), "solve 2"),
    ("coin_row", lambda g: g.solve([1, 5, 2]), "solve 1 5 2"),
    ("kayles", lambda g: g.explain(4, 2, depth=2), "explain 4 2 --depth 2"),
    ("lasker", lambda g: g.explain(10**18), "explain 1e18"),
    ("anti_nim", lambda g: g.explain(1, 1), "explain 1 1"),
    ("traffic", lambda g: g.explain(4), "explain 4"),
    ("guarded.game", lambda g: g.explain(3, all=True), "explain 3 --all"),
    ("bash", lambda g: g.graph(5, depth=1), "graph 5 --depth 1"),
    ("coin_row", lambda g: g.graph([1, 2]), "graph 1 2"),
    ("wythoff", lambda g: g.table(to=3, outcomes=True), "table --to 3 --outcomes"),
    ("kayles", lambda g: g.table(to=20, columns=5), "table --to 20 --columns 5"),
    ("chomp", lambda g: g.table(to=2), "table --to 2"),
    ("bash", lambda g: g.summary(to=50), "table --summary --to 50"),
    ("kayles", lambda g: g.compare("b.txt"), "table --against b.txt"),
    ("officers", lambda g: g.period(to=30000), "period --to 30000"),
    ("0.75", lambda g: g.quotient(), "quotient"),
    ("bash", lambda g: g.guess(to=100), "guess --to 100"),
    ("nim", lambda g: g.eval("options(nim(2))"), "eval options(nim(2))"),
    ("false.game", lambda g: g.check(), "check"),
    ("kayles", lambda g: g.canonical(8, equals=1), "canonical 8 --equals 1"),
    ("bash", lambda g: g.prove("m==2"), "prove --for m==2"),
    ("guarded.game", lambda g: g.compile(), "compile"),
    ("bash", lambda g: g.sweep(m=range(1, 5), to=200), "sweep m=1..4 --to 200"),
    ("bash", lambda g: g.play(5, first="computer").scene, "play 5 --first computer"),
]


def setUpModule():
    pathlib.Path("b.txt").write_text("1 1\n2 2\n4 4\n")
    pathlib.Path("false.game").write_text(FALSE_CLAIM)
    pathlib.Path("guarded.game").write_text(GUARDED)


class Answers(unittest.TestCase):
    def assert_mirrors(self, value, data):
        if isinstance(value, results.Record):
            for key in data:
                self.assert_mirrors(getattr(value, "from_" if key == "from" else key), data[key])
        elif isinstance(data, list):
            self.assertEqual(len(value), len(data))
            for pair in zip(value, data):
                self.assert_mirrors(*pair)
        else:
            self.assertEqual(value, data)

    def test_every_key_and_the_text_are_the_commands(self):
        for name, call, words in QUESTIONS:
            with self.subTest(name=name, words=words):
                command, *rest = words.split()
                answer = call(load(name))
                data = json.loads(support.run(command, name, *rest, "--json").stdout)
                self.assertEqual(answer.data, data)
                self.assert_mirrors(answer, data)
                text = support.run(command, name, *rest).stdout
                if "--" not in text:
                    self.assertEqual(str(answer), text.rstrip("\n"))
                copy = pickle.loads(pickle.dumps(answer))
                self.assertEqual((copy, str(copy)), (answer, str(answer)))
                self.assertLess(len(repr(answer)), 1500)

    def test_the_rest(self):
        look = load("kayles").look()
        self.assert_mirrors(look, json.loads(support.run("kayles", "--json").stdout))
        self.assertEqual(look.table.values[:16], KAYLES)
        self.assertIn("kayles", [example.name for example in grundy.examples().examples])
        self.assertEqual(grundy.parse(grundy.examples("kayles").source).sg(15), 7)
        self.assertEqual(load("bash", m=7).params, {"m": 7})
        self.assertEqual(pickle.loads(pickle.dumps(load("bash", m=7))).sg(15), 7)
        self.assertTrue(load("kayles").check())
        self.assertFalse(load("false.game").check())
        unfair = grundy.parse("def x = 1").check(exercise="def x = 1  # yours\nclaim x == 2")
        self.assertIn("claim x == 2", unfair.objection.message)
        self.assertFalse(load("kayles").compare("b.txt"))
        self.assertFalse(hasattr(look, "perod"))

    def test_conventions(self):
        misere = load("nim", misere=True)
        self.assertEqual([misere.solve(*[1] * n).outcome for n in (1, 2, 3)], list("PNP"))
        self.assertRaisesRegex(grundy.Error, "misère", misere.sg, 1)
        self.assertRaisesRegex(grundy.Error, "scor", load("coin_row").sg, 1)
        self.assertRaisesRegex(grundy.Error, "∞", grundy.parse("loopy position a move -> a").sg)
        self.assertEqual(load("bash").solve(10**5).basis, "period")
        self.assertEqual(load("bash", plain=True).solve(10**5).basis, "search")

    def test_sweeps_in_shards(self):
        for shard in (1, 3):
            grundy.sweep("bash", m=range(1, 10), shard=(shard, 3), out=f"{shard}.jsonl")
        merged = grundy.merge("1.jsonl", pathlib.Path("3.jsonl"))
        self.assertEqual((merged.laws.period, len(merged.missing)), ("m + 1", 3))
        self.assertEqual(grundy.sweep("0.7?", to=500, threads=2).rows[7].period, 12)
        rows = load("subtraction").sweep(S=[{1}, {2, 1}]).rows
        self.assertEqual([(row.params["S"], row.period) for row in rows], [([1], 2), ([1, 2], 3)])

    def test_a_checkpoint_is_shared_with_the_command(self):
        load("officers").period(to=3000, checkpoint=pathlib.Path("saved"))
        self.assertIn("another game", support.run("period", "nim", "--checkpoint", "saved").stderr)
        self.assertEqual(load("officers").table(to=4000, checkpoint="saved").values,
                         load("officers").table(to=4000).values)

    def test_a_match(self):
        match = load("nim").play(1, 2)
        self.assertRaises(grundy.Error, match.say, "nonsense")
        self.assertEqual(match.say("explain").mex, 3)
        self.assertEqual(match.say(3).history[0].to, "nim(1) + nim(1)")
        self.assertEqual(match.say("undo").position, "nim(1) + nim(2)")
        match.say(load("nim").solve(1, 2).moves[0].to)
        self.assertEqual(match.say(match.scene.moves[0]).winner, "human")

    def test_formats(self):
        table = load("kayles").table(to=3)
        self.assertEqual(table.render("bfile").split(), "0 0 1 1 2 2 3 3".split())
        self.assertIn("\\begin{tabular}", table.render("latex"))
        self.assertTrue(load("nim").plot(to=3).render("pdf").startswith(b"%PDF"))
        self.assertEqual(load("nim").plot(to=3, dots=True).dots["values"], [0, 1, 2, 3])
        self.assertTrue(load("nim").graph(2).render("png").startswith(b"\x89PNG"))
        table.save("table.csv")
        self.assertRaisesRegex(grundy.Error, "no format `svg`", table.save, "table.csv", "svg")
        self.assertRaisesRegex(grundy.Error, "cannot write", table.save, "nowhere/table.csv")
        self.assertEqual(pathlib.Path("table.csv").read_text(), "n,value\n0,0\n1,1\n2,2\n3,3\n")
        self.assertEqual(list(pathlib.Path().glob("*.part")), [])


class Tables(unittest.TestCase):
    def test_numpy_costs_no_object_for_each_value(self):
        table = load("bash", m=999).table(to=200_000)
        tracemalloc.start()
        values, heaps = numpy.asarray(table), numpy.asarray(table.column("n"))
        self.assertEqual((len(table), table.basis != "formula"), (200_001, True))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        self.assertLess(peak, 1.2 * (values.nbytes + heaps.nbytes))
        self.assertTrue(numpy.shares_memory(values, numpy.asarray(table)))
        del table
        self.assertEqual(values.dtype, numpy.int64)
        self.assertTrue((values == heaps % 1000).all())

    def test_columns_that_are_not_numbers(self):
        nim = load("nim")
        self.assertEqual(nim.table(to=1, outcomes=True).values, ["P", "N"])
        self.assertEqual(numpy.asarray(nim.eval("n > 0 for n in 0..1")).dtype, bool)
        self.assertEqual(nim.eval("n for n in 0..3 if n > 5").values, [])
        table = nim.table("nim(len(xs)) for xs in [[], [7]]")
        self.assertEqual((table.column("xs"), table.values), ([[], [7]], [0, 1]))

    def test_numpy_is_not_needed(self):
        script = ("import sys; sys.modules['numpy'] = None; import grundy; "
                  "print(grundy.load('kayles').table(to=15).values)")
        printed = subprocess.check_output([sys.executable, "-c", script])
        self.assertEqual(json.loads(printed), KAYLES)

    def test_html_is_escaped_and_short(self):
        game = grundy.parse("position word(s: text)")
        page = game.eval("word(s)", let={"s": "<b>&"})._repr_html_()
        self.assertIn("&lt;b&gt;&amp;", page)
        self.assertNotIn("<b>", page)
        self.assertIn("of 100001 rows", load("nim").table(to=10**5)._repr_html_())
        self.assertIn("<tr><td>1</td><td>1</td><td>2</td></tr>",
                      load("wythoff").table(to=1)._repr_html_())


class Problems(unittest.TestCase):
    def test_errors_have_places(self):
        with self.assertRaises(grundy.Error) as caught:
            grundy.parse("position heap(n)\n  move -> haep(n - 1)\n  move -> heap(q)")
        for error in (caught.exception, pickle.loads(pickle.dumps(caught.exception))):
            self.assertEqual((error.line, error.column), (2, 11))
            self.assertEqual(error.hint, "did you mean `heap`?")
            self.assertRegex(str(error), r"(?s)^<rules>:2:11: `haep`.*\^~~~.*`q`")
            self.assertNotIsInstance(error, grundy.LimitError)

    def test_limits_are_worded_for_python(self):
        officers = load("officers")
        for budget in ({"time": 0.01}, {"memory": "2M"}):
            with self.assertRaises(grundy.LimitError) as caught:
                officers.table(to=10**9, **budget)
            self.assertIn(f"{next(iter(budget))}=", caught.exception.hint)
            self.assertNotIn("--", str(caught.exception))
        self.assertEqual(len(officers.table(to=10**4)), 10**4 + 1)

    def test_warnings_fall_on_the_callers_line(self):
        game = grundy.parse("position h(n) move -> h(k) for k in 0..n - 1 if k != n * n\n"
                            "formula sg = n")
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            self.assertEqual(game.sg(5), 5)
        with self.assertWarnsRegex(grundy.GameWarning, "formula") as caught:
            self.assertEqual(game.sg(10**9), 10**9)
        self.assertEqual(caught.filename, __file__)
        mirrored = grundy.parse("position p(a, b) move -> p(b, k) for k in 0..a - 1 "
                                "move -> p(a, k) for k in 0..b - 1 symmetry p(b, a)")
        with self.assertWarnsRegex(grundy.GameWarning, "symmetry"):
            mirrored.table(to=3).render("csv")
        with self.assertWarns(grundy.GameWarning) as caught:
            game.eval("2^10")
        self.assertEqual(caught.warning.line, 1)


if __name__ == "__main__":
    unittest.main()
