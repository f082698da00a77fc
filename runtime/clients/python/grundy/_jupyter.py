"""The cell magic %%grundy."""

from __future__ import annotations

import re
from typing import Any

from ._errors import Error
from ._loading import parse
from .results import Look


def load_ipython_extension(shell: Any) -> None:
    """IPython calls this for `%load_ext grundy`; importing the package does too."""

    def grundy(line: str, cell: str) -> Look | None:
        """%%grundy [NAME] [KEYWORD=VALUE ...]

        Reads the cell as rules, sets the variable NAME (or `game`) to their Game, and shows a first
        look at it. The keywords are those of grundy.parse, and their values are Python.
        """
        first, *settings = re.split(r"(?:^|[,\s]+)(?=\w+\s*=(?!=))", line.strip())
        name = first or "game"
        if not name.isidentifier():
            raise Error(f"`{name}` is not the name of a variable",
                        "write the first line like `%%grundy bash m=5 misere=True`")
        keywords = shell.ev(f"(lambda **keywords: keywords)({', '.join(settings)})")
        # The cell's first line is the magic's, and an error should count it.
        game = shell.user_ns[name] = parse("\n" + cell, **keywords)
        return game.look() if "kind" in game._outline else None

    # Braces are Python's here, and are not to be filled in by IPython first.
    setattr(grundy, "_ipython_magic_no_var_expand", True)
    shell.register_magic_function(grundy, "cell")
