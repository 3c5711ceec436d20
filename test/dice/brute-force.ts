// Odds by listing every way that the dice can fall. It shares only the tree with the product.

const holds = (value, { comparison, target }) =>
  ({ '=': value === target, '<=': value <= target, '>=': value >= target })[comparison];

const OPERATIONS = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => Math.floor(left / right),
};

/** Weights by total, for an expression without explosions. */
export function bruteForce(node) {
  const weights = new Map();
  const add = (total, weight) => weights.set(total + 0, (weights.get(total + 0) ?? 0n) + weight);
  if (node.kind === 'constant') add(node.value, 1n);
  if (node.kind === 'negation') {
    for (const [total, weight] of bruteForce(node.operand)) add(-total, weight);
  }
  if (node.kind === 'arithmetic') {
    const rights = bruteForce(node.right);
    for (const [left, leftWeight] of bruteForce(node.left)) {
      for (const [right, rightWeight] of rights) {
        add(OPERATIONS[node.operator](left, right), leftWeight * rightWeight);
      }
    }
  }
  if (node.kind === 'pool') {
    const ways = waysToStand(node);
    const counts = bruteForce(node.count);
    const most = Math.max(...counts.keys());
    for (const [count, countWeight] of counts) {
      const scale = countWeight * BigInt(ways.length) ** BigInt(most - count);
      const fall = (dice, weight) => {
        if (dice.length === count) return add(totalOf(node, dice), weight);
        for (const [face, same] of Map.groupBy(ways, (way) => way)) {
          fall([...dice, face], weight * BigInt(same.length));
        }
      };
      fall([], scale);
    }
  }
  return weights;
}

/** The face left standing by each equally likely way to throw one die. */
function waysToStand({ sides, lowestFace, rerollAlways, rerollOnce }) {
  const faces = Array.from({ length: sides }, (_, at) => lowestFace + at).filter(
    (face) => !rerollAlways.some((condition) => holds(face, condition)),
  );
  const rerolls = (face) => rerollOnce.some((condition) => holds(face, condition));
  return faces.flatMap((first) => faces.map((second) => (rerolls(first) ? second : first)));
}

function totalOf({ min = -Infinity, max = Infinity, selections, success, failure }, faces) {
  let dice = faces.map((face) => Math.min(max, Math.max(min, face))).sort((a, b) => a - b);
  for (const { rule, count } of selections) {
    const cuts = { kh: [-count], kl: [0, count], dl: [count], dh: [0, -count] };
    dice = dice.slice(...cuts[rule]);
  }
  const meeting = (condition) => dice.filter((die) => condition && holds(die, condition)).length;
  return success ? meeting(success) - meeting(failure) : dice.reduce((sum, die) => sum + die, 0);
}
