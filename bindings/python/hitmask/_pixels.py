"""Other packages' images as plain bytes. It imports none of those packages."""

import sys
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Literal, TypeAlias, get_args

from ._core import HitmaskError, RangeError
from ._values import index_of

# In the order of the HM_PIXELS values.
PixelFormat: TypeAlias = Literal[
    "rgba", "bgra", "argb", "abgr", "rgb", "bgr", "alpha", "bits_msb", "bits_lsb"
]
FORMATS: tuple[PixelFormat, ...] = get_args(PixelFormat)
_FORMAT_BY_CHANNELS: dict[int, PixelFormat] = {1: "alpha", 3: "rgb", 4: "rgba"}

Image: TypeAlias = Any
"""A pygame Surface, a Pillow image, Pixels, or an array of bytes or bools, rows first."""
Key: TypeAlias = int | str | tuple[int, ...] | None
"""A colour: 0xRRGGBB, "#rrggbb" or (red, green, blue)."""


@dataclass(frozen=True)
class Pixels:
    """An image in any contiguous buffer, row 0 first.

    `format` names the channels in the order of their bytes, or of the bits in a byte.
    `stride_bytes` is the number of bytes from one row to the next: 0 if rows are packed.
    """

    data: Any
    width: int
    height: int
    format: PixelFormat = "rgba"
    stride_bytes: int = 0


def pixel_fields(pixels: Pixels) -> tuple[Any, int, int, int, int]:
    """Return an image as the core takes it."""
    format = index_of(pixels.format, FORMATS, "format")
    return pixels.data, pixels.width, pixels.height, pixels.stride_bytes, format


def check_threshold(threshold: int) -> int:
    """Return an alpha threshold, or refuse it."""
    if not 0 <= threshold <= 255:
        raise RangeError(f"threshold is {threshold}, not from 0 to 255")
    return threshold


def key_number(key: Any) -> int:
    """Return a colour as 0xRRGGBB."""
    try:
        if isinstance(key, Integral):
            channels = int(key).to_bytes(3)
        elif isinstance(key, str):
            channels = bytes.fromhex(key.removeprefix("#"))
        else:
            channels = bytes(list(key)[:3])
    except (OverflowError, TypeError, ValueError):
        channels = b""
    if len(channels) != 3:
        raise HitmaskError(f"key is {key!r}, not 0xRRGGBB, '#rrggbb' or (red, green, blue)")
    return int.from_bytes(channels)


def _is_instance(image: object, module: str, name: str) -> bool:
    return isinstance(image, getattr(sys.modules.get(module), name, ()))


def _byte_order(surface: Any) -> PixelFormat | None:
    """Return the format of a surface that has a byte for each channel, alpha too."""
    letters = dict(zip((bits & 0xFFFFFFFF for bits in surface.get_masks()), "rgba", strict=True))
    order = "".join(letters.get(0xFF << shift, "?") for shift in (0, 8, 16, 24))
    order = order if sys.byteorder == "little" else order[::-1]
    return FORMATS[FORMATS.index(order)] if order in FORMATS else None


def _from_surface(surface: Any) -> Pixels:
    width, height = surface.get_size()
    order, key = _byte_order(surface), surface.get_colorkey()
    if width == 0 or height == 0:
        return Pixels(b"", width, height)
    if order and key is None:
        # A subsurface's buffer claims more bytes than it has.
        whole = surface if surface.get_parent() is None else surface.copy()
        return Pixels(whole.get_buffer(), width, height, order, whole.get_pitch())
    pygame = sys.modules["pygame"]
    # Pasting on a clear surface leaves what the game shows, whatever the palette, key or depth.
    source = surface.copy()
    source.set_alpha(255)
    canvas = pygame.Surface((width, height), pygame.SRCALPHA, 32)
    canvas.blit(source, (0, 0))
    return _from_surface(canvas)


def _from_pillow(image: Any, has_key: bool) -> Pixels:
    if image.mode in ("1", "L") and not has_key and "transparency" not in image.info:
        return Pixels(image.convert("L").tobytes(), image.width, image.height, "alpha")
    return Pixels(image.convert("RGBA").tobytes(), image.width, image.height)


def _from_array(image: Any) -> Pixels:
    try:
        view = memoryview(image)
    except TypeError:
        raise TypeError(
            f"expected a Surface, a Pillow image, an array or Pixels, not {type(image).__name__}"
        ) from None
    height, width, channels = (*(view.shape or ()), 1, 1, 1)[:3]
    if view.ndim not in (2, 3) or channels not in _FORMAT_BY_CHANNELS:
        raise HitmaskError(
            f"the image's shape is {view.shape}, not (height, width) or (height, width, 1, 3 or 4);"
            " give flat bytes as Pixels(data, width, height, format)"
        )
    if view.format[-1] not in "B?":
        raise TypeError(
            f"the image holds '{view.format}' items, not unsigned bytes or bools; try `image > 0`"
        )
    data: Any = view if view.c_contiguous else view.tobytes()
    if view.format[-1] == "?":
        data = view.tobytes().replace(b"\x01", b"\xff")
    return Pixels(data, width, height, _FORMAT_BY_CHANNELS[channels])


def to_pixels(image: Image, has_key: bool = False) -> Pixels:
    """Return any image as Pixels, without a copy where that can be."""
    if isinstance(image, Pixels):
        return image
    if _is_instance(image, "pygame", "Surface"):
        return _from_surface(image)
    if _is_instance(image, "PIL.Image", "Image"):
        return _from_pillow(image, has_key)
    return _from_array(image)
