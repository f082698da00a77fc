"""Seeded rules that use every operation at its edges, and so often fail or cancel their move.

Holes are as in random_programs.py. `<i>` is any number, `<s>` a small one, `<b>` a truth, `<l>` a
list of numbers, `<n>` a list of such lists, `<t>` a list of truths, `<g>` a game, and `<x>` any of
those, in a form that the checker of types cannot see through.
"""

import re
from random import Random

MOST = 2 ** 63 - 1
SMALL = [-2, -1, 0, 0, 1, 1, 2, 2, 3, 4, 5, 7]
EDGES = [*SMALL, -7, 31, 32, 62, 63, 64, 65, 2 ** 16, 2 ** 27, 2 ** 31, 2 ** 32 - 1, 2 ** 32,
         -2 ** 32, 3037000499, 3037000500, 3037000499 ** 2 - 1, 2 ** 54 - 1, 2 ** 54, 2 ** 62,
         -2 ** 62, MOST - 1, MOST, -MOST, -MOST - 1]
LISTS = [[], [0], [2, 1], [1, 2, 3], [3, 0, 3, 1], [5, -1, 2], [1, 1], [65535, 0, 7], [65536, 1],
         [MOST, 1, -MOST], [1] * 49, [1, 0] * 25, [2, 6, 5, 0, 4, 1]]
NESTED = [[], [[]], [[1, 2], [0, 2], [0, 1]], [[1, 0], [2, 1]], [[3], [], [1, 2], [3]], [[0, -1]],
          [[1], [0, 70], [3], [2]]]

