"""Past each limit the tool names it, within 2 s and 512 MB, and answers the next line."""

import json
import resource
import struct
import subprocess
import unittest
import zlib

from tool import TOOL, ToolTest, png_bytes, png_of

POINT = '{"point":[0,0]}'


def cap_memory(megabytes=512):
    resource.setrlimit(resource.RLIMIT_AS, (megabytes * 10**6,) * 2)


def set_caps():
    cap_memory()
    resource.setrlimit(resource.RLIMIT_CPU, (2, 2))


def query_of(a):
    return f'{{"a":{a},"b":{POINT},"ask":["intersects"]}}\n'


def nested(depth):
    return '{"group":[' * depth + POINT + "]}" * depth


# A sanitizer reserves terabytes of address space, so its builds run without the caps.
SANITIZED = any(name in TOOL.read_bytes() for name in (b"__asan_init", b"__tsan_init"))
CAPS = None if SANITIZED else set_caps


class Limits(ToolTest):
    def assert_past_limit(self, a, phrase):
        lines = query_of(a if isinstance(a, str) else json.dumps(a)) + query_of(POINT)
        refusal, answer = self.json_lines("query", stdin=lines, status=2, preexec_fn=CAPS)
        self.assertRegex(refusal["error"], phrase)
        self.assertEqual(answer, {"intersects": True})

    def test_line_length(self):
        self.assert_past_limit(" " * (32 << 20) + POINT, "limit of 32 MiB")

    def test_nesting(self):
        self.assert_past_limit("[" * 1_000_000, "limit of 100 levels")
        self.assert_past_limit(nested(33), "32")
        self.assertTrue(self.json_from("query", stdin=query_of(nested(32)))["intersects"])

    def test_punctuation_in_strings_is_not_counted(self):
        self.assertTrue(
            self.ask({"point": [0, 0]}, {"point": [0, 0]}, note='"[' * 999)["intersects"]
        )

    def test_values_and_objects(self):
        self.assert_past_limit("[" + "0," * 2_000_000 + "0]", "limit of 2000000 JSON values")
        self.assert_past_limit("[" + "{}," * 250_000 + "0]", "limit of 250000 JSON objects")

    def test_mask_side(self):
        self.assert_past_limit({"pixels": ["#" * 32769]}, "limit of 32768")

    def test_path(self):
        self.assert_past_limit({"image": "a/" * 2048}, "limit of 4095 bytes")

    def test_image(self):
        for width, height, phrase in ((32769, 1, "32,?768"), (16385, 16384, "268,?435,?456")):
            image = self.write("big.png", png_bytes(width, height, b""))
            self.assert_past_limit({"image": image}, f"big.png.*{phrase}")

    def test_map(self):
        layer = {"map": self.write_map(8193, 8192), "layer": "Ground"}
        self.assert_past_limit(layer, "level.tmx.*67,?108,?864")

    def test_a_text_file_is_measured_before_it_is_read(self):
        with open(self.folder / "huge.tmx", "wb") as huge:
            huge.write(b"<map>")
            huge.truncate(600 << 20)
        self.assert_past_limit({"map": "huge.tmx", "layer": "a"}, "huge.tmx.*limit of 128 MB")
        run = self.run_tool("show", "huge.tmx", status=2, preexec_fn=CAPS)
        self.assertIn("limit of 128 MB", run.stderr)

    def test_a_json_maps_cells_take_little_memory(self):
        layer = {"type": "tilelayer", "name": "a", "width": 4000, "height": 4000, "data": []}
        text = json.dumps({"tilewidth": 1, "tileheight": 1, "layers": [layer]})
        self.write("big.tmj", text.replace("[]", "[1" + ",0" * (4000 * 4000 - 1) + "]"))
        line = query_of('{"map":"big.tmj","layer":"a"}')
        answer = self.json_from("query", stdin=line, preexec_fn=None if SANITIZED else cap_memory)
        self.assertEqual(answer, {"intersects": True})

    def test_a_large_png_is_read_by_rows(self):
        side = 5800  # its colours would not fit in the memory
        rows = (b"\0" + b"\xf0" * (side // 8)) * side
        png = bytearray(png_bytes(side, side, rows))
        png[24:26] = 1, 0  # one bit of grey
        png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
        image = {"image": self.write("big.png", bytes(png)), "key": "#000000"}
        lines = "".join(
            json.dumps({"a": a, "b": {"rect": [0, 0, 8, 2]}, "ask": ["bounds"]}) + "\n"
            for a in (image, image | {"cell": [6, 6], "frame": 1}, image | {"threshold": 255})
        )
        caps = None if SANITIZED else lambda: cap_memory(128)
        answers = self.json_lines("query", stdin=lines, preexec_fn=caps)
        self.assertEqual([each["bounds"] for each in answers], [[0, 0, 4, 2], [2, 0, 4, 2], None])

    def test_a_polygon_with_endless_crossings(self):
        points = " ".join(f"{i * 7919 % 1009},{i * 104729 % 1013}" for i in range(5000))
        layer = f'<objectgroup name="a"><object><polygon points="{points}"/></object></objectgroup>'
        path = self.write("a.tmx", f'<map tilewidth="1" tileheight="1">{layer}</map>')
        self.assert_past_limit({"map": path, "layer": "a"}, "a.tmx:1: .*too many corners")

    def test_frames(self):
        image = self.write("a.png", png_of(*["#" * 257] * 256))
        self.assert_refused(["trace", image, "--cell", "1,1"], "limit of 65536")

    def test_scene(self):
        self.write("long.json", {"frames": 1_000_001, "bodies": []})
        self.assert_refused(["scene", "long.json"], "limit of 1000000")
        bodies = [{"name": str(i), "shape": {"rect": [0, 0, 1, 1]}} for i in range(1500)]
        self.write("heap.json", {"frames": 1, "bodies": bodies})
        run = self.run_tool("scene", "heap.json", status=2, preexec_fn=CAPS)
        self.assertRegex(run.stderr, "1,?000,?000")

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "wb") as full:
            run = subprocess.run(
                [TOOL, "query"], input=query_of(POINT), stdout=full, stderr=subprocess.PIPE,
                text=True, check=False,
            )  # fmt: skip
        self.assertEqual(run.returncode, 2)
        self.assertIn("cannot write", run.stderr)


if __name__ == "__main__":
    unittest.main()
