"""Stand-ins for pygame's pixel-perfect sprite collision, which can also turn and scale.

A sprite collides as it does in pygame: by its `mask` if it has one, or else by the pixels of its
`image` whose alpha is above 127, at the top left of its `rect`.

A sprite with a `hitmask` attribute, holding any hitmask shape, collides by that instead, which
is quickest. It is placed by the sprite's `pose` attribute if there is one, or else by `rect`.
A `pose` without a `hitmask` is not used, and gets a warning.
"""

import warnings
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, TypeVar

import pygame

from ._core import overlaps, overlaps_at_rects, radians
from ._masks import mask_from_image
from ._pose import Pose
from ._questions import shared_point
from ._shape import Mask, Shape
from ._shapes import rect
from ._values import PoseLike, Vec, VecLike
from ._world import World

__all__ = ["collide_mask", "collide_point", "from_mask", "from_surface", "groupcollide", "pose"]

_Left = TypeVar("_Left")
_Right = TypeVar("_Right")
_Sprite: TypeAlias = Any
_MOST_REMEMBERED_BYTES = 4 << 20
# Cutting an offset to whole pixels moves a sprite by less than this.
_ROUNDING_MARGIN = 1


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
    if getattr(sprite, "pose", None) is not None:
        warnings.warn(
            f"the `pose` of a {type(sprite).__name__} is not used, since its `hitmask` is no shape;"
            " set that to hitmask.pygame.from_surface(its unturned image)",
            RuntimeWarning,
            stacklevel=3,
        )
    mask = getattr(sprite, "mask", None)
    return sprite.image if mask is None else mask


def _shape(source: Any) -> Shape:
    if isinstance(source, Shape):
        return source
    if isinstance(source, pygame.surface.Surface):
        source = pygame.mask.from_surface(source)
    return from_mask(source)


def _pose(sprite: _Sprite, source: Any) -> PoseLike:
    return getattr(sprite, "pose", None) if isinstance(source, Shape) else None


def _place(sprite: _Sprite, source: Any) -> VecLike:
    placed = _pose(sprite, source)
    return (int(sprite.rect[0]), int(sprite.rect[1])) if placed is None else placed


def _places(left: _Sprite, a: Any, right: _Sprite, b: Any) -> tuple[VecLike, VecLike]:
    """Between two rects, pygame cuts the offset to whole pixels, and not each position."""
    at_a = _place(left, a)
    if _pose(left, a) is not None or _pose(right, b) is not None:
        return at_a, _place(right, b)
    start, end = left.rect, right.rect
    return at_a, (at_a[0] + int(end[0] - start[0]), at_a[1] + int(end[1] - start[1]))


def collide_mask(left: _Sprite, right: _Sprite) -> bool:
    """Return whether two sprites' pixels overlap. Pass it to pygame as `collided`."""
    a: Any = getattr(left, "hitmask", None)
    b: Any = getattr(right, "hitmask", None)
    if (
        isinstance(a, Shape)
        and isinstance(b, Shape)
        and getattr(left, "pose", None) is None
        and getattr(right, "pose", None) is None
    ):
        return overlaps_at_rects(a, left.rect, b, right.rect)
    a, b = _source(left), _source(right)
    at_a, at_b = _places(left, a, right, b)
    if not isinstance(a, Shape) and not isinstance(b, Shape):
        # Most pairs are far apart, and need no pixels read.
        (width_a, height_a), (width_b, height_b) = a.get_size(), b.get_size()
        if not (
            -width_b < at_b[0] - at_a[0] < width_a and -height_b < at_b[1] - at_a[1] < height_a
        ):
            return False
    return overlaps(_shape(a), at_a, _shape(b), at_b)


def collide_point(left: _Sprite, right: _Sprite) -> Vec | None:
    """Return a point that two colliding sprites share, in their rects' coordinates, or None."""
    if not collide_mask(left, right):
        return None
    a, b = _source(left), _source(right)
    at_a, at_b = _places(left, a, right, b)
    return shared_point(_shape(a), at_a, _shape(b), at_b)


def _is_between_pixels(sprite: _Sprite, source: Any) -> bool:
    return _pose(sprite, source) is None and bool(sprite.rect[0] % 1 or sprite.rect[1] % 1)


def _loose_box(shape: Shape, at: PoseLike) -> Shape:
    x, y, width, height = shape.bounds(at) or (0, 0, 0, 0)
    margin = _ROUNDING_MARGIN
    return rect(x - margin, y - margin, width + 2 * margin, height + 2 * margin)


def _overlapping(left: list[_Sprite], right: list[_Sprite]) -> dict[int, list[_Sprite]]:
    """Return what each of the left sprites overlaps, by its index, all in their groups' order."""
    sprites = left + right
    sources = list(map(_source, sprites))
    distinct = {id(source): source for source in sources}
    converted = {identity: _shape(source) for identity, source in distinct.items()}
    shapes = [converted[id(source)] for source in sources]
    places: list[PoseLike] = list(map(_place, sprites, sources))
    # Such a sprite's place depends on the other's, so the world can only find candidates.
    is_loose = any(map(_is_between_pixels, sprites, sources))
    if is_loose:
        shapes, places = list(map(_loose_box, shapes, places)), [None] * len(shapes)
    world = World()
    for layer, side in (1, slice(len(left))), (2, slice(len(left), None)):
        users = range(len(sprites))[side]
        world.add_many(shapes[side], places[side], users=users, layers=layer, ignores=layer)
    world.update()
    found: dict[int, list[_Sprite]] = {}
    for a, b in sorted([(a, b) if a < b else (b, a) for a, b in world.pairs().users()]):
        if not is_loose or collide_mask(sprites[a], sprites[b]):
            found.setdefault(a, []).append(sprites[b])
    return found


def groupcollide(
    groupa: Iterable[_Left],
    groupb: Iterable[_Right],
    dokilla: bool,
    dokillb: bool,
    collided: Callable[[_Left, _Right], object] | None = None,
) -> dict[_Left, list[_Right]]:
    """Return what `pygame.sprite.groupcollide` does, but with `collide_mask` as the default.

    That is done by way of a world. Any other `collided` is asked about every pair, as in pygame.
    As there, a sprite of `groupb` that is killed is not hit by later sprites of `groupa`.
    """
    left: list[_Sprite] = list(groupa)
    right: list[_Sprite] = list(groupb)
    test = None if collided is collide_mask else collided
    candidates = dict.fromkeys(range(len(left)), right) if test else _overlapping(left, right)
    crashed = {}
    killed: set[int] = set()
    for index, others in candidates.items():
        hit = [other for other in others if id(other) not in killed] if killed else others
        hit = [other for other in hit if test(left[index], other)] if test else hit
        if not hit:
            continue
        crashed[left[index]] = hit
        for sprite in (hit if dokillb else []) + ([left[index]] if dokilla else []):
            killed.add(id(sprite))
            sprite.kill()
    return crashed
