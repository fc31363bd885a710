const cache = new Map();

export function render({
  title,
  rows,
}: Options) {
  const table = cache.get(title);
  return table.fill(rows);
}
