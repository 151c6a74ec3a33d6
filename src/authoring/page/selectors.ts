/** Finds the most durable selectors for an element. */
import { parentOf, siblingsOf } from '../../engine/dom';
import type { SelectorChoice } from '../types';
import { COST, costOf, featuresOf, tagOf, type Feature } from './features';
import type { Lens } from './lens';

export interface Search {
  /** The selector is relative to this element. */
  scope?: Element;
  /** Whether these matches are the wanted ones. By default, the element alone. */
  accepts?(matches: Element[]): boolean;
  /** Rules out features, such as those that hold one row's data. */
  allows?(feature: Feature, owner: Element): boolean;
  /** Added to a selector's cost. */
  penalty?(selector: string): number;
  /** The element stands for its siblings too, so its own position is of no use. */
  repeated?: boolean;
  /** Follows the element's own compound. */
  suffix?: string;
  limit?: number;
}

interface Candidate {
  selector: string;
  basis: Feature['basis'];
  cost: number;
}

const MAX_FEATURES = 5;
const MAX_ANCHORS = 8;
const MAX_PATH = 3;

/** The ancestors inside the scope, nearest first. */
function ancestorsOf(element: Element, scope?: Element): Element[] {
  const ancestors: Element[] = [];
  for (let above = parentOf(element); above && above !== scope; above = parentOf(above))
    ancestors.push(above);
  return ancestors;
}

function usableFeatures(element: Element, { allows }: Search): Candidate[] {
  return featuresOf(element)
    .filter((feature) => allows?.(feature, element) ?? true)
    .slice(0, MAX_FEATURES)
    .map((feature) => ({ ...feature, cost: costOf(feature) }));
}

/** Selectors of one compound: each feature, alone, with the tag, and with each other feature. */
function compounds(element: Element, search: Search): Candidate[] {
  const features = usableFeatures(element, search);
  const tag = tagOf(element);
  const qualifiers = features.filter(({ basis }) => basis !== 'tag');
  return [
    // `name` and `type` mean little without the tag.
    ...features.filter(({ selector }) => !/^\[(name|type|placeholder|href|for)=/.test(selector)),
    ...qualifiers.map((one) => ({ ...one, selector: tag + one.selector, cost: one.cost + 0.5 })),
    ...qualifiers.flatMap((one, at) =>
      qualifiers
        .slice(at + 1)
        .map((other) => ({ ...other, selector: one.selector + other.selector, cost: other.cost + 3 })),
    ),
  ];
}

function durableCandidates(element: Element, search: Search): Candidate[] {
  const own = compounds(element, search).sort((a, b) => a.cost - b.cost);
  const tag: Candidate = { selector: tagOf(element), basis: 'structure', cost: COST.tag + 2 };
  // Each instance of a web component has the same insides, so only its host tells them apart.
  const isInner = 'host' in element.getRootNode();
  const candidates = (search.scope ? [...own, tag] : own).map((one) =>
    isInner && one.basis !== 'name' ? { ...one, cost: one.cost + COST.class } : one,
  );
  let path = tag.selector;
  let anchorCount = 0;
  const ancestors = ancestorsOf(element, search.scope);
  for (const [distance, ancestor] of ancestors.entries()) {
    // `html` says no more than `body`.
    const anchors = usableFeatures(ancestor, search)
      .filter(({ selector }) => selector !== 'html')
      .slice(0, 3);
    for (const anchor of anchors) {
      const add = (rest: string, { basis, cost }: Candidate): void => {
        candidates.push({
          selector: `${anchor.selector} ${rest}`,
          basis: basis === 'structure' ? anchor.basis : basis,
          cost: cost + 2 + anchor.cost / 2 + distance / 4,
        });
      };
      for (const one of [...own.slice(0, MAX_FEATURES), tag]) add(one.selector, one);
      if (distance === 0 && own[0]) add(`> ${own[0].selector}`, { ...own[0], cost: own[0].cost + 4 });
      if (distance < MAX_PATH) add(`> ${path}`, { ...tag, cost: tag.cost + 2 + distance * 4 });
    }
    if (anchors.length && ++anchorCount === MAX_ANCHORS) break;
    path = `${tagOf(ancestor)} > ${path}`;
  }
  if (search.scope && ancestors.length < MAX_PATH) {
    candidates.push({ selector: `> ${path}`, basis: 'structure', cost: COST.structure });
  }
  return candidates;
}

function positionOf(element: Element): string {
  const twins = siblingsOf(element).filter((one) => tagOf(one) === tagOf(element));
  return tagOf(element) + (twins.length > 1 ? `:nth-of-type(${twins.indexOf(element) + 1})` : '');
}

/** Paths by position, from ever farther ancestors. The last starts at the scope, and so always fits. */
function positionalCandidates(element: Element, search: Search): Candidate[] {
  const selectors: string[] = [];
  let path = search.repeated ? tagOf(element) : positionOf(element);
  for (const ancestor of ancestorsOf(element, search.scope)) {
    const [anchor] = usableFeatures(ancestor, search);
    if (anchor) selectors.push(`${anchor.selector} > ${path}`);
    path = `${positionOf(ancestor)} > ${path}`;
  }
  selectors.push(search.scope ? `> ${path}` : path);
  return selectors.map((selector, at) => ({ selector, basis: 'position', cost: COST.position + at }));
}

/** Best first, and never empty. Position comes only last. */
export function selectorsFor(lens: Lens, element: Element, search: Search = {}): SelectorChoice[] {
  const { scope, limit = 1, suffix = '', penalty, accepts = (found) => found.length === 1 } = search;
  const toChoice = ({ selector, basis }: Candidate): SelectorChoice => ({
    selector: selector + suffix,
    matches: lens.select(selector + suffix, scope).length,
    basis,
    ...(basis === 'position' && { unstable: true }),
  });
  const fits = ({ selector }: Candidate): boolean => {
    if (!search.accepts && !lens.isFirst(element, selector + suffix, scope)) return false;
    const found = lens.select(selector + suffix, scope);
    return found.includes(element) && accepts(found) && !lens.quotesSecret(selector);
  };
  const chosen: Candidate[] = [];
  for (const candidate of durableCandidates(element, search).sort((a, b) => a.cost - b.cost)) {
    if (chosen.length >= (penalty ? Math.max(limit, MAX_FEATURES) : limit)) break;
    // One that only adds to a selector that is enough by itself is no alternative.
    const pieces = candidate.selector.split(/ (?:> )?/);
    const repeats = ({ selector }: Candidate): boolean =>
      candidate.selector.includes(selector) || selector.split(/ (?:> )?/).join() === pieces.join();
    if (!chosen.some(repeats) && fits(candidate)) chosen.push(candidate);
  }
  if (penalty) {
    for (const candidate of chosen) candidate.cost += penalty(candidate.selector);
    chosen.sort((a, b) => a.cost - b.cost);
  }
  if (!chosen.length) {
    const positional = positionalCandidates(element, search);
    chosen.push(positional.find(fits) ?? positional.at(-1)!);
  }
  return chosen.slice(0, limit).map(toChoice);
}
