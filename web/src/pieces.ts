// The things on a bench, and what hitmask says about a pair of them.
import * as hm from 'hitmask';
import type { Frame } from './pictures.js';

export interface Piece {
  name: string;
  shape: hm.Shape;
  /** All that it covers while it animates. */
  envelope: hm.Shape;
  /** Draws it in its own coordinates. */
  draw: (context: CanvasRenderingContext2D) => void;
  /** Draws just what is solid, opaque. */
  drawSolid: (context: CanvasRenderingContext2D) => void;
  x: number;
  y: number;
  degrees: number;
  scale: number;
  pivot: hm.Vec;
  /** How far from the pivot its handle is, before scaling. */
  reach: number;
}

/** What a piece takes from the frame that it shows. */
export function showing({
  mask,
  picture,
  silhouette,
}: Frame): Pick<Piece, 'shape' | 'envelope' | 'draw' | 'drawSolid' | 'pivot' | 'reach'> {
  return {
    shape: mask,
    envelope: mask,
    drawSolid: (context) => context.drawImage(silhouette, 0, 0),
    draw: (context) => context.drawImage(picture, 0, 0),
    pivot: { x: mask.width / 2, y: mask.height / 2 },
    reach: mask.height * 0.62,
  };
}

export function poseOf({ x, y, degrees, scale, pivot }: Piece): hm.Placement {
  return { x, y, angle: hm.radians(degrees), scale, pivot };
}

export function handleOf(piece: Piece): hm.Vec {
  return hm.poseApply(poseOf(piece), [piece.pivot.x, piece.pivot.y - piece.reach]);
}

export interface Meeting {
  a: Piece;
  b: Piece;
  /** Where the bounding boxes meet. */
  boxes: hm.Box | undefined;
  overlaps: boolean;
  shared: hm.Shared | null;
  push: hm.Push | null;
  gap: hm.Distance | null;
}

function boxesMeet(a: Piece, b: Piece): hm.Box | undefined {
  const boxes = [a, b].flatMap((piece) => piece.shape.bounds(poseOf(piece)) ?? []);
  const shapes = boxes.map((box) => hm.rect(box.x, box.y, box.width, box.height));
  const met = shapes.length === 2 ? hm.shared(shapes[0], shapes[1]) : null;
  shapes.forEach((shape) => shape.free());
  return met?.bounds;
}

/** Only the piece in hand is pushed, since that is the one arrow which is shown. */
export function meet(a: Piece, b: Piece, inHand: boolean): Meeting {
  const pair = [a.shape, poseOf(a), b.shape, poseOf(b)] as const;
  return {
    a,
    b,
    boxes: boxesMeet(a, b),
    overlaps: hm.overlaps(...pair),
    shared: hm.shared(...pair),
    push: inHand ? hm.push(...pair) : null,
    gap: inHand ? hm.distance(...pair) : null,
  };
}
