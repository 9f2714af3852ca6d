"""Fields and rollouts as files, which open without the model."""

from __future__ import annotations

import os
import re
from pathlib import Path

from ._arrays import Array, replacing, write_npz
from ._fields import Field, arrays_of

_PLACE = "place_"


def _write(path: Path, pick: Field | None, place: Field | None, rest: dict[str, Array], compress: bool) -> Path:
    if place is not None and pick is None:
        raise ValueError("a place field needs its pick's; fourtran.Poses(pick) will do")
    if rest["colors"] is not None and rest["points"] is None:
        raise ValueError("colors need their points")
    arrays = {key: value for key, value in rest.items() if value is not None}
    if pick is not None:
        arrays.update(arrays_of(pick, "the pick's field"))
    if place is not None:
        arrays.update({_PLACE + key: value for key, value in arrays_of(place, "the place's field").items()})
    with replacing(path) as partial, partial.open("wb") as file:
        write_npz(file, arrays, compress)
    return path


def save_field(
    path: str | os.PathLike[str],
    pick: Field,
    place: Field | None = None,
    *,
    points: Array = None,
    colors: Array = None,
    compress: bool = False,
) -> Path:
    """Writes an .npz that says how it is to be read, with the observation if that is given.

    The file is replaced at once, so it can be watched while training writes it again and again.
    """
    if Path(path).suffix.lower() != ".npz":
        raise ValueError(f"{path}: a field is saved as .npz")
    return _write(Path(path), pick, place, {"points": points, "colors": colors}, compress)


_last_steps: dict[Path, int] = {}


def _next_step(folder: Path) -> Path:
    """Lists the folder only if it is not as the last call left it, or a long rollout would slow with every step."""

    def path_of(number: int) -> Path:
        return folder / f"step_{number:05d}.npz"

    last = _last_steps.get(folder.absolute())
    if last is None or not path_of(last).exists() or path_of(last + 1).exists():
        names = (re.fullmatch(r"step_(\d+)\.npz", path.name) for path in folder.glob("step_*.npz"))
        last = max((int(name[1]) for name in names if name), default=-1)
    _last_steps[folder.absolute()] = last + 1
    return path_of(last + 1)


def log_step(
    folder: str | os.PathLike[str],
    points: Array,
    colors: Array = None,
    *,
    pick_field: Field | None = None,
    place_field: Field | None = None,
    executed_pick: Array = None,
    executed_place: Array = None,
    expert_pick: Array = None,
    expert_place: Array = None,
    success: bool | None = None,
    compress: bool = False,
) -> Path:
    """Adds one step of a rollout to `folder`, after any that are there. Poses are 4 x 4. Returns the new file."""
    rest = {
        "points": points,
        "colors": colors,
        "executed_pick": executed_pick,
        "executed_place": executed_place,
        "pick": expert_pick,
        "place": expert_place,
        "success": success,
    }
    return _write(_next_step(Path(folder)), pick_field, place_field, rest, compress)
