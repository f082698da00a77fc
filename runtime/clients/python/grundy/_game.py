"""Games, and the questions that they answer."""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Container, Mapping
from typing import Any

from . import _native, results
from ._engine import BUDGET, Budget, Engine
from ._errors import ArgumentError, Error, GameWarning, warn
from ._match import Match
from ._records import R, Result, Value, ask
from ._values import (END, LIST, POSITION, TEXT, Options, Path, encode, number, options_of, path_of,
                      prefixed)

AS_EXPRESSION = "to have it evaluated, write grundy.Expression({!r})"


def take(keywords: dict[str, Any], names: Container[str]) -> dict[str, Any]:
    """Removes those of these names, and returns them in their order."""
    return {name: keywords.pop(name) for name in list(keywords) if name in names}


def sweep_options(query: str | None, shard: tuple[int, int] | str | None, out: Path | None,
                  **others: Any) -> Options:
    if isinstance(shard, tuple):
        shard = "/".join(str(number(side)) for side in shard)
    return options_of(query=query, shard=shard, out=path_of(out), **others)


def warn_of_texts(params: Options) -> None:
    """S="1,3,4" is a list of five characters, which is seldom meant."""
    for sort, name, _, *text in params:
        if sort == TEXT and name and re.search(rb"\d(, ?|\.\.)\d", text[0]):
            warn(GameWarning(f"`{name.rpartition('.')[2]}` is given a text, not numbers",
                             AS_EXPRESSION.format(text[0].decode(errors="replace"))))


