/** The page as a tree for `build --verify`. Snapshots get committed, so nothing typed or private goes in. */
import { collapse, isRendered, matches, member } from '../../engine/dom';
import type { Reader } from '../../engine/query/reader';
import { Tree } from '../../engine/query/tree';
import { MASK, maskerOf, maskUrlSecrets } from '../../ir/secrets';
import type { Extractor, IR } from '../../ir/types';
import { CONTROL_STATES } from '../../ir/vocabulary';
import type { SnapshotNode } from './commands';
import { OVERLAY_TAG } from './overlay';
import { FIELD, FIXED_VALUE, pageSecrets } from './page-secrets';
import { isTokenName, maskNamedTokens } from './page-tokens';
import { secretQueries } from './secret-queries';

const LEFT_OUT = `head,script,style,template,noscript,link,meta,${OVERLAY_TAG}`;
const STRUCTURAL = /^(id|class|type|name|role|for|autocomplete)$/;
/** An element with children repeats their text, so past this length it is cut. */
const MAX_REPEATED_TEXT = 500;
/** Every CSS selector in an IR. */
function selectorsOf(ir: IR): string {
  const selectors = new Set<string>();
  JSON.stringify(ir, (key, value: unknown) => {
    if (key === 'locators' || key === 'within') selectors.add(String(value));
    return value;
  });
  return [...selectors].join();
}

function withoutEmpty<Fields extends object>(fields: Fields): Fields {
  const isEmpty = (value: unknown): boolean =>
    value === undefined || value === '' || (typeof value === 'object' && !Object.keys(value!).length);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value))) as Fields;
}

class Snapshot {
  readonly #reader: Reader;
  readonly #roots: Tree['roots'];
  readonly #selectors: string;
  readonly #secretFields: Set<Element>;
  readonly #mask: (text: string) => string;

  constructor(reader: Reader, ir: IR) {
    this.#reader = reader;
    const shadows = { open: reader.shadowOf };
    this.#roots = new Tree(document, shadows, new Tree(document, shadows)).roots;
    this.#selectors = selectorsOf(ir);
    // Frameworks copy what is typed in a textarea into its text.
    const secrets = pageSecrets(reader, [document, ...this.#roots.values()], secretQueries(ir), 'textarea');
    this.#secretFields = secrets.fields;
    this.#mask = maskerOf(secrets.values);
  }

  clean(text: string): string {
    return maskUrlSecrets(this.#mask(text));
  }

  nodeOf(element: Element): SnapshotNode {
    const root = this.#roots.get(element);
    const children = [...member(element, 'children'), ...(root?.children ?? [])]
      .filter((child) => !matches(child, LEFT_OUT))
      .map((child) => this.nodeOf(child));
    const isVisible = isRendered(element);
    const isFrameRoot = element.parentNode?.nodeType === 9 && element.ownerDocument !== document;
    const isOpen = this.#reader.privacyOf(element) === 'unmask';
    return withoutEmpty({
      element: this.#tagOf(element, isOpen),
      ...this.#textsOf(element, children.length > 0),
      value: this.#valueOf(element),
      state: this.#stateOf(element),
      isVisible: isVisible ? undefined : false,
      frameUrl: isFrameRoot
        ? isOpen
          ? maskNamedTokens(this.clean(element.ownerDocument.URL))
          : 'about:blank'
        : undefined,
      children,
    });
  }

  #read(element: Element, extractor: Extractor): string {
    return this.clean(this.#reader.read(element, extractor));
  }

  #textsOf(element: Element, hasChildren: boolean): Pick<SnapshotNode, 'name' | 'text' | 'rawText'> {
    // The text of an element that is not laid out would take in its scripts.
    const isLaidOut =
      element.checkVisibility() && Boolean(member(element as HTMLElement, 'innerText')?.trim());
    const text = collapse(this.#read(element, { kind: isLaidOut ? 'inner_text' : 'text_only' }));
    const mayHaveName = matches(element, `[aria-label],[aria-labelledby],[alt],button,output,${FIELD}`);
    const name = mayHaveName ? this.#read(element, { kind: 'text' }) : '';
    return {
      name: collapse(name) === text ? '' : name,
      text: hasChildren ? text.slice(0, MAX_REPEATED_TEXT).toWellFormed() : text,
      rawText: this.#read(element, { kind: 'raw_text' }),
    };
  }

  /** A field only shows whether it holds something: no name tells for sure that it is not a secret. */
  #valueOf(element: Element): string {
    if (!matches(element, FIELD) || this.#secretFields.has(element)) return '';
    const value = this.#read(element, { kind: 'state', state: 'value' });
    return value && !matches(element, `select,${FIXED_VALUE}`) ? MASK : value;
  }

  #stateOf(element: Element): Record<string, string> {
    if (element.localName === 'option' && this.#secretFields.has(element.closest('select')!)) return {};
    const states = CONTROL_STATES.filter((state) => state !== 'value');
    const read = states.map((state) => [state, this.#reader.read(element, { kind: 'state', state })]);
    return withoutEmpty(Object.fromEntries(read));
  }

  #attributeOf(element: Element, { name, value }: Attr, isOpen: boolean): string {
    if (!isOpen) {
      // A private element keeps only what the layer needs to find it.
      const words = name === 'class' ? value.split(/\s+/) : [value];
      return this.#selectors.includes(name === 'id' ? '#' : name === 'class' ? '.' : name)
        ? words.filter((word) => this.#selectors.includes(word)).join(' ')
        : '';
    }
    if (STRUCTURAL.test(name)) return value;
    const holdsValue = name.includes('value') && matches(element, FIELD) && !matches(element, FIXED_VALUE);
    return value && (holdsValue || isTokenName(name)) ? MASK : maskNamedTokens(this.clean(value));
  }

  #tagOf(element: Element, isOpen: boolean): SnapshotNode['element'] {
    const kept = [...member(element, 'attributes')].filter(({ name }) => !/^(srcdoc|nonce)$/.test(name));
    const attrs = Object.fromEntries(kept.map((one) => [one.name, this.#attributeOf(element, one, isOpen)]));
    const classes = attrs.class?.split(/\s+/).filter(Boolean);
    return withoutEmpty({ tag: member(element, 'localName'), id: attrs.id, classes, attrs });
  }
}

export function capture(reader: Reader, ir: IR): { url: string; tree: SnapshotNode } {
  const snapshot = new Snapshot(reader, ir);
  return { url: snapshot.clean(location.href), tree: snapshot.nodeOf(document.documentElement) };
}
