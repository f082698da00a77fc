"""grundy graph, against rules written again in Python and values recomputed from its own tables."""

import csv
import functools
import io
import itertools
import json
import os
import random
import re
import signal
import subprocess
import xml.etree.ElementTree as ElementTree

import support

SVG = "{http://www.w3.org/2000/svg}"


def mex(values):
    return next(n for n in itertools.count() if n not in values)


def heaps_of(name):
    return tuple(int(n) for n in re.findall(r"\d+", name) if n != "0")


def reachable(start, split):
    """The options of each sorted tuple of non-empty heaps; split(n) lists what a heap becomes."""
    graph, waiting = {}, [start]
    while waiting:
        heaps = waiting.pop()
        if heaps not in graph:
            graph[heaps] = {tuple(sorted(filter(None, heaps[:i] + left + heaps[i + 1:])))
                            for i, n in enumerate(heaps) for left in split(n)}
            waiting += graph[heaps]
    return graph


def nim(n):
    return [(k,) for k in range(n)]


def kayles(n):
    return [(a, n - k - a) for k in (1, 2) for a in range(n - k + 1)]


def targets(positions):
    return {node["id"]: {move["to_id"] for move in node["moves"]} for node in positions}


def outcomes(graph, misere):
    """By iteration to a fixed point, so that what is never decided is a draw."""
    known = {node: "N" if misere else "P" for node in graph if not graph[node]}
    for _ in graph:
        for node in graph.keys() - known.keys():
            after = {known.get(option) for option in graph[node]}
            if "P" in after or after == {"N"}:
                known[node] = "N" if "P" in after else "P"
    return {node: known.get(node, "D") for node in graph}


def drawn(svg, kind):
    """The lines of text and the shapes of each node or edge, by its name."""
    groups = [g for g in ElementTree.parse(svg).iter(SVG + "g") if g.get("class") == kind]
    return {g.findtext(SVG + "title"): ([text.text.strip() for text in g.iter(SVG + "text")],
                                        g.findall(SVG + "path")) for g in groups}


class GraphTest(support.GrundyTest):
    def rows(self, *words):
        return list(csv.DictReader(io.StringIO(self.grundy(*words, "--format", "csv").stdout)))


