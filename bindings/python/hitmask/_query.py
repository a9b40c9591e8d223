"""The questions of `hitmask query`."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from . import _core
from ._core import MAX_MOVE, HitmaskError, RangeError
from ._files import Json
from ._query_shapes import as_list, as_numbers, check_keys, read_placed
from ._questions import distance, overlapping_members, push, shared, sweep
from ._shape import Member, Shape
from ._values import Distance, Hit, Push, Shared

_KEYS = ("a", "b", "ask", "move", "id", "note", "want", "convex")
_USUAL = ("intersects", "overlaps", "contains", "within", "encloses")


def _members(a: Member[Shape], b: Member[Shape]) -> list[int]:
    return overlapping_members(*a, *b) if a.shape.member_count else []


class _Pair:
    """Two placed shapes, each measure of which is taken at most once."""

    def __init__(self, request: Json) -> None:
        for side in "ab":
            if side not in request:
                raise HitmaskError(f'"{side}" is missing')
        self.a = read_placed(request["a"], "a")
        self.b = read_placed(request["b"], "b")
        self.move = as_numbers(request["move"], "move") if "move" in request else None
        if not all(abs(length) <= MAX_MOVE for length in self.move or ()):
            raise RangeError(f'"move" is out of range; the limit is {MAX_MOVE:g}')

    @cached_property
    def shared(self) -> Shared | None:
        return shared(*self.a, *self.b)

    @cached_property
    def gap(self) -> Distance | None:
        return distance(*self.a, *self.b)

    @cached_property
    def push(self) -> Push | None:
        return push(*self.a, *self.b)

    @cached_property
    def hit(self) -> Hit | None:
        if self.move is None:
            raise HitmaskError('"time", "point", "normal" and "starts_overlapping" need "move"')
        return sweep(*self.a, self.move, *self.b)


_ANSWERS: dict[str, Callable[[_Pair], Any]] = {
    "intersects": lambda it: _core.intersects(*it.a, *it.b),
    "overlaps": lambda it: _core.overlaps(*it.a, *it.b),
    "contains": lambda it: _core.contains(*it.a, *it.b),
    "within": lambda it: _core.within(*it.a, *it.b),
    "encloses": lambda it: _core.encloses(*it.a, *it.b),
    "enclosed": lambda it: _core.encloses(*it.b, *it.a),
    "area": lambda it: it.shared.area if it.shared else 0.0,
    "bounds": lambda it: it.shared and list(it.shared.bounds),
    "distance": lambda it: it.gap and it.gap.distance,
    "nearest": lambda it: it.gap and [list(it.gap.on_a), list(it.gap.on_b)],
    "push": lambda it: it.push and list(it.push.push),
    "depth": lambda it: it.push.depth if it.push else 0.0,
    "contact": lambda it: it.push and list(it.push.contacts[0]),
    "time": lambda it: it.hit and it.hit.time,
    "point": lambda it: it.hit and list(it.hit.point),
    "normal": lambda it: list(it.hit.normal) if it.hit and not it.hit.starts_overlapping else None,
    "starts_overlapping": lambda it: bool(it.hit and it.hit.starts_overlapping),
    "members": lambda it: [_members(it.a, it.b), _members(it.b, it.a)],
}


def _answer(request: Json) -> dict[str, Any]:
    check_keys(request, _KEYS)
    pair = _Pair(request)
    answers = {"id": request["id"]} if "id" in request else {}
    for name in as_list(request.get("ask", _USUAL), "ask"):
        if not isinstance(name, str) or name not in _ANSWERS:
            raise HitmaskError(f'unknown question "{name}"; ask one of: {", ".join(_ANSWERS)}')
        answers[name] = _ANSWERS[name](pair)
    return answers


def query(request: Json) -> dict[str, Any]:
    """Answer one object of `hitmask query`, whose shapes name no files. Angles are in degrees.

    >>> query({"a": {"circle": [0, 0, 5]}, "b": {"point": [3, 4]}, "ask": ["intersects"]})
    {'intersects': True}

    As there, a bad query gets {"error": ...} instead of an exception.
    """
    try:
        return _answer(request)
    except HitmaskError as error:
        echo = {"id": request["id"]} if isinstance(request, dict) and "id" in request else {}
        return {**echo, "error": str(error)}
