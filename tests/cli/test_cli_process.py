"""The program among others: pipes, terminals, signals and limits."""

import contextlib
import os
import pty
import signal
import subprocess

import support

ENDLESS_PERIOD = ["period", "0.6", "--to", "1e9"]


class Process(support.GrundyTest):
    @contextlib.contextmanager
    def start(self, *arguments, env=None, **streams):
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE,
                   **streams}
        environment = {**support.ENVIRONMENT, "TERM": "xterm", "NO_COLOR": "", **(env or {})}
        with subprocess.Popen([support.GRUNDY, *arguments], cwd=self.folder, env=environment,
                              **streams) as process:
            try:
                yield process
            finally:
                process.kill()

    def open_terminal(self):
        screen, device = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, device)
        return screen, device

    def test_a_closed_pipe_is_quiet(self):
        with self.start("table", "nim", "n for n in 0..1e18", "--format=bfile") as process:
            self.assertEqual(process.stdout.readline(), b"0 0\n")
            process.stdout.close()
            self.assertEqual(process.stderr.read(), b"")
            self.assertEqual(process.wait(), -signal.SIGPIPE)

    def test_a_failed_write_is_an_error(self):
        for words in (["--version"], ["table", "bash", "--to=1e5"], ["check", "bash"]):
            with open("/dev/full", "wb") as full, self.start(*words, stdout=full) as process:
                self.assertIn(b"cannot write the output", process.stderr.read())
                self.assertEqual(process.wait(), 2)

    def test_a_signal_ends_a_dialogue_that_waits_on_a_pipe(self):
        for number in signal.SIGINT, signal.SIGTERM:
            with self.start("repl", "nim") as process:
                os.write(process.stdin.fileno(), b"1 + 1\n")
                self.assertEqual(process.stdout.readline(), b"2\n")
                for _ in range(100):  # an early Ctrl-C is spent on the line just answered
                    process.send_signal(number)
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        process.wait(0.1)
                self.assertEqual(process.returncode, 130)

    def test_a_dialogue_is_decoded_and_keeps_its_line_numbers(self):
        text = "def 高 = 2\r\n\r\n# nothing\r高 + 1\nnone_such"
        for encoding in "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32":
            process = self.grundy("repl", "nim", stdin=text.encode(encoding), status=2)
            self.assertEqual(process.stdout, "3\n")
            self.assertIn("<stdin>:5:1: error", process.stderr)

    def test_each_line_is_answered_before_the_next_is_read(self):
        with self.start("solve", "nim", "-", "--outcomes", bufsize=0) as process:
            for line, outcome in [(b"1 2\n", b"N\n"), (b"2 2\n", b"P\n")]:
                process.stdin.write(line)
                self.assertEqual(process.stdout.readline(), outcome)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(support.PATIENCE), 130)

    def test_long_work_shows_progress_and_reports_when_interrupted(self):
        screen, device = self.open_terminal()
        with self.start(*ENDLESS_PERIOD, stderr=device) as process:
            shown = b""
            while b" left" not in shown:
                shown += os.read(screen, 4096)
            self.assertRegex(shown, rb"heaps, [\d.]+\w?/s")
            process.send_signal(signal.SIGINT)
            while b"interrupted" not in shown:
                shown += os.read(screen, 4096)
            self.assertIn(b"The largest value is", shown)
            self.assertEqual(process.wait(support.PATIENCE), 130)

    def test_a_long_search_shows_how_far_its_first_moves_have_got(self):
        screen, device = self.open_terminal()
        with self.start("solve", "chomp", "h=12", "w=30", "--time", "20", stderr=device):
            shown = b""
            while b"then" not in shown and b"error" not in shown:
                shown += os.read(screen, 4096)
            self.assertRegex(shown, rb"positions, .*; at move \d+/\d+, then")

    def test_colour_needs_a_terminal_that_wants_it(self):
        self.assertNotIn("\033", self.grundy("solve", "nim", 3).stdout)
        for setting, is_coloured in [("", True), ("1", False)]:
            screen, device = self.open_terminal()
            with self.start("solve", "nim", "3", stdout=device, env={"NO_COLOR": setting}) as run:
                self.assertEqual(run.wait(support.PATIENCE), 0)
                self.assertEqual(b"\033" in os.read(screen, 4096), is_coloured)

    def test_limits_name_the_option_that_raises_them(self):
        for option, value in [("--time", "0.2"), ("--memory", "1M"), ("--memory", "1K")]:
            error = self.error(*ENDLESS_PERIOD, option, value, status=3)
            self.assertIn(option, error["hint"])

    def test_quiet_hides_warnings(self):
        self.assertIn("warning", self.grundy("eval", "nim", "2^10").stderr)
        process = self.grundy("eval", "nim", "2^10", "--quiet")
        self.assertEqual((process.stdout, process.stderr), ("8\n", ""))


class Diagnostics(support.GrundyTest):
    def excerpt(self, content):
        """The first line of the message, the line shown, and its underline."""
        lines = self.grundy("check", self.write("g.game", content), status=2).stderr.split("\n")
        return lines[0], *(line.partition(" | ")[2] for line in lines[1:3])

    def test_the_underline_follows_display_width(self):
        first, line, underline = self.excerpt("\ufeff# x\r\n\tdef 石子 = 未知 + 1\r\n")
        self.assertTrue(first.startswith("g.game:2:11: error: "), first)
        self.assertEqual((line, underline), ("    def 石子 = 未知 + 1", " " * 15 + "^~~~"))

    def test_a_long_line_is_shown_around_the_place(self):
        first, line, underline = self.excerpt(f"def x = [{'1, ' * 999}oops{', 1' * 999}]")
        self.assertTrue(first.startswith("g.game:1:3007: error: "), first)
        self.assertLess(len(line), 200)
        self.assertEqual(line.index("oops"), underline.index("^~~~"))

    def test_control_and_invalid_bytes_are_made_harmless(self):
        _, line, _ = self.excerpt(b"def x = y # \x1b[2J \xff\x07")
        self.assertEqual(line, "def x = y # \ufffd[2J \ufffd\ufffd")
