export { type Shapes, overlapsBatch, rayBatch, sweepBatch } from './batches.js';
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
export type * from './types.js';
export { Snapshot } from './snapshot.js';
export { World } from './world.js';
export type * from './world-types.js';

export { type Animation, Atlas, type Frame, type Slice, type SliceKey } from './reader/atlas.js';
export type { Contents, DocumentWriter } from './reader/document.js';
export type { Images } from './reader/given.js';
export {
  type Cell,
  type Layer,
  type LayerOptions,
  type MapObject,
  type Properties,
  type PropertyValue,
  TiledMap,
} from './reader/map.js';
export { type Answer, type Query, type QueryShape, query } from './reader/query.js';
export {
  type Host,
  type LoadMaskOptions,
  type Path,
  Reader,
  type ReaderLimits,
} from './reader/reader.js';
export type { Need, Supply } from './reader/session.js';
export { type TileLayerOptions, tileLayer } from './reader/tile-layer.js';
