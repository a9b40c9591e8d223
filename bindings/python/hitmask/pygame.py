"""Stand-ins for pygame's pixel-perfect sprite collision, which can also turn and scale.

A sprite collides as it does in pygame: by its `mask` if it has one, or else by the pixels of its
`image` whose alpha is above 127, at the top left of its `rect`.

A sprite with a `hitmask` attribute, holding any hitmask shape, collides by that instead, which
is quickest. It is placed by the sprite's `pose` attribute if there is one, or else by `rect`.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

import pygame

from ._core import overlaps, radians
from ._masks import mask_from_image
from ._pose import Pose
from ._shape import Mask, Shape
from ._values import PoseLike, VecLike
from ._world import World

__all__ = ["collide_mask", "from_mask", "from_surface", "groupcollide", "pose"]

_Sprite: TypeAlias = Any
_MOST_REMEMBERED_BYTES = 4 << 20


class _Conversions:
    """Recent masks by their content, since pygame's may be changed at any time."""

    def __init__(self) -> None:
        self._masks: dict[tuple[tuple[int, int], bytes], Mask] = {}
        self._bytes = 0

    def get(self, mask: Any) -> Mask:
        size = mask.get_size()
        content = (size, memoryview(mask).tobytes() if all(size) else b"")
        found = self._masks.get(content)
        if found is None:
            if self._bytes > _MOST_REMEMBERED_BYTES:
                self._masks, self._bytes = {}, 0
            found = mask_from_image(mask.to_surface(unsetcolor=(0, 0, 0, 0)))
            self._masks[content] = found
            self._bytes += len(content[1])
        return found


_conversions = _Conversions()


def from_mask(mask: pygame.mask.Mask) -> Mask:
    """Return a fixed mask with the pixels that a pygame Mask has now."""
    return _conversions.get(mask)


def from_surface(surface: pygame.surface.Surface, threshold: int = 127) -> Mask:
    """Return the pixels of `pygame.mask.from_surface`, where a colour key overrides alpha."""
    if surface.get_colorkey() is None and surface.get_masks()[3]:
        return mask_from_image(surface, threshold)
    return from_mask(pygame.mask.from_surface(surface, threshold))


def pose(
    size: VecLike,
    center: VecLike,
    angle: float = 0.0,
    scale: float = 1.0,
    *,
    flip_x: bool = False,
    flip_y: bool = False,
) -> Pose:
    """Return the pose of an image of `size` that is flipped, put through `rotozoom`, and centred.

    The angle is pygame's: in degrees, and counterclockwise on the screen.
    """
    scales = (-scale if flip_x else scale, -scale if flip_y else scale)
    return Pose.make(center[0], center[1], radians(-angle), scales, (size[0] / 2, size[1] / 2))


def _source(sprite: _Sprite) -> Any:
    """Return what a sprite collides by: a Shape, a pygame Mask or a Surface."""
    shape = getattr(sprite, "hitmask", None)
    if isinstance(shape, Shape):
        return shape
    mask = getattr(sprite, "mask", None)
    return sprite.image if mask is None else mask


def _shape(source: Any) -> Shape:
    if isinstance(source, Shape):
        return source
    if isinstance(source, pygame.surface.Surface):
        source = pygame.mask.from_surface(source)
    return from_mask(source)


def _place(sprite: _Sprite, source: Any) -> PoseLike:
    placed: PoseLike = getattr(sprite, "pose", None) if isinstance(source, Shape) else None
    if placed is not None:
        return placed
    rect = sprite.rect
    return int(rect[0]), int(rect[1])


def collide_mask(left: _Sprite, right: _Sprite) -> bool:
    """Return whether two sprites' pixels overlap. Pass it to pygame as `collided`."""
    a, b = _source(left), _source(right)
    at_a: Any = _place(left, a)
    at_b: Any = _place(right, b)
    if not isinstance(a, Shape) and not isinstance(b, Shape):
        # Most pairs are far apart, and need no pixels read.
        (width_a, height_a), (width_b, height_b) = a.get_size(), b.get_size()
        if not (
            -width_b < at_b[0] - at_a[0] < width_a and -height_b < at_b[1] - at_a[1] < height_a
        ):
            return False
    return overlaps(_shape(a), at_a, _shape(b), at_b)


def _add_sprites(world: World, sprites: list[_Sprite], first_user: int, layer: int) -> None:
    sources = list(map(_source, sprites))
    distinct = {id(source): source for source in sources}
    shapes = {identity: _shape(source) for identity, source in distinct.items()}
    world.add_many(
        [shapes[id(source)] for source in sources],
        list(map(_place, sprites, sources)),
        users=range(first_user, first_user + len(sprites)),
        layers=layer,
        ignores=layer,
    )


def _overlapping(left: list[_Sprite], right: list[_Sprite]) -> dict[int, list[_Sprite]]:
    """Return what each of the left sprites overlaps, by its index, all in their groups' order."""
    world = World()
    _add_sprites(world, left, 0, layer=1)
    _add_sprites(world, right, len(left), layer=2)
    world.update()
    found: dict[int, list[_Sprite]] = {}
    for a, b in sorted([(a, b) if a < b else (b, a) for a, b in world.pairs().users()]):
        found.setdefault(a, []).append(right[b - len(left)])
    return found


def groupcollide(
    groupa: Iterable[_Sprite], groupb: Iterable[_Sprite], dokilla: bool, dokillb: bool
) -> dict[_Sprite, list[_Sprite]]:
    """Return what `pygame.sprite.groupcollide` does with `collide_mask`, by way of a world.

    As there, a sprite of `groupb` that is killed is not hit by later sprites of `groupa`.
    """
    left, right = list(groupa), list(groupb)
    crashed = {}
    killed: set[int] = set()
    for index, others in _overlapping(left, right).items():
        hit = [other for other in others if id(other) not in killed] if killed else others
        if not hit:
            continue
        crashed[left[index]] = hit
        for sprite in (hit if dokillb else []) + ([left[index]] if dokilla else []):
            killed.add(id(sprite))
            sprite.kill()
    return crashed
