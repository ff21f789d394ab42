"""The library words its advice for the command line. This rewords it for Python."""

import inspect
import re

import pds

# The flags that have a keyword of the same name.
_KEYWORDS = {*inspect.signature(pds.build).parameters, *inspect.signature(pds.run).parameters} | {
    option.keyword for query in pds._core.queries() for option in query.options
}
_FLAGS = "|".join(sorted(_KEYWORDS)).replace("_", "-")
_VALUES = r"pds-plus|pds|cbow|text|tokens|conllu|vertical|jsonl?|csv|tsv|rcv1|auto|\d[\d.]*[KMGT]"
_REWRITES = [
    (r"--no-(sources|tagging)", r"\1=False"),
    (r"--drop-repeats", "drop_repeats=True"),
    (r"--threads (\d+)", r"threads=\1"),
    (r"--method (\S+) or (pds|skip)", r"method='\1' or '\2'"),
    (rf"--({_FLAGS}) ({_VALUES})", r"\1='\2'"),
    (rf"'pds build --({_FLAGS})'", r"\1 in pds.build"),
    (rf"with --({_FLAGS})$", r"with the argument \1"),
    (rf"--({_FLAGS})", r"\1"),
    (r"--top", "topn"),
    (r"'pds (build|run)'", r"pds.\1"),
]


def in_python_terms(message: str) -> str:
    for flag, argument in _REWRITES:

        def rewrite(match: re.Match[str], argument: str = argument) -> str:
            name, equals, value = match.expand(argument).partition("=")
            return name.replace("-", "_") + equals + value

        message = re.sub(rf"(?<![^ (]){flag}(?![\w-])", rewrite, message)
    return message
