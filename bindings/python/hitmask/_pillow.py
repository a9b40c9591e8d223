"""Image files through Pillow, with the transparency that it reads otherwise than their makers."""

import importlib
import io
from collections.abc import Callable
from typing import Any

from ._refusal import LIMIT, Refusal

_FORMATS = ("BMP", "GIF", "TGA")
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
# Offsets into a file, and values there.
_PNG_DEPTH, PNG_COLOUR_TYPE = 24, 25
PNG_GREY, _PNG_RGB = 0, 2
_TGA_TYPE, _TGA_PALETTE_DEPTH, _TGA_DEPTH, _TGA_DESCRIPTOR, _TGA_HEADER_BYTES = 2, 7, 16, 17, 18
_TGA_INDEXED, _TGA_GREY, _TGA_RUNS, _TGA_ALPHA_BITS = 1, 3, 8, 0x0F


def _sixteen_bit_grey(pillow: Any, image: Any, clear: int | None) -> Any:
    """Pillow would cap each level at 255, instead of taking its high byte."""
    levels = image.convert("I")
    grey = pillow.frombytes("L", image.size, levels.tobytes("raw", "I;16B")[::2])
    alpha = levels.point([255 * (level != clear) for level in range(1 << 16)], "L")
    return pillow.merge("LA", (grey, alpha))


def _png(pillow: Any, image: Any, data: bytes) -> Any:
    """Pillow scales the pixels to 8 bits, but not the transparent colour."""
    depth, colour_type, clear = (
        data[_PNG_DEPTH],
        data[PNG_COLOUR_TYPE],
        image.info.get("transparency"),
    )
    if colour_type == PNG_GREY and depth == 16:
        return _sixteen_bit_grey(pillow, image, clear)
    if clear is not None and colour_type == PNG_GREY and depth < 8:
        white = (1 << depth) - 1
        image.info["transparency"] = min(clear, white) * 255 // white
    elif clear is not None and colour_type == _PNG_RGB and depth == 16:
        image.info["transparency"] = tuple(level >> 8 for level in clear)
    return image


def _sixteen_bit_tga(pillow: Any, data: bytes, is_indexed: bool) -> Any:
    """Pillow drops or inverts the alpha bit, so it is given the file as grey levels."""
    header, rest = bytearray(data[:_TGA_HEADER_BYTES]), data[_TGA_HEADER_BYTES + data[0] :]
    first, count = (int.from_bytes(data[at : at + 2], "little") * data[1] for at in (3, 5))
    palette_bytes = count * ((data[_TGA_PALETTE_DEPTH] + 7) // 8)
    header[:8] = bytes([0, 0, data[_TGA_TYPE] & _TGA_RUNS | _TGA_GREY, 0, 0, 0, 0, 0])
    grey = pillow.open(io.BytesIO(header + rest[palette_bytes:]), formats=["TGA"])
    words = grey.tobytes()
    if is_indexed:
        palette = bytes(2 * first) + rest[:palette_bytes]
        words = b"".join(palette[2 * index : 2 * index + 2] for index in words)
    return pillow.frombytes("RGBA", grey.size, words, "raw", "BGRA;15")


def _tga(pillow: Any, image: Any, data: bytes) -> Any:
    kind = data[_TGA_TYPE] & ~_TGA_RUNS
    declares_alpha = data[_TGA_DESCRIPTOR] & _TGA_ALPHA_BITS
    if kind != _TGA_GREY and data[_TGA_PALETTE_DEPTH if kind == _TGA_INDEXED else _TGA_DEPTH] == 16:
        image = _sixteen_bit_tga(pillow, data, kind == _TGA_INDEXED)
        is_padding = not declares_alpha or not image.getchannel("A").getbbox()
    else:
        image = image.convert("RGBA")
        is_padding = not declares_alpha and not image.getchannel("A").getbbox()
    return image.convert("RGB") if is_padding else image


def open_image(pillow: Any, data: bytes, check_size: Callable[[int, int], None]) -> Any:
    """Return a file as an image of the module PIL.Image."""
    if data.startswith(PNG_SIGNATURE):
        # PIL.Image.open has a limit of its own on pixels, which is lower than `check_size`'s.
        image = importlib.import_module("PIL.PngImagePlugin").PngImageFile(io.BytesIO(data))
        check_size(*image.size)
        return _png(pillow, image, data)
    try:
        image = pillow.open(io.BytesIO(data), formats=_FORMATS)
    except pillow.DecompressionBombError:
        raise Refusal(
            LIMIT, "it is over Pillow's limit; raise PIL.Image.MAX_IMAGE_PIXELS"
        ) from None
    check_size(*image.size)
    return _tga(pillow, image, data) if image.format == "TGA" else image
