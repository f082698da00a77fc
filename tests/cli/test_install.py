"""What `make install` installs. `make distcheck` tries the tarball and the package."""

import json
import os
import pathlib
import re
import subprocess
import tempfile
import unittest

import support

SOURCES = support.ROOT / "runtime" / "install"
EXAMPLES = {path.stem for path in support.ROOT.glob("examples/*.game")}


def make(*arguments, status=0, flags=("-s",), env=None):
    """Runs make, which is told never to build the program under test again."""
    build = os.path.relpath(support.GRUNDY.parent, support.ROOT)
    env = {name: value for name, value in support.ENVIRONMENT.items()
           if name not in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "PREFIX", "DESTDIR", "V")
           } | (env or {})
    process = subprocess.run(
        ["make", *flags, f"BUILD={build}", "-o", f"{build}/grundy", *arguments], cwd=support.ROOT,
        env=env, capture_output=True, text=True, timeout=support.PATIENCE, check=False)
    assert process.returncode == status, process.stderr
    return process


def paths_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*")}


def found_in(path, pattern):
    return set(re.findall(pattern, (support.ROOT / path).read_text(), re.MULTILINE))


def command_names():
    overview = support.run("--help").stdout
    return re.findall(r"^  ([a-z]+) ", overview.split("Commands:")[1].split("\n\n")[0], re.M)


def option_names():
    return found_in("runtime/clients/cli/options.c", r'\[FLAG_\w+\] =\s*\{\s*"(--[\w-]+)"')


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.stage = pathlib.Path(scratch.name)
        make("install", f"DESTDIR={cls.stage}")
        cls.prefix = cls.stage / "usr" / "local"

    def test_the_program_runs_elsewhere(self):
        output = subprocess.check_output([self.prefix / "bin" / "grundy", "period", "kayles"],
                                         cwd=self.stage, env=support.ENVIRONMENT, text=True)
        self.assertIn("Period 12, preperiod 71: proved.", output)

    def test_every_part_is_there_for_everyone_to_read(self):
        wanted = {"bash-completion/completions/grundy", "zsh/site-functions/_grundy",
                  "vim/vimfiles/syntax/grundy.vim", "vim/vimfiles/ftdetect/grundy.vim",
                  *(f"doc/grundy/examples/{name}.game" for name in EXAMPLES),
                  *(f"doc/grundy/docs/{name}" for name in paths_under(support.ROOT / "docs"))}
        self.assertEqual(wanted - paths_under(self.prefix / "share"), set())
        self.assertEqual({path.stat().st_mode & 0o777 for path in self.prefix.rglob("*")},
                         {0o644, 0o755})

    def test_the_man_page_has_every_command_and_option(self):
        page = (self.prefix / "share/man/man1/grundy.1").read_text().replace("\\-", "-")
        self.assertEqual(re.findall(r'^\.SS "grundy (\w+)', page, re.M), ["GAME", *command_names()])
        self.assertEqual(set(re.findall(r"^\.TP\n\\fB(--[\w-]+)", page, re.M)), option_names())
        self.assertIn("/usr/local/share/doc/grundy", page)
        self.assertNotIn(str(self.stage), page)
        self.assertNotRegex(page, "@[A-Z]+@")

    def test_the_extension_names_its_own_files(self):
        folder = self.prefix / "share/grundy/vscode"
        package = json.loads((folder / "package.json").read_text())
        self.assertEqual(f"grundy {package['version']}\n", support.run("--version").stdout)
        [language], [grammar] = (package["contributes"][key] for key in ("languages", "grammars"))
        self.assertEqual(json.loads((folder / grammar["path"]).read_text())["scopeName"],
                         grammar["scopeName"])
        self.assertIn("comments", json.loads((folder / language["configuration"]).read_text()))


