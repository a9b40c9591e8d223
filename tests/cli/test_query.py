import json
import subprocess
import unittest

from tool import TOOL, ToolTest, png_of

EVERYWHERE = {"rect": [-100, -100, 200, 200]}
SQUARE = {"rect": [0, 0, 4, 4]}
GOOD = json.dumps({"a": SQUARE, "b": SQUARE, "ask": ["overlaps"]})


class Shapes(ToolTest):
    def assert_covers(self, shape, area, bounds):
        with self.subTest(shape=shape):
            answer = self.ask(shape, EVERYWHERE, "area", "bounds")
            self.assertAlmostEqual(answer["area"], area, delta=0.03)
            self.assert_near(answer["bounds"], bounds, 0.01)

    def test_plain_shapes(self):
        self.assert_covers({"circle": [1, 2, 2]}, 12.566, [-1, 0, 4, 4])
        self.assert_covers({"ellipse": [0, 0, 2, 1]}, 6.283, [-2, -1, 4, 2])
        self.assert_covers({"capsule": [0, 0, 4, 0, 1]}, 11.142, [-1, -1, 6, 2])
        self.assert_covers({"rect": [1, 2, 3, 4]}, 12, [1, 2, 3, 4])
        self.assert_covers({"pixels": ["..#", "###"]}, 4, [0, 0, 3, 2])
        self.assert_covers({"group": [SQUARE, {**SQUARE, "at": [2, 0]}]}, 24, [0, 0, 6, 4])
        holes = [[[1, 1], [2, 1], [2, 2], [1, 2]], [[3, 1], [5, 1], [3, 3]]]
        self.assert_covers(
            {"polygon": [[0, 0], [10, 0], [0, 10]], "holes": holes}, 47, [0, 0, 10, 10]
        )
        self.assertEqual(
            self.ask({"point": [0, 3]}, {"segment": [4, 0, 4, 9]}, "distance"), {"distance": 4}
        )

    def test_placement(self):
        placed = {
            "rect": [0, 0, 4, 2],
            "pivot": [1, 0],
            "scale": [2, 1],
            "angle": 90,
            "at": [10, 20],
        }
        self.assert_covers(placed, 16, [8, 18, 2, 8])
        self.assert_covers({**placed, "angle": 90 + 360 * 10**12}, 16, [8, 18, 2, 8])
        self.assert_covers({**SQUARE, "matrix": [1, 0, 0.5, 1, 3, 4]}, 16, [3, 4, 6, 4])

    def test_one_image_read_in_several_ways(self):
        image = {"image": self.write("a.png", png_of("#+m.", "...#"))}
        ways = [{}, {"threshold": 100}, {"key": "#FF00ff"}, {"threshold": 99.0}, {}]
        ways += [{"grid": [2, 1], "frame": 1}, {"cell": [1.0, 1], "frame": 4}]
        lines = [json.dumps({"a": image | way, "b": EVERYWHERE, "ask": ["area"]}) for way in ways]
        answers = self.json_lines("query", stdin="\n".join(lines))
        self.assertEqual([answer["area"] for answer in answers], [4, 3, 3, 4, 4, 2, 0])

    def test_margin_and_spacing(self):
        image = self.write("a.png", png_of("#######", "#..#.##", "#######"))
        sheet = {"image": image, "grid": [2, 1], "margin": 1, "spacing": 1, "frame": 1}
        self.assert_covers(sheet, 1, [1, 0, 1, 1])

    def test_atlas_and_map(self):
        self.assert_covers({"atlas": self.write_atlas(), "frame": "turned"}, 4, [1, 1, 3, 2])
        layer = {"map": self.write_map(), "layer": "Ground"}
        self.assert_covers(layer, 12, [0, 0, 6, 4])
        self.assert_covers({**layer, "solid": "pixels"}, 9, [0, 0, 6, 4])
        self.assertEqual(self.ask({**layer, "solid": "shapes"}, EVERYWHERE, "area"), {"area": 0})

    def test_more_frames_than_are_kept(self):
        image = self.write("a.png", png_of(*["#." * 35] * 60))
        frames = [{"image": image, "cell": [1, 1], "frame": i} for i in [*range(4200), 0, 1]]
        lines = [json.dumps({"a": a, "b": EVERYWHERE, "ask": ["overlaps"]}) for a in frames]
        answers = self.json_lines("query", stdin="\n".join(lines))
        self.assertEqual([answer["overlaps"] for answer in answers], [True, False] * 2101)


