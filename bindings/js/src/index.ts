export type { Animation } from './animation.js';
export { Atlas, type Slice, type SliceKey } from './atlas.js';
export { type Shapes, overlapsBatch, rayBatch, sweepBatch } from './batches.js';
export type { Frame } from './frame.js';
export type { Images } from './files.js';
export { type ErrorCode, HitmaskError } from './error.js';
export * from './library.js';
export {
  type MaskOptions,
  type Sheet,
  type Solidity,
  maskFromImage,
  maskFromRows,
  maskNew,
  maskShared,
  masksFromSheet,
  sheetFrameCount,
  sheetFrameRegion,
} from './masks.js';
export type { ImageSource, PixelFormat, Pixels } from './pixels.js';
export * from './plain.js';
export * from './pose.js';
export { type Answer, type Query, query } from './query.js';
export type { QueryShape } from './query-shapes.js';
export * from './questions.js';
export {
  type Geometry,
  type Kind,
  Mask,
  type Member,
  Shape,
  Tiles,
  shapeFromBytes,
} from './shape.js';
export * from './shapes.js';
export { sight } from './sight.js';
export { type TileLayerOptions, tileLayer } from './tiled.js';
export type * from './types.js';
export { Snapshot } from './snapshot.js';
export { World } from './world.js';
export type * from './world-types.js';
