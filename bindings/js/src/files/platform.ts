// How a browser or a worker opens files and decodes images. For Node, the build puts
// platform-node.ts in its place.
import { fetchBytes } from './fetch.js';
import type { Decoder } from './images.js';

export const open = fetchBytes;

export const decode: Decoder = (bytes) =>
  // Gamma and profiles are ignored, so that a colour key meets the colours that the file stores.
  createImageBitmap(new Blob([bytes]), { colorSpaceConversion: 'none', premultiplyAlpha: 'none' });
