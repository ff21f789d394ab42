"""WordNet's neighbours of a noun or a verb, as eval/wordnet/wordnet.cpp defines them."""

import os
from collections import defaultdict
from pathlib import Path


class WordNet:
    def __init__(self, pos: str) -> None:
        self._senses: dict[str, list[str]] = defaultdict(list)
        self._lemmas: dict[str, list[str]] = {}
        self._links: dict[tuple[str, str], list[str]] = defaultdict(list)
        folder = Path(os.environ.get("WNSEARCHDIR") or "/usr/share/wordnet")
        for line in (folder / f"data.{pos.lower()}").read_text().splitlines():
            if line.startswith(" "):
                continue
            synset, _, _, count, *rest = line.partition("|")[0].lower().split()
            end = 2 * int(count, 16)
            self._lemmas[synset] = rest[:end:2]
            for lemma in self._lemmas[synset]:
                self._senses[lemma].append(synset)
            for at in range(end + 1, end + 1 + 4 * int(rest[end]), 4):
                self._links[synset, rest[at]].append(rest[at + 1])

    def __contains__(self, lemma: str) -> bool:
        return lemma in self._senses

    def neighbors(self, lemma: str) -> set[str]:
        """Its synonyms, hypernyms, hyponyms and cohyponyms."""
        near: set[str] = set()
        for sense in self._senses[lemma]:
            near.update([sense], self._links[sense, "~"])
            for hypernym in self._links[sense, "@"]:
                near.update([hypernym], self._links[hypernym, "~"])
        return {other for synset in near for other in self._lemmas[synset]} - {lemma}
