"""The compiler of native code, its cache and its switch, seen through mock compilers."""

import functools
import json
import os
import pathlib
import re
import resource
import shutil
import signal
import stat
import subprocess
import time

import support

RULES = """param secret_step = 3
param toil = 0
def secret_share(secret_count) = secret_count * secret_count % 7 + 1
position secret_pair(secret_left, secret_right)
  move "secret */ label" -> secret_pair(secret_left - secret_share(secret_right), secret_right)
  move -> secret_pair(secret_left, secret_right - secret_share(secret_left + secret_step))
    if sum(i * secret_left % 7 for i in 1..toil) >= 0
"""
GAME = "secret; name.game"
LONG = "toil=20000"  # the same values, from work that is long enough to ask for a compiler
SEQUENCE = "secret_pair(n, 23) for n in 0..19"

# Linked into the generated code, it tells the log when a function of that is first entered.
WITNESS = r"""
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>
#define HOOK __attribute__((no_instrument_function, visibility("hidden"))) void
HOOK __cyg_profile_func_exit(void *function, void *caller) {}
HOOK __cyg_profile_func_enter(void *function, void *caller) {
    static int has_told;
    if (!__atomic_exchange_n(&has_told, 1, __ATOMIC_RELAXED)) {
        int log = open(getenv("LOG"), O_WRONLY | O_APPEND);
        write(log, "ran\n", 4);
        close(log);
    }
}
"""
REAL = shutil.which(os.environ.get("GRUNDY_CC", "cc"))
COMPILE = f'"{REAL}" "$@" -O0 -finstrument-functions -x c "$LOG.c"'
HANG = 'sleep 1000 & echo "$$ $!" >> "$LOG.pids"; echo hanging >> "$LOG"; wait'

# Not every system offers these, and a sanitizer cannot be emulated.
OWN_MOUNTS = ("unshare", "-rm", "sh", "-c")
OLD_PROCESSOR = ("qemu-x86_64", "-cpu", "Nehalem")


def can_run(*command):
    return shutil.which(command[0]) and subprocess.run(command, capture_output=True).returncode == 0


@functools.lru_cache(maxsize=None)
def values(step):
    table = {}
    for a in range(20):
        for b in range(24):
            options = {table.get((a - b * b % 7 - 1, b)),
                       table.get((a, b - (a + step) ** 2 % 7 - 1))}
            table[a, b] = min({0, 1, 2} - options)
    return [table[n, 23] for n in range(20)]


def is_alive(pid):
    try:
        return ") Z " not in pathlib.Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


class MockTest(support.GrundyTest):
    def setUp(self):
        super().setUp()
        self.log = self.folder / self.write("log", "")
        self.cache = self.folder / "cache" / "grundy"
        (self.folder / "tmp").mkdir()
        self.write("log.c", WITNESS)
        self.write(GAME, RULES)
        # In the mode `checked`, any question waits for its code.
        self.env = {**support.ENVIRONMENT, "LOG": str(self.log), "GRUNDY_NATIVE": "checked",
                    "XDG_CACHE_HOME": str(self.cache.parent), "TMPDIR": str(self.folder / "tmp"),
                    "GRUNDY_CC": self.mock(COMPILE)}

    def mock(self, script, name="mock"):
        path = self.folder / self.write(name, f'#!/bin/sh\nPATH="{os.environ["PATH"]}"\n'
                                              f'echo called >> "$LOG"\n{script}\n')
        path.chmod(0o755)
        return str(path)

    def start(self, *arguments, through=(), **options):
        env = {name: value for name, value in self.env.items() if value is not None}
        process = subprocess.Popen([*through, support.GRUNDY, *map(str, arguments)], env=env,
                                   cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE, text=True, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, stdin=""):
        """The output of a run that must succeed, say nothing else, and leave no litter."""
        output, errors = process.communicate(stdin, timeout=support.PATIENCE)
        self.assertEqual((process.returncode, errors), (0, ""))
        self.assertEqual(os.listdir(self.folder / "tmp"), [])
        return output

    def events(self):
        """What has been logged since the last call."""
        told = self.log.read_text().split()
        self.log.write_text("")
        return told

    def ask(self, *flags, step=3, **options):
        """A query would be compiled as well as the rules, so this has none."""
        parts = [f"secret_pair({n}, 23)" for n in range(20)]
        return self.start("solve", GAME, *parts, f"secret_step={step}", "--json", *flags, **options)

    def check(self, process, step=3):
        parts = json.loads(self.finish(process))["parts"]
        self.assertEqual([part["sg"] for part in parts], values(step))

    def solve(self, *flags, step=3, **options):
        """Insists on the right answer, and returns the events."""
        self.check(self.ask(*flags, step=step, **options), step)
        return self.events()

    def wait_until(self, condition):
        deadline = time.monotonic() + support.PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def entries(self):
        return sorted(self.cache.iterdir())


