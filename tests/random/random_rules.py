"""Seeded one-heap games in many phrasings, each with a brute force that shares no code with grundy.

A move is written `RESULT; CLAUSE; CLAUSE...` in the part of the language that Python can run after
a change of spelling. There a game is a tuple of heaps, and `h` is the kind of position.
"""

import functools
import itertools
import math
import operator
import re

DEFS = {
    "cut": "max(0, x)",
    "most": "min(x, 4)",
    "late": "3 + x / 90",
    "odd": "x % 2 == 1",
    "is_square": "isqrt(x) ** 2 == x",
}
PARAMS = {"m": 3, "S": [2, 5, 7]}
PREAMBLE = "".join([*(f"def {name}(x) = {body}\n" for name, body in DEFS.items()),
                    *(f"param {name} = {value}\n" for name, value in PARAMS.items()),
                    "position other(n) move -> other(n - 2)\n"])


def partitions(total, count, least=1):
    if count <= 1:
        return [[total]] if count == 1 and total >= least else [[]] if count == total == 0 else []
    return [[first, *rest] for first in range(least, total // count + 1)
            for rest in partitions(total - first, count - 1, first)]


def mex(values):
    return next(value for value in itertools.count() if value not in values)


def python(text):
    text = re.sub(r"\(if (.*?) then (.*?) else nothing\)", r"(\2 if \1 else nothing)", text)
    return re.sub(r"^(for .*? in) (.*)\.\.(.*)", r"\1 span(\2, \3)", text).replace("/", "//")


def python_results(result, *clauses):
    """Each clause gets a list of its own, so that a name bound again hides the earlier one."""
    text = f"[{python(result)}]"
    for clause in map(python, reversed(clauses)):
        loop = re.sub(r"^where (\w+) = (.*)", r"for \1 in [\2]", clause)
        text = f"({text} {loop} else [])" if loop[:2] == "if" else f"[_ {loop} for _ in {text}]"
    return text


class Game:
    """Subclasses give `statements`, `results(n)` and `makes(n, move, parts)`."""

    guard = None
    turns = 0  # of loops, so far

    def is_legal(self, n):
        return n >= 0 and (self.guard is None or eval(self.guard, {"n": n}))

    def text(self, name):
        head = f"position h(n){f' if {self.guard}' if self.guard else ''}"
        return re.sub(r"\bh\(", f"{name}(", "\n  ".join([head, *self.statements])) + "\n"

    def values(self, count):
        """None for an illegal heap."""
        values = {("other", n): n // 2 % 2 for n in range(count)}
        for n in filter(self.is_legal, range(count)):
            values[n] = mex({functools.reduce(operator.xor, map(values.get, parts), 0)
                             for parts in self.results(n) if all(p in values for p in parts)})
        return [values.get(n) for n in range(count)]

    def reach(self, turns):
        """About how many heaps search can solve in so many turns of the rules' loops."""
        costs = []
        for n in (20, 40):
            before = self.turns
            found = len(self.results(n))
            costs.append(1 + found + self.turns - before)
        power = 1 + max(0, round(math.log2(costs[1] / costs[0])))
        return int(40 * (turns * power / (40 * costs[1])) ** (1 / power))


class Rules(Game):
    def __init__(self, moves, guard=None):
        self.guard = guard
        self.moves = [move.split("; ") for move in moves]
        self.statements = [self.statement(i, *move) for i, move in enumerate(self.moves)]
        self.names = {
            "h": lambda n: (n,), "other": lambda n: (("other", n),), "nothing": (),
            "sum": lambda games: sum(games, ()), "span": self.span, "isqrt": math.isqrt,
            "is_prime": lambda n: n > 1 and all(n % d for d in range(2, math.isqrt(n) + 1)),
            "bit_length": int.bit_length, "partitions": partitions, **PARAMS}
        for name, body in DEFS.items():
            self.names[name] = eval(f"lambda x: {python(body)}", self.names)
        self.lists = [python_results(*move) for move in self.moves]
        self.results = eval(f"lambda n: {' + '.join(self.lists)}", self.names)

    @staticmethod
    def statement(index, result, *clauses):
        shown = "".join(f" {{{x}}}" for x in re.findall(r"(?m)^for (\w+)", "\n".join(clauses)))
        return f'move "rule {index}{shown}" -> {result} {" ".join(clauses)}'

    def span(self, first, last):
        self.turns += max(0, last - first + 1)
        return range(first, last + 1)

    def makes_unlabelled(self, n, parts):
        """Offers each loop over a long list only the items that could leave these parts."""
        names = {**self.names, "n": n,
                 "partitions": lambda total, count: [parts] * ((sum(parts), len(parts))
                                                               == (total, count)),
                 "span": lambda first, last: range(first, last + 1) if last < 99 else [
                     k for k in {*range(40), *((n - sum(parts)) // c for c in (1, 2, 3))}
                     if first <= k <= last]}
        return any([p for p in sorted(result) if p] == parts for text in self.lists
                   if "partitions" in text or " in [s " in text for result in eval(text, names))

    def makes(self, n, move, parts):
        if not move["bindings"] and not move["label"].startswith("rule"):
            return self.makes_unlabelled(n, parts)
        result, *clauses = self.moves[int(move["label"].split()[1])]
        names = {**self.names, "n": n, **move["bindings"]}
        tests = (re.sub(r"^\w+ ", "", python(clause)).replace(" = ", " == ") for clause in clauses)
        return (all(eval(test, names) for test in tests)
                and [p for p in sorted(eval(python(result), names)) if p] == parts)


class Code(Game):
    def __init__(self, head, tail, guard=None):
        """Each digit is a pair of its bits and whether the parts must differ."""
        self.head, self.tail, self.guard = head, tail, guard
        first, *rest = [f"{bits:X}{'!' * distinct}" for bits, distinct in head + tail]
        repeated = f"[{''.join(rest[len(head) - 1:])}]" if tail else ""
        self.statements = [f'code "{first}.{"".join(rest[:len(head) - 1])}{repeated}"']

    def digit(self, take):
        if take < len(self.head):
            return self.head[take]
        return self.tail[(take - len(self.head)) % len(self.tail)] if self.tail else (0, False)

    def makes(self, n, _move, parts):
        bits, distinct = self.digit(n - sum(parts))
        return (sum(parts) <= n and bits >> len(parts) & 1
                and not (distinct and len(set(parts)) < len(parts)))

    def results(self, n):
        return [parts for take in range(n + 1) for count in range(4)
                if self.digit(take)[0] >> count & 1
                for parts in partitions(n - take, count) if self.makes(n, None, parts)]


FEW_TAKES = [
    "for k in 1..{c}", "for k in [{c}]", "for k in [{c}, {d}]", "for k in {{{c}, {d}, {e}}}",
    "for k in S", "for k in 1..m", "for k in 1..most(n)", "where k = {c}", "for k in {c}..{d}",
    "for k in 1..min(n, {d})", "for u in 1..{c}; where k = 2 * u", "for k in 1..n; if k in S",
    "for k in 1..9; if is_prime(k)", "for u in 1..2; where k = u * u", "for k in [1, 1, {c}]",
    "for u in 1..2; for t in 0..1; where k = u + t", "for k in 1..{e}; if k != {c}",
    "for k in 1..{d}; if 2 * k <= n", "where k = [1, {c}, {d}][n % 3]", "where k = 1 + n % {d}",
    "for k in [s for s in S if s <= n]", "for k in [s + n % 2 for s in [{c}, {e}]]",
]
MANY_TAKES = [
    "for k in 1..n", "for k in {c}..n", "for k in 1..n; if k not in S", "for k in 1..n; if odd(k)",
    "for k in 1..n; if k != {c} and k != {d}", "for k in 1..n; if k % {d} == {c} % {d}",
    "for u in 1..n; where k = {c} * u", "for k in 1..n / 2", "for k in (n + 1) / 2..n; if k > 0",
    "for k in 1..n; if k % 3 != 0", "for k in 1..n; if 3 * k < 2 * n + {c}", "for k in 1..late(n)",
    "for k in 1..n - {c}", "for k in 1..n; if (n + k) % {d} == 1", "for k in 1..n; if k & 1 == 0",
    "for k in [1, n / 2 + 1]", "for k in 1..n; if abs(n - 2 * k) > {c}",
    "for k in 1..n; if k / {c} % 2 == 0", "for k in 1..n; if n % k == 0",
]
LISTED = [
    "h(n - k * k); for k in 1..isqrt(n)", "h(n - k ** 2); for k in 1..n; if k ** 2 <= n",
    "h(n - k); for k in 1..n; if is_square(k)", "h(n - p); for p in 2..n; if is_prime(p)",
    "h(j); for j in 0..n - 1; if is_prime(n - j)", "h(n - k * (k + 1) / 2); for k in 1..n",
    "h(j); for j in 0..n - {c}; where k = n - j; if is_square(k + 1)",
    "h(r); for k in {c}..n; where r = n - k * k; if r >= 0",
    "h(n - 2 ** k); for k in 0..bit_length(n) - 1", "h(n - (1 << k)); for k in 1..bit_length(n)",
    # The heap cuts takes off, or chooses them.
    "h(n - k * k); for k in 1..isqrt(n) - 1", "h(n - k); for k in 1..isqrt(n)",
    "h(n - k * k); for k in 1..n; if k * k < n", "h(n - k); for k in 1..n; if is_prime(n - k)",
    "h(j); for j in 1..n - 1; if is_prime(n - j)", "h(j); for j in 0..n - 1; if is_prime(j)",
    "h(j); for j in 0..n - 1; if is_prime(n - j + j % 2)", "h(n - k * k); for k in 1..n / 9",
    "h(r); for k in 1..n; where r = n - k * k; if r >= 1", "h(n - 2 ** k); for k in 0..n / 20",
    "h(r); for k in 1..n; where r = n - k; if is_square(r)",
    "h(n - 2 ** k); for k in 0..bit_length(n) - 2",
    "h(j); for j in 0..n - 1; where t = n - 1; if is_prime(t - j + t % 2)",
]
ONE_PART = [
    "h(n - k)", "h(n - k)", "h(n - k); if k <= n", "h(n - k); if k < n", "h(j); where j = n - k",
    "nothing; if k == n", "h(0); if n - k == 0", "h(cut(n - k)); if n > 0", "h(-k + n) + h(0)",
    "(if n > k then h(n - k) else nothing); if n >= k", "h(n - k); if n - k >= {c}",
]
TWO_PARTS = [
    "h(a) + h(n - k - a); for a in 0..n - k", "h(a) + h(n - k - a); for a in 0..n",
    "h(a) + h(n - k - a); for a in 1..(n - k) / 2", "h(n - a - k) + h(a); for a in 0..n / 2",
    "h(i - 1) + h(n - i - k + 1); for i in 1..n", "h(a) + h(n - k - a); for a in 1..n - k - 1",
    "h(a) + h(b); for a in 1..n; where b = n - k - a; if a < b",
    "h(a) + h(b); for a in 1..n; where b = n - k - a; if a != b and b > 0",
    "h(a) + h(b); for a in 0..n; where b = n - k - a; if a >= b",
    "h(max(0, i - k)) + h(cut(n - i - k + 1)); for i in 1..n",
    "h(a) + h(b); for [a, b] in partitions(n - k, 2)",
    "sum(h(p) for p in parts); for r in 0..2; for parts in partitions(n - k, r)",
    "h(p[0]) + h(p[1]); for p in partitions(n - k, 2); if p[0] != p[1]",
    "sum(h(p) for p in [a, n - k - a] if p != 0); for a in 0..n",
    "(if a > 0 then h(a) else nothing) + h(n - k - a); for a in 0..n",
    "h(a) + h(n - k - a); for a in 1..(n - k - 1) >> 1",
    "h(i - 1) + h(n - j); for i in 1..n; for j in i + k - 1..min(n, i + k)",
]
THREE_PARTS = [
    "h(a) + h(b) + h(n - k - a - b); for a in 1..n / 3; for b in a..(n - a) / 2",
    "sum(h(p) for p in parts); for parts in partitions(n - k, 3)",
    "h(a) + h(b) + h(c); for [a, b, c] in partitions(n - k, 3); if a < b < c",
]
NEAR_MISSES = [
    "h(a) + h(n - k - a); for a in 0..(n - k) / 3", "h(a) + h(n - k - a); for a in 2..n - k - 2",
    "h(a) + h(n - k - a); for a in 0..min(n, 40)", "h(a) + h(n - k - a); for a in 0..n; if odd(a)",
    "h(a) + h(n - k - a); for a in 1..(n - k) / 2 - 1", "h(a) + h(a); where a = (n - k) / 2",
    "h(a) + h(n - k - a); for a in 0..n / 2; if a != 37", "h(n - k) + other(k)", "other(n - k)",
    "h(a) + h(b); for a in 1..n; where b = n - k - a; if a + 1 < b", "h((n - k) / 2)",
    "h(n - k); where n = min(n, 100)", "h(n - k); where n = n - n / 120", "nothing; if n < k",
    "h(n - k) + h(n - 2 * k)", "h(a) + h(b); for [a, b] in partitions(n - k, 2); if a > 1",
    "sum(h(p - 1) for p in parts if p > 2); for parts in partitions(n - k, 2)",
    "h(a) + h(b) + h(c); for [a, b, c] in partitions(n - k, 3); if a < b",
    "h(a) + h(n - k - a); for a in 0..late(n)", "h(n - k) + h(k - 2); if k < 4",
]
WHOLE_RULES = [
    "h(j); for j in 0..n - 1", "h(j); for j in max(0, n - {d})..n - 1",
    "h(j); for j in n / 2..n - 1", "h(j); for j in 0..n - 1; if n - j not in S",
    "h(a) + h(n - a); for a in 1..n - 1", "h(a) + h(b); for a in 1..n; where b = n - a; if a < b",
    "h(a) + h(b); for a in 0..n; for b in 0..n; if a + b == n - {c}",
    "h(i - 1) + h(n - i - 1); for i in 1..n - 1", "h(n / {d}); if n > 0",
]
HEAP_TESTS = [
    "if n != 131", "if n % 2 == 0", "if n % {d} != 1", "if n > {e}", "if n < {e} + 60", "if odd(n)",
    "if n not in [{e}, 70]", "if n >= 75 or n % 3 == 0", "if not is_prime(n)", "if n / 8 % 2 == 0",
]
GUARDS = ["n >= 1", "n > 1", "n >= 3", "n != 1", "n % 7 != 5", "not n < 2", "n != 100"]


def random_move(random):
    style = random.random()
    if style < 0.1:
        move = random.choice(LISTED)
    elif style < 0.18:
        move = random.choice(WHOLE_RULES)
    else:
        forms = random.choices([ONE_PART, TWO_PARTS, THREE_PARTS, NEAR_MISSES], [10, 7, 1, 3])[0]
        has_many = random.random() < (0.35 if forms is ONE_PART else 0.08 * (forms is TWO_PARTS))
        result, *clauses = random.choice(forms).split("; ")
        move = "; ".join([result, random.choice(MANY_TAKES if has_many else FEW_TAKES), *clauses])
    if random.random() < 0.18:
        move += "; " + random.choice(HEAP_TESTS)
    return move.format(c=random.randint(1, 3), d=random.randint(2, 5), e=random.randint(4, 9))


def random_code(random, guard):
    def digits(count, limit):
        return [(random.randrange(limit), random.random() < 0.1) for _ in range(count)]

    first = (random.choice([0, 0, 0, 0, 0, 4, 4, 8, 12]), random.random() < 0.2)
    tail = digits(random.choice([0, 0, 1, 2, 3]), random.choice([4, 4, 8]))
    return Code([first] + digits(random.randint(1, 4), random.choice([4, 8, 8, 16])), tail, guard)


def random_game(random):
    guard = random.choice(GUARDS) if random.random() < 0.12 else None
    if random.random() < 0.2:
        return random_code(random, guard)
    return Rules([random_move(random) for _ in range(random.choice([1, 1, 2, 2, 3]))], guard)
