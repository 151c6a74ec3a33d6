/** The page at one moment, under every privacy rule that holds on it and with its secrets known. */
import type { Secrecy } from '../../authoring/outline/outline';
import { Lens } from '../../authoring/page/lens';
import { tellingSecrets } from '../../authoring/page/redact';
import { strictest } from '../../authoring/strictest';
import { privacyRules } from '../../engine/query/privacy';
import type { Reader } from '../../engine/query/reader';
import { maskerOf, maskUrlSecrets } from '../../ir/secrets';
import { readerFor } from '../inspector/lookup';
import { pageSecrets } from '../inspector/page-secrets';
import { maskNamedTokens } from '../inspector/page-tokens';
import type { PageLookRequest } from './protocol';

export interface Sight {
  lens: Lens;
  /** It masks the secrets in all that it reads. */
  reader: Reader;
  secrecy: Secrecy;
  /** The secrets themselves. */
  secrets: string[];
}

export function sightOf({ corpus, layers, secretQueries, secrets: given = [] }: PageLookRequest): Sight {
  const privacy = strictest([corpus, ...layers].map((layer) => privacyRules(layer, location)));
  const plain = readerFor({ views: [], privacy });
  const secrets = [...given];
  const lens = new Lens({ ...corpus, privacy }, { open: plain.shadowOf }, () => secrets);
  const { fields, values } = pageSecrets(plain, lens.roots(), secretQueries);
  secrets.push(...values);
  // Three digits are worth masking where a secret field holds them, as a card's code.
  const masker = maskerOf([...tellingSecrets(secrets), ...values.filter((value) => /^\d+$/.test(value))]);
  // In a sentence, what follows "Token:" may well be an ordinary word.
  const mask = (text: string): string =>
    maskUrlSecrets(masker(/\s/.test(text) ? text : maskNamedTokens(text)));
  const read: Reader['read'] = (element, extractor) => mask(plain.read(element, extractor));
  const readList: Reader['readList'] = (rows, columns) =>
    plain
      .readList(rows, columns)
      .map((row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, mask(value)])));
  const explainMiss: Reader['explainMiss'] = (...asked) => mask(plain.explainMiss(...asked));
  return { lens, reader: { ...plain, read, readList, explainMiss }, secrecy: { fields, mask }, secrets };
}
