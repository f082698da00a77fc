"""Shell sessions that must come out as written: tests/cases/*.t, and the manual's examples.

A session is lines of `$ command`, each followed by what it prints on both streams. A line `> more`
continues a command, `...` stands for any number of lines, and `[2]` at the end is the exit status.

In a .t file, sessions are indented by two spaces, other lines are comments, and the status is 0
unless stated. In Markdown they are the ```console blocks, and any status but a crash will do. A
```game block whose first line is `# NAME.game` is first saved under that name.
"""

import dataclasses
import difflib
import os
import pathlib
import re
import subprocess
import tempfile

import support

FENCED_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclasses.dataclass
class Command:
    line: int
    text: str
    statuses: range
    expected: list = dataclasses.field(default_factory=list)


@dataclasses.dataclass
class GameFile:
    name: str
    text: str


def parse_session(lines, first_line, statuses):
    """Lines that are None are comments, and end the output of the command before them."""
    commands = []
    command = None
    for number, line in enumerate(lines, first_line):
        if line is None:
            command = None
        elif line.startswith("$ "):
            command = Command(number, line[2:], statuses)
            commands.append(command)
        elif command is None:
            if line.strip():
                raise ValueError(f"line {number}: output without a command")
        elif re.match(r">( |$)", line) and not command.expected:
            command.text += "\n" + line[2:]
        elif re.fullmatch(r"\[\d+\]", line) and statuses == range(1):
            command.statuses = range(int(line[1:-1]), int(line[1:-1]) + 1)
        else:
            command.expected.append(line)
    return commands


def parse(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".t":
        lines = [line[2:] if line[:2] in ("  ", "") else None for line in text.split("\n")]
        return parse_session(lines, 1, range(1))
    steps = []
    for block in FENCED_BLOCK.finditer(text):
        language, body = block.groups()
        name = re.match(r"# (\S+\.game)\n", body)
        if language == "game" and name:
            steps.append(GameFile(name[1], body))
        elif language == "console":
            steps += parse_session(body.split("\n"), text.count("\n", 0, block.start()) + 2,
                                   range(4))
    return steps


def tidy(lines):
    """Spaces at the end of a line, and blank lines at the end, cannot be seen in a transcript."""
    lines = [line.rstrip() for line in lines]
    while lines and not lines[-1]:
        lines.pop()
    return lines


def matches(expected, found):
    pattern = "".join("(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in expected)
    return re.fullmatch(pattern, "".join(line + "\n" for line in found)) is not None


def run_command(command, folder, environment):
    """Returns what went wrong, or None."""
    process = subprocess.run(
        ["bash", "-c", command.text], cwd=folder, env=environment, stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=support.PATIENCE, check=False)
    expected = tidy(command.expected)
    found = tidy(process.stdout.decode(errors="backslashreplace").split("\n"))
    if matches(expected, found) and process.returncode in command.statuses:
        return None
    difference = difflib.unified_diff(expected, found, "expected", "found", lineterm="")
    return "\n".join([f"$ {command.text}", *difference, f"exit status {process.returncode}"])


def run_file(path):
    """Runs a file's commands in one scratch folder. Returns (name, problem) for each."""
    results = []
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as programs:
        pathlib.Path(programs, "grundy").symlink_to(support.GRUNDY)
        environment = {**support.ENVIRONMENT, "PATH": programs + os.pathsep + os.environ["PATH"]}
        for step in parse(path):
            if isinstance(step, GameFile):
                pathlib.Path(folder, step.name).write_text(step.text, encoding="utf-8")
            else:
                name = f"{os.path.relpath(path, support.ROOT)}:{step.line}"
                results.append((name, run_command(step, folder, environment)))
    return results
