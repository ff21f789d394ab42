"""The classes of the records that queries give. The library fills them in."""

from typing import Any, TypeVar, cast

from pds._display import table

_Item = TypeVar("_Item")


class Results(list[_Item]):
    """A list that a notebook shows as a table."""

    def _repr_html_(self) -> str:
        return table(self)

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Results(found) if isinstance(index, slice) else found


class Record(dict[str, Any]):
    """Its attributes are its members. As a dictionary it is its row of a table, as for pandas."""

    def __eq__(self, other: object) -> bool:
        """A row leaves members out, so two records compare by all of theirs."""
        return vars(self) == vars(other) if isinstance(other, Record) else dict(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.items()))

    def __repr__(self) -> str:
        shown = getattr(type(self), "__annotations__", None) or vars(self)
        members = ", ".join(f"{name}={getattr(self, name)!r}" for name in shown)
        return f"{type(self).__name__}({members})"


class Word(Record):
    lemma: str
    pos: str
    frequency: int
    display: str

    def __str__(self) -> str:
        return str(vars(self)["token"])


class Neighbor(Record):
    word: Word
    score: float
    support: int | None
    confidence: float | None
    relation: str | None
    statement: str | None


class Context(Record):
    context: str
    times: int
    probability: float
    share: float
    odds: float
    file: str | None
    line: int | None
    sentence: str
    fields: dict[str, str]


class Line(Record):
    left: str
    word: str
    right: str
    file: str
    line: int
    fields: dict[str, str]


class Frequency(Record):
    pattern: str
    part: str
    frequency: int
    tokens: int
    per_million: float
    low: float
    high: float
    documents: int
    part_documents: int
    where: list[str]


class Collocation(Record):
    word: Word
    relation: str
    frequency: int
    log_dice: float | None
    kind: str | None
    other_frequency: int | None
    other_log_dice: float | None


class Keyword(Record):
    word: Word
    frequency_a: int
    frequency_b: int
    log_ratio: float
    q: float
    sure_log_ratio: float
    documents_a: int
    documents_b: int | None
    pattern: str


class Direction(Record):
    word: Word
    other: Word
    probability: float
    contexts: int
    shared: list[Context]
    exclusive: list[Context]


class Explanation(Record):
    score: float
    outside_share: float | None
    directions: list[Direction]

    @property
    def terms(self) -> list[tuple[str, float]]:
        return [(term.name, term.value) for term in vars(self)["terms"]]

    @property
    def a_to_b(self) -> Direction:
        return self.directions[0]

    @property
    def b_to_a(self) -> Direction:
        return self.directions[1]

    def _repr_html_(self) -> str:
        return "".join(
            table(contexts, f"Contexts of {way.word} that {way.other} {fits}")
            for way in self.directions
            for contexts, fits in ((way.shared, "fits"), (way.exclusive, "does not fit"))
        )


class Stated(Record):
    word: Word
    synonym: Word
    kind: str
    sentence: str
    file: str
    line: int


class Term(Record):
    word: Word
    score: float | None
    variants: list[str]
    example: str
    synonyms: list[Stated]
    related: list[Word]
    definition: str | None
    source: str | None
    broader: str | None
    decision: str | None


class Unusual(Record):
    word: Word
    agreement: float
    here: list[Word]
    elsewhere: list[Word]
    example: Line


class Candidate(Record):
    word: Word
    synonym: Neighbor
    example: str


class Sense(Record):
    number: int
    share: float
    occurrences: int
    words: list[str]
    display_words: list[str]
    neighbors: list[Neighbor]
    examples: list[Line]
    name: str
    is_edited: bool


class Change(Record):
    word: Word
    change: float
    q: float
    frequency_a: int
    frequency_b: int
    measure: str
    typical: float | None
    stands_out: bool | None
    lost: list[Word]
    gained: list[Word]


class Part(Record):
    name: str
    tokens: int
    frequency: int
    shares: list[float]
    sense_words: list[list[str]]
    neighbors: list[Word]
    examples: list[Line]
    where: list[str]

    @property
    def change(self) -> Change | None:
        """Against the other parts."""
        return cast(Change | None, vars(self)["against_others"])


class Comparison(Record):
    word: Word
    senses: list[Sense]
    parts: list[Part]

    def html(self) -> str:
        """A page with its plots."""
        return str(vars(self)["_page"])

    def _repr_html_(self) -> str:
        senses = table(self.senses, f"Senses of {self.word}")
        return senses + table(self.parts, "Parts of the corpus")
