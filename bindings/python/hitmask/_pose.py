"""Poses and motions."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from . import _core
from ._arrays import Array, array_of
from ._values import PoseLike, Vec, VecLike


class Motion(NamedTuple):
    """A steady turn about a pivot, in the shape's own coordinates, that travels in a line."""

    move: VecLike = (0.0, 0.0)
    turn: float = 0.0
    pivot: VecLike = (0.0, 0.0)

    @staticmethod
    def between(start: PoseLike, end: PoseLike, pivot: VecLike = (0.0, 0.0)) -> "Motion":
        """Return the motion from one pose to another of the same scale, the short way round."""
        return Motion(*_core.motion_between(start, end, pivot))


class Pose(NamedTuple):
    """Any affine map: x' = a·x + c·y + pose.x, y' = b·x + d·y + pose.y."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    x: float = 0.0
    y: float = 0.0

    @staticmethod
    def at(x: float, y: float) -> "Pose":
        """Return the pose that only moves. Any call takes a plain (x, y) for it."""
        return Pose(x=x, y=y)

    @staticmethod
    def make(
        x: float = 0.0,
        y: float = 0.0,
        angle: float = 0.0,
        scale: float | VecLike = 1.0,
        pivot: VecLike = (0.0, 0.0),
    ) -> "Pose":
        """Take away the pivot, scale, turn, then move, so that the pivot lands on (x, y).

        The angle is in radians, and clockwise on a screen. A negative scale flips.
        """
        return _core.pose_make(Pose, x, y, angle, scale, pivot)

    @staticmethod
    def make_many(
        x: float | Iterable[float] = 0.0,
        y: float | Iterable[float] = 0.0,
        angle: float | Iterable[float] = 0.0,
        scale_x: float | Iterable[float] = 1.0,
        scale_y: float | Iterable[float] = 1.0,
        pivot_x: float | Iterable[float] = 0.0,
        pivot_y: float | Iterable[float] = 0.0,
    ) -> Array[tuple[float, ...]]:
        """Return an array of poses, made as `make` would, from arrays or single numbers."""
        columns = (x, y, angle, scale_x, scale_y, pivot_x, pivot_y)
        return array_of(_core.pose_make_many(*map(_column, columns)), "d", 6)

    def compose(self, inner: PoseLike) -> "Pose":
        """Return the pose that applies `inner` first, and then this one."""
        return Pose(*_core.pose_compose(self, inner))

    def invert(self) -> "Pose | None":
        """Return the pose that undoes this one, or None if this one has no area."""
        inverse = _core.pose_invert(self)
        return Pose(*inverse) if inverse else None

    def apply(self, point: VecLike) -> Vec:
        """Return where a point lands."""
        return _core.pose_apply(self, point)

    def during(self, motion: Motion, time: float) -> "Pose":
        """Return where a motion has taken this pose at a time from 0 to 1."""
        return Pose(*_core.pose_during(self, motion, time))


def count_rows(*columns: Any) -> int:
    """Return the length of the first that has one, or else 1."""
    return next((len(column) for column in columns if hasattr(column, "__len__")), 1)


def _column(value: Any) -> Any:
    return value if isinstance(value, Iterable) else (value,)
