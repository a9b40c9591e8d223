"""What the tiles of a Tiled tileset look like."""

from collections.abc import Callable, Mapping
from itertools import pairwise

from . import _core
from ._files import FormatError, Json, linked_path
from ._masks import mask_from_image, mask_shared
from ._pixels import Key, Pixels
from ._pose import Pose
from ._shape import Shape
from ._shapes import Tile, capsule, circle, ellipse, group, point, polygon, rect, segment
from ._values import Region, Vec


def _drawn_shape(points: list[Json], closed: bool) -> Shape:
    corners = [(it["x"], it["y"]) for it in points]
    if closed and len(corners) >= 3:
        return polygon(corners)
    if len(corners) == 1:
        return point(*corners[0])
    return group([segment(*start, *end) for start, end in pairwise(corners)])


def _object_shape(item: Json) -> Shape:
    width, height = item.get("width", 0), item.get("height", 0)
    if "polygon" in item or "polyline" in item:
        return _drawn_shape(item.get("polygon", item.get("polyline")), "polygon" in item)
    if "text" in item:
        return group([])
    if item.get("point"):
        return point()
    if not item.get("ellipse") and not item.get("capsule"):
        return rect(0, 0, width, height)
    x, y = width / 2, height / 2
    radius = min(abs(x), abs(y))
    if abs(x) == abs(y):
        return circle(x, y, radius)
    if item.get("ellipse"):
        return ellipse(x, y, abs(x), abs(y))
    across, down = abs(x) - radius, abs(y) - radius
    return capsule(x - across, y - down, x + across, y + down, radius)


def _object_pose(item: Json) -> Pose:
    return Pose.make(item.get("x", 0), item.get("y", 0), _core.radians(item.get("rotation", 0)))


class Tileset:
    """A parsed tileset, whose image names are relative to `folder`."""

    def __init__(self, data: Json, folder: str, find_image: Callable[[str], Pixels]) -> None:
        self._data = data
        self._folder = folder
        self._find_image = find_image
        listed = data.get("tiles", ())
        if isinstance(listed, Mapping):  # as Tiled 1.1 wrote them
            self._tiles = {int(index): tile for index, tile in listed.items()}
        else:
            self._tiles = {tile["id"]: tile for tile in listed}

    def _image(self, index: int) -> Pixels:
        owner = self._data if "image" in self._data else self._tiles.get(index)
        if owner is None:
            raise FormatError("its tileset has no such tile")
        return self._find_image(linked_path(self._folder, owner["image"]))

    def _size(self, index: int) -> tuple[int, int]:
        if "image" in self._data:
            return self._data["tilewidth"], self._data["tileheight"]
        tile = self._tiles[index]
        width, height = (tile.get(side, tile.get(f"image{side}")) for side in ("width", "height"))
        if width is None or height is None:
            return self._image(index).width, self._image(index).height
        return width, height

    def _region(self, index: int) -> Region:
        image, (width, height) = self._image(index), self._size(index)
        if "image" not in self._data:
            tile = self._tiles[index]
            return Region(tile.get("x", 0), tile.get("y", 0), width, height)
        margin, spacing = self._data.get("margin", 0), self._data.get("spacing", 0)
        columns = self._data.get("columns") or (image.width - margin + spacing) // (width + spacing)
        row, column = divmod(index, max(columns, 1))
        x, y = margin + column * (width + spacing), margin + row * (height + spacing)
        return Region(x, y, width, height)

    def art(self, index: int, threshold: int, key: Key) -> Shape:
        """Return the mask of a tile's image."""
        image, region = self._image(index), self._region(index)
        mask = mask_from_image(image, threshold, key=key, region=region)
        if own_key := self._data.get("transparentcolor"):
            return mask_shared(mask, None, mask_from_image(image, key=own_key, region=region))
        return mask

    def flag(self, index: int, name: str | None) -> bool:
        """Return whether a tile has this property, and it is true."""
        properties = self._tiles.get(index, {}).get("properties", ()) if name else ()
        return any(it["name"] == name and it["value"] in (True, "true") for it in properties)

    def collision_shapes(self, index: int) -> Shape | None:
        """Return the union of the shapes drawn on a tile, or None if it has none."""
        items = self._tiles.get(index, {}).get("objectgroup", {}).get("objects")
        return group(map(_object_shape, items), map(_object_pose, items)) if items else None

    def place(self, index: int, shape: Shape, cell: Vec) -> Tile:
        """Return a tile's shape with the size and offset that it is drawn at."""
        width, height = self._size(index)
        shift = self._data.get("tileoffset", {})
        x, y = shift.get("x", 0), shift.get("y", 0)
        if self._data.get("tilerendersize") != "grid":
            return Tile(shape, width=width, height=height, offset=(x, y))
        scale = (cell[0] / width, cell[1] / height)
        if self._data.get("fillmode") == "preserve-aspect-fit":
            scale = (min(scale), min(scale))
        spare = (cell[0] - width * scale[0], cell[1] - height * scale[1])
        fitted = group([shape], [Pose.make(spare[0] / 2, spare[1] / 2, scale=scale)])
        return Tile(fitted, offset=(x * scale[0], y * scale[1]))
