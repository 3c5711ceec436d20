import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useQuery } from '../api/hooks.ts';
import type { Player } from '../api/player-operations.ts';
import { useMutation } from '../mutations/hooks.ts';
import { links, navigate } from '../route.ts';
import { Heading } from '../ui/heading.tsx';
import { MutationButton } from '../ui/mutation-button.tsx';
import { FailureNotice, Notice } from '../ui/notice.tsx';
import { chosenName, NameField } from './name.tsx';
import { PreviewInvitation } from './operations.ts';
import { InvitationPreview, isJoinable } from './preview.tsx';
import { words } from './words.ts';

/**
 * Finds the address of a match or a table in pasted text, which is either a message containing a
 * link, or a bare id.
 */
function addressIn(text: string): string | undefined {
  const link = /#\/(?:matches|tables)\?(?:id|invitation)=[\w-]+/.exec(text)?.[0];
  const [id, kind] = /^([mt])[\da-f]{64}$/.exec(text.toLowerCase()) ?? [];
  return link ?? (id && (kind === 'm' ? links.match(id) : links.table(id)));
}

interface CardProps {
  readonly title: string;
  readonly advice: string;
  linkTo(invitation: string): string;
}

/**
 * A form for typing or pasting an invitation. It navigates to the same screen as the invitation's
 * link.
 */
export function JoinCard({ title, advice, linkTo }: CardProps): VNode {
  const [typed, setTyped] = useState('');
  const [isRefused, setRefused] = useState(false);

  function open(event: Event): void {
    event.preventDefault();
    const text = typed.trim();
    setRefused(text === '');
    if (text) navigate(addressIn(text) ?? linkTo(text));
  }

  return (
    <form class="card stack" onSubmit={open}>
      <h2>{title}</h2>
      <p class="quiet">{advice}</p>
      <div class="field-and-button">
        <InvitationField label={words.invitationOrLink} value={typed} onChange={setTyped} />
        <button type="submit" class="button">
          {words.next}
        </button>
      </div>
      {isRefused && <Notice>{words.noInvitation}</Notice>}
    </form>
  );
}

interface FieldProps {
  readonly label: string;
  readonly value: string;
  onChange(value: string): void;
}

function InvitationField({ label, value, onChange }: FieldProps): VNode {
  return (
    <label class="field">
      {label}
      <input
        value={value}
        placeholder="XXXX-XXXX-XXXX-XXXX"
        autoComplete="off"
        autoCapitalize="characters"
        spellcheck={false}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
    </label>
  );
}

interface ScreenProps {
  readonly player: Player;
  readonly invitation: string;
  readonly title: string;
  readonly advice: string;
  readonly back: { readonly label: string; readonly link: string };
  readonly kind: 'joinMatch' | 'joinTable';
}

/**
 * Asks for confirmation before joining, so that merely opening a link does not use up an
 * invitation.
 */
export function JoinScreen({ player, title, advice, back, ...given }: ScreenProps): VNode {
  const [invitation, setInvitation] = useState(given.invitation);
  // Only the link's invitation is looked up, since each wrong one counts against a rate limit.
  const { data } = useQuery(PreviewInvitation, { code: given.invitation });
  const preview = invitation === given.invitation ? data?.invitation : undefined;
  // An invitation to a table may have been entered under Matches, or the other way round.
  const previewedKind = preview && (preview.match ? 'joinMatch' : 'joinTable');
  const kind = previewedKind ?? given.kind;
  // The room replaces this screen in the history, so that Back does not lead here again.
  const joining = useMutation(kind, null, (address) => location.replace(address));

  function submit(event: Event): void {
    event.preventDefault();
    joining.run({ invitation, name: chosenName() });
  }

  return (
    <div class="narrow stack">
      <Heading title={title}>{advice}</Heading>
      {preview && <InvitationPreview preview={preview} />}
      {(!preview || isJoinable(preview)) && (
        <form class="card stack" onSubmit={submit}>
          <InvitationField label={words.invitation} value={invitation} onChange={setInvitation} />
          {preview === null && !joining.refusal && <p class="quiet">{words.preview.nowhere}</p>}
          <NameField player={player} />
          <FailureNotice failure={joining.refusal} />
          <div class="buttons">
            <MutationButton mutation={joining} label={words.join} />
            <a class="button" href={back.link}>
              {back.label}
            </a>
          </div>
        </form>
      )}
    </div>
  );
}
