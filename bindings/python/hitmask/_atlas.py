"""Atlases, as plain values."""

import re
from collections.abc import Mapping, Sequence
from operator import index as as_index
from typing import NamedTuple, TypeVar, cast

from . import _core
from ._core import FormatError, NotFoundError
from ._linked import Linked, linked_files
from ._pixels import Image, Key
from ._reader import Json, Reader, mask_fields
from ._shape import Mask
from ._values import Box, Vec


class Frame(NamedTuple):
    """One sprite, upright and untrimmed, with (0, 0) at its top left.

    `pivot` is in its pixels, ready for `Pose.make`. `duration_ms` is 100 where the file has none.
    """

    name: str
    index: int  # type: ignore[assignment]  # hides tuple.index
    mask: Mask
    pivot: Vec
    duration_ms: float


class Animation(NamedTuple):
    """An Aseprite tag, a PixiJS animation, or else the frames whose names differ only by a number.

    `frames` is one pass, in the order of play. It stops after `passes` of them, or never with 0.
    With `ping_pong`, every second pass runs backwards.
    """

    name: str
    frames: list[Frame]
    passes: int = 0
    ping_pong: bool = False

    def frame_at(self, time_ms: float) -> Frame:
        """Return the frame on show: the first before the start, and the last after the end."""
        if not self.frames:
            raise FormatError(f"the animation {self.name!r} has no frames")
        durations = [frame.duration_ms for frame in self.frames]
        return self.frames[
            _core.animation_index_at(durations, self.passes, self.ping_pong, time_ms)
        ]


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
        names = ", ".join(repr(item.name) for item in items[:8]) or "none"
        more = f" and {len(items) - 8} more" if items[8:] else ""
        raise NotFoundError(f"no {what} {which!r}; there are {names}{more}")
    return found


def _slice(described: Json) -> Slice:
    keys = [SliceKey(it["frame"], Box(*it["box"]), _vec(it["pivot"])) for it in described["keys"]]
    return Slice(described["name"], keys)


def _vec(numbers: list[float]) -> Vec:
    return numbers[0], numbers[1]


class Atlas:
    """The `frames`, `animations` and `slices` of an atlas, and the `warnings` from reading it."""

    def __init__(self, json: Json, images: Linked | Image, threshold: int = 0, *, key: Key = None):
        """Read parsed JSON. `images` is the one page, or a mapping or function from page names.

        `load_atlas` reads any atlas from its file.
        """
        if isinstance(json, Mapping) and "frames" not in json and "textures" not in json:
            raise FormatError("atlas: 'frames' is missing")
        try:
            self._read(Reader(linked_files("atlas", json, images)), "atlas", threshold, key)
        except FormatError as error:
            # Programs may match a frame's name as release 0.1 quoted it, with repr.
            error.args = (re.sub('frame "(.*?)"', lambda it: f"frame {it[1]!r}", str(error)),)
            raise

    def _read(self, reader: Reader, path: str, threshold: int, key: Key) -> None:
        options = {"atlas": path, **mask_fields(threshold, key)}
        described = reader.describe(path, is_map=False)
        self.frames: list[Frame] = []
        for it in described["frames"]:
            mask = cast(Mask, reader.shape(options | {"frame": it["index"]}).shape)
            self.frames.append(
                Frame(it["name"], it["index"], mask, _vec(it["pivot"]), it["duration_ms"])
            )
        self.animations = [
            Animation(
                it["name"], [self.frames[i] for i in it["frames"]], it["passes"], it["ping_pong"]
            )
            for it in described["animations"]
        ]
        self.slices = list(map(_slice, described["slices"]))
        self.warnings = reader.warnings()
        self._by_name = {frame.name: frame for frame in reversed(self.frames)}
        self._problems = {it["name"]: it["error"] for it in described["animations"] if it["error"]}

    def __repr__(self) -> str:
        return f"<hitmask Atlas: {len(self.frames)} frames>"

    def frame(self, which: str | int) -> Frame:
        """Return a frame by its name or its index."""
        known = self._by_name.get(which) if isinstance(which, str) else None
        return known or _find("frame", self.frames, which)

    def mask(self, which: str | int) -> Mask:
        """Return a frame's mask by its name or its index."""
        return self.frame(which).mask

    def animation(self, which: str | int) -> Animation:
        """Return an animation by its name or its index, or say which of its frames is missing."""
        found = _find("animation", self.animations, which)
        if not found.frames and found.name in self._problems:
            raise FormatError(self._problems[found.name])
        return found

    def slice(self, which: str | int) -> Slice:
        """Return a slice by its name or its index."""
        return _find("slice", self.slices, which)


def read_atlas(reader: Reader, path: str, threshold: int, key: Key) -> Atlas:
    """Return the atlas in one of a reader's files."""
    atlas = Atlas.__new__(Atlas)
    atlas._read(reader, path, threshold, key)
    return atlas
