/** The ways to put text in the place of an editor's selection. No one of them suits every editor. */
import { edit } from '../input/key-defaults';
import { collapsesSpaces } from '../query/drawn-text';
import { clipboard, shortcut } from './editor-commands';

export type Entry = (field: HTMLElement, text: string) => unknown;

/** A heading, say, or one block of a block editor. */
const isOneBlock = (field: HTMLElement): boolean => field.isContentEditable && !field.querySelector('p,div');

/** True if the editor took the event. */
function paste(field: Element, formats: Record<string, string>): boolean {
  const pasted = new DataTransfer();
  for (const [format, data] of Object.entries(formats)) pasted.setData(format, data);
  return clipboard(field, 'paste', pasted);
}

const withFirmSpaces = (field: Element, text: string): string =>
  collapsesSpaces(field) ? text.replace(/^ | $| (?= )/gm, '\xa0') : text;

/** Typed text does not become a link, or bold. */
const type: Entry = (field, text) => edit(field, 'insertText', withFirmSpaces(field, text));

/** Pasted text is neither indented nor auto-completed. */
const pasteText: Entry = (field, text) => paste(field, { 'text/plain': text }) || type(field, text);

/** Rich-text editors drop the blank lines and the indentation of plain text, but not of markup. */
const pasteHtml: Entry = (field, text) => {
  const lines = withFirmSpaces(field, text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').split('\n');
  const html = isOneBlock(field)
    ? lines.join('<br>')
    : lines.map((line) => `<p style="white-space:pre-wrap">${line || '<br>'}</p>`).join('');
  // Without the last format, WordPress makes new blocks out of the text.
  if (!paste(field, { 'text/plain': text, 'text/html': html, 'rich-text': 'true' })) type(field, text);
};

export const erase: Entry = (field) => shortcut(field, 'Backspace') || edit(field, 'deleteContentBackward');

/** In the order to try them. */
export const entriesFor = (field: HTMLElement): Entry[] =>
  isOneBlock(field) ? [pasteHtml, type] : [pasteText, pasteHtml, type];
