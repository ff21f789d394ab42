"""What python/plug_ins.cpp calls: pretrained models, and users' own functions."""

import contextlib
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy
from numpy.typing import NDArray

from pds import _models, _sense_maps
from pds._core import Error
from pds._semcor import read_semcor

if TYPE_CHECKING:
    from pds._masked import Encoder, Floats, MarkedText

Ids = NDArray[numpy.uint32]
# The file, the function's name, and its keyword arguments as they were written.
Function = tuple[Path, str, list[tuple[str, str]]]


class Corpus(NamedTuple):
    """`tokens` are places in `vocabulary`. Each sentence starts with <s> and ends with </s>."""

    vocabulary: list[str]
    tokens: Ids


def encoder(name: str, revision: str, exact: bool) -> "Encoder":
    folder = _models.folder_of(name, revision)
    from pds._masked import Encoder  # PyTorch takes seconds to import.

    return Encoder(folder, name, exact)


def encode_uses(
    model: "Encoder", texts: Sequence["MarkedText"], threads: int
) -> tuple["Floats", bool]:
    """A row for each slot, and whether the model's map was fitted to senses."""
    found = _sense_maps.map_of(model)
    states = model.states(texts, [found.layer], threads)[:, 0]
    return (states - found.centre) @ found.matrix, found.is_fitted


def fit_map(name: str, semcor: Path, threads: int) -> str:
    sentences = read_semcor(semcor)
    return _sense_maps.fit(encoder(name, _models.revision(name), exact=False), sentences, threads)


@contextlib.contextmanager
def _blaming(file: Path) -> Iterator[None]:
    try:
        yield
    except Error:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(file.absolute())]
        place = f"{file}:{lines[-1]}" if lines else file
        raise Error(f"{place}: {type(error).__name__}: {error}") from error


def _value(text: str) -> object:
    """A number, a truth value, or else the text."""
    for number in (int, float):
        with contextlib.suppress(ValueError):
            return number(text)
    return {"true": True, "false": False}.get(text.lower(), text)


def _call(function: Function, *arguments: object) -> Any:
    file, name, options = function
    module_name = f"pds_plug_in_{file.stem}"
    with _blaming(file):
        module = type(sys)(module_name)
        module.__file__ = str(file.absolute())
        sys.modules[module_name] = module
        if str(file.absolute().parent) not in sys.path:
            sys.path.append(str(file.absolute().parent))
        # From its source, since a cached compilation can miss an edit within the second.
        exec(compile(file.read_bytes(), module.__file__, "exec"), vars(module))
    if not callable(getattr(module, name, None)):
        raise Error(f"{file} has no function '{name}'; name yours with the key 'function'")
    with _blaming(file):
        return getattr(module, name)(*arguments, **{key: _value(text) for key, text in options})


def _checked(file: Path, result: object, shape: tuple[int, ...], what: str) -> NDArray[Any]:
    with _blaming(file):
        array = numpy.asarray(result, dtype=float)
    if array.shape != shape:
        raise Error(f"{file}: the {what} have the shape {array.shape}, and must have {shape}")
    if not numpy.isfinite(array).all():
        raise Error(f"{file}: some of the {what} are NaN or infinite; give finite numbers")
    return array


def fit(
    function: Function, vocabulary: list[str], tokens: Ids
) -> Callable[[Ids, Ids], NDArray[Any]]:
    """From a context to the log10 weight of each word."""
    weigh = _call(function, Corpus(vocabulary, tokens))
    file = function[0]

    def log10_weights(left: Ids, right: Ids) -> NDArray[Any]:
        with _blaming(file):
            result = weigh(left, right)
        weights = _checked(file, result, (len(vocabulary),), "weights")
        if (weights < 0).any():
            raise Error(f"{file}: a weight is negative; give probabilities, not their logarithms")
        with numpy.errstate(divide="ignore"):
            return numpy.asarray(numpy.log10(weights))

    return log10_weights


def score(function: Function, vocabulary: list[str], tokens: Ids, words: Ids) -> NDArray[Any]:
    result = _call(function, Corpus(vocabulary, tokens), words)
    return _checked(function[0], result, (len(words), len(words)), "scores")