class Tables(GraphTest):
    def assert_outcomes(self, positions, misere):
        expected = outcomes(targets(positions), misere)
        for node in positions:
            self.assertEqual(node["outcome"], expected[node["id"]], node)
            for move in node["moves"]:
                self.assertEqual(move["wins"], expected[move["to_id"]] == "P", node)
                self.assertEqual(move["to"], positions[move["to_id"]]["position"])

    def test_sums_have_the_moves_of_the_rules(self):
        for game, split, start in [("nim", nim, (3, 1, 2)), ("kayles", kayles, (5, 0, 4))]:
            for options in [[], ["--misere"], ["--plain"]]:
                positions = self.answer("graph", game, *start, *options)["positions"]
                expected = reachable(tuple(sorted(filter(None, start))), split)
                self.assertEqual(len(positions), len(expected))
                self.assertEqual({heaps_of(node["position"]):
                                  {heaps_of(move["to"]) for move in node["moves"]}
                                  for node in positions}, expected)
                self.assert_outcomes(positions, "--misere" in options)

    def test_each_value_is_the_mex_of_its_options(self):
        self.write("odd.game", 'position 行(s: text, g: game)\n'
                               '  move -> 行(s[..i - 1], g) + 行(s[i + 1..], 0) for i in indices(s)\n'
                               '  move -> 行(s, h) for h in options(g)\n')
        for words in [("wythoff", 3, 3), ("chomp", "h=2", "w=3"), ("grundy", 9), ("0.137", 9),
                      ("odd", '行("a,\\"", 行("xy", 0))')]:
            positions = self.answer("graph", *words)["positions"]
            self.assertGreater(len(positions), 5)
            for node, options in targets(positions).items():
                self.assertEqual(positions[node]["sg"], mex({positions[o]["sg"] for o in options}))
            self.assert_outcomes(positions, misere=False)

    def test_loopy_sums_on_random_roads(self):
        chance = random.Random(7)
        seen = set()
        for trial in range(8):
            roads = [[v, w] for v in range(1, 6) for w in chance.sample(range(6), 1 + v % 2)]
            misere = ["--misere"] * (trial % 2)
            answer = self.answer("graph", "traffic", 5, 4, f"edges={roads}", *misere)
            positions = answer["positions"]
            self.assertEqual(
                {heaps_of(node["position"]): {heaps_of(move["to"]) for move in node["moves"]}
                 for node in positions},
                reachable((4, 5), lambda n: [(w,) for v, w in roads if v == n]))
            self.assert_outcomes(positions, bool(misere))
            for node in positions if not misere else []:
                seen.add(node["outcome"])
                finite = {positions[move["to_id"]]["sg"] for move in node["moves"]} - {None}
                self.assertEqual(node["infinite"], sorted(finite) if node["sg"] is None else None)
        self.assertEqual(seen, set("PND"))

    def test_margins_and_best_moves(self):
        self.write("g.game", "position heap(n)\n"
                             "  move -> heap(n - k) scores s * k for k in {1, 3}, s in [-1, 2]\n")

        @functools.cache
        def margin(heaps):
            return max((s * k - margin(heaps[:i] + (n - k,) + heaps[i + 1:])
                        for i, n in enumerate(heaps) for k in (1, 3) if k <= n for s in (-1, 2)),
                       default=0)

        rows = self.rows("graph", "g", 4, 5)
        self.assertEqual({row["best"] for row in rows}, {"true", "false", ""})
        for row in rows:
            self.assertEqual(int(row["margin"]), margin(heaps_of(row["position"])))
            if row["to"]:
                lead = int(row["score"]) - margin(heaps_of(row["to"]))
                self.assertEqual(row["best"] == "true", lead == int(row["margin"]))
        self.assertEqual(self.answer("graph", "g", 4, 5)["positions"][0]["margin"], margin((4, 5)))

    def test_csv_says_what_json_says(self):
        words = ("graph", "wythoff", 2, 3, "--depth", 1)
        expected = [[str(field).lower() if isinstance(field, bool) else str(field) for field in
                     [node["id"], node["position"], node["sg"], node["outcome"], node["cut"],
                      *(move.get(key, "") for key in ("label", "to_id", "to", "wins"))]]
                    for node in self.answer(*words)["positions"] for move in node["moves"] or [{}]]
        self.grundy(*words, "-o", "t.CSV")
        with open(self.folder / "t.CSV", newline="") as file:
            self.assertEqual(list(csv.reader(file))[1:], expected)

    def test_depth_cuts_the_moves_and_not_the_values(self):
        answer = self.answer("graph", "bash", "1e18", "--depth", 2)
        self.assertEqual([(heaps_of(node["position"]), node["sg"], node["cut"], len(node["moves"]))
                          for node in answer["positions"]],
                         [((10**18 - k,), -k % 4, k > 3, 3 * (k <= 3)) for k in range(7)])
        self.assertEqual((answer["complete"], answer["basis"]), (False, "period"))
        self.assertTrue(self.answer("graph", "nim", 1, "--depth", 1)["complete"])

    def test_a_formula_is_owned_up_to(self):
        words = ("graph", "fat_cat", "1e9", "1e9", "1e9", "--depth", 1)
        answer = self.answer(*words)
        self.assertEqual([node["outcome"] for node in answer["positions"]], list("PNNN"))
        self.assertEqual(answer["basis"], "formula")
        self.assertIn("formula, which is proved", self.grundy(*words).stdout)
        self.assertIn("formula, which is proved", self.grundy(*words, "--format", "csv").stderr)


