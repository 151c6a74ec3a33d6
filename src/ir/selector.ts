/** Calls `visit` for each character of a selector that is outside brackets, quotes and escapes. */
export function scanTopLevel(selector: string, visit: (character: string, at: number) => void): void {
  // A hex escape owns the one space that may end it.
  const tokens = /\\(?:[0-9a-f]{1,6}\s?|.)|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|./gis;
  let depth = 0;
  for (const { 0: token, index } of selector.matchAll(tokens)) {
    if (token === ')' || token === ']') depth--;
    if (depth === 0 && token.length === 1) visit(token, index);
    if (token === '(' || token === '[') depth++;
  }
}

/** The alternatives of a selector list, trimmed, without the empty ones. */
export function splitSelectorList(list: string): string[] {
  const cuts = [-1];
  if (list.includes(',')) scanTopLevel(list, (character, at) => character === ',' && cuts.push(at));
  return cuts.map((cut, i) => list.slice(cut + 1, cuts[i + 1]).trim()).filter(Boolean);
}
