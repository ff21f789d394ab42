"""Confidence and the synonyms file in Python, in the shell and in Lucene.

tests/thesaurus/synonyms_test.cpp tests what they hold.
"""

import json
import pickle
import shutil
import subprocess
import unittest
from pathlib import Path

from planted import PlantedTest, built, rows, run

LUCENE = [
    str(jar)
    for name in ("core", "analyzers-common")
    for jar in Path("/usr/share/java").glob(f"lucene-{name}-8.*.jar")
]


class ConfidenceTest(PlantedTest):
    def test_marks_opposites_and_gives_them_no_confidence(self):
        found = {n.word.lemma: n for n in self.thesaurus.neighbors("increase")}
        self.assertEqual(
            (found["decrease"].relation, found["decrease"].confidence), ("opposite", 0)
        )
        self.assertEqual(pickle.loads(pickle.dumps(found["decrease"])).relation, "opposite")

    def test_new_columns_follow_the_released_ones(self):
        similar = rows("similar", built(), "river")
        self.assertEqual(
            " ".join(list(similar[0])[:8]),
            "word score frequency pos query support confidence relation",
        )
        table = run("similar", built(), "river").stdout
        self.assertRegex(table, "word +confidence +frequency +support +relation")
        exported = rows("export", built())
        self.assertEqual(
            " ".join(exported[0]),
            "word neighbor score rank pos frequency support confidence relation word_frequency",
        )
        counts = {(word.lemma, word.pos): word.frequency for word in self.thesaurus.words()}
        for row in exported:
            self.assertEqual(int(row["word_frequency"]), counts[row["word"], row["pos"]])
            self.assertEqual(int(row["frequency"]), counts[row["neighbor"], row["pos"]])


class SynonymsFileTest(PlantedTest):
    def setUp(self):
        super().setUp()
        self.best_first = sorted(rows("export", built()), key=lambda row: -float(row["confidence"]))
        # Whatever the network makes of this text, some pairs reach this and some do not.
        self.least = float(self.best_first[20]["confidence"])
        self.assertGreater(self.least, 0)

    def test_is_the_same_from_python_and_from_the_shell(self):
        sheet = self.write("r.csv", "decision,word,synonym\nyes,violin,fiddle\n")
        for form in ("solr", "review"):
            options = (f"--format={form}", "--min-confidence", self.least, "--review", sheet)
            text = self.thesaurus.synonyms(form, min_confidence=self.least, review=sheet)
            self.assertIn("fiddle", text)
            self.assertEqual(
                text.splitlines(), run("export", built(), *options).stdout.splitlines()
            )
        for wrong in (["--format=solr", "--min-confidence=40"], ["--min-confidence=0.5"]):
            self.assertIn("--min-confidence", run("export", built(), *wrong, status=2).stderr)

    @unittest.skipUnless(LUCENE and shutil.which("javac"), "needs liblucene8-java and a JDK")
    def test_lucene_finds_a_document_through_a_synonym(self):
        accepted = [
            ("auto", "car"),
            ("car", "railway carriage"),
            ("#1", "1,2-diol"),
            ("a=>b", "c\\d"),
        ]
        accepted.append(("+", "plus"))
        sheet = "".join(f'yes,"{a}","{b}"\n' for a, b in accepted)
        review = self.write("r.csv", f"decision,word,synonym\n{sheet}")
        with self.assertWarnsRegex(UserWarning, r"'\+' and 'plus' are left out"):
            solr = self.thesaurus.synonyms(min_confidence=self.least, review=review)
        word, synonym = self.best_first[0]["word"], self.best_first[0]["neighbor"]
        texts = ["an auto", "a car", "the railway carriage", "1,2-diol", "#1", "c\\d", synonym]
        hits = {
            "auto": [0, 1],
            "car": [0, 1, 2],
            "Railway carriage": [1, 2],
            "railway": [2],
            "#1": [3, 4],
            "1,2-diol": [3, 4],
            "a=>b": [5],
            word: [6],
        }
        files = self.write("synonyms.txt", solr), self.write("texts.txt", "\n".join(texts))
        java = ["java", "-XX:TieredStopAtLevel=1", "-cp", ":".join(LUCENE)]
        command = [*java, Path(__file__).with_name("Search.java"), *files, *hits]
        printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
        self.assertEqual(dict(zip(hits, map(json.loads, printed.splitlines()), strict=True)), hits)
