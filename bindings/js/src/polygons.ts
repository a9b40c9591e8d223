import { core } from './core.js';
import * as c from './generated/c.js';
import { checked, readArray, readWord, scratch, withScratch } from './memory.js';
import type { Polygon } from './types.js';

/** Runs a core call that lends a polygon's corners, and writes where its ring sizes are. */
export function readPolygon(call: (sizes: number, count: number) => number): Polygon {
  return withScratch(() => {
    const [sizes, count] = [scratch(4), scratch(4)];
    let next = call(sizes, count);
    const [corners, ...holes] = readArray(readWord(sizes), readWord(count), 4, (size) => {
      const ring = readArray(next, readWord(size), c.SIZEOF_VEC, c.readVec);
      next += ring.length * c.SIZEOF_VEC;
      return ring;
    });
    return { corners, holes };
  });
}

/** Reads the `hm_polygons` that a core call returned, and frees it. */
export function takePolygons(polygons: number): Polygon[] {
  checked(polygons);
  try {
    const length = core.hm_polygons_count(polygons);
    return Array.from({ length }, (_, index) =>
      readPolygon((sizes, count) => core.hm_polygons_get(polygons, index, sizes, count)),
    );
  } finally {
    core.hm_polygons_free(polygons);
  }
}
