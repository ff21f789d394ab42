"""scripts/compile_alone.py, on a project of a few lines."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts" / "compile_alone.py"


@unittest.skipUnless(shutil.which("git") and shutil.which("clang++"), "needs git and Clang")
class CompileAlone(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        subprocess.run(["git", "init", "--quiet", self.root], check=True)
        self.write("scripts/compile_alone.py", SCRIPT.read_text())
        command = f"c++ -DANSWER=42 -I{self.root} -std=c++20 -o unit.o -c unit.cpp"
        self.write("build/compile_commands.json", json.dumps([{"command": command}]))

    def write(self, name, text):
        (self.root / name).parent.mkdir(exist_ok=True)
        (self.root / name).write_text(text)

    def check(self, *paths):
        """The files that fail, and the last line."""
        result = subprocess.run(
            [sys.executable, "scripts/compile_alone.py", "build", *paths],
            cwd=self.root,
            env={**os.environ, "XDG_CACHE_HOME": str(self.root / "cache")},
            capture_output=True,
            text=True,
            check=False,
        )
        lines = result.stdout.splitlines()
        failed = sorted(line.split()[0] for line in lines if line.endswith("compile alone:"))
        self.assertEqual((result.returncode, result.stderr), (int(bool(failed)), ""))
        return failed, lines[-1]

    def test_shared_headers_hide_no_missing_include(self):
        for number in range(6):
            self.write(f"a/{number}.cpp", "#include <cstddef>\n#include <cstdint>\nstd::int8_t a;")
        self.write("a/lacks.cpp", "#include <cstddef>\nstd::int8_t a;")
        self.write("a/late.cpp", "#include <cstddef>\nstd::int8_t a;\n#include <cstdint>\n")
        self.assertEqual(self.check()[0], ["a/lacks.cpp", "a/late.cpp"])
        (self.root / "a/lacks.cpp").unlink()
        shutil.rmtree(self.root / "cache")
        self.assertEqual(self.check()[0], ["a/late.cpp"])

    def test_a_header_may_not_lean_on_what_includes_it(self):
        self.write("a/lacks.hpp", "#pragma once\nstd::int8_t f();")
        self.write("b/user.cpp", '#include <cstdint>\n#include "a/lacks.hpp"\nint a = ANSWER;')
        self.assertEqual(self.check("b")[0], [])
        self.assertEqual(self.check()[0], ["a/lacks.hpp"])

    def test_a_pass_holds_until_a_header_changes(self):
        self.write("a/inner.hpp", "#include <cstdint>\n")
        self.write("a/outer.hpp", '#include "a/inner.hpp"\n')
        self.write("a/user.cpp", '#include "a/outer.hpp"\nstd::int8_t a;')
        self.assertEqual(self.check(), ([], "compiled 2 files alone; 0 had passed as they are"))
        self.assertEqual(self.check(), ([], "compiled 0 files alone; 2 had passed as they are"))
        self.write("a/inner.hpp", "")
        for _ in range(2):
            self.assertEqual(self.check()[0], ["a/user.cpp"])
