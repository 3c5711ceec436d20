import './character.ts';
import './roll.ts';
import './odds.ts';
