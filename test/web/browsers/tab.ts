// biome-ignore-all lint/performance/useDomNodeTextContent: only text that is shown counts
import { setTimeout } from 'node:timers/promises';
import { expect, inject, test as plainTest } from 'vitest';
import { origin } from '../../support/live.ts';
import { openFirefox } from './firefox.ts';
import { openWebKit } from './webkit.ts';

/** WebDriver's code for the Enter key. */
export const ENTER = '\uE007';

/** A tab in a browser that Playwright cannot drive. Its clicks and keys are real input events. */
class Tab {
  constructor(driver) {
    this.driver = driver;
  }

  /** Runs a function in the page. Its arguments and its result travel as JSON. */
  async evaluate(run, ...args) {
    const expression = `JSON.stringify((${run})(...${JSON.stringify(args)}) ?? null)`;
    return JSON.parse(await this.driver.evaluate(expression));
  }

  async open(address = '') {
    await this.driver.navigate(new URL(address, origin).href);
    await this.evaluate(noteFaults);
  }

  async reload() {
    await this.driver.reload();
    await this.evaluate(noteFaults);
  }

  async sees(text) {
    await expect.poll(() => this.evaluate(() => document.body.innerText)).toContain(text);
  }

  /** Clicks the button, link or field with this name, once it is there and enabled. */
  async click(name) {
    let point = null;
    const find = async () => (point = await this.evaluate(middleOf, name));
    await expect.poll(find, { message: `"${name}" can be clicked` }).not.toBeNull();
    // The page would take a quick second click on the same spot for half of a double tap.
    if (Math.hypot(point.x - this.clicked?.x, point.y - this.clicked?.y) < 40)
      await setTimeout(450);
    this.clicked = point;
    const actions = [
      { type: 'pointerMove', ...point },
      { type: 'pointerDown', button: 0 },
      { type: 'pointerUp', button: 0 },
    ];
    await this.driver.perform([{ type: 'pointer', id: 'mouse', actions }]);
  }

  async type(keys) {
    const actions = [...keys].flatMap((value) => [
      { type: 'keyDown', value },
      { type: 'keyUp', value },
    ]);
    await this.driver.perform([{ type: 'key', id: 'keyboard', actions }]);
  }
}

/** Runs in the page. The errors that it records survive a reload. */
function noteFaults() {
  const record = (error) => {
    sessionStorage.errors = `${sessionStorage.errors ?? ''}${error}\n`;
  };
  addEventListener('error', ({ message }) => record(message));
  addEventListener('unhandledrejection', ({ reason }) => record(reason));
  addEventListener('securitypolicyviolation', ({ violatedDirective }) => record(violatedDirective));
}

/** Runs in the page. Null unless a click there would reach the control. */
function middleOf(name) {
  const control = [...document.querySelectorAll('button, a, summary, input')].find((each) => {
    const label = each.getAttribute('aria-label') ?? (each.labels?.[0] ?? each).innerText;
    return label.trim() === name && each.getClientRects().length > 0;
  });
  if (!control || control.matches(':disabled, [aria-disabled=true]')) return null;
  control.scrollIntoView({ block: 'center', behavior: 'instant' });
  const { left, top, width, height } = control.getBoundingClientRect();
  const [x, y] = [Math.round(left + width / 2), Math.round(top + height / 2)];
  return control.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}

const BROWSERS = [
  ['Firefox', openFirefox, [inject('firefox')]],
  ['WebKitGTK', openWebKit, [inject('webkitDriver'), inject('xvfb')]],
];

/**
 * Runs a test in each browser, with a tab of a new profile. It also fails on an uncaught error or a
 * breach of the content security policy, from the moment that the page has loaded.
 */
export function testInEachBrowser(title, body) {
  for (const [name, open, programs] of BROWSERS) {
    plainTest(`in ${name}, ${title}`, async ({ skip }) => {
      skip(programs.includes(null), `${name} cannot be run here`);
      const tab = new Tab(await open(...programs));
      await body(tab);
      expect(await tab.evaluate(() => sessionStorage.errors)).toBeNull();
    });
  }
}
