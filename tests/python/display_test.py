"""Results as a notebook shows them."""

import pickle
import tempfile
import unittest
import warnings
from pathlib import Path
from xml.etree import ElementTree

import pds

TEXT = Path(__file__).resolve().parent.parent / "stored" / "1" / "small.txt"
MARKUP = "<img src=x onerror=alert(1)>"


def tables_of(result):
    page = ElementTree.fromstring(f"<div>{result._repr_html_()}</div>")
    return [[[cell.text or "" for cell in row] for row in table.iter("tr")] for table in page]


class DisplayTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = cls.enterClassContext(tempfile.TemporaryDirectory())
        cls.enterClassContext(warnings.catch_warnings(action="ignore"))
        documents = [{"text": TEXT.read_text(), "year": year, "by": MARKUP} for year in range(30)]
        cls.thesaurus = pds.build(documents=documents, output=folder)

    def test_a_list_is_a_table_and_still_a_list(self):
        found = self.thesaurus.most_similar("buy", topn=2)
        [table] = tables_of(found)
        self.assertEqual(table, [["word", "score"], *([w, f"{score:.4g}"] for w, score in found)])
        self.assertEqual(repr(found), repr(list(found)))
        self.assertEqual(pickle.loads(pickle.dumps(found)), list(found))
        self.assertEqual(tables_of(found[:1]), [table[:2]])

    def test_every_result_has_a_table(self):
        thesaurus = self.thesaurus
        for result, column in (
            (thesaurus.words(), "frequency"),
            (thesaurus.readings("bought"), "pos"),
            (thesaurus.neighbors("buy"), "confidence"),
            (thesaurus.substitute("The firm [bought] a bank."), "score"),
            (thesaurus.terms(), "variants"),
            (thesaurus.senses("buy"), "share"),
            (thesaurus.compare("year<15", "year>=15", all=True), "q"),
            (thesaurus.explain("buy", "sell"), "sentence"),
            (thesaurus.follow("buy", "year"), "occurrences"),
        ):
            with self.subTest(column):
                self.assertIn(column, tables_of(result)[0][0])

    def test_text_stays_text_and_a_long_list_is_cut(self):
        lines = self.thesaurus.concordance("the")
        [[head, *rows]] = tables_of(lines)
        self.assertEqual(rows[0][head.index("by")], MARKUP)
        self.assertEqual(len(rows), 100)
        self.assertIn(f"100 of {len(lines):,} rows", lines._repr_html_())
