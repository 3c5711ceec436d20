import { checkScreen, go, LOOKS, test } from '../support.ts';
import { alterAnswers, joinAs } from './support.ts';
import { openTable, roll, showPanel, typeRoll } from './table-screen-support.ts';

const MAX_NAME = 'Bartholomäus-Maximilian_von_Hohenzollern';

for (const [name, look] of Object.entries(LOOKS)) {
  test(`every state of a table fits ${name}, and axe finds no violation`, async ({ visit }) => {
    const gwen = await visit('#/tables', look);
    await gwen.locator('summary').click();
    await gwen.locator('.stepper input').fill('3');
    await gwen.locator('.choice input').nth(1).check();
    await checkScreen(gwen, '.stepper');
    const link = await openTable(gwen, 'The Sunken Keep of Donaudampfschifffahrtsgesellschaft');
    await checkScreen(gwen, '.invitation');

    const bob = await joinAs(visit, MAX_NAME, link, look);
    await showPanel(bob, 'party');
    await checkScreen(bob, '.own-character');
    await bob.locator('.own-character .primary').click();
    await bob.locator('.scores button').first().click();
    await checkScreen(bob, '.scores');
    await bob.locator('.own-character .primary').click();
    await showPanel(gwen, 'party');
    await checkScreen(gwen, '.member .scores');

    await showPanel(gwen, 'dice');
    await roll(gwen, '1d8[slashing]+2d6![fire]+3 # at the troll');
    await gwen.locator('.roll-form .check').click();
    await roll(gwen, '2d20kh1+5');
    await checkScreen(gwen, '.roll-result');
    await gwen.locator('.variables .field input').fill('proficiency_bonus_of_the_dwarven_cleric');
    await gwen.keyboard.press('Enter');
    await checkScreen(gwen, '.variables li');
    await showPanel(bob, 'dice');
    await typeRoll(bob, '1d2O');
    await checkScreen(bob, '.error-position');

    await alterAnswers(bob, 'ReadTable', ({ table }) => {
      for (const { roll } of table.log.nodes) if (roll) roll.total++;
    });
    await bob.reload();
    await checkScreen(bob, '.failed');
    await showPanel(bob, 'table');
    await checkScreen(bob, '.table-screen > .notice');
    await go(gwen, '#/tables');
    await checkScreen(gwen, '.rooms');
    await go(gwen, '#/tables?id=none');
    await checkScreen(gwen, '.narrow.card');
  });
}
