/** Tracks the reading of files, which is how a page begins on one that it has been given. */
import { wrap } from '../../wrap';
import { TIMINGS } from '../timings';
import type { Ledger, View } from './ledger';

export function trackFileReads(view: View, ledger: Ledger): void {
  /** Returns the function that ends the read, and goes on with its cause. */
  function begin(): (event?: Event) => void {
    const { cause } = ledger;
    const end = ledger.begin(view, cause, { kind: 'task', label: 'a file', limitMs: TIMINGS.resource });
    ledger.noteEffect();
    return (event) => (ledger.enter(cause, event), end());
  }
  for (const name of ['text', 'arrayBuffer', 'bytes'])
    wrap(view.File.prototype, name, (proceed) => (proceed() as Promise<unknown>).finally(begin()));
  for (const name of ['Text', 'ArrayBuffer', 'DataURL', 'BinaryString'])
    wrap(view.FileReader.prototype, `readAs${name}`, (proceed, _, reader) => {
      proceed();
      (reader as FileReader).addEventListener('loadend', begin(), { once: true });
    });
}
