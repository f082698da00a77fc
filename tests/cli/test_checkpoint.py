"""--checkpoint: resuming, surviving kills and full disks, and refusing what is not its own."""

import os
import resource
import shutil
import signal
import struct
import subprocess
import time

from support import ENVIRONMENT, GRUNDY, PATIENCE, ROOT, GrundyTest

FORMATS = ROOT / "tests" / "formats"
HEADER_SIZE = 72
IRREGULAR = "position h(n) move -> h(n - k) for k in 1..4 if popcount(n * k) != 3"
THIRDS = FORMATS / "thirds.game"


def trailing_zeros(count):
    """The values of the game of taking a proper divisor."""
    return tuple((n & -n).bit_length() - 1 if n else 0 for n in range(count))


class WithCheckpoints(GrundyTest):
    def stored(self, name="saved"):
        """The values in a checkpoint, read as docs/commands.md describes the format."""
        content = (self.folder / name).read_bytes()
        magic, version, width, count = struct.unpack_from("<8sIIQ", content)
        self.assertIn((magic, version), [(b"GRUNDYCK", 1), (b"GRUNDYCK", 2)])
        start = HEADER_SIZE + 8 * (version - 1)
        self.assertEqual(len(content), start + width * count)
        return struct.unpack_from(f"<{count}{' BH I'[width]}", content, start)

    def values(self, *arguments):
        return tuple(row[-1] for row in self.answer("table", *arguments)["rows"])

    def start_long_run(self, *options):
        """Starts an open game, and waits until it has saved more than there was."""
        path = self.folder / "saved"
        before = max(path.stat().st_size if path.exists() else 0, HEADER_SIZE)
        process = subprocess.Popen(
            [GRUNDY, "period", "0.007", "--to", "1e8", "--checkpoint", path, *options],
            env=ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        deadline = time.monotonic() + PATIENCE
        while not path.exists() or path.stat().st_size <= before:
            self.assertLess(time.monotonic(), deadline)
            self.assertIsNone(process.poll())
            time.sleep(0.02)
        return process


class CheckpointTest(WithCheckpoints):
    def test_a_resumed_run_gives_the_same_report(self):
        for game, stops in (("0.356", (100, 9000, 50000)), ("0.6", (3000, 20000, 20000, 5000)),
                            ("subtract_square", (500, 3000)), ("nim", (5, 600))):
            for stop in stops:
                with self.subTest(game=game, stop=stop):
                    self.assertEqual(self.answer("period", game, "--to", stop),
                                     self.answer("period", game, "--to", stop,
                                                 "--checkpoint", game + ".saved"))
        self.assertEqual(len(self.stored("0.6.saved")), 20001, "a shorter run must lose nothing")

    def test_a_game_without_a_kernel_resumes(self):
        game = self.write("h.game", IRREGULAR)
        self.grundy("period", game, "--to", 300, "--checkpoint", "saved")
        self.assertEqual(self.stored(), self.values(game, "--to", 300, "--plain"))
        for query in (["--to", 700], ["h(n) for n in 5..900"]):
            self.assertEqual(self.values(game, *query, "--checkpoint", "saved"),
                             self.values(game, *query, "--plain"))
        self.assertEqual(len(self.stored()), 901)

    def test_signals_leave_a_checkpoint_that_resumes(self):
        for number, status in ((signal.SIGINT, 130), (signal.SIGKILL, -9), (signal.SIGTERM, 130)):
            process = self.start_long_run()
            process.send_signal(number)
            self.assertEqual(process.wait(PATIENCE), status)
        self.assertEqual(self.stored()[:3000], self.values("0.007", "--to", 2999, "--plain"))
        last = len(self.stored()) + 100
        self.assertEqual(self.answer("period", "0.007", "--to", last, "--checkpoint", "saved"),
                         self.answer("period", "0.007", "--to", last))

    def test_a_full_disk_keeps_the_last_good_one(self):
        self.grundy("period", "0.6", "--to", 500, "--checkpoint", "saved")
        good = self.stored()
        process = subprocess.run(
            [GRUNDY, "period", "0.6", "--to", "9000", "--checkpoint", "saved"], cwd=self.folder,
            env=ENVIRONMENT, capture_output=True, text=True, check=False,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)))
        self.assertEqual(process.returncode, 2)
        self.assertIn("cannot save the checkpoint saved", process.stderr)
        self.assertIn("No period", process.stdout)
        self.assertEqual(self.stored(), good)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["saved"])

    def test_a_draft_left_by_a_kill_does_no_harm(self):
        self.write("saved.part", "half a checkpoint" * 100)
        self.grundy("period", "0.6", "--to", 50, "--checkpoint", "saved")
        self.assertEqual(self.stored(), self.values("0.6", "--to", 50, "--plain"))

    def test_damage_is_refused_and_left_alone(self):
        self.grundy("period", "0.6", "--to", 40, "--checkpoint", "saved")
        good = (self.folder / "saved").read_bytes()
        flipped = [good[:i] + bytes([good[i] ^ 4]) + good[i + 1:] for i in range(0, len(good), 7)]
        for damaged in flipped + [b"", good[:30], good[:-1], good + b"\0", b"my notes\n"]:
            self.write("saved", damaged)
            error = self.error("period", "0.6", "--to", 90, "--checkpoint", "saved")
            self.assertIn("damaged", error["message"])
            self.assertEqual((self.folder / "saved").read_bytes(), damaged)

    def test_it_is_tied_to_the_rules_and_not_to_their_wording(self):
        self.grundy("table", "bash", "--checkpoint", "saved")
        good = self.stored()
        other = self.write("other.game", "param m = 3 position h(n) move -> h(n - k) for k in 2..m")
        for arguments in (["bash", "m=4"], ["kayles"], [other]):
            error = self.error("table", *arguments, "--to", 999, "--checkpoint", "saved")
            self.assertIn("another game", error["message"])
        self.assertEqual(self.stored(), good)
        same = self.write("same.game", "param most = 1 + 2  # renamed\n"
                                       "position pile(x) move -> pile(x - t) for t in 1..most")
        self.grundy("table", same, "--checkpoint", "saved")

    def test_misuse_is_refused(self):
        self.assertIn("normal play",
                      self.error("table", "nim", "--misere", "--checkpoint", "x")["message"])
        self.assertIn("nothing to save",
                      self.grundy("table", "nim", "n for n in 1..3", "--checkpoint", "x").stderr)
        self.assertIn("cannot create", self.error("period", "nim", "--checkpoint",
                                                  "a/b")["message"])
        self.assertIn("ordinary file", self.error("period", "nim", "--checkpoint", ".")["message"])

    def test_every_released_format_opens(self):
        for sample, game, count in (("1-kayles", "kayles", 100), ("1-officers-code", "0.6", 200),
                                    ("1-varied", FORMATS / "varied.game", 60),
                                    ("2-thirds", THIRDS, 120)):
            shutil.copy(FORMATS / f"checkpoint-{sample}.bin", self.folder / "saved")
            self.assertGreaterEqual(len(self.stored()), count)
            self.assertEqual(self.values(game, "--to", 400, "--checkpoint", "saved"),
                             self.values(game, "--to", 400, "--plain"))