class Cache(MockTest):
    def test_code_is_compiled_once_and_kept_for_the_user_alone(self):
        self.assertEqual(self.solve(preexec_fn=lambda: os.umask(0)), ["called", "ran"])
        self.assertEqual(self.solve(), ["ran"])
        self.assertEqual([stat.S_IMODE(path.stat().st_mode)
                          for path in (self.cache, *self.entries())], [0o700, 0o600])

    def test_other_params_and_another_compiler_have_their_own_entries(self):
        self.solve()
        self.assertEqual(self.solve(step=4), ["called", "ran"])
        self.mock(COMPILE + " # a later release")
        self.assertEqual(self.solve(), ["called", "ran"])
        self.assertEqual(len(self.entries()), 3)

    def test_a_bad_entry_is_replaced(self):
        self.solve(step=4)
        other, = self.entries()
        self.solve()
        entry, = set(self.entries()) - {other}
        good = entry.read_bytes()
        (self.folder / "copy").write_bytes(good)
        harms = {"changed": lambda: entry.write_bytes(good[:4200] + b"\xcc" * 99 + good[4299:]),
                 "cut short": lambda: entry.write_bytes(good[:5000]),
                 "empty": lambda: entry.write_bytes(b""),
                 "swapped": lambda: entry.write_bytes(other.read_bytes()),
                 "writable": lambda: entry.chmod(0o666),
                 "a link": lambda: (entry.unlink(), entry.symlink_to(self.folder / "copy")),
                 "a pipe": lambda: (entry.unlink(), os.mkfifo(entry))}
        if os.geteuid() == 0:
            harms["another's"] = lambda: os.chown(entry, 1, 1)
        for name, harm in harms.items():
            harm()
            self.assertEqual(self.solve(), ["called", "ran"], name)
            self.assertEqual(self.solve(), ["ran"], name)

    def test_a_folder_that_is_not_private_is_neither_read_nor_written(self):
        self.solve()
        before = self.entries()
        self.cache.chmod(0o770)
        self.assertEqual(self.solve() + self.solve(step=4), ["called", "ran"] * 2)
        self.cache.chmod(0o700)
        if os.geteuid() == 0:
            os.chown(self.cache, 1, 1)
            self.assertEqual(self.solve(), ["called", "ran"])
            os.chown(self.cache, 0, 0)
        self.cache.symlink_to(self.cache.rename(self.folder / "elsewhere"))
        self.assertEqual(self.solve(), ["called", "ran"])
        self.assertEqual(self.entries(), before)

    def test_the_home_is_the_default_and_none_is_needed(self):
        self.env.update(XDG_CACHE_HOME="relative", HOME=str(self.folder))
        self.assertEqual(self.solve() + self.solve(), ["called", "ran", "ran"])
        self.assertEqual(len(os.listdir(self.folder / ".cache" / "grundy")), 1)
        for home in (None, str(self.log), str(self.folder / "absent")):
            self.env.update(XDG_CACHE_HOME=None, HOME=home)
            self.assertEqual(self.solve(), ["called", "ran"], home)
        self.assertEqual(list(self.folder.glob("absent/**/grundy")), [])

    def test_the_least_recently_used_and_stale_folders_go(self):
        self.solve()
        used, = self.entries()
        os.utime(used, (1, 1))
        fillers = [self.cache / f"{i:032x}" for i in range(12)]
        for i, filler in enumerate(fillers):
            filler.touch()
            os.truncate(filler, 5 << 20)
            os.utime(filler, (100 + i, 100 + i))
        for name in ("grundy-work-stale/rules.c", "grundy-work-fresh/rules.c", "notes"):
            self.write(self.cache / name, "")
        for name in ("grundy-work-stale", "notes"):
            os.utime(self.cache / name, (1, 1))
        self.assertEqual(self.solve() + self.solve(step=4), ["ran", "called", "ran"])
        self.assertEqual([filler.exists() for filler in fillers], [False] * 6 + [True] * 6)
        self.assertEqual([(self.cache / name).exists()
                          for name in (used, "grundy-work-stale", "grundy-work-fresh", "notes")],
                         [True, False, True, True])

    def test_runs_at_once(self):
        both = 'until [ "$(grep -c called "$LOG")" -ge 2 ]; do sleep 0.01; done'
        self.mock(f"{both}\n{COMPILE}")
        for process in [self.ask(), self.ask()]:
            self.check(process)
        self.assertEqual(sorted(self.events()), ["called", "called", "ran", "ran"])
        self.assertEqual((self.solve(), len(self.entries())), (["ran"], 1))

    def test_nothing_can_be_written(self):
        def forbid():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        self.assertEqual((self.solve(preexec_fn=forbid), self.entries()), ([], []))
        self.solve()
        self.assertEqual(self.solve(preexec_fn=forbid), [])

    if can_run(*OWN_MOUNTS, "mount -t tmpfs none /tmp"):
        def test_noexec_read_only_and_full_mounts(self):
            self.cache.parent.mkdir()
            for options in ("noexec", "ro", "size=4k"):
                script = (f"mount -t tmpfs -o {options} none cache && "
                          'mount -t tmpfs -o noexec none tmp && exec "$@"')
                self.assertEqual(self.solve(through=[*OWN_MOUNTS, script, "sh"]),
                                 ["called", "ran"], options)

    if not re.search(b"__[at]san_init", support.GRUNDY.read_bytes()) and can_run(
            *OLD_PROCESSOR, support.GRUNDY, "--version"):
        def test_another_processor_on_a_shared_home(self):
            self.solve()
            self.assertEqual(self.solve(through=OLD_PROCESSOR), ["called", "ran"])
            self.assertEqual((self.solve(), len(self.entries())), (["ran"], 2))


