"""Refuses each request for memory in turn: alone, and with all that follow it.

The run must give the usual answer, or end with status 3 and a message; and it must leak nothing.
A few commands have every request refused, and the others a sample. GRUNDY_EVERY_ALLOCATION=1 leaves
out none.
"""

import collections
import contextlib
import json
import os
import shlex
import socket
import struct
import subprocess
import tempfile

import support

STARVED = support.GRUNDY.parent / "tests" / "starved"
NEVER = 2 ** 62
SAMPLE = NEVER if os.environ.get("GRUNDY_EVERY_ALLOCATION") else 25

Run = collections.namedtuple("Run", "status requests blocks descriptors out err files")

GAMES = {
    "take.game": 'param m = 2\nposition h(n) move "take {k}" -> h(n - k) for k in 1..m\n',
    "roads.game": "loopy\ndef after = [[], [0], [0, 1, 3], [2], [4, 1]]\n"
                  "position car(v) if v < 5 move -> car(w) for w in after[v]\n",
    "grab.game": "position h(n) move -> h(n - k) scores k for k in {1, 3}\n",
    "pair.game": "position p(a, b)\nmove -> p(a - k, b) for k in 1..a\n"
                 "move -> p(a, b - k) for k in 1..b\nsymmetry p(b, a)\nformula sg = a ^ b\n"
                 'claim "equal heaps lose": losing(p(n, n)) for n in 0..3\n',
    "bags.game": "use take\nposition b(xs: bag, g: game)\n"
                 "move -> b(remove_at(xs, i), g) + h(xs[i]) for i in indices(xs)\n"
                 "move -> b(xs, o) for o in options(g)\n",
    "wrong.game": "position h(n) move -> g(n - k) for j in 1..\n",
    "values.txt": "0 0\n1 1\n2 2\n3 1\n",
}


