import { member, parentOf } from '../dom';

export type Root = Document | ShadowRoot;
export type Scope = Document | Element;

export interface ShadowAccess {
  open(element: Element): ShadowRoot | null;
  /** The modes that the top document's roots can have; undefined if nobody knows. */
  modes?(): Set<ShadowRootMode> | undefined;
  /** Told what a search of the top document found. */
  learn?(modes: Set<ShadowRootMode>): void;
}

const CAN_HOST = /-|^(div|span|p|h[1-6]|article|aside|blockquote|body|footer|header|main|nav|section)$/;

/** A document with its shadow roots, and optionally its same-origin frames, as they are at one moment. */
export class Tree {
  /** By host or frame element. */
  readonly roots = new Map<Element, Root>();
  #rootsBelow?: Map<Element, Root[]>;
  #order?: Map<Element, number>;
  readonly #labels = new Map<Root, Map<Element | null | undefined, Element[]>>();

  constructor(
    readonly document: Document,
    private readonly shadows: ShadowAccess,
    withFrames?: Tree,
  ) {
    if (withFrames) {
      this.roots = new Map(withFrames.roots);
      this.#addFrames();
      return;
    }
    const modes = shadows.modes?.();
    if (modes?.size !== 0) this.#addShadowRoots(document, !modes || modes.has('closed'));
    if (!modes)
      shadows.learn?.(new Set(Array.from(this.roots.values(), (root) => (root as ShadowRoot).mode)));
  }

  #addShadowRoots(root: Root, closedToo: boolean): void {
    const elements = root.querySelectorAll('*');
    for (let i = 0, count = elements.length; i < count; i++) {
      const element = elements[i]!;
      const name = element.localName;
      if (name === 'form') continue;
      const shadow = closedToo && CAN_HOST.test(name) ? this.shadows.open(element) : element.shadowRoot;
      if (!shadow) continue;
      this.roots.set(element, shadow);
      this.#addShadowRoots(shadow, closedToo);
    }
  }

  #addFrames(): void {
    const addFramesOf = (root: Root): void => {
      for (const frame of root.querySelectorAll<HTMLIFrameElement>('iframe,frame')) {
        if (!frame.contentDocument) continue;
        this.roots.set(frame, frame.contentDocument);
        this.#addShadowRoots(frame.contentDocument, true);
      }
    };
    // A window lists its document's frames, which saves a search where there are none.
    if (this.document.defaultView?.[0]) addFramesOf(this.document);
    // The iterator also visits the roots that are added on the way.
    for (const root of this.roots.values()) addFramesOf(root);
  }

  /** Every root inside a scope, its own shadow root included. */
  rootsBelow(scope: Scope): Root[] {
    if (scope === this.document) return [...this.roots.values()];
    if (!this.#rootsBelow) {
      this.#rootsBelow = new Map();
      for (const [host, root] of this.roots) {
        for (let above: Element | null = host; above; above = parentOf(above)) {
          if (!this.#rootsBelow.get(above)?.push(root)) this.#rootsBelow.set(above, [root]);
        }
      }
    }
    return this.#rootsBelow.get(scope as Element) ?? [];
  }

  /** A control's `labels`. That property searches the whole document for each control; this does so once. */
  labelsOf(control: Element): Element[] {
    const root = control.getRootNode() as Root;
    if (!this.#labels.has(root))
      this.#labels.set(
        root,
        Map.groupBy(root.querySelectorAll('label'), (label) => label.control),
      );
    return this.#labels.get(root)!.get(control) ?? [];
  }

  /** Puts elements in document order, where a root's content follows its host's own children. */
  sort(elements: Element[]): Element[] {
    if (!this.#order) {
      const order = (this.#order = new Map<Element, number>());
      const number = (first: Element | null | undefined): void => {
        for (let element = first; element; element = member(element, 'nextElementSibling')) {
          order.set(element, order.size);
          number(member(element, 'firstElementChild'));
          number(this.roots.get(element)?.firstElementChild);
        }
      };
      number(this.document.firstElementChild);
    }
    return elements.sort((a, b) => this.#order!.get(a)! - this.#order!.get(b)!);
  }
}
