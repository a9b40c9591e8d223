"""What the readers of parsed atlases and maps have in common."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeAlias

from ._core import HitmaskError
from ._pixels import Image, Pixels, to_pixels

Json: TypeAlias = Mapping[str, Any]
Linked: TypeAlias = Mapping[str, Any] | Callable[[str], Any] | None
"""The files that another names: a mapping or a function from each name to what it holds."""


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Say where an error arose, and report JSON of the wrong shape as one."""
    try:
        yield
    except HitmaskError as error:
        raise type(error)(f"{what}: {error}") from error.__cause__
    except KeyError as error:
        raise HitmaskError(f"{what}: {error} is missing") from error
    except (ArithmeticError, AttributeError, IndexError, TypeError, ValueError) as error:
        raise HitmaskError(f"{what}: {error}") from error


def follow(files: Linked, name: str, argument: str) -> Any:
    """Return what a linked file holds."""
    found = files(name) if callable(files) else (files or {}).get(name)
    if found is None:
        raise HitmaskError(f"`{argument}` lacks {name!r}")
    return found


def image_finder(images: Linked | Image) -> Callable[[str], Pixels]:
    """Return a function from a name to its pixels. A lone image stands for any one name."""
    names: set[str] = set()

    @cache
    def find(name: str) -> Pixels:
        if images is None or callable(images) or isinstance(images, Mapping):
            return to_pixels(follow(images, name, "images"), has_key=True)
        names.add(name)
        if len(names) > 1:
            raise HitmaskError(f"it needs several images, so give them by name: {sorted(names)}")
        return to_pixels(images, has_key=True)

    return find
