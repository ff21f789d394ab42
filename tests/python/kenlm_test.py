"""The language model, as callers of the kenlm module use it."""

import copy
import importlib.util
import pickle
import random
import subprocess
import unittest
import warnings

import numpy
import pds
from api_test import WithFolder
from pds import kenlm


def sentences(seed, words):
    draw = random.Random(seed)
    lengths = [draw.randrange(12) for _ in range(400)]
    return [" ".join(f"é{int(words ** draw.random())}" for _ in range(n)) for n in lengths]


def answers(module, path):
    """All that a program may ask of a model, as numbers."""
    model = pickle.loads(pickle.dumps(module.Model(str(path), module.Config())))
    found = [model.order, "é1" in model, b"zebra" in model, "<unk>" in model]
    for sentence in sentences(2, 40):
        found += [model.perplexity(sentence), model.score(sentence.encode())]
        for bos, eos in ((True, True), (True, False), (False, True), (False, False)):
            found += [model.score(sentence, bos=bos, eos=eos)]
            found += [value for item in model.full_scores(sentence, bos, eos) for value in item]
        state, other = module.State(), module.State()
        (model.BeginSentenceWrite if len(sentence) % 2 else model.NullContextWrite)(state)
        for word in sentence.split():
            full = model.BaseFullScore(state, word, other)
            found += [full.log_prob, full.ngram_length, full.oov]
            found += [model.BaseScore(copy.copy(state), word, state), state == other]
            found += [hash(state) == hash(other)]
    return found


class KenlmTest(WithFolder):
    def setUp(self):
        super().setUp()
        self.model = pds.train_language_model(
            sentences=sentences(1, 30), output=self.folder / "lm", order=3, discount="modified"
        )
        self.arpa = self.folder / "lm.arpa"
        self.arpa.write_bytes(subprocess.check_output(["pds", "lm", "export", self.folder / "lm"]))

    @unittest.skipUnless(importlib.util.find_spec("kenlm"), "the kenlm module is not installed")
    def test_answers_as_kenlm_does(self):
        theirs = answers(importlib.import_module("kenlm"), self.arpa)
        numpy.testing.assert_allclose(answers(kenlm, self.arpa), theirs, rtol=1e-4)

    def test_every_way_gives_one_score(self):
        texts = sentences(2, 40)
        scores = [self.model.score(text) for text in texts]
        numpy.testing.assert_allclose(self.model.score_batch(iter(texts)), scores, rtol=1e-6)
        summed = [sum(item[0] for item in self.model.full_scores(text)) for text in texts]
        numpy.testing.assert_allclose(summed, scores, rtol=1e-6)
        self.assertAlmostEqual(self.model.perplexity("é1"), 10 ** (-self.model.score("é1") / 2))
        self.assertEqual(self.model.score("e\u03011"), self.model.score("é1"))
        self.assertEqual(pickle.loads(pickle.dumps(self.model)).score(texts[0]), scores[0])
        dense = self.folder / "dense"
        subprocess.run(
            ["pds", "lm", "import", self.arpa, "-o", dense, "--layout=dense"], check=True
        )
        numpy.testing.assert_allclose(answers(kenlm, dense), answers(kenlm, self.arpa), rtol=1e-5)

    def test_trains_as_the_program_does(self):
        text, corpus, model = (self.folder / name for name in ("a.txt", "corpus", "other"))
        text.write_text("\n".join(sentences(1, 30)))
        options = ["--input-format=tokens", "--min-count=1"]
        subprocess.run(["pds", "corpus", "prepare", text, "-o", corpus, *options], check=True)
        for source in (text, corpus):
            trained = pds.train_language_model(source, model, order=3, discount="modified")
            self.assertEqual(trained.score("é1 é2 é1"), self.model.score("é1 é2 é1"))

    def test_warns_once_of_text_in_other_tokens(self):
        warnings.simplefilter("error")
        self.model.score("é1 zebra")
        with self.assertWarnsRegex(UserWarning, "lacks 6 of these 6 words.* é1"):
            self.model.score("The firm bought its rival .")
        self.model.score_batch(["The firm bought its rival ."])

    def test_refuses_what_it_cannot_score(self):
        state = kenlm.State()
        self.model.BeginSentenceWrite(state)
        self.assertRaises(pds.UsageError, kenlm.Model(self.arpa).BaseScore, state, "é1", state)
        self.assertRaises(pds.UsageError, self.model.score, ["é1"])
        self.assertRaises(pds.UsageError, self.model.score_batch, "é1")
        self.assertRaises(OSError, kenlm.Model, self.folder / "absent")
