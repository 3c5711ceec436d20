/** Dice notation as a tree. Rolling, odds and the canonical spelling each walk it. */
export type Expression = Constant | Negation | Arithmetic | Pool;

export interface Constant {
  readonly kind: 'constant';
  readonly value: number;
}

export interface Negation {
  readonly kind: 'negation';
  readonly operand: Expression;
}

export type Operator = '+' | '-' | '*' | '/';

export interface Arithmetic {
  readonly kind: 'arithmetic';
  /** Where the operator stands in the text. */
  readonly position: number;
  readonly operator: Operator;
  readonly left: Expression;
  readonly right: Expression;
}

/** Dice of one kind. Their modifiers apply in the order of these fields, however they were typed. */
export interface Pool {
  readonly kind: 'pool';
  /** Where the dice start in the text. */
  readonly position: number;
  readonly count: Expression;
  readonly sides: number;
  /** 1, or -1 for a Fate die. */
  readonly lowestFace: number;
  readonly rerollAlways: readonly Condition[];
  readonly rerollOnce: readonly Condition[];
  readonly explosion: Explosion | undefined;
  readonly min: number | undefined;
  readonly max: number | undefined;
  readonly selections: readonly Selection[];
  readonly success: Condition | undefined;
  readonly failure: Condition | undefined;
}

export interface Condition {
  readonly comparison: '=' | '<=' | '>=';
  readonly target: number;
}

export interface Explosion {
  /** Whether further throws add to the same die (`!!`) or are dice of their own (`!`). */
  readonly compounds: boolean;
  readonly when: Condition;
}

/** Keep or drop the highest or lowest of the dice still kept. */
export interface Selection {
  readonly rule: 'kh' | 'kl' | 'dh' | 'dl';
  readonly count: number;
}

export function constant(value: number): Constant {
  return { kind: 'constant', value };
}

/** Dice without modifiers. */
export function plainPool(count: Expression, sides: number, position = 0): Pool {
  return {
    kind: 'pool',
    position,
    count,
    sides,
    lowestFace: 1,
    rerollAlways: [],
    rerollOnce: [],
    explosion: undefined,
    min: undefined,
    max: undefined,
    selections: [],
    success: undefined,
    failure: undefined,
  };
}
