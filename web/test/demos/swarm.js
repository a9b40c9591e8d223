import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near } from '../../../bindings/js/test/support.js';
import { Demo } from '../driver.js';

test('swarm: the slider reaches 20,000, and a time is green only within a frame', async (t) => {
  const demo = await Demo.open(t, 'swarm');
  await demo.shows('bodies', '1,000');
  await demo.root.getByRole('slider').press('End');
  await demo.shows('bodies', '20,000');
  const pairs = await demo.shows('pairs');
  near(await demo.numbers('pairs'), [4800], 1000);
  assert.ok((await demo.numbers('time'))[0] > 0);
  await demo.page.getByRole('button', { name: 'Play' }).click();
  await demo.changesFrom('pairs', pairs);

  const time = demo.root.locator('[data-shows=time]');
  await demo.root.getByRole('slider').fill('100');
  for (const [ms, colour] of [
    [17, 'rgb(255, 77, 121)'],
    [16, 'rgb(75, 227, 176)'],
  ]) {
    await demo.page.evaluate((step) => {
      let now = Math.ceil(performance.now());
      performance.now = () => (now += step);
    }, ms);
    await demo.shows('time', `${ms}.0`);
    assert.equal(await time.evaluate((element) => getComputedStyle(element).color), colour);
  }
});
