"""The part of `export` that needs PyTorch."""

from __future__ import annotations

import io
import json
import warnings
import zipfile
from pathlib import Path
from typing import Any, Callable, Sequence, Tuple

import numpy as np
import torch
from torch import Tensor, nn

from ._arrays import Array, replacing, to_numpy, write_npz
from ._fields import Field, Pick, Place, arrays_of

Tensors = Tuple[Tensor, ...]
Runner = Callable[..., Sequence[Tensor]]


_ADVICE = "Keep to tensor operations, with no .item(), NumPy or branch on the data; or use fourtran.serve"
_EXITS = {"__bool__", "__int__", "__float__", "__index__", "__array__", "item", "tolist", "numpy"}


class _FromPoints(Tensor):
    """Whatever is computed from the observation. A trace would keep the sample's value of any that Python reads."""

    @classmethod
    def __torch_function__(cls, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if getattr(func, "__name__", "") in _EXITS:
            raise ValueError(f"Python reads a value that depends on the points here, by {func.__name__}. {_ADVICE}")
        return Tensor.__torch_function__.__func__(cls, func, types, args, kwargs)  # type: ignore[attr-defined]


class _Head(nn.Module):
    """One of the user's functions, as a module that owns the networks it calls and returns its field's tensors."""

    def __init__(self, name: str, function: Callable[..., Field], sample: Tensors) -> None:
        super().__init__()
        self.name, self.sample = name, sample
        self.call = lambda *inputs: arrays_of(function(*inputs), f"what {name}() returns")
        called = [owner for owner in [getattr(function, "__self__", None)] if isinstance(owner, nn.Module)]
        with nn.modules.module.register_module_forward_pre_hook(lambda module, _: called.append(module)):
            self.described = self.call(*_copies(sample))
        inner = {id(part) for module in called for part in module.modules() if part is not module}
        self.networks = nn.ModuleList({id(module): module for module in called if id(module) not in inner}.values())
        self.outputs = [key for key, value in self.described.items() if isinstance(value, Tensor)]
        if not {"field", "logits", "position_logits", "poses"} & set(self.outputs):
            raise ValueError(f"{name}() must compute its field with PyTorch to be exported; or use fourtran.serve")
        self.call(*(tensor.as_subclass(_FromPoints) for tensor in _copies(sample)))

    def forward(self, *inputs: Tensor) -> Tensors:
        arrays = self.call(*inputs)
        return tuple(arrays[key] for key in self.outputs)


class _Heads(nn.Module):
    def __init__(self, heads: Sequence[_Head]) -> None:
        super().__init__()
        # Shared networks are owned once.
        self.networks = nn.ModuleList({id(part): part for head in heads for part in head.networks}.values())
        self.forwards = [head.forward for head in heads]

    def pick(self, points: Tensor, colors: Tensor) -> Tensors:
        return self.forwards[0](points, colors)

    def place(self, points: Tensor, colors: Tensor, pick: Tensor) -> Tensors:
        return self.forwards[1](points, colors, pick)


def _copies(tensors: Tensors) -> Tensors:
    return tuple(tensor.clone() for tensor in tensors)


def _trace(path: Path, heads: Sequence[_Head]) -> list[Runner]:
    with warnings.catch_warnings():
        # The tracer warns of whatever might be baked in, shapes too. The checks here find what was.
        warnings.simplefilter("ignore")
        samples = {head.name: _copies(head.sample) for head in heads}
        stream = io.BytesIO()
        torch.jit.save(torch.jit.trace_module(_Heads(heads), samples, check_trace=False), stream)
        path.write_bytes(stream.getvalue())
        loaded = torch.jit.load(io.BytesIO(stream.getvalue()))
    return [getattr(loaded, head.name) for head in heads]


def _compile(path: Path, heads: Sequence[_Head]) -> list[Runner]:
    from torch._inductor import aot_compile
    from torch._inductor.package.package import load_package, package_aoti

    files: dict[str, Any] = {}
    for head in heads:
        count = {0: torch.export.Dim.DYNAMIC}
        shapes = ((count, count, None)[: len(head.sample)],)
        program = torch.export.export(head, _copies(head.sample), dynamic_shapes=shapes)
        files[head.name] = aot_compile(program.module(), _copies(head.sample), options={"aot_inductor.package": True})
    package_aoti(str(path), files)
    return [load_package(str(path), head.name) for head in heads]


def _flat(output: Array) -> np.ndarray:
    array = to_numpy(output)
    return (np.stack([array.real, array.imag], -1) if np.iscomplexobj(array) else array).reshape(-1)


def _require_same(head: _Head, exported: Runner, inputs: Tensors, case: str) -> None:
    expected = head.call(*_copies(inputs))
    try:
        got = {**head.described, **dict(zip(head.outputs, exported(*_copies(inputs))))}
    except RuntimeError as error:
        raise ValueError(f"the exported {head.name}() fails {case}. {_ADVICE}") from error
    for key, value in expected.items():
        wanted, found = _flat(value), _flat(got[key])
        if key in head.outputs and wanted.shape == found.shape:
            size = np.abs(wanted[np.isfinite(wanted)].astype(np.float32)).max(initial=0)
            # Half of what the app allows when it replays the sample.
            same = np.allclose(found, wanted, 0, (1.5e-2 if value.element_size() == 2 else 1e-3) * size, equal_nan=True)
        else:
            same = np.array_equal(found, wanted)
        if not same:
            raise ValueError(
                f'the exported {head.name}() gives another "{key}" than Python does {case}. Is the model in eval mode, '
                f"and free of randomness? {_ADVICE}"
            )


def _manifest(heads: Sequence[_Head], declared: dict[str, object]) -> dict[str, Array]:
    header = {"version": 1, "device": heads[0].sample[0].device.type, **declared, "place_outputs": []}
    arrays: dict[str, Array] = dict(zip(["sample/points", "sample/colors", "sample/pick"], heads[-1].sample))
    for head in heads:
        header[f"{head.name}_outputs"] = head.outputs
        for key, value in head.described.items():
            if key not in head.outputs:
                arrays[f"{head.name}/{key}"] = value
                continue
            # A dense field is too large to keep whole: its largest numbers and a random few stand for it.
            flat = _flat(value)
            largest = np.argpartition(np.abs(flat.astype(np.float32)), -min(1024, len(flat)))[-1024:]
            index = np.union1d(largest, np.random.default_rng(0).integers(len(flat), size=4096))
            arrays[f"expected/{head.name}/{key}/index"] = index
            arrays[f"expected/{head.name}/{key}/value"] = flat[index]
    return {**arrays, "header": json.dumps(header)}


@torch.no_grad()
def write_export(
    path: Path, pick: Pick, place: Place | None, points: Array, colors: Array, declared: dict[str, object]
) -> None:
    cloud = tuple(torch.as_tensor(array).float().contiguous() for array in (points, colors))
    if cloud[0].shape != cloud[1].shape or cloud[0].shape[1:] != (3,) or len(cloud[0]) < 16:
        raise ValueError("points and colors must both be N x 3, with N at least 16")
    grasp = torch.eye(4, device=cloud[0].device)
    grasp[:3, 3] = cloud[0].mean(0)
    heads = [_Head("pick", pick, cloud)] + ([_Head("place", place, (*cloud, grasp))] if place else [])

    # Fewer points, moved and recoloured, and a turned pick: whatever the trace baked in shows as a difference.
    kept = torch.arange(len(cloud[0]), device=grasp.device) % 4 != 0
    other_grasp = grasp.clone()
    other_grasp[:3] = torch.cat([grasp[:3, [1, 2, 0]], grasp[:3, 3:] + 0.02], 1)
    other = (cloud[0][kept] + 0.013, 0.8 * cloud[1][kept], other_grasp)
    with replacing(path) as partial:
        for head, exported in zip(heads, (_trace if path.suffix == ".pt" else _compile)(partial, heads)):
            _require_same(head, exported, head.sample, "on the sample")
            _require_same(head, exported, other[: len(head.sample)], "on other points than the sample's")
        manifest = io.BytesIO()
        write_npz(manifest, _manifest(heads, declared), compress=True)
        with zipfile.ZipFile(partial, "a") as archive:
            # LibTorch wants every member under the archive's one folder.
            archive.writestr(archive.namelist()[0].split("/")[0] + "/extra/fourtran.npz", manifest.getvalue())
