"""Checks that each C++ file compiles alone: python3 scripts/compile_alone.py BUILD_DIR [PATH...]

A build compiles several files as one unit, where one file's includes hide what another lacks. This
has Clang, which is quicker at it, check each source file and header below the paths by itself, with
the build's definitions and include folders. A header that a source file starts with is checked by
that file. It remembers the files that passed, until they or their project headers change.

Parsing the libraries' headers would take half of the time, so files share precompiled ones. A file
gets only those that it includes anyway, which therefore cannot hide a missing include.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "pds-compile-alone"
# Files that agree in these share a precompiled header, if they are enough to pay for it.
COSTLY = {"algorithm", "filesystem", "fmt/format.h", "functional", "gtest/gtest.h"}
FEWEST_SHARING = 6
# Other libraries may mind what comes before them.
SHAREABLE = re.compile(r"\w+|(fmt|gtest)/.*")


def compiler(build: Path) -> list[str]:
    """Clang with every definition and include folder that some file of the project has."""
    flags: dict[tuple[str, ...], None] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        if Path(words[-1]).is_relative_to(build / "python" / "nanobind"):
            continue
        for at, word in enumerate(words):
            if word.startswith(("-D", "-I", "-std=", "-isystem")):
                flags[(word, words[at + 1]) if word == "-isystem" else (word,)] = None
    return ["clang++", "-w", *(word for flag in flags for word in flag)]


def included(file: Path, leading: bool, found: set[Path | str]) -> set[Path | str]:
    """Adds the file, the project's headers that it reaches, and the names of other headers.

    With `leading`, only the includes that come before any code or condition count.
    """
    found.add(file)
    text = file.read_text()
    if leading:
        text = re.split(r"^(?!#include|#pragma|//|$)", text, maxsplit=1, flags=re.M)[0]
    for name in re.findall(r'^#include [<"](.+?)[>"]', text, re.M):
        header = next((path for path in (file.parent / name, ROOT / name) if path.is_file()), None)
        if header is None:
            found.add(name)
        elif header not in found:
            included(header, leading, found)
    return found


def library_headers(file: Path) -> set[str]:
    names = included(file, True, set())
    return {name for name in names if isinstance(name, str) and SHAREABLE.fullmatch(name)}


def first_header(source: Path) -> Path | None:
    """The project's header that comes before anything else in a source file."""
    start = re.match(r'(?://.*\n|\n)*#include "(.+)"', source.read_text())
    return ROOT / start[1] if start else None


def mark_of(file: Path, toolchain: str) -> Path:
    """The file that exists once this one has passed as it is now."""
    sources = sorted(path for path in included(file, False, set()) if isinstance(path, Path))
    texts = [toolchain, str(file.relative_to(ROOT)), *(path.read_text() for path in sources)]
    return PASSED / hashlib.sha256("\0".join(texts).encode()).hexdigest()


def check(command: list[str], marks: dict[Path, Path], pool: ThreadPoolExecutor) -> str:
    """The errors of files that have the same costly headers."""

    def errors(file: Path) -> str:
        result = subprocess.run(
            [*command, "-fsyntax-only", "-xc++", file], capture_output=True, text=True, check=False
        )
        if result.returncode != 0:
            return f"{file.relative_to(ROOT)} does not compile alone:\n{result.stderr}"
        marks[file].touch()
        return ""

    with tempfile.TemporaryDirectory() as folder:
        common = sorted(set.intersection(*map(library_headers, marks)))
        if common and len(marks) >= FEWEST_SHARING:
            shared = Path(folder, "shared.hpp")
            shared.write_text("".join(f"#include <{name}>\n" for name in common))
            made = f"{shared}.pch"
            subprocess.run(
                [*command, "-fpch-instantiate-templates", shared, "-o", made], check=True
            )
            command = [*command, "-include-pch", made]
        return "".join(pool.map(errors, marks))


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    build, *paths = (Path(argument).resolve() for argument in sys.argv[1:])
    command = compiler(build)
    version = subprocess.check_output([command[0], "--version"], text=True)
    toolchain = shlex.join([version, *command]).replace(str(ROOT), "")
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"]
    # scripts/check-install compiles the client, against the installed headers.
    names = subprocess.check_output([*listing, *paths, ":!tests/install"], cwd=ROOT, text=True)
    files = [ROOT / name for name in names.split("\0") if name.endswith((".cpp", ".hpp"))]
    files = list(filter(Path.exists, files))
    if not files:
        sys.exit("there is no C++ file at these paths")

    first = {first_header(file) for file in files if file.suffix == ".cpp"}
    files = [file for file in files if file not in first]

    PASSED.mkdir(parents=True, exist_ok=True)
    groups: dict[frozenset[str], dict[Path, Path]] = defaultdict(dict)
    for file in files:
        if not (mark := mark_of(file, toolchain)).exists():
            groups[frozenset(library_headers(file) & COSTLY)][file] = mark
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        findings = "".join(check(command, marks, pool) for marks in groups.values())
    print(findings, end="")
    compiled = sum(map(len, groups.values()))
    print(f"compiled {compiled} files alone; {len(files) - compiled} had passed as they are")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
