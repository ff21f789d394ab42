"""scripts/install-packages, against stand-ins for the package tools."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts" / "install-packages"
LACKS_CMAKE = 'case "$3" in cmake) exit 1;; *) echo installed;; esac'


def run(stand_ins):
    """Runs the script with nothing on PATH but these shell snippets and a few basic tools."""
    with tempfile.TemporaryDirectory() as folder:
        for tool in ("bash", "dirname", "env", "grep"):
            Path(folder, tool).symlink_to(shutil.which(tool))
        for name, body in stand_ins.items():
            Path(folder, name).write_text(f"#!/bin/sh\n{body}\n")
            Path(folder, name).chmod(0o755)
        return subprocess.run(
            [SCRIPT], env={"PATH": folder}, input="", capture_output=True, text=True, check=False
        )


class InstallPackages(unittest.TestCase):
    def test_installs_only_what_is_missing(self):
        result = run({"id": "echo 0", "dpkg-query": LACKS_CMAKE, "apt-get": 'echo "$@"'})
        self.assertEqual(result.returncode, 0)
        self.assertTrue(result.stdout.endswith("--no-install-recommends cmake\n"))

    def test_leaves_apt_alone_when_nothing_is_missing(self):
        result = run({"id": "echo 1000", "dpkg-query": "echo installed", "apt-get": "echo called"})
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, "", ""))

    def test_without_root_says_what_to_install(self):
        result = run({"id": "echo 1000", "dpkg-query": LACKS_CMAKE, "apt-get": "echo called"})
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("apt-get install --no-install-recommends cmake\n", result.stderr)

    def test_without_apt_lists_the_packages_and_lets_the_build_try(self):
        result = run({})
        self.assertEqual(result.returncode, 0)
        self.assertIn("libyaml-cpp-dev", result.stderr)
