"""A reader's jobs in Chromium; scripts/check-explorer runs this."""

import re
import shutil
from xml.etree import ElementTree

from browser import BrowserTest, rows_of, texts_of_svg
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from served import (
    MARKUP_FIELD,
    MARKUP_VALUES,
    MARKUP_WORDS,
    STORED,
    WORK,
    Server,
    markup,
    pds,
    prose,
)

REBUILD = "whoever built this thesaurus can change that"


class JobsTest(BrowserTest):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(Server(prose()))

    def test_the_first_page_tells_of_the_corpus_and_suggests_words(self):
        self.open("")
        self.assertIn("2,200 sentences and 50 documents", self.find(".subtitle").text)
        self.assertIn("1900 to 1998", self.texts("td"))
        self.assert_accessible()
        self.click(".suggestions a", "income tax")
        self.assertEqual(self.texts("h1"), ["income tax"])

    def test_every_request_of_the_page_carries_the_token_and_no_cookie_holds_it(self):
        self.open("word", word="ship")
        script = "return performance.getEntriesByType('resource').map(entry => entry.name)"
        asked = self.driver.execute_script(script)
        self.assertIn(f"{self.server.url}api/overview", asked)
        self.assertEqual([url for url in asked if not url.startswith(self.server.url)], [])
        self.assertEqual(self.driver.get_cookies(), [])

    def test_completes_a_word_and_offers_near_spellings(self):
        self.open("")
        self.find("#search").send_keys("merchnat")
        self.until(lambda: self.texts("[aria-label='Near spellings'] span") == ["merchant noun"])
        self.press(Keys.ENTER)
        self.assertIn("never seen", self.find("[role=alert]").text)
        self.click("main a", "merchant")
        self.assertEqual(self.texts("h1"), ["merchant"])

        self.find("#search").send_keys("ves")
        self.until(lambda: self.texts("[role=option] span") == ["vessel noun"])
        self.press(Keys.DOWN)
        self.assert_accessible()
        self.press(Keys.ENTER)
        self.assertEqual(set(self.texts("td:first-child a")[:2]), {"ship", "boat"})

    def test_a_word_without_neighbours_still_leads_to_its_sentences(self):
        self.open("word", word="toward", where="year=1900")
        self.assertRegex(self.find("[role=alert]").text, r"\b4 times")
        self.assertEqual(self.texts(".sentences mark"), ["toward"] * 4)
        self.click("main a", "Read its concordance")
        self.assertIn("Lines 1 to 4 of 4", self.find("figcaption").text)

    def test_sets_opposites_apart_and_maps_the_senses(self):
        self.open("word", word="increase/VERB")
        self.assertIn("decrease", self.texts(".opposites td a"))
        self.assertNotIn("decrease", self.texts("figure:not(.opposites) td a"))
        self.assertEqual(rows_of(self.download("button", "CSV"))[0]["neighbour"], "grow")

        self.open("word", word="bank")
        self.assertEqual(self.texts("th[aria-sort]"), ["score"])
        colours = {
            node.text: node.get("fill")
            for node in ElementTree.fromstring(self.download("button", "SVG")).iterfind(
                ".//{*}text"
            )
        }
        self.assertNotEqual(colours["lender"], colours["shore"])
        self.assert_accessible()
        self.click("svg a", "shore")
        self.assertEqual(self.texts("h1"), ["bank and shore"])

    def test_goes_from_a_neighbour_to_a_sentence_in_its_document_and_back(self):
        self.open("word", word="bank")
        self.click("td a", "lender")
        self.assertEqual(set(self.texts("td mark")), {"bank", "lender"})
        self.assertIn("river", " ".join(self.texts("[aria-label*='bank lender exclusive'] td")))
        self.assert_accessible()
        sentence = self.texts(".cited")[0]
        self.click(".cited")
        self.assertEqual(self.texts("article mark"), [sentence])
        self.assertIn("year", self.texts("dt"))
        self.assert_accessible()
        self.click("[rel=next]")
        self.assertIn("to 44 of 44", self.find(".subtitle").text)
        for title in ("prose.jsonl", "bank and lender", "bank"):
            self.driver.back()
            self.settle()
            self.assertEqual(self.texts("h1"), [title])

    def test_sorts_and_filters_a_concordance(self):
        self.open("word", word="bank")
        self.click(".tabs a", "Concordance")
        total = int(re.search(r"Lines 1 to 25 of (\d+)", self.find("figcaption").text)[1])
        self.assert_accessible()
        for link, side, nearest in (("right words", "right", 0), ("left words", "left", -1)):
            self.click(".choices a", link)
            lines = rows_of(self.download("button", "CSV of all"))
            words = [line[side].split()[nearest].lower() for line in lines]
            self.assertEqual(len(words), total)
            self.assertEqual(words, sorted(words))
        self.click("[rel=next]")
        self.assertEqual(rows_of(self.download("button", "CSV")), lines[25:50])

        self.click("#sense-1")
        lines = rows_of(self.download("button", "CSV of all"))
        self.assertEqual(len({int(line["year"]) < 1950 for line in lines}), 1)

        Select(self.find("[aria-label=Field]")).select_by_value("party")
        self.find("[aria-label=Value]").send_keys("Blue", Keys.ENTER)
        self.settle()
        shown = self.texts("td.source")
        self.assertEqual({source.split(", ")[1] for source in shown}, {"Blue"})
        self.driver.refresh()
        self.settle()
        self.assertEqual(self.texts("td.source"), shown)

    def test_compares_two_parts_and_follows_a_word(self):
        self.open("compare")
        self.click("button", "Compare")
        first = rows_of(self.download("button", "CSV"))[0]
        self.assertEqual(first["word"], "bank")
        self.assertIn("flow", first["gained"])
        listed = len(self.texts("tbody tr"))
        self.click(".choices a", "all words")
        self.assertGreater(len(self.texts("tbody tr")), listed)
        self.assertLess(float(first["q"]), 0.05)
        self.assert_accessible()
        self.click("td a", "bank")
        self.assertEqual(self.texts("h3"), ["year<1950", "year>=1950"])
        self.assertIn("shore", self.texts("tbody tr:last-child a"))
        self.click("main a", "Follow it in smaller steps")
        labels = texts_of_svg(self.download("[aria-label='SVG of bank senses']"))
        self.assertLessEqual({"Senses of “bank” (noun) by year", "1900", "1990"}, set(labels))
        self.assert_accessible()

    def test_browses_the_terms(self):
        self.open("terms")
        self.assertIn("income tax", self.texts(".term a"))
        self.assertIn("income tax", self.texts("td mark"))
        self.assert_accessible()
        self.assertIn("skos:prefLabel", self.download("button", "Glossary as SKOS"))
        self.click(".choices a", "verbs")
        self.assertEqual({row["pos"] for row in rows_of(self.download("button", "CSV"))}, {"VERB"})

    def test_substitutes_a_word_of_the_readers_sentence(self):
        self.open("substitute")
        self.press("The [old] sailor bought a big boat.", Keys.ENTER)
        self.click(".own-sentence a", "bought")
        self.assertEqual(set(self.texts("td:first-child a")[:2]), {"purchased", "acquired"})
        self.assert_accessible()

    def test_reviews_from_the_keyboard_and_keeps_the_decisions(self):
        self.open("review", min_confidence=0.02)
        pairs = [pair.split(" = ") for pair in self.texts("td.term")]
        self.press("n", "y", "y", Keys.UP, "u")
        self.driver.refresh()
        self.settle()
        self.assertEqual(self.texts("[aria-pressed=true]"), ["no", "yes"])
        self.press("n")
        self.assertEqual(self.find(".tally").text, "1 accepted, 2 rejected")
        self.assert_accessible()

        sheet = self.download("button", "Review sheet")
        self.assertEqual([row["decision"] for row in rows_of(sheet)[:4]], ["no", "yes", "no", ""])
        solr = self.download("button", "Solr file")
        rules = dict(line.split(" => ") for line in solr.splitlines()[1:])
        listed = [b in rules.get(a, "").split(", ") for a, b in pairs[:3]]
        self.assertEqual(listed, [False, True, False])
        (WORK / "review.csv").write_text(sheet, encoding="utf-8-sig")
        options = ("--format=solr", "--min-confidence=0.02", "--review", WORK / "review.csv")
        self.assertEqual(solr, pds("export", prose(), *options))

        # Another port is another site to the browser.
        self.addCleanup(shutil.rmtree, prose() / "edits")
        self.assertEqual(solr, pds("export", prose(), *options[:2]))
        self.server = self.enterContext(Server(prose()))
        self.open("review", min_confidence=0.02)
        self.assertEqual(self.find(".tally").text, "1 accepted, 2 rejected")

    def test_a_narrow_window_needs_no_scrolling_sideways(self):
        phone = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
        self.addCleanup(self.driver.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        views = "word concordance frequency collocations follow keywords compare terms review"
        for view in ("", "patterns", *views.split()):
            self.open(view, word="bank")
            width = self.driver.execute_script("return document.documentElement.scrollWidth")
            self.assertLessEqual(width, 360, view)


class MarkupTest(BrowserTest):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(Server(markup()))

    def assert_shown_as_text(self, *texts):
        self.assertEqual(self.texts("body :is(img, script, em, i, u, [onload], [onerror])"), [])
        for text in texts:
            self.assertIn(text, self.texts("body")[0])

    def assert_no_formula(self, sheet):
        cells = [cell for row in rows_of(sheet) for cell in row.values()]
        self.assertTrue(any(cell.startswith("'=") for cell in cells))
        self.assertFalse(any(cell.startswith("=") for cell in cells))

    def test_words_and_fields_stay_text_in_every_view_and_download(self):
        self.open("")
        self.assert_shown_as_text("<em>markup", MARKUP_FIELD, *MARKUP_VALUES)
        self.find("#search").send_keys("<im")
        self.until(lambda: self.texts("[role=option] span") == [f"{MARKUP_WORDS[0]} noun"])
        self.click("[role=option]")
        self.assert_shown_as_text(*MARKUP_WORDS)
        self.assert_no_formula(self.download("button", "CSV"))
        self.assertIn(MARKUP_WORDS[2], texts_of_svg(self.download("button", "SVG")))

        self.click("td a", MARKUP_WORDS[3])
        self.assertEqual(self.texts("h1"), [f"{MARKUP_WORDS[0]} and {MARKUP_WORDS[3]}"])
        self.click(".cited")
        self.assert_shown_as_text("<i>", MARKUP_FIELD, *MARKUP_WORDS)

        word = f"{MARKUP_WORDS[1]}/NOUN"
        self.open("concordance", word=word)
        Select(self.find("[aria-label=Field]")).select_by_value("kind")
        self.find("[aria-label=Value]").send_keys(MARKUP_VALUES[1], Keys.ENTER)
        self.settle()
        self.assertEqual(set(self.texts("td.source")), {MARKUP_VALUES[1]})
        self.assert_shown_as_text(MARKUP_WORDS[1], MARKUP_VALUES[1])
        self.assert_no_formula(self.download("button", "CSV"))
        self.open("follow", word=word, by=MARKUP_FIELD)
        self.assert_shown_as_text(*MARKUP_VALUES)
        self.assertIn(MARKUP_VALUES[0], texts_of_svg(self.download("button", "SVG")))
        self.open("frequency", word=word, by="kind", **{"and": MARKUP_WORDS[2]})
        self.assert_shown_as_text(*MARKUP_VALUES, *MARKUP_WORDS[1:3])
        self.assertIn(MARKUP_VALUES[0], texts_of_svg(self.download("button", "SVG")))
        self.assert_no_formula(self.download("button", "CSV"))
        self.open("collocations", word="see")
        self.assert_shown_as_text(*MARKUP_WORDS)
        self.assert_no_formula(self.download("button", "CSV"))
        self.open("keywords")
        self.assert_shown_as_text(*MARKUP_WORDS)
        self.open("compare")
        self.click("button", "Compare")
        self.click(".choices a", "all words")
        self.assert_shown_as_text(*MARKUP_WORDS)
        self.open("terms")
        self.assert_shown_as_text("<")
        self.open("substitute", text="cat see the dog", to=3)
        self.assert_shown_as_text(*MARKUP_WORDS)
        self.open("review", min_confidence=0.01)
        self.assert_shown_as_text(MARKUP_WORDS[0])
        self.assert_no_formula(self.download("button", "Review sheet"))
        self.open("word", word="<img src=x>")
        self.assert_shown_as_text("<img src=x>")


class LesserThesaurusTest(BrowserTest):
    def assert_advice(self, advice, view, **query):
        self.open(view, **query)
        self.assertIn(advice, self.find("main").text)

    def test_an_old_thesaurus_says_what_it_lacks(self):
        self.server = self.enterContext(Server(STORED / "1" / "thesaurus"))
        self.open("word", word="buy")
        self.assertIn("sell", self.texts("svg a"))
        self.assertEqual(self.texts("th[aria-sort]"), ["score"])
        self.assert_advice(REBUILD, "review")
        for view in ("compare", "follow", "frequency"):
            self.assert_advice("a table of their metadata", view, word="buy")

    def test_another_method_without_sources_says_what_it_lacks(self):
        options = ("--method=cfv", "--no-sources", "--min-count=1")
        pds("build", STORED / "1" / "small.txt", "-o", WORK / "counted", *options)
        self.server = self.enterContext(Server(WORK / "counted"))
        self.assert_advice("built without its text", "")
        self.assert_advice(REBUILD, "word", word="buy")
        self.assertIn("sell", self.texts("td a"))
        self.assert_advice(f"this cfv thesaurus lacks; {REBUILD}", "why", a="buy", b="sell")
        self.assert_advice(REBUILD, "substitute", text="buy it", to=3)
        self.assert_advice(f"keeps no text; {REBUILD}", "document", file="small.txt")
        self.open("concordance", word="buy")
        self.assertEqual(set(self.texts("mark")), {"buy"})
