"""CBOW and skip-gram, beside the faster of word2vec and gensim.

Always on a tenth of the text. The time of training is in proportion to its length, and on all of
it the peers would take as long as the rest of the comparison.
"""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

from comparison.measure import Command, Failure, MissingPeer, Row, peer, printed, run
from comparison.workspace import Workspace, take_lines

# Takes the token text, the vector file to write, the model, the window and the threads; gives the
# seconds of training.
Trainer = Callable[[Path, Path, str, int, int], float]


def word2vec(tokens: Path, vectors: Path, model: str, window: int, threads: int) -> float:
    command: Command = [peer("word2vec"), "-train", tokens, "-output", vectors]
    options = (
        f"-cbow {int(model == 'cbow')} -window {window} -threads {threads} -size 600 -negative 15 "
        "-hs 0 -sample 1e-3 -iter 1 -min-count 1 -binary 1 -debug 0"
    )
    return run([*command, *options.split()]).seconds


def gensim(tokens: Path, vectors: Path, model: str, window: int, threads: int) -> float:
    try:
        run([peer("python3"), "-c", "import gensim"])
    except Failure as failure:
        raise MissingPeer("gensim") from failure
    script = Path(__file__).with_name("train_gensim.py")
    command: Command = [peer("python3"), script, tokens, vectors, model, str(window), str(threads)]
    return float(printed(command, variables={"OPENBLAS_NUM_THREADS": "1"})[0])


def faster_peer(space: Workspace, model: str, window: int) -> Trainer:
    """By a race on a hundredth of the text."""
    sample = take_lines(space.whole.tokens, space.folder / "hundredth", 100)
    seconds: dict[Trainer, float] = {}
    for trainer in (word2vec, gensim):
        try:
            seconds[trainer] = trainer(sample, space.folder / "vectors", model, window, space.cores)
        except MissingPeer:
            continue
    if not seconds:
        raise MissingPeer("word2vec or gensim")
    return min(seconds, key=seconds.__getitem__)


def evaluate(space: Workspace, name: str, method: dict[str, str | int]) -> tuple[float, float]:
    """The seconds of a whole `pds run`, and verb neighbour P@5."""
    experiment = space.folder / f"{name}.yaml"
    settings = {
        "corpus": {"inputs": [str(space.tenth.corpus)]},
        "methods": {name: method},
        "evaluations": {"wordnet": {"pos": ["VERB"], "at": [5]}},
    }
    experiment.write_text(json.dumps(settings))
    command: Command = [space.pds, "run", experiment, "--out", space.folder / name]
    output, cost = printed([*command, "--no-cache", "--format=json"])
    return cost.seconds, next(r["value"] for r in json.loads(output) if r["task"] == "neighbors")


def compare(space: Workspace, model: str, label: str, window: int) -> Iterator[Row]:
    trainer, vectors = faster_peer(space, model, window), space.folder / "vectors"
    their_time = trainer(space.tenth.tokens, vectors, model, window, space.cores)
    _, their_score = evaluate(space, f"their-{model}", {"type": "vectors", "file": str(vectors)})
    our_time, our_score = evaluate(space, model, {"window": window})
    yield Row(f"{label} W-{window} (a tenth)", our_time, trainer.__name__, their_time, "s")
    yield Row(
        "its verb neighbour P@5", our_score, trainer.__name__, their_score, "", as_ratio=False
    )


def cbow(space: Workspace) -> Iterator[Row]:
    return compare(space, "cbow", "CBOW", 5)


def skip(space: Workspace) -> Iterator[Row]:
    return compare(space, "skip", "skip-gram", 4)
