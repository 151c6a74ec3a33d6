/** What the browser does for a real drag and not for a synthetic one. It can be made up only in the page's own world. */
import { wrap } from '../wrap';
import { overhear } from './events';

/** Sent from an element that asks to capture the pointer. */
export const CAPTURE = 'sightkick:capture';

export function servePointerHooks(view: typeof window, isActing: () => unknown): void {
  wrap(view.Element.prototype, 'setPointerCapture', (proceed, _, element) => {
    if (isActing()) (element as Element).dispatchEvent(new Event(CAPTURE, { composed: true }));
    return proceed();
  });

  // A file that a script has put in a drag has no entry, and drop zones that take folders pass over it.
  wrap(view.DataTransferItem.prototype, 'webkitGetAsEntry', (proceed, _, item) => {
    const entry = proceed();
    const file = !entry && isActing() ? (item as DataTransferItem).getAsFile() : null;
    if (!file) return entry;
    const { name } = file;
    return {
      name,
      fullPath: `/${name}`,
      isFile: true,
      isDirectory: false,
      file: (take: FileCallback) => take(file),
    };
  });

  // A `DataTransfer` that a script made ignores what is written to its effects, which say whether a drop is allowed and was made.
  let isDropped = false;
  overhear<DragEvent>([view], ['dragstart', 'dragenter', 'dragover', 'drop', 'dragend'], (event) => {
    const { type, dataTransfer, isTrusted } = event;
    if (isTrusted || !dataTransfer || !isActing()) return;
    const define = (name: string, value: string): unknown =>
      Object.defineProperty(dataTransfer, name, { value, writable: true, configurable: true });
    if (!Object.hasOwn(dataTransfer, 'effectAllowed')) define('effectAllowed', 'all');
    if (type === 'drop') {
      isDropped = dataTransfer.dropEffect !== 'none';
      if (!isDropped) event.stopImmediatePropagation();
    } else if (type !== 'dragend') {
      isDropped = false;
      define(
        'dropEffect',
        /copy|link/.exec(dataTransfer.effectAllowed)?.[0] ?? (dataTransfer.files.length ? 'copy' : 'move'),
      );
    } else if (!isDropped) define('dropEffect', 'none');
  });
}
