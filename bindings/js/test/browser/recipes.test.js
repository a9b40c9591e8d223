// The package in a real browser, and the recipes of the docs against the real engines.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, symlinkSync, mkdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import * as hm from 'hitmask';
import { loadMap } from 'hitmask/files';
import { needsBrowser, samples } from '../samples.js';
import { ROOT, near, readPng } from '../support.js';
import { startBrowser } from './chromium.js';
import { FIXTURES } from './fixtures.js';
import { startServer } from './server.js';

const modules = samples('js').filter(needsBrowser);
const recipe = (engine) => modules.find(({ code }) => code.includes(`from '${engine}'`)).code;
const url = await startServer({
  ...FIXTURES,
  ...Object.fromEntries(modules.map(({ code }, i) => [`/sample-${i}.js`, code])),
  '/phaser-recipe.js': recipe('phaser'),
  '/pixi-recipe.js': recipe('pixi.js'),
});
const open = await startBrowser('--enable-unsafe-swiftshader');

function checkAlike(likenesses) {
  assert.ok(Object.keys(likenesses).length > 0);
  assert.deepEqual(
    Object.entries(likenesses).filter(([, share]) => share < 0.95),
    [],
  );
}

test('the script tag of the docs works from a file', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'hitmask-'));
  t.after(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/hitmask'));
  const { code } = samples('html').find((sample) => sample.code.includes('hitmask.global.js'));
  writeFileSync(
    join(folder, 'index.html'),
    `<script>console.log = (x) => (said = x)</script>${code}`,
  );
  const page = await open(t, pathToFileURL(join(folder, 'index.html')).href);
  assert.equal(await page.evaluate('said'), true);
});

test('every browser sample loads; images, canvases and DOMMatrix work', async (t) => {
  const page = await open(t, url);
  for (const i of modules.keys()) await page.evaluate(`import('/sample-${i}.js').then(() => {})`);
  const found = await page.evaluate(async () => {
    const { maskFromImage, poseApply } = await import('hitmask');
    const image = Object.assign(new Image(5, 5), { src: 'art/ship.png' });
    const early = await (async () => maskFromImage(image))().catch((error) => error.message);
    await image.decode();
    const context = new OffscreenCanvas(48, 48).getContext('2d');
    context.drawImage(image, 0, 0);
    const sources = [
      image,
      await createImageBitmap(image),
      context.canvas,
      context.getImageData(0, 0, 48, 48),
    ];
    const moved = poseApply(new DOMMatrix().translate(10, 20).rotate(90), [1, 0]);
    return { early, moved, counts: sources.map((source) => maskFromImage(source).count) };
  });
  assert.match(found.early, /has not loaded/);
  near(found.moved, { x: 10, y: 21 });
  assert.deepEqual(found.counts, Array(4).fill(hm.maskFromImage(readPng('art/ship.png')).count));
});

test('a page loads files, with a colour key on a PNG that has gamma, and the .wasm file', async (t) => {
  const level = 'tests/assets/fixtures/levels/platformer.tmx';
  const found = await (
    await open(t, url)
  ).evaluate(async (level) => {
    const { Atlas, maskFromImage } = await import('hitmask');
    const { loadAtlas, loadMap, loadMask } = await import('hitmask/files');
    const image = Object.assign(new Image(), { src: 'gamma.png' });
    await image.decode();
    const key = '#804020';
    const keyed = [maskFromImage(image, { key }), await loadMask('gamma.png', { key })];
    const frames = [{ frame: { x: 0, y: 0, w: 3, h: 1 } }];
    keyed.push(new Atlas({ frames }, image, { key }).mask(0));
    const reads = [];
    const { prototype } = OffscreenCanvasRenderingContext2D;
    const { getImageData } = prototype;
    prototype.getImageData = function (...box) {
      reads.push(box[2] * box[3]);
      return getImageData.apply(this, box);
    };
    const knight = (await loadAtlas('atlas.json')).mask('turned').count;
    return {
      keyed: keyed.map((mask) => mask.count),
      knight,
      largestRead: Math.max(...reads),
      tga: (await loadMask('tests/assets/fixtures/faults/alpha16.tga')).count,
      area: (await (await loadMap(level)).shape('ground', { solid: 'pixels' })).area(),
      version: (await import('hitmask/async')).version,
    };
  }, level);
  const hero = hm.maskFromImage(readPng('art/hero.png'));
  assert.deepEqual(found, {
    keyed: [1, 1, 1],
    knight: hero.count,
    largestRead: hero.width * hero.height,
    tga: 3,
    area: (await (await loadMap(join(ROOT, level))).shape('ground', { solid: 'pixels' })).area(),
    version: hm.version,
  });
});

