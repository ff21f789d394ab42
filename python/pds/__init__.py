"""Which words mean alike, from nothing but text: Probabilistic Distributional Similarity."""

import contextlib
import json
import os
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypedDict, cast

from pds import _core, _in_memory, _queries
from pds._arguments import FilePath, assignments, names, naming_wrong_types
from pds._core import Error, LanguageModel, State, Thesaurus, UnknownWord, UsageError, __version__
from pds._documents import json_lines
from pds._records import (
    Candidate,
    Change,
    Comparison,
    Context,
    Direction,
    Explanation,
    Line,
    Neighbor,
    Part,
    Results,
    Sense,
    Stated,
    Term,
    Unusual,
    Word,
)

__all__ = [
    "Candidate",
    "Change",
    "Comparison",
    "Context",
    "CorpusInfo",
    "Direction",
    "Error",
    "Explanation",
    "LanguageModel",
    "Line",
    "Neighbor",
    "Part",
    "Row",
    "Sense",
    "State",
    "Stated",
    "Term",
    "Thesaurus",
    "UnknownWord",
    "Unusual",
    "UsageError",
    "Word",
    "__version__",
    "build",
    "corpus_info",
    "run",
    "train_language_model",
]

_queries.install()


class Row(TypedDict):
    """A row of results.tsv."""

    method: str
    window: int | None
    pos: str
    task: str
    metric: str
    value: float | None
    n: int


class CorpusInfo(TypedDict):
    """`fields[name][value]` is the numbers of documents and of tokens that have that value."""

    documents: int
    sentences: int
    tokens: int
    fields: dict[str, dict[str, tuple[int, int]]]


def _values(value: object) -> list[str]:
    """A corpus setting as text; nothing leaves it at its default."""
    if isinstance(value, bool):
        return [str(value)]
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [str(item) for item in value]
    return [str(value)] if value else []


@naming_wrong_types
def build(
    inputs: FilePath | Iterable[FilePath] | None = None,
    output: FilePath | None = None,
    *,
    documents: Iterable[object] | None = None,
    method: str = "pds-plus",
    model: FilePath | None = None,
    terms: FilePath | None = None,
    background: FilePath = "auto",
    window: int | None = None,
    set: Mapping[str, object] | None = None,
    pos: str | Iterable[str] = (),
    neighbors: int = 100,
    input_format: str = "auto",
    min_count: int | None = None,
    encoding: str = "UTF-8",
    line_ends: str = "auto",
    tagging: bool = True,
    tagger: FilePath | None = None,
    sources: bool = True,
    language: str | None = None,
    text_field: str | None = None,
    merge_names: bool = True,
    metadata: FilePath | None = None,
    path_pattern: str | None = None,
    where: str | Iterable[str] = (),
    drop_repeats: bool = False,
    spellings: FilePath | None = None,
    threads: int | None = None,
    memory: str | None = None,
    scratch: FilePath | None = None,
) -> Thesaurus:
    """Builds a thesaurus of files, folders or patterns, as `pds build` does, and opens it.

    In place of `inputs`, `documents` may give strings, dictionaries or a pandas DataFrame.
    """
    given = locals()
    if output is None or (inputs is None) == (documents is None):
        raise UsageError("give either inputs or documents, and an output folder")
    if isinstance(inputs, str | os.PathLike):
        inputs = [inputs]
    _core.build(
        inputs=[] if inputs is None else list(inputs),
        json_lines=None if documents is None else json_lines(documents, text_field or "text"),
        output=output,
        method=method,
        window=window,
        set=assignments(set),
        pos=names(pos),
        neighbors=neighbors,
        model=os.fspath(model or ""),
        terms=os.fspath(terms or ""),
        background=os.fspath(background),
        corpus=[(key, _values(given[key])) for key in _core.corpus_keywords()],
        threads=threads,
        memory=memory,
        scratch=scratch,
    )
    return Thesaurus(output, threads=threads)


@naming_wrong_types
def corpus_info(path: FilePath, *, threads: int | None = None) -> CorpusInfo:
    """What a stored corpus or a thesaurus's corpus holds, as `pds corpus info` shows it."""
    return cast(CorpusInfo, _core.corpus_info(path, threads))


@naming_wrong_types
def run(
    file: FilePath | Mapping[str, Any],
    *,
    out: FilePath | None = None,
    set: Mapping[str, object] | None = None,
    only: str | Iterable[str] = (),
    cache: bool = True,
    threads: int | None = None,
    memory: str | None = None,
    scratch: FilePath | None = None,
) -> list[Row]:
    """Runs an experiment, as `pds run` does. `pandas.DataFrame` takes the rows as they are.

    A dictionary may stand for the file, and may hold documents, vectors and functions.
    """
    with contextlib.ExitStack() as files:
        given: list[str] = []
        if isinstance(file, Mapping):
            file, given = files.enter_context(_in_memory.as_files(file, Path(out) if out else None))
        given += assignments(set)
        rows = _core.run(file, out, given, names(only), cache, threads, memory, scratch)
    return Results(json.loads(rows))


@naming_wrong_types
def train_language_model(
    inputs: FilePath | Iterable[FilePath] | None = None,
    output: FilePath | None = None,
    *,
    sentences: Iterable[str | Iterable[str]] | None = None,
    order: int = 5,
    discount: str | float = "single",
    prune: str = "berkeley",
    threads: int | None = None,
    memory: str | None = None,
    scratch: FilePath | None = None,
) -> LanguageModel:
    """Estimates a Kneser-Ney model, as `pds lm train` does, and opens it.

    `inputs` are a stored corpus, or files with a sentence of tokens on each line. In their place,
    `sentences` may give such lines, or lists of tokens.
    """
    if output is None or (inputs is None) == (sentences is None) or isinstance(sentences, str):
        raise UsageError("give either inputs or a list of sentences, and an output file")
    with contextlib.ExitStack() as files:
        if inputs is None:
            folder = files.enter_context(tempfile.TemporaryDirectory(dir=scratch))
            inputs = _in_memory.write_sentences(
                () if sentences is None else sentences, Path(folder, "sentences")
            )
        paths = [inputs] if isinstance(inputs, str | os.PathLike) else list(inputs)
        _core.train_language_model(
            paths, output, order, str(discount), prune, threads, memory, scratch
        )
    return LanguageModel(output, threads=threads)
