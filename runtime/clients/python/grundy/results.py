"""The classes of answers, and of the records inside them. The names are those of the JSON, with
`from_` for "from"."""

from __future__ import annotations

from typing import Any

from ._errors import Error, GameWarning, warn
from ._records import Record as Record, Result as Result, Value
from ._tables import MOST_ROWS_SHOWN, Table as Table, html_table, note_on_cut
from ._values import Expression


class Picture(Record):
    type: str
    parts: list[int]
    height: int | None
    width: int | None
    cells: list[list[Any]] | None
    legend: dict[str, str] | None
    directed: bool | None
    vertices: list[Any] | None
    weights: list[int] | None
    edges: list[list[Any]] | None


class Touches(Record):
    picture: int
    cells: list[list[int]] | None
    chosen: list[list[int]] | None
    vertices: list[Any] | None
    edges: list[list[Any]] | None


class Valued(Record):
    position: Expression
    outcome: str | None
    sg: int | None
    infinite: list[int] | None
    margin: int | None


class Move(Record):
    label: str
    bindings: dict[str, Value]
    to: Expression
    part: int
    result: Expression
    score: int | None
    touches: Touches | None


class Solution(Valued, Result):
    parts: list[Valued]
    moves: list[Move]
    moves_complete: bool
    basis: str
    formula_proved: bool
    symmetry: bool
    drawing: list[Picture] | None


class Place(Record):
    file: str
    line: int
    text: str


class Option(Move):
    outcome: str | None
    sg: int | None
    infinite: list[int] | None
    margin: int | None
    parts: list[Valued]
    good: bool
    reply: Move | None


class Reduction(Record):
    preperiod: int
    period: int
    saltus: int
    theorem: str
    periods: int
    to: Expression


class RuleUse(Place):
    part: int
    moves: int | None
    cancelled: int | None


class Cancelled(Record):
    label: str | None
    bindings: dict[str, Value]
    part: int
    rule: Place
    illegal: Expression
    reason: str
    negative: str | None
    condition: Place | None


class Step(Valued):
    depth: int | None
    basis: str
    options: list[Option]
    option_count: int | None
    options_complete: bool
    set: list[int] | None
    mex: int | None
    reduction: Reduction | None
    rules: list[RuleUse] | None
    cancelled: list[Cancelled] | None
    cancelled_complete: bool | None
    drawing: list[Picture] | None


class Change(Record):
    part: int
    from_: int
    to: int


class Witness(Record):
    won: Expression
    lost: Expression
    sg: int


class NormalPlay(Record):
    values: list[int]
    sg: int
    outcome: str
    witness: Witness | None


class Product(Record):
    order: int
    losing_elements: list[str]
    elements: list[str]
    product: str


class Cycle(Record):
    moves: list[Move]
    start: int


class Explanation(Step, Solution):
    changes: list[Change]
    normal_play: NormalPlay | None
    quotient: Product | None
    cycle: Cycle | None
    steps: list[Step]
    steps_complete: bool
    trouble: str | None


class Summary(Result):
    count: int
    sum: int | None
    zeros: int
    largest: int | None
    last: Value
    histogram: dict[str, int]
    basis: str
    symmetry: bool
    stopped_at: int | None


class Difference(Record):
    at: Value
    line: int
    expected: Value
    found: Value


class Comparison(Result):
    """It is true if they agree."""

    agrees: bool
    compared: int
    skipped: int
    difference: Difference | None
    basis: str
    symmetry: bool

    def __bool__(self) -> bool:
        return self.agrees


class Period(Result):
    status: str
    preperiod: int | None
    period: int | None
    saltus: int | None
    computed: int
    theorem: str | None
    largest: int | None
    largest_at: int | None
    symmetry: bool
    mask: int | None
    mask_uses_parity: bool | None
    rare_count: int | None
    last_rare: int | None


class QuotientPart(Record):
    position: Expression
    heap: int | None
    element: str
    outcome: str


class Growth(Record):
    position: Expression
    heap: int | None
    order: int
    losing: int


class Quotient(Result):
    status: str
    order: int
    losing: int
    heap: int | None
    period: int | None
    preperiod: int | None
    theorem: str | None
    stopped: str | None
    generators: list[QuotientPart]
    relations: list[list[str]]
    elements: list[str]
    losing_elements: list[str]
    growth: list[Growth]
    games: list[QuotientPart]
    parts: list[QuotientPart]


class Look(Result):
    file: str
    convention: str
    params: dict[str, Value]
    table: Table | None
    period: Period | None
    start: Solution | None


class Hint(Record):
    of: str
    law: str
    defs: str | None
    where: str | None
    exceptions: list[str]
    rows: int


class LosingClaim(Record):
    condition: str | None
    fitted: int
    tested: int
    settings: int
    large: int
    status: str
    proved_for_these_params: bool
    for_these_params: bool


class Edit(Record):
    source: str | None
    statement: str | None
    remarks: str


