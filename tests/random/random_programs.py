"""Seeded whole programs, typed so that they are valid and end.

A program is made from templates. `<i>` in one is a hole for a random number, `<b>` for a truth and
`<l>` for a list; `<q>` and `<c>` are a number and a truth of the nearly linear sort that
lang/shape/ reads. `<i k>` may also use the name k, and `<2-5>` is a number in that range. No
expression can fail, and every move makes a position smaller, apart from a loopy program's.
"""

import dataclasses
import re
from random import Random

import random_rules

CONVENTIONS = 7 * ["normal"] + ["misere", "misere", "loopy", "misere loopy", "scores"]

# `$` is one number in scope, the same throughout a form; `@` is likewise a list.
FORMS = {
    "i": ["(<i> + <i>)", "(<i> - <i>)", "(<i> * <i> % 17)", "(<i> / <2-4>)", "(<i> % -<2-4>)",
          "(<i> / -<2-3>)", "(<i> ^ <i>)", "(<i> & <i>)", "(<i> | <i>)", "(<i> << <0-2>)",
          "(<i> >> <0-2>)", "(-<i>)", "(~<i>)", "(<i> % 4) ** 2", "$ * $ % 7", "abs(<i>)",
          "min(<i>, <i>)", "max(<i>, <i>, <i>)", "gcd(<i>, <i>)", "isqrt(abs(<i>))", "len(<l>)",
          "popcount(abs(<i>))", "bit_length(abs(<i>))", "sum(<l>)", "xor(<l> + [0])",
          "(if <b> then <i> else <i>)", "(if $ != 0 then (<i> + 9) / $ else <i>)",
          "(if m != 3 then 12 / (m - 3) else <i>)", "(if 0 <= $ < len(@) then @[$] else <i>)",
          "(if $ > 0 then trailing_zeros($) else <i>)", "mex([abs(x) for x in <l>])",
          "sum(<i x> for x in <l>)", "sum(<i x y> for x in <l>, y in <l x> if <b x y>)",
          "max(<i x> for x in 0..<0-3>)", "min(<i x y> for x in [<i>] + <l> where y = <i x>)",
          "count(<b x> for x in <l>)", "xor(abs(<i x>) for x in bits(<i> % 32))",
          "sum(<i x> * @[x] % 9 for x in indices(@))", "f(<i>, <i>)", "g(<i>)", "deep(<i> % 7)",
          "sum(<i x y> for [x, y] in subsets(<l>[..3], 2))", "[<i>, <i>][<i> % 2]"],
    "b": ["<i> < <i>", "<i> <= <i>", "<i> != <i>", "<i> % 2 == 0", "<i> >= <i>", "<i> in <l>",
          "<i> < <i> <= <i>", "<i> not in <l>", "(<b> and <b>)", "(<b> or <b>)", "(not <b>)",
          "((<b>) == (<b>))", "<l> < <l>", "<l> != <l>", "is_prime(abs(<i>))", "test(<i>)",
          "any(<b x> for x in <l>)", "all(<b x y> for x in <l> where y = <i x>)",
          "($ == 0 or 12 % $ == 0)", "(if <b> then <b> else <b>)"],
    "l": ["[<i>, <i>]", "{<i>, <i>, <i>}", "(<i> % 3..<i> % 5)", "[<i>, <0-2>..<i> % 4]",
          "(<l> + <l>)", "(<0-2> * <l>)", "sorted(<l>)", "reversed(<l>)", "<l>[<i> % 4 - 1..]",
          "<l>[..<i> % 4]", "[<i x> for x in <l> if <b x>]", "{<i x> for x in <l>}",
          "bits(<i> % 32)", "divisors(<i> % 13)", "[<i>, 1, 2][<i> % 3 := <i>]", "some(<i>)",
          "(if <b> then <l> else <l>)", "sum([<i x>, x] for x in 1..2)", "indices(<l>)",
          "(if @ != [] then remove_at(@, <i> % len(@)) else @)"],
    "q": ["(<q> + <q>)", "(<q> - <q>)", "($ + <1-9>)", "($ - <1-9>)", "(<2-3> * <q>)", "(-<q>)",
          "(<q> / <2-4>)", "(<q> % <2-5>)", "($ % <2-6>)", "min(<q>, <q>)", "max(<q>, <q>)",
          "abs(<q> - <q>)", "(if <c> then <q> else <q>)", "(<q> >> 1)", "(<q> & <1-3>)", "most($)",
          "cut(<q>)", "($ / -2)", "($ % -3)", "(~$)", "($ << 1)", "[<1-4>, <1-4>][$ % 2]",
          "<10-70>"],
    "c": ["<q> < <q>", "<q> <= <q>", "<q> != <q>", "<q> >= <q>", "$ > <1-40>", "$ != <1-90>",
          "<q> % <2-4> == <0-1>", "<q> % <2-5> != <0-2>", "(<c> and <c>)", "(<c> or <c>)",
          "(not <c>)", "<q> not in S", "<q> in <0-5>..<q>", "<q> < <q> <= <q>", "odd(<q>)",
          "((<c>) != (<c>))", "(<q> == <q> or <c>)", "all($ != x for x in S)"],
}
DEFS = {
    "f(x, y)": "<i x y>", "g(x)": "<i x y> where y = <i x>", "test(x)": "<b x>", "some(x)": "<l x>",
    "deep(x)": "if x <= 0 then <i> else (deep(x - 1) + deep(x / 2) + <i x>) % 11",
}
BOUND_NAME = r"(?:for |where |, |\[)([a-z]+)(?=(?:, \w)*\]? (?:in|=) )"
OTHERS = {"i": "<0-5>", "q": "<0-5>", "b": "$ > <0-3>", "c": "$ > <0-3>", "l": "[<0-3>, <1-5>]"}


