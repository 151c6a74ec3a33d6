/** Short names for a document's elements. One is never given twice, and never outlives what it was given for. */
import { closest, matches, nearest } from '../../engine/dom';
import { ROW } from '../page/kinds';

const MAX_PIECES = 12;

interface Issued {
  element: WeakRef<Element>;
  /** An app may hand an element on to another record or command, so what it said is kept too. */
  caption: string;
  row?: WeakRef<Element>;
  rowTexts: string[];
}

/** What a row says, but for what is typed or chosen in it. */
function textsIn(row: Element, limit = Infinity): string[] {
  const texts: string[] = [];
  const walker = row.ownerDocument.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  while (texts.length < limit && walker.nextNode()) {
    const { nodeValue, parentElement } = walker.currentNode;
    if (nodeValue!.trim() && !nearest(parentElement!, 'textarea,[contenteditable],[role=combobox]'))
      texts.push(nodeValue!.trim());
  }
  return texts;
}

export class Refs {
  /** Differs for each document, in every browser of this user. */
  prefix?: string;
  readonly #issued: Issued[] = [];
  readonly #latest = new WeakMap<Element, number>();

  #flaw({ element: held, caption, row, rowTexts }: Issued, captionOf: Captioner): string | undefined {
    const element = held.deref();
    if (!element?.isConnected || !element.ownerDocument.defaultView) return 'its element has left the page';
    if (captionOf(element) !== caption) return 'its element says something else now';
    if (!row) return undefined;
    const holder = row.deref();
    const texts = new Set(holder && closest(element, (one) => one === holder) ? textsIn(holder) : []);
    return rowTexts.every((text) => texts.has(text)) ? undefined : 'its row shows something else now';
  }

  /** `row` is the repeated element that it is in, if the markup does not say so. */
  give(element: Element, captionOf: Captioner, row?: Element): string {
    let at = this.#latest.get(element);
    if (at === undefined || this.#flaw(this.#issued[at]!, captionOf)) {
      const holder = row ?? closest(element, (one) => matches(one, ROW));
      at = this.#issued.length;
      this.#issued.push({
        element: new WeakRef(element),
        caption: captionOf(element),
        row: holder ? new WeakRef(holder) : undefined,
        rowTexts: holder ? textsIn(holder, MAX_PIECES) : [],
      });
      this.#latest.set(element, at);
    }
    return `${this.prefix}${at + 1}`;
  }

  /** Throws if the ref is stale. */
  resolve(ref: string, captionOf: Captioner): Element {
    const [, prefix, number] = REF.exec(ref) ?? [];
    if (!prefix) throw new Error(`${JSON.stringify(ref)} is not a ref. A snapshot gives them, as in a12`);
    const issued = this.#issued[Number(number) - 1];
    if (prefix === this.prefix && !issued) throw new Error(`no snapshot has given the ref ${ref}`);
    const flaw = prefix === this.prefix ? this.#flaw(issued!, captionOf) : 'it is from another page';
    if (flaw) throw new Error(`the ref ${ref} is stale: ${flaw}. Take a new snapshot`);
    return issued!.element.deref()!;
  }
}

/** What a command says. Nothing, for an element whose text is its content. */
export type Captioner = (element: Element) => string;

export const REF = /^([a-z]+)([1-9]\d*)$/;
