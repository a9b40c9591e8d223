"""The world."""

import math
from array import array
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple, NoReturn, TypeAlias, get_args

from . import _core
from ._masks import index_of
from ._pose import Pose, count_rows
from ._shape import Shape, with_class
from ._values import PoseLike, Poses, Vec, VecLike
from ._world_values import Body, BodyDistance, BodyHit, Events, Pairs, Slide

# In the order of the HM_EVENT values.
EventKind: TypeAlias = Literal["began", "ended", "entered", "exited"]
_EVENT_KINDS: tuple[EventKind, ...] = get_args(EventKind)
_FLAG_BITS = {name: 1 << place for place, name in enumerate(Body._fields[5:])}


def _flag_bits(flags: dict[str, bool], on: bool = True) -> int:
    if unknown := flags.keys() - _FLAG_BITS:
        raise TypeError(f"{min(unknown)!r} is no body flag; those are: {', '.join(_FLAG_BITS)}")
    return sum(_FLAG_BITS[name] for name, value in flags.items() if bool(value) == on)


def _body_hit(found: tuple[int, tuple[Any, ...]]) -> BodyHit:
    return BodyHit(found[0], *found[1])


class SlideOptions(NamedTuple):
    """How a character moves. Each 0 is the default that it names.

    layers: only bodies on one of these block; 0 is all that it would pair with.
    up: away from floors.
    step_height: it walks up ledges this high.
    max_slope: the steepest floor, in radians; 0 is 45 degrees.
    snap_distance: it stays on ground that falls away by this much; 0 is the step height.
    drop_through: it ignores one-way bodies and tiles.
    top_down: there is no up, and everything is a wall.
    """

    layers: int = 0
    up: VecLike = (0.0, -1.0)
    step_height: float = 0.0
    max_slope: float = 0.0
    snap_distance: float = 0.0
    drop_through: bool = False
    top_down: bool = False


