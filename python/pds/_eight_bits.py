"""Computes a model's linear layers with 8-bit whole numbers, which a CPU does twice as fast.

Each piece of a text has a scale of its own, so its vector does not depend on the rest of the batch.
"""

import contextlib
import platform
import threading
from collections.abc import Callable, Iterator
from typing import Any

import torch

# An input is a byte from 1 to 255, with this for 0.
_ZERO = 128
# Without VNNI, a processor adds two products in 16 bits. 2 * 255 * 63 still fits.
_LARGEST_WEIGHT = 63
# A channel is an outlier if it is usually this many times the root mean square of all.
_OUTLIER = 4

# The slots of this thread's batch, and what it rounded last.
_thread = threading.local()


class _Rounding:
    """Rounds an input once for all the layers that share it, such as query, key and value.

    A few channels of a transformer are always large, and would leave few levels to the others. So
    half of their size moves into the weights (Xiao et al. 2023, SmoothQuant).
    """

    def __init__(self, example: Any) -> None:
        sizes = example.flatten(end_dim=-2).abs()
        usual = sizes.median(dim=0).values / sizes.square().mean(dim=1).median().sqrt()
        self.shrinking = usual.clamp(min=1).rsqrt() if usual.max() > _OUTLIER else None
        self._zero = torch.tensor(_ZERO + 0.5, device=example.device)

    def __call__(self, given: Any) -> tuple[Any, Any]:
        """A row of bytes for each piece, and each row's scale."""
        if getattr(_thread, "given", None) is not given or _thread.rounding is not self:
            rows = given.flatten(end_dim=-2)
            if self.shrinking is not None:
                rows = rows * self.shrinking
            largest = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True))
            scales = largest.clamp(min=1e-30) / (_ZERO - 1)
            _thread.rows = torch.addcmul(self._zero, rows, 1 / scales).to(torch.uint8)
            _thread.given, _thread.rounding, _thread.scales = given, self, scales
        return _thread.rows, _thread.scales


def plain_product(weights: Any, scales: Any) -> Callable[[Any], Any]:
    """From rows of bytes to their products with the `weights`, each row of which has a scale."""
    return lambda rows: (rows.float() - _ZERO) @ weights.T * scales


def fast_product(weights: Any, scales: Any) -> Callable[[Any], Any]:
    """The same by oneDNN, on an x86 processor."""
    packed = torch.ops.onednn.qlinear_prepack(weights.to(torch.int8), None)
    zeros = torch.zeros(len(weights), dtype=torch.long)
    return lambda rows: torch.ops.onednn.qlinear_pointwise(
        rows, 1.0, _ZERO, packed, scales, zeros, None, 1.0, 0, torch.float32, "none", [], ""
    )


class _Layer:
    """Takes the place of a linear layer's `forward`."""

    def __init__(self, layer: Any, rounding: _Rounding) -> None:
        weights = layer.weight if rounding.shrinking is None else layer.weight / rounding.shrinking
        scales = weights.abs().amax(1).clamp(min=1e-30) / _LARGEST_WEIGHT
        is_x86 = weights.is_cpu and platform.machine() == "x86_64"
        make_product = fast_product if is_x86 else plain_product
        self._product = make_product((weights / scales[:, None]).round(), scales)
        self._bias = torch.zeros_like(scales) if layer.bias is None else layer.bias
        self._rounding = rounding
        self.serves_slots_alone = False

    def __call__(self, given: Any) -> Any:
        slots = getattr(_thread, "slots", None)
        if not self.serves_slots_alone or slots is None or slots.shape != given.shape[:-1]:
            return self._apply(given)
        outputs = given.new_zeros((*slots.shape, len(self._bias)))
        outputs[slots] = self._apply(given[slots])
        return outputs

    def _apply(self, given: Any) -> Any:
        rows, scales = self._rounding(given)
        products = self._product(rows)
        torch.addcmul(self._bias, products, scales, out=products)
        return products.view(*given.shape[:-1], -1)


@contextlib.contextmanager
def only_for(slots: Any) -> Iterator[None]:
    """`slots` has a truth value for each piece of a batch: whether its result will be read."""
    _thread.slots = slots
    try:
        yield
    finally:
        vars(_thread).clear()


def round_layers(model: Any, run_example: Callable[[], Any]) -> None:
    """Changes each linear layer of the `model` that `run_example` goes through.

    That gives the results of some of its pieces, within `only_for`.
    """
    inputs: dict[Any, Any] = {}

    def keep(layer: Any, given: Any) -> None:
        inputs.setdefault(layer, given[0])

    layers = [layer for layer in model.modules() if type(layer) is torch.nn.Linear]
    hooks = [layer.register_forward_pre_hook(keep) for layer in layers]
    run_example()
    for hook in hooks:
        hook.remove()
    roundings = {id(example): _Rounding(example) for example in inputs.values()}
    for layer, example in inputs.items():
        layer.forward = _Layer(layer, roundings[id(example)])

    # After the last attention no piece affects another, so those that are no slots can be skipped.
    expected = run_example()
    for layer in reversed(inputs):
        layer.forward.serves_slots_alone = True
        if not torch.equal(run_example(), expected):
            layer.forward.serves_slots_alone = False
            break
