import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Peg, Rules } from '../api/game-operations.ts';
import { announce } from '../ui/announcer.tsx';
import { type Draft, finish } from './draft.ts';
import { type Edit, editForKey } from './keys.ts';
import { describeCode, words } from './words.ts';

export interface EditorOptions {
  readonly rules: Rules;
  readonly draft: Draft;
  /** The rows that can be copied from. */
  readonly earlier: readonly (readonly Peg[])[];
  /** While a row is on its way, it cannot be changed. */
  readonly locked?: boolean;
  onChange(draft: Draft): void;
  onConfirm(pegs: Peg[]): void;
}

/** All that the board and the palette need to build a row together. */
export interface Editor extends Pick<EditorOptions, 'rules' | 'draft' | 'locked'> {
  /** Why the last try to confirm was refused. */
  readonly complaint?: string;
  readonly cursorButton: RefObject<HTMLButtonElement | null>;
  edit(change: Edit): void;
  /** An edit that also brings the focus to the row, from where Enter confirms it. */
  editAndFocus(change: Edit): void;
  confirm(): void;
}

export function useEditor(options: EditorOptions): Editor {
  const { rules, draft, earlier, locked, onChange, onConfirm } = options;
  const [refused, setRefused] = useState<{ draft: Draft; complaint: string } | null>(null);
  const cursorButton = useRef<HTMLButtonElement>(null);
  const wantsFocus = useRef(false);

  function edit(change: Edit): void {
    if (locked) return;
    const next = change(draft);
    onChange(next);
    if (next.pegs !== draft.pegs) announce(describeCode(next.pegs));
  }

  function editAndFocus(change: Edit): void {
    wantsFocus.current = !locked;
    edit(change);
  }

  function confirm(): void {
    if (locked) return;
    const code = finish(rules, draft);
    if (typeof code === 'string') setRefused({ draft, complaint: words[code] });
    else onConfirm(code);
  }

  function onKey(event: KeyboardEvent): void {
    const target = event.target as Element;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.closest('input, textarea, dialog, header, footer')) return;
    if (event.key === 'Enter') {
      if (target.matches('a, summary, button:not(.slot)')) return;
      event.preventDefault();
      if (!event.repeat) confirm();
      return;
    }
    const change = editForKey(event, rules, earlier);
    if (change === null) return;
    event.preventDefault();
    editAndFocus(change);
  }

  useLayoutEffect(() => {
    if (wantsFocus.current) cursorButton.current?.focus();
    wantsFocus.current = false;
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  const complaint = refused?.draft.pegs === draft.pegs ? refused.complaint : undefined;
  return { rules, draft, locked, complaint, cursorButton, edit, editAndFocus, confirm };
}
