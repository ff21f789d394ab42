"""Tests of the installed package; scripts/check-python runs them."""

import ast
import inspect
import math
import os
import pickle
import random
import signal
import subprocess
import tempfile
import threading
import unittest
import warnings
from pathlib import Path

import numpy
import pandas
import pds

STORED = Path(__file__).resolve().parent.parent / "stored" / "1"


class WithFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("ignore")


def rows_of(*arguments, text=None):
    command = ["pds", *arguments, "--format=tsv"]
    output = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    return [line.split("\t") for line in output.splitlines()[1:]]


class ThesaurusTest(WithFolder):
    def test_answers_as_the_program_does(self):
        with self.assertWarnsRegex(UserWarning, "too small"), self.assertLogs("pds", "INFO"):
            thesaurus = pds.build(STORED / "small.txt", self.folder, set={"hubness": 2}, threads=2)
        expected = rows_of("similar", self.folder, "Bought", "--top=2")
        found = thesaurus.most_similar("Bought", topn=2)
        self.assertEqual([word for word, _ in found], [row[0] for row in expected])
        self.assertAlmostEqual(found[0][1], float(expected[0][1]), places=5)
        self.assertEqual(thesaurus.similarity("buy", found[0][0]), found[0][1])
        self.assertIn("banks", thesaurus)
        self.assertNotIn("zebra", thesaurus)
        self.assertEqual(len(thesaurus), len(thesaurus.words()))
        self.assertEqual(str(thesaurus.readings("bought")[0]), "buy/VERB")

    def test_gives_a_concordance_with_fields(self):
        thesaurus = pds.Thesaurus(STORED / "thesaurus")
        lines = thesaurus.concordance("buy", where="filename=small")
        self.assertEqual(len(lines), thesaurus.readings("buy")[0].frequency)
        self.assertEqual((lines[0].left, lines[0].word, lines[0].line), ("The firm", "bought", 1))
        self.assertEqual(lines[0].fields["filename"], "small")
        self.assertEqual(len(thesaurus.concordance("buy", 2)), 2)

    def test_explains_and_substitutes(self):
        thesaurus = pds.Thesaurus(STORED / "thesaurus")
        explanation = thesaurus.explain("buy", "sell")
        self.assertAlmostEqual(explanation.score, thesaurus.similarity("buy", "sell"), places=4)
        self.assertIn("bought", explanation.a_to_b.shared[0].sentence)
        self.assertIn("lemma='buy'", repr(explanation))
        replacements = thesaurus.substitute("The firm [bought] a bank.", topn=100)
        self.assertAlmostEqual(sum(score for _, score in replacements), 1)

    def test_takes_gensims_arguments(self):
        thesaurus = pds.Thesaurus(STORED / "thesaurus")
        self.assertEqual(thesaurus.most_similar("buy", 1), thesaurus.most_similar(["buy"], topn=1))
        found = thesaurus.most_similar(positive=["buy", ("see", 2)], negative=["walk"])
        self.assertFalse({"buy", "see", "walk"} & {word for word, _ in found})
        buy, see, walk = (thesaurus.similarity(word, "sell") for word in ("buy", "see", "walk"))
        self.assertAlmostEqual(dict(found)["sell"], (buy + 2 * see - walk) / 4)
        every = thesaurus.most_similar("buy", topn=None)
        scores = dict(zip(map(str, thesaurus.words()), every, strict=True))
        self.assertEqual((scores["sell/VERB"], scores["bank/NOUN"]), (buy, -math.inf))
        with self.assertRaisesRegex(ValueError, "share a part of speech"):
            thesaurus.most_similar(["buy", "bank"])

    def test_gives_support_and_inflected_substitutes_after_pickling(self):
        thesaurus = pickle.loads(pickle.dumps(pds.build(STORED / "small.txt", self.folder)))
        nearest = thesaurus.neighbors("buy")[0]
        row = rows_of("similar", self.folder, "buy")[0]
        self.assertEqual((nearest.word.lemma, nearest.support), (row[0], int(row[5])))
        self.assertEqual(thesaurus.substitute("It [bought] a bank.", inflect=True)[0][0], "sold")

    def test_errors_name_arguments_and_not_flags(self):
        with self.assertRaisesRegex(pds.Error, "lower min_count$"):
            pds.build(STORED / "small.txt", self.folder, min_count=1000)
        with self.assertRaisesRegex(pds.Error, "with method='pds-plus' or"):
            pds.build(STORED / "small.txt", self.folder, method="ifv").explain("buy", "sell")

    def test_raises_ordinary_exceptions(self):
        with self.assertRaisesRegex(KeyError, "^'bnak' was never seen"):
            pds.Thesaurus(STORED / "thesaurus").most_similar("bnak")
        with self.assertRaisesRegex(ValueError, "did you mean 'window'"):
            pds.build(STORED / "small.txt", self.folder, set={"windw": 2})
        with self.assertRaisesRegex(pds.Error, "no such folder"):
            pds.Thesaurus(self.folder / "absent")

    def test_another_thread_runs_and_can_interrupt_a_build(self):
        draw = random.Random(1)
        lines = (" ".join(f"w{draw.randrange(500)}" for _ in range(20)) for _ in range(5000))
        text = self.folder / "text"
        text.write_text("\n".join(lines))
        endless = {"passes": 1000, "dimensions": 4000}
        # A shell starts its background jobs with the signal ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        timer = threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT))
        with self.assertRaises(KeyboardInterrupt):
            timer.start()
            pds.build(text, self.folder / "out", method="skip", set=endless, input_format="tokens")
        self.assertFalse((self.folder / "out" / "thesaurus.pds").exists())


