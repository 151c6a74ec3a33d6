import type { Extractor, PrivacyRule } from '../../ir/types';
import { quote, type Fault, type Report } from '../diagnostics/report';
import { inMebibytes, LIMITS } from '../limits';
import { keySpan, spanIn, valuesOf, type Node } from '../yaml/nodes';
import { bytesOf } from './flatten';
import type { Component } from './model';

/** A value that cannot be read may be left out with a warning, unless a privacy rule goes with it. */
export function refuseLostPrivacy(report: Report, node: Node, fault: Fault, key: string | undefined): void {
  const isRule = key === 'privacy' && fault.code === 'unknown-field';
  if (isRule || valuesOf(node, 'privacy').length) report.escalate(fault);
}

/** A level that cannot be read counts as the strictest. */
const levelOf = ({ definition }: Component): PrivacyRule['level'] | undefined =>
  definition.faults?.has('privacy') ? 'block' : definition.privacy?.value;

function isWithheld({ within, state, attr }: Extractor, level: PrivacyRule['level']): boolean {
  // A descendant may lift a mask, and a state shows through one.
  const passesMask = within || /^(?:checked|selected|disabled|expanded)$/.test(state ?? attr ?? '');
  return level === 'block' || (level === 'mask' && !passesMask);
}

export function privacyRules(components: Component[], report: Report): PrivacyRule[] {
  let bytes = 0;
  return components.flatMap((component) => {
    const level = levelOf(component);
    if (!level || bytes > LIMITS.selectorBytes) return [];
    const { view, locators, definition } = component;
    bytes += bytesOf(locators);
    if (bytes > LIMITS.selectorBytes) {
      report.error(
        'limit.exceeded',
        keySpan(definition.node, 'privacy'),
        `the privacy rules expand to more than ${inMebibytes(LIMITS.selectorBytes)} of selectors`,
      );
    }
    const fault = component.fault ?? view?.fault;
    if (fault && level !== 'unmask') report.escalate(fault);
    for (const { name, extractor } of component.properties.values()) {
      if (!extractor || !isWithheld(extractor, level)) continue;
      const message = `privacy: ${level} on ${quote(component.name)} withholds ${quote(name.value)}, so it reads as empty`;
      report.warn('extract-privacy-withheld', spanIn(name), message);
    }
    return fault ? [] : [{ level, locators, ...(view && { route: view.route }) }];
  });
}
