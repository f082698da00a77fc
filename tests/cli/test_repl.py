"""`grundy repl` and the console, from a pipe and through a pseudo-terminal.

The values are those of Bash's game, n mod (m + 1), and of Nim.
"""

import fcntl
import json
import os
import pty
import select
import signal
import struct
import subprocess
import termios
import time

import support

BASH = "# Bash\nparam m = 3\nposition heap(n)\n  move -> heap(n - k) for k in 1..m  # take\n"
RUNAWAY = "n for n in 0..1e18 if n == 0 or n < 0"
PROGRESS = " s\x1b[K"


class PipeTest(support.GrundyTest):
    def repl(self, text, *arguments, status=0):
        return self.grundy("repl", *arguments, stdin=text, status=status)

    def objects(self, text, *arguments, status=0):
        lines = self.repl(text, *arguments, "--json", status=status).stdout.splitlines()
        return [json.loads(line) for line in lines]

    def test_statements_in_any_order_and_layout(self):
        text = ("claim sg(堆(4))\n  == 0\n"
                "position 堆(n)\n  move\n -> 堆(n - k)\n\n  # why\n  for k in steps\n if k != 4\n"
                "def steps = [1,\n2] +\n[top, 4]\n"
                "def even(n) = n == 0 or odd(n - 1) def odd(n) = n > 0 and even(n - 1)\n"
                "param top = 3\n"
                "if even(6) then [sg(堆(n)) for n in 0..5]\nelse []\ncheck")
        for ending in "\n", "\r\n", "\r":
            result = self.repl(text.replace("\n", ending))
            self.assertEqual(result.stdout.splitlines()[0], "[0, 1, 2, 3, 0, 1]")
            self.assertEqual(result.stderr, "")

    def test_a_later_def_may_hide_a_built_in(self):
        text = "def a = abs(2, 3)\nposition p\ndef abs(x, y) = x * y\na\n"
        self.assertEqual(self.repl(text).stdout, "6\n")

    def test_a_pasted_example_is_that_game(self):
        names = ["wythoff", "kayles", "chomp", "cram"]
        for name in names:
            source = (support.ROOT / "examples" / f"{name}.game").read_text()
            pasted, loaded = self.objects(f"{source}\n{source}\ncompile\nload {name}\ncompile")[::2]
            self.assertEqual([kind["solver"] for kind in pasted["kinds"]],
                             [kind["solver"] for kind in loaded["kinds"]])
            self.assertEqual([len(kind["rules"]) for kind in pasted["kinds"]],
                             [len(kind["rules"]) for kind in loaded["kinds"]])

    def test_redefining_and_undoing(self):
        text = ("sg(heap(9))\nm=4\nsg(heap(9))\nm = m + 1\nsg(heap(9))\nundo\nundo\nsg(heap(9))\n"
                "position heap(n)\nmove -> heap(n - 1)\nsg(heap(6))\nforget move\nsg(heap(1))\n"
                "undo\nundo\nundo\nsg(heap(6))\nload nim\nundo\nm\n")
        lines = self.repl(text, self.write("b.game", BASH)).stdout.splitlines()
        self.assertEqual([line for line in lines if line.isdigit()], list("14310023"))

    def test_a_wrong_statement_is_refused_with_its_line(self):
        text = ("def f = 1\n\ndef f = nope\nf\ndef f = 1 + * 2\ndef f = 2\n  + true\nf\n1 +\n"
                "  * 2\ndef m(x) = x\nm\nforget m\nposition heap(n\nmove -> nothing\n"
                "sg(heap(4))\ndef g = (")
        answers = self.objects(text, self.write("b.game", BASH), status=2)
        found = [(a["error"]["file"], a["error"]["line"]) if "error" in a else a["rows"][0][0]
                 for a in answers]
        self.assertEqual(found, [
            ("<stdin>", 3), 1, ("<stdin>", 5), ("<stdin>", 6), 1, ("<stdin>", 10), ("b.game", 4),
            3, ("b.game", 4), ("<stdin>", 14), ("<stdin>", 15), 0, ("<stdin>", 17)])

    def test_an_error_while_solving_names_the_rule(self):
        game = self.write("z.game", "position z(n)\n\n  move -> z(n / (n - 3))\n")
        errors = self.objects("def f(n) = 1 / n\n\nsolve 3\nf(0)\n", game, status=2)
        self.assertEqual([(e["error"]["file"], e["error"]["line"]) for e in errors],
                         [("z.game", 3), ("<stdin>", 1)])

    def test_commands_answer_as_on_the_command_line(self):
        game = self.write("b.game", BASH)
        cases = {
            "solve 3 4 5": ["3", "4", "5"],
            "solve heap(7) + heap(2 * 3) m=6": ["heap(7) + heap(6)", "m=6"],
            "table heap(n -k) for n in 2..9 where k=2 --format csv":
                ["heap(n - k) for n in 2..9 where k = 2", "--format", "csv"],
            "table --to 20": ["--to", "20"],
            "eval 'nim(2) + heap(1)' --use nim": ["nim(2) + heap(1)", "--use", "nim"],
            "sweep m=1..4": ["m=1..4"],
        }
        expected = "".join(self.grundy(line.split()[0], game, *words).stdout
                           for line, words in cases.items())
        self.assertEqual(self.repl("\n".join(cases) + "\nm", game).stdout, expected + "3\n")

    def test_options_are_for_one_command_even_if_it_fails(self):
        text = ("eval sg(heap(9)) m=4\neval m m=5 q=1\neval losing(heap(1)) --misere\n"
                "sweep m=2..2 --misere --to 40\nundo\n[m, sg(heap(9))]\nlosing(heap(1))\n")
        answers = self.objects(text, self.write("b.game", BASH), status=2)
        swept = self.answer("sweep", "b.game", "m=2..2", "--misere", "--to", 40)
        self.assertEqual(answers.pop(3), swept)
        self.assertEqual([a["error"]["line"] if "error" in a else a["rows"][0][0] for a in answers],
                         [9 % 5, 2, True, 5, [3, 9 % 4], False])

    def test_a_file_that_is_not_text_spoils_no_other_statement(self):
        self.write("b.game", "\0\1\2" * 9)
        text = 'use "b.game"\ndef f = 7\nf\n'
        self.assertEqual(self.repl(text, status=2).stdout, "7\n")

    def test_play_takes_the_lines_until_the_game_ends(self):
        output = self.repl("play 1\n1\n6 * 7\nplay 9\nquit\n5 * 5\n", "nim").stdout.splitlines()
        self.assertEqual([line for line in output if line.isdigit()], ["42", "25"])

    def test_a_game_left_at_the_end_of_the_input(self):
        self.repl("play 9\n", "nim")

    def test_several_loads_lose_nothing(self):
        text = "def f = 7\nload nim\nload bash\nreload\nundo\nundo\nf\n" + "load nim\n" * 30
        self.assertIn("7", self.repl(text).stdout.splitlines())

    def test_use_of_a_code(self):
        self.assertEqual(self.repl("sg(heap(5) + nim(1))", "nim", "--use", "0.77").stdout, "5\n")
        result = self.repl("", self.write("b.game", BASH), "--use", "0.77", status=2)
        self.assertIn("already declared", result.stderr)

    def test_a_setting_stays_a_range_or_a_text(self):
        text = 'param r = [1]\nparam s = ""\nr = 1..1e12\ns = "a\\"é\\n"\nlen(r) + len(s)\nlist'
        self.assertEqual(self.repl(text).stdout.splitlines(), [
            "1000000000004", "param r = 1..1000000000000", 'param s = "a\\"é\\n"'])

    def test_a_name_may_hide_a_command(self):
        text = "def list = 7\ndef period(n) = n + 1\nlist\nperiod(list)\nlist * 2\n:list\n"
        self.assertEqual(self.repl(text).stdout,
                         "7\n8\n14\ndef list = 7\ndef period(n) = n + 1\n")

    def test_limits_lose_nothing_and_set_the_status(self):
        text = f"def f = 5\nlen([n for n in 0..1e9 if n > 0])\nf\neval {RUNAWAY} --time 0.05\nf\n"
        result = self.repl(text, "--memory", "8M", status=3)
        self.assertEqual(result.stdout.split(), ["5", "0", "5"])
        self.repl("claim 1 == 2\ncheck\n1\n", status=1)

    def test_memory_does_not_grow_with_the_lines(self):
        text = "sg(heap(5))\nnope\nsolve 2\ndef f = 1\nm=3\n" * 400 + "undo\n" * 100 + "f"
        result = self.repl(text, self.write("b.game", BASH), "--memory", "1M", status=2)
        self.assertEqual(result.stderr.count("error"), 400)
        self.assertTrue(result.stdout.endswith("\n1\n"))

    def test_bad_lines(self):
        lines = [b"\xff\xfe", b"1\0002", b"def \xff = 1", b"for k in 1..3", b"solve -", b"repl",
                 b"load", b"load nowhere", b"forget", b"undo", b"save", b"q=1", b":zzz", b"solv 1",
                 b"table --to", b"list 3", b"save no/such/folder.game", b"help zzz", b"'"]
        answers = self.objects(b"1\n" + b"\n1\n".join(lines), "nim", status=2)
        self.assertEqual(["error" in answer for answer in answers], [False, True] * len(lines))

    def test_save(self):
        self.write("lib/b.game", BASH)
        self.write("lib/top.game", "# Top\nuse b(m = 4)\n")
        self.write("other.game", "precious")
        text = "def start = heap(7)\nsave other.game\nsave out.game\nmisere\nundo\nsave out.game\n"
        self.assertIn("--force", self.repl(text, "lib/top.game", status=2).stderr)
        self.assertEqual((self.folder / "other.game").read_text(), "precious")
        self.assertEqual(self.answer("solve", "out.game")["sg"], 7 % 5)
        self.repl("save other.game --force\nsave lib/b.game\n", "lib/b.game", "m=5")
        for name in "other.game", "lib/b.game":
            self.assertEqual((self.folder / name).read_text(), BASH.replace("3", "5"))

    def test_each_answer_comes_before_the_next_line_is_sent(self):
        with subprocess.Popen([support.GRUNDY, "repl", "nim"], stdin=subprocess.PIPE, bufsize=0,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              env=support.ENVIRONMENT) as process:
            for line, answer in (b"sg(nim(5) + nim(3))", b"6\n"), (b"def = 1", b"<stdin>:2:"):
                process.stdin.write(line + b"\n")
                self.assertTrue(select.select([process.stdout], [], [], support.PATIENCE)[0])
                self.assertIn(answer, process.stdout.readline())
            process.terminate()
            self.assertEqual(process.wait(support.PATIENCE), 130)


