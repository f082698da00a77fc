"""No message that the playground can show names an option or a command that it lacks.

A message names one only through runtime/base/wording.h. Each such name must be a control of the
page, or lie in [[advice]] that the library then leaves out, or be listed here as out of its reach.
"""

import re
import unittest

from support import ROOT

PAGE = ROOT / "runtime/clients/web/page"
ANY = None

# What the page never meets: for each reason, a file or folder under runtime/, and its names.
OUT_OF_REACH = {
    "it never asks that question": {
        "api/draft/": ANY, "api/questions/compare.c": ANY, "api/questions/edit.c": ANY,
        "api/questions/manual.c": ANY, "analysis/table/against.c": ANY,
        "analysis/sweep/sweep.c": {"out"},
    },
    "it has no files to read or write": {
        "formats/": ANY, "analysis/checkpoint/": ANY, "api/questions/pictures.c": ANY,
        "analysis/prove/certificate.c": ANY, "session/graphs.c": {"@"},
        "api/questions/graph.c": {"format"}, "api/questions/plot.c": {"output"},
    },
    "it answers an option that the page never gives": {
        "api/load.c": {"numbers"}, "api/questions/rows.c": {"order"},
        "api/questions/sweep.c": {"shard", "game", "unmet"}, "report/answers/sweep.c": {"merge"},
        "api/questions/table.c": {"columns", "format", "order"},
        "analysis/table/terms.c": {"order"}, "session/session.c": {"plain", "no_native"},
        "solve/plan.c": {"plain"},
    },
    "it repeats the name of an option that was given": {"api/options.c": {"name", "option->name"}},
    "it is in a format that the page never asks for": {
        "report/answers/look.c": {"question"}, "report/table/summary.c": {"json"},
        "report/table/table.c": {"format"},
    },
    "it is in the dialogue of a numbered menu of moves": {
        "analysis/play/typed_moves.c": {"`help`"},
    },
}

TOKEN = re.compile(r"""/\*.*?\*/|'(?:\\.|[^'\\])'|((?:"(?:\\.|[^"\\\n])*"\s*(?:PRI\w+\s*)?)+)""",
                   re.S)
# Its first argument, the context, may hold a call.
WORDED = re.compile(r'\b(WORDING|wording_of)\((?:[^(),]|\([^()]*\))+,\s*"?([\w>-]+)')
COMMANDS = "|".join(name for path in (ROOT / "runtime/clients/cli").rglob("*.c") for name in
                    re.findall(r'_command = \{\s*\.name = "(\w+)"', path.read_text()))
# `graph` is a word of the language too, so it counts only after `grundy`.
UNWORDED = re.compile(rf"`(?!graph)(?:{COMMANDS})`|\bgrundy (?:{COMMANDS})\b"
                      r"|\bNAME=|(?<=[ =])@")


def controls():
    text = (PAGE / "engine/wording.ts").read_text()
    return dict(re.findall(r'^  \["(\w+)", "“?(.+?)”?"\],$', text, re.M))


def names_in(source):
    """What a file's messages name whether or not the client has it."""
    names = {found[2] for found in WORDED.finditer(source)
             if found[1] == "WORDING" or ".is_offered" not in source[found.end():][:200]}
    for run in TOKEN.findall(source):
        words = re.sub(r"\[\[.*?\]\]", "", "".join(re.findall(r'"((?:\\.|[^"\\])*)"', run)))
        names.update(UNWORDED.findall(words))
        if re.search("SENTENCE|sentence_of|SLATE_SAY", source):
            names.update(re.findall(r"\{([a-z_]+)[ }]", words))
    return names


def is_out_of_reach(path, name):
    return any(path.startswith(f"runtime/{place}") and (names is ANY or name in names)
               for places in OUT_OF_REACH.values() for place, names in places.items())


class Wording(unittest.TestCase):
    def test_each_name_is_a_control_of_the_page_or_out_of_its_reach(self):
        paths = [path.relative_to(ROOT).as_posix() for top in ("lang", "runtime")
                 for path in (ROOT / top).rglob("*.[chly]")]
        strays = [f"{path}: {name}" for path in sorted(paths)
                  if not path.startswith(("runtime/clients/", "runtime/base/wording."))
                  for name in names_in((ROOT / path).read_text()) - set(controls())
                  if not is_out_of_reach(path, name)]
        self.assertEqual(strays, [], "put the advice in [[ ]], or give the page that control")

    def test_each_control_is_on_the_page(self):
        markup = "".join(path.read_text() for path in PAGE.rglob("*.html"))
        labels = {label.strip() for label in re.findall(r">([^<>]+)<", markup)}
        self.assertEqual(set(controls().values()) - labels, set())

    def test_each_way_to_name_one_is_seen(self):
        for source, names in (
                ('fail(c, WORDING(pool_context(pool), "limit", "N"));', {"limit"}),
                ('fail(c, wording_of(c, "limit", NULL).text);', {"limit"}),
                ('SENTENCE(c, "give {limit N}[[ or " "{patient}]]")', {"limit"}),
                ('"try `sweep`, or grundy prove"', {"`sweep`", "grundy prove"}),
                ('"write m=@FILE" /* `sweep` */', {"@"}),
                ('if (wording_of(c, "time", NULL).is_offered) {', set())):
            self.assertEqual(names_in(source), names, source)
