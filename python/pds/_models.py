"""Finds a pretrained model's files, in a folder or on the Hugging Face hub."""

import contextlib
import functools
import hashlib
import importlib.util
import json
from pathlib import Path

from pds._core import Error

# Weights in safetensors, the configuration and the tokenizer; neither pickles nor code.
_PATTERNS = ["model*.safetensors", "*.json", "*.txt", "*.model", "*.codes"]
_VOCABULARIES = [{"tokenizer.json"}, {"vocab.txt"}, {"vocab.json", "merges.txt"}]
_TOKENIZER_SETTINGS = "tokenizer_config.json"


def first_line(error: BaseException) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0]


@functools.cache
def _digest(file: Path, _size: int, _changed: int) -> bytes:
    digest = hashlib.sha256(file.name.encode())
    with file.open("rb") as stream:
        while block := stream.read(1 << 20):
            digest.update(block)
    return digest.digest()


def _require_libraries() -> None:
    if not all(importlib.util.find_spec(package) for package in ("torch", "transformers")):
        raise Error(
            "a pretrained model needs PyTorch and transformers; get them with "
            "pip install '.[pretrained]' in the source folder"
        )


def _require_weights(folder: Path, name: str) -> Path:
    if not (folder / "config.json").is_file():
        raise Error(f"{name} has no config.json; give a folder that save_pretrained wrote")
    if not any(folder.glob("*.safetensors")):
        raise Error(
            f"{name} has no weights in safetensors, and other formats can run code when they are "
            "loaded; convert it with save_pretrained, or choose another model"
        )
    return folder


def _is_whole(folder: Path, name: str) -> bool:
    """Whether the hub's cache has all that the model needs. Another program, or a download that was
    stopped, may have left only a part."""
    from huggingface_hub import try_to_load_from_cache

    files = {file.name for file in folder.iterdir() if file.exists()}
    weights = {"model.safetensors"}
    if (index := folder / "model.safetensors.index.json").exists():
        weights = set(json.loads(index.read_bytes())["weight_map"].values())
    has_pieces = any(folder.glob("*.model")) or any(one <= files for one in _VOCABULARIES)
    # The cache also remembers that a model has no such file.
    settings = try_to_load_from_cache(name, _TOKENIZER_SETTINGS, revision=folder.name)
    return {"config.json", *weights} <= files and has_pieces and settings is not None


def _from_hub(name: str, revision: str | None, whole: bool) -> Path:
    """Its configuration, or the `whole` model. A copy that is here already needs no network."""
    from huggingface_hub import errors, hf_hub_download, snapshot_download

    def fetch(local: bool) -> Path:
        if not whole:
            config = hf_hub_download(name, "config.json", revision=revision, local_files_only=local)
            return Path(config).parent
        chosen = {"allow_patterns": _PATTERNS, "ignore_patterns": "*/*"}
        folder = snapshot_download(name, revision=revision, local_files_only=local, **chosen)
        with contextlib.suppress(errors.EntryNotFoundError):
            hf_hub_download(name, _TOKENIZER_SETTINGS, revision=revision, local_files_only=local)
        return Path(folder)

    try:
        with contextlib.suppress(OSError):
            folder = fetch(local=True)
            if not whole or _is_whole(folder, name):
                return folder
        return fetch(local=False)
    except (errors.HFValidationError, errors.RepositoryNotFoundError) as error:
        raise Error(
            f"'{name}' is neither a folder nor a public model on the Hugging Face hub; "
            "check the name, as in distilbert/distilbert-base-uncased"
        ) from error
    except Exception as error:
        raise Error(
            f"'{name}' is not a folder, and cannot be fetched from the Hugging Face hub "
            f"({first_line(error)}); check the name and the network, or give a model's folder"
        ) from error


def revision(name: str) -> str:
    """The commit of a model on the hub, or a hash of a folder's files."""
    _require_libraries()
    if not Path(name).is_dir():
        return _from_hub(name, None, whole=False).name
    folder = _require_weights(Path(name), name)
    files = sorted({file for pattern in _PATTERNS for file in folder.glob(pattern)})
    digests = (_digest(file, file.stat().st_size, file.stat().st_mtime_ns) for file in files)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:40]


def folder_of(name: str, wanted: str) -> Path:
    """The files of the model at the revision `wanted`, fetched if need be."""
    if Path(name).is_dir():
        if revision(name) != wanted:
            raise Error(f"the files of {name} are not those of revision {wanted}; build again")
        return Path(name)
    _require_libraries()
    if Path(name).is_absolute():
        raise Error(f"the model's folder {name} is gone; put it back, or build again")
    return _require_weights(_from_hub(name, wanted, whole=True), name)