class Starved(support.GrundyTest):
    def setUp(self):
        super().setUp()
        for name, text in GAMES.items():
            self.write(name, text)

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()
                if path.name not in GAMES}

    def restore(self, files):
        for name in self.files():
            (self.folder / name).unlink()
        for name, content in files.items():
            self.write(name, content)

    @contextlib.contextmanager
    def program(self, command, stdin):
        """Yields a function that runs the command afresh, refusing requests `first` to `last`."""
        before = self.files()

        def run(first, last):
            self.restore(before)
            for stream, content in zip(streams, (stdin.encode(), b"", b"")):
                stream.truncate(0)
                os.pwrite(stream.fileno(), content, 0)
                stream.seek(0)
            ours.sendall(struct.pack("2q", first, last))
            reply = ours.recv(32)
            out, err = (os.pread(stream.fileno(), 1 << 24, 0).decode() for stream in streams[1:])
            self.assertTrue(reply, f"{command} died, refused {first} to {last}\n{err}")
            return Run(*struct.unpack("4q", reply), out, err, self.files())

        with contextlib.ExitStack() as stack:
            streams = [stack.enter_context(tempfile.TemporaryFile(buffering=0)) for _ in range(3)]
            ours, theirs = map(stack.enter_context, socket.socketpair())
            ours.settimeout(support.PATIENCE)
            # No compiler: the requests of its thread would come in no fixed order.
            process = stack.enter_context(subprocess.Popen(
                [STARVED, *shlex.split(command)], cwd=self.folder, pass_fds=[theirs.fileno()],
                stdin=streams[0], stdout=streams[1], stderr=streams[2],
                env={**support.ENVIRONMENT, "GRUNDY_CC": "no-such-compiler",
                     "STARVED_SOCKET": str(theirs.fileno())}))
            stack.callback(process.kill)
            theirs.close()
            yield run
            ours.close()
            self.assertEqual(process.wait(), 0, os.pread(streams[2].fileno(), 1 << 16, 0).decode())

    def judge(self, run, clean, before, where):
        self.assertEqual((run.blocks, run.descriptors), (0, 0), f"leaked: {where}")
        if (run.status, run.out, run.files) == (clean.status, clean.out, clean.files):
            return
        self.check_status(run, where)
        self.check_output(run.out, clean.out, where)
        self.check_files(run.files, clean.files, before, where)

    def check_status(self, run, where):
        self.assertEqual(run.status, 3, where)
        self.assertIn("no more memory", run.err, where)

    def check_output(self, out, clean, where):
        """What was printed before the failure is the start of the right answer."""
        answered = out.partition('"error"')[0].rstrip("{], \n")
        self.assertEqual(answered, clean[:len(answered)], where)

    def check_files(self, files, clean, before, where):
        self.assertIn(files, (before, clean), where)

    def starve(self, command, stdin="", status=0, sample=SAMPLE):
        before = self.files()
        with self.subTest(command=command), self.program(command, stdin) as run:
            clean = run(NEVER, NEVER)
            self.assertEqual((clean.status, clean.blocks, clean.descriptors), (status, 0, 0),
                             clean.err)
            stopped = 0
            for first in range(1, clean.requests + 1, max(1, clean.requests // sample)):
                for last in (first, NEVER):
                    result = run(first, last)
                    self.judge(result, clean, before,
                               f"refused {first} to {last}\n{result.out}\n{result.err}")
                    stopped += "no more memory" in result.out + result.err
            self.assertGreater(stopped, 20)
        self.restore(before)


class Quotients(Starved):
    def check_status(self, run, where):
        if "cannot save the checkpoint" not in run.err:
            super().check_status(run, where)
        self.assertIn(run.status, (2, 3), where)

    def check_output(self, out, clean, where):
        """A partial quotient has grown as the whole one does. With no memory at all, the line may
        be left unfinished."""
        grown = json.loads(out).get("growth", []) if out.endswith("\n") else []
        self.assertEqual(grown, json.loads(clean)["growth"][:len(grown)], where)

    def check_files(self, files, clean, before, where):
        self.assertLessEqual(files.keys(), clean.keys(), where)

    def test_quotient(self):
        self.grundy("quotient", "0.75", "--to", 3, "--checkpoint", "saved")
        self.starve("quotient 0.75 --json --checkpoint saved")
        self.starve("quotient pair 'p(2, 3)' --json")


class Guesses(Starved):
    def judge(self, run, clean, before, where):
        """A proof that nobody asked for may be given up, but the law is the same."""
        if run.status == 0:
            self.assertEqual((run.blocks, run.descriptors), (0, 0), f"leaked: {where}")
            self.assertEqual(run.out.split("\n")[0], clean.out.split("\n")[0], where)
        else:
            super().judge(run, clean, before, where)

    def test_guess(self):
        self.starve("guess take --to 30")


class Answers(Starved):
    def test_every_allocation(self):
        self.starve("solve take 7 1e18", sample=NEVER)
        self.starve("solve roads 4 1 --json", sample=NEVER)
        self.starve("table grab --to 5 --format csv", sample=NEVER)

    def test_solve(self):
        for game in ("kayles 5 9", "kayles 5 9 --misere", "take 1e18 4 --misere", "grab 4 5",
                     "roads 4 2 --misere", "bags 'b([2, 1], h(2))' --all", "pair 3 5 --outcomes"):
            self.starve(f"solve {game}")

    def test_tables(self):
        self.starve("table pair --to 40 --summary")
        self.starve("table roads --json")
        self.starve("table subtraction S=@values.txt --to 9", status=2)
        self.starve("table take --misere --to 9 --format csv")
        self.starve("table take --against values.txt", status=1)
        self.starve("eval take 'genus(h(4)) for param m in 1..3'")

    def test_periods(self):
        for game in ("kayles", "lasker --outcomes", "take --misere", "grab --to 30",
                     "subtract_square --to 300"):
            self.starve(f"period {game}")
        self.starve("take")

    def test_check(self):
        self.starve("check pair")
        self.starve("check wrong", status=2)
        self.starve(f"eval take {'(' * 300}m{')' * 300}")
        self.starve("compile bags")

    def test_explain_graph_and_plot(self):
        for game in ("take 3 2", "take 3 2 --misere", "roads 4", "grab 3"):
            self.starve(f"explain {game}")
            self.starve(f"graph {game}")
        self.write("old.svg", "<svg/>")
        self.starve("plot take --to 9 -o old.svg")
        self.starve("plot pair --to 3")
        self.starve("plot take h(3) --json")

    def test_drawings(self):
        for command in "explain chomp h=2 w=2 --json", "graph chomp h=2 w=2", "solve cram h=2 w=3":
            self.starve(command)


class Dialogues(Starved):
    def check_status(self, run, where):
        """In `play` a limit is no failure: it leaves the game as it was."""
        self.assertIn(run.status, (0, 3), where)
        self.assertIn("no more memory", run.err, where)

    def check_output(self, out, clean, where):
        """These go on after a failure, to a line that may mean something else without the last."""

    def test_dialogues(self):
        for game in ("take 4", "take 5 --misere", "roads 2", "grab 4"):
            self.starve(f"play {game}", stdin="hint\n1\n1\n1\n1\n")
        self.starve("repl take", stdin="def f(x) = sg(h(x))\nf(5)\nsolve 4\n")


class Lines(Starved):
    def check_output(self, out, clean, where):
        """A failure may cost one row, and spare the others."""
        for line in out.splitlines():
            self.assertTrue("error" in line or any(
                right.startswith(line) for right in clean.splitlines()), where)

    def test_lines(self):
        self.starve("solve kayles - --json", stdin="5 9\n5 9\n80\n80\n")
        self.starve("solve bags - --json", stdin="b([2, 1], h(2))\n" * 2)
        self.starve("solve kayles - --json --misere", stdin="5 9\n" * 2)
        self.starve("solve roads - --json", stdin="4 1\n" * 2)
        self.starve("solve grab - --json", stdin="4 3\n" * 2)
        self.starve("solve pair - --json", stdin="40 41\n" * 2)


class Sweeps(Starved):
    def check_status(self, run, where):
        """A game that meets a limit gets a row that says so, and the sweep goes on."""
        self.assertIn(run.status, (0, 3), where)
        self.assertRegex(run.err if run.status else run.out, "no more memory|start a thread", where)

    def check_output(self, out, clean, where):
        for line in out.splitlines():
            self.assertTrue(",limit," in line or line in clean, where)

    def check_files(self, files, clean, before, where):
        for line in files.get("rows", b"").splitlines():
            self.assertTrue(b'"limit"' in line or line in clean["rows"].splitlines(), where)

    def test_sweep(self):
        self.starve("sweep take m=1..3 --threads 1 --format csv --out rows")
        self.starve("sweep take m=1..3 --threads 2 --format csv")


class Checkpoints(Starved):
    COMMAND = "period 0.6 --checkpoint saved --to"

    def check_output(self, out, clean, where):
        self.assertTrue(clean.startswith(out), where)

    def check_files(self, files, clean, before, where):
        """Any whole checkpoint will do, if it has lost nothing and resumes to the same answer."""
        if files not in (before, clean, *self.whole):
            self.assertEqual(list(files), ["saved"], where)
            self.assertGreaterEqual(len(files["saved"]), len(before.get("saved", b"")), where)
            self.grundy(*self.COMMAND.split(), 300)
            self.assertEqual(self.files(), clean, where)
            self.whole.append(files)

    def test_checkpoint_stays_whole(self):
        self.whole = []
        self.starve(f"{self.COMMAND} 300")
        self.grundy(*self.COMMAND.split(), 100)
        self.starve(f"{self.COMMAND} 300", sample=NEVER)
