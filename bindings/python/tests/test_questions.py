import math
import re

import numpy as np
import pygame
import pytest
from pytest import approx

import hitmask as hm

BOX = hm.rect(0, 0, 10, 10)
BALL = hm.circle(0, 0, 2)
TESTS = (hm.intersects, hm.overlaps, hm.contains, hm.within, hm.encloses)


@pytest.mark.parametrize(
    ("at", "want"),
    [
        ((20, 5), set()),
        ((12, 5), {"intersects"}),
        ((10, 5), {"intersects", "overlaps"}),
        ((8, 5), {"intersects", "overlaps", "contains"}),
        ((5, 5), {"intersects", "overlaps", "contains", "encloses"}),
    ],
)
def test_relations_agree_in_every_form(at, want):
    relations = hm.relate(BOX, None, BALL, at)
    assert {name for name, holds in relations._asdict().items() if holds} == want
    assert {test.__name__ for test in TESTS if test(BOX, None, BALL, at)} == want
    assert hm.within(BALL, at, BOX, None) == relations.contains
    assert hm.relate(BALL, at, BOX, None).enclosed == relations.encloses
    for name in ("intersects", "overlaps", "contains", "encloses"):
        square = (at[0] - 2, at[1] - 2, 4, 4)
        assert getattr(hm, f"box_{name}")(pygame.Rect(0, 0, 10, 10), square) == (name in want)
        assert getattr(hm, f"disc_{name}")((5, 5, 5), (*at, 2)) == (name in want)


@pytest.mark.parametrize(
    "pose",
    [
        (3, 4),
        [3.0, 4],
        pygame.Vector2(3, 4),
        np.array([3, 4]),
        hm.Pose.at(3, 4),
        [1, 0, 0, 1, 3, 4],
    ],
)
def test_forms_of_a_pose(pose):
    assert BOX.bounds(pose) == (3, 4, 10, 10)


@pytest.mark.parametrize("ask", [*TESTS, hm.relate, hm.shared, hm.distance, hm.push])
def test_a_bad_pose_raises_instead_of_missing(ask):
    with pytest.raises(hm.HitmaskError, match="NaN"):
        ask(BOX, (math.nan, 0), BALL, None)
    with pytest.raises(hm.RangeError):
        ask(BOX, None, BALL, (0, 1e10))
    with pytest.raises(TypeError, match="a pose"):
        ask(BOX, (1, 2, 3), BALL, None)
    with pytest.raises(TypeError, match="shape"):
        ask(BOX, None, None, None)


def test_bad_plain_values_raise():
    with pytest.raises(hm.HitmaskError, match="radius"):
        hm.disc_overlaps((0, 0, -1), (0, 0, 1))
    with pytest.raises(hm.HitmaskError, match="NaN"):
        hm.box_overlaps((0, 0, 1, 1), (0, math.nan, 1, 1))


def test_measures():
    assert hm.shared(BOX, None, BOX, (6, 7)) == (12, (6, 7, 4, 3))
    assert hm.shared(BOX, None, BOX, (10, 0)) is None
    assert hm.distance(BOX, None, hm.group([BALL]), (15, 5)) == (3, (10, 5), (13, 5), None, 0)
    assert hm.distance(BOX, None, BALL, (15, 5), limit=2) is None
    assert hm.push(BALL, (11, 5), BOX, None) == ((1, 0), (1, 0), 1, ((10, 5),), None, None)
    assert len(hm.push(BOX, (9, 2), BOX, None).contacts) == 2
    assert hm.push(BALL, (12, 5), BOX, None) is None
    assert BOX.smooth_normal(None, (5, 0), 2) == approx((0, -1), abs=1e-3)
    assert BOX.smooth_normal(None, (50, 0), 2) is None


def test_sweeps():
    assert hm.ray((-10, 5), (20, 0), BOX) == (0.5, (0, 5), (-1, 0), None, None, False)
    assert hm.ray((-10, 5), (5, 0), BOX) is None
    assert hm.sweep(BALL, (-12, 5), (10, 0), BOX, None, (-10, 0)).time == approx(0.5)
    assert hm.sweep(BALL, (5, 5), (10, 0), BOX).starts_overlapping
    swing = hm.Motion(turn=math.pi)
    hit = hm.sweep_turning(hm.segment(0, 0, 30, 0), None, swing, BOX, (-10, 10))
    assert 0.499 < hit.time <= 0.5 + 1e-6
    with pytest.raises(hm.HitmaskError, match="move"):
        hm.ray((0, 0), (math.inf, 0), BOX)


