import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Demo, phone } from '../driver.js';

const [SHIP, ROCK] = [
  [-100, 50],
  [140, 75],
];

test('on a phone, every demo fits, and fingers drag and steer', async (t) => {
  const sprites = await Demo.open(t, 'sprites', phone(360, 740));
  await sprites.shows('pixels', 'miss');
  assert.equal(await sprites.root.getByText('next piece').isHidden(), true);
  await sprites.drag(SHIP, [100, 90]);
  await sprites.shows('pixels', 'hit');

  for (const name of ['Shapes', 'Sprites', 'Your PNG', 'Torch', 'Swarm', 'Terrain']) {
    await sprites.page.getByRole('link', { name }).tap();
    await sprites.page.locator('nav [aria-current]', { hasText: name }).waitFor();
    await sprites.fitsTheScreen();
  }
  const terrain = new Demo(sprites.page, 'terrain', true);
  const button = await terrain.onScreen([0, 0], terrain.root.getByLabel('Run right'));
  await terrain.touch([[button]], () => terrain.shows('feet', /^(2[3-9]\d|[34]\d\d),/));
  const solid = await terrain.shows('solid');
  const { x, y } = await terrain.onScreen([-120, 140], undefined, 320);
  await terrain.page.touchscreen.tap(x, y);
  await terrain.changesFrom('solid', solid);
});

test('on a phone, each of two fingers moves its own sprite', async (t) => {
  const demo = await Demo.open(t, 'sprites', phone(390, 720));
  await demo.shows('at');
  const onScreen = (points) => Promise.all(points.map((point) => demo.onScreen(point)));
  await demo.touch([
    await onScreen([SHIP, ROCK]),
    await onScreen([
      [-140, 120],
      [100, 150],
    ]),
  ]);
  await demo.shows('at', '100, 150');
  await demo.root.getByRole('button', { name: 'Ship' }).tap();
  await demo.shows('at', '-140, 120');
});

for (const [width, height] of [
  [390, 720],
  [720, 390],
]) {
  test(`at ${width} × ${height}, a drag keeps the answer in view, and a swipe scrolls`, async (t) => {
    const { page } = await Demo.open(t, 'sprites', phone(width, height));
    const scrolled = () => page.evaluate('scrollY');
    const pieces = { sprites: SHIP, yours: [-40, -20], terrain: null, shapes: null };
    for (const [name, piece] of Object.entries(pieces)) {
      const demo = new Demo(page, name, true);
      await page.locator(`nav [href="#${name}"]`).tap();
      await demo.drawn();
      await demo.fitsTheScreen();
      const canvas = demo.root.locator('canvas').first();
      assert.ok((await canvas.boundingBox()).height < height);
      if (piece) {
        const [from, before] = [await demo.onScreen(piece), await scrolled()];
        await demo.touch([[from], [{ ...from, y: from.y - 30 }]], async () => {
          await demo.changesFrom('at', piece.join(', '));
          await demo.inView(demo.root.locator('[data-shows=pixels]'));
        });
        assert.equal(await scrolled(), before);
      }
      await page.evaluate('scrollTo(0, 0)');
      if (name === 'shapes') {
        await demo.inView(demo.root.locator('output').nth(width > height ? 2 : 1));
      }
      const box = await canvas.boundingBox();
      const solids = await demo.root.locator('[data-shows=solid]').allInnerTexts();
      const bottom = Math.min(box.y + box.height, height) - 10;
      const swipe = [0, 30, 60].map((up) => [{ x: box.x + 12, y: bottom - up }]);
      await demo.touch(swipe, () => page.waitForFunction('scrollY > 0'));
      await demo.drawn();
      assert.deepEqual(await demo.root.locator('[data-shows=solid]').allInnerTexts(), solids);
    }
  });
}
