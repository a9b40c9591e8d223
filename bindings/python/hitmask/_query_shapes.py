"""The shapes of `hitmask query`, from their JSON."""

import math
from collections.abc import Callable, Collection, Mapping
from numbers import Real
from typing import Any

from . import _core
from ._core import MAX_NESTING, HitmaskError, LimitError
from ._files import Json, reading
from ._masks import mask_from_rows
from ._pose import Pose
from ._shape import Member, Shape
from ._shapes import capsule, circle, ellipse, group, point, polygon, rect, segment

_SIMPLE: dict[str, tuple[Callable[..., Shape], str]] = {
    "point": (point, "x, y"),
    "segment": (segment, "x1, y1, x2, y2"),
    "circle": (circle, "x, y, radius"),
    "ellipse": (ellipse, "x, y, x radius, y radius"),
    "capsule": (capsule, "x1, y1, x2, y2, radius"),
    "rect": (rect, "x, y, width, height"),
}
_KINDS = (*_SIMPLE, "polygon", "pixels", "group")
_FILE_KINDS = {"image": "mask_from_image", "atlas": "Atlas", "map": "tile_layer"}
_FRIENDLY = ("at", "angle", "scale", "pivot")


def check_keys(item: Any, known: Collection[str]) -> None:
    """Refuse what is no JSON object, or has a key that is probably a typo."""
    if not isinstance(item, Mapping):
        raise HitmaskError(f"expected an object, not {type(item).__name__}")
    for key in item:
        if key not in known:
            raise HitmaskError(f'unknown key "{key}"; the keys are: {", ".join(known)}')


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def as_list(value: Any, name: str) -> list[Any]:
    """Return a JSON list, or refuse it."""
    if not isinstance(value, list | tuple):
        raise HitmaskError(f'"{name}" must be a list')
    return list(value)


def as_numbers(value: Any, name: str, form: str = "x, y") -> list[float]:
    """Return a list with a number for each name in `form`, or refuse it."""
    count = form.count(",") + 1
    if not (
        isinstance(value, list | tuple) and len(value) == count and all(map(_is_number, value))
    ):
        raise HitmaskError(f'"{name}" must be {count} numbers, [{form}]')
    return list(value)


def _pose(item: Json) -> Pose:
    if "matrix" in item:
        if any(key in item for key in _FRIENDLY):
            raise HitmaskError(
                'give either "matrix" or "at", "angle", "scale" and "pivot", not both'
            )
        return Pose(*as_numbers(item["matrix"], "matrix", "a, b, c, d, x, y"))
    degrees = item.get("angle", 0)
    if not _is_number(degrees) or not math.isfinite(degrees):
        raise HitmaskError('"angle" must be a finite number')
    x, y = as_numbers(item.get("at", (0, 0)), "at")
    scale = as_numbers(item.get("scale", (1, 1)), "scale")
    pivot = as_numbers(item.get("pivot", (0, 0)), "pivot")
    # Whole turns come off exactly in degrees, but not in radians.
    return Pose.make(x, y, _core.radians(math.fmod(degrees, 360)), scale, pivot)


def _ring(corners: Any, name: str) -> list[list[float]]:
    return [as_numbers(it, f"{name}[{i}]") for i, it in enumerate(as_list(corners, name))]


def _kind(item: Any) -> str:
    for kind, instead in _FILE_KINDS.items():
        if isinstance(item, Mapping) and kind in item:
            raise HitmaskError(f'"{kind}" names a file, which query does not read; use {instead}')
    check_keys(item, (*_KINDS, "holes", *_FRIENDLY, "matrix"))
    kinds = [kind for kind in _KINDS if kind in item]
    if not kinds:
        raise HitmaskError(f"no shape is given; use one of: {', '.join(_KINDS)}")
    if len(kinds) > 1:
        raise HitmaskError(f'"{kinds[0]}" and "{kinds[1]}" are two shapes; join them in a "group"')
    if "holes" in item and kinds != ["polygon"]:
        raise HitmaskError(f'"holes" does not go with "{kinds[0]}"')
    return kinds[0]


def _shape(item: Json, depth: int) -> Shape:
    kind = _kind(item)
    if kind in _SIMPLE:
        make, form = _SIMPLE[kind]
        return make(*as_numbers(item[kind], kind, form))
    if kind == "pixels":
        return mask_from_rows(as_list(item[kind], kind))
    if kind == "polygon":
        holes = enumerate(as_list(item.get("holes", ()), "holes"))
        return polygon(_ring(item[kind], kind), [_ring(it, f"holes[{i}]") for i, it in holes])
    if depth >= MAX_NESTING:
        raise LimitError(f"groups are nested deeper than the limit of {MAX_NESTING}")
    entries = enumerate(as_list(item[kind], kind))
    members = [read_placed(it, f"group[{i}]", depth + 1) for i, it in entries]
    return group([it.shape for it in members], [it.pose for it in members])


def read_placed(item: Json, name: str, depth: int = 0) -> Member[Shape]:
    """Return the shape and pose that an object describes. `name` is what errors call it."""
    with reading(name):
        placed = Member(_shape(item, depth), _pose(item))
        placed.shape.bounds(placed.pose)  # refuses a bad pose, whatever is asked
        return placed
