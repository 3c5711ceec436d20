import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Rules } from '../api/game-operations.ts';
import { MarkPlate } from '../board/marks.tsx';
import { CodeView } from '../board/peg.tsx';
import type { Row } from '../board/rows.tsx';
import { marksOf, spreadMarks } from '../board/rules.ts';
import { words as boardWords } from '../board/words.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Stepper } from '../ui/stepper.tsx';
import { words } from './words.ts';

interface Props {
  readonly rules: Rules;
  readonly number: number;
  readonly row: Row;
  /** Null for a row that is not on the board yet. */
  readonly onRemove: (() => void) | null;
  onSave(row: Row): void;
  onClose(): void;
}

export function MarksDialog({ rules, number, row, onSave, onRemove, onClose }: Props): VNode {
  const [feedback, setFeedback] = useState(row.feedback);
  const unmarked = rules.codeLength - spreadMarks(feedback).length;

  function remove(): void {
    onClose();
    onRemove?.();
  }

  return (
    <Dialog
      title={words.marksFor(number)}
      confirmLabel={words.save}
      onConfirm={() => onSave({ ...row, feedback })}
      onClose={onClose}
    >
      <CodeView pegs={row.pegs} />
      {marksOf(rules).map((mark) => (
        <Stepper
          key={mark}
          label={boardWords.marks[mark]}
          symbol={<MarkPlate mark={mark} />}
          value={feedback[mark]}
          min={0}
          max={feedback[mark] + unmarked}
          onChange={(count) => setFeedback({ ...feedback, [mark]: count })}
        />
      ))}
      {onRemove && (
        <button type="button" class="button" onClick={remove}>
          {words.removeRow}
        </button>
      )}
    </Dialog>
  );
}