class Compilers(MockTest):
    def test_a_short_question_starts_none(self):
        self.env["GRUNDY_NATIVE"] = None
        self.assertEqual(self.solve(), [])
        self.assertFalse(self.cache.exists())

    def test_long_work_goes_over_to_native_code(self):
        self.env["GRUNDY_NATIVE"] = None
        self.start("solve", GAME, 9999, 9999, LONG, "--memory", "1G", "--patient")
        self.wait_until(lambda: "ran" in self.log.read_text())

    def test_gcc_and_clang(self):
        """Optimising, as they do for users. Clang is very slow to inline what is instrumented."""
        flags = {"gcc": "-finstrument-functions", "clang": "-finstrument-functions-after-inlining"}
        for name in filter(shutil.which, flags):
            self.mock(f'{name} "$@" {flags[name]} -x c "$LOG.c"', name=f"bin/{name}")
            self.env.update(GRUNDY_CC=None, PATH=str(self.folder / "bin"))
            self.assertEqual(self.solve(), ["called", "ran"], name)
            (self.folder / "bin" / name).unlink()

    def test_none_is_taken_from_the_current_folder(self):
        self.mock(COMPILE, name="cc")
        self.env.update(GRUNDY_CC=None, PATH=".::/absent")
        self.assertEqual(self.solve(), [])

    def test_one_that_refuses_the_tuned_flags(self):
        self.mock(f'case "$*" in *-march=native*|*-pipe*) exit 1;; esac\n{COMPILE}')
        self.assertEqual(self.solve(), ["called", "called", "ran"])

    def test_one_that_fails_is_silent(self):
        for script in ("echo out; echo error >&2; exit 1", "kill -9 $$", "exit 0",
                       'echo rubbish > "$2"', f'{COMPILE}; truncate -s 5000 "$2"',
                       f"{COMPILE}; exit 1"):
            self.mock(script)
            self.assertEqual((self.solve(), self.entries()), (["called"] * 2, []), script)

    def test_sigchld_may_be_ignored(self):
        def ignore():
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        self.assertEqual(self.solve(preexec_fn=ignore), ["called", "ran"])
        self.mock(f'{COMPILE}; truncate -s 5000 "$2"; exit 1')
        self.assertEqual(self.solve(preexec_fn=ignore), ["called"] * 2)

    def test_one_that_hangs_is_not_waited_for(self):
        self.mock(HANG)
        self.env["GRUNDY_NATIVE"] = None
        self.assertNotIn("ran", self.solve(LONG))
        self.assertEqual(self.entries(), [])

    def test_ctrl_c_stops_all_that_it_started(self):
        self.mock(HANG)
        process = self.ask(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.wait_until(lambda: "hanging" in self.log.read_text())
        process.send_signal(signal.SIGINT)
        self.assertIn(process.wait(support.PATIENCE), (130, -signal.SIGINT))
        pids = pathlib.Path(f"{self.log}.pids").read_text().split()
        self.wait_until(lambda: not any(map(is_alive, pids)))
        self.assertEqual(self.entries(), [])

    def test_it_is_given_no_descriptor_and_no_text_of_the_users(self):
        with open(self.folder / "held", "w") as held:
            self.mock(f'[ -e /dev/fd/{held.fileno()} ] && echo leaked >> "$LOG"\n'
                      f'echo "$@" >> "$LOG.given"; tee -a "$LOG.given" | {COMPILE}')
            self.write(GAME, RULES + '  move -> secret_pair(0, 0) if "secret"[secret_left % 6] < 0')
            self.assertEqual(self.solve(pass_fds=[held.fileno()]), ["called", "ran"])
        self.finish(self.start("eval", GAME, '"secret"[secret % 6] for secret in 1..99'))
        self.assertEqual(self.events(), ["called", "ran"])
        given = pathlib.Path(f"{self.log}.given").read_text()
        self.assertIn("native_code", given)
        self.assertNotIn("secret", given)

    def sweep(self, *words):
        output = self.finish(self.start("sweep", GAME, SEQUENCE, *words, "--json", "--threads", 2))
        return [{**row, "seconds": None} for row in json.loads(output)["rows"]]

    def test_a_sweep_soon_starts_no_more(self):
        self.mock(HANG)
        self.env["GRUNDY_NATIVE"] = None
        self.assertEqual(self.sweep("secret_step=1..20", "toil=5000"),
                         self.sweep("secret_step=1..20", "--no-native"))
        self.assertLessEqual(self.events().count("called"), 12)
        self.assertEqual(self.entries(), [])

    def test_each_row_of_a_sweep_runs_its_own_code(self):
        self.assertEqual(self.sweep("secret_step=1..4"), self.sweep("secret_step=1..4", "--plain"))
        self.assertGreaterEqual(self.events().count("ran"), 4)


class Switch(MockTest):
    def test_it_forbids_the_compiler_and_the_cache(self):
        self.assertEqual(self.solve("--no-native") + self.solve("--plain"), [])
        self.assertFalse(self.cache.exists())
        self.assertEqual(self.solve() + self.solve("--no-native"), ["called", "ran"])
        self.env["GRUNDY_NATIVE"] = "0"
        self.assertEqual(self.solve(LONG), [])

    def test_it_holds_in_a_sweep_and_after_an_edit_in_the_repl(self):
        query = "sg(secret_pair(19, 23))"
        self.finish(self.start("sweep", GAME, "secret_step=1..2", SEQUENCE, "--no-native"))
        lines = f"{query}\ndef one = 1\n{query}\nsolve 19 23 secret_step=5\n"
        self.finish(self.start("repl", GAME, "--no-native"), lines)
        self.assertEqual(self.events(), [])
        self.finish(self.start("repl", GAME), lines)
        self.assertGreaterEqual(self.events().count("ran"), 3)


class Report(MockTest):
    def backend(self, *arguments):
        kind = json.loads(self.finish(self.start("compile", *arguments, "--json")))["kinds"][0]
        self.assertIn(f"backend: {kind['backend']}, since {kind['backend_reason']}",
                      self.finish(self.start("compile", *arguments)))
        return f"{kind['backend']} {kind['backend_line']} {kind['backend_reason']}"

    def test_reasons_that_need_no_compiler(self):
        self.write("asks.game", "position p(a)\n  move -> p(a - 1)\n"
                                "  move -> p(a - 2) if [a, a > 9, [a]][1]\n")
        self.assertRegex(self.backend("asks.game"), "bytecode 3 .*gives up")
        self.assertRegex(self.backend("kayles"), "bytecode None a kernel")
        self.assertRegex(self.backend("wythoff"), "bytecode None a kernel")
        self.assertRegex(self.backend(GAME, "--plain"), "bytecode None --plain")
        self.assertRegex(self.backend(GAME, "--no-native"), "bytecode None --no-native")
        self.assertEqual(self.events(), [])

    def test_the_compiler_is_tried(self):
        self.write("edges.game", "position p(edges: list)\n"
                                 "  move -> p([e for e in edges if e[0] != f[1]]) for f in edges\n")
        for game in (GAME, "edges.game", "chomp"):
            self.assertRegex(self.backend(game), "native None")
        self.assertEqual(self.events(), ["called"])
        self.mock("exit 1")
        self.assertRegex(self.backend(GAME), "bytecode None the C compiler fails")
        self.env["GRUNDY_CC"] = "absent"
        self.assertRegex(self.backend(GAME), "bytecode None GRUNDY_CC names no program")
        self.env.update(GRUNDY_CC=None, PATH="/absent")
        self.assertRegex(self.backend(GAME), "bytecode None there is no cc")
