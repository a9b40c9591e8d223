// 500 characters that run and jump on a tile map: hitmask beside Phaser's Arcade physics and
// Rapier's character controller. They meet the map, and not each other. A frame steers them, moves
// them and reads where each is. Contenders take turns, to share the machine's noise.
import assert from 'node:assert/strict';
import Module, { createRequire } from 'node:module';
import RAPIER from '@dimforge/rapier2d-simd-compat';
import { World, rect, tiles } from 'hitmask';
import { seeded } from '../test/support.js';

const COUNT = 500;
const [COLUMNS, ROWS, CELL] = [200, 60, 16];
const [WIDTH, HEIGHT] = [12, 24];
/** In pixels and frames. */
const [RUN, JUMP, GRAVITY, FASTEST_FALL] = [2, 6, 0.25, 8];
const [WARM_UP_FRAMES, ROUNDS, FRAMES_A_ROUND] = [120, 10, 30];

/** Walls all round, and a broken floor with blocks on it at every sixth row. */
function newLevel() {
  const random = seeded(1);
  const isEdge = (x, y) => x === 0 || y === 0 || x === COLUMNS - 1 || y === ROWS - 1;
  const isSolid = (x, y) =>
    isEdge(x, y) || (y % 6 === 5 && x % 20 < 16) || (y % 6 === 4 && x % 20 < 16 && random() < 0.05);
  return Array.from({ length: ROWS }, (_, y) =>
    Array.from({ length: COLUMNS }, (_, x) => Number(isSolid(x, y))),
  );
}

const level = newLevel();

/** `at` has each one's top left, and `moves` what it wants to do this frame. */
function newCrowd() {
  const random = seeded(2);
  const [at, moves] = [new Float64Array(2 * COUNT), new Float64Array(2 * COUNT)];
  for (let i = 0; i < at.length; i += 2) {
    at.set(
      [CELL * (2 + random() * (COLUMNS - 5)), CELL * (6 * Math.floor(10 * random()) + 1.5)],
      i,
    );
    moves[i] = random() < 0.5 ? RUN : -RUN;
  }
  let frame = 0;
  function steer(i, x, y, onFloor, onWall, onCeiling) {
    at[2 * i] = x;
    at[2 * i + 1] = y;
    if (onWall) moves[2 * i] = -moves[2 * i];
    const fall = onFloor || onCeiling ? 0 : moves[2 * i + 1];
    const jumps = onFloor && (frame + i) % 60 === 0;
    moves[2 * i + 1] = jumps ? -JUMP : Math.min(fall + GRAVITY, FASTEST_FALL);
  }
  return { at, moves, steer, tick: () => frame++ };
}

function newWorld(at) {
  const world = new World();
  const size = { columns: COLUMNS, rows: ROWS, cellWidth: CELL, cellHeight: CELL };
  world.add(tiles({ ...size, cells: level.flat() }), null, { still: true });
  const [box, apart] = [rect(0, 0, WIDTH, HEIGHT), { layers: 2, ignores: 2 }];
  const ids = Float64Array.from({ length: COUNT }, (_, i) =>
    world.add(box, at.subarray(2 * i, 2 * i + 2), apart),
  );
  return { world, ids };
}

function slideBatch({ at, moves, steer }) {
  const { world, ids } = newWorld(at);
  const out = {};
  return () => {
    const { position, onFloor, onWall, onCeiling } = world.slideBatch(ids, moves, undefined, out);
    for (let i = 0; i < COUNT; i++)
      steer(i, position[2 * i], position[2 * i + 1], onFloor[i], onWall[i], onCeiling[i]);
  };
}

function slide({ at, moves, steer }) {
  const { world, ids } = newWorld(at);
  const [move, out] = [{ x: 0, y: 0 }, {}];
  return () => {
    for (let i = 0; i < COUNT; i++) {
      move.x = moves[2 * i];
      move.y = moves[2 * i + 1];
      const { pose, onFloor, onWall, onCeiling } = world.slide(ids[i], move, undefined, out);
      steer(i, pose.x, pose.y, onFloor, onWall, onCeiling);
    }
  };
}

/** Phaser's own source, without the parts that look for a browser as they load. */
function phaserModules() {
  const require = createRequire(import.meta.url);
  const path = (name) => require.resolve(`../../../node_modules/phaser/src/${name}.js`);
  require.cache[path('device/index')] = Object.assign(new Module(''), { loaded: true });
  return (name) => require(path(name));
}

