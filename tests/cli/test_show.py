import unittest

from tool import ART, ToolTest, is_green, is_red, png_of


class Show(ToolTest):
    def test_image_in_words(self):
        run = self.run_tool("show", self.write("a.png", png_of(".#.#", "..##")))
        self.assertEqual(
            run.stdout, "a.png: image\n  mask: 4 x 2, 4 solid, within 3 x 2 at (1, 0)\n  ·▀▄█\n"
        )
        self.assertEqual(run.stderr, "")

    def test_sheet(self):
        report = self.json_from("show", self.write("a.png", png_of("#...")), "--cell=2,1", "--json")
        first = {"frame": 0, "width": 2, "height": 1, "pixels": 1, "bounds": [0, 0, 1, 1]}
        self.assertEqual(
            report["frames"], [first, first | {"frame": 1, "pixels": 0, "bounds": None}]
        )
        self.assertRegex(*report["warnings"], "a.png, frame 1: the mask is empty")

    def test_warnings_give_the_cause(self):
        for row, flags, phrase in (
            ("..", [], "empty, since every pixel is fully transparent"),
            (".+", ["--threshold=100"], "try --threshold 99"),
            (".m", ["--key=ff00ff"], "empty, since every visible pixel has the colour of the key"),
            (
                "m#",
                [],
                "the background, try --key ff00ff",
            ),
            ("m#", ["--key=123456"], "no pixel has the colour of the key"),
            ("+#", [], "try --threshold 100"),
        ):
            with self.subTest(phrase=phrase):
                run = self.run_tool("show", self.write("a.png", png_of(row)), *flags)
                self.assertIn(phrase, run.stderr)

    def test_many_warnings_are_summed_up(self):
        run = self.run_tool("show", self.write("a.png", png_of("#" * 8)), "--cell=1,1")
        self.assertEqual(run.stderr.count("fully solid"), 5)
        self.assertIn("and 3 more", run.stderr)

    def test_atlas(self):
        said = self.run_tool("show", self.write_atlas("a\x1b[2J")).stdout
        self.assertIn("frame a?[2J: 5 x 4, 4 solid, within 3 x 2 at (1, 1)", said)
        self.assertIn("frame turned: 5 x 4, 4 solid", said)

    def test_animations_and_slices(self):
        box = {"x": 0, "y": 0, "w": 2, "h": 1}
        meta = {
            "image": self.write("a.png", png_of("#.")),
            "frameTags": [{"name": "run", "from": 0, "to": 1, "direction": "forward"}],
            "slices": [{"name": "head", "keys": [{"frame": 0, "bounds": box}]}],
        }
        self.write("a.json", {"frames": {"x": {"frame": box}, "y": {"frame": box}}, "meta": meta})
        report = self.json_from("show", "a.json", "--json")
        self.assertEqual(report["animations"], [{"name": "run", "frames": ["x", "y"]}])
        self.assertEqual(
            report["slices"], [{"name": "head", "keys": [{"frame": 0, "rect": [0, 0, 2, 1]}]}]
        )
        self.assertIn(
            "animation run: frames 2\n  slice head: keys 1", self.run_tool("show", "a.json").stdout
        )

    def test_a_turned_frame_is_drawn_upright(self):
        upright, turned = (
            self.picture_from("show", self.write_atlas(), "--frame", name)
            for name in ("upright", "turned")
        )
        self.assertEqual(upright.pixels, turned.pixels)
        self.assertLess(turned.centre_of(is_red)[0], turned.centre_of(is_green)[0])

    def test_frames_are_drawn_in_order(self):
        picture = self.picture_from("show", self.write("a.png", png_of("rg")), "--grid=2,1")
        self.assertLess(picture.centre_of(is_red)[0], 100)
        self.assertGreater(picture.centre_of(is_green)[0], 100)

    def test_map(self):
        run = self.run_tool("show", self.write_map())
        self.assertIn("layer Ground: tiles 3, within 6 x 4 at (0, 0)", run.stdout)
        self.assertIn("layer Things: objects 1, within 2 x 1 at (1, 0)", run.stdout)
        self.assertIn("layer Sky: the layer is empty, since nothing is placed on it", run.stderr)
        report = self.json_from("show", "level.tmx", "--layer=Ground", "--solid=shapes", "--json")
        self.assertEqual(report["layers"], [{"name": "Ground", "tiles": 3, "bounds": None}])
        self.assertRegex(*report["warnings"], "no collision shapes")

    def test_map_picture(self):
        picture = self.picture_from("show", self.write_map(), "--layer=Ground")
        solid = [picture.pixels[x, y][2] > 0x60 for y in (45, 80) for x in (66, 100, 134)]
        self.assertEqual(solid, [False, False, True, True, True, False])

    def test_frames_that_share_a_name_and_a_tag_past_the_end(self):
        frames = [{"filename": "x", "frame": {"x": x, "y": 0, "w": 2, "h": 1}} for x in (0, 2)]
        self.write("a.png", png_of("#..#"))
        meta = {"frameTags": [{"name": "run", "from": 1, "to": 2}]}
        report = self.json_from(
            "show", self.write("a.json", {"frames": frames, "meta": meta}), "--json"
        )
        self.assertEqual([frame["bounds"][0] for frame in report["frames"]], [0, 1])
        repeated, past_the_end = report["warnings"]
        self.assertIn("frame x: the name is repeated", repeated)
        self.assertIn('tag "run" runs from frame 1 to 2', past_the_end)

    def test_layers_in_groups_and_image_layers(self):
        self.write("sky.png", png_of("##"))
        level = self.write(
            "level.tmx",
            '<map tilewidth="1" tileheight="1"><group name="back">'
            '<imagelayer name="sky"><image source="sky.png"/></imagelayer></group></map>',
        )
        self.assertEqual(self.json_from("show", level, "--json")["layers"], [])
        said = self.run_tool("show", level, "--layer=back/sky").stdout
        self.assertIn("layer back/sky: images 1, within 2 x 1", said)

    def test_digits_are_an_index_unless_they_are_a_name(self):
        for first_name, shown in (("upright", "turned"), ("1", "1")):
            report = self.json_from("show", self.write_atlas(first_name), "--frame=1", "--json")
            self.assertEqual(report["frames"][0]["frame"], shown)
        level = self.write(
            "level.tmx",
            '<map tilewidth="1" tileheight="1"><objectgroup name="2"><object x="1"/></objectgroup>'
            '<objectgroup><object x="2" name="1"/><object x="3"/><object x="4"/></objectgroup>'
            '<objectgroup><object x="5"/></objectgroup></map>',
        )
        for layer, chosen, x in ((2, 0, 1), (1, 1, 2), (1, 2, 4)):
            report = self.json_from("show", level, "--object", chosen, "--layer", layer, "--json")
            self.assertEqual([each["bounds"][0] for each in report["layers"]], [x])
        self.assert_refused(["show", level, "--layer=3"], "no layer has the index 3")

    def test_no_command_writes_over_its_inputs(self):
        atlas, level = self.write_atlas(), self.write_map()
        body = {"name": "a", "shape": {"image": "tile.png"}}
        scene = self.write("scene.json", {"frames": 1, "bodies": [body]})
        recased = self.write("recased.json", {"frames": [], "meta": {"image": "page.PNG"}})
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        for words in (
            ["show", atlas, "--picture", self.folder / "page.png"],
            ["show", level, "--picture=tile.png"],
            ["test", "point:0,0", "tile.png", "--picture=./tile.png"],
            ["scene", scene, "--picture=tile.png"],
            ["scene", scene, "--picture", scene],
            ["show", recased, "--picture=page.png"],
            ["trace", atlas, "--output", atlas],
        ):
            self.assert_refused(words, "is one of the inputs")
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)

    def test_refusals(self):
        self.assert_refused(["show", ART / "ship.png", "--picture=a.SVG"], "writes a PNG")
        self.assert_refused(["show", ART / "ship.png", "-json"], "two dashes")
        self.assert_refused(["show", self.write("a.png", "not a picture")], "a.png")
        self.assert_refused(["show", ART / "ship.png", "--grid=5,1"], "ship.png")
        self.assert_refused(["show", ART / "ship.png", "--layer=x"], 'does not go with "image"')
        self.assert_refused(["show", self.write_map(), "--grid=1,1"], "is a map")
        self.assert_refused(["show", "level.tmx", "--layer=Grund"], "Ground")


if __name__ == "__main__":
    unittest.main()
