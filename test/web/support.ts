import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, onTestFinished } from 'vitest';
import { startLocalServer } from '../../src/local/server.ts';
import { test as browserTest, closeProfile } from '../support/browser.ts';
import { ask, origin } from '../support/live.ts';

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };
export const DESKTOP = { viewport: { width: 1280, height: 900 } };

/**
 * Runs in the page. A test presses faster than a person, and at a speed that depends on the
 * machine's load, so the page is told that a set time has passed between any two presses.
 */
function pacePresses() {
  let time = 0;
  addEventListener(
    'pointerdown',
    () => {
      time += window.pressGapMs ?? 1000;
    },
    true,
  );
  Object.defineProperty(PointerEvent.prototype, 'timeStamp', { get: () => time });
}

/**
 * Tests that get `visit`, which opens the page as a new person. Each also fails on an uncaught
 * error, a violation of the content security policy, or a request to another origin.
 */
export const test = browserTest.extend({
  visit: async ({ browser }, use) => {
    const contexts = [];
    const errors = [];
    await use(async (address = '', { prepare, ...options } = {}) => {
      const context = await browser.newContext({
        ...DESKTOP,
        locale: 'en-GB',
        reducedMotion: 'reduce',
        // Only the tests of the installed page pay for filling its cache.
        serviceWorkers: 'block',
        permissions: ['clipboard-read', 'clipboard-write'],
        ...options,
      });
      contexts.push(context);
      await context.exposeFunction('reportViolation', (directive) => errors.push(directive));
      await context.addInitScript(() =>
        addEventListener('securitypolicyviolation', (event) =>
          window.reportViolation(event.violatedDirective),
        ),
      );
      await context.addInitScript(pacePresses);
      const { host, href } = new URL(address, origin);
      const checkHost = (url) => new URL(url).host === host || errors.push(url);
      context.on('page', (tab) => {
        tab.on('pageerror', (error) => errors.push(error.stack ?? error.message));
        tab.on('request', (request) => checkHost(request.url()));
        tab.on('websocket', (socket) => checkHost(socket.url()));
      });
      const page = await context.newPage();
      await prepare?.(page);
      await page.goto(href);
      return page;
    });
    await Promise.all(contexts.map(closeProfile));
    expect(errors).toEqual([]);
  },
});

/** The origin of a server of this test's own, with other settings or with nobody else on it. */
export async function ownServer(settings = {}) {
  const server = startLocalServer({ settings });
  onTestFinished(() => server.dispose());
  return (await server.ready).origin;
}

/** The guest that a browser has become: `{ key, player: { id, alias } }`, or null. */
export const guestOf = (page) =>
  page.evaluate(() => JSON.parse(localStorage.getItem('gamemaster:page:guest')));

/** Asks the API as a page's guest, or as one given by `{ origin, key }`. It must succeed. */
export async function askAs(guest, query, variables = {}) {
  const { key } = guest.key ? guest : await guestOf(guest);
  const response = await fetch(new URL('graphql', guest.origin ?? guest.url()), {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      authorization: `Bearer ${key}`,
    },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = await response.json();
  expect(errors).toBeUndefined();
  return data;
}

/** A game whose secret the test knows, so that nothing depends on luck. */
export async function hiddenGame(secret, rules = {}) {
  const { startGame } = await ask(
    `mutation ($rules: RulesInput, $secret: String!) {
      startGame(rules: $rules, secret: { text: $secret }) { game { id commitment } token ownerToken }
    }`,
    { rules, secret },
  );
  const { game, token, ownerToken } = startGame;
  const { id, commitment } = game;
  return {
    id,
    commitment,
    token,
    ownerToken,
    playLink: `#/play?id=${id}&token=${token}`,
    watchLink: `#/watch?id=${id}`,
    guess: (text, turn) =>
      ask(
        `mutation ($id: ID!, $token: String!, $text: String!, $turn: Int) {
          guess(gameId: $id, token: $token, code: { text: $text }, turn: $turn) { replayed }
        }`,
        { id, token, text, turn },
      ),
    read: async () =>
      (await ask('query ($id: ID!) { game(id: $id) { status hintsTaken } }', { id })).game,
    async rows() {
      const read = await ask('query ($id: ID!) { game(id: $id) { turns { code { text } } } }', {
        id,
      });
      return read.game.turns.map(({ code }) => code.text);
    },
  };
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const seen = (page, text) => page.locator('main').getByText(text).first().waitFor();
export const heard = (page) => page.getByRole('log').innerText();
export const alerted = (page) => page.getByRole('alert').innerText();

const labels = (locator) => locator.evaluateAll((all) => all.map((each) => each.ariaLabel));

/** The played rows, as a screen reader names them. */
export const playedRows = (page) => labels(page.locator('.played'));

export const pendingRows = (page) => labels(page.locator('.pending'));
export const secretShown = (page) =>
  page.locator('.secret-row [role=img]').getAttribute('aria-label');
export const listedGames = (page) => page.locator('.recent li').allInnerTexts();

/** The figures on the screen, by their names. */
export async function figuresIn(page) {
  const pairs = await page
    .locator('.figures > div')
    .evaluateAll((all) => all.map(({ children }) => [...children].map((it) => it.textContent)));
  return Object.fromEntries(pairs);
}

/** Goes to another screen, without a reload. */
export const go = (page, link) => page.evaluate((to) => location.assign(to), link);

/** Presses a button that asks first, and says yes. */
export async function confirm(page, name) {
  await button(page, name).click();
  await button(page.getByRole('dialog'), name).click();
}

/** Taps a control, and then, as the second half of a double tap, the same spot. */
export async function doubleTap(control, between = () => {}) {
  const page = control.page();
  await control.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await control.boundingBox();
  const spot = [x + width / 2, y + height / 2];
  await page.touchscreen.tap(...spot);
  await between(spot);
  await page.evaluate(() => Object.assign(window, { pressGapMs: 150 }) && null);
  await page.touchscreen.tap(...spot);
  await page.evaluate(() => delete window.pressGapMs);
}

/** Moves a control to the tapped position, where it could be on a screen of another size. */
export const moveUnder = (control, [x, y]) =>
  control.evaluate(
    (element, [x, y]) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      const translate = `${x - left - width / 2}px ${y - top - height / 2}px`;
      Object.assign(element.style, { translate, position: 'relative', zIndex: 9 });
    },
    [x, y],
  );

/** As when a person comes back from another tab or app. */
export const returnTo = (page) =>
  page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

/** Whether all of something is on the screen, with nothing over it. */
export const isFullyVisible = (locator) => () =>
  locator.evaluate((element) => {
    const { top, bottom, left, width } = element.getBoundingClientRect();
    const found = [top + 2, bottom - 2].map((y) => document.elementFromPoint(left + width / 2, y));
    return found.every((each) => element.contains(each));
  });

/** Makes every request for these operations fail, until the function that it returns is called. */
export async function cutOff(page, ...operations) {
  let isDown = true;
  for (const operation of operations) {
    await intercept(page, operation, (route) => (isDown ? route.abort() : route.fallback()));
  }
  return () => {
    isDown = false;
  };
}

export async function secondTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return tab;
}

