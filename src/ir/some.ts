/** The first few items, and a count of the rest. */
export function some<Item>(items: Item[], write: (item: Item) => string, shown = 5): string {
  const rest = items.length - shown;
  return items.slice(0, shown).map(write).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}
