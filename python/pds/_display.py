"""Shows results as tables in a notebook."""

import functools
import html
from collections.abc import Callable, Sequence
from typing import Any

from pds import _core

MOST_SHOWN_ROWS = 100


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.4g}"
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    if isinstance(value, _core.Neighbor):
        return value.word.lemma
    if isinstance(value, _core.Word):
        return value.lemma
    if isinstance(value, _core.Line):
        return f"{value.left} [{value.word}] {value.right}".strip()
    return "" if value is None else str(value)


def _cells(item: Any) -> dict[str, object]:
    """The columns of one result, by their names."""

    def members(*names: str) -> dict[str, object]:
        return {name: getattr(item, name) for name in names}

    match item:
        case _core.Word():
            return members("lemma", "pos", "frequency")
        case _core.Neighbor():
            return _cells(item.word) | members("confidence", "relation", "score", "support")
        case _core.Term():
            return _cells(item.word) | members("score", "variants", "example")
        case _core.Change():
            change = members("change", "q", "frequency_a", "frequency_b")
            return {"lemma": item.word.lemma, "pos": item.word.pos} | change
        case _core.Line():
            return members("left", "word", "right", "file", "line") | item.fields
        case _core.Context():
            return members("context", "share", "odds", "sentence", "file", "line")
        case _core.Sense():
            sense = members("number", "share", "occurrences", "words", "neighbors")
            return sense | {"example": item.examples[:1]}
        case _core.Part():
            change = {name: getattr(item.change, name, None) for name in ("change", "q")}
            return members("name", "frequency") | change | members("shares", "neighbors")
        case dict():
            return item
        case (word, score):
            return {"word": word, "score": score}
    return {"value": item}


def table(items: Sequence[object], caption: str = "") -> str:
    """The first of the items as HTML, in which all text stays text."""
    rows = [_cells(item) for item in items[:MOST_SHOWN_ROWS]]
    columns = list(dict.fromkeys(name for row in rows for name in row))

    def cell(tag: str, name: str, value: object) -> str:
        is_number = any(isinstance(row.get(name), int | float) for row in rows)
        side = "right" if is_number or name == "left" else "left"
        return f'<{tag} style="text-align:{side}">{html.escape(_text(value))}</{tag}>'

    head = "".join(cell("th", name, name) for name in columns)
    body = "".join(
        f"<tr>{''.join(cell('td', name, row.get(name)) for name in columns)}</tr>" for row in rows
    )
    if not 0 < len(items) <= MOST_SHOWN_ROWS:
        caption += f" ({len(rows)} of {len(items):,} rows)" if items else " (no rows)"
    title = f"<caption>{html.escape(caption.strip())}</caption>" if caption else ""
    # The classes keep a notebook from reading the text between two dollar signs as a formula.
    return (
        f'<table class="tex2jax_ignore mathjax_ignore">{title}'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


class Results(list[Any]):
    """A list that a notebook shows as a table."""

    def _repr_html_(self) -> str:
        return table(self)

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Results(found) if isinstance(index, slice) else found


def _explanation_tables(self: _core.Explanation) -> str:
    return "".join(
        table(contexts, f"Contexts of {way.word} that {way.other} {fits}")
        for way in (self.a_to_b, self.b_to_a)
        for contexts, fits in ((way.shared, "fits"), (way.exclusive, "does not fit"))
    )


def _comparison_tables(self: _core.Comparison) -> str:
    return table(self.senses, f"Senses of {self.word}") + table(self.parts, "Parts of the corpus")


def _giving_results(method: Callable[..., object]) -> Callable[..., object]:
    @functools.wraps(method)
    def wrapper(*arguments: object, **keywords: object) -> object:
        result = method(*arguments, **keywords)
        return Results(result) if isinstance(result, list) else result

    return wrapper


def install() -> None:
    """Gives the classes of the compiled module their tables."""
    listing = "words readings neighbors most_similar substitute concordance terms senses compare"
    for name in listing.split():
        setattr(_core.Thesaurus, name, _giving_results(getattr(_core.Thesaurus, name)))
    for record, tables in (
        (_core.Explanation, _explanation_tables),
        (_core.Comparison, _comparison_tables),
    ):
        setattr(record, "_repr_html_", tables)  # noqa: B010
