import inspect
import subprocess
import sys

import hitmask
import hitmask.pygame


def test_mypy_refuses_a_misspelt_flag(tmp_path):
    lines = [
        "import hitmask as hm",
        "world, ball = hm.World(), hm.circle(0, 0, 1)",
        "world.set_flags(world.add(ball, fast=True, user=ball), still=False)",
        "time: float = hm.ray_batch([(0, 0)], [(1, 1)], ball).time[0]",
        "world.add(ball, fsat=True)",
        "world.add_many([ball], stil=True)",
        "world.set_flags(1, disable=True)",
        "world.ray((0, 0), (1, 1), one_way='above')",
    ]
    command = [sys.executable, "-m", "mypy", "--strict", "-c", "\n".join(lines)]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    refused = [line.split(":")[1] for line in run.stdout.splitlines() if ": error:" in line]
    assert refused == ["5", "6", "7", "8"], run.stdout + run.stderr


def test_no_call_returns_any():
    public = [getattr(it, name) for it in (hitmask, hitmask.pygame) for name in it.__all__]
    owners = filter(inspect.isclass, public.copy())
    public += [getattr(it, name, None) for it in owners for name in dir(it) if name[0] != "_"]
    calls = filter(inspect.isfunction, (getattr(it, "fget", it) for it in public))
    results = {it.__qualname__: str(it.__annotations__.get("return")) for it in calls}
    assert len(results) > 100
    assert [name for name, result in results.items() if result == "typing.Any"] == []
