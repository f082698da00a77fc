"""Answers that are rows. A long one stays in the library until its numbers are asked for."""

from __future__ import annotations

import collections
import contextlib
import functools
import html
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from . import _native
from ._errors import Error
from ._records import Result, Value

MOST_ROWS_SHOWN = 200
WIDEST_GRID = 64


def html_table(heading: Sequence[object], rows: Iterable[Sequence[object]], notes: str) -> str:
    def line(cells: Sequence[object], tag: str) -> str:
        texts = (html.escape("" if cell is None else str(cell)) for cell in cells)
        return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in texts) + "</tr>"

    body = "\n".join(line(row, "td") for row in rows)
    return (f"<table>\n<thead>{line(heading, 'th')}</thead>\n<tbody>\n{body}\n</tbody>\n</table>\n"
            + "".join(f"<p>{html.escape(note)}</p>\n" for note in notes.splitlines()))


def note_on_cut(count: int) -> str:
    return f"The first {MOST_ROWS_SHOWN} of {count} rows.\n" if count > MOST_ROWS_SHOWN else ""


class _Enough(Exception):
    pass


class Table(Result):
    """The answer of `table` or `eval`. As a sequence, and to NumPy, it is its values."""

    rows: list[list[Value]]

    @functools.cached_property
    def variables(self) -> list[str]:
        if "data" in self.__dict__:
            return list(self.data["variables"])
        start = bytearray()

        def read_heading(piece: bytes) -> None:
            start.extend(piece)
            if b"]" in start:
                raise _Enough

        with contextlib.suppress(_Enough):
            self._original().render("json", read_heading)
        return list(json.loads(start[:start.index(b"]")] + b"]}")["variables"])

    @functools.cached_property
    def _grounds(self) -> dict[str, Any]:
        """The keys after the rows."""
        if "data" in self.__dict__:
            return self.data
        last: collections.deque[bytes] = collections.deque(maxlen=2)
        self._original().render("json", last.append)
        return dict(json.loads(b'{"rows": 0' + b"".join(last).rpartition(b"]")[2]))

    @property
    def basis(self) -> str:
        return str(self._grounds["basis"])

    @property
    def symmetry(self) -> bool:
        return bool(self._grounds["symmetry"])

    @property
    def stopped_at(self) -> int | None:
        return self._grounds.get("stopped_at")

    def _numbers(self, index: int) -> memoryview | None:
        """A column that holds only numbers, copied in one piece."""
        columns = self.__dict__.setdefault("_columns", {})
        if index not in columns and self._kept is not None:
            pieces: list[bytes] = []
            self._kept.engine.run(_native.column, [], self._kept.handle, index, write=pieces.append)
            columns[index] = memoryview(pieces[0]).cast("l") if pieces else None
        view: memoryview | None = columns.get(index)
        return view

    def _column(self, index: int) -> Sequence[Value]:
        return self._numbers(index) or [row[index] for row in self.rows]

    def column(self, variable: str) -> Sequence[Value]:
        """What a variable is in each row: a memoryview of int64 if all are numbers, else a list."""
        if variable not in self.variables:
            raise Error(f"the table has no variable `{variable}`",
                        f"its variables are: {', '.join(self.variables) or 'none'}")
        return self._column(self.variables.index(variable))

    @functools.cached_property
    def _values(self) -> Sequence[Value]:
        return self._column(len(self.variables))

    @functools.cached_property
    def values(self) -> list[Value]:
        """The last of each row."""
        return self._values.tolist() if isinstance(self._values, memoryview) else [*self._values]

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[Value]:
        return iter(self._values)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        array = __import__("numpy").asarray(self._values, dtype)
        return array.copy() if copy else array

    def __repr__(self) -> str:
        return f"{type(self).__name__}(variables={self.variables!r}, {len(self)} rows)"

    def _notes(self) -> str:
        return (f"Basis: {self.basis}" + ", with a symmetry" * self.symmetry + ".\n"
                + f"Stopped at to={self.stopped_at}.\n" * (self.stopped_at is not None))

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(str(self) if len(self) <= WIDEST_GRID**2 else repr(self))

    def _repr_html_(self) -> str:
        columns = [self._column(index) for index in range(len(self.variables) + 1)]
        if len(columns) == 3 and len(self) <= WIDEST_GRID**2:
            cells = {(str(a), str(b)): value for a, b, value in zip(*columns)}
            down, across = (list({key[side]: 0 for key in cells}) for side in (0, 1))
            if len(cells) == len(self) and max(len(down), len(across)) <= WIDEST_GRID:
                return html_table(["\\".join(self.variables), *across],
                                  ([a, *(cells.get((a, b)) for b in across)] for a in down),
                                  self._notes())
        return html_table([*self.variables, "value"],
                          zip(*(column[:MOST_ROWS_SHOWN] for column in columns)),
                          note_on_cut(len(self)) + self._notes())
