"""The forms that a policy's answer can take. Each is a set of named arrays, which the app interprets."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Callable, Literal, Mapping

from ._arrays import Array, is_tensor, to_numpy

Convention = Literal["fourtran", "escnn", "e3nn", "e3nn-irreps", "complex"]
Symmetry = Literal["SO(3)", "SO(2)"]
_COEFFICIENT_COUNTS = [n * (4 * n * n - 1) // 3 for n in range(1, 18)]


@dataclass(frozen=True)
class Grid:
    """Where an array's voxels lie in the world."""

    center: Array
    """Of the whole grid, as x, y, z."""
    voxel_size: float
    axes: str = "x,y,z"
    """Where the array's three spatial axes point. escnn's are "-z,-y,x"."""


class Field:
    """Scores of gripper poses, with probability proportional to exp(score_scale * score).

    `input` is the grid that the network was given, with any colours in its first three channels. `stages` are named
    grids from inside it. Both are channels x I x J x K, cover the field's space, and are sent only when looked at.
    The gripper's pose is (x, R) @ `gripper_offset`, which lets a field be relative to the pick, or use another frame.
    """

    def __init__(
        self,
        arrays: Mapping[str, Array],
        grid: Grid | None,
        score_scale: float,
        gripper_offset: Array,
        input: Array,
        stages: Mapping[str, Array] | None,
    ) -> None:
        given = {**arrays, "score_scale": score_scale, "gripper_offset": gripper_offset, "input": input}
        if grid is not None:
            given.update(center=grid.center, voxel_size=grid.voxel_size, axes=grid.axes)
        given.update({f"stage_{name}": stage for name, stage in (stages or {}).items()})
        self.arrays: dict[str, Array] = {key: _as_array(value) for key, value in given.items() if value is not None}


def _as_array(value: Array) -> Array:
    return value if is_tensor(value) else to_numpy(value)


def _with_axes(values: Array, name: str, ranks: tuple[int, ...], form: str) -> Array:
    values = _as_array(values)
    if values.ndim not in ranks:
        raise ValueError(f"{name} have shape {tuple(values.shape)}, and must be {form}")
    return values


class Coefficients(Field):
    """Wigner-D coefficients at each voxel, as N x I x J x K, where N is 1, 10, 35, 84, 165, ..."""

    def __init__(
        self,
        values: Array,
        convention: Convention,
        grid: Grid,
        *,
        score_scale: float = 1.0,
        gripper_offset: Array = None,
        input: Array = None,
        stages: Mapping[str, Array] | None = None,
    ) -> None:
        values = _with_axes(values, "the coefficients", (4, 5), "N x I x J x K")
        if int(values.shape[-4]) not in _COEFFICIENT_COUNTS:
            form = "N x I x J x K, with N first, and one of 1, 10, 35, 84, 165, ..."
            raise ValueError(f"the coefficients have shape {tuple(values.shape)}, and must be {form}")
        arrays = {"field": values, "convention": convention}
        super().__init__(arrays, grid, score_scale, gripper_offset, input, stages)


class RotationLogits(Field):
    """Logits as K x I x J x K', for the K matrices of `rotations`, which is K x 3 x 3."""

    def __init__(
        self,
        logits: Array,
        rotations: Array,
        grid: Grid,
        *,
        score_scale: float = 1.0,
        gripper_offset: Array = None,
        input: Array = None,
        stages: Mapping[str, Array] | None = None,
    ) -> None:
        arrays = {"logits": _with_axes(logits, "the logits", (4, 5), "rotations x I x J x K"), "rotations": rotations}
        super().__init__(arrays, grid, score_scale, gripper_offset, input, stages)


class EulerHeads(Field):
    """PerAct's action: I x J x K position logits, and 3 x B logits of the angles about the fixed x, y and z axes.

    Bin b stands for 360 b / B - 180 degrees.
    """

    def __init__(
        self,
        position_logits: Array,
        euler_logits: Array,
        grid: Grid,
        *,
        score_scale: float = 1.0,
        gripper_offset: Array = None,
        input: Array = None,
        stages: Mapping[str, Array] | None = None,
    ) -> None:
        positions = _with_axes(position_logits, "the position logits", (3, 4, 5), "I x J x K")
        if any(side != 1 for side in positions.shape[:-3]):
            raise ValueError(f"the position logits have shape {tuple(positions.shape)}, and must be of one observation")
        arrays = {"position_logits": positions.reshape(1, *positions.shape[-3:]), "euler_logits": euler_logits}
        super().__init__(arrays, grid, score_scale, gripper_offset, input, stages)


class Poses(Field):
    """One 4 x 4 gripper pose, or N of them with a logit each. `grid` only places `input` and `stages`."""

    def __init__(
        self,
        poses: Array,
        scores: Array = None,
        grid: Grid | None = None,
        *,
        score_scale: float = 1.0,
        gripper_offset: Array = None,
        input: Array = None,
        stages: Mapping[str, Array] | None = None,
    ) -> None:
        poses = _with_axes(poses, "the poses", (2, 3), "4 x 4 or N x 4 x 4").reshape(-1, *_as_array(poses).shape[-2:])
        arrays = {"poses": poses, "scores": [0.0] * poses.shape[0] if scores is None else scores}
        super().__init__(arrays, grid, score_scale, gripper_offset, input, stages)


# These take N x 3 world points and N x 3 colours from 0 to 1; the second also takes the pick, as a 4 x 4 pose.
Pick = Callable[[Any, Any], Field]
Place = Callable[[Any, Any, Any], Field]


def claims(symmetry: Symmetry, resolution: tuple[float, float] | None) -> dict[str, object]:
    """What a policy declares about itself, as the app reads it."""
    return {"symmetry": symmetry, "resolution": resolution and dict(zip(("metres", "degrees"), map(float, resolution)))}


def arrays_of(field: object, source: str) -> dict[str, Array]:
    if not isinstance(field, Field):
        forms = "fourtran.Coefficients, RotationLogits, EulerHeads or Poses"
        raise TypeError(f"{source} must be one of {forms}, not {type(field).__name__}")
    return dict(field.arrays)
