import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Final, TypeAlias, overload

import numpy
from numpy.typing import NDArray

from pds._records import (
    Candidate,
    Change,
    Collocation,
    Comparison,
    Explanation,
    Frequency,
    Keyword,
    Line,
    Neighbor,
    Record,
    Sense,
    Stated,
    Term,
    Unusual,
    Word,
)
from pds._vectors import Correlation

_Words: TypeAlias = str | Sequence[str | tuple[str, float]] | None
_Conditions: TypeAlias = str | Sequence[str]
_Path: TypeAlias = str | os.PathLike[str]

__version__: str

class Error(Exception): ...
class UsageError(Error, ValueError): ...
class UnknownWord(Error, KeyError): ...

class Thesaurus:
    vectors: Final[NDArray[numpy.float32]]
    def __init__(self, path: _Path, *, threads: int | None = None) -> None: ...
    def __len__(self) -> int: ...
    def __contains__(self, word: str) -> bool: ...
    def words(self) -> list[Word]: ...
    def readings(self, word: str, *, pos: str | None = None) -> list[Word]: ...
    def ask(self, query: str, /, **options: object) -> Any: ...
    def overview(self) -> Any: ...
    def complete(self, text: str | None = None, topn: int = 10) -> list[Word]: ...
    def document(
        self,
        file: _Path,
        topn: int = 40,
        *,
        line: int = 1,
        quote: str | None = None,
        offset: int | None = None,
    ) -> Any: ...
    def similar(
        self,
        word: str,
        topn: int = 10,
        *,
        pos: str | None = None,
        sense: int | None = None,
        where: _Conditions = (),
    ) -> list[Any]: ...
    def score(
        self, a: str, b: str, *, pos: str | None = None, where: _Conditions = ()
    ) -> list[Any]: ...
    def neighbors(
        self, word: str, topn: int = 10, *, pos: str | None = None, where: _Conditions = ()
    ) -> list[Neighbor]: ...
    @overload
    def most_similar(
        self, positive: _Words, topn: int, *, pos: str | None = None, exact: bool = True
    ) -> list[tuple[str, float]]: ...
    @overload
    def most_similar(
        self,
        positive: _Words = None,
        negative: _Words = None,
        topn: int = 10,
        *,
        pos: str | None = None,
        exact: bool = True,
    ) -> list[tuple[str, float]]: ...
    @overload
    def most_similar(
        self,
        positive: _Words = None,
        negative: _Words = None,
        *,
        topn: None,
        pos: str | None = None,
        exact: bool = True,
    ) -> NDArray[numpy.float64]: ...
    def get_vector(
        self, key: str, norm: bool = False, *, pos: str | None = None
    ) -> NDArray[numpy.float32]: ...
    def evaluate_word_pairs(
        self,
        pairs: _Path,
        delimiter: str | None = None,
        encoding: str | None = None,
        restrict_vocab: int | None = None,
        case_insensitive: bool = True,
        dummy4unknown: bool = False,
        *,
        pos: str | None = None,
    ) -> tuple[Correlation, Correlation, float]: ...
    def similarity(self, w1: str, w2: str, *, pos: str | None = None) -> float: ...
    def explain(
        self, a: str, b: str, topn: int = 3, *, pos: str | None = None, where: _Conditions = ()
    ) -> Explanation: ...
    def substitute(
        self, sentence: str, topn: int = 10, *, pos: str | None = None, inflect: bool = False
    ) -> list[tuple[str, float]]: ...
    def concordance(
        self,
        word: str,
        topn: int | None = None,
        *,
        where: _Conditions = (),
        pos: str | None = None,
        sense: int | None = None,
        sort: str = "corpus",
        offset: int = 0,
        count: bool = False,
        seed: int = 1,
        collocate: str | None = None,
        relation: str | None = None,
        outside: bool = False,
    ) -> list[Line]: ...
    def frequency(
        self,
        word: str | Sequence[str],
        topn: int | None = 20,
        *,
        by: str | None = None,
        step: int | None = None,
        unit: str | None = None,
        value: str | int | Sequence[str | int] = (),
        where: _Conditions = (),
        pos: str | None = None,
    ) -> list[Frequency]: ...
    def collocations(
        self,
        word: str,
        other: str | None = None,
        topn: int | None = 40,
        *,
        where: _Conditions = (),
        pos: str | None = None,
        relation: str | None = None,
        min_frequency: int = 2,
    ) -> list[Collocation]: ...
    def keywords(
        self,
        a: _Conditions = (),
        b: _Conditions = (),
        topn: int | None = 20,
        *,
        pos: str | None = None,
        show: str = "a",
        general: bool = False,
        reference: _Path | Sequence[_Path] = (),
        min_frequency: int = 3,
    ) -> list[Keyword]: ...
    def terms(
        self,
        topn: int | None = 50,
        *,
        pos: str | None = None,
        reference: _Path | Sequence[_Path] = (),
        review: _Path | None = None,
        rejected: bool = False,
    ) -> list[Term]: ...
    def unusual(self, topn: int = 20, *, pos: str | None = None) -> list[Unusual]: ...
    def glossary(
        self,
        format: str = "csv",
        topn: int | None = 50,
        *,
        pos: str | None = None,
        reference: _Path | Sequence[_Path] = (),
        review: _Path | None = None,
    ) -> str: ...
    def stated(self, word: str | None = None, topn: int | None = 50) -> list[Stated]: ...
    def synonyms(
        self,
        format: str = "solr",
        *,
        min_confidence: float = 0.4,
        review: _Path | None = None,
        weights: bool = False,
    ) -> str: ...
    def candidates(
        self, topn: int = 25, *, min_confidence: float = 0.4, offset: int = 0
    ) -> list[Candidate]: ...
    def senses(
        self, word: str, topn: int = 10, *, pos: str | None = None, where: _Conditions = ()
    ) -> list[Sense]: ...
    def edit(
        self,
        word: str,
        *,
        sense: str | int | None = None,
        name: str | None = None,
        pattern: str | Iterable[str] = (),
        quote: str | Iterable[str] = (),
        source: str | Iterable[str] = (),
        split: bool = False,
        remove: bool = False,
        reset: bool = False,
        pos: str | None = None,
    ) -> list[Record]: ...
    def edits(self, word: str | None = None, *, pos: str | None = None) -> list[Record]: ...
    def decide(self, rows: str, *, sheet: str = "synonyms") -> list[Record]: ...
    def decisions(self, *, sheet: str = "synonyms") -> list[Record]: ...
    def compare(
        self,
        a: _Conditions,
        b: _Conditions,
        topn: int | None = 20,
        *,
        pos: str | None = None,
        pretrained: bool = False,
        where: _Conditions = (),
        divide: int | str | None = None,
        all: bool = False,
        from_scratch: bool = False,
    ) -> list[Change]: ...
    def compare_word(
        self,
        word: str,
        a: _Conditions,
        b: _Conditions,
        topn: int | None = 10,
        *,
        pos: str | None = None,
        pretrained: bool = False,
        where: _Conditions = (),
        divide: int | str | None = None,
    ) -> Comparison: ...
    def follow(
        self,
        word: str,
        by: str,
        topn: int | None = 10,
        *,
        where: _Conditions = (),
        pos: str | None = None,
        step: int | None = None,
        value: _Conditions = (),
    ) -> Comparison: ...

