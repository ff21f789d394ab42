"""The swap test: pairs of nouns trade places, so that each is used as the other was.

Lists that describe the text give a swapped noun the neighbours of its use. Lists that come from
other text give it those of its name.
"""

import csv
import random
import re
import shutil
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean

from planting.program import pds, rows
from planting.wordnet import WordNet

# The fewest and the most uses of the nouns of each set.
SETS = {"frequent": (100, 10**9), "rare": (15, 50)}
AT = 5
FIRST_UNUSUAL = 40

Lists = dict[str, list[str]]


def plural(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if re.search("(s|x|z|ch|sh)$", noun) else "s")


def plain_nouns(folder: Path, texts: Sequence[str], work: Path, nouns: WordNet) -> dict[str, int]:
    """The uses of each noun that has a regular plural, and is seldom anything but this noun."""
    pds("corpus", "prepare", folder, "-o", work / "corpus", "--min-count", 1)
    tokens = Counter(pds("corpus", "export", work / "corpus").split())
    forms = Counter(form for text in texts for form in re.findall(r"\w+", text.lower()))
    uses = {token[:-5]: count for token, count in tokens.items() if token.endswith("/NOUN")}
    return {
        noun: count
        for noun, count in sorted(uses.items())
        if noun in nouns
        and len(noun) > 2
        and min(forms[noun], forms[plural(noun)]) >= 0.05 * count
        and 0.9 <= count / (forms[noun] + forms[plural(noun)]) <= 1
    }


def draw_pairs(
    uses: dict[str, int], name: str, count: int, nouns: WordNet, chance: random.Random
) -> list[tuple[str, str]]:
    """The two of a pair are about as frequent, take the same article, and are unrelated."""
    least, most = SETS[name]
    left = [noun for noun in uses if least <= uses[noun] <= most]
    chance.shuffle(left)
    pairs: list[tuple[str, str]] = []
    while len(pairs) < count:
        if not left:
            raise SystemExit(f"the text has too few {name} nouns for {count} pairs; lower --pairs")
        a = left.pop()
        for b in left:
            if (
                0.5 <= uses[a] / uses[b] <= 2
                and (a[0] in "aeiou") == (b[0] in "aeiou")
                and not (nouns.neighbors(a) | {a}) & (nouns.neighbors(b) | {b})
            ):
                left.remove(b)
                pairs.append((a, b))
                break
    return pairs


def swapped(text: str, partners: dict[str, str]) -> str:
    forms = partners | {plural(a): plural(b) for a, b in partners.items()}

    def replace(found: re.Match[str]) -> str:
        other = forms.get(found[0].lower(), found[0])
        if found[0].isupper():
            return other.upper()
        return other[0].upper() + other[1:] if found[0][0].isupper() else other

    return re.sub(r"\w+", replace, text)


def nearest(thesaurus: Path, wordnets: dict[str, WordNet]) -> dict[str, Lists]:
    """By part of speech, the nearest WordNet words of each WordNet word."""
    lists: dict[str, Lists] = {pos: defaultdict(list) for pos in wordnets}
    for row in csv.DictReader(pds("export", thesaurus, "--top", 30).splitlines(), delimiter="\t"):
        word, neighbor, pos = row["word"].lower(), row["neighbor"].lower(), row["pos"]
        if pos in wordnets and word in wordnets[pos] and neighbor in wordnets[pos]:
            lists[pos][word].append(neighbor)
    return lists


def precision(lists: Iterable[tuple[str, list[str]]], wordnet: WordNet) -> float:
    return fmean(len(wordnet.neighbors(word) & {*near[:AT]}) / AT for word, near in lists)


def unusual_words(thesaurus: Path) -> list[str] | None:
    """None for a thesaurus that has read no other text."""
    try:
        ranking = rows("unusual", thesaurus, "--top", 2 * FIRST_UNUSUAL)
    except subprocess.CalledProcessError:
        return None
    return [row["word"].lower() if row["pos"] == "NOUN" else "" for row in ranking]


def report(thesaurus: Path, sets: dict[str, dict[str, str]], nouns: WordNet) -> None:
    verbs = WordNet("VERB")
    lists = nearest(thesaurus, {"NOUN": nouns, "VERB": verbs})
    partners = {a: b for of_set in sets.values() for a, b in of_set.items()}
    by_name = lists["NOUN"]
    others = [word for word in by_name if word not in partners]

    def by_use(word: str) -> tuple[str, list[str]]:
        return partners.get(word, word), [partners.get(near, near) for near in by_name[word]]

    print(f"{len(others)} other nouns: P@{AT} {precision(map(by_use, others), nouns):.3f}")
    print(f"{len(lists['VERB'])} verbs: P@{AT} {precision(lists['VERB'].items(), verbs):.3f}")
    unusual = unusual_words(thesaurus)
    for name, words in sets.items():
        print(f"{len(words)} {name} swapped nouns:")
        print(f"  P@{AT} by use {precision(map(by_use, words), nouns):.3f}, by name ", end="")
        print(f"{precision(((word, by_name[word]) for word in words), nouns):.3f}")
        entered = [(a, b) for a in others for b in by_name[a][:AT] if b in words]
        print(
            f"  in the first {AT} of other nouns {len(entered)} times: "
            f"{sum(a in nouns.neighbors(words[b]) for a, b in entered)} by use, "
            f"{sum(a in nouns.neighbors(b) for a, b in entered)} by name"
        )
        if unusual is not None:
            first = [word for word in unusual if word in words or word not in partners]
            found = words.keys() & first[:FIRST_UNUSUAL]
            print(f"  in the first {FIRST_UNUSUAL} of unusual, the other set aside: {len(found)}")


def run(folder: Path, work: Path, seed: int, pairs: int, options: Sequence[str]) -> None:
    texts = [path.read_text() for path in sorted(folder.rglob("*.txt"))]
    nouns = WordNet("NOUN")
    shutil.rmtree(work / "swapped", ignore_errors=True)
    (work / "swapped").mkdir(parents=True)
    uses = plain_nouns(folder, texts, work, nouns)
    chance = random.Random(seed)
    sets = {}
    for name in SETS if pairs > 0 else ():
        drawn = draw_pairs(uses, name, pairs, nouns, chance)
        print(f"{name}:", ", ".join(f"{a}/{b}" for a, b in drawn), flush=True)
        sets[name] = dict(drawn) | {b: a for a, b in drawn}
    partners = {a: b for of_set in sets.values() for a, b in of_set.items()}
    for number, text in enumerate(texts):
        (work / "swapped" / f"{number}.txt").write_text(swapped(text, partners))
    pds("build", work / "swapped", "-o", work / "thesaurus", *options)
    report(work / "thesaurus", sets, nouns)
