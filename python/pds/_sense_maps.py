"""The linear map that takes a model's hidden state to a vector which tells senses apart.

It is linear discriminant analysis on SemCor. docs/pretrained.md describes it.
"""

import os
import tempfile
import weakref
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy
from numpy.typing import NDArray

from pds._core import Error
from pds._semcor import Sentence

if TYPE_CHECKING:
    from pds._masked import Encoder

Array = NDArray[Any]

_SHIPPED = Path(__file__).parent / "maps"
_DIMENSIONS = 128
# Beside a mean eigenvalue of 1. Chosen on Senseval-3, and DWUG's lemmas outside SemEval-2020.
_RIDGE = 0.3
_MOST_USES = 70_000
_MOST_LAYERS = 4
_SENTENCES_AT_ONCE = 500
# The layer is chosen on every so-manieth word, which the trial maps have not seen.
_HELD_OUT = 5
_USES_OF_HELD_OUT_WORD = 30
# Of layers that are so near the best, the deepest is taken: it tells coarse senses apart better.
_AS_GOOD = 0.02
# A model without a map has the mean state of these words taken out.
_PLAIN_TEXT = (
    b"The committee met on Monday to discuss rising prices, but could not agree on a new law. "
    b"She opened the window and quietly watched the children play in the cold garden. "
    b"Small cells carry water through the root, where it slowly dissolves several minerals."
)


class SenseMap(NamedTuple):
    """A use's vector is (its state in this layer - centre) @ matrix."""

    layer: int
    centre: Array
    matrix: Array
    is_fitted: bool = True


_known: "weakref.WeakKeyDictionary[Encoder, SenseMap]" = weakref.WeakKeyDictionary()


def _own_file(model: "Encoder") -> Path:
    home = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share"
    return Path(home) / "pds/maps" / f"{model.fingerprint}.npz"


def _load(file: Path, model: "Encoder") -> SenseMap:
    damaged = Error(f"{file} is not a map of this model; remove it, or run 'pds fit-map' again")
    try:
        with numpy.load(file) as saved:
            found = SenseMap(int(saved["layer"]), saved["centre"], saved["matrix"].astype("f4"))
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise damaged from error
    fits = found.centre.shape == found.matrix.shape[:1] == (model.width,)
    if not fits or found.layer not in model.layers or not numpy.isfinite(found.matrix).all():
        raise damaged
    return found


def _plain_map(model: "Encoder") -> SenseMap:
    """The last layer, in random directions that are few enough to hold for a whole corpus."""
    ends = [at for at, byte in enumerate(_PLAIN_TEXT) if byte == ord(" ")]
    words = [(begin + 1, end) for begin, end in zip([-1, *ends], ends, strict=False)]
    centre = model.states([(_PLAIN_TEXT, words)], model.layers[-1:], 1).mean(axis=(0, 1))
    noise = numpy.random.RandomState(0).normal(size=(model.width, 2 * _DIMENSIONS))
    return SenseMap(model.layers[-1], centre, numpy.linalg.qr(noise)[0].astype("f4"), False)


def map_of(model: "Encoder") -> SenseMap:
    """The one that the user fitted, or else ours, or else a plain one."""
    if model not in _known:
        files = (_own_file(model), _SHIPPED / _own_file(model).name)
        file = next((file for file in files if file.exists()), None)
        _known[model] = _load(file, model) if file else _plain_map(model)
    return _known[model]


def _means(rows: Array, labels: Array, weights: Array) -> Array:
    """For each row, the weighted mean of those with its label."""
    sums = numpy.zeros((labels.max() + 1, rows.shape[1]), rows.dtype)
    for row, label, weight in zip(rows, labels, weights, strict=True):
        sums[label] += weight * row
    return numpy.asarray(sums[labels] / numpy.bincount(labels, weights)[labels, None], rows.dtype)


def _scatter(rows: Array, weights: Array) -> Array:
    weighted = rows * numpy.sqrt(weights)[:, None]
    scatter = (weighted.T @ weighted).astype(float)
    return numpy.asarray(scatter * len(scatter) / scatter.trace())


