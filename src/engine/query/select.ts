/** CSS selection that crosses shadow and frame boundaries. A page with none takes the browser's own path. */
import { scanTopLevel, splitSelectorList } from '../../ir/selector';
import { matches, parentOf } from '../dom';
import type { Scope, Tree } from './tree';

/** A stretch of a selector that stays within one root: a compound, or compounds joined as siblings. */
interface Link {
  selector: string;
  /** Whether the link before it must be its direct parent. */
  isChild: boolean;
  /** `:has()` tests, taken out because they too must see into roots. */
  has: { selector: string; wanted: boolean }[];
}

function toLink(text: string, isChild: boolean): Link {
  const has: Link['has'] = [];
  let selector = '';
  let kept = 0;
  let pseudo = 0;
  scanTopLevel(text, (character, at) => {
    if (character === ':') pseudo = at;
    const test =
      character === ')' && /^:has\((.*)\)$|^:not\(:has\(([^()]*)\)\)$/s.exec(text.slice(pseudo, at + 1));
    if (!test || /^\s*[+~]/.test(test[1] ?? test[2]!) || /[+~]/.test(text.slice(at))) return;
    has.push({ selector: test[1] ?? test[2]!, wanted: test[1] !== undefined });
    selector += text.slice(kept, pseudo);
    kept = at + 1;
  });
  selector += text.slice(kept);
  return { selector: /(^|[\s+~])$/.test(selector) ? `${selector}*` : selector, isChild, has };
}

function toChain(selector: string): Link[] {
  const gaps: { start: number; end: number }[] = [];
  scanTopLevel(selector, (character, at) => {
    if (!/[\s>+~]/.test(character)) return;
    if (gaps.at(-1)?.end === at) gaps.at(-1)!.end++;
    else gaps.push({ start: at, end: at + 1 });
  });
  const chain: Link[] = [];
  let from = 0;
  let isChild = false;
  for (const { start, end } of gaps) {
    const combinator = selector.slice(start, end).trim();
    if (combinator && combinator !== '>') continue;
    chain.push(toLink(selector.slice(from, start), isChild));
    from = end;
    isChild = combinator === '>';
  }
  return [...chain, toLink(selector.slice(from), isChild)];
}

interface Parsed {
  native: string;
  chains?: Link[][];
}

const parsed = new Map<string, Parsed>();
const MAX_PARSED = 2000;

function parse(list: string): Parsed {
  let entry = parsed.get(list);
  if (!entry) {
    const alternatives = splitSelectorList(list).map((one) => (/^[>+~]/.test(one) ? `:scope ${one}` : one));
    if (parsed.size >= MAX_PARSED) parsed.clear();
    parsed.set(list, (entry = { native: alternatives.join(',') }));
  }
  return entry;
}

function fitsChain(tree: Tree, scope: Scope, chain: Link[], at: number, element: Element): boolean {
  const { selector, isChild, has } = chain[at]!;
  if (selector === ':scope' ? element !== scope : !matches(element, selector)) return false;
  if (has.some((test) => Boolean(selectFirst(tree, element, relative(test.selector))) !== test.wanted)) {
    return false;
  }
  if (at === 0) return true;
  for (let above = parentOf(element); above; above = isChild ? null : parentOf(above)) {
    if (fitsChain(tree, scope, chain, at - 1, above)) return true;
  }
  return false;
}

const relative = (list: string): string =>
  splitSelectorList(list)
    .map((one) => `:scope ${one}`)
    .join(',');

/** Whether a boundary lies inside the scope or above it. */
function meetsRoots(tree: Tree, scope: Scope): boolean {
  if (!tree.roots.size) return false;
  return tree.rootsBelow(scope).length > 0 || scope.getRootNode() !== tree.document;
}

function toArray(list: NodeListOf<Element>): Element[] {
  // Several times faster than a NodeList's iterator.
  const elements = new Array<Element>(list.length);
  for (let i = 0; i < elements.length; i++) elements[i] = list[i]!;
  return elements;
}

/** The descendants of `scope` that match a selector list, in document order. */
export function selectAll(tree: Tree, scope: Scope, list: string): Element[] {
  const entry = parse(list);
  if (!meetsRoots(tree, scope)) return toArray(scope.querySelectorAll(entry.native));
  const chains = (entry.chains ??= splitSelectorList(entry.native).map(toChain));
  const subjects = chains.map((chain) => chain.at(-1)!.selector).join(',');
  const fits = (element: Element): boolean =>
    chains.some((chain) => fitsChain(tree, scope, chain, chain.length - 1, element));
  const groups = [scope, ...tree.rootsBelow(scope)]
    .map((root) => toArray(root.querySelectorAll(subjects)).filter(fits))
    .filter((group) => group.length);
  return groups.length > 1 ? tree.sort(groups.flat()) : (groups[0] ?? []);
}

export function selectFirst(tree: Tree, scope: Scope, list: string): Element | undefined {
  if (meetsRoots(tree, scope)) return selectAll(tree, scope, list)[0];
  return scope.querySelector(parse(list).native) ?? undefined;
}
