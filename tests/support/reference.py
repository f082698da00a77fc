"""The language again, as a translation into Python with no optimisation, and games solved by
definition. It shares nothing with grundy, and covers what random_programs.py writes."""

import contextlib
import functools
import itertools
import math
import operator
import re

import random_rules

TOKEN = re.compile(r'"[^"]*"|\'.\'|\w+|\.\.|:=|[=!<>]=|<<|>>|\*\*|\S')
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not")
OFFER = "offer(lambda: {}, lambda: {})"
LEVELS = [("|",), ("^",), ("&",), ("<<", ">>"), ("+", "-"), ("*", "/", "%")]


class Translation:
    """Each method reads one construct, and returns it as Python."""

    def __init__(self, text):
        self.tokens = ["", *reversed(TOKEN.findall(text))]

    def take(self, *wanted):
        return self.tokens.pop() if self.tokens[-1] in wanted else None

    def expect(self, wanted, result=None):
        assert self.take(wanted), f"no {wanted} at {' '.join(reversed(self.tokens))}"
        return result

    def expression(self):
        if not self.take("if"):
            return self.chain(("or",), lambda: self.chain(("and",), self.comparison))
        test = self.expect("then", self.expression())
        chosen = self.expect("else", self.expression())
        return f"({chosen} if {test} else {self.expression()})"

    def chain(self, signs, operand):
        left = operand()
        while sign := self.take(*signs):
            left = f"({left} {sign.replace('/', '//')} {operand()})"
        return left

    def comparison(self):
        if self.take("not"):
            return f"(not {self.comparison()})"
        words = [self.span()]
        while sign := self.take(*COMPARISONS):
            words += [self.expect("in", "not in") if sign == "not" else sign, self.span()]
        return f"({' '.join(words)})" if len(words) > 1 else words[0]

    def span(self):
        first = self.arithmetic()
        return f"span({first}, {self.arithmetic()})" if self.take("..") else first

    def arithmetic(self, level=0):
        if level < len(LEVELS):
            return self.chain(LEVELS[level], lambda: self.arithmetic(level + 1))
        if sign := self.take("-", "~"):
            return f"({sign}{self.arithmetic(level)})"
        value = self.atom()
        while opening := self.take("(", "["):
            value = f"{value}({self.arguments()})" if opening == "(" else self.index(value)
        return f"({value} ** {self.arithmetic(level)})" if self.take("**") else value

    def atom(self):
        token = self.tokens.pop()
        if token == "(":
            return f"({self.expect(')', self.expression())})"
        if token in ("[", "{"):
            return self.items("]") if token == "[" else f"as_set({self.items('}')})"
        return {'"': f"codes({token})", "'": f"ord({token})"}.get(token[0], token)

    def separated(self, read):
        items = [read()]
        while self.take(","):
            items.append(read())
        return items

    def items(self, closing):
        if self.take(closing):
            return "[]"
        items = self.separated(self.expression)
        if self.tokens[-1] != closing:
            return self.expect(closing, self.clauses(items[0]))
        spread = ("*" * item.startswith("span(") + item for item in items)
        return self.expect(closing, f"[{', '.join(spread)}]")

    def arguments(self):
        items = ", ".join(self.separated(self.expression))
        return self.expect(")", items if self.tokens[-1] == ")" else self.clauses(items))

    def index(self, value):
        first = "0" if self.tokens[-1] == ".." else self.arithmetic()
        if self.take(".."):
            last = "1e99" if self.tokens[-1] == "]" else self.arithmetic()
            return self.expect("]", f"cut_out({value}, {first}, {last})")
        if not self.take(":="):
            return self.expect("]", f"{value}[{first}]")
        changes = f"{first}: {self.expression()}"
        while self.take(","):
            changes += f", {self.expect(':=', self.arithmetic())}: {self.expression()}"
        return self.expect("]", f"updated({value}, {{{changes}}})")

    def clauses(self, item, keyword=None):
        """Each clause gets a list of its own, so that a name bound again hides the earlier one."""
        keyword = keyword if keyword and self.take(",") else self.take("for", "where", "if")
        if keyword is None:
            return f"[{item}]"
        if keyword == "if":
            test = self.expression()
            return f"({self.clauses(item)} if {test} else [])"
        names = "".join(iter(self.tokens.pop, "in" if keyword == "for" else "="))
        source = self.expression() if keyword == "for" else f"[{self.expression()}]"
        return f"[_item for {names} in {source} for _item in {self.clauses(item, keyword)}]"


