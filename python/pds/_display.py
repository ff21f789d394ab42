"""Shows results as tables in a notebook."""

import html
from collections.abc import Sequence
from typing import Any

MOST_SHOWN_ROWS = 100


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.4g}"
    return "" if value is None else str(value)


def _cells(item: Any) -> dict[str, object]:
    """The columns of a record, or of a word and its score."""
    match item:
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
