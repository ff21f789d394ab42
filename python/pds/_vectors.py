"""A thesaurus's word vectors, and gensim's evaluate_word_pairs."""

import contextlib
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from pds import _core
from pds._arguments import FilePath, naming_wrong_types


class Correlation(NamedTuple):
    """As SciPy gives it."""

    statistic: float
    pvalue: float


@naming_wrong_types
def get_vector(
    self: _core.Thesaurus, key: str, norm: bool = False, *, pos: str | None = None
) -> NDArray[numpy.float32]:
    """The vector of the word's likeliest reading; with `norm`, at a length of 1."""
    vector: NDArray[numpy.float32] = self.vectors[_core.row_of(self, key, pos or "")]
    return vector / (numpy.linalg.norm(vector) or 1) if norm else vector


def _ranks(values: NDArray[numpy.float64]) -> NDArray[numpy.float64]:
    ordered = numpy.sort(values)
    return (ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right")) / 2


def _correlation(a: NDArray[numpy.float64], b: NDArray[numpy.float64]) -> Correlation:
    r = float(numpy.corrcoef(a, b)[0, 1])
    return Correlation(r, _core.p_of_correlation(r, len(a)))


@naming_wrong_types
def evaluate_word_pairs(
    self: _core.Thesaurus,
    pairs: FilePath,
    delimiter: str | None = None,
    encoding: str | None = None,
    restrict_vocab: int | None = None,
    case_insensitive: bool = True,
    dummy4unknown: bool = False,
    *,
    pos: str | None = None,
) -> tuple[Correlation, Correlation, float]:
    """As in gensim: Pearson's and Spearman's correlation, and the percentage of unknown pairs.

    The file is read as `pds eval` reads it, so `delimiter` and `encoding` are not needed. Letter
    case never matters. With `dummy4unknown`, an unknown pair gets the lowest score of any.
    """
    allowed = {str(word) for word in self.words()[:restrict_vocab]}

    def score(pair: tuple[str, str, float, str]) -> float:
        a, b, _, tag = pair
        for first in self.readings(a, pos=tag):
            for second in self.readings(b, pos=first.pos):
                if {str(first), str(second)} <= allowed:
                    with contextlib.suppress(_core.UnknownWord):
                        return self.similarity(str(first), str(second))
        return numpy.nan

    judged = _core.word_pairs(pairs, pos or "")
    with ThreadPoolExecutor(_core.threads_of(self)) as pool:
        scores = numpy.array(list(pool.map(score, judged)))
    gold, known = numpy.array([pair[2] for pair in judged]), numpy.isfinite(scores)
    if known.sum() < 3:
        raise _core.Error(
            f"{pairs}: the thesaurus has both words of only {known.sum()} pairs; give other pairs"
        )
    if dummy4unknown:
        scores[~known] = scores[known].min()
    else:
        scores, gold = scores[known], gold[known]
    unknown = 100 * float((~known).mean())
    return _correlation(gold, scores), _correlation(_ranks(gold), _ranks(scores)), unknown