FORMS = {
    "i": [*(f"<i> {sign} <i>" for sign in "+ - * / % & | ^ << >> / %".split()),
          "<i> ** <s>", "<s> ** <i>", "2 ** <i>", "1 << <i>", "-<i>", "~<i>", "abs(<i>)",
          "gcd(<i>, <i>)", "isqrt(<i>)", "popcount(<i>)", "bit_length(<i>)", "trailing_zeros(<i>)",
          "min(<i>, <i>)", "max(<i>, <i>, <i>)", "min(<l>)", "max(<l>)", "sum(<l>)", "xor(<l>)",
          "mex(<l>)", "len(<l>)", "len(<n>)", "len(<i>..<i>)", "(<i>..<i>)[<s>]", "max(<i>..<i>)",
          "count(<t>)", "<l>[<s>]", "<l>[<i>]", "<n>[<s>][<s>]", "if <b> then <i> else <i>",
          "sum(<i x> for x in <l> if <b x>)", "min(<i x> for x in <s>..<s>)",
          "xor(<i x y> for [x, y] in <n>)", "count(<b x> for x in bits(<i>))",
          "max(<i x y> for x in <l> where y = <i x>)", "sum(x for x in {<i x> for x in <l>})",
          "twice(<i>)", "first(<l>)", "total(<l>)", "fib(<s> * 5)", "down(<s> * 60)",
          "mixed(<i>, <i>)", "after(<g>, <i>)", "len(options(<g>))", "<x> + <x>", "<x> * <s>"],
    "b": [*(f"<i> {sign} <i>" for sign in "== != < <= > >=".split()),
          "<i> < <i> <= <i>", "<i> in <l>", "<i> not in <l>", "<i> in <i>..<i>", "<l> in <n>",
          "<s> <= <s> not in <s>..<s>", "<s> in indices(<l>)", "<l> < <l>", "<l> == <l>",
          "<n> >= <n>", "<t> != <t>", "<b> == <b>", "<b> < <b>", "<b> in <t>", "<g> == <g>",
          "<b> and <b>", "<b> or <b>", "not <b>", "any(<t>)", "all(<t>)", "<t>[<s>]",
          "any(<b x> for x in <l>)", "all(<b x y> for x in <l>, y in <s x>..<s>)", "first(<t>)",
          "any(x % 3 == 0 for x in <i>..<i>)", "is_prime(<i>)", "even(<s>)", "<x> == <x>"],
    "l": ["[<i>, <i>]", "{<i>, <s>, <s>}", "<s>..<s>", "[<i>, <s>..<s>]", "{<s>..<s>, <s>}",
          "<l> + <l>", "<s> * <l>", "<l> * <s>", "sorted(<l>)", "reversed(<l>)", "indices(<l>)",
          "<l>[<i>..<i>]", "<l>[<s>..]", "<l>[..<s>]", "(<i>..<i>)[<s>..<s>]", "<l>[<s> := <i>]",
          "<l>[<s> := <i>, <s> := <i>]", "remove_at(<l>, <s>)", "bits(<i>)", "divisors(<s> * 12)",
          "divisors(<i> % 1000)", "[<i x> for x in <l> if <b x>]", "{<i x> for x in <l>}",
          "[<i x y> for x in <l>[..3], y in <l x>[..3]]", "[<i x> if <b> for x in bits(<i>)]",
          "[<i y> where y = <i> if <b y>]", "[x for x in MOST - 1..MOST - <s> % 2]", "<n>[<s>]",
          "sum(<n>)", "sum(<l x> for x in <l>[..2])", "min(<n>)", "max(<l>, <l>)", "twice(<l>)",
          "components(<s> + 3, <n>)", "components(<i> % 16, <l>)", "if <b> then <l> else []",
          "first(<n>)", "digits(<i>)", '"XO."[<s>..]'],
    "n": ["[<l>, <l>]", "{<l>, <l>, []}", "[(<s>..<s>), []]", "<n> + <n>", "<s> * <n>",
          "sorted(<n>)", "reversed(<n>)", "<n>[<s>..<s>]", "<n>[<s> := <l>]",
          "[<l x> for x in <l>[..3]]", "{[x, <s y>] for [x, y] in <n>}", "subsets(<l>[..2])",
          "subsets(<l>[..3], <s>)", "tuples(<l>[..1], <s> % 4 - 1)", "partitions(<s>)",
          "partitions(<s>, <s>)", "successors([[<s>, <s>], [1, <s>]])", "neighbours([[<s>, <s>]])",
          "twice(<n>)", "first([<n>, <n>])", "[<x>, <x>]", "[[], []][<s> := <l>]"],
    "t": ["[<b>, <b>]", "[<b x> for x in <l>]", "{<b>, <b>}", "sorted(<t>)", "twice(<t>)"],
    "g": ["natural(<i>)", "number(<i>)", "pair(<i>, <i>)", "pair(<s>, <s>)", "row(<l>)", "row(<n>)",
          "row(<t>)", "row([<g>, <g>])", "row([maybe(<s>)])", "heaps(<l>)", "heaps(<n>)",
          "word(<l>)", "steps(<l>)", "flag(<b>, <i>)", "holder(<g>)", "holder(maybe(<s>))",
          "<g> + <g>", "<g> + 0", "<g> + same(<s>)", "nothing + <g>", "<s> * <g>", "twice(<g>)",
          "if <b> then <g> else nothing", "if <b> then 0 else <g>", "[<g>, <g>][<s>]",
          "sum(<g x> for x in <l>[..3] if <b x>)", "sum([<g>, <g>][<s>..])", "maybe(<s>)",
          "sum({<g x> for x in <s>..3})", "chain(<s>)", "natural(<x>)", "row(<x>)", "<x> + <g>"],
    "s": ["<i> % 5", "<i> % -3", "<s> + 1", "len(<l>) % 4"],
    "x": [f"same(<{sort}>)" for sort in "siblntg"] + ["either(<b>, <s>, <l>)"],
}
# Through defs, so that the compiler sees each way of packing a position only once.
RESULTS = {"i": "of_number({})", "b": "of_truth({})", "l": "of_list({})", "n": "of_list({})",
           "t": "of_list({})", "g": "{}"}
CLAUSES = ["", "", "", " for k in <s>..3", " for k in <l>[..2] if <b k>", " where k = <i>",
           " for [k, _] in <n>", " if after(<g>, 0) == 0 where k = <s>"]
DEFS = """def same(x) = x
def either(c, x, y) = if c then x else y
def twice(x) = x + x
def first(xs) = xs[0]
def after(g, x) = x
def total(xs) = if xs == [] then 0 else xs[0] + total(xs[1..])
def fib(n) = if n < 2 then n else fib(n - 1) + fib(n - 2)
def down(n) = if n <= 0 then 0 else 1 + down(n - 1)
def even(n) = n == 0 or n > 0 and odd(n - 1)
def odd(n) = n != 0 and even(n - 1)
def digits(n) = if n <= 0 then [] else digits(n / 10) + [n % 10]
def mixed(x, y) = z / 3 - y where z = x ^ y
def maybe(n) = sum(natural(n - k) for k in 1..n % 3)
def chain(n) = if n <= 0 then natural(n) else chain(n - 2) + number(n)
def of_number(n) = number(n)
def of_truth(t) = flag(t, 0)
def of_list(xs) = steps(xs)
position ask(g: game) move -> g
position natural(n)
position number(n: signed)
position pair(a, b) if 12 / (a - 3) != b
position row(xs: list)
position heaps(xs: bag) if len(xs) < 2 or xs[0] != xs[1]
position word(s: text)
position steps(xs: signed list)
position flag(t: bool, n)
position holder(g: game)
"""
SCOPE = {"i": ["u", "v", "w"], "s": ["p", "q"], "b": ["t"], "l": ["xs", "ys"], "n": ["zs"],
         "t": ["[t, not t]"], "g": ["natural(p)", "number(u)", "nothing"], "x": ["same(p)"]}
