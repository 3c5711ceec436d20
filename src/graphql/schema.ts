import type { GraphQLSchema } from 'graphql';
import { builder } from './builder.ts';
import './date-time.ts';
import './game.ts';
import './moves.ts';
import './rules.ts';
import './feedback.ts';
import './solver.ts';
import './dice.ts';

// Unsorted, since the order of colours and of abilities has meaning.
export const schema: GraphQLSchema = builder.toSchema({ sortSchema: false });
