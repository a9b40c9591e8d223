"""An atlas's animations."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ._files import FormatError, Json
from ._frame import Frame

_DIRECTIONS = ("", "forward", "reverse", "pingpong", "pingpong_reverse")
_NUMBERED = re.compile(r"(.*?)[ _./-]*([0-9]+)(?:\.(?![^./]*[0-9]\Z)[^./]*)?", re.DOTALL)


def _duration(frames: Iterable[Frame]) -> float:
    return sum(frame.duration_ms for frame in frames)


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
        loop = self.frames + self.frames[-2:0:-1] if self.ping_pong else self.frames
        loops, odd = divmod(self.passes, 2) if self.ping_pong else (self.passes - 1, 1)
        final = len(self.frames) - 1 if odd else 0
        if self.passes > 0 and time_ms >= loops * _duration(loop) + _duration(loop[:final]):
            return loop[final]
        left = max(time_ms, 0) % _duration(loop)
        for frame in loop[:-1]:
            if not left >= frame.duration_ms:
                return frame
            left -= frame.duration_ms
        return loop[-1]


def read_tag(tag: Json, frames: list[Frame]) -> Animation:
    """Return the animation of an Aseprite tag."""
    first, last, direction = tag["from"], tag["to"], tag.get("direction", "")
    if not 0 <= first <= last < len(frames):
        raise FormatError(f"it runs from {first} to {last}, but there are {len(frames)} frames")
    if direction not in _DIRECTIONS:
        raise FormatError(f"the direction {direction!r} is unknown")
    run = frames[int(first) : int(last) + 1][:: -1 if direction.endswith("reverse") else 1]
    return Animation(tag["name"], run, int(tag.get("repeat", 0)), direction.startswith("pingpong"))


def numbered_series(frames: list[Frame]) -> list[Animation]:
    """Return the animations that names imply: "walk_1.png" and "walk_2.png" make "walk"."""
    matches = ((_NUMBERED.fullmatch(frame.name), frame.index) for frame in frames)
    series: dict[str, list[Frame]] = {}
    for stem, _, index in sorted((it[1], int(it[2]), index) for it, index in matches if it):
        series.setdefault(stem, []).append(frames[index])
    return [Animation(stem, run) for stem, run in series.items()]
