"""Geometry, pickles, bytes and snapshots."""

import copy
import enum
import gc
import multiprocessing
import pickle
import weakref

import numpy as np
import pygame
import pytest

import hitmask as hm

BALL = hm.circle(0, 0, 5)
MASK = hm.mask_from_rows([".#", "##", "#."])
SIMPLE = [
    hm.point(1, 2),
    hm.segment(1, 2, 4, 6),
    hm.circle(1, 2, 3),
    hm.ellipse(1, 2, 3, 4),
    hm.capsule(0, 1, 4, 1, 2),
    hm.rect(1, 2, 3, 4),
    hm.polygon([(0, 0), (9, 0), (9, 9), (0, 9)], [[(1, 1), (3, 1), (1, 3)]]),
]
COMPOSITE = [hm.group([BALL, MASK], [None, (9, 0)]), hm.tiles([[0, 1], [2, 0]], 4, 2, {1: MASK})]


def repickled(value):
    return pickle.loads(pickle.dumps(value))


class Sprite:
    def __init__(self, name):
        self.name = name


@pytest.mark.parametrize("shape", SIMPLE + COMPOSITE, ids=lambda it: it.kind)
def test_geometry_makes_the_shape_again(shape):
    assert getattr(hm, shape.kind)(**shape.geometry).to_bytes() == shape.to_bytes()


@pytest.mark.parametrize("shape", SIMPLE, ids=lambda it: it.kind)
def test_repr_makes_the_shape_again(shape):
    assert eval(repr(shape), {"hitmask": hm}).geometry == shape.geometry


@pytest.mark.parametrize("shape", [*SIMPLE, *COMPOSITE, MASK, hm.mask_new(3, 2)], ids=repr)
def test_a_shape_survives_a_pickle(shape):
    twin = repickled(shape)
    assert (type(twin), twin.editable, twin.area()) == (type(shape), shape.editable, shape.area())
    with pytest.raises(hm.HitmaskError):
        hm.shape_from_bytes(shape.to_bytes()[:-1])


def test_masks_and_grids_are_arrays():
    assert np.asarray(MASK).tolist() == [[False, True], [True, True], [True, False]]
    assert (np.asarray(MASK).sum(), np.asarray(hm.mask_new(0, 0)).shape) == (4, (0, 0))
    assert np.asarray(COMPOSITE[1]).tolist() == [[0, 1], [2, 0]]


def test_rect_takes_a_pygame_rect():
    assert hm.rect(pygame.Rect(1, 2, 3, 4)).bounds() == (1, 2, 3, 4)
    with pytest.raises(TypeError, match="width"):
        hm.rect((1, 2))


def test_results_survive_a_pickle():
    world = hm.World()
    ids = world.add_many(BALL, [(0, 0), (1, 0)], users=["a", "b"], report_members=True)
    world.update()
    results = [
        world.pairs(),
        world.events("began"),
        world.member_events("began"),
        world.ray_batch([(-9, 0), (50, 0)], [(9, 0)] * 2),
        world.slide_batch(ids, [(1, 0)] * 2),
        world.pairs().a,
        world.contact(*ids),
        hm.overlaps_batch([BALL], None, BALL),
        hm.Pose.make_many([1, 2]),
        hm.Pose.make_many([]),
    ]
    for result in results:
        assert list(repickled(result)) == list(copy.deepcopy(result)) == list(result)
    assert repickled(world.body(ids[0])).report_members


def bodies_at_the_origin(world):
    return [world.body(id).user for id in world.at_point((0, 0))]


def test_a_world_crosses_to_another_process():
    world = hm.World(threads=2)
    world.add(BALL, user={"name": "ball"})
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(bodies_at_the_origin, (world,)) == [{"name": "ball"}]


@pytest.mark.parametrize("duplicate", [repickled, copy.deepcopy])
def test_a_copy_keeps_users_and_editable_shapes_linked(duplicate):
    world, ground, hero = hm.World(count_touching=True), hm.mask_new(20, 20), Sprite("hero")
    world.add_many([ground, *[hm.group([ground, BALL], [None, (50, 0)])] * 2], still=True)
    hero.world, hero.id = world, world.add(BALL, (10, 10), user=hero)
    world.update()
    twin, twin_ground = duplicate((hero, ground))
    assert twin.world.body(twin.id).user is twin
    assert twin.world.checksum() == world.checksum()
    twin_ground.fill()
    for it in (world, twin.world):
        it.update()
    assert (len(world.pairs()), len(twin.world.pairs()), ground.count) == (0, 3, 0)


def test_a_world_as_bytes():
    world = hm.World()
    world.add_many([BALL, MASK], users=[7, "eight"])
    twin = hm.World.from_bytes(bytearray(world.to_bytes()), threads=2)
    assert (twin.checksum(), [twin.body(id).user for id in twin]) == (world.checksum(), [7, 0])


def test_a_restore_brings_back_bodies_users_and_pixels():
    world, ground = hm.World(), hm.mask_new(64, 64)
    ground.fill()
    world.add(ground, still=True, user="ground")
    hero = world.add(BALL, user=Sprite("hero"))
    world.update()
    snapshot, checksum = world.save(hm.Snapshot()), world.checksum()
    for _ in range(2):
        crater = ground.erase(BALL, (30, 30))
        world.remove(hero)
        for _ in range(3):
            world.update()
        world.add(BALL, user="usurper")
        assert world.checksum() != checksum
        world.restore(snapshot)
        assert (world.checksum(), world.body(hero).user.name) == (checksum, "hero")
        assert list(world.pairs().users()) == [("ground", world.body(hero).user)]
        ((shape, region),) = world.restored_regions()
        assert shape is ground
        assert hm.box_contains(region, crater)
        assert world.body(world.add(BALL)).user == 0
    with pytest.raises(hm.HitmaskError, match="empty"):
        world.restore(hm.Snapshot())


def test_a_user_object_lives_until_its_last_event():
    world, sprite = hm.World(), Sprite("doomed")
    doomed, _ = world.add(BALL, user=sprite), world.add(BALL, user=7)
    alive = weakref.ref(sprite)
    del sprite
    world.update()
    world.remove(doomed)
    assert world.pairs().user_a == [alive()]
    world.update()
    assert [(it.user_a.name, it.user_b) for it in world.events("ended")] == [("doomed", 7)]
    world.update()
    gc.collect()
    assert alive() is None


def test_any_user_value_comes_back_as_it_went_in():
    values = [None, -1, 2**64, 1.5, True, enum.IntEnum("Kind", "HERO").HERO, (1, 2), 7]
    world = hm.World()
    ids = world.add_many([BALL] * len(values), users=values)
    assert [repr(world.body(id).user) for id in ids] == list(map(repr, values))
    world.update()
    world.set_user(ids[0], np.int64(3))
    assert (world.body(ids[0]).user, world.pairs().user_a[0]) == (3, None)


def test_a_group_that_shares_members_is_copied_at_the_cost_of_its_distinct_shapes():
    fixed, mask = hm.circle(0, 0, 1), hm.mask_new(1, 1)
    for _ in range(24):
        fixed = hm.group([fixed, fixed])
    assert copy.deepcopy(fixed) is fixed
    mask_copy, group_copy = copy.deepcopy([mask, hm.group([fixed, hm.group([mask])])])
    assert group_copy.member(1).shape.member(0).shape is mask_copy
