import type { VNode } from 'preact';
import { hashTextToHex } from '../../../random/hash.ts';
import type { Game } from '../api/game-operations.ts';
import { words as boardWords } from '../board/words.ts';
import type { SavedGame } from '../saved/saved-games.ts';
import { Icon } from '../ui/icon.tsx';
import { ProofValues } from '../ui/proof-values.tsx';
import { words } from './words.ts';

const ICONS = { SEALED: 'lock', KEPT: 'check', LATE: 'check', BROKEN: 'cross' } as const;

type Proof = keyof typeof ICONS;

function prove({ secret, salt }: Game, commitment: string, seenInPlay: boolean): Proof {
  if (secret === null) return 'SEALED';
  if (hashTextToHex(`${secret.text}:${salt}`) !== commitment) return 'BROKEN';
  return seenInPlay ? 'KEPT' : 'LATE';
}

interface Props {
  readonly game: Game;
  readonly saved?: Pick<SavedGame, 'commitment' | 'seenInPlay'>;
}

export function Commitment({ game, saved }: Props): VNode {
  const { commitment } = saved ?? game;
  const proof = prove(game, commitment, saved?.seenInPlay ?? false);
  const values = [
    [words.commitment, commitment],
    [boardWords.secret, game.secret?.text],
    [words.salt, game.salt],
  ] as const;
  return (
    <details class="proof" data-proof={proof}>
      <summary>
        <Icon name={ICONS[proof]} />
        {words.proofs[proof]}
      </summary>
      <p class="quiet">{words.proofMethod}</p>
      <ProofValues values={values} />
    </details>
  );
}
