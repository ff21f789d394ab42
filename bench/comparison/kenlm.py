"""KenLM's programs for storing and querying a model."""

import re
from pathlib import Path

from comparison.measure import Cost, Failure, peer, printed, run


def build_binary(structure: str, arpa: Path) -> tuple[Path, Cost]:
    """`structure` is "trie" or "probing"."""
    model = arpa.with_suffix(f".{structure}")
    return model, run([peer("build_binary"), "-S", "8G", "-T", arpa.parent, structure, arpa, model])


def build_quantized(arpa: Path, bits: int) -> Path:
    """The smallest trie with values of so many bits: its pointers are compressed too."""
    model = arpa.with_suffix(".quantized")
    options = ["-S", "8G", "-q", str(bits), "-b", str(bits), "-a", "255"]
    run([peer("build_binary"), "-T", arpa.parent, *options, "trie", arpa, model])
    return model


def encode(model: Path, text: Path) -> Path:
    """The text as the model's word ids, each line ended by that of </s>."""
    ids = text.with_suffix(".ids")
    run([peer("kenlm_benchmark"), "-v", "-m", model], text, ids)
    return ids


def query(model: Path, ids: Path) -> tuple[int, float]:
    """The number of queries, and their CPU seconds on one thread, loading aside."""
    output, _ = printed([peer("kenlm_benchmark"), "-q", "-t", "1", "-m", model], ids)
    found = re.search(r"Queries: (\d+)\nExcluding load, CPU: (\S+)", output)
    if found is None:
        raise Failure(f"kenlm_benchmark printed no timing:\n{output}")
    return int(found[1]), float(found[2])
