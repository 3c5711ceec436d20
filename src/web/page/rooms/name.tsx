import type { VNode } from 'preact';
import type { Player } from '../api/player-operations.ts';
import { load, useStored } from '../storage.ts';
import { words } from './words.ts';

const KEY = 'name';

/** The display name that the visitor has entered. If there is none, the server uses their alias. */
export function chosenName(): string | undefined {
  return load<string>(KEY)?.trim() || undefined;
}

export function NameField({ player }: { player: Player }): VNode {
  const [name, update] = useStored<string>(KEY, (stored) => stored ?? '');
  return (
    <label class="field">
      {words.name}
      <input
        value={name}
        placeholder={player.alias}
        autoComplete="nickname"
        onInput={({ currentTarget }) => update(() => currentTarget.value)}
      />
    </label>
  );
}

/** Wraps user text in Unicode isolates, so that a right-to-left name cannot reorder the sentence around it. */
export function isolate(text: string): string {
  return `\u2068${text}\u2069`;
}

interface PersonProps {
  readonly name: string;
  /** Labels such as "You". They are styled so that no typed name can imitate one. */
  readonly tags?: readonly (string | false | null)[];
}

export function Person({ name, tags = [] }: PersonProps): VNode {
  return (
    <span class="person user-text">
      <bdi>{name}</bdi>
      {tags.map(
        (tag) =>
          tag && (
            <span key={tag} class="tag">
              {' '}
              {tag}
            </span>
          ),
      )}
    </span>
  );
}
