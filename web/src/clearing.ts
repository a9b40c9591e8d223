// Finds where a piece can go to be clear of the others and still on the stage.
import * as hm from 'hitmask';
import { type Piece, poseOf } from './pieces.js';
import type { Stage } from './stage.js';

/** Between the places that are tried when the push itself leads off the stage. */
const SEARCH_SPACING = 4;

/** The whole-number places round the end of the push, which keep the copied code short. */
function pushedPlaces(piece: Piece, obstacles: hm.Shape): hm.Vec[] {
  const push = hm.push(piece.envelope, poseOf(piece), obstacles, null)?.push ?? { x: 0, y: 0 };
  const [x, y] = [Math.round(piece.x + push.x), Math.round(piece.y + push.y)];
  return [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => ({ x: x + dx, y: y + dy })));
}

function stagePlaces(stage: Stage): hm.Vec[] {
  const along = (side: number): number[] => {
    const half = Math.floor(side / 2 / SEARCH_SPACING);
    return Array.from({ length: 2 * half + 1 }, (_, i) => (i - half) * SEARCH_SPACING);
  };
  const rows = along(stage.height);
  return along(stage.width).flatMap((x) => rows.map((y) => ({ x, y })));
}

/** The nearest clear place that shows all of the piece, or failing that its middle. */
export function clearPlace(piece: Piece, others: Piece[], stage: Stage): hm.Vec | undefined {
  const pose = poseOf(piece);
  const whole = piece.envelope.bounds({ ...pose, x: 0, y: 0 });
  if (!whole) return undefined;
  const middle = { x: whole.x + whole.width / 2, y: whole.y + whole.height / 2 };
  const obstacles = hm.group(others.map((it) => ({ shape: it.envelope, pose: poseOf(it) })));
  const places = [...pushedPlaces(piece, obstacles), ...stagePlaces(stage)]
    .map(({ x, y }) => ({ x, y, away: Math.hypot(x - piece.x, y - piece.y) }))
    .sort((a, b) => a.away - b.away);
  const { view } = stage;
  const nearestShowing = (part: hm.Box): hm.Vec | undefined =>
    places.find(
      ({ x, y }) =>
        hm.boxContains(view, { ...part, x: part.x + x, y: part.y + y }) &&
        !hm.intersects(piece.envelope, { ...pose, x, y }, obstacles, null),
    );
  const place = nearestShowing(whole) ?? nearestShowing({ ...middle, width: 0, height: 0 });
  obstacles.free();
  return place;
}
