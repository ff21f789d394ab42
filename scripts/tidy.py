"""Runs clang-tidy on the project's C++: python3 scripts/tidy.py BUILD_DIR [PATH...]

Nearly all of clang-tidy's time goes into library headers, so the files that share compiler flags
are checked as one translation unit. A file that a diagnostic names is then checked alone, which
tells a real finding from a clash between the private names of two files.
"""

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
Flags = tuple[str, ...]


def compiler_flags(command: str) -> Flags:
    """A CMake compile command without the compiler, input and output."""
    words = shlex.split(command)
    first = next(i for i, word in enumerate(words) if word.startswith("-"))
    return tuple(words[first : words.index("-o")])


def batches(build: Path, paths: list[Path]) -> list[tuple[Flags, list[Path]]]:
    """The source files below `paths`, in groups that can share a translation unit."""
    groups: dict[tuple[Flags, Path], list[Path]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        if file.is_relative_to(build) or not any(file.is_relative_to(path) for path in paths):
            continue
        # A Highway file includes itself once for each instruction set.
        alone = "foreach_target.h" in file.read_text()
        groups[
            compiler_flags(entry["command"]), file if alone else Path(entry["directory"])
        ].append(file)
    return sorted(((key[0], files) for key, files in groups.items()), key=lambda b: -len(b[1]))


def diagnostics(flags: Flags, files: list[Path]) -> str:
    """What clang-tidy says of the files as one translation unit; empty if they pass."""
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unit:
        unit.writelines(f'#include "{file}"\n' for file in files)
        unit.flush()
        command += [f"--header-filter=^{re.escape(str(ROOT))}/.*\\.[ch]pp$"]
        command += [unit.name if len(files) > 1 else str(files[0]), "--", *flags, "-ferror-limit=0"]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    return result.stdout + result.stderr if result.returncode else ""


def check(flags: Flags, files: list[Path]) -> str:
    """The findings that remain once every file under suspicion has been checked alone."""
    output = diagnostics(flags, files) if files else ""
    if not output or len(files) == 1:
        return output
    named = set(re.findall(r"^(.+?):\d+:\d+: error", output, re.MULTILINE))
    suspects = [file for file in files if str(file) in named]
    if not suspects:
        return output
    others = [file for file in files if file not in suspects]
    return "".join(check(flags, [file]) for file in suspects) + check(flags, others)


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    build, *paths = (Path(argument).resolve() for argument in sys.argv[1:])
    work = batches(build, paths or [ROOT])
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        findings = "".join(pool.map(lambda batch: check(*batch), work))
    print(findings, end="")
    print(f"clang-tidy checked {sum(len(files) for _, files in work)} files")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