class Making(support.GrundyTest):
    def test_uninstall_removes_exactly_what_was_installed(self):
        places = f"DESTDIR={self.folder}/a stage", "PREFIX=/it's \"here\""
        prefix = "a stage/it's \"here\""
        self.write(f"{prefix}/bin/other", "")
        (self.folder / prefix / "share/man/man1").mkdir(parents=True)
        before = paths_under(self.folder)
        make("install", *places)
        self.assertIn(f"{prefix}/bin/grundy", paths_under(self.folder))
        self.write(f"{prefix}/share/doc/grundy/mine.game", "")
        make("uninstall", *places)
        mine = {f"{prefix}/share/doc{end}" for end in ("", "/grundy", "/grundy/mine.game")}
        self.assertEqual(paths_under(self.folder), before | mine)
        self.assertIn("Nothing to remove", make("uninstall", *places).stdout)

    def test_installing_replaces_an_earlier_version(self):
        self.write("share/grundy/obsolete", "")
        self.write("share/grundy/installed",
                   "share/\nshare/grundy/\nshare/grundy/installed\nshare/grundy/obsolete\n")
        make("install", f"PREFIX={self.folder}")
        self.assertNotIn("share/grundy/obsolete", paths_under(self.folder))
        make("uninstall", f"PREFIX={self.folder}")
        self.assertEqual(paths_under(self.folder), set())

    def test_every_core_is_used_unless_the_user_says_otherwise(self):
        def jobs(*arguments, **env):  # nproc believes OMP_NUM_THREADS
            flags = make("--eval", "flags other:; @echo $$MAKEFLAGS", "flags", *arguments,
                         env={"OMP_NUM_THREADS": "7", **env}).stdout
            return max(map(int, re.findall(r"-j(\d+)", flags)), default=1)

        self.assertEqual([jobs(), jobs("-j1"), jobs("-j3"), jobs(MAKEFLAGS="-j1"),
                          jobs(MAKEFLAGS="-j3"), jobs("other")], [7, 1, 3, 1, 3, 1])

    def test_commands_are_shown_only_on_request(self):
        goal = f"BUILD={self.folder}", f"{self.folder}/runtime/base/arena.o"
        self.assertRegex(make(*goal, flags=()).stdout, r"^Compiling into .*V=1.*\n$")
        self.assertEqual(make("-B", *goal).stdout, "")
        self.assertIn(" -c -o ", make("-B", *goal, "V=1", flags=()).stdout)

    def test_a_missing_library_is_named(self):
        for header, package in [("xxhash", "libxxhash-dev"), ("histedit", "libedit-dev"),
                                ("jansson", "libjansson-dev")]:
            self.write(f"include/{header}.h", "#error as good as missing\n")
            process = make(f"BUILD={self.folder}", f"CPPFLAGS=-I{self.folder}/include",
                           f"{self.folder}/found/{header}", status=2)
            self.assertRegex(process.stderr, f"needs {header}.h .*{package}.*make deps")