LITERALS = {"i": EDGES, "s": SMALL, "l": LISTS, "n": NESTED}
INPUTS = {"u": EDGES, "v": EDGES, "w": SMALL, "p": SMALL, "q": SMALL, "t": [False, True],
          "xs": LISTS, "ys": LISTS, "zs": NESTED}
TYPES = {"u": "signed", "v": "signed", "w": "signed", "p": "signed", "q": "signed", "t": "bool",
         "xs": "signed list", "ys": "signed list", "zs": "signed list"}


def literal(value):
    return str(value).lower().replace(str(-MOST - 1), "(-MOST - 1)")


class Edges:
    """Each rule applies to one value of the field r. `whole` has the inputs as its fields, and so
    is interned; `packed` has their indices. Two seeds in a row use every form."""

    def __init__(self, seed):
        self.random, self.is_scoring = Random(seed), seed % 4 == 1
        forms = [(sort, form) for sort in RESULTS for form in FORMS[sort]]
        Random((seed + 1) // 2).shuffle(forms)
        rules = [self.rule(*form) for form in forms[seed % 2::2]]
        self.rules = {"whole": rules[::2], "packed": rules[1::2]}

    def fill(self, template, names, depth):
        def hole(match):
            sort, *bound = match[1].split()
            return f"({self.expression(sort, names + bound, depth)})"

        return re.sub(r"<([isblntgx](?: \w)*)>", hole, template)

    def expression(self, sort, names, depth):
        random = self.random
        if sort == "x" or depth > 0 and random.random() < 0.3:
            return self.fill(random.choice(FORMS[sort]), names, depth - 1)
        if sort in LITERALS and random.random() < 0.2:
            text = literal(random.choice(LITERALS[sort]))
            return f"same({text})" if text[0] == "-" else text  # a negative index would not load
        return random.choice(SCOPE[sort] + 2 * names * (sort == "i"))

    def rule(self, sort, form):
        clauses = self.random.choice(CLAUSES)
        names = ["k"] * bool(clauses)
        score = " scores <i>" * self.is_scoring
        return (self.fill(RESULTS[sort].format(f"({form})"), names, 2) + self.fill(score, names, 1),
                self.fill(clauses, [], 1))

    def text(self):
        lookups = ", ".join(f"{name} = all_{name}[pick >> {6 * i} & 63]"
                            for i, name in enumerate(list(INPUTS)[:-1]))
        heads = {"whole": f"r, {', '.join(f'{name}: {TYPES[name]}' for name in INPUTS)}",
                 "packed": "pick"}
        lines = [f"def MOST = {MOST}", DEFS,
                 *(f"def all_{name} = {literal(values)}" for name, values in INPUTS.items())]
        for kind, rules in self.rules.items():
            lines.append(f"position {kind}({heads[kind]})")
            for r, (result, clauses) in enumerate(rules):
                start = (f"if r == {r}" if kind == "whole" else
                         f"if pick >> 48 == {r} where {lookups}, "
                         f"zs = all_zs[pick % {len(NESTED)}]")
                lines.append(f"  move -> {result} {start}{clauses}")
        return "\n".join(lines) + "\n"

    def position(self, kind, r):
        picks = [self.random.randrange(len(values)) for values in INPUTS.values()]
        if kind == "packed":
            return f"packed({sum(at << 6 * i for i, at in enumerate([*picks[:-1], r]))})"
        values = (literal(values[pick]) for pick, values in zip(picks, INPUTS.values()))
        return f"whole({r}, {', '.join(values)})"

    def positions(self, each):
        """The first shows the compiler a list of lists. Asking about a position's parent keeps
        the bytecode from listing its moves for the answer."""
        found = ["whole(99, 0, 0, 0, 0, 0, true, [1], [1], [[1]])",
                 *(self.position(kind, r) for _ in range(each)
                   for kind, rules in self.rules.items() for r in range(len(rules)))]
        return [f"ask({position})" for position in found]
