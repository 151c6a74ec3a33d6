import { count } from '../../authoring/count';
import type { Evaluation } from './commands';

export function summarize({ matches, rendered, rows, miss }: Evaluation): string {
  const hidden = rendered < matches ? `, ${matches - rendered} hidden` : '';
  const cut = rows.length < matches ? ` The first ${rows.length.toLocaleString('en')} are listed.` : '';
  return miss ? `No match: ${miss}.` : `${count(matches, 'match', 'matches')}${hidden}.${cut}`;
}
