import type { VNode } from 'preact';
import { Rows, Shield, Tray } from '../board/board.tsx';
import { Help } from '../board/help.tsx';
import { describeRules, nameRules } from '../board/words.ts';
import { links } from '../route.ts';
import { explain } from '../ui/explain.ts';
import { Heading } from '../ui/heading.tsx';
import { Loading } from '../ui/notice.tsx';
import { GameCard, Invitation } from './game-card.tsx';
import { Outcome } from './outcome.tsx';
import { PlayerBoard } from './player-board.tsx';
import { describeStanding } from './progress.ts';
import { Review } from './review.tsx';
import { savedGame } from './saved-games.ts';
import { rowsOf, useGame } from './use-game.ts';
import { words } from './words.ts';

/** Whether the help would stand beside the board, and not push everything down. */
const hasRoomForHelp = matchMedia('(width >= 820px)').matches;

/** A game to play, or without a token to watch. */
export function GameScreen({ id, token }: { id: string; token?: string }): VNode {
  const { game, failure, accept } = useGame(id, token);
  if (failure) {
    return (
      <div class="narrow card stack">
        <Heading title={words.noGame}>{explain(failure)}</Heading>
        <a class="button primary" href={links.lobby}>
          {words.newGame}
        </a>
      </div>
    );
  }
  if (!game) return <Loading />;

  const { rules } = game;
  const saved = savedGame(id);
  const isOn = game.status === 'PLAYING';
  const ownSecret = token ? undefined : saved?.secret;
  return (
    <div class="columns">
      <Heading title={nameRules(rules)} badge={isOn ? describeStanding(game) : undefined}>
        {describeRules(rules)}
      </Heading>
      <div class="stack">
        {isOn && ownSecret && saved?.token && <Invitation id={id} token={saved.token} />}
        <Tray rules={rules}>
          <Shield rules={rules} secret={game.secret?.pegs ?? ownSecret} />
          {isOn && token ? (
            <PlayerBoard game={game} token={token} accept={accept} />
          ) : (
            <Rows rules={rules} rows={rowsOf(game)} free={game.guessesLeft} />
          )}
          {isOn && !token && <p class="dock live">{words.watching}</p>}
          {!isOn && <Outcome game={game} wasPlayer={Boolean(token)} />}
        </Tray>
      </div>
      <div class="stack">
        {!isOn && game.turns.length > 0 && <Review game={game} />}
        <GameCard game={game} token={token} saved={saved} accept={accept} />
        <Help open={isOn && hasRoomForHelp} />
      </div>
    </div>
  );
}