class State:
    def __lt__(self, other: State) -> bool: ...
    def __le__(self, other: State) -> bool: ...

class FullScoreReturn:
    log_prob: Final[float]
    ngram_length: Final[int]
    oov: Final[bool]

class LanguageModel:
    order: Final[int]
    path: Final[bytes]
    def __init__(self, path: _Path, *, threads: int | None = None) -> None: ...
    def __contains__(self, token: str | bytes) -> bool: ...
    def vocabulary(self) -> list[str]: ...
    def score(self, sentence: str | bytes, bos: bool = True, eos: bool = True) -> float: ...
    def perplexity(self, sentence: str | bytes) -> float: ...
    def full_scores(
        self, sentence: str | bytes, bos: bool = True, eos: bool = True
    ) -> Iterator[tuple[float, int, bool]]: ...
    def score_batch(
        self, sentences: Iterable[str | bytes], bos: bool = True, eos: bool = True
    ) -> NDArray[numpy.float64]: ...
    def BeginSentenceWrite(self, state: State) -> None: ...
    def NullContextWrite(self, state: State) -> None: ...
    def BaseScore(self, in_state: State, word: str, out_state: State) -> float: ...
    def BaseFullScore(self, in_state: State, word: str, out_state: State) -> FullScoreReturn: ...
    def fill(self, context: str) -> NDArray[numpy.float64]: ...

def queries() -> list[Any]: ...
def ask(thesaurus: Thesaurus, query: str, given: dict[str, list[bytes]], /) -> Any: ...
def nearest(thesaurus: Thesaurus, word: str, top: int, pos: str, /) -> list[tuple[str, float]]: ...
def row_of(thesaurus: Thesaurus, word: str, pos: str, /) -> int: ...
def lemmas_at(thesaurus: Thesaurus, rows: list[int], /) -> list[str]: ...
def word_pairs(file: _Path, pos: str, /) -> list[tuple[str, str, float, str]]: ...
def p_of_correlation(r: float, items: int, /) -> float: ...
def stored_neighbors(thesaurus: Thesaurus, /) -> int: ...
def threads_of(thesaurus: Thesaurus, /) -> int: ...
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
    background: str,
    corpus: list[tuple[str, list[str]]],
    threads: int | None,
    memory: str | None,
    scratch: _Path | None,
) -> None: ...
def train_language_model(
    inputs: Sequence[_Path],
    output: _Path,
    order: int,
    discount: str,
    prune: str,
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
