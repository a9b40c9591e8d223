// Drives one demo of the playground as a visitor would.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { startBrowser } from '../../bindings/js/test/browser/chromium.js';
import { serveSite } from '../site.js';

export const phone = (width, height) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
});
const DESK = { viewport: { width: 1280, height: 900 } };

export const folder = mkdtempSync(join(tmpdir(), 'hitmask-'));
const site = await serveSite(folder, 0);
const openPage = await startBrowser('--disable-gpu');
after(async () => {
  await site.close();
  rmSync(folder, { recursive: true });
});

export class Demo {
  #touchTime = Date.now() / 1000;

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

  /** Waits for the page to draw, after which it has seen all input so far. */
  drawn() {
    return this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }

  click(name) {
    return this.page.getByRole('button', { name, exact: true }).click();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  get canvas() {
    return this.root.locator('.stage canvas');
  }

  /** Where a point lies on the screen, measured from the middle of a canvas `height` units tall. */
  async onScreen([x, y], canvas = this.canvas, height = 480) {
    await canvas.scrollIntoViewIfNeeded();
    const box = await canvas.boundingBox();
    const zoom = box.height / height;
    return { x: box.x + box.width / 2 + x * zoom, y: box.y + box.height / 2 + y * zoom };
  }

  async drag(from, to, ...stage) {
    const [start, end] = [await this.onScreen(from, ...stage), await this.onScreen(to, ...stage)];
    if (this.byTouch) return this.touch([[start], [end]]);
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 3 });
    await this.page.mouse.up();
  }

  /** Moves fingers by steps, each a list of their points, and lifts them once `held` is done. */
  async touch(steps, held = async () => {}) {
    const screen = await this.page.context().newCDPSession(this.page);
    const send = (type, points) =>
      screen.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: points.map((point, id) => ({ ...point, id })),
        // A second apart, or the browser would see a fling and spend the next tap on stopping it.
        timestamp: (this.#touchTime += 1),
      });
    for (const [i, points] of steps.entries()) await send(i ? 'touchMove' : 'touchStart', points);
    await held();
    await send('touchEnd', []);
  }

  async inView(locator) {
    const { y, height } = await locator.boundingBox();
    assert.ok(y >= 0 && y + height <= this.page.viewportSize().height, `${locator} is at ${y}`);
  }

  async dropFile(name, bytes) {
    const dataTransfer = await this.page.evaluateHandle(
      ([fileName, base64]) => {
        const transfer = new DataTransfer();
        transfer.items.add(
          new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], fileName),
        );
        return transfer;
      },
      [name, bytes.toString('base64')],
    );
    await this.page.dispatchEvent('h1', 'drop', { dataTransfer });
  }

  async fitsTheScreen() {
    const width = await this.page.evaluate('document.documentElement.scrollWidth');
    assert.equal(width, this.page.viewportSize().width);
  }
}
