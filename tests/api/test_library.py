"""The C library as it is installed, from programs that are built outside the checkout."""

import json
import os
import pathlib
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest

from support import ENVIRONMENT, GRUNDY, PATIENCE, ROOT

WARNINGS = ["-Wall", "-Wextra", "-Werror", "-pedantic"]
CHECKS = shlex.split(os.environ.get("GRUNDY_CHECKS", ""))  # the library's sanitizers


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = pathlib.Path(scratch.name)
        prefix = cls.folder / "a prefix"
        subprocess.run(["sh", "runtime/install/install.sh", GRUNDY, "0.1.0"], cwd=ROOT, check=True,
                       env={**ENVIRONMENT, "PREFIX": str(prefix), "DESTDIR": ""},
                       stdout=subprocess.DEVNULL)
        cls.environment = {**ENVIRONMENT, "PKG_CONFIG_PATH": str(prefix / "lib" / "pkgconfig"),
                           "LD_LIBRARY_PATH": str(prefix / "lib")}
        shutil.copy(ROOT / "tests" / "api" / "client.c", cls.folder)
        cls.build("client.c", "client")

    @classmethod
    def command(cls, *words):
        process = subprocess.run(words, cwd=cls.folder, env=cls.environment, text=True,
                                 capture_output=True, timeout=PATIENCE, check=False)
        if process.returncode != 0 or process.stderr:
            raise AssertionError(f"{words}: {process.returncode}\n{process.stdout}{process.stderr}")
        return process.stdout

    @classmethod
    def build(cls, source, program, *compiler):
        flags = shlex.split(cls.command("pkg-config", "--cflags", "--libs", "grundy"))
        compiler = compiler or (os.environ.get("GRUNDY_CC", "cc"), "-std=c99")
        cls.command(*compiler, *WARNINGS, *CHECKS, "-pthread", source, "-o", program, *flags)

    def test_a_program_proves_the_period_of_kayles(self):
        self.assertIn("Period 12, preperiod 71: proved.", self.command("./client", "kayles"))
        self.assertIn("libgrundy.so.1", self.command("readelf", "-d", "client"))

    def test_the_header_is_good_as_cpp(self):
        self.build("client.c", "in_cpp", "c++", "-std=c++11", "-x", "c++")
        self.assertIn("proved", self.command("./in_cpp", "kayles"))

    def test_errors_are_data_and_nothing_is_printed(self):
        self.assertEqual(self.command("./client", "errors"), "")

    def test_limits_and_cancelling_leave_the_game_usable(self):
        self.assertEqual(self.command("./client", "limits"), "")

    def test_results_outlive_params_and_rules(self):
        self.assertEqual(self.command("./client", "results"), "")

    def test_values_stay_values(self):
        rows = "".join(f"{n},{(n + 1) ^ 3}\n" for n in range(5))
        self.assertEqual(self.command("./client", "values"), f"n,value\n{rows}")

    def test_parts_of_tables(self):
        """Bash's heap n has the value n mod (m + 1)."""
        answers = self.command("./client", "cells").splitlines()
        grid, band, bound, broken, endless = map(json.loads, answers)
        self.assertEqual([(it["first"], it["size"]) for it in grid["axes"]], [(1, 900), (1, 2000)])
        self.assertEqual(grid["rows"], [
            {"keys": [m, n], "value": n % (m + 1), "losing": n == m + 1, "position": f"bash({n})",
             "params": {"m": str(m)}, "line": m - 1, "column": n - 1}
            for m in range(801, 833) for n in range(m, 823)])
        self.assertEqual((band["axes"], len(band["rows"]), band["has_more"]), ([], 5, True))
        self.assertEqual([(row["params"], row["value"]) for row in bound["rows"]],
                         [({"m": "3"}, 2), ({"m": "6"}, 3)])
        self.assertEqual([row["value"] for row in broken["rows"]], [2, 3, 2])
        self.assertIn("error", broken)
        self.assertEqual([row["value"] for row in endless["rows"]], [0, 1, 2, 3, 0, 1])

    def test_an_explanation_within_a_limit_keeps_its_conclusion(self):
        step = json.loads(self.command("./client", "brief"))
        self.assertEqual((len(step["options"]), step["options_complete"]), (7, False))
        self.assertEqual(step["mex"], 5000)

    def test_a_match(self):
        self.assertEqual(self.command("./client", "play"), "")

    def test_editing_keeps_params_and_results(self):
        self.assertEqual(self.command("./client", "editing"), "")

    def test_a_file_is_decoded_with_its_mistakes(self):
        (self.folder / "wide.game").write_bytes("# one\r\nposition (\r\n".encode("utf-16"))
        (self.folder / "essay.docx").write_bytes(b"PK\x03\x04\x14\x00\x06\x00")
        self.assertEqual(self.command("./client", "decode"), "# one\nposition (\n")

    def test_games_on_separate_threads(self):
        self.assertEqual(self.command("./client", "threads"), "")

    def test_the_programs_of_the_manual(self):
        page = (ROOT / "docs" / "library.md").read_text()
        programs = re.findall(r"```c\n(.*?)```.*?```text\n(.*?)```", page, re.DOTALL)
        self.assertTrue(programs)
        for source, printed in programs:
            (self.folder / "shown.c").write_text(source)
            self.build("shown.c", "shown")
            self.assertEqual(self.command("./shown"), printed)
