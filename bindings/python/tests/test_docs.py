import inspect
import re
import subprocess
import sys

import hitmask
import hitmask.pygame


def run_python(arguments, folder):
    run = subprocess.run(
        [sys.executable, *arguments], cwd=folder, capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, f"{arguments[-1]}\n{run.stderr}"
    return run.stdout


def test_every_python_block_runs_by_itself(root, tmp_path):
    (tmp_path / "art").symlink_to(root / "art")
    pages = [*root.glob("README.md"), *root.glob("docs/**/*.md")]
    text = "\n".join(page.read_text("utf-8") for page in pages)
    blocks = re.findall(r"^```python\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    assert blocks
    for block in blocks:
        run_python(["-c", block], tmp_path)


def test_the_pygame_example_finds_the_rock_under_the_ship(root, tmp_path):
    assert run_python([root / "examples/pygame_rocks.py", "3"], tmp_path) == "rocks touched: 1\n"


def test_the_package_imports_no_other(tmp_path):
    code = "import sys, hitmask; print({'pygame', 'numpy', 'PIL'} & sys.modules.keys())"
    assert run_python(["-c", code], tmp_path) == "set()\n"


def test_every_call_has_a_docstring_and_is_in_the_reference(root):
    words = set(re.findall(r"\w+", (root / "docs/python.md").read_text("utf-8")))
    calls = {name: getattr(it, name) for it in (hitmask, hitmask.pygame) for name in it.__all__}
    owners = "Shape Mask Tiles World Pose Atlas Animation Slice Assets Map Layer Hits Slides"
    for owner in (base for name in owners.split() for base in getattr(hitmask, name).__mro__):
        if owner.__module__.startswith("hitmask"):
            calls |= {name: it for name, it in vars(owner).items() if not name.startswith("_")}
    assert calls.keys() - words == set()
    assert [name for name, it in calls.items() if inspect.isfunction(it) and not it.__doc__] == []