class Questions(ToolTest):
    def test_relations(self):
        inner = {"rect": [1, 1, 1, 1]}
        usual = {
            "intersects": True,
            "overlaps": True,
            "contains": True,
            "within": False,
            "encloses": True,
        }
        self.assertEqual(self.ask(SQUARE, inner), usual)
        self.assertEqual(
            self.ask(inner, SQUARE, "within", "enclosed"), {"within": True, "enclosed": True}
        )

    def test_distance(self):
        answer = self.ask(SQUARE, {"point": [7, 8]}, "distance", "nearest")
        self.assertEqual(answer, {"distance": 5, "nearest": [[4, 4], [7, 8]]})

    def test_push(self):
        answer = self.ask({"circle": [4.5, 2, 1]}, SQUARE, "push", "depth", "contact")
        self.assert_near(
            [*answer["push"], answer["depth"], *answer["contact"]], [0.5, 0, 0.5, 4, 2]
        )

    def test_sweep(self):
        questions = ("time", "point", "normal", "starts_overlapping")
        hit = self.ask({"point": [-2, 1]}, SQUARE, *questions, move=[8, 0])
        self.assert_near([hit["time"], *hit["point"], *hit["normal"]], [0.25, 0, 1, -1, 0])
        self.assertFalse(hit["starts_overlapping"])
        stuck = self.ask({"point": [1, 1]}, SQUARE, *questions, move=[8, 0])
        self.assertEqual(
            (stuck["time"], stuck["normal"], stuck["starts_overlapping"]), (0, None, True)
        )

    def test_members(self):
        row = {"group": [{**SQUARE, "at": [x, 0]} for x in (0, 4, 8)]}
        self.assertEqual(
            self.ask({"rect": [5, 1, 4, 1]}, row, "members"), {"members": [[], [1, 2]]}
        )

    def test_none(self):
        nulls = ["bounds", "distance", "nearest", "push", "contact", "time", "point", "normal"]
        wanted = dict.fromkeys(nulls) | {"area": 0, "depth": 0, "starts_overlapping": False}
        self.assertEqual(self.ask({"pixels": []}, SQUARE, *wanted, move=[1, 0]), wanted)


