"""Stands in for the kenlm module: write `from pds import kenlm` in place of `import kenlm`."""

import enum
import os
from dataclasses import dataclass

from pds import _core
from pds._core import FullScoreReturn, State

__all__ = [
    "ARPALoadComplain",
    "Config",
    "FullScoreReturn",
    "LanguageModel",
    "LoadMethod",
    "Model",
    "State",
]

LoadMethod = enum.IntEnum(
    "LoadMethod", "LAZY POPULATE_OR_LAZY POPULATE_OR_READ READ PARALLEL_READ", start=0
)
ARPALoadComplain = enum.IntEnum("ARPALoadComplain", "ALL EXPENSIVE NONE", start=0)


@dataclass
class Config:
    """KenLM's choices of how to load a model. They change nothing here."""

    load_method: int = LoadMethod.POPULATE_OR_READ
    show_progress: bool = True
    arpa_complain: int = ARPALoadComplain.ALL


class Model(_core.LanguageModel):
    """A LanguageModel with KenLM's constructor and errors, to which <unk> is no word."""

    def __init__(self, path: str | bytes | os.PathLike[str], config: Config | None = None) -> None:
        try:
            super().__init__(os.fsdecode(path))
        except _core.Error as error:
            raise OSError(str(error)) from error

    def __contains__(self, token: str | bytes) -> bool:
        return token not in ("<unk>", b"<unk>") and super().__contains__(token)

    def __repr__(self) -> str:
        return f"<Model from {os.path.basename(self.path)!r}>"

    def __reduce__(self) -> tuple[type["Model"], tuple[bytes]]:
        return type(self), (self.path,)


LanguageModel = Model