@functools.lru_cache(maxsize=None)
def translate(text, wrapper="{}"):
    """An expression and its clauses become a list. A move's `scores` is a second argument."""
    reader = Translation(text)
    item = wrapper.format(reader.expression(), reader.expression() if reader.take("scores") else 0)
    result = reader.clauses(item)
    assert reader.tokens == [""], text
    return result


class Game(tuple):
    """Parts, each a kind's name and its fields. The sum of no items is 0, which is no game too."""

    def __add__(self, other):
        return Game((*self, *(other or ())))

    def __radd__(self, _zero):
        return self

    def __rmul__(self, count):
        return Game(tuple(self) * count)


class Illegal(Exception):
    pass


class TooLarge(Exception):
    pass


def in_order(game):
    return Game(sorted(game or (), key=repr))


def offer(build, score):
    try:
        return Game(build() or ()), score()
    except Illegal:
        return None


def xor(values):
    return functools.reduce(operator.xor, values, 0)


def bits(n):
    return [i for i in range(n.bit_length()) if n >> i & 1]


BUILT_INS = {
    "true": True, "false": False, "nothing": Game(), "offer": offer, "xor": xor, "bits": bits,
    "span": lambda first, last: list(range(first, last + 1)),
    "as_set": lambda xs: sorted(set(xs)), "codes": lambda text: list(map(ord, text)),
    "cut_out": lambda xs, i, j: [x for at, x in enumerate(xs) if i <= at <= j],
    "updated": lambda xs, changes: [changes.get(at, x) for at, x in enumerate(xs)],
    "sum": lambda xs: functools.reduce(operator.add, xs) if xs else 0, "count": sum,
    "gcd": math.gcd, "isqrt": math.isqrt, "bit_length": int.bit_length, "mex": random_rules.mex,
    "is_prime": lambda n: n > 1 and all(n % d for d in range(2, math.isqrt(n) + 1)),
    "divisors": lambda n: [d for d in range(1, n + 1) if n % d == 0],
    "popcount": lambda n: len(bits(n)), "trailing_zeros": lambda n: bits(n)[0],
    "reversed": lambda xs: xs[::-1], "indices": lambda xs: list(range(len(xs))),
    "remove_at": lambda xs, i: xs[:i] + xs[i + 1:], "partitions": random_rules.partitions,
    "subsets": lambda xs, k: list(map(list, itertools.combinations(xs, k))),
    "tuples": lambda xs, k: list(map(list, itertools.product(xs, repeat=k))),
}
STORED = {"list": tuple, "text": lambda s: tuple(map(ord, s) if isinstance(s, str) else s),
          "bag": lambda xs: tuple(sorted(xs)), "game": in_order}


