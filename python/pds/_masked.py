"""Runs a masked language model as far as its last layer. See similarity/masked/encoder.hpp."""

import bisect
import contextlib
import hashlib
import logging
import threading
import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy
import torch
import transformers
from numpy.typing import NDArray

from pds._core import Error
from pds._eight_bits import only_for, round_layers
from pds._fillers import Form, output_rows
from pds._models import first_line

Floats = NDArray[numpy.float32]
# UTF-8, with the bytes [begin, end) of each slot.
MarkedText = tuple[bytes, Sequence[tuple[int, int]]]

# Attention takes a time that grows with the square of this, and gains little from more.
_MOST_PIECES = 128
_PIECES_IN_A_BATCH = {"cpu": 400, "cuda": 16_000}
_PROBE = b"The old house by the river was sold to a family from the city last year."
# The cosine of the probe's vectors in 8 bits with those in floats.
_LEAST_LIKENESS = 0.8
# How Unicode's names start for the letters of scripts that have no spaces between words.
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")


class _Pass(NamedTuple):
    """One input of the model, with the last piece, the number and the first piece of each slot."""

    pieces: list[int]
    places: list[int]
    slots: list[int]
    firsts: list[int]


class _FarEnoughError(Exception):
    """Ends a pass once the layers that were wanted have been computed."""


@contextlib.contextmanager
def _quiet() -> Iterator[None]:
    """The libraries' advice is to their programmers, and means nothing to our users."""
    verbosity = transformers.logging.get_verbosity()
    had_bars = transformers.logging.is_progress_bar_enabled()
    transformers.logging.set_verbosity(logging.CRITICAL)
    transformers.logging.disable_progress_bar()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    finally:
        transformers.logging.set_verbosity(verbosity)
        if had_bars:
            transformers.logging.enable_progress_bar()