class Terminal:
    """The program on a pseudo-terminal of its own."""

    def __init__(self, test, *arguments, **environment):
        self.master, self.slave = pty.openpty()
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("4H", 24, 200, 0, 0))
        self.modes = termios.tcgetattr(self.slave)
        self.unread = b""
        self.test = test
        self.process = subprocess.Popen(
            [support.GRUNDY, *arguments], cwd=test.folder, stdin=self.slave, stdout=self.slave,
            stderr=self.slave, start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
            env={**support.ENVIRONMENT, "TERM": "xterm", "NO_COLOR": "1", "LC_ALL": "C",
                 "HOME": str(test.folder), "XDG_STATE_HOME": str(test.folder / "state"),
                 **environment})
        for cleanup in self.process.wait, self.process.kill:
            test.addCleanup(cleanup)
        test.addCleanup(os.close, self.master)
        test.addCleanup(os.close, self.slave)

    def expect(self, text):
        """Returns what came before the text."""
        deadline = time.monotonic() + support.PATIENCE
        while text.encode() not in self.unread:
            left = deadline - time.monotonic()
            ready = left > 0 and select.select([self.master], [], [], left)[0]
            self.test.assertTrue(ready, f"waited for {text!r}, and saw {self.unread!r}")
            self.unread += os.read(self.master, 4096)
        before, _, self.unread = self.unread.partition(text.encode())
        return before.decode()

    def type(self, keys, *replies):
        os.write(self.master, keys.encode())
        for reply in replies:
            self.expect(reply)

    def ask(self, keys, *replies):
        self.type(keys + "\r", *replies, "grundy> ")

    def ends_with(self, status):
        self.test.assertEqual(self.process.wait(support.PATIENCE), status)
        self.test.assertEqual(termios.tcgetattr(self.slave), self.modes)

    def leave(self):
        self.type("\x04")
        self.ends_with(0)


