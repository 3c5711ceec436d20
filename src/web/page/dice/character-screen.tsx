import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Character, RollCharacters } from '../api/dice-operations.ts';
import { useQuery } from '../api/hooks.ts';
import { links } from '../route.ts';
import { announce } from '../ui/announcer.tsx';
import { Heading } from '../ui/heading.tsx';
import { FailureNotice } from '../ui/notice.tsx';
import { Stepper } from '../ui/stepper.tsx';
import { Replay, SeedAndRoll } from './seed.tsx';
import { describeCharacter, Sheet } from './sheet.tsx';
import { words } from './words.ts';

const LARGEST_PARTY = 100;

/** Opens on the roll that its link names, or else on a fresh one. */
export function CharacterScreen(linked: { size: number; seed?: string }): VNode {
  const [size, setSize] = useState(linked.size);
  const [seed, setSeed] = useState('');
  const [{ occasion, ...asked }, ask] = useState({ ...linked, occasion: 0 });
  const variables = { size: asked.size, seed: asked.seed || null, alone: asked.size === 1 };
  const { data, failure } = useQuery(RollCharacters, variables, occasion);
  const party = data?.rollCharacter ? [data.rollCharacter] : data?.rollParty;
  const first = party?.[0];

  function roll(event: Event): void {
    event.preventDefault();
    ask({ size, seed, occasion: occasion + 1 });
  }

  useEffect(() => {
    if (first) announce(`${words.character(1)}: ${describeCharacter(first)}`);
  }, [first]);

  return (
    <>
      <Heading title={words.characterTitle} large>
        {words.characterPitch}
      </Heading>
      <div class="columns dice">
        <div class="card stack">
          <form class="stack" onSubmit={roll}>
            <Stepper
              label={words.partySize}
              value={size}
              min={1}
              max={LARGEST_PARTY}
              onChange={setSize}
            />
            <SeedAndRoll seed={seed} onInput={setSeed} />
            <FailureNotice failure={failure} />
          </form>
          {party && <Replay seed={seedOf(party)} link={links.party(party.length, seedOf(party))} />}
        </div>
        <div class="sheets">
          {party?.map((character, index) => (
            <Sheet key={character.seed} number={index + 1} character={character} />
          ))}
        </div>
      </div>
    </>
  );
}

/** The first member of a party has the party's seed with `/1` added. */
function seedOf(party: readonly Character[]): string {
  const { seed } = party[0]!;
  return party.length === 1 ? seed : seed.slice(0, -'/1'.length);
}
