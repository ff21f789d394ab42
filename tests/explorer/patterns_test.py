"""Patterns, charts, quotations and messages in Chromium; scripts/check-explorer runs this."""

import json
from xml.etree import ElementTree

from browser import BrowserTest, rows_of, texts_of_svg
from selenium.webdriver.common.keys import Keys
from served import WORK, Server, pds, prose, write_prose

CALL_EXPORT = """
const [module, name, given, done] = arguments;
import(new URL(module, location.href)).then((found) => done(found[name](...given)));
"""


class PatternsTest(BrowserTest):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(Server(prose()))

    def call(self, module, name, *given):
        return self.driver.execute_async_script(CALL_EXPORT, module, name, given)

    def test_a_wrong_pattern_comes_back_with_its_place_and_the_syntax(self):
        wrong = '[lemma="ship" && pos="NOUN"]'
        self.open("")
        self.search(wrong)
        pattern, mark = self.texts("[role=alert] pre")[0].split("\n")
        place = self.find("#search").get_property("selectionStart")
        self.assertEqual(self.find("#search").get_property("value"), wrong)
        self.assertEqual([pattern[mark.index("^") :], wrong[place:]], ['& pos="NOUN"]'] * 2)
        self.assertIn("terror*", self.texts(".syntax dt"))
        self.assert_accessible()
        self.press(Keys.DELETE, Keys.ENTER)
        self.assertEqual(set(self.texts(".beside td:first-child")[:2]), {"boat", "vessel"})

    def test_every_example_of_the_help_is_a_right_pattern(self):
        self.open("")
        self.click("[aria-label='Help on patterns']")
        examples = self.texts(".syntax dt")
        self.assertGreater(len(examples), 8)
        for pattern in examples:
            self.assertIn(self.server.call("concordance", word=pattern)[0], (200, 404), pattern)

    def test_a_part_of_the_corpus_stays_from_tab_to_tab(self):
        self.open("word", word="the bank|lender", where="year<1950")
        for tab in ("Concordance", "Frequency", "Collocations", "Change", "Neighbours"):
            self.click(".tabs a", tab)
            self.assertRegex(self.find(".subtitle").text, r"^\d+ occurrences where year<1950")
            self.assertEqual(self.texts("[role=alert]"), [])
            self.assert_counts_lead_to_their_lines(1)

    def test_counts_lead_to_their_lines_in_the_other_views(self):
        sides = {"a": "year<1950", "b": "year>=1950"}
        for view, query in (
            ("terms", {}),
            ("compare", sides),
            ("compare", {**sides, "word": "bank"}),
            ("keywords", sides),
            ("follow", {"word": "bank", "by": "party"}),
            ("why", {"a": "ship", "b": "boat"}),
            ("substitute", {"text": "The ship drifted.", "from": 4, "to": 8}),
        ):
            self.open(view, **query)
            self.assert_counts_lead_to_their_lines(2)

    def test_pages_and_samples_a_long_concordance(self):
        self.open("concordance", word="toward")
        self.click("[rel=last]")
        self.assertIn("Lines 176 to 200 of 200", self.find("figcaption").text)
        self.find(".pager input").send_keys(Keys.END, Keys.BACKSPACE, "3", Keys.ENTER)
        self.settle()
        self.assertIn("Lines 51 to 75 of 200", self.find("figcaption").text)
        self.click("[rel=first]")
        first = self.texts("td.source")
        self.click(".choices a", "random sample")
        sample = self.texts("td.source")
        self.assertGreater(len(set(sample)), 2 * len(set(first)))
        self.click("#another")
        self.assertNotEqual(self.texts("td.source"), sample)
        self.click(".choices a", "100")
        self.assertEqual(len(rows_of(self.download("button", "CSV"))), 100)

    def test_no_message_names_a_flag(self):
        self.open("")
        rebuild = "whoever built this thesaurus can change that by building it again"
        for message, typed, expected in (
            ("it keeps no text; build it without --no-sources", "", f"it keeps no text; {rebuild}"),
            ("no such tag (see 'pds build --pos')", "", f"no such tag; {rebuild}"),
            ("too many; ask for less; --top 0 gives all", "", "too many; ask for less"),
            ("too many parts; give a larger --step", "", "too many parts; give a larger step"),
            ("--min-confidence must be above 0", "", "min confidence must be above 0"),
            ("'war --and' was never seen", "war --and", "'war --and' was never seen"),
        ):
            self.assertEqual(self.call("advice.js", "forReader", message, typed), expected)

    def test_a_citation_has_the_page_where_there_is_one(self):
        self.open("")
        corpus = {"fields": [], "documents": 2}
        book = {"author_gender": "F", "author": "Austen", "title": "Emma", "year": "1815"}
        for file, fields, expected in (
            ("a/emma.pdf", book, "Austen, Emma, 1815, p. 7"),
            ("a/emma.csv", book | {"page": "xii"}, "Austen, Emma, 1815, p. xii"),
            ("a/emma.txt", {}, "emma.txt, line 7"),
        ):
            source = {"file": file, "line": 7, "fields": fields}
            cited = self.call("citation.js", "citation", "So\nit was.", source, corpus)
            self.assertEqual(cited, f"“So it was.” ({expected})")


class OwnCorpusTest(BrowserTest):
    def test_years_stand_at_their_true_places(self):
        text = write_prose(WORK / "gap.jsonl", [1901, 1902, 1903, 1961, 1962, 1963] * 4)
        pds("build", text, "-o", WORK / "gap", "--method=pds")
        self.server = self.enterContext(Server(WORK / "gap"))
        for view, shape, attribute in (("frequency", "circle", "cx"), ("follow", "rect", "x")):
            self.open(view, word="bank", step=1)
            drawing = self.download("button", "SVG")
            places = {
                int(mark[0].text.replace("bank, ", "")[:4]): float(mark.get(attribute))
                for mark in ElementTree.fromstring(drawing).iterfind(f".//{{*}}{shape}[{{*}}title]")
            }
            self.assertAlmostEqual(
                (places[1961] - places[1903]) / (places[1903] - places[1901]), 29, delta=0.2
            )
            self.assertRegex(texts_of_svg(drawing)[0], "of “bank”.* by year$")
            # No line crosses the years without documents.
            self.assertEqual(drawing.count("<polyline"), 2 if view == "frequency" else 0)

    def test_words_have_their_usual_case_and_text_its_language(self):
        sentences = [
            f"{who} spricht von der {what} und der Welt."
            for who in ("Er", "Sie", "Man")
            for what in ("Liebe", "Treue", "Hoffnung")
        ]
        fields = {"author": "Fontane", "title": "Briefe", "year": 1890, "page": 12}
        (WORK / "de.jsonl").write_text(json.dumps({"text": " ".join(sentences * 9), **fields}))
        pds("build", WORK / "de.jsonl", "-o", WORK / "de", "--language=de", "--method=pds")
        self.server = self.enterContext(Server(WORK / "de"))
        self.open("word", word="liebe")
        self.assertEqual(self.texts("h1 :lang(de)"), ["Liebe"])
        self.assertIn("Treue", self.texts("td a:lang(de)[href*='b=treue']"))
        self.click(".tabs a", "Concordance")
        self.assertEqual(set(self.texts("mark:lang(de)")), {"Liebe"})
        self.assertEqual(self.copy("td .copy"), f"“{sentences[0]}” (Fontane, Briefe, 1890, p. 12)")
