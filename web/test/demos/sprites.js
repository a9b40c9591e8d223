import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as hm from 'hitmask';
import { near, readPng } from '../../../bindings/js/test/support.js';
import { Demo } from '../driver.js';

const SHIP = [-100, 50];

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

test('sprites: the keys work after a click on any control, and Tab still reaches each', async (t) => {
  const demo = await Demo.open(t, 'sprites');
  await demo.click('Bat');
  await demo.press('ArrowLeft');
  await demo.shows('at', '37, -85');
  const angle = demo.root.getByLabel('Angle');
  await angle.click();
  await demo.press('ArrowUp');
  await demo.shows('at', '37, -93');

  const degrees = Number(await angle.inputValue());
  await demo.press('Tab', 'Tab', 'Tab', 'Tab', 'ArrowRight');
  await demo.root.getByText(`${degrees + 1}°`, { exact: true }).waitFor();
  await demo.shows('at', '37, -93');
});

const framesOf = (name, columns, rows) =>
  hm.masksFromSheet(readPng(`art/${name}_sheet.png`), { columns, rows });

/** Pushes the ship, and checks where it lands against the first `frames` of each animation. */
async function pushesClear(demo, from, rockAt, frames) {
  await demo.shows('at', from.join(', '));
  await demo.click('Push it clear');
  const [x, y] = await demo.changesFrom('at', from.join(', '));
  const placed = (masks, pose) =>
    hm.group(
      masks.slice(0, frames).map((shape) => {
        return { shape, pose: { ...pose, pivot: [shape.width / 2, shape.height / 2] } };
      }),
    );
  const ship = placed(framesOf('ship', 4, 1), { x, y, angle: hm.radians(-35), scale: 4.75 });
  const bat = placed(framesOf('bat', 6, 1), { x: 45, y: -85, angle: hm.radians(25), scale: 5.5 });
  const rock = placed(framesOf('rock', 4, 2), { x: rockAt[0], y: rockAt[1], scale: 4.25 });
  assert.deepEqual([hm.overlaps(ship, bat), hm.overlaps(ship, rock)], [false, false]);
  assert.ok(hm.boxContains({ x: -360, y: -240, width: 720, height: 480 }, ship.bounds()));
  await demo.shows('pixels', 'miss');
  return [x, y];
}

test('sprites: the push ends clear of both others and on the stage', async (t) => {
  const demo = await Demo.open(t, 'sprites');
  await demo.shows('at');
  await demo.drag([140, 75], [260, 140]);
  await demo.shows('at', '260, 140');
  let ship = SHIP;
  for (const [to, frames] of [
    [[350, 200], 1],
    [[150, 30], 1],
    [[140, 20], Infinity],
  ]) {
    await demo.drag(ship, to);
    if (frames > 1) await demo.click('Play');
    ship = await pushesClear(demo, to, [260, 140], frames);
  }
});
