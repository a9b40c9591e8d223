import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, symlinkSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as hm from 'hitmask';
import { PNG } from 'pngjs';
import { ROOT, imageOf, readPng } from '../../../bindings/js/test/support.js';
import { Demo, folder } from '../driver.js';

const project = join(folder, 'project');
mkdirSync(join(project, 'node_modules'), { recursive: true });
symlinkSync(ROOT, join(project, 'node_modules/hitmask'));
symlinkSync(join(ROOT, 'node_modules/pngjs'), join(project, 'node_modules/pngjs'));

const pngOf = (image) => PNG.sync.write({ ...image, data: Buffer.from(image.data) });
const complains = (demo, hasText) => demo.root.getByRole('alert').filter({ hasText }).waitFor();

async function copiedCode(demo, language) {
  await demo.root.getByRole('button', { name: language, exact: true }).click();
  await demo.root.getByRole('button', { name: 'Copy', exact: true }).click();
  await demo.root.getByRole('button', { name: 'Copied' }).waitFor();
  return demo.page.evaluate('navigator.clipboard.readText()');
}

/** Runs the copied JavaScript, unchanged, in a project that holds the visitor's files. */
async function runSample(demo) {
  writeFileSync(join(project, 'main.mjs'), await copiedCode(demo, 'JavaScript'));
  return execFileSync(process.execPath, ['main.mjs'], { cwd: project, encoding: 'utf8' }).trim();
}

test('your PNG: a dropped sheet is cut, and the copied code gives the answer on screen', async (t) => {
  const demo = await Demo.open(t, 'yours');
  const image = imageOf(['#...5555', '....5555', '....555#']);
  const name = '<img src=x onerror="throw 1">é??%20\\.png';
  await demo.shows('solid');
  writeFileSync(join(project, name), pngOf(image));
  await demo.dropFile(name, pngOf(image));
  await demo.shows('solid', '13');
  assert.equal(await demo.root.locator('#file-name').innerText(), name);
  await demo.root.getByLabel('Columns').fill('2');
  await demo.root.getByLabel('Frame').fill('1');
  await demo.shows('solid', '12');

  await demo.drag([115, 20], [-105, -60]);
  await demo.shows('pixels', 'hit');
  assert.equal(await runSample(demo), 'hit');
  await demo.root.getByLabel('Threshold').fill('5');
  await demo.shows('solid', '1');
  await demo.shows('pixels', 'miss');
  assert.equal(await runSample(demo), 'miss');

  const flags = ['-std=c11', '-Wall', '-Werror', '-fsyntax-only', '-Iinclude', '-xc', '-'];
  execFileSync('cc', flags, { cwd: ROOT, input: await copiedCode(demo, 'C') });
  assert.match(await copiedCode(demo, 'Python'), /\(columns=2, rows=1\), threshold=5\)\[1\]/);
  assert.equal(await demo.page.locator('img').count(), 0);
});

test('your PNG: a bad file or grid gets a message, and the last sprite stays', async (t) => {
  const demo = await Demo.open(t, 'yours');
  const ring = join(ROOT, 'art/ring.png');
  const solid = await demo.shows('solid');
  await demo.dropFile('<b>notes</b>.png', Buffer.from('these are words, and no picture at all'));
  await complains(demo, '<b>notes</b>.png: this is not a PNG');
  await demo.dropFile('cut.png', readFileSync(ring).subarray(0, 30));
  await complains(demo, 'cut.png: this PNG is damaged');
  for (const [field, value, message] of [
    ['Columns', '5', 'bat_sheet.png is 288 pixels wide, which does not make 5 equal columns.'],
    ['Columns', '', 'Columns must be a whole number from 1 to 4096.'],
    ['Columns', '1.5', 'Columns must be a whole number from 1 to 4096.'],
    ['Margin', '-1', 'Margin must be a whole number from 0 to 4096.'],
    ['Margin', '30', 'pixels high, which does not make a row with margin 30 and spacing 0.'],
  ]) {
    await demo.root.getByLabel('Columns').fill('6');
    await demo.root.getByLabel(field).fill(value);
    await complains(demo, message);
  }
  await demo.shows('solid', solid);
  await demo.root.locator('#file').setInputFiles(ring);
  await demo.shows('solid', hm.maskFromImage(readPng(ring)).count.toLocaleString('en'));
  assert.equal(await demo.root.locator('#problem').isHidden(), true);
});

