"""Runs the pds that is on PATH."""

import json
import subprocess
from typing import Any


def pds(*arguments: object) -> str:
    command = ["pds", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def rows(*arguments: object) -> list[dict[str, Any]]:
    return list(json.loads(pds(*arguments, "--format", "json")))
