"""Work that is shared among threads. `make test-threads` runs it under ThreadSanitizer."""

import contextlib
import os
import pathlib
import random
import subprocess
import time

from support import ENVIRONMENT, GRUNDY, PATIENCE, GrundyTest


def random_game(seed, last_rule=""):
    """Numbers that rise and fall, so no box is filled. By turns they are scattered, have many
    moves, and belong to two kinds."""
    pick = random.Random(seed).randint
    step = 1000003 if seed % 2 else 1
    wide = "move -> p(a, b, k) for k in 0..c - 1 if a == 0" if seed % 3 == 1 else ""
    other = "q" if seed % 3 == 2 else "p"
    return f"""position p(a, b, c)
  move -> p(a - k * {step}, b + k - 1, c) for k in 1..min(a / {step}, {pick(2, 4)})
  move -> {other}(a, b - k, c + k - 1)
    for k in 1..min(b, {pick(2, 4)})
  move -> p(a + (k - 1) * {step}, b, c - k) for k in 1..min(c, {pick(2, 4)})
  move -> p(0, 0, c % 7) + p(0, b % 5, 0) if (a + b * c) % {pick(90, 120)} == 1 and b + c > 12
  {wide}
  {last_rule}
position q(a, b, c)
  move -> p(a, b, c - k) for k in 1..min(c, {pick(1, 3)})
def start(n) = p(n * {step}, n, n)
def values(n) = [sg(start(n))] + [sg(p(a * {step}, b, n - a)) for a in 0..n, b in 0..n]
"""


class Watching(GrundyTest):
    def threads_of(self, pid):
        return os.listdir(f"/proc/{pid}/task")

    def watch(self, *arguments, status=0, portable="0", native="1"):
        """Returns the output, and how many threads Linux was seen to list for the process."""
        seen, deadline = set(), time.monotonic() + PATIENCE
        settings = {"GRUNDY_PORTABLE": portable, "GRUNDY_NATIVE": native}
        with open(self.folder / "out", "wb") as out, open(self.folder / "err", "wb") as err, \
                subprocess.Popen([GRUNDY, *map(str, arguments)], stdout=out, stderr=err,
                                 cwd=self.folder, env={**ENVIRONMENT, **settings}) as process:
            seen.add(str(process.pid))
            while process.poll() is None and time.monotonic() < deadline:
                with contextlib.suppress(OSError):
                    seen.update(self.threads_of(process.pid))
                time.sleep(0.001)
            process.kill()
        self.assertEqual(process.returncode, status, arguments)
        return (self.folder / "out").read_text(), len(seen)

    def shared(self, commands, alone=1, **options):
        """The output of the first of the commands in which a second thread is seen. On a busy
        machine one may come and go unseen, so each command lasts longer than the last."""
        for command in commands:
            output, threads = self.watch(*command, "--threads", 2, **options)
            if threads > alone:
                return command, output
        return self.fail(f"no second thread ran in {command}")


class Threads(Watching):
    def test_two_threads_give_the_values_of_one(self):
        for code, portable in [("0.6", "0"), ("0.354", "0"), ("0.104", "1")]:
            command, two = self.shared((("table", code, "--format", "bfile", "--to", 200000 << n)
                                        for n in range(4)), portable=portable)
            one, threads = self.watch(*command, "--threads", 1, portable=portable)
            self.assertEqual((len(one.splitlines()), threads), (command[-1] + 1, 1))
            self.assertTrue(one == two, code)

    def test_a_limit_stops_them_all(self):
        for limit, amounts in [("--time", (1, 4, 16)), ("--memory", ("2M", "4M", "8M"))]:
            _, output = self.shared((("period", "0.6", "--to", "1e9", limit, amount)
                                     for amount in amounts), status=3)
            self.assertEqual(output, "")

    def test_a_sweep_shares_out_its_games(self):
        """Its first thread only waits, so even one worker makes more than one."""
        sweep = "sweep", "0.?6", "--format", "csv", "--to"
        alone = self.watch(*sweep, 12000, "--threads", 1)[1]
        command, two = self.shared(((*sweep, 12000 << 2 * n) for n in range(3)), alone)
        self.assertEqual(len(two.splitlines()), 9)
        self.assertEqual(two, self.watch(*command, "--threads", 1)[0])


class FullSearch(Watching):
    """`checked` waits for the compiler, so that native code is there from the start."""

    def threads_of(self, pid):
        """Not those that wait for a compiler."""
        return [str(pid)] + [task.name for task in pathlib.Path(f"/proc/{pid}/task").iterdir()
                             if (task / "comm").read_text() == "grundy-search\n"]

    def helped(self, text, query, *flags, **options):
        game = self.write("a.game", text)
        return self.shared((("eval", game, query.format(n), *flags) for n in (24, 32, 44)),
                           native="checked", **options)

    def test_random_games_have_their_plain_values(self):
        for seed in range(3):
            command, two = self.helped(random_game(seed), "values({})")
            self.assertGreater(len(set(two.split())), 4)
            self.assertEqual(self.watch(*command, "--plain", "--threads", 2), (two, 1), seed)
            self.assertEqual(self.watch(*command, "--threads", 5, native="checked")[0], two, seed)

    def test_large_values_are_shared_too(self):
        """Nim beside a subtraction game, scattered and kept from any kernel."""
        nim = """position h(n, far)
  move -> h(k, far) for k in 0..n - 1 if popcount(k) >= 0
  move -> h(n, far - k) for k in [1000003, 2000006] if popcount(far) >= 0 and far >= k
def agrees(top) = all(sg(h(top * 24 - n, (top - m) * 1000003)) == (top * 24 - n) ^ ((top - m) % 3)
  for n in 0..top * 24, m in 0..top)
"""
        self.assertEqual(self.helped(nim, "agrees({})")[1].strip(), "true")

    def test_one_thread_is_enough_for_the_rest(self):
        command, two = self.helped(random_game(0), "values({})")
        self.assertEqual(self.watch(*command, "--threads", 1, native="checked"), (two, 1))
        self.assertEqual(self.watch(*command, "--threads", 2, native="0"), (two, 1))
        self.assertEqual(self.watch(*command[:2], "values(9)", "--threads", 2,
                                    native="checked")[1], 1)

    def test_the_same_fault_is_met_first(self):
        """The faults are near the start, where the search comes last and other threads at once."""
        near = "if a > top and top - 3 < b <= top and c > top - 6"
        for result, words in [("p(0, 0, 1 / (c - c))", "zero"), ("p(a, b + 1, c)", "cycle")]:
            game = self.write("a.game", "param top = 1\n" +
                              random_game(0, f"move -> {result} {near}"))
            command, _ = self.shared((("eval", game, "sg(start(top))", f"top={top}")
                                      for top in (28, 36, 48)), status=2, native="checked")
            two = (self.folder / "err").read_text()
            self.watch(*command, "--threads", 1, status=2)
            self.assertIn(words, two)
            self.assertEqual((self.folder / "err").read_text(), two)

    def test_a_limit_stops_them_all(self):
        game = self.write("a.game", random_game(3))
        self.shared((("eval", game, "sg(start(3000))", "--time", seconds, "--memory", "1G")
                     for seconds in (1, 4, 16)), status=3, native="checked")
        self.assertIn("time limit", (self.folder / "err").read_text())