test('your PNG: after a push, every language has the place on screen, and misses', async (t) => {
  const demo = await Demo.open(t, 'yours');
  copyFileSync(join(ROOT, 'art/bat_sheet.png'), join(project, 'bat_sheet.png'));
  await demo.shows('pixels', 'hit');
  await demo.press('e');
  await demo.click('Push it clear');
  await demo.shows('pixels', 'miss');
  assert.equal(await runSample(demo), 'miss');
  const at = await demo.shows('at', /^-?\d+, -?\d+$/);
  assert.ok((await copiedCode(demo, 'C')).includes(`hm_pose_make(${at}, hm_radians(-10)`));
  assert.ok((await copiedCode(demo, 'Python')).includes(`make(${at}, angle=hm.radians(-10)`));
});

test('your PNG: neither a push with nowhere to go nor a window of no size moves a piece', async (t) => {
  const demo = await Demo.open(t, 'yours');
  await demo.shows('solid');
  await demo.dropFile('wall.png', pngOf(imageOf(Array(100).fill('#'.repeat(100)))));
  await demo.shows('solid', '10,000');
  await demo.root.getByLabel('Scale').fill('12');
  await demo.click('Circle');
  await demo.click('Push it clear');
  await demo.root.getByText('no clear place on the stage').waitFor();
  await demo.shows('at', '115, 20');

  for (const size of [{ width: 1, height: 1 }, demo.page.viewportSize()]) {
    await demo.page.setViewportSize(size);
    await demo.drawn();
  }
  await demo.shows('at', '115, 20');
});

test('your PNG: the page works after leaving the site and coming Back', async (t) => {
  const demo = await Demo.open(t, 'yours');
  const solid = await demo.shows('solid');
  await demo.dropFile('five.png', pngOf(imageOf(['#####'])));
  await demo.root.getByLabel('Columns').fill('5');
  await demo.shows('solid', '1');
  await demo.page.goto('about:blank');
  await demo.page.goBack();
  await demo.shows('solid', solid);
  assert.equal(await demo.root.getByLabel('Columns').inputValue(), '6');
  assert.match(await copiedCode(demo, 'C'), /bat_sheet\.png/);
  assert.equal(await demo.root.locator('#problem').isHidden(), true);
});

test('your PNG: moving a 2048² image makes nothing of its size', async (t) => {
  const demo = await Demo.open(t, 'yours');
  await demo.shows('solid');
  await demo.page.evaluate(async () => {
    const context = new OffscreenCanvas(2048, 2048).getContext('2d');
    context.fillRect(24, 24, 2000, 2000);
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([await context.canvas.convertToBlob()], 'large.png'));
    document.dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
  await demo.shows('solid', '4,000,000');
  await demo.shows('pixels', 'hit');
  // Work is counted in pixels, since a time would depend on the machine.
  await demo.page.evaluate(() => {
    const { prototype } = CanvasRenderingContext2D;
    window.largest = 0;
    for (const name of ['drawImage', 'putImageData', 'createImageData', 'getImageData']) {
      const call = prototype[name];
      prototype[name] = function (...args) {
        window.largest = Math.max(window.largest, this.canvas.width * this.canvas.height);
        return call.apply(this, args);
      };
    }
  });
  await demo.press('ArrowRight');
  await demo.shows('at', '-32, -20');
  const stagePixels = await demo.canvas.evaluate(({ width, height }) => width * height);
  assert.equal(await demo.page.evaluate('largest'), stagePixels);
  const { x, y } = await demo.onScreen([100, 10]);
  const pixel = await demo.page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  assert.deepEqual([...PNG.sync.read(pixel).data], [0xff, 0x4d, 0x79, 0xff]);
});
