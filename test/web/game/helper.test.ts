import { expect } from 'vitest';
import { LETTER_EXAMPLE, PLAIN_EXAMPLE } from '../../../src/web/page/board/help-examples.ts';
import { ask } from '../../support/live.ts';
import {
  accessibilityViolations,
  alerted,
  button,
  doubleTap,
  draftRow,
  moveUnder,
  PHONE,
  pick,
  playedRows,
  secondTab,
  seen,
  test,
} from '../support.ts';

async function score(variant, secret, guess) {
  const answer = await ask(
    `query ($variant: Variant!, $secret: CodeInput!, $guess: CodeInput!) {
      score(rules: { variant: $variant }, secret: $secret, guess: $guess) { black white purple }
    }`,
    { variant, secret, guess },
  );
  return answer.score;
}

async function giveMarks(page, marks) {
  for (const [name, count] of Object.entries(marks)) {
    await page.getByRole('spinbutton', { name }).fill(String(count));
  }
  await button(page, 'Save').click();
}

async function enterRow(page, code, marks) {
  await pick(page, code);
  await button(page, 'Enter marks').click();
  await giveMarks(page, marks);
}

test('its advice cracks a code on a real board', async ({ visit }) => {
  const page = await visit('#/helper');
  await page.getByRole('radio', { name: 'SuperMeisterMind' }).check();
  await seen(page, '65,536 codes remain.');
  let marks = { black: 0 };
  do {
    await page.getByRole('button', { name: 'Use this guess' }).click();
    marks = await score(
      'SUPER_MEISTER_MIND',
      { text: 'D3 C1 C2 D1' },
      { text: await draftRow(page) },
    );
    await button(page, 'Enter marks').click();
    await giveMarks(page, marks);
  } while (marks.black < 4);
  await seen(page, 'Cracked!');
  expect((await playedRows(page)).at(-1)).toContain('D blue, C red, C green, D red');
});

test('it points at a mis-scored row, which can be corrected or removed', async ({ visit }) => {
  const page = await visit('#/helper');
  await enterRow(page, 'red red green green', { black: 1 });
  await seen(page, '256 codes remain.');
  await enterRow(page, 'red blue yellow orange', { black: 3, white: 1 });
  expect(await alerted(page)).toContain('Check row 2:');
  expect((await playedRows(page)).map((row) => row.includes('mis-scored'))).toEqual([false, true]);

  await page.reload();
  await button(page, 'Change row 2').click();
  await giveMarks(page, { white: 0 });
  await seen(page, /\d+ codes remain\./);
  await button(page, 'Change row 2').click();
  await button(page, 'Remove this row').click();
  await seen(page, '256 codes remain.');
});

test('after a winning row it names the mis-scored one, with its right marks', async ({ visit }) => {
  const page = await visit('#/helper');
  await enterRow(page, 'red red green green', { black: 1 });
  await enterRow(page, 'red green blue yellow', { black: 4 });
  expect(await alerted(page)).toBe(
    'Row 1 should have 1 black, 1 white. Or a peg in row 2 is wrong.',
  );
  expect((await playedRows(page)).map((row) => row.includes('mis-scored'))).toEqual([true, false]);
  await button(page, 'Correct the marks').click();
  await seen(page, 'Cracked!');
});

test('a double tap on "Enter marks" leaves the dialog open', async ({ visit }) => {
  const page = await visit('#/helper', { ...PHONE, viewport: { width: 390, height: 720 } });
  await pick(page, 'red red green green', 'tap');
  await doubleTap(button(page, 'Enter marks'), (spot) => moveUnder(button(page, 'Save'), spot));
  await button(page, 'black: more').tap();
  await button(page, 'Save').tap();
  expect(await playedRows(page)).toEqual(['Row 1: red, red, green, green. 1 black, 0 white.']);
});

test('marks are saved as they were typed, unless they are too many', async ({ visit }) => {
  const page = await visit('#/helper');
  await enterRow(page, 'red green blue yellow', { black: 2, white: 2 });
  await button(page, 'Change row 1').click();
  await page.keyboard.type('3\n');
  expect(await alerted(page)).toBe('These are too many marks. A row earns 4 at most.');
  await page.keyboard.press('Tab');
  await page.keyboard.type('0\n');
  expect(await playedRows(page)).toEqual(['Row 1: red, green, blue, yellow. 3 black, 0 white.']);
});

test('a wrong peg is changed in place, by pointer or by keys', async ({ visit }) => {
  const page = await visit('#/helper');
  await enterRow(page, 'red red green green', { black: 1 });
  await pick(page, 'pink');
  await button(page, 'Change peg 2 of row 1: red').click();
  expect(await accessibilityViolations(page)).toEqual([]);
  await pick(page, 'blue');
  await button(page, 'Save').click();
  expect(await playedRows(page)).toEqual(['Row 1: red, blue, green, green. 1 black, 0 white.']);
  expect(await draftRow(page)).toBe('pink, empty, empty, empty');

  for (const last of ['Escape', 'Enter']) {
    expect((await playedRows(page))[0]).toContain('red, blue');
    await button(page, 'Change row 1').press('Enter');
    await button(page, 'Change pegs').press('Enter');
    await page.keyboard.type('4');
    await page.keyboard.press(last);
  }
  expect((await playedRows(page))[0]).toContain('yellow, blue, green, green');
});