class World:
    """Any number of bodies. Each frame: move them, `update`, and read `pairs` or `events`.

    A body is known by an int, and one that was removed raises StaleIdError. Queries see a move at
    once; they look at bodies on one of `layers` (0 is any), and leave out the body `skip`.
    """

    __slots__ = ("__weakref__", "_world")

    def __init__(self, *, threads: int = 1, max_pairs: int = 0, count_touching: bool = False):
        """Make an empty world.

        An update runs on `threads` threads, and fails if it finds more than `max_pairs` pairs
        (0 is 16,777,216). With `count_touching`, bodies pair when they merely intersect.
        """
        self._world = _core.World(threads, max_pairs, count_touching)

    def __len__(self) -> int:
        return _core.world_body_count(self._world)

    def __contains__(self, id: Any) -> bool:
        try:
            _core.world_body(self._world, id)
        except (_core.HitmaskError, TypeError):
            return False
        return True

    def __reduce__(self) -> NoReturn:
        raise TypeError("a world cannot be copied or pickled")

    def __repr__(self) -> str:
        return f"<hitmask World: {len(self)}>"

    def add(
        self,
        shape: Shape,
        pose: PoseLike = None,
        *,
        user: int = 0,
        layers: int = 0,
        ignores: int = 0,
        **flags: bool,
    ) -> int:
        """Add a body and return its id. `user` is any 64-bit number, which pairs give back.

        Two bodies pair unless either `ignores` all the other's `layers` (0 is the first).
        The flags are those of `set_flags`.
        """
        return _core.world_add(self._world, shape, pose, user, _flag_bits(flags), layers, ignores)

    def add_many(
        self,
        shapes: Shape | Sequence[Shape],
        poses: Poses = None,
        *,
        users: Iterable[int] | None = None,
        layers: int = 0,
        ignores: int = 0,
        **flags: bool,
    ) -> "array[int]":
        """Add a body for each shape, or for each row of poses of one shape, and return the ids.

        User values count from 0 unless given. If one body is refused, none is added.
        """
        if isinstance(shapes, Shape):
            shapes = [shapes] * count_rows(poses)
        users = range(len(shapes)) if users is None else users
        bits = _flag_bits(flags)
        ids = _core.world_add_many(self._world, shapes, poses, users, bits, layers, ignores)
        return array("Q", ids)

    def remove(self, id: int) -> None:
        """Remove a body. Its contacts end at the next update."""
        _core.world_remove(self._world, id)

    def _move(self, ids: Any, poses: Any, teleport: bool) -> None:
        if isinstance(ids, int) or not isinstance(ids, Iterable):
            ids, poses = (ids,), (poses,)
        _core.world_move(self._world, ids, poses, teleport)

    def move(self, ids: int | Iterable[int], poses: PoseLike | Poses) -> None:
        """Give one body a pose, or each of an array of ids its own. One bad entry moves none."""
        self._move(ids, poses, False)

    def teleport(self, ids: int | Iterable[int], poses: PoseLike | Poses) -> None:
        """Move as `move` does, without sweeping a fast body or carrying a rider."""
        self._move(ids, poses, True)

    def set_shape(self, id: int, shape: Shape) -> None:
        """Swap a body's shape, as for the next frame of an animation. It keeps its contacts."""
        _core.world_set_shape(self._world, id, shape)

    def set_layers(self, id: int, layers: int, ignores: int = 0) -> None:
        """Change which layers a body is on, and which it ignores."""
        _core.world_set_layers(self._world, id, layers, ignores)

    def set_flags(self, id: int, **flags: bool) -> None:
        """Turn the named flags on or off, and leave the others.

        still: it rarely moves, and makes no pair with another still body.
        fast: it is swept from its pose at the last update.
        report_inside: it reports the bodies that come wholly inside it.
        one_way: it stops `slide` only from above.
        disabled: it keeps its id, but makes no pair and answers no query.
        """
        for on in (True, False):
            _core.world_set_flags(self._world, id, _flag_bits(flags, on), on)

    def set_user(self, id: int, user: int) -> None:
        """Change a body's user value."""
        _core.world_set_user(self._world, id, user)

    def body(self, id: int) -> Body:
        """Return a body as it is now."""
        shape, pose, user, layers, ignores, bits = _core.world_body(self._world, id)
        flags = (bool(bits & bit) for bit in _FLAG_BITS.values())
        return Body(with_class(shape), Pose(*pose), user, layers, ignores, *flags)

    def update(self) -> None:
        """Find the pairs and events. Call it once a frame."""
        _core.world_update(self._world)

    def pairs(self) -> Pairs:
        """Return every pair that overlapped at the last update, once."""
        return Pairs(_core.world_pairs(self._world))

    def events(self, kind: EventKind) -> Events:
        """Return the last update's events of one kind.

        Each "began" gets one "ended", and swept begins come first, earliest first. With "entered"
        and "exited", b came wholly inside a, which has `report_inside`, or stopped being so.
        """
        return Events(_core.world_events(self._world, index_of(kind, _EVENT_KINDS, "kind")))

    def at_point(self, point: VecLike, *, layers: int = 0, skip: int = 0) -> "array[int]":
        """Return the bodies at a point. On the line between flush bodies, it is in just one."""
        return array("Q", _core.world_at_point(self._world, layers, skip, point))

    def overlapping(
        self, shape: Shape, pose: PoseLike = None, *, layers: int = 0, skip: int = 0
    ) -> "array[int]":
        """Return the bodies that overlap a shape."""
        return array("Q", _core.world_overlapping(self._world, layers, skip, shape, pose))

    def within(
        self, shape: Shape, pose: PoseLike = None, *, layers: int = 0, skip: int = 0
    ) -> "array[int]":
        """Return the bodies that a shape contains."""
        return array("Q", _core.world_within(self._world, layers, skip, shape, pose))

    def nearest(
        self,
        shape: Shape,
        pose: PoseLike = None,
        limit: float = math.inf,
        *,
        layers: int = 0,
        skip: int = 0,
    ) -> BodyDistance | None:
        """Return the body nearest to a shape, or None if there is none within `limit`."""
        found = _core.world_nearest(self._world, layers, skip, shape, pose, limit)
        return BodyDistance(found[0], *found[1]) if found else None

    def ray(
        self, start: VecLike, move: VecLike, *, layers: int = 0, skip: int = 0
    ) -> BodyHit | None:
        """Return the first body that a moving point hits, or None."""
        found = _core.world_ray(self._world, layers, skip, start, move)
        return _body_hit(found) if found else None

    def ray_all(
        self, start: VecLike, move: VecLike, *, layers: int = 0, skip: int = 0
    ) -> list[BodyHit]:
        """Return every body that a moving point hits, earliest first."""
        return list(map(_body_hit, _core.world_ray_all(self._world, layers, skip, start, move)))

    def sweep(
        self, shape: Shape, pose: PoseLike, move: VecLike, *, layers: int = 0, skip: int = 0
    ) -> BodyHit | None:
        """Return the first body that a moving shape hits, or None."""
        found = _core.world_sweep(self._world, layers, skip, shape, pose, move)
        return _body_hit(found) if found else None

    def sweep_all(
        self, shape: Shape, pose: PoseLike, move: VecLike, *, layers: int = 0, skip: int = 0
    ) -> list[BodyHit]:
        """Return every body that a moving shape hits, earliest first."""
        found = _core.world_sweep_all(self._world, layers, skip, shape, pose, move)
        return list(map(_body_hit, found))

    def slide(self, id: int, move: VecLike, options: SlideOptions | None = None) -> Slide:
        """Move a body as far as it can go, sliding along what it hits."""
        found = _core.world_slide(self._world, id, move, options or SlideOptions())
        slide = Slide(*found)
        return slide._replace(
            pose=Pose(*slide.pose),
            floor=slide.floor or None,
            contacts=list(map(_body_hit, found[-1])),
        )

    def unstick(self, id: int, options: SlideOptions | None = None) -> Vec:
        """Move a body out of all that blocks it, and return the move: (0, 0) if it was free."""
        return _core.world_unstick(self._world, id, options or SlideOptions())
