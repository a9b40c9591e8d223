import { test } from 'node:test';
import { Demo } from '../driver.js';

const CARDS = ['circles-collide', 'circle-contains', 'rects-collide', 'rect-contains'];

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
