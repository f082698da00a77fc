"""The installed examples: their claims, their page in the manual, and their answers."""

import functools
import itertools
import operator
import random
import re
import shlex

from support import ROOT, GrundyTest

NAMES = sorted(path.stem for path in ROOT.glob("examples/*.game"))

# A first look at these spends its whole allowance of work on a period that is not there.
WITHOUT_PERIOD = {"fibonacci", "grundy", "mock_turtles", "officers", "ruler", "subtract_square",
                  "treblecross"}


def xor(values):
    return functools.reduce(operator.xor, values, 0)


class EveryExample(GrundyTest):
    def test_passes_its_check_without_a_warning(self):
        for name in NAMES:
            with self.subTest(name):
                report = self.answer("check", name)
                self.assertEqual({claim["status"] for claim in report["claims"]}, {"holds"})
                self.assertEqual(report["warnings"], [])

    def test_has_a_first_look(self):
        for name in sorted(set(NAMES) - WITHOUT_PERIOD):
            with self.subTest(name):
                look = self.grundy(name)
                self.assertRegex(look.stdout,
                                 "The first (values|outcomes|margins)|The start: .* has value")
                self.assertEqual(look.stderr, "")

    def test_has_a_row_in_the_manual_whose_command_runs(self):
        page = (ROOT / "docs" / "examples.md").read_text(encoding="utf-8")
        rows = re.findall(r"^\| `(\w+)` \|.*\| `grundy (.*)` \|$", page, re.MULTILINE)
        self.assertEqual(sorted(name for name, _ in rows), NAMES)
        for name, command in rows:
            with self.subTest(name):
                self.assertIn(name, shlex.split(command))
                self.assertEqual(self.grundy(*shlex.split(command)).stderr, "")


