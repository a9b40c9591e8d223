#!/usr/bin/env python3
"""Draws the platformer's art and its Tiled map. Usage: scripts/draw_platformer.py [FOLDER]"""

import math
import sys
from pathlib import Path
from xml.etree import ElementTree

from draw_art import (
    FIRE,
    GOLD,
    INK,
    LEATHER,
    RED,
    SPARK,
    STEEL,
    Ramp,
    Sprite,
    box,
    disc,
    mirrored,
    oval,
    png_of,
    polygon,
)

CELL = 16
FLIP_X = 0x80000000
GRASS = (0x23663F, 0x2F8F46, 0x52B84A, 0xA5E05F)
EARTH = (0x4B2F33, 0x5C3A38, 0x6B4439, 0x855841)
BRICK = (0x33365A, 0x4A5078, 0x626B96, 0x8690B8)

# Tiles: # earth, / and \ slopes, B brick, H ladder, = plank, ^ spikes, * flowers. o is a coin.
PLAN_TEXT = r"""
.......................BBBBB................................
.......................BBBBB................................
.......................BBBBB..................BBBBBB........
.......................BBBBB..................BBBBBB........
......................BBBBBBB.................BB..BB........
......................B.....B.................B....B........
................o..................o........................
.....................*......................................
...............=====H#########..............................
....................H#########..............................
........o...........H#########............*.........o.....*.
.........*....o.....H#########...........############\.../##
......./##\.........H#########...........#############\./###
.*..../####\......*.H#########...........###################
##############^^##############...........###################
##############################^^^^^^^^^^^###################
############################################################
"""
PLAN = PLAN_TEXT.split()

# Class, the box in cells, and properties. A lift or crusher goes to (dx, dy) and back in `period`.
OBJECTS: list[tuple[str, tuple[float, float, float, float], dict[str, int]]] = [
    ("Lift", (30, 8, 3, 0.75), {"dx": 128, "dy": 48, "period": 360}),
    ("Crusher", (48, 4, 2, 3), {"dy": 64, "period": 150}),
    ("Goal", (58.5, 9, 1, 2), {}),
]
START = (3, 14)
SAND = ((22.2, 8), (22.8, 7.2), (23, 5), (28, 5), (28.2, 7.1), (29, 8))


def noise(x: int, y: int) -> int:
    return (x * 73 + y * 151 + x * y * 37 + x * x * 11) % 29