test('removing a row, starting over and other rules are undone, after a reload too', async ({
  visit,
}) => {
  const page = await visit('#/helper');
  await enterRow(page, 'red red green green', { black: 1 });
  await enterRow(page, 'red blue blue blue', { black: 1 });
  const both = await playedRows(page);
  await button(page, 'Change row 1').click();
  await button(page, 'Remove this row').click();
  await button(page, 'Start over').click();
  await page.getByRole('radio', { name: 'SuperMeisterMind' }).check();
  await seen(page, '65,536 codes remain.');
  await page.reload();

  await button(page, 'Undo').click();
  await seen(page, '1,296 codes remain.');
  await button(page, 'Undo').click();
  expect(await playedRows(page)).toHaveLength(1);
  await button(page, 'Undo').click();
  expect(await playedRows(page)).toEqual(both);

  await page.getByRole('radio', { name: 'SuperMeisterMind' }).check();
  await seen(page, '65,536 codes remain.');
  await page.keyboard.type('a1a1a1a1\n\n');
  await expect.poll(() => playedRows(page)).toHaveLength(1);
  await page.getByRole('radio', { name: 'Classic' }).check();
  await expect.poll(() => playedRows(page)).toEqual(both);
});

test('two tabs add to one board, and neither overwrites the other', async ({ visit }) => {
  const first = await visit('#/helper');
  const second = await secondTab(first);
  await pick(second, 'blue blue blue blue');
  await button(second, 'Enter marks').click();
  await enterRow(first, 'red red red red', { black: 1 });
  await expect.poll(() => playedRows(second)).toHaveLength(1);
  await giveMarks(second, { black: 2 });
  await expect.poll(() => playedRows(first)).toHaveLength(2);

  await button(second, 'Change row 2').click();
  await button(first, 'Change row 1').click();
  await button(first, 'Remove this row').click();
  await expect.poll(() => playedRows(second)).toHaveLength(1);
  await giveMarks(second, { black: 3 });
  await expect
    .poll(() => playedRows(first))
    .toEqual(['Row 1: blue, blue, blue, blue. 3 black, 0 white.']);
});

test('the examples in the help are scored as the server scores them', async () => {
  const examples = { CLASSIC: PLAIN_EXAMPLE, SUPER_MEISTER_MIND: LETTER_EXAMPLE };
  for (const [variant, { secret, guess, earned }] of Object.entries(examples)) {
    const count = (mark) => earned.filter((each) => each === mark).length;
    expect(await score(variant, { pegs: secret }, { pegs: guess })).toEqual({
      black: count('black'),
      white: count('white'),
      purple: count('purple'),
    });
  }
});

test('Undo and Start over end the edit of a row, and neither remove nor invent another', async ({
  visit,
}) => {
  const page = await visit('#/helper');
  await enterRow(page, 'red red green green', { black: 1 });
  await enterRow(page, 'red blue blue blue', { black: 1 });
  const both = await playedRows(page);
  await button(page, 'Change peg 1 of row 1: red').click();
  await pick(page, 'pink');
  await button(page, 'Undo').click();
  expect(await playedRows(page)).toEqual(both);

  await button(page, 'Change peg 1 of row 1: red').click();
  await button(page, 'Start over').click();
  expect(await draftRow(page)).toBe('empty, empty, empty, empty');
  await enterRow(page, 'pink pink pink pink', { black: 0 });
  expect(await playedRows(page)).toEqual(['Row 1: pink, pink, pink, pink. 0 black, 0 white.']);

  await pick(page, 'blue green');
  await page.reload();
  expect(await draftRow(page)).toBe('blue, green, empty, empty');
});

test('a wrong peg in the winning row is not blamed on the marks of two right rows', async ({
  visit,
}) => {
  // The secret is red green blue yellow.
  const page = await visit('#/helper');
  await enterRow(page, 'yellow yellow yellow yellow', { black: 1 });
  await enterRow(page, 'pink pink pink pink', { black: 0 });
  await enterRow(page, 'red green blue pink', { black: 4 });
  await expect.poll(() => alerted(page)).toMatch(/^Check the pegs of row 3: /);
  const suspects = (await playedRows(page)).map((row) => row.includes('mis-scored'));
  expect(suspects).toEqual([false, false, true]);

  await button(page, 'Change pegs').click();
  await pick(page, 'red green blue yellow');
  await button(page, 'Save').click();
  await seen(page, 'Cracked!');
});
