// Dice and odds beside their peers, in process CPU time. Run it alone with `node bench/dice.ts`.
import { compareOdds } from './dice/odds.ts';
import { timeOtherOdds } from './dice/other-odds.ts';
import { compareRolling } from './dice/rolling.ts';

compareOdds();
compareRolling();
timeOtherOdds();
