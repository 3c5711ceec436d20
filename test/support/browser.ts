import { chromium } from 'playwright-core';
import { inject, test as plainTest } from 'vitest';

/** Tests that get a `browser`, or are skipped where there is no Chromium. */
export const test = plainTest
  .extend({
    browser: [
      // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's needs from this pattern
      async ({}, use) => {
        const browser = await chromium.launch({ executablePath: inject('chromium') });
        await use(browser);
        await browser.close();
      },
      { scope: 'file' },
    ],
  })
  .skipIf(inject('chromium') === null);
