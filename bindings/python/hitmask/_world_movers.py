"""Moving characters and crowds through a world."""

from array import array
from collections.abc import Iterable
from typing import Any, NamedTuple, TypedDict

from . import _core
from ._arrays import Array, array_of
from ._batches import Slides
from ._pose import Pose
from ._shape import Shape
from ._values import PoseLike, Vec, VecLike, Vecs
from ._world_queries import UP, OneWay, Skip, WorldQueries, body_hit
from ._world_values import PushOut, Slide


class SlideOptions(NamedTuple):
    """How a character moves. Each 0 is the default that it names: to say zero, give SLIDE_ZERO.

    layers: only bodies on one of these block; 0 is all that it would pair with.
    up: away from floors.
    step_height: it walks up ledges this high.
    max_slope: the steepest floor, in radians; 0 is 45 degrees.
    snap_distance: it stays on ground that falls away by this much; 0 is the step height.
    drop_through: it ignores one-way bodies and tiles.
    top_down: there is no up, and everything is a wall.
    nudge_distance: it shifts this far round a corner or into an opening.
    ladders: a stack of one-way tiles or bodies holds it only at the top.
    """

    layers: int = 0
    up: VecLike = UP
    step_height: float = 0.0
    max_slope: float = 0.0
    snap_distance: float = 0.0
    drop_through: bool = False
    top_down: bool = False
    nudge_distance: float = 0.0
    ladders: bool = False


class Walls(TypedDict, total=False):
    """Which bodies stop a crowd, as the keywords of a query's filter."""

    layers: int
    skip: Skip
    one_way: OneWay
    up: VecLike


_USUAL = SlideOptions()


def _slide(found: tuple[Any, ...]) -> Slide:
    pose, moved, floor, normal, on_floor, on_wall, on_ceiling, stuck, contacts = found
    hits = list(map(body_hit, contacts))
    return Slide(
        Pose(*pose), moved, floor or None, normal, on_floor, on_wall, on_ceiling, stuck, hits
    )


class WorldMovers(WorldQueries):
    """The calls of `World` that move bodies as far as the others let them."""

    __slots__ = ()

    def slide(self, id: int, move: VecLike, options: SlideOptions | None = None) -> Slide:
        """Move a body as far as it can go, sliding along what it hits."""
        return _slide(_core.world_slide(self._world, id, move, options or _USUAL))

    def slide_batch(
        self, ids: Iterable[int], moves: Vecs, options: SlideOptions | None = None
    ) -> Slides:
        """Slide each body in turn, and quicker. One bad entry moves none."""
        return Slides(*_core.world_slide_batch(self._world, ids, moves, options or _USUAL))

    def try_slide(
        self,
        id: int,
        move: VecLike,
        options: SlideOptions | None = None,
        *,
        shape: Shape | None = None,
        pose: PoseLike = None,
    ) -> Slide:
        """Return what `slide` would if the body had this shape and pose, and change nothing."""
        return _slide(_core.world_try_slide(self._world, id, move, options or _USUAL, shape, pose))

    def push_out(self, id: int, options: SlideOptions | None = None) -> PushOut:
        """Move a body out of all that blocks it, or report that it is crushed."""
        pose, moved, crushed, bodies = _core.world_push_out(self._world, id, options or _USUAL)
        return PushOut(Pose(*pose), moved, crushed, array("Q", bodies).tolist())

    def unstick(self, id: int, options: SlideOptions | None = None) -> Vec:
        """Return just the move of `push_out`: (0, 0) if the body was free."""
        return self.push_out(id, options).moved

    def _wall_filter(
        self, *, layers: int = 0, skip: Skip = 0, one_way: OneWay = "solid", up: VecLike = UP
    ) -> tuple[Any, ...]:
        return self._filtered(layers, skip, None, one_way, up)

    def separate(
        self,
        ids: Iterable[int],
        moves: Vecs | None = None,
        *,
        weights: Iterable[float] | None = None,
        passes: int = 0,
        walls: Walls | None = None,
    ) -> Array[Vec]:
        """Make each body's move, push those that overlap apart, and return their positions.

        The heavier of two gives way less, and one of infinite weight not at all. More `passes`
        (0 is 4) leave less overlap. `walls` filters the other bodies that stop the crowd.
        """
        asked = self._wall_filter(**(walls or {}))
        poses = _core.world_separate(ids, moves, weights, passes, asked)
        return array_of(_core.column(poses, 48, 32, 16), "d", 2)
