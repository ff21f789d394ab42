"""Runs the console examples of the README and the tutorial, and compares what they print.

scripts/check-python runs this on the installed package. Blocks marked `sh` install or build, and
are left to .ci/run.
"""

import doctest
import math
import os
import re
import shutil
import subprocess
import tempfile
import unittest
import warnings
from pathlib import Path

import nbclient
import nbformat

ROOT = Path(__file__).resolve().parent.parent.parent
PAGES = ("README.md", "docs/tutorial.md")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


def same_word(printed, shown):
    """Numbers may differ in their last digits, as sums do between instruction sets."""
    try:
        return math.isclose(float(printed), float(shown), rel_tol=1e-3, abs_tol=1e-3)
    except ValueError:
        return printed == shown


class ExamplesTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "experiments").mkdir()
        shutil.copy(ROOT / "experiments/quickstart.yaml", self.folder / "experiments")
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(self.folder)
        # As scripts/quickstart leaves the project's folder.
        variables = {**os.environ, "PDS_DATA": "data"}
        subprocess.run([ROOT / "scripts/fetch-data", "sotu"], env=variables, check=True)

    def check(self, command, shown):
        variables = {**os.environ, "PDS_CACHE": str(self.folder / "cache")}
        result = subprocess.run(
            ["bash", "-ec", command], env=variables, capture_output=True, text=True, check=False
        )
        self.assertEqual(result.returncode, 0, result.stderr)
        printed, expected = result.stdout.split(), shown.split()
        matches = len(printed) == len(expected) and all(map(same_word, printed, expected))
        self.assertTrue(matches, f"$ {command}\n{result.stdout}")

    def test_examples_print_what_the_pages_show(self):
        examples = [
            example.partition("\n")
            for page in reversed(PAGES)
            for block in blocks(page, "console")
            for example in re.split(r"^\$ ", block, flags=re.M)[1:]
        ]
        self.assertGreater(len(examples), 10)
        for command, _, shown in examples:
            self.check(command, shown)

        with warnings.catch_warnings(action="ignore"):
            text = "\n".join(block for page in PAGES for block in blocks(page, "pycon"))
            session = doctest.DocTestParser().get_doctest(text, {}, "examples", None, None)
            self.assertEqual(doctest.DocTestRunner().run(session), (0, len(session.examples)))

    def test_the_notebook_gives_its_table_and_plot(self):
        notebook = nbformat.read(ROOT / "docs/compare.ipynb", as_version=4)
        notebook.cells.append(
            nbformat.v4.new_code_cell(
                "assert (table.loc['its vectors'] > 0.96 * table.loc['pds-plus']).all(), table\n"
                "assert (table.loc['pds-plus'] > table.loc['gensim']).all(), table"
            )
        )
        variables = {**os.environ, "PDS_CACHE": str(self.folder / "cache")}
        nbclient.NotebookClient(notebook).execute(env=variables)
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        self.assertTrue(any("image/png" in output.get("data", {}) for output in outputs))
