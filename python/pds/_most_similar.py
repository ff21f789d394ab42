"""gensim's most_similar, for a thesaurus.

Where gensim averages words' vectors, this averages their scores, which for vectors of one length
gives the same order.
"""

import math
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from pds import _core
from pds._records import Results, Word

# A word, or a list of words and of pairs of a word and its weight.
_Words = str | Sequence[str | tuple[str, float]] | None


def _weighted(given: _Words, sign: float) -> list[tuple[str, float]]:
    """As in gensim, a weight that is given stands as it is, on either side."""
    items = [given] if isinstance(given, str) else [] if given is None else given
    return [(item, sign) if isinstance(item, str) else item for item in items]


def _read(self: _core.Thesaurus, words: list[str], pos: str | None) -> list[Word]:
    """The words in the likeliest part of speech that all of them have."""
    for word in words:
        _core.nearest(self, word, 0, pos or "")  # Raises if it is unknown.
    for first in self.readings(words[0], pos=pos):
        others = [self.readings(word, pos=first.pos) for word in words[1:]]
        if all(others):
            return [first, *(readings[0] for readings in others)]
    raise _core.UsageError("the words of positive and negative must share a part of speech")


def most_similar(
    self: _core.Thesaurus,
    positive: _Words = None,
    negative: _Words | int = None,
    topn: int | None = 10,
    *,
    pos: str | None = None,
) -> Any:
    """As in gensim: the nearest words with their scores, or with topn=None every word's score."""
    if not isinstance(negative, str | Iterable | None):
        negative, topn = None, negative
    typed = _weighted(positive, 1) + _weighted(negative, -1)
    if not any(weight > 0 for _, weight in typed):
        raise _core.UsageError("give at least one positive word")
    if topn is not None and topn < 0:
        raise _core.UsageError("topn must not be negative")
    if topn is not None and len(typed) == 1:
        return Results(_core.nearest(self, typed[0][0], topn, pos or ""))

    words = _read(self, [word for word, _ in typed], pos)
    total = sum(abs(weight) for _, weight in typed)
    shares = [(str(word), weight / total) for word, (_, weight) in zip(words, typed, strict=True)]

    def score(other: Word) -> float:
        if other.pos != words[0].pos:
            return -math.inf
        return sum(share * self.similarity(word, str(other)) for word, share in shares)

    with ThreadPoolExecutor(_core.threads_of(self)) as pool:
        if topn is None:
            import numpy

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
