"""The world."""

import threading
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NoReturn, Self, TypeAlias, get_args

from . import _core
from ._events import Events, MemberEvents, Pairs
from ._pose import Pose, count_rows
from ._shape import Shape, with_class
from ._users import UserObjects, split_users, user_number
from ._values import PoseLike, Poses, Region, index_of
from ._world_movers import WorldMovers
from ._world_values import Body, Contact, ShapeRegion

# In the order of the HM_EVENT values.
EventKind: TypeAlias = Literal["began", "ended", "entered", "exited"]
_EVENT_KINDS: tuple[EventKind, ...] = get_args(EventKind)
# In the order of the HM_BODY bits.
_FLAGS = (*Body._fields[5:], "report_members")


def _flag_bits(unknown: dict[str, NoReturn], *flags: object) -> int:
    if unknown:
        raise TypeError(f"{min(unknown)!r} is no body flag; those are: {', '.join(_FLAGS)}")
    return sum(1 << place for place, on in enumerate(flags) if on) if any(flags) else 0


class Snapshot:
    """A world's whole state at one moment, with its editable shapes' contents and user objects."""

    __slots__ = ("_snapshot", "_users")

    def __init__(self) -> None:
        self._snapshot = _core.Snapshot()
        self._users = UserObjects()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a snapshot cannot be copied or pickled; a world can")


def _checked(snapshot: Snapshot) -> Snapshot:
    if not isinstance(snapshot, Snapshot):
        raise TypeError(f"expected a Snapshot, not {type(snapshot).__name__}")
    return snapshot


