import SchemaBuilder from '@pothos/core';
import type { Instant } from '../mastermind/game.ts';
import type { Context } from './context.ts';

export const builder = new SchemaBuilder<{
  Context: Context;
  DefaultFieldNullability: false;
  Scalars: {
    ID: { Input: string; Output: string };
    DateTime: { Input: never; Output: Instant };
  };
}>({ defaultFieldNullability: false });

builder.queryType({ description: 'Reads games, scores codes, gives advice and rolls dice.' });
builder.mutationType({
  description: 'Plays games. Every move is safe to send again after a lost reply.',
});
builder.subscriptionType({ description: 'Follows games live, over WebSocket, SSE or multipart.' });
