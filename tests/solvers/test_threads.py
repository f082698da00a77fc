"""Work that is shared among threads. `make test-threads` runs it under ThreadSanitizer."""

import contextlib
import os
import subprocess
import time

from support import ENVIRONMENT, GRUNDY, PATIENCE, GrundyTest


class Threads(GrundyTest):
    def watch(self, *arguments, status=0, portable="0"):
        """Returns the output, and how many threads Linux was seen to list for the process."""
        seen, deadline = set(), time.monotonic() + PATIENCE
        with open(self.folder / "out", "wb") as out, subprocess.Popen(
                [GRUNDY, *map(str, arguments)], stdout=out, stderr=subprocess.DEVNULL,
                env={**ENVIRONMENT, "GRUNDY_PORTABLE": portable}) as process:
            while process.poll() is None and time.monotonic() < deadline:
                with contextlib.suppress(OSError):
                    seen.update(os.listdir(f"/proc/{process.pid}/task"))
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
