"""gensim's most_similar, for a thesaurus.

Where gensim averages words' vectors, this averages their scores, which for vectors of one length
gives the same order.
"""

import math
import numbers
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy
from numpy.typing import NDArray

from pds import _core
from pds._arguments import naming_wrong_types
from pds._records import Results, Word

# A word, or a list of words and of pairs of a word and its weight.
_Words = str | Sequence[str | tuple[str, float]] | None


def _weighted(given: _Words, sign: float) -> list[tuple[str, float]]:
    """As in gensim, a weight that is given stands as it is, on either side."""
    weighted = []
    items: Iterable[object] = () if given is None else given
    for item in [given] if isinstance(given, str | Word) else items:
        match item:
            case str() | Word():
                weighted.append((str(item), sign))
            case (str() | Word() as word, numbers.Real() as weight):
                weighted.append((str(word), float(weight)))
            case _:
                raise _core.UsageError(f"give a word, or a word and its weight, and not {item!r}")
    return weighted


def _read(self: _core.Thesaurus, words: list[str], pos: str | None) -> list[Word]:
    """The words in the likeliest part of speech that all of them have."""
    for word in words:
        _core.nearest(self, word, 0, pos or "")  # Raises if it is unknown.
    for first in self.readings(words[0], pos=pos):
        others = [self.readings(word, pos=first.pos) for word in words[1:]]
        if all(others):
            return [first, *(readings[0] for readings in others)]
    raise _core.UsageError("the words of positive and negative must share a part of speech")


def _cosines(self: _core.Thesaurus, shares: list[tuple[str, float]]) -> NDArray[numpy.float64]:
    """Of each word's vector with the weighted mean of those of the given words."""
    mean = numpy.sum([share * self.get_vector(word, norm=True) for word, share in shares], axis=0)
    lengths = numpy.sqrt(numpy.einsum("ij,ij->i", self.vectors, self.vectors) * (mean @ mean))
    return numpy.asarray(self.vectors @ mean / numpy.maximum(lengths, 1e-30), dtype=float)


@naming_wrong_types
def most_similar(
    self: _core.Thesaurus,
    positive: _Words = None,
    negative: _Words | int = None,
    topn: int | None = 10,
    *,
    pos: str | None = None,
    exact: bool = True,
) -> Any:
    """As in gensim: the nearest words with their scores, or with topn=None every word's score.

    With exact=False the scores are the cosines of the words' vectors, which is much faster for all.
    """
    if not isinstance(negative, str | Iterable | None):
        negative, topn = None, negative
    typed = _weighted(positive, 1) + _weighted(negative, -1)
    if not any(weight > 0 for _, weight in typed):
        raise _core.UsageError("give at least one positive word")
    if topn is not None and topn < 0:
        raise _core.UsageError("topn must not be negative")
    if topn is not None and len(typed) == 1 and exact:
        return Results(_core.nearest(self, typed[0][0], topn, pos or ""))

    words = _read(self, [word for word, _ in typed], pos)
    total = sum(abs(weight) for _, weight in typed)
    shares = [(str(word), weight / total) for word, (_, weight) in zip(words, typed, strict=True)]
    if not exact:
        cosines = _cosines(self, shares)
        if topn is None:
            return cosines
        given = {_core.row_of(self, word, "") for word, _ in shares}
        rows = [int(row) for row in numpy.argsort(-cosines, kind="stable")[: topn + len(given)]]
        nearest = [row for row in rows if row not in given][:topn]
        return Results(zip(_core.lemmas_at(self, nearest), cosines[nearest].tolist(), strict=True))

    def score(other: Word) -> float:
        if other.pos != words[0].pos:
            return -math.inf
        return sum(share * self.similarity(word, str(other)) for word, share in shares)

    with ThreadPoolExecutor(_core.threads_of(self)) as pool:
        if topn is None:
            return numpy.array(list(pool.map(score, self.words())))
        listed = {
            neighbor.word.lemma: neighbor.word
            for word, share in shares
            if share > 0
            for neighbor in self.neighbors(word, _core.stored_neighbors(self))
            if neighbor.word not in words
        }
        ranking = zip(listed, pool.map(score, listed.values()), strict=True)
        return Results(sorted(ranking, key=lambda pair: -pair[1])[:topn])
