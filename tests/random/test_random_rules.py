"""Generated games: every shortcut against --plain, and both against brute force.

GRUNDY_SEEDS=100..200 tries other seeds.
"""

import collections
import functools
import json
import operator
import os
import random
import re

import random_rules
import support

GAMES_PER_FILE = 25
HUGE = 10 ** 18
SEARCH_TURNS = 400_000


def seeds(count):
    first, _, last = os.environ.get("GRUNDY_SEEDS", f"1..{count}").partition("..")
    return range(int(first), int(last) + 1)


def xor(values):
    return functools.reduce(operator.xor, values, 0)


class OneHeap(support.GrundyTest):
    """A file holds many kinds, so that one run of the program answers for all of them."""

    def lines(self, *arguments, **options):
        output = self.grundy(*arguments, "--quiet", **options).stdout
        return [json.loads(line) for line in output.splitlines()]

    def values(self, counts, *options):
        """The first values of each kind, with None for an illegal heap."""
        heaps = {name: [n for n in range(count) if self.games[name].is_legal(n)]
                 for name, count in counts.items()}
        lists = (f"[sg({name}(n)) for n in 0..{count - 1} if {self.games[name].guard or 'true'}]"
                 for name, count in counts.items())
        found, = self.lines("eval", "many.game", f"[{', '.join(lists)}]", *options)
        tables = {name: dict(zip(heaps[name], row)) for name, row in zip(counts, found)}
        return {name: [tables[name].get(n) for n in range(counts[name])] for name in counts}

    def solve(self, positions, *options):
        answers = self.lines("solve", "many.game", "-", "--json", *options,
                             stdin="".join(f"{name}({n})\n" for name, n in positions))
        self.assertEqual(len(answers), len(positions))
        return answers

    def check_period(self, name, report, values):
        start, period, saltus = report["preperiod"], report["period"], report["saltus"]

        def repeats(n, step, rise):
            return values[n] is not None and values[n + step] == values[n] + rise

        text = f"{self.games[name].text(name)}{report}"
        self.assertTrue(all(repeats(n, period, saltus) for n in range(start, len(values) - period)),
                        text)
        self.assertFalse(start > 0 and repeats(start - 1, period, saltus), text)
        for step in (step for step in range(1, period) if period % step == 0):
            rise = values[start + step] - values[start]
            self.assertFalse(all(repeats(n, step, rise) for n in range(start, start + period)),
                             text)

    def check_all_moves(self, counts, generator):
        positions = [(name, n) for name, count in counts.items() if count > 68
                     for n in generator.sample(range(65, min(count, 110)), 2)
                     if self.games[name].is_legal(n)]
        for (name, n), fast, plain in zip(positions, self.solve(positions, "--all"),
                                          self.solve(positions, "--all", "--plain")):
            text = f"{self.games[name].text(name)}at {n}"
            self.assertEqual(sorted(map(json.dumps, fast["moves"])),
                             sorted(map(json.dumps, plain["moves"])), text)
            self.assertTrue(fast["moves_complete"], text)
            self.tally["moves"] += len(fast["moves"])

    def check_huge_heaps(self, proofs, values, generator):
        def value(name, n):
            start, period = proofs[name]["preperiod"], proofs[name]["period"]
            laps = max(0, (n - start) // period)
            return values[name][n - laps * period] + laps * proofs[name]["saltus"]

        positions = [(name, HUGE + generator.randrange(1000)) for name in proofs]
        for (name, n), answer in zip(positions, self.solve(positions)):
            game = self.games[name]
            text = f"{game.text(name)}{answer}"
            self.assertEqual(answer["sg"], value(name, n), text)
            self.assertEqual(bool(answer["moves"]), answer["sg"] != 0, text)
            for move in answer["moves"]:
                parts = sorted(int(p) for p in re.findall(r"\((\d+)\)", move["to"]) if p != "0")
                self.assertTrue(game.makes(n, move, parts), text)
                self.assertEqual(xor(value(name, part) for part in parts), 0, text)
                self.tally["huge moves"] += 1

    def check_file(self, generator):
        self.games = {f"h{i}": random_rules.random_game(generator) for i in range(GAMES_PER_FILE)}
        self.write("many.game", random_rules.PREAMBLE
                   + "".join(game.text(name) for name, game in self.games.items()))
        kinds = [kind for kind in self.answer("compile", "many.game")["kinds"][1:]
                 if kind["solver"] != "memoised search"]
        reach = {name: min(game.reach(SEARCH_TURNS), 3000) for name, game in self.games.items()}
        counts = {name: min(count, 150) for name, count in reach.items()}
        proofs = {}
        for name in (kind["name"] for kind in kinds if kind["theorem"]):
            first = next(filter(self.games[name].is_legal, range(9)))
            report = self.answer("period", "many.game", "--quiet",
                                 f"{name}(n) for n in {first}..{reach[name] // 2}")
            if report["status"] == "proved":
                proofs[name] = report
                counts[name] = min(reach[name], 150 + 4 * report["computed"])
        values = self.values(counts, "--plain")
        for name, fast in self.values(counts).items():
            game = self.games[name]
            self.assertEqual(fast, values[name], game.text(name))
            count = min(counts[name], game.reach(SEARCH_TURNS // 100), 150)
            self.assertEqual(fast[:count], game.values(count), game.text(name))
        for name, report in proofs.items():
            self.check_period(name, report, values[name])
        self.check_all_moves({kind["name"]: counts[kind["name"]] for kind in kinds}, generator)
        self.check_huge_heaps(proofs, values, generator)
        self.tally.update(games=len(self.games), kernels=len(kinds), proofs=len(proofs))

    def test_shortcuts_change_nothing(self):
        self.tally = collections.Counter()
        for seed in seeds(12):
            with self.subTest(seed=seed):
                self.check_file(random.Random(seed))
        games = self.tally["games"]
        self.assertTrue(0.55 * games < self.tally["kernels"] < 0.9 * games, self.tally)
        self.assertGreater(self.tally["proofs"], 0.25 * games, self.tally)
        self.assertGreater(self.tally["moves"], games, self.tally)
        self.assertGreater(self.tally["huge moves"], 0.2 * games, self.tally)


def two_fields(generator):
    """Each of these returns the text, the positions to ask about, and a position's options."""
    steps = {(generator.randint(0, 3), generator.randint(1, 3)) for _ in range(3)}
    is_symmetric, slides, splits = (generator.random() < 0.5 for _ in range(3))
    steps = sorted(steps | {step[::-1] for step in steps if is_symmetric})
    most = 9 if slides else 1
    text = (f"position g(a, b) move -> g(a - t * x, b - t * y) "
            f"for [x, y] in {json.dumps(steps)}, t in 1..{most}\n"
            + splits * "move -> g(i, b) + g(a - i, b) for i in 1..a - 1\n"
            + splits * "move -> g(a, i) + g(a, b - i) for i in 1..b - 1\n"
            + is_symmetric * "symmetry g(b, a)\n")

    def options(a, b):
        yield from ([(a - t * x, b - t * y)] for x, y in steps for t in range(1, most + 1)
                    if a >= t * x and b >= t * y)
        yield from ([(i, b), (a - i, b)] for i in range(1, a) if splits)
        yield from ([(a, i), (a, b - i)] for i in range(1, b) if splits)

    return text, [(generator.randrange(10), generator.randrange(10)) for _ in range(20)], options


def one_list(generator):
    takes = sorted(generator.sample(range(1, 5), 2))
    is_bag, pairs, cuts = (generator.random() < 0.5 for _ in range(3))
    cuts = cuts and not is_bag
    is_mirrored = not is_bag and generator.random() < 0.6
    text = (f"position g(xs: {'bag' if is_bag else 'list'})\n"
            f"move -> g(xs[i := xs[i] - k]) for i in indices(xs), k in {takes}\n"
            + pairs * "move -> g(xs[i := xs[i] - 1, i + 1 := xs[i + 1] - 1]) "
                      "for i in 0..len(xs) - 2\n"
            + cuts * "move -> g(xs[..i - 1]) + g(xs[i..]) for i in 1..len(xs) - 1\n"
            + is_mirrored * "symmetry g(reversed(xs))\n")

    def options(xs):
        xs = tuple(sorted(xs)) if is_bag else xs
        for i, x in enumerate(xs):
            yield from ([(xs[:i] + (x - k,) + xs[i + 1:],)] for k in takes if k <= x)
            if i > 0 and pairs and x > 0 and xs[i - 1] > 0:
                yield [(xs[:i - 1] + (xs[i - 1] - 1, x - 1) + xs[i + 1:],)]
            if i > 0 and cuts:
                yield [(xs[:i],), (xs[i:],)]

    lists = [tuple(generator.choices(range(5), k=generator.randrange(5))) for _ in range(20)]
    return text, [(xs,) for xs in lists], options


class GeneralGames(support.GrundyTest):
    def check_game(self, text, positions, options):
        @functools.lru_cache(maxsize=None)
        def value(position):
            return random_rules.mex({xor(map(value, parts)) for parts in options(*position)})

        sums = [positions[i:i + 1 + i % 3] for i in range(len(positions))]
        lines = "".join(" + ".join(f"g({json.dumps(p)[1:-1]})" for p in parts) + "\n"
                        for parts in sums)
        for extra in ([], ["--plain"]):
            output = self.grundy("solve", self.write("g.game", text), "-", "--json", "--all",
                                 *extra, stdin=lines).stdout.splitlines()
            self.assertEqual(len(output), len(sums))
            for parts, answer in zip(sums, map(json.loads, output)):
                total = xor(map(value, parts))
                wins = sum(xor(map(value, option)) == total ^ value(part)
                           for part in parts for option in options(*part))
                self.assertEqual((answer["sg"], len(answer["moves"])), (total, wins),
                                 f"{text}{parts}")

    def test_values_and_winning_moves(self):
        for seed in seeds(15):
            for family in (two_fields, one_list):
                with self.subTest(seed=seed, family=family.__name__):
                    self.check_game(*family(random.Random(seed)))
