import type { VNode } from 'preact';
import { describeRules, nameRules } from '../board/words.ts';
import { links } from '../route.ts';
import { isolate } from './name.tsx';
import type { Preview } from './operations.ts';
import { words } from './words.ts';

/** Whether joining could still succeed. A locked or full table may open again, but a match cannot. */
export function isJoinable({ status, match }: Preview): boolean {
  return status === 'OPEN' || (status === 'CLOSED' && match === null);
}

/** What an invitation leads to, with a link to return to one's seat or to watch. */
export function InvitationPreview({ preview }: { preview: Preview }): VNode {
  const { status, hostName, tableTitle, match, table } = preview;
  const host = isolate(hostName);
  const address = match ? links.match(match.id) : table && links.table(table.id);
  return (
    <section class="card stack user-text preview">
      <h2>
        {match ? words.preview.match(host) : words.preview.table(host, isolate(tableTitle ?? ''))}
      </h2>
      {match && (
        <p class="quiet">
          {nameRules(match.rules.variant, match.rules)}: {describeRules(match.rules)} ·{' '}
          {words.preview.rounds(match.roundCount)}
        </p>
      )}
      {status === 'SEATED' && <p>{words.preview.seated}</p>}
      {status === 'CLOSED' && (
        <p>{match ? words.preview.matchClosed : words.preview.tableClosed}</p>
      )}
      {address && (
        <a class={status === 'OPEN' ? 'button' : 'button primary'} href={address}>
          {status === 'SEATED' ? words.preview.goBack : words.preview.watch}
        </a>
      )}
    </section>
  );
}