class DocumentsTest(WithFolder):
    lines = (STORED / "small.txt").read_text().splitlines()

    def info(self, documents, **options):
        pds.build(documents=documents, output=self.folder, method="ifv", threads=2, **options)
        return pds.corpus_info(self.folder)

    def test_strings_give_what_their_file_gives(self):
        from_file = pds.build(STORED / "small.txt", self.folder / "a", method="pds")
        streamed = pds.build(documents=iter(self.lines), output=self.folder / "b", method="pds")
        self.assertEqual(streamed.most_similar("buy"), from_file.most_similar("buy"))
        cited = streamed.explain("buy", "sell").a_to_b.shared[0]
        self.assertEqual(cited.file, "documents")
        self.assertIn(cited.sentence, self.lines[cited.line - 1])

    def test_a_data_frame_with_missing_values(self):
        text = " ".join(self.lines)
        frame = pandas.DataFrame(
            {
                "body": [text, text, None, text],
                "year": [1990, float("nan"), 1991, 2001],
                "date": pandas.to_datetime(["1990-01-02", None, None, None]),
                "party": pandas.array([pandas.NA, "Whig", "Tory", pandas.NA]),
            }
        )
        with self.assertWarnsRegex(UserWarning, "documents:3: "):
            fields = self.info(frame)["fields"]
        values = {name: list(counts) for name, counts in fields.items()}
        self.assertEqual(
            values, {"year": ["1990", "2001"], "date": ["1990-01-02"], "party": ["Whig"]}
        )
        self.assertEqual(self.info(frame, where=["year>1980", "year<2000"])["documents"], 1)
        record = {"text": text, "n": numpy.int64(3), "p": numpy.float32(0.1), "no": numpy.nan}
        info = self.info([record])
        whole = (1, info["tokens"])
        self.assertEqual(info["fields"], {"n": {"3": whole}, "p": {"0.1": whole}})

    def test_only_the_calling_thread_iterates_and_its_errors_come_through(self):
        def documents():
            for line in self.lines * (6_000_000 // sum(map(len, self.lines))):
                self.assertIs(threading.current_thread(), threading.main_thread())
                yield line
            raise ZeroDivisionError

        self.assertRaises(ZeroDivisionError, self.info, documents())
        for wrong in ("one string", [["split", "words"]], None):
            self.assertRaises(pds.UsageError, self.info, wrong)
        self.assertRaisesRegex(pds.Error, "no words", self.info, [])


class LanguageModelTest(WithFolder):
    def test_scores_as_the_program_does(self):
        model = pds.LanguageModel(STORED / "small.lm")
        sentence = "the/DET firm/NOUN buy/VERB zebra"
        expected = float(rows_of("lm", "score", STORED / "small.lm", text=sentence)[0][0])
        self.assertAlmostEqual(model.score(sentence), expected, places=4)
        self.assertEqual(model.score(f"<s> {sentence} </s>", False, False), model.score(sentence))
        self.assertGreater(model.score(sentence, eos=False), model.score(sentence))

    def test_fill_is_the_normalised_score_of_each_filler(self):
        arpa = self.folder / "small.arpa"
        arpa.write_bytes(subprocess.check_output(["pds", "lm", "export", STORED / "small.lm"]))
        for path in (STORED / "small.lm", arpa):
            model = pds.LanguageModel(path)
            weights = [
                0
                if word in ("<s>", "</s>")
                else 10 ** model.score(f"firm/NOUN {word} a/DET", False, False)
                for word in model.vocabulary()
            ]
            for found, weight in zip(model.fill("firm/NOUN _ a/DET"), weights, strict=True):
                self.assertTrue(math.isclose(found, weight / sum(weights), rel_tol=1e-5))
        with self.assertWarnsRegex(UserWarning, "zebra"):
            model.fill("zebra _")


class RunTest(WithFolder):
    def test_rows_load_into_pandas(self):
        rows = pds.run(STORED / "small.yaml", out=self.folder, set={"windows": [1, 2]}, cache=False)
        table = pandas.DataFrame(rows)
        pandas.testing.assert_frame_equal(table, pandas.read_table(self.folder / "results.tsv"))
        self.assertEqual(set(table.window), {1, 2})


class StubTest(unittest.TestCase):
    def test_build_takes_every_corpus_setting(self):
        keywords = inspect.signature(pds.build).parameters
        self.assertLessEqual(set(pds._core.corpus_keywords()), set(keywords))

    def test_the_stubs_have_the_names_of_the_module(self):
        stubs = ast.parse(Path(pds.__file__).with_name("_core.pyi").read_text())
        for node in stubs.body:
            if isinstance(node, ast.ClassDef) and not node.bases:
                declared = {getattr(item, "name", None) or item.target.id for item in node.body}
                present = set(vars(getattr(pds._core, node.name)))
                self.assertLessEqual(declared, present)
                self.assertLessEqual({name for name in present if name[0] != "_"}, declared)
