"""Slot models and methods written in Python, as docs/method.md shows them."""

import re
import tempfile
import unittest
import warnings
from pathlib import Path

import pds

ROOT = Path(__file__).resolve().parent.parent.parent
TEXT = ROOT / "tests" / "stored" / "1" / "small.txt"

COUNT_RATIO = """
import collections, numpy
def fit(corpus):
    counts = collections.defaultdict(lambda: numpy.zeros(len(corpus.vocabulary)))
    for left, word, right in zip(corpus.tokens, corpus.tokens[1:], corpus.tokens[2:]):
        counts[left, right][word] += 1
    return lambda left, right: counts[left[-1], right[0]]
"""


class UserCodeTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(warnings.catch_warnings(action="ignore"))
        self.code = self.folder / "mine.py"

    def build(self, code, method, **settings):
        self.code.write_text(code)
        settings["file"] = self.code
        return pds.build(TEXT, self.folder / "mine", method=method, set=settings, threads=2)

    def run_experiment(self, methods):
        file = self.folder / "experiment.yaml"
        rest = f"corpus: {{inputs: ['{TEXT}']}}\nevaluations: {{wordnet: {{pos: VERB, at: 1}}}}\n"
        file.write_text(methods + rest)
        return pds.run(file, out=self.folder / "results", cache=False)

    def test_a_slot_model_gives_what_the_same_one_in_cpp_gives(self):
        mine = self.build(COUNT_RATIO, "pds", model="python", window=1)
        ours = pds.build(
            TEXT, self.folder / "ours", method="pds", window=1, set={"model": "count-ratio"}
        )
        self.assertEqual(mine.most_similar("buy"), ours.most_similar("buy"))
        with self.assertRaisesRegex(pds.Error, "not stored"):
            mine.explain("buy", "sell")

    def test_the_examples_of_the_manual_run_and_follow_their_file(self):
        page = (ROOT / "docs" / "method.md").read_text()
        self.code.write_text("\n".join(re.findall(r"```python\n(.*?)```", page, re.S)))
        (methods,) = re.findall(r"```yaml\n(.*?)```", page, re.S)
        rows = self.run_experiment(methods)
        self.assertEqual(len({row["method"] for row in rows if row["task"] == "neighbors"}), 4)
        with self.code.open("a") as file:
            file.write("raise ValueError('edited')\n")
        with self.assertRaisesRegex(pds.Error, r"mine.py:\d+: ValueError: edited"):
            self.run_experiment(methods)

    def test_a_fault_names_the_file_and_the_cause(self):
        faults = {
            "def other(): pass": "has no function 'similarity'",
            "def similarity(corpus, words):\n  return 1 / 0": "mine.py:2: ZeroDivisionError",
            "def similarity(corpus, words): return [1]": r"have the shape \(1,\)",
            "def similarity(c, w): return [[float('nan')] * len(w)] * len(w)": "NaN or infinite",
        }
        for code, message in faults.items():
            with self.assertRaisesRegex(pds.Error, message):
                self.build(code, "python")
        with self.assertRaisesRegex(pds.Error, "not their logarithms"):
            self.build(
                "fit = lambda c: lambda l, r: [-1] * len(c.vocabulary)", "pds", model="python"
            )
