"""Which words mean alike, from nothing but text: Probabilistic Distributional Similarity."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import TypedDict, cast

from pds import _core, _queries
from pds._core import Error, LanguageModel, Thesaurus, UnknownWord, UsageError, __version__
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
]

_Path = str | os.PathLike[str]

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


def _names(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _values(value: object) -> list[str]:
    """A corpus setting as text; nothing leaves it at its default."""
    if isinstance(value, bool):
        return [str(value)]
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [str(item) for item in value]
    return [str(value)] if value else []


def _assignments(settings: Mapping[str, object] | None) -> list[str]:
    """As `--set` takes them; a value is written as YAML."""
    return [
        f"{key}={json.dumps(value, default=os.fspath, ensure_ascii=False)}"
        if not isinstance(value, str | os.PathLike)
        else f"{key}={os.fspath(value)}"
        for key, value in (settings or {}).items()
    ]


def build(
    inputs: _Path | Iterable[_Path] | None = None,
    output: _Path | None = None,
    *,
    documents: Iterable[object] | None = None,
    method: str = "pds-plus",
    model: _Path | None = None,
    terms: _Path | None = None,
    background: _Path = "auto",
    window: int | None = None,
    set: Mapping[str, object] | None = None,
    pos: str | Iterable[str] = (),
    neighbors: int = 100,
    input_format: str = "auto",
    min_count: int | None = None,
    encoding: str = "UTF-8",
    line_ends: str = "auto",
    tagging: bool = True,
    tagger: _Path | None = None,
    sources: bool = True,
    language: str | None = None,
    text_field: str | None = None,
    merge_names: bool = True,
    metadata: _Path | None = None,
    path_pattern: str | None = None,
    where: str | Iterable[str] = (),
    drop_repeats: bool = False,
    spellings: _Path | None = None,
    threads: int | None = None,
    memory: str | None = None,
    scratch: _Path | None = None,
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
        set=_assignments(set),
        pos=_names(pos),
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


def corpus_info(path: _Path, *, threads: int | None = None) -> CorpusInfo:
    """What a stored corpus or a thesaurus's corpus holds, as `pds corpus info` shows it."""
    return cast(CorpusInfo, _core.corpus_info(path, threads))


def run(
    file: _Path,
    *,
    out: _Path | None = None,
    set: Mapping[str, object] | None = None,
    only: str | Iterable[str] = (),
    cache: bool = True,
    threads: int | None = None,
    memory: str | None = None,
    scratch: _Path | None = None,
) -> list[Row]:
    """Runs an experiment file, as `pds run` does. `pandas.DataFrame` takes the rows as they are."""
    rows = _core.run(file, out, _assignments(set), _names(only), cache, threads, memory, scratch)
    return Results(json.loads(rows))
