"""The unpruned 5-gram model, beside KenLM and FASTSUBS."""

import csv
import math
import random
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from comparison import kenlm
from comparison.measure import Command, Failure, Row, peer, printed, run
from comparison.workspace import Text, Workspace

LAYOUTS = ("dense", "plain")
BITS = 8
TOP = 100
FILL_CONTEXTS = 5000


@dataclass(frozen=True)
class Stored:
    path: Path
    seconds: float


@cache
def training_corpus(space: Workspace, text: Text) -> Stored:
    options = ["--input-format=tokens", "--min-count=1", "--no-sources"]
    name = f"{text.corpus.name}-training"
    seconds = space.prepare([space.split(text).training], name, *options).seconds
    return Stored(space.folder / name, seconds)


@cache
def our_model(space: Workspace, text: Text, option: str) -> Stored:
    corpus = training_corpus(space, text)
    path = Path(f"{text.corpus}{option}.lm")
    train: Command = [space.pds, "lm", "train", corpus.path, "-o", path, option]
    cost = run([*train, "--discount=modified", "--prune=none"])
    return Stored(path, corpus.seconds + cost.seconds)


@cache
def their_arpa(space: Workspace, text: Text) -> Stored:
    path = text.corpus.with_suffix(".arpa")
    return Stored(path, space.lmplz(space.split(text).training, path).seconds)


@cache
def their_model(space: Workspace, structure: str) -> Stored:
    arpa = their_arpa(space, space.text)
    path, cost = kenlm.build_binary(structure, arpa.path)
    return Stored(path, arpa.seconds + cost.seconds)


def megabytes(path: Path) -> float:
    return path.stat().st_size / 2**20


def train(space: Workspace) -> Iterator[Row]:
    theirs = their_model(space, "trie")
    tools = "`lmplz`, `build_binary trie`"
    for layout in LAYOUTS:
        ours = our_model(space, space.text, f"--layout={layout}")
        work = f"5-gram, token text to stored trie, {layout}"
        yield Row(work, ours.seconds, tools, theirs.seconds, "s")
        size = megabytes(ours.path)
        yield Row(f"the trie, lossless, {layout}", size, "KenLM trie", megabytes(theirs.path), "MB")


def column_sum(command: Command, column: str) -> float:
    table, _ = printed([*command, "--format=tsv"])
    return sum(float(row[column]) for row in csv.DictReader(table.splitlines(), delimiter="\t"))


def perplexity(space: Workspace, model: Path, text: Path) -> float:
    command: Command = [space.pds, "lm", "score", model, text]
    return math.pow(10, -column_sum(command, "log10") / column_sum(command, "tokens"))


def lossy(space: Workspace) -> Iterator[Row]:
    """Always on a tenth. The bytes are those of whole files, their vocabularies included."""
    peer("build_binary")
    exact = our_model(space, space.tenth, "--layout=dense").path
    rounded = our_model(space, space.tenth, f"--bits={BITS}").path
    theirs = kenlm.build_quantized(their_arpa(space, space.tenth).path, BITS)
    ngrams = column_sum([space.pds, "lm", "info", rounded], "ngrams")
    ours_each, theirs_each = (path.stat().st_size / ngrams for path in (rounded, theirs))
    work = f"an n-gram with `--bits {BITS}` (a tenth)"
    yield Row(work, ours_each, f"KenLM trie, {BITS} bits", theirs_each, "bytes")
    held_out = space.split(space.tenth).held_out
    rise = perplexity(space, rounded, held_out) / perplexity(space, exact, held_out) - 1
    yield Row("its rise in held-out perplexity", 100 * rise, "lossless", 0, "%", as_ratio=False)


def score(space: Workspace) -> Iterator[Row]:
    peer("kenlm_benchmark")
    held_out = space.split(space.text).held_out
    for case, structure, layouts in (
        ("word_by_word", "trie", ("plain",)),
        ("batched", "probing", LAYOUTS),
    ):
        model = their_model(space, structure).path
        ids = kenlm.encode(model, held_out)
        ids.write_bytes(ids.read_bytes() * 5)
        queries, seconds = kenlm.query(model, ids)
        for layout in layouts:
            cases, _ = space.benchmark(
                f"lm_score/{layout}_{case}",
                PDS_BENCH_MODEL=str(our_model(space, space.text, f"--layout={layout}").path),
                PDS_BENCH_TEXT=str(held_out),
            )
            work = f"scoring a held-out word, {case.replace('_', ' ')}, {layout}"
            ours = 1e9 / cases[0]["items_per_second"]
            yield Row(work, ours, f"KenLM {structure}", 1e9 * seconds / queries, "ns")


