import itertools
import math

import numpy as np
import pytest
from pytest import approx

import hitmask as hm

BALL = hm.circle(0, 0, 5)
BOX = hm.rect(0, 0, 10, 10)


@pytest.mark.parametrize("threads", [1, 2])
def test_arrays_in_and_out_equal_a_double_loop(threads):
    world = hm.World(threads=threads)
    ids = world.add_many([BALL] * 600)
    places = np.random.default_rng(1).uniform(0, 300, (600, 2))
    world.move(np.array(ids, np.int64), places)
    world.update()
    pairs = world.pairs()
    points = enumerate(places.tolist())
    want = [(i, j) for (i, p), (j, q) in itertools.combinations(points, 2) if math.dist(p, q) < 10]
    assert sorted(tuple(sorted(pair)) for pair in pairs.users()) == want
    assert list(pairs) == [(ids[a], ids[b]) for a, b in pairs.users()]
    assert np.array_equal(np.asarray(ids)[np.asarray(pairs.user_a)], pairs.a)
    assert len(world.events("began")) == len(pairs) == len(want)


def test_results_outlive_the_update_and_the_world():
    world = hm.World()
    assert list(world.pairs()) == list(world.events("began")) == []
    a, b = world.add(BALL, user=2**64 - 1), world.add(BALL, user=7)
    world.update()
    pairs = world.pairs()
    world.remove(a)
    world.update()
    (ended,) = world.events("ended")
    assert (a in world, b in world, len(world)) == (False, True, 1)
    del world
    assert sorted(*pairs) == sorted((a, b))
    assert {ended.user_a, ended.user_b} == {2**64 - 1, 7}


def test_a_fast_body_is_swept_unless_teleported():
    world = hm.World()
    world.add(BOX, still=True)
    shot = world.add(hm.point(), (-100, 5), fast=True)
    world.update()
    world.teleport(shot, (100, 5))
    world.update()
    assert not world.events("began")
    world.move(shot, (-100, 5))
    world.update()
    events = world.events("began")
    (event,) = events
    assert (event.swept, event.time, event.point) == (True, approx(0.45), approx((10, 5)))
    assert (events.time[0], events.x[0], events.y[0], events.swept[0]) == approx((0.45, 10, 5, 1))


def test_inside_events_and_touching():
    world = hm.World(count_touching=True)
    zone, guest = world.add(BOX, report_inside=True), world.add(hm.point(), (5, 5))
    world.update()
    assert [event[:2] for event in world.events("entered")] == [(zone, guest)]
    world.set_shape(guest, BOX)
    world.move(guest, (10, 0))
    world.update()
    assert (len(world.events("exited")), len(world.pairs())) == (1, 1)


def test_a_body_reads_back_as_it_was_set():
    world = hm.World()
    it = world.add(BALL, (1, 2), user=3, layers=4, ignores=8, fast=True, one_way=True)
    assert world.body(it) == (BALL, hm.Pose.at(1, 2), 3, 4, 8, False, True, False, True, False)
    world.set_flags(it, fast=False, disabled=True)
    world.set_layers(it, 2, 1)
    world.set_user(it, 9)
    assert world.body(it)[2:] == (9, 2, 1, False, False, False, True, True)


def test_layers_may_be_inverted():
    world = hm.World()
    it = world.add(BALL, layers=2, ignores=~(1 << 31))
    assert world.body(it).ignores == 2**31 - 1
    assert [len(world.at_point((0, 0), layers=~bit)) for bit in (1, 2)] == [1, 0]


def test_world_results_have_the_fields_of_the_plain_ones():
    assert hm.BodyHit._fields == ("id", *hm.Hit._fields)
    assert hm.BodyDistance._fields == ("id", *hm.Distance._fields)


def test_queries():
    world = hm.World()
    ids = list(world.add_many(BOX, [(20 * i, 0) for i in range(700)], layers=2))
    assert list(world.at_point((25, 5))) == [ids[1]]
    assert not world.at_point((25, 5), layers=1)
    assert not world.at_point((25, 5), skip=ids[1])
    assert sorted(world.overlapping(hm.rect(0, 0, 1e5, 1))) == sorted(ids)
    assert list(world.within(hm.rect(0, 0, 30, 10), (5, 0))) == [ids[1]]
    assert world.nearest(hm.point(), (17, 5)) == (ids[1], 3, (17, 5), (20, 5), None, None)
    assert world.nearest(hm.point(), (17, 5), 2) is None
    assert world.ray((15, 5), (10, 0)) == (ids[1], 0.5, (20, 5), (-1, 0), None, None, False)
    assert world.ray((15, 5), (0, 10)) is None
    assert [found.id for found in world.ray_all((-5, 5), (1e5, 0))] == ids
    assert world.sweep(BALL, (25, -10), (0, 10)).time == approx(0.5)
    assert [found.id for found in world.sweep_all(BALL, (35, 5), (-30, 0))] == [ids[1], ids[0]]


