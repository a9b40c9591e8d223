"""Making masks."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from . import _core
from ._core import HitmaskError
from ._pixels import Image, Key, Pixels, check_threshold, key_number, pixel_fields, to_pixels
from ._shape import Mask, Shape
from ._values import Indexable, PoseLike, Region, index_of

# In the order of the HM_STORED values.
Stored: TypeAlias = Literal["upright", "clockwise", "half_turn", "counterclockwise"]
_TURNS: tuple[Stored, ...] = get_args(Stored)
_ALPHA_OF_LETTER = bytes.maketrans(b".#", b"\x00\xff")


def mask_from_image(
    image: Image,
    threshold: int = 0,
    *,
    key: Key = None,
    region: Indexable | None = None,
    stored: Stored = "upright",
    offset: Indexable = (0, 0),
    width: int = 0,
    height: int = 0,
) -> Mask:
    """Return the mask of a pygame Surface, a Pillow image, an array or `Pixels`.

    A pixel is solid when its alpha is above `threshold` and its colour is not `key`. An array is
    (height, width) of alpha or bools, or (height, width, 3 or 4) of RGB or RGBA. Pillow's modes
    "1" and "L" are read as alpha.

    For a packed frame, `region` is (x, y, width, height) as it lies in the image, `stored` is the
    turn to undo, and `offset` is where the upright region lands in a mask of `width` by `height`.
    """
    pixels = to_pixels(image, key is not None)
    if region is not None and not any(region[i] for i in range(len(region))):
        pixels = Pixels(b"", 0, 0)  # to the library, a region of zeros is the whole image
    return Mask(
        _core.mask_from_pixels(
            pixel_fields(pixels),
            check_threshold(threshold),
            key is not None,
            0 if key is None else key_number(key),
            (0, 0, 0, 0) if region is None else region,
            index_of(stored, _TURNS, "stored"),
            offset,
            (width, height),
        )
    )


def mask_from_rows(rows: Iterable[str]) -> Mask:
    """Return a mask drawn as text, such as ["..#", "###"]."""
    if isinstance(rows, str):
        raise TypeError("rows must be a list of strings, not one string")
    lines = list(rows)
    for y, line in enumerate(lines):
        if not isinstance(line, str) or line.strip(".#"):
            raise HitmaskError(f"row {y} must be a string of # for solid and . for clear")
        if len(line) != len(lines[0]):
            raise HitmaskError(f"row {y} is {len(line)} wide, but row 0 is {len(lines[0])}")
    alpha = "".join(lines).encode().translate(_ALPHA_OF_LETTER)
    return mask_from_image(Pixels(alpha, len(lines[0]) if lines else 0, len(lines), "alpha"))


def mask_new(width: int, height: int) -> Mask:
    """Return a clear, editable mask."""
    return Mask(_core.mask_new(width, height))


def mask_shared(a: Mask, at_a: PoseLike, b: Shape, at_b: PoseLike = None) -> Mask:
    """Return a mask of a's size, with the solid pixels of a whose centres b covers."""
    return Mask(_core.mask_shared(a, at_a, b, at_b))


class Sheet(NamedTuple):
    """How a sprite sheet is chopped: give columns and rows, or the cell's size."""

    columns: int = 0
    rows: int = 0
    cell_width: int = 0
    cell_height: int = 0
    margin: int = 0
    spacing: int = 0


def _checked(sheet: Sheet) -> Sheet:
    if not isinstance(sheet, Sheet):
        raise TypeError(f"expected a Sheet, such as Sheet(columns=4, rows=2), not {sheet!r}")
    return sheet


def sheet_fields(sheet: Sheet) -> dict[str, Any]:
    """Return a sheet as a query writes it."""
    sizes = {"grid": _checked(sheet)[:2], "cell": sheet[2:4]}
    given = {name: size for name, size in sizes.items() if any(size)}
    return {**given, "margin": sheet.margin, "spacing": sheet.spacing}


def sheet_frame_count(sheet: Sheet, width: int, height: int) -> int:
    """Return the number of frames in an image of this size."""
    return _core.sheet_frame_count(_checked(sheet), width, height)


def sheet_frame_region(sheet: Sheet, width: int, height: int, frame: int) -> Region:
    """Return where a frame lies in an image of this size. Frames count from 0, row by row."""
    return Region(*_core.sheet_frame_region(_checked(sheet), width, height, frame))


def masks_from_sheet(
    image: Image, sheet: Sheet, threshold: int = 0, *, key: Key = None
) -> list[Mask]:
    """Return every frame of a sheet, row by row, each with its top left at (0, 0)."""
    pixels = to_pixels(image, key is not None)
    layout = (sheet, pixels.width, pixels.height)
    return [
        mask_from_image(pixels, threshold, key=key, region=sheet_frame_region(*layout, frame))
        for frame in range(sheet_frame_count(*layout))
    ]
