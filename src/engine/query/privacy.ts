import { activeView } from '../../ir/route';
import type { Address } from '../../ir/route';
import type { IR, PrivacyRule, Tool } from '../../ir/types';
import { PRIVACY_LEVELS } from '../../ir/vocabulary';
import { parentOf } from '../dom';
import { selectAll } from './select';
import type { Tree } from './tree';

export type PrivacyLevel = PrivacyRule['level'];

/** The rules in force at an address: the globals, the active view's, and those of the tool's own view. */
export function privacyRules(
  ir: Pick<IR, 'views' | 'privacy'>,
  address: Address,
  tool?: Tool,
): PrivacyRule[] {
  if (!ir.privacy) return [];
  const routes = [undefined, activeView(ir.views, address)?.route, tool?.ensureView?.route];
  return ir.privacy.filter((rule) => routes.includes(rule.route));
}

/** Which parts of a page the corpus keeps private, at one moment. */
export class Privacy {
  readonly #levels = new Map<Element, PrivacyLevel>();
  readonly #holders = new Set<Element>();

  constructor(tree: Tree, rules: PrivacyRule[]) {
    // The strictest level goes last, and so wins on an element that has several.
    for (const level of PRIVACY_LEVELS) {
      for (const rule of rules.filter((candidate) => candidate.level === level)) {
        for (const element of selectAll(tree, tree.document, rule.locators.join(','))) {
          this.#levels.set(element, level);
          if (level === 'unmask') continue;
          for (let above = parentOf(element); above; above = parentOf(above)) this.#holders.add(above);
        }
      }
    }
  }

  /** The nearest level wins, except that nothing lifts `block`. */
  levelOf(element: Element): PrivacyLevel {
    let nearest: PrivacyLevel | undefined;
    for (let above: Element | null = element; above; above = parentOf(above)) {
      const level = this.#levels.get(above);
      if (level === 'block') return level;
      nearest ??= level;
    }
    return nearest ?? 'unmask';
  }

  /** Whether something private lies inside the element. */
  holdsPrivate(element: Element): boolean {
    return this.#holders.has(element);
  }
}