class Pictures(GraphTest):
    def test_the_marks_do_not_need_colour(self):
        positions = self.answer("graph", "nim", 1, 2, 3)["positions"]
        self.grundy("graph", "nim", 1, 2, 3, "-o", "g.svg")
        nodes, edges = drawn(self.folder / "g.svg", "node"), drawn(self.folder / "g.svg", "edge")
        for node in positions:
            lines, borders = nodes[f"n{node['id']}"]
            self.assertEqual(lines, [node["position"], f"{node['outcome']}, value {node['sg']}"])
            self.assertEqual(len(borders), 2 if node["outcome"] == "P" else 1)
            for move in node["moves"]:
                lines, [line] = edges.pop(f"n{node['id']}->n{move['to_id']}")
                self.assertEqual((lines, "stroke-width" in line.attrib),
                                 ([move["label"]], move["wins"]))
        self.assertEqual(edges, {})

    def test_parallel_moves_share_an_arrow(self):
        self.write("g.game", 'position p(n)\n  move "way {k / 2}" -> p(n - 1) for k in 0..9\n')
        self.grundy("graph", "g", 2, "--depth", 1, "-o", "g.svg")
        self.assertEqual(drawn(self.folder / "g.svg", "edge")["n0->n1"][0],
                         ["way 0", "way 1", "way 2", "and 2 more"])
        self.assertIn("stroke-dasharray", drawn(self.folder / "g.svg", "node")["n1"][1][0].attrib)

    def test_labels_stay_text(self):
        labels = ['say "hi", go', "back\\", "<b>bold</b>", "&amp; &#65; &", "\\N \\l \\G \\n",
                  "=1+1", "'quoted", "取石子", '"]; x -> y']
        self.write("g.game", "position p(n, s: text)\n" + "".join(
            f"  move {text} -> p({n}, {text}) if n == 0\n" for n, text in
            enumerate((json.dumps(label, ensure_ascii=False) for label in labels), 1)))
        words = ("graph", "g", 'p(0, "")')
        moves = self.answer(*words)["positions"][0]["moves"]
        self.assertEqual([move["label"] for move in moves], labels)
        self.assertEqual([row["label"] for row in self.rows(*words) if row["to"]],
                         ["'" * (label[0] in "='") + label for label in labels])
        self.grundy(*words, "-o", "g.svg")
        self.assertCountEqual([lines for lines, _ in drawn(self.folder / "g.svg", "edge").values()],
                              [[label] for label in labels])
        nodes = drawn(self.folder / "g.svg", "node")
        for move in moves:
            self.assertEqual(nodes[f"n{move['to_id']}"][0][0], move["to"])

    def test_no_label_breaks_the_picture(self):
        self.write("g.game", 'position p(n)\n  move "a\\nb" -> p(n - 1)\n'
                             '  move "\\u{ffff}\\u{202e}" -> p(n - 2)\n'
                             f'  move "{"&" * 40000}" -> p(n - 3)\n')
        self.grundy("graph", "g", 3, "-o", "g.svg")
        self.assertEqual(len(drawn(self.folder / "g.svg", "edge")), 6)

    def test_the_manual_shows_todays_picture(self):
        self.grundy("graph", "kayles", 4, "-o", "g.svg")
        for kind in ("node", "edge"):
            fresh, kept = ({name: (lines, len(shapes)) for name, (lines, shapes) in
                            drawn(path, kind).items()}
                           for path in (self.folder / "g.svg", support.ROOT / "docs" / "graph.svg"))
            self.assertEqual(kept, fresh)

    def test_the_name_of_the_file_chooses_the_format(self):
        for name, start in [("a.gv", b"digraph"), ("a.json", b'{"start"'), ("a.png", b"\x89PNG"),
                            ("a b;$(x).pdf", b"%PDF")]:
            self.assertEqual(self.answer("graph", "nim", 2, "-o", name)["move_count"], 3)
            self.assertTrue((self.folder / name).read_bytes().startswith(start), name)


