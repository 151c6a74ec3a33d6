/** A result as the model reads it. It is JSON, so nothing that the page wrote can step outside its field. */
import type { Envelope } from '../../../ir/types';
import { count } from '../../ui/count';

export const MOST_RESULT_CHARACTERS = 20_000;

export const UNTRUSTED = 'untrusted_page_content';

export interface ResultText {
  text: string;
  /** What was left out. */
  cut?: string;
}

function rowsThatFit({ items = [], ...rest }: Envelope): number {
  let size = JSON.stringify({ ...rest, items: [] }).length;
  return items.findIndex((row) => (size += JSON.stringify(row).length + 1) > MOST_RESULT_CHARACTERS);
}

function shortened(envelope: Envelope): [content: unknown, cut?: string] {
  // The outcome and the guidance come first, so that a cut spares them.
  const { value, items, data, ...outcome } = envelope;
  const ordered = { ...outcome, value, data, items };
  const whole = JSON.stringify(ordered);
  if (whole.length <= MOST_RESULT_CHARACTERS) return [ordered];
  const limit = `Cut at ${count(MOST_RESULT_CHARACTERS, 'character')}`;
  const rows = rowsThatFit(ordered);
  if (rows > 0) {
    const cut = `${limit}: these are the first ${count(rows, 'item')} of ${items!.length.toLocaleString('en')}.`;
    return [{ ...ordered, items: items!.slice(0, rows) }, cut];
  }
  const start = whole.slice(0, MOST_RESULT_CHARACTERS).toWellFormed();
  return [start, `${limit}, of ${whole.length.toLocaleString('en')}.`];
}

/** The envelope must be masked already: cut first, a secret would no longer be recognised. */
export function resultText(envelope: Envelope): ResultText {
  const [content, cut] = shortened(envelope);
  return { text: JSON.stringify({ [UNTRUSTED]: content, note: cut }), cut };
}

/** For a call that never reached the page. */
export const notRunText = (reason: string): string => JSON.stringify({ not_run: reason });
