"""Reads SemCor, whose words are tagged with their senses in WordNet."""

import re
from pathlib import Path
from typing import NamedTuple

from pds._core import Error

_SENTENCE = re.compile(r"<s\b.*?</s>", re.DOTALL)
_TOKEN = re.compile(r"<(?:wf|punc)\b([^>]*)>([^<]*)<")
_ATTRIBUTE = re.compile(r'(\w+)="?([^\s"]*)')
_JOINS_LEFT = re.compile(r"[.,;:!?)]|'|n't")


class Use(NamedTuple):
    """Its bytes in the sentence, its lemma with the part of speech, and its sense."""

    begin: int
    end: int
    word: str
    sense: str


class Sentence(NamedTuple):
    text: bytes
    uses: list[Use]


def _sentence(markup: str) -> Sentence:
    text, uses = b"", []
    for attributes, token in _TOKEN.findall(markup):
        given = dict(_ATTRIBUTE.findall(attributes))
        written = {"``": '"', "''": '"'}.get(token, token).replace("_", " ").encode()
        if text and not _JOINS_LEFT.match(token) and not text.endswith((b"(", b' "')):
            text += b" "
        # A name has the sense of its class, such as "person".
        if written and "lexsn" in given and "lemma" in given and "pn" not in given:
            word = f"{given['lemma']}/{given.get('pos', '')[:1]}"
            uses.append(Use(len(text), len(text) + len(written), word, given["lexsn"]))
        text += written
    return Sentence(text, uses)


def read_semcor(folder: Path) -> list[Sentence]:
    """The sentences that have tagged uses. Those of brownv, which tags only verbs, are left out."""
    if not folder.is_dir():
        raise Error(f"{folder} is not a folder; unpack SemCor, and give its folder")
    files = [file for file in sorted(folder.rglob("br-*")) if "brownv" not in file.parts[-3:]]
    texts = (file.read_text(encoding="latin-1") for file in files if file.is_file())
    sentences = (_sentence(markup) for text in texts for markup in _SENTENCE.findall(text))
    if found := [sentence for sentence in sentences if sentence.uses]:
        return found
    raise Error(f"{folder} has no tagged files such as br-a01; give the folder of SemCor 3.0")
