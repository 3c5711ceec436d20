import { askAs, button, draftRow } from '../support.ts';

export const GAMES = '{ viewer { games { nodes { id status } } stats { played } } }';

const STATE = 'status rules { variant } turns { code { text } feedback { black white purple } }';

/** Starts a game from the lobby, and returns its id. */
export async function startGame(page) {
  await page.getByRole('link', { name: 'Gamemaster' }).click();
  await button(page, 'Start game').click();
  await draftRow(page);
  return /id=([^&]+)/.exec(page.url())[1];
}

/** The solver's next guess in a game of a browser's guest, or null once it is over. */
export async function adviceFor(page, id) {
  const { game } = await askAs(page, `query ($id: ID!) { game(id: $id) { ${STATE} } }`, { id });
  if (game.status !== 'PLAYING') return null;
  const { solve } = await askAs(
    page,
    `query ($rules: RulesInput, $turns: [TurnInput!]!) {
      solve(rules: $rules, turns: $turns) { guess { text } }
    }`,
    { rules: game.rules, turns: game.turns },
  );
  return solve.guess.text;
}

/** Wins a game as a browser's guest, and returns the rows that it took. */
export async function winThroughApi(page, id) {
  for (let rows = 0; ; rows++) {
    const text = await adviceFor(page, id);
    if (text === null) return rows;
    const guess =
      'mutation ($id: ID!, $text: String!) { guess(gameId: $id, code: { text: $text }) { replayed } }';
    await askAs(page, guess, { id, text });
  }
}
