"""Questions about two placed shapes."""

import math
import struct
from array import array
from collections.abc import Sequence
from typing import Any

from . import _core
from ._arrays import Array, array_of
from ._batches import Hits
from ._pose import Motion, count_rows
from ._shape import Shape
from ._values import (
    Box,
    Distance,
    Hit,
    PoseLike,
    Poses,
    Push,
    Relations,
    Shared,
    Vec,
    VecLike,
    Vecs,
)


def relate(a: Shape, at_a: PoseLike, b: Shape, at_b: PoseLike = None) -> Relations:
    """Return every relation at once."""
    bits = _core.relate(a, at_a, b, at_b)
    return Relations(*(bool(bits >> place & 1) for place in range(len(Relations._fields))))


def overlaps_batch(
    a: Shape | Sequence[Shape], at_a: Poses, b: Shape | Sequence[Shape], at_b: Poses = None
) -> Array[bool]:
    """Return an array of bools: `overlaps` for each pair, and quicker.

    Each side is a list of shapes or one shape for all the pairs, and a pose for each pair or None.
    With one shape on both sides, the poses give the count, so an array of them must be in rows.
    """
    count = count_rows(a, b, at_a, at_b)
    shapes_a, shapes_b = ((it,) * count if isinstance(it, Shape) else it for it in (a, b))
    return array_of(_core.overlaps_batch(shapes_a, at_a, shapes_b, at_b), "?")


def overlapping_members(a: Shape, at_a: PoseLike, b: Shape, at_b: PoseLike = None) -> list[int]:
    """Return the members of the group or tile grid a that overlap b, lowest first."""
    return memoryview(_core.overlapping_members(a, at_a, b, at_b)).cast("i").tolist()


def shared(a: Shape, at_a: PoseLike, b: Shape, at_b: PoseLike = None) -> Shared | None:
    """Return the shared area and its bounds, or None where that area is 0."""
    found = _core.shared(a, at_a, b, at_b)
    return Shared(found[0], Box(*found[1])) if found else None


def shared_point(a: Shape, at_a: PoseLike, b: Shape, at_b: PoseLike = None) -> Vec | None:
    """Return one point that a and b share, or None if they are apart."""
    return _core.shared_point(a, at_a, b, at_b)


def distance(
    a: Shape, at_a: PoseLike, b: Shape, at_b: PoseLike = None, limit: float = math.inf
) -> Distance | None:
    """Return the gap and the nearest points, or None if it is over `limit` or a shape is empty."""
    found = _core.distance(a, at_a, b, at_b, limit)
    return Distance(*found) if found else None


def push(a: Shape, at_a: PoseLike, b: Shape, at_b: PoseLike = None) -> Push | None:
    """Return a move of a that ends the overlap, or None if they do not overlap."""
    found = _core.push(a, at_a, b, at_b)
    return Push(*found) if found else None


def sweep(
    a: Shape,
    at_a: PoseLike,
    move_a: VecLike,
    b: Shape,
    at_b: PoseLike = None,
    move_b: VecLike = (0.0, 0.0),
) -> Hit | None:
    """Return when the moving a would begin to overlap the moving b, or None if it never does.

    Sliding along an edge, leaving it, or ending in a touch is no hit.
    """
    found = _core.sweep(a, at_a, move_a, b, at_b, move_b)
    return Hit(*found) if found else None


def ray(start: VecLike, move: VecLike, shape: Shape, pose: PoseLike = None) -> Hit | None:
    """Return the sweep of a point, from `start` to `start` + `move`, against the shape as b."""
    found = _core.ray(start, move, shape, pose)
    return Hit(*found) if found else None


def ray_batch(starts: Vecs, moves: Vecs, shape: Shape, pose: PoseLike = None) -> Hits:
    """Return `ray` for each start and move, and quicker. A miss has an infinite `time`."""
    return Hits(_core.cast_batch(None, starts, moves, shape, pose))


def sweep_batch(
    shapes: Shape | Sequence[Shape], poses: Poses, moves: Vecs, shape: Shape, pose: PoseLike = None
) -> Hits:
    """Return `sweep` for each of the shapes, or for one shape by each move, against a still one."""
    return Hits(_core.cast_batch(shape_for_each_move(shapes, moves), poses, moves, shape, pose))


def shape_for_each_move(shapes: Shape | Sequence[Shape], moves: Any) -> Sequence[Shape]:
    """Return the shapes, or one shape once for each move, whether those are in rows or flat."""
    if not isinstance(shapes, Shape):
        return tuple(shapes)
    is_flat = isinstance(moves, array) or getattr(moves, "ndim", 2) == 1
    return (shapes,) * (len(moves) // 2 if is_flat else len(moves))


def sight(
    eye: VecLike,
    radius: float,
    shape: Shape,
    pose: PoseLike = None,
    *,
    direction: float = 0.0,
    spread: float = 0.0,
    tolerance: float = 0.0,
) -> list[Vec]:
    """Return the visibility polygon: the eye, and then all that it sees, by rising angle.

    `spread` is the whole angle of a cone about `direction`, and 0 is all round. Curves are chords
    within `tolerance`; 0 is 1/1000 of their radius. An eye inside the shape sees nothing.
    """
    return corners_of(_core.sight(eye, radius, (direction, spread, tolerance), shape, pose))


def corners_of(block: bytes) -> list[Vec]:
    """Return packed points as a list."""
    return [(x, y) for x, y in struct.iter_unpack("2d", block)]


def sweep_turning(
    a: Shape,
    at_a: PoseLike,
    motion_a: Motion | None,
    b: Shape,
    at_b: PoseLike = None,
    motion_b: Motion | None = None,
    tolerance: float = 0.01,
) -> Hit | None:
    """Return `sweep` for shapes that turn too.

    The time is never late, and early by no more than lets any point travel `tolerance`.
    """
    still = Motion()
    found = _core.sweep_turning(a, at_a, motion_a or still, b, at_b, motion_b or still, tolerance)
    return Hit(*found) if found else None