def test_a_world_sees_an_edit():
    world, ground = hm.World(), hm.mask_new(20, 20)
    world.add(ground, still=True)
    world.add(BALL, (10, 10))
    world.update()
    ground.fill()
    world.update()
    assert len(world.events("began")) == 1


def test_sliding():
    world = hm.World()
    floor = world.add(hm.rect(-100, 20, 300, 10), still=True)
    world.add(hm.rect(30, 18, 100, 2), still=True)
    hero = world.add(BOX)
    assert world.slide(hero, (0, 1)).floor is None
    assert None not in world
    slide = world.slide(hero, (10, 30))
    assert (slide.on_floor, slide.on_wall, slide.floor) == (True, False, floor)
    assert (slide.pose.y, slide.floor_normal) == (approx(10, abs=1e-3), approx((0, -1)))
    assert slide.contacts[0].id == floor
    assert world.slide(hero, (40, 1)).on_wall
    assert world.slide(hero, (20, 1), hm.SlideOptions(step_height=3)).pose.y == approx(8, abs=1e-3)
    world.teleport(hero, (0, 11))
    assert world.slide(hero, (1, 0)).stuck
    assert world.unstick(hero) == approx((0, -1), abs=1e-3)


def test_a_refused_call_changes_nothing():
    world = hm.World(max_pairs=1)
    a, b, gone = world.add_many([BALL] * 3)
    with pytest.raises(hm.LimitError):
        world.update()
    world.remove(gone)
    with pytest.raises(hm.StaleIdError):
        world.move([a, gone], [(9, 9), (9, 9)])
    with pytest.raises(hm.HitmaskError, match="2 poses, not 1"):
        world.move([a, b], [(9, 9)])
    with pytest.raises(TypeError, match="integers"):
        world.move(np.array([a], float), [(9, 9)])
    with pytest.raises(hm.HitmaskError, match=r"entry 1: .*NaN"):
        world.add_many(BALL, [(0, 0), (math.nan, 0)])
    with pytest.raises(hm.HitmaskError, match="2 user values"):
        world.add_many([BALL, BALL], users=[1])
    with pytest.raises(hm.HitmaskError, match="32 bits"):
        world.add(BALL, layers=2**32)
    with pytest.raises(TypeError, match="'quick' is no body flag"):
        world.set_flags(a, fast=True, quick=True)
    with pytest.raises(hm.HitmaskError, match="begun"):
        world.events("begun")
    assert (len(world), world.body(a).pose, world.body(a).fast) == (2, hm.Pose(), False)


def test_filters():
    world = hm.World()
    row = world.add(hm.tiles([[1, 1]], 10, 10), (20, 0))
    ledge, last = world.add(BOX, one_way=True), world.add(BOX, (50, 0), user="last")
    across = (-5, 5), (100, 0)
    assert list(world) == [row, ledge, last]
    assert world.ray(*across, skip=np.array([row, ledge])).id == last
    assert world.ray(*across, one_way="absent").id == row
    assert world.ray(*across, one_way="from_above", up=(-1, 0)).id == ledge
    assert world.ray(*across, accept=lambda id, _: world.body(id).user == "last").id == last
    assert world.ray(*across, skip=ledge, accept=lambda _, member: member != 0).member_b == 1
    assert (world.ray_any(*across), world.ray_any(*across, layers=2)) == (True, False)
    assert [it.id for it in world.nearest_k(BALL, (70, 5), 2)] == [last, row]
    assert len(world.nearest_k(BALL, None, 2**32 - 1)) == 3


