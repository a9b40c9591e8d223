import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Demo } from '../driver.js';

/** From the cave's corner to its middle. */
const fromMiddle = ([x, y]) => [x - 300, y - 200];

async function blast(demo, point) {
  const { x, y } = await demo.onScreen(fromMiddle(point), undefined, 400);
  await demo.page.mouse.click(x, y);
}

const picture = (demo) => demo.canvas.evaluate((canvas) => canvas.toDataURL());

function brightness(demo, point) {
  return demo.canvas.evaluate((canvas, [x, y]) => {
    const zoom = canvas.height / 400;
    const at = [canvas.width / 2 + x * zoom, canvas.height / 2 + y * zoom];
    return canvas.getContext('2d').getImageData(...at, 1, 1).data[0];
  }, fromMiddle(point));
}

test('torch: the bats find the knight, his walk rewinds, and the overlay shows edges', async (t) => {
  const demo = await Demo.open(t, 'torch');
  await demo.shows('at', '295, 205');
  await demo.shows('lit', /^([4-6]\d) of 64$/);
  await demo.page.keyboard.down('ArrowDown');
  await demo.shows('at', /, (2[4-9]|3\d)\d$/);
  await demo.page.keyboard.up('ArrowDown');

  await demo.click('Pause');
  await demo.drawn();
  const present = await picture(demo);
  await demo.root.getByLabel('Rewind').fill('-60');
  await demo.shows('rewound', '−1.0 s');
  assert.ok((await picture(demo)) !== present, 'a second ago looks different');
  await demo.root.getByLabel('Rewind').fill('0');
  await demo.shows('rewound', 'now');
  assert.ok((await picture(demo)) === present, 'the present comes back');

  await demo.shows('edges', 'off');
  await demo.root.getByLabel('Debug overlay').check();
  assert.ok((await demo.numbers('edges', /\d/))[0] > 1000);
});

test('torch: a blast lets the light through, and rewinding puts back every pixel', async (t) => {
  const demo = await Demo.open(t, 'torch');
  const [pillar, shadow] = [
    [378, 226],
    [416, 236],
  ];
  const rewind = demo.root.getByLabel('Rewind');
  const solid = await demo.shows('solid');
  await demo.click('Pause');
  await demo.drawn();
  const [before, dark] = [await picture(demo), await brightness(demo, shadow)];

  await blast(demo, pillar);
  await demo.changesFrom('solid', solid);
  const blasted = await demo.shows('solid');
  await rewind.fill('-1');
  await demo.shows('solid', solid);
  assert.ok((await picture(demo)) === before, 'the picture is as it was before the blast');
  await rewind.fill('0');
  await demo.shows('solid', blasted);
  assert.ok((await brightness(demo, shadow)) > dark + 30);

  await rewind.fill('-1');
  await demo.click('Play');
  await demo.drawn();
  await demo.shows('rewound', '−0.1 s');
  await demo.click('Play on');
  await demo.shows('rewound', 'now');
  await demo.shows('solid', solid);
  await demo.press('ArrowRight');
  await demo.changesFrom('at', '295, 205');
});
