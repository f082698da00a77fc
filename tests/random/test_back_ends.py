"""Bytecode, native code and any number of threads give the same answers, errors and efforts.

GRUNDY_NATIVE=checked compiles at once, and fails wherever native code lists other options than the
bytecode or gets past an error. GRUNDY_SEEDS=100..200 tries other seeds.
"""

import collections
import json
import os
import shlex
import struct
import subprocess

import random_boxes
import random_edges
import random_programs
import support
from test_random_programs import Trial
from test_random_rules import seeds

COUNTED = ["options", "images", "cells", "queries", "given up"]
CHECKED, DEFAULT, BYTECODE = ({"GRUNDY_NATIVE": value} for value in ("checked", "1", "0"))

# These take far less time than their work counts for. Native code calls back for `mex` and
# `partitions`, and a few heaps cost much more than any that is sampled.
HEAP = """position heap(n)
  move -> heap(n - k) for k in 1..5 if xor(n + k..n + 300) % 7 != k
  move -> heap(n - 6) if mex([n * i % 150 for i in 1..150]) > 1
  move -> nothing if n % 5003 == 4000 and len(partitions(35 + n % 2)) == 0"""
SLOW_HEAP = "position heap(n) move -> heap(n - k) for k in 1..5 if xor(n + k..n + 2000) % 7 != k"
PAIR = """position pair(a, b)
  move -> pair(a - 1, (b * k + 1) % 101) for k in 1..9 if xor(k..k + 40000) != 5"""
SEARCHES = ["solve chomp_pass.game 'chomp([8] * 7, 1)'", "solve bag.game 'heaps([14] * 5)'",
            "solve coins.game 'coins(\"H\" * 12)'", "solve cram.game rows=4 columns=5",
            "table misere_squares.game --to 60", "solve ends.game 0 60",
            "table ring.game cells=5003 --to 5002"]


class BackEndTest(support.GrundyTest):
    """The compiler links tests/support/counted.c into the rules, and the cache is the test's."""

    def setUp(self):
        super().setUp()
        compiler = os.environ.get("GRUNDY_CC", "cc")
        counter = self.folder / "counted.o"
        subprocess.run([*shlex.split(compiler), "-c", "-fPIC", f"-I{support.ROOT}", "-o", counter,
                        support.ROOT / "tests" / "support" / "counted.c"], check=True)
        # The everyday run saves half of the compiler's time.
        effort = "" if "GRUNDY_SEEDS" in os.environ else "-O1"
        self.write("cc", f'#!/bin/sh\nexec {compiler} "$@" {effort} -Dnative_code=uncounted_code '
                         f'-x none {shlex.quote(str(counter))}\n')
        (self.folder / "cc").chmod(0o700)
        self.write("counts", bytes(8 * len(COUNTED)))
        self.settings = {"GRUNDY_CC": str(self.folder / "cc"), "XDG_CACHE_HOME": str(self.folder),
                         "NATIVE_COUNTS": str(self.folder / "counts")}

    def counts(self):
        """What native code has done since this was last asked."""
        found = struct.unpack(f"{len(COUNTED)}q", (self.folder / "counts").read_bytes())
        self.write("counts", bytes(8 * len(COUNTED)))
        return collections.Counter(dict(zip(COUNTED, found)))

    def output(self, back_end, *arguments, stdin=""):
        process = support.run(*arguments, "--json", "--quiet", "--memory", "1G", stdin=stdin,
                              cwd=self.folder, env={**self.settings, **back_end})
        self.assertGreaterEqual(process.returncode, 0, f"{back_end} {arguments}")
        return process.returncode, process.stdout.splitlines()

    def agree(self, ways, *arguments, stdin=""):
        """Each way is a back end and options. Returns the answers, and each way's counts."""
        (status, expected), counts = self.output(BYTECODE, *arguments, "--threads", 1,
                                                 stdin=stdin), []
        for back_end, *options in ways:
            found = self.output(back_end, *arguments, *options, stdin=stdin)
            for line, wanted in zip(found[1], expected):
                if line != wanted:
                    at = max(0, len(os.path.commonprefix([line, wanted])) - 200)
                    self.fail(f"{arguments} with {back_end} {options} gives\n{line[at:at + 600]}\n"
                              f"and not\n{wanted[at:at + 600]}")
            self.assertEqual((found[0], len(found[1])), (status, len(expected)))
            counts.append(self.counts())
        return list(map(json.loads, expected)), counts


