import unittest
from xml.etree import ElementTree

from tool import ART, ToolTest, png_of

SVG = "{http://www.w3.org/2000/svg}"


def corner_count(polygons):
    return sum(len(polygon["polygon"]) for polygon in polygons)


class Trace(ToolTest):
    def frame_from(self, *words):
        (frame,) = self.json_from("trace", *words)["frames"]
        return frame

    def test_exact_outlines_and_convex_parts_equal_the_mask(self):
        ring = {"image": str(ART / "ring.png")}
        frame = self.frame_from(ring["image"], "--convex=5", "--hull")
        self.assertEqual([len(outline["holes"]) for outline in frame["outlines"]], [1])
        for polygons in (frame["outlines"], frame["convex"]):
            answer = self.ask({"group": polygons}, ring, "contains", "within")
            self.assertEqual(answer, {"contains": True, "within": True})
        self.assertLessEqual(max(len(part["polygon"]) for part in frame["convex"]), 5)
        self.assertEqual(
            self.ask(frame["hull"], ring, "contains", "within"), {"contains": True, "within": False}
        )
        self.assert_near(frame["centroid"], [32, 32])

    def test_tolerance(self):
        exact, rough = (self.frame_from(ART / "rock.png", "--tolerance", t) for t in (0, 2))
        self.assertLess(corner_count(rough["outlines"]) * 4, corner_count(exact["outlines"]))

    def test_pieces(self):
        image = self.write("a.png", png_of("#..", ".##"))
        wanted = [
            {"pixels": 1, "bounds": [0, 0, 1, 1], "centroid": [0.5, 0.5]},
            {"pixels": 2, "bounds": [1, 1, 2, 1], "centroid": [2, 1.5]},
        ]
        self.assertEqual(self.frame_from(image, "--pieces")["pieces"], wanted)
        self.assertEqual(len(self.frame_from(image, "--pieces", "--diagonal")["pieces"]), 1)

    def test_sheet_with_an_empty_frame(self):
        image = self.write("a.png", png_of(".#"))
        empty, solid = self.json_from("trace", image, "--grid=2,1", "--hull")["frames"]
        self.assertEqual((empty["outlines"], empty["hull"], empty["centroid"]), ([], None, None))
        self.assertEqual(solid["frame"], 1)
        self.assertEqual(sorted(solid["hull"]["polygon"]), [[0, 0], [0, 1], [1, 0], [1, 1]])

    def test_whole_atlas_with_names_that_stay_text(self):
        name = "</text><script>\"&'é"
        atlas = self.write_atlas(name + "\x01")
        upright, turned = self.json_from("trace", atlas)["frames"]
        self.assertEqual(upright, turned | {"frame": name + "\x01"})
        self.run_tool("trace", atlas, "--svg", "--hull", "--pieces", "--convex=0", "--output=a.svg")
        drawing = ElementTree.parse(self.folder / "a.svg")
        self.assertEqual([text.text for text in drawing.iter(f"{SVG}text")], [name + "?", "turned"])
        classes = {element.get("class") for element in drawing.iter()}
        self.assertEqual(classes, {None, "outline", "convex", "hull", "piece", "centroid"})

    def test_refusals(self):
        ship = ART / "ship.png"
        self.assert_refused(["trace", self.write_map()], "is a map")
        self.assert_refused(["trace", ship, "--convex=2"], "3 corners")
        self.assert_refused(["trace", ship, "--tolerance=-1"], "tolerance")
        self.assert_refused(["trace", ship, "--diagonal"], "needs --pieces")
        self.assert_refused(["trace", ship, "--svg", "--json"], "not both")
        self.assert_refused(["trace", ship, "--output=gone/a.json"], "cannot write")

    def test_the_outputs_name_chooses_its_form(self):
        image = self.write("a.png", png_of("#"))
        for flags, start in (([], "<svg"), (["--json"], "{")):
            self.run_tool("trace", image, "--output=a.svg", *flags)
            self.assertTrue((self.folder / "a.svg").read_text().startswith(start))
        self.assertEqual(self.json_from("trace", image, "--output=-")["file"], "a.png")


if __name__ == "__main__":
    unittest.main()
