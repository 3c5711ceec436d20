import type { VNode } from 'preact';
import { useAction } from '../api/hooks.ts';
import { Help } from '../board/help.tsx';
import { RulesPicker } from '../board/rules-picker.tsx';
import { nameRules } from '../board/words.ts';
import { formatMoment } from '../language.ts';
import { links } from '../route.ts';
import { Heading } from '../ui/heading.tsx';
import { FailureNotice } from '../ui/notice.tsx';
import { describeProgress } from './progress.ts';
import { type SavedGame, savedGames } from './saved-games.ts';
import { startGame, useRulesChoice } from './start-game.ts';
import { words } from './words.ts';

export function Lobby(): VNode {
  const [choice, updateChoice] = useRulesChoice();
  const starting = useAction();
  const recent = savedGames();
  // The picker already says what is wrong with the rules.
  const failure = starting.failure?.details.code === 'INVALID_RULES' ? undefined : starting.failure;
  return (
    <>
      <Heading title={words.headline} large>
        {words.pitch}
      </Heading>
      <div class="columns">
        <div class="stack">
          <section class="card stack">
            <h2>{words.newGame}</h2>
            <RulesPicker choice={choice} onChange={(next) => updateChoice(() => next)} />
            <FailureNotice failure={failure} />
            <div class="buttons">
              <button
                type="button"
                class="button primary"
                aria-disabled={starting.busy}
                onClick={() => starting.run((signal) => startGame(signal, choice))}
              >
                {words.start}
              </button>
              <a class="button" href={links.secret}>
                {words.setSecret}
              </a>
            </div>
          </section>
          {recent.length > 0 && (
            <section class="card stack">
              <h2>{words.recent}</h2>
              <ul class="recent">
                {recent.map((saved) => (
                  <RecentGame key={saved.id} saved={saved} />
                ))}
              </ul>
            </section>
          )}
        </div>
        <Help open />
      </div>
    </>
  );
}

function RecentGame({ saved }: { saved: SavedGame }): VNode {
  const { id, token, playing, secret, startedAt, status } = saved;
  const role = words.roles[playing ? 'player' : secret ? 'maker' : 'watcher'];
  return (
    <li>
      <a href={playing && token ? links.play(id, token) : links.watch(id)}>
        <strong>{nameRules(saved)}</strong>
        <span class="quiet">{[formatMoment(startedAt), role].filter(Boolean).join(' · ')}</span>
        <span class={status === 'PLAYING' ? 'badge lit' : 'badge'}>{describeProgress(saved)}</span>
      </a>
    </li>
  );
}
