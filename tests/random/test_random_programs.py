"""Generated whole programs: the default solver against --plain, and both against reference.py.

GRUNDY_SEEDS=100..200 tries other seeds. A failure prints the program, less every move that it does
not need.
"""

import collections
import contextlib
import json
import random
import re

import random_programs
import random_rules
import reference
import support
from test_random_rules import seeds

PROGRAMS = 20
SHORTCUTS = ["one-hot words", "sliding windows", "sets of splits by total", "sparse space",
             "blocks of heaps", "dense table"]
LEAST_FOR_EACH_PROGRAM = {"proofs": 0.3, "sums": 20, "moves": 20, "known cells": 300, "cells": 900}
SETTINGS = [([], {}), (["--threads", 1], {"GRUNDY_PORTABLE": "1"}), (["--threads", 3], {})]


class Trial:
    """One program, and the questions that a seed asks of it."""

    def __init__(self, test, program, seed):
        self.test, self.program, self.random = test, program, random.Random(seed)
        self.seed, self.is_normal = seed, program.convention == "normal"
        self.tally = collections.Counter([program.convention])
        self.params, self.words = dict(random_rules.PARAMS), []
        if self.random.random() < 0.5:
            self.params = {"m": self.random.randint(1, 6),
                           "S": sorted(self.random.sample(range(1, 10), 3))}
            self.words = [f"{name}={value}" for name, value in self.params.items()]
        self.reference = reference.Reference(program, self.params)
        self.options, self.environment = self.random.choice(SETTINGS)
        test.write("library.game", random_programs.LIBRARY)
        test.write("p.game", program.text())

    def ask(self, command, *arguments, stdin=""):
        process = self.test.grundy(command, "p.game", *arguments, *self.words, *self.options,
                                   "--json", "--quiet", stdin=stdin, env=self.environment)
        return list(map(json.loads, process.stdout.splitlines()))

    def same(self, found, expected, *about):
        if found != expected:
            self.test.fail(f"{about} {self.words} {self.options} {self.environment}\n"
                           f"{found}\nis not\n{expected}")

    def game(self, text):
        """None if it is illegal."""
        with contextlib.suppress(reference.Illegal):
            return reference.in_order(self.reference.game(text))

    def sums(self):
        parts = [self.program.sample(kind) for kind in 3 * self.program.kinds] + ["pair(2, 3)"]
        parts = list(filter(self.game, parts))
        return parts + [" + ".join(self.random.sample(parts, 2 + i // 6)) for i in range(8)]

    def check_expressions(self):
        scope = {"fixed": "i", "m": "i", "S": "l", "u": "i", "k": "i"}
        items = [self.program.expression(sort, scope, 4) for sort in 3 * "iibl"]
        query = f"[[{', '.join(items)}] for u in -1..2, k in 0..3]"
        answer, = self.ask("eval", f"{query} for param m in 2..4")
        for m, rows in answer["rows"]:
            expected, = reference.Reference(self.program, {**self.params, "m": m}).evaluate(query)
            for item, *columns in zip(items, zip(*rows), zip(*expected)):
                self.same(*columns, item, m)
                self.tally["expressions"] += 1

    def check_sums(self):
        """Those that the reference can solve, which are small enough for any method."""
        known = {}
        for text in self.sums():
            with contextlib.suppress(reference.TooLarge):
                known[text] = self.reference.solve(self.game(text))
        lines = "".join(f"{text}\n" for text in known)
        ways = [["--all"], ["--all", "--plain"]] + [["--outcomes"]] * (not self.program.is_scoring)
        answers = [self.ask("solve", "-", *way, stdin=lines) for way in ways]
        for text, *found in zip(known, *answers, strict=True):
            key, value, moves = known[text]
            self.same(found[0][key], value, text)
            self.same(collections.Counter(self.game(move["to"]) for move in found[0]["moves"]),
                      collections.Counter(map(reference.in_order, moves)), text)
            self.same(verdict(found[0]), verdict(found[1]), text)
            self.same(found[0]["outcome"], found[-1]["outcome"], text, "--outcomes")
            self.tally.update({"sums": 1, "moves": len(moves), found[0]["outcome"]: 1})

    def table(self, kind):
        """A list of the kind's legal positions, and the reference's answers for the first few.
        Where whole sums are searched, the others might take any time, and are left out."""
        result, clauses = random_programs.split_move(kind.table)
        names = f"[{', '.join(re.findall(r'([a-c]) in', clauses))}]"
        offers = self.reference.offers(f"{result} scores {names}{clauses}")
        known = self.reference.first_values([game for game, _ in offers])
        is_by_parts = self.is_normal and kind.family != "pass"
        rows = [row for game, row in offers if is_by_parts or game in known]
        if self.random.random() < 0.5:
            self.random.shuffle(rows)
        return f"[{result} for {names} in {rows}]", known

    def check_tables(self):
        tables = list(map(self.table, self.program.kinds))
        self.random.shuffle(tables)
        query = f"v for v in {' + '.join(text for text, _ in tables)}"
        known = {game: value for _, values in tables for game, value in values.items()}
        has_both = self.program.convention in ("normal", "loopy")
        for way in [[]] + [["--outcomes"]] * has_both:
            (fast,), (plain,) = (self.ask("table", query, *way, *plain)
                                 for plain in ([], ["--plain"]))
            for row in zip(fast["rows"], plain["rows"], strict=True):
                self.same(*row, *way)
            self.tally.update(cells=len(fast["rows"]), symmetry=fast["symmetry"])
            if bool(way) == (self.program.convention == "loopy"):
                found = {self.game(text): value for text, value in fast["rows"]}
                for game, value in known.items():
                    self.same(found[game], value, game)
                self.tally["known cells"] += len(known)
        if self.is_normal:
            lines = "".join(f"{self.random.choice(fast['rows'])[0]} + "
                            f"{self.random.choice(fast['rows'])[0]}\n" for _ in range(12))
            for pair in zip(*(self.ask("solve", "-", "--all", *way, stdin=lines)
                              for way in ([], ["--plain"])), strict=True):
                self.same(*map(verdict, pair), pair[0]["position"])

    def check_period(self, kind):
        """A proof from at most 100 values is tested on four times as many."""
        query = f"{kind.name}(n) for n in {3 if kind.guard else 0}.."
        way = ["--outcomes"] * (self.random.random() < 0.25)
        report, = self.ask("period", f"{query}100", *way)
        if report["status"] != "proved":
            return
        table, = self.ask("table", f"{query}{60 + 4 * report['computed']}", "--plain", *way)
        values, period = dict(table["rows"]), report["period"]
        for n in range(report["preperiod"], max(values) - period):
            later = values[n] + report["saltus"] if report["saltus"] else values[n]
            self.same(values[n + period], later, query, n, report)
        self.tally["proofs"] += 1

    def check_plans(self):
        plans = {kind["name"]: kind for kind in self.ask("compile")[0]["kinds"]}
        self.tally.update(plans[kind.name]["solver"] for kind in self.program.kinds[:-1])
        for kind in self.program.kinds[:-1]:
            can_be_proved = plans[kind.name]["theorem"] if self.is_normal else (
                self.program.convention == "misere" and kind.family == "heap" and not kind.splits)
            if can_be_proved and kind.guard in (None, "n >= 1", "n > 1", "n >= 3", "n != 1"):
                self.check_period(kind)

    def check_formula(self):
        a, b = (self.random.randrange(10 ** 15) for _ in range(2))
        answer, = self.ask("solve", f"pair({a}, {b}) + other(6)", "--outcomes")
        cycle = self.program.most + 1
        self.same(answer["outcome"], "N" if a % cycle ^ b % cycle ^ 1 else "P", a, b)
        self.tally[answer["basis"]] += 1

    def run(self):
        self.check_expressions()
        self.check_sums()
        self.check_tables()
        self.check_plans()
        if self.is_normal and self.seed % 6 == 0:
            self.check_formula()
        return self.tally


def verdict(answer):
    """What no shortcut may change."""
    return ([answer.get(key) for key in ("sg", "infinite", "margin")], answer["outcome"],
            answer["moves_complete"], sorted(map(json.dumps, answer["moves"])))


class WholePrograms(support.GrundyTest):
    def attempt(self, program, seed):
        program.random.seed(seed)
        return Trial(self, program, seed).run()

    def shrink(self, program, seed, failure):
        for kind in program.kinds[:-1]:
            kind.symmetry, symmetry = None, kind.symmetry
            if not self.fails(program, seed):
                kind.symmetry = symmetry
                continue
            for move in list(kind.moves):
                moves, kind.moves = kind.moves, [other for other in kind.moves if other != move]
                if found := self.fails(program, seed):
                    failure = found
                else:
                    kind.moves = moves
        return f"{program.text()}\n{str(failure)[-3000:]}"

    def fails(self, program, seed):
        try:
            self.attempt(program, seed)
        except AssertionError as failure:
            return failure
        return None

    def test_shortcuts_change_nothing(self):
        tally = collections.Counter()
        for seed in seeds(PROGRAMS):
            program = random_programs.Program(seed)
            with self.subTest(seed=seed):
                try:
                    tally += self.attempt(program, seed)
                except AssertionError as failure:
                    raise AssertionError(self.shrink(program, seed, failure)) from None
        for reached in SHORTCUTS + ["misere", "loopy", "scores", "D", "symmetry", "formula"]:
            self.assertGreater(tally[reached], 0, f"{reached}: {tally}")
        programs = len(seeds(PROGRAMS))
        for counted, least in LEAST_FOR_EACH_PROGRAM.items():
            self.assertGreater(tally[counted], least * programs, f"{counted}: {tally}")
