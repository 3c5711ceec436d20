import type { VNode } from 'preact';
import { Help } from '../board/help.tsx';
import { RulesPicker } from '../board/rules-picker.tsx';
import { useStart } from '../play/use-start.ts';
import { words as gameWords } from '../play/words.ts';
import { links } from '../route.ts';
import { Heading } from '../ui/heading.tsx';
import { MutationButton } from '../ui/mutation-button.tsx';
import { FailureNotice } from '../ui/notice.tsx';
import { RecentGames } from './recent-games.tsx';
import { useRulesChoice } from './rules-choice.ts';
import { words } from './words.ts';

export function Lobby(): VNode {
  const [choice, updateChoice] = useRulesChoice();
  const starting = useStart('startGame');
  // The picker already says what is wrong with the rules.
  const failure = starting.refusal?.details.code === 'INVALID_RULES' ? undefined : starting.refusal;

  function start(event: Event): void {
    event.preventDefault();
    starting.run({ rules: choice });
  }

  return (
    <>
      <Heading title={words.headline} large>
        {words.pitch}
      </Heading>
      <div class="columns">
        <div class="stack">
          <form class="card stack" onSubmit={start}>
            <h2>{gameWords.newGame}</h2>
            <RulesPicker choice={choice} onChange={(next) => updateChoice(() => next)} />
            <FailureNotice failure={failure} />
            <div class="buttons">
              <MutationButton mutation={starting} label={gameWords.start} />
              <a class="button" href={links.secret}>
                {words.setSecret}
              </a>
            </div>
          </form>
          <RecentGames />
        </div>
        <Help open />
      </div>
    </>
  );
}
