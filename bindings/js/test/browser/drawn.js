// Runs in the page: compares what an engine drew with where hitmask says the sprite is.
import * as hm from 'hitmask';

/** The share of their pixels that the canvas and the placed mask have in common. */
export function likeness(canvas, mask, pose) {
  const drawn = hm.maskFromImage(canvas, { threshold: 127 });
  const placed = hm.maskNew(drawn.width, drawn.height);
  placed.paint(mask, pose);
  const common = hm.maskShared(drawn, null, placed).count;
  return common / Math.max(drawn.count + placed.count - common, 1);
}
