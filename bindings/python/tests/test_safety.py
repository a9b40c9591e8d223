"""Nothing that a caller does may crash the interpreter."""

import contextlib
import copy
import math
import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import hitmask as hm

SIDE = 512
BALL = hm.circle(0, 0, 3)


@pytest.fixture(autouse=True)
def _switch_threads_often():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


def repeat_beside(check, *disturbances, times=100):
    """Repeat a check while other threads keep disturbing what it uses."""
    done = threading.Event()

    def keep_up(disturb):
        while not done.is_set():
            disturb()

    with ThreadPoolExecutor(len(disturbances)) as pool:
        others = [pool.submit(keep_up, disturb) for disturb in disturbances]
        try:
            for _ in range(times):
                check()
        finally:
            done.set()
        for other in others:
            other.result()


def test_a_long_read_never_sees_half_an_edit():
    mask = hm.mask_new(SIDE, SIDE)
    holder = hm.group([mask])
    places = np.random.default_rng(1).uniform(0, SIDE, (1000, 2))

    def check():
        assert mask.read().count(255) in (0, SIDE * SIDE)
        assert len(set(hm.overlaps_batch(holder, None, BALL, places))) == 1
        assert mask.count in (0, SIDE * SIDE)

    repeat_beside(check, mask.invert, mask.invert, check)


def test_a_short_edit_waits_for_a_long_read():
    mask = hm.mask_new(8, 8)

    def check():
        assert len(set(hm.overlaps_batch([mask] * 5000, None, BALL, None))) == 1

    repeat_beside(check, mask.invert)


def test_a_world_changes_only_between_updates():
    world, ground = hm.World(threads=2), hm.mask_new(SIDE, SIDE)
    world.add(ground, still=True)
    places = np.array([(x, y) for x in range(5, SIDE, 20) for y in range(5, SIDE, 20)])
    ids = world.add_many(BALL, places)

    def check():
        world.update()
        assert len(world.pairs()) in (0, len(ids))
        assert len(world.overlapping(hm.rect(0, 0, SIDE, SIDE))) in (len(ids), len(ids) + 1)

    def churn():
        for extra in world.add_many([hm.circle(-50, -50, 1)] * 600, ignores=1)[::-1]:
            world.remove(extra)

    repeat_beside(check, ground.invert, churn, lambda: world.move(ids, places), check, times=30)


def test_a_batch_keeps_its_shapes_alive():
    shapes = [BALL] * 2000

    def replace_all():
        shapes[:] = [hm.mask_from_rows(["#"])] * 2000

    def check():
        assert all(hm.overlaps_batch(shapes, None, BALL, None))

    repeat_beside(check, replace_all)


def test_a_filter_in_python_never_sees_a_change():
    world, ground = hm.World(), hm.mask_new(8, 8)
    ids = list(world.add_many([ground] + [BALL] * 20))

    def check():
        seen = set()
        world.at_point((1, 1), accept=lambda *_: seen.add((len(world), ground.count)))
        assert len(seen) == 1

    repeat_beside(check, ground.invert, lambda: world.remove(world.add(BALL)), world.update)
    assert list(world) == ids


@pytest.mark.skipif(not getattr(sys, "_is_gil_enabled", lambda: True)(), reason="there is no GIL")
def test_long_calls_let_other_threads_run():
    mask, world = hm.mask_new(2048, 2048), hm.World()
    world.add_many([BALL] * 600)
    shapes, image = [BALL] * 20_000, np.ones((2048, 2048), np.uint8)
    crowd, points = hm.World(), np.random.default_rng(1).uniform(0, 2048, (2000, 2))
    walkers = crowd.add_many(BALL, points)
    calls = [
        lambda: hm.ray_batch(points, points, mask),
        lambda: crowd.ray_batch(points, points / 100),
        lambda: crowd.slide_batch(walkers, points * 0),
        mask.invert,
        world.update,
        lambda: hm.mask_from_image(image),
        lambda: hm.overlaps_batch(shapes, None, shapes, None),
    ]
    sys.setswitchinterval(1000)  # so a thread runs only when another gives up the GIL
    for call in calls:
        may_run, ran = threading.Event(), []
        thread = threading.Thread(target=lambda go=may_run, ran=ran: ran.append(go.wait()))
        thread.start()
        may_run.set()
        assert any(call() is NotImplemented or ran for _ in range(2000))
        thread.join()