@dataclasses.dataclass
class Family:
    """`K` is the kind's own name. `of_size` builds a position no larger than `N`."""

    fields: str
    size: str
    of_size: str
    sample: str
    moves: list
    table: str
    guards: tuple = ()
    cycles: tuple = ()
    symmetry: str = None  # true if the kind has only `even_moves`
    even_moves: tuple = ()


TAKES = ["for k in 1..<1-5>", "for k in 1..n", "for k in S", "for k in 1..min(n, <q>)",
         "for k in max(1, <q>)..n", "for k in 1..m", "for k in <1-3>..<3-9>"]
HEAP_MOVES = [
    *(f"{result} {takes}{test}" for takes in TAKES for result, test in [
        ("K(n - k)", " if <c k>"), ("K(n - k)", " if <c>"), ("K(n - k)", ""),
        ("(if <c k> then K(n - k) else nothing)", " if k <= n")]),
    *(f"K(a) + K(n - k - a) for k in 1..<1-3>, a in {places}" for places in [
        "0..n if <c k a>", "0..n if <c k>", "<0-2>..min(n, <q k>)", "max(0, <q k>)..n"]),
    "K(j) for j in max(0, <q>)..n - 1", "K(j) for j in 0..n - 1 if <c j>",
    "K(j) for k in 1..<1-4> where j = n - <q k> if j < n", "K(n - 1 - cut(<q>))",
    "K(n - k) for k in 1..<2-5> if <b k>", "K(a) + K(n - a) for a in 1..n - 1 if <c a>",
    "K(m - <2-4>) if n > 6", "(if n % 2 == 0 then K(<0-3> - 2) else K(n - 2)) if n > 2",
]
GRID_MOVES = [
    "K(a - k, b) for k in 1..a", "K(a, b - k) for k in <1-3>..b", "K(j, b) for j in <0-2>..a - 1",
    "K(a - k, b - k) for k in 1..min(a, b)", "K(a - <1-3> * k, b - <0-3> * k) for k in 1..a",
    "K(a - k, b) for k in 1..m", "K(a - k, b - <0-2>) for k in <1-2>..a", "K(a - <1-3>, b - <0-3>)",
    "K(a - 2 * k, b + k) for k in 1..a", "K(a - k, b) for k in 1..min(a, <q>)",
    "K(a, b - k) for k in max(1, <q>)..b", "K(a - k, b - k) for k in 1..a if <c k>",
    "K(a, b - k) for k in 1..b if <c>", "K(a - k, b) for k in S", "K(b - 1, a)",
    "K(i, b) + K(a - i, b) for i in <1-2>..a - <1-2>", "K(a, i) + K(a, b - i) for i in 1..b / 2",
    "K(i, b) + K(a - i - <1-2>, b) for i in 0..a", "K(a - k * b, b) for k in 1..a if b > 0",
    "K(a, i) + K(a, b - 1 - i) for i in <0-2>..min(b, <q>)", "K(a - 1, b) + K(a, b - 1) if <b>",
    "K(i, b) + K(a - i, b) for i in 1..a - 1 if <c i>",
]
# Some are wider than a word of the table of outcomes.
GRID = "K(a, b) for c in [<0-2>], a in 0..[19, 4, 70][c], b in 0..[19, 70, 4][c]"
LIST_MOVES = [
    "K(xs[i := xs[i] - k]) for i in indices(xs), k in <1-2>..<2-3>",
    "K(remove_at(xs, i)) for i in indices(xs) if xs[i] % <2-3> == <0-1>",
    "K([x - 1 for x in xs if x > 0]) if sum(xs) > <0-3>",
    "K(xs[..i - 1]) + K(xs[i + 1..]) for i in indices(xs) if xs[i] != <0-3>",
    "K(xs[i := xs[i] - 1, i + 1 := xs[i + 1] - 1]) for i in 0..len(xs) - 2",
]
ODD_LIST_MOVES = [
    "K(xs[i := <i i> % xs[i]]) for i in indices(xs) if xs[i] > 0", "K(xs[1..]) if xs != [] and <b>",
    "K(xs[i := xs[i] - 2, j := xs[j] + 1]) for [i, j] in subsets(indices(xs), 2) if <b i j>",
    "sum(K([x - 1]) for x in xs if x > 0 and <b x>) if xs != []",
]
LISTS = "K([a % 4, b % 3, a / 4, b / 3][..(a + b) % 5]) for a in 0..11, b in 0..11"
MASK_MOVES = [
    "K(w & ~(<1-3> << i) & ~(1 << i)) for i in bits(w)", "K(w ^ 1 << i) for i in bits(w) if <b i>",
    "K(w & (1 << i) - 1) + K(w >> i + <1-2>) for i in bits(w)",
    "K(w & (1 << i) - 1) + K(w >> i + 2 << i + 2) for i in bits(w) if w >> i & 3 == 3",
    "K(w ^ 3 << i - 1) for i in bits(w) if i > 0",
]
TEXT_MOVES = [
    "K(s[i := '.']) for i in indices(s) if s[i] != '.'",
    "K(s[..i - 1]) + K(s[i + 2..]) for i in 0..len(s) - 2 if s[i] == s[i + 1]",
    "K(remove_at(s, i)) for i in indices(s) if s[i] == 'O'",
]
FAMILIES = {
    "heap": Family("n", "n", "K(N)", "K(<0-9>)", HEAP_MOVES, "K(a) for a in 0..90",
                   random_rules.GUARDS),
    "grid": Family("a, b", "a + b", "K(N / 2, (N + 1) / 2)", "K(<0-4>, <0-4>)", GRID_MOVES,
                   GRID,
                   ["a <= b", "a + b != 3", "a > 0", "<c>"], ["K(b, a) if <b>"], "K(b, a)"),
    "cube": Family("a, b, c", "a + b + c", "K(N / 3, N / 3, N / 4)", "K(<0-3>, <0-3>, <0-2>)",
                   [re.sub(r"K\(([^()]*)\)", form, move) for move in GRID_MOVES
                    for form in (r"K(\1, c)", r"K(\1, c - 1)")]
                   + 9 * ["K(a, b, c - k) for k in 1..c", "K(a, b - k, c - k) for k in 1..<1-9>"],
                   "K(a, b, c) for a in 0..7, b in 0..7, c in 0..7"),
    "walk": Family("n, x: signed, t: bool", "n", "K(N, <i> % 5 - 2, <b>)",
                   "K(<0-5>, -<0-2>, <0-1> == 1)",
                   ["K(n - k, <i k> % 5 - 2, <b k>) for k in 1..<1-3>", "K(n - 1, -x, not t)",
                    "K(n - 1 - abs(x), x, t) if t or <b>",
                    "<0-2> * K(n / 2 - 1, x, false) if n > 1",
                    "K(n / 2, x, t) + K(n / 3, 0, <b>) if n > 0"],
                   "K(a, b, a % 3 == 0) for a in 0..20, b in -2..2", ["x != 1 or t", "<b>"],
                   ["K(n, x, not t) if <b>", "K(n, <i> % 5 - 2, t)"]),
    "row": Family("xs: list", "sum(xs)", "K([N / 2, N / 3][..<0-1>])", "K([<0-3>, <0-2>, <0-2>])",
                  LIST_MOVES + ODD_LIST_MOVES, LISTS, ["len(xs) != 1", "<b>"],
                  ["K(reversed(xs)) if <b>"], "K(reversed(xs))", LIST_MOVES),
    "bag": Family("xs: bag", "sum(xs)", "K([N / 2, N / 3])", "K([<0-3>, <0-2>, <0-2>])",
                  LIST_MOVES + ODD_LIST_MOVES, LISTS, ["sum(xs) != 2"], ["K(xs) if <b>"]),
    "mask": Family("w", "popcount(w)", "K(if N < 0 then -1 else (1 << min(N, 6)) - 1)", "K(<0-63>)",
                   MASK_MOVES, "K(a * 73 % 8192) for a in 0..150", ["w != 5"], (),
                   "K(w / 2) if w % 2 == 0", MASK_MOVES[0:1] + MASK_MOVES[2:4]),
    "word": Family("s: text", "len(s)", 'K("XOXXO"[..N - 1])', 'K("XXO.OO"[<0-2>..<2-5>])',
                   TEXT_MOVES + ["K(s[1..]) if s != [] and <b>"],
                   'K("XXO.OOXOX"[a..b]) for a in 0..8, b in 0..8', (),
                   ["K(reversed(s))"], "K(reversed(s))", TEXT_MOVES),
    "pass": Family("v: game, n", None, None, "K(INNER, <0-2>)",
                   ["K(o, n) for o in options(v)", "K(v, n - 1) if options(v) != [] or <b>",
                    "v if <b>", "K(o, n - 1) for o in options(v) if len(options(o)) % 2 == 0"],
                   "K(INNER, a) for a in 0..2"),
}
LIBRARY = """param most = 1
position pair(a, b)
  move -> pair(a - k, b) for k in 1..most
  move -> pair(a, b - k) for k in 1..most
  symmetry pair(b, a)
  formula sg = a % (most + 1) ^ b % (most + 1)
"""


