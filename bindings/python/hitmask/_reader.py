"""The host of the C reader, which alone knows what atlases, maps and queries mean."""

import threading
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypeVar

from . import _core
from ._decoders import decode_image, inflate
from ._documents import add_document
from ._pixels import Key, check_threshold, key_number, pixel_fields, to_pixels
from ._pose import Pose
from ._refusal import FORMAT, LIMIT, Refusal
from ._shape import Member, Shape, with_class

Json: TypeAlias = Mapping[str, Any]
Fetch: TypeAlias = Callable[[str, bool], Any]
"""From a path, and whether it is an image's, to bytes, parsed JSON or an image; or a Refusal."""

_Result = TypeVar("_Result")
_Need: TypeAlias = tuple[int, bytes, bytes | None, str, int]
_NEED_DOCUMENT, _NEED_IMAGE = 1, 2


def encode(text: str) -> bytes:
    """Return a path as the reader takes it."""
    return text.encode(errors="surrogateescape")


def mask_fields(threshold: int, key: Key) -> dict[str, Any]:
    """Return a mask's options as a query writes them."""
    keyed = {} if key is None else {"key": f"#{key_number(key):06x}"}
    return {"threshold": check_threshold(threshold), **keyed}


class Reader:
    """Makes each call again until the reader has all that it needs."""

    def __init__(
        self, fetch: Fetch, max_pixels: int = 0, max_cells: int = 0, *, join_chunks: bool = False
    ) -> None:
        self.native = _core.Reader(max_pixels, max_cells, join_chunks)
        self.lock = threading.RLock()
        self._fetch = fetch
        self._refused: dict[bytes, tuple[_Need, Refusal]] = {}
        self._max_pixels = min(max_pixels or _core.MAX_IMAGE_PIXELS, _core.MAX_IMAGE_PIXELS)

    def describe(self, path: str, *, is_map: bool) -> Json:
        """Return all that an atlas or a map holds."""
        return self._call(_core.reader_describe, encode(path), is_map)

    def shape(self, fields: Json) -> Member[Shape]:
        """Return a shape as a query writes it, with its placement."""
        shape, pose = self._call(_core.reader_shape, fields)
        return Member(with_class(shape), Pose(*pose))

    def query(self, request: Json) -> dict[str, Any]:
        """Return a query's answer."""
        # The reader's numbers are floats, and an id must come back as it went in.
        echo = {"id": request["id"]} if isinstance(request, Mapping) and "id" in request else {}
        try:
            asked = {key: request[key] for key in request if key != "id"} if echo else request
            return echo | self._call(_core.reader_query, asked)
        except (_core.HitmaskError, TypeError, OverflowError, UnicodeError) as error:
            return echo | {"error": str(error)}

    def warnings(self) -> list[str]:
        """Return what was skipped or assumed so far."""
        with self.lock:
            return _core.reader_warnings(self.native)

    def retry(self) -> None:
        """Look again for the files that were refused."""
        with self.lock:
            for need, _ in list(self._refused.values()):
                self._supply(need)

    def _call(self, call: Callable[..., _Result | None], *arguments: Any) -> _Result:
        with self.lock:
            try:
                while (result := call(self.native, *arguments)) is None:
                    for need in _core.reader_needs(self.native):
                        self._supply(need)
            except _core.FileError as error:
                # What the caller's own function raised comes out, once it turns out to matter.
                for _, why in self._refused.values():
                    if isinstance(why.__cause__, OSError) and why.cause in str(error):
                        raise why.__cause__ from None
                raise
            return result

    def _supply(self, need: _Need) -> None:
        kind, path, data, compression, size = need
        self._refused.pop(path, None)
        name = path.decode(errors="surrogateescape")
        try:
            if kind == _NEED_DOCUMENT:
                self._add_document(path, self._fetch(name, False))
            elif kind == _NEED_IMAGE:
                self._add_image(path, self._fetch(name, True) if data is None else data)
            else:
                _core.reader_add_inflated(
                    self.native, path, inflate(data or b"", compression, size)
                )
        except Refusal as why:
            self._refused[path] = need, why
            _core.reader_refuse(self.native, path, why.code, why.line, encode(why.cause))

    def _add_document(self, path: bytes, content: Any) -> None:
        try:
            add_document(self.native, path, content)
        except (TypeError, OverflowError, UnicodeError) as error:
            raise Refusal(FORMAT, str(error)) from None

    def _add_image(self, path: bytes, image: Any) -> None:
        def warn(cause: str) -> None:
            _core.reader_refuse(self.native, path, 0, 0, encode(cause))

        if isinstance(image, bytes):
            image = decode_image(image, self._check_size, warn)
        pixels = to_pixels(image, has_key=True)
        self._check_size(pixels.width, pixels.height)
        _core.reader_add_image(self.native, path, pixel_fields(pixels))

    def _check_size(self, width: int, height: int) -> None:
        if max(width, height) > _core.MAX_SIDE or width * height > self._max_pixels:
            limit = f"{_core.MAX_SIDE} a side and {self._max_pixels} in all"
            raise Refusal(LIMIT, f"{width} x {height} pixels is over the limit of {limit}")