class Refusals(support.GrundyTest):
    def test_too_large_to_read(self):
        self.write("same.game", "position p(n)\n  move -> p(0) for k in 1..n\n")
        for words in [("nim", "1e18"), ("bash", "1e18"), ("nim", 32), ("same", "1e18"),
                      ("bash", 100, "m=1"), ("nim", 3, "--limit", 3)]:
            self.assertIn("--limit", self.grundy("graph", *words, status=3).stderr)
        self.grundy("graph", "bash", 99, "m=1")
        self.grundy("graph", "nim", 32, "--limit", 200)
        self.assertEqual(len(self.answer("graph", "nim", 40)["positions"]), 41)
        error = self.error("graph", "nim", "1e18", "--memory=4M", status=3)
        self.assertIn("--memory", error["hint"])

    def test_a_table_far_beyond_the_memory_is_refused_before_it_is_full(self):
        error = self.error("graph", "nim", 90000, "--memory=16G", "--time=20", status=3)
        self.assertIn("at least 90001 positions", error["message"])
        self.assertIn("--patient", error["hint"])

    def test_moves_that_are_never_all_listed(self):
        self.write("g.game", "position p(n)\n  move -> p(0) for k in 1..n if k % 7 == 8\n")
        self.grundy("graph", "g", "1e18", "--limit", 1, status=3)

    def test_bad_input(self):
        self.write("round.game", "position p(n)\n  move -> p(1 - n)\n")
        for words, message in [
                (("graph", "nim", 1, "-o", "a.bmp"), "does not say what to write"),
                (("graph", "nim", 1, "-o", "a.csv", "--format", "dot"), "different formats"),
                (("graph", "nim", 1, "--format", "bfile"), "b-file"),
                (("graph", "nim", 1, "--format", "svg"), "-o FILE.svg"),
                (("graph", "nim", 1, "-o", "no/a.dot"), "cannot write no/a.dot"),
                (("graph", "round", 1), "loopy"),
                (("table", "nim", "--format", "dot"), "only `grundy graph`"),
                (("sweep", "bash", "m=1..2", "--format", "dot"), "only `grundy graph`")]:
            self.assertIn(message, self.grundy(*words, status=2).stderr)

    def fake_dot(self, script):
        (self.folder / self.write("bin/dot", f"#!/bin/sh\n{script}\n")).chmod(0o755)
        return {"PATH": f"{self.folder / 'bin'}{os.pathsep}{os.environ['PATH']}"}

    def test_a_failure_of_graphviz_keeps_the_old_file(self):
        words = ("graph", "nim", 2, "-o", self.write("g.svg", "old"))
        missing = self.error(*words, env={"PATH": str(self.folder)})
        self.assertIn("apt install graphviz", missing["hint"])
        for script, message in [("echo '<svg'; echo no layout >&2; exit 1", "no layout"),
                                ("echo '<svg'; kill -9 $$", "signal 9"), ("true", "no picture")]:
            self.assertIn(message, self.error(*words, env=self.fake_dot(script))["message"])
        self.grundy(*words, "--time", 0.3, env=self.fake_dot("exec sleep 999"), status=3)
        self.assertEqual((self.folder / "g.svg").read_text(), "old")

    def test_an_interrupt_ends_graphviz(self):
        os.mkfifo(self.folder / "started")
        environment = {**support.ENVIRONMENT, **self.fake_dot("echo $$ > started; exec sleep 999")}
        with subprocess.Popen([support.GRUNDY, "graph", "nim", "2", "-o", "g.svg"], cwd=self.folder,
                              env=environment, stderr=subprocess.DEVNULL) as process:
            # Read by another process, so that waiting for it can time out.
            child = int(subprocess.check_output(["cat", "started"], cwd=self.folder,
                                                timeout=support.PATIENCE))
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(support.PATIENCE), 130)
        self.assertRaises(ProcessLookupError, os.kill, child, 0)
        self.assertFalse((self.folder / "g.svg").exists())
