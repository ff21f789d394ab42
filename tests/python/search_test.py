"""The synonyms file in Lucene, with the set-ups of docs/search.md."""

import random
import subprocess
import sys
import unittest
from pathlib import Path

import pds
from planted import PlantedTest, built

BENCH = Path(__file__).parents[2] / "bench"
sys.path.append(str(BENCH))
from searching import lucene  # noqa: E402

ENGINES = {"Solr": lucene.solr, "Elasticsearch": lucene.elasticsearch}


def sheet(*pairs):
    return "decision,word,synonym\n" + "".join(f'yes,"{a}","{b}"\n' for a, b in pairs)


class RulesTest(PlantedTest):
    def test_has_none_for_function_words_numbers_or_dates(self):
        pairs = [("it", "computing"), ("1st", "30th"), ("March", "April"), ("+", "plus")]
        pairs += [("carry on", "continue"), ("twenty", "score")]
        for a, b in pairs:
            with self.assertWarnsRegex(UserWarning, "are left out, since one is only a number"):
                review = self.write("r.csv", sheet((a, b)))
                text = self.thesaurus.synonyms(min_confidence=1, review=review)
            self.assertEqual(text.splitlines()[1:], [])

    def test_weights_add_derived_forms_and_companions_but_no_rejected_pair(self):
        draw = random.Random(1)
        # Topics can be told only in a vocabulary of some size.
        others = [f"{a}{b}ion" for a in "bdfgklmnprst" for b in ("alt", "ect", "ict", "ot", "ut")]
        topics = [["kidney", "renal artery", "nephron"] * 5 + others]
        topics += [[f"{start}{noun}" for noun in others] for start in ("sub", "tra", "con")]
        documents = [
            " ".join(f"The {' helps the '.join(draw.sample(nouns, 3))}." for _ in range(4))
            for nouns in topics * 40
        ]
        thesaurus = pds.build(
            documents=documents, output=self.folder / "out", set={"cbow.weight": 0}
        )
        rules = dict(
            line.split(" => ")
            for line in thesaurus.synonyms(min_confidence=1, weights=True).splitlines()[1:]
        )
        self.assertIn("renal|0.50", rules["kidney"])
        self.assertIn("kidney|0.50", rules["renal"])
        self.assertRegex(rules["kidney"] + rules["nephron"], r"(nephron|kidney)\|0\.[0-3]")
        self.assertNotIn("the", rules)
        review = self.write("r.csv", "decision,word,synonym\nno,renal,kidney\n")
        rejected = thesaurus.synonyms(min_confidence=1, weights=True, review=review)
        self.assertNotRegex(rejected, r"(?m)^kidney => .*renal")
        with self.assertRaisesRegex(pds.UsageError, "weights is for format solr"):
            thesaurus.synonyms("review", weights=True)


@unittest.skipUnless(lucene.is_installed(), "needs liblucene8-java and a JDK")
class LuceneTest(PlantedTest):
    def check(self, text, hits, documents, language="en", engines=ENGINES):
        """Every rule works, and each query of `hits` finds at least those documents."""
        file = self.write("synonyms.txt", text)
        for engine in engines:
            with self.subTest(engine, language=language):
                chains = ENGINES[engine]()
                self.assertEqual(lucene.broken_rules(chains, file, language), [])
                plain, widened = lucene.search(
                    chains, documents, list(hits), ["plain", file], language
                )
                for (query, document), before, after in zip(
                    hits.items(), plain, widened, strict=True
                ):
                    self.assertNotIn(document, before, query)
                    self.assertIn(document, after, query)

    def test_every_rule_finds_its_document(self):
        accepted = [
            ("loan", "balance of payments"),
            ("abandon", "give up"),
            ("t-cell", "lymphocyte"),
        ]
        accepted += [
            ("1,2-diol", "glycol"),
            ("erythrocyte", "red blood cell"),
            ("c=>d#e", "a\\b arrow"),
        ]
        review = self.write("r.csv", sheet(*accepted))
        documents = [
            "The balance of payments",
            "They gave up.",
            "T-cells",
            "a 1,2-diol",
            "Erythrocytes",
            "tumours",
            "ATP",
        ]
        hits = {
            "a loan": 0,
            "it was abandoned": 1,
            "lymphocyte": 2,
            "glycol": 3,
            "Red blood cells": 4,
        }
        hits |= {"tumor": 5, "adenosine triphosphate": 6}
        self.check(self.thesaurus.synonyms(min_confidence=0.02, review=review), hits, documents)
        weighted = self.thesaurus.synonyms(review=review, weights=True)
        self.assertIn("|0.", weighted)
        self.check(weighted, hits, documents, engines=["Solr"])

    def test_in_other_languages(self):
        cases = {
            "fr": (
                "Le chef d'état parle. Les chefs d'état parlent. Le président aime l'automobile. "
                "Les présidents ont des automobiles. La voiture roule. Les voitures roulent.",
                [("chef d'état", "président"), ("automobile", "voiture")],
                {"les présidents": 0, "l'automobile": 5, "des voitures": 2},
            ),
            "de": (
                "Der Arzt kommt heute. Die Ärzte kommen spät. Der Doktor kauft ein Haus. "
                "Die Doktoren sehen die Häuser. Das Gebäude ist alt.",
                [("Arzt", "Doktor"), ("Haus", "Gebäude")],
                {"die Ärzte": 3, "Häuser": 4},
            ),
            "ru": (
                "Врач пришёл домой. Мы ждали врача. Доктор читал книгу. Он стал доктором.",
                [("врач", "доктор")],
                {"доктором": 1, "врача": 2},
            ),
        }
        for language, (text, accepted, hits) in cases.items():
            thesaurus = pds.build(
                documents=[text] * 5, output=self.folder / language, language=language, min_count=2
            )
            file = thesaurus.synonyms(
                min_confidence=1, review=self.write("r.csv", sheet(*accepted))
            )
            self.check(file, hits, text.split(". "), language)

    def test_the_benchmark_scores_a_users_own_queries(self):
        files = {
            "documents": "a\tThe tumour grew.\r\nb\tThe violin played.\r\n",
            "queries": "\ufeffq\ttumor\n",
            "judgements": "q 0 a 1\nq 0 b 0\n",
        }
        options = [f"--{name}={self.write(name, text)}" for name, text in files.items()]
        command = [
            sys.executable,
            BENCH / "retrieval",
            self.folder,
            *options,
            "--thesaurus",
            built(),
        ]
        table = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
        self.assertIn("no synonyms\t0.000", table)
        self.assertIn("plain file\t1.000", table)
