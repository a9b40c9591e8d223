"""What the end-to-end tests share. HITMASK names the tool."""

import json
import os
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOOL = Path(os.environ.get("HITMASK", ROOT / "build" / "hitmask")).resolve()
ART = ROOT / "art"

INKS = {
    ".": (0, 0, 0, 0),
    "#": (255, 255, 255, 255),
    "+": (255, 255, 255, 100),
    "m": (255, 0, 255, 255),
    "r": (255, 0, 0, 255),
    "g": (0, 255, 0, 255),
}


def png_bytes(width, height, data):
    def chunk(name, body):
        return (
            struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(data)) + chunk(b"IEND", b"")


def png_of(*rows):
    data = b"".join(b"\0" + b"".join(bytes(INKS[ink]) for ink in row) for row in rows)
    return png_bytes(len(rows[0]), len(rows), data)


def paeth(left, above, corner):
    return min((left, above, corner), key=lambda near: abs(left + above - corner - near))


PREDICTORS = (
    lambda left, above, corner: 0,
    lambda left, above, corner: left,
    lambda left, above, corner: above,
    lambda left, above, corner: (left + above) // 2,
    paeth,
)


class Picture:
    """A PNG that the tool wrote, which is 8-bit RGB."""

    def __init__(self, path):
        data = path.read_bytes()
        self.width, self.height = struct.unpack(">II", data[16:24])
        packed, at = b"", 8
        while at < len(data):
            length, name = struct.unpack(">I4s", data[at : at + 8])
            packed += data[at + 8 : at + 8 + length] if name == b"IDAT" else b""
            at += length + 12
        lines, stride = zlib.decompress(packed), self.width * 3 + 1
        self.pixels, above = {}, bytes(stride + 2)
        for y in range(self.height):
            predict = PREDICTORS[lines[y * stride]]
            row = bytearray(3) + lines[y * stride + 1 : (y + 1) * stride]
            for i in range(3, len(row)):
                row[i] = (row[i] + predict(row[i - 3], above[i], above[i - 3])) % 256
            self.pixels |= {(x, y): row[3 * x + 3 : 3 * x + 6] for x in range(self.width)}
            above = row

    def where(self, is_wanted):
        return [place for place, rgb in self.pixels.items() if is_wanted(*rgb)]

    def centre_of(self, is_wanted):
        places = self.where(is_wanted)
        return [sum(axis) / len(places) for axis in zip(*places, strict=True)]


def is_shared(r, g, b):
    return r > 200 and g < 90 and 100 < b < 140


def is_red(r, g, b):
    return (r, g, b) == (255, 0, 0)


def is_green(r, g, b):
    return (r, g, b) == (0, 255, 0)


class ToolTest(unittest.TestCase):
    """Runs the tool in a folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        if isinstance(content, dict):
            content = json.dumps(content)
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def write_atlas(self, first_name="upright"):
        """One 3 x 2 sprite at (1, 1) of a 5 x 4 canvas, stored upright and stored turned."""
        self.write("page.png", png_of("r#g.#r", "#....#", ".....g"))
        trim = {
            "trimmed": True,
            "spriteSourceSize": {"x": 1, "y": 1, "w": 3, "h": 2},
            "sourceSize": {"w": 5, "h": 4},
        }
        frames = {
            first_name: {"frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "rotated": False, **trim},
            "turned": {"frame": {"x": 4, "y": 0, "w": 3, "h": 2}, "rotated": True, **trim},
        }
        return self.write("atlas.json", {"frames": frames, "meta": {"image": "page.png"}})

    def write_map(self, width=3, height=2):
        """Three 2 x 2 tiles of three solid pixels each, an object, and an empty layer."""
        self.write("tile.png", png_of("#.", "##"))
        size = f'width="{width}" height="{height}"'
        return self.write(
            "level.tmx",
            f"""<map orientation="orthogonal" {size} tilewidth="2" tileheight="2">
            <tileset firstgid="1" name="t" tilewidth="2" tileheight="2" tilecount="1" columns="1">
            <image source="tile.png" width="2" height="2"/></tileset>
            <layer name="Ground" {size}><data encoding="csv">0,0,1,1,1,0</data></layer>
            <layer name="Sky" {size}><data encoding="csv">0,0,0,0,0,0</data></layer>
            <objectgroup name="Things">
            <object id="1" x="1" y="0" width="2" height="1"/></objectgroup>
            </map>""",
        )

    def run_tool(self, *words, status=0, stdin=b"", **options):
        run = subprocess.run(
            [TOOL, *map(str, words)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            cwd=self.folder,
            capture_output=True,
            check=False,
            **options,
        )
        run.stdout, run.stderr = run.stdout.decode(), run.stderr.decode(errors="replace")
        self.assertEqual(run.returncode, status, run.stdout[:500] + run.stderr)
        return run

    def json_lines(self, *words, **options):
        return [json.loads(line) for line in self.run_tool(*words, **options).stdout.splitlines()]

    def json_from(self, *words, **options):
        (only,) = self.json_lines(*words, **options)
        return only

    def ask(self, a, b, *questions, **more):
        query = {"a": a, "b": b, **({"ask": questions} if questions else {}), **more}
        return self.json_from("query", stdin=json.dumps(query))

    def picture_from(self, *words, **options):
        self.run_tool(*words, "--picture", "out.png", "--width", 200, **options)
        return Picture(self.folder / "out.png")

    def assert_refused(self, words, *phrases):
        with self.subTest(words=words):
            run = self.run_tool(*words, status=2)
            self.assertEqual(run.stdout, "")
            for phrase in phrases:
                self.assertIn(phrase, run.stderr)

    def assert_near(self, got, wanted, delta=1e-3):
        for one, other in zip(got, wanted, strict=True):
            self.assertAlmostEqual(one, other, delta=delta, msg=f"{got} is not {wanted}")