export async function draftRow(page) {
  await page.locator('.draft').waitFor();
  return (await labels(page.locator('.slot'))).map((label) => label.split(': ')[1]).join(', ');
}

export const rowAppears = (page, number) =>
  page
    .locator('.played')
    .nth(number - 1)
    .waitFor();

/** Presses the palette's buttons for a code such as `red blue` or `A-red B-blue`. */
export async function pick(page, code, how = 'click') {
  for (const name of code.split(/[ -]/)) await button(page, name)[how]();
}

export async function playRow(page, code, how = 'click') {
  await pick(page, code, how);
  const before = (await playedRows(page)).length;
  await button(page, 'Guess')[how]();
  await rowAppears(page, before + 1);
}

/** What a copy button puts on the clipboard. */
export async function copied(page, name) {
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await button(page, name).click();
  const read = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(read).not.toBe('');
  return read();
}

/** Puts `handle(route, count)` between the page and the server, for one operation. */
export function intercept(page, operation, handle) {
  let count = 0;
  return page.route('**/graphql', (route) =>
    new RegExp(`^\\w+ ${operation}\\b`).test(route.request().postDataJSON().query)
      ? handle(route, ++count)
      : route.fallback(),
  );
}

/** Holds back the requests for an operation, until the function that it returns is called. */
export async function holdBack(page, operation) {
  const { promise, resolve } = Promise.withResolvers();
  await intercept(page, operation, (route) => promise.then(() => route.fallback()));
  return resolve;
}

export const SERVER_ERROR_RESPONSE = {
  json: {
    data: null,
    errors: [
      {
        message: 'Oops',
        extensions: { code: 'INTERNAL_SERVER_ERROR', reason: 'UNEXPECTED_ERROR' },
      },
    ],
  },
};

/** Leaves the page with HTTP alone, so that only a reply can tell it what happened. */
export const blockSockets = (page) => page.routeWebSocket(/graphql/, (socket) => socket.close());

export const LOOKS = {
  'a light phone in English': { ...PHONE, colorScheme: 'light' },
  'a dark phone in German': { ...PHONE, colorScheme: 'dark', locale: 'de-DE' },
  'a dark desktop in English': { ...DESKTOP, colorScheme: 'dark' },
  'a light desktop in German': { ...DESKTOP, colorScheme: 'light', locale: 'de-DE' },
};

/**
 * Waits for `selector`, expands all details, and checks that axe finds no violation and nothing
 * overflows.
 */
export async function checkScreen(page, selector) {
  await page.locator(selector).first().waitFor();
  await page.locator('summary').evaluateAll((all) => {
    for (const summary of all) summary.parentElement.open = true;
  });
  expect(await accessibilityViolations(page), selector).toEqual([]);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width, selector).toBe(page.viewportSize().width);
  expect.soft(await page.evaluate(tooWideWithLargeText), `${selector} with 200% text`).toEqual([]);
}

/** Runs in the page: with text twice as large, the innermost elements that pass the screen's edge. */
function tooWideWithLargeText() {
  const { style, clientWidth } = document.documentElement;
  style.fontSize = '200%';
  const isClipped = (element) =>
    element !== document.body &&
    (getComputedStyle(element.parentElement).overflowX !== 'visible' ||
      isClipped(element.parentElement));
  const wide = [...document.body.querySelectorAll('*')].filter((element) => {
    const { left, right, width } = element.getBoundingClientRect();
    const spill =
      getComputedStyle(element).overflowX === 'visible'
        ? Math.max(0, element.scrollWidth - element.clientWidth)
        : 0;
    return width > 1 && (left < -1 || right + spill > clientWidth + 1) && !isClipped(element);
  });
  const innermost = wide.filter(
    (element) => !wide.some((other) => other !== element && element.contains(other)),
  );
  style.fontSize = '';
  return innermost.slice(0, 5).map((element) => element.outerHTML.slice(0, 120));
}

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export async function accessibilityViolations(page) {
  // axe is evaluated directly, since the content security policy refuses a script tag.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
