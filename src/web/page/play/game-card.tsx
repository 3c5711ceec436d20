import type { VNode } from 'preact';
import { DeleteGame, type Game, GiveUp } from '../api/game-operations.ts';
import { useAction } from '../api/hooks.ts';
import { request } from '../api/request.ts';
import { absolute, links, navigate } from '../route.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { GuardedButton } from '../ui/dialog.tsx';
import { Icon } from '../ui/icon.tsx';
import { FailureNotice } from '../ui/notice.tsx';
import { Commitment } from './commitment.tsx';
import { forget, type SavedGame } from './saved-games.ts';
import { words } from './words.ts';

interface Props {
  readonly game: Game;
  readonly token?: string;
  readonly saved?: SavedGame;
  accept(game: Game): void;
}

/** What can be done with a game, apart from playing a row. */
export function GameCard({ game, token, saved, accept }: Props): VNode {
  const action = useAction();
  const gameId = game.id;
  const ownerToken = saved?.ownerToken;

  const giveUp = (token: string): void =>
    action.run(async (signal) => {
      accept((await request(GiveUp, { gameId, token }, signal)).giveUp!.game);
    });

  const remove = (ownerToken: string): void =>
    action.run(async (signal) => {
      await request(DeleteGame, { gameId, ownerToken }, signal);
      forget(gameId);
      navigate(links.lobby);
    });

  return (
    <section class="card stack">
      <h2>{words.thisGame}</h2>
      <Commitment game={game} saved={saved} />
      <FailureNotice failure={action.failure} />
      <div class="buttons">
        <CopyButton icon="link" label={words.copyWatchLink} text={absolute(links.watch(gameId))} />
        <a class="button" href={links.lobby}>
          <Icon name="plus" />
          {words.newGame}
        </a>
        {token && game.status === 'PLAYING' && (
          <GuardedButton
            icon="flag"
            label={words.giveUp}
            warning={words.giveUpWarning}
            onConfirm={() => giveUp(token)}
          />
        )}
        {ownerToken && (
          <GuardedButton
            icon="cross"
            label={words.remove}
            warning={words.removeWarning}
            onConfirm={() => remove(ownerToken)}
          />
        )}
      </div>
    </section>
  );
}

/** The codemaker's link for a friend. It holds the token that plays, and nothing else. */
export function Invitation({ id, token }: { id: string; token: string }): VNode {
  const link = links.play(id, token);
  return (
    <section class="card stack">
      <h2>{words.invite}</h2>
      <p class="quiet">{words.inviteAdvice}</p>
      <div class="buttons">
        <CopyButton primary icon="link" label={words.copyInvitation} text={absolute(link)} />
        <a class="button" href={link}>
          {words.playHere}
        </a>
      </div>
    </section>
  );
}
