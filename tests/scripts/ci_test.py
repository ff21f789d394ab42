""".ci/run, against stand-ins for everything that it calls."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# Records the call and any variable of ours, fails if FAILING names the call, and answers as little
# as .ci/run needs.
STAND_IN = """#!/usr/bin/env bash
name=${0##*/}
[[ $0 == scripts/* ]] && name=$0
call=$(echo "$name" "$@" "${!PDS_@}")
echo "${call% }" >>calls
[[ ${call% } == "$FAILING" ]] && exit 1
case $call in
  "pds serve"*) echo http://127.0.0.1:8737/ && exec sleep 60 ;;
  curl*) echo '<title> "railway"' ;;
esac
"""


def run_ci(failing=""):
    """The exit status, and the calls that were made."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        scripts = [f"scripts/{script.name}" for script in (ROOT / "scripts").iterdir()]
        for name in [*scripts, "build/pds", "bin/python3", "bin/pip", "bin/curl"]:
            (root / name).parent.mkdir(exist_ok=True)
            (root / name).write_text(STAND_IN)
            (root / name).chmod(0o755)
        (root / ".venv/bin").mkdir(parents=True)
        (root / ".venv/bin/activate").touch()
        shutil.copytree(ROOT / ".ci", root / ".ci")
        path = f"{root}/bin:{os.environ['PATH']}"
        result = subprocess.run(
            ["bash", root / ".ci/run"],
            env={"PATH": path, "PDS_DATA": "elsewhere", "FAILING": failing},
            capture_output=True,
            timeout=50,
            check=False,
        )
        return result.returncode, (root / "calls").read_text().splitlines()


def readme_commands():
    """Those of the blocks marked `sh`, but for the shell's own."""
    blocks = re.findall(r"^```sh\n(.*?)^```", (ROOT / "README.md").read_text(), re.M | re.S)
    lines = [shlex.split(line, comments=True) for line in "".join(blocks).splitlines()]
    return [" ".join(words) for words in lines if words[0] not in ("export", "source")]


class Ci(unittest.TestCase):
    def test_calls_the_commands_of_the_readme_as_typed_and_in_order(self):
        commands = readme_commands()
        self.assertIn("pip install .[pretrained]", commands)
        status, calls = run_ci()
        self.assertEqual(status, 0)
        self.assertEqual([call for call in calls if call in commands], commands)

    def test_fails_if_any_check_does(self):
        for call in [*readme_commands(), "scripts/lint"]:
            with self.subTest(call):
                self.assertEqual(run_ci(failing=call)[0], 1)
