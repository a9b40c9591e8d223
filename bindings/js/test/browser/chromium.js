// Starts the machine's Chromium for the tests of one file.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after } from 'node:test';
import { chromium } from 'playwright-core';

const PATIENCE_MS = 60_000;

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const paths = process.env.PATH.split(delimiter).flatMap((f) =>
    names.map((name) => join(f, name)),
  );
  return process.env.CHROMIUM ?? paths.find(existsSync) ?? assert.fail('no chromium: set CHROMIUM');
}

/** Gives a function that opens a page for a test, which fails if the page throws. */
export async function startBrowser(...args) {
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  after(() => browser.close());
  return async (t, url, options = {}) => {
    const page = await browser.newPage(options);
    const errors = [];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', (error) => errors.push(error.stack));
    t.after(async () => {
      await page.close();
      assert.deepEqual(errors, []);
    });
    await page.goto(url);
    return page;
  };
}