class Edges(BackEndTest):
    def test_operations_at_their_edges(self):
        """One seed has half of the operations, and two in a row have all."""
        for seed in seeds(1):
            with self.subTest(seed=seed):
                edges = random_edges.Edges(seed)
                positions = edges.positions(30)
                answers, (counts, _) = self.agree(
                    [(CHECKED,), (DEFAULT, "--plain")], "solve",
                    self.write("edges.game", edges.text()), "-", stdin="\n".join(positions))
                errors = sum("error" in answer for answer in answers)
                self.assertEqual(len(answers), len(positions))
                self.assertTrue(0.1 < errors / len(answers) < 0.5, errors)
                self.assertGreater(counts["options"], len(answers) - errors, counts)
                self.assertTrue(errors / 2 < counts["given up"] < errors + len(answers) / 4, counts)


class WholePrograms(BackEndTest):
    def test_native_code_agrees_with_the_reference(self):
        for seed in seeds(1):
            with self.subTest(seed=seed):
                trial = Trial(self, random_programs.Program(seed), seed)
                trial.environment = {**trial.environment, **self.settings, **CHECKED}
                trial.check_sums()
                trial.check_tables()
                counts = self.counts()
                self.assertGreater(counts["options"], 100 + counts["given up"], counts)


class LongWork(BackEndTest):
    def test_boxes_and_queries(self):
        total = collections.Counter()
        for seed in seeds(5):
            with self.subTest(seed=seed):
                box = random_boxes.Box(seed)
                game = self.write("box.game", box.text())
                questions = [("eval", game, box.spell(query)) for query in random_boxes.QUERIES]
                for question in [*questions, ("check", game)][seed % 5::5]:
                    _, (counts, _) = self.agree([(CHECKED,), (DEFAULT, "--plain")], *question)
                    total.update(asked=1, filled=counts["cells"] > 0, native=counts["queries"])
        self.assertGreater(total["filled"], total["asked"] / 2, total)
        self.assertGreater(total["native"], total["asked"] / 2, total)

    def test_searches_under_each_convention(self):
        """The moves in each answer are in the same order, too."""
        for command, game, *rest in map(shlex.split, SEARCHES):
            with self.subTest(game=game):
                (answer,), (counts,) = self.agree(
                    [(CHECKED, "--threads", 2)], command,
                    support.ROOT / "tests" / "bench" / "games" / game, *rest)
                self.assertNotIn("error", answer)
                self.assertGreater(counts["options"] + counts["cells"],
                                   1000 + 100 * counts["given up"], counts)


class FixedEfforts(BackEndTest):
    def reach(self, rules, sample, command, *options):
        """A checked run leaves the code in the cache, so that the default soon has it."""
        game = self.write("g.game", rules)
        self.output(CHECKED, "solve", game, *sample)
        self.counts()
        (answer,), (counts,) = self.agree([(DEFAULT, "--threads", 2)], command, game, *options)
        self.assertGreater(counts["options"] + counts["cells"], 0, counts)
        return answer

    def test_period(self):
        self.assertLess(self.reach(HEAP, [9], "period")["computed"], 100000)

    def test_table(self):
        self.assertLess(self.reach(PAIR, [1, 1], "table")["stopped_at"], 15)

    def test_guess(self):
        self.assertIn(self.reach(SLOW_HEAP, [9], "guess")["tested"], range(400, 20000))
