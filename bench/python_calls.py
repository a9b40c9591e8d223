"""Usage: python_calls.py SPRITES

Times hitmask beside pygame, both called from Python, on the medium sprites in a folder.
"""

import math
import os
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import numpy as np
import pygame

import hitmask
import hitmask.pygame

ROUNDS = 5


class Art(NamedTuple):
    image: pygame.surface.Surface
    theirs: pygame.mask.Mask
    ours: hitmask.Mask


class Sprite(pygame.sprite.Sprite):
    hitmask: hitmask.Mask

    def __init__(self, art: Art, at: tuple[int, int]) -> None:
        super().__init__()
        self.image = art.image
        self.rect = art.image.get_rect(topleft=at)
        self.mask = art.theirs


def load_medium(folder: Path) -> list[Art]:
    found = []
    for path in sorted(folder.glob("*.png")):
        loaded = pygame.image.load(path)
        if 40 < max(loaded.get_size()) <= 128:
            image = pygame.Surface(loaded.get_size(), pygame.SRCALPHA, 32)
            image.blit(loaded, (0, 0))
            ours = hitmask.pygame.from_surface(image)
            found.append(Art(image, pygame.mask.from_surface(image), ours))
    return found


def race(name: str, count: int, ours: Callable[[], Any], theirs: Callable[[], Any]) -> None:
    """Print the best of several interleaved rounds of each."""
    best = [math.inf, math.inf]
    for _ in range(ROUNDS):
        for side, work in enumerate((ours, theirs)):
            start = time.thread_time()
            work()
            best[side] = min(best[side], (time.thread_time() - start) * 1e9 / count)
    print(f"{name:<56}{best[0]:>12,.0f}{best[1]:>14,.0f}{best[1] / best[0]:>8.2f}x", flush=True)


def scattered(arts: list[Art], count: int) -> list[tuple[Art, Art, tuple[int, int]]]:
    """Return pairs at offsets that are uniform over those at which their rectangles overlap."""
    pairs = []
    for _ in range(count):
        a, b = random.choice(arts), random.choice(arts)
        x = random.randrange(1 - b.ours.width, a.ours.width)
        pairs.append((a, b, (x, random.randrange(1 - b.ours.height, a.ours.height))))
    return pairs


def aligned(arts: list[Art]) -> None:
    pairs = scattered(arts, 100_000)
    our_pairs = [(a.ours, b.ours, offset) for a, b, offset in pairs]
    their_pairs = [(a.theirs, b.theirs, offset) for a, b, offset in pairs]
    overlaps = hitmask.overlaps

    def ours() -> list[bool]:
        return [overlaps(a, None, b, offset) for a, b, offset in our_pairs]

    def theirs() -> list[bool]:
        return [a.overlap(b, offset) is not None for a, b, offset in their_pairs]

    if ours() != theirs():
        sys.exit("aligned: the answers differ")
    race("aligned pair: Mask.overlap", len(pairs), ours, theirs)


def rotated(arts: list[Art]) -> None:
    """Both sides start from positions and angles, and both sprites turn."""
    pairs = []
    for a, b, (x, y) in scattered(arts, 1000):
        pivots = [(it.ours.width / 2, it.ours.height / 2) for it in (a, b)]
        angles = [random.uniform(0, math.tau) for _ in range(2)]
        centre = (x + pivots[1][0] - pivots[0][0], y + pivots[1][1] - pivots[0][1])
        pairs.append((a, b, centre, angles, pivots))
    overlaps, make = hitmask.overlaps, hitmask.Pose.make

    def ours() -> list[bool]:
        return [
            overlaps(a.ours, make(0, 0, turn_a, 1, pin_a), b.ours, make(x, y, turn_b, 1, pin_b))
            for a, b, (x, y), (turn_a, turn_b), (pin_a, pin_b) in pairs
        ]

    def theirs() -> list[bool]:
        hits = []
        for a, b, (x, y), (turn_a, turn_b), _ in pairs:
            first = pygame.mask.from_surface(
                pygame.transform.rotate(a.image, -math.degrees(turn_a))
            )
            other = pygame.mask.from_surface(
                pygame.transform.rotate(b.image, -math.degrees(turn_b))
            )
            (width_a, height_a), (width_b, height_b) = first.get_size(), other.get_size()
            offset = (round(x + (width_a - width_b) / 2), round(y + (height_a - height_b) / 2))
            hits.append(first.overlap(other, offset) is not None)
        return hits

    # pygame resamples and rounds, so it differs on a few grazing pairs.
    if sum(map(bool.__ne__, ours(), theirs())) > len(pairs) // 20:
        sys.exit("rotated: the answers differ")
    race("rotated pair: rotate, from_surface, overlap", len(pairs), ours, theirs)


