/** The page at one moment, under every privacy rule that holds on it and with its secrets known. */
import type { Secrecy } from '../../authoring/outline/outline';
import { Lens } from '../../authoring/page/lens';
import { strictest } from '../../authoring/strictest';
import { privacyRules } from '../../engine/query/privacy';
import type { Reader } from '../../engine/query/reader';
import { pageMaskerOf } from '../../ir/earlier-secrets';
import { MASK, maskerOf, maskUrlSecrets, tellingSecrets } from '../../ir/secrets';
import type { PrivacyRule } from '../../ir/types';
import { readerFor } from '../inspector/lookup';
import { pageSecrets } from '../inspector/page-secrets';
import { maskNamedTokens } from '../inspector/page-tokens';
import type { PageLookRequest } from './protocol';
import { spreadSecrets } from './spread-secrets';

export interface Sight {
  lens: Lens;
  /** It masks the secrets in all that it reads. */
  reader: Reader;
  secrecy: Secrecy;
  /** The secrets themselves. */
  secrets: string[];
}

export function sightOf(request: PageLookRequest, spread?: PrivacyRule[]): Sight {
  const { corpus, layers, secretQueries, secrets: given = [] } = request;
  const privacy = [
    ...strictest([corpus, ...layers].map((layer) => privacyRules(layer, location))),
    ...(spread ?? []),
  ];
  const plain = readerFor({ views: [], privacy });
  const secrets = [...given];
  const lens = new Lens({ ...corpus, privacy }, { open: plain.shadowOf }, () => secrets);
  const { fields, values } = pageSecrets(plain, lens.roots(), secretQueries);
  secrets.push(...values);
  // Three digits are worth masking where a secret field holds them, as a card's code.
  const maskHeld = maskerOf([...tellingSecrets(values), ...values.filter((value) => /^\d+$/.test(value))]);
  const maskGiven = pageMaskerOf(given);
  const found = spread || !secrets.length ? [] : spreadSecrets(lens, (text) => maskGiven(maskHeld(text)));
  if (found.length) return sightOf(request, found);
  // In a sentence, what follows "Token:" may well be an ordinary word.
  const maskNamed = (text: string): string => maskUrlSecrets(/\s/.test(text) ? text : maskNamedTokens(text));
  // The caller's come last, or one that overlapped a secret would leave the rest of it unmasked.
  const mask = (text: string): string => maskNamed(maskGiven(maskHeld(text)));
  // Masked as it is read, so that no pattern or predicate can take a secret apart.
  const reader = readerFor({ views: [], privacy }, (element, { kind, attr, state }) => {
    const text = plain.read(element, { kind, attr, state });
    return text && fields.has(element) && (state ?? attr?.toLowerCase()) === 'value' ? MASK : mask(text);
  });
  return { lens, reader, secrecy: { fields, mask }, secrets };
}