class Reference:
    """A random_programs.Program under some params. Each question has a limit on its work."""

    def __init__(self, program, params, effort=2500):
        self.program, self.effort, self.work_left = program, effort, 0
        self.names = {**BUILT_INS, **params, "options": lambda g: [o for o, _ in self.moves(g)]}
        self.rules, self.values = {}, {}
        self.part_moves = functools.lru_cache(maxsize=None)(self.part_moves)
        for head, body in program.defs.items():
            name, _, parameters = head.rstrip(")").partition("(")
            function = self.function(parameters, f"{translate(body)}[0]")
            self.names[name] = function if parameters else function()
        for kind in program.all_kinds():
            self.define(kind)

    def function(self, parameters, python):
        return eval(f"lambda {parameters}: {python}", self.names)

    def evaluate(self, query):
        return eval(translate(query), self.names)

    def game(self, text):
        """A sum of positions with literal fields reads the same in Python, and that is quicker."""
        return eval(text, self.names) if ".." not in text else self.evaluate(text)[0]

    def offers(self, move):
        """The result and score of each legal binding."""
        return list(filter(None, eval(translate(move, OFFER), self.names)))

    def define(self, kind):
        parameters = ", ".join(kind.fields)
        guard = self.function(parameters, f"{translate(kind.guard or 'true')}[0]")
        types = list(kind.fields.values())

        def load(fields):
            return [list(field) if type(field) is tuple else field for field in fields]

        def build(*given):
            fields = tuple(STORED[t](x) if t in STORED else x for t, x in zip(types, given))
            numbers = [x for t, field in zip(types, fields) if t in ("", "list", "bag")
                       for x in (field if t else [field])]
            if min(numbers, default=0) < 0 or not guard(*load(fields)):
                raise Illegal
            return Game([(kind.name, fields)])

        def coded(n):
            return [offer(lambda: sum(map(build, parts)), int) for parts in kind.code.results(n)]

        rules = [self.function(parameters, translate(move, OFFER))
                 for move in kind.moves] + [coded] * bool(kind.code)
        self.names[kind.name] = build
        self.rules[kind.name] = lambda fields: [m for rule in rules for m in rule(*load(fields))]

    def spend(self, work):
        self.work_left -= work
        if self.work_left < 0:
            raise TooLarge

    def part_moves(self, part):
        offers = self.rules[part[0]](part[1])
        self.spend(len(offers))
        return list(filter(None, offers))

    def moves(self, game):
        return [(Game((*game[:i], *result, *game[i + 1:])), score)
                for i, part in enumerate(game) for result, score in self.part_moves(part)]

    def sg(self, game):
        for part in game:
            if part not in self.values:
                self.values[part] = random_rules.mex({self.sg(o) for o, _ in self.part_moves(part)})
        return xor(map(self.values.get, game))

    def live(self, game):
        return in_order([part for part in game if self.part_moves(part)])

    def margin(self, game):
        game = self.live(game)
        if game not in self.values:
            moves = self.moves(game)
            self.spend(len(moves))
            self.values[game] = max((score - self.margin(o) for o, score in moves), default=0)
        return self.values[game]

    def outcome(self, game):
        """Works back from the ends of the whole sum's graph. What is never reached is a draw."""
        graph, waiting = {}, [self.live(game)]
        while waiting:
            if (node := waiting.pop()) not in graph and node not in self.values:
                graph[node] = {self.live(option) for option, _ in self.moves(node)}
                waiting += graph[node]
                self.spend(len(graph[node]))
        while settled := {node: verdict for node, options in graph.items()
                          if node not in self.values and (verdict := self.verdict(options))}:
            self.values.update(settled)
        self.values.update({node: "D" for node in graph if node not in self.values})
        return self.values[self.live(game)]

    def verdict(self, options):
        seen = set(map(self.values.get, options))
        if "P" in seen or (not seen and self.program.is_misere):
            return "N"
        return "P" if seen <= {"N"} else None

    def judge(self):
        """The key of `solve --json` that decides a game, and the method that finds it."""
        if self.program.is_scoring:
            return "margin", self.margin
        is_normal = self.program.convention == "normal"
        return ("sg", self.sg) if is_normal else ("outcome", self.outcome)

    def first_values(self, games):
        self.work_left, values = self.effort, {}
        with contextlib.suppress(TooLarge, RecursionError):
            for game in games:
                values[game] = self.judge()[1](game)
        return values

    def solve(self, game):
        """That key, its value, and the moves that should be listed."""
        self.work_left = self.effort
        key, judge = self.judge()
        value = judge(game)
        aims = {"sg": lambda score: 0, "margin": lambda score: score - value,
                "outcome": lambda score: "D" if value == "D" else "P"}
        return key, value, [o for o, score in self.moves(game) if judge(o) == aims[key](score)]