@dataclasses.dataclass
class Kind:
    name: str
    fields: dict  # of types, with "" for a number
    family: str = None
    moves: list = dataclasses.field(default_factory=list)
    guard: str = None
    code: random_rules.Code = None
    symmetry: str = None
    table: str = None
    splits: bool = False

    def text(self):
        fields = ", ".join(f"{name}: {t}" if t else name for name, t in self.fields.items())
        first = next(iter(self.fields))
        lines = [f"position {self.name}({fields})" + f" if {self.guard}" * bool(self.guard),
                 *(self.code.statements if self.code else []),
                 *("move " + f'"第{i} {{{first}}}" ' * (i % 2) + f"-> {move}"
                   for i, move in enumerate(self.moves)),
                 *[f"symmetry {self.symmetry}"] * bool(self.symmetry)]
        return "\n  ".join(lines) + "\n"


class Program:
    def __init__(self, seed):
        self.random = random = Random(seed)
        self.convention = CONVENTIONS[seed % len(CONVENTIONS)]
        self.is_misere, self.is_loopy = "misere" in self.convention, "loopy" in self.convention
        self.is_scoring = self.convention == "scores"
        self.most = random.randint(2, 4)
        self.callable = set()
        self.defs = dict(zip(map("{}(x)".format, random_rules.DEFS), random_rules.DEFS.values()))
        for head, body in [("fixed", "<i>"), *random.sample(list(DEFS.items()), len(DEFS))]:
            self.defs[head] = self.fill(body, {"m": "i", "S": "l"}, 2)
            self.callable.add(head.partition("(")[0])
        families = ["heap", *random.choices(list(FAMILIES), [5, 4, 1, 1, 1, 1, 1, 1, 1], k=5)]
        self.kinds = [Kind(f"{family}{i}", dict(re.findall(r"(\w+):? ?(\w*),?",
                                                           FAMILIES[family].fields)), family)
                      for i, family in enumerate(families)]
        for kind in self.kinds:
            self.write_rules(kind)
        self.kinds.append(Kind("other", {"n": ""}, "heap",
                               ["other(n - 2)" + " scores 1" * self.is_scoring],
                               table="other(a) for a in 0..9"))

    def all_kinds(self):
        moves = [f"pair({after}) for k in 1..{self.most}" for after in ("a - k, b", "a, b - k")]
        return [*self.kinds, Kind("pair", {"a": "", "b": ""}, moves=moves)]

    def text(self):
        lines = [*(word for word in self.convention.split() if word in ("misere", "loopy")),
                 f"use library(most = {self.most})",
                 *(f"param {name} = {value}" for name, value in random_rules.PARAMS.items()),
                 *(f"def {head} = {body}" for head, body in self.defs.items())]
        return "\n".join([*lines, *(kind.text() for kind in self.kinds)])

    def fill(self, template, scope, depth):
        """The scope gives each name's type, as the letter of a hole."""
        def hole(match):
            sort, *names = match[1].split()
            if sort[0].isdigit():
                return str(self.random.randint(*map(int, sort.split("-"))))
            return self.expression(sort, {**scope, **dict.fromkeys(names, "i")}, depth)

        return re.sub(r"<(\d+-\d+|[iblqc](?: \w)*)>", hole, template)

    def name(self, scope, sort):
        """Later names are likelier, since they change oftener."""
        names = [name for name in scope if scope[name] == sort]
        return names and self.random.choices(names, range(1, len(names) + 1))[0]

    def expression(self, sort, scope, depth):
        if depth > 0 and self.random.random() < (0.95 if sort in "bc" else 0.7):
            form = self.random.choice(FORMS[sort])
            if set(re.findall(r"\b(f|g|test|some|deep)\(", form)) - self.callable:
                return self.expression(sort, scope, depth)
        else:
            name = self.name(scope, {"q": "i"}.get(sort, sort))
            form = name if name and self.random.random() < 0.7 else OTHERS[sort]
        form = form.replace("$", self.name(scope, "i")).replace("@", self.name(scope, "l"))
        text = self.fill(form, scope, depth - 1)
        return f"({text})" if sort == "i" and text[0] != "(" and " " in text else text

    def scope(self, kind):
        sorts = {"": "i", "signed": "i", "bool": "b", "game": None}
        return {"fixed": "i", "m": "i", "S": "l",
                **{name: sorts.get(t, "l") for name, t in kind.fields.items()}}

    def make(self, template, kind, target=None):
        text = self.fill(template, self.scope(kind), self.random.choice([1, 1, 2, 2, 3]))
        return re.sub(r"\b[Kh]\(", f"{(target or kind).name}(", text)

    def crossing(self, kind):
        """A move to any kind, of a smaller size."""
        target = self.random.choice([k for k in self.kinds if FAMILIES[k.family].of_size])
        result = FAMILIES[target.family].of_size.replace("N", "z")
        if self.random.random() < 0.3:
            result += self.random.choice([" + other(z / 2)", " + pair(z % 3, 1)"])
        size = FAMILIES[kind.family].size
        return self.make(f"{result} for k in 1..<1-2> where z = min({size}, 9) - k if z >= 0",
                         kind, target)

    def own_moves(self, kind, templates):
        random = self.random
        if self.is_loopy and kind.family == "heap":  # a part may not lead back to what was split
            templates = [move for move in templates if "+ K" not in move]
        moves = random.choices(templates, k=random.randint(1, 3))
        if kind.family == "heap" and not self.is_loopy:
            moves = [random_rules.random_move(random).replace(";", "") if random.random() < 0.35
                     else move for move in moves]
            if random.random() < 0.25:
                kind.code, moves = random_rules.random_code(random, None), moves[1:2]
        return [self.make(move, kind) for move in moves]

    def uneven_moves(self, kind, family):
        """With all else that could make a symmetry false."""
        random, moves = self.random, self.own_moves(kind, family.moves)
        if family.guards and random.random() < 0.15:
            kind.guard = self.make(random.choice(family.guards), kind)
        if family.size and random.random() < (0.15 if kind.family == "heap" else 0.4):
            moves.append(self.crossing(kind))
        if self.is_loopy and family.cycles:
            moves.append(self.make(random.choice(family.cycles), kind))
        if self.is_scoring:
            moves = [scored(move, self.make("<i> % 7 - 2", kind)) for move in moves]
        return moves

    def through_def(self, move, kind):
        """The same move, with its result built by a def."""
        result, clauses = split_move(move)
        bound = re.findall(BOUND_NAME, outermost(clauses))
        head = f"leave{len(self.defs)}({', '.join(dict.fromkeys([*kind.fields, *bound]))})"
        self.defs[head] = result
        return head + clauses

    def write_rules(self, kind):
        family = FAMILIES[kind.family]
        if family.symmetry and self.random.random() < 0.35:
            kind.symmetry = self.make(family.symmetry, kind)
            moves = self.own_moves(kind, family.even_moves or family.moves)
            moves += [mirrored(move, kind.name) for move in moves if kind.family == "grid"]
        else:
            moves = self.uneven_moves(kind, family)
        kind.splits = bool(kind.code or re.search(r"\) \+ \w+\(|sum\(", " ".join(moves)))
        kind.moves = [self.through_def(move, kind) if self.random.random() < 0.2 else move
                      for move in moves]
        kind.table = self.place(family.table, kind)

    def place(self, template, kind):
        if "INNER" in template:
            inner = self.random.choice([k for k in self.kinds if k.family != "pass"])
            template = template.replace("INNER", self.sample(inner))
        return self.make(template, kind)

    def sample(self, kind):
        """A small position, which may be illegal."""
        return self.place(FAMILIES[kind.family].sample, kind)


def outermost(text):
    """The text with blanks for all that is in brackets, but for the names of `for [a, b] in`."""
    while match := re.search(r"\([^()]*\)|[\[{][^][{}]*[]}](?! in )", text):
        text = text.replace(match[0], " " * len(match[0]))
    return text


def split_move(move):
    """Its result, and what follows."""
    end = re.search(r" (for|if|where|scores) |$", outermost(move)).start()
    return move[:end], move[end:]


def scored(move, points):
    return f" scores {points}".join(split_move(move))


def mirrored(move, name):
    """The same move with the two fields exchanged."""
    move = re.sub(r"\b[ab]\b", lambda match: "ab"[match[0] == "a"], move)
    return re.sub(rf"{name}\(([^,]*), ([^)]*)\)", rf"{name}(\2, \1)", move)
