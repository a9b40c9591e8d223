import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as hm from 'hitmask';
import { PNG } from 'pngjs';
import { ROOT, imageOf, near, readPng } from '../../bindings/js/test/support.js';
import { Demo, PHONE } from './driver.js';

const CARDS = ['circles-collide', 'circle-contains', 'rects-collide', 'rect-contains'];
const SHIP = [-100, 50];

const answers = (card, text) => card.locator('output', { hasText: text }).waitFor();

test('shapes: each card lights up and goes dark by itself', async (t) => {
  const demo = await Demo.open(t, 'shapes');
  await demo.page.getByRole('button', { name: 'Play' }).click();
  const watch = async (card) => {
    await answers(card, 'true');
    await answers(card, 'false');
  };
  await Promise.all(CARDS.map((id) => watch(demo.root.locator(`#${id}`))));
});

test('shapes: the answer changes at the right place, by drag and by key', async (t) => {
  const demo = await Demo.open(t, 'shapes');
  const lastYes = [56 + 36, 84 - 26, (110 + 70) / 2, (190 - 56) / 2];
  for (const [i, id] of CARDS.entries()) {
    const card = demo.root.locator(`#${id}`);
    await demo.drag([-150, 0], [lastYes[i] - 4, 0], card.locator('canvas'), 200);
    await answers(card, 'true');
    await demo.page.keyboard.press('ArrowRight');
    await answers(card, 'false');
  }
});

test('sprites: boxes hit where pixels miss, and the push parts an overlap', async (t) => {
  const demo = await Demo.open(t, 'sprites');
  await demo.shows('boxes', 'hit');
  await demo.shows('pixels', 'miss');
  assert.ok((await demo.numbers('distance'))[0] > 0);

  await demo.drag(SHIP, [60, 130]);
  await demo.shows('at', '60, 130');
  await demo.shows('pixels', 'hit');
  await demo.shows('against', 'Rock');
  const [ship, rock] = [
    ['ship', 1],
    ['rock', 2],
  ].map(
    ([name, rows]) => hm.masksFromSheet(readPng(`art/${name}_sheet.png`), { columns: 4, rows })[0],
  );
  const shipPose = { x: 60, y: 130, angle: hm.radians(-35), scale: 4.75, pivot: [24, 24] };
  const pair = [ship, shipPose, rock, { x: 140, y: 75, scale: 4.25, pivot: [24, 24] }];
  const { push } = hm.push(...pair);
  near(await demo.numbers('area'), [hm.shared(...pair).area], 0.06);
  near(await demo.numbers('push'), [push.x, push.y], 0.06);

  await demo.root.getByRole('button', { name: 'Push it clear' }).click();
  await demo.shows('pixels', 'miss');
});

test('sprites: the handle and the keys turn and scale', async (t) => {
  const demo = await Demo.open(t, 'sprites');
  const slider = (name, text) =>
    demo.root.locator(`[name=${name}] + span`, { hasText: text }).waitFor();
  const reach = 48 * 0.62;
  const handle = hm.poseApply({ x: SHIP[0], y: SHIP[1], angle: hm.radians(-35), scale: 4.75 }, [
    0,
    -reach,
  ]);
  await demo.shows('at');
  await demo.drag([handle.x, handle.y], [SHIP[0] - 3 * reach, SHIP[1]]);
  await slider('angle', /^-90°$/);
  await slider('scale', /^3×$/);
  for (const key of ['e', '+', 'ArrowLeft', 'Shift+ArrowDown']) await demo.page.keyboard.press(key);
  await demo.shows('at', '-108, 51');
  await slider('angle', /^-85°$/);
  await slider('scale', /^3.25×$/);
  await demo.page.keyboard.press('n');
  await demo.shows('at', '45, -85');
});

async function copiedCode(demo, language) {
  await demo.root.getByRole('button', { name: language, exact: true }).click();
  await demo.root.getByRole('button', { name: 'Copy', exact: true }).click();
  await demo.root.getByRole('button', { name: 'Copied' }).waitFor();
  return demo.page.evaluate('navigator.clipboard.readText()');
}

/** Runs the JavaScript sample in Node, with the decoded PNG standing in for the browser's image. */
function runSample(code, image) {
  const pixels = JSON.stringify({
    width: image.width,
    height: image.height,
    data: [...image.data],
  });
  const input = `const Image = function () { return { ...${pixels}, decode() {} }; };\n${code}`;
  const options = { cwd: ROOT, input, encoding: 'utf8' };
  return execFileSync(process.execPath, ['--input-type=module'], options).trim();
}

