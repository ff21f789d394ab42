"""A reader edits senses in Chromium; scripts/check-explorer runs this."""

import shutil

from browser import BrowserTest, texts_of_svg
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from served import WORK, Server, pds, prose


class EditsTest(BrowserTest):
    def setUp(self):
        super().setUp()
        self.folder = shutil.copytree(prose(), WORK / self.id())

    def names(self):
        script = "return [...document.querySelectorAll('.edited input')].map(e => e.value)"
        return self.driver.execute_script(script)

    def test_names_starts_moves_splits_and_merges_and_the_chart_follows(self):
        self.server = self.enterContext(Server(self.folder))
        self.open("word", word="bank")
        self.click("a[href*='/senses']")
        found = self.names()
        self.find("#name-1").clear()
        self.find("#name-1").send_keys("<b>first</b>", Keys.ENTER)
        self.until(lambda: "These are your senses" in "".join(self.texts(".basis")))
        self.assertEqual(self.names(), ["<b>first</b>", *found[1:]])

        self.find("#pattern").send_keys("muddy bank")
        self.find("#pattern-sense").send_keys("mud", Keys.ENTER)
        self.until(lambda: "mud" in self.names())
        self.settle()
        self.click("[aria-label='Move this line']")
        self.find("#line-sense").send_keys("mine", Keys.ENTER)
        self.until(lambda: "mine" in self.names())
        self.settle()
        self.assertIn("1 line that you chose", self.texts("summary"))
        self.assert_accessible()

        Select(self.find("[aria-label='Sense to merge 2 into']")).select_by_value("<b>first</b>")
        self.click("[aria-label='Sense 2'] button", "Merge")
        self.until(lambda: len(self.names()) == len(found) + 1)
        self.settle()
        self.click("[aria-label='Sense 1'] button", "Split")
        self.until(lambda: "<b>first</b> (2)" in self.names())

        self.open("follow", word="bank")
        legend = " ".join(texts_of_svg(self.download("[aria-label='SVG of bank senses']")))
        self.assertRegex(legend, r"1\. <b>first</b>.*\. mud")
        self.assertIn("\tmud\n", pds("senses", self.folder, "bank", "--format=tsv"))

    def test_nothing_is_saved_from_another_site_or_by_a_read_only_server(self):
        body = '{"word": "bank", "sense": "1", "name": "x"}'
        with Server(self.folder, "--read-only") as server:
            self.assertEqual(server.call("edit", body=body)[0], 403)
        with Server(self.folder) as server:
            self.assertEqual(server.call("edit", word="bank", sense=1)[0], 405)
            headers = {"Content-Type": "application/json", "Origin": "http://other.example"}
            self.assertEqual(server.send("/api/edit", headers, body)[0], 403)
            self.assertFalse((self.folder / "edits").exists())
            self.assertEqual(server.call("edit", body=body)[0], 200)