test('Phaser: the hero lands, is stopped by walls, jumps the step and takes the ring', async (t) => {
  const page = await open(t, url);
  await page.evaluate(async () => {
    const [Phaser, { Level }] = await Promise.all([import('phaser'), import('/phaser-recipe.js')]);
    const scene = (globalThis.level = new Level());
    new Phaser.Game({
      type: Phaser.CANVAS,
      width: 352,
      height: 144,
      scene,
      audio: { noAudio: true },
    });
  });
  const standsAt = (x, y) =>
    page.waitForFunction(
      `level.onFloor && Math.hypot(level.hero.x - ${x}, level.hero.y - ${y}) < 0.01`,
    );
  await standsAt(64, 128);
  await page.keyboard.down('ArrowLeft');
  await standsAt(22, 128);
  assert.equal(await page.evaluate('level.hero.flipX'), true);
  await page.keyboard.up('ArrowLeft');
  await page.keyboard.down('ArrowRight');
  await standsAt(138, 128);
  assert.equal(await page.evaluate('level.ring.visible'), true);
  await page.keyboard.down('ArrowUp');
  await page.waitForFunction('level.hero.x > 138.1');
  await page.keyboard.up('ArrowUp');
  await standsAt(330, 112);
  assert.equal(await page.evaluate('level.ring.visible'), false);
});

async function phaserLikenesses() {
  const Phaser = await import('phaser');
  const { maskOf, poseOf, refreshMask } = await import('hitmask/phaser');
  const { likeness } = await import('/bindings/js/test/browser/drawn.js');
  const scene = await new Promise((resolve) => {
    const steps = {
      preload() {
        this.load.atlas('atlas', 'atlas.png', 'atlas.json');
      },
      create() {
        resolve(this);
      },
    };
    const look = { width: 300, height: 300, transparent: true, antialias: false };
    new Phaser.Game({ type: Phaser.WEBGL, ...look, scene: steps, audio: { noAudio: true } });
  });
  const likenessOf = (sprite) =>
    new Promise((resolve) => {
      scene.game.events.once('postrender', () =>
        resolve(likeness(scene.game.canvas, maskOf(sprite), poseOf(sprite))),
      );
    });
  const found = {};
  for (const frame of ['upright', 'pivoted']) {
    for (const flips of [0, 1, 2]) {
      const sprite = scene.add.sprite(5, 10, 'atlas', frame).setScale(3, 2).setAngle(25);
      if (frame !== 'pivoted') sprite.setOrigin(0.3, 0.8);
      sprite.setFlip(flips === 1, flips === 2);
      const parent = scene.add.container(150, 150, [sprite]).setAngle(10);
      found[`${frame} ${flips}`] = await likenessOf(sprite);
      parent.destroy();
    }
  }
  const pen = scene.make.graphics().fillStyle(0xffffff).fillTriangle(0, 0, 60, 10, 20, 40);
  pen.generateTexture('drawn', 60, 40).generateTexture('fine', 60, 40);
  scene.textures.get('fine').source[0].resolution = 2;
  const onGpu = scene.textures.addDynamicTexture('onGpu', 60, 40);
  onGpu.draw(pen).render();
  const image = await new Promise((resolve) => onGpu.snapshot(resolve));
  for (const key of ['drawn', 'fine', 'onGpu']) {
    const sprite = scene.add.image(150, 150, key).setScale(4).setAngle(25).setFlipX(true);
    refreshMask(sprite, { threshold: 127, image: key === 'onGpu' ? image : undefined });
    found[key] = await likenessOf(sprite);
    sprite.destroy();
  }
  return found;
}

test('Phaser: masks lie where it draws, for any origin, flip, frame and texture', async (t) => {
  checkAlike(await (await open(t, url)).evaluate(phaserLikenesses));
});

async function pixiFindings() {
  const pixi = await import('pixi.js');
  const { maskOf, poseOf, touching } = await import('hitmask/pixi');
  const { drawnRing, shotsThatHit } = await import('/pixi-recipe.js');
  const { likeness } = await import('/bindings/js/test/browser/drawn.js');
  const app = new pixi.Application();
  await app.init({ width: 300, height: 300, backgroundAlpha: 0, autoStart: false });
  const { textures } = await pixi.Assets.load('/atlas.json');
  const parent = app.stage.addChild(new pixi.Container({ x: 150, y: 150, rotation: 0.2 }));
  const likenesses = {};
  for (const [name, texture] of Object.entries(textures)) {
    texture.source.scaleMode = 'nearest';
    const placed = { anchor: { x: 0.3, y: 0.8 }, scale: { x: -6, y: 5 }, skew: { x: 0.2, y: 0 } };
    const sprite = parent.addChild(new pixi.Sprite({ texture, rotation: 0.4, ...placed }));
    app.render();
    likenesses[name] = likeness(app.canvas, maskOf(sprite), poseOf(sprite));
    sprite.destroy();
  }
  const ring = new pixi.Sprite({ texture: await pixi.Assets.load('/art/ring.png'), anchor: 0.5 });
  const shot = new pixi.Sprite({ texture: await pixi.Assets.load('/art/bullet.png'), anchor: 0.5 });
  const touches = [0, 24, 60].map((x) => touching(ring, Object.assign(shot, { x })));
  const drawn = drawnRing(app.renderer);
  const hits = [0, 24, 60].map((x) => shotsThatHit(drawn, [Object.assign(shot, { x })]).length);
  parent.addChild(drawn).scale.set(4);
  app.render();
  likenesses.drawn = likeness(app.canvas, maskOf(drawn), poseOf(drawn));
  return { likenesses, touches, hits };
}

test('PixiJS: masks lie where it draws, and a shot in a ring touches nothing', async (t) => {
  const { likenesses, touches, hits } = await (await open(t, url)).evaluate(pixiFindings);
  checkAlike(likenesses);
  assert.deepEqual(touches, [false, true, false]);
  assert.deepEqual(hits, [0, 1, 0]);
});