def groups(arts: list[Art], count: int) -> None:
    """The sprites keep their masks, which is pygame's best case. Boxes make 0.9 pairs a sprite."""
    width = sum(art.ours.width for art in arts) / len(arts)
    height = sum(art.ours.height for art in arts) / len(arts)
    side = round(math.sqrt(2 * count * 2 * width * height / 0.9))
    left: Any = pygame.sprite.Group()
    right: Any = pygame.sprite.Group()
    for group in [left, right] * count:
        group.add(Sprite(random.choice(arts), (random.randrange(side), random.randrange(side))))

    def ours() -> Any:
        return hitmask.pygame.groupcollide(left, right, False, False)

    def theirs() -> Any:
        collided: Any = pygame.sprite.collide_mask  # pygame's stubs refuse their own callback
        return pygame.sprite.groupcollide(left, right, False, False, collided)

    if ours() != theirs():
        sys.exit("groups: the answers differ")
    race(f"{count:,} against {count:,}: groupcollide with collide_mask", 1, ours, theirs)


def sprite_pairs(arts: list[Art]) -> None:
    """Each side has its masks ready: `mask` for pygame, and `hitmask` for us."""
    pairs: list[Any] = []
    for a, b, offset in scattered(arts, 20_000):
        left, right = Sprite(a, (0, 0)), Sprite(b, offset)
        left.hitmask, right.hitmask = a.ours, b.ours
        pairs.append((left, right))
    our_test, their_test = hitmask.pygame.collide_mask, pygame.sprite.collide_mask

    def ours() -> list[bool]:
        return [our_test(left, right) for left, right in pairs]

    def theirs() -> list[Any]:
        return [their_test(left, right) for left, right in pairs]

    if ours() != [point is not None for point in theirs()]:
        sys.exit("sprite pairs: the answers differ")
    race("sprite pair: collide_mask", len(pairs), ours, theirs)


def rays() -> None:
    """1,000 cars on a ring road, each with 7 feelers of 60 pixels, which hit its edges."""
    walls = hitmask.mask_new(900, 900)
    walls.fill()
    walls.erase(hitmask.ellipse(450, 450, 420, 360))
    walls.paint(hitmask.ellipse(450, 450, 300, 240))
    track = walls.copy(editable=False)
    chance = np.random.default_rng(1)
    along, across = chance.uniform(0, math.tau, 1000), chance.uniform(-50, 50, 1000)
    cars = 450 + np.c_[(360 + across) * np.cos(along), (300 + across) * np.sin(along)]
    angles = (along[:, None] + np.linspace(0, math.pi, 7)).ravel()
    starts, moves = cars.repeat(7, axis=0), 60 * np.c_[np.cos(angles), np.sin(angles)]
    singles = list(zip(map(tuple, starts.tolist()), map(tuple, moves.tolist()), strict=True))
    ray = hitmask.ray

    def batch() -> Any:
        return np.asarray(hitmask.ray_batch(starts, moves, track).time)

    def loop() -> list[hitmask.Hit | None]:
        return [ray(start, move, track) for start, move in singles]

    if batch().tolist() != [hit.time if hit else math.inf for hit in loop()]:
        sys.exit("rays: the answers differ")
    print(f"{'Beside a loop over single calls':<56}{'batch ns':>12}{'loop ns':>14}{'speed':>9}")
    race(f"{len(singles):,} short rays on a 900 x 900 track: ray_batch", len(singles), batch, loop)


def main() -> None:
    arts = load_medium(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
    if not arts:
        sys.exit(f"{sys.argv[1]} has no PNG whose longer side is from 41 to 128 pixels")
    random.seed(1)
    title = f"From Python, {len(arts)} medium sprites, pygame {pygame.version.ver}"
    print(f"{title:<56}{'hitmask ns':>12}{'pygame ns':>14}{'speed':>9}")
    aligned(arts)
    rotated(arts)
    sprite_pairs(arts)
    groups(arts, 1000)
    rays()


if __name__ == "__main__":
    main()
