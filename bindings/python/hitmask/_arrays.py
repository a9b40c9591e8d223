"""Many results at once."""

import operator
import struct
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

from . import _core

_Item = TypeVar("_Item")


class Array(_core.Array, Sequence[_Item]):
    """Read-only numbers, or rows of them, which `numpy.asarray` takes without a copy.

    It has a memoryview's attributes, and unlike one can be pickled and gives its rows as tuples.
    """

    __slots__ = ()

    def __len__(self) -> int:
        return len(self._view)

    @overload
    def __getitem__(self, index: int) -> _Item: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    @overload
    def __getitem__(self, index: tuple[int, int]) -> float: ...
    def __getitem__(self, index: Any) -> Any:
        view = self._view
        if isinstance(index, slice):
            return type(self)(view[index])
        if view.ndim == 1 or isinstance(index, tuple):
            return view[index]
        return tuple(view[index, column] for column in range(view.shape[1]))

    def __iter__(self) -> Iterator[_Item]:
        view = self._view
        rows: Iterator[Any] = iter(view) if view.ndim == 1 else map(tuple, view.tolist())
        return rows

    def __eq__(self, other: object) -> bool:
        return bool(self._view == other)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._view, name)

    def __reduce__(self) -> tuple[Any, ...]:
        return array_of, (self._view.tobytes(), self._view.format, *self._view.shape[1:])

    def __repr__(self) -> str:
        return f"<hitmask Array of {self._view.format!r}: {self._view.shape}>"

    def tolist(self) -> list[_Item]:
        """Return the numbers, or a list for each row."""
        items: list[_Item] = self._view.tolist()
        return items


def array_of(block: bytes, code: str, width: int = 0) -> Array[Any]:
    """Return packed items of a `struct` code: flat, or in rows of `width`."""
    view: Any = memoryview(block)
    if not width:
        return Array(view.cast(code))
    if not block:  # a memoryview cannot be cast to no rows
        return array_of(bytes(width * struct.calcsize(code)), code, width)[:0]
    return Array(view.cast(code, (len(block) // struct.calcsize(code) // width, width)))


class Table:
    """A private copy of rows, whose fields have the `struct` codes of `_LAYOUT`."""

    _LAYOUT: ClassVar[struct.Struct]

    def __init__(self, block: bytes) -> None:
        self._block = block

    def __len__(self) -> int:
        return len(self._block) // self._LAYOUT.size

    def __repr__(self) -> str:
        return f"<hitmask {type(self).__name__}: {len(self)}>"

    def _row(self, index: int) -> tuple[Any, ...]:
        row = range(len(self))[operator.index(index)]
        return self._LAYOUT.unpack_from(self._block, row * self._LAYOUT.size)


class Column(Generic[_Item]):
    """A table's field at an offset in bytes, gathered into an array when it is first read."""

    def __init__(self, offset: int, code: str, width: int = 0) -> None:
        self._offset, self._code, self._width = offset, code, width

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, table: Table | None, owner: type | None = None) -> Array[_Item]:
        if table is None:
            raise AttributeError(self._name)
        size = struct.calcsize(self._code) * (self._width or 1)
        block = _core.column(table._block, table._LAYOUT.size, self._offset, size)
        column = vars(table)[self._name] = array_of(block, self._code, self._width)
        return column