def discriminants(states: Array, words: Array, senses: Array) -> Array:
    """The leading solutions of B v = l (W + ridge I) v, each times its l.

    W is the scatter of uses around their sense's mean, and B that of senses around their word's.
    A sense weighs as the root of its number of uses.
    """
    weights = (numpy.bincount(senses)[senses] ** -0.5).astype("f4")
    of_sense = _means(states, senses, weights)
    within = _scatter(states - of_sense, weights)
    between = _scatter(of_sense - _means(states, words, weights), weights)
    whitening = numpy.linalg.inv(numpy.linalg.cholesky(within + _RIDGE * numpy.eye(len(within))))
    values, vectors = numpy.linalg.eigh(whitening @ between @ whitening.T)
    return numpy.asarray((whitening.T @ vectors * values / values[-1])[:, ::-1][:, :_DIMENSIONS])


def _separation(vectors: Array, words: Array, senses: Array) -> float:
    """How often two uses of one sense are more alike than two of one word with different senses."""
    units = vectors / numpy.linalg.norm(vectors, axis=1, keepdims=True)
    cosines, agree = [], []
    for word in numpy.unique(words):
        own = numpy.flatnonzero(words == word)
        own = own[:: 1 + len(own) // _USES_OF_HELD_OUT_WORD]
        pairs = numpy.triu_indices(len(own), 1)
        cosines.append((units[own] @ units[own].T)[pairs])
        agree.append((senses[own, None] == senses[own])[pairs])
    is_same = numpy.concatenate(agree)[numpy.argsort(numpy.concatenate(cosines))]
    return float(numpy.cumsum(~is_same)[is_same].mean() / (~is_same).sum())


def fit(model: "Encoder", sentences: Sequence[Sentence], threads: int) -> str:
    """Saves the map of the best of the model's last layers, and tells how each of them did."""
    share = min(1, _MOST_USES / sum(len(one.uses) for one in sentences))
    chosen = [sentences[int(i / share)] for i in range(int(len(sentences) * share))]
    uses = [use for one in chosen for use in one.uses]
    words = numpy.unique([use.word for use in uses], return_inverse=True)[1]
    senses = numpy.unique([f"{use.word} {use.sense}" for use in uses], return_inverse=True)[1]
    is_held = words % _HELD_OUT == 0
    for part in (is_held, ~is_held):
        if not len(set(words[part])) < len(set(senses[part])) < part.sum():
            raise Error("too few words have two senses in these files; give the whole of SemCor")
    layers = model.layers[-_MOST_LAYERS:]
    texts = [(one.text, [(use.begin, use.end) for use in one.uses]) for one in chosen]
    file = _own_file(model)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            runs = (
                texts[i : i + _SENTENCES_AT_ONCE] for i in range(0, len(texts), _SENTENCES_AT_ONCE)
            )
            states = numpy.concatenate([model.states(run, layers, threads) for run in runs])
            centres = states.mean(axis=0, dtype=float).astype("f4")
            states -= centres
            scores = []
            for rows in states.swapaxes(0, 1):
                trial = discriminants(rows[~is_held], words[~is_held], senses[~is_held])
                scores.append(_separation(rows[is_held] @ trial, words[is_held], senses[is_held]))
            best = max(i for i, one in enumerate(scores) if one > max(scores) - _AS_GOOD)
            matrix = discriminants(states[:, best], words, senses).astype("f2")
            draft = Path(folder) / file.name
            numpy.savez_compressed(draft, layer=layers[best], centre=centres[best], matrix=matrix)
            draft.replace(file)
    except OSError as error:
        raise Error(
            f"{file} cannot be written: {error.strerror}; set XDG_DATA_HOME to another folder"
        ) from error
    table = "".join(f"{layer:5}  {s:.3f}\n" for layer, s in zip(layers, scores, strict=True))
    return f"layer  separation\n{table}the map of layer {layers[best]} is in {file}\n"
