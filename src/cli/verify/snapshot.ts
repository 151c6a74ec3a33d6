import { parseHTML } from 'linkedom';
import { collapse } from '../../engine/dom';
import { createReader, type Reader } from '../../engine/query/reader';
import type { Extractor } from '../../ir/types';

type Strings = Record<string, string | undefined>;

/** One element of a capture, from any release. Every field may be missing. */
interface CapturedNode {
  element?: { tag?: string; id?: string; classes?: string[]; attrs?: Strings };
  /** What `element` was once called. */
  selector?: CapturedNode['element'];
  children?: CapturedNode[];
  name?: string;
  text?: string;
  rawText?: string;
  value?: string;
  state?: Strings;
  properties?: Strings;
}

/** What a capture says where the DOM would need layout or live state. */
function readCaptured(node: CapturedNode, { kind, state }: Extractor): string | undefined {
  if (kind === 'attr') return undefined;
  if (kind === 'state')
    return String(
      (state === 'value' ? node.value : (node.state?.[state!] ?? node.properties?.[state!])) ?? '',
    );
  const text =
    kind === 'raw_text' ? node.rawText : kind === 'text' ? node.name || node.text : node.text || node.name;
  return collapse(String(text ?? ''));
}

/** Rebuilds a capture as an inert DOM and gives the engine's reader for it. Throws if it is no capture. */
export function readerOfSnapshot(json: string): Reader {
  const root = JSON.parse(json) as CapturedNode | null;
  if (!(root?.element ?? root?.selector ?? root?.children)) throw new Error('it holds no tree of elements');
  const { document } = parseHTML('');
  const nodes = new Map<Element, CapturedNode>();
  // The content of a frame goes straight into its element, which is how the engine sees it too.
  const pending: [parent: ParentNode, node: CapturedNode][] = [[document, root!]];
  for (const [parent, node] of pending) {
    const { tag, id, classes, attrs } = node.element ?? node.selector ?? {};
    const element = document.createElement(tag?.toLowerCase() || 'unknown');
    for (const [name, value] of Object.entries({
      id: id || undefined,
      class: classes?.join(' ') || undefined,
      ...attrs,
    })) {
      if (value !== undefined) element.setAttribute(name.toLowerCase(), String(value));
    }
    parent.appendChild(element);
    nodes.set(element, node);
    for (const child of node.children ?? []) pending.push([element, child]);
  }
  return createReader({
    document,
    // A capture has its shadow content inlined.
    shadows: { open: () => null, modes: () => new Set() },
    readOwn: (element, extractor) => readCaptured(nodes.get(element)!, extractor),
  });
}
