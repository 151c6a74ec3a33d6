const MAX_LENGTH = 140;

/** The start of a description, on one line. The full stop of "e.g." or "i.e." does not end it. */
export function firstSentence(description = ''): string {
  const line = description.trim().replace(/\s+/g, ' ');
  const end = line.search(/(?<!\b(e\.g|i\.e))[.!?]( |$)/i);
  const characters = [...(end < 0 ? line : line.slice(0, end + 1))];
  return characters.slice(0, MAX_LENGTH).join('') + (characters.length > MAX_LENGTH ? '…' : '');
}
