"""How our own times grow with the text, and fall with threads."""

from collections.abc import Iterator

from comparison.measure import Row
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


def threads(space: Workspace) -> Iterator[Row]:
    single = "pds, one thread"
    times = [
        space.prepare([space.raw_tenth], "raw-corpus", f"--threads={count}").seconds
        for count in (2, 1)
    ]
    yield Row("two threads: raw text to corpus (a tenth)", times[0], single, times[1], "s")
    for label, settings in METHODS.items():
        two, one = (space.method(space.text, settings, count).cost.seconds for count in (2, 1))
        yield Row(f"two threads: {label}", two, single, one, "s")
