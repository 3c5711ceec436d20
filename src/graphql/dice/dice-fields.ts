// The arguments that the dice fields share.
import { MAX_NOTATION_LENGTH } from '../../dice/limits.ts';
import { DIALECT_NAMES, type Dialect } from '../../dice/notation/dialects.ts';
import { MAX_VARIABLES } from '../../dice/notation/variables.ts';
import { builder } from '../builder.ts';
import { describeValues } from '../enum-values.ts';

const DIALECT_DESCRIPTIONS: Record<Dialect, string> = {
  ROLL20: '`r1` rerolls until it no longer applies, `>` means `>=`, and `cs` marks criticals.',
  FOUNDRY: '`r1` rerolls once, `x` explodes, and `cs` counts successes.',
  AVRAE: '`k3` keeps the dice that show 3, `>=` compares the total, and `d%` shows 0 to 90.',
};

export const DialectType = builder.enumType('Dialect', {
  description:
    'A dice platform. Some notation means different things on different platforms, and is ' +
    'rejected unless a dialect is given.',
  values: describeValues(DIALECT_NAMES, (name) => DIALECT_DESCRIPTIONS[name]),
});

export const DiceVariableInput = builder.inputType('DiceVariable', {
  description: 'A number for the dice to use, as `@level` in `(@level)d6`.',
  fields: (t) => ({
    name: t.string({
      required: true,
      description: 'Such as `abilities.dex.mod`, in any letter case.',
    }),
    value: t.int({ required: true, description: 'The number that it stands for.' }),
  }),
});

const DICE_ARGUMENT_DESCRIPTION =
  'Dice as players type them: `1d20+5 adv`, `4d6kh3` (keep the highest three), `2d6ro<=2` ' +
  '(reroll once), `3d6!` (explode), `10d10>=8` (count successes), `1d20+5>=15` (a check), ' +
  '`{1d8!,1d6!}kh1`, `max(1,1d4-1)`, `1d8[fire]+@str # a comment`. Letter case and spaces do not ' +
  `matter. At most ${MAX_NOTATION_LENGTH} characters.`;

/** `dice`, `dialect` and `variables`. */
export const diceArguments = builder.args((t) => ({
  dice: t.string({ required: true, description: DICE_ARGUMENT_DESCRIPTION }),
  dialect: t.field({
    type: DialectType,
    description: 'The platform whose notation the dice use. Most expressions need no dialect.',
  }),
  variables: t.field({
    type: [DiceVariableInput],
    description: `What each \`@name\` in the dice stands for. At most ${MAX_VARIABLES}.`,
  }),
}));

export function describeSeedArgument(maxLength: number): string {
  return (
    `Any text of 1 to ${maxLength} characters; letter case and spaces count. The same seed gives ` +
    'the same dice for ever. Leave it out for fresh dice.'
  );
}

export const NOTATION_DESCRIPTION =
  'The expression as it was understood, in canonical notation: `4W6 k3` is `4d6kh3`. It needs no ' +
  'dialect and no variables.';

export const DICE_FAILURES =
  'Fails with `INVALID_DICE` if the dice cannot be parsed or rolled, `LIMIT_EXCEEDED` if ' +
  'they are too large, or `INVALID_INPUT` for another bad argument.';