function arcade({ at, moves, steer }) {
  const load = phaserModules();
  const Body = load('physics/arcade/Body');
  const scene = { sys: { scale: { width: COLUMNS * CELL, height: ROWS * CELL } } };
  const world = new (load('physics/arcade/World'))(scene, { useTree: false });
  const [layer] = load('tilemaps/parsers/Parse2DArray')('level', level, CELL, CELL, false).layers;
  load('tilemaps/components/SetCollision')(1, true, true, layer, true);
  // Stands in for the layer's game object, which needs a renderer.
  const drawn = { x: 0, y: 0, scaleX: 1, scaleY: 1, scrollFactorX: 1, scrollFactorY: 1, layer };
  const camera = { scrollX: 0, scrollY: 0 };
  Object.assign(drawn, {
    type: 'TilemapLayer',
    scene: { cameras: { main: camera } },
    tilemap: {
      _convert: { WorldToTileXY: load('tilemaps/components/WorldToTileXY') },
      tileWidth: CELL,
      tileHeight: CELL,
    },
    collisionCategory: 1,
    collisionMask: 1,
    tileToWorldXY: (x, y, point) => load.tileToWorld(x, y, point, camera, layer),
  });
  load.tileToWorld = load('tilemaps/components/TileToWorldXY');
  layer.tilemapLayer = drawn;
  const bodies = Array.from({ length: COUNT }, (_, i) => {
    const body = new Body(world).setSize(WIDTH, HEIGHT, false);
    body.position.set(at[2 * i], at[2 * i + 1]);
    return world.add(body);
  });
  return () => {
    bodies.forEach((body, i) => body.setVelocity(60 * moves[2 * i], 60 * moves[2 * i + 1]));
    world.update(0, 1000 / 60);
    for (const body of bodies)
      world.collideSpriteVsTilemapLayer(body, drawn, null, null, null, false);
    world.postUpdate();
    bodies.forEach(({ x, y, blocked }, i) =>
      steer(i, x, y, blocked.down, blocked.left || blocked.right, blocked.up),
    );
  };
}

function rapier({ at, moves, steer }) {
  const world = new RAPIER.World({ x: 0, y: 0 });
  // The two halves of a collision group are what it is in, and what it meets.
  const [GROUND, CHARACTER] = [0x0001_0002, 0x0002_0001];
  const addBox = (x, y, width, height, group) =>
    world.createCollider(
      RAPIER.ColliderDesc.cuboid(width / 2, height / 2)
        .setTranslation(x + width / 2, y + height / 2)
        .setCollisionGroups(group),
    );
  level.forEach((row, y) => {
    for (const run of row.join('').matchAll(/1+/g))
      addBox(run.index * CELL, y * CELL, run[0].length * CELL, CELL, GROUND);
  });
  const boxes = Array.from({ length: COUNT }, (_, i) =>
    addBox(at[2 * i], at[2 * i + 1], WIDTH, HEIGHT, CHARACTER),
  );
  const controller = world.createCharacterController(0.05);
  controller.setUp({ x: 0, y: -1 });
  world.step();
  return () => {
    boxes.forEach((box, i) => {
      const move = { x: moves[2 * i], y: moves[2 * i + 1] };
      controller.computeColliderMovement(box, move, undefined, CHARACTER);
      const moved = controller.computedMovement();
      const [x, y] = [at[2 * i] + moved.x, at[2 * i + 1] + moved.y];
      box.setTranslation({ x: x + WIDTH / 2, y: y + HEIGHT / 2 });
      const onWall = Math.abs(moved.x) < RUN / 2;
      steer(i, x, y, controller.computedGrounded(), onWall, move.y < 0 && moved.y > move.y / 2);
    });
  };
}

function contender([name, start]) {
  const crowd = newCrowd();
  const frame = start(crowd);
  /** Gives microseconds a frame. */
  function run(frames) {
    const before = performance.now();
    for (let i = 0; i < frames; i++, crowd.tick()) frame();
    return ((performance.now() - before) * 1e3) / frames;
  }
  run(WARM_UP_FRAMES);
  return { name, run, crowd, best: Infinity };
}

await RAPIER.init();
const starts = {
  'hitmask slideBatch': slideBatch,
  'hitmask slide': slide,
  'Phaser Arcade': arcade,
  Rapier: rapier,
};
const all = Object.entries(starts).map(contender);
for (let round = 0; round < ROUNDS; round++) {
  for (const each of all) each.best = Math.min(each.best, each.run(FRAMES_A_ROUND));
}

console.log(`\n${COUNT} characters on a tile map      µs a frame   times slideBatch's`);
for (const { name, crowd, best } of all) {
  for (let i = 0; i < crowd.at.length; i += 2) {
    const [x, y] = [crowd.at[i] + WIDTH / 2, crowd.at[i + 1] + HEIGHT / 2];
    assert.equal(
      level[Math.floor(y / CELL)]?.[Math.floor(x / CELL)],
      0,
      `${name} let one into a wall`,
    );
  }
  console.log(
    `${name.padEnd(32)}${best.toFixed(0).padStart(12)}${(best / all[0].best).toFixed(2).padStart(21)}`,
  );
}
