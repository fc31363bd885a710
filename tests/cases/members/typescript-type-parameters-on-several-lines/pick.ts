export function pick<
  TRow,
  TValue = TRow,
>(
  options: Source<TRow> & {
    select?: (row: TRow) => TValue
  },
): TValue {
  const row = options.first()
  return options.select(row)
}