def fastsubs(arpa: Path, questions: str) -> tuple[list[list[tuple[str, float]]], float, float]:
    """Each answer's words with their log10 scores; the seconds to load; the seconds to answer."""
    command: Command = [peer("fastsubs-omp"), "-t", "-m", "1", "-n", str(TOP), arpa]
    asked, answers = arpa.with_suffix(".questions"), arpa.with_suffix(".answers")
    asked.write_text(questions)
    times = [time.monotonic()]
    with (
        asked.open() as stdin,
        answers.open("w") as stdout,
        subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE) as process,
    ):
        for line in process.stderr or ():
            if b"sentence structs" in line:  # Said just before the work, and just after.
                times.append(time.monotonic())
    if process.returncode != 0 or len(times) != 3:
        raise Failure(f"fastsubs-omp ended with status {process.returncode}")
    lists = [
        [(word, float(value)) for word, value in map(str.split, line.split("\t"))]
        for line in answers.read_text().splitlines()[1::2]
    ]
    return lists, times[1] - times[0], times[2] - times[1]


def agrees(ours: set[str], theirs: list[tuple[str, float]]) -> bool:
    """Words that tie with the peer's last may differ. It also lets </s> fill a slot."""
    last = min(value for _, value in theirs)
    return all(word in ours for word, value in theirs if value > last + 1e-4 and word != "</s>")


def fill(space: Workspace) -> Iterator[Row]:
    """Always on a tenth, for which FASTSUBS needs 7 GB. Both get one ARPA file and one thread."""
    peer("fastsubs-omp")
    arpa, model = their_arpa(space, space.tenth).path, space.folder / "imported.lm"
    run([space.pds, "lm", "import", arpa, "-o", model, "--layout=plain"])
    sentences = [
        line.split() for line in space.split(space.tenth).held_out.read_text().splitlines()
    ]
    slots = [(words, at) for words in sentences for at in range(len(words))]
    slots = random.Random(1).sample(slots, min(FILL_CONTEXTS, len(slots)))
    questions = "".join(f"{words[at]}\t0\t{at}\t{' '.join(words)}\n" for words, at in slots)
    theirs, loading, answering = fastsubs(arpa, questions)

    contexts = space.folder / "contexts"
    with contexts.open("w") as output:
        for words, at in slots:
            print(*["<s>", *words[:at]][-4:], "_", *[*words[at + 1 :], "</s>"][:4], file=output)
    options = [f"--top={TOP}", "--threads=1", "--format=tsv"]
    command: Command = [space.pds, "lm", "fill", model, *options]
    run([*command, "_"])  # Stores the index.
    start = run([*command, "_"])
    table, cost = printed(command, contexts)
    words = [unquoted(row.split("\t")[1]) for row in table.splitlines()[1:]]
    same = sum(agrees(set(words[i * TOP : (i + 1) * TOP]), theirs[i]) for i in range(len(slots)))

    each = 1e3 / len(slots)
    work = f"`lm fill --top {TOP}`, a context (a tenth)"
    yield Row(work, cost.seconds * each, "FASTSUBS", answering * each, "ms")
    yield Row("contexts with the same top words", same, "all", len(slots), "", as_ratio=False)
    yield Row("its first answer", start.seconds, "FASTSUBS", loading, "s")
    index = megabytes(Path(f"{model}.slots"))
    yield Row("its stored index", index, "our plain trie", megabytes(model), "MB")


def unquoted(field: str) -> str:
    """A TSV field without its quotes, or the apostrophe that keeps it from being a formula."""
    if field.startswith('"'):
        field = field[1:-1].replace('""', '"')
    return field[1:] if field[:2] in ("'=", "'+", "'-", "'@") else field
