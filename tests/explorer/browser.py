"""Chromium, and the steps of a reader in it."""

import atexit
import csv
import functools
import io
import os
import shutil
import unittest
from pathlib import Path
from urllib.parse import parse_qs, urlencode
from xml.etree import ElementTree

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait
from served import WORK

DOWNLOADS = WORK / "downloads"

# Two turns of the event loop let a click's change of URL arrive first.
AWAIT_VIEW = """
const done = arguments[0];
const look = () => document.querySelector("[aria-busy]") ? setTimeout(look, 5) : done();
setTimeout(() => setTimeout(look));
"""
SORTING_SCORES = """
return [...document.querySelectorAll("th[aria-sort]")].map((head) =>
  [...head.closest("table").tBodies[0].rows].map((row) =>
    Number(row.cells[head.cellIndex].textContent.replace(/[,%]/g, "").replace("<1", "0.4"))));
"""
COUNT_LINKS = """
return [...document.querySelectorAll("a.lines, svg a:has(> text)[href*=concordance]")]
  .map((link) => [link.textContent, link.getAttribute("href")]);
"""
CLIPBOARD = "navigator.clipboard.readText().then(arguments[0])"
RUN_AXE = """
axe.run({resultTypes: ["violations"]}).then(({violations}) => arguments[0](violations
  .filter(({impact}) => impact === "serious" || impact === "critical")
  .map(({id, nodes}) => `${id}: ${nodes[0].html}`)));
"""


@functools.cache
def chromium():
    options = webdriver.ChromeOptions()
    for argument in (
        "--headless",
        "--no-sandbox",  # It does not start as root otherwise.
        "--disable-gpu",
        "--disable-dev-shm-usage",
        "--disable-background-networking",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--window-size=1200,900",
    ):
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    atexit.register(driver.quit)
    driver.set_script_timeout(30)
    DOWNLOADS.mkdir()
    saving = {"behavior": "allow", "downloadPath": str(DOWNLOADS)}
    driver.execute_cdp_cmd("Browser.setDownloadBehavior", saving)
    clipboard = {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}
    driver.execute_cdp_cmd("Browser.grantPermissions", clipboard)
    return driver


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def texts_of_svg(text):
    return [node.text for node in ElementTree.fromstring(text).iterfind(".//{*}text")]


class BrowserTest(unittest.TestCase):
    """A subclass sets `server`."""

    def setUp(self):
        self.driver = chromium()

    def tearDown(self):
        # An exception or a breach of the policy; an answer with a status of failure is neither.
        faults = [entry for entry in self.driver.get_log("browser") if entry["source"] != "network"]
        self.assertEqual(faults, [])

    def settle(self):
        """Waits for the view, and holds it to the rules of all views."""
        self.driver.execute_async_script(AWAIT_VIEW)
        for message in self.texts(".notice"):
            self.assertNotRegex(message, r"(^|[\s(])--[a-z]")
        for scores in self.driver.execute_script(SORTING_SCORES):
            self.assertEqual(scores, sorted(scores, reverse=True))

    def until(self, condition):
        return WebDriverWait(self.driver, 30, poll_frequency=0.02).until(lambda _: condition())

    def open(self, view, **query):
        self.driver.get(f"{self.server.url}#/{view}?{urlencode(query, doseq=True)}")
        self.settle()

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.driver.execute_script(script, selector)

    def click(self, selector, text=None):
        place = 0 if text is None else self.texts(selector).index(text)
        self.driver.find_elements(By.CSS_SELECTOR, selector)[place].click()
        self.settle()

    def press(self, *keys):
        self.driver.switch_to.active_element.send_keys(*keys)
        self.settle()

    def search(self, pattern):
        self.find("#search").clear()
        self.find("#search").send_keys(pattern, Keys.ENTER)
        self.settle()

    def copy(self, selector):
        self.click(selector)
        self.until(lambda: self.texts(".copied b") == ["Copied: "])
        return self.driver.execute_async_script(CLIPBOARD)

    def assert_counts_lead_to_their_lines(self, least):
        links = self.driver.execute_script(COUNT_LINKS)
        self.assertGreaterEqual(len(links), least)
        for text, href in set(map(tuple, links)):
            query = parse_qs(href.partition("?")[2])
            total = self.server.call("concordance", top=0, **query)[1].get("total")
            self.assertEqual(total, int(text.split()[0].replace(",", "")), href)

    def download(self, selector, text=None):
        """A picture's bytes, or else the file's text."""
        self.click(selector, text)
        [file] = self.until(
            lambda: [
                path
                for path in DOWNLOADS.iterdir()
                if path.suffix in (".csv", ".svg", ".png", ".txt", ".ttl")
                and path.stat().st_size > 0
            ]
        )
        saved = file.read_bytes() if file.suffix == ".png" else file.read_text(encoding="utf-8-sig")
        file.unlink()
        return saved

    def assert_accessible(self):
        if not self.driver.execute_script("return 'axe' in window"):
            self.driver.execute_script(Path(os.environ["PDS_AXE"]).read_text())
        self.assertEqual(self.driver.execute_async_script(RUN_AXE), [])