class Completion(support.GrundyTest):
    def offers(self, *words):
        lines = self.grundy("__complete", *words).stdout.splitlines()[1:]
        return [line.split("\t")[0] for line in lines]

    def tab(self, line):
        """What the bash script replies, to a line that is split as bash would split it."""
        words = re.findall(r"[=@]+|[^ =@]+|(?<= )$", line)
        script = ('. "$1"; COMP_LINE=$2; COMP_POINT=${#2}; last=$3; shift 3; COMP_WORDS=("$@"); '
                  'COMP_CWORD=$(($# - 1)); _grundy grundy "$last"; '
                  'printf "%s\\n" "${COMPREPLY[@]}"')
        last = re.search(r"@?[^ =@]*$", line)[0]
        path = f"{support.GRUNDY.parent}:{os.environ['PATH']}"
        output = subprocess.check_output(
            ["bash", "-c", script, "bash", SOURCES / "completion.bash", line, last, *words],
            cwd=self.folder, env={**support.ENVIRONMENT, "PATH": path}, text=True)
        return sorted(filter(None, output.splitlines()))

    def test_commands_examples_and_options_are_those_of_the_help(self):
        commands = command_names()
        self.assertEqual(self.offers(""), commands)
        self.assertEqual(self.offers("help", "")[:len(commands)], commands)
        self.assertEqual(self.offers("help", "mis"), ["misere"])
        self.assertEqual(set(self.offers("solve", "")), EXAMPLES)
        for command in "table", "graph", "eval":
            listed = re.findall(r"^  (--[\w-]+)", self.grundy("help", command).stdout, re.M)
            self.assertCountEqual(self.offers(command, "-"), listed)

    def test_the_values_offered_are_those_accepted(self):
        formats = ["text", "csv", "json", "bfile", "latex", "dot"]
        for words in ["table", "nim", "--to", 2], ["graph", "nim", 1], ["sweep", "bash", "m=1..2"]:
            accepted = [name for name in formats
                        if support.run(*words, "--format", name).returncode == 0]
            self.assertCountEqual(self.offers(*words, "--format", ""), accepted)
        self.assertEqual(self.offers("play", "--first", ""), ["human", "computer"])
        orders = self.offers("table", "--order", "")
        self.assertEqual(orders, ["rows", "antidiagonals"])
        for order in orders:
            self.grundy("table", "wythoff", "--to", 2, "--format", "bfile", "--order", order)
        styles = self.offers("solve", "--numbers", "")
        self.assertIn("1,234.5", styles)
        self.grundy("--version", *(f"--numbers={style}" for style in styles))

    def test_bash(self):
        self.write("kay two.game", "param width = 1 param 高 = 2 def wide = 3 position p(n)")
        self.write("mine.game", "use bash param wall = 1")
        self.write("broken.game", "param width = (")
        self.write("kay.txt", "")
        self.write("kayak/edges.txt", "")
        for line, replies in [
                ("grundy per", ["period"]),
                ("grundy --time 5 period kay", ["kay two.game", "kayak", "kayles"]),
                ("grundy check nim kayl", ["kayles"]),
                ("grundy solve nim --use kayl", ["kayles"]),
                ("grundy table nim --against kay.", ["kay.txt"]),
                ("grundy table nim --format=c", ["csv"]),
                ("grundy table nim --to ", []),
                ("grundy explain nim --check", []),
                ("grundy table nim --to=5 --check", ["--checkpoint"]),
                ("grundy bash ", ["m="]),
                ("grundy solve k=1 mine.game ", ["wall="]),
                ("grundy solve broken ", []),
                ("grundy solve dag edges=@kaya", ["@kayak/"]),
                ("grundy solve nim @kayak/", ["@kayak/edges.txt"])]:
            self.assertEqual(self.tab(line), replies, line)
        self.assertEqual(self.offers("solve", "kay two", ""), ["width=", "高="])


class Highlighting(unittest.TestCase):
    def check(self, words_of):
        """`words_of` gives the words of the rules whose names end as its arguments do."""
        self.assertEqual(words_of("statement", "keyword", "control", "constant", "language"),
                         found_in("lang/syntax/lexer.l", r'^"([a-z_]+)"\s+return'))
        self.assertEqual(words_of("builtin", "function"),
                         found_in("runtime/vm/builtins.c", r'^    \{"(\w+)",'))
        self.assertEqual(words_of("type"),
                         found_in("lang/syntax/statements.c", r'\[FIELD_\w+\] = "(\w+)"')
                         | {"signed"})

    def test_vim_knows_the_words_of_the_language(self):
        rules = found_in(SOURCES / "vim/syntax/grundy.vim", r"^syntax \w+ grundy(\w+) (.*)")
        self.check(lambda *names: {word for name, rule in rules if name.lower() in names
                                   for word in re.findall(r"(?<![\\\w])[a-z]\w+", rule)})

    def test_the_textmate_grammar_does_too(self):
        rules = json.loads((SOURCES / "vscode/grundy.tmLanguage.json").read_text())["patterns"]
        named = [(rule.get("captures", {"1": rule})["1"]["name"], rule.get("match"))
                 for rule in rules]
        self.check(lambda *names: {word for name, rule in named if name.split(".")[-2] in names
                                   for word in re.findall(r"(?<![\\\w])[a-z]\w+", rule)})