test('your PNG: a dropped sheet is cut, and the copied code gives the answer on screen', async (t) => {
  const demo = await Demo.open(t, 'yours');
  const image = imageOf(['#...5555', '....5555', '....555#']);
  const name = '<img src=x onerror="throw 1">é??/.png';
  await demo.shows('solid');
  await demo.dropFile(name, PNG.sync.write({ ...image, data: Buffer.from(image.data) }));
  await demo.shows('solid', '13');
  assert.equal(await demo.root.locator('#file-name').innerText(), name);
  await demo.root.getByLabel('Columns').fill('2');
  await demo.root.getByLabel('Frame').fill('1');
  await demo.shows('solid', '12');

  await demo.drag([115, 20], [-105, -60]);
  await demo.shows('pixels', 'hit');
  assert.equal(runSample(await copiedCode(demo, 'JavaScript'), image), 'hit');
  await demo.root.getByLabel('Threshold').fill('5');
  await demo.shows('solid', '1');
  await demo.shows('pixels', 'miss');
  assert.equal(runSample(await copiedCode(demo, 'JavaScript'), image), 'miss');

  const flags = ['-std=c11', '-Wall', '-Werror', '-fsyntax-only', '-Iinclude', '-xc', '-'];
  execFileSync('cc', flags, { cwd: ROOT, input: await copiedCode(demo, 'C') });
  assert.match(await copiedCode(demo, 'Python'), /\(columns=2, rows=1\), threshold=5\)\[1\]/);
  assert.equal(await demo.page.locator('img').count(), 0);
});

test('your PNG: a bad file or grid gets a message, and the last sprite stays', async (t) => {
  const demo = await Demo.open(t, 'yours');
  const complains = (hasText) => demo.root.getByRole('alert').filter({ hasText }).waitFor();
  const ring = join(ROOT, 'art/ring.png');
  const solid = await demo.shows('solid');
  await demo.dropFile('<b>notes</b>.png', Buffer.from('these are words, and no picture at all'));
  await complains('<b>notes</b>.png: this is not a PNG');
  await demo.dropFile('cut.png', readFileSync(ring).subarray(0, 30));
  await complains('cut.png: this PNG is damaged');
  await demo.root.getByLabel('Columns').fill('5000');
  await complains(/^bat_sheet\.png: .*5000/);
  await demo.shows('solid', solid);
  await demo.root.locator('#file').setInputFiles(ring);
  await demo.shows('solid', hm.maskFromImage(readPng(ring)).count.toLocaleString('en'));
  assert.equal(await demo.root.locator('#problem').isHidden(), true);
});

test('terrain: the knight runs, jumps, and falls into a crater', async (t) => {
  const demo = await Demo.open(t, 'terrain');
  const { keyboard, mouse } = demo.page;
  await demo.shows('state', 'on the ground');
  const [x, y] = await demo.numbers('feet');
  const solid = await demo.shows('solid');

  const deep = await demo.onScreen([-150, 120], undefined, 320);
  await mouse.click(deep.x, deep.y);
  const [left] = await demo.changesFrom('solid', solid);
  near(Number(solid.replaceAll(',', '')) - left, Math.PI * 20 ** 2, 20);

  const underfoot = await demo.onScreen([x - 240, y - 160], undefined, 320);
  await mouse.click(underfoot.x, underfoot.y);
  await demo.shows(
    'feet',
    new RegExp(`, (${[17, 18, 19, 20, 21].map((fall) => y + fall).join('|')})$`),
  );
  await demo.shows('state', 'on the ground');
  await keyboard.down('Space');
  await demo.shows('state', 'in the air');
  await keyboard.down('ArrowLeft');
  await demo.shows('feet', /^1[0-6]\d,|^\d\d?,/);
  await keyboard.up('Space');
  await demo.shows('feet', /^5, /);
  await keyboard.up('ArrowLeft');

  await demo.root.getByRole('button', { name: 'Restore' }).click();
  await demo.shows('solid', solid);
  await demo.shows('feet', `${x}, ${y}`);
  await keyboard.press('b');
  await demo.changesFrom('solid', solid);
});

test('swarm: the slider reaches 20,000, which move and collide', async (t) => {
  const demo = await Demo.open(t, 'swarm');
  await demo.shows('bodies', '1,000');
  await demo.root.getByRole('slider').press('End');
  await demo.shows('bodies', '20,000');
  const pairs = await demo.shows('pairs');
  near(await demo.numbers('pairs'), [4800], 1000);
  assert.ok((await demo.numbers('time'))[0] > 0);
  await demo.page.getByRole('button', { name: 'Play' }).click();
  await demo.changesFrom('pairs', pairs);
});

test('on a phone, every demo fits, and fingers drag and steer', async (t) => {
  const sprites = await Demo.open(t, 'sprites', PHONE);
  await sprites.shows('pixels', 'miss');
  assert.equal(await sprites.root.getByText('next piece').isHidden(), true);
  await sprites.drag(SHIP, [100, 90]);
  await sprites.shows('pixels', 'hit');

  for (const name of ['Shapes', 'Sprites', 'Your PNG', 'Swarm', 'Terrain']) {
    await sprites.page.getByRole('link', { name }).tap();
    await sprites.page.locator('nav [aria-current]', { hasText: name }).waitFor();
    await sprites.fitsTheScreen();
  }
  const terrain = new Demo(sprites.page, 'terrain', true);
  const button = await terrain.onScreen([0, 0], terrain.root.getByLabel('Run right'));
  await terrain.touch([button], () => terrain.shows('feet', /^(2[3-9]\d|[34]\d\d),/));
  const solid = await terrain.shows('solid');
  await terrain.touch([await terrain.onScreen([-120, 140], undefined, 320)]);
  await terrain.changesFrom('solid', solid);
});
