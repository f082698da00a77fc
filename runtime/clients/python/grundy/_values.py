"""Python's values as the library's options. None of them becomes the text of a query."""

from __future__ import annotations

import dataclasses
import operator
import os
from collections.abc import Iterable, Mapping, Set
from typing import Any, Union

from ._errors import LIMIT, OVERFLOW, ArgumentError, Error, LimitError

# The sorts of entry, as in native.c. An entry is (sort, name, number) and perhaps a text.
NUMBER, TRUTH, TEXT, TYPED, LIST, POSITION, END = range(7)
Options = list[tuple[Any, ...]]
Path = Union[str, "os.PathLike[str]"]

DEEPEST = 500
LONGEST_SPELT_RANGE = 10_000
LONGEST_LIST = 10**7


class Expression(str):
    """Text in the language, to be evaluated: `Expression("nim(3) + nim(4)")`.

    The positions in an answer are of this class, so they can be asked about in their turn.
    """

    __module__ = "grundy"
    __slots__ = ()

    def __add__(self, other: Any) -> Any:
        if isinstance(other, (Expression, Position)):
            return Position._sum(self, other)
        return str(self) + other


@dataclasses.dataclass(frozen=True, init=False, repr=False)
class Position:
    """A position of a named kind, `Position("wythoff", 3, 5)`. Adding two gives their sum."""

    __module__ = "grundy"
    _kind: str | None  # None for a sum
    _fields: tuple[Any, ...]

    def __init__(self, kind: str, /, *fields: Any) -> None:
        self.__dict__.update(_kind=kind, _fields=fields)

    @staticmethod
    def _sum(*games: Position | Expression) -> Position:
        parts: list[Any] = []
        for game in games:
            parts += game._fields if isinstance(game, Position) and game._kind is None else [game]
        total = Position("", *parts)
        total.__dict__["_kind"] = None
        return total

    def __add__(self, other: Position | Expression) -> Position:
        if not isinstance(other, (Position, Expression)):
            return NotImplemented
        return Position._sum(self, other)

    def __radd__(self, other: int) -> Position:
        """For `sum`, which starts from 0."""
        if other != 0:
            return NotImplemented
        return self

    def __repr__(self) -> str:
        if self._kind is None:
            return " + ".join(map(repr, self._fields))
        return f"Position({', '.join(map(repr, (self._kind, *self._fields)))})"


def encode(text: str) -> bytes:
    if not isinstance(text, str):
        raise ArgumentError(f"a str is needed, not {type(text).__name__}")
    try:
        if "\0" not in text:
            return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        pass
    raise Error(f"{text[:60]!r} holds a NUL or a lone surrogate",
                "give a list of character codes in place of such a text")


def number(value: Any) -> int:
    """Of an int, NumPy's and Sage's too, or of a float such as 1e6 that is surely exact."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    try:
        whole = operator.index(value)
    except TypeError:
        raise ArgumentError(
            f"{value!r:.60} is not an integer, a bool, a str, a list or a position",
            "write a large number as an int, such as 10**18" if isinstance(value, float) else None
        ) from None
    if not -2**63 <= whole < 2**63:
        raise Error(f"a number of {whole.bit_length()} bits is too large",
                    "numbers go from -2**63 to 2**63 - 1", code=OVERFLOW)
    return whole


def _order(value: Any) -> Any:
    """The language's order, in which a text is a list of codes and a set is a sorted list."""
    if isinstance(value, (Position, Expression)):
        raise ArgumentError("a set of positions has no order", "give them as a list")
    if isinstance(value, str):
        return (1, [(0, ord(character)) for character in value])
    if isinstance(value, Set):
        return (1, sorted(map(_order, value)))
    return (1, list(map(_order, value))) if isinstance(value, Iterable) else (0, number(value))


def _add_long_range(options: Options, name: str, span: range) -> None:
    """The language does not store the items of a range either."""
    if span.step != 1:
        raise LimitError(f"{span} has more than {LONGEST_LIST} items",
                         "only a range with a step of 1 can be longer", code=LIMIT)
    options.append((TYPED, name, 0, b"(%d..%d)" % (number(span[0]), number(span[-1]))))


def add(options: Options, name: str, value: Any, depth: int = 0) -> None:
    if hasattr(value, "__array__") and hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, bool):
        options.append((TRUTH, name, value))
    elif isinstance(value, str):
        options.append((TYPED if isinstance(value, Expression) else TEXT, name, 0, encode(value)))
    elif isinstance(value, range) and value[LONGEST_SPELT_RANGE if value.step == 1
                                            else LONGEST_LIST:]:
        _add_long_range(options, name, value)
    elif (hasattr(value, "__index__") or isinstance(value, (bytes, Mapping))
          or not isinstance(value, (Iterable, Position))):
        options.append((NUMBER, name, number(value)))
    elif depth == DEEPEST:
        raise LimitError(f"lists or positions are more than {DEEPEST} deep", code=LIMIT)
    else:
        if isinstance(value, Position):
            kind = [] if value._kind is None else [encode(value._kind)]
            options.append((POSITION, name, 0, *kind))
            value = value._fields
        else:
            options.append((LIST, name, 0))
            value = sorted(value, key=_order) if isinstance(value, Set) else value
        for count, item in enumerate(value):
            if count == LONGEST_LIST:
                raise LimitError(f"a list has more than {LONGEST_LIST} items", code=LIMIT)
            add(options, "", item, depth + 1)
        options.append((END, "", 0))


def options_of(*repeated: tuple[str, Any], **named: Any) -> Options:
    """Of the named ones, those that are None or False were not given."""
    options: Options = []
    for name, value in repeated:
        add(options, name, value)
    for name, value in named.items():
        if value is not None and value is not False:
            add(options, name, value)
    return options


def path_of(path: Path | None) -> str | None:
    if path is not None and not isinstance(path, (str, os.PathLike)):
        raise ArgumentError(f"a name or a path is needed, not {path!r:.60}",
                            'a code is a str, such as "0.77"' if isinstance(path, float) else None)
    return None if path is None else os.fsdecode(path)


def prefixed(prefix: str, values: Mapping[str, Any] | None) -> Options:
    if values is not None and not isinstance(values, Mapping):
        raise ArgumentError(f"a dict of names and values is needed, not {values!r:.60}")
    for name in values or {}:
        encode(name)
    return options_of(*((prefix + name, value) for name, value in (values or {}).items()))