class Lines(ToolTest):
    def test_numbers_are_shortest_and_ids_are_echoed(self):
        ids = '[0.1,-0.0,16.0,0.30000000000000004,5e-324,1e+300,9007199254740993,{"é\\"":null}]'
        run = self.run_tool("query", stdin=f'{{"id":{ids},{GOOD[1:]}')
        echoed = ids.replace("-0.0", "0").replace("16.0", "16")
        self.assertEqual(run.stdout, f'{{"id":{echoed},"overlaps":true}}\n')

    def test_files_as_people_save_them(self):
        self.write("my art/é.PNG", png_of("#"))
        line = json.dumps({"a": {"image": "my art\\é.PNG"}, "b": SQUARE, "ask": ["area"]})
        name = self.write("q.jsonl", f"\ufeff{line}\r\n\r\n \t\r\n{line}\r{line}")
        self.assertEqual(self.json_lines("query", name), [{"area": 1}] * 3)

    def test_utf16_as_powershell_writes_it(self):
        line = '{"id":"é承😀",' + GOOD[1:]
        for encoding in ("utf-16-le", "utf-16-be"):
            lines = f"\ufeff{line}\r\n{line}\r\n".encode(encoding)
            self.assertEqual(
                self.json_lines("query", stdin=lines), [{"id": "é承😀", "overlaps": True}] * 2
            )

    def test_accents_spelled_either_way(self):
        for on_disk, written in (("a\u017e\u00c0", "az\u030cA\u0300"), ("bn\u0303", "b\u00f1")):
            self.write(on_disk, png_of("#"))
            self.assertEqual(self.ask({"image": written}, SQUARE, "area"), {"area": 1})

    def test_keys_of_test_cases_are_skipped(self):
        self.assertEqual(
            self.ask(SQUARE, SQUARE, "area", want={}, convex=True, note=""), {"area": 16}
        )

    def test_answers_come_at_once_and_files_are_read_once(self):
        image = self.write("a.png", png_of("#+"))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([TOOL, "query"], cwd=self.folder, text=True, **pipes) as tool:
            for threshold, area in ((0, 2), (200, 1)):
                query = {
                    "a": {"image": image, "threshold": threshold},
                    "b": SQUARE,
                    "ask": ["area"],
                }
                print(json.dumps(query), file=tool.stdin, flush=True)
                self.assertEqual(json.loads(tool.stdout.readline()), {"area": area})
                (self.folder / image).unlink(missing_ok=True)

    def assert_errors(self, cases):
        lines = b"".join(
            (line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n"
            for line, _ in cases
        )
        *errors, last = self.json_lines("query", stdin=lines + GOOD.encode(), status=2)
        self.assertEqual(last, {"overlaps": True})
        for number, ((_, phrase), answer) in enumerate(zip(cases, errors, strict=True), 1):
            with self.subTest(phrase=phrase):
                self.assertRegex(answer.get("error", ""), f"^line {number}: ")
                self.assertIn(phrase, answer["error"])

    def test_bad_lines(self):
        both = {"a": SQUARE, "b": SQUARE}
        self.assert_errors([
            (b'{"a":', "bad JSON at column 5"),
            (b"{", "all on one line"),
            (b'{"a":1,}', "comma"),
            (b"// ships", "no comments"),
            (b'{"a":NaN}', "must be finite"),
            (b'{"a":1e999}', "out of range"),
            (b'{"a":"art\\ship.png"}', "backslash"),
            (b'{"a":"\xe9"}', "UTF-8"),
            (b'{"a":1,"a":2}', "duplicate"),
            ("{}".encode("utf-16"), "UTF-16"),
            ([], "expected a JSON object"),
            ({"a": SQUARE}, '"b" is missing'),
            (both | {"aks": []}, 'did you mean "ask"'),
            (both | {"ask": "area"}, '"ask" must be a list'),
            (both | {"ask": [1]}, '"ask" must be a list'),
            (both | {"ask": ["overlap"]}, 'did you mean "overlaps"'),
            (both | {"ask": ["zzz"]}, "the choices are: intersects"),
            (both | {"ask": ["time"]}, 'needs "move"'),
            (both | {"move": [1]}, '"move" must be 2 numbers'),
            (both | {"move": [1e16, 0]}, "out of range"),
        ])  # fmt: skip

    def test_bad_shapes(self):
        image = {"image": self.write("a.png", png_of("####"))}
        atlas, level = {"atlas": self.write_atlas()}, {"map": self.write_map()}
        cases = [
            ({}, "b: no shape is given"),
            ({"rect": [0, 0, 1]}, "[x, y, width, height]"),
            ({"point": ["0", 0]}, '"point" must be 2 numbers'),
            ({"circle": [0, 0, -1]}, "radius"),
            (SQUARE | {"point": [0, 0]}, "two shapes"),
            (SQUARE | {"angel": 3}, 'did you mean "angle"'),
            (SQUARE | {"angle": "3"}, '"angle" must be a number'),
            (SQUARE | {"threshold": 3}, 'does not go with "rect"'),
            (SQUARE | {"at": [10**30, 0]}, '"at": 1e+30 is out of range'),
            (SQUARE | {"scale": [1e9, 1], "pivot": [1e9, 0]}, "range"),
            (SQUARE | {"at": [0, 0], "matrix": [1, 0, 0, 1, 0, 0]}, "not both"),
            ({"polygon": [[0, 0], [1]]}, "polygon: corner 1"),
            ({"polygon": [[0, 0], [4, 4], [4, 0], [0, 4]]}, "polygon"),
            ({"polygon": [[0, 0], [4, 0], [0, 4]], "holes": [[1, 1]]}, "holes[0]: corner 0"),
            ({"pixels": ["##", "#"]}, "row 1 is 1 wide"),
            ({"pixels": ["#x"]}, "row 0 must be a string of #"),
            ({"group": [SQUARE, {"group": [3]}]}, "b: group[1]: group[0]: expected"),
            ({"image": "gone.png"}, "gone.png"),
            ({"image": ""}, "is empty"),
            ({"image": self.write("cut.png", png_of("####")[:40])}, "cut.png"),
            (image | {"threshold": 1.5}, "whole number"),
            (image | {"threshold": "1"}, "without quotes"),
            (image | {"key": "pink"}, "#ff00ff"),
            (image | {"frame": 0}, 'needs "grid" or "cell"'),
            (image | {"grid": [2, 1]}, '"frame" is missing'),
            (image | {"grid": [0, 1], "frame": 0}, "above 0"),
            (image | {"grid": [3, 1], "frame": 0}, "a.png"),
            (image | {"grid": [2, 1], "frame": 2}, "frame"),
            (image | {"grid": [2, 1], "cell": [2, 1]}, "not both"),
            (atlas | {"frame": "turnd"}, "turned"),
            (level | {"layer": "Grund"}, "Ground"),
            (level | {"layer": "Ground", "solid": "pixel"}, 'did you mean "pixels"'),
        ]
        self.assert_errors([({"a": SQUARE, "b": shape}, phrase) for shape, phrase in cases])

    def test_an_error_keeps_its_id_and_counts_blank_lines(self):
        answer = self.json_from("query", stdin='\r\n\n{"id":"x"}', status=2)
        self.assertEqual(answer, {"id": "x", "error": 'line 3: "a" is missing'})

    def test_unreadable_input(self):
        self.assert_refused(["query", "gone.jsonl"], "gone.jsonl")
        self.assert_refused(["query", "."], "directory")


if __name__ == "__main__":
    unittest.main()
