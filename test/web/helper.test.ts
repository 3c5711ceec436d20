import { expect } from 'vitest';
import { LETTER_EXAMPLE, PLAIN_EXAMPLE } from '../../src/web/page/board/help-examples.ts';
import { ask } from '../support/live.ts';
import { alerted, button, draftRow, pick, playedRows, seen, test } from './table.ts';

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
