import { readdirSync } from 'node:fs';
import { expect } from 'vitest';
import { test } from '../support/browser.ts';
import { endpoint, origin } from '../support/live.ts';

test('a person rolls a character and plays a game in GraphiQL, pasting nothing', async ({
  browser,
}) => {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  const requested = [];
  const complaints = [];
  page.on('request', (request) => requested.push(request.url()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (line) => line.type() === 'error' && complaints.push(line.text()));
  await page.goto(endpoint);

  const shown = async (part) =>
    (await page.locator(`${part} .view-lines`).innerText()).replace(/\s+/g, ' ');
  async function run(name, expected) {
    await page.locator('.graphiql-tab-button').getByText(name, { exact: true }).click();
    await expect.poll(() => shown('.graphiql-query-editor')).toContain(name);
    await page
      .getByRole('button', { name: /^(Run|Execute)/ })
      .first()
      .click();
    await expect.poll(() => shown('.result-window')).toMatch(expected);
    return shown('.result-window');
  }

  await run('RollCharacter', /"strength": \{ "score": \d+/);
  const titles = await page.locator('.graphiql-tab-button').allInnerTexts();
  expect(titles).toHaveLength(readdirSync('schema/operations').length);
  expect(titles).not.toContain('<untitled>');
  await run('StartSuper', /"codeLength": 5/);
  await run('StartMeisterMind', /"letters": \[ "A"/);
  const [, commitment] = /"commitment": "(\w{16})/.exec(
    await run('StartClassic', /"guessesLeft": 12/),
  );
  const afterGuess = await run(
    'Guess',
    /"text": "red red green green" \}, "feedback": \{ "black": \d/,
  );
  // Once in 1,296 games that guess wins, and there is nothing left to give up.
  if (!afterGuess.includes('WON')) await run('GiveUp', new RegExp(`"GAVE_UP".*"${commitment}`));
  await run('Watch', /"gameUpdated".*"red red green green"/);

  expect(requested.filter((url) => !url.startsWith(origin) && !/^(data|blob):/.test(url))).toEqual(
    [],
  );
  expect(complaints).toEqual([]);
});
