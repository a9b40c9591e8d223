#!/usr/bin/env python3
"""Draws the sprites in art/. Usage: scripts/draw_art.py [FOLDER]

A sprite is a stack of regions, each shaded from a ramp of colours and lit from the top left.
"""

import math
import struct
import sys
import zlib
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

Point = tuple[float, float]
Region = Callable[[float, float], bool]
Ramp = tuple[int, int, int, int]  # shadow, shade, body, highlight

OUTLINE = 0x14162B
STEEL = (0x56648C, 0x8C9DC0, 0xC5D2E8, 0xFFFFFF)
BLUE = (0x1F3A8A, 0x2B5FD0, 0x3E8EF5, 0x8CCBFF)
GLASS = (0x0B6C86, 0x12A5BD, 0x4FE3F0, 0xE3FFFF)
RED = (0x7A1733, 0xB82340, 0xEB4A4F, 0xFF9A85)
FIRE = (0xD9401E, 0xF5761F, 0xFFA92E, 0xFFD866)
SPARK = (0xFFD866, 0xFFE999, 0xFFF7CF, 0xFFFFFF)
GOLD = (0x94541A, 0xD18E1F, 0xF7C53D, 0xFFF3A8)
STONE = (0x4A3B4D, 0x75605F, 0xA08A78, 0xD1BD9E)
CRATER = (0xBBA68B, 0x75605F, 0x624F57, 0x3C3044)  # reversed, since it is a hollow
LEATHER = (0x47281F, 0x6E4129, 0x996136, 0xC48A52)
SKIN = (0xC27A5C, 0xE8A37B, 0xFCC79B, 0xFFE3C2)
VIOLET = (0x3D2469, 0x5F3A9E, 0x8557CC, 0xB78FF0)
INK = (OUTLINE, OUTLINE, OUTLINE, OUTLINE)


def oval(cx: float, cy: float, rx: float, ry: float) -> Region:
    return lambda x, y: ((x - cx) / rx) ** 2 + ((y - cy) / ry) ** 2 <= 1


def disc(cx: float, cy: float, radius: float) -> Region:
    return oval(cx, cy, radius, radius)


def box(left: float, top: float, width: float, height: float) -> Region:
    return lambda x, y: left <= x < left + width and top <= y < top + height


