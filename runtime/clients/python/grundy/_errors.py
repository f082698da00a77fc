"""Errors and warnings."""

from __future__ import annotations

import sys
import types
import warnings

BAD_INPUT, OVERFLOW, WRITE_FAILED, LIMIT = 20, 21, 22, 30


class Problem(Exception):
    """What errors and warnings share. Each attribute but `message` and `code` may be None."""

    def __init__(self, message: str, hint: str | None = None, *, code: int = BAD_INPUT,
                 detail: str | None = None, file: str | None = None, line: int | None = None,
                 column: int | None = None, text: str | None = None) -> None:
        super().__init__(text or message + (f"\n  hint: {hint}" if hint else ""))
        self.message = message
        self.hint = hint
        self.code = code
        self.detail = detail
        self.file = file
        self.line = line
        self.column = column


class Error(Problem):
    """A failure. The game can still be used."""

    __module__ = "grundy"


class LimitError(Error):
    """The work ran out of time or memory, looked endless, or met a limit of size."""

    __module__ = "grundy"


class ArgumentError(Error, TypeError):
    """A Python object that stands for nothing in grundy, or an unknown keyword."""

    __module__ = "grundy"


class GameWarning(Problem, UserWarning):
    """A warning about the rules, or a remark on what a bare value rests on."""

    __module__ = "grundy"


def warn(warning: GameWarning) -> None:
    """Places it on the user's line."""
    frame: types.FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(warning, stacklevel=level)
