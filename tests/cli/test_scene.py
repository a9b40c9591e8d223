import json
import unittest

from tool import ROOT, ToolTest, is_shared, png_of

WALL = {"name": "wall", "shape": {"rect": [5, -5, 1, 10]}}
BOX = {"name": "box", "shape": {"rect": [0, 0, 1, 1]}, "end": {"at": [10, 0]}}


class Scene(ToolTest):
    def events_of(self, path):
        return [(event["frame"], event["event"]) for event in self.json_lines("scene", path)]

    def play(self, *bodies, frames=11, **more):
        return self.events_of(
            self.write("scene.json", {"frames": frames, "bodies": bodies, **more})
        )

    def test_shipped_shapes(self):
        for name, wanted in (
            ("circles", [(24, "began"), (37, "ended")]),
            ("circle_inside", [(9, "began"), (19, "entered"), (42, "exited"), (52, "ended")]),
            ("rects", [(18, "began"), (43, "ended")]),
            ("rect_inside", [(10, "began"), (18, "entered"), (43, "exited"), (51, "ended")]),
        ):
            with self.subTest(name=name):
                self.assertEqual(self.events_of(ROOT / "scenes" / f"{name}.json"), wanted)

    def test_shipped_sprites(self):
        events = self.json_lines("scene", ROOT / "scenes" / "sprites.json")
        met = {(event["a"], event["b"]) for event in events if event["event"] == "began"}
        self.assertLessEqual({("ship", "bat"), ("ship", "rock"), ("rock", "shot")}, met)

    def test_touching(self):
        self.assertEqual(self.play(WALL, BOX), [(5, "began"), (6, "ended")])
        self.assertEqual(self.play(WALL, BOX, count_touching=True), [(4, "began"), (7, "ended")])

    def test_end_keeps_what_it_does_not_name(self):
        self.assertEqual(
            self.play(WALL, BOX | {"start": {"pivot": [-2, 0]}}), [(3, "began"), (4, "ended")]
        )

    def test_matrices_apply_after_the_shapes_own_placement(self):
        path = {"start": {"matrix": [1, 0, 0, 1, 0, 0]}, "end": {"matrix": [1, 0, 0, 1, 10, 0]}}
        box = {"name": "box", "shape": {"rect": [0, 0, 1, 1], "angle": 180}, **path}
        self.assertEqual(self.play(WALL, box), [(6, "began"), (7, "ended")])

    def test_layers_and_still_bodies(self):
        self.assertEqual(self.play(WALL | {"layers": [32]}, BOX | {"ignores": [32]}), [])
        self.assertEqual(len(self.play(WALL | {"layers": [2, 32]}, BOX | {"ignores": [32]})), 2)
        self.assertEqual(self.play(WALL | {"still": True}, BOX | {"still": True}), [])

    def test_a_fast_body_does_not_jump_the_wall(self):
        self.assertEqual(self.play(WALL, BOX, frames=2), [])
        scene = json.dumps({"frames": 2, "bodies": [BOX | {"fast": True}, WALL]})
        began = self.json_lines("scene", "-", stdin=scene)[0]
        self.assertEqual((began["frame"], began["a"], began["b"]), (1, "box", "wall"))
        self.assert_near([began["time"], began["point"][0]], [0.4, 5])

    def test_animation_in_a_file_as_windows_saves_it(self):
        self.write("my art/blink.png", png_of(".#"))
        sheet = {"image": "..\\my art\\blink.png", "grid": [2.0, 1]}
        lamp = {
            "name": "lamp",
            "shape": sheet,
            "animation": [0, 1.0],
            "hold": 2,
            "start": {"at": [5, 0]},
        }
        text = json.dumps({"bodies": [WALL, lamp], "frames": 7.0, "version": 1.0}, indent=1)
        path = self.write("scenes/a.json", "\ufeff" + text.replace("\n", "\r\n"))
        self.assertEqual(self.events_of(path), [(2, "began"), (4, "ended"), (6, "began")])

    def test_any_frame_is_drawn(self):
        scene = ROOT / "scenes" / "rects.json"
        self.assertEqual(self.picture_from("scene", scene, "--frame=0").where(is_shared), [])
        self.assertAlmostEqual(
            self.picture_from("scene", scene).centre_of(is_shared)[0], 99.5, delta=1
        )
        self.assert_refused(["scene", scene, "--frame=61", "--picture=a.png"], "60")
        self.assert_refused(["scene", scene, "--frame=1"], "needs --picture")

    def test_bad_scenes(self):
        def with_body(**keys):
            return {"frames": 2, "bodies": [WALL, BOX | keys]}

        for scene, phrase in (
            ("", "it is empty"),
            ('{\n"frames": 2,\n}', "line 3: bad JSON"),
            ('{"frames": 2,\n"bodies": [', "(it is cut off)"),
            (
                '{"note": ["bodies", [1, 2]], "frames": 2, "bodies": [\n'
                + json.dumps(WALL)
                + ",\n\n{}]}",
                "line 4: bodies[1]",
            ),
            ({"version": 2, "future": 1}, "version 2"),
            ({"bodies": []}, '"frames" is missing'),
            ({"frames": 2}, '"bodies" must be a list'),
            ({"frames": 2, "bodies": [{"shape": {}}]}, 'bodies[0]: "name" is missing'),
            (with_body(name="wall"), "another body has this name"),
            (with_body(strat={}), 'did you mean "start"'),
            (with_body(end={"att": [0, 0]}), 'body "box": end: unknown key'),
            (with_body(end={"matrix": [1, 0, 0, 1, 0, 0]}), '"start" must be one too'),
            (with_body(shape={"image": "gone.png"}), "gone.png"),
            (with_body(layers=[33]), "from 1 to 32"),
            (with_body(fast=1), "true or false"),
            (with_body(hold=2), 'needs "animation"'),
            (with_body(animation=[]), "list of frames"),
            (with_body(animation=[0]), "a sheet or an atlas"),
        ):
            self.assert_refused(["scene", self.write("bad.json", scene)], "bad.json", phrase)

    def test_a_pose_that_leaves_the_range_names_its_frame(self):
        far = BOX | {"end": {"scale": [1e9, 1], "pivot": [1e9, 0]}}
        path = self.write("far.json", {"frames": 2, "bodies": [far]})
        self.assert_refused(["scene", path], 'frame 1: body "box"', "range")


if __name__ == "__main__":
    unittest.main()
