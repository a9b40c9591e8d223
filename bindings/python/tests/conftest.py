import os
from pathlib import Path

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def shared_folder(root):
    return Path(os.environ.get("HITMASK_SHARED", root.parent / "shared"))


@pytest.fixture(scope="session")
def shared(shared_folder):
    if not (shared_folder / "cases").is_dir():
        pytest.skip(f"the shared cases and art are not in {shared_folder}")
    return shared_folder


@pytest.fixture(scope="session")
def sprites(root, shared_folder):
    """Real sprites as surfaces: the project's own, and the shared ones where they are at hand."""
    import pygame

    paths = sorted([*root.glob("art/*.png"), *shared_folder.glob("data/sprites/*")])
    return [pygame.image.load(path) for path in paths]
