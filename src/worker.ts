import { createYoga } from 'graphql-yoga';
import { schema } from './graphql/schema.ts';
import { Games } from './storage/games.ts';

export { GameObject } from './storage/game-object.ts';

const yoga = createYoga({ schema, maskedErrors: false, logging: false });
export default {
  fetch: (request: Request, env: { GAMES: never }) =>
    yoga.fetch(request, {
      games: new Games(env.GAMES),
      meter: { admit: async () => {}, spend() {} },
    }),
};
