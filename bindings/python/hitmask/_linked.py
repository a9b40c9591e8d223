"""The files that parsed JSON names, when the caller brings them too."""

import posixpath
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from ._pixels import Image
from ._reader import Fetch, Json
from ._refusal import FILE, Refusal

Linked: TypeAlias = Mapping[str, Any] | Callable[[str], Any] | None
"""The files that another names: a mapping or a function from each name to what it holds."""


def _follow(files: Linked, name: str, argument: str) -> Any:
    """Return what a linked file holds. A mapping may have it under its bare file name."""
    if callable(files):
        try:
            found = files(name)
        except Exception as error:  # the reader may do without the file
            raise Refusal(FILE, f"`{argument}` raised {type(error).__name__} for it") from error
    else:
        by_path = {posixpath.normpath(str(it).replace("\\", "/")): it for it in files or ()}
        key = by_path.get(name, by_path.get(posixpath.basename(name)))
        found = None if key is None or files is None else files[key]
    if found is None:
        raise Refusal(FILE, f"`{argument}` lacks {name!r}")
    return found


def linked_files(path: str, json: Json, images: Linked | Image, tilesets: Linked = None) -> Fetch:
    """Return the source of `json`, under `path`, and of the files that it names."""
    lone_names: set[str] = set()

    def fetch(name: str, is_image: bool) -> Any:
        if not is_image:
            return json if name == path else _follow(tilesets, name, "tilesets")
        if images is None or callable(images) or isinstance(images, Mapping):
            return _follow(images, name, "images")
        lone_names.add(name)
        if len(lone_names) > 1:
            names = sorted(lone_names)
            raise Refusal(FILE, f"it needs several images, so give them by name: {names}")
        return images

    return fetch
