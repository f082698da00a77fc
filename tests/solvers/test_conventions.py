"""Loopy, misère and scoring play, against brute forces that search each sum as a whole."""

import functools
import itertools
import json
import random

from support import GrundyTest

# In these games moves[v] lists the options of v, and an option lists the parts that it leaves.
GRAPH_GAME = """{convention}
def moves = {moves}
position at(v) if v < len(moves)
  move -> sum(at(w) for w in parts) for parts in moves[v]
"""

SCORING_GAME = """def moves = {moves}
position at(v) if v < len(moves)
  move -> sum(at(w) for w in parts) scores points for [points, parts] in moves[v]
"""


def loopy_moves(chance):
    """Vertices come in layers. Cycles stay within a layer, and a split leaves it."""
    moves = []
    for size in [chance.randint(1, 5), chance.randint(1, 4), chance.randint(0, 1)]:
        first = len(moves)
        for v in range(first, first + size):
            reach = chance.choice([v, first + size, first + size])
            options = [[chance.randrange(reach)] for _ in range(chance.randint(0, 4)) if reach]
            options = [parts for parts in options if parts != [v] or chance.random() < 0.2]
            if first > 0 and chance.random() < 0.2:
                options.append([chance.randrange(min(first, 4)) for _ in range(2)])
            moves.append(options + [[]] * (chance.random() < 0.25))
    return moves


def whole_options(moves, state):
    return {tuple(sorted(state[:i] + state[i + 1:] + tuple(parts)))
            for i, v in enumerate(state) for parts in moves[v]}


def whole_graph(moves, roots):
    graph, waiting = {}, list(roots)
    while waiting:
        state = waiting.pop()
        if state not in graph:
            graph[state] = whole_options(moves, state)
            waiting.extend(graph[state])
    return graph


def play_out(graph, misere):
    """The outcome and the remoteness of each state that is no draw, one move further each round."""
    known = {state: ("N" if misere else "P", 0) for state in graph if not graph[state]}
    for length in itertools.count(1):
        found = {}
        for state in graph.keys() - known.keys():
            outcomes = {known.get(option, "D")[0] for option in graph[state]}
            if "P" in outcomes or outcomes == {"N"}:
                found[state] = ("N" if "P" in outcomes else "P", length)
        if not found:
            return known
        known.update(found)


def smith_values(graph):
    """Smith's rule, applied to whole sums: a number, or the list that goes with an infinity."""
    labels = {}
    for m in itertools.count():
        def values(state):
            return {labels[option] for option in graph[state] if option in labels}
        waiting = [s for s in graph if s not in labels and values(s) >= set(range(m))]
        if not waiting:
            return {s: labels[s] if s in labels else sorted(values(s)) for s in graph}
        while due := [s for s in waiting if s not in labels and m not in values(s) and all(
                option in labels or m in values(option) for option in graph[s])]:
            labels.update(dict.fromkeys(due, m))


def written(state):
    return " + ".join(f"at({v})" for v in state) or "nothing"


def state_of(text):
    return tuple(sorted(int(part[3:-1]) for part in text.split(" + ") if part != "nothing"))