class TerminalTest(support.GrundyTest):
    def start(self, *arguments, **environment):
        terminal = Terminal(self, "repl", *arguments, **environment)
        terminal.expect("grundy> ")
        return terminal

    def test_history_outlasts_the_run(self):
        terminal = self.start()
        terminal.ask("len(\"石头x\x7f\") * 21", "\n42\r\n")
        terminal.ask("\x1b[A + 1", "\n43\r\n")
        terminal.leave()
        terminal = self.start()
        terminal.ask("\x1b[A + 1", "\n44\r\n")
        terminal.leave()

    def test_history_that_cannot_be_saved_is_no_error(self):
        terminal = self.start(XDG_STATE_HOME=str(self.folder / self.write("file", "")))
        terminal.ask("6 * 7", "\n42\r\n")
        terminal.leave()

    def test_tab(self):
        self.write("games/mine.game", BASH)
        terminal = self.start()
        terminal.ask("loa\tgam\tmi\t", "Loaded games/mine.game")
        terminal.ask("def 石头们 = 7")
        terminal.ask("popc\t石\t)", "\n3\r\n")
        terminal.ask("sol\thea\t4) --outc\t", "P: ")
        terminal.type("s\t", "save", "sg(", "solve", "symmetry", "grundy> s")
        terminal.ask("\x15load wytho\t", "Loaded wythoff")
        terminal.leave()

    def test_ctrl_c(self):
        terminal = self.start("nim")
        terminal.ask("def f = 42")
        terminal.type("def f = [1,\r", "...> ")
        terminal.type("half a line", "half a line")
        terminal.type("\x03", "grundy> ")
        terminal.type(RUNAWAY + "\r", PROGRESS)
        terminal.type("\x03", "interrupted", "grundy> ")
        terminal.type("play 3 5\r", "Your move: ")
        terminal.type("\x03", "Your move: ")
        terminal.ask("quit")
        terminal.ask("f", "\n42\r\n")
        terminal.leave()

    def test_ctrl_d_in_a_game_ends_only_the_game(self):
        terminal = self.start("nim")
        terminal.ask("def f = 42")
        terminal.type("play 3 5\r", "Your move: ")
        terminal.type("\x04", "grundy> ")
        terminal.ask("f", "\n42\r\n")
        terminal.leave()

    def test_a_clause_on_the_next_line(self):
        terminal = self.start()
        terminal.ask("position heap(n)")
        terminal.ask("move -> heap(n - k)", "`k` is not defined", "waits")
        terminal.ask("for k in 1..3")
        terminal.ask("if k != 2")
        terminal.ask("[sg(heap(n)) for n in 0..4]", "[0, 1, 0, 1, 0]")
        terminal.ask("position heap(n) if n < 9", "its moves go with it")
        terminal.leave()

    def test_reload(self):
        self.write("b.game", BASH)
        terminal = self.start(self.write("top.game", "use b\n"))
        terminal.ask("def g = sg(heap(9))")
        self.write("b.game", BASH.replace("3", "4"))
        terminal.ask("def h = 0")
        terminal.ask("g", "\n1\r\n")
        terminal.ask("reload", "Reloaded")
        terminal.ask("g", "\n4\r\n")
        self.write("b.game", BASH + "def (")
        terminal.ask("reload", "b.game:5:", "old definitions stay")
        terminal.ask("g", "\n4\r\n")
        terminal.leave()

    def test_sigterm(self):
        for keys, reply in ("1 +", "1 +"), (RUNAWAY + "\r", PROGRESS):
            terminal = self.start()
            terminal.type(keys, reply)
            terminal.process.send_signal(signal.SIGTERM)
            terminal.ends_with(130)
