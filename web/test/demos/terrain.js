import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near } from '../../../bindings/js/test/support.js';
import { Demo } from '../driver.js';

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

test('terrain: after a click on a control, Space and the arrows go to the knight', async (t) => {
  const demo = await Demo.open(t, 'terrain');
  const whole = await demo.shows('solid');
  await demo.shows('state', 'on the ground');
  const standing = await demo.shows('feet');
  await demo.click('Restore the ground');
  // He starts in the air again, where a blast reaches no ground.
  await demo.drawn();
  await demo.shows('feet', standing);
  await demo.press('b');
  await demo.changesFrom('solid', whole);
  const solid = await demo.shows('solid');
  await demo.shows('state', 'on the ground');
  await demo.page.keyboard.down('Space');
  await demo.shows('state', 'in the air');
  await demo.page.keyboard.up('Space');

  const crater = demo.root.getByLabel('Crater');
  await crater.click();
  const radius = await crater.inputValue();
  await demo.press('ArrowLeft');
  await demo.shows('feet', /^1?\d?\d,/);
  assert.equal(await crater.inputValue(), radius);
  assert.equal(await demo.shows('solid'), solid);
});

test('terrain: he fits the tunnel that he blasts, even with the smallest crater', async (t) => {
  const demo = await Demo.open(t, 'terrain');
  const crater = demo.root.getByLabel('Crater');
  await demo.shows('feet');
  await crater.fill('30');
  for (const y of [230, 260]) {
    const { x: left, y: top } = await demo.onScreen([200 - 240, y - 160], undefined, 320);
    await demo.page.mouse.click(left, top);
  }
  await demo.shows('feet', /, 2(89|9\d)$/);
  await crater.fill('6');
  await demo.canvas.focus();
  await demo.page.keyboard.down('ArrowLeft');
  // The wall is 30 away, and each blast clears 11 more.
  for (let blast = 0; blast < 10; blast++) {
    const [x] = await demo.numbers('feet');
    await demo.press('b');
    await demo.page.waitForFunction(
      (readout) => parseInt(readout.feet.textContent) <= readout.goal,
      { feet: await demo.root.locator('[data-shows=feet]').elementHandle(), goal: x - 8 },
    );
  }
  const [x, y] = await demo.numbers('feet');
  assert.ok(x <= 120 && y > 265, `he is at ${x}, ${y}`);
});
