import './character.ts';
