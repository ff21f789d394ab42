"""How our own times grow with the text, and fall with threads."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from comparison.measure import Cost, Row
from comparison.workspace import Workspace

METHODS = {
    "PDS W-4": "pds",
    "IFV W-2": "ifv window=2",
    "CFV W-2": "cfv window=2",
    "CBOW W-5": "cbow window=5",
}
STAGES = ("Estimating the language model", "n-gram weights", "slot distributions")


def size(space: Workspace) -> Iterator[Row]:
    if space.quick:
        return
    all_text = "pds, all the text"
    tenth = space.prepare([space.raw_tenth], "raw-corpus").seconds
    yield Row("a tenth: raw text to corpus", tenth, all_text, space.preparing.seconds, "s")
    for label, settings in METHODS.items():
        small, large = (space.method(text, settings).cost for text in (space.tenth, space.whole))
        yield Row(f"a tenth: {label}", small.seconds, all_text, large.seconds, "s")
    few, many = (space.method(text, "pds").counters for text in (space.tenth, space.whole))
    for stage in STAGES:
        work = f"a tenth: PDS, {stage.lower()}"
        yield Row(work, few[f"cpu {stage}"], all_text, many[f"cpu {stage}"], "CPU s")


def two_and_one(label: str, work: Callable[[int], Cost]) -> Row:
    """Short runs vary the most, so pairs repeat for two minutes, nine at most. Medians count."""
    two: list[float] = []
    one: list[float] = []
    while sum(two + one) < 120 and len(two) < 9:
        two.append(work(2).seconds)
        one.append(work(1).seconds)
    return Row(f"two threads: {label}", median(two), "pds, one thread", median(one), "s")


def threads(space: Workspace) -> Iterator[Row]:
    def prepare(count: int) -> Cost:
        return space.prepare([space.raw_tenth], "raw-corpus", f"--threads={count}")

    def compute(settings: str, count: int) -> Cost:
        return space.run_method(space.text, settings, count).cost

    yield two_and_one("raw text to corpus (a tenth)", prepare)
    for label, settings in METHODS.items():
        yield two_and_one(label, partial(compute, settings))
