import type { PrivacyRule } from '../ir/types';

const keyOf = ({ level, locators }: PrivacyRule): string => JSON.stringify([level, locators]);

/** The rules of several layers as one set, for any address. One layer's `unmask` never lifts another's `mask`. */
export function strictest(sets: PrivacyRule[][]): PrivacyRule[] {
  const masking = sets.filter((rules) => rules.some(({ level }) => level === 'mask'));
  const isAgreed = (rule: PrivacyRule): boolean =>
    rule.level !== 'unmask' || masking.every((rules) => rules.some((one) => keyOf(one) === keyOf(rule)));
  const kept = sets.flat().filter(isAgreed);
  return [
    ...new Map(kept.map((rule) => [keyOf(rule), { level: rule.level, locators: rule.locators }])).values(),
  ];
}
