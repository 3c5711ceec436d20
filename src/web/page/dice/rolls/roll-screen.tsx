import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Dialect, type Roll, RollDice, RollTotal } from '../../api/dice-operations.ts';
import { Failure } from '../../api/failure.ts';
import { useAsync } from '../../api/hooks.ts';
import { request } from '../../api/request.ts';
import type { ScreenProps } from '../../route.ts';
import { load, save } from '../../storage.ts';
import { announce } from '../../ui/announcer.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Heading } from '../../ui/heading.tsx';
import { DIALECTS, DialectPicker } from '../dialect-picker.tsx';
import { DiceError } from '../dice-error.tsx';
import { DiceField } from '../dice-field.tsx';
import { type Example, Examples } from '../examples.tsx';
import { LatestRoll } from '../latest-roll.tsx';
import { OddsCard } from '../odds/odds-card.tsx';
import { describeRoll, RollView } from '../roll-view.tsx';
import { Replay, SeedAndRoll } from '../seed.tsx';
import { localizeDice, words } from '../words.ts';
import { EarlierRolls, linkOf, saveRoll, type TypedDice } from './earlier-rolls.tsx';

const FIRST_ROLL = localizeDice('2d6+3');
const DIALECT_KEY = 'dialect';

const COMMON_EXAMPLES: readonly Example[] = [
  ['2d20kh1+5', 'advantage'],
  ['4d6kh3', 'bestThree'],
  [`1d8+2d6[${words.fire}]`, 'label'],
];

const EXAMPLES: Record<Dialect | 'NONE', readonly Example[]> = {
  NONE: [
    ['3d6!', 'exploding'],
    ['10d10>=8', 'successes'],
  ],
  ROLL20: [
    ['1d20cs>19', 'criticals'],
    ['10d10>8', 'successes'],
  ],
  FOUNDRY: [
    ['3d6x', 'exploding'],
    ['10d10cs>=8', 'successes'],
  ],
  AVRAE: [
    ['3d6e6', 'exploding'],
    ['2d6ro<3', 'rerolling'],
  ],
};

interface RollResult extends TypedDice {
  readonly roll: Roll;
  readonly hasTooManyDice?: boolean;
}

async function requestRoll(
  typed: TypedDice,
  seed: string | null,
  signal: AbortSignal,
): Promise<RollResult> {
  const variables = { ...typed, seed };
  try {
    return { ...typed, roll: (await request(RollDice, variables, { signal })).roll! };
  } catch (error) {
    if (!(error instanceof Failure) || error.details.reason !== 'TOO_COSTLY') throw error;
    // Thousands of dice can be rolled, but not listed in one answer.
    const { roll } = await request(RollTotal, variables, { signal });
    return { ...typed, roll: { ...roll!, dice: [] }, hasTooManyDice: true };
  }
}

/**
 * Dice from a link use the link's dialect, or none, and never the saved one. A link therefore rolls
 * the same for everyone.
 */
function firstDialect(linked: ScreenProps['parameters']): Dialect | null {
  const name = linked.dice ? linked.dialect?.toUpperCase() : load<Dialect>(DIALECT_KEY);
  return DIALECTS.find(([dialect]) => dialect === name)?.[0] ?? null;
}

/** Shows the roll that the URL describes, or an example roll if it has none. */
export function RollScreen({ parameters: linked }: ScreenProps): VNode {
  const [dice, setDice] = useState(linked.dice ?? FIRST_ROLL);
  const [dialect, setDialect] = useState(() => firstDialect(linked));
  const [seed, setSeed] = useState('');
  const [asked, ask] = useState({ typed: { dice, dialect }, seed: linked.seed, rollCount: 0 });
  const { data, failure, loading, retry } = useAsync(asked, async (signal) => {
    const result = await requestRoll(asked.typed, asked.seed || null, signal);
    if (asked.rollCount > 0) saveRoll(result, result.roll);
    return result;
  });

  function roll(expression: string): void {
    setDice(expression);
    ask({ typed: { dice: expression, dialect }, seed, rollCount: asked.rollCount + 1 });
  }

  function submit(event: Event): void {
    event.preventDefault();
    roll(dice);
  }

  function chooseDialect(next: Dialect | null): void {
    setDialect(next);
    save(DIALECT_KEY, next);
  }

  return (
    <>
      <Heading title={words.diceTitle} large>
        {words.dicePitch}
      </Heading>
      <div class="columns dice">
        <form class="card stack" onSubmit={submit}>
          <DiceField dice={dice} failure={failure} onInput={setDice} />
          {failure && <DiceError dice={asked.typed.dice} failure={failure} retry={retry} />}
          <Examples
            examples={[...COMMON_EXAMPLES, ...EXAMPLES[dialect ?? 'NONE']]}
            onChoose={roll}
          />
          <DialectPicker dialect={dialect} onChange={chooseDialect} />
          <SeedAndRoll seed={seed} onInput={setSeed} />
        </form>
        <LatestRoll isRolling={loading} wasAskedFor={asked.rollCount > 0 || Boolean(linked.dice)}>
          {data && (
            <>
              <Result {...data} />
              <OddsCard key={data.roll.notation} {...data} rolled={data.roll.total} />
            </>
          )}
        </LatestRoll>
        <EarlierRolls />
      </div>
    </>
  );
}

function Result({ roll, hasTooManyDice, ...typed }: RollResult): VNode {
  const { seed, text } = roll;
  useEffect(() => announce(describeRoll(roll)), [roll]);
  return (
    <section class="card stack">
      <div key={seed} data-lead>
        <RollView roll={roll} />
      </div>
      {hasTooManyDice && <p class="quiet">{words.tooManyToShow}</p>}
      <Replay seed={seed} link={linkOf(typed, seed)}>
        <CopyButton label={words.copyRoll} text={localizeDice(text)} />
      </Replay>
    </section>
  );
}
