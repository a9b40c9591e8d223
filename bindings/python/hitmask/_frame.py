"""One frame of TexturePacker or Aseprite JSON."""

import math
from typing import NamedTuple

from ._files import FormatError, Json
from ._masks import mask_from_image, mask_new, mask_shared
from ._pixels import Key, Pixels
from ._shape import Mask, Shape
from ._shapes import group, polygon
from ._values import Region, Vec

_USUAL_DURATION_MS = 100.0


class Frame(NamedTuple):
    """One sprite, upright and untrimmed, with (0, 0) at its top left.

    `pivot` is in its pixels, ready for `Pose.make`. `duration_ms` is 100 where the file has none.
    """

    name: str
    index: int  # type: ignore[assignment]  # hides tuple.index
    mask: Mask
    pivot: Vec
    duration_ms: float


def read_region(rect: Json) -> Region:
    """Return a rectangle in whole pixels, which a scaled export may lack."""
    return Region(*(math.floor(rect.get(side, 0) + 0.5) for side in "xywh"))


def _without_padding(packed: Region, trim: Region) -> Region:
    """Aseprite's inner padding is part of a frame's rectangle, but not of the sprite."""
    padding, odd = divmod(packed.width - trim.width, 2)
    if odd or min(padding, trim.width) <= 0 or packed.height - 2 * padding != trim.height:
        return packed
    return Region(packed.x + padding, packed.y + padding, trim.width, trim.height)


def _read_mesh(entry: Json, sprite: Region, trim: Region) -> Shape:
    """With polygon packing, what lies outside a frame's triangles is its neighbours'."""
    places = [(u - sprite.x, v - sprite.y) for u, v in entry["verticesUV"]]
    if entry.get("rotated"):
        places = [(down, sprite.height - across) for across, down in places]
    corners = {index: (x + trim.x, y + trim.y) for index, (x, y) in enumerate(places)}
    triangles = entry["triangles"]
    if not all(len(each) == 3 and corners.keys() >= set(each) for each in triangles):
        raise FormatError(f"each of 'triangles' must be 3 indexes below {len(corners)}")
    return group([polygon([corners[index] for index in each]) for each in triangles])


def read_frame(name: str, index: int, entry: Json, page: Pixels, threshold: int, key: Key) -> Frame:
    """Cut a frame from its page."""
    trim, packed = read_region(entry.get("spriteSourceSize", {})), read_region(entry["frame"])
    sprite = _without_padding(packed, trim) if "duration" in entry else packed
    x, y, width, height = sprite
    stated = read_region(entry.get("sourceSize", {}))[2:]
    canvas = stated if any(stated) else (width, height)
    turned = entry.get("rotated", False)
    # The mask grows to hold what sticks out right of or below the canvas, as games draw that too.
    size = (max(canvas[0], trim.x + width), max(canvas[1], trim.y + height))
    on_canvas = min(trim.x, trim.y) >= 0 and min(width, height) > 0
    place = Region(trim.x, trim.y, *size) if on_canvas else Region(0, 0, 0, 0)
    mask = mask_from_image(
        page,
        threshold,
        key=key,
        region=(x, y, height, width) if turned else (x, y, width, height),
        stored="clockwise" if turned else "upright",
        offset=place[:2],
        width=place.width,
        height=place.height,
    )
    if not on_canvas:
        clipped = mask_new(*size)
        clipped.paint(mask, (trim.x, trim.y))
        mask = clipped.copy(editable=False)
    if entry.get("verticesUV") and entry.get("triangles"):
        mask = mask_shared(mask, None, _read_mesh(entry, sprite, trim))
    share = entry.get("anchor") or entry.get("pivot") or {"x": 0, "y": 0}
    pivot = (float(share["x"]) * canvas[0], float(share["y"]) * canvas[1])
    duration = float(entry.get("duration", 0))
    return Frame(name, index, mask, pivot, duration if duration > 0 else _USUAL_DURATION_MS)