def test_a_filter_may_raise_but_not_meddle():
    world, ground = hm.World(), hm.mask_new(4, 4)
    body = world.add(BOX)
    with pytest.raises(ZeroDivisionError):
        world.overlapping(BOX, accept=lambda *_: 1 / 0)
    for meddle in (world.update, ground.fill, lambda: world.remove(body), world.save):
        with pytest.raises(hm.HitmaskError, match="`accept` may read"):
            world.nearest(BOX, accept=lambda *_, meddle=meddle: meddle())
    assert list(world.overlapping(BOX, accept=lambda *_: hm.overlaps(BOX, None, BOX))) == [body]


def test_contacts_member_events_and_ignored_pairs():
    world = hm.World()
    coins = world.add(hm.group([BOX] * 2, [None, (20, 0)]), user="coins", report_members=True)
    hero = world.add(BOX, (28, 0))
    world.update()
    events = world.member_events("began")
    assert [it[:6] for it in events] == [(coins, hero, "coins", 0, 1, None)]
    assert (list(events.member_a), list(events.member_b)) == ([1], [-1])
    contact = world.contact(hero, coins)
    assert (contact.normal, contact.depth, contact.member_b) == ((1, 0), approx(2, abs=1e-3), 1)
    world.ignore_pair(hero, coins)
    world.update()
    assert (len(world.pairs()), len(world.member_events("ended"))) == (0, 1)
    world.move(hero, (99, 0))
    assert world.contact(hero, coins) is None


def test_sight_and_edges():
    world = hm.World()
    wall = world.add(BOX)
    fan = world.sight((-5, 5), 20, spread=1)
    assert fan == hm.sight((-5, 5), 20, BOX, spread=1)
    assert (fan[0], max(x for x, _ in fan)) == ((-5, 5), approx(0))
    assert world.sight((5, 5), 20) == []
    assert world.edges() == [(wall, *edge) for edge in BOX.edges()]
    assert BOX.edges(view=(2, -1, 3, 2)) == [((2, 0), (5, 0))]


def test_zero_is_the_default_slope_and_slide_zero_is_none():
    world = hm.World()
    world.add(hm.polygon([(-50, 40), (50, 20), (50, 40)]), still=True)
    hero = world.add(BOX)
    slides = [
        world.try_slide(hero, (0, 30), hm.SlideOptions(max_slope=it)) for it in (0, hm.SLIDE_ZERO)
    ]
    assert [it.on_floor for it in slides] == [True, False]
    assert world.try_slide(hero, (0, 0), shape=hm.rect(0, 0, 10, 35)).stuck
    assert world.try_slide(hero, (0, 0), pose=(0, 25)).stuck
    assert world.body(hero).pose == hm.Pose()


def test_push_out_and_separate():
    world = hm.World()
    walls = world.add_many(hm.rect(0, -500, 500, 1000), [(-500, 0), (20, 0)], still=True)
    a, b = world.add_many(BALL, [(3, 0), (11, 0)], layers=2)
    assert world.push_out(a, hm.SlideOptions(layers=1)).moved == approx((2, 0), abs=1e-3)
    places = world.separate([a, b], weights=[math.inf, 1])
    assert np.asarray(places) == approx(np.array([(5, 0), (15, 0)]), abs=0.1)
    assert world.separate([b], [(9, 0)], walls={"layers": 1, "skip": walls[1]})[0] == approx(
        (24, 0), abs=0.1
    )
    world.remove(b)
    world.move(walls[1], (8, 0))
    squeezed = world.push_out(a)
    assert (squeezed.crushed, sorted(squeezed.bodies)) == (True, list(walls))


def test_a_ladder_holds_only_at_its_top():
    world = hm.World()
    world.add(hm.tiles([[1], [1], [1]], 16, 16, {1: hm.Tile(one_way=True)}), still=True)
    climber = world.add(BOX, (3, 3))
    falls = [world.try_slide(climber, (0, 20), hm.SlideOptions(ladders=it)) for it in (False, True)]
    assert [it.moved[1] for it in falls] == approx([3, 20], abs=1e-3)


def test_a_swept_member_event_has_the_normal_of_its_impact():
    world = hm.World()
    world.add(hm.group([BOX], [(50, -5)]), report_members=True)
    shot = world.add(hm.point(), fast=True)
    world.update()
    world.move(shot, (100, 0))
    world.update()
    events = world.member_events("began")
    (event,) = events
    assert event.normal == events.normal[0] == (-1 if event.a == shot else 1, 0)
    assert world.events("began").point[0] == event.point == approx((50, 0))