@pytest.mark.skipif(sys.platform == "win32", reason="it has no fork")
def test_a_forked_child_may_drop_a_world_with_threads():
    code = """import os, signal, hitmask as hm
world = hm.World(threads=2)
world.add_many(hm.circle(0, 0, 1), [(i, 0) for i in range(30_000)])
world.update()
if os.fork() == 0:
    signal.alarm(60)
    del world
else:
    print(os.wait()[1])"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "0\n"


def test_a_world_is_not_shared_by_a_copy():
    world = hm.World()
    copy.copy(world).add(BALL, user=BALL)
    assert len(world) == 0


def test_an_argument_may_call_back_in():
    world = hm.World()
    ids = list(world.add_many([BALL] * 3))

    class Meddler:
        def __float__(self):
            world.remove(ids[0])
            world.update()
            ids.clear()
            return 1.0

    with pytest.raises(hm.StaleIdError):
        world.move(ids, [(Meddler(), 0), None, None])


@pytest.mark.filterwarnings("ignore")  # NumPy warns of arrays that are used as numbers
def test_wrong_arguments_only_ever_raise():
    world, mask = hm.World(), hm.mask_new(4, 4)
    grid = hm.tiles([[1]], 4, 4, editable=True)
    values = [None, 0, 1, -1, 3, 2**31 - 1, -(2**31), 2**64, math.nan, math.inf, 1e300, "", b"", ()]
    values += [(1, 2), (0, 0, 2, 2), [(0, 0), (4, 0), (0, 4)], [BALL], np.ones((2, 2), np.uint8)]
    values += [
        BALL,
        mask,
        grid,
        hm.Motion(),
        hm.Sheet(1, 1),
        hm.Pose(),
        world.add(BALL),
        np.empty((0, 0)),
    ]
    owners = [hm, world, mask, grid, hm.Mask(BALL), hm.Tiles(mask), hm.Pose()]
    calls = [getattr(it, name) for it in owners for name in dir(it) if not name.startswith("_")]
    chance = random.Random(1)
    for call in filter(callable, calls):
        for _ in range(400):
            with contextlib.suppress(TypeError, ValueError, LookupError, OverflowError):
                call(*chance.choices(values, k=chance.randint(0, 5)))
    assert hm.overlaps(BALL, None, BALL, None)


def calls_with_results():
    world, mask = hm.World(), hm.mask_from_rows(["##", "#."])
    ids = world.add_many([mask] * 2)
    saved = world.to_bytes(), mask.to_bytes()
    return [
        lambda: hm.Pose.make(1.5, 2.5, 3.5),
        lambda: hm.push(mask, None, BALL, [0.5, 0.5]),
        lambda: hm.group([mask], [(1.5, 2.5)]).member(0),
        lambda: hm.polygon(*mask.outlines()[0]),
        lambda: hm.overlaps_batch([mask], np.ones((1, 2)), BALL, hm.Pose.make_many([1], [2])),
        lambda: hm.tiles([[1]], 4, 4, {1: mask}).geometry,
        lambda: hm.query({"a": {"pixels": ["#"]}, "b": {"point": [0.5, 0.5]}, "ask": ["nearest"]}),
        lambda: world.ray_batch([(-1, 1)], [(9, 0)], skips=[1], skip=[2, 3]).time,
        lambda: world.nearest_k(BALL, None, 2, accept=lambda *_: True),
        lambda: (world.slide_batch(ids, [(0, 0)] * 2)[0], world.separate(ids, weights=[1, 2])),
        lambda: world.restore(world.save()),
        lambda: (hm.World.from_bytes(saved[0]).to_bytes(), hm.shape_from_bytes(saved[1]).edges()),
        lambda: (world.sight((-5, 0), 9, spread=1), world.edges(), world.contact(*ids)),
        lambda: world.move(ids, [None, (0.5, 0.5)]),
        lambda: (world.update(), world.pairs(), world.ray_all((-1, 1), (9, 0)), world.body(ids[0])),
    ]


@pytest.mark.filterwarnings("ignore")  # a generator that fails as it is closed can only warn
def test_any_allocation_of_pythons_may_fail():
    testcapi = pytest.importorskip("_testcapi")
    failures = 0
    for call in calls_with_results():
        for failing in range(200):
            testcapi.set_nomemory(failing, failing + 1)
            try:
                call()
            except (MemoryError, RuntimeError):  # the second is for a lock
                failures += 1
            finally:
                testcapi.remove_mem_hooks()
    assert failures > 100


def test_results_leak_no_references():
    for call in calls_with_results():
        for _ in range(3000):  # fills the interpreter's free lists
            call()
        before = sys.getallocatedblocks()
        for _ in range(1000):
            call()
        assert sys.getallocatedblocks() - before < 500
