#!/usr/bin/env python3
"""Draw the README's first table as a chart, or with --check, fail if it is stale."""

import math
import re
import sys
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
CHART = DOCS / "pictures/speed.svg"
WIDTH, LABELS, ROW, TOP, DECADE = 760, 340, 38, 44, 150


def read_rows() -> list[tuple[str, str, float]]:
    """Return each row's workload, peer and speed-up."""
    page = (DOCS.parent / "README.md").read_text(encoding="utf-8")
    lines = re.findall(r"(?:^\|.*\n)+", page, re.MULTILINE)[0].splitlines()[2:]
    cells = [line.replace("`", "").strip("| ").split(" | ") for line in lines]
    return [(workload, peer, float(ratio)) for workload, peer, ratio in cells]


def place(ratio: float) -> float:
    return round(LABELS + DECADE * math.log10(ratio), 1)


def text(x: float, y: float, words: str, style: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" {style}>{escape(words)}</text>'


def draw(rows: list[tuple[str, str, float]]) -> str:
    bottom = TOP + ROW * len(rows)
    faint = 'fill="#667085" font-size="12"'
    parts = [
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 30}" '
            f'width="{WIDTH}" font-family="sans-serif" font-size="14" fill="#101828">'
        ),
        '<rect width="100%" height="100%" rx="8" fill="#fff"/>',
        text(LABELS, 26, "Times as fast as the peer (log scale)", 'font-weight="bold"'),
    ]
    for tick in 1, 3, 10, 30, 100, 300:
        parts.append(f'<path d="M{place(tick):g} {TOP - 4}V{bottom}" stroke="#e4e7ec"/>')
        parts.append(text(place(tick), bottom + 18, str(tick), f'text-anchor="middle" {faint}'))
    for index, (workload, peer, ratio) in enumerate(rows):
        y = TOP + ROW * index
        parts += [
            text(LABELS - 12, y + 14, workload, 'text-anchor="end"'),
            text(LABELS - 12, y + 29, peer, f'text-anchor="end" {faint}'),
            f'<path d="M{LABELS} {y + 17}H{place(ratio):g}" stroke="#2e6fd8" stroke-width="20"/>',
            text(place(ratio) + 6, y + 22, f"{ratio:g}", 'font-weight="bold"'),
        ]
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    chart = draw(read_rows())
    if "--check" not in sys.argv:
        CHART.write_text(chart, encoding="utf-8")
    elif CHART.read_text(encoding="utf-8") != chart:
        sys.exit("docs/pictures/speed.svg is out of date: run scripts/draw_chart.py")


if __name__ == "__main__":
    main()
