"""Asking a world."""

import math
import struct
from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, TypeAlias, get_args

from . import _core
from ._batches import BodyHits
from ._questions import corners_of, shape_for_each_move
from ._shape import Shape
from ._values import PoseLike, Poses, Vec, VecLike, Vecs, index_of
from ._world_values import BodyDistance, BodyEdge, BodyHit

Skip: TypeAlias = int | Iterable[int] | None
Accept: TypeAlias = Callable[[int, int | None], object] | None
# In the order of the HM_ONE_WAY values.
OneWay: TypeAlias = Literal["solid", "absent", "from_above"]
_ONE_WAYS: tuple[OneWay, ...] = get_args(OneWay)
UP = (0.0, -1.0)


def body_hit(found: tuple[int, tuple[Any, ...]]) -> BodyHit:
    """Return the core's id and hit as one."""
    return BodyHit(found[0], *found[1])


class WorldQueries:
    """The queries of `World`, which describes the filter that each takes."""

    __slots__ = ("_world",)
    _world: _core.World

    def _filtered(
        self, layers: int, skip: Skip, accept: Accept, one_way: OneWay, up: VecLike
    ) -> tuple[Any, ...]:
        rule = 0 if one_way == "solid" else index_of(one_way, _ONE_WAYS, "one_way")
        return self._world, layers, skip, accept, rule, up

    def sync(self) -> None:
        """Bring the indexes up to date now, as the first query after a change would."""
        _core.world_sync(self._world)

    def at_point(
        self,
        point: VecLike,
        *,
        layers: int = 0,
        skip: Skip = 0,
        accept: Accept = None,
        one_way: OneWay = "solid",
        up: VecLike = UP,
    ) -> "array[int]":
        """Return the bodies at a point. On the line between flush bodies, it is in just one."""
        asked = self._filtered(layers, skip, accept, one_way, up)
        return array("Q", _core.world_at_point(point, asked))

    def overlapping(
        self,
        shape: Shape,
        pose: PoseLike = None,
        *,
        layers: int = 0,
        skip: Skip = 0,
        accept: Accept = None,
        one_way: OneWay = "solid",
        up: VecLike = UP,
    ) -> "array[int]":
        """Return the bodies that overlap a shape."""
        asked = self._filtered(layers, skip, accept, one_way, up)
        return array("Q", _core.world_overlapping(shape, pose, asked))

    def within(
        self,
        shape: Shape,
        pose: PoseLike = None,
        *,
        layers: int = 0,
        skip: Skip = 0,
        accept: Accept = None,
        one_way: OneWay = "solid",
        up: VecLike = UP,
    ) -> "array[int]":
        """Return the bodies that a shape contains."""
        asked = self._filtered(layers, skip, accept, one_way, up)
        return array("Q", _core.world_within(shape, pose, asked))

    def nearest(
        self,
        shape: Shape,
        pose: PoseLike = None,
        limit: float = math.inf,
        *,
        layers: int = 0,
        skip: Skip = 0,
        accept: Accept = None,
        one_way: OneWay = "solid",
        up: VecLike = UP,
    ) -> BodyDistance | None:
        """Return the body nearest to a shape, or None if there is none within `limit`."""
        asked = self._filtered(layers, skip, accept, one_way, up)
        found = _core.world_nearest(shape, pose, limit, asked)
        return BodyDistance(found[0], *found[1]) if found else None

    def nearest_k(
        self,
        shape: Shape,
        pose: PoseLike,
        k: int,
        limit: float = math.inf,
        *,
        layers: int = 0,
        skip: Skip = 0,
        accept: Accept = None,
        one_way: OneWay = "solid",
        up: VecLike = UP,
    ) -> list[BodyDistance]:
        """Return at most `k` bodies within `limit` of a shape, nearest first."""
        asked = self._filtered(layers, skip, accept, one_way, up)
        found = _core.world_nearest_k(shape, pose, k, limit, asked)
        return [BodyDistance(id, *gap) for id, gap in found]

    def ray(
        self,
        start: VecLike,
        move: VecLike,
        *,
        layers: int = 0,
        skip: Skip = 0,
        accept: Accept = None,
        one_way: OneWay = "solid",
        up: VecLike = UP,
    ) -> BodyHit | None:
        """Return the first body that a moving point hits, or None."""
        asked = self._filtered(layers, skip, accept, one_way, up)
        found = _core.world_ray(start, move, asked)
        return body_hit(found) if found else None

    def ray_any(
        self,
        start: VecLike,
        move: VecLike,
        *,
        layers: int = 0,
        skip: Skip = 0,
        accept: Accept = None,
        one_way: OneWay = "solid",
        up: VecLike = UP,
    ) -> bool:
        """Return whether a moving point hits anything, for line of sight."""
        asked = self._filtered(layers, skip, accept, one_way, up)
        return _core.world_ray_any(start, move, asked)

    def ray_all(
        self,
        start: VecLike,
        move: VecLike,
        *,
        layers: int = 0,
        skip: Skip = 0,
        accept: Accept = None,
        one_way: OneWay = "solid",
        up: VecLike = UP,
    ) -> list[BodyHit]:
        """Return every body that a moving point hits, earliest first."""
        asked = self._filtered(layers, skip, accept, one_way, up)
        return list(map(body_hit, _core.world_ray_all(start, move, asked)))

    def sweep(
        self,
        shape: Shape,
        pose: PoseLike,
        move: VecLike,
        *,
        layers: int = 0,
        skip: Skip = 0,
        accept: Accept = None,
        one_way: OneWay = "solid",
        up: VecLike = UP,
    ) -> BodyHit | None:
        """Return the first body that a moving shape hits, or None."""
        asked = self._filtered(layers, skip, accept, one_way, up)
        found = _core.world_sweep(shape, pose, move, asked)
        return body_hit(found) if found else None

    def sweep_all(
        self,
        shape: Shape,
        pose: PoseLike,
        move: VecLike,
        *,
        layers: int = 0,
        skip: Skip = 0,
        accept: Accept = None,
        one_way: OneWay = "solid",
        up: VecLike = UP,
    ) -> list[BodyHit]:
        """Return every body that a moving shape hits, earliest first."""
        asked = self._filtered(layers, skip, accept, one_way, up)
        return list(map(body_hit, _core.world_sweep_all(shape, pose, move, asked)))

    def ray_batch(
        self,
        starts: Vecs,
        moves: Vecs,
        *,
        skips: Iterable[int] | None = None,
        layers: int = 0,
        skip: Skip = 0,
        one_way: OneWay = "solid",
        up: VecLike = UP,
    ) -> BodyHits:
        """Return `ray` for each start and move. `skips` has a body to leave out for each."""
        asked = self._filtered(layers, skip, None, one_way, up)
        return BodyHits(_core.world_cast_batch(None, starts, moves, skips, asked))

    def sweep_batch(
        self,
        shapes: Shape | Sequence[Shape],
        poses: Poses,
        moves: Vecs,
        *,
        skips: Iterable[int] | None = None,
        layers: int = 0,
        skip: Skip = 0,
        one_way: OneWay = "solid",
        up: VecLike = UP,
    ) -> BodyHits:
        """Return `sweep` for each of the shapes, or one by each move, as `ray_batch` does."""
        asked = self._filtered(layers, skip, None, one_way, up)
        each = shape_for_each_move(shapes, moves)
        return BodyHits(_core.world_cast_batch(each, poses, moves, skips, asked))

    def sight(
        self,
        eye: VecLike,
        radius: float,
        *,
        direction: float = 0.0,
        spread: float = 0.0,
        tolerance: float = 0.0,
        layers: int = 0,
        skip: Skip = 0,
        accept: Accept = None,
        one_way: OneWay = "solid",
        up: VecLike = UP,
    ) -> list[Vec]:
        """Return the visibility polygon, as `hitmask.sight` does. Skip the viewer's own body."""
        asked = self._filtered(layers, skip, accept, one_way, up)
        return corners_of(_core.world_sight(eye, radius, (direction, spread, tolerance), asked))

    def edges(
        self,
        view: VecLike | None = None,
        tolerance: float = 0.0,
        *,
        layers: int = 0,
        skip: Skip = 0,
        accept: Accept = None,
        one_way: OneWay = "solid",
        up: VecLike = UP,
    ) -> list[BodyEdge]:
        """Return the outline of every body in the box `view`, as `Shape.edges` does."""
        asked = self._filtered(layers, skip, accept, one_way, up)
        rows = struct.iter_unpack("Q4d", _core.world_edges(view, tolerance, asked))
        return [BodyEdge(id, (x1, y1), (x2, y2)) for id, x1, y1, x2, y2 in rows]
