"""Brings a Python policy, its fields and its rollouts into FourTran Studio.

Lengths are metres, and Z is up. A gripper's origin is between its fingertips.
It approaches along +z and closes along y.
"""

from ._export import export
from ._fields import Coefficients, EulerHeads, Field, Grid, Poses, RotationLogits
from ._files import log_step, save_field
from ._serve import serve

__all__ = [
    "Coefficients",
    "EulerHeads",
    "Field",
    "Grid",
    "Poses",
    "RotationLogits",
    "export",
    "log_step",
    "save_field",
    "serve",
]
