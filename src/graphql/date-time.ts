import type { Instant } from '../mastermind/game.ts';
import { builder } from './builder.ts';

builder.scalarType('DateTime', {
  description: 'A moment in UTC, in ISO 8601 form, such as `2027-01-31T18:04:05.000Z`.',
  serialize: (instant: Instant): string => new Date(instant).toISOString(),
});
