"""Running a program, and a row of the comparison."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

NOWHERE = Path(os.devnull)
Command = Sequence[str | Path]


class Failure(Exception):
    """A program that is missing or failed."""


class MissingPeer(Exception):
    """Holds the name of a peer that is not on PATH."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int
    cpu_seconds: float


@dataclass(frozen=True)
class Row:
    work: str
    ours: float
    peer: str
    theirs: float
    unit: str
    as_ratio: bool = True

    def __str__(self) -> str:
        """As Markdown. The ratio is the peer's figure over ours."""
        ratio = f"{figure(self.theirs / self.ours)}x" if self.as_ratio else ""
        ours, theirs = (f"{figure(value)} {self.unit}" for value in (self.ours, self.theirs))
        return f"| {self.work} | {ours.strip()} | {self.peer} | {theirs.strip()} | {ratio} |"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"


def peer(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise MissingPeer(name)
    return path


def run(
    command: Command,
    source: Path = NOWHERE,
    output: Path = NOWHERE,
    variables: Mapping[str, str] | None = None,
) -> Cost:
    """Its cost, with files for standard input and output."""
    with source.open("rb") as stdin, output.open("wb") as stdout, tempfile.TemporaryFile() as log:
        start = time.monotonic()
        try:
            process = subprocess.Popen(
                command,
                stdin=stdin,
                stdout=stdout,
                stderr=log,
                env={**os.environ, **(variables or {})},
            )
        except OSError as error:
            raise Failure(error) from error
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            log.seek(0)
            message = log.read()[-2000:].decode(errors="replace")
            raise Failure(f"{command[0]} ended with status {process.returncode}\n{message}")
    return Cost(seconds, usage.ru_maxrss * 1024, usage.ru_utime + usage.ru_stime)


def printed(
    command: Command, source: Path = NOWHERE, variables: Mapping[str, str] | None = None
) -> tuple[str, Cost]:
    """The same, with what the program printed."""
    with tempfile.NamedTemporaryFile() as output:
        cost = run(command, source, Path(output.name), variables)
        return output.read().decode(), cost
