"""A game being played."""

from __future__ import annotations

from typing import Any

from . import _native
from ._engine import Budget, Engine
from ._records import Kept
from ._values import Expression, Options, encode, number
from .results import Explanation, Move, Scene


class Match:
    """A game against perfect play, from `Game.play`. In its `scene` it is your turn."""

    __module__ = "grundy"

    def __init__(self, engine: Engine, options: Options, budget: Budget) -> None:
        self._engine, self._budget = engine, budget
        scene, self._handle = engine.run(_native.new_match, options, budget=budget)
        self.scene = Scene._of(Kept(engine, budget, scene))

    def _words(self, move: str | int | Move) -> str:
        if isinstance(move, Move):
            if move in self.scene.moves:
                return str(self.scene.moves.index(move) + 1)
            move = move.to
        if isinstance(move, Expression):
            return f"to {move}"
        return move if isinstance(move, str) else str(number(move))

    def say(self, move: str | int | Move) -> Scene | Explanation:
        """Plays a move: itself, its number from 1, its label or its result. It also takes the words
        of `grundy play`, such as "hint" and "undo". A failure leaves the match as it was."""
        with self._engine.lock:
            reply, _ = self._engine.run(_native.say, [], self._handle, encode(self._words(move)),
                                        budget=self._budget)
            kept = Kept(self._engine, self._budget, reply)
            scene = Scene._of(kept)
            if "history" not in scene.data:
                return Explanation._of(kept)
            self.scene = scene
            return scene

    def __str__(self) -> str:
        return str(self.scene)

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(str(self))
