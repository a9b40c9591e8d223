"""hitmask test"""

import unittest

from tool import ART, ToolTest, is_green, is_red, is_shared, png_of

SQUARE = "rect:0,0,4,4"


class Words(ToolTest):
    def test_verdict_and_status(self):
        for other, verdict, status in (
            ("rect:2,2,4,4", "a and b overlap.", 0),
            ("rect:4,0,4,4", "a and b only touch.", 1),
            ("point:9,9", "a and b are apart.", 1),
            ("polygon:0,0,4,0,4,4,0,4", "a and b are the same.", 0),
            ("circle:2,2,2", "a contains b.", 0),
            ("segment:1,1,2,2", "a encloses b.", 0),
            ("rect:0,0,5,5", "b contains a.", 0),
            ("ellipse:2,2,9,8", "b encloses a.", 0),
            ('{"pixels":["."]}', "a or b is empty.", 1),
        ):
            with self.subTest(other=other):
                said = self.run_tool("test", SQUARE, other, status=status).stdout
                self.assertEqual(said.splitlines()[0], verdict)

    def test_a_tiny_gap_does_not_read_as_zero(self):
        said = self.run_tool("test", SQUARE, "point:4.0001,2", status=1).stdout
        self.assertIn("distance  0.0001,", said)

    def test_sweeps(self):
        for start, status, phrase in (
            ("-2,1", 1, "hits b at time 0.25, at (0, 1), with normal (-1, 0)"),
            ("-2,9", 1, "never overlaps b"),
            ("1,1", 0, "overlaps b from the start"),
        ):
            run = self.run_tool("test", f"point:{start}", SQUARE, "--move", "8,0", status=status)
            self.assertIn(phrase, run.stdout)

    def test_flags_mean_what_keys_do(self):
        rock = [ART / "rock_sheet.png", "--grid", "4,2", "--frame=5", "--at", "-3,2", "--scale", 2]
        ship = [ART / "ship.png", "--angle", -30, "--pivot", "24,24", "--at", "40,9"]
        answer = self.json_from("test", *rock, *ship, "--move", "3,4", "--json")
        a = {
            "image": str(ART / "rock_sheet.png"),
            "grid": [4, 2],
            "frame": 5,
            "at": [-3, 2],
            "scale": [2, 2],
        }
        b = {"image": str(ART / "ship.png"), "angle": -30, "pivot": [24, 24], "at": [40, 9]}
        self.assertEqual(answer, self.ask(a, b, *answer, move=[3, 4]))
        self.assertLessEqual({"overlaps", "area", "distance", "push", "time"}, set(answer))

    def test_atlas_against_map(self):
        words = [self.write_atlas(), "--frame", "turned", self.write_map(), "--layer", "Ground"]
        answer = self.json_from("test", *words, "--json")
        self.assertEqual((answer["area"], answer["members"]), (1, [[], [3]]))

    def test_bad_command_lines(self):
        for words, phrase in (
            ([SQUARE], "an argument is missing"),
            ([SQUARE] * 3, "one argument too many"),
            (["--at", "1,1", SQUARE, SQUARE], "must come after"),
            ([SQUARE, SQUARE, "--angel", "3"], 'did you mean "angle"'),
            ([SQUARE, SQUARE, "--at"], "needs a value"),
            ([SQUARE, SQUARE, "--picture", "--json"], "needs a value"),
            ([SQUARE, SQUARE, "--at", "1;2"], "--at: "),
            ([SQUARE, SQUARE, "--angle", "nan"], "finite"),
            ([SQUARE, SQUARE, "--at=1,1", "--at=2,2"], "twice"),
            ([SQUARE, SQUARE, "--json=1"], "takes no value"),
            ([SQUARE, SQUARE, "--width=300"], "needs --picture"),
            ([SQUARE, SQUARE, "--picture=a.png", "--width=9"], "from 200"),
            ([SQUARE, SQUARE, "--picture=a.png", "--mark=gap,psuh"], 'did you mean "push"'),
            ([SQUARE, SQUARE, "--picture=gone/a.png"], "cannot write gone/a.png"),
            ([SQUARE, "cirle:0,0,1"], 'b: unknown shape "cirle"'),
            ([SQUARE, "polygon:0,0,1"], "each corner"),
            (["gone.png", SQUARE], "gone.png"),
            (["{", SQUARE], "a: bad JSON"),
        ):
            self.assert_refused(["test", *words], phrase)


class Pictures(ToolTest):
    def test_the_shared_region_is_marked_where_it_is(self):
        words = ["test", "rect:0,0,10,4", "rect:6,0,6,4", "--mark"]
        picture = self.picture_from(*words, "shared")
        # 12 units fill the 144 pixels from 28 to 172, and the middle of the picture is row 52.
        inside = [
            (x, y) for x in (95, 104, 144, 153) for y in [52] if is_shared(*picture.pixels[x, y])
        ]
        self.assertEqual((picture.width, inside), (200, [(104, 52), (144, 52)]))
        self.assertEqual(self.picture_from(*words, "none").where(is_shared), [])

    def test_art_follows_its_pose_inside_a_group(self):
        image = self.write("a.png", png_of("rg"))
        group = f'{{"group":[{{"image":"{image}","angle":90}}]}}'
        picture = self.picture_from("test", group, "point:1,1", "--mark=none", status=1)
        red, green = picture.centre_of(is_red), picture.centre_of(is_green)
        self.assert_near([green[0] - red[0], green[1] - red[1]], [0, 34], 2)

    def test_a_segment_is_drawn_the_way_it_slopes(self):
        picture = self.picture_from("test", "segment:0,9,9,0", "point:0,0", "--mark=none", status=1)
        self.assertEqual(tuple(picture.pixels[120, 42]), (0x45, 0xC4, 0xFF))
        self.assertLess(picture.pixels[120, 82][2], 0x60)

    def test_push_and_sweep_are_drawn(self):
        for words, status, ink in (
            (["circle:5,2,3", SQUARE], 0, (0x6C, 0xF0, 0x8C)),
            (["circle:9,2,1", SQUARE, "--move=-9,0"], 1, (0xFF, 0xE4, 0x5C)),
        ):
            picture = self.picture_from("test", *words, status=status)
            self.assertTrue(any(y < 90 for _, y in picture.where(lambda *rgb, ink=ink: rgb == ink)))

    def test_awkward_pairs_can_be_drawn(self):
        for words, status in (
            (["point:0,0", "point:0,0"], 1),
            (['{"pixels":[]}', "rect:0,0,1,1", "--scale=0"], 1),
            (["rect:1e8,1e8,1,1", "circle:1e8,1e8,1"], 0),
            (["circle:0,0,1", "rect:-1e8,0,2e8,1e8"], 0),
            (["circle:0,9,1", SQUARE, "--move=1e15,0"], 1),
        ):
            with self.subTest(words=words):
                self.assertEqual(self.picture_from("test", *words, status=status).width, 200)

    def test_a_file_of_many_shapes_needs_its_flag(self):
        self.assert_refused(["test", self.write_atlas(), "point:0,0"], "atlas.json needs --frame")
        self.assert_refused(["test", self.write_map(), "point:0,0"], "level.tmx needs --layer")
        self.assert_refused(["test", "point:0,0", "page.png", "--grid=2,1"], "needs --frame")


if __name__ == "__main__":
    unittest.main()
