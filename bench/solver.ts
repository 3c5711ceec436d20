// The solver's speed and strength, on one thread and in CPU time. A wrong answer ends the run.
// Usage: node bench/solver.ts
import { benchKnuthTree } from './solver/knuth-tree.ts';
import { benchLatency } from './solver/latency.ts';
import { benchStrength } from './solver/strength.ts';

benchKnuthTree();
benchLatency();
benchStrength();
