"""Documents, queries and judgements of relevance."""

import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Collection:
    name: str
    documents: dict[str, str]
    queries: dict[str, str]
    relevant: dict[str, set[str]]


def text_of(file: Path) -> str:
    if file.suffix == ".zst":
        return subprocess.run(
            ["zstd", "-dc", file], check=True, capture_output=True
        ).stdout.decode()
    data = file.read_bytes()
    try:
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeError:
        raise SystemExit(f"{file}: this is not UTF-8; save it as that") from None


def lines_of(file: Path) -> Iterator[tuple[str, str]]:
    """Each that is not blank, after its "file:line"."""
    for number, line in enumerate(re.split(r"\r\n?|\n", text_of(file)), 1):
        if line.strip():
            yield f"{file}:{number}", line


def texts_by_id(file: Path) -> dict[str, str]:
    texts: dict[str, str] = {}
    for place, line in lines_of(file):
        name, tab, text = line.partition("\t")
        if not tab or name.strip() in texts:
            raise SystemExit(f"{place}: a line needs an id of its own, a tab, and then its text")
        texts[name.strip()] = text
    return texts


def own_collection(documents: Path, queries: Path, judgements: Path) -> Collection:
    made = Collection("yours", texts_by_id(documents), texts_by_id(queries), {})
    for place, line in lines_of(judgements):
        row = re.fullmatch(r"\s*(\S+)\s+\S+\s+(\S+)\s+(-?\d+)\s*", line)
        if not row:
            raise SystemExit(f"{place}: write a judgement as TREC does: QUERY 0 DOCUMENT GRADE")
        query, document, grade = row.groups()
        if query not in made.queries or document not in made.documents:
            raise SystemExit(f"{place}: there is no such query or document; check both ids")
        if int(grade) > 0:
            made.relevant.setdefault(query, set()).add(document)
    if not made.relevant:
        raise SystemExit(f"{judgements}: no document is relevant; give one a grade above 0")
    return made


def smart_records(file: Path) -> dict[str, str]:
    """The title and the text of each record, as the SMART system kept them."""
    parts = re.split(r"^\.I +(\d+)\s*$", text_of(file), flags=re.MULTILINE)
    records = {}
    for number, record in zip(parts[1::2], parts[2::2], strict=True):
        fields = re.split(r"^\.([A-Z])\s*$", record, flags=re.MULTILINE)
        pairs = zip(fields[1::2], fields[2::2], strict=True)
        texts = [" ".join(text.split()) for field, text in pairs if field in "TW"]
        records[str(int(number))] = "\n\n".join(texts)
    return records


def classic_collections(folder: Path) -> Iterator[Collection]:
    """Cranfield, CISI and MED, from folders with the files of the Glasgow archives."""
    for name, documents, queries, judgements, column in (
        ("Cranfield", "cran/cran.all.1400", "cran/cran.qry", "cran/cranqrel", 1),
        ("CISI", "cisi/CISI.ALL", "cisi/CISI.QRY", "cisi/CISI.REL", 1),
        ("MED", "med/MED.ALL", "med/MED.QRY", "med/MED.REL", 2),
    ):
        file = folder / documents if (folder / documents).exists() else folder / f"{documents}.zst"
        # Cranfield's judgements number the queries by their places, as the others' ids do too.
        texts = {str(i): text for i, text in enumerate(smart_records(folder / queries).values(), 1)}
        made = Collection(name, smart_records(file), texts, {})
        for _, line in lines_of(folder / judgements):
            cells = line.split()
            if cells[2] != "-1":
                made.relevant.setdefault(cells[0], set()).add(cells[column])
        yield made
