import type { ComponentChildren, VNode } from 'preact';
import type { Peg } from '../../api/game-operations.ts';
import { Icon } from '../../ui/icon.tsx';
import { Notice } from '../../ui/notice.tsx';
import { PegView } from '../peg.tsx';
import { keepFocus } from '../rows.tsx';
import { describePeg, words } from '../words.ts';
import { choose, clear, finish } from './draft.ts';
import { colorKey } from './keys.ts';
import type { Editor } from './use-editor.ts';

/** More colours than this would be too small to touch on one line of a phone. */
const MAX_COLORS_PER_LINE = 8;

interface Props {
  readonly editor: Editor;
  readonly confirmLabel: string;
  /** Shown above the palette, so that it stays visible on a long board. */
  readonly children?: ComponentChildren;
  readonly extraButton?: ComponentChildren;
}

export function Palette({ editor, confirmLabel, children, extraButton }: Props): VNode {
  const { rules, draft, isWaiting, validationError } = editor;
  const { colors, letters } = rules;
  const columns =
    colors.length > MAX_COLORS_PER_LINE ? Math.ceil(colors.length / 2) : colors.length;

  const choice = (peg: Partial<Peg>, key: string): VNode => (
    <button
      key={key}
      type="button"
      title={`${describePeg(peg)} (${key})`}
      aria-label={describePeg(peg)}
      aria-keyshortcuts={key}
      data-key={peg.color && key}
      data-repeatable
      onMouseDown={keepFocus}
      onClick={() => editor.edit((current) => choose(rules, current, peg))}
    >
      <PegView peg={peg} tile={letters.length > 0} />
    </button>
  );

  return (
    <div class="control-panel">
      {children}
      {validationError && <Notice>{validationError}</Notice>}
      {colors.length > 1 && (
        <div class="choices" style={{ '--columns': columns }}>
          {colors.map((color, index) => choice({ color }, colorKey(index)))}
        </div>
      )}
      {letters.length > 0 && (
        <div class="choices" style={{ '--columns': letters.length }}>
          {letters.map((letter) => choice({ letter }, letter))}
        </div>
      )}
      <div class="control-buttons">
        <button
          type="button"
          class="button"
          title={words.clearPeg}
          aria-label={words.clearPeg}
          data-repeatable
          onMouseDown={keepFocus}
          onClick={() => editor.edit(clear)}
        >
          <Icon name="erase" />
        </button>
        {extraButton}
        <button
          type="button"
          class={Array.isArray(finish(rules, draft)) ? 'button primary wide' : 'button wide'}
          aria-disabled={isWaiting}
          onClick={editor.confirm}
        >
          {isWaiting ? words.sending : confirmLabel}
        </button>
      </div>
    </div>
  );
}