class TwoRuns(WithCheckpoints):
    def suspended_run(self):
        process = self.start_long_run("--plain")
        process.send_signal(signal.SIGSTOP)
        os.waitpid(process.pid, os.WUNTRACED)
        return process

    def finish(self, process):
        process.send_signal(signal.SIGINT)
        process.send_signal(signal.SIGCONT)
        self.assertEqual(process.wait(PATIENCE), 130)

    def test_the_second_is_refused_under_any_name_until_the_first_is_dead(self):
        process = self.suspended_run()
        before = self.stored()
        (self.folder / "link").symlink_to("saved")
        (self.folder / "here").symlink_to(".")
        os.link(self.folder / "saved", self.folder / "twin")
        for name in ("saved", "link", "here/./saved", "twin", self.folder / "saved"):
            error = self.error("period", "0.007", "--to", 30000, "--checkpoint", name)
            self.assertIn("in use by another run", error["message"])
        self.assertEqual(self.stored(), before)
        process.kill()
        process.wait()
        self.grundy("period", "0.007", "--to", len(before) + 10, "--checkpoint", "link")
        self.assertEqual(len(self.stored()), len(before) + 11)

    def test_a_save_never_replaces_more_values_with_fewer(self):
        """A file that is moved into place gets past the lock, as any does where there are none."""
        process = self.suspended_run()
        self.grundy("period", "0.007", "--to", 100000, "--checkpoint", "more")
        (self.folder / "more").rename(self.folder / "saved")
        self.finish(process)
        self.assertEqual(len(self.stored()), 100001)

    def test_a_save_never_replaces_something_else(self):
        process = self.suspended_run()
        self.write("saved", "my notes")
        self.finish(process)
        self.assertEqual((self.folder / "saved").read_text(), "my notes")

    def test_the_repl_lets_go_after_each_command(self):
        lines = "".join(f"period --to {last} --checkpoint saved\n" for last in (50, 90))
        self.grundy("repl", "0.6", stdin=lines)
        self.assertEqual(len(self.stored()), 91)


