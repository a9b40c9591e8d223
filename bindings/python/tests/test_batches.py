"""Each batch equals its single calls."""

import copy
import math
from array import array

import numpy as np
import pytest

import hitmask as hm

BALL = hm.circle(0, 0, 3)
LEVEL = hm.tiles(np.random.default_rng(1).random((12, 12)) < 0.2, 16, 16)
STARTS, MOVES = np.random.default_rng(2).uniform((0, -40), (192, 40), (200, 2, 2)).T.swapaxes(1, 2)


def test_rays_and_sweeps_against_a_shape():
    rays = hm.ray_batch(STARTS, MOVES, LEVEL, (1, 2))
    want = [hm.ray(*it, LEVEL, (1, 2)) for it in zip(STARTS, MOVES, strict=True)]
    assert list(rays) == want
    assert 20 < want.count(None) < 180
    assert np.asarray(rays.time).tolist() == [it.time if it else math.inf for it in want]
    for name in hm.Hit._fields[1:3] + hm.Hit._fields[4:]:
        column = getattr(rays, name)
        assert all(column[i] == getattr(hit, name) for i, hit in enumerate(want) if hit)
    assert np.asarray(rays.normal).shape == (200, 2)
    sweeps = hm.sweep_batch(BALL, STARTS, MOVES, LEVEL)
    assert list(sweeps) == [hm.sweep(BALL, *it, LEVEL) for it in zip(STARTS, MOVES, strict=True)]


@pytest.mark.parametrize("threads", [1, 2])
def test_rays_and_sweeps_in_a_world(threads):
    world = hm.World(threads=threads)
    world.add(LEVEL, still=True)
    ids = world.add_many(BALL, STARTS)
    entries = list(zip(STARTS, MOVES, ids, strict=True))
    rays = world.ray_batch(STARTS, MOVES, skips=ids)
    assert list(rays) == [world.ray(start, move, skip=id) for start, move, id in entries]
    assert list(rays.id) == [hit.id if hit else 0 for hit in rays]
    sweeps = world.sweep_batch(BALL, STARTS, MOVES, skip=ids)
    assert list(sweeps) == [hm.World.sweep(world, BALL, *it[:2], skip=ids) for it in entries]
    sweeps = world.sweep_batch(BALL, STARTS, MOVES, skips=ids)
    assert list(sweeps) == [world.sweep(BALL, *it[:2], skip=it[2]) for it in entries]


def test_slides():
    world = hm.World()
    world.add(LEVEL, still=True)
    ids = world.add_many(BALL, STARTS, layers=2, ignores=2)
    twin, options = copy.copy(world), hm.SlideOptions(step_height=2)
    slides = world.slide_batch(ids, MOVES, options)
    want = [twin.slide(id, move, options) for id, move in zip(ids, MOVES, strict=True)]
    assert list(slides) == want
    for name in ("pose", "moved", "floor_normal", "on_floor", "on_wall", "on_ceiling", "stuck"):
        assert list(getattr(slides, name)) == [getattr(it, name) for it in want]
    assert list(slides.position) == [it.pose[4:] for it in want]
    assert list(slides.floor) == [it.floor or 0 for it in want]
    assert np.asarray(slides.on_floor).dtype == bool
    assert any(slides.on_floor)


def test_empty_and_bad_batches():
    assert np.asarray(hm.ray_batch([], [], LEVEL).point).shape == (0, 2)
    assert len(hm.World().slide_batch([], [])) == len(hm.sweep_batch([], None, [], LEVEL)) == 0
    with pytest.raises(hm.HitmaskError, match="200 moves, not 1"):
        hm.ray_batch(STARTS, [(1, 1)], LEVEL)
    with pytest.raises(hm.HitmaskError, match=r"starts\[1\]"):
        hm.ray_batch([(0, 0), (math.nan, 0)], [(1, 1)] * 2, LEVEL)


def test_one_shape_is_swept_by_flat_moves():
    ball, wall, world = hm.circle(0, 0, 1), hm.rect(3, -1, 1, 2), hm.World()
    world.add(wall)
    for moves in array("d", [8, 0, 0, 8]), np.array([8, 0, 0, 8]), [(8, 0), (0, 8)]:
        for hits in hm.sweep_batch(ball, None, moves, wall), world.sweep_batch(ball, None, moves):
            assert hits.time.tolist() == [0.25, math.inf]
    assert world.ray((0, 0), (8, 0), skip=None)
