"""The benchmark's games, baselines and known answers agree, at tiny sizes. Nothing is timed."""

import subprocess
import sys
import unittest

import support


def bench(*arguments):
    return subprocess.run(
        [sys.executable, support.ROOT / "tests" / "bench" / "run.py", "--quick", *arguments],
        env=support.ENVIRONMENT, capture_output=True, text=True, timeout=support.PATIENCE,
        check=False)


class BenchTest(unittest.TestCase):
    def test_every_case_agrees(self):
        process = bench()
        self.assertEqual(process.returncode, 0, process.stderr)
        self.assertEqual(process.stdout.count("ok  "), len(bench("--list").stdout.splitlines()))
        self.assertIn("ok    Wythoff table, 40²", process.stdout)

    def test_a_disagreement_fails_the_run(self):
        process = bench("0.161, code", "--peer", """echo '{"count": {count}, "sum": -1}'""")
        self.assertEqual(process.returncode, 1)
        self.assertRegex(process.stderr, r"against an outside solver, sum is \d+, not -1")
        self.assertNotIn("count is", process.stderr)
