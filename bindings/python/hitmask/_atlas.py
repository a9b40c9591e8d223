"""Atlases from TexturePacker and Aseprite JSON."""

from collections.abc import Mapping, Sequence
from operator import index as as_index
from typing import NamedTuple, TypeVar

from ._animation import Animation, numbered_series, read_tag
from ._files import Json, Linked, image_finder, not_found, reading
from ._frame import Frame, read_frame, read_region
from ._pixels import Image, Key
from ._shape import Mask
from ._values import Box, Vec


class SliceKey(NamedTuple):
    """A slice's box and pivot in the mask's pixels, from `frame` until the next key."""

    frame: int
    box: Box
    pivot: Vec


class Slice(NamedTuple):
    """An Aseprite slice: a named hit box that may change from frame to frame."""

    name: str
    keys: list[SliceKey]

    def at(self, frame: int) -> SliceKey | None:
        """Return the key that holds on the frame of this index, or None where it is hidden."""
        past = [key for key in reversed(self.keys) if key.frame <= frame]
        key = max(past, key=lambda it: it.frame, default=None)
        return key if key and min(key.box[2:]) > 0 else None


_Named = TypeVar("_Named", Frame, Animation, Slice)


def _find(what: str, items: Sequence[_Named], which: str | int) -> _Named:
    if isinstance(which, str):
        found = next((item for item in items if item.name == which), None)
    else:
        found = items[which] if 0 <= as_index(which) < len(items) else None
    if found is None:
        raise not_found(what, which, [item.name for item in items])
    return found


def _entries(page: Json) -> list[tuple[str, Json]]:
    frames = page["frames"]
    if isinstance(frames, Mapping):
        return list(frames.items())
    return [(entry["filename"], entry) for entry in frames]


def _slice_key(key: Json) -> SliceKey:
    box, pivot = Box(*read_region(key["bounds"])), key.get("pivot", {"x": 0, "y": 0})
    return SliceKey(int(key.get("frame", 0)), box, (box.x + pivot["x"], box.y + pivot["y"]))


class Atlas:
    """The `frames`, `animations` and `slices` of parsed TexturePacker or Aseprite JSON."""

    def __init__(self, json: Json, images: Linked | Image, threshold: int = 0, *, key: Key = None):
        """Cut every frame from `images`: the one page, or a mapping or function from page names."""
        self.frames: list[Frame] = []
        find_image = image_finder(images)
        with reading("atlas"):
            meta = json.get("meta", {})
            for page in json.get("textures", [json]):
                pixels = find_image(page.get("image", meta.get("image", "")))
                for name, entry in _entries(page):
                    with reading(f"frame {name!r}"):
                        index = len(self.frames)
                        self.frames.append(read_frame(name, index, entry, pixels, threshold, key))
            self._by_name = {frame.name: frame for frame in reversed(self.frames)}
            self.animations = self._read_animations(json) or numbered_series(self.frames)
            self.slices = [
                Slice(entry["name"], list(map(_slice_key, entry["keys"])))
                for entry in meta.get("slices", ())
            ]

    def _read_animations(self, json: Json) -> list[Animation]:
        animations = []
        for name, frame_names in json.get("animations", {}).items():
            with reading(f"animation {name!r}"):
                animations.append(Animation(name, list(map(self.frame, frame_names))))
        for tag in json.get("meta", {}).get("frameTags", ()):
            with reading(f"tag {tag['name']!r}"):
                animations.append(read_tag(tag, self.frames))
        return animations

    def frame(self, which: str | int) -> Frame:
        """Return a frame by its name or its index."""
        known = self._by_name.get(which) if isinstance(which, str) else None
        return known or _find("frame", self.frames, which)

    def mask(self, which: str | int) -> Mask:
        """Return a frame's mask by its name or its index."""
        return self.frame(which).mask

    def animation(self, which: str | int) -> Animation:
        """Return an animation by its name or its index."""
        return _find("animation", self.animations, which)

    def slice(self, which: str | int) -> Slice:
        """Return a slice by its name or its index."""
        return _find("slice", self.slices, which)
