"""Adds the libraries' licences to an unpacked wheel: python3 scripts/add_licences.py FOLDER"""

import re
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

# The terms of each library, by its Debian source package. Any other stops the script, since its
# terms may not allow the wheel.
TERMS = {
    "acl": "LGPL-2.1-or-later",
    "boost": "BSL-1.0",
    "bzip2": "bzip2-1.0.6",
    "cli11": "BSD-3-Clause",
    "cmark": "BSD-2-Clause AND MIT",
    "eigen3": "MPL-2.0",
    "fmtlib": "MIT",
    "gumbo-parser": "Apache-2.0",
    "highway": "Apache-2.0",
    "icu": "Unicode-DFS-2016",
    "libarchive": "BSD-2-Clause",
    "libxml2": "MIT",
    "libzstd": "BSD-3-Clause",
    "lz4": "BSD-2-Clause",
    "nettle": "LGPL-3.0-or-later",
    "nlohmann-json3": "MIT",
    "pugixml": "MIT",
    "re2": "BSD-3-Clause",
    "simdjson": "Apache-2.0",
    "snowball": "BSD-3-Clause",
    "xxhash": "BSD-2-Clause",
    "xz-utils": "public domain",
    "yaml-cpp": "MIT",
}
# A header of each library that is compiled in.
HEADERS = ["boost/version.hpp", "CLI/CLI.hpp", "eigen3/Eigen/Core", "nlohmann/json.hpp"]
PREFACE = """\
This wheel holds nanobind, its robin-map, and the libraries below as Debian built them. Each line
gives the Debian source package, its version and its terms. `apt-get source NAME=VERSION` gets the
source, as does Debian's snapshot archive. The shared libraries are separate files in
pds_similarity.libs, and may be replaced. The notices are in this folder, and so are the texts that
they cite as common-licenses.

"""


def dpkg_query(*arguments: str) -> str:
    return subprocess.check_output(["dpkg-query", *arguments], text=True)


def main(wheel: Path) -> None:
    folder = next(wheel.glob("*.dist-info")) / "licenses" / "libraries"
    folder.mkdir()
    # auditwheel puts a hash into the name of each library that it copies.
    libraries = [re.sub(r"-[0-9a-f]{8}\.so", ".so", path.name) for path in wheel.glob("*.libs/*")]
    lines = set()
    for file in libraries + HEADERS:
        package = dpkg_query("--search", f"*/{file}").split(":")[0]
        fields = "--showformat=${source:Package} ${source:Version}\n"
        source, version = dpkg_query("--show", fields, package).split()[:2]
        terms = TERMS.get("boost" if source.startswith("boost") else source)
        if terms is None:
            sys.exit(f"{file} is from {source}; read its licence, and add it to {__file__}")
        lines.add(f"{source} {version}: {terms}\n")
        notice = shutil.copy(f"/usr/share/doc/{package}/copyright", folder / f"{source}.txt")
        for name in re.findall(r"common-licenses/([\w.-]*\w)", Path(notice).read_text()):
            shutil.copy(f"/usr/share/common-licenses/{name}", folder)
    # Debian's notice leaves out those of ICU's data.
    shutil.copy(next(Path("/usr/share/icu").glob("*/LICENSE")), folder / "icu-data.txt")
    nanobind = {path.name: path for path in distribution("nanobind").files or []}
    (folder / "nanobind.txt").write_text(nanobind["LICENSE"].read_text())
    (folder / "robin-map.txt").write_text(nanobind["robin_map.h"].read_text().split("#ifndef")[0])
    (folder / "README").write_text(PREFACE + "".join(sorted(lines)))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
