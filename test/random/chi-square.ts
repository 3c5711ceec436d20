/** Pearson's statistic for observed counts against weights in any unit. */
export function chiSquare(counts, weights) {
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const scale = sum(counts) / sum(weights);
  return sum(weights.map((weight, at) => (counts[at] - weight * scale) ** 2 / (weight * scale)));
}
