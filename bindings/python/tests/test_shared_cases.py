"""The cases that C replays too."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import hitmask

FIXTURES = Path(__file__).resolve().parents[3] / "tests/assets/fixtures"


def cases_in(file):
    return [json.loads(line) for line in file.read_text("utf-8").splitlines() if line]


def test_every_shared_case_passes(shared):
    files = [*sorted(shared.glob("cases/*.jsonl")), shared / "faults/files/cases.jsonl"]
    command = shlex.join([sys.executable, str(Path(__file__).with_name("answer_queries.py"))])
    checker = [sys.executable, shared / "check-cases", command, *files]
    run = subprocess.run(checker, capture_output=True, text=True, check=False)
    count = sum(len(cases_in(file)) for file in files)
    assert run.stdout == f"{count} passed, 0 failed\n", run.stderr


def test_every_case_of_the_fixtures_passes(monkeypatch):
    monkeypatch.chdir(FIXTURES)
    cases = cases_in(FIXTURES / "cases.jsonl")
    assert len(cases) > 100
    for case in cases:
        want = case["want"]
        answer = hitmask.query({**case, "ask": [name for name in want if name != "error"]})
        for name, value in want.items():
            if name == "error":
                assert value in answer.get("error", ""), answer
            else:
                assert answer.get(name, "absent") == pytest.approx(value, abs=1e-3), answer


@pytest.mark.parametrize("case", cases_in(FIXTURES / "warnings.jsonl"))
def test_the_fixtures_give_their_warnings(case, monkeypatch):
    monkeypatch.chdir(FIXTURES)
    assets = hitmask.Assets()
    assets.shape(case["shape"])
    assert [it for it in case["warnings"] if it not in "\n".join(assets.warnings)] == []
    assert bool(assets.warnings) == bool(case["warnings"])
