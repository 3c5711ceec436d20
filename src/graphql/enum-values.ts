/** Pothos's form of an enum's values, each with its description. */
export function describeValues<Name extends string>(
  names: readonly Name[],
  describe: (name: Name, index: number) => string,
): Record<Name, { value: Name; description: string }> {
  const entries = names.map((value, index) => [
    value,
    { value, description: describe(value, index) },
  ]);
  return Object.fromEntries(entries);
}
