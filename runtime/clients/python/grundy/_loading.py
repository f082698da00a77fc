"""The package's functions: those that make a game, and the questions that need none."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Mapping
from typing import Any, overload

from . import results
from ._engine import BUDGET, Budget, Engine
from ._errors import ArgumentError, Error
from ._game import Game, sweep_options, take, warn_of_texts
from ._records import ask
from ._values import Options, Path, options_of, path_of, prefixed

RESERVED = ("misere", "use")  # words of the language, so no param has these names
READING = {"plain": bool, "no_native": bool, "skip": int, "numbers": str, "ragged": bool}


def _reading(use: Any = (), **others: Any) -> Options:
    games = use if isinstance(use, (list, tuple)) else [] if use is None else [use]
    return options_of(*(("use", path_of(game)) for game in games), **others)


def _likely_budget(keywords: Mapping[str, Any]) -> Budget:
    """For finding out whether `time` and `memory` are the budget at all."""
    budget = Budget()
    for name in ("time", "memory", "patient"):
        with contextlib.suppress(Error):
            changed = budget.changed({name: keywords.get(name)})
            budget = budget if 0 < changed.numbers[1] < 2**20 else changed
    return budget


def _open(word: str, text: bytes | None, params: Mapping[str, Any] | None,
          keywords: dict[str, Any]) -> Game:
    """A game's own params come before our keywords, so that a later release can add to those."""
    rules = take(keywords, RESERVED)
    ours = take(keywords, {*READING, *BUDGET})
    given = prefixed("", params) + prefixed("", keywords)
    warn_of_texts(given)
    likely = {name: ours[name] for name in READING if isinstance(ours.get(name), READING[name])}
    game = Game(word, text, _reading(**rules, **likely), given, _likely_budget(ours))
    own = take(ours, game._param_names() - set(params or {})) if ours else {}
    budget = Budget(**take(ours, BUDGET))
    if own or ours.keys() != likely.keys():
        return Game(word, text, _reading(**rules, **ours), given + prefixed("", own), budget)
    game._engine.budget = budget
    return game


def load(game: Path, /, *, params: Mapping[str, Any] | None = None, **keywords: Any) -> Game:
    """Reads a file, an installed example or a take-and-break code.

    A keyword sets the param of that name. If there is none, it may be `misere`, `plain`, `use`,
    `no_native`, `skip`, `numbers` or `ragged`, as on the command line; or `time`, `memory`,
    `threads`, `patient` or `progress`, which then hold for each call. What is in `params` is always
    a param.
    """
    return _open(path_of(game) or "", None, params, keywords)


def parse(text: str, /, *, params: Mapping[str, Any] | None = None, **keywords: Any) -> Game:
    """Reads rules from a text. The keywords are those of `load`."""
    if not isinstance(text, str):
        raise ArgumentError(f"the rules must be a str, not {type(text).__name__}",
                            "grundy.load reads a file")
    return _open("<rules>", text.encode(errors="surrogatepass"), params, keywords)


def sweep(game: Path, /, query: str | None = None, *, to: int | None = None, outcomes: bool = False,
          shard: tuple[int, int] | str | None = None, out: Path | None = None,
          params: Mapping[str, Any] | None = None, **keywords: Any) -> results.Sweep:
    """The periods of a pattern of codes, such as "0.?7"; or as `load(game).sweep(...)`."""
    word = path_of(game) or ""
    if "?" not in word or os.path.exists(word):
        names = load(word, use=keywords.get("use"))._param_names()
        ours = take(keywords, {*RESERVED, *READING, *BUDGET} - names)
        return load(word, **ours).sweep(query, to=to, outcomes=outcomes, shard=shard, out=out,
                                        params=params, **keywords)
    budget = Budget(**take(keywords, BUDGET))
    options = _reading(**take(keywords, {*RESERVED, *READING})) + prefixed("param.", params)
    options += prefixed("param.", keywords)
    options += sweep_options(query, shard, out, game=word, to=to, outcomes=outcomes)
    return ask(Engine(budget), results.Sweep, "sweep", options, {})


def merge(*files: Path, **budget: Any) -> results.Sweep:
    """Joins the files that sweeps have written to their `out`, and fits the laws."""
    options = options_of(*(("file", path_of(file)) for file in files))
    return ask(Engine(Budget()), results.Sweep, "merge", options, budget)


@overload
def examples() -> results.Examples: ...


@overload
def examples(name: str) -> results.Example: ...


def examples(name: str | None = None) -> results.Examples | results.Example:
    """The installed games, or the source of one."""
    if name is None:
        return ask(Engine(Budget()), results.Examples, "examples", [], {})
    return ask(Engine(Budget()), results.Example, "examples", options_of(name=name), {})
