// Drives one demo of the playground as a visitor would.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { startBrowser } from '../../bindings/js/test/browser/chromium.js';
import { serveSite } from '../site.js';

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const REST_MS = 250;
const DESK = { viewport: { width: 1280, height: 900 } };

const folder = mkdtempSync(join(tmpdir(), 'hitmask-'));
const site = await serveSite(folder, 0);
const openPage = await startBrowser('--disable-gpu');
after(async () => {
  await site.close();
  rmSync(folder, { recursive: true });
});

export class Demo {
  /** Pages start paused, by asking for reduced motion, unless `options` says otherwise. */
  static async open(t, name, options = DESK) {
    const permissions = ['clipboard-read', 'clipboard-write'];
    const settings = { reducedMotion: 'reduce', permissions, ...options };
    return new Demo(await openPage(t, `${site.url}#${name}`, settings), name, options.hasTouch);
  }

  constructor(page, name, byTouch) {
    Object.assign(this, { page, byTouch, root: page.locator(`[data-demo=${name}]`) });
  }

  /** Waits until a readout has this text, or text that matches, and gives it. */
  async shows(name, wanted = /./) {
    const hasText = wanted instanceof RegExp ? wanted : new RegExp(`^${wanted}$`);
    const readout = this.root.locator(`[data-shows=${name}]`);
    await readout
      .filter({ hasText })
      .waitFor()
      .catch(async () => assert.fail(`${name} shows ${await readout.innerText()}, not ${wanted}`));
    return readout.innerText();
  }

  /** The numbers in a readout, once it matches. */
  async numbers(name, wanted) {
    const text = await this.shows(name, wanted);
    return text.split(', ').map((part) => Number(part.replaceAll(',', '')));
  }

  /** Waits until a readout's text is no longer this. */
  changesFrom(name, text) {
    return this.numbers(name, new RegExp(`^(?!${text}$).`));
  }

  /** Where a point lies on the screen, measured from the middle of a canvas `height` units tall. */
  async onScreen([x, y], canvas = this.root.locator('.stage canvas'), height = 480) {
    await canvas.scrollIntoViewIfNeeded();
    const box = await canvas.boundingBox();
    const zoom = box.height / height;
    return { x: box.x + box.width / 2 + x * zoom, y: box.y + box.height / 2 + y * zoom };
  }

  async drag(from, to, ...stage) {
    const [start, end] = [await this.onScreen(from, ...stage), await this.onScreen(to, ...stage)];
    if (this.byTouch) return this.touch([start, end]);
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 3 });
    await this.page.mouse.up();
  }

  /** Moves a finger along points of the screen, and lifts it once `held` has finished. */
  async touch(points, held = async () => {}) {
    const screen = await this.page.context().newCDPSession(this.page);
    const send = (type, touchPoints) =>
      screen.send('Input.dispatchTouchEvent', { type, touchPoints });
    for (const [i, point] of points.entries()) await send(i ? 'touchMove' : 'touchStart', [point]);
    await held();
    // A finger that leaves at speed is a fling, and the browser spends the next tap on stopping it.
    await this.page.waitForTimeout(REST_MS);
    await send('touchEnd', []);
  }

  async dropFile(name, bytes) {
    const dataTransfer = await this.page.evaluateHandle(
      ([fileName, numbers]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(numbers)], fileName));
        return transfer;
      },
      [name, [...bytes]],
    );
    await this.page.dispatchEvent('h1', 'drop', { dataTransfer });
  }

  async fitsTheScreen() {
    const width = await this.page.evaluate('document.documentElement.scrollWidth');
    assert.equal(width, this.page.viewportSize().width);
  }
}
