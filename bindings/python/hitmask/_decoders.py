"""Image files and compressed cells, decoded by other packages."""

import importlib
import io
import os
import zlib
from collections.abc import Callable
from types import ModuleType

from ._pillow import PNG_COLOUR_TYPE, PNG_GREY, PNG_SIGNATURE, open_image
from ._pixels import Pixels, to_pixels
from ._refusal import FORMAT, Refusal

_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32
_PNG_INDEXED = b"\x03"
_PIXEL_CHUNKS = (b"IHDR", b"tRNS", b"IDAT")


def _installed(name: str) -> ModuleType | None:
    if name == "pygame":
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # or it prints a greeting
    try:
        return importlib.import_module(name)
    except ImportError:
        return None


def inflate(data: bytes, compression: str, size: int) -> bytes:
    """Return no more than shows whether there are exactly `size` bytes."""
    is_zstd = compression == "zstd"
    zstd = (_installed("compression.zstd") or _installed("zstandard")) if is_zstd else None
    if is_zstd and not zstd:
        raise Refusal(FORMAT, "zstd needs Python 3.14 or the package zstandard")
    try:
        if zstd:
            with zstd.open(io.BytesIO(data)) as stream:
                return bytes(stream.read(size + 1))
        inflater = zlib.decompressobj(_ZLIB_OR_GZIP)
        inflated = inflater.decompress(data, size + 1)
    except Exception:  # each codec has its own class
        raise Refusal(FORMAT, "it is damaged") from None
    if not inflater.eof and len(inflated) <= size:
        raise Refusal(FORMAT, "it is cut off")
    return inflated


def _pixel_chunks(png: bytes, warn: Callable[[str], None]) -> bytes:
    """Pillow refuses a wrong checksum on any chunk but the pixels', and there ignores it."""
    kept, at = [PNG_SIGNATURE], len(PNG_SIGNATURE)
    is_indexed = png[PNG_COLOUR_TYPE : PNG_COLOUR_TYPE + 1] == _PNG_INDEXED
    needed = (*_PIXEL_CHUNKS, b"PLTE") if is_indexed else _PIXEL_CHUNKS
    while True:
        end = at + 12 + int.from_bytes(png[at : at + 4])
        chunk, at = png[at:end], end
        if end > len(png):
            raise Refusal(FORMAT, "cannot be read as PNG: the file is cut off")
        name = chunk[4:8]
        if zlib.crc32(chunk[4:-4]) != int.from_bytes(chunk[-4:]):
            cause = f"the checksum of its {name.decode(errors='replace')} chunk is wrong"
            if name in needed:
                raise Refusal(FORMAT, f"cannot be read as PNG: {cause}")
            warn(f"{cause}, so that is skipped")
        if name == b"IEND":
            return b"".join([*kept, chunk[:8], zlib.crc32(name).to_bytes(4)])
        if name in needed:
            kept.append(chunk)


def _pygame_pixels(pygame: ModuleType, data: bytes, warn: Callable[[str], None]) -> Pixels:
    is_tga = not data.startswith((PNG_SIGNATURE, b"BM", b"GIF"))
    surface = pygame.image.load(io.BytesIO(data), "image.tga" if is_tga else "")
    is_grey_png = data.startswith(PNG_SIGNATURE) and data[PNG_COLOUR_TYPE] == PNG_GREY
    if is_tga or (is_grey_png and b"tRNS" in data):
        warn("pygame may misread this file's transparency; install Pillow")
    return to_pixels(surface)


def decode_image(
    data: bytes, check_size: Callable[[int, int], None], warn: Callable[[str], None]
) -> Pixels:
    """Return the pixels of an image file."""
    if data.startswith(PNG_SIGNATURE):
        data = _pixel_chunks(data, warn)
        check_size(int.from_bytes(data[16:20]), int.from_bytes(data[20:24]))
    pillow = _installed("PIL.Image")
    # Pillow lacks some of BMP's headers and run-length codes.
    pygame = _installed("pygame") if not pillow or data.startswith(b"BM") else None
    if not pillow and not pygame:
        raise Refusal(FORMAT, "reading an image needs the package Pillow or pygame")
    try:
        if pygame:
            return _pygame_pixels(pygame, data, warn)
        return to_pixels(open_image(pillow, data, check_size), has_key=True)
    except (Refusal, MemoryError):
        raise
    except Exception:  # each decoder has its own classes
        hint = "; pygame reads more kinds of BMP" if data.startswith(b"BM") and not pygame else ""
        raise Refusal(FORMAT, f"cannot be read as an image{hint}") from None
