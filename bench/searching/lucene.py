"""Runs Lucene with the set-ups that docs/search.md gives for Solr and for Elasticsearch."""

import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from xml.etree import ElementTree

JARS = [
    str(jar)
    for name in ("core", "analyzers-common")
    for jar in Path("/usr/share/java").glob(f"lucene-{name}-8.*.jar")
]
LANGUAGES = {
    "en": "English",
    "de": "German",
    "nl": "Dutch",
    "fr": "French",
    "es": "Spanish",
    "it": "Italian",
    "pt": "Portuguese",
    "ru": "Russian",
}
ITALIAN_ARTICLES = "c l all dall dell nell sull coll pell gl agl dagl degl negl sugl un m t s v d"

# The filters for documents and those for queries, as Engine.java takes them.
Chains = tuple[list[str], list[str]]


def is_installed() -> bool:
    return bool(JARS and shutil.which("javac"))


def documented(kind: str) -> str:
    page = (Path(__file__).parents[2] / "docs/search.md").read_text()
    return str(re.findall(f"```{kind}\n(.*?)```", page, flags=re.DOTALL)[0])


def solr() -> Chains:
    def step(element: ElementTree.Element) -> str:
        options = dict(element.attrib)
        name = re.sub(r"^solr\.|(Tokenizer|TokenFilter|Filter)Factory$", "", options.pop("class"))
        return ",".join([name, *map("=".join, options.items())])

    index, query = ElementTree.fromstring(documented("xml"))
    return list(map(step, index)), list(map(step, query))


def elasticsearch() -> Chains:
    analysis = json.loads(documented("json"))["settings"]["analysis"]
    in_lucene = {
        "lowercase": "LowerCase",
        "synonym_graph analysis/synonyms.txt": "elasticSynonyms,synonyms=synonyms.txt",
        "stemmer possessive_english": "EnglishPossessive",
        "stop _english_": "Stop",
        "snowball English": "SnowballPorter,language=English",
    }
    filters = {name: " ".join(options.values()) for name, options in analysis["filter"].items()}
    index, query = (
        [analyzer["tokenizer"], *(in_lucene[filters.get(f, f)] for f in analyzer["filter"])]
        for analyzer in analysis["analyzer"].values()
    )
    return index, query


def in_language(chain: list[str], code: str) -> list[str]:
    """With the changes that the page gives for a language other than English."""
    if code == "en":
        return chain
    stop_words = f"org/apache/lucene/analysis/snowball/{LANGUAGES[code].lower()}_stop.txt"
    elision = {"fr": ["Elision"], "it": ["Elision,articles=articles.txt"]}
    changed = {
        "LowerCase": ["LowerCase", *elision.get(code, [])],
        "EnglishPossessive": [],
        "Stop": [f"Stop,words={stop_words},format=snowball"],
        "SnowballPorter,language=English": [f"SnowballPorter,language={LANGUAGES[code]}"],
    }
    return [new for step in chain for new in changed.get(step, [step])]


def search(
    chains: Chains,
    documents: Iterable[str],
    queries: Sequence[str],
    runs: Sequence[str | Path],
    language: str = "en",
) -> list[list[list[int]]]:
    """By run and query, the places of the best documents. A run is "plain", "rm3" or a file."""
    with tempfile.TemporaryDirectory() as folder:
        files = {"documents": documents, "queries": queries, "articles": ITALIAN_ARTICLES.split()}
        for name, texts in files.items():
            lines = "".join(" ".join(text.split()) + "\n" for text in texts)
            Path(folder, f"{name}.txt").write_text(lines, encoding="utf-8")
        command = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", ":".join(JARS)]
        command.append(str(Path(__file__).resolve().with_name("Engine.java")))
        command += [" ".join(in_language(chain, language)) for chain in chains]
        command += ["documents.txt", "queries.txt"]
        command += [str(run.resolve()) if isinstance(run, Path) else run for run in runs]
        done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=True)
    hits = [list(map(int, line.split())) for line in done.stdout.splitlines()]
    return [hits[start : start + len(queries)] for start in range(0, len(hits), len(queries))]


def broken_rules(chains: Chains, file: Path, language: str = "en") -> list[tuple[str, str]]:
    """Each rule's form with each of its entries that a longer query with it fails to find."""
    rules = {}
    for line in file.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            typed, given = re.sub(r"\\|\|[\d.]+", "", line).split(" => ")
            rules[typed] = given.split(", ")
    entries = sorted({entry for given in rules.values() for entry in given})
    stop_word = {"en": "the", "de": "die", "it": "di", "ru": "на"}.get(language, "de")
    queries = [f"xx {stop_word} {typed} {stop_word} yy" for typed in rules]
    [hits] = search(chains, entries, queries, [file], language)
    return [
        (typed, entry)
        for (typed, given), found in zip(rules.items(), hits, strict=True)
        for entry in set(given) - {entries[place] for place in found}
    ]
