"""Confidence and the synonyms file in Python and in the shell.

tests/thesaurus/synonyms_test.cpp tests what they hold, and search_test.py what Lucene makes of it.
"""

import pickle

from planted import PlantedTest, built, rows, run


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
        self.assertRegex(table, "word +score +confidence +frequency +support +relation")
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