class World(WorldMovers):
    """Any number of bodies. Each frame: move them, `update`, and read `pairs` or `events`.

    A body is known by an int, and one that was removed raises StaleIdError. Iterating gives ids.

    Queries see a move at once, and each takes a filter:
    layers: only bodies on one of these; 0 is any.
    skip: a body to leave out, or several.
    accept: is asked about (id, None) and then about (id, member); what it rejects is absent.
    one_way: one-way bodies and tiles are "solid", "absent", or solid only "from_above", by `up`.
    """

    # The lock keeps the user objects in step with the bodies.
    __slots__ = ("__weakref__", "_lock", "_options", "_restored", "_users")

    def __init__(self, *, threads: int = 1, max_pairs: int = 0, count_touching: bool = False):
        """Make an empty world.

        Updates and batches run on `threads` threads. An update fails if it finds more than
        `max_pairs` pairs (0 is 16,777,216). With `count_touching`, bodies pair when they intersect.
        """
        self._open((threads, max_pairs, count_touching))

    def _open(self, options: tuple[int, int, bool], *data: bytes) -> None:
        self._world = _core.World(*options, *data)
        self._options = options
        self._lock = threading.RLock()
        self._users = UserObjects()
        self._restored: list[ShapeRegion] = []

    def __len__(self) -> int:
        return _core.world_body_count(self._world)

    def __contains__(self, id: Any) -> bool:
        try:
            _core.world_body(self._world, id)
        except (_core.HitmaskError, TypeError):
            return False
        return True

    def __iter__(self) -> Iterator[int]:
        return iter(self.bodies())

    def __getstate__(self) -> tuple[Any, ...]:
        with self._lock:
            shapes = {id: _core.world_body(self._world, id)[0] for id in self}
            editable = {it for it in set(shapes.values()) if with_class(it)._holds_editable()}
            # Bodies that share a group must share its object, or each would get a copy.
            objects = {it: with_class(it) for it in editable}
            linked = {id: objects[it] for id, it in shapes.items() if it in editable}
            return (
                self._options,
                self.to_bytes(),
                self._users.copy(),
                linked,
                getattr(self, "__dict__", {}),
            )

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        options, data, users, linked, attributes = state
        self._open(options, data)
        self._users = users
        for id, shape in linked.items():
            self.set_shape(id, shape)
        getattr(self, "__dict__", {}).update(attributes)

    def __repr__(self) -> str:
        return f"<hitmask World of {len(self)} bodies>"

    def add(
        self,
        shape: Shape,
        pose: PoseLike = None,
        *,
        user: object = 0,
        layers: int = 0,
        ignores: int = 0,
        still: bool = False,
        fast: bool = False,
        report_inside: bool = False,
        one_way: bool = False,
        disabled: bool = False,
        report_members: bool = False,
        **unknown: NoReturn,
    ) -> int:
        """Add a body and return its id. `user` is any object, which pairs and events give back.

        Two bodies pair unless either `ignores` all the other's `layers` (0 is the first).
        The flags are those of `set_flags`.
        """
        bits = _flag_bits(unknown, still, fast, report_inside, one_way, disabled, report_members)
        with self._lock:
            id = _core.world_add(self._world, shape, pose, user_number(user), bits, layers, ignores)
            self._users.set(id, user)
        return id

    def add_many(
        self,
        shapes: Shape | Sequence[Shape],
        poses: Poses = None,
        *,
        users: Iterable[object] | None = None,
        layers: int = 0,
        ignores: int = 0,
        still: bool = False,
        fast: bool = False,
        report_inside: bool = False,
        one_way: bool = False,
        disabled: bool = False,
        report_members: bool = False,
        **unknown: NoReturn,
    ) -> "array[int]":
        """Add a body for each shape, or for each row of poses of one shape, and return the ids.

        User values count from 0 unless given. If one body is refused, none is added.
        """
        shapes = (shapes,) * count_rows(poses) if isinstance(shapes, Shape) else tuple(shapes)
        numbers, objects = split_users(range(len(shapes)) if users is None else users)
        bits = _flag_bits(unknown, still, fast, report_inside, one_way, disabled, report_members)
        with self._lock:
            block = _core.world_add_many(self._world, shapes, poses, numbers, bits, layers, ignores)
            ids = array("Q", block)
            for id, user in zip(ids, objects, strict=False):
                self._users.set(id, user)
        return ids

    def remove(self, id: int) -> None:
        """Remove a body. Its contacts end at the next update."""
        with self._lock:
            _core.world_remove(self._world, id)
            self._users.remove(id)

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

    def set_flags(
        self,
        id: int,
        *,
        still: bool | None = None,
        fast: bool | None = None,
        report_inside: bool | None = None,
        one_way: bool | None = None,
        disabled: bool | None = None,
        report_members: bool | None = None,
        **unknown: NoReturn,
    ) -> None:
        """Turn the named flags on or off, and leave the others.

        still: it rarely moves, and makes no pair with another still body.
        fast: it is swept from its pose at the last update.
        report_inside: it reports the bodies that come wholly inside it.
        one_way: it stops `slide` only from above.
        disabled: it keeps its id, but makes no pair and answers no query.
        report_members: each member of its group or tile grid has `member_events` of its own.
        """
        flags = still, fast, report_inside, one_way, disabled, report_members
        off = _flag_bits(unknown, *(it is not None and not it for it in flags))
        _core.world_set_flags(self._world, id, _flag_bits(unknown, *flags), True)
        _core.world_set_flags(self._world, id, off, False)

    def set_user(self, id: int, user: object) -> None:
        """Change a body's user value."""
        with self._lock:
            _core.world_set_user(self._world, id, user_number(user))
            self._users.set(id, user)

    def ignore_pair(self, a: int, b: int, on: bool = True) -> None:
        """Keep two bodies from pairing and from blocking each other, until either is removed."""
        _core.world_ignore_pair(self._world, a, b, on)

    def body(self, id: int) -> Body:
        """Return a body as it is now."""
        shape, pose, number, layers, ignores, bits = _core.world_body(self._world, id)
        *flags, report_members = (bool(bits >> place & 1) for place in range(len(_FLAGS)))
        user = self._users.now.get(id, number)
        body = Body(with_class(shape), Pose(*pose), user, layers, ignores, *flags)
        body.report_members = report_members
        return body

    def bodies(self) -> "array[int]":
        """Return every body's id, lowest first."""
        return array("Q", _core.world_bodies(self._world))

    def update(self) -> None:
        """Find the pairs and events. Call it once a frame."""
        with self._lock:
            _core.world_update(self._world)
            self._users.update()

    def pairs(self) -> Pairs:
        """Return every pair that overlapped at the last update, once."""
        with self._lock:
            return Pairs(_core.world_pairs(self._world), self._users.at_update)

    def events(self, kind: EventKind) -> Events:
        """Return the last update's events of one kind.

        Each "began" gets one "ended", and swept begins come first, earliest first. With "entered"
        and "exited", b came wholly inside a, which has `report_inside`, or stopped being so.
        """
        number = index_of(kind, _EVENT_KINDS, "kind")
        with self._lock:
            return Events(_core.world_events(self._world, number), self._users.at_update)

    def member_events(self, kind: Literal["began", "ended"]) -> MemberEvents:
        """Return the events of each member, in pairs where a body has `report_members`."""
        number = index_of(kind, _EVENT_KINDS[:2], "kind")
        with self._lock:
            return MemberEvents(
                _core.world_member_events(self._world, number), self._users.at_update
            )

    def contact(self, a: int, b: int) -> Contact | None:
        """Return the impact of a swept begin, or else how two bodies meet now: None if apart."""
        found = _core.world_contact(self._world, a, b)
        return Contact(*found) if found else None

    def save(self, snapshot: Snapshot | None = None) -> Snapshot:
        """Return the whole state, for `restore`. Saving over an old snapshot is quicker."""
        snapshot = Snapshot() if snapshot is None else _checked(snapshot)
        with self._lock:
            _core.world_save(self._world, snapshot._snapshot)
            snapshot._users = self._users.copy()
        return snapshot

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot, with its editable shapes' contents and its user objects."""
        with self._lock:
            changed = _core.world_restore(self._world, _checked(snapshot)._snapshot)
            self._users = snapshot._users.copy()
            self._restored = [ShapeRegion(with_class(it), Region(*area)) for it, area in changed]

    def restored_regions(self) -> list[ShapeRegion]:
        """Return what the last `restore` changed in editable shapes, for redrawing."""
        return self._restored.copy()

    def checksum(self) -> int:
        """Return a hash of the state, the same on every platform. A user object counts as 0."""
        return _core.world_checksum(self._world)

    def to_bytes(self) -> bytes:
        """Return the state for `from_bytes`. A user object is stored as 0; pickle keeps it."""
        return _core.world_to_bytes(self._world)

    @classmethod
    def from_bytes(cls, data: bytes, *, threads: int = 1, max_pairs: int = 0) -> Self:
        """Return a world with the ids and checksum of the one that `to_bytes` wrote."""
        world = cls.__new__(cls)
        world._open((threads, max_pairs, False), bytes(memoryview(data)))
        return world
