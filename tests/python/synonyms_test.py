"""Opposites, confidence, the synonyms file and its review sheet."""

import csv
import io
import json
import pickle
import re
import shutil
import subprocess
import unittest
from pathlib import Path

import pds
import planted
from planted import PlantedTest, built, records, rows, run

LUCENE = [
    str(jar)
    for name in ("core", "analyzers-common")
    for jar in Path("/usr/share/java").glob(f"lucene-{name}-8.*.jar")
]


def pairs_of(solr):
    """Of each rule's word with the others that it gives."""
    pairs = set()
    for rule in solr.splitlines()[1:]:
        word, given = rule.split(" => ")
        itself, *synonyms = re.split(r"(?<!\\), ", given)
        assert itself == word, rule
        pairs |= {(word, synonym) for synonym in synonyms}
    return pairs


def both_ways(pairs):
    return {pair for a, b in pairs for pair in ((a, b), (b, a))}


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
            " ".join(similar[0]), "word score frequency pos query support confidence relation"
        )
        table = run("similar", built(), "river").stdout
        self.assertRegex(table, "word +confidence +frequency +support +relation")
        exported = rows("export", built())
        self.assertEqual(
            " ".join(exported[0]),
            "word neighbor score rank pos frequency support confidence relation word_frequency",
        )
        counts = {(word.lemma, word.pos): word.frequency for word in self.thesaurus.words()}
        judged = {}
        for row in exported:
            self.assertEqual(int(row["word_frequency"]), counts[row["word"], row["pos"]])
            self.assertEqual(int(row["frequency"]), counts[row["neighbor"], row["pos"]])
            self.assertTrue(0 <= float(row["confidence"]) <= 1)
            pair = frozenset((row["word"], row["neighbor"])), row["pos"]
            verdict = row["confidence"], row["relation"]
            self.assertEqual(judged.setdefault(pair, verdict), verdict)

    def test_a_shorter_list_has_the_same_confidences(self):
        short = planted.build(self.folder, neighbors=2)
        for word in ("river", "increase", "red blood cell"):
            self.assertEqual(
                repr(short.neighbors(word, 2)), repr(self.thesaurus.neighbors(word, 2))
            )


class SynonymsFileTest(PlantedTest):
    def setUp(self):
        super().setUp()
        exported = rows("export", built())
        opposites = [(r["word"], r["neighbor"]) for r in exported if r["relation"] == "opposite"]
        self.opposites = both_ways(opposites)
        self.confidences = {}
        for row in sorted(exported, key=lambda row: float(row["confidence"])):
            for pair in both_ways([(row["word"], row["neighbor"])]) - self.opposites:
                self.confidences[pair] = float(row["confidence"])
        # Whatever the networks make of this text, some pairs reach this and some do not.
        self.least = sorted(self.confidences.values())[-20]
        self.assertGreater(self.least, 0)

    def above(self, least):
        return {pair for pair, confidence in self.confidences.items() if confidence >= least}

    def test_has_just_the_confident_pairs_with_no_opposites_or_chains(self):
        text = run("export", built(), "--format=solr", "--min-confidence", self.least).stdout
        self.assertEqual(pairs_of(text), self.above(self.least))
        self.assertEqual(text, self.thesaurus.synonyms(min_confidence=self.least))
        everything = pairs_of(self.thesaurus.synonyms(min_confidence=0.001))
        self.assertEqual(everything, self.above(0.001))
        self.assertIn(("increase", "decrease"), self.opposites - everything)

    def test_obeys_a_review_sheet_after_a_rebuild_too(self):
        sheet = records(self.thesaurus.synonyms("review", min_confidence=self.least))
        pairs = [(row["word"], row["synonym"]) for row in sheet]
        self.assertEqual(both_ways(pairs), self.above(self.least / 2))
        self.assertRegex(sheet[0]["example"], r"\[.+\]")
        sheet[0]["decision"] = "No"
        sheet.append({"decision": "YES", "word": "Violin", "synonym": "fiddle"})
        saved = io.StringIO("\ufeffChecked in May\r\n\r\n")
        saved.seek(0, io.SEEK_END)
        writer = csv.DictWriter(saved, list(sheet[0]), delimiter=";")
        writer.writeheader()
        writer.writerows(sheet)
        options = {"min_confidence": self.least, "review": self.write("r.csv", saved.getvalue())}

        rebuilt = planted.build(self.folder / "again", where="year>1903")
        for thesaurus in (self.thesaurus, rebuilt):
            plain = pairs_of(thesaurus.synonyms(min_confidence=self.least))
            expected = plain - both_ways(pairs[:1]) | both_ways([("violin", "fiddle")])
            self.assertEqual(pairs_of(thesaurus.synonyms(**options)), expected)
            again = records(thesaurus.synonyms("review", **options))
            marks = {
                frozenset((r["word"], r["synonym"])): r["decision"] for r in again if r["decision"]
            }
            self.assertEqual(
                marks, {frozenset(pairs[0]): "no", frozenset(("violin", "fiddle")): "yes"}
            )

    def test_a_decision_holds_for_either_spelling_of_a_term(self):
        other = next(b for a, b in sorted(self.above(0.001)) if a == "t-cell")
        sheet = self.write("r.csv", f"decision,word,synonym\nno,{other},T cell\n")
        found = pairs_of(self.thesaurus.synonyms(min_confidence=0.001, review=sheet))
        self.assertEqual(found, self.above(0.001) - both_ways([("t-cell", other)]))

    def test_warns_of_a_sheet_that_changes_nothing(self):
        for marks, message in (
            (",river,stream,no\n", "no row is marked"),
            ("no,rivers,T cell\nyes,car,auto\n", "check the spelling of rivers$"),
        ):
            sheet = self.write("r.csv", f"decision,word,synonym,note\n{marks}")
            with self.assertWarnsRegex(UserWarning, message):
                self.thesaurus.synonyms(review=sheet)

    def test_names_the_line_of_a_sheet_that_it_cannot_obey(self):
        header = "decision,word,synonym\n"
        for text, message in (
            (header + "yes,a,b\nmaybe,a,c\n", "r.csv:3: 'maybe' is no decision; write yes or no"),
            (header + "yes,a,b\nno,B,a\n", "r.csv:3: line 2 decides the other way"),
            (header + "yes,a,\n", "r.csv:2: a decision needs a word and another"),
            ("yes,a,b\n", "r.csv:1: no row at the top names the columns"),
        ):
            with self.assertRaisesRegex(pds.Error, message):
                self.thesaurus.synonyms(review=self.write("r.csv", text))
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
        word, synonym = max(self.confidences, key=self.confidences.get)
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
