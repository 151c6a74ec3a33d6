import type { Position } from './types';

/** A stretch of a file. Lines and columns are worked out only for the few that are shown. */
export interface Span {
  file: SourceFile;
  start: number;
  end: number;
}

export class SourceFile {
  readonly path: string;
  readonly text: string;
  #lineStarts?: number[];

  constructor(path: string, text = '') {
    this.path = path;
    // YAML counts a lone CR as a line break. The swap keeps every offset.
    this.text = text.replace(/\r(?!\n)/g, '\n');
  }

  span(start = 0, end = start): Span {
    return { file: this, start, end };
  }

  /** The line that holds an offset: its number from 1, where it starts, and its text. */
  lineAt(offset: number): { line: number; start: number; text: string } {
    const starts = (this.#lineStarts ??= [
      this.text.startsWith('\uFEFF') ? 1 : 0,
      ...Array.from(this.text.matchAll(/\n/g), (match) => match.index + 1),
    ]);
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    const start = starts[low]!;
    const next = starts[low + 1];
    const end = next === undefined ? undefined : next - (this.text[next - 2] === '\r' ? 2 : 1);
    return { line: low + 1, start, text: this.text.slice(start, end) };
  }
}

export function positionOf({ file, start, end }: Span): Position {
  const line = file.lineAt(start);
  const column = Math.max(start - line.start, 0) + 1;
  return { file: file.path, line: line.line, column, offset: start, length: end - start };
}

/** `path:line`, for a message that points at a second place. */
export const placeOf = ({ file, start }: Span): string => `${file.path}:${file.lineAt(start).line}`;

export const sourceOf = ({ file, start, end }: Span): string => file.text.slice(start, end);
