"""Answers the app's requests with a live model."""

from __future__ import annotations

import faulthandler
import sys
import traceback
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Iterator

import numpy as np

from ._arrays import Array, to_numpy
from ._digest import DenseField
from ._fields import Field, Pick, Place, Symmetry, arrays_of, claims
from ._pipe import Pipe

_PROTOCOL = 1
_DENSE_KEYS = ("field", "logits", "position_logits")


@dataclass
class _Answer:
    """What is kept of a pick or a place, until the app has no more use for it."""

    inputs: list[np.ndarray]
    arrays: dict[str, Array]
    dense: DenseField | None

    @property
    def basis(self) -> tuple[str, int, bool] | None:
        """Which tables sample its coefficients."""
        if self.dense is None or "field" not in self.arrays:
            return None
        return str(self.arrays["convention"]), self.dense.width, self.dense.is_complex


@contextmanager
def _without_tf32() -> Iterator[None]:
    """TF32 keeps three digits, which would look like a broken symmetry."""
    backends = sys.modules["torch"].backends
    # PyTorch 2.9 renamed the switch, and refuses a mix of the two names.
    renamed = hasattr(backends, "fp32_precision")
    switches = [backends.cuda.matmul, backends.cudnn.conv if renamed else backends.cudnn]
    name, off = ("fp32_precision", "ieee") if renamed else ("allow_tf32", False)
    before = [getattr(switch, name) for switch in switches]
    for switch in switches:
        setattr(switch, name, off)
    try:
        yield
    finally:
        for switch, value in zip(switches, before):
            setattr(switch, name, value)


class _Server:
    def __init__(self, pick: Pick, place: Place | None, device: Any) -> None:
        self._functions: dict[str, Callable[..., Field] | None] = {"pick": pick, "place": place}
        self._device = device
        self._answers: dict[int, _Answer] = {}
        self._tables: dict[object, tuple[np.ndarray, np.ndarray]] = {}

    def reply(self, header: dict[str, Any], arrays: dict[str, np.ndarray]) -> tuple[dict[str, Any], dict[str, Array]]:
        for request in header["forget"]:
            self._answers.pop(request, None)
        if header["op"] == "pick":
            return self._answer(header, [arrays["points"], arrays["colors"]])
        earlier = self._answers[header["of"]]
        if header["op"] == "place":
            return self._answer(header, [*earlier.inputs, arrays["pick"]])
        if header["op"] == "array":
            return {}, {"values": earlier.arrays[header["key"]]}
        assert earlier.dense is not None
        if header["op"] == "rows":
            return {}, {"rows": earlier.dense.rows(arrays["voxels"].astype(np.int64))}
        self._tables[earlier.basis] = arrays["coarse"], arrays["fine"]
        return {}, earlier.dense.digest(self._tables[earlier.basis])

    def _answer(self, header: dict[str, Any], inputs: list[np.ndarray]) -> tuple[dict[str, Any], dict[str, Array]]:
        function = self._functions[header["op"]]
        assert function is not None
        # Copies, since a model may normalise its input in place.
        if self._device == "numpy":
            given = [array.copy() for array in inputs]
        else:
            given = [sys.modules["torch"].tensor(array, device=self._device) for array in inputs]
        with _without_tf32() if header.get("precise") and "torch" in sys.modules else nullcontext():
            arrays = arrays_of(function(*given), f"what {header['op']}() returns")
        scale = float(to_numpy(arrays["score_scale"]))
        dense = next((DenseField(arrays[key], scale) for key in _DENSE_KEYS if key in arrays), None)
        answer = self._answers[header["id"]] = _Answer(inputs, arrays, dense)

        held = {
            key: {"shape": list(value.shape), "complex": "complex" in str(value.dtype)}
            for key, value in arrays.items()
            if key in (*_DENSE_KEYS, "input") or key.startswith("stage_")
        }
        sent = {key: value for key, value in arrays.items() if key not in held}
        if dense is not None and (answer.basis is None or answer.basis in self._tables):
            sent.update(dense.digest(self._tables.get(answer.basis)))
        scores = next(arrays[key] for key in (*_DENSE_KEYS, "poses") if key in arrays)
        kind, device = str(scores.dtype).replace("torch.", ""), str(getattr(scores, "device", "cpu"))
        return {"held": held, "type": kind, "device": device}, sent


def _summary(error: BaseException) -> str:
    """One line, with the last place in the user's own code."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [
        at for at in frames if "site-packages" not in at.filename and Path(at.filename).parent != Path(__file__).parent
    ]
    where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    first_line = str(error).strip().partition("\n")[0]
    return f"{type(error).__name__}: {first_line[:400]}{where}"


def serve(
    pick: Pick,
    place: Place | None = None,
    *,
    device: Any = "cpu",
    symmetry: Symmetry = "SO(3)",
    resolution: tuple[float, float] | None = None,
) -> None:
    """Answers FourTran Studio until it closes. The app starts the script: `fourtran --serve "python script.py"`.

    `pick(points, colors)` and `place(points, colors, pick)` are given float32 tensors on `device`, without gradients,
    or NumPy arrays if `device` is "numpy". `symmetry` is the group under which the policy claims to be equivariant.
    `resolution` is how finely it places an action, in metres and degrees; by default, its own voxels and bins.
    """
    if device == "numpy":
        no_gradients: Any = nullcontext
    else:
        import torch

        no_gradients = torch.no_grad
    pipe = Pipe()
    faulthandler.enable()
    server = _Server(pick, place, device)
    pipe.send({"id": 0, "protocol": _PROTOCOL, "places": place is not None, **claims(symmetry, resolution)}, {})
    for request, arrays in pipe:
        try:
            with no_gradients():
                header, reply = server.reply(request, arrays)
            pipe.send({**header, "id": request["id"]}, reply, compress=request["op"] == "array")
        except BrokenPipeError:
            return
        except Exception as error:
            traceback.print_exc()
            pipe.send({"id": request["id"], "error": _summary(error)}, {})
