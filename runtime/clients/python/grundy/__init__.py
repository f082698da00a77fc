"""Sprague-Grundy values, winning moves and proved periods of impartial games.

>>> import grundy
>>> bash = grundy.load("bash", m=5)
>>> bash.sg(10**18), bash.period().period
(4, 6)

`load` and `parse` make a Game, whose methods are the commands. `grundy.results` has the classes of
their answers.
"""

import sys as _sys

from . import _native, results
from ._errors import ArgumentError, Error, GameWarning, LimitError
from ._game import Game
from ._jupyter import load_ipython_extension
from ._loading import examples, load, merge, parse, sweep
from ._match import Match
from ._values import Expression, Position

__version__ = _native.version()
__all__ = ["ArgumentError", "Error", "Expression", "Game", "GameWarning", "LimitError", "Match",
           "Position", "examples", "load", "load_ipython_extension", "merge", "parse", "results",
           "sweep"]

_shell = getattr(_sys.modules.get("IPython"), "get_ipython", lambda: None)()
if _shell is not None:
    load_ipython_extension(_shell)
