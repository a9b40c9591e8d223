"""The cases beside the fixtures, which every binding replays too."""

import json
import unittest

from tool import ROOT, ToolTest, png_of

FIXTURES = ROOT / "tests" / "assets" / "fixtures"
KINDS = ("image", "atlas", "map")


def lines_of(name):
    return [json.loads(line) for line in (FIXTURES / name).read_text("utf-8").splitlines()]


def located(shape):
    return shape | {kind: str(FIXTURES / shape[kind]) for kind in KINDS if kind in shape}


def flags_of(shape):
    files = [located(shape)[kind] for kind in KINDS if kind in shape]
    return files + [f"--{key}={value}" for key, value in shape.items() if key not in KINDS]


class Fixtures(ToolTest):
    def assert_agrees(self, name, got, wanted):
        if name == "error":
            self.assertIn(wanted, got)
        elif isinstance(wanted, bool):
            self.assertIs(got, wanted)
        else:
            self.assert_near(*((got, wanted) if name == "bounds" else ([got], [wanted])))

    def test_cases(self):
        cases = lines_of("cases.jsonl")
        queries = [
            {"a": located(case["a"]), "b": case["b"], "ask": list(case["want"].keys() - {"error"})}
            for case in cases
        ]
        answers = self.json_lines("query", stdin="\n".join(map(json.dumps, queries)), status=2)
        for case, answer in zip(cases, answers, strict=True):
            with self.subTest(id=case["id"], answer=answer):
                self.assertEqual(answer.keys(), case["want"].keys())
                for name, wanted in case["want"].items():
                    self.assert_agrees(name, answer[name], wanted)

    def test_show_prints_the_warnings(self):
        for case in lines_of("warnings.jsonl"):
            shape = {key: value for key, value in case["shape"].items() if value != 0}
            with self.subTest(shape=shape):
                printed = self.run_tool("show", *flags_of(shape)).stderr
                self.assertEqual(bool(printed), bool(case["warnings"]))
                for phrase in case["warnings"]:
                    self.assertIn(phrase, printed)

    def test_a_suggested_palette_may_have_a_wrong_checksum(self):
        png, after_header = png_of("#."), 33
        palette = b"\0\0\0\3PLTE" + bytes(3 + 4)
        path = self.write("a.png", png[:after_header] + palette + png[after_header:])
        self.assertIn("PLTE chunk has a wrong checksum", self.run_tool("show", path).stderr)

    def test_describe_gives_classes_properties_and_points(self):
        level = self.json_from("show", FIXTURES / "levels" / "platformer.tmx", "--describe")
        (things,) = (each for each in level["description"]["layers"] if each["name"] == "things")
        trap = things["objects"][0]
        self.assertEqual((trap["class"], trap["properties"]["damage"]), ("Spike", 3))
        self.assertEqual(len(things["objects"][3]["points"]), 3)
        atlas = self.json_from("show", FIXTURES / "faults" / "renamed.xml", "--describe")
        self.assertEqual(atlas["description"]["frames"][1]["pivot"], [1, 2])
        self.assertIn("is not there", atlas["warnings"][0])
        self.assert_refused(["show", FIXTURES / "images" / "step.png", "--describe"], "an image")

    def test_flags_choose_tiles(self):
        level = [FIXTURES / "levels" / "platformer.tmx", "--layer", "ground"]
        for flags, bounds in (
            (["--class", "Spike,Ladder"], [16, 0, 16, 8]),
            (["--class", ",Slope", "--invert"], [16, 0, 16, 8]),
            (["--property", "damage", "--value", "3", "--solid", "shapes_or_tiles"], [16, 6, 8, 2]),
        ):
            report = self.json_from("show", *level, *flags, "--json")
            self.assertEqual(report["layers"][0]["bounds"], bounds)
        self.assert_refused(["show", *level, "--value", "3"], 'needs "property"')


if __name__ == "__main__":
    unittest.main()
