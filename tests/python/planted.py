"""A seeded corpus with known terms, senses and changes, and the means to ask the program about it.

Each sentence keeps to one topic. "bank" has two of them. "violin" and "tractor" change places in
the later half of the documents, where "piano" only becomes commoner.
"""

import atexit
import csv
import functools
import io
import random
import shutil
import subprocess
import tempfile
import unittest
import warnings
from pathlib import Path

import pds

# The nouns and the verbs of each topic. A bar parts the spellings of one entry.
TOPICS = [
    (
        "river, stream, boat, willow, meadow, bridge, island, valley, bank",
        "crossed, flooded, reached, followed",
    ),
    (
        "loan, deposit, lender, investor, budget, balance of payments, stock market, bank",
        "increased, decreased, financed, gave up|gives up, abandoned",
    ),
    (
        "red blood cell|red blood cells, erythrocyte, T-cell|T-cell|T cell, lymphocyte, cell, "
        "blood, tumor|tumor|tumour, adenosine triphosphate|adenosine triphosphate (ATP), "
        "non-coding gene, CD4+ receptor",
        "absorbed, attacked, activated, infected",
    ),
    (
        "violin, piano, guitar, singer, melody, orchestra, concert",
        "played, accompanied, echoed, inspired",
    ),
    (
        "tractor, farmer, barn, wagon, horse, orchard, fence",
        "pulled, damaged, carried, sheltered",
    ),
]
FRAMES = [
    "The {} {verb} the {} near the {}.",
    "Then the {} {verb} this {} with the {}.",
    "In {place}, the {} {verb} another {} and the {}.",
    "Every {} {verb} the {}, but not that {}.",
]
SWAPPED = {"violin": "tractor", "tractor": "violin"}
YEARS = range(1901, 1961)
EARLY, LATE = "year<=1930", "year>1930"


def sentence(draw, late):
    nouns, verbs = (words.split(", ") for words in draw.choice(TOPICS))
    if late:
        nouns = [SWAPPED.get(noun, noun) for noun in nouns] + ["piano"] * 3 * ("piano" in nouns)
    verb, *three = (draw.choice(e.split("|")) for e in [draw.choice(verbs), *draw.sample(nouns, 3)])
    place = draw.choice(["New York", "Los Angeles"])
    return draw.choice(FRAMES).format(*three, verb=verb, place=place)


def documents(sentences=40):
    """The text of each year."""
    draw = random.Random(1)
    return {
        year: "".join(sentence(draw, year > 1930) + "\n" for _ in range(sentences))
        for year in YEARS
    }


@functools.cache
def text_folder():
    """Has old/YEAR.txt and new/YEAR.txt."""
    root = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, root)
    for year, text in documents().items():
        file = root / "text" / ("new" if year > 1930 else "old") / f"{year}.txt"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    return root / "text"


def build(output, **options):
    options = {"path_pattern": "{half}/{year}.txt", "min_count": 5, **options}
    if options.get("method", "pds-plus") == "pds-plus":
        # Embeddings would take most of the time, and no test depends on them.
        options["set"] = {"cbow.weight": 0, **options.get("set", {})}
    with warnings.catch_warnings(action="ignore"):
        return pds.build(text_folder(), output, **options)


@functools.cache
def built():
    """The folder of its thesaurus, which no test may change."""
    folder = text_folder().with_name("thesaurus")
    build(folder, threads=1)
    return folder


def run(*arguments, status=0):
    result = subprocess.run(["pds", *map(str, arguments)], capture_output=True, text=True)
    if result.returncode != status:
        raise AssertionError(f"pds {arguments} exited with {result.returncode}: {result.stderr}")
    return result


def rows(*arguments):
    return records(run(*arguments, "--format=tsv").stdout, delimiter="\t")


def records(text, **dialect):
    return list(csv.DictReader(io.StringIO(text), **dialect))


class PlantedTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(warnings.catch_warnings(action="ignore"))
        self.thesaurus = pds.Thesaurus(built())

    def write(self, name, text):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())
        return file