class Answers(GrundyTest):
    def labels(self, *arguments):
        return [move["label"] for move in self.answer("solve", *arguments)["moves"]]

    def write_edges(self, edges):
        return "edges=@" + self.write("edges.txt", "".join(f"{u} {v}\n" for u, v in edges))

    def test_periods_are_proved(self):
        for game, expected in [("bash m=5", [0, 6, 0]), ("kayles", [71, 12, 0]),
                               ("dawson", [52, 34, 0]), ("subtraction", [0, 7, 0]),
                               ("nim", [0, 1, 1]), ("lasker", [1, 4, 4])]:
            with self.subTest(game):
                found = self.answer("period", *game.split())
                self.assertEqual(found["status"], "proved")
                self.assertEqual([found["preperiod"], found["period"], found["saltus"]], expected)

    def test_a_huge_heap_has_a_winning_move(self):
        self.assertEqual(self.labels("bash", 10**18, "m=6"), ["take 1"])

    def test_nim_shows_the_heap_to_lower(self):
        self.assertIn("nim(3) → nim(1)", self.grundy("solve", "nim", 3, 4, 5).stdout)

    def test_a_sum_of_three_games(self):
        """The parts' values are from OEIS, which gives wythoff(9, 4) = 8."""
        games = ["kayles", "--use", "nim", "--use", "wythoff"]
        found = self.answer("solve", *games, "kayles(100) + nim(3) + wythoff(4, 9)")
        self.assertEqual([part["sg"] for part in found["parts"]], [1, 3, 8])
        self.assertEqual((found["outcome"], found["sg"]), ("N", 1 ^ 3 ^ 8))
        self.assertIn("take 6 from the second", [move["label"] for move in found["moves"]])
        for move in found["moves"]:
            self.assertEqual(self.answer("solve", *games, move["to"])["outcome"], "P")

    def test_bare_numbers_name_the_expected_position(self):
        for typed, position, outcome in [
                ("staircase 0 2 1", "staircase([0, 2, 1])", "N"),
                ("chomp 3 2", "chomp([3, 2])", "P"),
                ("cutting 3 2", "cutting(3, 2)", "P"),
                ("euclid 24 15", "euclid(24, 15)", "P"),
                ("fibonacci 13", "fibonacci(13)", "P"),
                ("checkers 3 4 5", "checkers([3, 4, 5])", "N"),
                ("jumpers 19 20", "jumpers([19, 20])", "P"),
                ("cram 2 4", "cram(2, 4)", "P"),
                ("nim_pass 3 4", "nim_pass([3, 4])", "P")]:
            with self.subTest(typed):
                found = self.answer("solve", *typed.split())
                self.assertEqual((found["position"], found["outcome"]), (position, outcome))

    def test_a_square_bar_is_won_by_leaving_two_equal_arms(self):
        self.assertEqual(self.labels("chomp", "h=4", "w=4"), ["eat row 2, column 2"])

    def test_an_irregular_subtraction_game_is_searched_a_million_deep(self):
        """Taking 2 from an odd heap leaves it odd, so every even heap is lost."""
        game = self.write("odd.game", "position h(n) move -> h(n - k) for k in {1, 2} "
                                      "if k == 1 or n % 2 == 1 and popcount(n) > 2")
        found = self.answer("solve", game, 10**6)
        self.assertEqual((found["outcome"], found["basis"]), ("P", "search"))

    def test_a_tree_is_read_in_any_order_and_direction(self):
        chance = random.Random(1)
        parents = {v: chance.randint(1, v - 1) for v in range(2, 15)}
        values = {}
        for v in range(14, 0, -1):
            values[v] = xor(values[child] + 1 for child in parents if parents[child] == v)
        edges = [chance.sample(edge, 2) for edge in chance.sample(list(parents.items()), 13)]
        self.assertEqual(self.answer("solve", "tree", self.write_edges(edges))["sg"], values[1])

    def test_a_tree_may_be_rooted_anywhere(self):
        path = self.write_edges((v, v + 1) for v in range(1, 6))
        self.assertEqual(self.answer("solve", "tree", path, "root=3")["sg"], 2 ^ 3)

    def test_a_tree_has_no_cycle(self):
        error = self.error("solve", "tree", self.write_edges([(1, 2), (2, 3), (3, 1)]))
        self.assertIn("not a legal position", error["message"])

    def test_a_token_on_a_long_path(self):
        path = self.write_edges((v, v + 1) for v in range(99_999))
        self.assertEqual(self.answer("solve", "dag", 0, path)["sg"], 1)

    def test_a_row_of_a_hundred_coins(self):
        coins = random.Random(2).choices(range(1, 201), k=100)
        leads = [0] * 101
        for length in range(1, 101):
            leads = [max(coins[i] - leads[i + 1], coins[i + length - 1] - leads[i])
                     for i in range(101 - length)]
        self.assertEqual(self.answer("solve", "coin_row", *coins)["margin"], leads[0])

    def test_tall_stacks_of_coins(self):
        def first_total(coins):
            """best[n][k] is the mover's total with n coins left, of which k may be taken."""
            best, below = [[0]], 0
            for n, coin in enumerate(reversed(coins), 1):
                below += coin
                totals = (below - best[n - k][min(2 * k, n - k)] for k in range(1, n + 1))
                best.append([0, *itertools.accumulate(totals, max)])
            return best[-1][2]

        coins = random.Random(3).choices(range(1, 100_001), k=2000)
        self.assertEqual(self.answer("solve", "coin_stack", *coins[:300])["margin"],
                         2 * first_total(coins[:300]) - sum(coins[:300]))
        setting = "coins=@" + self.write("coins.txt", " ".join(map(str, coins)))
        self.assertEqual(self.answer("eval", "coin_stack", "first_total", setting)["rows"],
                         [[first_total(coins)]])

    def test_drafts_by_search_and_by_the_result(self):
        for count, query in [(10, "margin(start)"), (500, "best_pair")]:
            pairs = list(itertools.combinations(range(count), 2))
            bonds = random.Random(count).sample(range(10**9), len(pairs))
            rows = [[] for _ in range(count)]
            for (a, b), bond in zip(pairs, bonds):
                rows[a].append(bond)
                rows[b].append(bond)
            setting = "bonds=@" + self.write("bonds.txt", "\n".join(map(str, bonds)))
            self.assertEqual(self.answer("eval", "draft", query, setting)["rows"],
                             [[max(sorted(row)[-2] for row in rows)]])
