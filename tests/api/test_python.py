"""Installs the Python package outside the checkout, and there runs the tests in python/."""

import os
import pathlib
import re
import subprocess
import sys
import tempfile
import unittest

import support

INSIDE = pathlib.Path(__file__).parent / "python"
BUILD = os.path.relpath(support.GRUNDY.parent, support.ROOT)  # as make has known it


def run(*command, cwd=None, env=None):
    return subprocess.run(list(map(str, command)), cwd=cwd, env={**os.environ, **(env or {})},
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True,
                          stderr=subprocess.STDOUT, timeout=support.PATIENCE, check=False)


def find_python():
    """`make deps` gives NumPy and Jupyter to the system's Python, which may not be this one."""
    probe = ("import importlib.util, sys; "
             "sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))")
    for python in (sys.executable, "/usr/bin/python3"):
        if run(python, "-c", probe, "pip", "numpy", "nbclient", "ipykernel").returncode == 0:
            return python
    raise AssertionError("no Python has pip, numpy, nbclient and ipykernel: run `make deps`")


def sanitizer_settings(module):
    """Python was built without the sanitizers, so they must come first; and it never frees all."""
    libraries = re.findall(r"=> (\S*lib[at]san\S*)", run("ldd", module).stdout)
    return {"LD_PRELOAD": " ".join(libraries), "ASAN_OPTIONS": "exitcode=99:detect_leaks=0"}


class Package(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.home = pathlib.Path(scratch.name)
        cls.python = cls.home / "venv/bin/python"
        made = run(find_python(), "-m", "venv", "--without-pip", "--system-site-packages",
                   cls.home / "venv")
        assert made.returncode == 0, made.stdout
        installed = cls.pip_install(f"--config-settings=build={BUILD}")
        assert installed.returncode == 0, installed.stdout
        cls.package = next(cls.home.glob("venv/lib/*/site-packages/grundy"))
        cls.settings = {**sanitizer_settings(cls.package / "_native.abi3.so"),
                        "HOME": str(cls.home), "GRUNDY": str(support.GRUNDY),
                        "PYTHONPATH": str(support.ROOT / "tests/support")}

    @classmethod
    def pip_install(cls, *options, env=None):
        return run(cls.python, "-m", "pip", "install", "--no-index", "--no-cache-dir",
                   "--disable-pip-version-check", *options, support.ROOT, cwd=cls.home, env=env)

    def passes(self, name):
        with tempfile.TemporaryDirectory() as folder:
            process = run(self.python, INSIDE / name, cwd=folder, env=self.settings)
        self.assertEqual(process.returncode, 0, process.stdout)
        self.assertRegex(process.stdout, r"Ran [1-9]\d* tests? ")

    def test_answers(self):
        self.passes("answers.py")

    def test_arguments(self):
        self.passes("arguments.py")

    def test_interrupts_and_threads(self):
        self.passes("running.py")

    def test_manual_and_notebook(self):
        self.passes("documents.py")

    def test_it_is_typed_and_holds_its_library(self):
        self.assertTrue((self.package / "py.typed").exists())
        module = self.package / "_native.abi3.so"
        self.assertNotIn("libgrundy", run("ldd", module).stdout)
        self.assertNotIn("grundy_", run("nm", "-D", module).stdout)

    def test_a_missing_compiler_is_named(self):
        process = self.pip_install("--no-build-isolation", env={"CC": "no-such-compiler",
                                                                "BISON": "false", "FLEX": "false"})
        self.assertNotEqual(process.returncode, 0)
        self.assertRegex(process.stdout, "grundy needs (a C compiler|bison|flex)")
        self.assertIn("apt-get install build-essential", process.stdout)
