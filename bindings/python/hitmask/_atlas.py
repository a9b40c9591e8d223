"""Frames from TexturePacker and Aseprite JSON."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ._core import HitmaskError
from ._files import Json, Linked, image_finder, reading
from ._masks import index_of, mask_from_image
from ._pixels import Image, Key, Pixels
from ._shape import Mask
from ._values import Vec

_DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")


class Frame(NamedTuple):
    """One sprite, upright and untrimmed, with (0, 0) at its top left.

    `pivot` is in its pixels, ready for `Pose.make`. `duration_ms` is 100 where the file has none.
    """

    name: str
    mask: Mask
    pivot: Vec
    duration_ms: float


def _entries(page: Json) -> list[tuple[str, Json]]:
    frames = page["frames"]
    if isinstance(frames, Mapping):
        return list(frames.items())
    return [(entry["filename"], entry) for entry in frames]


def _frame(name: str, entry: Json, page: Pixels, threshold: int, key: Key) -> Frame:
    packed, turned = entry["frame"], entry.get("rotated", False)
    width, height = packed["w"], packed["h"]
    place = entry.get("spriteSourceSize", {"x": 0, "y": 0})
    canvas = entry.get("sourceSize", {"w": place["x"] + width, "h": place["y"] + height})
    mask = mask_from_image(
        page,
        threshold,
        key=key,
        region=(packed["x"], packed["y"], *((height, width) if turned else (width, height))),
        stored="clockwise" if turned else "upright",
        offset=(place["x"], place["y"]),
        size=(canvas["w"], canvas["h"]),
    )
    share = entry.get("anchor") or entry.get("pivot") or {"x": 0, "y": 0}
    pivot = (float(share["x"]) * mask.width, float(share["y"]) * mask.height)
    return Frame(name, mask, pivot, float(entry.get("duration", 100)))


def _one_loop(tag: Json, frames: list[Frame]) -> list[Frame]:
    first, last, direction = tag["from"], tag["to"], tag.get("direction", "forward")
    if not 0 <= first <= last < len(frames):
        raise HitmaskError(f"it runs from {first} to {last}, but there are {len(frames)} frames")
    index_of(direction, _DIRECTIONS, "direction")
    run = frames[first : last + 1][:: -1 if direction.endswith("reverse") else 1]
    return run + run[-2:0:-1] if direction.startswith("pingpong") else run


class Atlas(Mapping[str, Frame]):
    """The frames of parsed TexturePacker or Aseprite JSON, by name.

    `frames` lists them in file order. `animations` has one loop of each Aseprite tag or PixiJS
    animation, in the order of play.
    """

    def __init__(self, data: Json, images: Linked | Image, threshold: int = 0, *, key: Key = None):
        """Cut every frame from `images`: the one page, or a mapping or function from page names."""
        self.frames: list[Frame] = []
        self.animations: dict[str, list[Frame]] = {}
        find_image = image_finder(images)
        with reading("atlas"):
            meta = data.get("meta", {})
            for page in data.get("textures", [data]):
                pixels = find_image(page.get("image", meta.get("image", "")))
                for name, entry in _entries(page):
                    with reading(f"frame {name!r}"):
                        self.frames.append(_frame(name, entry, pixels, threshold, key))
            self._by_name = {frame.name: frame for frame in self.frames}
            for tag in meta.get("frameTags", ()):
                with reading(f"tag {tag['name']!r}"):
                    self.animations[tag["name"]] = _one_loop(tag, self.frames)
            for name, frame_names in data.get("animations", {}).items():
                with reading(f"animation {name!r}"):
                    self.animations[name] = [self[frame_name] for frame_name in frame_names]

    def __getitem__(self, name: str) -> Frame:
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)