def polygon(*corners: Point) -> Region:
    def inside(x: float, y: float) -> bool:
        crossings = sum(
            (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
            for (x1, y1), (x2, y2) in pairwise((*corners, corners[0]))
        )
        return crossings % 2 == 1

    return inside


def turned(region: Region, centre: Point, degrees: float) -> Region:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    cx, cy = centre
    return lambda x, y: region(
        cx + (x - cx) * cos + (y - cy) * sin, cy - (x - cx) * sin + (y - cy) * cos
    )


def mirrored(region: Region, axis: float) -> Region:
    return lambda x, y: region(x, y) or region(2 * axis - x, y)


def without(region: Region, hole: Region) -> Region:
    return lambda x, y: region(x, y) and not hole(x, y)


class Sprite:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.colours: dict[tuple[int, int], int] = {}

    def covered(self, region: Region) -> set[tuple[int, int]]:
        return {
            (x, y)
            for y in range(self.height)
            for x in range(self.width)
            if region(x + 0.5, y + 0.5)
        }

    def paint(self, region: Region, ramp: Ramp, depth: int = 1) -> None:
        """Shades a region; `depth` is how far its shadow reaches in from the lower right."""
        pixels = self.covered(region)
        for x, y in pixels:
            if (x, y - 1) not in pixels or (x - 1, y) not in pixels:
                tone = 3
            elif (x + depth // 2, y + 1 + depth // 3) not in pixels:
                tone = 0
            elif (x + depth, y + depth) not in pixels:
                tone = 1
            else:
                tone = 2
            self.colours[x, y] = ramp[tone]

    def outlined(self) -> "Sprite":
        for x, y in list(self.colours):
            for neighbour in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                self.colours.setdefault(neighbour, OUTLINE)
        return self

    def row(self, y: int) -> bytes:
        return b"".join(
            struct.pack(">I", self.colours[x, y] << 8 | 255) if (x, y) in self.colours else bytes(4)
            for x in range(self.width)
        )


def ship(flame: float = 7) -> Sprite:
    sprite = Sprite(48, 48)

    def pair(region: Region, ramp: Ramp, depth: int = 1) -> None:
        sprite.paint(mirrored(region, 24), ramp, depth)

    pair(polygon((15.5, 38), (22.5, 38), (19, 40 + flame)), FIRE)
    pair(polygon((17.4, 38), (20.6, 38), (19, 38 + flame * 0.8)), SPARK)
    pair(polygon((21, 14), (4, 30), (4, 37), (13, 33), (21, 35)), BLUE, 2)
    pair(polygon((12, 23), (9, 26), (9, 34), (12, 33)), STEEL)
    pair(polygon((4, 15), (2, 22), (2, 38), (4, 41), (6, 38), (6, 22)), RED)
    pair(box(16, 28, 6, 11), STEEL, 2)
    pair(box(16, 35, 6, 2), RED)
    pair(polygon((24, 0.5), (21.5, 4), (18, 15), (18, 27), (21, 36), (24, 36)), STEEL, 3)
    pair(polygon((24, 0.5), (21.5, 4), (20.3, 8), (24, 7)), RED)
    sprite.paint(oval(24, 18, 3.2, 6.5), GLASS, 2)
    sprite.paint(box(23, 27, 2, 11), BLUE)
    return sprite.outlined()


def rock(degrees: float = 0) -> Sprite:
    sprite = Sprite(48, 48)
    reaches = (22, 21, 16, 20, 22.5, 21, 21.5, 15, 18, 22, 22.5, 20, 17, 20.5)
    step = math.tau / len(reaches)
    corners = [
        (24 + reach * math.cos(i * step), 24 + reach * math.sin(i * step))
        for i, reach in enumerate(reaches)
    ]
    sprite.paint(turned(polygon(*corners), (24, 24), degrees), STONE, 5)
    for x, y, radius in ((19, 15, 5.2), (32, 23, 3.8), (20, 31, 4.4), (26, 38, 2), (13, 24, 1.8)):
        sprite.paint(turned(disc(x, y, radius), (24, 24), degrees), CRATER, 2)
    return sprite.outlined()


def ring() -> Sprite:
    sprite = Sprite(64, 64)
    sprite.paint(without(disc(32, 32, 29), disc(32, 32, 20)), GOLD, 3)
    for quarter in range(4):
        sprite.paint(turned(disc(32, 7.5, 6.4), (32, 32), quarter * 90), GOLD, 2)
        sprite.paint(turned(disc(32, 7.5, 3.8), (32, 32), quarter * 90), GLASS, 2)
        sprite.paint(turned(disc(32, 7.5, 2), (32, 32), quarter * 90 + 45), RED)
    return sprite.outlined()


def sword() -> Sprite:
    sprite = Sprite(16, 64)
    sprite.paint(polygon((8, 0.5), (12, 8), (11, 46), (5, 46), (4, 8)), STEEL, 3)
    sprite.paint(box(6, 48, 4, 10), LEATHER)
    sprite.paint(mirrored(polygon((1, 43), (4, 45), (8, 45), (8, 50), (1, 48)), 8), GOLD)
    sprite.paint(disc(8, 47, 2), RED)
    sprite.paint(disc(8, 60, 3), GOLD)
    return sprite.outlined()


def bullet() -> Sprite:
    sprite = Sprite(8, 16)
    sprite.paint(polygon((4, 0.5), (7, 3), (7, 7), (4, 16), (1, 7), (1, 3)), FIRE)
    sprite.paint(oval(4, 5, 1.6, 3), SPARK)
    return sprite.outlined()


def hero(stride: float = 0) -> Sprite:
    sprite = Sprite(24, 32)
    sprite.paint(polygon((9, 13), (2, 25 - abs(stride) / 8), (10, 26)), RED, 2)
    for left, swing in ((8, stride), (13, -stride)):
        sprite.paint(turned(box(left, 22, 3, 7), (left + 1.5, 22), swing), STEEL)
        sprite.paint(turned(box(left, 28, 4, 3), (left + 1.5, 22), swing), LEATHER)
    sprite.paint(box(7, 14, 10, 10), BLUE, 2)
    sprite.paint(box(7, 21, 10, 2), GOLD)
    sprite.paint(turned(box(10, 15, 3, 6), (11.5, 15), -1.5 * stride), STEEL)
    sprite.paint(oval(8, 3.5, 4, 2.5), RED)
    sprite.paint(oval(12.5, 9, 6.5, 6), STEEL, 2)
    sprite.paint(box(11, 8, 8, 6), SKIN)
    for eye in (13, 17):
        sprite.paint(box(eye, 9, 1, 2), INK)
    return sprite.outlined()


def bat(degrees: float) -> Sprite:
    sprite = Sprite(48, 32)
    wing = polygon(
        (22, 14), (13, 9), (6, 11), (2, 19), (7, 16), (10, 21), (14, 17), (18, 22), (22, 19)
    )
    sprite.paint(mirrored(turned(wing, (21, 16), degrees), 24), VIOLET, 2)
    sprite.paint(mirrored(polygon((19, 6), (23, 12), (19, 14)), 24), VIOLET)
    sprite.paint(oval(24, 17, 5.5, 7), VIOLET, 2)
    sprite.paint(mirrored(box(21, 14, 2, 2), 24), SPARK)
    sprite.paint(box(22, 18, 4, 1), INK)
    sprite.paint(mirrored(box(22, 19, 1, 2), 24), STEEL)
    return sprite.outlined()


def png_of(frames: Sequence[Sprite], columns: int) -> bytes:
    def chunk(name: bytes, data: bytes) -> bytes:
        checksum = zlib.crc32(name + data)
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", checksum)

    lines = [
        b"\0" + b"".join(frame.row(y) for frame in frames[first : first + columns])
        for first in range(0, len(frames), columns)
        for y in range(frames[0].height)
    ]
    header = struct.pack(">IIBBBBB", frames[0].width * columns, len(lines), 8, 6, 0, 0, 0)
    body = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(b"".join(lines), 9))
    return b"\x89PNG\r\n\x1a\n" + body + chunk(b"IEND", b"")


def main(folder: Path) -> None:
    stills: list[Callable[[], Sprite]] = [ship, rock, ring, sword, bullet, hero]
    sheets = {draw.__name__: ([draw()], 1) for draw in stills}
    sheets["ship_sheet"] = [ship(flame) for flame in (7, 4, 1, 4.8)], 4
    sheets["rock_sheet"] = [rock(45 * frame) for frame in range(8)], 4
    sheets["bat_sheet"] = [bat(degrees) for degrees in (32, 14, -10, -36, -18, 10)], 6
    sheets["hero_sheet"] = [hero(stride) for stride in (0, 28, 0, -22)], 4
    folder.mkdir(parents=True, exist_ok=True)
    for name, (frames, columns) in sheets.items():
        (folder / f"{name}.png").write_bytes(png_of(frames, columns))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "art")
