"""Gives Thesaurus a method for each of the library's queries. `_core.pyi` has their types."""

import inspect
import os
from collections.abc import Callable, Iterable
from typing import Any

from pds import _core
from pds._most_similar import most_similar
from pds._records import Results
from pds._vectors import evaluate_word_pairs, get_vector

_Parameter = inspect.Parameter
_BY_POSITION = "a", "b", "format", "top"
_QUERIES = {query.name: query for query in _core.queries()}


def _texts(value: object) -> list[bytes]:
    if isinstance(value, os.PathLike | bytes):
        return [os.fsencode(value)]
    if isinstance(value, Iterable) and not isinstance(value, str | dict):
        return [text for item in value for text in _texts(item)]
    return [] if value is None else [str(value).encode("utf-8", "surrogateescape")]


def ask(self: _core.Thesaurus, query: str, /, **options: object) -> Any:
    """The whole answer to a query, with the members that the JSON API gives."""
    if query not in _QUERIES:
        raise _core.UsageError(f"unknown query {query!r}; choose from {', '.join(_QUERIES)}")
    names = {option.keyword: option.name for option in _QUERIES[query].options}
    for keyword in options.keys() - names:
        raise _core.UsageError(f"{query} takes no {keyword!r}; it takes {', '.join(names)}")
    if options.get("topn", 0) is None:
        options["topn"] = "all"
    return _core.ask(self, query, {names[key]: _texts(value) for key, value in options.items()})


def _method(query: Any, **defaults: object) -> Callable[..., Any]:
    """What is asked about, `format` and `topn` may be given by position."""
    parameters = [_Parameter("self", _Parameter.POSITIONAL_OR_KEYWORD)]
    for option in query.options:
        by_position = option.is_required or option.is_positional or option.name in _BY_POSITION
        kind = _Parameter.POSITIONAL_OR_KEYWORD if by_position else _Parameter.KEYWORD_ONLY
        default = defaults.get(option.keyword, () if option.default == [] else option.default)
        parameters.append(
            _Parameter(
                option.keyword, kind, default=_Parameter.empty if option.is_required else default
            )
        )
    signature = inspect.Signature(sorted(parameters, key=lambda parameter: parameter.kind))

    def method(*arguments: object, **keywords: object) -> Any:
        given = defaults | signature.bind(*arguments, **keywords).arguments
        answer = ask(given.pop("self"), query.name, **given)
        return getattr(answer, query.gives) if query.gives else answer

    method.__name__ = method.__qualname__ = query.name.replace("-", "_")
    method.__doc__ = f"{query.help}.\n" + "".join(f"\n{o.keyword}: {o.help}" for o in query.options)
    setattr(method, "__signature__", signature)  # noqa: B010
    return method


def neighbors(
    self: _core.Thesaurus,
    word: str,
    topn: int = 10,
    *,
    pos: str | None = None,
    where: str | Iterable[str] = (),
) -> Any:
    """The nearest neighbours of the word's likeliest reading, with their confidence."""
    return ask(self, "similar", word=word, topn=topn, pos=pos, where=where).readings[0].entries


def substitute(
    self: _core.Thesaurus,
    sentence: str,
    topn: int = 10,
    *,
    pos: str | None = None,
    inflect: bool = False,
) -> Any:
    """Replacements for the word in square brackets, with their scores."""
    entries = ask(self, "substitute", sentence=sentence, topn=topn, pos=pos).entries
    return Results((entry.inflected if inflect else entry.lemma, entry.score) for entry in entries)


def install() -> None:
    by_hand = _method(_QUERIES["concordance"], topn=None), ask, neighbors, substitute, most_similar
    for method in *map(_method, _QUERIES.values()), *by_hand, get_vector, evaluate_word_pairs:
        setattr(_core.Thesaurus, method.__name__, method)
