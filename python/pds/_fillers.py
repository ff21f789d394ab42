"""Which rows of a masked model's last layer stand for each word of a corpus."""

from collections.abc import Sequence

import numpy
from numpy.typing import NDArray

Floats = NDArray[numpy.float32]
# The word's number, its part of speech, one way to write it, and about how often that is seen.
Form = tuple[int, int, str, float]

# Of the mean squared length of the vectors. Chosen on technical text outside the test corpora.
_RIDGE = 0.3


def _regress(inputs: Floats, outputs: Floats, asked: Floats) -> Floats:
    """Ridge regression from the rows of `inputs` to those of `outputs`, applied to `asked`."""
    centre, mean = inputs.mean(axis=0, dtype=float), outputs.mean(axis=0, dtype=float)
    x = inputs - centre
    ridge = _RIDGE * (x * x).sum() / len(x) + 1e-9
    weights = numpy.linalg.solve(x.T @ x + ridge * numpy.eye(x.shape[1]), x.T @ (outputs - mean))
    return numpy.asarray((asked - centre) @ weights + mean, dtype=numpy.float32)


def output_rows(
    forms: Sequence[Form], pieces: Sequence[int | None], means: Floats, layer: Floats
) -> list[tuple[Floats, bool]]:
    """Each word's rows, and whether it is cut.

    `pieces` has each form's row of `layer`, or None if the model cuts the form.

    A word that is mostly cut could never fill a slot. It gets the row that whole words with a mean
    slot vector like its own have.
    """
    own: list[list[int]] = [[] for _ in means]
    whole_lead = numpy.zeros(len(means))
    # Within a part of speech a piece has one word, or "found" would make "find" its own neighbour.
    owners: dict[tuple[int, int], int] = {}
    for index in sorted(range(len(forms)), key=lambda index: -forms[index][3]):
        (word, pos, _, count), piece = forms[index], pieces[index]
        if piece is not None and (pos, piece) not in owners:
            owners[pos, piece] = word
            own[word].append(piece)
        is_own = piece is not None and owners[pos, piece] == word
        whole_lead[word] += count if is_own else -count
    rows = [layer[of_word] for of_word in own]
    whole, cut = numpy.flatnonzero(whole_lead > 0), numpy.flatnonzero(whole_lead <= 0)
    if len(whole) > 1:
        learned = _regress(means[whole], layer[[own[word][0] for word in whole]], means[cut])
    else:
        # With nothing to learn from, a word fits the slots that are like its own.
        learned = (
            numpy.pad(means[cut] - means.mean(axis=0), ((0, 0), (0, 1))) / means.shape[1] ** 0.5
        )
    for word, row in zip(cut, learned, strict=True):
        rows[word] = numpy.vstack([rows[word], row])
    return list(zip(rows, (whole_lead <= 0).tolist(), strict=True))
