"""Queries and claims that change to native code part of the way through."""

from support import GrundyTest, run

GAME = """position w(a, b)
  move -> w(a - k, b) for k in 1..a
  move -> w(a, b - k) for k in 1..b
  move -> w(a - k, b - k) for k in 1..min(a, b)
position h(n)
  move -> h(n - k) for k in [1, 3, 4]
position odd(n, last: bool) if n != 7
  move -> odd(n - k, k % 2 == 1) for k in 1..5 if (k % 2 == 1) != last
def twice(n) = 2 * sg(h(n))
def down(n) = if n == 0 then 0 else 1 + down(n - 1)
"""

QUERIES = [
    "a + b for a in 0..60, b in a..60 if losing(w(a, b))",
    "[a, b] for b in 0..200, a in b / 2..300 if losing(w(a, b))",
    "a for a in 0..150 if losing(w(a, a))",
    "n for n in 3..9000 if losing(h(n))",
    "w(a, b) for a in 0..20, b in 0..20 if winning(w(b, a)) and sg(w(a, b)) < 9",
    "sg(h(n)) ^ twice(n + 1) for n in 0..3000",
    "sg(w(a, 2) + h(a)) for a in 0..50",
    "remoteness(h(n)) for n in 0..50",
    "sg(odd(n, n % 3 == 0)) for n in 8..9000",
    "sum(s) for s in subsets([1, 2, 3, 4, 5]) if losing(h(sum(s)))",
    "[a, b] for [a, b] in tuples(0..9, 2) where c = a * b if c % 4 == 1",
    "sg(h(n)) == n % 2 for n in 0..50",
    "0 < sg(h(n)) < 3 for n in 0..50",
    "sum(h(k) for k in 1..40 - n) for n in 0..50",
    "down(n) for n in 0..50",
    # Each of these fails after some rows.
    "sg(h(100 / (30 - n))) for n in 0..50",
    "sg(odd(30 - n, true)) for n in 0..50",
    "sg(h(n)) * 2 ** n for n in 0..90",
]


class NativeQueries(GrundyTest):
    def outcome(self, *arguments, native):
        process = run(*arguments, cwd=self.folder, env={"GRUNDY_NATIVE": native})
        return process.returncode, process.stdout, process.stderr

    def compare(self, *arguments):
        expected = self.outcome(*arguments, "--plain", native="0")
        self.assertNotEqual(expected[1], "", expected)
        self.assertEqual(self.outcome(*arguments, native="checked"), expected)

    def test_rows_and_errors_are_those_of_the_bytecode(self):
        self.write("g.game", GAME)
        for query in QUERIES:
            with self.subTest(query):
                self.compare("table", "g.game", query, "--format", "csv")

    def test_a_failure_in_solving_a_row_says_which(self):
        self.write("g.game", "position h(n)\n  move -> h(n - k) for k in 1..2\n"
                   "  move -> h(n) if n == 40\n")
        self.compare("table", "g.game", "h(2 * n) for n in 0..50 if n != 3", "--format", "csv")

    def test_claims(self):
        self.write("g.game", GAME +
                   'claim "true" losing(h(n)) == (n % 7 in [0, 2]) for n in 0..999\n'
                   'claim "false" sg(w(a, b)) < c for a in 0..40, b in 0..40 where c = 60\n')
        self.compare("check", "g.game", "--json")

    def test_a_long_query_is_compiled(self):
        cache = self.folder / "cache"
        query = "n for n in 0..3000000 if n % 1000 == 0 and n % 7 == 0"
        found = self.answer("table", "nim", query, "--summary",
                            env={"GRUNDY_NATIVE": "checked", "XDG_CACHE_HOME": str(cache)})
        self.assertEqual(found["count"], 3000000 // 7000 + 1)
        self.assertEqual(len(list((cache / "grundy").iterdir())), 1)

    def test_time_is_heeded(self):
        query = "n for n in 0..9 * 10**11 if n < 9 or n * 3 % 1000003 < 0"
        self.grundy("table", "nim", query, "--time", "2", status=3,
                    env={"GRUNDY_NATIVE": "checked"})
