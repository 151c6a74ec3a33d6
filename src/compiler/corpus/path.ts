import { splitSelectorList } from '../../ir/selector';
import type { Extractor, Refinement } from '../../ir/types';
import { LIMITS } from '../limits';
import { compose } from './flatten';
import type { Component } from './model';

export interface PathStep {
  from: Component;
  to: Component;
  /** Set for a `Name[]` step, which takes every match. */
  join?: string;
}

const descendantsByName = new WeakMap<Component, Map<string, Component>>();

/** The shallowest component of this name that is declared inside another. */
export function findDescendant(owner: Component, name: string): Component | undefined {
  let byName = descendantsByName.get(owner);
  if (!byName) {
    descendantsByName.set(owner, (byName = new Map()));
    for (let level = owner.children; level.length; level = level.flatMap(({ children }) => children)) {
      for (const component of level) if (!byName.has(component.name)) byName.set(component.name, component);
    }
  }
  return byName.get(name);
}

/** A selector list for `within`, where a leading combinator needs `:scope` before it. */
export const scoped = (selectors: string[]): string =>
  [...new Set(selectors)]
    .map((selector) => (/^[>+~]/.test(selector) ? `:scope ${selector}` : selector))
    .join(', ');

export const refined = (extractor: Extractor, refinement: Refinement | undefined): Extractor =>
  refinement ? { ...extractor, refine: [...(extractor.refine ?? []), refinement] } : extractor;

const selectorsBetween = (from: Component, to: Component): string[] =>
  to.parent === from ? to.selectors : compose(selectorsBetween(from, to.parent!), to.selectors);

/** Makes a read at the end of a path into a read from its start. Undefined if that passes the limit. */
export function readThrough(steps: PathStep[], read: Extractor): Extractor | undefined {
  let extractor = read;
  for (const { from, to, join } of steps.toReversed()) {
    const outer = selectorsBetween(from, to);
    const { within, kind } = extractor;
    if (join !== undefined || kind === 'nested' || within?.includes(':scope')) {
      extractor = {
        kind: 'nested',
        within: scoped(outer),
        each: extractor,
        ...(join !== undefined && { join }),
      };
      continue;
    }
    const inner = within === undefined ? undefined : splitSelectorList(within);
    if (outer.length * (inner?.length ?? 1) > LIMITS.selectorCombinations) return undefined;
    extractor = { ...extractor, within: scoped(inner ? compose(outer, inner) : outer) };
  }
  return extractor;
}
