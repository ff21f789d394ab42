"""Plants senses and a change, and tells whether pds finds them.

The nouns are chosen for the UN debates.
"""

import csv
import random
import re
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from planting.program import pds, rows

# The second of each pair is written as the first.
JOINED = [("weapon", "election"), ("refugee", "ocean"), ("treaty", "debt"), ("island", "budget")]
SWAPPED = ("decade", "victim")


def rewritten(text: str, nouns: dict[str, str]) -> str:
    pattern = rf"\b({'|'.join(nouns)})(?=s?\b)"
    return re.sub(pattern, lambda found: nouns[found[1].lower()], text, flags=re.I)


def plant(texts: list[str], work: Path, splits: int) -> None:
    """Field `half0` says where the words are swapped. The other halves are random."""
    chance = random.Random(1)
    (work / "text").mkdir(parents=True, exist_ok=True)
    with (work / "fields.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["file", *(f"half{split}" for split in range(splits + 1))])
        for number, text in enumerate(texts):
            halves = [chance.choice("ab") for _ in range(splits + 1)]
            nouns = {second: first for first, second in JOINED}
            if halves[0] == "b":
                nouns |= dict([SWAPPED, SWAPPED[::-1]])
            (work / "text" / f"{number}.txt").write_text(rewritten(text, nouns))
            table.writerow([f"{number}.txt", *halves])


def report_senses(thesaurus: Path, texts: list[str], word: str, other: str) -> None:
    """Purity is the share of the uses that were their sense's commoner noun."""
    squeezed = [re.sub(r"\W", "", text).lower() for text in texts]
    senses = []
    for sense in rows("senses", thesaurus, word):
        was_other: Counter[bool] = Counter()
        for line in rows("concordance", thesaurus, word, "--sense", sense["sense"], "--top", 0):
            form = rewritten(line["word"], {word: other})
            around = re.sub(r"\W", "", line["left"][-15:] + form + line["right"][:15]).lower()
            text = squeezed[int(Path(line["file"]).stem)]
            # An irregular plural was not made by rewriting.
            was_other[form != line["word"] and around in text] += 1
        senses.append(was_other)
    together = sum(senses, Counter())
    print(
        f"{word} + {other}: {len(senses)} senses, purity "
        f"{sum(max(sense.values()) for sense in senses) / together.total():.3f}, "
        f"against {max(together.values()) / together.total():.3f} for one sense"
    )


def run(folder: Path, work: Path, splits: int, options: Sequence[str]) -> None:
    texts = [path.read_text() for path in sorted(folder.rglob("*.txt"))]
    plant(texts, work, splits)
    thesaurus = work / "thesaurus"

    def compare(split: int) -> list[dict[str, Any]]:
        sides = ("--a", f"half{split}=a", "--b", f"half{split}=b")
        return rows("compare", thesaurus, *sides, "--top", 0, "--all")

    start = time.monotonic()
    pds("build", work / "text", "--metadata", work / "fields.csv", "-o", thesaurus, *options)
    built = time.monotonic()
    ranking = [row["word"] for row in compare(0)]
    print(f"the build took {built - start:.1f} s, and compare {time.monotonic() - built:.1f} s")
    for word in SWAPPED:
        print(f"the swapped {word} ranks {ranking.index(word) + 1} of {len(ranking)}")
    for word, other in JOINED:
        report_senses(thesaurus, texts, word, other)
    flagged = sum(any(row["q"] <= 0.05 for row in compare(split)) for split in range(1, splits + 1))
    print(f"{flagged} of {splits} random halves have a word with q <= 0.05")
