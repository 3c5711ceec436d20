import { expect } from 'vitest';
import { checkScreen, go, LOOKS, test } from '../support.ts';
import { createMatch, guess, hide, invitationOf } from './match-support.ts';
import { giveName, joinAs, submit } from './support.ts';

const MAX_NAME = 'Bartholomäus-Maximilian_von_Hohenzollern';

for (const [name, look] of Object.entries(LOOKS)) {
  test(`every state of a match fits ${name}, and axe finds no violation`, async ({ visit }) => {
    const ann = await visit('#/matches', look);
    await checkScreen(ann, '.variants');
    await createMatch(ann);
    await checkScreen(ann, '.invitation');

    const bob = await visit(`#/matches?invitation=${await invitationOf(ann)}`, look);
    await giveName(bob, MAX_NAME);
    await checkScreen(bob, '.preview');
    await submit(bob);
    await checkScreen(ann, '.single-row');
    await hide(ann, '1234');
    await checkScreen(ann, '.control-panel.verdict');
    await hide(bob, '5566');
    await guess(bob, '1122');
    await guess(ann, '5162');
    await checkScreen(ann, '.draft');
    const watcher = await visit(ann.url(), look);
    await checkScreen(watcher, '.played');

    await guess(ann, '5566');
    await guess(bob, '1234');
    await checkScreen(ann, '.round-list');
    await bob.locator('.card .buttons button').last().click();
    await checkScreen(bob, 'dialog');
    await bob.locator('dialog .primary').click();
    await checkScreen(ann, '.result');
    await go(ann, '#/matches');
    await checkScreen(ann, '.rooms');
    await go(ann, '#/matches?id=none');
    await checkScreen(ann, '.narrow.card');
  });
}

test('the largest board fits a German phone, upright and held sideways', async ({ visit }) => {
  const ann = await visit('#/matches', LOOKS['a dark phone in German']);
  await ann.locator('[name=variant]').last().check();
  await createMatch(ann, { rounds: 10 });
  const bob = await joinAs(visit, 'Bob', `#/matches?invitation=${await invitationOf(ann)}`);
  await checkScreen(ann, '.single-row');
  await hide(ann, 'a1b2c3d4e5f6');
  await ann.clock.setSystemTime(Date.now() + 73 * 3_600_000);
  await ann.reload();
  await checkScreen(ann, '.card > .primary');
  await hide(bob, 'g7g7g7g7g7g7');
  await guess(ann, 'a1b2c3d4e5g7');
  await checkScreen(ann, '.draft');

  await ann.setViewportSize({ width: 740, height: 360 });
  await guess(ann, 'a1b2c3d4g7g7');
  const isInView = async (selector) => {
    const { y, height } = await ann.locator(selector).boundingBox();
    return y >= 0 && y + height <= 360;
  };
  for (const part of ['.draft', '.control-buttons'])
    await expect.poll(() => isInView(part)).toBe(true);
  await checkScreen(ann, '.draft');
});
