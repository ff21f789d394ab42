"""Writes what a caller holds in memory as the files that the library reads."""

import contextlib
import hashlib
import inspect
import os
import shutil
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy

from pds._arguments import assignments
from pds._core import Error, UsageError
from pds._documents import json_lines

# Those of the runs in progress, for the files that stand for them.
functions: dict[str, Callable[..., Any]] = {}


def _write_documents(documents: Any, text_field: str, file: Path) -> Path:
    with file.open("wb") as lines:
        lines.writelines(iter(json_lines(documents, text_field), b""))
    return file


def write_sentences(sentences: Iterable[Any], file: Path) -> Path:
    with file.open("w", encoding="utf-8") as lines:
        for number, sentence in enumerate(sentences, 1):
            try:
                line = sentence if isinstance(sentence, str) else " ".join(sentence)
            except TypeError:
                raise UsageError(f"sentence {number} is neither a str nor a list of them") from None
            lines.write(line.replace("\r", " ").replace("\n", " ") + "\n")
    return file


def _is_path(given: object) -> bool:
    return isinstance(given, os.PathLike) or (isinstance(given, str) and os.path.exists(given))


def _corpus(given: Any, folder: Path) -> object:
    if isinstance(given, str | os.PathLike):
        return {"inputs": [given]}
    if isinstance(given, list) and given and all(map(_is_path, given)):
        raise UsageError("corpus: a list holds documents; give files as {'inputs': [...]}")
    corpus = dict(given) if isinstance(given, Mapping) else {"documents": given}
    if "documents" in corpus:
        if "inputs" in corpus:
            raise UsageError("corpus: give either inputs or documents")
        field = corpus.get("text_field", "text")
        corpus["inputs"] = [
            _write_documents(corpus.pop("documents"), field, folder / "documents.jsonl")
        ]
    return corpus


def _keys_and_rows(name: str, given: Any) -> tuple[list[Any], Any]:
    given = getattr(given, "wv", given)
    if hasattr(given, "index_to_key"):
        return list(given.index_to_key), given.vectors
    if hasattr(given, "words") and hasattr(given, "vectors"):
        return [str(word) for word in given.words()], given.vectors
    if hasattr(given, "index") and hasattr(given, "to_numpy"):
        return list(given.index), given.to_numpy()
    if isinstance(given, Mapping):
        return list(given), list(given.values())
    if isinstance(given, tuple | list) and len(given) == 2 and isinstance(given[0], Iterable):
        return list(given[0]), given[1]
    raise UsageError(
        f"methods: {name} is of the type {type(given).__name__}; give a dictionary of settings, "
        "a function, KeyedVectors, or a pair of a list of words and an array with a row for each"
    )


def _write_vectors(name: str, given: Any, file: Path) -> Path:
    """In word2vec's binary form."""
    keys, values = _keys_and_rows(name, given)
    try:
        rows = numpy.asarray(values, dtype="<f4")
    except (TypeError, ValueError) as error:
        raise UsageError(f"methods: the vectors of {name} are no array of numbers") from error
    if rows.ndim != 2 or len(rows) != len(keys) or not rows.size:
        raise UsageError(
            f"methods: {name} has {len(keys)} words and an array of the shape {rows.shape}; give a "
            "row for each word"
        )
    with file.open("wb") as vectors:
        vectors.write(b"%d %d\n" % rows.shape)
        for key, row in zip(keys, rows, strict=True):
            if not isinstance(key, str) or not numpy.isfinite(row).all():
                raise UsageError(
                    f"methods: in {name}, {key!r} must be text, and its vector finite numbers"
                )
            vectors.write(("_".join(key.split()) or "_").encode() + b" " + row.tobytes() + b"\n")
    return file


def _over_targets(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """As a function of a user's file is. One that takes no `corpus` first scores two lemmas."""
    parameters = []
    with contextlib.suppress(ValueError):
        parameters = list(inspect.signature(function).parameters)

    def similarity(corpus: Any, words: Any, **options: object) -> Any:
        try:
            if parameters[:1] == ["corpus"]:
                return function(corpus, words, **options)
            tokens = [corpus.vocabulary[word] for word in words]
            lemmas = [token.rpartition("/")[0] or token for token in tokens]
            scores = numpy.empty((len(lemmas),) * 2)
            for row, a in zip(scores, lemmas, strict=True):
                row[:] = [function(a, b, **options) for b in lemmas]
        except Exception as error:
            raise Error(f"the function {name} failed: {type(error).__name__}: {error}") from error
        return scores

    return similarity


def _write_function(name: str, function: Any, file: Path, cleanup: contextlib.ExitStack) -> Path:
    """The file is new each time, since nothing tells whether a function has changed."""
    if not callable(function):
        raise UsageError(
            f"methods: the function of {name} is of the type {type(function).__name__}"
        )
    key = uuid.uuid4().hex
    functions[key] = _over_targets(name, function)
    cleanup.callback(functions.pop, key)
    file.write_text(f"import pds._in_memory\n\nsimilarity = pds._in_memory.functions[{key!r}]\n")
    return file


def _method(name: str, given: Any, folder: Path, cleanup: contextlib.ExitStack) -> object:
    if given is None:
        return {}
    key = "function" if callable(given) else "vectors"
    method = dict(given) if isinstance(given, Mapping) else {key: given}
    stem = "".join(letter if letter.isalnum() else f"_{ord(letter):x}" for letter in name)
    if "vectors" in method:
        file = _write_vectors(name, method.pop("vectors"), folder / f"{stem}.bin")
        return method | {"type": "vectors", "file": file}
    if not isinstance(method.get("function", ""), str):
        file = _write_function(name, method.pop("function"), folder / f"{stem}.py", cleanup)
        return method | {"type": "python", "file": file}
    return method


@contextlib.contextmanager
def as_files(experiment: Mapping[str, Any], out: Path | None) -> Iterator[tuple[Path, list[str]]]:
    """An experiment file, and the assignments that complete it.

    The files lie beside the results, under the same name on each run, so that the cache knows them.
    """
    results = out or Path("runs", str(experiment.get("name", "experiment")))
    digest = hashlib.sha256(os.fsencode(results.absolute())).hexdigest()[:12]
    folder = (out or Path("runs/any")).absolute().parent / f".pds-inputs-{digest}"
    with contextlib.ExitStack() as cleanup:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(mode=0o700, parents=True)
        cleanup.callback(shutil.rmtree, folder)
        settings = dict(experiment)
        methods = settings.get("methods", {})
        if not isinstance(methods, Mapping):
            raise UsageError("methods: give a dictionary, as in {'pds': {}, 'mine': vectors}")
        settings["methods"] = {
            name: _method(str(name), given, folder, cleanup) for name, given in methods.items()
        }
        settings["corpus"] = _corpus(settings.get("corpus", {}), folder)
        settings.setdefault("evaluations", {})
        file = folder / "experiment.yaml"
        file.write_text("seed: 1\n")
        yield file, assignments(settings)
