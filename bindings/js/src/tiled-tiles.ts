// The shape of one of Tiled's tiles: its art, or its collision objects.
import { HitmaskError } from './error.js';
import { linkedPath } from './files.js';
import { type Solidity, cutMask, maskShared } from './masks.js';
import type { Keep } from './owner.js';
import { radians } from './pose.js';
import type { Shape } from './shape.js';
import { type Tile, capsule, circle, ellipse, group, point } from './shapes.js';
import { polygon, rect, segment } from './shapes.js';
import type { TiledObject, TiledTile, TiledTileset } from './tiled-json.js';
import type { Box, Vec } from './types.js';

export interface TileReader {
  solid: 'tiles' | 'pixels' | 'shapes';
  oneWayProperty: string | undefined;
  cell: { width: number; height: number };
  tilesetOf: (id: number) => TiledTileset;
  solidity: Solidity;
  loadImage: (path: string | undefined) => number;
  keep: Keep;
}

function drawnShape(points: Vec[], closed: boolean, keep: Keep): Shape {
  if (closed && points.length >= 3) return polygon(points);
  if (points.length === 1) return point(points[0].x, points[0].y);
  const links = points.slice(1).map((to, i) => keep(segment(points[i].x, points[i].y, to.x, to.y)));
  return group(links);
}

function objectShape(object: TiledObject, keep: Keep): Shape {
  const { width = 0, height = 0 } = object;
  const points = object.polygon ?? object.polyline ?? (object.text ? [] : undefined);
  if (points) return drawnShape(points, points === object.polygon, keep);
  if (object.point) return point(0, 0);
  if (!object.ellipse && !object.capsule) return rect(0, 0, width, height);
  const [x, y] = [width / 2, height / 2];
  const [halfX, halfY] = [Math.abs(x), Math.abs(y)];
  if (halfX === halfY) return circle(x, y, halfX);
  if (object.ellipse) return ellipse(x, y, halfX, halfY);
  const radius = Math.min(halfX, halfY);
  const [across, down] = [halfX - radius, halfY - radius];
  return capsule(x - across, y - down, x + across, y + down, radius);
}

function collisionShape(tile: TiledTile | undefined, keep: Keep): Shape {
  const members = (tile?.objectgroup?.objects ?? []).map((object) => ({
    shape: keep(objectShape(object, keep)),
    pose: { x: object.x, y: object.y, angle: radians(object.rotation ?? 0) },
  }));
  return group(members);
}

/** Where a tile's art lies in its image. */
function artRegion(tileset: TiledTileset, index: number, tile: TiledTile | undefined): Box {
  const { tilewidth: width, tileheight: height, margin = 0, spacing = 0 } = tileset;
  if (tileset.image === undefined) {
    if (!tile) throw new HitmaskError('format', 'its tileset has no such tile');
    return {
      x: tile.x ?? 0,
      y: tile.y ?? 0,
      width: tile.width ?? tile.imagewidth ?? width,
      height: tile.height ?? tile.imageheight ?? height,
    };
  }
  const columns =
    tileset.columns ?? Math.floor((tileset.imagewidth - margin + spacing) / (width + spacing));
  const x = margin + (index % columns) * (width + spacing);
  return { x, y: margin + Math.floor(index / columns) * (height + spacing), width, height };
}

/** A tile that its tileset draws at the size of a cell. */
function fitted(tile: Required<Omit<Tile, 'oneWay'>>, tileset: TiledTileset, reader: TileReader) {
  const { width, height } = reader.cell;
  let scale = { x: width / tile.width, y: height / tile.height };
  if (tileset.fillmode === 'preserve-aspect-fit') {
    scale = { x: Math.min(scale.x, scale.y), y: Math.min(scale.x, scale.y) };
  }
  const pose = { x: width / 2, y: height / 2, scale, pivot: [tile.width / 2, tile.height / 2] };
  const { x = 0, y = 0 } = tileset.tileoffset ?? {};
  const shape = reader.keep(group([{ shape: tile.shape, pose }]));
  return { id: tile.id, shape, offset: [x * scale.x, y * scale.y] };
}

/** The tileset's own transparent colour applies beside the caller's key. */
function artShape(tileset: TiledTileset, image: string, region: Box, reader: TileReader): Shape {
  const pixels = reader.loadImage(linkedPath(tileset.source ?? '', image));
  const mask = cutMask(pixels, { ...reader.solidity, region });
  const key = tileset.transparentcolor;
  if (!key) return mask;
  return maskShared(reader.keep(mask), null, reader.keep(cutMask(pixels, { key, region })));
}

export function readTile(id: number, reader: TileReader): Tile {
  const tileset = reader.tilesetOf(id);
  const index = id - tileset.firstgid;
  const { tiles = [] } = tileset;
  const entry = Array.isArray(tiles) ? tiles.find((each) => each.id === index) : tiles[index];
  const oneWay =
    reader.oneWayProperty !== undefined &&
    entry?.properties?.some(
      ({ name, value }) => name === reader.oneWayProperty && String(value) === 'true',
    );
  if (reader.solid === 'tiles') return { id, oneWay };
  const region = artRegion(tileset, index, entry);
  const shape = reader.keep(
    reader.solid === 'shapes'
      ? collisionShape(entry, reader.keep)
      : artShape(tileset, tileset.image ?? entry?.image ?? '', region, reader),
  );
  const { width, height } = region;
  const tile = { id, shape, width, height, offset: tileset.tileoffset ?? [0, 0] };
  return { ...(tileset.tilerendersize === 'grid' ? fitted(tile, tileset, reader) : tile), oneWay };
}
