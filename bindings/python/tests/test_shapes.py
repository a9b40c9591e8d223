import copy
import math
from array import array

import numpy as np
import pytest
from pytest import approx

import hitmask as hm

SQUARE = hm.rect(0, 0, 10, 10)


@pytest.mark.parametrize(
    ("shape", "kind", "bounds", "area"),
    [
        (hm.point(1, 2), "point", (1, 2, 0, 0), 0),
        (hm.segment(1, 2, 4, 6), "segment", (1, 2, 3, 4), 0),
        (hm.circle(1, 2, 3), "circle", (-2, -1, 6, 6), 9 * math.pi),
        (hm.ellipse(1, 2, 3, 4), "ellipse", (-2, -2, 6, 8), 12 * math.pi),
        (hm.capsule(0, 1, 4, 1, 2), "capsule", (-2, -1, 8, 4), 16 + 4 * math.pi),
        (hm.rect(1, 2, 3, 4), "rect", (1, 2, 3, 4), 12),
        (hm.polygon(np.array([[0, 0], [4, 0], [0, 3]])), "polygon", (0, 0, 4, 3), 6),
        (
            hm.polygon([(0, 0), (9, 0), (9, 9), (0, 9)], [[(1, 1), (3, 1), (1, 3)]]),
            "polygon",
            (0, 0, 9, 9),
            79,
        ),
        (hm.group([SQUARE, SQUARE], [None, (5, 0)]), "group", (0, 0, 15, 10), 150),
        (hm.mask_from_rows([".#", "##"]), "mask", (0, 0, 2, 2), 3),
        (hm.tiles([[0, 1, 1]], 4, 2, origin=(1, 1)), "tiles", (5, 1, 8, 2), 16),
    ],
)
def test_each_kind(shape, kind, bounds, area):
    assert shape.kind == kind
    assert kind in repr(shape)
    assert shape.bounds() == approx(bounds, abs=0.01)
    assert shape.area() == approx(area, rel=2e-3)
    assert shape.area(hm.Pose.make(scale=2)) == approx(4 * area, rel=2e-3)


def test_members_come_back_as_the_same_shapes():
    mask = hm.mask_from_rows(["#"])
    member = hm.group([SQUARE, mask], array("f", [0, 0, 3, 4])).member(1)
    assert member == (mask, hm.Pose.at(3, 4))
    assert isinstance(member.shape, hm.Mask)
    assert len({mask, member.shape, hm.mask_from_rows(["#"])}) == 2
    with pytest.raises(hm.RangeError):
        hm.group([SQUARE]).member(1)


def test_split_gives_convex_parts():
    parts = hm.polygon([(0, 0), (4, 0), (4, 4), (2, 1), (0, 4)]).split(3)
    assert {len(part.corners) for part in parts} == {3}
    assert sum(hm.polygon(*part).area() for part in parts) == approx(10)


def test_copying_shares_only_what_cannot_change():
    mask = hm.mask_new(2, 2)
    twins = copy.deepcopy([SQUARE, mask])
    mask.fill()
    assert twins[0] is SQUARE
    assert twins[1].count == 0


def test_tile_grids():
    half = hm.rect(0, 0, 4, 8)
    cells = [1, 1 | hm.TILE_FLIP_X, 0, 2]
    grid = hm.tiles(cells, 8, 8, {1: half}, columns=2, unlisted_empty=True, editable=True)
    assert (grid.columns, grid.rows, grid.member_count, grid.area()) == (2, 2, 4, 64)
    assert grid.get(1, 0) == cells[1]
    assert grid.member(2) is None
    assert hm.overlapping_members(grid, None, hm.point(14, 4), None) == [1]
    grid.set(0, 1, 1)
    assert grid.copy(editable=False).area() == 96
    assert hm.tiles(np.array([[1, 0], [1, 0]], np.uint8).T, 8, 8).bounds() == (0, 0, 16, 8)
    tall = hm.Tile(hm.rect(0, 0, 8, 16), width=8, height=16, offset=(1, 0))
    assert hm.tiles([[1]], 8, 8, {1: tall}).bounds() == (1, -8, 8, 16)


def test_poses():
    pose = hm.Pose.make(10, 20, math.pi / 2, (2, -1), (1, 1))
    assert isinstance(pose, hm.Pose)
    assert pose.apply((1, 1)) == (10, 20)
    assert pose.apply((2, 1)) == (10, 22)
    assert pose.compose(pose.invert()) == approx(hm.Pose())
    assert pose.compose((1, 1)).apply((0, 0)) == (10, 20)
    assert hm.Pose.make(scale=0).invert() is None
    motion = hm.Motion.between(None, hm.Pose.make(4, 0, 1))
    assert hm.Pose().during(motion, 0.5) == approx(hm.Pose.make(2, 0, 0.5))


def test_many_poses_equal_single_ones():
    poses = hm.Pose.make_many(np.arange(3), 5, [0.1, 0.2, 0.3], 2, 3, 4, 5)
    singles = [hm.Pose.make(i, 5, turn, (2, 3), (4, 5)) for i, turn in enumerate([0.1, 0.2, 0.3])]
    assert poses.tolist() == [list(pose) for pose in singles]
    assert len(hm.Pose.make_many([], [])) == 0
    with pytest.raises(hm.HitmaskError, match="differ in length"):
        hm.Pose.make_many([1, 2], [1, 2, 3])


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: hm.circle(0, 0, -1), hm.HitmaskError, "radius"),
        (lambda: hm.rect(0, 0, 1e12, 1), hm.RangeError, "width"),
        (lambda: hm.circle(0, "0", 1), TypeError, "str"),
        (lambda: hm.polygon([(0, 0), (2, 2), (2, 0), (0, 2)]), hm.HitmaskError, "cross"),
        (lambda: hm.polygon([(0, 0), (1, 2, 3)]), TypeError, "a point"),
        (lambda: hm.polygon(np.zeros((4, 3))), hm.HitmaskError, "2 numbers"),
        (lambda: hm.group([SQUARE, 7]), TypeError, "shape, not int"),
        (lambda: hm.group([SQUARE], [None, None]), hm.HitmaskError, "1 poses, not 2"),
        (lambda: hm.mask_new(hm.MAX_SIDE + 1, 1), hm.LimitError, "32768"),
        (lambda: hm.tiles([[1, 2], [3]], 8, 8), hm.HitmaskError, "row 1"),
        (lambda: hm.tiles([1, 2, 3], 8, 8), TypeError, "columns"),
        (lambda: hm.tiles([1, 2, 3], 8, 8, columns=2), hm.HitmaskError, "3 cells"),
        (lambda: hm.tiles([[-1]], 8, 8), hm.HitmaskError, "negative"),
        (lambda: hm.tiles([[2**32]], 8, 8), hm.HitmaskError, "32 bits"),
        (lambda: hm.tiles([[1]], 8, 8).set(0, 0, 0), hm.HitmaskError, "editable"),
    ],
)
def test_bad_input_is_named(make, error, words):
    with pytest.raises(error, match=words):
        make()
