import { Refusal } from '../../src/refusal.ts';

/** The message and extensions of the refusal that `action` must throw. */
export function thrownBy(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof Refusal) return { message: error.message, ...error.extensions };
    throw error;
  }
  throw new Error('Expected a refusal, and there was none');
}