@pytest.mark.parametrize("count", [0, 1, 7, 2000])
def test_a_batch_equals_single_tests(count):
    places = np.random.default_rng(count).uniform(-8, 18, (count, 2))
    want = [hm.overlaps(BOX, None, BALL, at) for at in places]
    forms = [places, places.tolist(), np.asfortranarray(places), hm.Pose.make_many(*places.T)]
    for poses in forms:
        assert hm.overlaps_batch(BOX, None, BALL, poses).tolist() == want
    assert hm.overlaps_batch([BALL] * count, places.ravel(), BOX, None).tolist() == want


def test_a_bad_batch_names_its_entry():
    with pytest.raises(hm.HitmaskError, match=r"entry 1: .*NaN"):
        hm.overlaps_batch(BOX, None, BALL, [(0, 0), (math.nan, 0)])
    with pytest.raises(hm.HitmaskError, match="2 shapes and b has 1"):
        hm.overlaps_batch([BOX, BOX], None, [BALL], None)
    with pytest.raises(hm.HitmaskError, match="2 or 6"):
        hm.overlaps_batch([BOX] * 3, np.zeros((1, 6)), BALL, None)
    with pytest.raises(TypeError, match="native numbers"):
        hm.overlaps_batch(BOX, np.zeros((1, 2), complex), BALL, None)


def test_long_lists_of_members():
    row = hm.tiles([[1] * 5000], 1, 1)
    assert hm.overlapping_members(row, None, row, None) == list(range(5000))


def test_choosing_an_instruction_set():
    hm.set_simd("plain")
    assert hm.simd() == "plain"
    hm.set_simd("auto")
    with pytest.raises(hm.HitmaskError, match="mmx"):
        hm.set_simd("mmx")


def test_query_answers_in_the_tools_form():
    pair = {"a": {"rect": [0, 0, 4, 2], "angle": 90}, "b": {"pixels": ["#"], "at": [-1, 6]}}
    assert hm.query(pair) == {test.__name__: False for test in TESTS}
    want = {
        "area": 0,
        "bounds": None,
        "distance": 2,
        "push": None,
        "time": 0.5,
        "normal": [0, -1],
        "members": [[], []],
    }
    assert hm.query({**pair, "id": [7], "move": [0, 4], "ask": [*want]}) == {"id": [7], **want}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"aks": []}, 'unknown key "aks"'),
        ({"ask": ["overlap"]}, 'unknown question "overlap"'),
        ({"ask": "area"}, "must be a list"),
        ({"ask": ["time"]}, '"move"'),
        ({"move": [1e16, 0]}, '"move" is out of range'),
        ({"a": {}}, "a: no shape"),
        ({"a": {"image": "ship.png"}}, "ship.png: cannot be opened"),
        ({"a": {"circle": [0, 0]}}, "3 numbers"),
        ({"a": {"circle": [0, 0, True]}}, "3 numbers"),
        ({"a": {"point": [0, 0], "rect": [0, 0, 1, 1]}}, "two shapes"),
        ({"a": {"point": [0, 0], "holes": []}}, "does not go with"),
        ({"a": {"point": [0, 0], "at": [0, 0], "matrix": [1, 0, 0, 1, 0, 0]}}, "not both"),
        ({"b": {"group": [{"circle": [0, 0, -1]}]}}, r"b: group\[0\]: radius"),
        ({"b": {"pixels": ["#", "##"]}}, "row 1"),
        ({"b": {"pixels": ["#x#"]}}, "row 0"),
    ],
)
def test_query_refuses_by_name(change, words):
    answer = hm.query({"id": 3, "a": {"point": [0, 0]}, "b": {"point": [0, 0]}, **change})
    assert answer["id"] == 3
    assert re.search(words, answer["error"])


def test_query_refuses_a_group_that_holds_itself():
    endless = {"group": []}
    endless["group"].append(endless)
    assert "nested" in hm.query({"a": endless, "b": endless})["error"]
