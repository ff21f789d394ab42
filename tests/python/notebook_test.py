"""Vectors, and experiments on what is in memory."""

import os
import subprocess

import gensim
import numpy
import pandas
import pds
import scipy.stats
from api_test import STORED, WithFolder

PAIRS = [("buy", "sell", 9), ("buy", "walk", 2), ("see", "sell", 4), ("see", "walk", 3)]


class WithPairs(WithFolder):
    def setUp(self):
        super().setUp()
        self.pairs = self.folder / "pairs.tsv"
        rows = [*PAIRS, ("buy", "zebra", 1)]
        self.pairs.write_text("".join(f"{a}\t{b}\t{gold}\n" for a, b, gold in rows))


class VectorsTest(WithPairs):
    def setUp(self):
        super().setUp()
        self.thesaurus = pds.build(STORED / "small.txt", self.folder / "thesaurus")

    def test_gensim_loads_the_same_vectors(self):
        for name in ("word2vec", "word2vec-binary"):
            command = ["pds", "export", self.folder / "thesaurus", "--format", name]
            (self.folder / name).write_bytes(subprocess.check_output(command))
            loaded = gensim.models.KeyedVectors.load_word2vec_format(
                self.folder / name, binary=name != "word2vec"
            )
            self.assertEqual(loaded.index_to_key, [str(word) for word in self.thesaurus.words()])
            numpy.testing.assert_array_equal(loaded.vectors, self.thesaurus.vectors)
        numpy.testing.assert_array_equal(loaded["buy/VERB"], self.thesaurus.get_vector("Bought"))
        numpy.testing.assert_allclose(
            self.thesaurus.most_similar(["buy", "see"], ["walk"], topn=None, exact=False),
            loaded.most_similar(["buy/VERB", "see/VERB"], ["walk/VERB"], topn=None),
            atol=1e-5,
        )
        nearest = self.thesaurus.most_similar("buy", 1, exact=False)
        self.assertEqual([word for word, _ in nearest], ["sell"])
        self.assertRaises(KeyError, self.thesaurus.get_vector, "zebra")

    def test_evaluates_word_pairs_as_gensim_does(self):
        pearson, spearman, unknown = self.thesaurus.evaluate_word_pairs(self.pairs)
        gold = [gold for _, _, gold in PAIRS]
        scores = [self.thesaurus.similarity(a, b) for a, b, _ in PAIRS]
        numpy.testing.assert_allclose(pearson, scipy.stats.pearsonr(gold, scores), atol=1e-6)
        numpy.testing.assert_allclose(spearman, scipy.stats.spearmanr(gold, scores), atol=1e-6)
        self.assertEqual(unknown, 20)

    def test_wrong_types_get_our_errors(self):
        for call in (
            lambda: pds.Thesaurus(5),
            lambda: pds.LanguageModel(None),
            lambda: pds.build(5, self.folder),
            lambda: pds.build([5], self.folder),
            lambda: pds.build(documents=5, output=self.folder),
            lambda: pds.run(["a.yaml"]),
            lambda: pds.run({"corpus": ["A b."], "methods": ["pds"]}, out=self.folder / "a"),
            lambda: pds.run({"corpus": ["A b."], "seed": object()}, out=self.folder / "a"),
            lambda: self.thesaurus.similarity("buy", 5),
            lambda: self.thesaurus.most_similar([5]),
            lambda: self.thesaurus.most_similar("buy", topn="ten"),
            lambda: self.thesaurus.evaluate_word_pairs(PAIRS),
        ):
            self.assertRaises(pds.UsageError, call)


class InMemoryTest(WithPairs):
    def spearman(self, methods):
        frame = pandas.DataFrame({"text": (STORED / "small.txt").read_text().splitlines()})
        experiment = {
            "corpus": {"documents": frame, "min_count": 1},
            "targets": "vocabulary",
            "methods": methods,
            "evaluations": {"pairs": {"file": os.path.relpath(self.pairs), "pos": "VERB"}},
        }
        rows = pds.run(experiment, out=self.folder / "out", cache=False)
        self.assertEqual({file.name for file in self.folder.iterdir()}, {"out", "pairs.tsv"})
        return {row["method"]: row["value"] for row in rows if row["metric"] == "spearman"}

    def test_vectors_and_functions_are_methods(self):
        words = ["buy", "sell", "see", "walk"]
        angles = numpy.array([0, 0.1, 1, 2.2])
        array = numpy.column_stack([numpy.cos(angles), numpy.sin(angles)])
        keyed = gensim.models.KeyedVectors(2)
        keyed.add_vectors(words, array)
        gold = {frozenset(pair[:2]): pair[2] for pair in PAIRS}

        def of_pair(a, b):
            return gold.get(frozenset((a, b)), 0)

        def of_targets(corpus, words):
            lemmas = [corpus.vocabulary[word].split("/")[0] for word in words]
            return [[of_pair(a, b) for b in lemmas] for a in lemmas]

        methods = {
            "keyed": keyed,
            "an array": (words, array),
            "frame": {"vectors": pandas.DataFrame(array, words), "other_text": True},
            "pair": of_pair,
            "targets": of_targets,
        }
        for name, value in self.spearman(methods).items():
            self.assertAlmostEqual(value, 1, msg=name)
        changed = self.spearman(methods | {"pair": lambda a, b: -of_pair(a, b)})
        self.assertEqual((changed.keys(), changed["pair"]), (methods.keys(), -1))

    def test_names_the_method_that_is_wrong(self):
        for method, message in (
            (numpy.ones((3, 2)), "mine is of the type ndarray"),
            ((["buy"], numpy.ones((3, 2))), "a row for each word"),
            ((["buy"], [[numpy.nan]]), "finite"),
            (lambda a, b: 1 / 0, "mine failed: ZeroDivisionError"),
        ):
            with self.assertRaisesRegex(pds.Error, message):
                self.spearman({"mine": method})
