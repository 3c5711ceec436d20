import { globSync, readFileSync } from 'node:fs';
import { getOperationAST, parse } from 'graphql';
import { expect, onTestFinished } from 'vitest';
import { startLocalServer } from '../../../src/local/server.ts';
import { test as browserTest, closeProfile } from '../../support/browser.ts';
import { endpoint } from '../../support/live.ts';

/** The examples, in the order of their paths. */
export const EXAMPLES = globSync('schema/operations/**/*.graphql')
  .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
  .map((path) => {
    const query = readFileSync(path, 'utf8');
    const { name, operation } = getOperationAST(parse(query));
    return { name: name.value, kind: operation, query };
  });

const fixture = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url), 'utf8'));

/** What release 0.1.0 stored, after StartClassic and a query of the user's own. */
export const STORED_0_1 = fixture('stored-0.1.json');

/** What release 0.2.0 stored, after two guests, two windows, a favourite and a collection. */
export const STORED_0_2 = fixture('stored-0.2.json');

export const OPERATOR_KEY = 'the-operator-key-of-the-playground-tests';

/** The headers that an example or a snippet asks for in a `# Headers:` comment, or ''. */
export function headersFor(query) {
  const headers = /^# Headers: (.*)/m.exec(query)?.[1].replace('<operator key>', OPERATOR_KEY);
  return headers ? JSON.stringify(JSON.parse(headers), null, 2) : '';
}

/** The playground's URL on a server that only the current test uses. */
export async function ownServer(settings) {
  const server = startLocalServer({ settings });
  onTestFinished(() => server.dispose());
  return `${(await server.ready).origin}/graphql`;
}

/** One window of the playground. */
class Playground {
  constructor(page) {
    this.page = page;
    this.list = page.getByRole('complementary', { name: 'Examples' });
    this.filledIn = page.getByRole('region', { name: 'Filled in' });
    this.runningWith = page.getByRole('region', { name: 'Running with' });
    this.player = this.filledIn.getByRole('combobox', { name: 'Player' });
  }

  async ready() {
    await this.page
      .locator('.graphiql-query-editor .view-line')
      .first()
      .waitFor({ state: 'attached' });
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  async secondWindow() {
    const page = await this.page.context().newPage();
    await page.goto(this.page.url());
    return new Playground(page).ready();
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** The whole text of an editor, as the DOM holds only the lines in view. */
  text(editor) {
    return this.page.evaluate((name) => {
      const models = globalThis.__MONACO.editor.getModels();
      return models.find(({ uri }) => uri.path.includes(name)).getValue();
    }, editor);
  }

  /** All of localStorage and sessionStorage, keys included, as one text. */
  stored() {
    return this.page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
  }

  tabs() {
    return this.page.locator('.graphiql-tab-button').allInnerTexts();
  }

  status() {
    return this.page.locator('.graphiql-status-bar-conn').innerText();
  }

  /** Pastes a text over the operation, the variables or the headers. */
  async write(text, editor = 'Operation') {
    const isTool = editor !== 'Operation';
    if (isTool) {
      const show = this.button('Show editor tools');
      if (await show.isVisible()) await show.click();
      await this.page.locator('.graphiql-editor-tool').getByText(editor, { exact: true }).click();
    }
    const part = isTool ? '.graphiql-editor-tool' : '.graphiql-query-editor';
    await this.page.locator(`${part} .monaco-editor:visible`).click();
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.page.keyboard.press(text === '' ? 'Delete' : 'ControlOrMeta+V');
    await expect.poll(() => this.text(editor.toLowerCase())).toBe(text);
  }

  /** Writes a named operation in a new tab. */
  async writeInNewTab(query) {
    await this.button('New tab').click();
    await this.write(query);
    await expect.poll(() => this.tabs()).toContain(getOperationAST(parse(query)).name.value);
  }

  async open(name) {
    await this.list.getByRole('button', { name, exact: true }).click();
    await expect.poll(() => this.text('operation')).toContain(` ${name}`);
  }

  /** Types the headers that the operation asks for, unless they are there already. */
  async writeHeadersFor(query) {
    const headers = headersFor(query);
    if ((await this.text('headers')) !== headers) await this.write(headers, 'Headers');
  }

  async result() {
    return JSON.parse((await this.text('response')) || 'null');
  }

  /** Runs the named example, or else what is in the editor, and returns its first result. */
  async run(name) {
    if (name) await this.open(name);
    // A run empties the result before its click returns.
    await this.page.getByRole('button', { name: /^Run/ }).first().click();
    await expect.poll(() => this.result()).not.toBeNull();
    return this.result();
  }

  /** The data of a run that must succeed. */
  async data(name) {
    const { data, errors } = await this.run(name);
    expect(errors, name).toBeUndefined();
    return data;
  }

  async refusal(name) {
    return (await this.run(name)).errors[0].message;
  }
}

/**
 * Tests that get `visit`, which opens the playground in a new browser profile. Each also fails on
 * an uncaught error, a violation of the content security policy, or a request to another host.
 */
export const test = browserTest.extend({
  visit: async ({ browser }, use) => {
    const contexts = [];
    const problems = [];
    await use(async ({ url = endpoint, stored = {}, prepare, ...options } = {}) => {
      const { origin } = new URL(url);
      const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
      const context = await browser.newContext({
        viewport: { width: 1280, height: 800 },
        permissions: ['clipboard-read', 'clipboard-write'],
        storageState: { cookies: [], origins: [{ origin, localStorage }] },
        ...options,
      });
      contexts.push(context);
      context.setDefaultTimeout(60_000);
      context.on('weberror', (event) => problems.push(event.error().stack || `${event.error()}`));
      context.on('console', (line) => /Security Policy/.test(line.text()) && problems.push(line));
      context.on('request', (request) => {
        if (!request.url().startsWith(origin)) problems.push(request.url());
      });
      const page = await context.newPage();
      await prepare?.(page);
      await page.goto(url);
      return new Playground(page).ready();
    });
    await Promise.all(contexts.map(closeProfile));
    expect(problems).toEqual([]);
  },
});

/** An operation that starts a game whose secret is known, so that nothing depends on luck. */
export const START_KNOWN =
  'mutation StartKnown { startGame(secret: { text: "6543" }) { token game { id } } }';
