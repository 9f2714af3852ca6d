"""Sums a dense field where it lies, on the GPU if it is there, so that only its likeliest voxels need be sent."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

from ._arrays import Array, is_tensor, to_numpy

_LISTED_VOXELS = 8192
_LEADER_BYTES = 128 << 10


class DenseField:
    """Scores as width x I x J x K, in NumPy or PyTorch. Voxels are counted in C order."""

    def __init__(self, values: Array, scale: float) -> None:
        if values.ndim == 5 and values.shape[0] != 1:
            raise ValueError(f"the field has a batch of {values.shape[0]}, and the policy was given one observation")
        self._library: Any = sys.modules["torch"] if is_tensor(values) else np
        self._shape = tuple(values.shape[-3:])
        self._columns = values.reshape(values.shape[-4], -1)
        self._scale = scale
        self.is_complex = "complex" in str(values.dtype)
        self.width: int = values.shape[-4] * (2 if self.is_complex else 1)

    def _floats(self, array: Array) -> Array:
        if self._library is np:
            return np.asarray(array, dtype=np.float32)
        return self._library.as_tensor(array, device=self._columns.device).float()

    def rows(self, voxels: slice | np.ndarray) -> Array:
        """One for each voxel. A complex number takes two places."""
        rows = self._columns[:, voxels].T
        if self.is_complex:
            rows = self._library.stack([rows.real, rows.imag], -1).reshape(len(rows), -1)
        return self._floats(rows)

    def _sum(self, table: np.ndarray | None, voxels: np.ndarray | None = None) -> np.ndarray:
        """Each voxel's log marginal, its best score, and what a narrow peak between the samples might reach.

        `table` turns coefficients into scores.
        """
        library = self._library
        count = self._columns.shape[1] if voxels is None else len(voxels)
        to_scores = None if table is None else self._floats(self._scale * table.T)
        to_mean = None if to_scores is None else to_scores.mean(1)
        # A block stays in a processor's cache; a GPU wants far more at once.
        numbers = 1 << 26 if getattr(self._columns, "is_cuda", False) else 1 << 19
        block = max(16, numbers // (self.width if table is None else len(table)))
        parts = []
        for start in range(0, count, block):
            rows = self.rows(slice(start, start + block) if voxels is None else voxels[start : start + block])
            # Minus infinity masks a logit.
            scores = (self._scale * rows).clip(-1e30, None) if to_scores is None else rows @ to_scores
            best = library.amax(scores, 1)
            hope = best if to_mean is None else 1.5 * best - 0.5 * (rows @ to_mean)
            scores -= best[:, None]
            # The floor keeps denormal numbers, which are slow, out of the sum.
            library.exp(library.clip(scores, -60, None, out=scores), out=scores)
            parts.append(library.stack([best + library.log(scores.mean(1)), best, hope]))
        return to_numpy((np.concatenate if library is np else library.cat)(parts, 1))

    def digest(self, tables: tuple[np.ndarray, np.ndarray] | None) -> dict[str, Array]:
        """`tables` sample coefficients on a coarse and a fine grid of rotations. Logits need none."""
        sums = self._sum(tables[0] if tables else None)
        finite = np.isfinite(sums).all(0)
        count = int(finite.sum())
        if count == 0:
            raise ValueError("the field holds NaN or infinity at every voxel")
        sums[:, ~finite] = -np.inf
        if tables:
            likely = np.unique([_largest(row, min(count, _LISTED_VOXELS // 2)) for row in sums])
            sums[:, likely] = self._sum(tables[1], likely)
        marginal = sums[0].astype(np.float64) - sums[0].max()
        listed = _largest(marginal, min(count, _LISTED_VOXELS))
        each = min(count, 64, max(1, _LEADER_BYTES // (8 * self.width)))
        leaders = np.unique([_largest(row, each) for row in sums[1:]])
        return {
            "digest_voxels": listed.astype(np.int32),
            "digest_log_probability": (marginal[listed] - np.log(np.exp(marginal).sum())).astype(np.float32),
            "digest_leaders": leaders.astype(np.int32),
            "rows": self.rows(leaders),
            **({} if finite.all() else {"digest_not_finite": np.flatnonzero(~finite).astype(np.int32)}),
        }


def _largest(values: np.ndarray, count: int) -> np.ndarray:
    """Their indices, rising. Of equal values the first are taken, as argmax takes them."""
    if count >= len(values):
        return np.arange(len(values))
    least = np.partition(values, -count)[-count]
    above = np.flatnonzero(values > least)
    return np.union1d(above, np.flatnonzero(values == least)[: count - len(above)])
