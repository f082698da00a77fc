"""`grundy play`, against brute forces that search each sum as a whole."""

import json
import math
import random
import re
import subprocess

import support
from support import GrundyTest
from test_conventions import GRAPH_GAME, loopy_moves, play_out, whole_graph


class Match:
    """A dialogue in JSON."""

    def __init__(self, test, *arguments):
        self.process = subprocess.Popen(
            [support.GRUNDY, "play", *map(str, arguments), "--json"], cwd=test.folder, text=True,
            env=support.ENVIRONMENT, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL)
        self.test = test
        self.scene = json.loads(self.process.stdout.readline())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate(timeout=support.PATIENCE)
        self.test.assertEqual(self.process.returncode, 0)

    def say(self, line):
        print(line, file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline())
        self.scene = answer if "history" in answer else self.scene
        return answer


def state_of(position):
    return tuple(sorted(map(int, re.findall(r"\d+", position))))


class Strength(GrundyTest):
    def check_match(self, chance, convention, moves):
        start = tuple(sorted(chance.randrange(len(moves)) for _ in range(chance.randint(1, 2))))
        game = self.write("g.game", GRAPH_GAME.format(convention=convention, moves=moves))
        first = chance.choice(["human", "computer"])
        with Match(self, game, *start, "--first", first) as match:
            while not match.scene["over"] and len(match.scene["history"]) < 12:
                match.say(chance.randint(1, len(match.scene["moves"])))
        history = match.scene["history"]
        graph = whole_graph(moves, [state_of(ply["from"]) for ply in history])
        known = play_out(graph, "misere" in convention)
        for ply in history:
            before, after = state_of(ply["from"]), state_of(ply["to"])
            self.assertIn(after, graph[before])
            if ply["player"] == "computer" and before in known:
                self.assertEqual(known[after][1], known[before][1] - 1, (moves, ply))
            elif ply["player"] == "computer":
                self.assertNotIn(after, known, (moves, ply))
        if match.scene["over"] and history:
            self.assertEqual(match.scene["winner"] == history[-1]["player"],
                             "misere" not in convention)
        return len(history)

    def test_wins_fastest_loses_slowest_and_keeps_draws(self):
        chance = random.Random(1)
        for convention in ["", "misere", "loopy", "loopy misere"]:
            plies = 0
            for _ in range(12):
                moves = loopy_moves(chance)
                if "loopy" not in convention:
                    moves = [[parts for parts in options if all(w < v for w in parts)]
                             for v, options in enumerate(moves)]
                plies += self.check_match(chance, convention, moves)
            self.assertGreater(plies, 10)

    def test_scoring_play_reaches_the_margin(self):
        game = self.write("row.game", """position row(xs: list)
          move "left" -> row(xs[1..]) scores xs[0] if xs != []
          move "right" -> row(xs[..len(xs) - 2]) scores xs[len(xs) - 1] if xs != []""")
        # Of 3 9 1 2 the first player can have 9 + 2, and the second can keep 3 + 1.
        with Match(self, game, 3, 9, 1, 2, "--first", "computer") as match:
            while not match.scene["over"]:
                match.say(match.say("hint")["hint"]["label"])
        self.assertEqual(match.scene["scores"], {"human": 4, "computer": 11})
        self.assertEqual(match.scene["winner"], "computer")

    def test_huge_nim_is_won_by_boutons_rule_and_lost_slowly(self):
        big = 10**18
        with Match(self, "nim", big, big - 5) as match:
            self.assertEqual(match.say(f"{big} -> 123456789012")["position"],
                             "nim(123456789012) + nim(123456789012)")
        with Match(self, "nim", big, big, "--first", "computer") as match:
            self.assertEqual(state_of(match.scene["position"]), (big - 1, big))

    def test_a_long_game_by_formula_is_never_given_away(self):
        with Match(self, "wythoff", 1000000, 1700000, "--first", "computer") as match:
            for _ in range(50):
                low, high = state_of(match.scene["position"])
                self.assertEqual(low, (high - low + math.isqrt(5 * (high - low) ** 2)) // 2)
                match.say(1)


class Typing(GrundyTest):
    def first_move(self, game, *position, line):
        with Match(self, game, *position) as match:
            return match.say(line)["history"][0]["to"]

    def test_ways_to_name_a_move(self):
        for line in ["1 4", "to nim(1) + nim(4)", "nim(4) + nim(1)", "nim(3) -> nim(1)", "3 → 1"]:
            self.assertEqual(self.first_move("nim", 3, 4, line=line), "nim(1) + nim(4)")
        for line in ["2", " Take  2 ", "to 8", "bash(8)", "-> 8"]:
            self.assertEqual(self.first_move("bash", 10, line=line), "bash(8)")
        self.assertEqual(state_of(self.first_move("kayles", 5, line="to 3")), (0, 3))

    def test_results_among_too_many_moves(self):
        big = 10**17
        for game, start, wanted in [("wythoff", (big, big + 7), (999, 1006)),
                                    ("kayles", (big,), (12345678901, big - 12345678903))]:
            line = " ".join(map(str, wanted))
            self.assertEqual(state_of(self.first_move(game, *start, line=line)), wanted)

    def test_an_ambiguous_move_asks_which(self):
        with Match(self, "nim", 3, 4) as match:
            scene = match.say("to 1")
            self.assertEqual([move["to"] for move in scene["moves"]],
                             ["nim(1) + nim(4)", "nim(3) + nim(1)"])
            self.assertEqual(match.say(2)["history"][0]["to"], "nim(3) + nim(1)")

    def test_a_slip_asks_again(self):
        with Match(self, "bash", 10) as match:
            for line in ["0", "4", "-1", "take 4", "to 10", "to 6", "to -1", "bash(", "undo", "ü",
                         "to", "9 ->", "bash(3) -> bash(2)", "99999999999999999999", "1.5"]:
                self.assertIn("error", match.say(line), line)
            self.assertEqual(match.say("1")["position"], "bash(8)")

    def test_undo_and_more(self):
        with Match(self, "nim", 100, 200, "--first", "computer") as match:
            before = match.scene
            self.assertFalse(before["can_undo"] or before["moves_complete"])
            self.assertTrue(match.say("to 7 100")["can_undo"])
            after = match.say("undo")
            self.assertEqual((after["position"], after["history"]),
                             (before["position"], before["history"]))
            self.assertGreater(len(match.say("more")["moves"]), len(before["moves"]))

    def test_a_game_with_no_move_is_over_at_once(self):
        self.assertEqual(self.answer("play", "nim", 0)["winner"], "computer")
        self.assertEqual(self.answer("play", "nim", 0, "--misere")["winner"], "human")

    def test_a_board_of_several_lines_can_be_typed_as_it_is_shown(self):
        game = self.write("g.game", 'position b(s: text) move "cut\\tone" -> b(s[1..]) if s != []')
        with Match(self, game, 'b("ab\\ncd")') as match:
            move = match.scene["moves"][0]
            self.assertEqual((move["label"], move["to"]), ("cut\tone", 'b("b\\ncd")'))
            self.assertEqual(match.say(move["to"])["position"], 'b("\\ncd")')

    def test_a_board_needs_no_quotes(self):
        game = self.write("g.game", "position b(s: text)\n"
                          "move -> b(s[i := '.']) for i in indices(s) if s[i] == 'X'")
        for line in ['X.XX', 'to X.XX', '"X.XX"', 'XXXX -> X.XX']:
            self.assertEqual(self.first_move(game, '"XXXX"', line=line), 'b("X.XX")')

    def test_a_plus_between_numbers_joins_parts(self):
        self.assertEqual(state_of(self.first_move("kayles", 5, line="2+2")), (2, 2))

    def test_a_label_in_quotes_may_be_a_number_or_an_order(self):
        game = self.write("g.game", 'position h(n) move "{k}" -> h(n - k) for k in [2, 5]\n'
                          'move "hint" -> h(n - 1)')
        for line, result in ('2', "h(15)"), ('"2"', "h(18)"), ('"hint"', "h(19)"):
            self.assertEqual(self.first_move(game, 20, line=line), result)
        self.assertIn('in quotes: "2"', self.grundy("play", game, "20", stdin="").stdout)

    def test_labels_among_too_many_moves(self):
        game = self.write("g.game", 'position h(n) move "take {k}" -> h(n - k) for k in 1..n\n'
                          'formula sg = n')
        self.assertEqual(self.first_move(game, 10**12, line="take 999999999993"), "h(7)")
        self.assertEqual(self.first_move("nim", 10**12, line="leave 123456"), "nim(123456)")
