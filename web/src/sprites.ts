// Three animated sprites on a bench.
import { type Mask, maskNew } from 'hitmask';
import batSheet from '../../art/bat_sheet.png';
import rockSheet from '../../art/rock_sheet.png';
import shipSheet from '../../art/ship_sheet.png';
import { Bench } from './bench.js';
import type { Demo } from './dom.js';
import { type Frame, loadFrames } from './pictures.js';
import { type Piece, showing } from './pieces.js';

const FRAMES_A_SECOND = 7;

function envelopeOf(frames: Frame[]): Mask {
  const envelope = maskNew(frames[0].mask.width, frames[0].mask.height);
  for (const { mask } of frames) envelope.paint(mask);
  return envelope;
}

export async function startSprites(root: HTMLElement): Promise<Demo> {
  const animations = await Promise.all([
    loadFrames(shipSheet, { columns: 4, rows: 1 }),
    loadFrames(batSheet, { columns: 6, rows: 1 }),
    loadFrames(rockSheet, { columns: 4, rows: 2 }),
  ]);
  const pieces: Piece[] = [
    { name: 'Ship', x: -100, y: 50, degrees: -35, scale: 4.75 },
    { name: 'Bat', x: 45, y: -85, degrees: 25, scale: 5.5 },
    { name: 'Rock', x: 140, y: 75, degrees: 0, scale: 4.25 },
  ].map((piece, i) => ({ ...piece, ...showing(animations[i][0]) }));
  const envelopes = animations.map(envelopeOf);
  const bench = new Bench(root, pieces);
  let time = 0;

  return (seconds) => {
    time += seconds;
    const frame = Math.floor(time * FRAMES_A_SECOND);
    animations.forEach((frames, i) => {
      Object.assign(pieces[i], showing(frames[frame % frames.length]));
      if (seconds > 0) pieces[i].envelope = envelopes[i];
    });
    bench.refresh();
  };
}
