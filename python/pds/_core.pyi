import os
from collections.abc import Callable, Sequence
from typing import Any, Final, TypeAlias, overload

import numpy
from numpy.typing import NDArray

_Words: TypeAlias = str | Sequence[str | tuple[str, float]] | None
_Conditions: TypeAlias = str | list[str]
_Path: TypeAlias = str | os.PathLike[str]

__version__: str

class Error(Exception): ...
class UsageError(Error, ValueError): ...
class UnknownWord(Error, KeyError): ...

class Word:
    lemma: Final[str]
    pos: Final[str]
    frequency: Final[int]

class Neighbor:
    word: Final[Word]
    score: Final[float]
    support: Final[int | None]
    confidence: Final[float | None]
    relation: Final[str | None]

class Context:
    context: Final[str]
    times: Final[int]
    probability: Final[float]
    share: Final[float]
    odds: Final[float]
    file: Final[str]
    line: Final[int]
    sentence: Final[str]
    fields: Final[dict[str, str]]

class Line:
    left: Final[str]
    word: Final[str]
    right: Final[str]
    file: Final[str]
    line: Final[int]
    fields: Final[dict[str, str]]

class Direction:
    word: Final[Word]
    other: Final[Word]
    probability: Final[float]
    contexts: Final[int]
    shared: Final[list[Context]]
    exclusive: Final[list[Context]]

class Explanation:
    score: Final[float]
    terms: Final[list[tuple[str, float]]]
    a_to_b: Final[Direction]
    b_to_a: Final[Direction]

class Term:
    word: Final[Word]
    score: Final[float]
    variants: Final[list[str]]
    example: Final[str]

class Sense:
    number: Final[int]
    share: Final[float]
    occurrences: Final[int]
    words: Final[list[str]]
    neighbors: Final[list[Neighbor]]
    examples: Final[list[Line]]

class Change:
    word: Final[Word]
    change: Final[float]
    q: Final[float]
    frequency_a: Final[int]
    frequency_b: Final[int]

class Part:
    name: Final[str]
    tokens: Final[int]
    frequency: Final[int]
    change: Final[Change | None]
    shares: Final[list[float]]
    neighbors: Final[list[Word]]
    examples: Final[list[Line]]

class Comparison:
    word: Final[Word]
    senses: Final[list[Sense]]
    parts: Final[list[Part]]
    def html(self) -> str: ...

class Thesaurus:
    def __init__(self, path: _Path, *, threads: int | None = None) -> None: ...
    def __len__(self) -> int: ...
    def __contains__(self, word: str) -> bool: ...
    def words(self) -> list[Word]: ...
    def readings(self, word: str, *, pos: str | None = None) -> list[Word]: ...
    def neighbors(self, word: str, topn: int = 10, *, pos: str | None = None) -> list[Neighbor]: ...
    @overload
    def most_similar(
        self, positive: _Words, topn: int, *, pos: str | None = None
    ) -> list[tuple[str, float]]: ...
    @overload
    def most_similar(
        self,
        positive: _Words = None,
        negative: _Words = None,
        topn: int = 10,
        *,
        pos: str | None = None,
    ) -> list[tuple[str, float]]: ...
    @overload
    def most_similar(
        self,
        positive: _Words = None,
        negative: _Words = None,
        *,
        topn: None,
        pos: str | None = None,
    ) -> NDArray[numpy.float64]: ...
    def similarity(self, w1: str, w2: str, *, pos: str | None = None) -> float: ...
    def explain(
        self, w1: str, w2: str, topn: int = 3, *, pos: str | None = None
    ) -> Explanation: ...
    def substitute(
        self, sentence: str, topn: int = 10, *, pos: str | None = None, inflect: bool = False
    ) -> list[tuple[str, float]]: ...
    def concordance(
        self,
        word: str,
        topn: int | None = None,
        *,
        where: str | list[str] = ...,
        pos: str | None = None,
        sense: int | None = None,
    ) -> list[Line]: ...
    def terms(
        self,
        topn: int | None = 50,
        *,
        pos: str | None = None,
        reference: _Path | Sequence[_Path] = (),
    ) -> list[Term]: ...
    def glossary(
        self,
        format: str = "csv",
        topn: int | None = 50,
        *,
        pos: str | None = None,
        reference: _Path | Sequence[_Path] = (),
    ) -> str: ...
    def synonyms(
        self, format: str = "solr", *, min_confidence: float = ..., review: _Path | None = None
    ) -> str: ...
    def senses(self, word: str, topn: int = 10, *, pos: str | None = None) -> list[Sense]: ...
    def compare(
        self,
        a: _Conditions,
        b: _Conditions,
        topn: int | None = 20,
        *,
        pos: str | None = None,
        pretrained: bool = False,
    ) -> list[Change]: ...
    def compare_word(
        self, word: str, a: _Conditions, b: _Conditions, topn: int = 10, *, pos: str | None = None
    ) -> Comparison: ...
    def follow(
        self,
        word: str,
        by: str,
        topn: int = 10,
        *,
        where: _Conditions = ...,
        pos: str | None = None,
    ) -> Comparison: ...

class LanguageModel:
    order: Final[int]
    def __init__(self, path: _Path, *, threads: int | None = None) -> None: ...
    def __contains__(self, token: str) -> bool: ...
    def vocabulary(self) -> list[str]: ...
    def score(self, sentence: str, bos: bool = True, eos: bool = True) -> float: ...
    def fill(self, context: str) -> NDArray[numpy.float64]: ...

def main(arguments: list[bytes]) -> int: ...
def corpus_info(path: _Path, threads: int | None) -> dict[str, Any]: ...
def corpus_keywords() -> list[str]: ...
def build(
    inputs: list[_Path],
    json_lines: Callable[[], bytes] | None,
    output: _Path,
    method: str,
    window: int | None,
    set: list[str],
    pos: list[str],
    neighbors: int,
    model: str,
    terms: str,
    corpus: list[tuple[str, list[str]]],
    threads: int | None,
    memory: str | None,
    scratch: _Path | None,
) -> None: ...
def run(
    file: _Path,
    out: _Path | None,
    set: list[str],
    only: list[str],
    cache: bool,
    threads: int | None,
    memory: str | None,
    scratch: _Path | None,
) -> str: ...
