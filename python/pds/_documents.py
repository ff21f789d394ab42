"""Streams documents to the library as JSON Lines, so that they are read as a file's are."""

import datetime
import json
import math
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from pds._core import UsageError

_PIECE_BYTES = 1 << 16


def _plain(value: Any) -> object:
    """What JSON can hold; None for a value that is missing."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        if not math.isfinite(value):
            return None
        # pandas makes floats of a column of years if one is missing.
        return int(value) if value.is_integer() else value
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, bytes):
        return value.decode()
    pandas = sys.modules.get("pandas")
    if pandas and (value is pandas.NA or value is pandas.NaT):
        return None
    if type(value).__name__ == "datetime64":  # Its own conversion may give nanoseconds.
        return _plain(value.astype("datetime64[s]").tolist())
    if isinstance(value, datetime.date):
        return value.isoformat().removesuffix("T00:00:00")
    if type(value).__module__ == "numpy":
        # A float32 is meant as it prints: 0.1, not 0.10000000149.
        is_real = value.ndim == 0 and value.dtype.kind == "f"
        return _plain(float(str(value)) if is_real else value.tolist())
    return str(value)


def _rows(documents: Any) -> Any:
    is_iterable = isinstance(documents, Iterable) or hasattr(documents, "__getitem__")
    if not is_iterable or isinstance(documents, str | bytes | os.PathLike | Mapping):
        raise UsageError("documents must be a list or other iterable of strings or dictionaries")
    if not hasattr(documents, "itertuples"):
        # A data frame of another library, such as Polars, would yield its columns.
        return documents.iter_rows(named=True) if hasattr(documents, "iter_rows") else documents
    frame = documents
    if all(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    names = list(frame.columns)
    return (dict(zip(names, row, strict=True)) for row in frame.itertuples(index=False, name=None))


def _pieces(rows: Iterable[object], text_field: str) -> Iterator[bytes]:
    piece = bytearray()
    for number, row in enumerate(rows, 1):
        record = _plain(row._asdict() if hasattr(row, "_asdict") else row)
        if not isinstance(record, dict):
            if record is not None and not isinstance(row, str | bytes):
                raise UsageError(
                    f"document {number} is of type {type(row).__name__}; give a string of its "
                    "text, or a dictionary of its text and fields"
                )
            record = {text_field: record}
        piece += json.dumps(record).encode() + b"\n"
        if len(piece) >= _PIECE_BYTES:
            yield bytes(piece)
            piece.clear()
    yield bytes(piece)


def json_lines(documents: Iterable[object], text_field: str) -> Callable[[], bytes]:
    """A function that gives the next lines, and nothing at the end. A string is a `text_field`."""
    pieces = _pieces(_rows(documents), text_field)
    return lambda: next(pieces, b"")