class Guess(Result):
    sg: str | None
    losing: str | None
    defs: str | None
    condition: str | None
    fitted: int
    tested: int
    settings: int
    large: int
    status: str
    sg_search: str | None
    losing_search: str | None
    refutation: str | None
    losing_claim: LosingClaim | None
    proved_for_these_params: bool
    hints: list[Hint]
    edit: Edit
    for_these_params: bool
    symmetry: bool


class Claim(Record):
    title: str | None
    line: int
    status: str
    cases: int
    symmetry: bool
    counterexample: dict[str, Value] | None
    left: Value
    right: Value


class Finding(Record):
    message: str
    file: str | None
    line: int | None
    column: int | None
    hint: str | None
    detail: str | None


class Portrait(Record):
    position: Expression
    form: str
    birthday: int
    outcome: str
    temper: str
    genus: list[int]
    symbol: str


class Comparand(Portrait):
    equal: bool
    witness: str | None
    outcome_with_witness: str | None


class Canonical(Portrait, Result):
    other: Comparand | None
    named: list[str]


class Counterexample(Record):
    position: Expression
    params: dict[str, int]
    confirmed: str
    message: str


class Statement(Record):
    kind: str
    statement: str
    file: str
    line: int
    status: str
    methods: list[str]
    ending: str | None
    numbers: str | None
    reason: str | None
    construct: str | None
    counterexample: Counterexample | None


class Proof(Result):
    """It is true if every statement is proved."""

    status: str
    file: str
    convention: str
    params: dict[str, Value]
    condition: str | None
    free: list[str]
    statements: list[Statement]
    certificate: str | None

    def __bool__(self) -> bool:
        return self.status == "proved"


class Check(Result):
    """It is true if nothing was found false."""

    file: str
    ok: bool
    claims: list[Claim]
    examined: int
    symmetry: bool
    false_statements: list[Finding]
    warnings: list[Finding]
    objection: Finding | None

    def __bool__(self) -> bool:
        return self.ok


class Field(Record):
    name: str
    type: str
    signed: bool


class Rule(Record):
    file: str
    line: int
    source: str
    solver: str | None
    reason: str | None
    bytecode: str


class Kind(Record):
    name: str
    fields: list[Field]
    solver: str
    reason: str | None
    theorem: str | None
    backend: str
    backend_reason: str
    backend_file: str | None
    backend_line: int | None
    likeness: str | None
    likeness_obstacle: Any
    guard: Any
    rules: list[Rule]


class Compilation(Result):
    file: str
    convention: str
    params: dict[str, Value]
    kinds: list[Kind]


class Plot(Result):
    points: int
    basis: str
    symmetry: bool
    stopped_at: int | None
    dots: dict[str, Any] | None

    def _repr_svg_(self) -> str:
        return self.render("svg")


class Arrow(Record):
    label: str | None
    to_id: int
    to: Expression
    wins: bool | None
    score: int | None
    best: bool | None
    touches: Touches | None


class Node(Valued):
    id: int
    depth: int
    cut: bool
    moves: list[Arrow]
    drawing: list[Picture] | None


class Graph(Result):
    start: Expression
    positions: list[Node]
    complete: bool
    basis: str
    symmetry: bool

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_svg_(self) -> str | None:
        try:
            return self.render("svg")
        except Error as error:  # it is too large, or Graphviz is missing
            warn(GameWarning(error.message, error.hint))
            return None


class SweepRow(Record):
    params: dict[str, Any]
    status: str
    preperiod: int | None
    period: int | None
    saltus: int | None
    symmetry: bool | None
    message: str | None


class Laws(Record):
    preperiod: str | None
    period: str | None
    saltus: str | None


class Sweep(Result):
    rows: list[SweepRow]
    laws: Laws
    left_out: int
    total: int
    missing: list[list[int]]

    def _repr_html_(self) -> str:
        shown = self.data["rows"][:MOST_ROWS_SHOWN]
        keys = ["status", "preperiod", "period", "saltus",
                *(key for key in ("symmetry", "message") if any(row.get(key) for row in shown))]
        names = list(shown[0]["params"]) if shown else []
        notes = note_on_cut(len(self.data["rows"])) + "".join(
            f"Conjecture: {name} = {law}\n" for name, law in self.data["laws"].items() if law)
        if self.missing:
            notes += f"Missing {self.total - len(self.data['rows'])} of {self.total} rows.\n"
        return html_table(
            names + keys,
            ([*map(row["params"].get, names), *map(row.get, keys)] for row in shown), notes)


class Played(Move):
    player: str
    from_: Expression


class Scene(Result):
    position: Expression
    parts: list[Expression]
    over: bool
    winner: str | None
    scores: dict[str, int] | None
    history: list[Played]
    moves: list[Move]
    moves_complete: bool
    can_undo: bool
    symmetry: bool
    message: str | None
    hint: Move | None
    drawing: list[Picture] | None


class Title(Record):
    name: str
    title: str


class Examples(Result):
    examples: list[Title]


class Example(Result):
    name: str
    source: str
