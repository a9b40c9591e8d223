"""What the readers of parsed atlases and maps have in common."""

import posixpath
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeAlias

from ._core import HitmaskError
from ._pixels import Image, Pixels, to_pixels

Json: TypeAlias = Mapping[str, Any]
Linked: TypeAlias = Mapping[str, Any] | Callable[[str], Any] | None
"""The files that another names: a mapping or a function from each name to what it holds."""


class FormatError(HitmaskError):
    """An atlas or map is damaged, or of a kind that is not supported."""


class NotFoundError(HitmaskError, LookupError):
    """No frame, animation, slice, layer or linked file has that name."""


def not_found(what: str, name: object, known: Sequence[str]) -> NotFoundError:
    """Return the error for an unknown name, with some of the known ones."""
    some = ", ".join(map(repr, known[:8])) + (f" and {len(known) - 8} more" if known[8:] else "")
    return NotFoundError(f"no {what} {name!r}" + (f"; there are {some}" if known else ""))


def linked_path(folder: str, link: str) -> str:
    """Return the path of what a file in `folder` links to."""
    return link and posixpath.normpath(posixpath.join(folder, link.replace("\\", "/")))


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Say where an error arose, and report JSON of the wrong shape as one."""
    try:
        yield
    except HitmaskError as error:
        raise type(error)(f"{what}: {error}") from error.__cause__
    except KeyError as error:
        raise FormatError(f"{what}: {error} is missing") from error
    except (ArithmeticError, AttributeError, IndexError, TypeError, ValueError) as error:
        raise FormatError(f"{what}: {error}") from error


def follow(files: Linked, name: str, argument: str) -> Any:
    """Return what a linked file holds. A mapping may have it under its bare file name."""
    if callable(files):
        found = files(name)
    else:
        keys = (name, linked_path("", name), posixpath.basename(linked_path("", name)))
        found = next((files[key] for key in keys if files and key in files), None)
    if found is None:
        raise NotFoundError(f"`{argument}` lacks {name!r}")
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
