"""Turns GCIDE into plain prose: python3 scripts/clean_gcide.py gcide.dict.dz OUTPUT

Keeps the definitions and quotations of the 1913 Webster, one piece a line. Synonym lists are left
out, and so is everything that the editors took from WordNet, which is the gold standard.
"""

import gzip
import re
import sys
from collections.abc import Iterator
from pathlib import Path

WEBSTER = "[1913 Webster]"
FEWEST_WORDS = 4

# The line that ends a passage and names its source: "[1913 Webster]", "[WordNet 1.5 +PJC]".
SOURCE = re.compile(r"\[[^][\n]*(?:Webster|WordNet|PJC|Century)[^][\n]*\] *$", re.MULTILINE)
LETTER = r"(?:ae|oe|AE|OE)|[\"'`^~=.,-]?[A-Za-z]\^?"
# Inside a word, brackets spell an accented letter or a ligature: "a["e]rial", "C[ae]sar".
ACCENTED = re.compile(rf"(?<=[A-Za-z])\[({LETTER})\]|\[({LETTER})\](?=[a-z])")
BRACKETS = re.compile(r"\[[^][]*\]")
# Marks of stress and syllables, which only head words and pronunciations have.
SYLLABLES = re.compile(r'[*`]|[a-z]"[a-z]')
MARKUP = re.compile(
    r"""
      \\[^\\]*\\                                    # a pronunciation
    | \((?:[A-Z][A-Za-z]*\.?,?\ ?|&\ )+\)           # a field: (Civil Law)
    | \([a-z]\)                                     # a part of a sense
    | ^\d+\.\ | ^(?:Note|Usage):                    # a sense number, a label
    | --(?:[A-Z0-9][\w'.,&]*\ ?|[ivxlc]+\.\ ?|&\ )+  # an author: --B. Jonson.
    | \b(?:See|Cf\.|Same\ as)\ [^.{]*\{[^.]*\.?     # a cross-reference
    | [{}]
    """,
    re.VERBOSE,
)


def passages(dictionary: str) -> Iterator[str]:
    """The paragraphs whose source is the 1913 Webster alone, without their head lines."""
    for paragraph in re.split(r"\n\s*\n", dictionary):
        if "WordNet" in paragraph:
            continue
        start = 0
        for source in SOURCE.finditer(paragraph):
            if source.group().strip() == WEBSTER:
                yield without_head(paragraph[start : source.start()].lstrip("\n"))
            start = source.end()


def without_head(passage: str) -> str:
    """An entry's head starts in the first column and goes on until its brackets close."""
    lines = passage.split("\n")
    open_brackets = 0
    while lines and (open_brackets > 0 or lines[0][:1].strip()):
        line = lines.pop(0)
        open_brackets += line.count("[") - line.count("]")
    return "\n".join(lines)


def pieces(passage: str) -> Iterator[str]:
    """The parts of a passage between semicolons that are long enough to be prose."""
    text = " ".join(passage.split()).partition("Syn:")[0]
    text = ACCENTED.sub(lambda match: re.sub(r"[^A-Za-z]", "", match.group()), text)
    while BRACKETS.search(text):
        text = BRACKETS.sub("", text)
    for piece in MARKUP.sub("", text.strip()).split(";"):
        if SYLLABLES.search(piece):
            continue
        words = piece.strip(" -").split()
        if sum(any(letter.isalpha() for letter in word) for word in words) >= FEWEST_WORDS:
            yield " ".join(words)


def clean(dictionary: str) -> str:
    """Blank lines keep the pieces apart, as most end without a full stop."""
    return "".join(f"{piece}\n\n" for passage in passages(dictionary) for piece in pieces(passage))


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    source, output = Path(sys.argv[1]), Path(sys.argv[2])
    if not source.is_file():
        sys.exit(f"{source} is missing: install dict-gcide, or set GCIDE to gcide.dict.dz")
    with gzip.open(source, "rt", encoding="latin-1") as dictionary:
        text = clean(dictionary.read())
    output.parent.mkdir(parents=True, exist_ok=True)
    unfinished = output.with_name(output.name + ".part")
    unfinished.write_text(text, encoding="utf-8")
    unfinished.replace(output)


if __name__ == "__main__":
    main()