class Game:
    """Rules with their params, from `load` or `parse`. It remembers what it has worked out.

    A position is given as the fields of the main kind, as a Position or as an Expression; several
    are added up, and none is the file's `start`. A query is text in the language, and `let` gives
    it values by name. Each question also takes `time`, `memory`, `threads`, `patient` and
    `progress`, for that call alone.
    """

    __module__ = "grundy"

    def __init__(self, word: str, text: bytes | None, reading: Options, params: Options,
                 budget: Budget) -> None:
        self._origin = (word, text, reading, params)
        self._engine = Engine(budget)
        self._engine.run(_native.load, reading, encode(word), text)
        if params:
            self._engine.run(_native.set_params, params)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (*self._origin, self._engine.budget)

    def __repr__(self) -> str:
        return f"<grundy.Game {self._origin[0]}>"

    @functools.cached_property
    def _outline(self) -> dict[str, Any]:
        return ask(self._engine, Result, "outline", [], {}).data

    @property
    def params(self) -> dict[str, Value]:
        """Every param, with its value."""
        return self.compile().params

    def _positions(self, position: tuple[Any, ...]) -> Options:
        """Refuses a str where its characters would be taken for numbers."""
        options = options_of(*[("position", piece) for piece in position])
        inside: list[int] = []
        for sort, _, _, *text in options:
            if sort in (LIST, POSITION):
                inside.append(sort)
            elif sort == END:
                inside.pop()
            elif sort == TEXT and POSITION not in inside:
                signature = self._outline.get("kind", {}).get("signature", "this game")
                if ": text" not in signature:
                    raise ArgumentError(f"a str is a text, and {signature} has no field for one",
                                        AS_EXPRESSION.format(text[0].decode(errors="replace")))
        return options

    def _rows(self, sort: type[R], question: str, query: str | None,
              let: Mapping[str, Any] | None, budget: Mapping[str, Any], **options: Any) -> R:
        return ask(self._engine, sort, question,
                   options_of(query=query, **options) + prefixed("let.", let), budget)

    def sg(self, *position: Any, **budget: Any) -> int:
        """The Sprague-Grundy value. A warning says if it rests on an unproved statement."""
        answer = ask(self._engine, Result, "value", self._positions(position), budget)
        data = json.loads(answer._original().whole("json").decode())
        if data["sg"] is None:
            reason = ("its value is ∞" if data.get("infinite") is not None
                      else f"the game has {self._outline['convention']}")
            raise Error(f"no number is known as the value of {data['position']:.200}: {reason}",
                        "game.solve() gives the outcome, or the margin")
        if data["symmetry"] or (data["basis"] == "formula" and not data["formula_proved"]):
            warn(GameWarning(f"the value rests on a {'symmetry' if data['symmetry'] else 'formula'}"
                             ", which is tested but not proved"))
        return int(data["sg"])

    def solve(self, *position: Any, outcomes: bool = False, all: bool = False,
              checkpoint: Path | None = None, **budget: Any) -> results.Solution:
        """Who wins, the values and the winning moves."""
        options = options_of(outcomes=outcomes, all=all, checkpoint=path_of(checkpoint))
        return ask(self._engine, results.Solution, "solve", self._positions(position) + options,
                   budget)

    def explain(self, *position: Any, depth: int | None = None, all: bool = False,
                **budget: Any) -> results.Explanation:
        """The mex and XOR reasoning."""
        return ask(self._engine, results.Explanation, "explain",
                   self._positions(position) + options_of(depth=depth, all=all), budget)

    def canonical(self, *position: Any, equals: Any = None, **budget: Any) -> results.Canonical:
        """The misère canonical form, and whether another position has the same."""
        return ask(self._engine, results.Canonical, "canonical",
                   self._positions(position) + options_of(equals=equals), budget)

    def graph(self, *position: Any, depth: int | None = None, limit: int | None = None,
              **budget: Any) -> results.Graph:
        """Every position that play can reach."""
        return ask(self._engine, results.Graph, "graph",
                   self._positions(position) + options_of(depth=depth, limit=limit), budget)

    def play(self, *position: Any, first: str = "human", **budget: Any) -> Match:
        """Starts a match against perfect play. `first` may be "computer"."""
        return Match(self._engine, self._positions(position) + options_of(first=first),
                     self._engine.budget.changed(budget))

    def table(self, query: str | None = None, *, to: int | None = None, outcomes: bool = False,
              columns: int | None = None, order: str | None = None, checkpoint: Path | None = None,
              let: Mapping[str, Any] | None = None, **budget: Any) -> results.Table:
        """The values of a query, or of the main kind's positions with every field up to `to`."""
        return self._rows(results.Table, "table", query, let, budget, to=to, outcomes=outcomes,
                          columns=columns, order=order, checkpoint=path_of(checkpoint))

    def summary(self, query: str | None = None, *, to: int | None = None, outcomes: bool = False,
                checkpoint: Path | None = None, let: Mapping[str, Any] | None = None,
                **budget: Any) -> results.Summary:
        """Totals and a histogram of a table, which is not kept."""
        return self._rows(results.Summary, "summary", query, let, budget, to=to, outcomes=outcomes,
                          checkpoint=path_of(checkpoint))

    def compare(self, against: Path, query: str | None = None, *, to: int | None = None,
                outcomes: bool = False, order: str | None = None, checkpoint: Path | None = None,
                let: Mapping[str, Any] | None = None, **budget: Any) -> results.Comparison:
        """Compares a table with a b-file, the terms of a sequence or a CSV file."""
        return self._rows(results.Comparison, "compare", query, let, budget, to=to, order=order,
                          outcomes=outcomes, against=path_of(against),
                          checkpoint=path_of(checkpoint))

    def period(self, query: str | None = None, *, to: int | None = None, outcomes: bool = False,
               checkpoint: Path | None = None, let: Mapping[str, Any] | None = None,
               **budget: Any) -> results.Period:
        """The period, and whether it is proved."""
        return self._rows(results.Period, "period", query, let, budget, to=to, outcomes=outcomes,
                          checkpoint=path_of(checkpoint))

    def quotient(self, query: str | None = None, *, to: int | None = None,
                 checkpoint: Path | None = None, let: Mapping[str, Any] | None = None,
                 **budget: Any) -> results.Quotient:
        """The misère quotient of the heaps, or of all that a query's games or `start` reach."""
        return self._rows(results.Quotient, "quotient", query, let, budget, to=to,
                          checkpoint=path_of(checkpoint))

    def guess(self, query: str | None = None, *, to: int | None = None, outcomes: bool = False,
              let: Mapping[str, Any] | None = None, **budget: Any) -> results.Guess:
        """A closed form for the values or the losing positions."""
        return self._rows(results.Guess, "guess", query, let, budget, to=to, outcomes=outcomes)

    def plot(self, query: str | None = None, *, to: int | None = None, outcomes: bool = False,
             dots: bool = False, let: Mapping[str, Any] | None = None,
             **budget: Any) -> results.Plot:
        """A map for two variables, else a scatter plot. With `dots`, it has each point as data."""
        return self._rows(results.Plot, "plot", query, let, budget, to=to, outcomes=outcomes,
                          dots=dots)

    def eval(self, query: str, *, let: Mapping[str, Any] | None = None,
             **budget: Any) -> results.Table:
        """The values of any expression, a row for each. Games stay games."""
        return self._rows(results.Table, "eval", query, let, budget)

    def check(self, *, exercise: str | None = None, **budget: Any) -> results.Check:
        """Tests the claims, formulas and symmetries, and that it answers an exercise fairly."""
        return ask(self._engine, results.Check, "check", options_of(exercise=exercise), budget)

    def prove(self, condition: str | None = None, *, certificate: Path | None = None,
              **budget: Any) -> results.Proof:
        """Proves the formulas and symmetries, for all params that meet the condition."""
        options = options_of(**{"for": condition, "certificate": path_of(certificate)})
        return ask(self._engine, results.Proof, "prove", options, budget)

    def compile(self, **budget: Any) -> results.Compilation:
        """The transition table, and the solvers chosen."""
        return ask(self._engine, results.Compilation, "compile", [], budget)

    def look(self, **budget: Any) -> results.Look:
        """The first values and the period, for a fixed effort."""
        return ask(self._engine, results.Look, "look", [], budget)

    def sweep(self, query: str | None = None, *, to: int | None = None, outcomes: bool = False,
              shard: tuple[int, int] | str | None = None, out: Path | None = None,
              params: Mapping[str, Any] | None = None, **ranges: Any) -> results.Sweep:
        """The period for each value of some params, as in `sweep(m=range(1, 7))`, and its law."""
        budget = take(ranges, set(BUDGET) - (self._param_names() - set(params or {})))
        choices = prefixed("param.", params) + prefixed("param.", ranges)
        warn_of_texts(choices)
        options = sweep_options(query, shard, out, to=to, outcomes=outcomes)
        return ask(self._engine, results.Sweep, "sweep", options + choices, budget)

    def _param_names(self) -> set[str]:
        return {param["name"] for param in self._outline["params"]}
