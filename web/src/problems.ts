// What is wrong with a visitor's file or grid, in the words that the page uses.
import { HitmaskError, sheetFrameCount } from 'hitmask';
import type { Cut } from './snippets.js';

const PNG_SIGNATURE = '137,80,78,71,13,10,26,10';
const HEADER_BYTES = 24;
const MAX_SIDE = 4096;

/** Throws an error whose message is fit to show. */
export async function readPng(file: File): Promise<ImageBitmap> {
  const refuse = (reason: string): never => {
    throw new Error(`${file.name}: ${reason}.`);
  };
  const header = await file
    .slice(0, HEADER_BYTES)
    .arrayBuffer()
    .catch(() => refuse('this is not a file that can be read'));
  if (header.byteLength < HEADER_BYTES || new Uint8Array(header, 0, 8).join() !== PNG_SIGNATURE) {
    refuse('this is not a PNG file');
  }
  const [width, height] = [16, 20].map((offset) => new DataView(header).getUint32(offset));
  if (Math.max(width, height) > MAX_SIDE) {
    refuse(`${width} × ${height} is over this page's limit of ${MAX_SIDE} pixels a side`);
  }
  return createImageBitmap(file).catch(() => refuse('this PNG is damaged'));
}

export function fieldProblem({ validity, labels, min, max }: HTMLInputElement): string | undefined {
  if (validity.valid) return undefined;
  return `${labels?.[0].innerText.trim() ?? ''} must be a whole number from ${min} to ${max}.`;
}

export function gridProblem(
  name: string,
  { columns, rows, margin, spacing }: Cut['sheet'],
  image: { width: number; height: number },
): string | undefined {
  const axes = [
    [image.width, 'wide', columns, 'column'],
    [image.height, 'high', rows, 'row'],
  ] as const;
  for (const [length, extent, count, unit] of axes) {
    try {
      // A square sheet fails only for this axis.
      sheetFrameCount({ columns: count, rows: count, margin, spacing }, length, length);
    } catch (error) {
      if (!(error instanceof HitmaskError)) throw error;
      const parts = count === 1 ? `a ${unit}` : `${count} equal ${unit}s`;
      const gaps = margin || spacing ? ` with margin ${margin} and spacing ${spacing}` : '';
      return `${name} is ${length} pixels ${extent}, which does not make ${parts}${gaps}.`;
    }
  }
  return undefined;
}