@contextlib.contextmanager
def _one_thread() -> Iterator[None]:
    """We bring our own threads. Those of PyTorch would hang in a process that was forked."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)


def _after_a_word(form: str) -> str:
    """A tokenizer then cuts the form as it does inside a sentence."""
    is_unspaced = bool(form) and unicodedata.name(form[0], "").startswith(_UNSPACED)
    return ("a" if is_unspaced else "a ") + form


def _load(folder: Path, name: str) -> tuple[Any, Any]:
    safely = {"trust_remote_code": False, "local_files_only": True}
    try:
        model, report = transformers.AutoModelForMaskedLM.from_pretrained(
            folder, use_safetensors=True, dtype=torch.float32, output_loading_info=True, **safely
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **safely)
    except MemoryError:
        raise
    except Exception as error:
        raise Error(
            f"{name} cannot be loaded ({first_line(error)}); it must be a masked language model "
            "that works without code of its own, such as BERT, RoBERTa or XLM-R"
        ) from error
    if missing := sorted(report["missing_keys"]):
        raise Error(f"{name} lacks weights such as {missing[0]}; choose a fill-mask model")
    if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
        raise Error(f"{name} has no tokenizer; save that into the model's folder too")
    return model.eval().requires_grad_(False), tokenizer


def _fingerprint(body: Any) -> str:
    """The same for the same weights, under any name, revision or folder."""
    samples = [weights.flatten()[:64].cpu().numpy() for weights in body.parameters()]
    return hashlib.sha256(b"".join(sorted(one.tobytes() for one in samples))).hexdigest()[:16]


class Encoder:
    def __init__(self, folder: Path, name: str, exact: bool) -> None:
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        with _quiet(), _one_thread():
            model, self._tokenizer = _load(folder, name)
            self._model = model.to(self._device)
            self._body = self._model.base_model
            self.fingerprint = _fingerprint(self._body)
            self.width: int = model.config.hidden_size
            self._reading = threading.local()
            # Those whose states can be had, counted from 1.
            self.layers = self._watch_layers()

            marked = self._tokenizer("a", return_special_tokens_mask=True)
            own = [i for i, special in enumerate(marked["special_tokens_mask"]) if not special]
            self._prefix = marked["input_ids"][: own[0]]
            self._suffix = marked["input_ids"][own[-1] + 1 :]
            # RoBERTa and its kin leave their first two positions unused.
            positions = getattr(model.config, "max_position_embeddings", None) or _MOST_PIECES
            longest = min(_MOST_PIECES, self._tokenizer.model_max_length, positions - 2)
            self._room = longest - len(self._prefix) - len(self._suffix)

            (probe, *_) = self._passes([(_PROBE, [(i, i + 1) for i in range(0, len(_PROBE), 9)])])
            self._probe = torch.tensor([probe.pieces], device=self._device)
            hidden = self._hidden([probe])
            self._find_last_layer(hidden)
            if not exact:
                self._use_int8(probe, hidden, name)
        self.dimensions: int = self._weights.shape[1]

    def encode(self, texts: Sequence[MarkedText], threads: int) -> Floats:
        """A row for each slot."""
        return self._read(texts, threads, (self.dimensions,), self._hidden, self._vectors)

    def states(self, texts: Sequence[MarkedText], layers: Sequence[int], threads: int) -> Floats:
        """For each slot and each of the rising `layers`, the mean hidden state of its pieces."""
        shape = (len(layers), self.width)
        return self._read(texts, threads, shape, lambda batch: self._states(batch, layers))

    def outputs(self, forms: Sequence[Form], means: Floats) -> list[tuple[Floats, bool]]:
        """See `output_rows`. A row is an output vector and then its bias."""
        skipped = len(self._tokenizer("a", add_special_tokens=False)["input_ids"])
        texts = [_after_a_word(text) for _, _, text, _ in forms]
        pieces = [
            ids[skipped]
            if len(ids) == skipped + 1 and ids[skipped] != self._tokenizer.unk_token_id
            else None
            for ids in self._tokenizer(texts, add_special_tokens=False)["input_ids"]
        ]
        layer = numpy.column_stack([self._weights.cpu().numpy(), self._biases.cpu().numpy()])
        return output_rows(forms, pieces, means.reshape(-1, self.dimensions), layer)

    def _read(
        self,
        texts: Sequence[MarkedText],
        threads: int,
        shape: tuple[int, ...],
        read_batch: Callable[[Sequence[_Pass]], Any],
        finish: Callable[[Any], Any] = lambda rows: rows,
    ) -> Floats:
        """An array of that `shape` for each slot."""
        with _quiet():
            by_length: dict[int, list[_Pass]] = defaultdict(list)
            for one in self._passes(texts):
                by_length[len(one.pieces)].append(one)
            batches = []
            for length, passes in sorted(by_length.items(), reverse=True):
                size = max(1, _PIECES_IN_A_BATCH[self._device] // length)
                batches += [passes[i : i + size] for i in range(0, len(passes), size)]
            vectors = numpy.empty((sum(len(s) for _, s in texts), *shape), numpy.float32)
            if not batches:
                return vectors
            # A batch a core is faster than sharing each batch, and rounds the same on any number.
            with _one_thread():
                with ThreadPoolExecutor(threads if self._device == "cpu" else 1) as pool:
                    hidden = torch.cat(list(pool.map(read_batch, batches)))
                slots = [slot for batch in batches for one in batch for slot in one.slots]
                vectors[slots] = finish(hidden).cpu().numpy()
        if not numpy.isfinite(vectors).all():
            raise Error("the model gives numbers that are not finite; choose another")
        return vectors

    def _passes(self, texts: Sequence[MarkedText]) -> Iterator[_Pass]:
        """A slot is its word's last piece. A text that is too long takes several passes."""
        if not texts:
            return
        strings = [text.decode(errors="replace") for text, _ in texts]
        options = {"add_special_tokens": False, "split_special_tokens": True}
        has_offsets = self._tokenizer.is_fast
        cut = self._tokenizer(strings, return_offsets_mapping=has_offsets, **options)
        number = 0
        for index, (text, slots) in enumerate(texts):
            pieces = cut["input_ids"][index] or [self._tokenizer.unk_token_id or 0]
            heads = [text[:end].decode(errors="replace") for _, end in slots]
            before = [text[:begin].decode(errors="replace") for begin, _ in slots]
            if has_offsets:
                starts = [start for start, _ in cut["offset_mapping"][index]]
                ends = [bisect.bisect_left(starts, len(head)) for head in heads]
                stops = [stop for _, stop in cut["offset_mapping"][index]]
                begins = [bisect.bisect_right(stops, len(head)) for head in before]
            else:
                ends = [len(self._tokenizer(head, **options)["input_ids"]) for head in heads]
                begins = [len(self._tokenizer(h.rstrip(), **options)["input_ids"]) for h in before]
            if slots and slots[0][0] == slots[0][1]:
                mask = self._tokenizer.mask_token_id or self._tokenizer.unk_token_id or 0
                ends[0] = len(self._tokenizer(heads[0].rstrip(), **options)["input_ids"]) + 1
                pieces = [*pieces[: ends[0] - 1], mask, *pieces[ends[0] - 1 :]]
            passes: dict[int, _Pass] = {}
            for begin, end in zip(begins, ends, strict=True):
                place = min(max(end - 1, 0), len(pieces) - 1)
                step = max(1, self._room // 2)
                first = max(0, min((place - step // 2) // step * step, len(pieces) - self._room))
                if first not in passes:
                    inside = pieces[first : first + self._room]
                    passes[first] = _Pass(self._prefix + inside + self._suffix, [], [], [])
                passes[first].places.append(len(self._prefix) + place - first)
                passes[first].slots.append(number)
                passes[first].firsts.append(len(self._prefix) + max(0, min(begin, place) - first))
                number += 1
            yield from passes.values()

    def _hidden(self, batch: Sequence[_Pass]) -> Any:
        """The last hidden state of each slot of some passes of one length."""
        pieces = torch.tensor([one.pieces for one in batch], device=self._device)
        rows = [row for row, one in enumerate(batch) for _ in one.places]
        places = [place for one in batch for place in one.places]
        slots = torch.zeros_like(pieces, dtype=torch.bool)
        slots[rows, places] = True
        with torch.inference_mode(), only_for(slots):
            states = self._body(input_ids=pieces, attention_mask=torch.ones_like(pieces))[0]
        return states[rows, places]

    def _watch_layers(self) -> list[int]:
        """A model whose layers are not a plain list, such as ALBERT, shows only its last."""
        count = self._model.config.num_hidden_layers
        lists = [one for one in self._body.modules() if isinstance(one, torch.nn.ModuleList)]
        stack = next((list(one) for one in lists if len(one) == count), [])

        def keep(layer: Any, _inputs: Any, output: Any) -> None:
            wanted, number = getattr(self._reading, "wanted", []), stack.index(layer) + 1
            if number in wanted:
                self._reading.states.append(output[0] if isinstance(output, tuple) else output)
                if number == wanted[-1]:
                    raise _FarEnoughError

        for layer in stack[:-1]:
            layer.register_forward_hook(keep)
        return [*range(1, len(stack)), count]

    def _states(self, batch: Sequence[_Pass], layers: Sequence[int]) -> Any:
        pieces = torch.tensor([one.pieces for one in batch], device=self._device)
        spans = [
            (row, first, last + 1)
            for row, one in enumerate(batch)
            for first, last in zip(one.firsts, one.places, strict=True)
        ]
        slots = torch.zeros_like(pieces, dtype=torch.bool)
        for row, first, end in spans:
            slots[row, first:end] = True
        states: list[Any] = []
        self._reading.wanted, self._reading.states = layers, states
        try:
            with torch.inference_mode(), only_for(slots):
                mask = torch.ones_like(pieces)
                states.append(self._body(input_ids=pieces, attention_mask=mask)[0])
        except _FarEnoughError:
            pass
        finally:
            vars(self._reading).clear()
        stacked = torch.stack(states, dim=2)
        return torch.stack([stacked[row, first:end].mean(dim=0) for row, first, end in spans])

    def _logits(self, hidden: Any) -> Any:
        """Runs the model's head. Heads have no common name, so the body's result is swapped."""

        def swap(_module: Any, _inputs: Any, output: Any) -> None:
            output["last_hidden_state"] = hidden[None]

        with self._model.base_model.register_forward_hook(swap), torch.inference_mode():
            return self._model(input_ids=self._probe).logits[0]

    def _vectors(self, hidden: Any) -> Any:
        """What the last layer is given. It computes the logits of one row alone."""
        if self._last_layer is None:
            return torch.cat(
                [(self._logits(rows) - self._biases) @ self._weights for rows in hidden.split(256)]
            )
        given = []

        def keep(_module: Any, inputs: Any) -> Any:
            given.append(inputs[0][0])
            return (inputs[0][:, :1],)

        with self._last_layer.register_forward_pre_hook(keep):
            self._logits(hidden)
        return given[0] if given else None

    def _find_last_layer(self, hidden: Any) -> None:
        """Sets the weights and biases for which logits = vectors @ weights.T + biases."""
        logits = self._logits(hidden)
        self._last_layer = self._model.get_output_embeddings()
        # DeBERTa may name a layer there that is not its last.
        is_last = self._last_layer is not None and len(self._last_layer.weight) == logits.shape[1]
        vectors = self._vectors(hidden) if is_last else None
        if vectors is not None:
            self._weights = self._last_layer.weight.detach()
            biases = logits - vectors @ self._weights.T
            self._biases = biases.mean(dim=0)
            if torch.allclose(biases, self._biases, atol=1e-2):
                return
        # The head does its own last product. Its logits span a space no wider than its input.
        self._last_layer = None
        width = hidden.shape[1]
        noise = torch.randn(2 * width, width, generator=torch.Generator().manual_seed(0))
        logits = self._logits(noise.to(self._device) * hidden.std())
        self._biases = logits.mean(dim=0)
        self._weights = torch.linalg.svd(logits - self._biases, full_matrices=False).Vh[:width].T

    def _use_int8(self, probe: _Pass, hidden: Any, name: str) -> None:
        round_layers(self._body, lambda: self._hidden([probe]))
        centre = hidden.mean(dim=0)
        likeness = torch.cosine_similarity(self._hidden([probe]) - centre, hidden - centre).mean()
        if not likeness > _LEAST_LIKENESS:
            raise Error(
                f"8-bit numbers change the results of {name} too much; set its precision to "
                "float, as with --set pretrained.precision=float"
            )
