"""A historian's work on the State of the Union addresses; scripts/check-explorer runs this."""

import os
import struct
from xml.etree import ElementTree

from browser import BrowserTest, rows_of, texts_of_svg
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from served import Server


class SpeechesTest(BrowserTest):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(Server(os.environ["PDS_SPEECHES"]))

    def test_which_kinds_of_security_and_when(self):
        self.open("")
        self.search("security")
        self.click(".tabs a", "Collocations")
        kinds = self.texts("[aria-label='security modifier'] td:first-child")
        self.assertLessEqual({"social", "national", "collective"}, {k.lower() for k in kinds})
        self.assert_counts_lead_to_their_lines(40)
        self.assert_accessible()

        self.click("figure:has([aria-label='security modifier']) button", "When?")
        self.until(lambda: self.texts(".chart"))
        self.find("#step").send_keys("10", Keys.ENTER)
        self.settle()
        rows = rows_of(self.download("button", "CSV"))
        used = [(row["pattern"], int(row["part"][:4])) for row in rows if row["frequency"] != "0"]
        self.assertEqual(min(year for kind, year in used if kind == "social security"), 1930)
        self.assertEqual(min(year for kind, year in used if kind == "collective security"), 1940)
        self.assert_counts_lead_to_their_lines(30)
        self.assert_accessible()

        drawing = self.download("button", "SVG")
        labels = texts_of_svg(drawing)
        self.assertRegex(labels[0], "(?i)^Frequency of .*“national security”")
        self.assertLessEqual({"year, in steps of 10 years", "uses in a million tokens"}, {*labels})
        size = [3 * int(ElementTree.fromstring(drawing).get(side)) for side in ("width", "height")]
        picture = self.download("button", "PNG")
        self.assertEqual([picture[1:4], *struct.unpack(">II", picture[16:24])], [b"PNG", *size])

        self.click("td a[href*='social+security'][href*='%3E%3D1930']")
        self.assertEqual({mark.lower() for mark in self.texts("td mark")}, {"social security"})
        self.assertRegex(
            self.copy("td .copy"),
            r"(?i)^“.*social security.*” \(Franklin D. Roosevelt, 193.*txt, 193\d, line \d+\)$",
        )

    def test_a_field_of_names_shows_those_that_use_the_word_most_or_those_asked_for(self):
        self.open("frequency", word="terror*")
        Select(self.find("#by")).select_by_value("president")
        self.click("#submit")
        self.assertEqual(self.texts("td.name")[0], "Bush")
        self.assert_counts_lead_to_their_lines(10)
        self.find("[aria-label=value]").send_keys("Lincoln")
        self.click("[aria-label='and another value']")
        self.press("Obama", Keys.ENTER)
        self.assertEqual(set(self.texts("td.name")) - {"(others)"}, {"Lincoln", "Obama"})

    def test_key_words_and_two_words_side_by_side(self):
        self.open("keywords", a="year>=1990", top=100)
        self.assertIn("Iraq", self.texts("[aria-label='Commoner in A'] td.name a"))
        self.open("keywords", a="year>=1990", top=8)
        self.assert_counts_lead_to_their_lines(16)
        self.assert_accessible()

        self.open("collocations", word="freedom", other="liberty")
        self.assertIn("civil", self.texts("[aria-label='Typical of “liberty”'] td.name"))
        self.assert_counts_lead_to_their_lines(40)
        self.assert_accessible()

    def test_neighbours_of_a_name_a_phrase_and_a_word_in_one_period(self):
        self.open("word", word="mexico/PROPN")
        self.assertEqual(self.texts("h1"), ["Mexico"])
        self.assertLessEqual({"Brazil", "Cuba", "Canada"}, set(self.texts(".beside td a")))
        self.assert_counts_lead_to_their_lines(15)
        self.search("army|navy")
        self.assertEqual(self.texts("th[aria-sort]"), ["score"])
        self.open("word", word="freedom", where="year<1900")
        self.assertIn("liberty", self.texts(".beside td a"))
        self.assert_counts_lead_to_their_lines(15)
        self.click(".beside td a", "liberty")
        self.assertEqual({int(source[:4]) < 1900 for source in self.texts("td small")}, {True})

    def test_a_periods_main_use_of_a_word_comes_before_its_general_one(self):
        self.open("word", word="care/NOUN", where="year>=1950")
        first = [text for text in self.texts(".beside td a") if text[0].isalpha()][:5]
        self.assertIn("coverage", first)
        self.assertNotIn("advantage", first)

    def test_tells_what_rests_on_general_english(self):
        self.open("")
        self.assertIn("with general English as its background", self.find(".lead").text)
        offered = set(self.texts(".suggestions a"))
        self.assertGreaterEqual(len(offered), 24)
        self.assertEqual(offered & {"several", "thereof", "about", "too", "thus", "seem"}, set())
        self.assert_accessible()
        self.click(".unusual td a")
        self.assertRegex(self.find("#agreement").text, r"general English: 0\.[01]")

        self.open("word", word="railroad")
        self.click("th a", "confidence")
        self.assertEqual(self.texts("th[aria-sort]"), ["confidence"])
        self.click("td a", "railway")
        self.assertRegex(self.find("#outside").text, r"^\d+% .* from general English")
