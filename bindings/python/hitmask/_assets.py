"""Loading images, atlases and maps from files."""

import os
import unicodedata
from collections.abc import Callable
from typing import Any, TypeAlias, cast

from . import _core
from ._atlas import Atlas, read_atlas
from ._map import Map
from ._masks import Sheet, sheet_fields
from ._pixels import Image, Key
from ._reader import Json, Reader, encode, mask_fields
from ._refusal import FILE, LIMIT, Refusal
from ._shape import Mask, Member, Shape

PathLike: TypeAlias = str | os.PathLike[str]


def _normal(path: PathLike) -> str:
    return os.path.normpath(os.fsdecode(path).replace("\\", "/"))


class _Files:
    """Those that were added, and then the `read` hook's or the disk's."""

    def __init__(self, read: Callable[[str], Any] | None) -> None:
        self.added: dict[str, Any] = {}
        self._read = read

    def __call__(self, path: str, is_image: bool) -> Any:
        limit = _core.MAX_FILE_BYTES if is_image else _core.MAX_TEXT_BYTES
        content = self.added.get(_normal(path))
        try:
            if content is None:
                content = self._read(path) if self._read else _read_file(path, limit)
        except (OSError, KeyError) as error:
            cause = getattr(error, "strerror", None) or "there is no such file"
            raise Refusal(FILE, f"cannot be opened: {cause}") from None
        if content is None:
            raise Refusal(FILE, "cannot be opened: there is no such file")
        if isinstance(content, str):
            content = content.encode()
        elif isinstance(content, bytearray) or (
            isinstance(content, memoryview) and content.ndim == 1
        ):
            content = bytes(content)
        _check_size(len(content) if isinstance(content, bytes) else 0, limit)
        return content


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(LIMIT, f"the file is over the limit of {limit >> 20} MB")


def _read_file(path: str, limit: int) -> bytes:
    # Windows would have found the extension in the other case, and macOS the other accents.
    stem, extension = os.path.splitext(path)
    accented = (unicodedata.normalize(form, path) for form in ("NFC", "NFD"))
    spellings = map(encode, (path, stem + extension.lower(), stem + extension.upper(), *accented))
    with open(next(filter(os.path.exists, spellings), encode(path)), "rb") as file:
        size = os.fstat(file.fileno()).st_size
        _check_size(size, limit)
        # A pipe has no size, and may never end.
        data = file.read(size or _core.MAX_TEXT_BYTES + 1)
        _check_size(len(data), size or _core.MAX_TEXT_BYTES)
        return data


class Assets:
    """Loads each file once, with the files that it names. A file is known by its content."""

    def __init__(
        self,
        read: Callable[[str], Any] | None = None,
        *,
        max_pixels: int = 0,
        max_cells: int = 0,
    ) -> None:
        """Make an empty cache.

        `read` stands in for the disk. From a path it gives what `add` takes; for no such file it
        gives None or raises OSError or KeyError. `max_pixels` and `max_cells` lower the limits.
        """
        self._files = _Files(read)
        self._reader = Reader(self._files, max_pixels, max_cells)

    @property
    def warnings(self) -> list[str]:
        """What was skipped or assumed so far, each once, as "file:line: cause"."""
        return self._reader.warnings()

    @property
    def paths(self) -> list[str]:
        """Every file that was loaded, or that one of them names."""
        with self._reader.lock:
            return _core.reader_paths(self._reader.native)

    def add(self, path: PathLike, content: bytes | str | Json | Image) -> None:
        """Give a file that is not loaded yet: its bytes, text, parsed JSON or image."""
        self._files.added[_normal(path)] = content
        self._reader.retry()

    def mask(
        self,
        path: PathLike,
        threshold: int = 0,
        *,
        key: Key = None,
        sheet: Sheet | None = None,
        frame: int = 0,
    ) -> Mask:
        """Return the mask of an image file, or of one `frame` of it as a `sheet`."""
        fields: dict[str, Any] = {"image": os.fsdecode(path), **mask_fields(threshold, key)}
        if sheet is not None:
            fields |= sheet_fields(sheet) | {"frame": frame}
        elif frame:
            raise _core.HitmaskError(f"frame is {frame}, but there is no sheet")
        return cast(Mask, self.shape(fields).shape)

    def atlas(self, path: PathLike, threshold: int = 0, *, key: Key = None) -> Atlas:
        """Return an atlas of any known format, with a mask for every frame."""
        return read_atlas(self._reader, os.fsdecode(path), threshold, key)

    def map(self, path: PathLike) -> Map:
        """Return a Tiled map. Its images are read only when a shape needs them."""
        return Map(self._reader, os.fsdecode(path))

    def shape(self, fields: Json) -> Member[Shape]:
        """Return a shape as a query writes it, such as {"image": "ship.png"}, and its pose."""
        return self._reader.shape(fields)

    def query(self, request: Json) -> dict[str, Any]:
        """Answer as `query` does, but read each file only once."""
        return self._reader.query(request)


def load_mask(
    path: PathLike,
    threshold: int = 0,
    *,
    key: Key = None,
    sheet: Sheet | None = None,
    frame: int = 0,
) -> Mask:
    """Return the mask of an image file, or of one `frame` of it as a `sheet`."""
    return Assets().mask(path, threshold, key=key, sheet=sheet, frame=frame)


def load_atlas(path: PathLike, threshold: int = 0, *, key: Key = None) -> Atlas:
    """Return an atlas of TexturePacker, Aseprite, Starling, libGDX or Spine."""
    return Assets().atlas(path, threshold, key=key)


def load_map(path: PathLike) -> Map:
    """Return a Tiled map, with its tilesets and templates."""
    return Assets().map(path)


def query(request: Json) -> dict[str, Any]:
    """Answer one object of `hitmask query`. Angles are in degrees, and files are read afresh.

    >>> query({"a": {"circle": [0, 0, 5]}, "b": {"point": [3, 4]}, "ask": ["intersects"]})
    {'intersects': True}

    As there, a bad query gets {"error": ...} instead of an exception.
    """
    return Assets().query(request)
