"""Ctrl-C, progress, threads and the collector. A call that is not stopped would never end."""

import concurrent.futures
import gc
import os
import random
import signal
import tempfile
import threading
import unittest
import unittest.mock

import grundy
from grundy import load

LONG = {"to": 10**10, "memory": "1G"}


class Enough(Exception):
    pass


def give_up(*_):
    raise Enough


class NativeCode(unittest.TestCase):
    RULES = ("param m = 1\nposition p(n)\n"
             "  move -> p(n - k) for k in 1..m if n * n >= k * k")

    def test_games_compile_side_by_side_unless_forbidden(self):
        with tempfile.TemporaryDirectory() as cache, unittest.mock.patch.dict(
                os.environ, XDG_CACHE_HOME=cache, GRUNDY_NATIVE="checked"):
            self.assertEqual(grundy.parse(self.RULES, m=4, no_native=True).sg(59), 4)
            grundy.parse(self.RULES, no_native=True).sweep(m=[1, 2], to=20)
            self.assertEqual(os.listdir(cache), [])
            games = [grundy.parse(self.RULES, m=m) for m in range(1, 5)]
            with concurrent.futures.ThreadPoolExecutor(4) as threads:
                self.assertEqual(list(threads.map(lambda game: game.sg(59), games)), [1, 2, 3, 4])
            self.assertEqual(len(os.listdir(f"{cache}/grundy")), 4)
        self.assertRaises(ChildProcessError, os.waitpid, -1, os.WNOHANG)


class Interrupts(unittest.TestCase):
    def setUp(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)

    def assert_interrupted(self, call):
        """The signal comes from another thread, which can run only if the lock is released."""
        timer = threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT))
        with self.assertRaises(KeyboardInterrupt):
            timer.start()
            call()
        timer.join()

    def test_the_game_outlives_ctrl_c(self):
        officers, wythoff = load("officers"), load("wythoff", plain=True, memory="1G")
        for call in (lambda: officers.summary(**LONG), lambda: officers.period(**LONG),
                     lambda: wythoff.solve(10**5, 10**5), lambda: grundy.sweep("0.6?", **LONG)):
            self.assert_interrupted(call)
        self.assertEqual(officers.table(to=9).values, [0, 0, 1, 2, 0, 1, 2, 3, 1, 2])
        self.assertEqual(wythoff.sg(3, 5), 0)

    def test_while_waiting_for_a_file(self):
        os.mkfifo("silent")
        self.assert_interrupted(lambda: load("nim").compare("silent"))

    def test_progress(self):
        officers, seen = load("officers"), []

        def note(unit, done, total):
            seen.append(done)
            if len(set(seen)) == 3:
                raise Enough

        self.assertRaises(Enough, officers.summary, progress=note, **LONG)
        with self.assertRaisesRegex(RuntimeError, "its own calls"):
            officers.summary(progress=lambda *_: officers.sg(1), **LONG)
        self.assertEqual(officers.sg(7), 3)


class Threads(unittest.TestCase):
    def test_separate_games_work_at_once(self):
        meeting = threading.Barrier(2, timeout=120)

        def work(_):
            with self.assertRaises(Enough):
                load("officers").summary(progress=lambda *_: give_up(meeting.wait()), **LONG)

        with concurrent.futures.ThreadPoolExecutor(2) as pool:
            list(pool.map(work, range(2)))

    def test_one_game_may_be_shared(self):
        bash, kept = load("bash", m=6), []

        def work(seed):
            for n in random.Random(seed).sample(range(2000), 100):
                self.assertEqual(bash.sg(n), n % 7)
                kept.append(bash.table(to=n))
                table = kept.pop(0)  # perhaps that of another thread
                self.assertEqual(table.values[-1], (len(table) - 1) % 7)

        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            list(pool.map(work, range(4)))

    def test_answers_may_go_while_their_game_works(self):
        bash = load("bash", memory="30M")
        for _ in range(4):
            held = [bash.table(to=500_000), bash.play(5)]
            with self.assertRaises(Enough):
                bash.eval("count(n % 7 == 0 for n in 0..1e11)",
                          progress=lambda *_: give_up(held.clear()))

    def test_answers_outlive_their_game(self):
        game = load("kayles")
        table, match = game.table(to=4), game.play(1)
        cycle = [game, table, match]
        cycle.append(cycle)
        del game, cycle
        gc.collect()
        self.assertEqual((table.values, match.say(1).winner), ([0, 1, 2, 3, 1], "human"))


if __name__ == "__main__":
    unittest.main()
