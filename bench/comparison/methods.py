"""PDS, the PPMI baselines and the corpus pipeline, beside KenLM."""

import random
from array import array
from collections.abc import Iterator
from pathlib import Path

from comparison import kenlm
from comparison.measure import Cost, Row, peer, run
from comparison.workspace import Workspace

WINDOW = 4
PEER_CONTEXTS = 300


def peak_memory(ours: Cost, theirs: Cost) -> Row:
    return Row(
        "its peak memory", ours.peak_bytes / 2**30, "`lmplz`", theirs.peak_bytes / 2**30, "GB"
    )


def whole_pds(space: Workspace) -> Iterator[Row]:
    theirs = space.estimating
    ours = space.method(space.text, "pds").cost
    yield Row("PDS W-4, LM included", ours.seconds, "`lmplz`", theirs.seconds, "s")
    yield peak_memory(ours, theirs)


def ppmi(space: Workspace) -> Iterator[Row]:
    theirs = space.estimating.seconds
    for method in ("ifv", "cfv"):
        for window in (2, 10):
            ours = space.method(space.text, f"{method} window={window}").cost.seconds
            yield Row(f"{method.upper()} W-{window}", ours, "`lmplz`", theirs, "s")


def corpus(space: Workspace) -> Iterator[Row]:
    theirs = space.estimating.seconds
    ours = space.prepare([space.raw_tenth], "raw-corpus") if space.quick else space.preparing
    yield Row("raw text to tagged corpus", ours.seconds, "`lmplz`", theirs, "s")


def thesaurus(space: Workspace) -> Iterator[Row]:
    theirs = space.estimating
    folder = space.folder / "thesaurus"
    inputs = [space.raw_tenth] if space.quick else space.inputs
    ours = run([space.pds, "build", *inputs, "-o", folder])
    yield Row("raw text to the default thesaurus", ours.seconds, "`lmplz`", theirs.seconds, "s")
    yield peak_memory(ours, theirs)
    busy, their_busy = (cost.cpu_seconds / cost.seconds for cost in (ours, theirs))
    yield Row("the cores that it keeps busy", busy, "`lmplz`", their_busy, "", as_ratio=False)
    size = sum(part.stat().st_size for part in folder.glob("*.pds")) / 2**20
    tokens = space.text.tokens.stat().st_size / 2**20
    yield Row("that thesaurus on disk", size, "the token text", tokens, "MB")


def sample_windows(tokens: Path) -> list[list[str]]:
    """Full windows around verbs and nouns of the text."""
    windows = []
    with tokens.open() as lines:
        for line in lines:
            words = line.split()
            for at in range(WINDOW, len(words) - WINDOW):
                if words[at].endswith(("/VERB", "/NOUN")):
                    windows.append(words[at - WINDOW : at + WINDOW + 1])
    return random.Random(1).sample(windows, min(PEER_CONTEXTS, len(windows)))


def unigrams(arpa: Path) -> list[str]:
    words = []
    with arpa.open() as lines:
        for line in lines:
            if line.startswith("\\2-grams"):
                break
            words += line.rstrip("\n").split("\t")[1:2]
    return [word for word in words if word not in ("<s>", "</s>")]


def seconds_to_fill(space: Workspace, arpa: Path) -> float:
    """CPU time of KenLM's probing table to score every filler of one context.

    Each filler takes a line with the whole window. The time of lines with the left words alone is
    taken off, since a program would score those once; that leaves five queries a filler.
    """
    model, _ = kenlm.build_binary("probing", arpa)
    words = unigrams(arpa)
    listed = space.folder / "fillers"
    listed.write_text(" ".join(words) + "\n")
    encoded = kenlm.encode(model, listed).read_bytes()
    code = {1: "B", 2: "H", 4: "I"}[len(encoded) // (len(words) + 1)]
    fillers = array(code, encoded)
    end = fillers.pop()
    ids = dict(zip(words, fillers, strict=True))

    windows = sample_windows(space.split(space.text).held_out)
    filled, left = space.folder / "filled.ids", space.folder / "left.ids"
    with filled.open("wb") as filled_file, left.open("wb") as left_file:
        for window in windows:
            line = array(code, [*(ids[word] for word in window), end])
            lines = line * len(fillers)
            lines[WINDOW :: len(line)] = fillers
            lines.tofile(filled_file)
            ((line[:WINDOW] + line[-1:]) * len(fillers)).tofile(left_file)
    return (kenlm.query(model, filled)[1] - kenlm.query(model, left)[1]) / len(windows)


def kernel(space: Workspace) -> Iterator[Row]:
    """Both work on the paper's model of the same text."""
    peer("kenlm_benchmark")
    counters = space.method(space.text, "pds").counters
    ours = (counters["cpu n-gram weights"] + counters["cpu slot distributions"]) / counters[
        "contexts"
    ]
    model, arpa = space.folder / "paper.lm", space.folder / "paper.arpa"
    run([space.pds, "lm", "train", space.text.corpus, "-o", model])
    run([space.pds, "lm", "export", model], output=arpa)
    theirs = seconds_to_fill(space, arpa)
    yield Row("its CPU time a context, LM aside", ours * 1e6, "KenLM probing", theirs * 1e6, "µs")