def earth(surface: float = -CELL, rise: float = 0) -> Sprite:
    """Soil under a line of grass, which starts at `surface` and climbs by `rise` a pixel."""
    sprite = Sprite(CELL, CELL)
    for x, y in sprite.covered(lambda x, y: y >= surface - rise * x):
        depth = y + 0.5 - surface + rise * (x + 0.5)
        turf = 4 + 2 * rise + (0, 1, 2, 1, 0, 0, 1, 0)[x % 8]
        if depth < turf:
            sprite.colours[x, y] = GRASS[3 if depth < 1.5 else 2 if depth < turf - 1.5 else 1]
        elif depth < turf + 1.5:
            sprite.colours[x, y] = EARTH[0]
        else:
            sprite.colours[x, y] = EARTH[{0: 3, 1: 1, 2: 1}.get(noise(x // 2, y // 2), 2)]
    return sprite


def brick() -> Sprite:
    sprite = Sprite(CELL, CELL)
    sprite.paint(box(0, 0, 16, 8), BRICK, 2)
    sprite.paint(box(0, 8, 8, 8), BRICK, 2)
    sprite.paint(box(8, 8, 8, 8), BRICK, 2)
    return sprite


def ladder() -> Sprite:
    sprite = Sprite(CELL, CELL)
    for top in (0, 8):
        sprite.paint(box(2, top, 12, 3), LEATHER)
    sprite.paint(mirrored(box(1, 0, 3, 16), 8), LEATHER)
    return sprite


def plank() -> Sprite:
    sprite = Sprite(CELL, CELL)
    sprite.paint(box(0, 0, 16, 6), LEATHER, 2)
    sprite.paint(mirrored(box(2, 2, 1, 1), 8), STEEL)
    return sprite


def spikes() -> Sprite:
    sprite = Sprite(CELL, CELL)
    sprite.paint(mirrored(polygon((0.5, 16), (4, 3), (7.5, 16)), 8), STEEL, 2)
    return sprite.outlined()


def flowers() -> Sprite:
    sprite = Sprite(CELL, CELL)
    for x, top, petals in ((4, 8, RED), (11, 11, SPARK)):
        sprite.paint(box(x, top, 2, 16), GRASS)
        sprite.paint(disc(x + 1, top, 2.6), petals)
    return sprite


# Name, class, picture and collision polygon. A tile with no polygon is its whole cell.
TILES = [
    ("grass", "Ground", earth(0), ""),
    ("#", "Ground", earth(), ""),
    ("/", "Ground", earth(CELL, 1), "0,16 16,0 16,16"),
    ("under slope", "Ground", earth(0, 1), ""),
    ("B", "Ground", brick(), ""),
    ("H", "Ladder", ladder(), ""),
    ("=", "Plank", plank(), "0,0 16,0 16,6 0,6"),
    ("^", "Spike", spikes(), ""),
    ("*", "", flowers(), ""),
]
TILE_IDS = {name: index + 1 for index, (name, *_) in enumerate(TILES)}


def lift() -> Sprite:
    sprite = Sprite(48, 12)
    sprite.paint(polygon((5, 4), (43, 4), (38, 11), (10, 11)), BRICK, 2)
    sprite.paint(box(1, 1, 46, 5), GOLD, 2)
    for x in (15, 24, 33):
        sprite.paint(disc(x, 8, 1.8), FIRE)
    return sprite.outlined()


def crusher() -> Sprite:
    sprite = Sprite(32, 48)
    sprite.paint(box(1, 1, 30, 46), STEEL, 4)
    sprite.paint(box(1, 40, 30, 7), RED, 2)
    sprite.paint(mirrored(polygon((5, 15), (14, 20), (13, 24), (6, 23)), 16), INK)
    sprite.paint(mirrored(box(9, 20, 2, 2), 16), FIRE)
    sprite.paint(box(8, 29, 16, 5), INK)
    for x in (9, 13, 17, 21):
        sprite.paint(box(x, 30, 2, 3), SPARK)
    return sprite.outlined()


def coin(half_width: float) -> Sprite:
    sprite = Sprite(12, 12)
    sprite.paint(oval(6, 6, half_width, 5), GOLD, 2)
    sprite.paint(oval(6, 6, half_width / 4, 2.5), SPARK)
    return sprite.outlined()


def flag(phase: float) -> Sprite:
    sprite = Sprite(16, 32)
    sprite.paint(
        lambda x, y: 3 < x < 15 and abs(y - 9 - math.sin(x / 2 - phase)) < (17 - x) / 2.6, RED, 2
    )
    sprite.paint(box(2, 3, 2, 29), STEEL)
    sprite.paint(disc(3, 3, 2), GOLD)
    return sprite.outlined()


def fireball() -> Sprite:
    sprite = Sprite(8, 8)
    sprite.paint(disc(4, 4, 4), FIRE)
    sprite.paint(disc(4, 4, 2), SPARK)
    return sprite


def sky() -> Sprite:
    """It repeats from side to side."""
    sprite = Sprite(480, 272)
    bands = (0x5B9BE0, 0x68A8E6, 0x78B5EB, 0x8BC2EE, 0xA1CFF0, 0xB9DCF0, 0xD2E7EC)
    cloud: Ramp = (0xC9DEF5, 0xDFECFA, 0xF4F9FF, 0xFFFFFF)
    for x, y in sprite.covered(lambda x, y: True):
        sprite.colours[x, y] = bands[min((y + 3 * ((x + y) % 2)) // 28, len(bands) - 1)]
    for x, y in ((70, 52), (215, 30), (330, 84), (430, 44)):
        for dx, dy, radius in ((0, -5, 17), (-18, 1, 14), (19, 2, 15), (0, 4, 22)):
            sprite.paint(oval(x + dx, y + dy, radius, 7 + radius / 8), cloud, 3)
    for level, height, waves, colour in ((158, 26, 3, 0x93B4D6), (196, 15, 4, 0x6FA3B0)):
        for x in range(sprite.width):
            angle = math.tau * x / sprite.width
            top = level + height * (math.sin(waves * angle + level) + math.sin(7 * angle) / 3)
            for y in range(round(top), sprite.height):
                sprite.colours[x, y] = colour
    return sprite


def cell_at(column: int, row: int) -> int:
    letter, above = PLAN[row][column], PLAN[max(row - 1, 0)][column]
    if letter == "\\":
        return TILE_IDS["/"] | FLIP_X
    if letter == "#" and above in "/\\":
        return TILE_IDS["under slope"] | (FLIP_X if above == "\\" else 0)
    if letter == "#" and above not in "#^":
        return TILE_IDS["grass"]
    return TILE_IDS.get(letter, 0)


def add(parent: ElementTree.Element, tag: str, **values: str | float) -> ElementTree.Element:
    texts = {
        key: value if isinstance(value, str) else f"{value:g}" for key, value in values.items()
    }
    return ElementTree.SubElement(parent, tag, texts)


def add_tileset(level: ElementTree.Element) -> None:
    count = len(TILES)
    tileset = add(level, "tileset", firstgid=1, name="tiles", tilewidth=CELL, tileheight=CELL)
    tileset.attrib.update(tilecount=str(count), columns=str(count))
    add(tileset, "image", source="tiles.png", width=count * CELL, height=CELL)
    for index, (_, class_name, _, points) in enumerate(TILES):
        tile = add(tileset, "tile", id=index, type=class_name)
        if points:
            add(add(add(tile, "objectgroup"), "object", id=1, x=0, y=0), "polygon", points=points)


def add_objects(layer: ElementTree.Element) -> None:
    def place(class_name: str, *cells: float) -> ElementTree.Element:
        pixels = dict(zip(("x", "y", "width", "height"), (n * CELL for n in cells), strict=False))
        return add(layer, "object", id=len(layer) + 1, type=class_name, **pixels)

    start = place("Start", *START)
    start.set("name", "start")
    add(start, "point")
    add(
        place("Sand", 0, 0),
        "polygon",
        points=" ".join(f"{x * CELL:g},{y * CELL:g}" for x, y in SAND),
    )
    for class_name, cells, properties in OBJECTS:
        placed = place(class_name, *cells)
        if properties:
            listed = add(placed, "properties")
            for name, value in properties.items():
                add(listed, "property", name=name, type="int", value=value)
    for row, line in enumerate(PLAN):
        for column in (i for i, letter in enumerate(line) if letter == "o"):
            add(place("Coin", column + 0.125, row + 0.125, 0.75, 0.75), "ellipse")


def tmx() -> bytes:
    columns, rows = len(PLAN[0]), len(PLAN)
    level = ElementTree.Element("map", version="1.10", orientation="orthogonal")
    level.attrib.update(width=str(columns), height=str(rows))
    level.attrib.update(tilewidth=str(CELL), tileheight=str(CELL))
    add_tileset(level)
    data = add(
        add(level, "layer", id=1, name="tiles", width=columns, height=rows), "data", encoding="csv"
    )
    lines = (",".join(str(cell_at(x, y)) for x in range(columns)) for y in range(rows))
    data.text = "\n" + ",\n".join(lines) + "\n"
    objects = add(level, "objectgroup", id=2, name="objects")
    add_objects(objects)
    level.attrib.update(nextlayerid="3", nextobjectid=str(len(objects) + 1))
    ElementTree.indent(level, " ")
    text = ElementTree.tostring(level, "unicode", xml_declaration=True)
    return f"{text}\n".encode()


def main(folder: Path) -> None:
    sheets = {draw.__name__: [draw()] for draw in (lift, crusher, fireball, sky)}
    sheets["tiles"] = [picture for _, _, picture, _ in TILES]
    sheets["coin"] = [coin(half_width) for half_width in (5, 3.6, 1.6, 3.6)]
    sheets["flag"] = [flag(math.tau * frame / 4) for frame in range(4)]
    folder.mkdir(parents=True, exist_ok=True)
    for name, frames in sheets.items():
        (folder / f"{name}.png").write_bytes(png_of(frames, len(frames)))
    (folder / "level.tmx").write_bytes(tmx())


if __name__ == "__main__":
    main(
        Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "art/platformer"
    )
