"""Positions with more moves than a batch holds, on every solver that does not keep a graph."""

import random

from support import GrundyTest

MANY = 400000
# A leaf moves once, to nothing, or to a small Nim heap: its value is cheap but has to be searched.
LEAVES = """position leaf(k)
  move -> pile(j) for j in 0..(k * k + {salt}) % 1009 % {values} - 1
position pile(n)
  move -> pile(j) for j in 0..n - 1
"""


def mex(values):
    return min(set(range(len(values) + 1)) - values)


class Wide(GrundyTest):
    def cases(self, seed, count):
        """Each has a rule's `for` clause, the leaves that it gives, and their Nim values."""
        rng = random.Random(seed)
        for case in range(count):
            salt, values, stride = rng.randrange(1009), rng.randint(4, 6), rng.choice([1, 7919])
            worth = [(k * k + salt) % 1009 % values for k in range(MANY)]
            rare, spared = rng.randrange(values), rng.randrange(MANY) if case % 3 else -1
            spared = next((k for k in range(spared, MANY) if worth[k] == rare), -1) \
                if spared >= 0 else -1
            order = f"i * {stride} % {MANY}" if case % 2 else f"{MANY - 1} - i"
            clause = (f"for i in 0..{MANY - 1} where k = {order} "
                      f"if k == {spared} or (k * k + {salt}) % 1009 % {values} != {rare}")
            leaves = [k for k in range(MANY) if k == spared or worth[k] != rare]
            yield LEAVES.format(salt=salt, values=values), clause, leaves, worth

    def test_values_and_outcomes(self):
        for rest, clause, leaves, worth in self.cases(1, 3):
            game = self.write("g.game", f"position top(n)\n  move -> leaf(k) + pile(n) {clause}\n"
                              + rest)
            with self.subTest(clause):
                value = mex({worth[k] ^ 1 for k in leaves})
                query = f"[losing(top(1) + pile({value ^ 1})), losing(top(1) + pile({value}))]"
                self.assertEqual(self.answer("eval", game, query)["rows"], [[[False, True]]])
                self.assertEqual(self.answer("eval", game, "sg(top(1))", "--plain")["rows"],
                                 [[value]])

    def test_misere_play_and_remoteness(self):
        for rest, clause, leaves, worth in self.cases(2, 2):
            game = self.write("g.game", f"position top(n)\n  move -> leaf(k) {clause}\n" + rest)
            seen = {worth[k] for k in leaves}
            with self.subTest(clause):
                self.assertEqual(self.answer("eval", game, "losing(top(0))", "--misere")["rows"],
                                 [[1 not in seen]])
                self.assertEqual(self.answer("eval", game, "remoteness(top(0))")["rows"],
                                 [[1 if 0 in seen else 2]])

    def test_scores(self):
        game = self.write("g.game", f"""position top(n)
          move -> leaf(k) scores k * 7 % 100003 for k in 0..{MANY - 1}
        position leaf(k)
          move -> nothing scores k * k % 1013""")
        self.assertEqual(self.answer("eval", game, "margin(top(0))")["rows"],
                         [[max(k * 7 % 100003 - k * k % 1013 for k in range(MANY))]])

    def test_a_light_winning_move_is_found_in_little_memory(self):
        for result, heap in ("k", 10**18), ("n - 1 - k", 2500000):
            game = self.write("g.game", f"position h(n)\n  move -> h({result}) for k in 0..n - 1 "
                              "if k % 1000 * (n % 1000) % 1009 != 5")
            self.assertEqual(self.answer("solve", game, heap, "--outcomes", "--memory", "32M")
                             ["outcome"], "N")

    def test_distinct_sums_are_not_held(self):
        """Four million options, which are pairs of two thousand positions."""
        game = self.write("g.game", """position top(n)
          move -> leaf(a) + leaf(b) for a in 0..n, b in 0..n
        """ + LEAVES.format(salt=1, values=4))
        self.assertEqual(self.answer("eval", game, "sg(top(2000))", "--memory", "20M")["rows"],
                         [[4]])

    def test_each_listing_keeps_an_open_option(self):
        """The lightest come last, so a later listing ends on whole batches that are solved."""
        game = self.write("g.game", """position top(n)
          move -> leaf(n - k) for k in 1..n
        position leaf(k)
          move -> nothing if k % 3 == 0""")
        self.assertEqual(self.answer("eval", game, "sg(top(700000))", "--memory", "32M")["rows"],
                         [[2]])
