// Prints what the odds of one expression take in a process that has run none of their code.
import assert from 'node:assert/strict';
import { oddsOf } from '../../src/dice/odds/odds.ts';

// By the clock: the process's CPU time would count the threads still compiling Node's own loader.
const start = performance.now();
assert.ok(oddsOf(process.argv[2]!).outcomes.length > 0);
console.log(String(performance.now() - start));