class Symmetries(WithCheckpoints):
    def resume(self, game, *arguments):
        answer = self.answer("table", game, *arguments, "--checkpoint", "saved")
        return tuple(row[-1] for row in answer["rows"]), answer["symmetry"]

    def unaided(self):
        return struct.unpack_from("<Q", (self.folder / "saved").read_bytes(), HEADER_SIZE)[0]

    def test_a_resumed_run_says_what_its_values_leaned_on(self):
        other = self.write("other.game", f'use "{THIRDS}"\n'
                           "position g(n) move -> h(k) for k in 1..n")
        for game, kind in ((THIRDS, "h"), (other, "g")):
            for options, leans in (([], True), (["--plain"], False)):
                (self.folder / "saved").unlink(missing_ok=True)
                self.resume(game, "--to", 60, *options)
                for rows in (["--to", 60], [f"{kind}(n) for n in 5..50"]):
                    self.assertEqual(self.resume(game, *rows),
                                     (self.values(game, *rows, "--plain"), leans))

    def test_plain_work_is_kept_apart_from_the_rest(self):
        shutil.copy(FORMATS / "checkpoint-2-thirds.bin", self.folder / "saved")
        self.resume(THIRDS, "--to", 150)
        self.assertEqual((len(self.stored()), self.unaided()), (151, 50))
        process = self.grundy("table", THIRDS, "--to", 150, "--plain", "--json",
                              "--checkpoint", "saved")
        self.assertIn("from heap 50 on", process.stderr)
        self.assertEqual((self.stored(), self.unaided()), (trailing_zeros(151), 151))

    def test_plain_takes_nothing_from_a_false_symmetry_and_destroys_nothing(self):
        game, sample = FORMATS / "late_symmetry.game", FORMATS / "checkpoint-1-late-symmetry.bin"
        shutil.copy(sample, self.folder / "saved")
        self.assertEqual(self.stored()[1023], 4)
        self.assertEqual(self.resume(game, "--to", 100), (trailing_zeros(101), True))
        self.assertEqual(self.resume(game, "--to", 600, "--plain"), (trailing_zeros(601), False))
        self.assertEqual((self.folder / "saved").read_bytes(), sample.read_bytes())
        self.assertEqual(self.resume(game, "--to", 1023, "--plain"), (trailing_zeros(1024), False))
        self.assertEqual(self.resume(game, "--to", 1023), (trailing_zeros(1024), False))

    def test_damage_to_the_count_of_plain_values_is_refused(self):
        good = (FORMATS / "checkpoint-2-thirds.bin").read_bytes()
        for damaged in (good[:HEADER_SIZE] + b"\x78" + good[HEADER_SIZE + 1:], good[:76]):
            self.write("saved", damaged)
            error = self.error("table", THIRDS, "--checkpoint", "saved")
            self.assertIn("damaged", error["message"])
