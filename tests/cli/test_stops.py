"""--time, Ctrl-C and SIGTERM end every command on every solver, and every wait.

A run is judged by the processor time that it goes on to use, which other work does not lengthen.
"""

import os
import pathlib
import signal
import subprocess
import time
import unittest

from support import ENVIRONMENT, GRUNDY, PATIENCE, GrundyTest

# Seconds of processor time: before a signal is sent, and after. A stop takes about a millisecond.
HEAD_START, GRACE = 0.02, 1

STEPS = "position g(n) move -> g(n - k) {} for k in 1..4 if popcount(n * k) != 3"
RAYS = ("position g(a, b) move -> g(a - k, b) for k in 1..a move -> g(a, b - k) for k in 1..b"
        " move -> g(a - k, b - k) for k in 1..min(a, b)")

# Rules, a position far out of reach, and the nth of a long run of positions.
SOLVERS = {
    "listed takes": ("position g(n) move -> g(n - k * k) for k in 1..isqrt(n)", "g(2e8)", "g(n)"),
    "octal": ("position g(n) move -> g(a) + g(n - 3 - a) for a in 0..n - 3", "g(2e8)", "g(n)"),
    "heap terms": ("position g(n) move -> g(a) + g(n - a) for a in 1..n - 1 if 2 * a != n",
                   "g(2e8)", "g(n)"),
    "rays": (RAYS, "g(40000, 40000) + g(1, 2) + g(39999, 40000)", "g(n / 21, n % 21)"),
    "cuts": ("position g(w, h) if w >= 2 and h >= 2 move -> g(a, h) + g(w - a, h) for a in 2..w / 2"
             " move -> g(w, b) + g(w, h - b) for b in 2..h / 2", "g(9001, 9001)", "g(n + 2, 99)"),
    "search": (STEPS.format(""), "g(5e7) + g(5e7 + 1)", "g(n)"),
    "couples": ("position g(m) move -> g(m & ~(3 << i) & (1 << i) - 1) + g(m >> i + 2)"
                " for i in bits(m & m >> 1) move -> g(m & ~(129 << i)) for i in bits(m & m >> 7)",
                "g(2**62 - 1)", "g(n * 1000003)"),
    "misère": ("misere position g(n) move -> g(a) + g(n - 3 - a) for a in 0..n - 3",
               "g(900)", "g(n)"),
    "loopy": ("loopy " + STEPS.format("") + " move -> g(n + 1) if n % 7 == 3", "g(5e7)", "g(n)"),
    "scoring": (STEPS.format("scores k"), "g(5e7)", "g(n)"),
    "formula": ("position g(n) move -> g(n - k) for k in 1..n if popcount(n ^ k) < 99 formula sg ="
                " n + (if n > 1e9 then count(k * k % 4 == 2 for k in 1..2**31) else 0)",
                "g(1e12)", "g(1e12 + n)"),
}

RUN = "nth(n) for n in 0..1e9"

# The command, the arguments after the game, and standard input.
COMMANDS = [
    ([None], ""),
    (["solve"], ""),
    (["solve", "--outcomes"], ""),
    (["solve", "-"], "start\n"),
    (["explain"], ""),
    (["graph", "--limit=1e7"], ""),
    (["eval", "answer(start)"], ""),
    (["check"], ""),
    (["table", RUN, "--format=csv"], ""),
    (["table", "--to=1e9", "--summary"], ""),
    (["period", RUN], ""),
    (["guess", RUN], ""),
    (["plot", RUN], ""),
    (["sweep", RUN, "--to=1e9", "unused=1..2"], ""),
    (["play", "--first=computer"], ""),
    (["repl"], "answer(start)\n"),
]


def processor_time(process):
    fields = pathlib.Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def status_line(process, name):
    lines = pathlib.Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next(line.split()[1] for line in lines if line.startswith(name))


def is_listening(process):
    return int(status_line(process, "SigCgt"), 16) >> signal.SIGTERM - 1 & 1