def small_sums(count):
    return [*itertools.combinations_with_replacement(range(count), 2),
            *((v,) for v in range(count)), *((v // 2, v // 2, v) for v in range(min(count, 5)))]


class Conventions(GrundyTest):
    def solve_all(self, game, states):
        lines = "".join(written(state) + "\n" for state in states)
        output = self.grundy("solve", game, "-", "--all", "--json", stdin=lines).stdout
        answers = [json.loads(line) for line in output.splitlines()]
        self.assertEqual(len(answers), len(states))
        return dict(zip(states, answers))


class AgainstBruteForce(Conventions):
    def check_outcomes(self, game, graph, misere):
        known = play_out(graph, misere)
        answers = self.solve_all(game, sorted(graph))
        for state, answer in answers.items():
            outcome = known.get(state, "D")[0]
            self.assertEqual(answer["outcome"], outcome, state)
            wanted = {"N": "P", "D": "D", "P": None}[outcome]
            self.assertEqual({state_of(move["to"]) for move in answer["moves"]},
                             {to for to in graph[state] if known.get(to, "D")[0] == wanted}, state)
        decided = sorted(known)[:60]
        query = "[" + ", ".join(f"remoteness({written(state)})" for state in decided) + "]"
        self.assertEqual(self.answer("eval", game, query)["rows"][0][0],
                         [known[state][1] for state in decided])
        return answers

    def check_progress(self, graph, answers):
        """The winner plays the first move listed and the loser anything: no line may repeat."""
        lines = {state: graph[state] if answer["outcome"] == "P"
                 else {state_of(move["to"]) for move in answer["moves"][:1]}
                 for state, answer in answers.items() if answer["outcome"] != "D"}
        while ended := [state for state in lines if not lines[state] & lines.keys()]:
            for state in ended:
                del lines[state]
        self.assertEqual(lines, {})

    def loopy_games(self, seeds, convention):
        for seed in seeds:
            moves = loopy_moves(random.Random(seed))
            game = self.write("g.game", GRAPH_GAME.format(convention=convention, moves=moves))
            yield moves, game, whole_graph(moves, small_sums(len(moves)))

    def test_loopy_sums(self):
        outcomes = set()
        for moves, game, graph in self.loopy_games(range(40), "loopy"):
            with self.subTest(moves):
                answers = self.check_outcomes(game, graph, misere=False)
                self.check_progress(graph, answers)
                self.assertEqual({state: answer["infinite"] if answer["sg"] is None
                                  else answer["sg"] for state, answer in answers.items()},
                                 smith_values(graph))
                outcomes |= {(a["outcome"], a["sg"] is None) for a in answers.values()}
                # The move to play must not depend on what was asked before.
                self.assertEqual(self.solve_all(game, sorted(graph, reverse=True)), answers)
        self.assertEqual(outcomes, {("P", False), ("N", False), ("N", True), ("D", True)})

    def test_misere_loopy_sums(self):
        for moves, game, graph in self.loopy_games(range(100, 120), "loopy misere"):
            with self.subTest(moves):
                answers = self.check_outcomes(game, graph, misere=True)
                self.check_progress(graph, answers)
                self.assertEqual({answer["sg"] for answer in answers.values()}, {None})

    def test_misere_sums(self):
        for seed in range(12):
            chance = random.Random(seed)
            moves = [[[chance.randrange(v) for _ in range(chance.choice([0, 1, 1, 1, 2]))]
                      for _ in range(chance.randint(0, 3)) if v] for v in range(7)]
            with self.subTest(moves):
                game = self.write("g.game", GRAPH_GAME.format(convention="misere", moves=moves))
                answers = self.check_outcomes(game, whole_graph(moves, small_sums(7)), misere=True)
                self.assertEqual({answer["sg"] for answer in answers.values()}, {None})

    def test_margins(self):
        for seed in range(20):
            chance = random.Random(seed)
            moves = [[[chance.randint(-4, 6),
                       [chance.randrange(v) for _ in range(chance.choice([0, 1, 1, 2]))]]
                      for _ in range(chance.randint(0, 3)) if v] for v in range(7)]

            @functools.cache
            def leads(state, moves=moves):
                return {(points - margin(after), after)
                        for i, v in enumerate(state) for points, parts in moves[v]
                        for after in [tuple(sorted(state[:i] + state[i + 1:] + tuple(parts)))]}

            def margin(state):
                return max(leads(state), default=[0])[0]

            game = self.write("g.game", SCORING_GAME.format(moves=moves))
            for state, answer in self.solve_all(game, small_sums(7)).items():
                self.assertEqual([answer["margin"], answer["outcome"], answer["sg"]],
                                 [margin(state), None, None], (moves, state))
                self.assertEqual({state_of(move["to"]) for move in answer["moves"]},
                                 {to for lead, to in leads(state) if lead == margin(state)})


class Loopy(Conventions):
    def test_infinity_is_shown_but_is_no_number(self):
        """7 can wait for ever or go to 1, whose only option has no move."""
        self.assertIn("has value ∞{1}", self.grundy("solve", "traffic", 7).stdout)
        self.assertEqual(self.answer("table", "traffic")["rows"][7], [7, "∞{1}"])
        self.assertIn("∞", self.error("eval", "traffic", "sg(car(7))")["message"])
        self.assertIn("draw", self.error("eval", "traffic", "remoteness(car(7))")["message"])

    def test_a_table_with_infinities_is_read_back(self):
        edges = "edges=[[1,0],[2,2],[2,0],[2,1],[3,3]]"
        table = self.grundy("table", "traffic", edges, "--format", "csv").stdout
        self.assertEqual(table, 'v,value\n0,0\n1,1\n2,"∞{0, 1}"\n3,∞\n')
        for text, status in [(table, 0), (table.replace("0, 1}", "0, 2}"), 1), ("2 ∞{x}", 2)]:
            self.grundy("table", "traffic", edges, "--against", self.write("t.csv", text),
                        status=status)

    def test_a_split_that_can_be_repeated_is_refused(self):
        game = self.write("g.game", GRAPH_GAME.format(
            convention="loopy", moves=[[[]], [[2, 0]], [[1]], [[0]]]))
        process = self.grundy("solve", game, "-", "--outcomes", stdin="1\n3\n2\n", status=2)
        self.assertEqual(process.stdout, "error\nP\nerror\n")
        self.assertIn("at(1) splits, and its part at(2) can lead back", process.stderr)

    def test_a_part_with_no_move_makes_no_split(self):
        game = self.write("g.game", GRAPH_GAME.format(convention="loopy", moves=[[], [[1, 0]]]))
        self.assertEqual(self.answer("solve", game, 1)["outcome"], "D")

    def test_every_vertex_of_a_long_two_way_road(self):
        """Only 1 can reach the dead end 0, so everyone else stays away from it."""
        roads = [(v, v - 1) for v in range(1, 20_000)] + [(v, v + 1) for v in range(1, 19_999)]
        edges = "edges=@" + self.write("e.txt", "".join(f"{u} {v}\n" for u, v in roads))
        summary = self.answer("table", "traffic", edges, "--to", 19_999, "--outcomes", "--summary")
        self.assertEqual(summary["histogram"], {"P": 1, "N": 1, "D": 19_998})

    def test_different_infinities_are_not_a_saltus(self):
        game = self.write("g.game", "loopy position a(n) move -> a(n) move -> b(n) "
                                    "position b(n) move -> b(k) for k in 0..n - 1")
        found = self.answer("period", game)
        self.assertEqual((found["status"], found["largest"]), ("none", None))


class Scoring(Conventions):
    def test_only_a_margin_may_be_asked(self):
        for question in ["sg", "winning", "losing", "remoteness", "genus"]:
            error = self.error("eval", "coin_row", f"{question}(coin_row([1]))")
            self.assertIn("margin", error["hint"])
        self.assertIn("margin", self.error("solve", "coin_row", 1, "--outcomes")["hint"])
        self.assertIn("no margin", self.error("eval", "nim", "margin(nim(1))")["message"])

    def test_a_total_may_not_overflow(self):
        game = self.write("g.game", "position h(n) move -> h(n - 1) scores (-1) ** n * 2 ** 62")
        self.assertEqual(self.answer("solve", game, 1)["margin"], -2**62)
        self.assertIn("overflow", self.error("solve", game, 2)["message"])

    def test_a_table_and_a_period_of_margins(self):
        game = self.write("g.game", "position h(n) move -> h(n - 1) scores 5")
        self.assertEqual(self.answer("table", game, "--to", 2)["rows"], [[0, 0], [1, 5], [2, 0]])
        found = self.answer("period", game)
        self.assertEqual((found["status"], found["period"]), ("conjectured", 2))


class Reports(Conventions):
    def test_a_proved_period_of_outcomes_is_the_least_one(self):
        for game in ["nim", "lasker", "kayles", "dawson", "0.07", "0.156", "bash m=5",
                     "subtraction S=2,5,7", "subtraction S=2,4,7", "bash --misere"]:
            with self.subTest(game):
                found = self.answer("period", *game.split(), "--outcomes")
                self.assertEqual((found["status"], found["saltus"]), ("proved", 0))
                rows = self.answer("table", *game.split(), "--outcomes", "--to", 9000)["rows"]
                text = "".join(outcome for _, outcome in rows)
                period = text[5000:].index(text[5000:7000], 1)
                start = max((n + 1 for n in range(5000) if text[n] != text[n + period]), default=0)
                self.assertEqual((found["preperiod"], found["period"]), (start, period))

    def test_a_misere_answer_shows_no_normal_value(self):
        text = self.grundy("solve", "nim", 1, 1, "--misere").stdout
        self.assertIn("N: the player to move wins under misère play", text)
        self.assertNotRegex(text, "XOR|value")
        self.assertEqual(self.answer("eval", "nim", "sg(nim(1))", "--misere")["rows"], [[1]])

    def test_a_huge_misere_heap_has_its_winning_move(self):
        """With a heap above 1 left, misère Nim is played as Nim."""
        found = self.answer("solve", "anti_nim", 10**18, 10**17)
        self.assertEqual(([move["label"] for move in found["moves"]], found["moves_complete"]),
                         ([f"leave {10**17}"], True))

    def test_the_first_look_suggests_a_won_position(self):
        for game in ["bash m=58", "staircase", "anti_nim", "traffic"]:
            line = self.grundy(*game.split()).stdout.split("Try next:\n")[1].splitlines()[0]
            self.assertEqual(self.answer(*line.split()[1:])["outcome"], "N", line)

    def test_compile_names_the_solver(self):
        for game, solver in [("traffic", "retrograde analysis"), ("coin_row", "memoised minimax"),
                             ("anti_nim", "misère solver")]:
            self.assertEqual(self.answer("compile", game)["kinds"][0]["solver"], solver)

    def test_a_name_bound_twice_is_one_key(self):
        game = self.write("g.game", "position h(n) move -> h(n - k) for k in [1] where k = k + 1")
        self.assertIn('"bindings": {"k": 2}', self.grundy("solve", game, 2, "--json").stdout)
