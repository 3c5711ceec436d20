import type { VNode } from 'preact';

export function ColumnTitles({ titles }: { titles: readonly string[] }): VNode {
  return (
    <thead>
      <tr>
        {titles.map((title) => (
          <th key={title} scope="col">
            {title}
          </th>
        ))}
      </tr>
    </thead>
  );
}
