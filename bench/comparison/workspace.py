"""The files and timings that several cases share. Each is made when first needed."""

import itertools
import json
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from comparison.measure import NOWHERE, Command, Cost, peer, printed, run


@dataclass(frozen=True)
class Text:
    """One corpus in two forms, with the N of PDS that suits its size."""

    corpus: Path
    tokens: Path
    contexts: int


@dataclass(frozen=True)
class Split:
    """All but every hundredth sentence, and those."""

    training: Path
    held_out: Path


@dataclass(frozen=True)
class MethodRun:
    cost: Cost
    counters: dict[str, float]


def take_lines(source: Path, target: Path, every: int, keep: bool = True) -> Path:
    """Copies every nth line, or all but those."""
    with source.open("rb") as lines, target.open("wb") as output:
        output.writelines(
            itertools.compress(lines, itertools.cycle([not keep] * (every - 1) + [keep]))
        )
    return target


class Workspace:
    def __init__(self, inputs: list[Path], build: Path, folder: Path, quick: bool) -> None:
        self.inputs = inputs
        self.pds = build / "pds"
        self.bench = build / "bench" / "pds_bench"
        self.folder = folder
        self.quick = quick
        self.cores = len(os.sched_getaffinity(0))
        self._methods: dict[tuple[Text, str], MethodRun] = {}
        self._splits: dict[Text, Split] = {}

    def prepare(self, inputs: list[Path], name: str, *options: str) -> Cost:
        return run([self.pds, "corpus", "prepare", *inputs, "-o", self.folder / name, *options])

    def _text(self, name: str, contexts: int) -> Text:
        text = Text(self.folder / name, self.folder / f"{name}.tokens", contexts)
        run([self.pds, "corpus", "export", text.corpus], output=text.tokens)
        return text

    @cached_property
    def preparing(self) -> Cost:
        return self.prepare(self.inputs, "whole", "--min-count=100")

    @cached_property
    def whole(self) -> Text:
        _ = self.preparing
        return self._text("whole", 10_000)

    @cached_property
    def tenth(self) -> Text:
        lines = take_lines(self.whole.tokens, self.folder / "tenth.lines", 10)
        self.prepare([lines], "tenth", "--input-format=tokens", "--min-count=10")
        return self._text("tenth", 1_000)

    @property
    def text(self) -> Text:
        return self.tenth if self.quick else self.whole

    @cached_property
    def raw(self) -> Path:
        run([peer("zstdcat"), "--force", *self.inputs], output=self.folder / "raw")
        return self.folder / "raw"

    @cached_property
    def raw_tenth(self) -> Path:
        return take_lines(self.raw, self.folder / "raw-tenth", 10)

    def split(self, text: Text) -> Split:
        if text not in self._splits:
            self._splits[text] = Split(
                take_lines(text.tokens, text.tokens.with_suffix(".training"), 100, keep=False),
                take_lines(text.tokens, text.tokens.with_suffix(".held-out"), 100),
            )
        return self._splits[text]

    def lmplz(self, tokens: Path, arpa: Path = NOWHERE) -> Cost:
        command: Command = [peer("lmplz"), "-o5", "-S8G", "--discount_fallback", "-T", self.folder]
        return run(command, tokens, arpa)

    @cached_property
    def estimating(self) -> Cost:
        """The yardstick: KenLM's estimate of a 5-gram model, its output discarded."""
        return self.lmplz(self.text.tokens)

    def benchmark(self, pattern: str, **variables: str) -> tuple[list[dict[str, float]], Cost]:
        command: Command = [self.bench, f"--benchmark_filter={pattern}", "--benchmark_format=json"]
        output, cost = printed(command, variables=variables)
        return json.loads(output)["benchmarks"], cost

    def run_method(self, text: Text, settings: str, threads: int) -> MethodRun:
        """From the stored corpus to every score of WordNet's verbs and nouns."""
        if settings == "pds":
            settings += f" contexts={text.contexts}"
        cases, cost = self.benchmark(
            "whole_method",
            PDS_BENCH_CORPUS=str(text.corpus),
            PDS_BENCH_METHOD=settings,
            PDS_BENCH_THREADS=str(threads),
        )
        return MethodRun(cost, cases[0])

    def method(self, text: Text, settings: str) -> MethodRun:
        """One run on all cores, which the cases share."""
        if (text, settings) not in self._methods:
            self._methods[text, settings] = self.run_method(text, settings, self.cores)
        return self._methods[text, settings]
