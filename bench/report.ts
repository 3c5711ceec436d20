/** The value below which `share` (0 to 1) of the samples fall. */
export function percentile(samples: readonly number[], share: number): number {
  const sorted = samples.toSorted((one, other) => one - other);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))]!;
}

export function median(samples: readonly number[]): number {
  return percentile(samples, 0.5);
}

type Cell = string | number;

/** Prints a Markdown table, with numbers to three significant digits. */
export function printTable(
  title: string,
  header: readonly string[],
  rows: readonly Cell[][],
): void {
  const show = (cell: Cell): string =>
    typeof cell === 'string' ? cell : String(cell >= 100 ? Math.round(cell) : +cell.toPrecision(3));
  const line = (cells: readonly Cell[]): string => `| ${cells.map(show).join(' | ')} |`;
  const lines = [header, header.map(() => '---'), ...rows].map(line);
  console.log(`\n### ${title}\n\n${lines.join('\n')}`);
}
