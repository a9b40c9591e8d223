"""Draws docs/pictures/characters.svg: one panel for each rule of docs/characters.md."""

from pathlib import Path

Points = list[tuple[float, float]]

WIDTH, HEIGHT, COLUMNS = 190, 140, 4
GROUND, MOVING, ONE_WAY, HERO = "#94a3b8", "#f59e0b", "#86efac", "#2563eb"


def joined(points: Points) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)


def polygon(points: Points, fill: str = GROUND) -> str:
    return f'<polygon points="{joined(points)}" fill="{fill}"/>'


def box(x: float, y: float, width: float, height: float, fill: str = GROUND) -> str:
    return polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], fill)


def hero(x: float, y: float, opacity: float = 1) -> str:
    """The character, standing on (x, y)."""
    return f'<g opacity="{opacity:g}">{box(x - 10, y - 30, 20, 30, HERO)}</g>'


def arrow(points: Points) -> str:
    style = 'fill="none" stroke="#0f172a" stroke-width="1.5" marker-end="url(#tip)"'
    return f'<polyline points="{joined(points)}" {style}/>'


def move(path: Points) -> str:
    """The character at both ends of a path of its foot."""
    return hero(*path[0], 0.3) + hero(*path[-1]) + arrow([(x, y - 15) for x, y in path])


FLOOR = box(10, 100, 170, 10)
STAIRS: Points = [(20 + 10 * (i // 2), 100 - 5 * ((i + 1) // 2)) for i in range(33)]
PANELS = {
    "A step needs only its own height": FLOOR
    + box(90, 92, 90, 8)
    + box(90, 30, 90, 32)
    + move([(35, 100), (80, 100), (80, 92), (140, 92)]),
    "Pixels are the slope they draw": polygon([(20, 110), *STAIRS, (180, 110)])
    + hero(95, 55)
    + arrow([(140, 37), (128, 13)]),
    "The middle of the foot decides": box(10, 100, 80, 10)
    + box(90, 100, 60, 10, MOVING)
    + hero(95, 100)
    + arrow([(152, 105), (180, 105)]),
    "One frame drops it through": polygon([(10, 40), (180, 75), (180, 81), (10, 46)], ONE_WAY)
    + FLOOR
    + move([(40, 44), (80, 58), (125, 100)]),
    "A nudge clears a corner": FLOOR
    + box(100, 35, 80, 20)
    + move([(96, 100), (96, 85), (90, 85), (90, 40)]),
    "A ladder holds only at its top": FLOOR
    + "".join(box(83, y, 24, 19, ONE_WAY) for y in (40, 60, 80))
    + hero(95, 40),
    "With a way out, it is pushed": FLOOR
    + box(100, 30, 80, 48, MOVING)
    + move([(104, 100), (90, 100)]),
    "With none, it is crushed": FLOOR + box(10, 30, 170, 48, MOVING) + hero(95, 100),
}


def main() -> None:
    size = f"{COLUMNS * WIDTH} {len(PANELS) // COLUMNS * HEIGHT}"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}" font-family="sans-serif">',
        '<marker id="tip" refX="5" refY="3" markerWidth="6" markerHeight="6" orient="auto">',
        '<path d="M0,0 L6,3 L0,6 z" fill="#0f172a"/></marker>',
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    for index, (title, drawing) in enumerate(PANELS.items()):
        place = f"{index % COLUMNS * WIDTH} {index // COLUMNS * HEIGHT}"
        caption = f'<text x="95" y="127" font-size="11" text-anchor="middle">{title}</text>'
        lines.append(f'<g transform="translate({place})">{drawing}{caption}</g>')
    target = Path(__file__).parent.parent / "docs" / "pictures" / "characters.svg"
    target.write_text("\n".join([*lines, "</svg>\n"]))


if __name__ == "__main__":
    main()
