/** Files as a page gets them, and the choosers by which it asks for them. */
import type { FileArgument } from '../../ir/types';
import { wrap } from '../wrap';
import { overhear } from './events';

export const FILE_INPUT = 'input[type=file]';

/** Sent to the document for a chooser that no click would tell of. The input is its `relatedTarget`. */
const CHOOSER = 'sightkick:chooser';

export function transferOf(files: FileArgument[]): DataTransfer {
  const transfer = new DataTransfer();
  for (const { name, type, text, base64 } of files)
    transfer.items.add(new File([text ?? bytesOf(base64!)], name, { type }));
  return transfer;
}

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** Keeps every file chooser shut, and tells of its input instead, until the function that it returns is called. */
export const catchChoosers = (
  roots: Iterable<EventTarget>,
  onAsked: (input: Element) => void,
): (() => void) =>
  overhear<MouseEvent>([window, ...roots], ['click', CHOOSER], (event) => {
    const input = (
      event.type === CHOOSER ? event.relatedTarget : event.composedPath()[0]
    ) as HTMLInputElement;
    if (event.type !== CHOOSER && input.type !== 'file') return;
    event.preventDefault();
    onAsked(input);
  });

const isCaught = (input: Element): boolean =>
  !document.dispatchEvent(new MouseEvent(CHOOSER, { relatedTarget: input, cancelable: true }));

interface PickerOptions {
  multiple?: boolean;
  types?: { accept: Record<string, string | string[]> }[];
}

/** Runs in the page's own world. */
export function serveChoosers(view: typeof window): void {
  const { HTMLElement, HTMLInputElement } = view;
  const unlessCaught =
    (opensChooser: (input: HTMLInputElement, event?: Event) => unknown) =>
    (proceed: () => unknown, [event]: unknown[], self: unknown): unknown => {
      const input = self as HTMLInputElement;
      if (!(input.type === 'file' && opensChooser(input, event as Event) && isCaught(input)))
        return proceed();
    };
  // A click on an input that is not in the page passes no window.
  wrap(
    HTMLElement.prototype,
    'click',
    unlessCaught((input) => !input.isConnected),
  );
  wrap(
    HTMLInputElement.prototype,
    'dispatchEvent',
    unlessCaught((input, event) => !input.isConnected && event?.type === 'click'),
  );
  wrap(
    HTMLInputElement.prototype,
    'showPicker',
    unlessCaught(() => true),
  );

  wrap(view, 'showOpenFilePicker', (proceed, [options]) => {
    const { multiple, types = [] } = (options ?? {}) as PickerOptions;
    const accept = types.flatMap((type) => Object.entries(type.accept ?? {}).flat(2)).join();
    const input = Object.assign(document.createElement('input'), { type: 'file', multiple, accept });
    if (!isCaught(input)) return proceed();
    const handleOf = (file: File): object => ({ kind: 'file', name: file.name, getFile: async () => file });
    return new Promise((resolve) => (input.onchange = () => resolve(Array.from(input.files!, handleOf))));
  });
}
