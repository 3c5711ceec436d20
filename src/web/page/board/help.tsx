import type { VNode } from 'preact';
import { inLanguage } from '../language.ts';
import { type Example, LETTER_EXAMPLE, PLAIN_EXAMPLE } from './help-examples.ts';
import { MarkPlate, MarkView } from './marks.tsx';
import { CodeView } from './peg.tsx';
import { MARKS } from './rules.ts';
import { words } from './words.ts';

const help = inLanguage(
  {
    title: 'How to play',
    goal: 'Find the hidden code. Each guess earns marks, but they do not say which peg earned them.',
    black: 'the right peg in the right place.',
    white: 'a right peg in the wrong place.',
    purple: 'only with letters. Either the colour or the letter is right for this place.',
    earns: 'Earns',
    nothing: 'nothing',
    repeats:
      'A secret peg gives one black or white at most. The secret has one red, so the second red earns nothing.',
    letters: 'Black and white need both colour and letter. The green C has only its letter right.',
    copying: 'Tap an earlier peg to copy it, or a row’s number to copy the row.',
    keys: [
      ['1 – 9, 0', 'colour'],
      ['A – H', 'letter'],
      ['← →', 'move'],
      ['⌫', 'clear a peg'],
      ['↑', 'copy the peg above; again for earlier rows'],
      ['Shift ↑', 'copy the whole row'],
      ['Enter', 'confirm'],
    ],
    hintKeys: [
      ['?', 'take a hint'],
      ['↓', 'use the suggested guess'],
    ],
  },
  {
    title: 'So geht’s',
    goal: 'Finde den verdeckten Code. Jeder Versuch bringt Stifte, doch sie verraten nicht, für welchen Stecker.',
    black: 'der richtige Stecker am richtigen Platz.',
    white: 'ein richtiger Stecker am falschen Platz.',
    purple: 'nur mit Buchstaben. An diesem Platz stimmt entweder die Farbe oder der Buchstabe.',
    earns: 'Bringt',
    nothing: 'nichts',
    repeats:
      'Ein geheimer Stecker zählt höchstens einmal für Schwarz oder Weiß. Der Code hat nur ein Rot, also bringt das zweite nichts.',
    letters:
      'Für Schwarz und Weiß müssen Farbe und Buchstabe stimmen. Beim grünen C stimmt nur der Buchstabe.',
    copying: 'Tippe auf einen früheren Stecker oder die Nummer einer Reihe, um sie zu übernehmen.',
    keys: [
      ['1 – 9, 0', 'Farbe'],
      ['A – H', 'Buchstabe'],
      ['← →', 'Platz wählen'],
      ['⌫', 'Stecker entfernen'],
      ['↑', 'Stecker darüber übernehmen; nochmals für frühere Reihen'],
      ['Umschalt ↑', 'ganze Reihe übernehmen'],
      ['Enter', 'bestätigen'],
    ],
    hintKeys: [
      ['?', 'Tipp holen'],
      ['↓', 'vorgeschlagenen Versuch übernehmen'],
    ],
  },
);

/** Whether the screen is large enough to show the help beside the board. */
export const hasRoomForHelp = matchMedia('(width >= 820px) and (height >= 480px)').matches;

interface Props {
  readonly open?: boolean;
  readonly hasHints?: boolean;
  /**
   * Replaces the sentence about tapping an earlier row, for a screen on which a tap does not copy
   * it.
   */
  readonly tapping?: string;
}

export function Help({ open, hasHints = true, tapping = help.copying }: Props): VNode {
  return (
    <details class="card" open={open}>
      <summary>
        <h2>{help.title}</h2>
      </summary>
      <div class="stack help">
        <p>{help.goal}</p>
        <ul class="legend">
          {MARKS.map((mark) => (
            <li key={mark}>
              <MarkPlate mark={mark} />
              <span>
                <strong>{words.marks[mark]}:</strong> {help[mark]}
              </span>
            </li>
          ))}
        </ul>
        <ExampleView example={PLAIN_EXAMPLE} caption={help.repeats} />
        <ExampleView example={LETTER_EXAMPLE} caption={help.letters} />
        <p>{tapping}</p>
        <dl class="keys">
          {[...help.keys, ...(hasHints ? help.hintKeys : [])].map(([key, meaning]) => (
            <div key={key}>
              <dt>
                <kbd>{key}</kbd>
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      </div>
    </details>
  );
}

function ExampleView({ example, caption }: { example: Example; caption: string }): VNode {
  const spoken = example.earned.map((mark) => (mark ? words.marks[mark] : help.nothing));
  return (
    <figure class="example">
      <div class="board">
        <span>{words.secret}</span>
        <CodeView pegs={example.secret} />
        <span>{words.guess}</span>
        <CodeView pegs={example.guess} />
        <span>{help.earns}</span>
        <span class="marks" role="img" aria-label={spoken.join(', ')}>
          {example.earned.map((mark, at) => (
            <MarkView key={at} mark={mark} />
          ))}
        </span>
      </div>
      <figcaption class="quiet">{caption}</figcaption>
    </figure>
  );
}
