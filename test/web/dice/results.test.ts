import { expect } from 'vitest';
import { ask } from '../../support/live.ts';
import { alerted, button, confirm, copied, go, heard, secondTab, seen, test } from '../support.ts';
import { diceIn, roll } from './rolling.ts';

const link = (dice, seed = 'gandalf') => `#/dice?${new URLSearchParams({ dice, seed })}`;

async function seedFor(critical) {
  const { rolls } = await ask(
    '{ rolls(dice: "1d20", count: 100, seed: "luck") { seed critical } }',
  );
  return rolls.find((each) => each.critical === critical).seed;
}

test('subtotals and the comment are shown, and a link keeps them', async ({ visit }) => {
  const page = await visit('#/dice');
  await roll(page, '2d6[fire] + 2d6[cold] - 1 # two bolts', 'gandalf');
  await expect.poll(() => heard(page)).toBe('2d6+2d6-1: Total 15, fire 7, cold 9, other -1');
  const replay = await visit(await copied(page, 'Copy link to replay'));
  await seen(replay, /fire\s*7\s*cold\s*9\s*other\s*-1/);
  await seen(replay, /^two bolts$/);
});

test('successes, failures, rerolls, explosions and criticals are marked', async ({ visit }) => {
  const page = await visit();
  const marked = {
    [link('4d6>=5f2')]: ['5 (success)', '2 (failure)', '3', '6 (success)'],
    [link('2d6ro2')]: ['5', '2 (rerolled)', '3'],
    [link('1d6!5')]: ['5 (exploded)', '2'],
    [link('1d20', await seedFor('SUCCESS'))]: ['20 (Critical success)'],
    [link('1d20', await seedFor('FAILURE'))]: ['1 (Critical failure)'],
  };
  for (const [address, dice] of Object.entries(marked)) {
    await go(page, address);
    await expect.poll(() => diceIn(page)).toEqual(dice);
  }
  await page.locator('.badge', { hasText: 'Critical failure' }).waitFor();
});

test('a dialect settles what is ambiguous, is kept, and does not change another’s link', async ({
  visit,
}) => {
  const page = await visit('#/dice');
  await roll(page, '4d6r1', 'gandalf');
  await page.getByRole('alert').waitFor();
  for (const [platform, notation] of [
    ['Roll20', '4d6rr1'],
    ['Foundry', '4d6ro1'],
  ]) {
    await page.getByRole('radio', { name: platform }).check();
    await button(page, 'Roll').click();
    await page.getByRole('heading', { name: notation }).waitFor();
    await seen(page, 'This roll:');
  }
  const friend = await visit(await copied(page, 'Copy link to replay'));
  await friend.getByRole('heading', { name: '4d6ro1' }).waitFor();

  await go(page, link('4d6>=5'));
  await expect.poll(() => heard(page)).toBe('4d6>=5: Total 2');
  await go(page, '#/dice');
  await page.getByRole('radio', { name: 'Foundry', checked: true }).waitFor();
});

test('every example rolls in its dialect, in German spelling too', async ({ visit }) => {
  const page = await visit('#/dice', { locale: 'de-DE' });
  await seen(page, 'Dieser Wurf:');
  for (const dialect of await page.getByRole('radio').all()) {
    await dialect.check();
    for (const example of await page.locator('.chips button').all()) {
      const before = page.url();
      await example.click();
      await expect.poll(() => page.url()).not.toBe(before);
    }
  }
  expect(await page.locator('.earlier li').count()).toBe(20);
});

test('rolls are kept through a reload and from two tabs, replay, and can be cleared', async ({
  visit,
}) => {
  const page = await visit('#/dice');
  await seen(page, 'This roll:');
  const kept = () =>
    page
      .locator('.earlier li')
      .evaluateAll((all) =>
        all.map((it) =>
          [...it.querySelectorAll('.typed, strong')].map((part) => part.textContent).join(' = '),
        ),
      );
  expect(await kept()).toEqual([]);
  const otherTab = await secondTab(page);
  await roll(page, '4d6kh3', 'gandalf');
  await expect.poll(kept).toHaveLength(1);
  await roll(otherTab, '2d6 # stab', 'gandalf');
  await expect.poll(kept).toHaveLength(2);
  await page.reload();
  await expect.poll(kept).toEqual(['2d6 # stab = 7', '4d6kh3 = 14']);
  await page.getByRole('link', { name: 'stab' }).click();
  await expect.poll(() => diceIn(page)).toEqual(['5', '2']);
  await confirm(page, 'Clear the list');
  expect(await kept()).toEqual([]);
});

test('the most dice that a roll can have give a total', async ({ visit }) => {
  const page = await visit(link('10000d6'));
  const { roll } = await ask('{ roll(dice: "10000d6", seed: "gandalf") { total } }');
  await expect.poll(() => heard(page)).toBe(`10000d6: Total ${roll.total.toLocaleString('en')}`);
  await seen(page, /too many dice to show|and 9,800 more/);
});

const REFUSED = {
  '1d4+1d20>=15': 'Ist die Summe gemeint',
  '1d20cs>19': 'Wähle Roll20 oder Foundry.',
  '+d20+5': 'Vorteil oder Nachteil',
  '6d6x5': 'x wird verschieden gelesen.',
  '4d6!!>=7': 'kann nie greifen',
  '1d8+@str': 'hat keinen Wert',
  '2d6>=7': 'Für die Summe schreib',
};

test('German names the cause of each refusal', async ({ visit }) => {
  const page = await visit('', { locale: 'de-DE' });
  for (const [dice, cause] of Object.entries(REFUSED)) {
    await go(page, link(dice));
    await expect.poll(() => alerted(page)).toContain(cause);
  }
});