class Stops:
    """Is tried with each way of stopping: a signal, or None for --time."""

    stop = None

    def wait_until(self, process, condition):
        deadline = time.monotonic() + PATIENCE
        while process.poll() is None and not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.005)

    def cut_short(self, arguments, is_ready, stdin=subprocess.DEVNULL, stdout=None, seconds=0.04):
        """Returns the exit status, and what was written to standard error and standard output."""
        limits = ["--memory=2G"] + ([] if self.stop else ["--time", str(seconds)])
        with open(self.folder / "said", "w") as said, subprocess.Popen(
                [GRUNDY, *arguments, *limits], cwd=self.folder, env=ENVIRONMENT, stdin=stdin,
                stdout=stdout or said, stderr=said) as process:
            try:
                self.wait_until(process, lambda: is_listening(process))
                if self.stop:
                    begun = process.poll() is None and processor_time(process)
                    self.wait_until(process, lambda: is_ready(process, begun))
                    self.assertIsNone(process.poll(), (self.folder / "said").read_text()[-300:])
                used = processor_time(process) if process.poll() is None else 0
                if self.stop:
                    process.send_signal(self.stop)
                self.wait_until(process, lambda: processor_time(process) > used + GRACE + seconds)
                self.assertIsNotNone(process.poll(), "it goes on")
            finally:
                process.kill()
        return process.returncode, (self.folder / "said").read_text()[-2000:]

    def assert_stopped(self, status, said, statuses=()):
        self.assertIn("interrupted" if self.stop else "time limit", said)
        self.assertIn(status, [130 if self.stop else 3, *statuses], said)

    def test_every_command_on_every_solver(self):
        def is_at_work(process, begun):
            return processor_time(process) >= begun + HEAD_START

        for name, (rules, far, nth) in SOLVERS.items():
            ask = {"scoring": "margin(game)", "misère": "remoteness(game)"}.get(name, "sg(game)")
            self.write("g.game", f"param unused = 0\n{rules}\ndef start = {far}\n"
                                 f"def nth(n) = {nth}\ndef answer(game) = {ask}\n"
                                 "claim answer(start) >= -1e9\n")
            for (command, *arguments), lines in COMMANDS:
                if name == "scoring" and "--outcomes" in arguments:
                    continue
                with self.subTest(solver=name, command=[command, *arguments]), \
                        open(self.folder / self.write("lines", lines)) as stdin:
                    words = filter(None, [command, "g.game", *arguments])
                    result = self.cut_short(words, is_at_work, stdin)
                    # These outlive a stop to one piece of their work.
                    goes_on = {"sweep": not self.stop, "play": self.stop != signal.SIGTERM}
                    self.assert_stopped(*result, [0] if goes_on.get(command) else [])

    def test_every_wait(self):
        def is_asleep(process, _):
            return status_line(process, "State") == "S"

        for name in ("pipe", "pipe.svg", "full.svg"):
            os.mkfifo(self.folder / name)
        silent, unread = os.pipe(), os.pipe()
        reader = os.open(self.folder / "full.svg", os.O_RDWR)
        for descriptor in (*silent, *unread, reader):
            self.addCleanup(os.close, descriptor)
        for arguments, streams in [
                (["solve", "nim", "-"], {"stdin": silent[0]}),
                (["table", "nim", "n for n in 0..1e18", "--format=csv"], {"stdout": unread[1]}),
                (["table", "0.007", "--to=1e9", "--json"], {"stdout": unread[1]}),
                (["solve", "./pipe"], {}),
                (["eval", "subtraction", "S", "S=@pipe"], {}),
                (["plot", "nim", "-o", "pipe.svg"], {}),
                (["plot", "nim", "n * n % 997 for n in 0..30000", "-o", "full.svg"], {})]:
            with self.subTest(arguments=arguments):
                is_ready = is_asleep if "0.007" not in arguments else lambda *_: True
                self.assert_stopped(*self.cut_short(arguments, is_ready, seconds=0.3, **streams))


needs_proc = unittest.skipUnless(os.path.exists("/proc/self/stat"), "needs /proc")


@needs_proc
class Time(Stops, GrundyTest):
    stop = None


@needs_proc
class Interrupt(Stops, GrundyTest):
    stop = signal.SIGINT


@needs_proc
class Terminate(Stops, GrundyTest):
    stop = signal.SIGTERM
