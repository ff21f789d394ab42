"""A build with a pretrained model, beside a plain loop over the same model."""

import json
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from comparison.measure import Row, peer, printed, run
from comparison.workspace import Workspace, take_lines

MODEL = "distilbert/distilbert-base-uncased"
CONTEXTS = 16
WINDOW = 8
PEER_CONTEXTS = 400


def sample_contexts(space: Workspace, thesaurus: Path) -> tuple[list[list[str]], int]:
    """Some of the contexts that 16 a word would be, and the number of all of them."""
    lists, _ = printed([space.pds, "export", thesaurus, "--format=jsonl", "--top=1"])
    words = [json.loads(line) for line in lists.splitlines()]
    counts = [min(word["frequency"], CONTEXTS) for word in words]
    tokens = [f"{word['word']}/{word['pos']}" for word in words]
    draw = random.Random(1)
    contexts = []
    for token, times in Counter(draw.choices(tokens, counts, k=PEER_CONTEXTS)).items():
        lines, _ = printed([space.pds, "concordance", thesaurus, "--format=json", "--", token])
        for line in draw.choices(json.loads(lines), k=times):
            left, right = line["left"].split()[-WINDOW:], line["right"].split()[:WINDOW]
            contexts.append([" ".join(left), line["word"], " ".join(right)])
    return contexts, sum(counts)


def pretrained(space: Workspace) -> Iterator[Row]:
    """On every hundredth line. The `pds` and `python3` on PATH must have the Python package."""
    text = take_lines(space.raw, space.folder / "hundredth.txt", 100)
    thesaurus = space.folder / "pretrained"
    ours = run([peer("pds"), "build", text, "-o", thesaurus, "--min-count=10", f"--model={MODEL}"])

    contexts, total = sample_contexts(space, thesaurus)
    (space.folder / "contexts.json").write_text(json.dumps(contexts))
    loop = Path(__file__).with_name("plain_loop.py")
    seconds, cost = printed([peer("python3"), loop, MODEL], space.folder / "contexts.json")
    theirs = float(seconds) * total / len(contexts)
    yield Row("a hundredth, with distilbert", ours.seconds, "plain loop", theirs, "s")
    ours_gb, theirs_gb = ours.peak_bytes / 2**30, cost.peak_bytes / 2**30
    yield Row("its peak memory", ours_gb, "plain loop", theirs_gb, "GB", as_ratio=False)
