import type { Diagnostic } from './types';

const MAX_WIDTH = 120;
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/gu;

/** A file's text must not be able to drive the terminal. */
const printable = (text: string): string =>
  text.replaceAll('\t', ' ').replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');

const widthOf = (text: string): number => [...text.replace(/\p{M}/gu, '').replace(WIDE, '  ')].length;

function excerpt({ sourceLine, column, length }: Diagnostic): [text: string, marks: string] {
  const from = column > MAX_WIDTH - 20 ? column - MAX_WIDTH / 2 : 0;
  const text = printable(sourceLine.slice(from, from + MAX_WIDTH));
  const [head, tail] = [from ? '…' : '', sourceLine.length > from + MAX_WIDTH ? '…' : ''];
  const at = column - 1 - from;
  const carets = '^'.repeat(Math.max(widthOf(text.slice(at, at + length)), 1));
  return [head + text + tail, ' '.repeat(widthOf(head + text.slice(0, at))) + carets];
}

/** Several lines of plain text, with no final newline: the cause, the place, the spot and any advice. */
export function formatDiagnostic(diagnostic: Diagnostic): string {
  const { severity, code, message, file, line, column, sourceLine, suggestion, candidates } = diagnostic;
  const gutter = ' '.repeat(String(line).length);
  const lines = [`${severity}[${code}]: ${message}`, `${gutter}--> ${file}:${line}:${column}`];
  if (sourceLine) {
    const [text, marks] = excerpt(diagnostic);
    lines.push(`${line} | ${text}`, `${gutter} | ${marks}`);
  }
  if (suggestion !== undefined) lines.push(`${gutter} = did you mean \`${suggestion}\`?`);
  if (candidates?.some((name) => name !== suggestion)) {
    lines.push(`${gutter} = available: ${candidates.join(', ')}`);
  }
  return lines.map(printable).join('\n');
}
