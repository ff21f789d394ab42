"""Small corpora, their thesauri, and servers of them."""

import atexit
import csv
import functools
import http.client
import json
import os
import random
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlencode, urlsplit

PROGRAM = os.environ["PDS_PROGRAM"]
STORED = Path(__file__).resolve().parent.parent / "stored"
_folder = tempfile.TemporaryDirectory()
atexit.register(_folder.cleanup)
WORK = Path(_folder.name)

# "bank" is a lender before 1950, and a shore from then on.
MONEY = (
    "The {lender} lends money to the {person} at high interest.",
    "A {person} must repay the loan to the {lender} with cash.",
    "Money and credit are held by the {lender} for interest.",
)
RIVER = (
    "We fished for trout from the muddy {shore} of the river.",
    "Reeds grow along the {shore} where the river water flows.",
    "The {vessel} drifted down the river toward the green {shore} in the water.",
)
OTHER = (
    "The {person} {bought} a {large} {vessel} in May.",
    "Our {person} has {bought} the {vessel} from a friend.",
    "Taxes {rise} every year, and the income tax is {large}.",
    "Prices may {rise} when the {person} pays income tax.",
    "Prices either increase or decrease.",
)
FILLERS = {
    "person": ["farmer", "merchant", "sailor", "teacher"],
    "vessel": ["ship", "vessel", "boat"],
    "bought": ["bought", "purchased", "acquired"],
    "large": ["large", "big", "huge"],
    "rise": ["increase", "decrease", "grow"],
}

MARKUP_WORDS = [
    "<img/src=x/onerror=alert(1)>",
    "</text><script>alert(2)</script>",
    '=cmd|"calc"!a1',
    "&amp;'%2f#?",
]
MARKUP_FIELD = "<b>side</b>"
MARKUP_VALUES = ["<svg onload=alert(3)>", '=HYPERLINK("x","y")']


def pds(*arguments):
    done = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def write_prose(path, years):
    chance = random.Random(1)
    with path.open("w") as file:
        for year in years:
            fillers = FILLERS | {
                "lender": ["lender", "creditor"] + ["bank"] * 2 * (year < 1950),
                "shore": ["shore", "beach"] + ["bank"] * 2 * (year >= 1950),
            }
            sentences = [
                template.format(**{name: chance.choice(words) for name, words in fillers.items()})
                for template in (MONEY + RIVER + OTHER) * 4
            ]
            party = "Red" if year % 4 else "Blue"
            print(
                json.dumps({"text": " ".join(sentences), "year": year, "party": party}), file=file
            )
    return path


@functools.cache
def prose():
    (WORK / "terms.txt").write_text("income tax\n")
    text = write_prose(WORK / "prose.jsonl", range(1900, 2000, 2))
    pds("build", text, "-o", WORK / "prose", "--terms", WORK / "terms.txt")
    return WORK / "prose"


@functools.cache
def markup():
    """Its words, file names, a field's name and its values are markup and formulas."""
    texts = WORK / "texts"
    texts.mkdir()
    chance = random.Random(2)
    with (WORK / "fields.csv").open("w") as file:
        fields = csv.writer(file)
        fields.writerow(["file", MARKUP_FIELD, "kind"])
        for number in range(24):
            name = f"<i>{number}.conllu"
            fields.writerow([name, MARKUP_VALUES[number % 2], MARKUP_VALUES[number % 2]])
            rows = []
            for _ in range(30):
                verb = chance.choice(["see", "like", "<u>"])
                a, b = chance.choices([*MARKUP_WORDS, "cat", "dog"], k=2)
                words = [(a, "NOUN"), (verb, "VERB"), ("the", "DET"), (b, "NOUN"), (".", "PUNCT")]
                for place, (word, tag) in enumerate(words, 1):
                    rows.append("\t".join([str(place), word, word, tag, *"______"]))
                rows.append("")
            (texts / name).write_text("\n".join(rows) + "\n")
    pds("build", texts, "--metadata", WORK / "fields.csv", "-o", WORK / "<em>markup")
    return WORK / "<em>markup"


class Server:
    """`pds serve` on a free port, for a `with` block."""

    def __init__(self, folder, *options):
        self.process = subprocess.Popen(
            [PROGRAM, "serve", str(folder), "--port", "0", *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.url = self.process.stdout.readline().strip()
        assert self.url, self.process.stderr.read()
        self.address = (urlsplit(self.url).hostname, urlsplit(self.url).port)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.messages = self.process.communicate()[1]

    def send(self, path, headers=None, body=None):
        """The status, the headers and the body."""
        connection = http.client.HTTPConnection(*self.address, timeout=120)
        try:
            connection.request("GET" if body is None else "POST", path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.headers, response.read()
        finally:
            connection.close()

    def call(self, name, body=None, **query):
        """The status and the JSON of the final answer."""
        status = 202
        while status == 202:
            status, _, text = self.send(f"/api/{name}?{urlencode(query, doseq=True)}", body=body)
        return status, json.loads(text)
